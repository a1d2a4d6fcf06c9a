"""An instrument for reading a labeller's mistakes, with the features that decided them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any
from unicodedata import normalize

import ipywidgets
import pandas as pd
from IPython.display import HTML, display

from srlbook.corpus.records import Proposition
from srlbook.corpus.spelling import as_written
from srlbook.errors import InputError
from srlbook.labeler import RoleLabeler
from srlbook.recipes.linear import Model
from srlbook.report.exhibits import LITERAL, grid, image
from srlbook.report.text import as_text
from srlbook.report.trees import draw_arcs, draw_roles

_NONE = "none"


def _roles(proposition: Proposition) -> dict[int, str]:
    return {argument.token: argument.role for argument in proposition.arguments}


def _folded(text: str) -> str:
    return normalize("NFC", text).lower().strip()


class Explorer:
    """Gold propositions beside a ``linear`` labeller's, which are predicted once, here.

    ``whose`` tells the reader where the sentences are from. As the last line of a cell, it shows
    controls in JupyterLab; a stored page gets a note in their place, and none of the sentences.
    """

    def __init__(
        self,
        labeler: RoleLabeler,
        gold: Sequence[Proposition],
        whose: str,
        glosses: Mapping[tuple[str, ...], str] | None = None,
    ) -> None:
        if not isinstance(labeler.model_, Model):
            raise InputError("only the recipe 'linear' can name the features behind its labels")
        self.model, self.whose, self.glosses = labeler.model_, whose, glosses or {}
        self.gold, self.predicted = gold, labeler.predict(gold)
        self.texts = [as_written(each.sentence.forms)[0] for each in gold]
        #: For each proposition, the gold and predicted role of each token that has either.
        self.pairs = [
            {token: (a.get(token, ""), b.get(token, "")) for token in sorted(a | b)}
            for a, b in zip(map(_roles, gold), map(_roles, self.predicted), strict=True)
        ]

    def find(
        self, role: str = "", verb: str = "", words: str = "", errors_only: bool = False
    ) -> list[int]:
        """The numbers of the propositions that pass every filter that is not empty.

        With a role, ``errors_only`` asks for an error in that role: missed, or wrongly given.
        """
        found = []
        for number, each in enumerate(self.gold):
            pairs = [pair for pair in self.pairs[number].values() if not role or role in pair]
            spellings = f"{self.texts[number]}\n{' '.join(each.sentence.forms)}"
            if (
                (pairs or not role)
                and (not errors_only or any(gold != predicted for gold, predicted in pairs))
                and _folded(verb) in ("", _folded(each.lemma))
                and _folded(words) in _folded(spellings)
            ):
                found.append(number)
        return found

    def reasons(self, number: int, token: int, top: int = 3) -> str:
        """HTML: the features most for a token's predicted role, and most for its gold one."""
        gold, predicted = self.pairs[number][token]
        features = self.model.explain(self.gold[number]).get(token)
        if features is None:
            return "<p>The word is not among the candidates, so no feature was asked.</p>"
        if gold not in self.model.roles:
            return f"<p>{escape(gold)} was too rare in training for the model to learn it.</p>"
        leads = pd.Series(
            {
                ", ".join(
                    f"{name} = {value or '∅'}"
                    for name, value in zip(each.template.split("+"), each.values, strict=True)
                ): each.weights[predicted] - each.weights[gold]
                for each in features
            }
        ).sort_values(ascending=False, kind="stable")
        rows = {**leads[leads > 0].head(top), **leads[leads < 0].tail(top)}
        rows["All features together"] = leads.sum()
        heading = f"Feature: + is for {predicted or _NONE}, − for {gold or _NONE}"
        cells = {"Weight": [as_text(lead, "+.2f") for lead in rows.values()], heading: list(rows)}
        return _scrolling(grid(pd.DataFrame(cells), [True, False]))

    def view(self, number: int) -> HTML:
        """One proposition: gold beside predicted, the reasons for each mistake, and the tree."""
        gold, predicted = self.gold[number], self.predicted[number]
        forms, pairs = gold.sentence.forms, self.pairs[number]
        wrong = [token for token, pair in pairs.items() if pair[0] != pair[1]]
        parts = ['<div style="display: flex; flex-wrap: wrap; column-gap: 2em">']
        for title, each in (("Gold", gold), ("Predicted", predicted)):
            alt = "; ".join(f"{role} on {forms[token]}" for token, role in _roles(each).items())
            gloss = self.glosses.get(forms) if each is gold else None
            drawing = image(draw_roles(each, gloss), alt or "No roles")
            parts.append(_scrolling(f"<p><strong>{title}</strong></p>{drawing}"))
        parts.append("</div>")
        for token in wrong:
            roles = (escape(role or _NONE) for role in pairs[token])
            verdict = "gold {}, predicted {}".format(*roles)
            parts.append(f"<p><strong>{escape(forms[token])}</strong>: {verdict}</p>")
            parts.append(self.reasons(number, token))
        tree = image(draw_arcs(gold, wrong), "The dependency tree, with wrong words boxed")
        parts.append(_scrolling(f"<p><strong>Gold tree</strong></p>{tree}"))
        return HTML(f'<div class="{LITERAL}">{"".join(parts)}</div>')

    def title(self, number: int) -> str:
        """One line of text for a proposition: its verb, whether it is right, and its sentence."""
        errors = sum(gold != predicted for gold, predicted in self.pairs[number].values())
        outcome = f"{errors} wrong" if errors else "right"
        gloss = self.glosses.get(self.gold[number].sentence.forms)
        english = f" “{gloss}”" if gloss else ""
        return f"{self.gold[number].lemma} ({outcome}): {self.texts[number]}{english}"

    def listing(self, numbers: Iterable[int]) -> HTML:
        """Lines that each open to their `view` with no running kernel."""
        entries = (
            f"<details><summary>{escape(self.title(n))}</summary>{self.view(n).data}</details>"
            for n in numbers
        )
        return HTML(f'<div class="{LITERAL}">{"".join(entries)}</div>')

    def controls(self) -> ipywidgets.VBox:
        """The filters, the list of what passes them, and the view of the chosen proposition."""
        roles = Counter(role for pairs in self.pairs for role in set().union(*pairs.values()))
        verbs = Counter(each.lemma for each in self.gold)

        def menu(title: str, counts: Counter[str]) -> ipywidgets.Dropdown:
            options = [(f"{name} ({counts[name]})", name) for name in sorted(counts) if name]
            return ipywidgets.Dropdown(description=title, options=[("any", ""), *options])

        filters = {
            "role": menu("Role", roles),
            "verb": menu("Verb", verbs),
            "words": ipywidgets.Text(description="Words", continuous_update=False),
            "errors_only": ipywidgets.Checkbox(True, description="Errors only"),
        }
        count, shown = ipywidgets.HTML(), ipywidgets.HTML()
        shown.add_class("jp-RenderedHTMLCommon")  # JupyterLab's style for tables.
        choice = ipywidgets.Select(rows=6, layout={"width": "98%"})

        def refilter(_: Any = None) -> None:
            values: dict[str, Any] = {name: control.value for name, control in filters.items()}
            found = self.find(**values)
            wrong = self.find(values["role"], values["verb"], values["words"], errors_only=True)
            count.value = (
                f"{len(found):,} of {len(self.gold):,} propositions, {len(wrong):,} with an error. "
                f"The sentences are {escape(self.whose)}."
            )
            choice.options = [(self.title(number), number) for number in found]
            choice.value = found[0] if found else None

        def choose(change: Any) -> None:
            shown.value = "" if change.new is None else self.view(change.new).data

        choice.observe(choose, "value")
        for control in filters.values():
            control.observe(refilter, "value")
        refilter()
        row = ipywidgets.Box(list(filters.values()), layout={"flex_flow": "row wrap"})
        return ipywidgets.VBox([row, count, choice, shown])

    def _ipython_display_(self) -> None:
        note = "Run this chapter in JupyterLab (<code>srlbook lab</code>) to get the controls."
        bundle = self.controls()._repr_mimebundle_()
        display(bundle | {"text/html": f"<p><em>{note}</em></p>", "text/plain": ""}, raw=True)


def _scrolling(content: str) -> str:
    return f'<div class="scrolls" style="max-width: 100%; overflow-x: auto">{content}</div>'
