"""The spaCy component: ``nlp.add_pipe("srlbook")``.

spaCy imports this module whenever it makes a pipeline, so the rest is imported only when needed.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc

Doc.set_extension("roles", default=None, force=True)
_MODEL = "labeler.srl"


class RoleComponent:
    """Sets ``doc._.roles``: for each sentence, the object that ``srlbook label --to jsonl`` writes.

    Predicates and arguments are also in ``doc.spans["roles"]``, labelled ``V`` or with their role.
    The document's own parse is used; one that has none is parsed by the shipped parser.
    A pipeline that is saved takes the labeller named by ``model`` with it.
    """

    def __init__(self, nlp: Language, model: str | None = None) -> None:
        from srlbook.text.verbs import Lexicon

        self.lexicon = Lexicon.from_meta(nlp.meta)
        self.model: Any = model

    def to_disk(self, path: str | Path, exclude: object = ()) -> None:
        from srlbook.text.pipeline import load_labeler

        Path(path).mkdir(exist_ok=True)
        if self.model:
            load_labeler(self.model).save(Path(path) / _MODEL)
        else:
            (Path(path) / _MODEL).unlink(missing_ok=True)

    def from_disk(self, path: str | Path, exclude: object = ()) -> Self:
        from srlbook.text.pipeline import load_labeler

        if (Path(path) / _MODEL).exists():
            self.model = load_labeler(Path(path) / _MODEL)
        return self

    def to_bytes(self, exclude: object = ()) -> bytes:
        with TemporaryDirectory() as folder:
            self.to_disk(folder)
            return (Path(folder) / _MODEL).read_bytes() if self.model else b""

    def from_bytes(self, content: bytes, exclude: object = ()) -> Self:
        with TemporaryDirectory() as folder:
            if content:
                (Path(folder) / _MODEL).write_bytes(content)
            return self.from_disk(folder)

    def __call__(self, doc: Doc) -> Doc:
        from srlbook.text.parser import load_parser, parses_of
        from srlbook.text.pipeline import label_parses, load_labeler

        if doc.has_annotation("DEP"):
            parses = parses_of(doc, self.lexicon)
        else:
            parses = load_parser().parse(doc.text)
        sentences = label_parses(parses, load_labeler(self.model))
        doc._.roles = [sentence.to_dict() for sentence in sentences]
        spans = [
            doc.char_span(phrase.start, phrase.end, phrase.role, alignment_mode="expand")
            for sentence in sentences
            for predicate in sentence.predicates
            for phrase in predicate.in_order()
        ]
        doc.spans["roles"] = [span for span in spans if span is not None]
        return doc


@Language.factory("srlbook", default_config={"model": None}, assigns=["doc._.roles", "doc.spans"])
def make_component(nlp: Language, name: str, model: str | None) -> RoleComponent:
    """The component, with the default labeller or the one saved at ``model``."""
    return RoleComponent(nlp, model)
