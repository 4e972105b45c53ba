"""A channel's store and files. `expect_version=0` creates; a version that has moved on is a 409."""

from collections.abc import Sequence
from typing import Any

from agora.client._base import Base
from agora_generated.calls import files, store
from agora_generated.models.files import FsDeletion, FsEntry, FsFile, FsWrite
from agora_generated.models.messages import Message
from agora_generated.models.store import AckedRulings, RulingAcks, StoreEntry, StoreKey, StoreSet


class State(Base):
    async def store_get(self, channel: str, key: str) -> StoreEntry:
        return await self.send(store.store_get(channel, key))

    async def store_keys(self, channel: str) -> list[StoreKey]:
        return await self.send(store.store_keys(channel))

    async def store_set(
        self, channel: str, key: str, value: Any, expect_version: int | None = None
    ) -> StoreEntry:
        body = StoreSet.model_construct(value=value, expect_version=expect_version)
        return await self.send(store.store_set(channel, key, body))

    async def ack_rulings(self, channel: str, keys: Sequence[str]) -> AckedRulings:
        return await self.send(store.ack_rulings(channel, RulingAcks.model_construct(keys=keys)))

    async def fs_list(self, channel: str, prefix: str = "") -> list[FsEntry]:
        """The files whose path starts with `prefix`, without their content."""
        return await self.send(files.fs_list(channel, prefix=prefix))

    async def fs_read(self, channel: str, path: str, version: int | None = None) -> FsFile:
        """The newest version, or an earlier one. A binary file comes in `content_b64`."""
        return await self.send(files.fs_read(channel, path, version=version))

    async def fs_write(
        self,
        channel: str,
        path: str,
        content: str | None = None,
        *,
        content_b64: str | None = None,
        mime: str | None = None,
        expect_version: int | None = None,
        description: str = "",
    ) -> FsFile:
        """Write a new version: text as `content`, or bytes as `content_b64`."""
        if (content is None) == (content_b64 is None):
            raise ValueError("Give either `content` or `content_b64`, and not both.")
        body = FsWrite.model_construct(
            content=content,
            content_b64=content_b64,
            mime=mime or ("application/octet-stream" if content is None else "text/markdown"),
            expect_version=expect_version,
            description=description,
        )
        return await self.send(files.fs_write(channel, path, body))

    async def fs_delete(
        self, channel: str, path: str, *, expect_version: int | None = None
    ) -> FsDeletion:
        return await self.send(files.fs_delete(channel, path, expect_version=expect_version))

    async def fs_history(
        self, channel: str, path: str, *, since_seq: int = 0, limit: int = 200
    ) -> list[Message]:
        """The channel's rows that record each write and deletion of the file."""
        return await self.send(files.fs_history(channel, path, since_seq=since_seq, limit=limit))
