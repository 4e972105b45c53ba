"""Tells a sender when its post will not do what it probably meant."""

from collections.abc import Iterator

from agora_server.actions import built_in, noticeboard
from agora_server.actions.addressing import Addressing
from agora_server.attention import delivery, owed
from agora_server.attention.viewer import Viewer
from agora_server.core.tx import Tx
from agora_server.records import grants, members, seats, votes
from agora_server.records.channels import Channel
from agora_server.records.rows import Row
from agora_server.records.threads import Standing, Thread

NAMES_SHOWN = 5


def after_post(
    tx: Tx, channel: Channel, row: Row, addressed: Addressing, *, knows_of_dark: bool
) -> None:
    named = Thread(row, Standing()).ever_named if row.is_question else set(row.to)
    for title, text in _advice(tx, channel, row, addressed, named):
        delivery.ring_doorbell(tx, row.sender, row, title, text)
    if vote := votes.missed_by(tx, row):
        text = f"BALLOT NOT COUNTED: the vote {vote.reference} had closed before {row.reference}."
        built_in.tell(tx, row.sender, text)
    if row.from_operator:
        if not named and not grants.reporters(tx):
            built_in.tell(
                tx,
                row.sender,
                f"Nobody owes a reply to {row.reference}: it names no seat, and there is no "
                "reporting delegate. Address a seat, or appoint one with `agora delegate`.",
            )
    elif row.is_question and not knows_of_dark and (dark := _dark_among(tx, named)):
        text = f"Expect a delay: {_names(dark)} is offline and already has overdue questions."
        delivery.ring_doorbell(tx, row.sender, row, "Addressee is offline", text)


def _advice(
    tx: Tx, channel: Channel, row: Row, addressed: Addressing, named: set[str]
) -> Iterator[tuple[str, str]]:
    if row.is_question and not named and len(members.ids(tx, channel.name)) > 1:
        yield "Nobody owes this", "Your question names no seat. Use `to` or @name to get an answer."
    is_public_board = channel.meta.is_noticeboard and not channel.private
    if is_public_board and noticeboard.is_plain_root(row.reply_to is not None, row.data):
        yield "This is a noticeboard", noticeboard.HOW_TO_POST_A_NOTICE
    if addressed.strangers:
        text = f"Not addressed, because not in this channel: {_names(addressed.strangers)}."
        yield "Mention not delivered", text
    if addressed.crowded_out:
        text = f"Not addressed, because the ask is full: {_names(addressed.crowded_out)}."
        yield "Mention not delivered", text


def _dark_among(tx: Tx, named: set[str]) -> list[str]:
    tracker = tx.memory.presence
    offline = [seat for seat in sorted(named) if tracker.is_offline(seat, tx.now)]
    viewers = [Viewer(tx, seat) for seat in offline if not seats.is_operator(tx, seat)]
    return [viewer.id for viewer in viewers if owed.has_overdue(viewer)]


def _names(seat_ids: list[str]) -> str:
    return ", ".join(list(dict.fromkeys(seat_ids))[:NAMES_SHOWN])
