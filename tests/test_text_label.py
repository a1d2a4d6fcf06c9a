"""Real text through the shipped models."""

import textwrap
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srlbook import label
from srlbook.corpus.conllu import parse_conllu_sentences
from srlbook.corpus.props import parse_props
from srlbook.errors import SkippedWarning
from srlbook.text.formats import to_conllu, to_props


def checked(text, **options):
    """The labelled text, after checking what must hold of any."""
    result = label(text, **options)
    for sentence in result:
        assert text[sentence.start : sentence.end] == sentence.text
        for predicate in sentence.predicates:
            phrases = predicate.in_order()
            assert all(each.text and text[each.start : each.end] == each.text for each in phrases)
            assert all(a.end <= b.start for a, b in pairwise(phrases))
            assert sentence.start <= phrases[0].start and phrases[-1].end <= sentence.end
    assert all(a.end <= b.start for a, b in pairwise(result))
    return result


def roles(text, **options):
    return {
        predicate.lemma: {each.role: each.text for each in predicate.arguments}
        for sentence in checked(text, **options)
        for predicate in sentence.predicates
    }


SOLD = {"vender": {"A0": "Ana", "A1": "o barco"}}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ana vendeu o barco.", SOLD),
        # "The boat had been sold by the neighbour."
        (
            "O barco tinha sido vendido pelo vizinho.",
            {"vender": {"A1": "O barco", "A0": "pelo vizinho"}},
        ),
        # "Ana cannot sell the boat."
        ("Ana não pode vender o barco.", {"vender": {**SOLD["vender"], "AM-NEG": "não"}}),
        # "She is a doctor."
        ("Ela é médica.", {"ser": {"A1": "Ela", "A2": "médica"}}),
        # "She is a good doctor and bought a house."
        (
            "Ela é uma boa médica e comprou uma casa.",
            {
                "ser": {"A1": "Ela", "A2": "uma boa médica"},
                "comprar": {"A0": "Ela", "A1": "uma casa"},
            },
        ),
        # "Ana sold the boat and bought a car."
        (
            "Ana vendeu o barco e comprou um carro.",
            {**SOLD, "comprar": {"A0": "Ana", "A1": "um carro"}},
        ),
        # "The bridge built by the residents fell."
        (
            "A ponte construída pelos moradores caiu.",
            {
                "construir": {"A1": "A ponte", "A0": "pelos moradores"},
                "cair": {"A1": "A ponte construída pelos moradores"},
            },
        ),
        # "Ana sold the boat on Sunday."
        ("Ana vendeu o barco no domingo.", {"vender": {**SOLD["vender"], "AM-TMP": "no domingo"}}),
        # "He told him the truth."
        ("Ele disse-lhe a verdade.", {"dizer": {"A0": "Ele", "A2": "lhe", "A1": "a verdade"}}),
        # "I will give him the book."
        ("Dar-lhe-ei o livro.", {"dar": {"A2": "lhe", "A1": "o livro"}}),
        ("Ana  vendeu \t o barco .", SOLD),
        ("🎉 Ana 😀 vendeu o barco 👍🏽", SOLD),
        ("ANA VENDEU O BARCO", {"vender": {"A0": "ANA", "A1": "O BARCO"}}),
        ("Ana vendeu o barco “Estrela”.", {"vender": {"A0": "Ana", "A1": "o barco “Estrela”"}}),
    ],
)
def test_sentences(text, expected):
    assert roles(text) == expected


def test_a_pronoun_after_an_infinitive():
    assert roles("Ele foi ao hospital para vê-la.")["ver"]["A1"] == "la"  # "... to see her."


def test_a_clause_keeps_the_ending_after_its_pronoun():
    assert roles("Eu disse que dar-lhe-ei.")["dizer"]["A1"] == "que dar-lhe-ei"


def test_decomposed_accents():
    text = "João não construirá a estação."  # "João will not build the station."
    decomposed = roles(normalize("NFD", text))["construir"]
    assert {role: normalize("NFC", each) for role, each in decomposed.items()} == roles(text)[
        "construir"
    ]
    assert decomposed["A1"] == normalize("NFD", "a estação")


def test_curly_quotes():
    found = roles("“Ana vendeu o barco”, disse o vizinho.")  # "..., said the neighbour."
    assert found == {**SOLD, "dizer": {"A1": "Ana vendeu o barco", "A0": "o vizinho"}}


def test_a_url_is_one_word():
    address = "https://exemplo.pt/Barcos.html?a=1&b=2"
    [sentence] = checked(f"Ana publicou o anúncio em {address}.")
    assert sentence.parse.sentence.forms[-3:] == ("em", address, ".")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("width", [20, 33, 47])
