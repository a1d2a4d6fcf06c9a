"""The ``encoder`` recipe: the ``linear`` recipe, and networks over a pretrained encoder's vectors.

A saved model names its encoder and does not hold it.
"""

from importlib.util import find_spec

from srlbook.errors import InputError

if not (find_spec("torch") and find_spec("transformers")):
    raise InputError(
        'the recipe "encoder" and the model "accurate" need the extra encoder '
        '(pip install ".[encoder]")'
    )

from srlbook.recipes.encoder.model import Model
from srlbook.recipes.encoder.training import DEFAULT_ENCODER, default_layers, fit, loads

__all__ = ["DEFAULT_ENCODER", "Model", "default_layers", "fit", "loads"]
