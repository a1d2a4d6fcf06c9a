from dataclasses import replace

import pytest

from srlbook.corpus.parses import Word, assemble
from srlbook.corpus.records import Argument, Proposition, Sentence
from srlbook.experiments.raw_text.evaluation import TextBenchmark, attachment_scores
from srlbook.experiments.raw_text.texts import newspapers, references
from srlbook.experiments.raw_text.transfer import carry_all, carry_over, reference_parses
from srlbook.experiments.raw_text.treebank import align, find_sentences
from srlbook.text.results import LabelledSentence

# "The boat was sold by Ana Sá on Sunday."
TEXT = "O barco foi vendido por Ana Sá no domingo."
BOSQUE = Sentence(
    forms=("O", "barco", "foi", "vendido", "por", "Ana_Sá", "em", "o", "domingo", "."),
    lemmas=("o", "barco", "ser", "vender", "por", "Ana_Sá", "em", "o", "domingo", "."),
    tags=("art", "n", "v-fin", "v-pcp", "prp", "prop", "prp", "art", "n", "pu"),
    morphs=("-",) * 10,
    heads=(1, 2, -1, 2, 3, 4, 3, 8, 6, 2),
    functions=(">N", "SUBJ", "STA", "MV", "PASS", "P<", "ADVL", ">N", "P<", "PU"),
)
GOLD = Proposition(
    BOSQUE, 3, "vender", (Argument("A1", 1), Argument("A0", 4), Argument("AM-TMP", 6))
)
ROWS = [
    ("O", "DET", 1, "det"),
    ("barco", "NOUN", 3, "nsubj:pass"),
    ("foi", "AUX", 3, "aux:pass"),
    ("vendido", "VERB", -1, "root"),
    ("por", "ADP", 5, "case"),
    ("Ana", "PROPN", 3, "obl:agent"),
    ("Sá", "PROPN", 5, "flat:name"),
    ("no", "ADP", 8, "case"),
    ("domingo", "NOUN", 3, "obl"),
    (".", "PUNCT", 3, "punct"),
]
WORDS = [
    Word(form, form, tag, "-", head, function, (TEXT.index(form), TEXT.index(form) + len(form)))
    for form, tag, head, function in ROWS
]
UD = assemble(WORDS, TEXT, 0)


def heads(proposition):
    return {role: proposition.sentence.forms[token] for role, token, _ in proposition.arguments}


def test_roles_move_to_content_words():
    assert heads(carry_over(GOLD, UD.sentence)) == {"A1": "barco", "A0": "Ana", "AM-TMP": "domingo"}


def test_sentences_are_found_by_their_spelling():
    respelt = replace(BOSQUE, forms=("O", "iate", *BOSQUE.forms[2:]))
    other = replace(BOSQUE, forms=("Um", "barco", *"abcdefgh"))
    assert find_sentences([BOSQUE, respelt, other], [UD]) == {BOSQUE: UD, respelt: UD}


@pytest.mark.parametrize(
    ("predicate", "arguments", "counts", "span_counts", "found"),
    [
        (3, {"A1": 1, "A0": 5, "AM-TMP": 9}, (3, 0, 0), (3, 0, 0), 100),
        (3, {"A1": 1, "A0": 4}, (1, 1, 2), (1, 1, 2), 100),  # The preposition is no content word.
        (3, {"A0": 1}, (0, 1, 3), (0, 1, 3), 100),
        (2, {"A1": 1}, (0, 0, 3), (0, 0, 3), 0),  # Another verb is ignored, and the gold is missed.
    ],
)
def test_scoring_by_characters(predicate, arguments, counts, span_counts, found):
    guess = Proposition(
        UD.sentence, predicate, "vender", tuple(Argument(*a) for a in arguments.items())
    )
    outcome = TextBenchmark([GOLD], {BOSQUE: UD}).score([LabelledSentence.of(UD, [guess])])
    assert (outcome.heads.counts, outcome.spans.counts, outcome.found) == (
        counts,
        span_counts,
        found,
    )


def test_a_sentence_that_cannot_be_aligned_is_missed():
    assert TextBenchmark([GOLD], {}).score([]).heads.counts == (0, 0, 3)


def test_attachment_scores():
    wrong = [*WORDS[:8], WORDS[8]._replace(head=5), WORDS[9]._replace(function="dep")]
    assert attachment_scores([UD], [assemble(wrong, TEXT, 0)]) == [(11, 11, 11, 9)]


def test_the_sample_is_carried_over_to_the_networks_trees(sample):
    carried = carry_all(sample.training, reference_parses(sample.training, in_treebank=False))
    assert {each.sentence.scheme for each in carried} == {"ud"}
    assert sum(len(p.arguments) for p in carried) > 0.95 * sum(
        len(p.arguments) for p in sample.training
    )


def test_no_held_out_sentence_is_learned_from(propbank):
    held_out = [each.sentence for each in propbank.validation + propbank.test]
    assert len(references("validation") | references("test")) == len(set(held_out))
    learned = newspapers()
    assert len(learned) > 7_000
    near = find_sentences(held_out, learned)
    # What is left are other sentences of a few words that happen to be much alike.
    assert all(align(sentence, parse.sentence).count([]) > 1 for sentence, parse in near.items())
