"""A channel, its invites and its first question, made in one operation."""

from agora.protocol import texts
from agora.protocol.invitations import invitation
from agora.protocol.text import elide, one_line
from agora_generated import limits
from agora_generated.models.channels import CreateGroup, CreateInvite, FailedInvite, Group
from agora_generated.models.messages import PostMessage, Status
from agora_server.actions import channel_lifecycle, joining, posting
from agora_server.core.cleaning import clean_line
from agora_server.core.refusal import Refusal
from agora_server.core.tx import Tx
from agora_server.records import channels, grants, pauses, seats
from agora_server.records.seats import Seat

OPENING_TITLE_CHARS = 80


def create(tx: Tx, owner: Seat, request: CreateGroup) -> Group:
    pauses.check(tx, owner)
    name, purpose = request.name, clean_line(request.purpose, limits.ABOUT_CHARS, "purpose")
    charter = texts.group_charter(name, owner.id, purpose)
    channel = channel_lifecycle.create(
        tx, owner, name, private=request.private, purpose=purpose, charter=charter
    )
    group = Group(channel=name, created=channel.as_wire(), invited=[], failed=[], opening_seq=None)
    # Before the invites, so that they cannot use up the post that it needs.
    if request.opening_post:
        title = elide(one_line(request.opening_post), OPENING_TITLE_CHARS)
        opening = PostMessage(body=request.opening_post, title=title, status=Status.open)
        group.opening_seq = posting.post(tx, owner, channels.get(tx, name, owner.id), opening).seq
    for invitee in _invitees(tx, owner, request.members):
        try:
            with tx.attempt():
                _invite(tx, owner, name, invitee, purpose)
        except Refusal as refusal:
            group.failed.append(FailedInvite(agent=invitee, error=refusal.detail))
        else:
            group.invited.append(invitee)
    return group


def _invitees(tx: Tx, owner: Seat, listed: list[str]) -> list[str]:
    """A delegate acts for the operators, so they are invited to its groups."""
    operators = seats.operator_ids(tx) if grants.find(tx, owner.id) else []
    return [*listed, *(operator for operator in operators if operator not in listed)]


def _invite(tx: Tx, owner: Seat, channel: str, invitee: str, purpose: str) -> None:
    dm = channel_lifecycle.open_with(tx, owner, invitee)
    token = joining.mint_invite(tx, channel, invitee, CreateInvite().ttl_seconds).invite_token
    posting.post(tx, owner, dm, invitation(channel, token, purpose))
