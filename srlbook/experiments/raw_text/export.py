"""A trained network as the folder that `srlbook.text.network` reads, with 8-bit weights."""

import copy
import json
import logging
import warnings
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn
from torch.nn.functional import pad

from srlbook.experiments.raw_text.network import Network, vote
from srlbook.text.spelling import HINTS, PIECES

#: What the log odds of a role are multiplied by, and what is then added.
Calibration = tuple[float, float]
#: How many rules for its lemma a word is offered.
_RULES = 4
#: The inputs of a layer are cut off here. After normalisation hardly any is larger.
_LIMIT = 7.0
#: A layer with fewer weights than this is not worth rounding.
_SMALL = 20_000


class _Read(nn.Module):
    """The first graph, from words to their states, their trees and their likeliest classes."""

    def __init__(self, network: Network, root: int) -> None:
        super().__init__()
        self.network, self.root = network, root

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        found = self.network.read(*inputs)
        relations = found["relations"]
        is_root = torch.arange(relations.shape[2]) == self.root
        best = [found["tags"], found["morphs"], found["arcs"], relations - 1e4 * is_root]
        return (
            found["states"],
            found["arcs"].softmax(2),
            relations.softmax(2),
            torch.stack([each.argmax(2) for each in best], 1),
            found["lemmas"].topk(_RULES).indices,
            found["starts"].softmax(2)[..., 1],
        )


class _Label(nn.Module):
    """The second graph: for each predicate and word, the chance of each role, and of a link.

    That is the chance that the word and the one before it share a phrase, if either is in any.
    """

    def __init__(self, network: Network, calibration: Calibration) -> None:
        super().__init__()
        self.network, (self.slope, self.shift) = network, calibration

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        found = vote(self.network.label(*inputs))
        roles = found["roles"][..., 1:].clamp(1e-6, 1 - 1e-6)
        roles = (self.slope * (roles / (1 - roles)).log() + self.shift).sigmoid()
        inside, joined = 1 - found["edges"][..., 0], found["edges"][..., 2]
        either = (inside + pad(inside[:, :-1], (1, 0))) / 2
        return roles, joined / either.clamp(min=1e-6)


class _Steady(nn.Module):
    """A layer whose inputs are rounded to 8 bits in the same way in every batch.

    ONNX Runtime scales each input to its own range, so a sentence's result would depend on its
    neighbours. Two constants without weights hold that range still. An LSTM also rounds its own
    state, so it gets two units that always have the largest and the smallest value.
    """

    def __init__(self, layer: Any) -> None:
        super().__init__()
        old = layer.state_dict()
        if isinstance(layer, nn.Linear):
            self.layer = nn.Linear(layer.in_features + 2, layer.out_features)
            self.layer.load_state_dict(old | {"weight": pad(old["weight"], (0, 2))})
            return
        width = layer.hidden_size
        self.layer = nn.LSTM(layer.input_size + 2, width + 2, batch_first=True, bidirectional=True)
        for name, weights in old.items():  # The rows are those of four gates.
            gates = pad(weights.view(4, width, -1), (0, 2 * name.startswith("weight"), 0, 2))
            if name.startswith("bias"):
                gates[:, width:], gates[2, -1] = 20, -20
            old[name] = gates.flatten(0, 1).squeeze(1)
        self.layer.load_state_dict(old)

    def forward(self, inputs: Tensor) -> Any:
        ends = 0 * inputs[..., :2] + torch.tensor([-_LIMIT, _LIMIT])
        outputs = self.layer(torch.cat([inputs.clamp(-_LIMIT, _LIMIT), ends], 2))
        if isinstance(self.layer, nn.Linear):
            return outputs
        width = self.layer.hidden_size
        return [torch.cat([outputs[0][..., : width - 2], outputs[0][..., width:-2]], 2)]


def export(
    network: Network, vocabulary: Mapping[str, Any], folder: Path, calibration: Calibration = (1, 0)
) -> None:
    """Write the two graphs and the ``vocabulary``: the classes of each output, and the pieces."""
    folder.mkdir(parents=True, exist_ok=True)
    network = copy.deepcopy(network).eval()
    for parent in list(network.modules()):
        for name, layer in parent.named_children():
            large = isinstance(layer, nn.Linear) and layer.weight.numel() >= _SMALL
            if large or isinstance(layer, nn.LSTM):
                setattr(parent, name, _Steady(layer))
    inputs = {"words": torch.zeros(2, 7, PIECES + HINTS, dtype=torch.int32)}
    if network.shape.encoder:
        inputs["vectors"] = torch.zeros(2, 7, network.shape.encoder)
    read = _Read(network, vocabulary["relations"].index("root"))
    _write(read, inputs, folder / "read.onnx")
    inputs = dict(zip(("states", "arcs", "relations"), read(*inputs.values()), strict=False))
    inputs |= {"owners": torch.tensor([0, 0, 1]), "predicates": torch.tensor([1, 4, 2])}
    _write(_Label(network, calibration), inputs, folder / "label.onnx")
    text = json.dumps(vocabulary, ensure_ascii=False, separators=(",", ":"))
    (folder / "vocabulary.json").write_text(text, "utf-8")


def _write(graph: nn.Module, inputs: Mapping[str, Tensor], path: Path) -> None:
    free = {name: _free_axes(name, each.dim()) for name, each in inputs.items()}
    logging.disable(logging.WARNING)
    with TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        full = Path(scratch, path.name)
        names = {"input_names": list(inputs), "dynamic_axes": free}
        torch.onnx.export(graph.eval(), tuple(inputs.values()), full, dynamo=False, **names)
        model = onnx.load(full).graph
        sizes = {each.name: torch.Size(each.dims).numel() for each in model.initializer}
        large = [n.name for n in model.node if any(sizes.get(i, 0) >= _SMALL for i in n.input)]
        # Processors without VNNI overflow on weights of the full 8 bits.
        quantize_dynamic(full, path, per_channel=True, reduce_range=True, nodes_to_quantize=large)
    logging.disable(logging.NOTSET)


def _free_axes(name: str, count: int) -> dict[int, str]:
    axes = ["predicates"] if count == 1 else ["sentences", "length"]
    return dict(enumerate([*axes, "length"] if name == "arcs" else axes))
