"""The view gives the same answers on both schemes' trees of the same sentence."""

import pytest

from srlbook.corpus.records import Proposition, Sentence
from srlbook.corpus.spelling import as_written
from srlbook.recipes.linear import find_candidates
from srlbook.syntax.view import View


def parsed(text, scheme):
    """A sentence from tokens written form/lemma/tag/head/function[/morph]; heads count from 0."""
    rows = [[*token.split("/"), "-"][:6] for token in text.split()]
    forms, lemmas, tags, heads, functions, morphs = zip(*rows, strict=True)
    return Sentence(forms, lemmas, tags, morphs, tuple(map(int, heads)), functions, (), scheme)


# The boat cannot be sold in March.
PASSIVES = [
    parsed(
        """O/o/art/1/>N barco/barco/n/3/SUBJ/M|S não/não/adv/3/ADVL
        pode/poder/v-fin/-1/STA/PR|3S|IND ser/ser/v-inf/3/AUX vendido/vender/v-pcp/4/MV
        em/em/prp/5/ADVL março/março/n/6/P< ././pu/3/PU""",
        "propbank",
    ),
    parsed(
        """O/o/DET/1/det barco/barco/NOUN/3/nsubj/Number=Sing não/não/ADV/3/advmod
        pode/poder/VERB/-1/root/Number=Sing|VerbForm=Fin ser/ser/AUX/5/aux:pass/VerbForm=Inf
        vendido/vender/VERB/3/xcomp/VerbForm=Part em/em/ADP/7/case março/março/NOUN/5/obl
        ././PUNCT/3/punct""",
        "ud",
    ),
]
# Ana arrived and left.
COORDINATIONS = [
    parsed(
        """Ana/Ana/prop/1/SUBJ chegou/chegar/v-fin/-1/STA e/e/conj-c/1/CO
        saiu/sair/v-fin/1/CJT""",
        "propbank",
    ),
    parsed(
        """Ana/Ana/PROPN/1/nsubj chegou/chegar/VERB/-1/root e/e/CCONJ/3/cc
        saiu/sair/VERB/1/conj""",
        "ud",
    ),
]
# the doctor who arrived
RELATIVES = [
    parsed("médico/médico/n/-1/UTT que/que/pron-indp/2/SUBJ chegou/chegar/v-fin/0/N<", "propbank"),
    parsed("médico/médico/NOUN/-1/root que/que/PRON/2/nsubj chegou/chegar/VERB/0/acl:relcl", "ud"),
]


def attributes(sentence, predicate):
    proposition = Proposition(sentence, predicate, sentence.lemmas[predicate])
    found = find_candidates([proposition])
    return {
        sentence.forms[content]: row
        for content, row in zip(found.contents, found.rows, strict=True)
    }


@pytest.mark.parametrize("sentence", PASSIVES)
def test_a_chain_of_auxiliaries_is_one_clause(sentence):
    found = attributes(sentence, 5)
    assert list(found) == ["barco", "não", "março"]
    subject, time = found["barco"], found["março"]
    assert (subject["voice"], subject["auxiliaries"]) == ("passive", "poder ser")
    assert (subject["relation"], subject["agreement"]) == ("object", "agrees")
    assert (subject["determiner"], subject["distance"], subject["commas"]) == ("o", "-2", "^ _")
    assert (time["marker"], time["noun_class"], time["side"]) == ("em", "time", "after")
    assert (time["first"], time["second"], time["previous"]) == ("em", "março", "V")


@pytest.mark.parametrize("sentence", COORDINATIONS)
def test_a_coordinated_verb_reaches_the_first_verbs_subject(sentence):
    subject = attributes(sentence, 3)["Ana"]
    assert subject["function"] in ("CJT↑SUBJ", "conj↑nsubj")
    assert (subject["head"], subject["rivals"]) == ("chegar", "subject")


@pytest.mark.parametrize("sentence", RELATIVES)
def test_a_relative_pronoun_stands_for_its_antecedent(sentence):
    pronoun = attributes(sentence, 2)["que"]
    assert (pronoun["noun"], pronoun["noun_class"]) == ("médico", "person")


def test_a_copula_takes_the_dependents_of_its_complement():
    # She is a doctor today.
    sentence = parsed(
        "Ela/ela/PRON/2/nsubj é/ser/AUX/2/cop médica/médico/NOUN/-1/root hoje/hoje/ADV/2/advmod",
        "ud",
    )
    functions = {word: row["function"] for word, row in attributes(sentence, 1).items()}
    assert functions == {"Ela": "nsubj", "médica": "complement", "hoje": "advmod"}


def test_candidates_hold_nearly_all_arguments_and_few_tokens(propbank):
    reached = arguments = candidates = tokens = 0
    for each in propbank.development:
        view = View(each.sentence)
        found = {candidate.token for candidate in view.candidates(view.clause(each.predicate))}
        reached += sum(argument.token in found for argument in each.arguments)
        arguments += len(each.arguments)
        candidates += len(found)
        tokens += len(each.sentence)
    assert reached / arguments > 0.975
    assert candidates / tokens < 0.15


def test_words_are_written_as_people_write_them():
    # "In São Paulo's port, (they) sold it."
    words = ("Em", "o", "porto", "de", "São_Paulo", ",", "«", "venderam-", "no", "»", ".")
    text, spans = as_written(words)
    assert text == "No porto de São Paulo, «venderam-no»."
    found = [text[start:end] for start, end in spans]
    assert found == ["No", "No", "porto", "de", "São Paulo", *words[5:]]
