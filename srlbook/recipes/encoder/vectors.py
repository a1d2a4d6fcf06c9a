"""Frozen vectors for the words of a sentence, from any Hugging Face encoder."""

import functools
import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from srlbook.corpus.spelling import as_written
from srlbook.errors import InputError
from srlbook.files import PathName

Words = tuple[str, ...]
#: Words by layers by dimensions.
Vectors = NDArray[np.float16]

#: Half-width numbers are several times as fast on processors made for them, and slower on others.
PRECISION = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32

_PIECES_PER_BATCH = 1_000
_MAX_PIECES = 512
#: The revisions on the hub that the book's results come from.
_PINNED = {
    "FacebookAI/xlm-roberta-base": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    "FacebookAI/xlm-roberta-large": "c23d21b0620b635a76227c604d44e43a9f0ee389",
}


class PinnedEncoder(NamedTuple):
    """An encoder's name on the Hugging Face hub and its commit, or its folder and a fingerprint."""

    name: str
    revision: str | None = None


def _load(kind: Any, source: PinnedEncoder, **options: Any) -> Any:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return kind(source.name, revision=source.revision, **options)
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"cannot load the encoder {source.name!r}: {cause}") from None


def locate(encoder: PathName, revision: str | None = None) -> PinnedEncoder:
    """An encoder at exactly one state: ``revision``, the pinned one, or else the hub's latest."""
    if (folder := Path(encoder)).is_dir():
        content = hashlib.sha256()
        for file in sorted(each for each in folder.iterdir() if each.is_file()):
            with file.open("rb") as stream:
                content.update(hashlib.file_digest(stream, "sha256").digest())
        return PinnedEncoder(str(folder.resolve()), content.hexdigest())
    source = PinnedEncoder(str(encoder), revision or _PINNED.get(str(encoder)))
    if source.revision not in _PINNED.values():
        config = _load(transformers.utils.cached_file, source, filename="config.json")
        return PinnedEncoder(source.name, Path(config).parent.name)
    return source


def layer_count(source: PinnedEncoder) -> int:
    """How many layers the encoder has."""
    return _load(transformers.AutoConfig.from_pretrained, source).num_hidden_layers


class Encoder:
    """A pretrained encoder, cut off above the highest of its ``layers``, which count from 1.

    It runs on ``device``, by default a graphics processor if there is one.
    """

    def __init__(
        self,
        source: PinnedEncoder | str,
        layers: Sequence[int],
        dtype: Any = PRECISION,
        device: Any = None,
    ) -> None:
        source = locate(source) if isinstance(source, str) else source
        device = device or torch.accelerator.current_accelerator(check_available=True) or "cpu"
        self.layers = layers
        self.model = _load(
            transformers.AutoModel.from_pretrained,
            source,
            dtype=dtype,
            num_hidden_layers=max(layers),
        )
        self.model.to(device).eval().requires_grad_(False)
        self.tokenizer = _load(transformers.AutoTokenizer.from_pretrained, source)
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
        states = self.model(**inputs.to(self.model.device), output_hidden_states=True).hidden_states
        vectors, first = [], 0
        for words, windows in zip(
            map(torch.tensor, spans), owners.bincount().tolist(), strict=True
        ):
            rows, first = slice(first, first + windows), first + windows
            starts, ends = offsets[rows].flatten(0, 1).T
            overlap = (starts < words[:, 1:]) & (ends > words[:, :1])
            pieces = torch.cat([states[layer][rows] for layer in self.layers], 2).flatten(0, 1)
            sums = (overlap.to(pieces) @ pieces).cpu().view(len(words), len(self.layers), -1)
            vectors.append(sums.float() / overlap.sum(1).clamp(min=1)[:, None, None])
        return vectors

    def encode(self, sentences: Iterable[Words]) -> dict[Words, Vectors]:
        """The vectors of `read` for any number of sentences."""
        found: dict[Words, Vectors] = {}
        for batch in batches(sentences, _PIECES_PER_BATCH, self._pieces):
            with torch.inference_mode():
                found.update(zip(batch, (v.half().numpy() for v in self.read(batch)), strict=True))
        return found

    def _pieces(self, words: Words) -> int:
        return len(self.tokenizer(as_written(words)[0])["input_ids"])


def batches(
    sentences: Iterable[Words],
    size: int,
    length: Callable[[Words], int] = lambda words: len(" ".join(words)) + 8,
) -> Iterator[list[Words]]:
    """The distinct sentences in groups of like length, which waste little on padding."""
    lengths = {words: length(words) for words in sentences}
    waiting = sorted(lengths, key=lambda words: (lengths[words], words))
    while waiting:
        count = max(1, size // lengths[waiting[-1]])
        yield waiting[-count:]
        del waiting[-count:]


@functools.lru_cache(maxsize=1)
def _frozen(source: PinnedEncoder, layers: tuple[int, ...]) -> tuple[Encoder, dict[Words, Vectors]]:
    return Encoder(source, layers), {}


def word_vectors(
    sentences: Sequence[Words], source: PinnedEncoder, layers: Sequence[int], keep: bool
) -> dict[Words, Vectors]:
    """The frozen vectors of these sentences. ``keep`` holds new ones in memory for the next call.

    Training keeps its vectors, so that the folds of a cross-validation share them.
    """
    if not layers:
        return {words: np.empty((len(words), 0, 0), np.float16) for words in sentences}
    encoder, known = _frozen(source, tuple(layers))
    new = encoder.encode(words for words in sentences if words not in known)
    if keep:
        known |= new
    return known | new
