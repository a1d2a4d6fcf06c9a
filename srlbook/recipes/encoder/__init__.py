"""The ``encoder`` recipe: the ``linear`` recipe, and networks over a pretrained encoder's vectors.

A saved model names its encoder and does not hold it.
"""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from srlbook.corpus.records import Proposition
from srlbook.errors import InputError
from srlbook.recipes import linear
from srlbook.recipes.calibration import Floats, softmax
from srlbook.recipes.decoding import decode
from srlbook.recipes.linear.attributes import ATTRIBUTES, Candidates, describe
from srlbook.recipes.linear.templates import KeyIndex, feature_keys

if not (find_spec("torch") and find_spec("transformers")):
    raise InputError('the recipe "encoder" needs the extra of that name (pip install ".[encoder]")')

import torch

from srlbook.recipes.encoder.network import Network, train, tune, word_triples
from srlbook.recipes.encoder.vectors import (
    Encoder,
    Source,
    Vectors,
    Words,
    layer_count,
    locate,
    word_vectors,
)

DEFAULT_ENCODER = "FacebookAI/xlm-roberta-base"
#: An attribute's value gets an embedding when this many candidates have it.
_MIN_COUNT = 5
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
    def _source(self) -> Source:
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
        inputs = _inputs(propositions, candidates, frozen)
        values = _values(candidates, self.attributes, self.keys)
        votes = []
        for member in self.members:
            own = inputs
            if self.tuned and member == len(self.networks) - 1:
                own = _inputs(propositions, candidates, self._tuned_encoder.encode(sentences))
            vectors, network = _mix(own, self.layers, self.mixes[member]), self.networks[member]
            if vectors.shape[1] != network.words.in_features:
                raise InputError(f"{self.encoder!r} is not the encoder that the model learned from")
            with torch.inference_mode():
                votes.append(network(vectors, values).numpy())
        share = self.linear_share
        mixed = share * np.log(from_linear) + (1 - share) * np.mean(votes, axis=0)
        return softmax(_SHARPNESS * mixed)

    def predict(self, propositions: Sequence[Proposition]) -> list[Proposition]:
        """The same propositions with predicted arguments, each with its probability."""
        candidates = describe(propositions, self.linear.classes)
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
                networks[-1].load_state_dict(weights)
            except RuntimeError:
                raise InputError("damaged model: a network's weights do not fit it") from None
        settings = {name: header[name] for name in _SETTINGS} | {"revision": header.get("revision")}
        return cls(base, networks=networks, keys=keys, tuned=part("tuned/"), **settings)


def default_layers(source: Source) -> list[int]:
    """The layers at a half, two thirds and five sixths of the encoder's depth."""
    return sorted({max(1, round(layer_count(source) * sixths / 6)) for sixths in (3, 4, 5)})


def loads(encoder: str = DEFAULT_ENCODER, revision: str | None = None, **others: Any) -> Source:
    """The pretrained encoder that `fit` would load with these settings."""
    return locate(encoder, revision)


def fit(
    propositions: Sequence[Proposition],
    *,
    random_state: int = 0,
    encoder: str = DEFAULT_ENCODER,
    revision: str | None = None,
    layers: Sequence[int] | None = None,
    networks: int = 5,
    epochs: int = 8,
    tuned_layers: int = 0,
    linear_share: float = 0.5,
) -> Model:
    """A trained model. ``encoder`` is a name on the Hugging Face hub, or a folder.

    The model remembers the encoder's ``revision``, which by default is a pinned one for XLM-R and
    the latest for others.

    The first of the ``networks`` reads the mean of the ``layers``, the next ones read one layer
    each, and so on round. ``tuned_layers`` adds one more, trained together with that many of the
    encoder's layers, from the highest that is read downwards.
    """
    source = locate(encoder, revision)
    layers = default_layers(source) if layers is None else np.unique(layers).tolist()
    if not layers or not 1 <= layers[0] <= layers[-1] <= layer_count(source):
        raise InputError(f"the layers of {encoder!r} go from 1 to {layer_count(source)}")
    if networks < 1 or not 0 <= linear_share <= 1:
        raise InputError("networks must be at least 1, and linear_share between 0 and 1")
    base = linear.fit(propositions, random_state=random_state)
    candidates, attributes = describe(propositions, base.classes), list(ATTRIBUTES)
    labels = torch.tensor(
        linear.role_numbers(linear.gold_roles(propositions, candidates), base.roles)
    )
    keys, counts = np.unique(feature_keys(candidates.rows, attributes), return_counts=True)
    keys = keys[counts >= _MIN_COUNT]
    values = _values(candidates, attributes, keys)
    sentences = [each.sentence.forms for each in propositions]
    inputs = _inputs(propositions, candidates, word_vectors(sentences, source, layers, keep=True))

    choices = [layers, *([layer] for layer in layers)]
    mixes = [choices[number % len(choices)] for number in range(networks)]
    trained, tuned = [], {}
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(random_state)
        for mix in mixes:
            vectors = _mix(inputs, layers, mix)
            trained.append(Network(vectors.shape[1], len(keys), len(base.roles)))
            train(trained[-1], vectors, values, labels, epochs)
        if tuned_layers:
            mixes.append(layers)
            trained.append(copy.deepcopy(trained[0]))
            whole = Encoder(source, layers, torch.float32, "cpu")
            tuned = tune(whole, tuned_layers, trained[-1], propositions, candidates, values, labels)
    members = list(range(len(trained)))
    model = Model(
        base,
        source.name,
        layers,
        mixes,
        trained,
        members,
        linear_share,
        attributes,
        keys,
        tuned,
        source.revision,
    )
    return Model.from_state(*model.state())  # Rounded as in its file, so that both label alike.


def _inputs(
    propositions: Sequence[Proposition], candidates: Candidates, vectors: Mapping[Words, Vectors]
) -> torch.Tensor:
    """Candidates by their three words by layers by dimensions."""
    triples = np.split(word_triples(propositions, candidates).numpy(), candidates.starts[1:-1])
    rows = [vectors[p.sentence.forms][each] for p, each in zip(propositions, triples, strict=True)]
    return torch.from_numpy(np.concatenate(rows))


def _mix(inputs: torch.Tensor, layers: Sequence[int], mix: Sequence[int]) -> torch.Tensor:
    total = inputs[:, :, layers.index(mix[0])].float()
    for layer in mix[1:]:
        total += inputs[:, :, layers.index(layer)]
    return total.div_(len(mix)).flatten(1)


def _values(candidates: Candidates, names: list[str], keys: NDArray[np.uint64]) -> torch.Tensor:
    return torch.from_numpy(KeyIndex(keys).find(feature_keys(candidates.rows, names)).T.copy())
