"""The network's parts that need no PyTorch, and the shipped models on text unlike newspapers."""

import sys
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from trees import labelled

from srlbook import label
from srlbook.corpus.records import ROOT, Argument, tree_fault
from srlbook.text.decoding import best_tree, phrases
from srlbook.text.network import load_network
from srlbook.text.pipeline import label_parses
from srlbook.text.spelling import PIECES, Lemmatiser, Speller, rule_of
from srlbook.text.words import join


def roles(sentences):
    return {
        predicate.lemma: {each.role: each.text for each in predicate.arguments}
        for sentence in sentences
        for predicate in sentence.predicates
    }


def test_words_are_cut_into_their_likeliest_pieces_whatever_their_accents():
    speller = Speller({"▁a": -1, "▁ac": -2, "ao": -2, "cao": -9, "c": -1})
    [numbers] = speller.describe([["ação", "ACAO", "aΩcao"]])
    assert numbers[:, :PIECES].tolist() == [[2, 3, 0, 0], [2, 3, 0, 0], [1, 5, 3, 0]]
    assert numbers[0, PIECES:].tolist() != numbers[1, PIECES:].tolist()


@pytest.mark.parametrize(
    ("form", "tag", "ranked", "lemma"),
    [
        ("Comecou", "VERB", [0], "começar"),  # Its accent comes back.
        ("fiquei", "VERB", [1, 2], "ficar"),  # A known verb is preferred to "fiquar".
        ("fiquei", "VERB", [], "ficar"),
        ("tuitei", "VERB", [0, 1], "tuitar"),
        ("ações", "NOUN", [0, 3], "ação"),
        ("Simões", "PROPN", [3], "Simões"),
    ],
)
def test_lemmas(form, tag, ranked, lemma):
    pairs = [("amou", "amar"), ("amei", "amar"), ("toquei", "tocar"), ("leões", "leão")]
    lemmatiser = Lemmatiser([rule_of(*pair) for pair in pairs], ["começar", "ficar"])
    assert lemmatiser.lemma(form, tag, ranked) == lemma


@given(st.integers(1, 12), st.integers(0, 999))
def test_any_probabilities_give_one_tree(length, seed):
    arcs = np.random.default_rng(seed).dirichlet(np.full(length, 0.05), length)
    heads = best_tree(arcs.argmax(1).tolist(), arcs)
    assert heads.count(ROOT) == 1 and tree_fault(heads) is None


def test_a_cycle_is_broken_where_it_costs_least():
    arcs = np.array([[1, 0, 0], [0.1, 0, 0.9], [0.4, 0.6, 0]])
    assert best_tree([0, 2, 1], arcs) == [ROOT, 2, 0]


def test_a_tree_that_is_too_deep_is_flattened():
    arcs = np.eye(400)[[0, *range(399)]]
    assert best_tree(arcs.argmax(1).tolist(), arcs) == [ROOT] + [0] * 399


def test_phrases_grow_along_links_and_part_at_the_weakest():
    options = [Argument("A0", 1, 0.9), Argument("A1", 3, 0.9), Argument("AM-TMP", 6, 0.9)]
    links = [0.9, 0.9, 0.9, 0.9, 0.8, 0.7, 0.9, 0.2]
    assert [run for _, run in phrases(2, options, links)] == [range(2), range(3, 5), range(5, 7)]


@given(st.lists(st.floats(0, 1), min_size=8, max_size=8), st.sets(st.integers(0, 7)))
def test_phrases_hold_their_heads_and_never_overlap(links, heads):
    frame = phrases(4, [Argument("AM-TMP", head, 0.9) for head in sorted(heads)], links)
    assert [each.token for each, run in frame if each.token in run] == sorted(heads - {4})
    runs = sorted([range(4, 5), *(run for _, run in frame)], key=min)
    assert all(a.stop <= b.start for a, b in pairwise(runs))


def test_a_sentence_gets_the_same_result_in_any_company():
    text = "Ana vendeu o barco ao vizinho."
    others = ["Quem COMPROU 123 😀 casas ontem ?", "Xiquexique não gosta de chuva forte."]
    assert label([*others, text])[2][0].to_dict() == label(text)[0].to_dict()


def test_a_given_tree_is_used():
    """In "Ana saw the man at home", the home hangs on the verb or on the man."""
    words = "Ana/viu/nsubj viu=ver//root/Fin o/homem/det homem/viu/obj em/casa/case casa/{}"
    on_verb, on_noun = (labelled(words.format(each)).parse for each in ("viu/obl", "homem/nmod"))
    assert roles(label_parses([on_verb]))["ver"]["A1"] == "o homem"
    assert roles(label_parses([on_noun]))["ver"]["A1"] == "o homem em casa"


