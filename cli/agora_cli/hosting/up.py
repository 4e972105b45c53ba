"""`agora up`."""

import os
import socket
from pathlib import Path

from plumbum import cli

import agora
from agora_generated import limits
from agora_server.hub import Hub
from agora_server.settings import DIALECTS, Settings
from agora_server.transport.app import create_app
from agora_server.transport.server import HubServer

MIB = 2**20


class Up(cli.Application):
    """Run the hub in this terminal."""

    home = cli.SwitchAttr("--home", str, mandatory=True)
    port = cli.SwitchAttr("--port", int, default=8765)
    db = cli.SwitchAttr("--db", str, mandatory=True)
    rate = cli.SwitchAttr("--rate-per-minute", float, default=60.0)
    file_mb = cli.SwitchAttr("--max-attachment-mb", float, default=0.0)
    channel_mb = cli.SwitchAttr("--max-channel-attachment-mb", float, default=0.0)
    origins = cli.SwitchAttr("--cors-origin", str, list=True)

    def main(self) -> None:
        settings = Settings(
            database=Path(self.db),
            admin_key=os.environ["AGORA_ADMIN_KEY"],
            version=agora.__version__,
            dialect=DIALECTS[os.environ.get("AGORA_DIALECT", "agora")],
            notify_dir=Path(self.home),
            posts_per_minute=self.rate,
            max_attachment_bytes=int(self.file_mb * MIB) or limits.ATTACHMENT_BYTES,
            max_channel_attachment_bytes=int(self.channel_mb * MIB)
            or limits.CHANNEL_ATTACHMENT_BYTES,
            cors_origins=tuple(self.origins),
        )
        listener = socket.create_server(("127.0.0.1", self.port), backlog=2048)
        hub = Hub(settings)
        HubServer(hub, create_app(hub), listener, lambda: print("ready")).run_until_stopped()
