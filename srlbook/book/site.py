"""Rendering the book with Jupyter Book."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import yaml
from sphinx.util.console import strip_escape_sequences

from srlbook.book import notebooks
from srlbook.errors import InputError
from srlbook.resources import chapters, project_path

_JUPYTER_BOOK = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]


def render(output: Path, reruns: Path | None = None, strict: bool = True) -> Path:
    """Write the pages to ``output/html`` and return the path of the first.

    Notebooks in the folder ``reruns`` take the place of the stored ones. Warnings go to standard
    error; if ``strict``, they also raise an error once the pages are written. The work is done on a
    copy, so that neither the sources nor earlier pages suffer if it stops.
    """
    output.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder:
        sources = Path(folder).resolve()
        _gather(sources, reruns)
        built = subprocess.run(
            [*_JUPYTER_BOOK, "build", "--quiet", str(sources)],
            capture_output=True,
            text=True,
            errors="replace",
        )
        messages = strip_escape_sequences(built.stderr).replace(f"{sources}/", "")
        sys.stderr.write(messages)
        if built.returncode:
            raise InputError("Jupyter Book failed, for the cause given above")
        shutil.copytree(sources / "_build" / "html", output / "html", dirs_exist_ok=True)
    if strict and any(level in messages for level in ("WARNING:", "ERROR:", "CRITICAL:")):
        raise InputError("the book is rendered, but with the warnings above", output / "html")
    return output / "html" / "index.html"


def _gather(sources: Path, reruns: Path | None) -> None:
    """Copy the book's sources. If some pages were run again, a banner on every page says so."""
    for name in ("book", "notebooks"):
        shutil.copytree(project_path(name), sources / name)
    shutil.copy(project_path("_toc.yml"), sources)
    config = yaml.safe_load(project_path("_config.yml").read_bytes())
    profiles = []
    for name in chapters():
        if reruns and (path := reruns / f"{name}.ipynb").exists():
            rerun = notebooks.read(path)
            _fill_in_records(rerun, notebooks.read(notebooks.stored_path(name)))
            notebooks.write(rerun, sources / "notebooks" / path.name)
            profiles.append({note["profile"] for note in notebooks.notes(rerun, "profile")})
    if profiles:
        config.setdefault("html", {})["announcement"] = (
            f"{len(profiles)} of the {len(chapters())} notebooks were run again for this copy "
            f"(profile: {', '.join(sorted(set().union(*profiles)))}), and its numbers follow them."
        )
    (sources / "_config.yml").write_text(yaml.safe_dump(config), "ascii")


def _fill_in_records(rerun: nbformat.NotebookNode, stored: nbformat.NotebookNode) -> None:
    """Give other pages words to show, and places to link to, for what this run did not compute."""
    old, new = ({note["name"] for note in notebooks.notes(run, "name")} for run in (stored, rerun))
    absent = [
        nbformat.v4.new_output(
            "display_data", {}, metadata={"srlbook": {"name": name, "text": "(not computed)"}}
        )
        for name in sorted(old - new)
    ]
    cell = nbformat.v4.new_code_cell("pass", outputs=absent, metadata={"tags": ["remove-input"]})
    rerun.cells += [cell] if absent else []
