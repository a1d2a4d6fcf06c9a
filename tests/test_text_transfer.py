from dataclasses import replace

import pytest

from srlbook.corpus.parses import Word, assemble
from srlbook.corpus.records import Argument, Proposition, Sentence
from srlbook.experiments.raw_text.evaluation import TextBenchmark, attachment_scores
from srlbook.experiments.raw_text.passives import passive, reduced_passive
from srlbook.experiments.raw_text.train_parser import Schedule, joined_words, train_parser
from srlbook.experiments.raw_text.transfer import carry_over, reference_parses, ud_splits
from srlbook.experiments.raw_text.treebank import find_sentences, read_treebank
from srlbook.text.parser import load_parser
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


def test_passive():
    [parse] = load_parser().parse("Ana vendeu ontem as casas.")  # "Ana sold the houses yesterday."
    roles = (Argument("A0", 0), Argument("AM-TMP", 2), Argument("A1", 4))
    turned = passive(Proposition(parse.sentence, 1, "vender", roles))
    assert " ".join(turned.sentence.forms) == "as casas foram vendidas por Ana ontem"
    assert heads(turned) == {"A1": "casas", "A0": "Ana", "AM-TMP": "ontem"}
    assert passive(turned) is None


def test_reduced_passive():
    reduced = reduced_passive(carry_over(GOLD, UD.sentence))
    assert " ".join(reduced.sentence.forms) == "O barco vendido por Ana Sá em o domingo"
    assert reduced.sentence.heads[reduced.predicate] == 1
    assert heads(reduced) == {"A1": "barco", "A0": "Ana", "AM-TMP": "domingo"}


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
    assert attachment_scores([UD], [assemble(wrong, TEXT, 0)]) == [(11, 11, 11, 10, 9)]


def test_the_sample_is_carried_over_to_the_parsers_trees(sample):
    carried = ud_splits(sample).training
    assert {each.sentence.scheme for each in carried} == {"ud"}
    assert sum(len(p.arguments) for p in carried) > 0.95 * sum(
        len(p.arguments) for p in sample.training
    )


def test_the_parser_learns_from_joined_words():
    assert [word.form for word in joined_words(UD)] == [row[0] for row in ROWS]
    parses = load_parser().parse("Ele disse-lhe a verdade. Ana gosta do barco.")
    nlp = train_parser(parses * 10, Schedule(30, (29, 30)))
    assert [token.dep_ for token in nlp("Ele disse-lhe a verdade.")][:3] == [
        "nsubj",
        "ROOT",
        "iobj",
    ]


def test_no_test_sentence_is_in_the_parsers_training_data(propbank):
    sentences = [each.sentence for each in propbank.test]
    assert not find_sentences(sentences, read_treebank("train"))
    assert len(reference_parses(propbank.test, in_treebank=True)) == len(set(sentences))
