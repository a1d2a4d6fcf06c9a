"""Other people's corpora: each layout gives the same roles, or is refused by its name."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srlbook import InputError, RoleLabeler, load_splits, write_propbank
from srlbook.cli import main
from srlbook.corpus.conllu import format_conllu, parse_conllu_sentences
from srlbook.corpus.formats import open_input
from srlbook.corpus.labelled import read_labelled
from srlbook.corpus.layouts import parse_sentences
from srlbook.errors import SkippedWarning
from srlbook.files import read_lines
from srlbook.scoring.files import score_files

# "Rain." and "Ana wants to read the news." The first has no predicate, so tells few layouts apart.
TREES = """\
# sent_id = s1
1 Chuva chuva NOUN _ _ 0 root _ _

# sent_id = s2
1 Ana Ana PROPN _ _ 2 nsubj _ _
2 quer querer VERB _ _ 0 root _ _
3 ler ler VERB _ _ 2 xcomp _ _
4 a o DET _ _ 5 det _ _
5 notícia notícia NOUN _ _ 3 obj _ _
"""
FILES = {
    "up1": """\
1 Chuva chuva NOUN NOUN _ 0 root _ _

1 Ana Ana PROPN PROPN _ 2 nsubj _ _ A0 A0
2 quer querer VERB VERB _ 0 root Y want.01 _ _
3 ler ler VERB VERB _ 2 xcomp Y read.01 A1 _
4 a o DET DET _ 5 det _ _ _ _
5 notícia notícia NOUN NOUN _ 3 dobj _ _ _ A1
""",
    "up2": """\
# global.columns = ID UP:PRED UP:ARGHEADS UP:ARGSPANS
# source_sent_id = conllu _ UD_Test/trees.conllu s1
1 _ _ _

# source_sent_id = conllu _ UD_Test/trees.conllu s2
1 _ _ _
2 want.01 A0:1|A1:3 A0:1-1|A1:3-5
3 read.01 A0:1|A1:5 A0:1-1|A1:4-5
4 _ _ _
5 _ _ _
""",
    "up2-joined": """\
# global.columns = ID FORM LEMMA UPOS HEAD DEPREL UP:PRED UP:ARGHEADS UP:ARGSPANS
1 Ana Ana PROPN 2 nsubj _ _ _
2 quer querer VERB 0 root want.01 A0:1|A1:3 A0:1-1|A1:3-5
3 ler ler VERB 2 xcomp read.01 A0:1|A1:5 A0:1-1|A1:4-5
4 a o DET 5 det _ _ _
5 notícia notícia NOUN 3 obj _ _ _
""",
    "conll2009": """\
1 Ana _ Ana PROPN X _ _ 2 3 nsubj dep _ _ A0 A0
2 quer _ querer VERB X _ _ 0 0 root dep Y querer.01 _ _
3 ler _ ler VERB X _ _ 2 2 xcomp dep Y ler.01 A1 _
4 a _ o DET X _ _ 5 5 det dep _ _ _ _
5 notícia _ notícia NOUN X _ _ 3 3 obj dep _ _ _ A1
""",
    "conll2009-bosque": """\
1 Ana Ana _ prop _ F|S _ _ 2 _ SUBJ _ _ A0 A0
2 quer querer _ v-fin _ _ _ _ 0 _ STA Y querer.01 _ _
3 ler ler _ v-inf _ _ _ _ 2 _ ACC Y ler.01 A1 _
4 a o _ art _ F|S _ _ 5 _ >N _ _ _ _
5 notícia notícia _ n _ F|S _ _ 3 _ ACC _ _ _ A1
""",
    "dep": """\
1 Ana Ana prop F|S 2 SUBJ - - A0 A0
2 quer querer v-fin - 0 STA Y querer.01 - -
3 ler ler v-inf - 2 ACC Y ler.01 A1 -
4 a o art F|S 5 >N - - - -
5 notícia notícia n F|S 3 ACC - - - A1
""",
    "const": """\
