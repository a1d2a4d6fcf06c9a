"""Frozen vectors for the words of a sentence, from any Hugging Face encoder."""

import functools
import hashlib
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from srlbook.cache import cache_folder, code_digest
from srlbook.corpus.spelling import as_written
from srlbook.errors import InputError

Words = tuple[str, ...]
#: Words by layers by dimensions.
Vectors = NDArray[np.float16]

#: Half-width numbers are several times as fast on processors made for them, and slower on others.
PRECISION = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32

_CHARACTERS_PER_BATCH = 4_000
_MAX_PIECES = 512


def _load(kind: Any, encoder: str, **options: Any) -> Any:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return kind.from_pretrained(encoder, **options)
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"cannot load the encoder {encoder!r}: {cause}") from None


@functools.cache
def layer_count(encoder: str) -> int:
    """How many layers the encoder of this name on the Hugging Face hub, or in this folder, has."""
    return _load(transformers.AutoConfig, encoder).num_hidden_layers


class Encoder:
    """A pretrained encoder, cut off above the highest of its ``layers``, which count from 1."""

    def __init__(self, name: str, layers: Sequence[int], dtype: torch.dtype = PRECISION) -> None:
        self.layers = layers
        self.model = _load(transformers.AutoModel, name, dtype=dtype, num_hidden_layers=max(layers))
        self.model.eval().requires_grad_(False)
        self.tokenizer = _load(transformers.AutoTokenizer, name)
        positions = getattr(self.model.config, "max_position_embeddings", _MAX_PIECES)
        self._window = min(_MAX_PIECES, self.tokenizer.model_max_length, positions - 2)

    def read(self, sentences: Sequence[Words]) -> list[torch.Tensor]:
        """For each sentence the mean vector of each word's pieces, in each layer.

        A sentence that is too long for the encoder is read in overlapping windows.
        """
        texts, spans = zip(*map(as_written, sentences), strict=True)
        inputs = self.tokenizer(
            list(texts),
            max_length=self._window,
            stride=self._window // 8,
            truncation=True,
            padding=True,
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        offsets, owners = inputs.pop("offset_mapping"), inputs.pop("overflow_to_sample_mapping")
        states = self.model(**inputs, output_hidden_states=True).hidden_states
        chosen = torch.cat([states[layer] for layer in self.layers], dim=2).float()
        windows = owners.bincount().tolist()
        vectors = []
        for words, places, pieces in zip(
            map(torch.tensor, spans), offsets.split(windows), chosen.split(windows), strict=True
        ):
            starts, ends = places.flatten(0, 1).T
            overlap = ((starts < words[:, 1:]) & (ends > words[:, :1])).float()
            means = overlap / overlap.sum(1, keepdim=True).clamp(min=1) @ pieces.flatten(0, 1)
            vectors.append(means.view(len(words), len(self.layers), -1))
        return vectors

    def encode(self, sentences: Iterable[Words]) -> dict[Words, Vectors]:
        """The vectors of `read` for any number of sentences."""
        found: dict[Words, Vectors] = {}
        for batch in batches(sentences):
            with torch.inference_mode():
                found.update(zip(batch, (v.half().numpy() for v in self.read(batch)), strict=True))
        return found


def batches(sentences: Iterable[Words], size: int = _CHARACTERS_PER_BATCH) -> Iterator[list[Words]]:
    """The distinct sentences in groups of like length, which waste little on padding."""
    lengths = {words: len(" ".join(words)) + 8 for words in sentences}
    waiting = sorted(lengths, key=lambda words: (lengths[words], words))
    while waiting:
        count = max(1, size // lengths[waiting[-1]])
        yield waiting[-count:]
        del waiting[-count:]


_frozen = functools.lru_cache(maxsize=1)(Encoder)


def word_vectors(
    sentences: Sequence[Words], encoder: str, layers: Sequence[int], keep: bool
) -> dict[Words, Vectors]:
    """The frozen vectors, from the cache where it has them. ``keep`` adds the new ones to it.

    Training keeps its vectors, so that all folds of a cross-validation encode the corpus once.
    """
    files = sorted((p.name, p.stat().st_mtime_ns) for p in Path(encoder).glob("*"))
    name = hashlib.sha256(repr((encoder, files, [*layers], code_digest(__name__))).encode())
    path = cache_folder() / "vectors" / f"{name.hexdigest()[:32]}.sqlite"
    if not keep and not path.exists():
        return _frozen(encoder, tuple(layers)).encode(sentences)
    path.parent.mkdir(parents=True, exist_ok=True)
    found = {}
    with closing(sqlite3.connect(path, timeout=600)) as store:
        store.execute("CREATE TABLE IF NOT EXISTS vectors (words TEXT PRIMARY KEY, data BLOB)")
        for words in dict.fromkeys(sentences):
            for (data,) in store.execute("SELECT data FROM vectors WHERE words = ?", [repr(words)]):
                found[words] = np.frombuffer(data, np.float16).reshape(len(words), len(layers), -1)
        if missing := [words for words in sentences if words not in found]:
            new = _frozen(encoder, tuple(layers)).encode(missing)
            if keep:
                rows = ((repr(words), vectors.tobytes()) for words, vectors in new.items())
                with store:
                    store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
            found |= new
    return found