def test_hard_wrapped_lines(width, line_end):
    # "The president of the Central Bank told him ... The government of São Paulo sold ..."
    text = (
        "O presidente do Banco Central disse-lhe ontem que a inflação vai cair. "
        "O governo de São Paulo vendeu duas empresas ao Banco do Brasil."
    )
    wrapped = checked(line_end.join(textwrap.wrap(text, width)))
    assert [each.propositions for each in wrapped] == [each.propositions for each in label(text)]


def test_headlines_and_blank_lines_give_empty_results_in_order():
    text = "Chuva em São Paulo\n\nAna vendeu o barco. Rui saiu.\n  \n😀\n"
    lines = checked(text, lines=True)
    assert [len(each.predicates) for each in lines] == [0, 0, 2, 0, 0]
    assert [each.text for each in lines[:2]] == ["Chuva em São Paulo", ""]
    assert [len(each.predicates) for each in checked(text)] == [0, 1, 1, 0]


@pytest.mark.parametrize("text", ["", " \n\n\t"])
def test_empty_input(text):
    assert checked(text) == ()
    assert "role" in label(text).to_frame()


@pytest.mark.parametrize("link", [", e", " que disse que"])
def test_a_sentence_of_a_thousand_words(link):
    text = "Ana vendeu o barco" + f"{link} o vizinho comprou uma casa" * 170 + "."
    [sentence] = checked(text)
    assert len(text.split()) > 1_000
    assert sum(each.lemma == "comprar" for each in sentence.predicates) == 170


def test_a_sentence_past_the_limit_is_skipped_with_its_line():
    text = "Ana saiu.\n\n" + "barco " * 2_001 + "\n\nRui chegou."
    with pytest.warns(SkippedWarning, match=r"^line 3: .*limit of 2,000 tokens"):
        assert [each.text for each in label(text)] == ["Ana saiu.", "Rui chegou."]
        assert [each.text for each in label(text, lines=True)][2:] == ["", "", "Rui chegou."]


@pytest.mark.parametrize(
    "word", ["barco" * 100_000, "a-" * 100_000 + "a", "www." + "a." * 100_000 + "a"], ids=len
)
def test_a_very_long_word(word):
    assert roles(f"Ana vendeu o {word}.")["vender"] == {"A0": "Ana", "A1": f"o {word}"}


WORDS = ["Ana", "vendeu", "é", "do", "dele", "no", "dar-lhe-ei", "vê-la", "que", "e", "barco"]
SIGNS = [" ", " ", " ", "\n", ". ", ", ", '"', "(", ")", "😀", "-", "\u0301"]
pieces = st.tuples(st.sampled_from(WORDS) | st.text(max_size=3), st.sampled_from(SIGNS))


@given(st.lists(pieces.map("".join), max_size=12).map("".join), st.booleans())
def test_any_text_gives_exact_offsets_and_files_that_read_back(text, lines):
    for sentence in checked(text, lines=lines):
        if sentence.text:
            [(_, propositions)] = parse_conllu_sentences(to_conllu(sentence).split("\n"), "test")
            [block] = parse_props(to_props(sentence).split("\n"), "test")
            assert len(propositions) == len(block.frames) == len(sentence.predicates)


def test_several_texts_give_a_result_each():
    first, empty, last = label(["Ana saiu. Rui chegou.", "", "Ana vendeu o barco."])
    assert (len(first), len(empty), last[0].start) == (2, 0, 0)
    with pytest.warns(SkippedWarning, match="row 1: skipped: expected text, found nan"):
        assert list(map(len, label(["Ana saiu.", float("nan"), "Rui chegou."]))) == [1, 0, 1]


def test_threads_share_the_parser():
    texts = [f"Ana vendeu o barco{'o' * n}. " * 5 for n in range(12)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(label, texts)) == [label(text) for text in texts]


def test_frame():
    frame = label("Chove. Ana vendeu o barco.").to_frame()
    sold = frame[frame.lemma == "vender"]
    assert sold[["sentence", "role", "text", "start", "end"]].to_numpy().tolist() == [
        [1, "A0", "Ana", 7, 10],
        [1, "A1", "o barco", 18, 25],
    ]
    assert sold.score.between(0.5, 1).all()


def test_text_is_escaped_in_drawings_and_tables():
    result = label('Ana vendeu o <b onclick="x()">barco</b> \x1b[2J & saiu.')
    assert "<b onclick" not in result._repr_html_()
    assert "&lt;" in result._repr_html_()
    assert "\x1b" not in repr(result) + result._repr_html_()
