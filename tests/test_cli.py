"""``srlbook train``, ``score`` and ``data``, and how any command ends on a fault."""

import os
import signal
import subprocess
import sys
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import pytest

from srlbook import RoleLabeler, __version__, downloads, score, write_propbank
from srlbook.cli import main
from srlbook.corpus.propbank import format_propbank
from srlbook.corpus.props import head_block, write_props
from srlbook.scoring import span_block

SRL_EVAL = Path(__file__).parent / "data" / "srl-eval"
SPANS = [str(SRL_EVAL / f"spans1.{side}.props") for side in ("gold", "predicted")]


def wide(propositions):
    """PropBank.Br's columns with one block a sentence and one ARG column a predicate."""
    text = ""
    for _, group in groupby(propositions, key=lambda each: each.sentence):
        blocks = [format_propbank(each).strip().split("\n") for each in group]
        for lines in zip(*blocks, strict=True):
            rows = [line.split("\t") for line in lines]
            lemma = max(row[8] for row in rows)
            text += "\t".join([*rows[0][:8], lemma, *(row[9] for row in rows)]) + "\n"
        text += "\n"
    return text


@pytest.fixture
def files(sample, tmp_path, monkeypatch):
    """Gold and flawed roles in each format, in the working folder; returns the propositions."""
    monkeypatch.chdir(tmp_path)
    gold = sample.test
    predicted = [replace(each, arguments=each.arguments[i % 2 :]) for i, each in enumerate(gold)]
    for name, propositions in [("gold", gold), ("predicted", predicted)]:
        write_propbank(propositions, f"{name}.conll")
        write_props(map(head_block, propositions), f"{name}.props")
        write_props(map(span_block, propositions), f"{name}.spans")
        Path(f"{name}.wide").write_text(wide(propositions), "utf-8")
    return gold, predicted


def test_version_and_usage(cli):
    assert cli("--version").stdout == f"srlbook {__version__}\n"
    done = cli()
    assert (done.returncode, done.stdout) == (2, "")
    assert "COMMAND" in done.stderr


@pytest.mark.parametrize(
    ("options", "variant"), [([], ""), (["-C"], ".confusion"), (["-latex"], ".latex")]
)
def test_score_prints_what_srl_eval_prints(cli, options, variant):
    done = cli("score", *options, *SPANS)
    assert done.stdout == (SRL_EVAL / f"spans1{variant}.expected.txt").read_text()
    assert done.stderr == (SRL_EVAL / "spans1.stderr.txt").read_text()


@pytest.mark.parametrize(
    ("arguments", "match"),
    [
        ("gold.conll predicted.conll", "head"),
        ("gold.conll predicted.props", "head"),
        ("gold.props predicted.props", "head"),
        ("gold.props predicted.wide", "head"),
        ("gold.wide predicted.props --match span", "span"),
        ("gold.spans predicted.spans", "span"),
        ("gold.spans predicted.conll", "span"),
    ],
)
def test_score_takes_any_two_formats(files, capsys, arguments, match):
    assert main(["score", "--interval", *arguments.split()]) == 0
    *table, summary = capsys.readouterr().out.splitlines()
    expected = score(*files, match=match)
    assert 50 < expected.f1 < 95
    assert table == str(expected).splitlines()
    assert summary.startswith(f"F1 {expected.f1:.2f}, 95% interval")
    assert f"(match {match}," in summary


