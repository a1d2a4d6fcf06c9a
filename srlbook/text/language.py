"""Whether a sentence is Portuguese."""

import re
from functools import cache
from typing import Any

#: Galician is left out: the identifier takes short Portuguese sentences for it.
_LANGUAGES = ["pt", "en", "es", "fr", "it", "de", "nl", "pl", "ru", "ar", "zh", "ja"]
#: How far, in log-likelihood, another language must lead. A short sentence seldom gets so far.
_MARGIN = 10
#: Foreign names stand in Portuguese sentences too.
_NAME = re.compile(r"(?<=\s)[A-Z][a-z]\w*")


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # Slow to import.

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages(_LANGUAGES)
    return identifier


def is_portuguese(text: str) -> bool:
    """False if the text is clearly in another language."""
    scores = dict(_identifier().rank(_NAME.sub("", text)))
    return max(scores.values()) - scores["pt"] < _MARGIN
