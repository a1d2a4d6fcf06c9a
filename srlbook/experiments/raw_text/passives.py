"""Labelled clauses rewritten in constructions that PropBank.Br has few examples of.

Roles do not change with voice, so the rewritten clause keeps its labels.
"""

from collections.abc import Mapping, Sequence

from srlbook.corpus.records import ROOT, Argument, Proposition, Sentence

#: Form, lemma, tag, morphology, head and function. The head is a key of the same table of rows.
Row = tuple[str, str, str, str, int, str]
_SER, _POR = -2, -3  # The keys of the words that a passive adds.
_NOUNS = ("NOUN", "PROPN")


def passive(proposition: Proposition) -> Proposition | None:
    """An active clause as a passive with its agent; None unless nouns are its A0 and its A1.

    "Ana vendeu o barco" ("Ana sold the boat") gives "o barco foi vendido por Ana".
    """
    sentence, verb = proposition.sentence, proposition.predicate
    own = {
        (role, sentence.functions[token]): token
        for role, token, _ in proposition.arguments
        if sentence.heads[token] == verb and sentence.tags[token] in _NOUNS
    }
    agent, theme = own.get(("A0", "nsubj")), own.get(("A1", "obj"))
    if agent is None or theme is None or proposition.lemma in ("ter", "haver"):
        return None
    feminine, plural = ("Fem" in sentence.morphs[theme]), ("Plur" in sentence.morphs[theme])
    number = f"Number={'Plur' if plural else 'Sing'}"
    lemma = proposition.lemma
    participle = (
        lemma[:-2] + ("ad" if lemma.endswith("ar") else "id") + "oa"[feminine] + "s" * plural
    )
    rows = _rows(sentence)
    rows[verb] = (participle, lemma, "VERB", f"{number}|VerbForm=Part", ROOT, "root")
    rows[_SER] = (
        "foram" if plural else "foi",
        "ser",
        "AUX",
        f"{number}|VerbForm=Fin",
        verb,
        "aux:pass",
    )
    rows[_POR] = ("por", "por", "ADP", "-", agent, "case")
    rows[theme] = (*rows[theme][:5], "nsubj:pass")
    rows[agent] = (*rows[agent][:5], "obl:agent")
    rest = _after(sentence, verb, but=(agent, theme))
    order = [*sentence.subtree(theme), _SER, verb, _POR, *sentence.subtree(agent), *rest]
    return _rebuilt(proposition, rows, order)


def reduced_passive(proposition: Proposition) -> Proposition | None:
    """A passive clause as a noun with its participle; None for any other proposition.

    "O barco foi vendido ontem" ("the boat was sold yesterday") gives "o barco vendido ontem".
    """
    sentence, verb = proposition.sentence, proposition.predicate
    before = {sentence.functions[child]: child for child in sentence.children[verb] if child < verb}
    noun = before.get("nsubj:pass")
    if noun is None or "aux:pass" not in before or sentence.tags[noun] == "PRON":
        return None
    if all(argument.token != noun for argument in proposition.arguments):
        return None
    rows = _rows(sentence)
    rows[noun], rows[verb] = (*rows[noun][:4], ROOT, "root"), (*rows[verb][:4], noun, "acl")
    return _rebuilt(proposition, rows, [*sentence.subtree(noun), verb, *_after(sentence, verb)])


def _rows(sentence: Sentence) -> dict[int, Row]:
    words = (sentence.forms, sentence.lemmas, sentence.tags, sentence.morphs)
    return dict(enumerate(zip(*words, sentence.heads, sentence.functions, strict=True)))


def _after(sentence: Sentence, verb: int, but: Sequence[int] = ()) -> list[int]:
    """The words of the phrases that follow a verb in its own clause."""
    return [
        word
        for child in sentence.children[verb]
        if child > verb and child not in but
        if sentence.functions[child] not in ("punct", "conj", "parataxis")
        for word in sentence.subtree(child)
    ]


def _rebuilt(proposition: Proposition, rows: Mapping[int, Row], order: list[int]) -> Proposition:
    """The proposition on a sentence of these rows, with those of its arguments that are left."""
    place = {key: index for index, key in enumerate(order)} | {ROOT: ROOT}
    forms, lemmas, tags, morphs, heads, functions = zip(*(rows[key] for key in order), strict=True)
    heads = tuple(place[head] for head in heads)
    sentence = Sentence(forms, lemmas, tags, morphs, heads, functions, scheme="ud")
    return Proposition(sentence, place[proposition.predicate], proposition.lemma).with_arguments(
        Argument(role, place[token]) for role, token, _ in proposition.arguments if token in place
    )
