import gzip
import unicodedata
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from srlbook.errors import InputError
from srlbook.experiments.openie import judged
from srlbook.experiments.openie.tables import read_table
from srlbook.experiments.openie.triples import Triple, split_words, words
from srlbook.tables.writing import write_table

SENTENCE = "Inês, a médica, saiu; Rui não."
EXPECTED = [
    Triple(SENTENCE, "Inês", "é", "a médica", True),
    Triple(SENTENCE, "a médica", "saiu", "Rui", False),
]
CLEAN = (
    f'sentence,arg1,rel,arg2,valid\n"{SENTENCE}",Inês,é,a médica,1\n'
    f'"{SENTENCE}",a médica,saiu,Rui,0\n'
)
SEMICOLONS = (
    f'Avaliação, março;;;;\n\nSentença;ARG1;Rel;Arg 2;Válida\n;;;;\n"{SENTENCE}";Inês;é;a médica;'
    "SIM\n\n;a médica ;saiu;Rui;Não;;\n;Rui;saiu;Inês;"
)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        unicodedata.normalize("NFD", CLEAN).encode(),
        CLEAN.replace(",1\n", ",1\n# checked, twice\n").encode(),
        SEMICOLONS.encode(),
    ],
)
def test_a_table_as_people_save_it_gives_the_clean_result(tmp_path, content):
    (path := tmp_path / "triples.csv").write_bytes(content)
    assert read_table(path) == EXPECTED


def test_a_compressed_table(tmp_path):
    (path := tmp_path / "triples.csv.gz").write_bytes(gzip.compress(CLEAN.encode()))
    assert read_table(path) == EXPECTED


def test_a_workbook_with_a_cover_sheet_a_title_and_numbers(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    rows = [["Title"], [], ["valid", "sentence", "arg1", "rel", "arg2"]]
    for row in [*rows, [True, "Subiu 39%.", 1985, "subiu", 0.39]]:
        sheet.append(row)
    sheet["E4"].number_format = "0%"
    book.save(path := tmp_path / "triples.xlsx")
    assert read_table(path) == [Triple("Subiu 39%.", "1985", "subiu", "39%", True)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("sentence,arg1,rel,arg2\nA b c.,A,b,c\n", "no header row with the columns .*valid"),
        (CLEAN.replace(",0\n", ",talvez\n"), ":3: the verdict is 'talvez'"),
        (CLEAN.replace('"', "").replace(";", ""), ":2: 7 cells under 5 headers"),
        (CLEAN[:-8], ":3: 3 cells under 5 headers"),
        ("sentence,arg1,rel,arg2,valid\n,A,b,c,1\n", ":2: a triple without a sentence"),
        (CLEAN, "1 sentences have a triple judged valid"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(tmp_path, content, message):
    (path := tmp_path / "triples.csv").write_text(content, "utf-8")
    with pytest.raises(InputError, match=message):
        judged.read_judged(path)


@pytest.mark.parametrize(
    "row", ['"Ana saiu.\tAna\tsaiu\tcedo\t1', 'Ana saiu.\t"Ana\tsaiu\tcedo\t1']
)
@pytest.mark.parametrize("times", [1, 2])
def test_a_lone_quotation_mark_loses_no_row(tmp_path, row, times):
    rows = ["sentence\targ1\trel\targ2\tvalid", *[row, "Rui viu Ana.\tRui\tviu\tAna\t0"] * times]
    (path := tmp_path / "triples.tsv").write_text("\n".join(rows), "utf-8")
    assert [each[:4] for each in read_table(path)] == [tuple(r.split("\t")[:4]) for r in rows[1:]]


texts = st.text(st.characters(codec="utf-8") | st.sampled_from("=-'\"1;,"), min_size=1).map(
    lambda text: " ".join(unicodedata.normalize("NFC", text).split()) or "a"
)


@given(
    st.lists(st.builds(Triple, texts, texts, texts, texts, st.booleans(), st.just(1)), max_size=4)
)
def test_writing_then_reading_loses_nothing(tmp_path, triples):
    with open(path := tmp_path / "triples.tsv", "wb") as stream:
        write_table(map(Triple._asdict, triples), Triple._fields, "tsv", stream)
    assert read_table(path, "utf-8") == triples


PUD = "1\tAna saiu de casa.\nAna\tsaiu de\tcasa\t1\t1\t0\ncasa\tsaiu\tAna\t1\t0\t1\n"
REVERB = 'Ann left home .\n0\t"Ann"\t"left"\t"home"\t1\n0\t"Ann"\t"left"\t1\n'


@given(st.integers(0, 400), st.integers(0, 9), st.binary(max_size=6))
def test_damage_only_ever_raises_input_errors(tmp_path, at, cut, noise):
    if not (workbook := tmp_path / "clean.xlsx").exists():
        openpyxl.Workbook().save(workbook)
    for name, clean, read in [
        ("a.csv", SEMICOLONS.encode(), read_table),
        ("a.xlsx", workbook.read_bytes(), read_table),
        ("a.txt", PUD.encode(), judged.read_pud),
        ("b.txt", REVERB.encode(), lambda path: judged.read_reverb(path, path)),
    ]:
        place = at * len(clean) // 400
        (path := tmp_path / name).write_bytes(clean[:place] + noise + clean[place + cut :])
        with suppress(InputError):
            assert all(triple.sentence for triple in read(path))


def test_the_verdict_of_oiec_is_its_second_flag(tmp_path):
    (path := tmp_path / "pud.txt").write_text(PUD)
    assert [(each.arg1, each.valid) for each in judged.read_pud(path)] == [
        ("Ana", True),
        ("casa", False),
    ]


def test_repeats_are_merged_and_conflicts_dropped():
    first, second = EXPECTED
    assert judged.merge_repeats([first, second, first, second._replace(valid=True)]) == [first]


@pytest.mark.parametrize(
    ("name", "file", "source"),
    [(name, "judged_pt", name) for name in ("ceten2016", "ceten200", "pud200", "pud100")]
    + [("english", "judged_en_reverb", "reverb500")],
)
def test_public_sets_equal_their_cleaned_readings(corpora, oracles, name, file, source):
    lines = (oracles / "openie" / f"{file}.tsv").read_text("utf-8").splitlines()
    rows = [row[3:] for line in lines if (row := line.split("\t"))[0] == source]
    for ours, row in zip(judged.public_set(name), rows, strict=True):
        assert ours.valid == (row[4] == "1")
        for text, expected in zip(ours[:4], row[:4], strict=True):
            if words(text) != words(expected):  # The reference has 0.39 for a cell showing 39%.
                assert float(text.removesuffix("%")) == pytest.approx(100 * float(expected))


def test_dptoies_triples_are_tied_to_the_sentences_they_came_from(corpora):
    output = judged.dptoie_output()
    assert len(output) == 280
    for triple in output:
        assert set(split_words(triple.rel)) - {"é"} <= set(split_words(triple.sentence))
