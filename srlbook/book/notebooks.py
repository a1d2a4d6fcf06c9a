"""Reading, running and storing the notebooks."""

import ast
import re
import shutil
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import papermill
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode

from srlbook.errors import InputError
from srlbook.files import read_blocks, write_atomically
from srlbook.resources import project_path

_LINK = re.compile(r"\[((?:Table|Figure)[ .\d]*)\]\(#([^)]+)\)")


class _OwnKernel(AsyncKernelManager):
    """Starts this interpreter, whichever kernels the user has registered with Jupyter."""

    def __init__(self, **options: Any) -> None:
        kernels = KernelSpecManager(kernel_dirs=[])
        super().__init__(kernel_spec_manager=kernels, transport_encryption="auto", **options)


def stored_path(name: str) -> Path:
    """Where a notebook is kept with the outputs of the full profile."""
    return project_path("notebooks", f"{name}.ipynb")


def read(path: Path) -> NotebookNode:
    """The notebook in a file."""
    text = "".join(read_blocks(path, "utf-8"))
    try:
        return nbformat.reads(text, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise InputError("damaged, or not a notebook", path) from None


def write(notebook: NotebookNode, path: Path) -> None:
    """Write a notebook whole or not at all."""
    with write_atomically(path) as stream:
        stream.write(f"{nbformat.writes(notebook)}\n".encode())


def outputs(notebook: NotebookNode) -> Iterator[NotebookNode]:
    """The outputs of all cells, in order."""
    return (output for cell in notebook.cells for output in cell.get("outputs", []))


def parameter_names(notebook: NotebookNode) -> set[str]:
    """The names that the cell tagged ``parameters`` sets."""
    cells = (cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", []))
    nodes = (node for cell in cells for node in ast.walk(ast.parse(cell.source)))
    return {node.id for node in nodes if isinstance(node, ast.Name)}


def execute(name: str, parameters: Mapping[str, Any], failures: Path) -> NotebookNode:
    """A stored notebook run from top to bottom, in the working folder.

    If it fails, the error gives the cause, and the run so far is kept in the folder ``failures``.
    """
    with TemporaryDirectory() as folder:
        scratch = Path(folder, f"{name}.ipynb")
        try:
            return papermill.execute_notebook(
                stored_path(name),
                scratch,
                dict(parameters),
                kernel_name=NATIVE_KERNEL_NAME,
                kernel_manager_class=_OwnKernel,
                progress_bar=sys.stderr.isatty(),
                start_timeout=300,
                # A kernel is interrupted before it is shut down, and may log that as an error.
                extra_arguments=["--IPKernelApp.log_level=CRITICAL"],
            )
        except papermill.PapermillExecutionError as error:
            kind = "" if error.ename == InputError.__name__ else f"{error.ename}: "
            cause = f"cell {error.exec_count}: {kind}{' '.join(error.evalue.split())}"
        except DeadKernelError:
            cause = "its kernel died, perhaps for lack of memory"
        failures.mkdir(parents=True, exist_ok=True)
        kept = shutil.copy(scratch, failures)
    raise InputError(f"{cause} (see {kept})", f"notebook {name}")


def notes(notebook: NotebookNode, key: str) -> list[dict[str, Any]]:
    """The notes that `srlbook.report` left in the outputs' metadata and that have this key."""
    found = (output.get("metadata", {}).get("srlbook", {}) for output in outputs(notebook))
    return [note for note in found if key in note]


def clean(notebook: NotebookNode, for_storing: bool) -> NotebookNode:
    """A notebook without the times and paths of its run, and with its links numbered.

    ``[Table](#name)`` becomes ``[Table 4.2](#name)``. A cell that the book folds is folded in
    JupyterLab too. A notebook that is to be stored loses the cell of injected parameters.
    """
    labels = {note["name"]: note["label"] for note in notes(notebook, "label")}

    def numbered(markdown: str) -> str:
        return _LINK.sub(lambda link: f"[{labels.get(link[2], link[1])}](#{link[2]})", markdown)

    cells: list[NotebookNode] = []
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        if for_storing and "injected-parameters" in tags:
            continue
        if cell.cell_type == "markdown":
            cell.source = numbered(cell.source)
        cell.id = f"cell-{len(cells)}"
        cell.metadata = {
            key: value for key, value in cell.metadata.items() if key == "tags" and value
        }
        if "hide-input" in tags:
            cell.metadata["jupyter"] = {"source_hidden": True}
        cells.append(cell)
    notebook.cells = cells
    for data in (output.get("data", {}) for output in outputs(notebook)):
        data.pop("application/vnd.jupyter.widget-view+json", None)  # Nothing without its kernel.
        if "text/markdown" in data:
            data["text/markdown"] = numbered(data["text/markdown"])
    for key in ("papermill", "widgets"):
        notebook.metadata.pop(key, None)
    return notebook
