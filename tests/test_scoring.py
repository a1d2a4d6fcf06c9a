from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from srlbook import InputError, compare, score
from srlbook.corpus.props import Block, Frame, Span, read_predictions, read_props
from srlbook.corpus.records import Argument, Proposition, Sentence
from srlbook.scoring import (
    Settings,
    bootstrap_interval,
    f1,
    paired_test,
    recall,
    score_blocks,
    span_block,
)

SRL_EVAL = Path(__file__).parent / "data" / "srl-eval"


def sentence(text, heads):
    forms = tuple(text.split())
    tags = tuple("pu" if form in ",." else "n" for form in forms)
    blank = ("-",) * len(forms)
    return Sentence(forms, forms, tags, blank, tuple(heads), blank)


def labelled(words, predicate, *arguments):
    return Proposition(words, predicate, "verbo").with_arguments(
        Argument(*each) for each in arguments
    )


# "Yesterday, Ana sold the boat from Lagos."
SALE = sentence("Ontem , Ana vendeu o barco de Lagos .", [3, 0, 3, -1, 5, 3, 5, 6, 3])
GOLD = labelled(SALE, 3, ("AM-TMP", 0), ("A0", 2), ("A1", 5))


@pytest.mark.parametrize(
    ("name", "variant", "options"),
    [
        ("spans1", "", {}),
        ("spans2", "", {}),
        ("spans3", "", {}),
        ("spans1", ".confusion", {"confusion": True}),
        ("spans1", ".latex", {"latex": True}),
    ],
)
def test_output_equals_srl_evals(name, variant, options):
    sides = (read_props(SRL_EVAL / f"{name}.{side}.props") for side in ("gold", "predicted"))
    result = score_blocks(*sides, Settings("span"))
    assert result.to_text(**options) == (SRL_EVAL / f"{name}{variant}.expected.txt").read_text()
    assert list(result.warnings) == (SRL_EVAL / f"{name}.stderr.txt").read_text().splitlines()


@pytest.mark.parametrize("name", ["Teste", "wValidacao"])
def test_the_thesis_systems_predictions_score_as_with_srl_eval(corpora, oracles, name):
    from srlbook import read_propbank

    gold = read_propbank(corpora / "propbankbr" / f"{name}.conll")
    predicted = read_predictions(corpora / "propbankbr" / f"{name}.thesis-system.props", gold)
    expected = oracles / "srl-eval" / f"{name}.thesis-system.expected.txt"
    assert str(score(gold, predicted)) == expected.read_text()


def test_a_score_worked_out_on_paper():
    predicted = labelled(SALE, 3, ("A0", 2), ("A2", 5), ("AM-LOC", 6), ("AM-TMP", 8))
    result = score([GOLD], [predicted], syntax="predicted", split="test")
    assert result.counts == (1, 3, 2)
    assert (result.precision, result.recall, result.f1) == pytest.approx((25, 100 / 3, 200 / 7))
    assert result.unlabelled == (2, 2, 1)
    assert result.to_frame().loc["AM-TMP", ["correct", "excess", "missed"]].tolist() == [0, 1, 1]
    assert (result.confusion.loc["A1", "A2"], result.confusion.loc["A2", "A1"]) == (1, 0)
    assert result.confusion.loc["-NONE-", "AM-LOC"] == 1
    assert "match head, syntax predicted, split test" in result.summary()


@pytest.mark.parametrize(
    ("arguments", "counts"),
    [
        ([("A1", 2), ("C-A1", 5)], (1, 0, 0)),
        ([("C-A1", 2), ("C-A1", 5)], (1, 0, 0)),
        ([("A1", 2)], (0, 1, 1)),
        ([("A1", 2), ("A1", 5)], (0, 2, 1)),
    ],
)
def test_an_argument_is_correct_only_with_all_its_pieces(arguments, counts):
    gold = labelled(SALE, 3, ("A1", 2), ("C-A1", 5))
    assert score([gold], [labelled(SALE, 3, *arguments)]).counts == counts


def test_other_predicates_are_warned_of_and_earn_nothing():
    spans = (Span("A0", 0, 1),)
    gold = Block(4, (Frame(1, "ler", spans), Frame(3, "ver", spans)))
    predicted = Block(4, (Frame(1, "crer", spans), Frame(2, "ir", spans), Frame(3, "ver", spans)))
    result = score_blocks([gold], [predicted], Settings("span"))
    assert result.counts == (1, 0, 1)
    assert "expecting ler at position 1, found crer" in result.warnings[0]
    assert "verb ir at position 2 : found predicted prop without" in result.warnings[1]


