"""Where the book's own files are: its pages, notebooks, samples and published numbers."""

from pathlib import Path

import yaml

_PACKAGE = Path(__file__).parent
#: A wheel carries a copy of these files inside the package; in a checkout they stand beside it.
INSTALLED = (_PACKAGE / "project").is_dir()
_PROJECT = _PACKAGE / "project" if INSTALLED else _PACKAGE.parent


def project_path(*parts: str) -> Path:
    """The path of one of the book's files, such as ``project_path("data", "sample")``."""
    return _PROJECT.joinpath(*parts)


def chapters() -> list[str]:
    """The names of the notebooks, in the order of the table of contents."""
    contents = yaml.safe_load(project_path("_toc.yml").read_bytes())
    pages = [Path(entry["file"]) for part in contents["parts"] for entry in part["chapters"]]
    return [page.name for page in pages if page.parent.name == "notebooks"]
