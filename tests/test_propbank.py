import gzip
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srlbook import InputError, read_propbank, write_propbank
from srlbook.corpus.constituents import constituent_tree
from srlbook.corpus.labelled import read_labelled
from srlbook.corpus.propbank import format_propbank, parse_propbank
from srlbook.corpus.records import (
    MAX_SENTENCE_LENGTH,
    MAX_TREE_DEPTH,
    ROOT,
    Argument,
    Proposition,
    Sentence,
)
from srlbook.downloads import fetch

# "Joao sold the lamp."
CLEAN = """\
1\tJoão\tJoão\tprop\tM|S\t2\tSUBJ\t(FCL(NP*)\t-\t(A0*)
2\tvendeu\tvender\tv-fin\tPS|3S|IND\t0\tSTA\t(VP*)\tvender\t*
3\ta\to\tart\tF|S\t4\t>N\t(NP*\t-\t*
4\tlâmpada\tlâmpada\tn\tF|S\t2\tACC\t*))\t-\t(A1*)

"""


def parse(text):
    return list(parse_propbank(text.split("\n"), "corpus"))


def test_a_block_gives_both_trees_and_the_roles():
    (found,) = parse(CLEAN)
    assert (found.predicate, found.lemma) == (1, "vender")
    assert found.arguments == (Argument("A0", 0), Argument("A1", 3))
    assert found.sentence.heads == (1, ROOT, 3, 1)
    tree = constituent_tree(found.sentence)
    assert tree.labels == ("FCL", "NP", "VP", "NP")
    assert tree.spans == ((0, 4), (0, 1), (1, 2), (2, 4))
    assert format_propbank(found) == CLEAN


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\t", "   ").encode(),
        CLEAN.replace("\t", " \t").replace("\n", " \t\n").encode(),
        CLEAN.rstrip().encode(),
        ("# a comment\n\n\n" + CLEAN.replace("\n3", "\n# another\n3")).encode(),
        unicodedata.normalize("NFD", CLEAN).encode(),
        CLEAN.replace("(A0*)", "A0").replace("vender\t*", "vender\t(V*)").encode(),
    ],
)
def test_files_as_people_save_them(tmp_path, content):
    (tmp_path / "plain").write_bytes(content)
    (tmp_path / "packed.gz").write_bytes(gzip.compress(content))
    assert read_propbank(tmp_path / "plain", tmp_path / "packed.gz") == parse(CLEAN) * 2


def test_a_cell_between_tabs_may_hold_a_space():
    text = CLEAN.replace("João", "João Paulo")
    assert parse(text)[0].sentence.forms[0] == "João Paulo"
    assert format_propbank(parse(text)[0]) == text


def test_one_block_a_sentence_with_a_column_for_each_predicate():
    # "Lia ran and fell."
    wide = """1 Lia Lia prop F|S 2 SUBJ (FCL(NP*) - (A0*) (A1*)
    2 correu correr v-fin - 0 STA (VP*) correr * *
    3 e e conj-c - 2 CO * - * *
    4 caiu cair v-fin - 2 CJT (VP*)) cair * *"""
    found = [(each.lemma, each.predicate, each.arguments) for each in parse(wide)]
    assert found == [("correr", 1, (Argument("A0", 0),)), ("cair", 3, (Argument("A1", 0),))]


def test_a_file_without_roles_can_be_labelled_but_not_learned_from(tmp_path):
    path = tmp_path / "bare.conll"
    path.write_text("\n".join(line.rpartition("\t")[0] for line in CLEAN.split("\n")), "utf-8")
    assert read_propbank(path) == [parse(CLEAN)[0].with_arguments([])]
    with pytest.raises(InputError, match=r"bare\.conll: no argument has a role"):
        read_labelled(path)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("\tart", "", 3, "expected 10 columns, found 9"),
        ("\tprop", "", 1, "expected 10 columns, found 9"),
        ("3\ta", "7\ta", 3, "expected ID 3"),
        ("\t4\t>N", "\tx\t>N", 3, "DTREE should be"),
        ("\t4\t>N", "\t5\t>N", 3, "head 5 is out of range"),
        ("\t2\tACC", "\t3\tACC", 3, "cycle"),
        ("*))", "*)", 1, "FCL is never closed"),
        ("*))", "*)))", 4, "more close than are open"),
        ("(VP*)", "(VP*))", 4, "more close than are open"),
        ("(VP*)", "VP", 2, "CTREE should look like"),
        ("(A1*)", "(A1*", 4, "A1 is never closed"),
        ("\tvender\t*", "\t-\t*", 1, "PRED marks 0"),
    ],
)
def test_a_fault_gives_file_line_and_cause(old, new, line, cause):
    with pytest.raises(InputError, match=f"^corpus:{line + 5}: .*{cause}"):
        parse(CLEAN + CLEAN.replace(old, new))