def test_a_parse_is_read_in_the_words_of_its_text():
    [sentence] = label("Ela deu-lhe o livro do pai.")  # "She gave him the father's book."
    joined = join(sentence.parse)
    assert joined.forms == ("Ela", "deu", "-lhe", "o", "livro", "do", "pai", ".")
    assert joined.heads == [1, ROOT, 1, 4, 1, 6, 4, 1]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("O governo cortou a verba\nOs prefeitos protestaram ontem.", 2),
        ("O governo cortou a verba do Banco\nCentral no ano passado.", 1),
        ("O livro de Mário J. Prado saiu ontem.", 1),
    ],
)
def test_the_network_decides_the_ends_that_punctuation_leaves_open(text, sentences):
    assert len(label(text)) == sentences


CASES = {
    # "The debt, approx. 900 euros, was paid in May."
    "A dívida, aprox. 900 euros, foi paga em maio.": {"pagar": {"AM-TMP": "em maio"}},
    # "The appeal is on pp. 45 and was heard by Judge Rui Prado."
    "O recurso consta das fls. 45 e foi julgado pelo Des. Rui Prado.": {
        "constar": {"A1": "O recurso"},
        "julgar": {"A1": "O recurso", "A0": "pelo Des. Rui Prado"},
    },
    # "You gave the book to Rui." "You caught the train."
    "Tu deste o livro ao Rui.": {"dar": {"A0": "Tu", "A1": "o livro", "A2": "ao Rui"}},
    "Tu apanhaste o comboio.": {"apanhar": {"A0": "Tu", "A1": "o comboio"}},
    # "Ana likes music." "The patient denies fever, ..." "The vaccine does not cause autism."
    "Ana gosta de música.": {"gostar": {"A0": "Ana", "A1": "de música"}},
    "O paciente nega febre, tosse e dispneia.": {"negar": {"A1": "febre, tosse e dispneia"}},
    "A vacina nao causa autismo.": {"causar": {"AM-NEG": "nao", "A1": "autismo"}},
    # "Dipyrone 1 g IV was given at 2 pm."
    "Foi administrada dipirona 1 g EV às 14h.": {"administrar": {"AM-TMP": "às 14h"}},
    # "The mayor lives in São Paulo."
    "O PREFEITO MORA EM SÃO PAULO": {"morar": {"A0": "O PREFEITO"}},
    # "I want to see her tomorrow."
    "Quero vê-la amanhã.": {"querer": {}, "ver": {"A0": None, "A1": "la"}},
    # "Houses for sale." "Rooms to let in Lisbon."
    "Vendem-se casas.": {"vender": {"A1": "casas"}},
    "Alugam-se quartos em Lisboa.": {"alugar": {"A1": "quartos", "AM-LOC": "em Lisboa"}},
    # "The price fell 10%." "Inflation rose from 3% to 5% in March."
    "O preço caiu 10%.": {"cair": {"A2": "10%"}},
    "A inflação subiu de 3% para 5% em março.": {"subir": {"A4": "para 5%"}},
    # "I liked the product a lot."
    "Gostei muito do produto.": {"gostar": {"AM-EXT": "muito", "A1": "do produto"}},
    # "No, answered the colonel."
    "— Não — respondeu o coronel.": {"responder": {"A0": "o coronel"}},
    # "Rui was shot dead by policemen."
    "Rui foi morto a tiros por policiais.": {"matar": {"A1": "Rui", "A0": "por policiais"}},
}


@pytest.mark.parametrize("text", CASES)
def test_text_unlike_newspapers(text):
    found, wanted = roles(label(text)), CASES[text]
    assert found.keys() == wanted.keys()
    assert {
        verb: {role: found[verb].get(role) for role in wanted[verb]} for verb in found
    } == wanted


def test_the_accurate_model_on_stored_vectors(monkeypatch):
    """The file holds what `srlbook.text.encoder.encode` gives for this sentence."""
    vectors = np.load(Path(__file__).with_name("data") / "encoded-sentence.npy")
    stand_in = SimpleNamespace(encode=lambda sentences: [vectors] * len(sentences))
    monkeypatch.setitem(sys.modules, "srlbook.text.encoder", stand_in)
    found = label("Ana vendeu o barco no domingo.", model="accurate")
    assert roles(found) == {"vender": {"A0": "Ana", "A1": "o barco", "AM-TMP": "no domingo"}}
    assert load_network("accurate") is not load_network()
