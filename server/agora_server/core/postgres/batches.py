"""What a batch tells the other processes, as the text of its row in `events`."""

import json
from dataclasses import astuple
from typing import Any

from pydantic import TypeAdapter

from agora_generated.models.attention import Envelope
from agora_server.core.events import Changed, CutOff, Deliver, Event, Evict, Wake
from agora_server.core.postgres.sharing import News

_NEWS = TypeAdapter(News)
_PLAIN = {kind.__name__: kind for kind in (Evict, CutOff, Changed)}


def encoded(events: list[Event], news: News) -> str:
    """Empty if there is nothing to tell."""
    told = _NEWS.dump_python(news, mode="json", exclude_defaults=True)
    listed = list(filter(None, map(_as_list, events)))
    return json.dumps([listed, told]) if listed or told else ""


def decoded(content: str) -> tuple[list[Event], News]:
    """What only a later version knows is passed over, since both run during an upgrade."""
    listed, told = json.loads(content)
    return list(filter(None, map(_as_event, listed))), _NEWS.validate_python(told)


def _as_list(event: Event) -> list[object] | None:
    match event:
        case Deliver(envelope, seats):
            return ["Deliver", envelope.model_dump_json(exclude_unset=True), list(seats)]
        case Wake(seats):
            return ["Wake", list(seats)]
        case Evict() | CutOff() | Changed():
            return [type(event).__name__, *astuple(event)]
    return None  # it concerns this machine alone


def _as_event(listed: list[Any]) -> Event | None:
    match listed:
        case ["Deliver", envelope, seats]:
            return Deliver(Envelope.model_validate_json(envelope), seats)
        case ["Wake", seats]:
            return Wake(seats)
        case [kind, *fields] if kind in _PLAIN:
            return _PLAIN[kind](*fields)
    return None
