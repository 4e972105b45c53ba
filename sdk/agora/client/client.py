"""`AgoraClient`, put together from one group of methods per subject."""

from typing import Self

from agora.client._base import OUTLASTING_A_RESTART
from agora.client._channels import Channels
from agora.client._governance import Governance
from agora.client._messages import Messages
from agora.client._receiving import Receiving
from agora.client._seats import Seats
from agora.client._state import State
from agora.client._views import Views
from agora.errors import AgoraError
from agora.transport import AsyncTransport, Retries

__all__ = ["AgoraClient", "AgoraError"]


class AgoraClient(Receiving, Messages, Channels, State, Views, Seats, Governance):
    """One seat on one hub. Making it does no I/O, and only push needs `connect`."""

    def __init__(
        self,
        base_url: str,
        api_key: str,
        *,
        agent_id: str | None = None,
        timeout: float = 70.0,
        retries: Retries = OUTLASTING_A_RESTART,
    ) -> None:
        transport = AsyncTransport(base_url, api_key, timeout=timeout, retries=retries)
        super().__init__(transport, agent_id)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
