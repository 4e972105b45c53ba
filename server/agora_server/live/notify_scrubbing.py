"""Blanks the words of retracted messages in notify files, reading only their own lines."""

import errno
import json
import logging
import os
import re
from array import array
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from agora.protocol.notify import DOORBELL_PREFIX

log = logging.getLogger(__name__)

PASSING_FAULTS = {errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ENOSPC, errno.EIO}

# A line of a doorbell has the id of its cause, whose words it may quote.
_ID = re.compile(rf'"id": "(?:{DOORBELL_PREFIX})?([0-9A-Z]{{26}})"'.encode())
_TAIL = 6
"""The characters that are kept of each id. They are random, and a match is checked on the line."""
_READ_BYTES = 2**16
_FOUND_ONE_BY_ONE = 50
"""Up to this many searches of an index beat one walk through it."""


@dataclass
class _Index:
    """Of one file. It is extended when it is needed, so that posts pay nothing for it."""

    end: int = 0
    starts: "array[int]" = field(default_factory=lambda: array("Q"))
    tails: bytearray = field(default_factory=bytearray)

    def fits(self, file: BinaryIO) -> bool:
        """Not if the file was cut short, or another has taken over its inode."""
        return not self.starts or _id_in(_line_at(file, self.starts[-1])).endswith(
            self.tails[-_TAIL:]
        )

    def extend(self, file: BinaryIO) -> None:
        file.seek(self.end)
        for line in file:
            if not line.endswith(b"\n"):  # it is being written
                break
            if message_id := _id_in(line):
                self.starts.append(self.end)
                self.tails += message_id[-_TAIL:]
            self.end += len(line)

    def candidates(self, tails: set[bytes]) -> Iterator[int]:
        """Where the lines start whose ids end in one of these."""
        held = bytes(self.tails)
        if len(tails) > _FOUND_ONE_BY_ONE:
            places = enumerate(self.starts)
            yield from (at for n, at in places if held[n * _TAIL : (n + 1) * _TAIL] in tails)
            return
        for tail in tails:
            place = -1
            while (place := held.find(tail, place + 1)) >= 0:
                yield self.starts[place // _TAIL]


class Scrubber:
    """For one thread."""

    def __init__(self) -> None:
        self._by_inode: dict[int, _Index] = {}

    def scrub(self, paths: Iterable[Path], message_ids: Collection[str]) -> None:
        """Raises one of `PASSING_FAULTS`. Any other concerns one file, and is logged."""
        wanted = {message_id.encode() for message_id in message_ids}
        tails = {message_id[-_TAIL:] for message_id in wanted}
        known, self._by_inode = self._by_inode, {}
        for path in paths:
            try:
                with open(path, "r+b", _READ_BYTES, opener=_open_no_link) as file:
                    inode = os.fstat(file.fileno()).st_ino
                    index = known.get(inode)
                    index = self._by_inode[inode] = (
                        index if index and index.fits(file) else _Index()
                    )
                    index.extend(file)
                    for start in index.candidates(tails):
                        _blank(file, start, wanted)
            except FileNotFoundError:
                continue
            except OSError as error:
                if error.errno in PASSING_FAULTS:
                    raise
                log.warning("Cannot remove retracted words from %s: %s", path, error)


def _open_no_link(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_NOFOLLOW | os.O_NONBLOCK)


def _line_at(file: BinaryIO, start: int) -> bytes:
    file.seek(start)
    return file.readline()


def _id_in(line: bytes) -> bytes:
    found = _ID.search(line)
    return found[1] if found else b""


def _blank(file: BinaryIO, start: int, message_ids: set[bytes]) -> None:
    """Readers resume from a byte offset, so each line keeps its place and its length."""
    text = _line_at(file, start).removesuffix(b"\n")
    blank = _without_words(text) if _id_in(text) in message_ids else None
    if blank and len(blank) <= len(text):
        file.seek(start)
        file.write(blank.ljust(len(text)))


def _without_words(text: bytes) -> bytes | None:
    try:
        line = json.loads(text)
    except ValueError:
        return None
    if line.get("retracted"):
        return None
    line.pop("preview", None)
    line.pop("attachments", None)
    return json.dumps(line | {"title": "", "retracted": True}).encode()
