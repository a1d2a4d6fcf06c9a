"""Train a role labeller and save it as one file."""

import argparse
import inspect
import sys
import zipfile
from importlib import import_module
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin

from srlbook.cli.options import add_encoding, add_parameters, check_writable, parameters_from, seed
from srlbook.errors import InputError
from srlbook.recipes import RECIPES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        default=["-"],
        metavar="FILE",
        help="corpora with trees and roles (default: standard input)",
    )
    parser.add_argument("--recipe", choices=RECIPES, default="linear", help="default: linear")
    parser.add_argument("-o", "--output", required=True, metavar="MODEL", help="the file to write")
    parser.add_argument("--seed", type=seed, default=0, metavar="N", help="default: 0")
    add_parameters(parser, "a setting of the recipe")
    add_encoding(parser)


def run(args: argparse.Namespace) -> None:
    from srlbook.corpus.labelled import read_labelled
    from srlbook.labeler import RoleLabeler

    check_writable(args.output, args.files)
    if not _is_replaceable(Path(args.output)):
        raise InputError("exists and is not a model; only a model is overwritten", args.output)
    settings = parameters_from(args)
    _check_settings(args.recipe, settings)
    propositions = read_labelled(*args.files, encoding=args.encoding)
    labeler = RoleLabeler(args.recipe, args.seed, **settings)
    try:
        labeler.fit(propositions)
    except (TypeError, ValueError) as error:
        if not settings or isinstance(error, InputError):
            raise
        raise InputError(f"-p does not suit the recipe {args.recipe}: {error}") from None
    labeler.save(args.output)
    print(f"Trained on {len(propositions):,} propositions; wrote {args.output}", file=sys.stderr)


def _is_replaceable(path: Path) -> bool:
    if not path.is_file() or not path.stat().st_size:
        return True
    return zipfile.is_zipfile(path) and zipfile.Path(path, "model.json").exists()


def _check_settings(recipe: str, settings: dict[str, Any]) -> None:
    """Hold names and types against the signature of the recipe's ``fit``."""
    fit = import_module(f"srlbook.recipes.{recipe}").fit
    known = {
        name: each.annotation
        for name, each in inspect.signature(fit).parameters.items()
        if each.kind is each.KEYWORD_ONLY and name != "random_state"
    }
    for name, value in settings.items():
        if name not in known:
            raise InputError(f"-p {name}: the settings of {recipe} are {', '.join(known)}")
        if not _suits(value, known[name]):
            expected = inspect.formatannotation(known[name]).replace("collections.abc.", "")
            raise InputError(f"-p {name}: expected {expected}, not {value!r}")


def _suits(value: object, annotation: Any) -> bool:
    if isinstance(annotation, UnionType):
        return any(_suits(value, each) for each in get_args(annotation))
    if annotation in (bool, int, float, str, type(None)):
        return type(value) is annotation or (type(value), annotation) == (int, float)
    return not isinstance(origin := get_origin(annotation), type) or isinstance(value, origin)
