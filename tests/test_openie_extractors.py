"""Both extractors on right trees and roles."""

from pathlib import Path

import pytest
from trees import labelled

from srlbook.experiments.openie.alignment import locate
from srlbook.experiments.openie.triples import Triple
from srlbook.openie.evidence import evidence
from srlbook.openie.extraction import Extractor
from srlbook.openie.judge import Judge
from srlbook.openie.roles import role_triples


def triples(sentence, name="roles", **settings):
    found = Extractor(name, 0, **settings)(sentence)
    return ["|".join(part.text for part in each.parts) for each in found]


ANA = "Ana/vendeu/nsubj vendeu//root/Fin "
SALE = labelled(
    ANA + "o/barco/det barco/vendeu/obj ao/Rui/case Rui/vendeu/obl",
    "vendeu A0:Ana A1:barco A2:Rui",
)
TWO_VERBS = labelled(
    ANA + "barcos/vendeu/obj e/comprou/cc comprou/vendeu/conj/Fin redes/comprou/obj",
    "vendeu A0:Ana A1:barcos",
    "comprou A0:Ana A1:redes",
)
PERHAPS = labelled(
    "Talvez/pague/advmod Ana/pague/nsubj pague//root/Sub multas/pague/obj", "pague A0:Ana A1:multas"
)
DENIAL = labelled(
    "Ana/negou/nsubj negou=negar//root/Fin que/matou/mark Clara/matou/nsubj matou/negou/ccomp/Fin "
    "Rui/matou/obj",
    "negou A0:Ana A1:matou",
    "matou A0:Clara A1:Rui",
)
CASES = {
    "three arguments": (SALE, ["Ana|vendeu|o barco", "Ana|vendeu o barco ao|Rui"]),
    "coordinated verbs": (TWO_VERBS, ["Ana|vendeu|barcos", "Ana|comprou|redes"]),
    "a negated passive": (
        labelled(
            "Isso/feito/nsubj:pass não/feito/advmod foi/feito/aux:pass/Fin "
            "feito//root/Part por/Rui/case Rui/feito/obl:agent",
            "feito A1:Isso A0:Rui",
        ),
        ["Isso|não foi feito por|Rui"],
    ),
    "a copula and a list": (
        labelled(
            "Ana/médica/nsubj é/médica/cop/Fin médica//root e/mãe/cc mãe/médica/conj",
            "é A1:Ana A2:médica",
        ),
        ["Ana|é|médica", "Ana|é|mãe"],
    ),
    "alternatives": (
        labelled(ANA + "pão/vendeu/obj ou/mel/cc mel/pão/conj", "vendeu A0:Ana A1:pão"),
        ["Ana|vendeu|pão ou mel"],
    ),
    "a relative clause and an aside": (
        labelled(
            "Ana/viu/nsubj ,/mora/punct que/mora/nsubj/Rel "
            "mora/Ana/acl:relcl/Fin em/Faro/case Faro/mora/obl ,_/mora/punct "
            "viu//root/Fin Rui/viu/obj",
            "mora A0:que A1:Faro",
            "viu A0:Ana A1:Rui",
        ),
        ["Ana|mora em|Faro", "Ana|viu|Rui"],
    ),
    "a wish is no deed": (
        labelled(
            "Ana/quer/nsubj não/quer/advmod quer//root/Fin vender/quer/xcomp/Inf pão/vender/obj",
            "quer A0:Ana AM-NEG:não A1:vender",
            "vender A0:Ana A1:pão",
        ),
        ["Ana|não quer vender|pão"],
    ),
    "a condition": (
        labelled(
            "Se/vir/mark Rui/vir/nsubj vir/vende/advcl/Fin mel/vir/obj "
            "Ana/vende/nsubj vende//root/Fin pão/vende/obj",
            "vir A0:Rui A1:mel",
            "vende AM-ADV:vir A0:Ana A1:pão",
        ),
        [],
    ),
    "a question": (
        labelled(ANA + "pão/vendeu/obj ?/vendeu/punct", "vendeu A0:Ana A1:pão"),
        [],
    ),
    "an object without a role": (
        labelled(ANA + "pão/vendeu/obj", "vendeu A0:Ana"),
        ["Ana|vendeu|pão"],
    ),
    "a hedge stays inside": (
        labelled(
            "Ana/pagou/nsubj supostamente/pagou/advmod pagou//root/Fin multas/pagou/obj",
            "pagou A0:Ana A1:multas",
        ),
        ["Ana|supostamente pagou|multas"],
    ),
    "a hedge that cannot": (PERHAPS, []),
    "neither of two": (
        labelled(
            "Nem/Ana/cc Ana/viu/nsubj nem/Rui/cc Rui/Ana/conj viu//root/Fin Faro/viu/obj",
            "viu A0:Ana A1:Faro",
        ),
        ["Nem Ana nem Rui|viu|Faro"],
    ),
    "a denial keeps all its conditions": (
        labelled(
            "Ana/viu/nsubj não/viu/advmod viu//root/Fin Rui/viu/obj em/maio/case maio/viu/obl",
            "viu A0:Ana A1:Rui AM-TMP:maio",
        ),
        ["Ana|não viu Rui em|maio"],
    ),
    "a falsehood": (
        labelled(
            "É/falso/cop/Fin falso//root que/matou/mark Ana/matou/nsubj matou/falso/csubj/Fin "
            "Rui/matou/obj",
            "matou A0:Ana A1:Rui",
        ),
        [],
    ),
    "who said what": (DENIAL, ["Ana|negou|que Clara matou Rui"]),
    "a clitic": (
        labelled(
            "Ana/dar-lhe-á/nsubj dar-lhe-á//root/Fin pão/dar-lhe-á/obj",
            "dar-lhe-á A0:Ana A1:pão",
        ),
        ["Ana|dar-lhe-á|pão"],
    ),
}
#: What 0.1.0 gave, with the same judge on the same trees and roles.
RATED = {
    "roles": [0.961, 0.979, 0.949, 0.86, 0.842, 0.951, 0.699],
    "pattern": [0.979, 0.949, 0.062, 0.842, 0.882, 0.699],
}


