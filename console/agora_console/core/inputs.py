"""What the browser sent: a page's query, or an action's form."""

import hashlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from falcon.asgi import Request

from agora.errors import AgoraError
from agora_console.core.answers import invalid

T = TypeVar("T")

FORM_BYTES = 64 * 2**20


class Upload(NamedTuple):
    filename: str
    content_type: str
    content: bytes


@dataclass
class Inputs:
    fields: dict[str, list[str]]
    uploads: list[Upload] = field(default_factory=list)

    def text(self, name: str) -> str:
        """As typed, with the line ends that the browser added taken out again."""
        return self.fields.get(name, [""])[-1].replace("\r\n", "\n")

    def word(self, name: str) -> str:
        return self.text(name).strip()

    def needed(self, name: str, what: str) -> str:
        if not self.word(name):
            raise invalid(f"Give {what}.")
        return self.word(name)

    def each(self, name: str) -> list[str]:
        return [value for value in self.fields.get(name, []) if value]

    def lines(self, name: str) -> list[str]:
        return [line.strip() for line in self.text(name).splitlines() if line.strip()]

    def parsed(self, name: str, kind: Callable[[str], T]) -> T | None:
        """None if it is empty. The ValueError of `kind` says what was expected."""
        try:
            return kind(word) if (word := self.word(name)) else None
        except ValueError as error:
            raise invalid(f"`{name}` takes {error}, not `{self.word(name)[:40]}`.") from None

    def number(self, name: str) -> int | None:
        return self.parsed(name, _whole_number)

    def digest(self) -> str:
        """Equal for a form that is sent twice as it is."""
        files = [(it.filename, hashlib.sha256(it.content).digest()) for it in self.uploads]
        return hashlib.sha256(ascii([sorted(self.fields.items()), files]).encode()).hexdigest()


def _whole_number(word: str) -> int:
    if not (word.isascii() and word.isdecimal() and len(word) <= 15):
        raise ValueError("a whole number")
    return int(word)


def of_query(request: Request) -> Inputs:
    return Inputs({name: request.get_param_as_list(name) or [""] for name in request.params})


async def of_form(request: Request, limit: int = FORM_BYTES) -> Inputs:
    if request.content_length is None or request.content_length > limit:
        raise AgoraError(413, f"A form may hold {limit:,} bytes, and must say its size. Send less.")
    kind = request.content_type or ""
    if kind.startswith("application/x-www-form-urlencoded"):
        given = await request.get_media()
        return Inputs({name: it if isinstance(it, list) else [it] for name, it in given.items()})
    if not kind.startswith("multipart/form-data"):
        raise AgoraError(415, "This is not a form. Use the console's own pages.")
    fields, uploads = defaultdict(list), []
    async for part in await request.get_media():
        content = await part.stream.read()
        if part.filename:
            uploads.append(Upload(part.filename, part.content_type, content))
        elif part.filename is None:
            fields[part.name].append(content.decode(errors="replace"))
    return Inputs(dict(fields), uploads)
