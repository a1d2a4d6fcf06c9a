"""Understood arguments, persons, head lemmas, role names and the check of the language."""

import json

import pytest
from trees import labelled

from srlbook.syntax.clauses import head_lemma, person, verb_group
from srlbook.syntax.understood import understood
from srlbook.text import role_names
from srlbook.text.language import is_portuguese

PAY = " pagar/G/xcomp/Inf multa/pagar/obj"
CASES = {
    "a relative pronoun": (
        "O/policial/det policial/fugiu/nsubj que/matou/nsubj/Rel matou/policial/acl:relcl/Fin "
        "Rui/matou/obj fugiu//root/Fin",
        ["matou A0:que A1:Rui"],
        ["A0=O policial"],
    ),
    "tentar": ("Ana/G/nsubj G=tentar//root/Fin" + PAY, ["pagar A1:multa"], ["A0=Ana"]),
    "obrigar": (
        "Ana/G/nsubj G=obrigar//root/Fin a/loja/det loja/G/obj a_/pagar/mark" + PAY,
        ["pagar A1:multa"],
        ["A0=a loja"],
    ),
    "a passive of proibir": (
        "Ana/G/nsubj:pass foi/G/aux:pass/Fin G=proibir//root/Part de/pagar/mark" + PAY,
        ["pagar A1:multa"],
        ["A0=Ana"],
    ),
    "the labeller names the wrong one": (
        "Ana/G/nsubj G=obrigar//root/Fin Rui/G/obj a/pagar/mark" + PAY,
        ["pagar A0:Ana A1:multa"],
        ["A0=Rui"],
    ),
    "an infinitive that hangs on the object": (
        "Ana/G/nsubj G=proibir//root/Fin Rui/G/obj de/pagar/mark pagar/Rui/acl/Inf",
        ["pagar"],
        ["A0=Rui"],
    ),
    "nobody is named": ("Ana/G/nsubj G=mandar//root/Fin" + PAY, ["pagar A1:multa"], []),
    "already labelled": ("Ana/G/nsubj G=tentar//root/Fin" + PAY, ["pagar A0:Ana A1:multa"], []),
    "a subject that is no agent": (
        "Ana/caiu/nsubj caiu//root/Fin e/V/cc V=morrer/caiu/conj/Fin",
        ["V"],
        ["A1=Ana"],
    ),
    "another person": ("Ana/caiu/nsubj caiu//root/Fin e/V/cc V/caiu/conj/1sg", ["V"], []),
    "a shared subject and object": (
        "Ana/comprou/nsubj comprou//root/Fin e/vendeu/cc vendeu/comprou/conj/Fin pão/vendeu/obj",
        ["comprou A0:Ana", "vendeu A1:pão"],
        ["A1=pão", "A0=Ana"],
    ),
    "an object that is not shared": (
        "Ana/V/nsubj V=entrar//root/Fin e/vendeu/cc vendeu/V/conj/Fin pão/vendeu/obj",
        ["V A0:Ana", "vendeu A0:Ana A1:pão"],
        [],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_understood_arguments(case):
    tree, frames, expected = CASES[case]
    sentence = labelled(tree, *frames)
    forms = sentence.parse.sentence.forms
    assert [
        f"{link.argument.role}={' '.join(forms[each] for each in link.tokens)}"
        for links in understood(sentence.propositions)
        for link in links
    ] == expected


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        ("V//root/1pl", "1pl"),
        ("G=querer//root/1sg V/G/xcomp/Inf", "1sg"),
        ("Ana/V/nsubj V//root/Fin", None),
        ("V=haver//root/Fin", None),
        ("G=mandar//root/1sg V/G/xcomp/Inf", None),
    ],
)
def test_the_person_of_an_unwritten_subject(tree, expected):
    sentence = labelled(tree).parse.sentence
    assert person(sentence, sentence.forms.index("V")) == expected


def test_the_verb_with_its_auxiliaries_and_the_lemmas_of_heads():
    sentence = labelled(
        "Barcos=barco/pode/nsubj não/pode/advmod pode=poder//root/Fin ter/V/aux/Inf "
        "sido/V/aux:pass/Part V/pode/xcomp/Part a/Rui/case Rui/V/obl do/Prado/case Prado/Rui/nmod"
    ).parse.sentence
    assert verb_group(sentence, 5) == range(2, 6)
    assert [head_lemma(sentence, 0), head_lemma(sentence, 7)] == ["barco", "Rui do Prado"]


def test_names_are_mended_and_given_only_where_the_senses_agree():
    roles = {
        "lan?ar.01": "Arg0:lan?ador (de algo);Arg1:proj?til",
        "receber.01": "Arg0:lançador;Arg1:coisa",
        "receber.02": "Arg0:quem vai lançar;Arg1:Coisa, ou pessoa",
    }
    sets = {sense: {"string": f"desc:<sep>roles:{each}<sep>"} for sense, each in roles.items()}
    found = role_names.read_names(f"const data = {json.dumps(sets)};")
    assert found == {("lançar", "A0"): "lançador", ("receber", "A1"): "coisa"}


def test_the_names_of_verbo_brasil(corpora):
    role_names._verb_names.cache_clear()
    names = [role_names.role_name("vender", role) for role in ("A0", "C-A1", "A2", "AM-TMP")]
    assert names == ["vendedor", "coisa vendida", "comprador", "time"]
    assert role_names.role_name("receber", "A0") == "first participant"


@pytest.mark.parametrize(
    "text",
    [
        "Ana ama Rui.",
        "O Manchester United contratou Wayne Rooney.",
        "vc n pagou",
        "ELE SAIU",
        "",
        "1",
    ],
)
def test_short_portuguese_is_kept(text):
    assert is_portuguese(text)


@pytest.mark.parametrize(
    "text", ["Mary sold a boat.", "María vendió un barco.", "Анна продала лодку."]
)
def test_other_languages_are_told_apart(text):
    assert not is_portuguese(text)
