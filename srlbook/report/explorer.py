"""A proposition's gold and predicted roles, its tree, and the features behind each label."""

import base64
import io
from collections.abc import Iterable, Mapping
from html import escape
from itertools import zip_longest
from unicodedata import normalize

import matplotlib.pyplot as plt
import pandas as pd
from IPython.display import HTML
from matplotlib.figure import Figure

from srlbook.corpus.records import Proposition
from srlbook.corpus.spelling import as_written
from srlbook.errors import InputError
from srlbook.labeler import RoleLabeler
from srlbook.recipes.linear import Evidence, Model
from srlbook.recipes.linear.attributes import describe
from srlbook.report.mistakes import mistakes
from srlbook.report.trees import draw_arcs, draw_roles

_NONE = "none"


def _feature(evidence: Evidence, weight: float) -> str:
    pairs = zip(evidence.template.split("+"), evidence.values, strict=True)
    return f"{weight:+.2f} " + ", ".join(f"{name} = {value or '∅'}" for name, value in pairs)


def deciding_features(labeler: RoleLabeler, proposition: Proposition, top: int = 3) -> pd.DataFrame:
    """For each candidate its roles, the ``top`` features for its label, and the one most against.

    A feature counts by its weight for the predicted label less its weight for the rival: the gold
    label where the prediction is wrong, and otherwise the next likeliest.
    """
    (labelled,), model = labeler.predict([proposition]), labeler.model_
    if not isinstance(model, Model):
        raise InputError("only the recipe 'linear' can name the features behind its labels")
    gold, predicted = ({a.token: a.role for a in p.arguments} for p in (proposition, labelled))
    probabilities = model.probabilities(describe([proposition], model.classes))
    rows = []
    for (token, evidence), row in zip(
        model.explain(proposition).items(), probabilities, strict=True
    ):
        truth, role = gold.get(token, ""), predicted.get(token, "")
        chances = dict(zip(model.roles, row.tolist(), strict=True))
        rival = max(
            set(chances) - {role}, key=lambda other: (other == truth, chances[other], other)
        )
        ranked = sorted(
            ((each.weights[role] - each.weights[rival], each) for each in evidence),
            key=lambda pair: -pair[0],
        )
        rows.append(
            (
                proposition.sentence.forms[token],
                truth or _NONE,
                role or _NONE,
                round(chances[role], 2),
                rival or _NONE,
                "\n".join(_feature(each, weight) for weight, each in ranked[:top] if weight > 0),
                "".join(_feature(each, weight) for weight, each in ranked[-1:] if weight < 0),
            )
        )
    columns = ["Word", "Gold", "Predicted", "Score", "Rival", "For", "Against"]
    return pd.DataFrame(rows, columns=columns)


def _image(title: str, figure: Figure, description: str) -> str:
    with plt.rc_context({"svg.hashsalt": "srlbook"}):
        figure.savefig(drawing := io.BytesIO(), format="svg", metadata={"Date": None})
    plt.close(figure)
    source = "data:image/svg+xml;base64," + base64.b64encode(drawing.getvalue()).decode()
    return (
        f'<p><strong>{title}</strong><br><img src="{source}" alt="{escape(description)}" '
        'style="max-width: 100%"></p>'
    )


def _roles_in_words(proposition: Proposition) -> str:
    forms = proposition.sentence.forms
    return "; ".join(f"{a.role} on {forms[a.token]}" for a in proposition.arguments) or "No roles"


def _reasons(frame: pd.DataFrame) -> str:
    items = []
    for word, gold, role, score, rival, support, against in frame.itertuples(index=False):
        verdict = "as in the gold" if gold == role else f"but the gold has {gold}"
        lead = escape(f"{role} ({score:.2f}), {verdict}. For {role} against {rival}:")
        lines = map(escape, f"{support}\n{against}".strip().split("\n"))
        features = "<br>".join(f"<small>{line}</small>" for line in lines)
        items.append(f"<li><strong>{escape(word)}</strong>: {lead}<br>{features}</li>")
    return f"<ul>{''.join(items)}</ul>"


def explore(labeler: RoleLabeler, proposition: Proposition, gloss: str | None = None) -> HTML:
    """The gold roles, the predicted ones, the tree with the candidates marked, and the reasons."""
    reasons = _reasons(deciding_features(labeler, proposition))
    (labelled,) = labeler.predict([proposition])
    candidates = describe([proposition], {"verbs": {}, "words": {}}).tokens
    return HTML(
        _image("Gold", draw_roles(proposition, gloss), _roles_in_words(proposition))
        + _image("Predicted", draw_roles(labelled), _roles_in_words(labelled))
        + _image("Tree and candidates", draw_arcs(proposition, candidates), "The dependency tree")
        + f"<p><strong>Deciding features</strong></p>{reasons}"
    )


def browse(
    labeler: RoleLabeler,
    propositions: Iterable[Proposition],
    glosses: Mapping[tuple[str, ...], str],
) -> HTML:
    """A list of sentences, each of which opens to its `explore` view with no running kernel."""
    entries = []
    for each in propositions:
        forms, gloss = each.sentence.forms, glosses.get(each.sentence.forms)
        right = _is_right(labeler, each)
        title = f"{as_written(forms)[0]} {f'({gloss}) ' if gloss else ''}"
        outcome = f"<em>{escape(each.lemma)}</em>: {'right' if right else '<b>wrong</b>'}"
        view = explore(labeler, each, gloss).data
        entries.append(f"<details><summary>{escape(title)}{outcome}</summary>{view}</details>")
    return HTML("".join(entries))


def matching(propositions: Iterable[Proposition], words: str, lemma: str) -> list[Proposition]:
    """Those whose sentence holds the words, as written or as tokens, and whose verb fits."""
    words, lemma = (normalize("NFC", text).lower().strip() for text in (words, lemma))
    found = [
        each
        for each in propositions
        if lemma in ("", each.lemma.lower())
        and words
        in f"{as_written(each.sentence.forms)[0]}\n{' '.join(each.sentence.forms)}".lower()
    ]
    if not found:
        raise InputError(f"no proposition of {lemma or 'any verb'} has the words {words!r}")
    return found


def with_and_without_errors(
    labeler: RoleLabeler, propositions: Iterable[Proposition]
) -> list[Proposition]:
    """The propositions in a new order: one labelled wrong, one labelled right, and so on."""
    kinds: tuple[list[Proposition], ...] = ([], [])
    for each in propositions:
        kinds[_is_right(labeler, each)].append(each)
    return [each for pair in zip_longest(*kinds) for each in pair if each]


def _is_right(labeler: RoleLabeler, gold: Proposition) -> bool:
    return not any(mistakes([gold], labeler.predict([gold])))
