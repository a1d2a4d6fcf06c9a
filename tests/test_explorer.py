from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from srlbook import RoleLabeler
from srlbook.corpus.records import Argument
from srlbook.errors import InputError
from srlbook.report import example
from srlbook.report.explorer import Explorer


@pytest.fixture(scope="module")
def explorer(sample):
    """The running example three times: as it is, with Sunday as a place, and with odd words."""
    sale, _ = example()
    wrong = sale.with_arguments([*sale.arguments[:3], Argument("AM-LOC", 7)])
    forms = ("<script>", *sale.sentence.forms[1:6], "US$_30_US$", *sale.sentence.forms[7:])
    odd = replace(sale, sentence=replace(sale.sentence, forms=forms))
    labeler = RoleLabeler("linear").fit([*sample.training, sale])
    return Explorer(labeler, [sale, wrong, odd], "a test's")


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"words": "BARCO ao vizinho"}, [0, 1]),
        ({"words": "barco a o vizinho", "errors_only": True}, [1]),
        ({"role": "AM-LOC"}, [1]),
        ({"role": "A1", "errors_only": True}, []),
        ({"verb": "comprar"}, []),
    ],
)
def test_filters(explorer, filters, found):
    assert explorer.find(**filters) == found


def test_a_mistake_is_explained_by_the_weights(explorer):
    page = BeautifulSoup(explorer.view(1).data, "html.parser")
    assert "em: gold AM-LOC, predicted AM-TMP" in page.text
    features = explorer.model.explain(explorer.gold[1])[7]
    lead = sum(each.weights["AM-TMP"] - each.weights["AM-LOC"] for each in features)
    assert [cell.text for cell in page.select("td")[-2:]] == [
        f"{lead:+.2f}",
        "All features together",
    ]
    assert "not among the candidates" not in page.text


def test_text_stays_text(explorer):
    page = BeautifulSoup(explorer.listing([2]).data, "html.parser")
    assert not page.script
    assert (
        "<script> vendeu o barco ao US$ 30 US$" in page.select_one(".mathjax_ignore summary").text
    )


def test_the_controls_filter_without_predicting_again(explorer, monkeypatch):
    monkeypatch.delattr(type(explorer.model), "predict")
    filters, count, choice, shown = explorer.controls().children
    _, _, words, errors_only = filters.children
    words.value = "vizinho"
    assert count.value == "1 of 3 propositions, 1 with an error. The sentences are a test&#x27;s."
    assert "gold AM-LOC" in shown.value
    errors_only.value = False
    assert (choice.value, len(choice.options)) == (0, 2)
    assert "gold AM-LOC" not in shown.value
    words.value = "nowhere"
    assert shown.value == ""


def test_only_the_linear_recipe_is_explained(sample):
    with pytest.raises(InputError, match="only the recipe 'linear'"):
        Explorer(RoleLabeler("thesis").fit(sample.test), sample.test, "")
