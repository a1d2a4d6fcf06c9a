"""The defaults of extraction, kept apart so that ``srlbook --help`` loads nothing heavy."""

#: The first is the default. It and the minimum score were chosen on pud200.
EXTRACTORS = ("roles", "pattern")
MIN_SCORE = 0.55
#: Of appositions and of who said what, which judges cannot rate. It is no estimate.
UNRATED_SCORE = 0.6
