"""Labelling from end to end, as a stream of batches that may run on workers."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice, zip_longest
from operator import itemgetter
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, overload

from srlbook.corpus.parses import Parse
from srlbook.corpus.records import Proposition
from srlbook.errors import InputError, Skip, warn
from srlbook.files import PathName
from srlbook.text.documents import Document, Documents, Parsed, Part, open_file, open_texts
from srlbook.text.network import NETWORKS, load_network
from srlbook.text.parser import Unparsed, label_trees, parse_and_label, split
from srlbook.text.passages import Passage
from srlbook.text.predicates import find_predicates
from srlbook.text.results import LabelledSentence, LabelledText
from srlbook.text.spacy_parser import parse_with

if TYPE_CHECKING:
    import pandas as pd

    from srlbook.labeler import RoleLabeler

T = TypeVar("T")
Model: TypeAlias = "PathName | RoleLabeler | None"

#: Characters of text labelled at a time, and such batches that each worker may be ahead.
_BATCH, _AHEAD = 80_000, 4
#: Seconds after which a run is long enough to show its progress.
_PATIENCE = 5


@dataclass(frozen=True)
class Options:
    """How to read and label a file. Without a ``source``, its format is found out.

    ``parser`` names a spaCy pipeline, and ``text_column`` the column of a table to label.
    """

    source: str | None = None
    lines: bool = False
    model: Model = None
    parser: str | None = None
    encoding: str | None = None
    text_column: str | None = None

    def open(self, path: PathName, named: bool = False, skip: Skip = warn) -> Documents:
        """The file's documents. See `open_file`."""
        return open_file(
            path,
            source=self.source,
            encoding=self.encoding,
            text_column=self.text_column,
            lines=self.lines,
            named=named,
            skip=skip,
        )


def load_labeler(model: Model = None) -> "RoleLabeler | str":
    """The labeller saved at a path, or the name of a shipped network, by default ``default``.

    A file is read once until it changes.
    """
    if not isinstance(model, str | os.PathLike):
        return model or "default"
    if model in NETWORKS and not os.path.isfile(model):
        return str(model)
    path = os.path.abspath(model)
    return _load(str(model), path, os.path.exists(path) and os.stat(path).st_mtime_ns)


@lru_cache(maxsize=2)
def _load(name: str, *_: object) -> "RoleLabeler":
    from srlbook.labeler import RoleLabeler  # scikit-learn is slow to import.

    return RoleLabeler.load(name)


def label_parses(
    parses: Sequence[Parse], model: Model = None, marked: Sequence[Sequence[Proposition]] = ()
) -> list[LabelledSentence]:
    """The parsed sentences with roles for their ``marked`` predicates, or for all where none is."""
    sentences = [
        (parse, given or find_predicates(parse.sentence))
        for parse, given in zip_longest(parses, marked)
    ]
    if not sentences:
        return []
    labeler = load_labeler(model)
    if isinstance(labeler, str):
        return label_trees(sentences, load_network(labeler))
    predicted = iter(labeler.predict(each for _, found in sentences for each in found))
    return [LabelledSentence.of(parse, islice(predicted, len(found))) for parse, found in sentences]


def _label_text(sentences: Sequence[Unparsed], options: Options) -> list[LabelledSentence]:
    if options.parser:
        return label_parses(parse_with(options.parser, sentences), options.model)
    labeler = load_labeler(options.model)
    if isinstance(labeler, str):
        return parse_and_label(sentences, load_network(labeler))
    found = parse_and_label(sentences, load_network())
    return label_parses([each.parse for each in found], labeler, [e.propositions for e in found])


@overload
def label(  # type: ignore[overload-overlap]
    text: str, *, model: Model = ..., parser: str | None = ..., lines: bool = ...
) -> LabelledText: ...
@overload
def label(
    text: "Iterable[str] | pd.DataFrame",
    *,
    model: Model = ...,
    parser: str | None = ...,
    lines: bool = ...,
    text_column: str | None = ...,
) -> list[LabelledText]: ...
def label(
    text: "str | Iterable[str] | pd.DataFrame",
    *,
    model: Model = None,
    parser: str | None = None,
    lines: bool = False,
    text_column: str | None = None,
) -> LabelledText | list[LabelledText]:
    """The predicates and semantic roles of each sentence of a Portuguese text.

    Several texts, or a frame, give a list with one result for each; ``text_column`` is needed
    if it is unclear which column to label. ``model`` is ``"accurate"``, or a labeller trained on
    UD trees, or its file. ``parser`` is the name or folder of a spaCy pipeline whose trees to use.
    With ``lines``, each line is one sentence. What cannot be labelled is left out, with a warning.
    """
    each, documents = open_texts(text, text_column, lines)
    found = {id(document): list[LabelledSentence]() for document in each}
    options = Options(lines=lines, model=model, parser=parser)
    sentence: LabelledSentence
    for document, sentence in label_parts(documents.parts, options):
        found[id(document)].append(sentence)
    results = [LabelledText(found[id(document)], document) for document in each]
    return results[0] if isinstance(text, str) else results


