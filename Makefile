PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
HOT := $(wildcard src/bonepile/engine/*.py src/bonepile/bots/core/*.py)

.PHONY: build test

build: $(VENV)/.built

# Compiled files lie beside their source and would hide later edits.
$(VENV)/.built: $(HOT) setup.py
	$(BIN)/python setup.py --quiet build_ext --inplace
	touch $@

test: build
	$(BIN)/pytest
