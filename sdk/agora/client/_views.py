"""Search, and the summaries that the hub derives."""

from collections.abc import Sequence

from agora.client._base import Base, listed
from agora_generated.calls import oversight, search, views
from agora_generated.models.oversight import RoomSupervision, StatusReport, Supervision
from agora_generated.models.search import SearchReport
from agora_generated.models.views import Activity, Board, Desk, Digest, WorkItem, WorkTrail


class Views(Base):
    async def search(
        self,
        q: str,
        *,
        channels: Sequence[str] | None = None,
        sender: str = "",
        kind: str = "",
        rated: str = "",
        min_votes: int = 0,
        since: float | None = None,
        until: float | None = None,
        ref: str = "",
        sort: str = "relevance",
        limit: int = 10,
        cursor: str = "",
        mode: str = "",
    ) -> SearchReport:
        """Search all that the seat may read. An empty filter does not apply."""
        call = search.search(
            q=q,
            channel=listed(channels),
            sender=sender or None,
            kind=kind or None,
            rated=rated or None,
            min_votes=min_votes or None,
            since=since,
            until=until,
            ref=ref or None,
            sort=sort,
            limit=limit,
            cursor=cursor or None,
            mode=mode or None,
        )
        return await self.send(call)

    async def digest(self, channel: str) -> Digest:
        return await self.send(views.channel_digest(channel))

    async def board(self) -> Board:
        return await self.send(views.get_board())

    async def desk(self) -> Desk:
        return await self.send(views.get_desk())

    async def work(self, item_id: str) -> WorkTrail:
        """The claims, decisions and messages that cite a work item."""
        return await self.send(views.get_work(item_id))

    async def list_work(self, channel: str) -> list[WorkItem]:
        return await self.send(views.list_work(channel))

    async def activity_stats(self) -> Activity:
        return await self.send(views.get_activity())

    async def fleet_status(self) -> StatusReport:
        return await self.send(oversight.get_status())

    async def supervise(self, channel: str | None = None) -> Supervision | RoomSupervision:
        if channel:
            return await self.send(oversight.supervise_channel(channel))
        return await self.send(oversight.supervise())
