"""Reads a list in pages: one of them, or all, joined into the answer that the call describes."""

from dataclasses import dataclass, replace
from typing import Any, Generic, cast

import httpx

from agora.transport import _wire
from agora_generated.runtime import AnswerT, Call

ROWS_AT_A_TIME = 500


@dataclass(frozen=True)
class Page(Generic[AnswerT]):
    answer: AnswerT
    """In the shape of the whole answer. Each of its lists has up to `limit` rows."""
    next: str | None
    """The `after` of the next page. None on the last."""


def page_of(call: Call[AnswerT], limit: int = 50, after: str | None = None) -> Call[Page[AnswerT]]:
    """The call for one page. A hub without the `paging` extension gives all as that page."""
    if call.paged is None:
        raise TypeError(f"{call.operation} has no pages. Send the call as it is.")
    return cast(Call[Page[AnswerT]], _asking(call, limit, after))


def _asking(call: Call[Any], limit: int, after: str | None) -> Call[Any]:
    return replace(call, query={**call.query, "limit": limit, "after": after or None})


class Reading:
    """The requests that one call takes: send `due` until it is None, and `add` each response."""

    def __init__(self, call: Call[Any]) -> None:
        self._call = call
        self._is_one_page = call.paged is not None and "limit" in call.query
        self._is_walk = call.paged is not None and not self._is_one_page
        self._responses: list[httpx.Response] = []
        self._next: str | None = None
        self.due: Call[Any] | None = _asking(call, ROWS_AT_A_TIME, None) if self._is_walk else call

    def add(self, response: httpx.Response) -> None:
        self._responses.append(response)
        before, self._next = self._next, response.headers.get("X-Agora-Next")
        if self._next and self._next == before:
            raise _wire.foreign(response, "its pages do not move on")
        goes_on = self._is_walk and self._next
        self.due = _asking(self._call, ROWS_AT_A_TIME, self._next) if goes_on else None

    def answer(self) -> Any:
        return self._wrapped(_wire.answer(self._call, self._responses[0], self._joined))

    def json(self) -> Any:
        return self._wrapped(self._joined())

    def _wrapped(self, answer: Any) -> Any:
        return Page(answer, self._next) if self._is_one_page else answer

    def _joined(self) -> Any:
        whole, *later = map(_wire.plain_json, self._responses)
        lists = self._call.paged or ()
        for page in later:
            _extend(whole, page, lists)
        if later and isinstance(whole, dict) and isinstance(counts := whole.get("counts"), dict):
            known = [name for name in lists if name in counts]
            counts |= {name: len(whole[name]) for name in known}
            if cut := [name for name in counts.pop("cut", ()) if name not in known]:
                counts["cut"] = cut
        return whole


def _extend(whole: Any, page: Any, lists: tuple[str, ...]) -> None:
    """What is not a paged list stays as the first page had it."""
    if isinstance(whole, list) and isinstance(page, list):
        whole += page
    elif isinstance(whole, dict) and isinstance(page, dict):
        for name, value in page.items():
            if name not in whole:
                whole[name] = value
            elif name in lists or isinstance(value, dict):
                _extend(whole[name], value, lists)
