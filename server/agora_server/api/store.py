import json
import re
from functools import partial

from agora_generated import limits
from agora_generated.models.store import AckedRulings, RulingAcks, StoreEntry, StoreKey, StoreSet
from agora_server.actions import claiming, store_rules
from agora_server.actions.store_writes import Write, check_version, enter_to_write
from agora_server.core import budgets
from agora_server.core.cleaning import storable_json
from agora_server.core.paging import Key, Page
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import channels, claims, entries, phases, rulings
from agora_server.records.entries import Entry
from agora_server.records.seats import Seat

_CONTROL = re.compile(r"[\x00-\x1f\x7f]")


def store_keys(tx: Tx, seat: Seat, /, *, channel: str, page: Page) -> list[StoreKey]:
    channels.enter(tx, seat, channel)
    return page.by_name("keys", partial(entries.keys_in, tx, channel), lambda it: it.key)


def store_get(tx: Tx, seat: Seat, /, *, channel: str, key: str) -> StoreEntry:
    channels.enter(tx, seat, channel)
    return _served(entries.get(tx, channel, key))


def store_set(tx: Tx, seat: Seat, /, *, channel: str, key: str, body: StoreSet) -> StoreEntry:
    found = enter_to_write(tx, seat, channel)
    _check_key(key)
    text = storable_json(body.value, "value")
    _check_size(len(text))
    stored = entries.find(tx, channel, key)
    write = Write(seat, found, key, body.value, stored)
    value = store_rules.checked_value(tx, write)
    if held := claiming.claim_of_another(write):
        claiming.check_seen(write, held, body.expect_version)
    check_version(key, body.expect_version, stored.version if stored else 0)
    budgets.spend_change(tx, seat.id)
    if stored and _same(stored.value, value):
        entry = entries.touch(tx, stored)
    else:
        entry = entries.put(tx, channel, key, value, seat.id)
        if held:
            claiming.tell_holder(tx, held, entry)
    if key.startswith(claims.PREFIX):
        claiming.ask_for_need(tx, claims.Claim(entry))
    return _served(entry)


def list_held_rows(tx: Tx, seat: Seat, /, *, page: Page) -> list[StoreEntry]:
    def held(after: Key) -> list[Entry]:
        found = entries.readable_live_claims_of(tx, seat.id, after, page.enough)
        found += [it for it in phases.stewarded_by(tx, seat.id) if it.place > after]
        return sorted(found, key=lambda it: it.place)

    return list(map(_served, page.take("rows", ("", ""), held, lambda it: it.place)))


def ack_rulings(tx: Tx, seat: Seat, /, *, channel: str, body: RulingAcks) -> AckedRulings:
    enter_to_write(tx, seat, channel)
    for key in body.keys:
        rulings.acknowledge(tx, channel, key, seat.id)
    return AckedRulings(channel=channel, agent_id=seat.id, acked=body.keys)


def _check_key(key: str) -> None:
    if len(key) > limits.STORE_KEY_CHARS or _CONTROL.search(key):
        detail = f"Use a key of at most {limits.STORE_KEY_CHARS} characters, on one plain line."
        raise Refusal(Code.invalid_store_key, detail)


def _check_size(size: int) -> None:
    if size > limits.STORE_VALUE_BYTES:
        raise Refusal(
            Code.store_value_too_large,
            f"The value takes {size} bytes as JSON and the limit is {limits.STORE_VALUE_BYTES}. "
            "Split it, or put it in a file or an attachment.",
        )


def _same(first: object, second: object) -> bool:
    """Python alone would take `true` for 1."""
    return first == second and (
        json.dumps(first, sort_keys=True) == json.dumps(second, sort_keys=True)
    )


def _served(entry: Entry) -> StoreEntry:
    return StoreEntry(
        channel=entry.channel,
        key=entry.key,
        value=entry.value,
        version=entry.version,
        updated_by=entry.updated_by,
        updated_at=entry.updated_at,
    )
