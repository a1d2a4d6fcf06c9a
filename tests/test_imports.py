"""The direction of imports, as ``.importlinter`` states it."""

from pathlib import Path

from importlinter.cli import lint_imports


def test_imports_run_one_way():
    contracts = Path(__file__).parents[1] / ".importlinter"
    assert lint_imports(str(contracts), no_cache=True) == 0
