"""``srlbook build`` and ``reproduce``, on a toy book of two chapters with the real settings."""

import json
import os
import shutil
import sys

import nbformat
import pytest
import yaml
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from srlbook import report, resources
from srlbook.book import notebooks, staleness
from srlbook.cli import main, reproduce

# What srlbook.report.chapter and record emit, without the seconds that importing them takes.
CHAPTER = """
import os, signal, sys, time
from IPython.display import display

def emit(name, value):
    note = {"name": name, "text": str(value), "value": value, "tolerance": 0.5}
    display({"application/vnd.srlbook.record": name}, raw=True, metadata={"srlbook": note})

display("start", metadata={"srlbook": {"profile": profile, "edition": "toy"}})
if profile != "sample":
    emit(chapter + "-f1", 80 + float(os.getenv("TOY_DRIFT", 0)))
print("seed", repr(seed), "jobs", jobs, sys.executable if seed else "")
if seed == "fail":
    raise ValueError("two\\nlines")
if seed == "die":
    os._exit(1)
if seed == "stop":
    os.kill(int(os.environ["TOY_COMMAND"]), signal.SIGTERM)
    time.sleep(60)
"""


def toy_notebook(name):
    cells = [
        new_markdown_cell(f"# Chapter {name}"),
        new_code_cell('profile = "quick"\nseed = 0\njobs = 2', metadata={"tags": ["parameters"]}),
        new_code_cell(f"chapter = {name!r}\n{CHAPTER}"),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def use_project(patch, folder):
    patch.setattr(resources, "_PROJECT", folder / "project")
    patch.chdir(folder)


@pytest.fixture(scope="module")
def stored_toy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    project = folder / "project"
    prose = shutil.ignore_patterns("*.md")
    shutil.copytree(resources.project_path("book"), project / "book", ignore=prose)
    shutil.copy(resources.project_path("_config.yml"), project)
    pages = [{"file": "notebooks/first"}, {"file": "notebooks/encoder"}]
    contents = {"format": "jb-book", "root": "book/index", "parts": [{"chapters": pages}]}
    (project / "_toc.yml").write_text(yaml.safe_dump(contents))
    front = "# Toy\n\n[F1](#first-f1) is {glue:text}`first-f1`.\n"
    (project / "book" / "index.md").write_text(front)
    (project / "notebooks").mkdir()
    for name in ("first", "encoder"):
        nbformat.write(toy_notebook(name), project / "notebooks" / f"{name}.ipynb")
    with pytest.MonkeyPatch.context() as patch:
        use_project(patch, folder)
        patch.setattr(reproduce, "find_spec", lambda name: True)
        assert main(["reproduce", "--profile", "full", "--in-place", "--no-render"]) == 0
    return project


@pytest.fixture
def toy(stored_toy, tmp_path, monkeypatch):
    """A copy of the toy book, as the project, with no encoder extra."""
    use_project(monkeypatch, tmp_path)
    monkeypatch.setattr(reproduce, "find_spec", lambda name: None)
    return shutil.copytree(stored_toy, tmp_path / "project")


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def printed(path):
    return "".join(each.get("text", "") for each in notebooks.outputs(notebooks.read(path)))


def test_storing_leaves_no_trace_of_the_run(toy):
    before = snapshot(toy)
    stored = (toy / "notebooks" / "first.ipynb").read_text()
    assert 'papermill"' not in stored
    assert [cell["id"] for cell in json.loads(stored)["cells"]] == ["cell-0", "cell-1", "cell-2"]
    assert main(["reproduce", "first", "--profile", "full", "--in-place", "--no-render"]) == 0
    assert snapshot(toy) == before


def test_a_rerun_takes_parameters_and_this_interpreter(toy, tmp_path, monkeypatch, capsys):
    foreign = tmp_path / "jupyter" / "kernels" / "python3"
    foreign.mkdir(parents=True)
    (foreign / "kernel.json").write_text(json.dumps({"argv": ["false"], "display_name": "Other"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    before = snapshot(toy)
    options = ["--profile", "sample", "-p", "seed", "7", "--jobs", "3", "--output", "my book"]
    assert main(["reproduce", "notebooks/first.ipynb", *options]) == 0
    output = tmp_path / "my book"
    assert printed(output / "notebooks" / "first.ipynb") == f"seed 7 jobs 3 {sys.executable}\n"
    assert snapshot(toy) == before
    messages = capsys.readouterr()
    assert messages.out == "my book/html/index.html\n"
    assert "WARNING" not in messages.err
    front = (output / "html" / "book" / "index.html").read_text("utf-8")
    assert "(not computed)" in front
    assert "1 of the 2 notebooks were run again for this copy (profile: sample)" in front


def test_a_warning_fails_the_build_but_leaves_the_pages(toy, tmp_path, capsys):
    with open(toy / "book" / "index.md", "a") as page:
        page.write("\nSee [this](#nowhere).\n")
    assert main(["build"]) == 1
    assert "\nbook/index.md:5: WARNING" in "\n" + capsys.readouterr().err
    assert "</a> is 80.0." in (tmp_path / "_build" / "html" / "book" / "index.html").read_text(
        "utf-8"
    )


@pytest.mark.parametrize(
    ("seed", "cause"), [("fail", "cell 3: ValueError: two lines"), ("die", "its kernel died")]
)
def test_a_failing_notebook_names_its_cause_and_loses_nothing(toy, tmp_path, capsys, seed, cause):
    earlier = shutil.copytree(toy / "notebooks", tmp_path / "_build" / "quick" / "notebooks")
    before = snapshot(earlier)
    assert main(["reproduce", "first", "-p", "seed", seed]) == 1
    assert capsys.readouterr().err.splitlines()[-1].startswith(f"srlbook: notebook first: {cause}")
    assert snapshot(earlier) == before
    assert notebooks.read(tmp_path / "_build" / "quick" / "failed" / "first.ipynb").cells


def test_a_stopped_run_changes_nothing(toy, monkeypatch, capsys):
    monkeypatch.setenv("TOY_COMMAND", str(os.getpid()))
    before = snapshot(toy)
    assert main(["reproduce", "first", "-p", "seed", "stop", "--output", "project/out"]) == 130
    assert capsys.readouterr().err.splitlines()[-1] == "srlbook: interrupted"
    assert snapshot(toy) == before


@pytest.mark.parametrize(
    ("drift", "status", "message"),
    [
        ("0.4", 0, "All 1 stored results agree"),
        ("-0.6", 1, "first-f1 is stored as 80 and recomputed as 79.4 (tolerance 0.5)"),
    ],
)
def test_the_check_finds_stale_scores(toy, monkeypatch, capsys, drift, status, message):
    monkeypatch.setenv("TOY_DRIFT", drift)
    assert main(["reproduce", "--check", "--no-render"]) == status
    messages = capsys.readouterr().err
    assert message in messages
    assert 'Keeping its stored outputs: the chapter "encoder" needs the extra' in messages


@pytest.mark.parametrize(
    ("own", "scores", "stale"),
    [
        ("rebuilt", {"a": 80.3, "b": 70, "count": 72}, []),
        ("rebuilt", {"a": 80.5, "b": 70, "count": 71}, ["a", "count"]),
        ("original", {"a": 80.5, "b": 69.3, "count": 68}, ["b"]),
        ("rebuilt", {"a": float("nan"), "c": 70, "count": 72}, ["a", "b", "c"]),
    ],
)
def test_across_editions_tolerances_widen_and_exact_counts_may_differ(
    displayed, own, scores, stale
):
    def run(edition, values):
        displayed.clear()
        report.chapter("toy", "quick", own=edition)
        report.record("unchecked", 1)
        for name, value in values.items():
            report.record(name, value, tolerance=0 if name == "count" else 0.3)
        outputs = [new_output("display_data", metadata=each) for _, each in displayed]
        return new_notebook(cells=[new_code_cell(outputs=outputs)])

    stored = run("rebuilt", {"a": 80, "b": 70, "count": 72})
    checks = staleness.check_scores("toy", stored, run(own, scores))
    assert sorted(check.name for check in checks if check.stale) == stale


def test_storing_numbers_the_links_and_folds_the_cells():
    note = {"srlbook": {"name": "sizes", "label": "Table 4.2"}}
    said = new_output("display_data", {"text/markdown": "See [Table](#sizes)."})
    outputs = [said, new_output("display_data", metadata=note)]
    cells = [
        new_markdown_cell("[Table 9.9](#sizes), [Table](#sizes), [these](#sizes), [Table](#other)"),
        new_code_cell(outputs=outputs, metadata={"tags": ["hide-input"]}),
    ]
    text, code = notebooks.clean(new_notebook(cells=cells), for_storing=True).cells
    assert text.source == "[Table 4.2](#sizes), " * 2 + "[these](#sizes), [Table](#other)"
    assert code.outputs[0].data["text/markdown"] == "See [Table 4.2](#sizes)."
    assert code.metadata.jupyter == {"source_hidden": True}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--in-place", "needs --profile full"),
        ("--in-place --profile full -p seed 1", "and no -p"),
        ("--check --profile sample", "--check needs"),
        ("--output project", "only --in-place replaces"),
        ("-p profile full", "with --profile"),
        ("first -p sed 1", "parameter sed; they have jobs, profile, seed"),
        ("second", "no notebook second; the book has first, encoder"),
        ("encoder", "needs the extra"),
    ],
)
def test_bad_requests_are_refused_before_anything_runs(toy, tmp_path, capsys, arguments, cause):
    before = snapshot(tmp_path)
    assert main(["reproduce", *arguments.split()]) == 1
    assert cause in capsys.readouterr().err
    assert snapshot(tmp_path) == before


def test_a_damaged_notebook_is_named(toy, capsys):
    (toy / "notebooks" / "first.ipynb").write_text('{"cells": [')
    assert main(["reproduce", "first"]) == 1
    assert "first.ipynb: damaged, or not a notebook" in capsys.readouterr().err
