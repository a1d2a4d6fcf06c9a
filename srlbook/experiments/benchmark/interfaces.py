"""What each public function and each command costs, on input of a given size."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import srlbook
from srlbook.corpus.records import Proposition, Sentence
from srlbook.experiments.benchmark.meter import Usage, cpu_seconds, usage_of, write_long_text
from srlbook.labeler import RoleLabeler

_TRAINED = ("thesis", "linear")


def enlarge(propositions: Sequence[Proposition], copies: int) -> list[Proposition]:
    """That many copies of a corpus. Each spells its nouns, names and adjectives anew, so that the
    number of columns grows too."""

    @cache
    def respelt(sentence: Sentence, copy: int) -> Sentence:
        endings = [str(copy or "") * (tag in ("n", "prop", "adj")) for tag in sentence.tags]
        forms, lemmas = (
            tuple(map(str.__add__, words, endings)) for words in (sentence.forms, sentence.lemmas)
        )
        return replace(sentence, forms=forms, lemmas=lemmas)

    return [
        replace(each, sentence=respelt(each.sentence, copy))
        for copy in range(copies)
        for each in propositions
    ]


def _write_text(path: Path, propositions: Sequence[Proposition]) -> None:
    """As many words of running text as the propositions' sentences have."""
    distinct = dict.fromkeys(each.sentence.forms for each in propositions)
    sentences = [" ".join(forms).replace("_", " ") for forms in distinct]
    write_long_text(path, sentences, sum(len(each.split()) for each in sentences))


def time_functions(propositions: Sequence[Proposition]) -> dict[str, float]:
    """The CPU seconds of each function in this process, on the propositions or on their text."""
    with TemporaryDirectory() as name:
        corpus, text, model = (Path(name, each) for each in ("corpus.conll", "text.txt", "model"))
        _write_text(text, propositions)
        labelers = {recipe: RoleLabeler(recipe) for recipe in _TRAINED}
        predicted: dict[str, list[Proposition]] = {}

        def predict(recipe: str) -> None:
            predicted[recipe] = labelers[recipe].predict(propositions)

        work: dict[str, Callable[[], object]] = {
            "write_propbank": lambda: srlbook.write_propbank(propositions, corpus),
            "read_propbank": lambda: srlbook.read_propbank(corpus),
            **{f"fit, {r}": partial(labelers[r].fit, propositions) for r in _TRAINED},
            **{f"predict, {r}": partial(predict, r) for r in _TRAINED},
            "save, linear": lambda: labelers["linear"].save(model),
            "load, linear": lambda: RoleLabeler.load(model),
            "score": lambda: srlbook.score(propositions, predicted["thesis"]).interval,
            "compare": lambda: srlbook.compare(propositions, *predicted.values()),
            "label": lambda: srlbook.label(text.read_text("utf-8")),
            "extract": lambda: srlbook.extract(text.read_text("utf-8")),
        }
        return {function: cpu_seconds(call) for function, call in work.items()}


def time_commands(propositions: Sequence[Proposition]) -> dict[str, Usage]:
    """What each command takes from a cold start, on the propositions or on their text."""
    with TemporaryDirectory() as name:
        corpus, text, model = (Path(name, each) for each in ("corpus.conll", "text.txt", "model"))
        srlbook.write_propbank(propositions, corpus)
        _write_text(text, propositions)
        commands: dict[str, list[object]] = {
            **{f"train --recipe {r}": ["--jobs", 1, "-o", model, corpus] for r in _TRAINED},
            "label --from propbank --to props": ["--model", model, corpus],
            "score": [corpus, corpus],
            "label --to jsonl": [text],
            "extract --to jsonl": [text],
        }
        return {
            command: usage_of("-m", "srlbook", *command.split(), *rest)
            for command, rest in commands.items()
        }
