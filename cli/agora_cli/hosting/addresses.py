"""Where this home served each database, so that a hub at a new address keeps its seats."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from agora import config
from agora_cli.hosting import ports
from agora_server.core.postgres_address import Address


def last_url(database: Path | Address) -> str | None:
    return _served().get(_name(database))


def has_another_process(database: Path | Address, url: str) -> bool:
    """One that answers where this home's seats go already, so they can stay there."""
    last = last_url(database) if isinstance(database, Address) else None
    return bool(last and not config.same_hub(last, url) and ports.hub_version_at(last))


def last_port(database: Path | Address) -> int | None:
    """Of this database, else of the hub that the home ran last."""
    url = last_url(database) or next(reversed(_served().values()), "")
    return urlsplit(config.normal_url(url)).port if url else None


def settle(database: Path | Address, url: str, *, is_new: bool) -> str | None:
    """Records the address, and moves the seats' keys to it. Returns the address that was left."""
    served, name = _served(), _name(database)
    before = served.pop(name, None)
    left = before if before and not is_new and not config.same_hub(before, url) else None
    moved = config.saved_urls("moved")
    if left:
        config.move_keys(left, url)
        moved = {old: url if config.same_hub(now, left) else now for old, now in moved.items()}
        moved[left] = url
    config.update_config(
        pid=os.getpid(),
        served={db: at for db, at in served.items() if not config.same_hub(at, url)} | {name: url},
        moved={old: now for old, now in moved.items() if not config.same_hub(old, url)} or None,
    )
    return left


def rename(database: Path | Address, copy: Path | Address) -> None:
    """The copy is served in its place from now on."""
    old, new = _name(database), _name(copy)
    config.update_config(served={new if db == old else db: at for db, at in _served().items()})


def _name(database: Path | Address) -> str:
    return str(database.resolve() if isinstance(database, Path) else database)


def _served() -> dict[str, str]:
    """A home of 0.1.0 has only `url`, which is its own hub's while the admin key is beside it."""
    if served := config.saved_urls("served"):
        return served
    saved = config.load_config()
    if all(saved.get(name) for name in ("url", "admin_key", "db_path")):
        return {str(Path(str(saved["db_path"])).resolve()): str(saved["url"])}
    return {}


def note_epoch(url: str, epoch: str) -> None:
    """It tells this hub from another that takes its port once it has stopped."""
    served = _served().values()
    kept = {at: known for at, known in config.saved_urls("epochs").items() if at in served}
    config.update_config(epochs=kept | {url: epoch})
