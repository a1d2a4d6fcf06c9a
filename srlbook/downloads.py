"""The public corpora: where they are kept, and how they are downloaded and verified.

``data/sources.tsv`` gives each file's URL at a fixed commit and its git blob id. One file,
``wTreino.conll``, has a second accepted edition, rebuilt from tables in the same repository.
"""

import csv
import hashlib
import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

import platformdirs

from srlbook.errors import InputError
from srlbook.files import read_lines, write_atomically
from srlbook.resources import project_path

_TIMEOUT_SECONDS = 30
#: A busy server is asked five more times, after waits that double: half a minute in all.
_BUSY, _BACKOFF_SECONDS = (429, 500, 502, 503, 504), 1


class Source(NamedTuple):
    """A public file: its URL, and the name of the edition that each accepted id stands for.

    ``used_by`` is ``book`` if the notebooks read it by default, and else ``training``.
    """

    url: str
    editions: dict[str, str]
    used_by: str = "book"


@cache
def sources() -> dict[str, Source]:
    """Every file that can be fetched, by its name under the data folder."""
    found = {}
    lines = read_lines(project_path("data", "sources.tsv"), "utf-8")
    for row in csv.DictReader(lines, delimiter="\t"):
        editions = {row["git_blob_sha1"]: "original", row["rebuilt_sha1"]: "rebuilt"}
        editions.pop("-", None)
        found[row["file"]] = Source(row["url"], editions, row["used_by"])
    return found


def data_folder() -> Path:
    """``$SRLBOOK_DATA``, or a folder in the user's cache."""
    return Path(os.environ.get("SRLBOOK_DATA") or platformdirs.user_cache_path("srlbook") / "data")


def blob_id(content: bytes) -> str:
    """The id that git gives to a file with this content."""
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()


def fetch(name: str) -> Path:
    """The path of a verified copy of a public file, such as ``propbankbr/Teste.conll``.

    The file is downloaded if it is not in `data_folder`. Nothing is written otherwise, so a
    complete folder may be read-only.
    """
    edition(name)
    return data_folder() / name


def edition(name: str) -> str:
    """Which edition of a public file `fetch` gives: ``"original"`` or ``"rebuilt"``."""
    if name not in sources():
        raise InputError(
            f"not a file of the book's corpora, which are {', '.join(sources())}", name
        )
    source, path = sources()[name], data_folder() / name
    if not path.exists():
        _download(source, path)
    found = source.editions.get(blob_id(path.read_bytes()))
    if found is None:
        raise InputError(f"differs from {source.url}; delete it to download it again", path)
    return found


def _download(source: Source, path: Path) -> None:
    import requests  # These are slow to import, and most runs download nothing.
    from tqdm import tqdm
    from urllib3 import Retry

    remedy = f"save {source.url} under this name"
    # A server that cannot be reached is not asked again, so that work offline fails at once.
    retries = Retry(
        5, connect=0, backoff_factor=_BACKOFF_SECONDS, status_forcelist=_BUSY, raise_on_status=False
    )
    session = requests.Session()
    session.mount(source.url, requests.adapters.HTTPAdapter(max_retries=retries))
    try:
        with session, session.get(source.url, stream=True, timeout=_TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            # The length of a compressed response is not that of the file.
            plain = "Content-Encoding" not in response.headers
            size = int(response.headers.get("Content-Length", 0)) if plain else 0
            content = bytearray()
            with tqdm(desc=path.name, total=size, unit="B", unit_scale=True, disable=None) as bar:
                for block in response.iter_content(1 << 16):
                    content += block
                    bar.update(len(block))
    except requests.RequestException as error:
        cause = {
            requests.HTTPError: f"the server answered {getattr(error.response, 'status_code', '')}",
            requests.exceptions.ChunkedEncodingError: "the download was cut short",
        }.get(type(error), "the server cannot be reached")
        raise InputError(f"missing, and {cause}; {remedy}", path) from error
    if blob_id(bytes(content)) not in source.editions:
        raise InputError(f"missing, and what {source.url} sent has the wrong hash", path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with write_atomically(path) as stream:
            stream.write(content)
    except OSError as error:
        cause = f"missing, and cannot be written ({error.strerror}); set SRLBOOK_DATA to a folder"
        raise InputError(f"{cause} that can, or {remedy}", path) from error
