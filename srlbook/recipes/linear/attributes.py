"""The atomic attributes of a predicate and of each candidate argument, as text.

Saved models name these attributes in their templates. So an attribute never changes its meaning:
a better one is added under a new name.
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path

from srlbook.corpus.records import ROOT, Proposition
from srlbook.recipes.candidates import Candidates, Row
from srlbook.syntax.view import Clause, Reach, View

Classes = Mapping[str, Mapping[str, str]]

#: Those down to ``governor`` are the predicate's, and so the same for all its candidates.
ATTRIBUTES = {
    "verb": "The predicate's lemma",
    "verb_class": "Its classes in the word lists",
    "verb_form": "Finite, infinitive, participle or gerund",
    "voice": "Active, passive, or a participle with no auxiliary",
    "auxiliaries": "The lemmas of its auxiliaries",
    "se": "The function of the pronoun se, if the clause has it",
    "valency": "Voice, se, and whether there is a subject, an object and a complement",
    "frame": "The functions of subject, objects and complements in order, around the verb",
    "prepositions": "The markers of the phrases after the verb",
    "object": "The lemma of the object",
    "object_kind": "The object's marker and tag",
    "clause": "The function of the clause",
    "clause_marker": "The preposition or conjunction that introduces the clause",
    "governor": "The lemma of the word on which the clause depends",
    "function": "The candidate's function, after the route to it if it lies outside the clause",
    "tag": "Its part of speech",
    "word": "Its form",
    "side": "Before or after the predicate",
    "marker": "Its prepositions and conjunctions",
    "content": "The lemma of its content word",
    "content_tag": "The content word's part of speech and verb form",
    "shape": "The content word's capitals and digits, or else its last letters",
    "determiner": "The content word's first determiner",
    "modifier": "The marker or lemma of the first phrase that follows the content word within it",
    "modifier_class": "The class of that phrase's content word",
    "noun": "The content word's lemma, or the antecedent's for a relative pronoun",
    "noun_class": "That word's classes in the word lists, or else its tag or shape",
    "first": "The phrase's first word",
    "second": "Its second word",
    "length": "Its length, on a logarithmic scale",
    "commas": "The punctuation on either side of it",
    "distance": "How many candidates away from the predicate it is, and on which side",
    "previous": "Function and marker of the candidate before it",
    "next": "Function and marker of the candidate after it",
    "repeat": "How many earlier and later candidates have its function",
    "agreement": "Whether it has the verb's number",
    "head": "The lemma of its head, unless that is the predicate",
    "relation": "Its kind of function with the passive undone; a shared phrase counts as subject",
    "rivals": "Whether another subject is nearer in the tree, and whether one stands between",
}

_CLASSES = Path(__file__).with_name("classes.toml")
_CORE = ("subject", "object", "complement", "agent")
_ACTIVE = {"subject": "object", "agent": "subject"}
_DIGIT = re.compile(r"\d")


def word_classes() -> dict[str, dict[str, str]]:
    """For ``verbs`` and for other ``words``, each listed lemma's classes joined by ``+``."""
    found: dict[str, dict[str, str]] = {}
    for kind, classes in tomllib.loads(_CLASSES.read_text("utf-8")).items():
        of_lemma = found[kind] = {}
        for name, lemmas in classes.items():
            for lemma in lemmas.split():
                of_lemma[lemma] = f"{of_lemma[lemma]}+{name}" if lemma in of_lemma else name
    return found


def find_candidates(
    propositions: Sequence[Proposition], classes: Classes | None = None
) -> Candidates:
    """Every candidate argument of the propositions, with its `ATTRIBUTES`."""
    classes = word_classes() if classes is None else classes
    found = Candidates([0], [], [], [])
    view = None
    for proposition in propositions:
        if view is None or view.sentence is not proposition.sentence:
            view = View(proposition.sentence)
        clause = view.clause(proposition.predicate)
        candidates = view.candidates(clause)
        markers = {candidate.token: view.marker(candidate.token) for candidate in candidates}
        shared = _of_predicate(view, clause, proposition.lemma.lower(), markers, classes)
        places = _of_places(view, clause, candidates, markers)
        for (token, marker), place in zip(markers.items(), places, strict=True):
            content = view.content(token)
            phrase = _of_phrase(view, clause, token, content, marker, classes)
            found.rows.append({**shared, **phrase, **place})
            found.contents.append(content)
        found.tokens.extend(markers)
        found.starts.append(len(found.tokens))
    return found


