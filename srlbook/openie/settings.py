"""The defaults of extraction, kept apart so that ``srlbook --help`` loads nothing heavy."""

#: The first is the default. It and the minimum score were chosen on pud200.
EXTRACTORS = ("roles", "pattern")
MIN_SCORE = 0.55
#: A judge cannot rate a triple without a verb. This is no estimate: it only passes the default.
APPOSITION_SCORE = 0.6
