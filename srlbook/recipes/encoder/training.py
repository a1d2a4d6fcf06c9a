"""Training the ``encoder`` recipe."""

import copy
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from srlbook.corpus.records import Proposition
from srlbook.errors import InputError
from srlbook.recipes import linear
from srlbook.recipes.candidates import gold_roles, role_numbers
from srlbook.recipes.encoder.model import Model, mixed_layers, value_numbers, word_inputs
from srlbook.recipes.encoder.network import Network, train, tune
from srlbook.recipes.encoder.vectors import (
    Encoder,
    PinnedEncoder,
    layer_count,
    locate,
    word_vectors,
)
from srlbook.recipes.linear.attributes import ATTRIBUTES, find_candidates
from srlbook.recipes.linear.templates import feature_keys

DEFAULT_ENCODER = "FacebookAI/xlm-roberta-base"
#: Conjunctions that the networks embed as they do single attributes.
_CONJUNCTIONS = """verb+relation verb+marker verb+function verb+relation+valency
    verb+relation+marker verb+function+frame verb+function+object verb+function+noun_class
    verb_class+relation verb_class+marker relation+valency function+marker function+word
    function+rivals function+head marker+content marker+noun_class"""
#: A value gets an embedding when this many candidates have it.
_MIN_COUNT = 3
_INPUTS = ("vectors", "attributes")


def default_layers(source: PinnedEncoder) -> list[int]:
    """The layers at a half, two thirds and five sixths of the encoder's depth."""
    return sorted({max(1, round(layer_count(source) * sixths / 6)) for sixths in (3, 4, 5)})


def loads(
    encoder: str = DEFAULT_ENCODER, revision: str | None = None, **others: Any
) -> PinnedEncoder:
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
    epochs: int = 7,
    tuned_layers: int = 0,
    linear_share: float = 0.25,
    without: str | Sequence[str] = (),
) -> Model:
    """A trained model. ``encoder`` is a name on the Hugging Face hub, or a folder.

    The model remembers the encoder's ``revision``, which by default is a pinned one for XLM-R and
    the latest for others.

    The first of the ``networks`` reads the mean of the ``layers``, the next ones read one layer
    each, and so on round. ``tuned_layers`` adds one more, trained together with that many of the
    encoder's layers, from the highest that is read downwards. ``linear_share`` weighs the vote of
    the ``linear`` recipe against theirs.

    ``without`` takes away the networks' ``"vectors"`` or their ``"attributes"``, or groups of the
    ``linear`` recipe's templates.
    """
    source = locate(encoder, revision)
    layers = default_layers(source) if layers is None else np.unique(layers).tolist()
    if not layers or not 1 <= layers[0] <= layers[-1] <= layer_count(source):
        raise InputError(f"the layers of {encoder!r} go from 1 to {layer_count(source)}")
    if networks < 1 or not 0 <= linear_share <= 1:
        raise InputError("networks must be at least 1, and linear_share between 0 and 1")
    without = [without] if isinstance(without, str) else without
    if "vectors" in without:
        layers, tuned_layers = [], 0
    groups = [name for name in without if name not in _INPUTS]
    base = linear.fit(propositions, random_state=random_state, without=groups)
    candidates = find_candidates(propositions, base.classes)
    attributes = [*ATTRIBUTES, *_CONJUNCTIONS.split()]
    labels = torch.tensor(role_numbers(gold_roles(propositions, candidates), base.roles))
    keys, counts = np.unique(feature_keys(candidates.rows, attributes), return_counts=True)
    keys = keys[:0] if "attributes" in without else keys[counts >= _MIN_COUNT]
    values = value_numbers(candidates, attributes, keys)
    sentences = [each.sentence.forms for each in propositions]
    inputs = word_inputs(
        propositions, candidates, word_vectors(sentences, source, layers, keep=True)
    )

    choices = [layers, *([layer] for layer in layers)]
    mixes = [choices[number % len(choices)] for number in range(networks)]
    trained, tuned = [], {}
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(random_state)
        for mix in mixes:
            vectors = mixed_layers(inputs, layers, mix)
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
