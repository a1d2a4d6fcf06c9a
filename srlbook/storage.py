"""The file that holds a saved model: a ZIP archive of one JSON header and NumPy arrays."""

import io
import json
import lzma
import os
import zipfile
import zlib
from collections.abc import Mapping, Set
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import NDArray

from srlbook.errors import InputError
from srlbook.files import PathName, write_atomically

FORMAT_VERSION = 1
_HEADER = "model.json"
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, TokenError, EOFError, OSError),
    *(ValueError, LookupError, TypeError, RuntimeError),
)


def needs_pickle(name: str) -> InputError:
    """The error for a part of a model that is code, and so has no place in its file."""
    return InputError(
        f"{name} cannot be saved without pickle, which a model's file never holds; "
        "keep this labeller with joblib.dump, and load only such files as you trust"
    )


def _plain(value: Any) -> Any:
    """A value of a kind that JSON lacks, as one that it has."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Set | range):
        return sorted(value) if isinstance(value, Set) else list(value)
    raise needs_pickle(getattr(value, "__name__", type(value).__name__))


def save_model(
    path: PathName, kind: str, header: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]
) -> None:
    """Write a model whole or not at all. The same model always gives the same bytes."""
    text = json.dumps({"format": FORMAT_VERSION, "kind": kind, **header}, default=_plain)
    members = {_HEADER: text.encode()}
    for name, array in arrays.items():
        np.save(buffer := io.BytesIO(), array, allow_pickle=False)
        members[f"{name}.npy"] = buffer.getvalue()
    with write_atomically(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)


def load_model(path: PathName, kind: str) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
    """The header and arrays that `save_model` was given."""
    try:
        with open(path, "rb") as stream:
            content = io.BytesIO(stream.read())
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from None
    try:
        with zipfile.ZipFile(content) as archive:
            header = json.loads(archive.read(_HEADER))
            if (version := header["format"]) > FORMAT_VERSION:
                cause = f"the model has format {version} and this release reads {FORMAT_VERSION}"
                raise InputError(f"{cause}; upgrade srlbook", path)
            if header["kind"] != kind:
                raise InputError(f"this model is a {header['kind']}, not a {kind}", path)
            arrays = {
                name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name)))
                for name in archive.namelist()
                if name != _HEADER
            }
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"damaged, or not a model of srlbook ({error})", path) from None
    return {key: header[key] for key in header if key not in ("format", "kind")}, arrays
