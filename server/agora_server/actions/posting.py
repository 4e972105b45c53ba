"""A seat's post, from request to row. `spec/rules/messages.md` gives the order of the checks."""

import contextlib
from collections.abc import Iterator

from agora.protocol.names import HUB, dm_peer
from agora_generated import limits
from agora_generated.models.messages import PostMessage, Status, Urgency
from agora_server.actions import addressing, admission, consuming, noticeboard, nudges, payload
from agora_server.core import budgets
from agora_server.core.cleaning import clean_line, storable_json
from agora_server.core.memory import RefusedPost
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import (
    channels,
    charter_receipts,
    grants,
    log,
    pauses,
    posted_once,
    receipts,
    rulings,
    seats,
    votes,
)
from agora_server.records.channels import Channel
from agora_server.records.log import Draft
from agora_server.records.rows import Authority, Row
from agora_server.records.seats import Seat

HOUR = 3600


def post(tx: Tx, seat: Seat, channel: Channel, request: PostMessage) -> Row:
    """The seat has passed the member check."""
    check_may_post(tx, seat, channel)
    _check_size("body", len(request.body.encode()), limits.BODY_BYTES)
    addressed = addressing.resolve(tx, seat.id, channel, request)
    data = payload.merged(request, addressed.asks)
    draft = Draft(
        sender=seat.id,
        status=request.status,
        urgency=request.urgency,
        critical=request.critical,
        authority=_authority(tx, seat, channel, request),
        parent=_parent(tx, channel, request),
        to=addressed.to,
        data=data,
        body=request.body,
    )
    payload.check(tx, channel.name, draft, data)
    if data.get("consumes") is not None:
        data["consumes"] = consuming.consume(tx, seat.id, channel.name, data["consumes"])
    is_policed = channel.meta.is_noticeboard and not seat.operator
    once_key = noticeboard.admit(tx, channel.name, draft) if is_policed else None
    data_text = storable_json(data, "data") if data else ""
    _check_size("data", len(data_text), limits.DATA_BYTES)
    addressing.check_members(tx, channel, addressed.to)
    _spend_budgets(tx, seat, draft)
    draft.title = clean_line(request.title, limits.TITLE_CHARS, "title")
    if once_key:
        noticeboard.refuse_repeat(tx, channel.name, seat.id, once_key)

    row = log.append(tx, channel.name, draft)
    _refuse_second_result(tx, row)
    if once_key:
        posted_once.take(tx, once_key.key, row)
    if draft.parent and not draft.parent.critical:  # a critical must be read on purpose
        receipts.record(tx, seat.id, draft.parent)
    knows_of_dark = request.address_dark or bool(data.get("address_dark"))
    nudges.after_post(tx, channel, row, addressed, knows_of_dark=knows_of_dark)
    return row


@contextlib.contextmanager
def noting_refusal(tx: Tx, seat_id: str, channel: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.code is not Code.hub_paused:  # that one stops everybody
            post = RefusedPost(tx.now, channel, refusal.code, refusal.detail)
            tx.memory.refused_posts.add(seat_id, post)
        raise


def _refuse_second_result(tx: Tx, row: Row) -> None:
    if first := votes.earlier_result(tx, row):
        by = "the hub" if first.sender == HUB else first.sender
        detail = f"This vote's result is already posted, by {by}. Read {first.reference}."
        raise Refusal(Code.already_posted, detail)


def _check_size(field: str, size: int, cap: int) -> None:
    if size > cap:
        raise Refusal(
            Code.body_too_large,
            f"`{field}` is {size} bytes and the limit is {cap}. "
            "Put the bulk in a file or an attachment, and refer to it.",
        )


def _authority(tx: Tx, seat: Seat, channel: Channel, request: PostMessage) -> Authority:
    """Fixed now, so that a report still counts once the grant behind it has ended."""
    if seat.operator:
        return "operator"
    is_report = request.status is Status.resolved and grants.reports_in(tx, seat.id, channel.name)
    return "reporter" if is_report else "none"


def _parent(tx: Tx, channel: Channel, request: PostMessage) -> Row | None:
    if request.reply_to is None:
        if request.status is Status.reply:
            detail = "`status=reply` needs `reply_to`: the id of the message that you answer."
            raise Refusal(Code.invalid_reply, detail)
        return None
    parent = log.find_in(tx, channel.name, request.reply_to)
    if parent is None:
        detail = f"`reply_to` must be the id of a message in {channel.name!r}."
        raise Refusal(Code.invalid_reply, detail)
    return parent


def _spend_budgets(tx: Tx, seat: Seat, draft: Draft) -> None:
    budgets.spend_post(tx, seat.id)
    if draft.critical:
        admission.require_operator(seat, "post a critical message")
        wait = budgets.count(tx, seat.id, "criticals", most=limits.CRITICALS_PER_HOUR, seconds=HOUR)
        budgets.refuse_if_waiting(wait, "critical posts")
    elif draft.urgency is Urgency.interrupt and budgets.count(
        tx, seat.id, "interrupts", most=limits.INTERRUPTS_PER_HOUR, seconds=HOUR
    ):
        draft.urgency, draft.downgraded = Urgency.next_turn, True


RULINGS_NAMED = 5


def check_may_post(tx: Tx, seat: Seat, channel: Channel) -> None:
    pauses.check(tx, seat, channel.name)
    channels.refuse_if_closed(channel)
    if channel.is_dm and seats.is_retired(tx, peer := dm_peer(channel.name, seat.id)):
        raise Refusal(Code.channel_closed, f"{peer!r} is retired. Write to another seat.")
    if channel.meta.rulings_required and (
        waiting := rulings.unacknowledged(tx, channel.name, seat.id)
    ):
        named = ", ".join(item.ruling.key for item in waiting[:RULINGS_NAMED])
        raise Refusal(
            Code.rulings_unacknowledged,
            f"Before posting here, read {named} in the channel's digest and acknowledge them: "
            f"ack_rulings, or POST /channels/{channel.name}/ruling-acks.",
        )
    if channel.meta.norms_required and (
        due := charter_receipts.unread_in_channels(tx, seat.id, channel.name)
    ):
        raise Refusal(
            Code.charter_unread,
            f"Before posting here, read version {due[0].version} of this room's charter: "
            f"{due[0].read_with}.",
        )
