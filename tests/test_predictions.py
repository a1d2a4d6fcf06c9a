"""The stored predictions of the recipes on PropBank.Br's test set."""

import re

import pytest

from srlbook import RoleLabeler, hold_out, score
from srlbook.cli import main
from srlbook.corpus.props import read_predictions
from srlbook.downloads import fetch
from srlbook.recipes import RECIPES
from srlbook.resources import project_path
from srlbook.scoring.files import stored_predictions


def test_they_give_the_scores_in_the_manual(corpora, capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert main(["compare", str(fetch("propbankbr/Teste.conll")), *RECIPES]) == 0
    page = project_path("book", "manual", "commands.md").read_text("utf-8")
    assert f"```text\n{capsys.readouterr().out}```" in page


@pytest.mark.parametrize("recipe", RECIPES)
def test_they_hold_no_word_but_the_predicates_lemmas(propbank, recipe):
    cells = stored_predictions(recipe).read_text("utf-8").split()
    words = [cell for cell in cells if not re.fullmatch(r"[-*]|\([A-Z0-9-]+\*\)", cell)]
    assert words == [each.lemma for each in propbank.test]


@pytest.mark.parametrize("recipe", ["thesis", "linear"])
def test_they_are_what_the_recipe_gives(propbank, recipe):
    stored = read_predictions(stored_predictions(recipe), propbank.test)
    fitted = hold_out(RoleLabeler(recipe), propbank.training, propbank.test)
    assert score(stored, fitted).f1 > 99.5  # Another processor may tip a close call.
