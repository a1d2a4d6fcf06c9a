"""PropBank.Br's columns: the ten of the thesis's Table 2, and the two files that they join."""

from collections.abc import Iterable, Iterator

from srlbook.corpus.columns import EMPTY, Columns, bracket_column, sentence_lines
from srlbook.corpus.constituents import BracketError, parse_brackets
from srlbook.corpus.dependencies import with_dependencies
from srlbook.corpus.props import VERB, head_block
from srlbook.corpus.records import Annotated, Argument, Proposition, Sentence, Span, tree_fault
from srlbook.errors import InputError
from srlbook.files import PathName, read_lines, source_name, write_atomically

COLUMNS = ("ID", "FORM", "LEMMA", "GPOS", "MORF", "DTREE", "FUNC", "CTREE", "PRED", "ARG")
#: The first nine, under the names that all layouts share.
NAMES = ("ID", "FORM", "LEMMA", "POS", "FEAT", "HEAD", "DEPREL", "CTREE", "PRED")
#: Section 3.1: (form, tag, morphology) as distributed, and the tag and morphology they become.
CORRECTIONS = {
    ("existente", "vp", "V|PCP|F|S"): ("v-pcp", "F|S"),
    ("peemedebistas", "n", "M|R"): ("n", "M|P"),
}
_FAULTY_MORPHS = frozenset(morph for _, _, morph in CORRECTIONS)


def read_propbank(
    path: PathName, *more: PathName, encoding: str | None = None, correct: bool = True
) -> list[Proposition]:
    """The propositions of one or more files in PropBank.Br's columns.

    A block holds one proposition, or a whole sentence with one ARG column for each predicate. Text
    that is yet to be labelled may leave ARG out. ``correct`` mends the two errors that the thesis
    mends in section 3.1.
    """
    files = (
        parse_propbank(read_lines(p, encoding), source_name(p), correct) for p in (path, *more)
    )
    return [found for each in files for found in each]


def parse_propbank(text: Iterable[str], source: str, correct: bool = True) -> Iterator[Proposition]:
    """The propositions in some lines; errors name them as ``source``."""
    for block in sentence_lines(text, source):
        yield from from_columns(Columns(block, NAMES, source), correct)[1]


def from_columns(table: Columns, correct: bool = True) -> tuple[Sentence, list[Proposition]]:
    """A sentence with Bosque's tags and either tree or both, and its propositions."""
    sentence, propositions = _sentence(table, correct), list[Proposition]()
    for token, name, spans in table.predicates():
        lemma = name.rsplit(".", 1)[0] or sentence.lemmas[token]
        sense = name if "." in name else table.get("SENSE", table.blank)[token]
        roles = [span for span in spans if span.role.removeprefix("C-") != VERB]
        arguments = tuple([Argument(span.role, _head(sentence, span)) for span in roles])
        on_spans = "HEAD" not in table or any(end > start + 1 for _, start, end in roles)
        sense = "" if sense in EMPTY else sense if "." in sense else f"{lemma}.{sense}"
        if sense or on_spans:
            propositions.append(
                Annotated(sentence, token, lemma, arguments, sense, spans * on_spans)
            )
        else:
            propositions.append(Proposition(sentence, token, lemma, arguments))
    return sentence, propositions


def _sentence(table: Columns, correct: bool) -> Sentence:
    forms, lemmas, tags, morphs = (table[name] for name in NAMES[1:5])
    brackets = table.get("CTREE", ())
    if correct and not _FAULTY_MORPHS.isdisjoint(morphs):
        mended = (CORRECTIONS.get(t, t[1:]) for t in zip(forms, tags, morphs, strict=True))
        tags, morphs = zip(*mended, strict=True)
    if not brackets:  # CoNLL-2009 has another sign for an empty cell.
        morphs = tuple(["-" if morph == "_" else morph for morph in morphs])
    for token, number in enumerate(table.get("HEAD", ())):
        if not number.isdecimal() or len(number) > 9:
            raise table.error(token, f"DTREE should be a token's ID or 0, not {number!r}")
    heads = tuple([int(number) - 1 for number in table.get("HEAD", ())])
    sentence = Sentence(forms, lemmas, tags, morphs, heads, table.get("DEPREL", ()), brackets)
    if fault := tree_fault(heads):
        raise table.error(*fault)
    try:
        parse_brackets(brackets)
    except BracketError as error:
        raise table.error(error.token, str(error)) from None
    return sentence if heads else with_dependencies(sentence)


def _head(sentence: Sentence, span: Span) -> int:
    """The span's highest word."""
    words = range(span.start, span.end)
    return min(words, key=lambda at: (sentence.tags[at] == "pu", len(sentence.ancestors(at))))


def format_propbank(proposition: Proposition) -> str:
    """One block of ten tab-separated columns, with the blank line that ends it."""
    sentence = proposition.sentence
    if not sentence.brackets:
        raise InputError("PropBank.Br's columns need a constituent tree; this sentence has none")
    name = getattr(proposition, "sense", "") or proposition.lemma
    spans = getattr(proposition, "spans", ()) or head_block(proposition).frames[0].spans
    tokens = range(len(sentence))
    columns = (
        [str(token + 1) for token in tokens],
        sentence.forms,
        sentence.lemmas,
        sentence.tags,
        sentence.morphs,
        [str(head + 1) for head in sentence.heads],
        sentence.functions,
        sentence.brackets,
        [name if token == proposition.predicate else "-" for token in tokens],
        bracket_column(spans, len(sentence)),
    )
    return "".join("\t".join(row) + "\n" for row in zip(*columns, strict=True)) + "\n"


def write_propbank(propositions: Iterable[Proposition], path: PathName) -> None:
    """Write propositions as UTF-8, one block each."""
    with write_atomically(path) as stream:
        stream.writelines(format_propbank(each).encode() for each in propositions)
