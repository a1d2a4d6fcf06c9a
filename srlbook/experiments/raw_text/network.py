"""The network for raw text. The accurate model and its student differ only in their `Shape`.

All sentences of a batch have the same length, so nothing is padded or masked.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from srlbook.text.spelling import BUCKETS, PIECES

#: Words further apart than this count as equally far.
_REACH = 16


class Shape(NamedTuple):
    """The sizes of a network. ``encoder`` is the width of an encoder's vectors, if it reads any."""

    encoder: int
    hints: int
    width: int
    layers: int
    role_width: int
    role_readers: int
    dropout: float


class Network(nn.Module):
    """A BiLSTM with a tagger, a biaffine parser, and readers that go over it for each predicate.

    ``sizes`` says how many classes each output has. ``pieces`` holds a fixed vector for each piece
    of a word, and stands in for the encoder in a network that has none.
    """

    def __init__(self, shape: Shape, sizes: dict[str, int], pieces: Tensor) -> None:
        super().__init__()
        self.shape, self.drop = shape, _Dropout(shape.dropout)
        state, inner = 2 * shape.width, 3 * shape.width // 4
        self.pieces = nn.Embedding.from_pretrained(pieces[:1] if shape.encoder else pieces)
        self.hints = nn.Embedding(BUCKETS, shape.hints)
        nn.init.normal_(self.hints.weight, std=0.05)
        self.entry = nn.Linear((shape.encoder or 2 * pieces.shape[1]) + shape.hints, state)
        self.norms = nn.ModuleList(nn.LayerNorm(state) for _ in range(shape.layers + 1))
        self.layers = nn.ModuleList(_lstm(state, shape.width) for _ in range(shape.layers))
        self.parts = nn.Linear(state, 5 * inner)
        self.word_sizes = {name: sizes[name] for name in ("tags", "morphs", "lemmas", "starts")}
        self.tagger = nn.Linear(inner, sum(self.word_sizes.values()))
        self.biaffine = nn.Linear(inner, inner)
        self.distance = nn.Embedding(2 * _REACH + 1, 1)
        for weights in (self.biaffine.weight, self.distance.weight):
            nn.init.zeros_(weights)
        self.relations = nn.Linear(2 * inner, sizes["relations"])
        self.readers = nn.ModuleList(
            RoleReader(state + sizes["relations"], shape.role_width, sizes["roles"], shape.dropout)
            for _ in range(shape.role_readers)
        )
        # A student also learns to predict its teacher's states from its own.
        self.echo = nn.Identity() if shape.encoder else nn.Linear(state, sizes["states"])

    def read(self, words: Tensor, vectors: Tensor | None = None) -> dict[str, Tensor]:
        """Each word's state, and logits for its classes and its head. A root heads itself.

        ``words`` is sentences by words by the numbers of `Speller.describe`.
        """
        if vectors is None:
            pieces = self.pieces(words[..., :PIECES])
            vectors = torch.cat([pieces[:, :, 0], pieces[:, :, 1:].sum(2) / 2], 2)
        else:
            vectors = nn.functional.layer_norm(vectors, (self.shape.encoder,))
        hints = self.hints(words[..., PIECES:]).sum(2).to(vectors.dtype)
        states = self.entry(self.drop(torch.cat([vectors, hints], 2)))
        for norm, layer in zip(self.norms, self.layers, strict=False):
            states = states / 2 + self.drop(layer(norm(states))[0])
        states = self.norms[-1](states)
        word, seeker, head, below, above = self.drop(self.parts(states).relu()).chunk(5, 2)
        logits = self.tagger(word).split(list(self.word_sizes.values()), 2)
        places = torch.arange(words.shape[1], device=words.device)
        arcs = self.biaffine(seeker) @ head.transpose(1, 2) / 4
        arcs = arcs + 4 * self.distance(_distances(places, places))[..., 0]
        above = arcs.detach().softmax(2) @ above
        relations = self.relations(torch.cat([below + above, below * above], 2))
        found = dict(zip(self.word_sizes, logits, strict=True))
        return found | {"states": states, "arcs": arcs, "relations": relations}

    def label(
        self, states: Tensor, arcs: Tensor, relations: Tensor, owners: Tensor, predicates: Tensor
    ) -> dict[str, Tensor]:
        """Logits, as readers by predicates by words by classes.

        ``arcs`` and ``relations`` are probabilities, so a given tree can take the parser's place.
        ``owners`` says which sentence each predicate is in. ``roles`` is the role that a word
        heads, ``members`` the role of the phrase that holds it, and ``edges`` whether it is outside
        all phrases, opens one or goes on with one.
        """
        places = torch.arange(states.shape[1], device=states.device)
        same = (places[:, None] == places).to(arcs.dtype)
        up = arcs * (1 - same)
        under, power = same + up, up  # under[w, h]: the chance that w is h or lies below it.
        for _ in range(3):
            power = power @ power
            under = under + under @ power
        up, under = up[owners], under.clamp(max=1)[owners]
        verb = same[predicates][..., None]
        parent = up.transpose(1, 2) @ verb
        grandparent = up.transpose(1, 2) @ parent
        line = torch.cat([verb, parent, grandparent], 2)
        ancestors = under.transpose(1, 2) @ verb
        kin = up @ line * (1 - ancestors)  # The verb's children, siblings and uncles.
        family = torch.cat([line, ancestors, kin, under @ torch.cat([line, kin], 2)], 2)
        words, distances = torch.cat([states, relations], 2), _distances(predicates, places)
        found = [
            reader(words, owners, verb, kin, family, under, distances) for reader in self.readers
        ]
        stacked = map(torch.stack, zip(*found, strict=True))
        return dict(zip(("roles", "members", "edges"), stacked, strict=True))


