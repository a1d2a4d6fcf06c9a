"""What a chapter displays: its opening, tables, figures and records."""

import base64
import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from srlbook import downloads, report
from srlbook.book import notebooks
from srlbook.errors import InputError
from srlbook.resources import chapters

CELLS = {"Text": ["[US$ 30] <b>_%"], "Count": [1200], "Gain": [-0.5], "Interval": [(1.0, 2.26)]}


def parsed(output):
    return BeautifulSoup(output[0]["text/html"], "html.parser")


def test_a_table_keeps_its_cells_as_text(displayed):
    report.table(pd.DataFrame(CELLS), "sizes", "With *C* at $2^{-4}$.", {"Gain": "+.1f"})
    page = parsed(displayed[0])
    cells = [cell.text for cell in page.select(".mathjax_ignore td")]
    assert cells == ["[US$ 30] <b>_%", "1,200", "−0.5", "[1.0, 2.3]"]
    assert page.select_one("#sizes .caption").text == r"Table 1. With C at \(2^{-4}\)."


def test_numbers_follow_the_chapter_and_survive_a_second_run(displayed):
    report.chapter("background", "sample")
    for name in ("a", "b", "a"):
        report.table(pd.DataFrame(CELLS), name, "")
    plt.plot([1, 2], label="rising")
    plt.legend()
    report.figure("c", "A line.", alt='It "rises".')
    labels = [metadata["srlbook"]["label"] for _, metadata in displayed[1:]]
    assert labels == ["Table 2.1", "Table 2.2", "Table 2.1", "Figure 2.1"]
    image = parsed(displayed[-1]).img
    assert image["alt"] == 'It "rises".'
    assert b">rising</text>" in base64.b64decode(image["src"].split(",")[1])
    assert not plt.get_fignums()


@given(st.text("ab $\\`*_[]()<>&#|~!\n", max_size=20))
def test_escaped_text_shows_as_it_is(text):
    html = MarkdownIt().use(dollarmath_plugin).renderInline(report.escape(text))
    page = BeautifulSoup(html, "html.parser")
    assert page.text == " ".join(text.split())
    assert all(piece in "$\\" for piece in page.strings if set(piece) & set("$\\"))


def test_only_a_record_with_a_tolerance_is_checked(displayed):
    assert report.record("plain", 81.2) == "81.20"
    report.record("checked", np.float32(0.5), tolerance=0.1)
    assert [metadata["srlbook"] for _, metadata in displayed] == [
        {"name": "plain", "text": "81.20"},
        {"name": "checked", "text": "0.50", "value": 0.5, "tolerance": 0.1},
    ]


def test_a_table_is_exported_as_latex(displayed, tmp_path):
    report.table(pd.DataFrame(CELLS), "sizes", "50% of `a_b` at $2^{-4}$.", {"Gain": "+.1f"})
    report.export("Table 1", tmp_path / "sizes.tex")
    latex = (tmp_path / "sizes.tex").read_text("utf-8")
    assert r"\caption{50\% of \texttt{a\_b} at $2^{-4}$.}" in latex
    assert r"\begin{tabular}{lrrr}" in latex
    assert r"{[}US\$ 30] $<$b$>$\_\% & 1,200 & $-$0.5 & {[}1.0, 2.3] \\" in latex


def test_latex_has_every_sign_of_the_books_tables(displayed, tmp_path):
    stored = (notebooks.read(notebooks.stored_path(name)) for name in chapters())
    pages = (
        out.get("data", {}).get("text/html", "") for n in stored for out in notebooks.outputs(n)
    )
    signs = {sign for page in pages if 'class="table"' in page for sign in page}
    report.table(pd.DataFrame({"Sign": sorted(signs)}), "signs", "")
    report.export("signs", tmp_path / "signs.tex")
    latex = (tmp_path / "signs.tex").read_text("utf-8")
    assert not latex.isascii()
    assert latex.encode("cp1252", "ignore").decode("cp1252") == latex  # What pdfLaTeX can set.


def test_a_figure_is_exported_with_outline_fonts(displayed, tmp_path):
    report.draw_roles(*report.example())
    report.figure("sale", "", alt="A sale")
    report.export("sale", tmp_path / "sale.pdf")
    content = (tmp_path / "sale.pdf").read_bytes()
    assert b"/FontFile2" in content and b"/Type3" not in content
    with pytest.raises(InputError, match=r"sale can be saved as \.pdf"):
        report.export("sale", tmp_path / "sale.tex")
    with pytest.raises(InputError, match=r"so far shown Figure 1$"):
        report.export("Table 1", tmp_path / "sale.tex")


def test_missing_corpora_are_named_together_after_one_attempt(monkeypatch, tmp_path):
    attempts = []

    def unreachable(name):
        attempts.append(name)
        raise InputError("missing, and the server cannot be reached", name)

    monkeypatch.setenv("SRLBOOK_DATA", str(tmp_path))
    monkeypatch.setattr(downloads, "edition", unreachable)
    with pytest.raises(InputError) as failure:
        report.chapter("corpus", "quick", needs=["propbankbr", "openie/pud100.txt"])
    lines = failure.value._render_traceback_()
    assert len(lines) == 3 and len(attempts) == 1
    assert re.search(r"wTreino.*wValidacao.*Teste.*pud100", lines[0])
    assert 'profile = "sample"' in lines[2]
