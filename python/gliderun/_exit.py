"""Ends Python after an uncaught `Interrupted` as it does after a plain KeyboardInterrupt.

Python then dies by SIGINT, which also stops a shell's loop. Before 3.14 it exits with status 1 if
the exception is of a subclass.
"""

import atexit
import contextlib
import sys

from gliderun._types import Interrupted


@atexit.register
def _mark_uncaught_interrupt() -> None:
    is_interactive = hasattr(sys, "ps1")
    if isinstance(getattr(sys, "last_value", None), Interrupted) and not is_interactive:
        # CPython sets its flag when source text ends in a KeyboardInterrupt, caught or not. Raising
        # the signal here would skip the other exit handlers, and the flushing of files.
        with contextlib.suppress(KeyboardInterrupt):
            exec("raise KeyboardInterrupt")  # noqa: S102
