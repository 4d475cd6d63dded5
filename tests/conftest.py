"""What the whole suite shares: the interpreted run, no skips in CI, and repeatable fuzzing."""

import os
import random
import signal
import sys
from importlib.machinery import FileFinder, SourceFileLoader

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


class SourceFinder:
    """Finds Bonepile's modules as if the compiled files beside them were not there."""

    @staticmethod
    def find_spec(name, path, target=None):
        if not name.startswith("bonepile."):
            return None
        return FileFinder(path[0], (SourceFileLoader, [".py"])).find_spec(name)


def pytest_addoption(parser):
    parser.addoption("--interpreted", action="store_true", help="pass over the compiled files")
    parser.addoption("--static", action="store_true", help="browse the site that has no server")


def pytest_configure(config):
    os.environ["LANGUAGE"] = "en"  # The commands under test would follow the developer's.
    # A shell starts background jobs deaf to Ctrl-C, and the programs under test would inherit that.
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if config.getoption("--interpreted"):
        # Another conftest.py may have imported the compiled form by now.
        if "bonepile" in sys.modules:
            raise pytest.UsageError("--interpreted came too late: bonepile is already imported")
        sys.meta_path.insert(0, SourceFinder)


@pytest.fixture(scope="session")
def pseudo_catalogue(tmp_path_factory):
    """Imports come late here, because --interpreted must act before Bonepile is imported."""
    from bonepile.i18n.languages import catalogue_paths
    from tests.pseudo import write_catalogue

    folder = tmp_path_factory.mktemp("locales")
    write_catalogue(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BONEPILE_LOCALES", str(folder))
        catalogue_paths.cache_clear()
        yield folder
    catalogue_paths.cache_clear()


@pytest.fixture(scope="session")
def pseudo(pseudo_catalogue):
    """The pseudo-language's code. This process knows it, and so do those that start after it."""
    return next(pseudo_catalogue.iterdir()).stem


@pytest.fixture
def seeded_deals(request, monkeypatch):
    """Tables in this process deal the same tiles in every run."""
    rng = random.Random(request.node.name)
    for module in ("dealing", "creation"):
        monkeypatch.setattr(f"bonepile.tables.{module}.new_secret", lambda: rng.randbytes(32).hex())


def _refuse_skip_in_ci(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing is skipped in CI. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _refuse_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _refuse_skip_in_ci((yield))
