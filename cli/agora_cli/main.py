"""The entry point. It imports little, so that each verb pays only for what it uses."""

import gc
import io
import os
import sys


def main() -> None:
    # Most verbs end before a collection could pay off. `Command.long_running` turns it back on.
    gc.disable()
    # Otherwise httpx loads its own command line wherever rich, click and pygments are installed.
    sys.modules["httpx._main"] = None  # type: ignore[assignment]
    _replace_closed_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")

    from agora_cli.dispatch import dispatch

    code = dispatch(sys.argv[1:])
    gc.freeze()
    sys.exit(code)


def _replace_closed_streams() -> None:
    """A daemon or `2>&-` leaves a stream None. It then reads as empty, or drops what it gets."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115, PTH123
