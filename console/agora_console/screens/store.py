"""A channel's store."""

import json

from agora.errors import AgoraError
from agora.transport import page_of
from agora_console.core.answers import GoTo, Outcome, Page, invalid, path_of
from agora_console.core.visit import Visit
from agora_console.screens.files import overtaken
from agora_generated.calls.store import store_keys

PAGE = 100


def listing(visit: Visit, channel: str) -> Page:
    """The hub has no filter, so a page with a prefix reads on until it has enough."""
    prefix, after, keys = visit.given.text("prefix"), visit.given.word("after") or None, []
    while True:
        page = visit.hub.send(page_of(store_keys(channel), PAGE, after))
        keys += [it for it in page.answer if it.key.startswith(prefix)]
        if (after := page.next) is None or len(keys) >= PAGE:
            break
    return Page(
        "store", f"The store of {channel}", channel=channel, prefix=prefix, keys=keys, after=after
    )


def one(visit: Visit, channel: str) -> Page:
    entry = visit.hub.store_get(channel, visit.given.text("key"))
    return Page("entry", entry.key, channel=channel, entry=entry)


def save(visit: Visit) -> GoTo | Outcome:
    given = visit.given
    channel, key = given.text("channel"), given.text("key")
    try:
        value = json.loads(given.text("value"))
    except (ValueError, RecursionError) as error:
        raise invalid(f"The value is not JSON ({error}). A string needs its own quotes.") from None
    try:
        visit.hub.store_set(channel, key, value, given.number("version") or 0)
    except AgoraError as refusal:
        return overtaken(refusal)
    return GoTo(path_of("channels", channel, "entry", key=key))
