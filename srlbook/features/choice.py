"""Which features a ``features`` setting stands for: the thesis's, by name or set, and one's own."""

import inspect
from collections.abc import Callable, Iterable
from functools import partial

from srlbook.corpus.records import Proposition
from srlbook.errors import InputError
from srlbook.features.thesis import FEATURES, Feature
from srlbook.features.tokens import NONE, Column, Tokens

#: A feature of one's own: the value for one token of a proposition.
TokenFunction = Callable[[Proposition, int], object]
Choice = str | Feature | TokenFunction | Iterable[str | Feature | TokenFunction]

#: The features that the thesis's greedy search kept.
TABLE15 = tuple(
    """Morf Func POS Lemma RightForm1 RightFunc1 LeftLemma1 LeftLemma2 RightLemma1 RightLemma2
    RightPOS1 RightPOS3 PassiveVoice PosRelVerb PredLemma PredPOS PredLeftPOS PredRightPOS
    PredRightFunc PredicateDistance PredMorf1P PredMorf3S PredMorfFUT PredMorfM PredMorfPR
    PredMorfS PredMorfSUBJ Head HeadFunc HeadLemma HeadPOS Path PartialPath PhraseType
    LeftPhraseType DepLemmaParent DepLemmaChild1 DepLemmaChild2 DepLemmaChild3 DepPOSParent
    DepPOSChild1 DepPOSChild3 DepPOSLeftSister1 DepPOSRightSister1 DepFuncParent DepFuncChild1
    DepFuncChild2 DepPathFunc DepPathPOS""".split()  # noqa: SIM905
)
#: The table of the thesis that holds each group of features.
GROUPS = {"token": 8, "sentence": 9, "predicate": 10, "constituents": 11, "dependencies": 12}


def _named(name: str) -> list[str]:
    if name in FEATURES:
        return [name]
    if name == "table15":
        return list(TABLE15)
    if name == "all" or name in GROUPS:
        return [each for each in FEATURES if name == "all" or FEATURES[each].table == GROUPS[name]]
    sets = ", ".join(["all", "table15", *GROUPS])
    raise InputError(f"the thesis has no feature named {name!r}; the sets are {sets}")


def _token_by_token(function: TokenFunction, tokens: Tokens) -> Column:
    values = (function(p, token) for p in tokens.propositions for token in range(len(p.sentence)))
    return Column.of(NONE if value is None else str(value) for value in values)


def _as_feature(given: Feature | TokenFunction, place: int) -> Feature:
    if isinstance(given, Feature):
        return given
    name = getattr(given, "__name__", "<lambda>").replace("<lambda>", f"feature{place}")
    try:
        inspect.signature(given).bind("proposition", "token")
    except TypeError:
        cause = f"a feature is a name or a function of (proposition, token), and {given!r} is not"
        raise InputError(cause) from None
    return Feature(name, 0, "", partial(_token_by_token, given))


def choose(features: Choice, phrases: bool, without: str | Iterable[str] = ()) -> list[Feature]:
    """The features, the thesis's first and in its order, less those named in ``without``.

    Where there are no ``phrases``, a set loses the features that need a constituent tree.
    """
    if isinstance(features, str | Feature) or not isinstance(features, Iterable):
        features = [features]
    names, own = set[str](), dict[str, Feature]()
    for place, given in enumerate(features):
        if isinstance(given, str):
            possible = [n for n in _named(given) if phrases or FEATURES[n].table != 11]
            if not possible:
                raise InputError(f"the feature {given} needs a constituent tree")
            names.update(possible)
        elif (feature := _as_feature(given, place)) is FEATURES.get(feature.name):
            names.add(feature.name)
        elif feature.name in FEATURES or own.setdefault(feature.name, feature) is not feature:
            raise InputError(f"two features are named {feature.name!r}")
    chosen = {name: feature for name, feature in FEATURES.items() if name in names} | own
    for name in [without] if isinstance(without, str) else without:
        for each in [name] if name in own else _named(name):
            chosen.pop(each, None)
    if not chosen:
        raise InputError("there are no features left to learn from")
    return list(chosen.values())


def own_features(features: Iterable[Feature]) -> dict[str, Feature]:
    """Those that their name alone would not find."""
    return {each.name: each for each in features if each.name not in FEATURES}
