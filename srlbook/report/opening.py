"""The first step of a chapter: its data, its number and its look."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from IPython.display import Markdown, display

from srlbook import downloads
from srlbook.errors import InputError
from srlbook.files import PathName
from srlbook.report.exhibits import shown
from srlbook.report.style import use_style
from srlbook.report.text import escape
from srlbook.resources import chapters

_PROFILES = {
    "sample": "a small sample, so the numbers only show that the code runs",
    "quick": "with the longest steps cut short",
    "full": "with nothing cut",
}
_NAMES = {
    "propbankbr": "PropBank.Br",
    "openie": "public judged triples",
    "lexicons": "public lexicons",
    "ud-bosque": "UD Bosque",
    "ud-petrogold": "UD PetroGold",
    "ud-dantestocks": "UD DANTEStocks",
    "up-bosque": "Universal Propositions",
}


def chapter(
    name: str, profile: str, needs: Sequence[str] = (), own: PathName | None = None
) -> None:
    """Get a chapter's data, start its numbering, and say what the page is computed with.

    ``needs`` names public files, or their folders, as in ``["propbankbr"]``. They are not needed
    on the sample, or if the reader gives their ``own`` data. One error names all that are missing.
    """
    if profile not in _PROFILES:
        raise InputError(f"unknown profile {profile!r}; choose from {', '.join(_PROFILES)}")
    if own is not None:
        data = f"your own ({Path(own).name})"
    elif profile == "sample" and needs:
        data = "the project's sample (model-labelled)"
    else:
        data = _fetch(needs)
    shown.prefix = f"{chapters().index(name) + 1}." if name in chapters() else ""
    use_style()
    pd.set_option("display.html.use_mathjax", False)
    source = f" Data: {escape(data)}." if data else ""
    text = f"*Computed with the `{profile}` profile, {_PROFILES[profile]}.{source}*"
    display(Markdown(text), metadata={"srlbook": {"profile": profile, "edition": data}})


def _fetch(needs: Sequence[str]) -> str:
    """Download what is missing, and name the corpora with any file that is not the original."""
    files = []
    for need in needs:
        found = [file for file in downloads.sources() if file.startswith(need)]
        files += found or [need]
    try:
        rebuilt = [Path(file).name for file in files if downloads.edition(file) == "rebuilt"]
    except InputError as error:
        folder = downloads.data_folder()
        missing = [file for file in files if not (folder / file).exists()]
        if not missing:
            raise
        raise InputError(
            f"This chapter needs files that are not in {folder}: {', '.join(missing)}.\n"
            f"{error}\n"
            'Get them with `srlbook data`, or set profile = "sample", which needs no download.'
        ) from None
    folders = dict.fromkeys(file.split("/")[0] for file in files)
    corpora = ", ".join(_NAMES.get(folder, folder) for folder in folders)
    return corpora + (f", with the rebuilt edition of {', '.join(rebuilt)}" if rebuilt else "")
