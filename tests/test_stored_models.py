"""Models that release 0.1.0 wrote, and what it predicted with them.

Never write the files in ``models/`` again: they stand for what users have stored.
"""

import json
from pathlib import Path

import pytest

from srlbook import RoleLabeler, read_conllu, read_propbank
from srlbook.openie.judge import Judge

STORED = Path(__file__).parent / "models"


def stored(name):
    return json.loads((STORED / f"{name}-format-1.json").read_bytes())


@pytest.mark.parametrize("name", ["thesis", "linear", "linear-ud", "encoder"])
def test_a_labeller_gives_the_same_roles_and_scores(name, sample_folder, monkeypatch, tmp_path):
    if name == "encoder":
        pytest.importorskip("transformers")
    monkeypatch.chdir(sample_folder)  # The encoder's folder is named from here.
    ud = name.endswith("-ud")
    trees = (
        read_conllu(STORED / "ud-trees.conllu")
        if ud
        else read_propbank(STORED / "linear-format-1.conll")
    )
    labeler = RoleLabeler.load(STORED / f"{name}-format-1.srl")
    predicted, expected = labeler.predict(trees), stored("arguments")[name]
    tolerance = 0.02 if name == "encoder" else 1e-4  # Processors differ in the encoder's precision.
    assert sum(map(len, expected)) > 20
    assert [each.arguments for each in predicted] == [
        tuple((role, token, pytest.approx(score, abs=tolerance)) for role, token, score in each)
        for each in expected
    ]
    labeler.save(tmp_path / "again")
    assert RoleLabeler.load(tmp_path / "again").predict(trees) == predicted


def test_a_judge_gives_the_same_scores():
    cases = stored("judge")
    found = Judge.load(STORED / "judge-format-1.srl").scores([each["evidence"] for each in cases])
    assert found == pytest.approx([each["score"] for each in cases])
