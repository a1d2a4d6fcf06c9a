"""What a sentence asserts, on right trees."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from trees import MORPHS, labelled

from srlbook.corpus.records import Argument, Proposition, Sentence
from srlbook.syntax.clauses import head_lemma, noun_phrase, person, verb_group
from srlbook.syntax.commitment import STATUSES, commitment
from srlbook.syntax.understood import understood
from srlbook.syntax.words import word_lists

ANA = "Ana/V/nsubj "
THAT = " que/V/mark Ana/V/nsubj V/{}/{}/Fin"
SAID = "Rui/disse/nsubj disse=dizer//root/Fin que/V/mark Ana/V/nsubj "


def governed(lemma, before="", link=""):
    """Ana, a verb, and the infinitive V."""
    link = f"{link}/V/mark" * bool(link)
    return f"Ana/G/nsubj {before} G={lemma}//root/Fin {link} V/G/xcomp/Inf"


CASES = [
    (ANA + "V//root/Fin", "asserted"),
    *((ANA + f"{no}/V/advmod V//root/Fin", "asserted not") for no in ("nao", "n", "ñ", "NÃO")),
    (ANA + "quase/V/advmod V//root/Fin", "asserted not"),
    (ANA + "não/V/advmod só/V/advmod V//root/Fin", "asserted"),
    ("Não/V/advmod ,/V/punct " + ANA + "V//root/Fin", "asserted"),
    ("Em/momento/case nenhum/momento/det momento/V/obl " + ANA + "V//root/Fin", "asserted not"),
    ("Sem/ajuda/case nenhuma/ajuda/det ajuda/V/obl " + ANA + "V//root/Fin", "asserted"),
    ("Nem/Ana/cc " + ANA + "nem/Rui/cc Rui/Ana/conj V//root/Fin", "asserted not"),
    ("Ninguém/V/nsubj nunca/V/advmod V//root/Fin nada/V/obj", "asserted not"),
    ("Ninguém/viu/nsubj viu//root/Fin ou/V/cc V/viu/conj/Fin", "unasserted not"),
    ("Ana/viu/nsubj nunca/viu/advmod viu//root/Fin nem/V/cc V/viu/conj/Fin", "asserted not"),
    ("Ana/viu/nsubj não/viu/advmod viu//root/Fin mas/V/cc V/viu/conj/Fin", "asserted"),
    ("É/falso/cop/Fin falso//root" + THAT.format("falso", "csubj"), "asserted not"),
    ("É/falso/cop/Fin falso//root que/V/mark não/V/advmod V/falso/csubj/Fin", "asserted"),
    (
        "Não/verdade/advmod é/verdade/cop/Fin verdade//root" + THAT.format("verdade", "csubj"),
        "asserted not",
    ),
    (
        "Não/há/advmod há//root/Fin provas=prova/há/obj de/V/mark" + THAT.format("provas", "acl"),
        "unasserted",
    ),
    (
        "fato/mudou/nsubj de/V/mark"
        + THAT.format("fato", "acl")
        + " não/mudou/advmod mudou//root/Fin",
        "asserted",
    ),
    (SAID + "V/disse/ccomp/Fin", "reported Rui"),
    (SAID + "V/disse/ccomp/Cnd", "reported Rui"),
    (SAID + "V/disse/ccomp/Sub", "unasserted"),
    (SAID + "teria=ter/V/aux/Cnd V/disse/ccomp/Part", "reported Rui"),
    ("Rui/G/nsubj G=negar//root/Fin" + THAT.format("G", "ccomp"), "reported not Rui"),
    ("Rui/G/nsubj não/G/advmod G=dizer//root/Fin" + THAT.format("G", "ccomp"), "unasserted"),
    ("Rui/G/nsubj não/G/advmod G=saber//root/Fin" + THAT.format("G", "ccomp"), "asserted"),
    ("Rui/G/nsubj G=saber//root/Fin se/V/mark V/G/ccomp/Fin", "unasserted"),
    ("Rui/G/nsubj G=sonhar//root/Fin" + THAT.format("G", "ccomp"), "unasserted"),
    ("Rui/G/nsubj G=blorfar//root/Fin" + THAT.format("G", "ccomp"), "unasserted"),
    ("G=achar//root/1sg" + THAT.format("G", "ccomp"), "possible"),
    ("Segundo/Rui/case Rui/V/obl ,/V/punct " + ANA + "V//root/Fin", "reported Rui"),
    (
        "De/acordo/case acordo/V/obl com/Rui/case Rui/acordo/nmod " + ANA + "V//root/Fin",
        "reported Rui",
    ),
    (ANA + "V/G/parataxis/Fin ,/G/punct G=blorfar//root/Fin Rui/G/nsubj", "reported Rui"),
    (ANA + "V//root/Fin ,/G/punct G=dizer/V/parataxis/Fin Rui/G/nsubj", "reported Rui"),
    ("Ana/G/nsubj G//root/Fin ,/V/punct V=dizer/G/parataxis/Fin Rui/V/nsubj", "asserted"),
    (ANA + "V/G/parataxis/Fin ?/G/punct G=dizer//root/Fin Rui/G/nsubj", "unasserted"),
    (ANA + "supostamente/V/advmod V//root/Fin", "possible"),
    ("Talvez/V/advmod " + ANA + "V//root/Sub", "possible"),
    (ANA + "teria=ter/V/aux/Cnd V//root/Part", "possible"),
    (ANA + "V//root/Cnd", "unasserted"),
    ("V//root/Imp", "unasserted"),
    ("Caso/V/mark " + ANA + "V/G/advcl/Sub G//root/Fin", "unasserted"),
    ("Desde/G/mark que/Desde/fixed G/V/advcl/Sub " + ANA + "V//root/Fin", "unasserted"),
    ("Desde/G/mark que/Desde/fixed G/V/advcl/Fin " + ANA + "V//root/Fin", "asserted"),
    ("Embora/V/mark " + ANA + "V/G/advcl/Sub não/G/advmod G//root/Fin", "asserted"),
    ("G//root/Fin sem/V/mark V/G/advcl/Inf", "asserted not"),
    ("G//root/Fin sem/X/mark X/G/advcl/Inf nem/V/cc V/X/conj/Inf", "asserted not"),
    ("G//root/Fin para/V/mark V/G/advcl/Inf", "unasserted"),
    (
        "Se/G/mark Ana/G/nsubj que/V/nsubj/Rel V/Ana/acl:relcl/Fin G/X/advcl/Sub X//root/Fin",
        "asserted",
    ),
    (
        "É/mentira/cop/Fin mentira//root que/V/obj " + ANA + "V/mentira/acl:relcl/Fin",
        "asserted not",
    ),
    (
        "É/mentira/cop/Fin mentira//root que/V/obj/Rel " + ANA + "V/mentira/acl:relcl/Fin",
        "asserted",
    ),
    ("G=impedir//root/Fin Rui/G/obj de/V/mark V/Rui/acl/Inf", "asserted not"),
    (ANA + "ia=ir/V/aux/Fin V//root/Inf", "unasserted"),
    ("Pelo/visto/case visto/V/obl " + ANA + "V//root/Fin", "possible"),
    (governed("poder"), "possible"),
    (governed("poder", "não/G/advmod"), "asserted not"),
    (governed("tentar"), "unasserted"),
    (governed("conseguir"), "asserted"),
    (governed("conseguir", "não/G/advmod"), "asserted not"),
    (governed("deixar", link="de"), "asserted not"),
    (governed("deixar", "não/G/advmod", "de"), "asserted"),
    (governed("conseguir", "talvez/G/advmod não/G/advmod"), "possible not"),
]


@pytest.mark.parametrize(("tree", "expected"), CASES)
def test_polarity_status_and_source_with_and_without_accents(tree, expected):
    for spelt in (tree, tree.translate(str.maketrans("ãÃóÉá", "aAoEa"))):
        sentence = labelled(spelt).parse.sentence
        found = commitment(sentence, sentence.forms.index("V"))
        source = [] if found.source is None else [sentence.forms[found.source]]
        assert [found.status, *["not"] * found.negated, *source] == expected.split()


@pytest.mark.parametrize("section", ["governors", "particles"])
def test_no_word_has_two_effects(section):
    entries = [entry for each in word_lists(section).values() for entry in each]
    assert {entry for entry in entries if entries.count(entry) > 1} == set()


WORDS = "não nem que se dizer poder segundo de ? « , — ser ter o ou para Ana"
FUNCTIONS = "nsubj obj conj ccomp xcomp advcl acl parataxis mark case cop aux cc obl fixed det"


@st.composite
def sentences(draw):
    size = draw(st.integers(1, 9))
    order = draw(st.permutations(range(size)))
    heads = {token: draw(st.sampled_from(order[:at] or [-1])) for at, token in enumerate(order)}

    def column(values):
        return tuple(draw(st.sampled_from(values)) for _ in range(size))

    forms, tags = column(WORDS.split()), column(["VERB", "VERB", "NOUN", "PROPN", "PUNCT"])
    tree = tuple(heads[token] for token in range(size)), column(FUNCTIONS.split())
    return Sentence(forms, forms, tags, column(list(MORPHS.values())), *tree, scheme="ud")


@given(sentences())
def test_any_tree_gets_a_sound_answer(sentence):
    tokens = range(len(sentence))
    for token in tokens:
        found = commitment(sentence, token)
        assert found.status in STATUSES
        assert found.cues or found[:3] == (False, "asserted", None)
        assert found.source is None or found.status == "reported"
        assert verb_group(sentence, token)[-1] == token
        assert token in noun_phrase(sentence, token, 0) and head_lemma(sentence, token)
        assert person(sentence, token) in (None, "1sg", "1pl", "3sg")
    propositions = [Proposition(sentence, each, "", (Argument("A1", 0),)) for each in tokens]
    for links in understood(propositions):
        assert all(each.argument.token in each.tokens for each in links)
