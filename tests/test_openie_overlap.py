import pytest

from srlbook.errors import InputError
from srlbook.experiments.openie.overlap import exact_match, pair_overlap, score_overlap
from srlbook.experiments.openie.triples import Triple

GOLD = [
    Triple("s", "Ana", "vendeu", "o barco de o pai", True),
    Triple("s", "Ana", "mora em", "Faro", True),
    Triple("s", "Faro", "vendeu", "Ana", False),
    Triple("no gold", "Rui", "viu", "Ana", False),
]


def test_case_punctuation_and_contractions_do_not_count():
    assert pair_overlap(GOLD[0], Triple("s", "ANA,", "vendeu", "«o barco do pai»")) == (1, 1)


def test_words_count_only_in_their_own_part_and_if_the_relations_meet():
    assert pair_overlap(GOLD[0], Triple("s", "o barco", "vendeu", "Ana")) == (1 / 4, 1 / 7)
    assert pair_overlap(GOLD[0], Triple("s", "Ana", "comprou", "o barco do pai")) == (0, 0)


def test_a_repeat_costs_precision_and_so_does_a_triple_where_there_is_no_gold():
    found = Triple("s", "Ana", "vendeu", "o barco azul", score=0.9)
    extracted = [found, found._replace(score=0.2), Triple("no gold", "Rui", "viu", "Ana")]
    overlap = score_overlap(GOLD, extracted)
    summary = overlap.summary()
    assert (summary["Triples"], summary["Precision"]) == (3, pytest.approx(80 / 3))
    assert summary["Recall"] == pytest.approx(100 * (4 / 7) / 2)
    assert overlap.f1 == pytest.approx(100 * 8 / 29)
    assert overlap.curve()["precision"].to_dict() == pytest.approx({0.2: 80 / 3, 0.9: 40, 1: 0})


def test_an_exact_match_leaves_only_the_end_of_the_relation_free():
    assert exact_match(GOLD[1], Triple("s", "Ana", "mora", "em Faro")) == (1, 1)
    assert exact_match(GOLD[1], Triple("s", "Ana", "mora em", "Faro hoje")) == (0, 0)


def test_no_extractions_score_nothing_and_no_gold_is_refused():
    assert score_overlap(GOLD, []).f1 == 0
    with pytest.raises(InputError, match="no gold"):
        score_overlap(GOLD[2:], GOLD)
