"""One page of an answer's lists. `spec/rules/paging.md` has the rules.

A list is read from just after a key, so a page costs what it holds. An answer that was not asked
for in pages is one page without a limit, and takes the same path.
"""

import base64
import heapq
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from agora_generated import limits
from agora_server.core.refusal import Code, Refusal

T = TypeVar("T")
K = TypeVar("K")
ModelT = TypeVar("ModelT", bound=BaseModel)

Key = tuple[Any, ...]
"""A row's place in the order of its list. Of texts and numbers."""

ALL = 2**53
"""A limit that no list reaches."""

_Part = (
    Annotated[int, Field(strict=True, ge=-ALL, le=ALL)]
    | Annotated[float, Field(allow_inf_nan=False, strict=True, ge=-ALL, le=ALL)]
    | Annotated[str, Field(pattern=r"^[^\x00]*$")]
)
_CURSOR: TypeAdapter[tuple[str, dict[str, Key]]] = TypeAdapter(
    tuple[str, dict[str, tuple[_Part, ...]]], config=ConfigDict(defer_build=True)
)
_LARGEST_STEP = 1024


class Source(NamedTuple, Generic[T]):
    """A list, or one of several that an answer blends into one."""

    name: str
    start: Key
    """Before every row."""
    rows: Callable[[Key], Iterable[T]]
    """Those after a key, in order. No more than `Page.enough` of them are used."""
    key: Callable[[T], Key]


class Page:
    """What a request asked for. It notes where each list stopped, which makes the next cursor."""

    def __init__(self, limit: int | None = None, after: str = "", operation: str = "") -> None:
        self.limit = limit or ALL
        self.enough = self.limit + 1
        """Rows to fetch, to know whether there are more."""
        self.most = limit * limits.PAGE_COUNT_FACTOR if limit else ALL
        """Where counting stops."""
        self.is_first = not after
        self._operation = operation
        self._places = self._parsed(after) if after else {}
        self._stops: dict[str, Key] = {}

    @property
    def has_more(self) -> bool:
        return bool(self._stops)

    @property
    def next(self) -> str | None:
        if not self._stops:
            return None
        text = _CURSOR.dump_json((self._operation, self._stops))
        return base64.urlsafe_b64encode(text).decode().rstrip("=")

    def take(
        self, name: str, start: Key, rows: Callable[[Key], Iterable[T]], key: Callable[[T], Key]
    ) -> list[T]:
        """This page's rows of one list. The arguments are those of a `Source`."""
        place = self._place(name, start)
        found = [] if place is None else list(itertools.islice(rows(place), self.enough))
        self._stops.pop(name, None)  # a long poll reads its page more than once
        if len(found) > self.limit:
            found.pop()
            self._stops[name] = key(found[-1])
        return found

    def by_name(
        self, name: str, rows: Callable[[str, int], Iterable[T]], key: Callable[[T], str]
    ) -> list[T]:
        """For a list in the order of one text. `rows` takes that text and a limit."""
        return self.take(name, ("",), lambda at: rows(at[0], self.enough), lambda it: (key(it),))

    def by_number(
        self, name: str, rows: Callable[[int, int], Iterable[T]], key: Callable[[T], int]
    ) -> list[T]:
        return self.take(name, (0,), lambda at: rows(at[0], self.enough), lambda it: (key(it),))

    def of(self, name: str, rows: Sequence[T], key: Callable[[T], Key]) -> list[T]:
        """For a list that is short enough to be loaded whole, and that `key` sorts as it is."""
        if not rows or (self.is_first and len(rows) <= self.limit):
            return list(rows)

        def after(place: Key) -> list[T]:
            return sorted((it for it in rows if self.is_first or key(it) > place), key=key)

        return self.take(name, key(rows[0]), after, key)

    def blend(self, sources: Iterable[Source[T]], order: Callable[[T], float]) -> list[T]:
        """The first rows of several sources, each of which goes on from its own place."""
        fetched, places = [], {}
        for source in sources:
            place = self._place(source.name, source.start)
            if place is not None and (
                rows := list(itertools.islice(source.rows(place), self.enough))
            ):
                fetched.append([(row, source) for row in rows])
                places[source.name] = place
        merged = list(heapq.merge(*fetched, key=lambda pair: order(pair[0])))
        shown, rest = merged[: self.limit], merged[self.limit :]
        if rest:
            places |= {source.name: source.key(row) for row, source in shown}
            self._stops |= {source.name: places[source.name] for _, source in rest}
        return [row for row, _ in shown]

    def total(self, shown: Sized, count: Callable[[], int]) -> int:
        """How long a list is, of which this page shows these rows. It counts only if it must."""
        return len(shown) if self.is_first and len(shown) < self.limit else count()

    def count(self, rows: Iterable[object]) -> int:
        return sum(1 for _ in itertools.islice(rows, self.most))

    def marked(self, model: ModelT, *fields: str) -> ModelT:
        """Cuts these lists to the limit, and names in `cut` each, and each count, that stopped."""
        for name in fields:
            value = getattr(model, name)
            if isinstance(value, list):
                if len(value) > self.limit:
                    del value[self.limit :]
                    note_cut(model, name)
            elif value >= self.most:
                note_cut(model, name)
        return model

    def _place(self, name: str, start: Key) -> Key | None:
        """None if an earlier page finished it."""
        if self.is_first:
            return start
        place = self._places.get(name)
        if place is not None and _shape(place) != _shape(start):
            raise bad_cursor()
        return place

    def _parsed(self, cursor: str) -> dict[str, Key]:
        try:
            operation, places = _CURSOR.validate_json(base64.urlsafe_b64decode(cursor + "=="))
        except ValueError:
            raise bad_cursor() from None
        if operation != self._operation:
            raise bad_cursor()
        return places


def note_cut(model: BaseModel, *fields: str) -> None:
    if fields:
        setattr(model, "cut", sorted({*(getattr(model, "cut", None) or ()), *fields}))  # noqa: B010


def walk(
    fetch: Callable[[K, int], Sequence[T]], key: Callable[[T], K], after: K, step: int = 8
) -> Iterator[T]:
    """Every row after a key, read only as far as they are used. `fetch` takes a key and a limit."""
    while True:
        rows = fetch(after, step)
        yield from rows
        if len(rows) < step:
            return
        after, step = key(rows[-1]), max(step, min(4 * step, _LARGEST_STEP))


def _shape(key: Key) -> list[bool]:
    return [isinstance(part, str) for part in key]


def bad_cursor() -> Refusal:
    detail = "`after` must be the `X-Agora-Next` of an earlier page. Leave it out to start again."
    return Refusal(Code.invalid_cursor, detail)
