"""Results of long steps, kept on disk under a fingerprint of all that they depend on.

The fingerprint covers the arguments, every function, class and constant that the step can reach, as
they stand in the running program, the content of each `Path` among these, and the versions of the
libraries. A step that is handed someone's own code, which might read anything, is just run.
"""

import dis
import functools
import hashlib
import inspect
import os
import pickle
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any, TypeVar, overload

import numpy as np
import platformdirs

from srlbook.files import write_atomically

F = TypeVar("F", bound=Callable[..., Any])

#: The libraries that compute results, whether called directly or through one another.
_LIBRARIES = (
    *("numpy", "scipy", "pandas", "scikit-learn", "numba", "llvmlite", "liblinear-official"),
    *("torch", "transformers", "tokenizers", "spacy"),
)
_PLAIN = frozenset({str, int, float, bool, bytes, tuple, list, dict, type(None)})
#: What taking the fingerprint of something that cannot be seen whole raises.
_UNSEEN = (pickle.PicklingError, TypeError, ValueError, RecursionError, OSError, ImportError)
_DIGEST_BYTES = 32


def cache_folder() -> Path:
    """Where results are kept: ``$SRLBOOK_CACHE``, or else the user's cache."""
    return Path(os.getenv("SRLBOOK_CACHE") or platformdirs.user_cache_path("srlbook") / "results")


@functools.cache
def _version(library: str) -> str | None:
    with suppress(metadata.PackageNotFoundError):
        return metadata.version(library)
    return None


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


class _Fingerprint(pickle.Pickler):
    """Pickles into a hash, with code and files in place of their names."""

    def __init__(self, packages: Collection[str]) -> None:
        self.hash = hashlib.sha256()
        super().__init__(SimpleNamespace(write=self.hash.update), protocol=5)
        self.fast = True  # Equal values must count alike, whether or not they are one object.
        self.packages = packages
        self.seen: dict[Any, int] = {}

    def persistent_id(self, value: Any) -> Any:
        if type(value) in _PLAIN:
            return None
        if isinstance(value, type | ModuleType | FunctionType):
            return self._code(value)
        if isinstance(value, set | frozenset):
            return sorted(value, key=repr)
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            content = hashlib.sha256(value.ravel().view("B").data)
            return value.dtype.descr, value.shape, content.digest()
        if hasattr(value, "indptr"):  # A sparse matrix notes things about itself as it is used.
            return value.format, value.shape, value.indptr, value.indices, value.data
        if type(value).__module__.startswith("llvmlite"):  # So do its types.
            return str(value)
        if isinstance(value, Path):
            files = sorted(value.rglob("*")) if value.is_dir() else [value]
            return [(f.name, hashlib.sha256(f.read_bytes()).digest()) for f in files if f.is_file()]
        if isinstance(value, property | functools.cached_property):
            return [value.fget if isinstance(value, property) else value.func]
        if hasattr(value, "__wrapped__") and not inspect.ismethod(value):  # Compiled or memoised.
            return [value.__wrapped__, getattr(value, "targetoptions", None)]
        return None

    def _is_ours(self, module: str) -> bool:
        return module.partition(".")[0] in self.packages

    def _code(self, value: Any) -> Any:
        if value in self.seen:
            return self.seen[value]
        self.seen[value] = len(self.seen)
        if isinstance(value, FunctionType):
            module = value.__globals__.get("__name__", "")
            if hasattr(value, "__wrapped__") and (module == __name__ or not self._is_ours(module)):
                return [value.__wrapped__]
        else:
            module = value.__module__ if isinstance(value, type) else value.__name__
        if not self._is_ours(module):
            return value.__name__, _library(module)
        if isinstance(value, FunctionType):
            return self._function(value)
        return value.__name__, getattr(value, "__bases__", ()), list(self._members(value))

    def _members(self, owner: type | ModuleType) -> Iterator[tuple[str, Any]]:
        """What a class or module was written to hold, without what Python and libraries add."""
        for name, member in vars(owner).items():
            function = getattr(member, "__func__", member)
            if isinstance(function, FunctionType) and isinstance(owner, type):
                generated = function.__code__.co_filename.startswith("<string")
                if not generated and self._is_ours(function.__globals__.get("__name__", "")):
                    yield name, function
            elif name in ("_fields", "_field_defaults", "__match_args__") or not (
                name.startswith(("__", "_abc_")) or inspect.isdatadescriptor(member)
            ):
                if not type(member).__module__.startswith("sklearn.utils._metadata"):
                    yield name, member
            elif isinstance(member, property):
                yield name, member

    def _function(self, function: FunctionType) -> Any:
        """Its instructions, blind to comments, docstring and layout, and all that they name."""
        steps = [step for code in _nested(function.__code__) for step in _steps(code)]
        names = dict.fromkeys(name for code in _nested(function.__code__) for name in code.co_names)

        def used(value: Any) -> Any:
            if isinstance(value, ModuleType) and self._is_ours(value.__name__):
                return {name: vars(value)[name] for name in names if name in vars(value)}
            return value

        reached, module = [], None
        for action, name in steps:
            if action == "LOAD_GLOBAL":
                reached.append(used(function.__globals__.get(name)))
            elif action == "IMPORT_NAME":
                module = name if self._is_ours(name) else None
            elif action == "IMPORT_FROM" and module:
                reached.append(used(getattr(__import__(module, fromlist=[name]), name)))
        enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
        return steps, reached, enclosed, function.__defaults__, function.__kwdefaults__


