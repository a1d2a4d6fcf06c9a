"""What people bring to the commands: each gives the right result, or one line with the cause."""

import io
import json
import shutil
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from udtools import Validator

from srlbook import RoleLabeler
from srlbook.cli import main


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    """Runs a command in a copy of ``data/cases``, and gives its output and its messages."""
    shutil.copytree(Path(__file__).parent / "data" / "cases", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(command, status=0, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            assert main(command.split()) == status
        except SystemExit as stop:
            assert stop.code == status
        return capsys.readouterr()

    return run


def records(printed):
    return [json.loads(line) for line in printed.out.splitlines()]


def test_a_stray_byte_changes_nothing_else(run):
    found = [each["text"] for each in records(run("label mixed.txt --to jsonl"))]
    assert found == ["O João não pagou à médica.", "Ana saiu – ontem."]


def test_text_from_a_pdf(run):
    text = Path("from-pdf.txt").read_bytes().decode()
    found = [
        p for each in records(run("label from-pdf.txt --to jsonl")) for p in each["predicates"]
    ]
    assert [each["lemma"] for each in found] == ["aprovar", "ficar", "aprovar", "dizer", "vender"]
    verbs = ["apro\xad\nvou", "\ufb01cou", "APRO-\nVOU", "disse", "ven-\n\fdeu"]
    assert [text[each["start"] : each["end"]] for each in found] == verbs
    assert {each["text"] for each in found[3]["arguments"]} == {"Ana", "lhe", "a verdade"}


def test_numbers_keep_their_sign(run):
    rows = [line.split("\t") for line in run("label minus.txt --to conllu").out.splitlines()]
    numbers = [row[1] for row in rows if len(row) > 1 and row[1][-1].isdigit()]
    assert numbers == ["-5", "-3,2", "39", "-200", "−5"]
    assert "(A temperatura | atingiu | -5 graus)" in run("extract minus.txt").out


@pytest.mark.parametrize("name", ["one.conllu", "a.csv", "a.jsonl"])
def test_a_format_is_told_without_its_suffix(run, name):
    assert run("label", stdin=Path(name).read_bytes()).out == run(f"label {name}").out


@pytest.mark.parametrize(
    "text",
    [
        "Ana saiu, Rui ficou\nEva leu, Ivo riu\n",
        "\tAna saiu\n\tRui ficou\n",
        "Pagou 1,50 ontem.\nPagou 2,50 hoje.\n",
        "1 dia depois Ana vendeu o barco e a casa\n",
        "- Ana saiu\n- Rui * Eva\n",
    ],
)
def test_prose_is_taken_for_nothing_else(run, text):
    found = records(run("label --lines --to jsonl", stdin=text.encode()))
    assert [each["text"] for each in found] == [line.strip() for line in text.splitlines()]


def test_conllu_plus_is_read_by_its_columns(run):
    rows = ["Ana 1 2 nsubj PROPN x", "saiu 2 0 root VERB y"]
    Path("a.conllup").write_text(
        "\n".join(["# global.columns = FORM ID HEAD DEPREL UPOS NE", *rows])
    )
    [sentence] = records(run("label a.conllup --to jsonl"))
    assert (sentence["text"], sentence["predicates"][0]["lemma"]) == ("Ana saiu", "sair")
    Path("a.conllup").write_text("# global.columns = ID UP:PRED\n1\t_\n")
    assert "has no FORM, UPOS, HEAD, DEPREL" in run("label a.conllup", 1).err


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("label cut-utf8.txt", 1, "cut-utf8.txt:1: not UTF-8"),
        ("extract a.html", 1, "a.html: is HTML or XML, not text; save it as plain text"),
        ("label one.props", 1, "one.props: is a props file"),
        ("label no-upos.conllu", 1, "no-upos.conllu:2: UPOS is empty"),
        ("label no-deprel.conllu", 1, "no-deprel.conllu:2: DEPREL is empty"),
        ("score g.conllu g2.conllu", 1, "has the word 'Rui', but the gold has 'Ana'"),
        ("score g.conllu a.csv", 1, "a.csv: is a table"),
        ("train a.jsonl -o m.srl", 1, "a.jsonl: is JSON Lines"),
        ("train -o g.conllu g2.conllu", 1, "g.conllu: exists and is not a model"),
        ("train g.conllu -o m.srl --seed -1", 2, "--seed: expected a whole number"),
        ("train g.conllu -o m.srl -p recipe thesis", 1, "-p recipe: the settings of linear are"),
        (
            "train g.conllu -o m.srl --recipe thesis -p C false",
            1,
            "-p C: expected float, not False",
        ),
        ("train g.conllu -o m.srl --recipe thesis -p columns 1.5", 1, "-p columns: expected int"),
    ],
)
def test_refusals_take_one_line_and_write_nothing(run, command, status, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    out, err = run(command, status)
    assert message in err and err.count("\n") == 1 and not out
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_model_may_be_overwritten_and_false_and_none_are_no_text(run):
    run("train g.conllu one.conllu -o m.srl --recipe thesis -p columns none")
    assert RoleLabeler.load("m.srl").get_params()["columns"] is None
    run("train g.conllu one.conllu -o m.srl -p assignment false")
    assert RoleLabeler.load("m.srl").get_params()["assignment"] is False


@pytest.mark.parametrize(
    "long", ["ana vendeu o barco e " * 500, "1000,5\t1001,5\n" * 1_100], ids=len
)
def test_what_cannot_be_labelled_costs_nothing_else(run, long):
    Path("long.txt").write_text(f"Ana saiu.\n\n{long}\n\nRui chegou.")
    printed = run("label long.txt missing.txt one.conllu --to jsonl", 1)
    assert [each["text"][:7] for each in records(printed)] == ["Ana sai", "Rui che", "Ana ven"]
    assert sorted(line.split()[1] for line in printed.err.splitlines()) == [
        "long.txt:3:",
        "missing.txt:",
    ]


def test_a_faulty_tree_costs_no_other(run):
    content = b"".join(Path(f"{name}.conllu").read_bytes() for name in ("g", "no-upos", "g2"))
    printed = run("label --to jsonl", 1, content)
    assert len(records(printed)) == 2 and "<stdin>:6: UPOS is empty" in printed.err


@pytest.mark.parametrize("options", ["", "--match span"])
def test_score_reads_the_props_that_label_writes(run, options):
    assert "Overall        3       0       0" in run(f"score one.conllu one.props {options}").out
    text = "Ela é uma boa médica e disse-lhe a verdade. Chuva em Lisboa. Ana vendeu o barco."
    for name in ("out.conllu", "out.props"):
        run(f"label -o {name}", stdin=text.encode())
    for files in ("out.conllu out.props", "out.props out.conllu"):
        assert "0       0   100.00  100.00  100.00\n---" in run(f"score {files} {options}").out


def test_compare(run):
    Path("worse_1.conllu").write_text(Path("one.conllu").read_text().replace("|Roles=2:AM-TMP", ""))
    lines = run("compare one.conllu one.conllu worse_1.conllu").out.splitlines()
    assert lines[2].split()[:4] == ["worse_1.conllu", "100.00", "66.67", "80.00"]
    assert lines[2].split()[7] == "-20.00"
    latex = run("compare one.conllu one.conllu worse_1.conllu --latex").out
    assert r"worse\_1.conllu & 100.00 & 66.67 & 80.00 & 80.00 to 80.00 & $-$20.00" in latex


def test_conllu_passes_the_validator_of_ud(run):
    Path("more.txt").write_bytes("Dar-lhe-ei 😀 o livro dele\r\nno dia 5. «Vê-la?» Sim.".encode())
    run("label from-pdf.txt minus.txt a.csv more.txt a.jsonl -o out.conllu")
    assert b"\r" not in Path("out.conllu").read_bytes()
    report = io.StringIO()
    state = Validator(lang="pt", level=2, output=report).validate_files(["out.conllu"])
    assert state.passed(), report.getvalue()


def test_the_page_has_every_word_whole_and_no_formula(run):
    text = "Ana pagou US$ 30 e US$ 50. Rui saiu, " + "paralelepípedo após paralelepípedo, " * 30
    page = run("label --to html", stdin=(text + "fim.").encode()).out
    rows = [each.text for each in BeautifulSoup(page, "html.parser").select("div[lang=pt] > div")]
    assert text[27:] + "fim." in rows
    assert rows[-1].split()[-1] in ("paralelepípedo…", "paralelepípedo,…", "após…", "fim.")
    assert page.count("$") == page.count("<span>$</span>") == 2
