"""Train the accurate model and its student, the default one.

    python -m srlbook.experiments.raw_text.train WORK srlbook/models

The folder ``WORK`` takes the encoder's vectors and a checkpoint after each epoch, about 5 GB. Run
again with the same folder, the command goes on where it stopped.
"""

import argparse
import pickle
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import torch
from tqdm import tqdm

from srlbook.corpus.splits import load_splits
from srlbook.experiments.raw_text import texts, vocabulary
from srlbook.experiments.raw_text.export import export
from srlbook.experiments.raw_text.lessons import Lesson, corrected, gold_lessons, run_on
from srlbook.experiments.raw_text.network import Network, Shape
from srlbook.experiments.raw_text.training import Schedule, Vectors, Words, teach, train
from srlbook.files import write_atomically
from srlbook.text.encoder import encode, load_encoder
from srlbook.text.spelling import Speller

T = TypeVar("T")

TEACHER = Shape(2048, hints=48, width=224, layers=2, role_width=160, role_readers=3, dropout=0.3)
# Exporting adds two units to each LSTM, and multiples of 32 run fastest.
STUDENT = Shape(0, hints=128, width=158, layers=3, role_width=124, role_readers=1, dropout=0.1)
TEACHER_SCHEDULE = Schedule(epochs=20, words=3_000, rate=4e-3, decay=0.1)
STUDENT_SCHEDULE = Schedule(epochs=24, words=4_000, rate=3e-3, decay=0.05)
#: From a logistic regression of being right on the log odds of a role, on validation.
CALIBRATIONS = {TEACHER: (0.53, -0.23), STUDENT: (0.6, -0.43)}
#: Sentences encoded at a time, and the most words of one that is joined to another.
_CHUNK, _SHORT = 1_500, 16


class Workshop:
    """The steps of training, each kept in a folder when it is done."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.classes, self.newspapers, self.tweets = self._kept("gold", _gold)
        self.plain = self._kept("plain", texts.plain_sentences)
        self.practice = texts.practice_sentences()
        self.pieces, self.table = self._kept("pieces", self._pieces)
        self.speller = Speller(self.pieces)

    def _kept(self, name: str, make: Callable[[], T]) -> T:
        path = self.folder / f"{name}.pickle"
        if not path.exists():
            with write_atomically(path) as stream:
                pickle.dump(make(), stream)
        return pickle.loads(path.read_bytes())

    def _pieces(self) -> tuple[dict[str, float], Any]:
        sentences = [each.words for each in self.newspapers + self.tweets] + self.plain
        words = [word for sentence in sentences for word in sentence]
        return vocabulary.pieces(load_encoder(), words + vocabulary.wordnet_lemmas())

    def vectors(self, name: str, sentences: Sequence[Words]) -> Iterator[Vectors]:
        """The encoder's vectors, for some of the sentences at a time."""
        ordered = sorted(dict.fromkeys(sentences), key=len)
        for start in tqdm(range(0, len(ordered), _CHUNK), f"Encoding {name}", disable=None):
            chunk = ordered[start : start + _CHUNK]
            found = self._kept(f"vectors-{name}-{start}", lambda chunk=chunk: encode(chunk))  # type: ignore[misc]
            yield dict(zip(chunk, found, strict=True))

    def network(self, shape: Shape) -> Network:
        """An untrained network."""
        torch.manual_seed(0)
        sizes = {name: len(values) for name, values in self.classes.items()}
        return Network(shape, sizes | {"states": 2 * TEACHER.width}, torch.from_numpy(self.table))

    def teacher_epoch(self, rng: random.Random) -> list[Lesson]:
        """All sentences with annotated roles, and a third of the others."""
        return [
            each
            for each in self.newspapers + self.tweets
            if rng.random() < 1 / 3 or any(f["edges"].any(1).all() for f in each.frames.values())
        ]

    def teacher(self) -> Network:
        """The accurate model's network, trained on trees and roles."""
        sentences = [each.words for each in self.newspapers + self.tweets]
        vectors = {k: v for some in self.vectors("gold", sentences) for k, v in some.items()}
        return self._trained("teacher", TEACHER, TEACHER_SCHEDULE, self.teacher_epoch, vectors)

    def taught(self, teacher: Network) -> list[Lesson]:
        """The student's lessons: the teacher's outputs, with the gold ones where there are any."""
        gold = {each.words: each for each in self.newspapers + self.tweets}
        lessons = []
        for name, sentences in (
            ("gold", [*gold]),
            ("plain", self.plain),
            ("practice", self.practice),
        ):
            for vectors in self.vectors(name, sentences):
                for lesson in teach(teacher, vectors, self.speller, self.classes):
                    known = gold.get(lesson.words)
                    lessons += [corrected(lesson, known) if known else lesson]
        return lessons

    def student(self, lessons: list[Lesson]) -> Network:
        """The default model's network. It also learns where sentences start."""
        practice = set(self.practice)
        lessons = lessons + [each for each in lessons if each.words in practice]
        short = [each.words for each in lessons if len(each.words) <= _SHORT]

        def epoch(rng: random.Random) -> list[Lesson]:
            pairs = (run_on(rng.sample(short, 2), rng) for _ in range(len(short) // 8))
            return [*lessons, *pairs]

        return self._trained("student", STUDENT, STUDENT_SCHEDULE, epoch)

    def _trained(
        self,
        name: str,
        shape: Shape,
        schedule: Schedule,
        epoch: Callable[[random.Random], list[Lesson]],
        vectors: Vectors | None = None,
    ) -> Network:
        network, checkpoint = self.network(shape), self.folder / f"{name}.pt"
        losses = train(network, epoch, schedule, self.speller, checkpoint, vectors)
        for loss in (bar := tqdm(losses, f"Training the {name}", schedule.epochs, disable=None)):
            bar.set_postfix(loss=loss)
        return network

    def export(self, network: Network, folder: Path) -> None:
        """Write a network where `srlbook.text.network` can read it."""
        pieces = {} if network.shape.encoder else self.pieces
        verbs = vocabulary.without_misspelt(self.classes["verbs"])
        known = self.classes | {"pieces": pieces, "verbs": verbs}
        export(network, known, folder, CALIBRATIONS[network.shape])


def _gold() -> tuple[dict[str, list[Any]], list[Lesson], list[Lesson]]:
    propositions, parses = load_splits("full").development, texts.newspapers()
    classes = vocabulary.classes(parses, propositions)
    newspapers = gold_lessons(parses, classes, propositions, texts.references("development"))
    tweets = gold_lessons(texts.tweets(), classes)
    for each in tweets:  # Their treebank writes morphology otherwise.
        del each.targets["morphs"]
    return classes, newspapers, tweets


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the two models for raw text.")
    parser.add_argument("work", type=Path, help="a folder for vectors and checkpoints")
    parser.add_argument("output", type=Path, help="where to write accurate/ and default/")
    args = parser.parse_args()
    workshop = Workshop(args.work)
    teacher = workshop.teacher()
    workshop.export(teacher, args.output / "accurate")
    workshop.export(workshop.student(workshop.taught(teacher)), args.output / "default")
