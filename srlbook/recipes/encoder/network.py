"""The network that reads an encoder's vectors and a candidate's attributes, and its training."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.lr_scheduler import LambdaLR

from srlbook.corpus.records import Proposition
from srlbook.recipes.candidates import Candidates
from srlbook.recipes.encoder.vectors import PRECISION, Encoder, batches

_HIDDEN, _EMBEDDING = 256, 64
_DROPOUT, _VECTOR_DROPOUT, _ATTRIBUTE_DROPOUT, _SMOOTHING = 0.5, 0.35, 0.25, 0.1
_RATE, _DECAY, _BATCH = 2e-3, 0.1, 200
#: A small corpus gets more passes, to make at least this many steps.
_MIN_STEPS = 100
_TUNING_RATE, _TUNING_EPOCHS, _TUNING_CHARACTERS = 1e-4, 2, 2_000


class Network(nn.Module):
    """One hidden layer over three words' vectors and the embeddings of a candidate's attributes.

    Half of the layer adds its inputs. In the other half the attributes multiply the vectors, so
    that a verb's meaning can count one way for its subject and another for its object.
    """

    centre: Tensor
    spread: Tensor

    def __init__(self, width: int, n_values: int, n_roles: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))
        self.words = nn.Linear(width, _HIDDEN)
        self.values = nn.EmbeddingBag(n_values + 1, _EMBEDDING, mode="sum", padding_idx=n_values)
        self.attributes = nn.Linear(_EMBEDDING, _HIDDEN)
        self.roles = nn.Linear(_HIDDEN, n_roles)
        self.gates = nn.Linear(_EMBEDDING, 2 * _HIDDEN)
        self.gated_roles = nn.Linear(_HIDDEN, n_roles, bias=False)
        nn.init.normal_(self.values.weight, std=0.05)

    def forward(self, vectors: Tensor, values: Tensor) -> Tensor:
        """A score for each role. ``values`` numbers each attribute's value."""
        vectors = (vectors - self.centre) / self.spread
        if self.training:
            # Drawing one random number for each input would take longer than all the rest.
            masks = functional.dropout(torch.ones(2 * vectors.shape[1]), _VECTOR_DROPOUT)
            shifts = torch.randint(vectors.shape[1], (len(vectors),))
            vectors = vectors * masks.unfold(0, vectors.shape[1], 1)[shifts]
            unknown = self.values.num_embeddings - 1
            values = values.masked_fill(torch.rand(values.shape) < _ATTRIBUTE_DROPOUT, unknown)
        cut, weights, embedded = 2 * vectors.shape[1] // 3, self.words.weight, self.values(values)
        phrase = functional.linear(vectors[:, :cut], weights[:, :cut], self.words.bias)
        verb = functional.linear(vectors[:, cut:], weights[:, cut:])
        for_phrase, for_verb = self.gates(embedded).chunk(2, dim=1)
        sums = functional.gelu(phrase + verb + self.attributes(embedded))
        products = for_phrase * phrase + for_verb * verb
        sums, products = (functional.dropout(x, _DROPOUT, self.training) for x in (sums, products))
        return self.roles(sums) + self.gated_roles(products)

    def restore(self, weights: dict[str, Tensor]) -> None:
        """Take saved weights. Those of release 0.1.0 have no gates: all stay shut."""
        shut = {name: 0 * each for name, each in self.state_dict().items() if "gate" in name}
        self.load_state_dict(shut | weights)


def word_triples(propositions: Sequence[Proposition], candidates: Candidates) -> Tensor:
    """For each candidate the tokens whose vectors it gets: itself, its content word, the verb."""
    predicates = np.repeat([each.predicate for each in propositions], np.diff(candidates.starts))
    return torch.tensor(np.column_stack([candidates.tokens, candidates.contents, predicates]))


def _half_width() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.bfloat16 == PRECISION)


class _Descent:
    """AdamW, at a rate that rises for a tenth of the steps and then falls to zero."""

    def __init__(self, groups: list[dict[str, Any]], steps: int) -> None:
        self.optimiser = torch.optim.AdamW(groups, weight_decay=_DECAY, fused=True)
        self.schedule = LambdaLR(
            self.optimiser, lambda step: min(10 * (step + 1), (steps - step) / 0.9, steps) / steps
        )

    def step(self, scores: Tensor, labels: Tensor) -> None:
        self.optimiser.zero_grad()
        functional.cross_entropy(scores.float(), labels, label_smoothing=_SMOOTHING).backward()
        self.optimiser.step()
        self.schedule.step()


def train(network: Network, vectors: Tensor, values: Tensor, labels: Tensor, epochs: int) -> None:
    """Fit a network to frozen vectors, a row for each candidate."""
    spread, network.centre = torch.std_mean(vectors, dim=0, correction=0)
    network.spread = 2 * spread + 1e-3  # Halved inputs keep the first products small.
    per_epoch = -(-len(labels) // _BATCH)
    epochs = max(epochs, _MIN_STEPS // per_epoch)
    descent = _Descent([{"params": network.parameters(), "lr": _RATE}], epochs * per_epoch)
    network.train()
    for _ in range(epochs):
        for rows in torch.randperm(len(labels)).tensor_split(per_epoch):
            with _half_width():
                scores = network(vectors[rows], values[rows])
            descent.step(scores, labels[rows])
    network.eval()


def tune(
    encoder: Encoder,
    n_layers: int,
    network: Network,
    propositions: Sequence[Proposition],
    candidates: Candidates,
    values: Tensor,
    labels: Tensor,
) -> dict[str, Tensor]:
    """New weights for the encoder's top layers, from training them and the network together."""
    top = max(encoder.layers)
    numbers = {str(layer) for layer in range(max(0, top - n_layers), top)}
    tuned = {
        name: weight.requires_grad_()
        for name, weight in encoder.model.named_parameters()
        if next(filter(str.isdigit, name.split(".")), "") in numbers
    }
    rows_of: dict[tuple[str, ...], list[int]] = {}
    for each, start, end in zip(
        propositions, candidates.starts, candidates.starts[1:], strict=False
    ):
        if start < end:
            rows_of.setdefault(each.sentence.forms, []).extend(range(start, end))
    triples, groups = (
        word_triples(propositions, candidates),
        [*batches(rows_of, _TUNING_CHARACTERS)],
    )
    descent = _Descent(
        [
            {"params": [*tuned.values()], "lr": _TUNING_RATE},
            {"params": network.parameters(), "lr": _RATE / 4},
        ],
        _TUNING_EPOCHS * len(groups),
    )
    network.train()
    for _ in range(_TUNING_EPOCHS):
        for group in (groups[number] for number in torch.randperm(len(groups))):
            rows = [row for words in group for row in rows_of[words]]
            with _half_width():
                read = zip(group, encoder.read(group), strict=True)
                vectors = torch.cat([each.mean(1)[triples[rows_of[words]]] for words, each in read])
                scores = network(vectors.flatten(1), values[rows])
            descent.step(scores, labels[rows])
    network.eval()
    return {name: weight.detach() for name, weight in tuned.items()}
