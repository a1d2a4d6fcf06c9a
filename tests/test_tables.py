import csv
import datetime
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from srlbook import InputError
from srlbook.errors import refuse
from srlbook.tables.writing import write_table
from srlbook.text.documents import open_file


@pytest.fixture
def read(tmp_path):
    """Gives (row, text, other cells) for each paragraph of a file with this content."""

    def read(content, name="table.csv", skip=refuse, **options):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode())
        parts = open_file(tmp_path / name, skip=skip, **options).parts
        return [(each.place["row"], part.text, each.fields) for each, part in parts]

    return read


SOLD = "Ana, a médica, vendeu o barco."


@pytest.mark.parametrize(
    ("content", "row", "fields"),
    [
        (f'id,corpo\n007,"{SOLD}"\n008,\n', 2, {"id": "007"}),
        (f"id;corpo;valor\r\n007;{SOLD};1,50\r\n;;\r\n", 2, {"id": "007", "valor": "1,50"}),
        (f"Notícias;\n;\nid;corpo\n007;{SOLD}\n008;\n", 4, {"id": "007"}),
        (f"sep=|\nid|corpo\n007|{SOLD}\n008|\n", 3, {"id": "007"}),
        (f'id, corpo\n007, "{SOLD}"', 2, {"id": "007"}),
        (f',corpo,a,a\n0,"{SOLD}",x,y', 2, {"column_1": "0", "a": "x", "a_4": "y"}),
        (f"título\tTexto\nAna vendeu tudo.\t{SOLD}", 2, {"título": "Ana vendeu tudo."}),
        (f"O que achou?\n{SOLD}\n", 2, {}),
    ],
)
def test_tables_as_people_save_them(read, content, row, fields):
    assert read(content) == [(row, SOLD, fields)]


def test_a_stray_quotation_mark_swallows_no_row(read):
    texts = ['"Vou sair.', "Rui ficou.", 'Eva leu "Ubirajara"', '"Sim", disse Ivo.', "Fim."]
    content = "id\ttexto\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts))
    assert [text for _, text, _ in read(content, "a.tsv")] == texts
    assert len(read('id\ttexto\n1\t"Vou sair.\n2\tMede 5"\n', "a.tsv")) == 2


cells = st.text('ab ,;"\né0=', max_size=8)


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=6), st.sampled_from(",;"))
def test_whatever_csv_holds_is_read_back(read, rows, separator):
    rows = [(code, f"x{' '.join(text.splitlines())}") for code, text in rows]
    csv.writer(stream := io.StringIO(), delimiter=separator).writerows([("id", "texto"), *rows])
    assert [(fields["id"], text) for _, text, fields in read(stream.getvalue())] == rows


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (
            "a,b\nAna saiu.,Rui ficou.",
            {},
            "which column has the text; give --text-column one of 'a', 'b'",
        ),
        ("a,b\n1,Rui ficou.", {"text_column": "c"}, "no column 'c'"),
        ("Ana vendeu o barco\nRui ficou", {}, "row 1: expected the names of the columns"),
        ("1,Ana saiu.\n2,Rui ficou.", {}, "row 1: expected the names of the columns"),
    ],
)
def test_what_is_unclear_is_refused(read, content, options, cause):
    with pytest.raises(InputError, match=cause):
        read(content, **options)


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (
            "id,texto\n1,Ana saiu.\n2,Rui, o pai, ficou.\n3,Eva leu.",
            "a.csv",
            "row 3: skipped: it has 4",
        ),
        (
            "id,texto\n1,Ana saiu.\nRui ficou.\n3,Eva leu.",
            "a.csv",
            "row 3: skipped: it has no text",
        ),
        ('{"t": "Ana saiu."}\n{"t": "Rui\n{"t": "Eva leu."}', "a.jsonl", "a.jsonl:2: skipped"),
        ('{"t": "Ana saiu."}\n{"t": [1]}\n{"t": null}\n{"t": "Eva leu."}', "a.jsonl", "row 2"),
    ],
)
def test_a_faulty_row_costs_no_other(read, content, name, cause):
    skipped = []
    assert [text for _, text, _ in read(content, name, skipped.append)] == ["Ana saiu.", "Eva leu."]
    assert len(skipped) == 1 and cause in str(skipped[0])


def test_a_document_may_be_longer_than_a_line_of_columns(read):
    text = "Ana vendeu o barco. " * 10_000
    for content, name in ((f"texto\n{text}", "a.csv"), (json.dumps({"t": text}), "a.jsonl")):
        assert "".join(part for _, part, _ in read(content, name)).count("Ana") == 10_000


def test_a_workbook(read, tmp_path):
    book, day = Workbook(), datetime.datetime(2024, 1, 2)
    for row in (["Notícias"], [], ["id", "dia", "corpo"], [7, day, SOLD], [8]):
        book.active.append(row)
    book.active["A4"].number_format = "000"
    book.create_sheet("Mais").append(["id", "texto"])
    book["Mais"].append([9, SOLD])
    book.create_sheet("Leia-me", 0).append(["Notas"])
    book["Leia-me"].append(["Esta folha explica as outras."])
    book.save(tmp_path / "a.xlsx")
    skipped = []
    assert read(None, "a.xlsx", skipped.append) == [(4, SOLD, {"id": "007", "dia": day})]
    assert len(skipped) == 1 and "skipped the sheet 'Mais'" in str(skipped[0])


ROW = {"id": "007", "nota": "=1+1", "saldo": "-5", "A1": "3/4", "n": 2, "lista": ["é"], "x": None}


def written(to, row=ROW):
    write_table([row], list(row), to, stream := io.BytesIO(), verbatim=("id", "nota", "saldo"))
    return stream.getvalue()


def test_csv_keeps_the_users_cells_but_runs_no_formula():
    expected = '\ufeffid,nota,saldo,A1,n,lista,x\n007,\'=1+1,-5,\'3/4,2,"[""é""]",\n'
    assert written("csv") == expected.encode()
    assert json.loads(written("jsonl")) == ROW


def test_a_workbook_has_text_as_text():
    row = ROW | {"x": "a\x1bb", "n": 12345678901234567}
    [_, found] = load_workbook(io.BytesIO(written("xlsx", row))).active.rows
    assert [cell.value for cell in found][:6] == [
        "007",
        "=1+1",
        "-5",
        "3/4",
        str(row["n"]),
        '["é"]',
    ]
    assert {cell.data_type for cell in found} == {"s"}


def test_a_column_that_comes_too_late_is_reported():
    skipped = []
    write_table([{"a": 1, "b": 2}] * 2, ["a"], "csv", io.BytesIO(), skip=skipped.append)
    assert len(skipped) == 1 and "'b'" in str(skipped[0])
