"""From text to scored triples: label it, propose triples, judge them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from srlbook.corpus.parses import Parse
from srlbook.errors import InputError
from srlbook.openie.candidates import Candidate, Proposal
from srlbook.openie.evidence import evidence
from srlbook.openie.judge import Judge, shipped_judge
from srlbook.openie.pattern import pattern_triples
from srlbook.openie.results import Extraction, Extractions, Part
from srlbook.openie.roles import role_triples
from srlbook.openie.settings import EXTRACTORS, MIN_SCORE
from srlbook.syntax.clauses import noun_phrase
from srlbook.text.documents import open_texts
from srlbook.text.language import is_portuguese
from srlbook.text.pipeline import Model, Options, label_parts
from srlbook.text.results import LabelledSentence

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Extractor:
    """A function from a labelled sentence to its triples. `extract` explains the settings."""

    name: str = EXTRACTORS[0]
    min_score: float = MIN_SCORE
    names_only: bool = False
    judge: Judge | None = None
    reported: bool = False

    def __post_init__(self) -> None:
        if self.name not in EXTRACTORS:
            raise InputError(
                f"unknown extractor {self.name!r}; choose from {', '.join(EXTRACTORS)}"
            )
        if not 0 <= self.min_score <= 1:
            raise InputError(f"the minimum score must lie between 0 and 1, not {self.min_score}")

    def __call__(self, labelled: LabelledSentence) -> list[Extraction]:
        if not is_portuguese(labelled.text):
            raise InputError("skipped: not Portuguese")
        return self.triples(labelled)

    def triples(self, labelled: LabelledSentence) -> list[Extraction]:
        """The same for a sentence that is known to be Portuguese."""
        return self.rate(list(filter(self._is_wanted, self.propose(labelled))), labelled)

    def _is_wanted(self, proposal: Proposal) -> bool:
        hedged = proposal.commitment.status in ("reported", "possible")
        return proposal.stands_alone or (self.reported and hedged)

    def propose(self, labelled: LabelledSentence) -> list[Proposal]:
        """A sentence's triples before any is judged, whatever the text makes of them."""
        sentence = labelled.parse.sentence
        if self.name == "pattern":
            return pattern_triples(sentence, self.names_only)
        found = role_triples(labelled)
        return [each for each in found if not self.names_only or each.triple.has_names(sentence)]

    def rate(self, proposals: Sequence[Proposal], labelled: LabelledSentence) -> list[Extraction]:
        """The proposals that score enough, as text."""
        if not proposals:
            return []
        judge, parse = self.judge or shipped_judge(), labelled.parse
        rivals = [each.triple for each in role_triples(labelled)] if "roles" in judge.groups else []
        shown = list({each.basis: 0 for each in proposals if isinstance(each.basis, Candidate)})
        facts = [evidence(each, labelled, rivals, judge.groups) for each in shown]
        scores = dict(zip(shown, judge.scores(facts).round(3).tolist(), strict=True))
        found = []
        for triple, (negated, status, speaker, _), basis in proposals:
            score = scores[basis] if isinstance(basis, Candidate) else basis
            if score < self.min_score or not (parts := _parts(triple, parse)):
                continue
            source = implied = None
            if speaker is not None:
                inner = [*triple.arg1, *triple.rel][-1]
                source = _part(noun_phrase(parse.sentence, speaker, inner), parse).text
            if not triple.rel:
                implied = "são" if "=Plur" in parse.sentence.morphs[triple.arg1[0]] else "é"
            found.append(Extraction(parse.text, score, *parts, negated, status, source, implied))
        return found


def _parts(triple: Candidate, parse: Parse) -> tuple[Part, Part, Part] | None:
    """The triple's text. A contraction that two parts share goes whole to one of them."""
    spans = parse.spans
    arg1, rel, arg2 = triple
    if len(arg1) > 1 and arg1[0] and spans[arg1[0]] == spans[arg1[0] - 1]:
        arg1 = arg1[1:]
    if not rel:
        first = _part(arg1, parse)
        return first, Part("", first.end, first.end), _part(arg2, parse)
    if spans[rel[-1]] == spans[arg2[0]]:
        rel, arg2 = (rel[:-1], arg2) if len(arg2) == 1 else (rel, arg2[1:])
    return (_part(arg1, parse), _part(rel, parse), _part(arg2, parse)) if rel else None


def _part(tokens: Sequence[int], parse: Parse) -> Part:
    start, end = parse.extent(tokens)
    return Part(parse.between(start, end), start, end)


def extract(
    text: "str | Iterable[str] | pd.DataFrame",
    *,
    extractor: str = EXTRACTORS[0],
    min_score: float = MIN_SCORE,
    names_only: bool = False,
    lines: bool = False,
    model: Model = None,
    parser: str | None = None,
    judge: Judge | None = None,
    reported: bool = False,
    text_column: str | None = None,
) -> Extractions | list[Extractions]:
    """The (argument, relation, argument) triples of a Portuguese text, with scores and offsets.

    Each is true to the text when read alone; ``reported`` adds, marked, those that the text only
    reports or holds possible. ``extractor`` is ``roles``, which builds triples from semantic roles,
    or ``pattern``, the method of Souza and Claro. Triples that the ``judge`` scores below
    ``min_score`` are dropped, and with ``names_only`` so are those without a proper name in each
    argument. Several texts or a frame, and the other settings, are as in `label`.
    """
    triples_of = Extractor(extractor, min_score, names_only, judge, reported)
    each, documents = open_texts(text, text_column, lines)
    found = {id(document): list[Extraction]() for document in each}
    options = Options(lines=lines, model=model, parser=parser)
    for document, triples in label_parts(documents.parts, options, triples_of):
        found[id(document)] += triples
    results = [Extractions(found[id(document)], document) for document in each]
    return results[0] if isinstance(text, str) else results
