"""The ``linear`` recipe: one SVM over few candidates and many conjunctions of their attributes."""

from srlbook.recipes.linear.attributes import find_candidates
from srlbook.recipes.linear.model import Contribution, Model
from srlbook.recipes.linear.templates import TEMPLATES
from srlbook.recipes.linear.training import fit

__all__ = ["TEMPLATES", "Contribution", "Model", "find_candidates", "fit"]
