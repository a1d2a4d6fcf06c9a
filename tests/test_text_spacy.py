"""The spaCy component, and spaCy pipelines as parsers."""

import pytest
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from srlbook import InputError, RoleLabeler, label

#: Lemma, tag, function and the head's form, for "He told him the truth".
KNOWN = {
    "Ele": ("ele", "PRON", "nsubj", "disse-lhe"),
    "disse-lhe": ("disse-lhar", "VERB", "ROOT", "disse-lhe"),
    "a": ("o", "DET", "det", "verdade"),
    "verdade": ("verdade", "NOUN", "obj", "disse-lhe"),
    "\n": ("\n", "SPACE", "dep", "disse-lhe"),
    ".": (".", "PUNCT", "punct", "\n"),
}


@Language.component("table_parser", assigns=["token.dep"])
def table_parser(doc):
    """Parses as spaCy's Portuguese pipelines do: pronouns stay on verbs, and spoil their lemmas."""
    for token in doc:
        token.lemma_, token.pos_, token.dep_, head = KNOWN[token.text]
        token.head = next((each for each in doc if each.text == head), token)
    return doc


def roles(doc):
    return [(span.label_, span.text) for span in doc.spans["roles"]]


def test_the_component_labels_batches_with_and_without_trees():
    nlp = spacy.blank("pt")
    nlp.add_pipe("srlbook")
    parsed = table_parser(nlp.make_doc("Ele disse-lhe a verdade\n."))
    texts = ["Rui saiu. Ana vendeu\no barco.", parsed, ""]
    plain, parsed, empty = nlp.pipe(texts, batch_size=2)
    assert roles(plain)[-3:] == [("A0", "Ana"), ("V", "vendeu"), ("A1", "o barco")]
    [told] = parsed._.roles[0]["predicates"]
    assert [each["text"] for each in told["arguments"]] == ["Ele", "lhe", "a verdade"]
    assert (told["lemma"], empty._.roles) == ("dizer", [])
    assert Doc(nlp.vocab).from_bytes(plain.to_bytes())._.roles[1]["start"] == 10
    assert roles(nlp(texts[0])) == roles(plain)


def test_a_saved_pipeline_carries_its_model(tmp_path):
    [taught] = label("Ana vendeu o barco.")[0].propositions
    renamed = taught.with_arguments(each._replace(role="A4") for each in taught.arguments)
    RoleLabeler("thesis").fit([renamed] * 9).save(tmp_path / "own.srl")
    pipeline = spacy.blank("pt")
    pipeline.add_pipe("srlbook", config={"model": str(tmp_path / "own.srl")})
    pipeline.to_disk(tmp_path / "saved")
    content = pipeline.to_bytes()
    (tmp_path / "own.srl").unlink()
    from_bytes = spacy.util.load_model_from_config(pipeline.config).from_bytes(content)
    for each in (spacy.load(tmp_path / "saved"), from_bytes):
        doc = each("Ana vendeu o barco.")
        assert [span.label_ for span in doc.spans["roles"]] == ["A4", "V", "A4"]


def test_a_pipeline_as_the_parser(tmp_path):
    nlp = spacy.blank("pt")
    nlp.add_pipe("table_parser")
    nlp.to_disk(tmp_path)
    blank, sentence = label("\nEle disse-lhe a verdade.", parser=str(tmp_path), lines=True)
    assert (blank.text, sentence.parse.sentence.heads) == ("", (1, -1, 1, 4, 1, 1))
    assert sentence.parse.sentence.morphs[0] == "-"  # The network would have given one.
    found = [(each.role, each.text) for each in sentence.predicates[0].arguments]
    assert found == [("A0", "Ele"), ("A2", "lhe"), ("A1", "a verdade")]


def test_pipelines_that_cannot_be_used(tmp_path):
    with pytest.raises(InputError, match="pt_nonesuch: cannot be loaded"):
        label("Ana saiu.", parser="pt_nonesuch")
    spacy.blank("pt").to_disk(tmp_path)
    with pytest.raises(InputError, match="no dependency parser"):
        label("Ana saiu.", parser=str(tmp_path))
