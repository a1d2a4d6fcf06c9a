import subprocess
import sys
import types

import numpy as np
import pytest
from scipy.sparse import csr_matrix

from srlbook.cache import cached, fingerprint


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SRLBOOK_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@cached(ignore=["jobs"])
def step(value, offset=0, jobs=1):
    """Something new each time that it really runs."""
    return np.random.default_rng().random()


def test_a_result_is_kept_by_the_arguments_that_count():
    X = csr_matrix(np.eye(3))
    first = step(X)
    assert X.has_sorted_indices  # The matrix notes this on itself.
    assert step(X, 0, jobs=2) == first
    assert len({first, step(X, 1), step(X * 2), step(X.toarray())}) == 4


def test_a_file_counts_by_its_content(tmp_path):
    (words := tmp_path / "words").write_text("mar")
    first = step(words)
    assert step(words) == first
    words.write_text("rio")
    assert step(words) != first


def test_the_versions_of_libraries_count(monkeypatch):
    first = step(1)
    monkeypatch.setattr("srlbook.cache._version", lambda name: "0.0")
    assert step(1) != first


def test_code_from_elsewhere_is_never_cached(folder):
    theirs = eval("lambda: open('lexicon').read()", {"__name__": "__main__"})
    assert step(theirs) != step(theirs)
    assert not folder.exists()


CODE = """
RATES = {"slow": 1}
OTHER = 1
class Meter:
    @property
    def unit(self): return 1
def inner(by=1): return RATES["slow"] * Meter().unit * by
def unused(): return 1
def outer(): return [inner() for _ in "ab"]
"""


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ('"slow": 1', '"slow": 2', True),
        ("by=1", "by=2", True),
        ("* by", "+ by", True),
        ("(self): return 1", "(self): return 2", True),
        ("OTHER = 1", "OTHER = 2", False),
        ("unused(): return 1", "unused(): return 2", False),
        ("def inner(by=1):", '# Why.\ndef inner(by=1): "Documented.";', False),
    ],
)
def test_only_code_that_is_reached_counts(old, new, changes):
    def of(code):
        module = types.ModuleType("srlbook.example")
        exec(compile(code, "example.py", "exec"), vars(module))
        return fingerprint(module.outer)

    assert old in CODE
    assert (of(CODE.replace(old, new)) != of(CODE)) == changes


def test_a_fingerprint_is_the_same_in_another_process_and_after_use(sample):
    from srlbook.recipes import linear, thesis

    code = (
        "from srlbook.cache import fingerprint; from srlbook.recipes import linear, thesis;"
        "print(fingerprint([linear.fit, thesis.fit]))"
    )
    fresh = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    for recipe in (linear, thesis):
        recipe.fit(sample.test).predict(sample.test)
    assert fingerprint([linear.fit, thesis.fit]) == fresh.stdout.strip()


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-3], lambda b: b[:-4] + b"0000"])
def test_a_damaged_result_is_computed_again_and_mended(folder, damage):
    first = step(1)
    (path,) = folder.glob("*/*")
    path.write_bytes(damage(path.read_bytes()))
    assert first != step(1) == step(1)


def test_a_cache_that_cannot_be_written_costs_only_time(folder):
    folder.write_text("a file where the folder should be")
    assert 0 <= step(1) < 1
