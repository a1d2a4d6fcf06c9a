import json
import subprocess
import sys

import pytest

from srlbook import RoleLabeler, label, read_conllu, score
from srlbook.cli import main
from srlbook.corpus import formats
from srlbook.corpus.props import read_predictions
from srlbook.text import pipeline

TEXT = "Ana vendeu o barco no domingo.\r\n\r\nEle disse-lhe a verdade. Chuva em São Paulo\r\n"


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    """Runs ``srlbook label`` in this process, which has the parser loaded already."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    (tmp_path / "in.txt").write_bytes(TEXT.encode())

    def run(*arguments, status=0):
        assert main(["label", *map(str, arguments)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_standard_input_to_jsonl(cli):
    [record] = records(cli("label", "--to", "jsonl", input="Ana vendeu o barco.").stdout)
    scores = [each.pop("score") for each in record["predicates"][0]["arguments"]]
    assert all(each.pop("name") for each in record["predicates"][0]["arguments"])
    arguments = [
        {"role": "A0", "text": "Ana", "start": 0, "end": 3, "head": "Ana"},
        {"role": "A1", "text": "o barco", "start": 11, "end": 18, "head": "barco"},
    ]
    predicate = {"lemma": "vender", "text": "vendeu", "start": 4, "end": 10, "arguments": arguments}
    predicate |= {"negated": False, "status": "asserted", "source": None, "understood": []}
    assert record == {
        "text": "Ana vendeu o barco.",
        "start": 0,
        "end": 19,
        "predicates": [predicate],
    }
    assert all(0.5 < each <= 1 for each in scores)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_gives_what_its_text_gives(run, tmp_path, encoding):
    (tmp_path / "saved.txt").write_bytes(TEXT.encode(encoding))
    assert records(run("saved.txt", "--to", "jsonl")) == [each.to_dict() for each in label(TEXT)]


def test_lines_and_several_files(run):
    found = records(run("in.txt", "in.txt", "--lines", "--to", "jsonl"))
    assert [(each["file"], len(each["predicates"])) for each in found] == [
        ("in.txt", 1),
        ("in.txt", 0),
        ("in.txt", 1),
    ] * 2


def test_table_props_and_html(run):
    assert run("in.txt") == repr(label(TEXT)) + "\n\n"
    first = run("in.txt", "--to", "props").split("\n\n")[0]
    assert " ".join(first.split()) == "- (A0*) vender (V*) - (A1* - *) - (AM-TMP* - * - *) - *"
    page = run("in.txt", "--to", "html")
    assert page.startswith("<!DOCTYPE html>") and page.endswith("</html>\n")
    assert "<b>vendeu</b>" in page and "http" not in page


def test_conllu_can_be_labelled_again_and_trained_on(run, tmp_path):
    written = run("in.txt", "--to", "conllu")
    (tmp_path / "out.conllu").write_text(written, encoding="utf-8")
    assert run("out.conllu", "--to", "conllu") == written
    assert run("out.conllu") == run("in.txt")
    RoleLabeler().fit(read_conllu("out.conllu")).save("own.srl")
    assert "o barco" in run("in.txt", "--model", "own.srl").split("\n", 1)[1]


def test_joined_conllu_keeps_its_rows(run, tmp_path):
    rows = [
        "1 Ele ele PRON _ _ 2 nsubj _ _",
        "2 disse-lhe disse-lhar VERB _ VerbForm=Fin 0 root _ _",
        "3 isso isso PRON _ _ 2 obj _ _",
        "4 no no ADP _ _ 5 case _ _",
        "5 domingo domingo NOUN _ _ 2 obl _ _",
    ]
    (tmp_path / "parsed").write_text("\n".join(rows), encoding="utf-8")
    _, *written = run("parsed", "--to", "conllu").strip().splitlines()
    assert [line.split()[:9] for line in written] == [row.split()[:9] for row in rows]
    assert written[1].endswith("Pred=dizer|Status=asserted|Roles=2:A2")
    props = run("parsed", "--from", "conllu", "--to", "props")
    assert " ".join(props.split()) == "- (A0*) dizer (V*) - (A1*) - (AM-TMP* - *)"


def test_propbank_input(run, tmp_path, sample, sample_folder):
    test = next(sample_folder.rglob("test.conll"))
    assert "--model" in run(test, status=1)
    labeler = RoleLabeler().fit(sample.training)
    labeler.save("own.srl")
    (tmp_path / "out.props").write_text(
        run(test, "--model", "own.srl", "--to", "props"), encoding="utf-8"
    )
    expected = score(sample.test, labeler.predict(sample.test)).counts
    assert score(sample.test, read_predictions("out.props", sample.test)).counts == expected
    assert run(test, "--model", "own.srl", "--to", "propbank").count("\n\n") == len(sample.test)
    assert "cannot label Universal" in run("in.txt", "--model", "own.srl", status=1)
    assert "cannot be written as conllu" in run(
        test, "--model", "own.srl", "--to", "conllu", status=1
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt: No such file"),
        (["in.txt", "-o", "in.txt"], "in.txt: is an input too"),
        (["in.txt", "--model", "in.txt"], "in.txt: "),
    ],
)
def test_faults_take_one_line(run, arguments, message):
    error = run(*arguments, status=1)
    assert error.startswith(f"srlbook: {message}") and error.count("\n") == 1


def test_input_is_read_only_as_far_as_it_is_needed(monkeypatch):
    monkeypatch.setattr(pipeline, "_BATCH", 100)
    monkeypatch.setattr(formats, "read_blocks", lambda *_: iter(lambda: "Ana saiu.\n\n", None))
    assert next(pipeline.label_file("endless")).text == "Ana saiu."


@pytest.mark.parametrize("arguments", [["--help"], ["label", "--help"]])
def test_help_loads_neither_spacy_nor_the_models(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "srlbook", *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "srlbook.cli" in imports
    assert "spacy" not in imports and "numpy" not in imports
