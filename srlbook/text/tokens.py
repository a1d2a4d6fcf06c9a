"""Raw text cut into tokens, each with its offsets, and a plain form for the rules on sentences."""

import re
from configparser import ConfigParser
from functools import cache
from pathlib import Path
from unicodedata import normalize

from srlbook.corpus.parses import ENDING, HYPHENS, PRONOUN, Word, clitic_spans, split_clitics

_HYPHEN = r"[-\u2010\u2011]"
#: The end of a line or of a page.
_WRAP = r"[ \t]*+ (?: [\r\n]*+ \f \s*+ | \r?\n [ \t]*+ )"
#: What may stand inside a word: segunda-feira (also across lines), d'água, km/h, 2.º, folha.com.
_JOINER = rf"""{_HYPHEN} (?:{_WRAP} {_HYPHEN}?)? | (?<=\xad) {_WRAP} | ['’&] | /(?=[hA]\b)
    | \.(?=[ºª]|(?:com|org|gov|br|pt)\b)"""
_LETTER = r"[\w\u0300-\u036f\xad]"
_SIGN = r"(?<![\w)\]%+–-]) [-+−–\u2010\u2011] (?=\d|[A-Z]{1,3}\$)"
_PICTURE = r"[\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\u2022]"
is_picture = re.compile(_PICTURE).match
_PICTURE_JOINER = r"[\ufe0f\u200d\U000e0020-\U000e007f]"
_BLANK = r"\s\x00-\x1f\x7f\xad\u200b-\u200f\u2060\ufeff\ud800-\udfff"
#: Signs that the treebank spells otherwise.
_SIGNS = {"—": "--", "–": "--", "―": "--", "…": "...", "‘": "'", "’": "'", "„": "“"}
#: What typesetting adds: soft hyphens, other hyphens, and ligatures.
_LIGATURES = {n: normalize("NFKC", chr(n)) for n in range(0xFB00, 0xFB07)}
_UNSET: dict[int, str | int] = {0xAD: "", **HYPHENS, **_LIGATURES}
_LONGEST_SHOWN = 60
#: A verb parted from its pronoun by a line's end, as against "presiden-te" or "gover-no".
_PARTED_VERB = re.compile(
    rf"""(?: -lhes? | (?:[áêôí]|\w\w[^u\W]i) -l[oa]s? | (?:m|ão|õe) -n[oa]s?
    | (?:[oei]u|\w\w(?:[ae]m|[aei]r|ão|ei|ndo|va|sse)) -(?:[mts]e|[nv]os|[oa]s?)
    | (?:\w\w[aeáê]|[aei]z) -[ms]e | {PRONOUN} (?:{PRONOUN}|{ENDING}) ) $""",
    re.VERBOSE | re.IGNORECASE,
)
#: Syllables, as against "Reino-Unido" or "PSDB-SP".
_PARTED_WORD = re.compile(r"[^\W\d]-[a-zà-ü][^-]*$|[AEIOUÀ-Ü][A-Z]*-[A-Z]*[AEIOUÀ-Ü][A-ZÀ-Ü]*$")


@cache
def abbreviations(kind: str) -> re.Pattern[str]:
    """The ``opening``, ``closing`` or ``numbered`` abbreviations, each with its full stop."""
    lists = ConfigParser()
    lists.read_string(Path(__file__).with_name("abbreviations.ini").read_text("utf-8"))
    words = " ".join(lists[kind].values()).split()
    any_case = [word for word in words if word.islower() and len(word) > 1]
    exact = [word for word in words if word not in any_case]
    either = ["|".join(map(re.escape, sorted(each, key=len)[::-1])) for each in (any_case, exact)]
    return re.compile(rf"(?:(?i:{either[0]})|{either[1] or '(?!)'})\.")


@cache
def _token_pattern() -> re.Pattern[str]:
    opening, closing, numbered = (
        abbreviations(kind).pattern for kind in ("opening", "closing", "numbered")
    )
    return re.compile(
        rf"""
          (?P<plain> [^\W\d_\ufb00-\ufb06]{{2,40}}+ (?=[,;!?)\s]|$) | [,;()«»] )
        | (?P<address> (?i:https?://|www\.) [^{_BLANK}<>"«»“”]* [^{_BLANK}<>"«»“”.,;:!?)\]'’]
            | [\w.+-]{{1,64}}+ @ [\w-]+ (?:\.[\w-]+)+ )
        | (?=\w{{1,9}}+\.) (?![A-Z]{{2}}\.(?<![SD]R\.))
            (?: (?:[A-Z]\.){{2,9}} | (?:[a-z]\.){{2,4}} | {closing} | {opening} | [A-Z]\.
            | {numbered} (?=\ ?\d) | [A-Z]?[a-zà-ü]{{0,4}}[bcdfghjkpqtv]\. (?=\ [\da-zà-ü]) )
            (?![.ºª])
        | (?:{_SIGN})? (?: [A-Z]{{1,3}}\$ | \d++ (?:[.,:/]\d++)++ {_LETTER}*+
            | [@\#]? \w {_LETTER}*+ (?: (?:{_JOINER}) {_LETTER}++ )*+ )
        | (?P<picture> (?:{_PICTURE}|[\ufe0f\u20e3]) (?:{_PICTURE}|{_PICTURE_JOINER})*+ )
        | \.{{2,}}+ | -{{2,}}+ | [!?]++
        | [^{_BLANK}]
        """,
        re.VERBOSE,
    )


def tokenize(text: str, start: int = 0, clitics: bool = True) -> list[Word]:
    """The tokens of a text that begins at offset ``start`` of the input.

    Contractions stay whole, since only the parser can tell *nos* "in the" from *nos* "us". With
    ``clitics``, a verb is parted from its pronouns, which are shown with their hyphen.
    """
    tokens = []
    for found in _token_pattern().finditer(text):
        written, kind = found[0], found.lastgroup
        span = (start + found.start(), start + found.end())
        if kind:
            shown = written if kind == "plain" else "Internet" if kind == "address" else ""
            tokens.append(Word(written, span=span, shown=shown))
            continue
        form = _unwrapped(normalize("NFC", written.translate(_UNSET)))
        verb, *pronouns = split_clitics(form) if clitics and "-" in form else [form]
        spans = clitic_spans(written, span[0], 1 + len(pronouns)) if pronouns else [span]
        tokens.append(Word(verb, span=spans[0], shown=_shown(verb)))
        for pronoun, where in zip(pronouns, spans[1:], strict=True):
            tokens.append(Word(pronoun, span=where, shown="-" + pronoun))
    return tokens


def _unwrapped(form: str) -> str:
    """A word that runs over the end of a line, without the hyphen if that only parts syllables."""
    word, *rest = form.split() or [form]
    for piece in rest:
        joined = word[-20:] + piece.split("-")[0][:20]
        if piece[0] == "-" or (_PARTED_WORD.search(joined) and not _PARTED_VERB.search(joined)):
            word = word.removesuffix("-")
        word += piece
    return word


def _shown(form: str) -> str:
    if len(form) > _LONGEST_SHOWN:
        return form[: _LONGEST_SHOWN - 10] + form[-10:]
    if form[0] in "@#" and len(form) > 1:
        return form[1:].capitalize()
    if form[0] in "-+−–" and form[-1] not in "-+−–":  # A parser takes a sign for a dash.
        return form[1:]
    return form[0] if form[0] in "!?" else _SIGNS.get(form, form)
