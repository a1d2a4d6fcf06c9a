"""The trained network, run by ONNX Runtime: from a sentence's words to its tree and its roles.

`srlbook.experiments.raw_text.network` defines it. A sentence's result does not depend on the
sentences that are read with it.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from srlbook.corpus.records import ROOT, Argument
from srlbook.recipes.decoding import THRESHOLD
from srlbook.text.decoding import Frame, best_tree, phrases
from srlbook.text.spelling import Lemmatiser, Speller

NETWORKS = ("default", "accurate")
MODELS = Path(__file__).parents[1] / "models"
#: Follows the tag of a word that is a predicate.
PREDICATE = "*"
#: Words read at a time, and the most words among which a predicate looks for its arguments.
_BATCH, _WINDOW = 400, 200

Array = NDArray[Any]


class Tree(NamedTuple):
    """Each word's head and function, and which words are predicates."""

    heads: Sequence[int]
    functions: Sequence[str]
    predicates: Sequence[int]


class Analysis(NamedTuple):
    """What the network makes of a sentence. Each of the tree's predicates has a frame."""

    lemmas: list[str]
    tags: list[str]
    morphs: list[str]
    tree: Tree
    frames: list[Frame]


class _Reading(NamedTuple):
    """The first graph's outputs, by sentence. ``best`` has tags, morphs, heads and functions."""

    states: Array
    arcs: Array
    relations: Array
    best: Array
    rules: Array
    starts: Array


class Network:
    """The network in a folder that `srlbook.experiments.raw_text.export` wrote."""

    def __init__(self, folder: Path) -> None:
        self.classes = json.loads((folder / "vocabulary.json").read_bytes())
        self.speller = Speller(self.classes["pieces"])
        self.lemmatiser = Lemmatiser(self.classes["lemmas"], self.classes["verbs"])
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Batches are small; workers use more cores better.
        self._read, self._label = (
            onnxruntime.InferenceSession(folder / name, options, ["CPUExecutionProvider"])
            for name in ("read.onnx", "label.onnx")
        )
        self._tags = [tag.removesuffix(PREDICATE) for tag in self.classes["tags"]]
        self._predicate_tags = {n for n, tag in enumerate(self.classes["tags"]) if PREDICATE in tag}

    def starts(self, sentences: Sequence[Sequence[str]]) -> list[Array]:
        """For each word of each stretch of text, the chance that it starts a further sentence."""
        found: dict[int, Array] = {}
        for numbers, reading in self._readings(sentences):
            found.update(zip(numbers, reading.starts, strict=True))
        return [found[number] for number in range(len(sentences))]

    def analyse(
        self, sentences: Sequence[Sequence[str]], trees: Sequence[Tree] | None = None
    ) -> list[Analysis]:
        """The analysis of each sentence, given in the words of `srlbook.text.words`.

        With ``trees``, roles are found for their predicates, and by their heads and functions.
        """
        found = [Analysis([], [], [], Tree([], [], []), [])] * len(sentences)
        for numbers, reading in self._readings(sentences):
            for row, number in enumerate(numbers):
                found[number] = self._parsed(sentences[number], reading, row)
                if trees:
                    found[number] = found[number]._replace(tree=trees[number])
                    self._impose(trees[number], reading, row)
            self._add_frames([found[number] for number in numbers], reading)
        return found

    def _readings(self, sentences: Sequence[Sequence[str]]) -> Iterator[tuple[list[int], _Reading]]:
        """Batches of sentences of one length: their indices, and what the first graph says."""
        vectors = None
        if len(self._read.get_inputs()) > 1:
            from srlbook.text.encoder import encode

            vectors = encode(sentences)
        by_length = defaultdict(list)
        for number, words in enumerate(sentences):
            by_length[len(words)].append(number)
        by_length.pop(0, None)
        for length, equal in by_length.items():
            size = max(1, _BATCH // length)
            for numbers in (equal[at : at + size] for at in range(0, len(equal), size)):
                inputs: dict[str, Array] = {
                    "words": self.speller.describe([sentences[n] for n in numbers])
                }
                if vectors:
                    inputs["vectors"] = np.array([vectors[n] for n in numbers], np.float32)
                yield numbers, _Reading(*self._read.run(None, inputs))

    def _parsed(self, words: Sequence[str], reading: _Reading, row: int) -> Analysis:
        tag_numbers, morphs, heads, relations = reading.best[row].tolist()
        heads = best_tree(heads, reading.arcs[row])
        functions = [*map(self.classes["relations"].__getitem__, relations)]
        functions[heads.index(ROOT)] = "root"
        tags = [*map(self._tags.__getitem__, tag_numbers)]
        lemmas = [*map(self.lemmatiser.lemma, words, tags, reading.rules[row].tolist())]
        marked = (at for at, tag in enumerate(tag_numbers) if tag in self._predicate_tags)
        predicates = [at for at in marked if lemmas[at].endswith("r")]  # As all infinitives do.
        morphs = [*map(self.classes["morphs"].__getitem__, morphs)]
        return Analysis(lemmas, tags, morphs, Tree(heads, functions, predicates), [])

    def _impose(self, tree: Tree, reading: _Reading, row: int) -> None:
        """Put a given tree in the place of the parser's. An unknown function keeps its guess."""
        known = self.classes["relations"]
        reading.arcs[row] = 0
        for word, (head, function) in enumerate(zip(tree.heads, tree.functions, strict=True)):
            reading.arcs[row, word, word if head == ROOT else head] = 1
            if (name := function if function in known else function.partition(":")[0]) in known:
                reading.relations[row, word] = 0
                reading.relations[row, word, known.index(name)] = 1

    def _add_frames(self, batch: Sequence[Analysis], reading: _Reading) -> None:
        windows = defaultdict(list)
        for row, each in enumerate(batch):
            for predicate in each.tree.predicates:
                first = max(0, min(predicate - _WINDOW // 2, len(each.tags) - _WINDOW))
                windows[first].append((row, predicate))
        for first, asked in sorted(windows.items()):
            seen, (rows, predicates) = slice(first, first + _WINDOW), np.array(asked).T
            inputs = {"states": reading.states[:, seen], "relations": reading.relations[:, seen]}
            inputs |= {"arcs": reading.arcs[:, seen, seen]}
            inputs |= {"owners": rows, "predicates": predicates - first}
            roles, links = self._label.run(None, inputs)
            options: list[list[Argument]] = [[] for _ in asked]
            likely = roles > THRESHOLD
            for (frame, word, role), score in zip(
                np.argwhere(likely).tolist(), roles[likely].tolist(), strict=True
            ):
                name = self.classes["roles"][role + 1]
                options[frame].append(Argument(name, first + word, score))
            for (row, predicate), found, linked in zip(asked, options, links.tolist(), strict=True):
                batch[row].frames.append(phrases(predicate, found, [0.0] * first + linked))


@cache
def load_network(name: str = "default") -> Network:
    """The shipped network of this name: ``default`` or ``accurate``."""
    return Network(MODELS / name)
