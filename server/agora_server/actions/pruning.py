"""Decides which old versions and attachments of a channel may go. Each step is a short read."""

import json
import re
from collections import Counter, defaultdict

from agora.protocol.names import CHARTER_PATH
from agora_server.core.tx import Tx
from agora_server.records import blobs, entries, files, log
from agora_server.records.files import Replaced

ROWS_AT_A_TIME = 200

_VERSION = re.compile(r"@([0-9]{1,15})")
_IDS = re.compile(r"[0-9a-f]{64}(?![0-9a-f])")  # what precedes one may be the end of an escape


class Survey:
    """Run each of `steps` until it returns False. What is then left may go."""

    def __init__(self, channel: str, age: float) -> None:
        self.channel = channel
        self.attachments: dict[str, int] = {}
        """Sizes by id."""
        self.cited = 0
        self.steps = (self._list_versions, self._list_attachments, self._read_log, self._read_store)
        self._age = age
        self._by_number: defaultdict[int, list[Replaced]] = defaultdict(list)
        self._last_version, self._last_blob, self._last_seq, self._last_key = ("", 0), "", 0, ""

    @property
    def versions(self) -> list[Replaced]:
        return [version for alike in self._by_number.values() for version in alike]

    @property
    def bytes(self) -> int:
        """Content that another version shares stays."""
        going = Counter(version.digest for version in self.versions)
        freed = {it.digest: it.size for it in self.versions if going[it.digest] == it.sharers}
        return sum(freed.values()) + sum(self.attachments.values())

    def _list_versions(self, tx: Tx) -> bool:
        found = files.replaced(tx, self.channel, self._last_version, ROWS_AT_A_TIME)
        for version in found:
            self._last_version = version.path, version.number
            # Receipts name a charter's versions.
            if version.path != CHARTER_PATH and self._is_old(tx, version.replaced_at):
                self._by_number[version.number].append(version)
        return bool(found)

    def _list_attachments(self, tx: Tx) -> bool:
        found = blobs.after(tx, self.channel, self._last_blob, ROWS_AT_A_TIME)
        for blob in found:
            self._last_blob = blob.id
            if self._is_old(tx, blob.created_at) and not blobs.is_held(tx, self.channel, blob.id):
                self.attachments[blob.id] = blob.size
        return bool(found)

    def _read_log(self, tx: Tx) -> bool:
        if not (self._by_number or self.attachments):
            return False
        rows = log.after(tx, self.channel, self._last_seq, ROWS_AT_A_TIME)
        for row in rows:
            self._last_seq = row.seq
            self._keep_cited(row.title, row.body, row.data)
        return bool(rows)

    def _read_store(self, tx: Tx) -> bool:
        if not (self._by_number or self.attachments):
            return False
        rows = entries.in_channel(tx, self.channel, "", self._last_key, ROWS_AT_A_TIME)
        for entry in rows:
            self._last_key = entry.key
            self._keep_cited(entry.value)
        return bool(rows)

    def _is_old(self, tx: Tx, moment: float) -> bool:
        return tx.now - tx.corrected(moment) >= self._age

    def _keep_cited(self, *values: object) -> None:
        """By an attachment's id, or by `path@version`, in evidence or in any text."""
        text = json.dumps(values)
        for blob_id in _IDS.findall(text):
            self.cited += self.attachments.pop(blob_id, None) is not None
        for mark in _VERSION.finditer(text):
            if alike := self._by_number.get(int(mark[1])):
                before = len(alike)
                alike[:] = [
                    it
                    for it in alike
                    if not text.endswith(json.dumps(it.path)[1:-1], 0, mark.start())
                ]
                self.cited += before - len(alike)
