"""What the generated calls and routes stand on. It loads no pydantic, which is slow to import."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

if TYPE_CHECKING:
    from pydantic import BaseModel

AnswerT = TypeVar("AnswerT")

Access = Literal["open", "seat", "staff", "admin"]
Retry = Literal["safe", "keyed", "never"]

RESPONSE = "response"
"""The validation context of a client, under which enums accept values that they do not list."""


@dataclass(frozen=True)
class Blob:
    """A binary body, up or down. Header names are in lower case."""

    content: bytes
    headers: Mapping[str, str]


@dataclass(frozen=True)
class Call(Generic[AnswerT]):
    """One request, described but not sent, so that blocking and async transports share it.

    A query or header value of None is left out.
    """

    operation: str
    method: str
    path: str
    returns: Callable[[], type[AnswerT]]
    """Gives the answer's type, whose module is loaded only if the answer is validated."""
    retry: Retry
    path_values: Mapping[str, object] = field(default_factory=dict)
    query: Mapping[str, object] = field(default_factory=dict)
    headers: Mapping[str, object] = field(default_factory=dict)
    body: BaseModel | Blob | None = None
    paged: tuple[str, ...] | None = None
    """The names of the answer's paged lists, or none if it is one itself. None without pages."""


@dataclass(frozen=True)
class Route:
    """What a generic responder has to know about one operation."""

    domain: str
    operation: str
    method: str
    path: str
    access: Access
    returns: Any
    retry: Retry
    writes: bool
    waits: bool = False
    takes_sessions: bool = True
    streams: bool = False
    paged: bool = False
    parameters: type[BaseModel] | None = None
    query: tuple[str, ...] = ()
    repeated: tuple[str, ...] = ()
    headers: tuple[tuple[str, str], ...] = ()
    body: type[BaseModel] | type[Blob] | None = None
    body_required: bool = False
    max_bytes: int | None = None
    carries: tuple[tuple[str, int], ...] = ()
    ruled: tuple[str, ...] = ()
    unguarded: tuple[str, ...] = ()
    in_base64: tuple[str, ...] = ()


def given(fields: Mapping[str, object]) -> dict[str, Any]:
    """The optional fields that the caller set. The hub applies its defaults to the others."""
    return {name: value for name, value in fields.items() if value is not None}


def listed(names: Iterable[str] | None) -> list[str] | None:
    """A lone name is one name, not its letters."""
    if names is None:
        return None
    return [names] if isinstance(names, str) else list(names)