@functools.cache
def _steps(code: CodeType) -> list[tuple[str, Any]]:
    return [
        (step.opname, None if isinstance(step.argval, CodeType) else step.argval)
        for step in dis.get_instructions(code)
    ]


def _library(module: str) -> str | None:
    """The version of the installed library that a module belongs to."""
    package = module.partition(".")[0]
    if package in sys.stdlib_module_names or package.startswith("namedtuple_"):
        return None
    place = Path(getattr(sys.modules.get(package), "__file__", None) or "")
    if not {"site-packages", "dist-packages"} & set(place.parts):
        raise pickle.PicklingError(f"the inputs of {module} cannot be seen")
    return _version(package) or str(getattr(sys.modules[package], "__version__", ""))


def fingerprint(value: Any, package: str = "srlbook") -> str:
    """A hash of a value and of the code that it reaches, in srlbook and in ``package``."""
    pickler = _Fingerprint({"srlbook", package})
    pickler.dump((sys.version, [_version(each) for each in _LIBRARIES], value))
    return pickler.hash.hexdigest()


@overload
def cached(function: F) -> F: ...
@overload
def cached(*, ignore: Collection[str] = ()) -> Callable[[F], F]: ...
def cached(function: Any = None, *, ignore: Collection[str] = ()) -> Any:
    """Decorate a function to keep its results. Of arguments in ``ignore`` only the class counts.

    The function may read no file but through a `Path` that is an argument or a constant. A cache
    that is damaged or cannot be written costs time and nothing else.
    """
    if function is None:
        return functools.partial(cached, ignore=ignore)

    @functools.wraps(function)
    def remembering(*args: Any, **kwargs: Any) -> Any:
        bound = inspect.signature(function).bind(*args, **kwargs)
        bound.apply_defaults()
        given = [type(each) if name in ignore else each for name, each in bound.arguments.items()]
        try:
            key = fingerprint((function, given), function.__module__.partition(".")[0])
        except _UNSEEN:
            key = None
        if key is None:
            return function(*args, **kwargs)
        path = cache_folder() / function.__name__.strip("_<>") / key
        with suppress(OSError):
            stored = path.read_bytes()
            if hashlib.sha256(stored[_DIGEST_BYTES:]).digest() == stored[:_DIGEST_BYTES]:
                with suppress(AttributeError, ImportError):  # A class has moved since.
                    return pickle.loads(stored[_DIGEST_BYTES:])
        result = function(*args, **kwargs)
        content = pickle.dumps(result)
        with suppress(OSError, ValueError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with write_atomically(path) as stream:
                stream.write(hashlib.sha256(content).digest() + content)
        return result

    return remembering