@pytest.mark.parametrize("case", CASES)
def test_triples_from_roles(case):
    sentence, expected = CASES[case]
    assert triples(sentence) == expected


def test_the_reported_and_the_possible_are_marked_and_speech_passes_the_default_score():
    assert list(map(str, Extractor()(DENIAL))) == ["(Ana | negou | que Clara matou Rui)"]
    found = [
        each for one in (DENIAL, PERHAPS) for each in Extractor("roles", 0, reported=True)(one)
    ]
    assert list(map(str, found[1:])) == [
        "(Clara | matou | Rui)  reported by Ana, negated",
        "(Ana | pague | multas)  possible",
    ]


def test_the_pattern_keeps_to_what_is_asserted_too():
    assert triples(DENIAL, "pattern") == ["Ana|negou|Clara"]
    assert "Clara|matou|Rui" in triples(DENIAL, "pattern", reported=True)


def test_an_apposition_has_an_empty_relation_and_an_implied_verb():
    tree = "Ana/saiu/nsubj ,/médica/punct a/médica/det médica/Ana/appos ,_/médica/punct "
    (found,) = Extractor()(labelled(tree + "saiu//root/Fin"))
    assert (str(found), found.rel) == ("(Ana | [é] | a médica)", ("", 3, 3))
    dream = "G=sonhar//root/Fin que/saiu/mark " + tree + "saiu/G/ccomp/Fin"
    assert Extractor()(labelled(dream)) == []


@pytest.mark.parametrize("name", ["roles", "pattern"])
def test_a_judge_that_release_one_saved_rates_as_it_did(name):
    judge = Judge.load(Path(__file__).parent / "models" / "judge-format-1.srl")
    sentences = (
        SALE,
        TWO_VERBS,
        *(CASES[case][0] for case in ("a negated passive", "alternatives", "a wish is no deed")),
    )
    found = [each.score for one in sentences for each in Extractor(name, 0, judge=judge)(one)]
    assert found == RATED[name]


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
    found = locate(Triple(SALE.text, "Ana", *parts), SALE.parse.sentence)
    assert found == ([0], [1, 4], [5, 6])


def test_the_evidence_tells_a_subject_from_the_nearest_noun():
    def facts(arg1):
        triple = locate(Triple("", arg1, "comprou", "redes"), TWO_VERBS.parse.sentence)
        return evidence(triple, TWO_VERBS, [each.triple for each in role_triples(TWO_VERBS)])

    right, wrong = facts("Ana"), facts("barcos")
    assert {"tree:subject is arg1", "roles:roles A0 and A1"} <= right.keys() - wrong.keys()
    assert (right["roles:same subject"], wrong["roles:same subject"]) == (1, 0)
    assert facts("ninguém") == {"words:no arg1": 1}
