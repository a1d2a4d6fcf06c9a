"""Dependencies like PropBank.Br's, for a sentence that comes with constituents alone."""

import re
from dataclasses import replace

from srlbook.corpus.constituents import HEAD_TAGS, constituent_tree
from srlbook.corpus.records import ROOT, Sentence

#: The first pattern to match "phrase, member, its side of the head" gives the member's function.
_FUNCTIONS = {
    r"\S+ pu .": "PU",
    r"\S+ conj-c .": "CO",
    r"\S+ conj-s .": "SUB",
    r"CU \S+ .": "CJT",
    r"PP \S+ >": "P<",
    r"VP v-\S+ >": "MV",
    r"VP \S+ .": "PRT-AUX",
    r"NP \S+ <": ">N",
    r"NP \S+ >": "N<",
    r".CL (NP|CU) <": "SUBJ",
    r".CL (NP|CU|FCL) >": "ACC",
    r".CL ADJP .": "SC",
    r".CL \S+ .": "ADVL",
    r".* <": ">A",
    r".* >": "A<",
}


def with_dependencies(sentence: Sentence) -> Sentence:
    """The sentence with each phrase's members hung on its head, and their functions guessed.

    Heads are as in Algorithm 1, but that a clause's own verb goes before a fronted clause's.
    """
    tree, tags = constituent_tree(sentence), sentence.tags
    members: list[list[tuple[int, str]]] = [[] for _ in range(len(tree.labels) + 1)]
    for token, phrase in enumerate(tree.phrase_of):
        members[phrase].append((token, tags[token]))
    heads, functions = [ROOT] * len(tags), ["STA"] * len(tags)
    for phrase in reversed(range(len(tree.labels))):
        category = tree.category(phrase)
        *_, head = min(
            (label != "VP", tags[at] not in HEAD_TAGS.get(category, tags), label == "pu", at)
            for at, label in members[phrase]
        )
        members[tree.parents[phrase]].append((head, category))
        for token, label in members[phrase]:
            if token != head:
                place = f"{category} {label} {'<' if token < head else '>'}"
                heads[token] = head
                functions[token] = next(f for p, f in _FUNCTIONS.items() if re.fullmatch(p, place))
    return replace(sentence, heads=tuple(heads), functions=tuple(functions))
