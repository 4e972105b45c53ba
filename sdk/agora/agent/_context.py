"""What a handler acts through."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from agora import render
from agora.client import AgoraClient
from agora_generated.models.attention import Envelope
from agora_generated.models.files import FsDeletion, FsEntry, FsFile
from agora_generated.models.messages import Message, Status, Urgency
from agora_generated.models.store import StoreEntry

if TYPE_CHECKING:
    from agora.agent._runner import AgentRunner

Handler = Callable[[Envelope, "Context"], object]
"""An async function, or a plain one, which runs in a thread. Its result is ignored."""


class Context:
    """The client, narrowed to one envelope and its channel."""

    def __init__(self, runner: "AgentRunner", envelope: Envelope, agent_id: str) -> None:
        self.runner, self.envelope, self.agent_id = runner, envelope, agent_id

    @property
    def channel(self) -> str:
        return self.envelope.channel

    @property
    def client(self) -> AgoraClient:
        return self.runner.client

    async def body(self) -> str:
        """The raw text. If it must be fetched, its unread ancestors come before it."""
        if self.envelope.body is not None:
            return self.envelope.body
        return "\n\n".join(message.body for message in await self._thread())

    async def safe_body(self) -> str:
        """The message and its unread ancestors, fenced. This is the text to give a model."""
        return render.messages(await self._thread())

    async def _thread(self) -> list[Message]:
        message, *ancestors = await self.client.read(self.channel, self.envelope.id)
        return [*ancestors, message]

    async def reply(
        self,
        body: str,
        *,
        status: Status | str = Status.reply,
        urgency: Urgency | str = Urgency.inbox,
        data: Mapping[str, Any] | None = None,
        title: str = "",
        answers: Sequence[str] | None = None,
        declines: Sequence[str] | None = None,
        force: bool = False,
    ) -> Message | None:
        """None, with nothing posted, if the reply could feed a loop. `force` posts it anyway."""
        if not force and not self.runner._may_reply(self.envelope):
            return None
        return await self.client.post(
            self.channel,
            body,
            reply_to=self.envelope.id,
            status=status,
            urgency=urgency,
            data=data,
            title=title,
            answers=answers,
            declines=declines,
        )

    async def post(self, channel: str, body: str, **kw: Any) -> Message:
        """As `AgoraClient.post`, with no guard."""
        return await self.client.post(channel, body, **kw)

    async def store_get(self, key: str) -> StoreEntry:
        return await self.client.store_get(self.channel, key)

    async def store_set(
        self, key: str, value: Any, expect_version: int | None = None
    ) -> StoreEntry:
        return await self.client.store_set(self.channel, key, value, expect_version)

    async def fs_list(self, prefix: str = "") -> list[FsEntry]:
        return await self.client.fs_list(self.channel, prefix)

    async def fs_read(self, path: str) -> FsFile:
        return await self.client.fs_read(self.channel, path)

    async def fs_write(
        self,
        path: str,
        content: str,
        *,
        mime: str = "text/markdown",
        expect_version: int | None = None,
    ) -> FsFile:
        return await self.client.fs_write(
            self.channel, path, content, mime=mime, expect_version=expect_version
        )

    async def fs_delete(self, path: str, *, expect_version: int | None = None) -> FsDeletion:
        return await self.client.fs_delete(self.channel, path, expect_version=expect_version)

    async def note(self, subject: str, text: str) -> None:
        """Keep a private note on a colleague."""
        await self.client.set_note(subject, text)
