"""Both extractors on trees and roles written out here, so that no model's mistakes come into it."""

import pytest

from srlbook.corpus.parses import Word, assemble
from srlbook.corpus.records import Argument, Proposition
from srlbook.experiments.openie.alignment import align
from srlbook.openie.evidence import evidence
from srlbook.openie.extraction import Extractor
from srlbook.openie.roles import role_triples
from srlbook.openie.triples import Triple
from srlbook.text.results import LabelledSentence

MORPHS = {"Rel": "PronType=Rel", "": "-"}


def labelled(tokens, *frames):
    """Tokens are form/tag/head/function[/verb form]; a frame is a verb and its role:head pairs."""
    cells = [(*token.split("/"), "")[:5] for token in tokens.split()]
    forms = [each[0] for each in cells]
    text = " ".join(forms).replace("_", "")
    words, start = [], 0
    for name, tag, head, function, morph in cells:
        form = name.replace("_", "")  # An underscore tells two equal words apart.
        parent = forms.index(head) if head else -1
        morph = MORPHS.get(morph, f"VerbForm={morph}")
        words.append(Word(form, form, tag, morph, parent, function, (start, start + len(form))))
        start += len(form) + 1
    parse = assemble(words, text, 0)

    def place(form):
        return parse.origins.index(forms.index(form))

    propositions = []
    for verb, *roles in map(str.split, frames):
        pairs = (role.split(":") for role in roles)
        arguments = [Argument(role, place(head), 0.9) for role, head in pairs]
        propositions.append(
            Proposition(parse.sentence, place(verb), verb).with_arguments(arguments)
        )
    return LabelledSentence.of(parse, propositions)


def triples(sentence, name="roles", **settings):
    found = Extractor(name, 0, **settings)(sentence)
    return ["|".join(part.text for part in each.parts) for each in found]


ANA = "Ana/PROPN/vendeu/nsubj vendeu/VERB//root/Fin "
SALE = labelled(
    ANA + "o/DET/barco/det barco/NOUN/vendeu/obj ao/ADP/Rui/case Rui/PROPN/vendeu/obl",
    "vendeu A0:Ana A1:barco A2:Rui",
)
TWO_VERBS = labelled(
    ANA + "barcos/NOUN/vendeu/obj e/CCONJ/comprou/cc comprou/VERB/vendeu/conj/Fin "
    "redes/NOUN/comprou/obj",
    "vendeu A0:Ana A1:barcos",
    "comprou A0:Ana A1:redes",
)
CASES = {
    "three arguments": (SALE, ["Ana|vendeu|o barco", "Ana|vendeu o barco ao|Rui"]),
    "coordinated verbs": (TWO_VERBS, ["Ana|vendeu|barcos", "Ana|comprou|redes"]),
    "a negated passive": (
        labelled(
            "Isso/PRON/feito/nsubj:pass não/ADV/feito/advmod foi/AUX/feito/aux:pass/Fin "
            "feito/VERB//root/Part por/ADP/Rui/case Rui/PROPN/feito/obl:agent",
            "feito A1:Isso A0:Rui",
        ),
        ["Isso|não foi feito por|Rui"],
    ),
    "a copula and a list": (
        labelled(
            "Ana/PROPN/médica/nsubj é/AUX/médica/cop/Fin médica/NOUN//root e/CCONJ/mãe/cc "
            "mãe/NOUN/médica/conj",
            "é A1:Ana A2:médica",
        ),
        ["Ana|é|médica", "Ana|é|mãe"],
    ),
    "alternatives": (
        labelled(
            ANA + "pão/NOUN/vendeu/obj ou/CCONJ/mel/cc mel/NOUN/pão/conj", "vendeu A0:Ana A1:pão"
        ),
        ["Ana|vendeu|pão ou mel"],
    ),
    "a relative clause and an aside": (
        labelled(
            "Ana/PROPN/viu/nsubj ,/PUNCT/mora/punct que/PRON/mora/nsubj/Rel "
            "mora/VERB/Ana/acl:relcl/Fin em/ADP/Faro/case Faro/PROPN/mora/obl ,_/PUNCT/mora/punct "
            "viu/VERB//root/Fin Rui/PROPN/viu/obj",
            "mora A0:que A1:Faro",
            "viu A0:Ana A1:Rui",
        ),
        ["Ana|mora em|Faro", "Ana|viu|Rui"],
    ),
    "a wish is no deed": (
        labelled(
            "Ana/PROPN/quer/nsubj não/ADV/quer/advmod quer/VERB//root/Fin "
            "vender/VERB/quer/xcomp/Inf pão/NOUN/vender/obj",
            "quer A0:Ana AM-NEG:não A1:vender",
            "vender A0:Ana A1:pão",
        ),
        ["Ana|não quer vender|pão"],
    ),
    "a condition": (
        labelled(
            "Se/SCONJ/vir/mark Rui/PROPN/vir/nsubj vir/VERB/vende/advcl/Fin mel/NOUN/vir/obj "
            "Ana/PROPN/vende/nsubj vende/VERB//root/Fin pão/NOUN/vende/obj",
            "vir A0:Rui A1:mel",
            "vende AM-ADV:vir A0:Ana A1:pão",
        ),
        [],
    ),
    "a question": (
        labelled(ANA + "pão/NOUN/vendeu/obj ?/PUNCT/vendeu/punct", "vendeu A0:Ana A1:pão"),
        [],
    ),
    "a clitic": (
        labelled(
            "Ana/PROPN/dar-lhe-á/nsubj dar-lhe-á/VERB//root/Fin pão/NOUN/dar-lhe-á/obj",
            "dar-lhe-á A0:Ana A1:pão",
        ),
        ["Ana|dar-lhe-á|pão"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_triples_from_roles(case):
    sentence, expected = CASES[case]
    assert triples(sentence) == expected


def test_the_items_of_a_list_share_its_score():
    first, second = Extractor(min_score=0)(CASES["a copula and a list"][0])
    assert first.score == second.score > 0.5


def test_the_pattern_takes_the_longest_match_and_the_nearest_phrases():
    assert triples(SALE, "pattern") == ["Ana|vendeu o barco ao|Rui"]
    assert triples(TWO_VERBS, "pattern") == ["Ana|vendeu|barcos", "barcos|comprou|redes"]
    assert triples(CASES["a wish is no deed"][0], "pattern") == ["Ana|não quer vender|pão"]


@pytest.mark.parametrize("name", ["roles", "pattern"])
def test_names_only(name):
    assert triples(SALE, name, names_only=True) == ["Ana|vendeu o barco ao|Rui"]
    assert triples(TWO_VERBS, name, names_only=True) == []


@pytest.mark.parametrize("parts", [("vendeu ao", "RUI"), ("vendeu a", "o Rui ontem")])
def test_alignment_skips_words_and_splits_contractions(parts):
    found = align(Triple(SALE.text, "Ana", *parts), SALE.parse.sentence)
    assert found == ([0], [1, 4], [5, 6])


def test_the_evidence_tells_a_subject_from_the_nearest_noun():
    def facts(arg1):
        triple = align(Triple("", arg1, "comprou", "redes"), TWO_VERBS.parse.sentence)
        return evidence(triple, TWO_VERBS, role_triples(TWO_VERBS))

    right, wrong = facts("Ana"), facts("barcos")
    assert {"tree:subject is arg1", "roles:roles A0 and A1"} <= right.keys() - wrong.keys()
    assert (right["roles:same subject"], wrong["roles:same subject"]) == (1, 0)
    assert facts("ninguém") == {"words:no arg1": 1}