def vote(logits: dict[str, Tensor]) -> dict[str, Tensor]:
    """The readers' mean probabilities. A head's phrase has half the say in which role it has."""
    roles, members, edges = (each.float().softmax(3).mean(0) for each in logits.values())
    none, of_phrase = roles[..., :1], members[..., 1:] / members[..., 1:].sum(2, True).clamp(1e-9)
    roles = torch.cat([none, (roles[..., 1:] + (1 - none) * of_phrase) / 2], 2)
    return {"roles": roles, "members": members, "edges": edges}


class RoleReader(nn.Module):
    """A small BiLSTM over the words as one predicate sees them."""

    def __init__(self, inputs: int, width: int, roles: int, dropout: float) -> None:
        super().__init__()
        self.drop, self.sizes = _Dropout(dropout), [roles, roles, 3]
        self.views = nn.Linear(inputs, 4 * width)
        self.verb = nn.Linear(inputs, 2 * width)
        self.family = nn.Linear(13, width)
        self.distance = nn.Embedding(2 * _REACH + 1, width)
        nn.init.normal_(self.distance.weight, std=0.2)
        nn.init.normal_(self.family.weight, std=0.4)
        self.layer = _lstm(width, width // 2)
        self.out = nn.Linear(width, sum(self.sizes))

    def forward(
        self,
        words: Tensor,
        owners: Tensor,
        verb: Tensor,
        kin: Tensor,
        family: Tensor,
        under: Tensor,
        distances: Tensor,
    ) -> list[Tensor]:
        words = self.drop(words)
        own, match, child, sibling = self.views(words)[owners].chunk(4, 2)
        shift, gate = self.verb(verb.transpose(1, 2) @ words[owners]).chunk(2, 2)
        # Each word also sees the child or sibling of the verb whose phrase it is in.
        phrase = under @ (kin[..., :1] * child + kin[..., 1:2] * sibling)
        seen = own + shift + match * gate + phrase + self.family(family) + self.distance(distances)
        seen = self.drop(seen.relu())
        return self.out(self.drop(seen / 4 + self.layer(seen)[0])).split(self.sizes, 2)


class _Dropout(nn.Dropout):
    """Drops the same units for all words of a sentence, which takes far fewer random numbers."""

    def forward(self, words: Tensor) -> Tensor:
        return words * super().forward(torch.ones_like(words[:, :1])) if self.training else words


def _lstm(inputs: int, width: int) -> nn.LSTM:
    return nn.LSTM(inputs, width, batch_first=True, bidirectional=True)


def _distances(origins: Tensor, places: Tensor) -> Tensor:
    return (places - origins[:, None]).clamp(-_REACH, _REACH) + _REACH
