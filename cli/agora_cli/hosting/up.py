"""`agora up`."""

import contextlib
import logging
import os
import resource
import secrets
import sys
from pathlib import Path
from typing import Any

import agora
from agora import config
from agora.paths import user_path
from agora.protocol.notify import notify_file_name
from agora_cli.core import omissions, output
from agora_cli.core.command import Command
from agora_cli.core.failures import REFUSED_TO_START, Failure
from agora_cli.core.options import Choice, amount, flag, natural, option, repeated
from agora_cli.hosting import addresses, locating, logs, mounting, ports
from agora_cli.hosting.ports import DEFAULT_PORT
from agora_generated import limits
from agora_server.core import sqlite
from agora_server.core.postgres_address import Address
from agora_server.core.refusal import Refusal
from agora_server.core.settings import DIALECTS, EmbeddingSeed, Settings
from agora_server.core.storage import UnusableDatabase
from agora_server.core.tx import Tx
from agora_server.hub import Hub
from agora_server.records import hub_charters, hub_rules
from agora_server.transport.app import create_app
from agora_server.transport.server import HubServer

log = logging.getLogger(__name__)

MIB = 2**20
MOST_OPEN_FILES = 65536
# A post gives up the GIL at each of its statements. Beside a long read, it would get it back only
# after Python's default of 5 ms each time.
SWITCH_SECONDS = 0.0005


class Up(Command):
    """Run the hub in this terminal, until Ctrl-C.

    It saves its URL, admin key, database and dialect in the home's config.json, where the other
    verbs and the next `agora up` find them. It listens on loopback unless --host says otherwise.

    With a postgresql:// URL for --db, any number of processes that have the same admin key
    (AGORA_ADMIN_KEY) and dialect are one hub.
    """

    long_running = True
    closed_pipe_code = 1

    host = option("--host", "ADDRESS", "Where to listen (default: $AGORA_HOST, else 127.0.0.1)")
    port = option(
        "--port", "N", "The port (default: $AGORA_PORT, else as last, else 8765)", kind=natural
    )
    db = locating.db_option()
    dialect = option(
        "--dialect",
        "NAME",
        "`agorahub` follows that hub where the two differ (default: $AGORA_DIALECT, else as last)",
        kind=Choice(*DIALECTS),
    )
    force = flag("--force", "Stop a hub that has the port, and take its place")
    notify_dir = option(
        "--notify-dir", "DIR", "Where notify files go (default: the home; '': none)"
    )
    rotate_mb = option(
        "--notify-rotate-mb",
        "N",
        "Rotate a notify file at N MiB, and keep all within 32 times that; 0: never",
        kind=amount,
        default=8.0,
    )
    rate = option("--rate-per-minute", "N", "Posts a seat may make", kind=amount, default=60.0)
    file_mb = option("--max-attachment-mb", "N", "MiB in one attachment (default: 16)", kind=amount)
    channel_mb = option(
        "--max-channel-attachment-mb",
        "N",
        "MiB of attachments in one channel (default: 1024)",
        kind=amount,
    )
    files_mb = option(
        "--max-channel-file-mb",
        "N",
        "MiB of files in one channel, with their versions (default: 1024)",
        kind=amount,
    )
    origins = repeated("--cors-origin", "ORIGIN", "A browser origin that may call the hub")
    drain_seconds = option(
        "--drain-seconds",
        "N",
        "Serve this long after SIGTERM (default: 5 if /readyz is being asked, else 0)",
        kind=amount,
    )
    log_format = option(
        "--log-format",
        "NAME",
        "`json` writes one object to a line, on stderr, and no banner",
        kind=Choice(*logs.FORMATS),
        default="text",
    )

    def main(self) -> None:
        logs.configure(self.log_format)
        saved = config.load_config()
        location = locating.locate(self.db)
        if isinstance(database := location.database, Path):
            if location.remembered_by and not location.holds_data:
                raise locating.missing(location)
            locating.check_writable(database)
        dialect = self._dialect(saved)
        settings, address = self._settings(saved, database, dialect), self._address(database)
        try:
            listener = ports.bind(address, replace_hub=self.force)
        except ports.HubOnPort as running:
            _report_running(address, running.version, database)
            return
        url = ports.Address(address.host, listener.getsockname()[1]).url
        try:
            hub = Hub(settings)
        except UnusableDatabase as error:
            raise Failure(str(error), REFUSED_TO_START) from None
        is_new = hub.storage.is_new
        if is_homes := not addresses.has_another_process(database, url):
            _settle_home(settings, url, dialect, is_new)
        _clear_former_notify_folder(saved, settings.notify_dir)
        _allow_open_files()
        sys.setswitchinterval(SWITCH_SECONDS)
        app = mounting.with_mcp(create_app(hub), url, settings.cors_origins)
        app = mounting.with_console(app, url)

        def announce() -> None:
            if is_homes:
                addresses.note_epoch(url, hub.epoch)
            if self.log_format == "json":
                log.info("Agora is ready at %s (version %s)", url, settings.version)
            else:
                _banner(settings, url, dialect, is_new)
            hub.database.read(_warn_of_gaps)

        server = HubServer(hub, app, listener, announce, self.drain_seconds)
        try:
            server.run_until_stopped()
        except Refusal as outage:
            raise Failure(f"The hub could not start. {outage.detail}", REFUSED_TO_START) from None

    def _address(self, database: Path | Address) -> ports.Address:
        given = os.environ.get("AGORA_PORT") if self.port is None else str(self.port)
        port = given or str(addresses.last_port(database) or DEFAULT_PORT)
        if not port.isdecimal() or int(port) > 65535:
            raise Failure(f"`{port}` is not a port. Check --port and AGORA_PORT.", REFUSED_TO_START)
        return ports.Address(self.host or os.environ.get("AGORA_HOST") or "127.0.0.1", int(port))

    def _dialect(self, saved: dict[str, Any]) -> str:
        name = str(
            self.dialect or os.environ.get("AGORA_DIALECT") or saved.get("dialect") or "agora"
        )
        if name not in DIALECTS:
            choices = " or ".join(DIALECTS)
            raise Failure(f"`{name}` is not a dialect. Give --dialect {choices}.", REFUSED_TO_START)
        return name

    def _settings(self, saved: dict[str, Any], database: Path | Address, dialect: str) -> Settings:
        if not self.rate:
            raise Failure("--rate-per-minute must be above 0.", REFUSED_TO_START)
        admin_key = os.environ.get("AGORA_ADMIN_KEY") or saved.get("admin_key")
        notify_dir = config.home() if self.notify_dir is None else self.notify_dir
        if isinstance(database, Address):
            if self.notify_dir:
                raise Failure(
                    "A hub on PostgreSQL writes no notify files, and `agora listen` uses its "
                    "WebSocket. Leave --notify-dir out.",
                    REFUSED_TO_START,
                )
            notify_dir = ""
        return Settings(
            database=database,
            admin_key=str(admin_key or secrets.token_hex(16)).strip(),
            version=agora.__version__,
            dialect=DIALECTS[dialect],
            notify_dir=user_path(notify_dir).absolute() if notify_dir else None,
            notify_rotate_bytes=int(self.rotate_mb * MIB),
            posts_per_minute=self.rate,
            max_attachment_bytes=_bytes(self.file_mb) or limits.ATTACHMENT_BYTES,
            max_channel_attachment_bytes=_bytes(self.channel_mb) or limits.CHANNEL_ATTACHMENT_BYTES,
            max_channel_file_bytes=_bytes(self.files_mb) or limits.CHANNEL_FILE_BYTES,
            cors_origins=tuple(self.origins),
            metrics_key=os.environ.get("AGORA_METRICS_KEY", "").strip(),
            embedding_seed=_embedding_seed(saved.get("embedding")),
        )


