"""Run the book's notebooks again, one at a time, and render the book with the new results. Prints
the path of the first page."""

import argparse
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from srlbook.cli.options import add_parameters, add_workers, parameters_from
from srlbook.errors import InputError
from srlbook.resources import INSTALLED, chapters, project_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "notebooks", nargs="*", metavar="NOTEBOOK", help="such as results (default: all)"
    )
    parser.add_argument(
        "--profile",
        choices=["sample", "quick", "full"],
        default="quick",
        help="sample needs no corpus; quick (default) cuts the longest steps; full cuts nothing",
    )
    add_parameters(parser, "a parameter, for each notebook that has it")
    parser.add_argument(
        "--output",
        type=Path,
        metavar="DIR",
        help="write DIR/notebooks and DIR/html (default: _build/PROFILE)",
    )
    parser.add_argument(
        "--in-place", action="store_true", help="replace the stored notebooks; needs --profile full"
    )
    parser.add_argument(
        "--check", action="store_true", help="fail if a stored score differs from the new one"
    )
    parser.add_argument("--no-render", action="store_true", help="only run the notebooks")
    add_workers(parser)


def run(args: argparse.Namespace) -> None:
    import joblib

    from srlbook.book import notebooks, site, staleness

    output = args.output or Path("_build", args.profile)
    given = parameters_from(args)
    _check_options(args, output)
    chosen = {name: notebooks.read(notebooks.stored_path(name)) for name in _chapters(args)}
    declared = {name: notebooks.parameter_names(stored) for name, stored in chosen.items()}
    if unknown := set(given).difference(*declared.values()):
        known = ", ".join(sorted(set().union(*declared.values())))
        raise InputError(
            f"no notebook of these has the parameter {min(unknown)}; they have {known}"
        )
    values: dict[str, Any] = {
        "profile": args.profile,
        "jobs": args.jobs or joblib.cpu_count(),
        "scheduler": args.scheduler,
    } | given

    folder = project_path("notebooks") if args.in_place else output / "notebooks"
    folder.mkdir(parents=True, exist_ok=True)
    checks = []
    for number, (name, stored) in enumerate(chosen.items(), 1):
        _say(f"[{number}/{len(chosen)}] {name}")
        started = time.monotonic()
        parameters = {key: value for key, value in values.items() if key in declared[name]}
        rerun = notebooks.execute(name, parameters, output / "failed")
        notebooks.write(notebooks.clean(rerun, args.in_place), folder / f"{name}.ipynb")
        _say(f"      done in {time.monotonic() - started:.0f} s")
        checks += staleness.check_scores(name, stored, rerun) if args.check else []

    stale = [check for check in checks if check.stale]
    for check in stale:
        _say(f"Stale: {check}")
    if not args.no_render:
        reruns = None if args.in_place else folder
        print(site.render(output, reruns, strict=args.check or args.in_place))
    if args.check:
        if stale:
            raise InputError(f"{len(stale)} of {len(checks)} stored results are stale")
        if not checks:
            raise InputError("these notebooks record no score that --check could compare")
        _say(f"All {len(checks)} stored results agree with this run.")


def _check_options(args: argparse.Namespace, output: Path) -> None:
    if any(name == "profile" for name, _ in args.parameter):
        raise InputError("choose the profile with --profile")
    if args.in_place and (args.profile != "full" or args.parameter):
        raise InputError("--in-place needs --profile full, and no -p")
    if args.in_place and INSTALLED:
        raise InputError("--in-place needs a checkout; it would change the installed package")
    if args.check and (args.profile == "sample" or args.parameter):
        raise InputError("--check needs the corpus of the stored results: no sample, and no -p")
    if output.resolve() == project_path().resolve():
        raise InputError("holds the stored notebooks, which only --in-place replaces", output)


def _chapters(args: argparse.Namespace) -> list[str]:
    """The notebooks to run, in the order of the book."""
    named = {Path(name).stem for name in args.notebooks}
    if unknown := named.difference(chapters()):
        raise InputError(f"no notebook {min(unknown)}; the book has {', '.join(chapters())}")
    chosen = [name for name in chapters() if name in named or not named]
    can_encode = find_spec("torch") and find_spec("transformers")
    if "encoder" in chosen and not can_encode:
        cause = 'the chapter "encoder" needs the extra of that name (pip install ".[encoder]")'
        if named:
            raise InputError(cause)
        _say(f"Keeping its stored outputs: {cause}.")
        chosen.remove("encoder")
    return chosen


def _say(message: str) -> None:
    print(message, file=sys.stderr)
