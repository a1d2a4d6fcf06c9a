"""What all tests share: a private cache, the corpora and oracles, and hypothesis's settings.

Tests that need the public corpora find them in ``$SRLBOOK_DATA``, and those that need reference
outputs in ``$SRLBOOK_ORACLES``; without them they skip. ``--no-skips`` makes a skip a failure.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from srlbook.resources import project_path

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("quick")

# Read before any test changes the environment or the working folder.
SUPPLIED = {
    name: Path(os.environ[name]).resolve()
    for name in ("SRLBOOK_DATA", "SRLBOOK_ORACLES")
    if os.environ.get(name)
}


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return refuse_skip((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return refuse_skip((yield), collector.config)


def refuse_skip(report, config):
    if report.skipped and not hasattr(report, "wasxfail") and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"not allowed to skip: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keep tests, and the commands they start, out of the user's cache."""
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SRLBOOK_CACHE", str(folder))
        patch.setenv("SRLBOOK_DATA", str(SUPPLIED.get("SRLBOOK_DATA", folder / "data")))
        yield folder


def supplied(variable, what):
    if variable not in SUPPLIED:
        pytest.skip(f"needs {what}: set {variable} to their folder")
    return SUPPLIED[variable]


@pytest.fixture(scope="session")
def corpora():
    """The folder of the public corpora, laid out as in ``data/sources.tsv``."""
    return supplied("SRLBOOK_DATA", "the public corpora (srlbook data)")


@pytest.fixture(scope="session")
def oracles():
    """The folder of other programs' outputs on the corpora: srl-eval/, weka/ and openie/."""
    return supplied("SRLBOOK_ORACLES", "the reference outputs of srl-eval.pl and Weka")


@pytest.fixture(scope="session")
def sample_folder():
    return project_path("data", "sample")


@pytest.fixture(scope="session")
def sample():
    """The project's own small corpus, split as the thesis splits PropBank.Br."""
    from srlbook.corpus.splits import load_splits

    return load_splits("sample")


@pytest.fixture(scope="session")
def propbank(corpora):
    """PropBank.Br in the thesis's splits."""
    from srlbook.corpus.splits import load_splits

    return load_splits("full")


@pytest.fixture(scope="session")
def cli():
    """Runs ``srlbook ARGUMENTS`` as a process; keywords go to `subprocess.run`."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "srlbook", *map(str, arguments)]
        defaults = {"capture_output": True, "encoding": "utf-8", "timeout": 600}
        if "input" not in options and "stdin" not in options:
            defaults["stdin"] = subprocess.DEVNULL
        return subprocess.run(command, **(defaults | options))

    return run


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    playwright.expect.set_options(timeout=60_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def displayed(monkeypatch):
    """What `srlbook.report` displays from here on, as pairs of data and metadata."""
    from srlbook.report import exhibits, opening, text

    outputs = []

    def display(data, metadata=None, raw=False):
        outputs.append((data if raw else {"text/markdown": data.data}, metadata or {}))

    for module in (exhibits, opening, text):
        monkeypatch.setattr(module, "display", display)
    monkeypatch.setattr(exhibits.shown, "items", {})
    monkeypatch.setattr(exhibits.shown, "prefix", "")
    return outputs
