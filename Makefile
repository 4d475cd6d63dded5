# Every target does its own set-up, in .venv. CONTRIBUTING.md says what each one runs.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PYTEST := $(BIN)/python -m pytest --quiet --numprocesses auto --maxprocesses 8 --dist loadfile \
	--no-loadscope-reorder
INTERPRETED := --interpreted tests/engine tests/game

.PHONY: run build tools lint test test-full site
.NOTPARALLEL:

run: build
	@$(BIN)/bonepile serve $(ARGS)

build:
	@$(PYTHON) scripts/prepare.py build

tools: build
	@$(PYTHON) scripts/prepare.py tools

site: build
	@$(PYTHON) scripts/prepare.py node
	@$(BIN)/python -m bonepile.offline.build $(ARGS)

lint: tools
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(if $(shell command -v npm 2>/dev/null),npm run --silent lint,@echo "Not run, for want of Node.js: Biome, tsc")

test: lint
	$(PYTEST)
	$(PYTEST) $(INTERPRETED)

test-full: lint
	@$(PYTHON) scripts/prepare.py browsers
	$(PYTEST) -m ""
	$(PYTEST) -m "" --static --numprocesses 0 tests/browser
	$(PYTEST) $(INTERPRETED)
