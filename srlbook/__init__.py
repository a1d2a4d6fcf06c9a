"""Semantic role labelling and open relation extraction for Portuguese.

Public names load on first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import Any

__version__ = "0.2.0"

_MODULES = {
    "InputError": "srlbook.errors",
    "Judge": "srlbook.openie.judge",
    "LinearSVM": "srlbook.svm.estimator",
    "RoleLabeler": "srlbook.labeler",
    "compare": "srlbook.scoring",
    "cross_validate": "srlbook.evaluation",
    "encode": "srlbook.features.binary",
    "events": "srlbook.text.events",
    "extract": "srlbook.openie",
    "hold_out": "srlbook.evaluation",
    "label": "srlbook.text",
    "load_splits": "srlbook.corpus.splits",
    "read_conllu": "srlbook.corpus.conllu",
    "read_judged": "srlbook.experiments.openie.judged",
    "read_propbank": "srlbook.corpus.propbank",
    "score": "srlbook.scoring",
    "train_judge": "srlbook.experiments.openie.training",
    "with_roles": "srlbook.features.binary",
    "write_propbank": "srlbook.corpus.propbank",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'srlbook' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
