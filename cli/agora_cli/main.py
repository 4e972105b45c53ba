"""The entry point."""

from plumbum import cli

import agora


class Agora(cli.Application):
    PROGNAME = "agora"
    VERSION = agora.__version__


Agora.subcommand("up", "agora_cli.hosting.up.Up")


def main() -> None:
    Agora.run()