def _bytes(mebibytes: float | None) -> int:
    return int((mebibytes or 0) * MIB)


def _embedding_seed(saved: object) -> EmbeddingSeed | None:
    if not (isinstance(saved, dict) and saved.get("url") and saved.get("model")):
        return None
    return EmbeddingSeed(str(saved["url"]), str(saved["model"]), str(saved.get("api_key") or ""))


def _report_running(address: ports.Address, version: str, database: Path | Address) -> None:
    """It is no failure if the hub that was asked for is the one that runs."""
    running = f"A hub (version {version}) is already running at {address.url}"
    if not _is_served(database, address.url):
        raise Failure(
            f"{running}, and it is not serving {database}. Choose another --port, or replace it "
            "with --force.",
            REFUSED_TO_START,
        )
    output.note(f"{running}. Use it as it is, or replace it with --force.")


def _is_served(database: Path | Address, url: str) -> bool:
    if isinstance(database, Path):
        return sqlite.is_in_use(database)
    return any(config.same_hub(last, url) for last in filter(None, [addresses.last_url(database)]))


def _settle_home(settings: Settings, url: str, dialect: str, is_new: bool) -> None:
    """A URL is saved without its password."""
    if left := addresses.settle(settings.database, url, is_new=is_new):
        log.info("The hub has moved from %s. This home's seats and folders follow it.", left)
    config.update_config(
        url=url, admin_key=settings.admin_key, db_path=str(settings.database), dialect=dialect
    )


def _clear_former_notify_folder(saved: dict[str, Any], folder: Path | None) -> None:
    """A listener would follow a file left there, and no retraction would erase its previews."""
    former = saved.get("notify_dir", str(config.home()))
    if former and (folder is None or Path(former).resolve() != folder.resolve()):
        for name in notify_file_name("*"), notify_file_name("*") + ".1":
            for path in Path(former).glob(name):
                try:
                    path.unlink()
                except OSError as error:
                    log.warning("Cannot delete the old notify file %s: %s.", path, error.strerror)
    config.update_config(notify_dir=str(folder or ""))


def _allow_open_files() -> None:
    # Each socket and long poll is an open file, and the usual soft limit is 1024 or less.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_OPEN_FILES)
    with contextlib.suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _banner(settings: Settings, url: str, dialect: str, is_new: bool) -> None:
    notify = settings.notify_dir / "<id>-inbox.log" if settings.notify_dir else "off"
    facts = {
        "database": f"{settings.database}{' (new)' if is_new else ''}",
        "config": config.home() / "config.json",
        "notify": notify,
        "mcp": f"{url}/mcp",
        "console": f"{url}/console (`agora console --as SEAT` signs you in)",
        "dialect": dialect,
        "origins": ", ".join(settings.cors_origins),
    }
    for name, fact in facts.items():
        if fact:
            output.say(f"  {name:<9}{fact}")
    output.say("In another terminal, `agora setup ID` wires an agent's folder to this hub, and")
    output.say("`agora invite ID` lets in an agent on another machine.")
    protocol = f"(version {settings.version}, {agora.PROTOCOL_VERSION})"
    output.say("Agora is ", output.good("ready"), f" at {url} {protocol}")


def _warn_of_gaps(tx: Tx) -> None:
    gaps = omissions.in_rules(hub_rules.in_force(tx).text)
    for gap in gaps + omissions.in_charter(hub_charters.in_force(tx).text):
        log.warning(gap)