def chain(length, head, bracket=lambda token: "(X*)"):
    return "".join(f"{t} a a n - {head(t)} X {bracket(t)} - *\n" for t in range(1, length + 1))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (chain(MAX_SENTENCE_LENGTH + 1, lambda token: 0), "sentence is longer"),
        (chain(MAX_TREE_DEPTH + 1, lambda token: token - 1), "tree is deeper"),
        (chain(MAX_TREE_DEPTH + 1, lambda token: 0, lambda token: "(X*"), "CTREE is deeper"),
    ],
    ids=["length", "dependency depth", "constituent depth"],
)
def test_limits_are_stated(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


def test_the_corrections_of_section_3_1(tmp_path):
    path = tmp_path / "faulty.conll"
    text = CLEAN.replace("João\tJoão\tprop\tM|S", "peemedebistas\tx\tn\tM|R")
    path.write_text(text.replace("a\to\tart\tF|S", "existente\tx\tvp\tV|PCP|F|S"), "utf-8")
    mended = read_propbank(path)[0].sentence
    assert mended.tags == ("n", "v-fin", "v-pcp", "n")
    assert mended.morphs == ("M|P", "PS|3S|IND", "F|S", "F|S")
    assert read_propbank(path, correct=False)[0].sentence.morphs[0] == "M|R"


@st.composite
def propositions(draw):
    length = draw(st.integers(1, 8))
    cell = st.text("aÉç_#*(-<|«😀", min_size=1, max_size=4)
    forms, lemmas, tags, morphs, functions = (draw(st.tuples(*[cell] * length)) for _ in range(5))
    order = draw(st.permutations(range(length)))
    heads = {t: draw(st.sampled_from(order[:n] or [ROOT])) for n, t in enumerate(order)}
    brackets, depth = [], 0
    for token in range(length):
        opened = draw(st.lists(st.sampled_from(["(NP", "(VP-"]), min_size=not depth, max_size=3))
        depth += len(opened)
        closed = depth if token == length - 1 else draw(st.integers(0, depth))
        depth -= closed
        brackets.append("".join(opened) + "*" + ")" * closed)
    tree = tuple(heads[token] for token in range(length))
    sentence = Sentence(forms, lemmas, tags, morphs, tree, functions, tuple(brackets))
    tokens = st.integers(0, length - 1)
    roles = draw(st.dictionaries(tokens, st.sampled_from(["A0", "C-A1", "AM-TMP"])))
    bare = Proposition(sentence, draw(tokens), "pôr")
    return bare.with_arguments(Argument(role, token) for token, role in roles.items())


@given(st.lists(propositions(), max_size=3))
def test_writing_then_reading_loses_nothing(tmp_path, written):
    write_propbank(written, tmp_path / "corpus")
    assert read_propbank(tmp_path / "corpus") == written


@given(
    st.integers(0, len(CLEAN)),
    st.integers(0, 9),
    st.binary(max_size=4) | st.sampled_from([b"(", b")", b"\n", b"9", "²".encode()]),
)
def test_damage_is_refused_or_gives_sound_propositions(tmp_path, place, cut, inserted):
    content = CLEAN.encode()
    (tmp_path / "corpus").write_bytes(content[:place] + inserted + content[place + cut :])
    with suppress(InputError):
        found = read_propbank(tmp_path / "corpus")
        assert parse("".join(map(format_propbank, found))) == found


def test_the_corpus_is_written_back_cell_for_cell(corpora):
    path = fetch("propbankbr/wTreino.conll")
    written = "".join(map(format_propbank, read_propbank(path, correct=False)))
    assert written.split() == path.read_text("utf-8").split()
