"""The training loop of both networks, and the teacher's labelling of text for its student."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from srlbook.experiments.raw_text.lessons import UNKNOWN, Lesson, Targets
from srlbook.experiments.raw_text.network import Network, vote
from srlbook.files import write_atomically
from srlbook.recipes.encoder.vectors import PRECISION
from srlbook.text.network import PREDICATE
from srlbook.text.spelling import ACCENTS, Lemmatiser, Speller, rule_of

Words = tuple[str, ...]
Vectors = Mapping[Words, NDArray[np.float16]]

#: How much each output counts in the loss.
_WEIGHTS = {"tags": 0.7, "morphs": 0.3, "lemmas": 0.3, "starts": 0.5, "arcs": 1, "relations": 0.7}
_WEIGHTS |= {"roles": 2, "members": 0.5, "edges": 0.7, "states": 1}
#: The most predicates of one sentence that are learned at a time.
_FRAMES = 3
_WARM_UP = 0.03


class Schedule(NamedTuple):
    """Epochs, the words in one step, the peak learning rate, and the weight decay."""

    epochs: int
    words: int
    rate: float
    decay: float


def train(
    network: Network,
    epoch_of: Callable[[random.Random], Sequence[Lesson]],
    schedule: Schedule,
    speller: Speller,
    checkpoint: Path,
    vectors: Vectors | None = None,
) -> Iterator[float]:
    """Train on the lessons that ``epoch_of`` draws, and give each epoch's loss for each word.

    An interrupted run goes on from its ``checkpoint``. Matrices are updated by Muon, which needs
    fewer steps than Adam; tables and biases by Adam.
    """
    learned = {name: each for name, each in network.named_parameters() if each.requires_grad}
    matrices = [learned.pop(name) for name in list(learned) if _is_hidden(name, learned[name])]
    optimisers = [
        torch.optim.Muon(matrices, weight_decay=schedule.decay, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(learned.values(), betas=(0.9, 0.98), weight_decay=0.01, fused=True),
    ]
    parts, done = [network, *optimisers], 0
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    for epoch in range(done, schedule.epochs):
        rng = random.Random(epoch)
        torch.manual_seed(epoch)
        network.train()
        batches = list(_batches(epoch_of(rng), schedule.words // 3, rng))
        total = sum(len(batch) * len(batch[0].words) for batch in batches)
        seen, stepped, summed = 0, 0, 0.0
        for batch in batches:
            with _precision():
                loss = _loss(network, batch, _inputs(batch, speller, vectors, rng), rng)
            (loss / schedule.words).backward()
            seen, summed = seen + len(batch) * len(batch[0].words), summed + loss.item()
            if seen - stepped >= schedule.words or seen == total:
                stepped, past = seen, (epoch + seen / total) / schedule.epochs
                nn.utils.clip_grad_norm_(learned.values(), 1.0)
                for optimiser in optimisers:
                    optimiser.param_groups[0]["lr"] = schedule.rate * min(past / _WARM_UP, 1 - past)
                    optimiser.step()
                    optimiser.zero_grad()
        with write_atomically(checkpoint) as stream:
            torch.save((epoch + 1, [part.state_dict() for part in parts]), stream)
        yield summed / total


def _is_hidden(name: str, weights: Tensor) -> bool:
    return weights.dim() == 2 and min(weights.shape) >= 48 and not name.startswith(("hints", "tag"))


def _precision() -> torch.autocast:
    return torch.autocast("cpu", enabled=torch.bfloat16 == PRECISION)


def _batches(lessons: Sequence[Lesson], words: int, rng: random.Random) -> list[list[Lesson]]:
    """Lessons of equal length, about so many words at a time, in random order."""
    by_length = defaultdict(list)
    for lesson in rng.sample(lessons, len(lessons)):
        by_length[len(lesson.words)].append(lesson)
    batches = []
    for length, equal in by_length.items():
        count = -(-len(equal) * length // words)
        batches += [equal[start::count] for start in range(min(count, len(equal)))]
    return rng.sample(batches, len(batches))


def _inputs(
    batch: Sequence[Lesson], speller: Speller, vectors: Vectors | None, rng: random.Random | None
) -> list[Tensor]:
    typed = [_retyped(each.words, rng) if rng else each.words for each in batch]
    words = torch.from_numpy(speller.describe(typed))
    if vectors is None:
        return [words]
    return [
        words,
        torch.from_numpy(np.stack([vectors[each.words] for each in batch])).to(PRECISION),
    ]


def _retyped(words: Sequence[str], rng: random.Random) -> Sequence[str]:
    """The words as someone might type them: with other quotes, accents or capitals."""
    text = "\n".join(words).translate(str.maketrans("«»", rng.choice(["«»", "“”", '""'])))
    text = text.replace("--", rng.choice(["--", "—", "–", "-"]))
    habit = rng.random()
    if habit < 0.22:
        text = text.translate(ACCENTS)
    if 0.06 < habit < 0.28:
        text = text.lower()
    elif habit < 0.02 or habit > 0.96:
        text = text.upper()
    return text.split("\n")


def _loss(
    network: Network, batch: Sequence[Lesson], inputs: list[Tensor], rng: random.Random
) -> Tensor:
    found = network.read(*inputs)
    echoed = found | {"states": network.echo(found["states"])}
    loss = _surprise(echoed, [each.targets for each in batch])
    chosen = [
        (owner, predicate)
        for owner, each in enumerate(batch)
        for predicate in rng.sample(sorted(each.frames), min(len(each.frames), _FRAMES))
    ]
    if chosen:
        frames = [batch[owner].frames[predicate] for owner, predicate in chosen]
        labelled = _label(network, found, chosen)
        for reader in range(len(network.readers)):
            own = {name: logits[reader] for name, logits in labelled.items()}
            loss = loss + _surprise(own, frames) / len(network.readers)
    return loss


def _label(
    network: Network, found: Mapping[str, Tensor], chosen: Sequence[tuple[int, int]]
) -> dict[str, Tensor]:
    tree = (found[name].detach().softmax(2).to(PRECISION) for name in ("arcs", "relations"))
    return network.label(found["states"].to(PRECISION), *tree, *torch.tensor(chosen).T)


def _surprise(found: Mapping[str, Tensor], wanted: Sequence[Targets]) -> Tensor:
    """The weighted cross-entropy of each output, and the squared error of states."""
    loss = torch.zeros(())
    for name, output in found.items():
        if rows := [row for row, targets in enumerate(wanted) if name in targets]:
            target = torch.from_numpy(np.concatenate([wanted[row][name] for row in rows]))
            output = (output if len(rows) == len(wanted) else output[rows]).flatten(0, 1).float()
            if name == "states":
                error = (output - target).square().mean(1).sum()
            elif target.is_floating_point():
                error = -(output.log_softmax(1) * target).sum()
            else:
                error = nn.functional.cross_entropy(output, target, reduction="sum")
            loss = loss + _WEIGHTS[name] * error
    return loss


def teach(
    teacher: Network, vectors: Vectors, speller: Speller, classes: Mapping[str, list[Any]]
) -> Iterator[Lesson]:
    """The teacher's probabilities for the sentences that ``vectors`` holds, and its states."""
    teacher.eval()
    lemmatiser = Lemmatiser(classes["lemmas"], classes["verbs"])
    rules = {tuple(rule): number for number, rule in enumerate(classes["lemmas"])}
    for batch in _batches([Lesson(words, {}, {}) for words in vectors], 1_000, random.Random(0)):
        with torch.inference_mode(), _precision():
            found = teacher.read(*_inputs(batch, speller, vectors, None))
            tags = [[classes["tags"][n] for n in row] for row in found["tags"].argmax(2).tolist()]
            chosen = [at for at, tag in np.ndenumerate(tags) if tag.endswith(PREDICATE)]
            labelled = vote(_label(teacher, found, chosen)) if chosen else {}
        roles = {name: each.half().numpy() for name, each in labelled.items()}
        for row, (owner, predicate) in enumerate(chosen):
            batch[owner].frames[predicate] = {name: each[row] for name, each in roles.items()}
        for row, (words, targets, _) in enumerate(batch):
            for name in ("tags", "arcs", "relations"):
                targets[name] = found[name][row].float().softmax(1).half().numpy()
            ranked = found["lemmas"][row].topk(5).indices.tolist()
            forms = [word.removeprefix("-") for word in words]
            plain = (tag.removesuffix(PREDICATE) for tag in tags[row])
            lemmas = map(rule_of, forms, map(lemmatiser.lemma, forms, plain, ranked))
            targets["lemmas"] = np.array([rules.get(rule, UNKNOWN) for rule in lemmas])
            targets["morphs"] = found["morphs"][row].argmax(1).numpy()
            targets["starts"] = UNKNOWN * np.array([0, *map(_may_start, words, words[1:])])
            targets["states"] = found["states"][row].half().numpy()
        yield from batch


def _may_start(before: str, word: str) -> bool:
    return before in ("...", "…", "etc.") and word[0].isupper()
