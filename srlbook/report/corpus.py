"""Tables that describe a corpus: its size, its roles and its tags (the thesis's chapter 3)."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import pandas as pd

from srlbook.corpus.constituents import constituent_tree
from srlbook.corpus.records import Proposition, sentence_groups
from srlbook.experiments.published import published
from srlbook.resources import project_path

#: What can be counted: a column of `Sentence`, types of phrase, or roles.
Kind = Literal["tags", "morphs", "functions", "phrases", "roles"]
#: The rows of `statistics` that come before the roles.
TOTALS = ["Propositions", "Sentences", "Tokens", "Distinct verbs", "Arguments"]


def count_tags(propositions: Iterable[Proposition], kind: Kind) -> Counter[str]:
    """How often each tag occurs. A sentence counts once, however many propositions it has."""
    if kind == "roles":
        return Counter(found.role for each in propositions for found in each.arguments)
    counts: Counter[str] = Counter()
    for sentence in {each.sentence.forms: each.sentence for each in propositions}.values():
        if kind == "phrases":
            tree = constituent_tree(sentence)
            counts.update(map(tree.category, range(len(tree.labels))))
        elif kind == "morphs":
            counts.update(tag for cell in sentence.morphs if cell != "-" for tag in cell.split("|"))
        else:
            counts.update(getattr(sentence, kind))
    return counts


def statistics(parts: Mapping[str, Sequence[Proposition]]) -> pd.DataFrame:
    """Table 7, with a column for each part: the `TOTALS`, then each role.

    It counts as the thesis does. A sentence's tokens count once for each of its propositions, and
    a continuation (``C-A1``) counts as an argument but has no row.
    """
    counted = {}
    for name, propositions in parts.items():
        roles = count_tags(propositions, "roles")
        totals = (
            len(propositions),
            len(set(sentence_groups(propositions))),
            sum(len(each.sentence) for each in propositions),
            len({each.lemma for each in propositions}),
            roles.total(),
        )
        counted[name] = {**dict(zip(TOTALS, totals, strict=True)), **roles}
    frame = pd.DataFrame(counted).fillna(0).astype(int)
    rows = sorted(role for role in frame.index.drop(TOTALS) if not role.startswith("C-"))
    return frame.loc[TOTALS + rows].rename_axis("Count")


def meanings(kind: Kind) -> dict[str, str]:
    """The glossary's description of each tag."""
    frame = pd.read_csv(project_path("book", "tags", f"{kind}.csv"))
    return dict(zip(frame["Tag"].str.strip("`"), frame["Meaning"], strict=True))


def listed_tags(kind: Kind) -> list[str]:
    """The tags that the thesis lists in Tables 3 to 6. It lists no types of phrase."""
    return published("castilho-neto-2016/tags")["tags"].get(kind, "").split()


def tag_table(propositions: Iterable[Proposition], kind: Kind) -> pd.DataFrame:
    """Every tag of the corpus or of the thesis's list, commonest first, with meaning and count."""
    counts = count_tags(propositions, kind)
    counts.update(dict.fromkeys(listed_tags(kind), 0))
    described = meanings(kind)
    rows = [
        (tag, described.get(tag), count)
        for tag, count in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
        if not (kind == "roles" and tag.startswith("C-"))
    ]
    return pd.DataFrame(rows, columns=["Tag", "Meaning", "Count"]).set_index("Tag")


def tag_differences(table: pd.DataFrame, kind: Kind) -> str:
    """A sentence in Markdown on how a `tag_table` differs from the thesis's list."""
    listed = listed_tags(kind)
    found = table.index[table["Count"] > 0]
    groups = {
        "Listed but never used": [tag for tag in listed if tag not in found],
        "Used but not listed": [tag for tag in found if tag not in listed],
    }
    notes = [
        f"{heading}: {', '.join(f'`` {tag} ``' for tag in tags)}."
        for heading, tags in groups.items()
        if tags
    ]
    closing = " ".join(notes) or "The corpus uses exactly these."
    return f"The thesis has {len(listed)} tags in its list. {closing}"