@pytest.mark.parametrize("name", ["predicted.props", "predicted.conll"])
def test_score_reads_standard_input(cli, files, name):
    content = Path(name).read_text("utf-8").encode("utf-16")
    done = cli("score", "gold.conll", input=content, encoding=None)
    assert done.stdout.decode() == str(score(*files))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("score gold.conll nothing", "nothing: No such file"),
        (f"score gold.conll {os.devnull}", "is empty"),
        ("score - -", "only one of the two"),
        ("score gold.props predicted.props --match span", "gold.props: has roles on heads"),
        ("score gold.conll predicted.props --encoding ascii", "gold.conll:16: not ascii text"),
        ("train unlabelled.conll -o model", "unlabelled.conll: no argument has a role"),
        ("train gold.props -o model", "gold.props: is a props file"),
        ("train gold.conll -o gold.conll", "is an input too"),
        ("train gold.conll -o nowhere/model", "the folder does not exist"),
        ("train gold.conll -o .", "is a folder"),
        ("train gold.conll -o model -p cost 1", "-p cost: the settings of linear are"),
    ],
)
def test_bad_input_gives_one_line_and_writes_nothing(files, capsys, arguments, message):
    write_propbank([each.with_arguments([]) for each in files[0]], "unlabelled.conll")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert main(arguments.split()) == 1
    printed = capsys.readouterr()
    [line] = printed.err.splitlines()
    assert message in line
    assert (printed.out, {path: path.read_bytes() for path in Path().iterdir()}) == ("", before)


@pytest.mark.parametrize("recipe", ["thesis", "linear"])
def test_train_saves_what_python_would_from_either_layout(files, recipe):
    RoleLabeler(recipe, 3, C=0.5).fit(files[0]).save("expected")
    assert Path("gold.wide").read_bytes().count(b"\n\n") < len(files[0])
    for name in ("gold.conll", "gold.wide"):
        options = ["--recipe", recipe, "--seed", "3", "-p", "C", "0.5"]
        assert main(["train", name, "-o", "model", *options]) == 0
        assert Path("model").read_bytes() == Path("expected").read_bytes()


def test_train_learns_from_what_label_writes(sample_folder, tmp_path, monkeypatch):
    rows = (sample_folder / "propbank" / "glosses.tsv").read_text("utf-8").splitlines()
    text = "\n".join(row.split("\t")[1] for row in rows[-60:])
    monkeypatch.chdir(tmp_path)
    Path("text").write_text(text, "utf-8")
    assert main(["label", "text", "--lines", "-o", "labelled.conllu"]) == 0
    assert main(["train", "labelled.conllu", "-o", "model"]) == 0
    assert RoleLabeler.load(tmp_path / "model").scheme_ == "ud"


def test_data_reports_every_file(tmp_path, monkeypatch, capsys):
    editions = {downloads.blob_id(b"right"): "original"}
    listed = {name: downloads.Source(f"the-url-of-{name}", editions) for name in ("a", "b")}
    monkeypatch.setattr(downloads, "sources", lambda: listed)
    monkeypatch.setenv("SRLBOOK_DATA", str(tmp_path))
    (tmp_path / "a").write_bytes(b"wrong")
    (tmp_path / "b").write_bytes(b"right")
    assert main(["data"]) == 1
    printed = capsys.readouterr()
    assert printed.out == f"{tmp_path / 'b'}\toriginal\n"
    assert "differs from the-url-of-a" in printed.err
    (tmp_path / "a").write_bytes(b"right")
    assert main(["data"]) == 0


def test_a_closed_pipe_ends_cleanly(cli, files):
    reading, writing = os.pipe()
    os.close(reading)
    streams = {"capture_output": False, "stdout": writing, "stderr": subprocess.PIPE}
    done = cli("score", "gold.props", "predicted.props", **streams)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, "srlbook: the output pipe was closed\n")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_training_keeps_the_earlier_model(tmp_path, number):
    os.mkfifo(tmp_path / "corpus")
    earlier = (Path(__file__).parent / "models" / "thesis-format-1.srl").read_bytes()
    (tmp_path / "model").write_bytes(earlier)
    process = subprocess.Popen(
        [sys.executable, "-m", "srlbook", "train", "corpus", "-o", "model"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        # A shell's background jobs inherit an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with open(tmp_path / "corpus", "w"):  # Returns once the command is reading.
        process.send_signal(number)
        assert process.communicate(timeout=120)[1] == b"srlbook: interrupted\n"
    assert process.returncode == 130
    assert sorted(path.name for path in tmp_path.iterdir()) == ["corpus", "model"]
    assert (tmp_path / "model").read_bytes() == earlier
