from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srlbook.text import passages as module
from srlbook.text.passages import MAX_PASSAGE_LENGTH, Passage, passages, stretches
from srlbook.text.tokens import tokenize


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("O Sr. J. Sá pagou R$ 1.500,00 (10%).", "O Sr. J. Sá pagou R$ 1.500,00 ( 10 % ) ."),
        ("Disse-lhe: dar-lhe-ei água d'Évora...", "Disse lhe : darei lhe água d'Évora ..."),
        ("Veja https://a.pt/b?c=1, ou ana@b.pt.", "Veja https://a.pt/b?c=1 , ou ana@b.pt ."),
        ("e\u0301 segunda-feira👨‍👩‍👧!", "é segunda-feira 👨‍👩‍👧 !"),
        ("ven-\ndeu e disse-\r\nlhe no Reino-\nUnido", "vendeu e disse lhe no Reino-Unido"),
        ("ven\xaddeu\u200b o\xa0barco\x00", "vendeu o barco"),
        (
            "apro\xad\nvou, \ufb01cou, APRO-\nVOU, ven-\n\n\fdeu",
            "aprovou , ficou , APROVOU , vendeu",
        ),
        ("disse\u2011lhe e dar\u2010lhe\u2010ei", "disse lhe e darei lhe"),
        ("presiden-\nte, gover-\nno, esco-\nla, ba-\nse", "presidente , governo , escola , base"),
        (
            "trata-\nse, vendê-\nla, ven-\nde-se, deu-\nme",
            "trata se , vendê la , vende se , deu me",
        ),
        ("dar-\nlhe-\nei, guarda-\n-chuva, PSDB-\nSP", "darei lhe , guarda-chuva , PSDB-SP"),
        ("-5, (−3,2%), -R$ 2, 10-5 e 3 - 1", "-5 , ( −3,2 % ) , -R$ 2 , 10-5 e 3 - 1"),
        ("n.º 5, nº. 6, p.ex. o mar.", "n.º 5 , nº. 6 , p.ex. o mar ."),
    ],
)
def test_tokens(text, forms):
    assert [token.form for token in tokenize(text)] == forms.split()


@pytest.mark.parametrize(
    "sentences",
    [
        ["O Sr. Sá saiu.", "Voltou às 3.30 ontem.", "e dormiu!"],
        ["Ele disse: «Sai.»", '"Não saio."', "Ficou. 😀", "Quem?"],
        ["«Vens?» perguntou ela."],
        ["O recurso consta das fls. 45 e foi julgado pelo Des. Rui Prado.", "Cabe apelo."],
        ["O Min. Sá citou o art. 5º, inc. II, do Dec. 3.048 e a Súm. 7 no Proc. 12.", "Negou."],
        ["O pcte. tomou 2 comp. de 5 mg. ao dia, v.o. após a Enf. Lia chegar.", "Melhorou."],
        ["Mora na Av. Brasil, Bl. B, apto. 12, Jd. América, desde 3 mar. 2020.", "Gosta."],
        ["Viu o mar.", "Eram dez.", "Quis ver.", "Votou no PP.", "Saiu do Iraq.", "Fim."],
        ["Compras:", "- Pão", "- Leite"],
        ["1. Abra a porta", "2. Feche a janela."],
        ["Ana vendeu\n— ontem — o barco a\nRui."],
    ],
)
def test_sure_sentence_ends(sentences):
    text = "\n".join(sentences)
    found = list(stretches(Passage(text, 0, 1), tokenize(text)))
    assert not any(each.openings for each in found) or "«Vens?»" in text
    assert [text[each.tokens[0].span[0] : each.tokens[-1].span[1]] for each in found] == sentences


PIECES = [
    "casa",
    "Ana",
    "-",
    "lhe",
    "ei",
    "\n",
    "\r\n",
    "\f",
    "\xad",
    " ",
    ".",
    '"',
    "😀",
    "\u0301",
    "1",
    "www.",
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join)


@given(texts)
def test_tokens_are_in_order_and_none_is_lost_between_stretches(text):
    tokens = tokenize(text, start=5)
    edges = [5, *(edge for token in tokens for edge in token.span), 5 + len(text)]
    assert all(a <= b for a, b in pairwise(edges))
    assert [
        token for each in stretches(Passage(text, 5, 1), tokens) for token in each.tokens
    ] == tokens


@given(texts, st.integers(1, 9), st.booleans())
def test_passages_do_not_depend_on_how_the_text_arrives(text, size, lines):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "_PARAGRAPH", 8)
        whole = list(passages([text], lines))
        assert (
            list(passages([text[at : at + size] for at in range(0, len(text), size)], lines))
            == whole
        )
    assert all(text[each.start :].startswith(each.text) for each in whole)
    assert "".join("".join(each.text for each in whole).split()) == "".join(text.split())


def test_an_endless_paragraph_is_cut_between_sentences():
    first = next(passages(iter(lambda: "O Sr. Sá vendeu o barco. ", None)))
    assert first.text.endswith("barco.")


def test_an_endless_line_takes_bounded_memory():
    assert len(next(passages(iter(lambda: "a" * 500_000, None))).text) == MAX_PASSAGE_LENGTH


@pytest.mark.parametrize("text", ["Vende peras etc. Depois sai.", "Serviu na CIA. Depois saiu."])
def test_an_abbreviation_that_may_close_a_sentence_is_left_to_the_parser(text):
    [stretch] = stretches(Passage(text, 0, 1), tokenize(text))
    assert stretch.openings == [3]
