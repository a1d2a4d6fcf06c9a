"""The modal and aspectual verbs of Universal Dependencies trees."""

from srlbook.corpus.records import Sentence

#: Verbs that UD makes heads and PropBank.Br counts as auxiliaries when another verb follows, with
#: what may link the two: a word, nothing, or the gerund.
_AUXILIARIES = {
    "poder": {""},
    "dever": {""},
    "costumar": {""},
    "ter": {"de", "que"},
    "haver": {"de"},
    "ir": {"", "Ger"},
    "vir": {"a", "Ger"},
    "estar": {"a", "Ger"},
    "andar": {"a", "Ger"},
    "continuar": {"a", "Ger"},
    "acabar": {"de", "por", "Ger"},
    "começar": {"a"},
    "passar": {"a"},
    "voltar": {"a"},
    "chegar": {"a"},
    "deixar": {"de"},
}


def is_auxiliary(sentence: Sentence, token: int) -> bool:
    """Whether a verb only helps the one under it, as *pode* ("may") does in "pode vender"."""
    links = _AUXILIARIES.get(sentence.lemmas[token].lower(), set())
    for verb in sentence.children[token] if links else ():
        if sentence.functions[verb] == "xcomp":
            below = sentence.children[verb]
            # The first verb of the rest of the chain, as "ser" in "pode ser vendido".
            first = next(
                (c for c in below if sentence.functions[c].startswith(("aux", "cop"))), verb
            )
            marks = [c for c in below if sentence.functions[c] == "mark" and token < c < first]
            if "VerbForm=Ger" in sentence.morphs[first]:
                return "Ger" in links
            if "VerbForm=Inf" in sentence.morphs[first]:
                return (sentence.forms[marks[0]].lower() if marks else "") in links
    return False
