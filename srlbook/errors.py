"""The one exception that bad input raises, and what may be done with it."""

import warnings
from collections.abc import Callable
from os import PathLike


class InputError(ValueError):
    """Input that cannot be used. The message gives file and line, where known, and the cause."""

    def __init__(
        self, cause: str, source: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        place = ":".join(str(part) for part in (source, line) if part is not None)
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause, self.source, self.line = cause, source, line

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback."""
        return str(self).splitlines()


#: What is told of a piece of input that is left out, while the rest is worked on.
Skip = Callable[[InputError], None]


class SkippedWarning(UserWarning):
    """A piece of the input was left out. The message says which, and why."""


def warn(error: InputError) -> None:
    """The `Skip` of the Python interface."""
    warnings.warn(str(error), SkippedWarning, stacklevel=2)


def refuse(error: InputError) -> None:
    """The `Skip` of work that needs all its input, such as training."""
    raise error
