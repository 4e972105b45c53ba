"""Repeats in a restored database what had shut somebody out, or taken words back, since."""

import contextlib
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from agora.protocol.names import HUB
from agora_server.actions import granting, retiring
from agora_server.core import sqlite
from agora_server.core.tx import Tx
from agora_server.records import (
    blocks,
    channels,
    grants,
    invites,
    join_tokens,
    log,
    members,
    seats,
)


@dataclass
class CarriedOver:
    done: list[str] = field(default_factory=list)
    """A sentence for each."""
    unreadable: list[str] = field(default_factory=list)
    """The kinds of thing that the replaced database is too damaged to tell."""


def carry_over(tx: Tx, replaced: Path) -> CarriedOver:
    carried = CarriedOver()
    steps = {
        "key rotations": _keys,
        "retirements": _retirements,
        "bans": _blocks,
        "revoked delegations": _delegations,
        "revoked or spent invites": _invites,
        "retractions": _retractions,
    }
    with contextlib.closing(sqlite.connect_read_only(replaced)) as connection:
        old = tx.reading(connection)
        for kind, step in steps.items():
            try:
                with tx.attempt():
                    carried.done += list(step(tx, old)) if _is_same_hub(tx, old) else []
            except sqlite3.DatabaseError as error:
                if sqlite.primary_code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_BUSY):
                    raise
                carried.unreadable.append(kind)
    return carried


def _is_same_hub(tx: Tx, old: Tx) -> bool:
    """Nothing comes over from another hub, such as the empty one of a new machine."""
    marks = (channels.first_created_at, log.first_id)
    return any((ours := mark(tx)) is not None and ours == mark(old) for mark in marks)


def _is_behind(tx: Tx, old: Tx) -> bool:
    """The snapshot goes on from where the replaced database ends, so it knows better."""
    return log.goes_on_after(tx, log.last_id(old))


def _keys(tx: Tx, old: Tx) -> Iterator[str]:
    is_behind = _is_behind(tx, old)
    restored = {(key.seat, key.seat_created_at): key for key in seats.all_keys(tx)}
    for theirs in seats.all_keys(old, numbered=sqlite.stated_format(old.sqlite) > 1):
        ours = restored.get((theirs.seat, theirs.seat_created_at))
        if ours is None or ours.digest == theirs.digest:
            continue
        if theirs.number > ours.number or (theirs.number == ours.number and not is_behind):
            seats.restore_key(tx, theirs)
            yield f"The key of {theirs.seat} was rotated."


def _retirements(tx: Tx, old: Tx) -> Iterator[str]:
    if _is_behind(tx, old):
        return
    for theirs in sorted(seats.all_ever(old), key=lambda seat: seat.id):
        seat = seats.find(tx, theirs.id)
        if theirs.retired_at is None or seat is None or seat.created_at != theirs.created_at:
            continue
        if seat.is_active:
            reason = seats.retirement_reason(old, seat.id)
            seats.mark_retired(tx, seat.id, reason, theirs.retired_at)
            retiring.retire(tx, seat, reason)
            yield f"{seat.id} was retired."
        if theirs.deleted_at is not None and seat.deleted_at is None:
            retiring.delete(tx, seat)
            yield f"{seat.id} was deleted."


def _blocks(tx: Tx, old: Tx) -> Iterator[str]:
    if _is_behind(tx, old):
        return
    for block in sorted(blocks.all_live(old), key=lambda block: (block.scope, block.seat)):
        has_place = block.scope == HUB or channels.find(tx, block.scope)
        if has_place and block != blocks.find(tx, block.scope, block.seat):
            blocks.put(tx, block)
            if block.scope != HUB and members.is_member(tx, block.scope, block.seat):
                members.drop_out(tx, block.scope, block.seat)
            yield block.describe()


def _delegations(tx: Tx, old: Tx) -> Iterator[str]:
    if _is_behind(tx, old):
        return
    for grant in sorted(grants.all_live(tx), key=lambda grant: grant.seat):
        theirs = grants.find_stored(old, grant.seat)
        if not (
            theirs
            and set(grant.powers) <= set(theirs.powers)
            and theirs.scope in (grant.scope, "*")
        ):
            granting.revoke(tx, grant.seat)
            yield f"The delegation of {grant.seat} was revoked or narrowed, and is revoked."
        elif theirs.expires_at < grant.expires_at:
            grants.put(tx, replace(grant, expires_at=theirs.expires_at))
            yield f"The delegation of {grant.seat} was shortened."


def _invites(tx: Tx, old: Tx) -> Iterator[str]:
    for theirs in join_tokens.unexpired(old):
        token_id = theirs.token_id
        if theirs.revoked_at is not None and join_tokens.revoke(tx, token_id, theirs.revoked_at):
            yield f"The join token {token_id} was revoked."
        if (ours := join_tokens.find(tx, token_id)) and ours.uses < theirs.uses:
            join_tokens.set_users(tx, token_id, theirs.used_by)
            yield f"The join token {token_id} was used by {', '.join(theirs.used_by)}."
    if _is_behind(tx, old):
        return
    unspent = invites.all_hashes(old)
    for token_hash, channel in invites.unexpired(tx).items():
        if token_hash not in unspent:
            invites.remove(tx, token_hash)
            yield f"An invite to {channel} was spent or withdrawn."


def _retractions(tx: Tx, old: Tx) -> Iterator[str]:
    for message_id, by, at in log.retractions(old):
        if (row := log.find(tx, message_id)) and not row.is_retracted:
            log.retract(tx, row, by, at)
            yield f"{row.reference} was retracted by {by}."
