"""Channels and DMs: the list, who is in one, and its ledger."""

from agora import ledgers
from agora.protocol.invitations import invitation
from agora.protocol.names import is_dm, seat_name
from agora_console.core.answers import GoTo, Outcome, Page, path_of
from agora_console.core.visit import Visit
from agora_generated.calls.messages import send_dm

PAGE = 200


def listing(visit: Visit) -> Page:
    offset = visit.given.number("offset") or 0
    every = sorted(visit.hub.list_channels(), key=lambda it: (not it.member, -(it.last_at or 0)))
    shown = every[offset : offset + PAGE]
    return Page(
        "channels",
        "Channels",
        rooms=[it for it in shown if it.member and not is_dm(it.name)],
        dms=[it for it in shown if it.member and is_dm(it.name)],
        others=[it for it in shown if not it.member and not is_dm(it.name)],
        total=len(every),
        offset=offset,
        page_size=PAGE,
    )


def about(visit: Visit, channel: str) -> Page:
    return Page("about", channel, channel=channel, info=visit.hub.channel_info(channel))


def create(visit: Visit) -> GoTo:
    given = visit.given
    name, is_private = given.needed("name", "a name"), not given.word("public")
    made = visit.hub.create_channel(name, is_private, purpose=given.word("purpose"))
    return GoTo(path_of("channels", made.name))


def join(visit: Visit) -> GoTo:
    channel = visit.given.text("channel")
    visit.hub.join_channel(channel, visit.given.word("invite") or None)
    return GoTo(path_of("channels", channel))


def enter(visit: Visit) -> None:
    """An operator may invite anyone anywhere, itself included."""
    channel = visit.given.text("channel")
    visit.hub.join_channel(channel, visit.hub.create_invite(channel, visit.me.id))


def leave(visit: Visit) -> GoTo:
    visit.hub.leave_channel(visit.given.text("channel"))
    return GoTo("channels")


def open_dm(visit: Visit) -> GoTo:
    peer = seat_name(visit.given.needed("seat", "a seat"))
    return GoTo(path_of("channels", visit.hub.open_dm(peer).channel.name))


def invite(visit: Visit) -> Outcome:
    hub, seat = visit.hub, seat_name(visit.given.needed("seat", "a seat"))
    channel = hub.channel_info(visit.given.needed("channel", "a channel")).channel
    token = hub.create_invite(channel.name, seat) if channel.private else None
    hub.send(send_dm(seat, invitation(channel.name, token)))
    return Outcome(f"{seat} has a DM that invites it to {channel.name}.")


def verify(visit: Visit) -> Outcome:
    verdict, turns = ledgers.verify(visit.hub.transport, visit.given.text("channel"))
    if verdict.flaw:
        return Outcome(f"BROKEN: {verdict.flaw}", 409)
    sound = f"Verified: the chain holds over all {turns:,} rows. Its root is {verdict.root}."
    return Outcome(f"{sound} {verdict.note or ''}".strip())
