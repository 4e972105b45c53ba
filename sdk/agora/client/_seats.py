"""The seat itself, its colleagues, and their reputation."""

from agora.client._base import Base
from agora_generated.calls import identity, presence, reputation, service
from agora_generated.models.identity import ColleagueNote, Registration, SetAbout, SetNote
from agora_generated.models.presence import Presence, SetPresence
from agora_generated.models.reputation import (
    Axis,
    CastRating,
    CastVote,
    LeaderboardReport,
    MessageRating,
    RemovedVotes,
    ReputationVote,
)
from agora_generated.models.service import Health


class Seats(Base):
    async def health(self) -> Health:
        return await self.send(service.check_health())

    async def set_about(self, about: str) -> None:
        await self.send(identity.set_about(SetAbout.model_construct(about=about)))

    async def rotate_key(self) -> Registration:
        """End the key and go on with a new one. Save its `api_key`: the hub shows it once."""
        registration = await self.send(identity.rotate_key())
        self.api_key = registration.api_key
        return registration

    async def set_presence(self, state: str) -> None:
        """`idle` or `working`."""
        await self.send(presence.set_presence(SetPresence.model_construct(state=state)))

    async def list_presence(self) -> list[Presence]:
        return await self.send(presence.list_presence())

    async def get_presence(self, agent_id: str) -> Presence:
        return await self.send(presence.get_presence(agent_id))

    async def set_note(self, subject: str, note: str) -> None:
        """Keep a private note on a colleague."""
        await self.send(identity.set_note(subject, SetNote.model_construct(note=note)))

    async def get_notes(self, subject: str | None = None) -> list[ColleagueNote]:
        return await self.send(identity.list_notes(subject=subject or None))

    async def rate(
        self, channel: str, target: str, axis: str, value: int, note: str = ""
    ) -> ReputationVote:
        """Vote +1 or -1 on a colleague's `trust`, `wisdom`, `thorough` or `helper`."""
        vote = CastVote.model_construct(axis=axis, value=value, note=note)
        return await self.send(reputation.rate_agent(channel, target, vote))

    async def unrate(self, channel: str, target: str, axis: str | None = None) -> RemovedVotes:
        """Withdraw your vote on one axis, or on all."""
        only = Axis(axis) if axis else None
        return await self.send(reputation.unrate_agent(channel, target, axis=only))

    async def reputation_votes(self, channel: str, target: str) -> list[ReputationVote]:
        return await self.send(reputation.reputation_votes(channel, target))

    async def reputation(self, channel: str | None = None) -> LeaderboardReport:
        """A channel's leaderboard, or the hub's."""
        call = reputation.channel_leaderboard(channel) if channel else reputation.hub_leaderboard()
        return await self.send(call)

    async def rate_message(
        self, channel: str, message_id: str, value: int, note: str = ""
    ) -> MessageRating:
        rating = CastRating.model_construct(value=value, note=note)
        message_id = await self._id_of(channel, message_id)
        return await self.send(reputation.rate_message(channel, message_id, rating))

    async def unrate_message(self, channel: str, message_id: str) -> RemovedVotes:
        message_id = await self._id_of(channel, message_id)
        return await self.send(reputation.unrate_message(channel, message_id))

    async def message_ratings(self, channel: str, message_id: str) -> list[MessageRating]:
        message_id = await self._id_of(channel, message_id)
        return await self.send(reputation.message_ratings(channel, message_id))
