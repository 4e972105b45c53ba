"""Keeps the first answer to a keyed request, in the transaction that produced it.

A message is kept as its id, so a repeat after a retraction gets the tombstone. Any other answer
may hold a key or a token, so it is encrypted under secrets that only the caller has. A file
is kept without its content, which the repeat brings again. A task quotes messages, so its repeat
leaves out those that were retracted since.
"""

import hashlib
import json
from dataclasses import dataclass, field

from agora_generated import limits
from agora_generated.models.files import FsFile, FsWrite
from agora_generated.models.messages import Message
from agora_server.core import keys
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import log, task_events
from agora_server.records.seats import Seat

# This operation ends the key that it was called with, so its repeat cannot be authenticated.
ENDS_ITS_KEY = "rotate_key"

WRITES_A_FILE = "fs_write"

CHANGES_A_TASK = "_task"
"""How the names of those operations end."""


@dataclass(frozen=True)
class Retry:
    operation: str
    credential: str = field(repr=False)
    key: str
    request: bytes = field(repr=False)
    _digests: dict[tuple[str, str], bytes] = field(default_factory=dict, init=False, repr=False)
    """Not `cached_property`, whose one lock on Python 3.11 would make requests wait for another."""

    def hash_ahead(self) -> None:
        """Spares the writer that work on a large request."""
        self._seal()
        self._fingerprint(sealed=True)

    def answer_to_ended_key(self, tx: Tx) -> bytes | None:
        return self.first_answer(tx, None) if self.operation == ENDS_ITS_KEY else None

    def is_known(self, tx: Tx, seat: Seat) -> bool:
        """It needs nothing of the request but its key."""
        return bool(tx.one("SELECT 1 FROM first_answers WHERE id = ?", self._id(seat)))

    def first_answer(self, tx: Tx, seat: Seat | None) -> bytes | None:
        found = tx.one(
            "SELECT request, message, sealed FROM first_answers WHERE id = ? AND expires_at > ?",
            self._id(seat),
            tx.now,
        )
        if found is None:
            return None
        request, message_id, sealed = found
        if request != self._fingerprint(sealed=message_id is None):
            raise Refusal(
                Code.idempotency_key_reused,
                "This Idempotency-Key was used with another request. Use a new one.",
            )
        if message_id and (row := log.find(tx, message_id)):
            return row.as_message().model_dump_json().encode()
        answer = keys.unsealed(sealed, self._seal())
        if self.operation.endswith(CHANGES_A_TASK):
            return task_events.without_erased(tx, answer)
        return self._with_content(answer) if self.operation == WRITES_A_FILE else answer

    def remember(self, tx: Tx, seat: Seat | None, answer: object, encoded: bytes) -> None:
        message_id, sealed = None, None
        if isinstance(answer, Message):
            message_id = answer.id
        else:
            if isinstance(answer, FsFile):
                encoded = answer.model_dump_json(exclude={"content", "content_b64"}).encode()
            sealed = keys.sealed(encoded, self._seal())
        tx.run("DELETE FROM first_answers WHERE id = ?", self._id(seat))  # an expired one
        tx.run(
            "INSERT INTO first_answers (id, request, expires_at, message, sealed)"
            " VALUES (?, ?, ?, ?, ?)",
            self._id(seat),
            self._fingerprint(sealed=sealed is not None),
            tx.now + limits.IDEMPOTENCY_SECONDS,
            message_id,
            sealed,
        )

    def _with_content(self, file: bytes) -> bytes:
        sent = FsWrite.model_validate_json(self.request.partition(b"\n")[2], extra="ignore")
        content = {"content": sent.content or "", "content_b64": sent.content_b64}
        return json.dumps(json.loads(file) | content).encode()

    def _id(self, seat: Seat | None) -> bytes:
        by_seat = seat and self.operation != ENDS_ITS_KEY
        return self._digest("id", seat.id if seat and by_seat else keys.digest(self.credential))

    def _fingerprint(self, *, sealed: bool) -> bytes:
        """A sealed answer opens only with the same credential, so that is part of its request."""
        return self._digest("request", self.credential if sealed else "", self.request)

    def _seal(self) -> bytes:
        return self._digest("seal", self.credential, self.request)

    def _digest(self, purpose: str, owner: str, content: bytes = b"") -> bytes:
        if (purpose, owner) not in self._digests:
            digest = hashlib.sha256(f"{purpose}\n{self.key}\n{owner}\n".encode())
            digest.update(content)
            self._digests[purpose, owner] = digest.digest()
        return self._digests[purpose, owner]


def forget_expired(tx: Tx) -> int:
    return tx.run("DELETE FROM first_answers WHERE expires_at <= ?", tx.now)
