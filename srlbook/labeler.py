"""Training, applying and saving a role labeller, whatever its recipe."""

import inspect
from collections.abc import Iterable
from importlib import import_module
from itertools import islice
from types import ModuleType
from typing import Any, Self

from srlbook import __version__
from srlbook.corpus.records import Proposition
from srlbook.errors import InputError
from srlbook.files import PathName
from srlbook.recipes import RECIPES, Model
from srlbook.storage import load_model, save_model

_KIND = "role labeller"
_SCHEMES = {"propbank": "PropBank.Br", "ud": "Universal Dependencies"}
#: Propositions labelled at a time, which bounds the memory that features take.
_BATCH = 2_000


def _recipe(name: str) -> ModuleType:
    if name not in RECIPES:
        raise InputError(f"unknown recipe {name!r}; choose from {', '.join(RECIPES)}")
    return import_module(f"srlbook.recipes.{name}")


def recipe_inputs(labeler: "RoleLabeler") -> Any:
    """What a fit depends on besides its data and settings: the recipe's code, and what it loads."""
    recipe = _recipe(labeler.recipe)
    return recipe.fit, recipe.loads(**labeler.settings) if hasattr(recipe, "loads") else None


class RoleLabeler:
    """Finds the arguments of given predicates in parsed sentences, and their roles.

    ``recipe`` is ``"thesis"``, ``"linear"`` or ``"encoder"``; ``settings`` go to that recipe. After
    `fit`, ``model_`` holds what was learned and ``scheme_`` the annotation scheme of its trees.

    It is a scikit-learn estimator whose samples are propositions. They carry their own roles, so
    ``y`` is ignored.
    """

    # It does not derive from BaseEstimator, since importing that takes longer than most labelling.

    model_: Model
    scheme_: str

    def __init__(self, recipe: str = "linear", random_state: int = 0, **settings: Any) -> None:
        self.recipe = recipe
        self.random_state = random_state
        self.settings = settings

    def __repr__(self) -> str:
        given = self.get_params(deep=False)
        return f"RoleLabeler({', '.join(f'{key}={value!r}' for key, value in given.items())})"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The recipe, the seed and the settings given; if ``deep``, the classifier's too."""
        found = {"recipe": self.recipe, "random_state": self.random_state, **self.settings}
        if deep and (classifier := found.get("classifier")) is not None:
            found |= {f"classifier__{key}": each for key, each in classifier.get_params().items()}
        return found

    def set_params(self, **parameters: Any) -> Self:
        """Change settings for the next `fit`. ``classifier__C`` is the classifier's ``C``."""
        inner = {}
        for key, value in parameters.items():
            if key in ("recipe", "random_state"):
                setattr(self, key, value)
            elif key.startswith("classifier__"):
                inner[key.removeprefix("classifier__")] = value
            else:
                self.settings[key] = value
        if inner and self.settings.get("classifier") is None:
            raise InputError(f"there is no classifier to take the setting {min(inner)!r}")
        if inner:
            self.settings["classifier"].set_params(**inner)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags

        return Tags(None, TargetTags(required=False), input_tags=InputTags(two_d_array=False))

    def fit(self, propositions: Iterable[Proposition], y: None = None) -> Self:
        """Learn from labelled propositions, which must all be in one scheme."""
        recipe, propositions = _recipe(self.recipe), list(propositions)
        known = [*inspect.signature(recipe.fit).parameters][1:]
        if unknown := self.settings.keys() - known:
            cause = f"the recipe {self.recipe!r} has no setting {min(unknown)!r}"
            raise InputError(f"{cause}; choose from {', '.join(known)}")
        if not any(each.arguments for each in propositions):
            raise InputError("no argument has a role, so there is nothing to learn from")
        schemes = {each.sentence.scheme for each in propositions}
        if len(schemes) > 1:
            raise InputError(f"the training data mixes {' and '.join(_SCHEMES.values())} trees")
        self.model_ = recipe.fit(propositions, random_state=self.random_state, **self.settings)
        self.scheme_ = schemes.pop()
        return self

    def predict(self, propositions: Iterable[Proposition]) -> list[Proposition]:
        """The same propositions, in order, with predicted arguments in place of any they had."""
        model, remaining = self._fitted(), iter(propositions)
        predicted = []
        while batch := list(islice(remaining, _BATCH)):
            if others := {each.sentence.scheme for each in batch} - {self.scheme_}:
                raise InputError(
                    f"the model was trained on {_SCHEMES[self.scheme_]} trees "
                    f"and cannot label {_SCHEMES[others.pop()]} trees"
                )
            predicted += model.predict(batch)
        return predicted

    def score(self, propositions: Iterable[Proposition], y: None = None) -> float:
        """The F1 of `predict` against the propositions' own roles, in percent, on heads."""
        from srlbook.scoring import score

        gold = list(propositions)
        return score(gold, self.predict(gold)).f1

    def save(self, path: PathName) -> None:
        """Write the labeller to one file, whole or not at all."""
        state, arrays = self._fitted().state()
        header = {
            "written_by": f"srlbook {__version__}",
            "recipe": self.recipe,
            "random_state": self.random_state,
            "settings": self.settings,
            "scheme": self.scheme_,
            "model": state,
        }
        save_model(path, _KIND, header, arrays)

    @classmethod
    def load(cls, path: PathName) -> Self:
        """The labeller that `save` wrote."""
        header, arrays = load_model(path, _KIND)
        try:
            labeler = cls(header["recipe"], header["random_state"], **header["settings"])
            labeler.scheme_ = header["scheme"]
            labeler.model_ = _recipe(labeler.recipe).Model.from_state(header["model"], arrays)
        except KeyError as error:
            raise InputError(f"damaged model: it lacks {error}", path) from None
        return labeler

    def _fitted(self) -> Model:
        if not hasattr(self, "model_"):
            raise InputError("the labeller is not trained yet; call fit, or RoleLabeler.load")
        return self.model_
