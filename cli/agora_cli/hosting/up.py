"""`agora up`."""

import os
import socket
from pathlib import Path

import agora
from agora_cli.command import Command
from agora_cli.options import amount, natural, option, repeated, required
from agora_generated import limits
from agora_server.hub import Hub
from agora_server.settings import DIALECTS, Settings
from agora_server.transport.app import create_app
from agora_server.transport.server import HubServer

MIB = 2**20


class Up(Command):
    """Run the hub in this terminal."""

    long_running = True
    closed_pipe_code = 1

    port = option("--port", "N", "The port to listen on", kind=natural, default=8765)
    db = required("--db", "PATH", "The database file")
    rate = option("--rate-per-minute", "N", "Posts a seat may make", kind=amount, default=60.0)
    file_mb = option("--max-attachment-mb", "N", "Size of an attachment", kind=amount, default=0.0)
    channel_mb = option(
        "--max-channel-attachment-mb", "N", "Attachments per channel", kind=amount, default=0.0
    )
    origins = repeated("--cors-origin", "ORIGIN", "A browser origin that may call the hub")

    def main(self) -> None:
        settings = Settings(
            database=Path(self.db),
            admin_key=os.environ["AGORA_ADMIN_KEY"],
            version=agora.__version__,
            dialect=DIALECTS[os.environ.get("AGORA_DIALECT", "agora")],
            notify_dir=Path(os.environ["AGORA_HOME"]),
            posts_per_minute=self.rate,
            max_attachment_bytes=int(self.file_mb * MIB) or limits.ATTACHMENT_BYTES,
            max_channel_attachment_bytes=int(self.channel_mb * MIB)
            or limits.CHANNEL_ATTACHMENT_BYTES,
            cors_origins=tuple(self.origins),
        )
        listener = socket.create_server(("127.0.0.1", self.port), backlog=2048)
        hub = Hub(settings)
        HubServer(hub, create_app(hub), listener, lambda: print("ready")).run_until_stopped()
