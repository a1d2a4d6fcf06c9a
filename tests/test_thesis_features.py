"""The thesis's features against values worked out from the trees below, without the code."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from srlbook import InputError
from srlbook.corpus.constituents import constituent_tree, phrase_heads
from srlbook.corpus.propbank import parse_propbank
from srlbook.experiments.published import published
from srlbook.features.binary import categorical, encode
from srlbook.features.thesis import FEATURES, MORPHOLOGY_TAGS
from srlbook.features.tokens import NONE, Tokens

# "This old house was already sold by Rui." and "Lia ran and fell."
TEXT = """
1 Esta este pron-det F|S 2 >N (FCL(NP* - *
2 casa casa n F|S 4 SUBJ * - (A1*)
3 velha velho adj F|S 2 N< (ADJP*)) - *
4 foi ser v-fin PS|3S|IND 0 STA (VP-*) - *
5 já já adv - 6 ADVL (ADVP*) - (AM-TMP*)
6 vendida vender v-pcp F|S 4 MV (-VP*) vender *
7 por por prp - 6 PASS (PP* - (A0*)
8 Rui Rui prop M|S 7 P< (NP*)) - *
9 . . pu - 4 PU *) - *

1 Lia Lia prop F|S 2 SUBJ (FCL(NP*) - (A0*) (A1*)
2 correu correr v-fin PS|3S|IND 0 STA (CU(VP*) correr * *
3 e e conj-c - 2 CO * - * *
4 caiu cair v-fin PS|3S|IND 2 CJT (VP*))) cair * *
"""
PROPOSITIONS = list(parse_propbank(TEXT.splitlines(), "example"))
_ = NONE


def features_of(example):
    columns = categorical(Tokens(PROPOSITIONS))
    return {name: column.tolist()[example] for name, column in columns.items()}


def numbered(**groups):
    return {f"{name}{k}": v for name, values in groups.items() for k, v in enumerate(values, 1)}


def test_every_feature_of_one_token():
    expected = {
        **{"Form": "casa", "Lemma": "casa", "POS": "n", "Morf": "F|S", "Func": "SUBJ"},
        **numbered(LeftForm=["Esta", _, _], RightForm=["velha", "foi", "já"]),
        **numbered(LeftFunc=[">N", _, _], RightFunc=["N<", "STA", "ADVL"]),
        **numbered(LeftLemma=["este", _, _], RightLemma=["velho", "ser", "já"]),
        **numbered(LeftPOS=["pron-det", _, _], RightPOS=["adj", "v-fin", "adv"]),
        **{"PredLemma": "vender", "PredLeftLemma": "já", "PredRightLemma": "por"},
        **{"PredPOS": "v-pcp", "PredLeftPOS": "adv", "PredRightPOS": "prp"},
        **{"PredFunc": "MV", "PredLeftFunc": "ADVL", "PredRightFunc": "PASS"},
        **{f"PredMorf{tag}": "absent" for tag in MORPHOLOGY_TAGS},
        **{"PredMorfF": "present", "PredMorfS": "present"},
        **{"PredicateDistance": "-4", "PassiveVoice": "yes", "PosRelVerb": "before"},
        **{"Head": "casa", "HeadFunc": "SUBJ", "HeadLemma": "casa", "HeadPOS": "n"},
        **{"Path": "NP↑FCL↓-VP", "PartialPath": "NP↑FCL", "DepthRelVerb": "0"},
        **{"PhraseType": "NP", "LeftPhraseType": _, "RightPhraseType": "VP-"},
        **numbered(LeftPT=["NP", _, _], RightPT=["ADJP", "VP-", "ADVP"]),
        **{"DepLemmaParent": "ser", "DepPOSParent": "v-fin", "DepFuncParent": "STA"},
        **{"DepLemmaGrandparent": _, "DepPOSGrandParent": _, "DepFuncGrandparent": _},
        **numbered(DepLemmaChild=["este", "velho", _], DepPOSChild=["pron-det", "adj", _]),
        **numbered(DepFuncChild=[">N", "N<", _]),
        **numbered(DepPOSLeftSister=[_, _, _], DepPOSRightSister=["v-pcp", "pu", _]),
        **{"DepPathFunc": "SUBJ↑STA↓MV", "DepPathPOS": "n↑v-fin↓v-pcp"},
    }
    found = features_of(1)
    del found["SentenceHash"]
    assert found == expected


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        (3, numbered(DepFuncChild=["SUBJ", "MV", "PU"], DepPOSRightSister=[_, _, _])),
        (3, {"DepPathFunc": "STA↓MV", "DepLemmaParent": _}),
        (5, {"Path": "-VP", "DepPathFunc": "MV", "PosRelVerb": "verb", "LeftPhraseType": "ADVP"}),
        (7, {"Path": "NP↑PP↑FCL↓-VP", "DepPathFunc": "P<↑PASS↑MV", "DepthRelVerb": "-1"}),
        (7, {"DepLemmaGrandparent": "vender", "RightForm1": ".", "RightForm2": _}),
        (8, {"PhraseType": "FCL", "Head": "foi", "Path": "FCL↓-VP", "PartialPath": "FCL"}),
        (8, numbered(DepPOSLeftSister=["v-pcp", "n", _])),
        (9, {"LeftForm1": _, "DepPathFunc": "SUBJ↑STA", "PassiveVoice": "no"}),
        (13, {"DepPathFunc": "SUBJ↑STA↓CJT", "Path": "NP↑FCL↓CU↓VP", "PredRightLemma": _}),
        (13, {"PredMorfPS": "present", "PredMorfS": "absent", "PredMorfP": "absent"}),
    ],
)
def test_features_of_other_tokens(example, expected):
    found = features_of(example)
    assert {name: found[name] for name in expected} == expected


def test_propositions_of_one_sentence_share_its_hash():
    hashes = [features_of(example)["SentenceHash"] for example in (0, 9, 13)]
    assert hashes[0] != hashes[1] == hashes[2]


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (0, "FCL:foi NP:casa ADJP:velha VP-:foi ADVP:já -VP:vendida PP:por NP:Rui"),
        (1, "FCL:correu NP:Lia CU:correu VP:correu VP:caiu"),
    ],
)
def test_algorithm_1_finds_each_head(number, expected):
    sentence = PROPOSITIONS[number].sentence
    pairs = zip(constituent_tree(sentence).labels, phrase_heads(sentence), strict=True)
    assert " ".join(f"{label}:{sentence.forms[head]}" for label, head in pairs) == expected


def test_the_registry_has_what_the_tables_list():
    sizes = Counter(feature.table for feature in FEATURES.values())
    assert sizes == {8: 5, 9: 25, 10: 43, 11: 16, 12: 23}
    assert set(published("castilho-neto-2016/table15").index) < set(FEATURES)


def test_binarisation_sets_one_column_for_each_feature_that_has_a_value():
    examples = encode(PROPOSITIONS)
    pairs = examples.vocabulary.pairs()
    assert len(set(pairs)) == len(pairs) == examples.X.shape[1]
    assert examples.X.sum(axis=0).min() > 0
    assert dict(pairs[column] for column in examples.X[7].indices) == {
        name: value for name, value in features_of(7).items() if value not in ("<none>", "absent")
    }
    assert examples.y[:3].tolist() == ["*", "A1", "*"]
    assert examples.groups.tolist() == [0] * 9 + [1] * 8


def test_an_unknown_value_sets_no_column():
    vocabulary = encode(PROPOSITIONS[:1], ["Form", "POS"]).vocabulary
    X = encode(PROPOSITIONS[1:2], vocabulary=vocabulary).X
    found = [[vocabulary.pairs()[column] for column in row.indices] for row in X]
    assert found == [[("POS", "prop")], [("POS", "v-fin")], [], [("POS", "v-fin")]]


def test_keeping_columns_equals_slicing_the_matrix(sample):
    examples = encode(sample.development)
    columns = np.arange(0, examples.X.shape[1], 7)
    kept = encode(sample.development, vocabulary=examples.vocabulary.keep(columns))
    assert (examples.X[:, columns] != kept.X).nnz == 0


def test_features_do_not_depend_on_the_batch(sample):
    together = categorical(Tokens(sample.test))
    alone = [categorical(Tokens([each])) for each in sample.test]
    for name, column in together.items():
        assert column.tolist() == [value for each in alone for value in each[name].tolist()]


def test_what_cannot_be_encoded_is_named():
    with pytest.raises(InputError, match="no feature named 'Colour'"):
        encode(PROPOSITIONS, ["Colour"])
    bare = replace(PROPOSITIONS[0], sentence=replace(PROPOSITIONS[0].sentence, brackets=()))
    with pytest.raises(InputError, match="constituent tree"):
        encode([bare], ["Path"])
    assert len(encode([bare]).vocabulary.values) == len(FEATURES) - 16
