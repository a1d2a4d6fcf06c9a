"""Trees and roles written out in a line, so that no model's mistakes come into a test."""

from srlbook.corpus.parses import Word, assemble
from srlbook.corpus.records import Argument, Proposition
from srlbook.text.results import LabelledSentence

FINITE = "Mood={}|Number={}|Person={}|VerbForm=Fin"
MORPHS = {
    "Fin": FINITE.format("Ind", "Sing", 3),
    "1sg": FINITE.format("Ind", "Sing", 1),
    "1pl": FINITE.format("Ind", "Plur", 1),
    **{mood: FINITE.format(mood, "Sing", 3) for mood in ("Sub", "Cnd", "Imp")},
    **{form: f"VerbForm={form}" for form in ("Inf", "Part", "Ger")},
    "Rel": "PronType=Rel",
    "": "-",
}
TAGS = {"case": "ADP", "mark": "SCONJ", "det": "DET", "advmod": "ADV", "cc": "CCONJ"}
TAGS |= {"punct": "PUNCT", "aux": "AUX", "aux:pass": "AUX", "cop": "AUX"}
NAMES = {"Ana", "Rui", "Faro", "Clara", "Prado"}


def labelled(tokens, *frames):
    """Tokens are form[=lemma]/head/function[/morph]; a frame is a verb and its role:head pairs.

    An underscore after a form tells two equal words apart.
    """
    cells = [(*token.split("/"), "")[:4] for token in tokens.split()]
    names = [each[0].partition("=")[0] for each in cells]
    words, start = [], 0
    for name, (word, head, function, morph) in zip(names, cells, strict=True):
        form = name.rstrip("_")
        tag = {"Rel": "PRON", "": "PROPN" if form in NAMES else "NOUN"}.get(morph, "VERB")
        lemma, parent = word.partition("=")[2] or form, names.index(head) if head else -1
        span = start, start + len(form)
        words.append(
            Word(form, lemma, TAGS.get(function, tag), MORPHS[morph], parent, function, span)
        )
        start += len(form) + 1
    parse = assemble(words, " ".join(each.form for each in words), 0)

    def place(name):
        return parse.origins.index(names.index(name))

    propositions = []
    for verb, *roles in map(str.split, frames):
        pairs = (role.split(":") for role in roles)
        arguments = [Argument(role, place(head), 0.9) for role, head in pairs]
        lemma = parse.sentence.lemmas[place(verb)]
        propositions.append(
            Proposition(parse.sentence, place(verb), lemma).with_arguments(arguments)
        )
    return LabelledSentence.of(parse, propositions)
