"""How the solver's loops are compiled, and kept for the next run."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
import platformdirs
from numba.core.caching import FunctionCache

# Left alone, numba would keep its compiled code inside the installed package.
_config: Any = numba.config
_config.CACHE_DIR = _config.CACHE_DIR or str(platformdirs.user_cache_path("srlbook") / "numba")


class _ForgivingCache(FunctionCache):
    """numba's cache, but what cannot be read is compiled again, and need not be written."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # It reads the index before it writes.
            super().save_overload(sig, data)


def compiled(function: Callable[..., Any]) -> Any:
    """The function as machine code, from its first call on."""
    dispatcher: Any = numba.njit(function, nogil=True, fastmath=True, error_model="numpy")
    with suppress(RuntimeError):  # No folder can be written to.
        dispatcher._cache = _ForgivingCache(function)
    return dispatcher
