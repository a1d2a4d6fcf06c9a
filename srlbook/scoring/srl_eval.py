"""A score laid out as the tables of ``srl-eval.pl`` (Carreras and Màrquez 2005), to the byte."""

from collections import Counter
from collections.abc import Mapping

from srlbook.corpus.props import VERB
from srlbook.scoring.counts import Counts

#: In a confusion matrix, the role of what one side does not take for an argument.
NONE = "-NONE-"
_HEADER = "              corr.  excess  missed    prec.    rec.      F1"
_LATEX_ESCAPES = str.maketrans({sign: rf"\symbol{{{ord(sign)}}}" for sign in r"\{}$&#%_^~"})


def _row(name: str, counts: Counts) -> str:
    return (
        f"{name:>10}   {counts.correct:6}  {counts.excess:6}  {counts.missed:6}   "
        f"{counts.precision:6.2f}  {counts.recall:6.2f}  {counts.f1:6.2f}"
    )


def _latex_row(name: str, counts: Counts) -> str:
    return rf"{name:18} & {counts.precision:6.2f}\% & {counts.recall:6.2f}\% & {counts.f1:6.2f}\\"


def _text(*lines: str) -> str:
    return "\n".join(lines) + "\n"


def plain_table(
    by_role: Mapping[str, Counts], overall: Counts, blocks: int, propositions: int, perfect: float
) -> str:
    """The default output."""
    rows = {role: _row(role, counts) for role, counts in by_role.items()}
    verb = [rows.pop(VERB)] if VERB in rows else []
    rule = "-" * len(_HEADER)
    return _text(
        f"Number of Sentences    : {blocks:11}",
        f"Number of Propositions : {propositions:11}",
        f"Percentage of perfect props : {perfect:6.2f}",
        "",
        _HEADER,
        rule,
        _row("Overall", overall),
        "-" * 10,
        *rows.values(),
        rule,
        *verb,
        rule,
    )


def latex_table(by_role: Mapping[str, Counts], overall: Counts) -> str:
    """The output with ``-latex``."""
    rows = {
        role: _latex_row(rf"\texttt{{{role.translate(_LATEX_ESCAPES)}}}", counts)
        for role, counts in by_role.items()
    }
    verb = [rows.pop(VERB)] if VERB in rows else []
    rule = r"\hline"
    return _text(
        r"\begin{tabular}{|l|r|r|r|}\cline{2-4}",
        r"\multicolumn{1}{c|}{datalabel}",
        r"           & Precision & Recall & F$_{\beta=1}$\\",
        rule,
        _latex_row("Overall", overall),
        rule,
        *rows.values(),
        rule,
        rule,
        *verb,
        rule,
        r"\end{tabular}",
    )


def confusion_table(role_pairs: Counter[tuple[str, str]], overall: Counts, found: Counts) -> str:
    """What ``-C`` adds: the unlabelled score (``found``), the labels' accuracy, and the matrix."""
    accuracy = 100 * overall.correct / max(found.correct, 1)
    # The numbers start at -1, which is that of -NONE- unless no argument lacks a counterpart.
    roles = list(enumerate(sorted({role for pair in role_pairs for role in pair}), -1))
    header = f"{_HEADER}    lAcc"
    rule = "-" * len(header)
    return _text(
        rule,
        header,
        f"{_row('Unlabeled', found)}  {accuracy:6.2f}",
        rule,
        "",
        "---- Confusion Matrix: (one row for each correct role, "
        "with the distribution of predictions)",
        " " * 13 + "".join(f"{number:4} " for number, _ in roles),
        *(
            f"{number:2}: {role:8} " + "".join(f"{role_pairs[role, at]:4} " for _, at in roles)
            for number, role in roles
        ),
    )
