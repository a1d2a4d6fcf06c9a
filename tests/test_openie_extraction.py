"""`srlbook.extract` and ``srlbook extract``, with the shipped models."""

import json
import subprocess
import sys
import unicodedata

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from srlbook import extract
from srlbook.cli import main
from srlbook.errors import InputError, SkippedWarning
from srlbook.experiments.openie.judged import sample_set
from srlbook.experiments.openie.tables import read_table

TEXT = "O governo não aprovou a lei.\n\nMarta escreveu o roteiro e dirigiu o filme. Bom dia!"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("O governo não aprovou a lei.", ["(O governo | não aprovou | a lei)"]),
        ("A ponte foi construída pelo exército.", ["(A ponte | foi construída pelo | exército)"]),
        ("Ela é médica.", ["(Ela | é | médica)"]),
        ("Ana deu-lhe um livro.", ["(Ana | deu-lhe | um livro)"]),
        ("Rui comprou pão e leite.", ["(Rui | comprou | pão)", "(Rui | comprou | leite)"]),
        (
            "Marta escreveu o roteiro e dirigiu o filme.",
            ["(Marta | escreveu | o roteiro)", "(Marta | dirigiu | o filme)"],
        ),
        ("Bom dia!", []),
        ("", []),
    ],
)
def test_plain_statements_pass_the_default_settings(text, expected):
    assert list(map(str, extract(text))) == expected


def check_offsets(text):
    for extractor in ("roles", "pattern"):
        for triple in extract(text, extractor=extractor, min_score=0):
            assert 0 <= triple.score <= 1
            assert all(text[start:end] == part for part, start, end in triple.parts)
            assert triple.arg1.text and triple.arg2.text and (triple.rel.text or triple.implied)
            edges = [edge for span in sorted(part[1:] for part in triple.parts) for edge in span]
            assert edges == sorted(edges)


def test_offsets_are_exact_in_decomposed_and_wrapped_text():
    text = "  😀 ".join(sorted({each.sentence for each in sample_set("portuguese")}))
    text = unicodedata.normalize("NFD", text).replace(" de ", " de\r\n")
    assert len(extract(text)) > 40
    check_offsets(text)


def test_a_sentence_of_a_thousand_words():
    text = "Ana comprou pão" + ", Rui vendeu o barco" * 250 + "."
    assert len(extract(text, min_score=0)) > 50
    check_offsets(text)


WORDS = "Ana não o do pelo dele nos que e ou , ( « » é foi quer vender vendeu-lhe vê-lo-á barco se"


@pytest.mark.filterwarnings("ignore:.*not Portuguese")
@given(st.lists(st.sampled_from(WORDS.split()), max_size=25).map(" ".join))
def test_any_jumble_of_words_gives_sound_triples(text):
    check_offsets(text)


def test_the_minimum_score_filters():
    everything = extract(TEXT, extractor="pattern", min_score=0)
    middle = sorted(each.score for each in everything)[1]
    kept = extract(TEXT, extractor="pattern", min_score=middle)
    assert len(kept) == len(everything) - 1 and min(each.score for each in kept) == middle


@pytest.mark.parametrize("settings", [{"min_score": 60}, {"extractor": "reverb"}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(InputError):
        extract(TEXT, **settings)


def test_several_texts_a_frame_and_escaped_html():
    first, second = extract(["Ana vendeu o barco da P&G.", "Bom dia!"])
    assert first.to_frame().loc[0, ["rel", "rel_start", "rel_end"]].tolist() == ["vendeu", 4, 10]
    assert second.to_frame().empty
    assert "P&amp;G" in first._repr_html_()


def test_a_frame_keeps_its_columns():
    frame = pd.DataFrame({"score": ["007"], "texto": ["A temperatura atingiu -5 graus."]})
    (found,) = extract(frame, text_column="texto")
    assert found.to_frame().loc[0, ["score", "arg2"]].tolist() == ["007", "-5 graus"]
    assert found.to_frame().loc[0, "triple_score"] == found[0].score


def test_another_language_gives_a_message_and_no_triple(tmp_path, capsys):
    text = "Mary sold a boat.\n\nO ministro disse que Ana vendeu o barco."
    with pytest.warns(SkippedWarning, match="not Portuguese"):
        assert [each.rel.text for each in extract(text)] == ["disse"]
    (path := tmp_path / "text.txt").write_text(text, "utf-8")
    assert main(["extract", "--reported", str(path)]) == 1
    output, message = capsys.readouterr()
    assert "(Ana | vendeu | o barco)  reported by O ministro" in output and "Mary" not in output
    assert "text.txt:1: skipped: not Portuguese" in message


def test_the_command_agrees_with_python_in_each_format(tmp_path):
    expected = extract(TEXT)
    (source := tmp_path / "text.txt").write_text(TEXT, "utf-8")
    main(["extract", str(source), "-o", str(output := tmp_path / "triples.jsonl")])
    lines = output.read_text("utf-8").splitlines()
    assert list(map(json.loads, lines)) == [each.to_dict() for each in expected]
    for suffix in ("tsv", "csv", "xlsx"):
        main(["extract", str(source), str(source), "-o", str(table := tmp_path / f"a.{suffix}")])
        assert [each[:4] for each in read_table(table, judged=False)] == 2 * [
            tuple(each.to_row().values())[:4] for each in expected
        ]


def test_conllu_input(tmp_path, capsys):
    rows = ["1 Ana Ana PROPN _ _ 2 nsubj _ _", "2 vende vender VERB _ VerbForm=Fin 0 root _ _"]
    conllu = "\n".join([*rows, "3 pão pão NOUN _ _ 2 obj _ _\n"]).replace(" ", "\t")
    (path := tmp_path / "one.conllu").write_text(conllu, "utf-8")
    main(["extract", str(path)])
    assert "(Ana | vende | pão)" in capsys.readouterr().out


def test_extraction_loads_no_library_that_only_training_needs():
    code = "import srlbook, sys; srlbook.extract('Ana vendeu o barco.'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "srlbook.openie.judge" in loaded.split()
    assert not {"sklearn", "pandas", "numba"} & set(loaded.split())