def _itself(sentence: LabelledSentence) -> Any:
    return sentence


def label_file(
    path: PathName, options: Options | None = None, then: Callable[[LabelledSentence], T] = _itself
) -> Iterator[T]:
    """The labelled sentences of a file, or what ``then`` makes of each. See `label_parts`."""
    options = options or Options()
    return (result for _, result in label_parts(options.open(path).parts, options, then))


def label_parts(
    parts: Iterable[Part],
    options: Options,
    then: Callable[[LabelledSentence], T] = _itself,
    skip: Skip = warn,
    progress: bool = False,
) -> Iterator[tuple[Document, T]]:
    """What ``then`` makes of each labelled sentence, with its document, lazily and in order.

    Memory does not grow with the input. Inside `srlbook.cluster.workers` the batches, and ``then``,
    run on the workers; batches are cut in the same places either way, so the results are equal.
    A sentence that is too long, or for which ``then`` raises `InputError`, goes to ``skip``.
    """
    joblib: Any = sys.modules.get("joblib")  # It is slow to import, and has no workers until then.
    jobs = joblib.effective_n_jobs(None) if joblib else 1
    work, batches = partial(_label_batch, then=then), _batches(parts)
    parallel = bar = None
    with ExitStack() as stack:
        # joblib would read on however slowly the results are taken, so it is given a few at a time.
        while window := list(islice(batches, 1 if jobs == 1 else _AHEAD * jobs)):
            tasks = [([part for _, part in batch], options) for batch in window]
            if len(window) > 1:
                parallel = parallel or stack.enter_context(joblib.Parallel(batch_size=1))
            if parallel:
                done = parallel(joblib.delayed(work)(*task) for task in tasks)
            else:
                done = [work(*task) for task in tasks]
            for batch, (results, skipped) in zip(window, done, strict=True):
                for error in skipped:
                    skip(error)
                yield from ((batch[number][0], result) for number, result in results)
                if progress and sum(len(part.text) + 20 for _, part in batch) >= _BATCH:
                    bar = stack.enter_context(_progress_bar()) if bar is None else bar
                if bar is not None:
                    bar.set_postfix(batch[-1][0].place, refresh=False)
                    bar.update(len(results))


def _progress_bar() -> Any:
    from tqdm import tqdm

    interval = 1 if sys.stderr.isatty() else _PATIENCE  # A log is not to be flooded.
    return tqdm(unit=" sentences", delay=_PATIENCE, mininterval=interval)


def _label_batch(
    batch: list[Passage | Parsed], options: Options, then: Callable[[LabelledSentence], T]
) -> tuple[list[tuple[int, T]], list[InputError]]:
    """Each sentence's result with the index of its part, and the errors for those left out."""
    skipped: list[InputError] = []
    texts = [number for number, part in enumerate(batch) if isinstance(part, Passage)]
    given = {number: part for number, part in enumerate(batch) if isinstance(part, Parsed)}
    passages = [part for part in batch if isinstance(part, Passage)]
    # spaCy's pipelines were trained with pronouns left on their verbs.
    unparsed = split(passages, options.lines, skipped.append, clitics=not options.parser)
    parses, marked = [part.parse for part in given.values()], [p.marked for p in given.values()]
    numbers = [texts[each.number] for each in unparsed] + list(given)
    sentences = _label_text(unparsed, options) if unparsed else []
    sentences += label_parses(parses, options.model, marked)
    results = []
    for number, sentence in sorted(zip(numbers, sentences, strict=True), key=itemgetter(0)):
        try:
            results.append((number, then(sentence)))
        except InputError as error:
            skipped.append(batch[number].error(error.cause, sentence.start))
    return results, skipped


def _batches(parts: Iterable[Part]) -> Iterator[list[Part]]:
    batch, size = [], 0
    for part in parts:
        batch.append(part)
        size += len(part[1].text) + 20  # Even a blank line takes room.
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
