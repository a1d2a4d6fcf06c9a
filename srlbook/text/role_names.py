"""What a role is called: by its verb where Verbo-Brasil is at hand, and otherwise neutrally.

Verbo-Brasil (NILC) states no terms of its own, so it is downloaded and not shipped.
"""

import json
import re
from collections import defaultdict
from functools import cache

from srlbook.downloads import data_folder, fetch

LEXICON = "lexicons/verbo-brasil.js"
#: Names that are true whatever the verb: A0 is no agent of *ter* ("have") or *receber* ("receive").
NEUTRAL = {
    "A0": "first participant",
    "A1": "second participant",
    "A2": "third participant",
    "A3": "fourth participant",
    "A4": "fifth participant",
    "A5": "sixth participant",
    "AM-ADV": "circumstance",
    "AM-CAU": "cause",
    "AM-DIR": "direction",
    "AM-DIS": "discourse",
    "AM-EXT": "extent",
    "AM-LOC": "place",
    "AM-MNR": "manner",
    "AM-NEG": "negation",
    "AM-PNC": "purpose",
    "AM-PRD": "predication",
    "AM-REC": "reflexive",
    "AM-TMP": "time",
}
#: A role's number, and its description up to the first remark.
_ROLE = re.compile(r"(?:^|;)Arg(\d):([^(,;<]*)")
_WORD = re.compile(r"[\w?]+")


def role_name(lemma: str, role: str) -> str:
    """The name of a verb's role, such as *vendedor* ("seller") for the A0 of *vender*.

    It is neutral where the verb's senses disagree on it, and empty for a role that is not known.
    """
    role = role.removeprefix("C-")
    return _verb_names().get((lemma, role)) or NEUTRAL.get(role, "")


@cache
def _verb_names() -> dict[tuple[str, str], str]:
    at_hand = (data_folder() / LEXICON).exists()
    return read_names(fetch(LEXICON).read_text("utf-8")) if at_hand else {}


def read_names(script: str) -> dict[tuple[str, str], str]:
    """The name of each verb's numbered roles, where all its role sets agree.

    Many entries have ``?`` for every accented letter. Such a word is mended if the lexicon spells
    it in just one way elsewhere; a name that stays damaged is left out.
    """
    sets = json.loads(script.partition("=")[2].strip().removesuffix(";"))
    spellings = defaultdict(set)
    for word in _WORD.findall(json.dumps(sets, ensure_ascii=False).lower()):
        if not word.isascii():
            spellings[word.encode("ascii", "replace").decode()].add(word)
    mended = {damaged: words.pop() for damaged, words in spellings.items() if len(words) == 1}

    def mend(text: str) -> str:
        return _WORD.sub(lambda word: mended.get(word[0], word[0]), text.lower())

    senses = defaultdict(list)
    for sense, entry in sets.items():
        if roles := _ROLE.findall(entry["string"].partition("roles:")[2]):
            named = {(f"A{number}", " ".join(mend(name).split())) for number, name in roles}
            senses[mend(sense.partition(".")[0])].append(named)
    return {
        (lemma, role): name
        for lemma, named in senses.items()
        for role, name in sorted(set.intersection(*named))
        if name and "?" not in name
    }
