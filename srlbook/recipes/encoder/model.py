"""What the ``encoder`` recipe learns, and how its parts vote."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray

from srlbook.corpus.records import Proposition
from srlbook.errors import InputError
from srlbook.recipes import linear
from srlbook.recipes.calibration import Floats, softmax
from srlbook.recipes.candidates import Candidates
from srlbook.recipes.decoding import decode
from srlbook.recipes.encoder.network import Network, word_triples
from srlbook.recipes.encoder.vectors import (
    Encoder,
    PinnedEncoder,
    Vectors,
    Words,
    locate,
    word_vectors,
)
from srlbook.recipes.linear.attributes import find_candidates
from srlbook.recipes.linear.templates import KeyIndex, feature_keys

#: The networks learn smoothed labels, which leaves their mixture a little too unsure.
_SHARPNESS = 1.1
_SETTINGS = ("encoder", "layers", "mixes", "members", "linear_share", "attributes")


@dataclass(frozen=True, eq=False)
class Model:
    """A linear model and some networks, whose log-probabilities are averaged."""

    linear: linear.Model
    encoder: str
    layers: list[int]
    #: For each network, the layers whose mean it reads.
    mixes: list[list[int]]
    networks: list[Network]
    #: The networks that vote, and the weight of the linear model's vote against all of theirs.
    members: Sequence[int]
    linear_share: float
    attributes: list[str]
    keys: NDArray[np.uint64]
    #: New weights for the encoder's top layers, if any. Only the last network reads those layers.
    tuned: Mapping[str, torch.Tensor]
    #: The encoder's commit, or a fingerprint of its folder. Models of release 0.1.0 have none.
    revision: str | None = None
    assignment: bool = True

    @cached_property
    def _source(self) -> PinnedEncoder:
        source = locate(self.encoder, self.revision)
        if self.revision not in (None, source.revision):
            raise InputError(f"{self.encoder!r} is not the encoder that the model learned from")
        return source

    @cached_property
    def _tuned_encoder(self) -> Encoder:
        encoder = Encoder(self._source, self.layers)
        encoder.model.load_state_dict(self.tuned, strict=False)
        return encoder

    def probabilities(self, propositions: Sequence[Proposition], candidates: Candidates) -> Floats:
        """The probability of each role for each candidate."""
        from_linear = self.linear.probabilities(candidates)
        if not candidates.rows:
            return from_linear
        sentences = [each.sentence.forms for each in propositions]
        frozen = word_vectors(sentences, self._source, self.layers, keep=False)
        inputs = word_inputs(propositions, candidates, frozen)
        values = value_numbers(candidates, self.attributes, self.keys)
        votes = []
        for member in self.members:
            own = inputs
            if self.tuned and member == len(self.networks) - 1:
                own = word_inputs(propositions, candidates, self._tuned_encoder.encode(sentences))
            vectors, network = (
                mixed_layers(own, self.layers, self.mixes[member]),
                self.networks[member],
            )
            if vectors.shape[1] != network.words.in_features:
                raise InputError(f"{self.encoder!r} is not the encoder that the model learned from")
            with torch.inference_mode():
                votes.append(network(vectors, values).numpy())
        share = self.linear_share
        mixed = share * np.log(from_linear) + (1 - share) * np.mean(votes, axis=0)
        return softmax(_SHARPNESS * mixed)

    def predict(self, propositions: Sequence[Proposition]) -> list[Proposition]:
        """The same propositions with predicted arguments, each with its probability."""
        candidates = find_candidates(propositions, self.linear.classes)
        probabilities = self.probabilities(propositions, candidates)
        return decode(propositions, candidates, probabilities, self.linear.roles, self.assignment)

    def state(self) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
        """All of the model but the pretrained encoder, as JSON and arrays."""
        header, arrays = self.linear.state()
        parts = {f"network{n}": each.state_dict() for n, each in enumerate(self.networks)}
        for part, weights in {**parts, "tuned": self.tuned}.items():
            arrays |= {f"{part}/{name}": each.half().numpy() for name, each in weights.items()}
        settings = {name: getattr(self, name) for name in (*_SETTINGS, "revision")}
        return {"linear": header, **settings}, {**arrays, "values": self.keys}

    @classmethod
    def from_state(cls, header: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> Self:
        """The model whose `state` this is."""

        def part(prefix: str) -> dict[str, torch.Tensor]:
            names = (name for name in arrays if name.startswith(prefix))
            return {name.removeprefix(prefix): torch.tensor(arrays[name]) for name in names}

        base, keys = linear.Model.from_state(header["linear"], arrays), arrays["values"]
        networks = []
        for number in range(len(header["mixes"])):
            weights = part(f"network{number}/")
            networks.append(Network(len(weights["centre"]), len(keys), len(base.roles)).eval())
            try:
                networks[-1].restore(weights)
            except RuntimeError:
                raise InputError("damaged model: a network's weights do not fit it") from None
        settings: dict[str, Any] = {name: header[name] for name in _SETTINGS} | {
            "revision": header.get("revision")
        }
        return cls(base, networks=networks, keys=keys, tuned=part("tuned/"), **settings)


def word_inputs(
    propositions: Sequence[Proposition], candidates: Candidates, vectors: Mapping[Words, Vectors]
) -> torch.Tensor:
    """Candidates by their three words by layers by dimensions."""
    triples = np.split(word_triples(propositions, candidates).numpy(), candidates.starts[1:-1])
    rows = [vectors[p.sentence.forms][each] for p, each in zip(propositions, triples, strict=True)]
    return torch.from_numpy(np.concatenate(rows))


def mixed_layers(inputs: torch.Tensor, layers: Sequence[int], mix: Sequence[int]) -> torch.Tensor:
    """Each candidate's three words in a row, as the mean of some layers; without any, a zero."""
    if not mix:
        return torch.zeros(len(inputs), 1)
    total = inputs[:, :, layers.index(mix[0])].float()
    for layer in mix[1:]:
        total += inputs[:, :, layers.index(layer)]
    return total.div_(len(mix)).flatten(1)


def value_numbers(
    candidates: Candidates, names: list[str], keys: NDArray[np.uint64]
) -> torch.Tensor:
    """The place among ``keys`` of each candidate's value of each attribute."""
    return torch.from_numpy(KeyIndex(keys).find(feature_keys(candidates.rows, names)).T.copy())
