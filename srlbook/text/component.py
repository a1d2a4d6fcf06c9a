"""The spaCy component: ``nlp.add_pipe("srlbook")``.

spaCy imports this module whenever it makes a pipeline, so the rest is imported only when needed.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

Doc.set_extension("roles", default=None, force=True)
_MODEL = "labeler.srl"


class RoleComponent:
    """Sets ``doc._.roles``: for each sentence, the object that ``srlbook label --to jsonl`` writes.

    Predicates and arguments are also in ``doc.spans["roles"]``, labelled ``V`` or with their role.
    The document's own parse is used; one that has none is parsed by the network.
    A pipeline that is saved takes the labeller named by ``model`` with it.
    """

    def __init__(self, model: str | None = None) -> None:
        self.model: Any = model

    def to_disk(self, path: str | Path, exclude: object = ()) -> None:
        from srlbook.text.pipeline import load_labeler

        Path(path).mkdir(exist_ok=True)
        if isinstance(labeler := load_labeler(self.model), str):
            (Path(path) / _MODEL).unlink(missing_ok=True)
        else:
            labeler.save(Path(path) / _MODEL)

    def from_disk(self, path: str | Path, exclude: object = ()) -> Self:
        from srlbook.text.pipeline import load_labeler

        if (Path(path) / _MODEL).exists():
            self.model = load_labeler(Path(path) / _MODEL)
        return self

    def to_bytes(self, exclude: object = ()) -> bytes:
        with TemporaryDirectory() as folder:
            self.to_disk(folder)
            return b"".join(saved.read_bytes() for saved in Path(folder).iterdir())

    def from_bytes(self, content: bytes, exclude: object = ()) -> Self:
        with TemporaryDirectory() as folder:
            if content:
                (Path(folder) / _MODEL).write_bytes(content)
            return self.from_disk(folder)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        """The documents with their roles, labelled ``batch_size`` at a time."""
        from srlbook.text.pipeline import label, label_parses
        from srlbook.text.spacy_parser import parses_of

        for batch in minibatch(docs, batch_size):
            trees = [parses_of(doc) if doc.has_annotation("DEP") else None for doc in batch]
            texts = [doc.text for doc, own in zip(batch, trees, strict=True) if own is None]
            from_text = iter(label(texts, model=self.model))
            from_trees = iter(label_parses([p for own in trees for p in own or ()], self.model))
            for doc, own in zip(batch, trees, strict=True):
                sentences = next(from_text) if own is None else [*islice(from_trees, len(own))]
                doc._.roles = [sentence.to_dict() for sentence in sentences]
                spans = [
                    doc.char_span(phrase.start, phrase.end, phrase.role, alignment_mode="expand")
                    for sentence in sentences
                    for predicate in sentence.predicates
                    for phrase in predicate.in_order()
                ]
                doc.spans["roles"] = [span for span in spans if span is not None]
                yield doc


@Language.factory("srlbook", default_config={"model": None}, assigns=["doc._.roles", "doc.spans"])
def make_component(nlp: Language, name: str, model: str | None) -> RoleComponent:
    """The component, with the ``model`` that `srlbook.label` would take."""
    return RoleComponent(model)
