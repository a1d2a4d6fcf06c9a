"""The stored notebooks, and a run of all of them on the sample."""

import ast
import json
import re
import subprocess
import sys
from importlib.util import find_spec

import pytest

from srlbook.book import notebooks
from srlbook.book.notebooks import notes
from srlbook.book.sphinx import records
from srlbook.cli import main
from srlbook.resources import chapters, project_path

CHAPTERS = chapters()
# Runs notebooks one after another in one process, which spares each the imports.
RUNNER = """
import json, sys, warnings
warnings.simplefilter("error", RuntimeWarning)
for path in sys.argv[1:]:
    names = {"__name__": "__main__"}
    for cell in json.load(open(path, encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec(compile("".join(cell["source"]), path, "exec"), names)
            if "parameters" in cell["metadata"].get("tags", []):
                names.update(profile="sample", corpus="mine.conllu", jobs=1)
"""


def noise(notebook):
    """What a run left in its outputs that is no part of the text."""
    return [
        output
        for output in notebooks.outputs(notebook)
        if output.output_type == "error"
        or output.get("name") == "stderr"
        or any("widget" in kind for kind in output.get("data", {}))
    ]


def test_the_contents_list_every_page():
    root = project_path()
    pages = [*root.glob("notebooks/*.ipynb"), *root.glob("book/**/*.md")]
    listed = re.findall(r"(?:file|root): (\S+)", project_path("_toc.yml").read_text("utf-8"))
    assert sorted(listed) == sorted(p.relative_to(root).with_suffix("").as_posix() for p in pages)


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_stored_notebook_is_one_clean_run_of_the_full_profile(name):
    notebook = notebooks.read(notebooks.stored_path(name))
    assert [note["profile"] for note in notes(notebook, "profile")] == ["full"]
    assert noise(notebook) == []
    assert notes(notebook, "tolerance"), "--check has nothing to compare"
    numbers = {re.search(r"\d+", note["label"])[0] for note in notes(notebook, "label")}
    assert numbers <= {str(CHAPTERS.index(name) + 1)}
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert None not in counts
    assert counts == sorted(set(counts))
    text = json.dumps(notebook)
    assert not re.search(r"(?<![\w./+])/(home|Users|root|tmp|work)/|site-packages", text)
    assert not re.search(r'"(papermill|execution)": \{|"injected-parameters"', text)


@pytest.mark.parametrize("name", CHAPTERS)
def test_parameters_are_commented_literals_in_one_visible_cell(name):
    notebook = notebooks.read(notebooks.stored_path(name))
    [cell] = (cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", []))
    values = {
        line.targets[0].id: ast.literal_eval(line.value) for line in ast.parse(cell.source).body
    }
    assert values["profile"] == "quick"
    assert cell.metadata.tags == ["parameters"]
    assert "#" in cell.source


@pytest.mark.parametrize("name", CHAPTERS)
def test_figures_are_numbered_and_folded_cells_say_what_they_hold(name):
    notebook = notebooks.read(notebooks.stored_path(name))
    kinds = [kind for output in notebooks.outputs(notebook) for kind in output.get("data", {})]
    assert not [kind for kind in kinds if kind.startswith("image/")], "use report.figure"
    for cell in notebook.cells:
        if "hide-input" in cell.metadata.get("tags", []):
            assert cell.metadata.jupyter.source_hidden
            assert cell.source.startswith("#"), cell.source


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_runs_on_the_sample_without_the_corpora(name, tmp_path, monkeypatch):
    if name == "encoder":
        pytest.importorskip("transformers")
    monkeypatch.setenv("SRLBOOK_DATA", str(tmp_path / "corpora"))
    monkeypatch.chdir(tmp_path)
    assert main(["reproduce", name, "--profile", "sample", "--jobs", "1", "--no-render"]) == 0
    assert [path.name for path in tmp_path.iterdir()] == ["_build"]
    rerun = notebooks.read(tmp_path / "_build" / "sample" / "notebooks" / f"{name}.ipynb")
    assert [note["profile"] for note in notes(rerun, "profile")] == ["sample"]
    assert noise(rerun) == []
    assert notes(rerun, "tolerance"), "the chapter computed no score"
    assert "**Claim.**" not in json.dumps(list(notebooks.outputs(rerun)))


def test_the_readme_repeats_only_what_its_chapters_record():
    readme = project_path("README.md").read_text("utf-8")
    rows = re.findall(r"\| ([^|]+) \| \[\w+\]\(notebooks/(\w+)\.ipynb\) \|", readme)
    assert rows
    numbers = re.compile(r"\[.*?\]|[+−]?\d+(?:\.\d+)?").findall
    for figures, name in rows:
        recorded = records(notebooks.read(notebooks.stored_path(name))).values()
        assert set(numbers(figures)) <= set(numbers(" ".join(recorded))), name


def test_the_chapters_on_roles_run_on_what_label_writes(cli, sample_folder, tmp_path):
    rows = (sample_folder / "propbank" / "glosses.tsv").read_text("utf-8").splitlines()[1:]
    text = "\n".join(row.split("\t")[1] for row in rows)
    labelled = cli("label", "--lines", "--to", "conllu", input=text)
    (tmp_path / "mine.conllu").write_text(labelled.stdout, "utf-8")
    paths = [
        path
        for path in map(notebooks.stored_path, CHAPTERS)
        if "corpus" in notebooks.parameter_names(notebooks.read(path))
        and (path.stem != "encoder" or find_spec("transformers"))
    ]
    command = [sys.executable, "-c", RUNNER, *paths]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
