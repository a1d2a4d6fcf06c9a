"""Teaching, distilling and exporting the network, at a tiny size."""

import random

import numpy as np
import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("onnx")

from test_text_transfer import BOSQUE, GOLD, UD  # noqa: E402
from trees import labelled  # noqa: E402

from srlbook.experiments.raw_text import lessons, training  # noqa: E402
from srlbook.experiments.raw_text.export import export  # noqa: E402
from srlbook.experiments.raw_text.network import Network, Shape  # noqa: E402
from srlbook.text import network as runtime  # noqa: E402
from srlbook.text.encoder import _as_written  # noqa: E402
from srlbook.text.spelling import Speller  # noqa: E402

CLASSES = {
    "tags": ["DET", "NOUN", "AUX", "ADP", "PROPN", "PUNCT", "VERB*", "AUX*"],
    "morphs": ["-"],
    "lemmas": [("", ""), ("ido", "er"), ("c", "d"), ("e", "f"), ("g", "h")],
    "starts": [False, True],
    "relations": sorted(set(UD.sentence.functions)),
    "roles": ["", "A0", "A1", "A2", "AM-TMP"],
    "verbs": ["vender"],
}
SIZES = {name: len(values) for name, values in CLASSES.items()} | {"states": 48}
SCHEDULE = training.Schedule(epochs=2, words=10, rate=0.01, decay=0)
[LESSON] = lessons.gold_lessons([UD], CLASSES, [GOLD], {BOSQUE: UD})


def shown(frame):
    """Each word's role as a head, or "?" where the lesson does not know it."""
    return [CLASSES["roles"][row.argmax()] if row.any() else "?" for row in frame["roles"]]


def test_a_lesson_has_the_corpus_roles_on_the_networks_words():
    assert LESSON.words[7] == "no"
    assert shown(LESSON.frames[3]) == ["", "A1", "", "", "", "A0", "", "", "AM-TMP", ""]
    assert LESSON.frames[3]["edges"].argmax(1).tolist() == [1, 2, 0, 0, 1, 2, 2, 1, 2, 0]
    assert LESSON.targets["arcs"].argmax(1).tolist() == [1, 3, 3, 3, 5, 3, 5, 8, 3, 3]


def test_a_tree_alone_teaches_only_the_roles_that_it_implies():
    copula = labelled("Ana/médica/nsubj é=ser/médica/cop/Fin médica//root").parse
    passive, linked = lessons.gold_lessons([UD, copula], CLASSES)
    assert shown(passive.frames[3]) == ["", "A1", "?", "?", "", "A0", "", "?", "?", "?"]
    assert shown(linked.frames[1]) == ["A1", "?", "A2"]
    filled = lessons.corrected(LESSON, passive)
    assert shown(filled.frames[3]) == shown(LESSON.frames[3])


def test_a_run_on_marks_the_second_sentence():
    lesson = lessons.run_on([("Ana", "saiu", "."), ("Rui", "veio")], random.Random(0))
    assert np.array(lesson.words)[lesson.targets["starts"] == 1].tolist() == ["Rui"]


def test_the_encoder_reads_pronouns_on_their_verbs_and_no_shouting():
    assert _as_written(["DISSE", "-LHE", "-5"]) == ("Disse-", "lhe", "-5")


def trained(shape, lesson, checkpoint, vectors=None, epochs=None):
    torch.manual_seed(0)
    network = Network(shape, SIZES, torch.zeros(1, 4))
    run = training.train(
        network, lambda _: [lesson] * 40, SCHEDULE, Speller({}), checkpoint, vectors
    )
    list(zip(range(epochs or SCHEDULE.epochs), run, strict=False))
    return network


def test_a_student_learns_from_its_teacher_and_runs_without_torch(tmp_path):
    vectors = {LESSON.words: np.random.default_rng(0).normal(size=(10, 16)).astype(np.float16)}
    teacher = trained(Shape(16, 8, 24, 1, 16, 2, 0.0), LESSON, tmp_path / "teacher.pt", vectors)
    [taught] = training.teach(teacher, vectors, Speller({}), CLASSES)
    shape = Shape(0, 32, 56, 1, 24, 1, 0.0)
    trained(shape, taught, tmp_path / "student.pt", epochs=1)  # It is interrupted, and goes on.
    student = trained(shape, taught, tmp_path / "student.pt")
    assert torch.load(tmp_path / "student.pt")[0] == SCHEDULE.epochs
    export(student, CLASSES | {"pieces": {}}, tmp_path / "model")
    [found] = runtime.Network(tmp_path / "model").analyse([LESSON.words])
    assert found.tree.heads == [1, 3, 3, -1, 5, 3, 5, 8, 3, 3]
    phrases = [(each.role, words) for each, words in found.frames[0]]
    assert phrases == [("A1", range(2)), ("A0", range(4, 7)), ("AM-TMP", range(7, 9))]