def _of_predicate(
    view: View, clause: Clause, verb: str, markers: Mapping[int, str], classes: Classes
) -> Row:
    predicate, top = clause.predicate, clause.top
    se = direct = direct_kind = ""
    kinds, before, after, prepositions = set(), list[str](), list[str](), []
    for token in clause.dependents:
        if token not in markers:
            continue
        kind, function = view.kinds[token], view.functions[token]
        if token == clause.complement:
            kind = function = "complement"
        if view.word(token) == "se":
            se = function
        elif kind in _CORE:
            kinds.add(kind)
            (before if token < predicate else after).append(function)
            if kind == "object" and not direct:
                direct = view.lemma(view.content(token))
                direct_kind = f"{markers[token]} {view.sentence.tags[token]}"
        if markers[token] and token > predicate:
            prepositions.append(markers[token])
    voice, head = view.voice(clause), view.heads[top]
    marker = view.marker(top)
    if head >= 0 and view.functions[top] == "P<":
        marker, top, head = view.marker(head), head, view.heads[head]
    return {
        "verb": verb,
        "verb_class": classes["verbs"].get(verb, ""),
        "verb_form": view.verb_form(predicate),
        "voice": voice,
        "auxiliaries": " ".join([view.lemma(token) for token in clause.auxiliaries]),
        "se": se,
        "valency": " ".join([voice, *sorted(kinds), "se" if se else ""]).strip(),
        "frame": " ".join([*before, "V", *after]),
        "prepositions": " ".join(prepositions[:3]),
        "object": direct,
        "object_kind": direct_kind,
        "clause": view.functions[top],
        "clause_marker": marker,
        "governor": view.lemma(head) if head >= 0 else "",
    }


def _of_phrase(
    view: View, clause: Clause, token: int, content: int, marker: str, classes: Classes
) -> Row:
    forms, tags, kinds = view.sentence.forms, view.sentence.tags, view.kinds
    determiner = modifier = modifier_class = ""
    for child in view.children[content]:
        if child < content:
            if kinds[child] == "determiner" and not determiner:
                determiner = _shape(forms[child]) if tags[child] == "num" else view.lemma(child)
        elif kinds[child] != "punctuation" and token != clause.complement:
            modifier = view.marker(child) or view.lemma(child)
            modifier_class = _class_of(view, view.content(child), classes)
            break
    noun = view.antecedent(content, clause)
    first, last = view.edges(token)
    if token == clause.complement:  # Its subtree is the whole clause.
        first, last = (clause.predicate + 1, last) if token > clause.predicate else (first, token)
    opening = first if kinds[first] == "punctuation" else first - 1
    closing = last if kinds[last] == "punctuation" else last + 1
    first = min(opening + 1, last)
    left = "^" if opening < 0 else forms[opening] if kinds[opening] == "punctuation" else "_"
    right = forms[closing] if closing < len(forms) and kinds[closing] == "punctuation" else "_"
    return {
        "tag": tags[token],
        "word": view.word(token),
        "side": "before" if token < clause.predicate else "after",
        "marker": marker,
        "content": view.lemma(content),
        "content_tag": tags[content] + view.verb_form(content),
        "shape": _shape(forms[content]),
        "determiner": determiner,
        "modifier": modifier,
        "modifier_class": modifier_class,
        "noun": view.lemma(noun),
        "noun_class": _class_of(view, noun, classes),
        "first": view.word(first),
        "second": view.word(first + 1) if first < last else "",
        "length": str(abs(last - first).bit_length()),
        "commas": f"{left} {right}",
    }


def _of_places(
    view: View, clause: Clause, candidates: Sequence[Reach], markers: Mapping[int, str]
) -> list[Row]:
    """For each candidate its function, and the attributes that compare it with the others."""
    functions = []
    for token, route, governs in candidates:
        own = "complement" if token == clause.complement else view.functions[token]
        functions.append("↑".join([*route, "head" if governs else own]))
    labels = [f"{f} {markers[c.token]}" for f, c in zip(functions, candidates, strict=True)]
    labels.append("")
    subjects = [c for c in candidates if view.kinds[c.token] == "subject"]
    before = sum(c.token < clause.predicate for c in candidates)
    number = view.number((clause.auxiliaries or [clause.predicate])[0])
    passive = view.voice(clause) != "active"
    places: list[Row] = []
    for index, (token, route, _) in enumerate(candidates):
        function = functions[index]
        head = rivals = agreement = ""
        relation = "complement" if token == clause.complement else view.kinds[token]
        if view.heads[token] not in (clause.predicate, ROOT):
            head = view.lemma(view.heads[token])
        if route and relation != "adjunct":
            relation = "subject"
        if passive:
            relation = _ACTIVE.get(relation, relation)
        if route:
            nearer = any(len(other.route) < len(route) for other in subjects)
            between = any(token < other.token < clause.predicate for other in subjects)
            rivals = f"{view.kinds[token]}{' farther' * nearer}{' behind' * between}"
        if number and (own := view.number(token)):
            agreement = "agrees" if own == number else "differs"
        earlier, later = functions[:index].count(function), function in functions[index + 1 :]
        place = {
            "function": function,
            "distance": str(
                max(-3, index - before) if index < before else min(3, index - before + 1)
            ),
            "previous": labels[index - 1] if index != before else "V",
            "next": labels[index + 1] if index + 1 != before else "V",
            "repeat": f"{min(earlier, 2)} {int(later)}",
            "agreement": agreement,
            "head": head,
            "relation": relation,
            "rivals": rivals,
        }
        places.append(place)
    return places


def _shape(form: str) -> str:
    if _DIGIT.search(form):
        return _DIGIT.sub("0", form[:6])
    return "Aa" if form[:1].isupper() else "-" + form.removesuffix("s")[-3:]


def _class_of(view: View, token: int, classes: Classes) -> str:
    form = view.sentence.forms[token]
    if form[:1].isdigit():
        return _shape(form)
    if view.verb_form(token):
        return "verb"
    return classes["words"].get(view.lemma(token)) or view.sentence.tags[token]
