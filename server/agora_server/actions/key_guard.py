"""Keeps live keys out of the hub. The transport puts each write and each frame through it."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from pydantic import BaseModel

from agora_generated.runtime import Blob
from agora_server.core import keys
from agora_server.core.base64_text import Base64Text
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import seats

# A shorter admin key could be an ordinary word, and refusing that word would give the key away.
GUARDED_ADMIN_KEY_CHARS = 16


class Suspects(NamedTuple):
    """What looks like a key in a request. Only the database knows whether a seat's is live."""

    field_with_admin_key: str | None
    fields_by_digest: dict[str, str]

    def refuse_if_live(self, tx: Tx) -> None:
        if field := self.field_with_admin_key:
            raise Refusal(Code.secret_in_post, f"`{field}` holds the hub's admin key. Take it out.")
        for digest, owner in seats.owners_by_key_hash(tx).items():
            if field := self.fields_by_digest.get(digest):
                raise Refusal(
                    Code.secret_in_post,
                    f"`{field}` holds the key of {owner!r}. Take it out, and if the key has been "
                    "seen elsewhere, replace it with `agora rotate-key`.",
                )


def suspects(
    arguments: Mapping[str, object],
    admin_key: str,
    *,
    unguarded: Collection[str] = (),
) -> Suspects | None:
    """None for nearly every request, which then costs the database nothing."""
    with_admin_key, by_digest = None, {}
    for field, value in _fields(arguments):
        if not value or field in unguarded:
            continue
        text = value if isinstance(value, str) else "\n".join(_texts(value))
        if len(admin_key) >= GUARDED_ADMIN_KEY_CHARS and admin_key in text:
            with_admin_key = field
        for key in keys.SEAT_KEY.findall(text):
            by_digest[keys.digest(key)] = field
    return Suspects(with_admin_key, by_digest) if with_admin_key or by_digest else None


def _fields(arguments: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    """The parameters and the body's top fields, by the names that their sender knows."""
    for name, value in arguments.items():
        if isinstance(value, str):
            yield name, value
        elif isinstance(value, BaseModel):
            fields = vars(value)
            for field in value.model_fields_set:
                yield field, (given := fields[field])
                if isinstance(given, Base64Text) and given.data:
                    yield field, given.data.decode("latin-1")
        elif isinstance(value, Blob):
            yield name, value.content.decode("latin-1")
            yield from value.headers.items()
        else:
            yield name, value


def _texts(value: object) -> Iterator[str]:
    unseen = [value]
    while unseen:
        match unseen.pop():
            case str() as text:
                yield text
            case list() as items:
                unseen += items
            case dict() as entries:
                unseen += [*entries, *entries.values()]
            case BaseModel() as model:
                unseen += vars(model).values()