@pytest.mark.parametrize(
    ("gold", "predicted", "cause"),
    [
        ([], [], "nothing to score"),
        ([GOLD, GOLD], [GOLD], "for 1 sentences, but the gold has 2"),
        ([GOLD], [labelled(sentence("Choveu .", [-1, 0]), 0)], "has 2 tokens, but 9"),
    ],
)
def test_predictions_that_do_not_line_up_are_refused(gold, predicted, cause):
    with pytest.raises(InputError, match=cause):
        score(gold, predicted)


def test_roles_stay_text_in_html_and_latex():
    odd = labelled(SALE, 3, ("<b>_", 0))
    result = score([odd], [odd], corpus="<i>")
    assert "<b>" not in result._repr_html_()
    assert "<i>" not in result._repr_html_()
    assert r"\texttt{<b>\symbol{95}}" in result.to_text(latex=True)


def test_spans_follow_the_tree_without_edge_punctuation():
    assert span_block(GOLD).frames[0].spans == (("AM-TMP", 0, 1), ("A0", 2, 3), ("A1", 4, 8))


def test_a_span_leaves_out_the_predicates_branch():
    # "the boat already sold yesterday of Ana's sank"
    words = sentence("o barco já vendido ontem de Ana afundou", [1, 7, 3, 1, 3, 1, 5, -1])
    spans = span_block(labelled(words, 3, ("A1", 1), ("AM-TMP", 4))).frames[0].spans
    assert spans == (("A1", 0, 2), ("AM-TMP", 4, 5), ("C-A1", 5, 7))


def test_spans_punish_what_heads_do_not():
    inside = GOLD.with_arguments([*GOLD.arguments, Argument("AM-LOC", 6)])
    assert score([GOLD], [inside]).counts == (3, 1, 0)
    assert score([GOLD], [inside], match="span").counts == (2, 2, 1)
    reattached = replace(GOLD, sentence=replace(SALE, heads=(3, 0, 3, -1, 5, 3, 3, 6, 3)))
    assert score([GOLD], [reattached]).counts == (3, 0, 0)
    assert score([GOLD], [reattached], match="span").counts == (2, 1, 1)


def test_propositions_of_one_text_are_resampled_together():
    other = replace(GOLD, sentence=replace(SALE, forms=("Hoje", *SALE.forms[1:])))
    gold, predicted = [GOLD, other] * 20, [GOLD, other.with_arguments([])] * 20
    result = score(gold, predicted)
    assert result.by_sentence.tolist() == [[60, 0, 0], [0, 0, 60]]
    assert result.interval == (0, 100)
    comparison = compare(gold, gold, predicted)
    assert comparison.difference == pytest.approx(100 / 3)
    assert comparison.p_value == 1


@pytest.mark.parametrize("statistic", [f1, recall])
def test_the_interval_agrees_with_scipys(statistic):
    counts = np.random.default_rng(1).poisson([3, 0.4, 1.5], (150, 3))
    reference = stats.bootstrap(
        (np.arange(len(counts)),),
        lambda rows, axis: statistic(counts[rows].sum(axis=-2)),
        method="percentile",
        rng=0,
    )
    interval = bootstrap_interval(counts, statistic)
    assert interval == pytest.approx(tuple(reference.confidence_interval), abs=0.15)
    assert interval == bootstrap_interval(counts[::-1], statistic)
    assert interval != bootstrap_interval(counts, statistic, seed=1)


def test_the_p_value_agrees_with_scipys_exact_test():
    generator = np.random.default_rng(2)
    counts = np.vstack([generator.poisson(means, (12, 3)) for means in ([3, 1, 1], [3, 1, 1])])
    reference = stats.permutation_test(
        (np.arange(12), np.arange(12, 24)),
        lambda a, b, axis: f1(counts[a].sum(axis=-2)) - f1(counts[b].sum(axis=-2)),
        permutation_type="samples",
        vectorized=True,
    )
    comparison = paired_test(counts[:12], counts[12:])
    assert 0.02 < reference.pvalue < 0.9
    assert comparison.p_value == pytest.approx(reference.pvalue, abs=0.015)
    assert comparison.difference == pytest.approx(reference.statistic)


def test_pairing_finds_a_small_steady_gain():
    worse = np.random.default_rng(3).poisson([2, 2, 2], (60, 3)) + 1
    better = worse + np.outer(np.arange(60) < 10, [1, -1, -1])
    assert bootstrap_interval(worse)[1] > f1(better.sum(axis=0))
    comparison = paired_test(better, worse)
    assert comparison.interval[0] > 0
    assert comparison.p_value < 0.01
    assert paired_test(worse, worse) == (0, (0, 0), 1)


def test_predictions_for_other_words_are_refused(sample):
    gold = sample.test[0]
    other = replace(gold.sentence, forms=("Eva", *gold.sentence.forms[1:]))
    with pytest.raises(InputError, match="has the word 'Eva', but the gold has 'Ana'"):
        score([gold], [replace(gold, sentence=other)])
