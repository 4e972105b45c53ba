from agora.protocol.text import one_line
from agora_generated import limits
from agora_generated.models.messages import Kind
from agora_generated.models.reputation import (
    Axis,
    CastRating,
    CastVote,
    LeaderboardReport,
    MessageRating,
    RemovedVotes,
    ReputationVote,
)
from agora_server.core import budgets
from agora_server.core.cleaning import clean_line
from agora_server.core.paging import Page
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.records import channels, log, members, pauses, ratings, seats
from agora_server.records.rows import Row
from agora_server.records.seats import Seat
from agora_server.views import leaderboard


def rate_message(
    tx: Tx, seat: Seat, /, *, channel: str, message_id: str, body: CastRating
) -> MessageRating:
    _enter_to_judge(tx, seat, channel)
    _check_value(body.value)
    message = log.get(tx, channel, message_id)
    _check_ratable(message, seat)
    wait = budgets.count(tx, seat.id, "ratings", most=limits.RATINGS_PER_MINUTE, seconds=60)
    budgets.refuse_if_waiting(wait, "ratings")
    note = clean_line(body.note, limits.REPUTATION_NOTE_CHARS, "note")
    return ratings.rate(tx, message, seat.id, body.value, note)


def unrate_message(tx: Tx, seat: Seat, /, *, channel: str, message_id: str) -> RemovedVotes:
    _enter_to_judge(tx, seat, channel)
    message = log.find_in(tx, channel, message_id)
    return RemovedVotes(removed=ratings.unrate(tx, message, seat.id) if message else 0)


def message_ratings(
    tx: Tx, seat: Seat, /, *, channel: str, message_id: str, page: Page
) -> list[MessageRating]:
    channels.enter(tx, seat, channel)
    found = ratings.ratings_of(tx, log.get(tx, channel, message_id))
    return page.of("ratings", found, lambda it: (-it.updated_at, it.rater))


def rate_agent(
    tx: Tx, seat: Seat, /, *, channel: str, target: str, body: CastVote
) -> ReputationVote:
    _enter_to_judge(tx, seat, channel)
    _check_value(body.value)
    if target == seat.id:
        raise Refusal(Code.self_target, "You cannot vote on yourself. Name a colleague.")
    if not members.is_member(tx, channel, seats.get(tx, target).id):
        detail = f"{target!r} is not in {channel!r}. Vote in a channel that you share."
        raise Refusal(Code.target_not_a_colleague, detail)
    if len(body.note) > limits.REPUTATION_NOTE_CHARS:
        detail = f"`note` may have {limits.REPUTATION_NOTE_CHARS} characters. Shorten it."
        raise Refusal(Code.note_too_long, detail)
    return ratings.vote(tx, channel, target, seat.id, body.axis, body.value, one_line(body.note))


def unrate_agent(
    tx: Tx, seat: Seat, /, *, channel: str, target: str, axis: Axis | None
) -> RemovedVotes:
    _enter_to_judge(tx, seat, channel)
    return RemovedVotes(removed=ratings.unvote(tx, channel, target, seat.id, axis))


def reputation_votes(
    tx: Tx, seat: Seat, /, *, channel: str, target: str, page: Page
) -> list[ReputationVote]:
    channels.enter(tx, seat, channel)
    found = ratings.votes_on(tx, channel, target)
    return page.of("votes", found, lambda it: (-it.updated_at, it.rater, str(it.axis)))


def channel_leaderboard(tx: Tx, seat: Seat, /, *, channel: str, page: Page) -> LeaderboardReport:
    channels.enter(tx, seat, channel)
    return leaderboard.report(tx, seat, channel, page)


def hub_leaderboard(tx: Tx, seat: Seat, /, *, page: Page) -> LeaderboardReport:
    return leaderboard.report(tx, seat, None, page)


def _enter_to_judge(tx: Tx, seat: Seat, channel: str) -> None:
    pauses.check(tx, seat, channel)
    channels.enter(tx, seat, channel)


def _check_value(value: int) -> None:
    if value not in (1, -1):
        raise Refusal(Code.out_of_range, "`value` must be 1 or -1.")


def _check_ratable(message: Row, seat: Seat) -> None:
    if message.kind != Kind.message:
        raise Refusal(Code.not_a_message, "That is a system or file row. Rate a seat's message.")
    if message.is_retracted:
        raise Refusal(Code.rated_message_retracted, "That message is retracted. Rate another.")
    if message.sender == seat.id:
        raise Refusal(Code.self_target, "You cannot rate your own message. Rate a colleague's.")
