from dataclasses import replace
from itertools import combinations

import matplotlib.pyplot as plt
import pytest

from srlbook import label
from srlbook.corpus.records import Argument, Proposition, Sentence
from srlbook.errors import InputError
from srlbook.report.examples import example, glosses, meanings
from srlbook.report.trees import (
    draw_arcs,
    draw_constituents,
    draw_dependencies,
    draw_roles,
)

TREES = (draw_arcs, draw_dependencies, draw_constituents)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def texts(figure):
    return {text.get_text(): text for text in figure.axes[0].texts}


def assert_legible(figure):
    boxes = [text.get_window_extent() for text in figure.axes[0].texts]
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def ud_proposition(forms, heads, arguments):
    blank = ("_",) * len(forms)
    sentence = Sentence(forms, forms, blank, blank, heads, ("nsubj:pass",) * len(forms), (), "ud")
    return Proposition(sentence, heads.index(-1), "verb", arguments)


def test_the_running_example():
    proposition, gloss = example()
    assert gloss == "Ana sold the boat to the neighbour on Sunday."
    shown = "|".join(texts(draw_roles(proposition, gloss)))
    assert shown == f"Ana|A0|vendeu|V|o barco|A1|a o vizinho|A2|em o domingo|AM-TMP|.|“{gloss}”"


def test_what_label_returns_is_drawn_as_written_once_for_each_predicate():
    labelled = label("Chove. Ana vendeu o barco ao vizinho e comprou uma casa.")
    shown = [text.get_text() for text in draw_roles(labelled[1]).axes[0].texts]
    assert shown[:6] == ["Ana", "A0", "vendeu", "V", "o barco", "A1"]
    assert shown.count("V") == 2
    assert "ao vizinho" in shown
    assert_legible(draw_roles(labelled))


def test_examples_are_found_by_words_and_verb():
    assert example("O pescador que", "pagar")[0].predicate == 7
    with pytest.raises(InputError, match="no proposition of voar"):
        example("Ana", "voar")


def test_every_sentence_of_the_sample_has_one_gloss(sample):
    assert set(glosses()) == {each.sentence.forms for each in sample.training + sample.test}


@pytest.mark.parametrize("draw", [draw_roles, *TREES])
@pytest.mark.parametrize("words", ["Joana vendeu", "Os pais vão", "Os turistas pediram"])
def test_no_text_overlaps_or_leaves_the_figure(draw, words):
    assert_legible(draw(example(words)[0]))


@pytest.mark.parametrize("draw", TREES)
def test_roles_show_only_for_a_proposition_and_highlights_only_where_asked(draw):
    proposition, _ = example()
    assert {"A0", "A1", "A2", "AM-TMP", "V"} <= set(texts(draw(proposition)))
    shown = texts(draw(proposition.sentence, highlight=[3]))
    assert "A0" not in shown
    assert [form for form in proposition.sentence.forms if shown[form].get_bbox_patch()] == [
        "barco"
    ]


def test_a_dependent_is_drawn_below_its_head():
    shown = texts(draw_dependencies(example()[0]))
    depths = [shown[form].get_position()[1] for form in ("vendeu", "em", "domingo")]
    assert depths == sorted(set(depths))


@pytest.mark.parametrize("draw", [draw_roles, draw_arcs, draw_dependencies])
@pytest.mark.parametrize(
    "proposition",
    [
        ud_proposition(("Chove",), (-1,), ()),
        ud_proposition(("R$^$", "b", "c", "d"), (2, 3, -1, 2), (Argument("A1", 0),)),
    ],
    ids=["one word", "crossing arcs and dollar signs"],
)
def test_universal_dependencies(draw, proposition):
    figure = draw(proposition)
    assert proposition.sentence.forms[0] in texts(figure)
    assert_legible(figure)


def test_a_long_sentence_wraps():
    words = tuple(f"palavra{number}" for number in range(60))
    long = ud_proposition(words, (-1,) + (0,) * 59, (Argument("A1", 30),))
    figure = draw_roles(long, "word " * 60)
    assert figure.get_figwidth() < 7.5
    assert_legible(figure)


def test_no_constituents_is_refused():
    with pytest.raises(InputError, match="no constituent tree"):
        draw_constituents(replace(example()[0].sentence, brackets=()))


def test_the_glossary_describes_the_tags_of_the_sample(sample):
    for each in sample.training + sample.test:
        assert set(each.sentence.tags) <= meanings("Parts of speech").keys()
        assert set(each.sentence.functions) <= meanings("Syntactic functions").keys()
        assert {found.role.removeprefix("C-") for found in each.arguments} <= meanings(
            "Roles"
        ).keys()
