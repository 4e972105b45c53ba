"""Judges a channel's ledger on this machine, against what this home has seen of it before."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from agora import config
from agora.config._files import damaged, home_path, read_object
from agora.errors import ConfigError
from agora.protocol.ledger import ChainCheck, Checkpoint
from agora.streamed_json import StreamedObject
from agora.transport import Transport
from agora_generated.calls.messages import read_ledger

_FOLDER = "ledgers"


@dataclass(frozen=True)
class Verdict:
    root: str
    flaw: str | None = None
    """Why the ledger is broken, and what to do."""
    broken_at: int | None = None
    """None too if the flaw cannot be pinned to one turn."""
    note: str | None = None

    @property
    def verified(self) -> bool:
        return self.flaw is None


class Audit:
    """Make it before asking for the ledger, `add` each turn in order, then `conclude`."""

    def __init__(self, url: str, channel: str) -> None:
        self._file = _file_for(url, channel)
        saved = read_object(self._file)
        self._epoch = saved.get("epoch")
        try:
            self._seen = _checkpoint(saved) if saved else None
        except (KeyError, TypeError, ValueError, AttributeError):
            raise damaged(self._file, "not a record of a ledger") from None
        self.chain = ChainCheck(channel, seen=self._seen)

    def add(self, turn: Mapping[str, Any]) -> None:
        self.chain.add({"retracted": False, **turn})

    def conclude(
        self, claim: Mapping[str, Any], epoch: str | None, *, accept: bool = False
    ) -> Verdict:
        """`claim` is the hub's answer. `accept` takes a sound chain in place of the one seen."""
        chain, note = self.chain, None
        if flaw := self._flaw(claim):
            broken_at = chain.broken_at or claim.get("broken_at")
            return Verdict(chain.root, f"{flaw}. Tell the operator.", broken_at)
        if change := chain.change():
            # A hub can name any epoch, so a new one excuses nothing unless the restore was ours.
            is_new_epoch = epoch != self._epoch
            if is_new_epoch and epoch in read_object(_restores()):
                note = f"Since the restore that was made from this home, {change}."
            elif accept:
                note = f"Accepted that {change}."
            else:
                said = " The hub says that it was restored or replaced." if is_new_epoch else ""
                remedy = "Ask the operator. If that explains it, `agora ledger --accept` goes on."
                return Verdict(chain.root, f"{change}.{said} {remedy}")
        try:
            _save(self._file, asdict(chain.checkpoint()) | {"epoch": epoch})
        except (OSError, ConfigError) as error:  # a sandbox may make the home read-only
            note = f"The root was not remembered, so a later edit may go unnoticed: {error}"
        return Verdict(chain.root, note=note)

    def judge(self, ledger: Mapping[str, Any], epoch: str | None) -> Verdict:
        """For a ledger that is in memory whole."""
        for turn in ledger["turns"]:
            self.add(turn)
        return self.conclude(ledger, epoch)

    def _flaw(self, claim: Mapping[str, Any]) -> str | None:
        if self.chain.broken_at is not None:
            return f"the chain breaks at seq {self.chain.broken_at}"
        if (claim.get("count"), claim.get("head")) != (self.chain.count, self.chain.head):
            return "the turns do not add up to the count and the head that the hub gives"
        if claim.get("verified") is False:
            return f"the hub finds a break at seq {claim.get('broken_at')}"
        return None


def verify(hub: Transport, channel: str) -> tuple[Verdict, int]:
    """The verdict and the number of turns, for a ledger of any length."""
    audit = Audit(hub.base_url, channel)
    with hub.stream(read_ledger(channel, verify=True)) as chunks:
        served = StreamedObject(chunks)
        for turn in served.items("turns"):
            audit.add(turn)
    return audit.conclude(served.rest, hub.epoch), audit.chain.count


def note_restore(epoch: str) -> None:
    """This home's user began the epoch, so a history that goes back in it is no surprise."""
    _save(_restores(), read_object(_restores()) | {epoch: True})


def _restores() -> Path:
    return home_path() / _FOLDER / "restores.json"


def _file_for(url: str, channel: str) -> Path:
    parts = urlsplit(config.normal_url(url))
    host = "localhost" if config.is_loopback(url) else parts.hostname
    name = hashlib.sha256(json.dumps([host, parts.port, parts.path, channel]).encode()).hexdigest()
    return home_path() / _FOLDER / f"{name[:32]}.json"


def _checkpoint(saved: Mapping[str, Any]) -> Checkpoint:
    unhashed = {int(seq): str(text) for seq, text in saved["beyond_root"].items()}
    return Checkpoint(int(saved["count"]), str(saved["root"]), unhashed)


def _save(file: Path, content: Mapping[str, Any]) -> None:
    (config.home() / _FOLDER).mkdir(mode=0o700, exist_ok=True)
    config.write_private(file, json.dumps(content) + "\n")
