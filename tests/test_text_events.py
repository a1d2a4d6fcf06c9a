"""Tables of documents through ``events`` and ``label``, with the shipped models."""

import json

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from srlbook import InputError, events, label
from srlbook.cli import main
from srlbook.errors import SkippedWarning
from srlbook.text import pipeline
from srlbook.text.events import COLUMNS

# "The minister said that the mayor did not pay the fine. The opposition tried to sell the boat."
# "The policeman who killed Rui fled. We sold the house."
FRAME = pd.DataFrame(
    {
        "id": ["007", "008", "009"],
        "status": ["novo", "velho", "-5"],
        "corpo": [
            "O ministro disse que o prefeito não pagou a multa.\nA oposição tentou vender o barco.",
            None,
            "O policial que matou Rui fugiu. Nós vendemos a casa.",
        ],
    },
    index=["a", "b", "c"],
)


@pytest.fixture(scope="module")
def found():
    return events(FRAME)


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    FRAME.to_csv("in.csv", index=False)

    def run(command, status=0):
        assert main(command.split()) == status
        return capsys.readouterr()

    return run


def test_one_row_for_each_event(found):
    columns = ["row", "id", "lemma", "negated", "event_status", "source", "A0", "A0_head"]
    assert found[columns].fillna("").to_numpy().tolist()[:5] == [
        ["a", "007", "dizer", False, "asserted", "", "O ministro", "ministro"],
        ["a", "007", "pagar", True, "reported", "O ministro", "o prefeito", "prefeito"],
        ["a", "007", "tentar", False, "asserted", "", "A oposição", "oposição"],
        ["a", "007", "vender", False, "unasserted", "", "A oposição", "oposição"],
        ["c", "009", "matar", False, "asserted", "", "O policial", "policial"],
    ]
    assert [FRAME.corpo[at.row][at.start : at.end] for at in found.itertuples()] == list(found.verb)


def test_a_verb_comes_with_its_auxiliaries_and_person():
    found = events("O barco tinha sido vendido. Dar-lhe-ei o livro. Comprei a casa.")
    assert list(found.verb) == ["tinha sido vendido", "Dar-lhe-ei", "Comprei"]
    assert found.person.isna()[0] and found.person[2] == "1sg"


def test_other_columns_keep_their_types():
    frame = FRAME.assign(
        n=pd.array([1, 2, None], "Int64"), dia=pd.Timestamp(2024, 1, 2), x=[1, 2, "a"]
    )
    others = frame.drop(columns="corpo")
    found = events(frame).set_index("row").rename_axis(None)
    pd.testing.assert_frame_equal(found[others.columns], others.loc[found.index])


def test_no_event_gives_the_columns_alone():
    assert list(events("")) == list(COLUMNS)
    assert events(FRAME[1:2], text_column="corpo").shape == (0, 3 + len(COLUMNS))
    with pytest.raises(InputError, match="give text_column one of 'corpo', 'título'"):
        events(FRAME.assign(título=FRAME.corpo))


def test_another_language_is_reported_by_row():
    english = "The mayor sold a boat to the man who lives there and is a doctor."
    with pytest.warns(SkippedWarning, match="row 1: .* not Portuguese"):
        assert list(events(["Ana saiu.", english]).lemma) == ["sair"]


@pytest.mark.parametrize(("source", "to"), [("csv", "xlsx"), ("xlsx", "jsonl"), ("jsonl", "csv")])
def test_every_format_gives_the_same_events(run, found, source, to):
    FRAME.to_excel("in.xlsx", index=False)
    FRAME.to_json("in.jsonl", orient="records", lines=True)
    assert run(f"events in.{source} -o out.{to}") == ("", "")
    read = {"csv": pd.read_csv, "xlsx": pd.read_excel}.get(to)
    written = (
        read(f"out.{to}", dtype=str) if read else pd.read_json("out.jsonl", lines=True, dtype=False)
    )
    assert list(written) == list(found)
    written, expected = (each.iloc[:, 1:].fillna("").astype(str) for each in (written, found))
    assert written.to_numpy().tolist() == expected.to_numpy().tolist()


def test_workers_give_the_same_rows_and_a_long_run_shows_progress(run, monkeypatch):
    monkeypatch.setattr(pipeline, "_BATCH", 100)
    monkeypatch.setattr(pipeline, "_PATIENCE", 0)
    pd.concat([FRAME] * 4).to_csv("in.csv", index=False)
    alone = run("events in.csv --to csv")
    assert "16 sentences" in alone.err and "row=13" in alone.err
    assert run("events in.csv --to csv --jobs 2").out == alone.out


def test_every_output_of_label_says_what_is_asserted(run):
    first, _, third, *_ = map(json.loads, run("label in.csv --to jsonl").out.splitlines())
    paid, killed = first["predicates"][1], third["predicates"][0]
    assert (first["row"], first["id"], first["status"]) == (2, "007", "novo")
    assert (paid["negated"], paid["status"], paid["source"]) == (True, "reported", "O ministro")
    assert [(each["role"], each["head"]) for each in killed["arguments"]] == [
        ("A0", "que"),
        ("A1", "Rui"),
    ]
    assert [(each["role"], each["text"]) for each in killed["understood"]] == [("A0", "O policial")]
    table = run("label in.csv").out
    assert table.startswith("[row: 2, id: 007, status: novo]\n")
    assert (
        "(pagar) [negated, reported by O ministro]" in table and "O policial [understood]" in table
    )
    conllu = run("label in.csv --to conllu").out
    assert "Pred=pagar|Negated=Yes|Status=reported|Source=2" in conllu
    assert "Understood=4:A0" in conllu and "# meta::id = 007" in conllu
    page = BeautifulSoup(run("label in.csv --to html").out, "html.parser")
    assert "negated" in page.select_one("[aria-label=Legend]").text
    marks = page.find("b", string="pagou").parent.select("small")
    assert [each.text.strip() for each in marks] == ["pagar", "negated", "reported by O ministro"]


def test_a_frame_is_labelled_row_by_row():
    first, empty, last = label(FRAME)
    assert (len(first), len(empty)) == (2, 0)
    frame = first.to_frame(understood=True)
    assert set(frame.id) == {"007"} and set(frame[frame.negated].lemma) == {"pagar"}
    frame = last.to_frame(understood=True)
    assert list(frame[frame.understood].text) == ["O policial"]
    assert len(last.to_frame()) == len(frame) - 1
