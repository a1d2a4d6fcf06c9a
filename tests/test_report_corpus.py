import pandas as pd
import pytest

from srlbook.experiments.published import published
from srlbook.report.corpus import (
    count_tags,
    listed_tags,
    meanings,
    statistics,
    tag_differences,
    tag_table,
)
from srlbook.report.examples import example

KINDS = ("tags", "morphs", "functions", "phrases", "roles")


def test_table_7_equals_the_thesis(propbank):
    expected = published("castilho-neto-2016/table07")
    ours = statistics({part: getattr(propbank, part) for part in expected})
    pd.testing.assert_frame_equal(ours, expected, check_names=False, check_like=True)


def test_statistics_count_tokens_by_proposition_and_give_continuations_no_row():
    # Ten tokens with two verbs, then nine with A0, A1, AM-TMP and C-A1.
    two_verbs = [example("A professora disse", lemma)[0] for lemma in ("dizer", "chegar")]
    frame = statistics({"a": two_verbs, "b": [example("A padaria")[0]]})
    assert frame.T.to_dict("list") == {
        "Propositions": [2, 1],
        "Sentences": [1, 1],
        "Tokens": [20, 9],
        "Distinct verbs": [2, 1],
        "Arguments": [4, 4],
        "A0": [1, 1],
        "A1": [2, 1],
        "AM-MNR": [1, 0],
        "AM-TMP": [0, 1],
    }


def test_tags_count_once_a_sentence():
    twice = [example()[0]] * 2
    assert count_tags(twice, "tags")["art"] == 3
    assert count_tags(twice, "morphs") == {"M": 6, "F": 1, "S": 7, "PS": 1, "3S": 1, "IND": 1}
    assert count_tags([example("Os pais vão")[0]], "phrases")["VP"] == 2


def test_differences_name_both_unused_and_unlisted_tags(sample):
    note = tag_differences(tag_table(sample.training, "tags"), "tags")
    unused, unlisted = note.split("Used but not listed")
    assert "pron-pess" in unused and "pron-pers" in unlisted and "prp" not in note


@pytest.mark.parametrize("kind", KINDS)
def test_the_glossary_describes_every_listed_tag_and_those_of_the_sample(sample, kind):
    assert tag_table(sample.training + sample.test, kind)["Meaning"].notna().all()
    assert set(listed_tags(kind)) <= set(meanings(kind))