1 Ana Ana prop F|S (S* (FCL* (FCL(NP*) - - (A0*) (A0*)
2 quer querer v-fin - * * (VP*) 01 querer (V*) *
3 ler ler v-inf - (S* (ICL* (ICL(VP*) 01 ler (A1* (V*)
4 a o art F|S * * (NP* - - * (A1*
5 notícia notícia n F|S *)) *)) *))) - - *) *)
""",
}
FILES["const1.0"] = FILES["const"].replace(" - - ", " - ").replace(" 01 ", " ")


@pytest.fixture
def saved(tmp_path):
    (tmp_path / "trees.conllu").write_text(TREES, "utf-8")

    def save(text, name="corpus"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return save


@pytest.mark.parametrize("separator", [" ", "\t"])
@pytest.mark.parametrize("key", FILES)
def test_each_layout_gives_the_same_roles(saved, key, separator):
    path = saved(FILES[key].replace(" ", separator))
    assert open_input(path)[0] == key.partition("-")[0]
    wish, reading = read_labelled(path)
    assert [(each.lemma, [one[:2] for one in each.arguments]) for each in (wish, reading)] == [
        ("querer", [("A0", 0), ("A1", 2)]),
        ("ler", [("A0", 0), ("A1", 4)]),
    ]
    sense = "read.01" if "up" in key else "" if key == "const1.0" else "ler.01"
    assert getattr(reading, "sense", "") == sense
    assert wish.sentence.heads == (1, -1, 1, 4, 2)
    is_ud = "VERB" in FILES[key] or key == "up2"
    assert wish.sentence.scheme == ("ud" if is_ud else "propbank")
    assert wish.sentence.functions[4] == ("obj" if is_ud else "ACC")


@pytest.mark.parametrize("key", ["up1", "up2", "conll2009", "dep", "const"])
def test_train_label_and_score(saved, key, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    # "It rained", whose verb the corpus does not mark.
    saved(FILES[key] + "\n1 Choveu chover VERB VERB _ 0 root _ _\n" * (key == "up1"))
    output = {"dep": "out.props", "const": "out.propbank"}.get(key, "out.conllu")
    assert main(["train", *["corpus"] * 9, "--recipe", "thesis", "-p", "C", "9", "-o", "m"]) == 0
    assert main(["label", "corpus", "--model", "m", "-o", output]) == 0
    assert score_files("corpus", output).counts == (4, 0, 0)
    assert key == "dep" or read_labelled(output)[1].sense == read_labelled("corpus")[1].sense


def test_annotated_spans_are_scored_and_written_as_they_are(saved, tmp_path):
    # Here the article is left out of the last argument, which no tree would do.
    text = FILES["const"].replace("* (A1*\n", "* *\n").replace("*) *)\n", "*) (A1*)\n")
    gold = saved(text)
    props = "".join(" ".join(line.split()[9:]) + "\n" for line in text.splitlines())
    assert score_files(gold, saved(props, "props")).counts == (4, 0, 0)
    assert score_files(gold, saved(FILES["const"], "other")).counts == (3, 1, 1)
    assert score_files(gold, saved(FILES["dep"], "heads")).counts == (4, 0, 0)
    write_propbank(read_labelled(gold), tmp_path / "written")
    assert read_labelled(tmp_path / "written") == read_labelled(gold)
    assert read_labelled(tmp_path / "written")[0].spans == read_labelled(gold)[0].spans
    assert read_labelled(gold)[0].with_arguments([]).spans == ()


def test_repeats_are_resampled_together_in_any_layout(saved):
    gold = saved("\n".join([FILES["const"]] * 2))
    props = "\n".join(" ".join(line.split()[9:]) for line in gold.read_text("utf-8").split("\n"))
    for system in (gold, saved(props, "props")):
        assert score_files(gold, system).by_sentence.tolist() == [[8, 0, 0]]


def test_a_fronted_clause_does_not_head_its_sentence(saved):
    # "If it rains, Ana stays."
    text = """1 Se se conj-s - * * (FCL(FCL* - - (AM-ADV*
    2 chover chover v-fin - * * (VP*)) - - *)
    3 Ana Ana prop F|S * * (NP*) - - (A1*)
    4 fica ficar v-fin - * * (VP*)) 01 ficar (V*)"""
    [found] = read_labelled(saved(text))
    assert found.sentence.heads == (1, 3, 3, -1)
    assert found.sentence.functions == ("SUB", "ADVL", "SUBJ", "STA")
    assert [each.token for each in found.arguments] == [1, 2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 Ana Ana prop prop F|S 2 SUBJ _ _\n2 sai sair v v-fin _ 0 STA _ _", "is CoNLL-X, a"),
        ("1 Al al _ NNP Al al NNP 2 SBJ _ A0\n2 ran run _ V ran run V 0 R run.01 _", "CoNLL-2008"),
        ("bc/a 0 0 Al NNP (TOP(S(NP*) - - - - * (ARG0*) -", "is CoNLL-2012"),
        ("Al NNP (S1(S(NP*) * - - (A0*)", "is CoNLL-2005 without"),
        ('<?xml version="1.0"?>\n<corpus id="a">', "is TIGER-XML"),
        (FILES["up2"].replace("trees.", "gone."), "put its treebank, gone.conllu, beside it"),
        (FILES["up2"].replace("A1:5", "A1:9"), "corpus:8: expected roles and words' IDs"),
        (FILES["up1"].replace("3 dobj", "8 dobj"), "corpus:7: head 8 is out of range"),
        (FILES["conll2009"].replace("Y ler.01", "_ _"), "corpus:1: .*PRED marks 1"),
        (FILES["up1"].replace("root _ _", "root _ x"), "corpus:1: .*FILLPRED marks no"),
        (FILES["const"].replace("*) *)\n", "*) *\n"), "corpus:4: A1 is never closed"),
    ],
    ids=range(11),
)
def test_refusals_name_the_layout_or_the_line(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        read_labelled(saved(text))


@pytest.mark.parametrize(
    "text", ["1 dia depois ela vendeu 3 barcos - disse Rui", "1 a b c d e 7 f 8 g\nFim."]
)
def test_prose_that_opens_with_a_number_is_no_layout(saved, text):
    assert open_input(saved(text))[0] == "text"


def test_a_sentence_that_the_treebank_has_otherwise_is_left_out(saved):
    with pytest.warns(SkippedWarning, match="corpus:2: skipped s1"):
        assert len(read_labelled(saved(FILES["up2"].replace("_\n\n", "_\n2 _ _ _\n\n")))) == 2


@given(st.sampled_from(list(FILES)), st.data())
def test_damage_only_raises_input_error(saved, key, data):
    text = FILES[key]
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.text("\t\n -._|:()*0129#Y²", max_size=3))
    path = saved(text[:start] + patch + text[start + data.draw(st.integers(0, 4)) :])
    with suppress(InputError):
        for parse, found in parse_sentences(key.split("-")[0], read_lines(path), str(path), repr):
            assert all(one.token < len(parse.spans) for each in found for one in each.arguments)


@pytest.mark.filterwarnings("ignore::srlbook.errors.SkippedWarning")
@pytest.mark.parametrize(("suffix", "key", "count"), [("u", "up1", 2107), ("up", "up2", 1825)])
def test_universal_propositions_round_trip_and_train(corpora, saved, suffix, key, count):
    # 2.0 has two more, in a sentence that has other words in this release of the treebank.
    path = corpora / "up-bosque" / f"pt_bosque-up-test.conll{suffix}"
    assert open_input(path)[0] == key
    sentences = list(parse_sentences(key, read_lines(path), str(path)))
    assert sum(len(found) for _, found in sentences) == count
    written = [format_conllu(*each) for each in sentences]
    assert list(parse_conllu_sentences("".join(written).split("\n"), "written")) == sentences
    splits = load_splits(corpus=saved("".join(written[:200])))
    assert RoleLabeler("thesis").fit(splits.training).score(splits.test) > 25
