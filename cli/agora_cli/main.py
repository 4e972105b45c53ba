"""The entry point. It imports little, so that each verb pays only for what it uses."""

import gc
import io
import sys


def main() -> None:
    # Most verbs end before a collection could pay off. `Command.long_running` turns it back on.
    gc.disable()
    # Otherwise httpx loads its own command line wherever rich, click and pygments are installed.
    sys.modules["httpx._main"] = None  # type: ignore[assignment]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")

    from agora_cli.dispatch import dispatch

    code = dispatch(sys.argv[1:])
    gc.freeze()
    sys.exit(code)
