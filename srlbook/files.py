"""Reading text files as people save them, and writing files whole or not at all."""

import codecs
import gzip
import io
import os
import sys
import uuid
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain
from pathlib import Path
from typing import IO, Any

import webencodings

from srlbook.errors import InputError

PathName = str | os.PathLike[str]

#: Characters in one line of a column file. Real lines have fewer than 1,000.
MAX_LINE_LENGTH = 100_000
_BLOCK = 1 << 20
#: How files start that people take for text.
_NOT_TEXT = {
    b"%PDF-": "is a PDF; save its text first, for instance with pdftotext",
    b"PK\3\4": "is an office document or an archive; save it as plain text, CSV or .xlsx",
    b"\xd0\xcf\x11\xe0": "is an old office document; save it as plain text, CSV or .xlsx",
    b"{\\rtf": "is an RTF document; save it as plain text",
    b"\x1f\x8b": "is compressed; unpack it, or give it a name that ends in .gz",
}


def _as_windows_1252(error: Any) -> tuple[str, int]:
    """Bytes that are not UTF-8, unless they are one of its letters or signs cut short."""
    stray = error.object[error.start : error.end]
    cut = error.reason == "unexpected end of data" and stray in (b"\xc3", b"\xe2\x80")
    if cut or error.encoding != "utf-8" or "\ufffd" in stray.decode("cp1252", "replace"):
        raise error
    return stray.decode("cp1252"), error.end


codecs.register_error("srlbook.windows-1252", _as_windows_1252)


def source_name(path: PathName) -> str:
    """The name under which messages refer to a file; ``-`` is standard input."""
    return "<stdin>" if path == "-" else str(path)


def read_blocks(path: PathName, encoding: str | None = None) -> Iterator[str]:
    """A file's text in pieces of bounded size, with its own line ends and no byte-order mark.

    ``-`` is standard input and a name ending in ``.gz`` is decompressed. Unless ``encoding`` is
    given, it is UTF-8, Windows-1252, a mixture of the two, or UTF-16 with its mark.
    """
    name, line = source_name(path), 1
    advice = f"not {encoding or 'UTF-8, Windows-1252 or marked UTF-16'} text"
    advice += "; mend this line, or name the encoding (--encoding)"
    opener: Any = gzip.open if name.lower().endswith(".gz") else open
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else opener(path, "rb") as stream:
            head = stream.read(_BLOCK)
            for signature, cause in _NOT_TEXT.items():
                if head.startswith(signature):
                    raise InputError(cause, name)
            blocks = chain([head], iter(lambda: stream.read(_BLOCK), b""))
            if encoding:
                texts = codecs.iterdecode(blocks, encoding)
            else:
                texts, _ = webencodings.iter_decode(blocks, "utf-8", "srlbook.windows-1252")
            for text in chain([next(texts, "").removeprefix("\ufeff")], texts):
                if not encoding and text.count("\0") > 1 + len(text) // 10:
                    raise InputError(f"{advice}, such as utf-16-le", name, line)
                yield text
                line += text.count("\n")
    except UnicodeError as error:
        before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
        raise InputError(advice, name, line + before.count(b"\n")) from None
    except (OSError, EOFError, zlib.error, LookupError) as error:
        raise InputError(getattr(error, "strerror", None) or str(error), name) from None


def split_lines(blocks: Iterable[str], name: str, limit: int = MAX_LINE_LENGTH) -> Iterator[str]:
    """The lines of a text that comes in pieces, lazily, each with its own line end."""
    count, rest = 0, ""
    for block in blocks:
        lines = io.StringIO(rest + block, newline="").readlines() or [""]
        if len(longest := max(lines, key=len)) > limit:
            cause = f"line is longer than the limit of {limit:,} characters"
            raise InputError(cause, name, count + lines.index(longest) + 1)
        rest = lines.pop()
        count += len(lines)
        yield from lines
    if rest:
        yield rest


def read_lines(path: PathName, encoding: str | None = None) -> Iterator[str]:
    """The lines of a column file, lazily, without their line ends. See `read_blocks`."""
    lines = split_lines(read_blocks(path, encoding), source_name(path))
    return (line.rstrip("\r\n") for line in lines)


@contextmanager
def write_atomically(path: PathName) -> Iterator[IO[bytes]]:
    """A binary stream whose content replaces ``path`` only when the block ends without an error."""
    if Path(path).exists() and not Path(path).is_file():  # A pipe or a device is not replaced.
        with open(path, "wb") as stream:
            yield stream
        return
    target = Path(path).resolve()
    partial = target.with_name(f".{target.name}.{uuid.uuid4().hex[:8]}.partial")
    try:
        with open(partial, "wb") as stream:
            yield stream
        os.replace(partial, target)
    finally:
        partial.unlink(missing_ok=True)
