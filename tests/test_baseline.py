import pytest

from srlbook.corpus.propbank import parse_propbank
from srlbook.experiments.baseline import label_by_rules

# Each row is form, lemma, tag, head and brackets; the predicate is marked with "!".
CASES = {
    "Lia did not read the book": (
        "Lia Lia prop 3 (FCL(NP*); não não adv 3 (ADVP*); leu! ler v-fin 0 (VP*);"
        "o o art 5 (NP*; livro livro n 3 *))",
        {"Lia": "A0", "não": "AM-NEG", "livro": "A1"},
    ),
    "Bread was sold": (
        "Pão pão n 2 (FCL(NP*); foi ser v-fin 0 (VP*; vendido! vender v-pcp 2 *))",
        {"Pão": "A1"},
    ),
    "Lia had left": (
        "Lia Lia prop 2 (FCL(NP*); tinha ter v-fin 0 (VP*; saído! sair v-pcp 2 *))",
        {"Lia": "A0"},
    ),
    "Lia did not want to leave": (
        "Lia Lia prop 3 (FCL(NP*); não não adv 3 (ADVP*); quis querer v-fin 0 (VP*);"
        "sair! sair v-inf 3 (ICL(VP*)))",
        {"Lia": "A0"},
    ),
    "People who sing": (
        "Gente gente n 0 (NP*; que que pron-indp 3 (FCL*; canta! cantar v-fin 1 (VP*)))",
        {"que": "A0"},
    ),
}


@pytest.mark.parametrize(("rows", "expected"), CASES.values(), ids=CASES)
def test_the_rules(rows, expected):
    lines = [
        f"{n} {form.strip('!')} {lemma} {tag} - {head} X {cell} {lemma if '!' in form else '-'}"
        for n, (form, lemma, tag, head, cell) in enumerate(map(str.split, rows.split(";")), 1)
    ]
    (found,) = label_by_rules(parse_propbank(lines, "case"))
    assert {found.sentence.forms[each.token]: each.role for each in found.arguments} == expected
