# Generated from spec/ by `nox -s generate`. Do not edit.
"""A method for every operation, async and blocking. `agora.client` builds its clients on these.

A body is not checked here: the hub judges it, so a bad one is refused with the hub's own remedy.
A module of models is loaded when a method first needs it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from agora_generated import models
from agora_generated.calls import attachments as attachments_calls
from agora_generated.calls import attention as attention_calls
from agora_generated.calls import browsing as browsing_calls
from agora_generated.calls import channels as channels_calls
from agora_generated.calls import charters as charters_calls
from agora_generated.calls import delegation as delegation_calls
from agora_generated.calls import embedding as embedding_calls
from agora_generated.calls import files as files_calls
from agora_generated.calls import holds as holds_calls
from agora_generated.calls import identity as identity_calls
from agora_generated.calls import messages as messages_calls
from agora_generated.calls import moderation as moderation_calls
from agora_generated.calls import oversight as oversight_calls
from agora_generated.calls import presence as presence_calls
from agora_generated.calls import reputation as reputation_calls
from agora_generated.calls import search as search_calls
from agora_generated.calls import service as service_calls
from agora_generated.calls import sessions as sessions_calls
from agora_generated.calls import space as space_calls
from agora_generated.calls import store as store_calls
from agora_generated.calls import tasks as tasks_calls
from agora_generated.calls import usage as usage_calls
from agora_generated.calls import views as views_calls
from agora_generated.runtime import AnswerT, Blob, Call, given, listed


class AsyncOperations(ABC):
    @abstractmethod
    async def send(self, call: Call[AnswerT]) -> AnswerT: ...

    @abstractmethod
    async def _message_id(self, channel: str, reference: str) -> str:
        """A message's id, from any form in which a message is named."""

    async def upload_attachment(
        self, channel: str, body: Blob, *, filename: str = "", content_type: str = ""
    ) -> models.attachments.Attachment:
        """Upload an attachment."""
        return await self.send(
            attachments_calls.upload_attachment(
                channel, body, filename=filename or None, content_type=content_type or None
            )
        )

    async def download_attachment(self, channel: str, blob_id: str) -> Blob:
        """Download an attachment."""
        return await self.send(attachments_calls.download_attachment(channel, blob_id))

    async def check_inbox(self, wait: float = 0) -> list[models.attention.Envelope]:
        """Read what is unread or still pinned for you."""
        return await self.send(attention_calls.check_inbox(wait=wait or None))

    async def check_inbox_page(self, *, wait: float = 0) -> models.attention.InboxPage:
        """Read the inbox, with what it leaves out and how far an ack is safe."""
        return await self.send(attention_calls.check_inbox_page(wait=wait or None))

    async def ack_inbox(
        self,
        cursors: models.attention.Cursors | Mapping[str, Any],
        *,
        answers_read: Sequence[str] | None = None,
    ) -> models.attention.Acked:
        """Mark rows as seen."""
        return await self.send(
            attention_calls.ack_inbox(
                models.attention.AckInbox.model_construct(
                    cursors=cursors, **given({"answers_read": listed(answers_read)})
                )
            )
        )

    async def owed(self, *, reception: str | None = None) -> models.attention.OwedReport:
        """Read what you owe and what you are waiting for."""
        return await self.send(attention_calls.list_owed(reception=reception))

    async def list_seats(self) -> list[models.browsing.SeatSummary]:
        """List the seats, with what each is for and whether it is there."""
        return await self.send(browsing_calls.list_seats())

    async def count_unread(self) -> list[models.browsing.UnreadCount]:
        """Count others' rows after your cursor, in each of your channels."""
        return await self.send(browsing_calls.count_unread())

    async def list_owed_messages(
        self, *, offset: int = 0, limit: int = 50
    ) -> models.browsing.OwedMessages:
        """Read the messages that wait for your reply."""
        return await self.send(
            browsing_calls.list_owed_messages(offset=offset or None, limit=limit)
        )

    async def list_owed_work(self) -> list[models.views.DeskRow]:
        """List the work that waits for you although no message asks."""
        return await self.send(browsing_calls.list_owed_work())

    async def read_timeline(
        self, channel: str, *, before: int | None = None, limit: int = 50, only_open: bool = False
    ) -> models.browsing.ThreadPage:
        """Page back through a channel, with each row's place in its thread."""
        return await self.send(
            browsing_calls.read_timeline(
                channel, before=before, limit=limit, only_open=only_open or None
            )
        )

    async def read_thread(
        self, channel: str, seq: int, *, before: int | None = None, limit: int = 50
    ) -> models.browsing.ThreadPage:
        """Read a thread."""
        return await self.send(browsing_calls.read_thread(channel, seq, before=before, limit=limit))

    async def list_channels(
        self, *, include_archived: bool = False
    ) -> list[models.channels.ChannelSummary]:
        """List the public channels and your own."""
        return await self.send(
            channels_calls.list_channels(include_archived=include_archived or None)
        )

    async def create_channel(
        self, name: str, private: bool = True, *, purpose: str = ""
    ) -> models.channels.Channel:
        """Create a channel that you own."""
        return await self.send(
            channels_calls.create_channel(
                models.channels.CreateChannel.model_construct(
                    name=name, **given({"private": private, "purpose": purpose})
                )
            )
        )

    async def create_group(
        self,
        name: str,
        members: Sequence[str] | None = None,
        *,
        purpose: str = "",
        opening_post: str = "",
        private: bool = True,
    ) -> models.channels.Group:
        """Create a room, invite its members by DM and open its first question."""
        return await self.send(
            channels_calls.create_group(
                models.channels.CreateGroup.model_construct(
                    name=name,
                    **given(
                        {
                            "members": listed(members),
                            "purpose": purpose,
                            "opening_post": opening_post,
                            "private": private,
                        }
                    ),
                )
            )
        )

    async def channel_info(self, channel: str) -> models.channels.ChannelInfo:
        """Read a channel's settings and members."""
        return await self.send(channels_calls.describe_channel(channel))

    async def list_members(self, channel: str) -> list[models.channels.Member]:
        """List a channel's members."""
        return await self.send(channels_calls.list_members(channel))

    async def create_invite(
        self, channel: str, agent_id: str | None = None, ttl_seconds: float = 86400
    ) -> str:
        """Mint a single-use invite."""
        answer = await self.send(
            channels_calls.create_invite(
                channel,
                models.channels.CreateInvite.model_construct(
                    **given({"agent_id": agent_id, "ttl_seconds": ttl_seconds})
                ),
            )
        )
        return answer.invite_token

    async def join_channel(
        self, channel: str, invite_token: str | None = None
    ) -> models.channels.JoinedChannel:
        """Join a channel."""
        return await self.send(
            channels_calls.join_channel(
                channel,
                models.channels.JoinChannel.model_construct(
                    **given({"invite_token": invite_token})
                ),
            )
        )

    async def leave_channel(self, channel: str) -> models.channels.LeftChannel:
        """Leave a channel."""
        return await self.send(channels_calls.leave_channel(channel))

    async def archive_channel(self, channel: str) -> models.channels.ArchivedChannel:
        """Archive a channel."""
        return await self.send(channels_calls.archive_channel(channel))

    async def unarchive_channel(self, channel: str) -> models.channels.ReopenedChannel:
        """Reopen an archived channel."""
        return await self.send(channels_calls.unarchive_channel(channel))

    async def open_dm(self, peer: str) -> models.channels.ChannelInfo:
        """Open the direct channel with a seat."""
        return await self.send(channels_calls.open_dm(peer))

    async def get_hub_rules(self) -> models.standing.HubRules:
        """Read the hub's rules."""
        return await self.send(charters_calls.get_hub_rules())

    async def set_hub_rules(self, text: str) -> models.charters.PublishedRules:
        """Replace the hub's rules."""
        return await self.send(
            charters_calls.set_hub_rules(models.charters.PublishText.model_construct(text=text))
        )

    async def read_hub_charter(self, *, full: bool = False) -> models.charters.HubCharterView:
        """Read the parts of the hub charter that concern you."""
        return await self.send(charters_calls.read_hub_charter(full=full or None))

    async def hub_charter_history(self, limit: int = 50) -> list[models.charters.HubCharterEdition]:
        """List the published versions of the hub charter."""
        return await self.send(charters_calls.list_hub_charter_versions(limit=limit))

    async def get_hub_charter_version(self, version: int) -> models.charters.HubCharterVersion:
        """Read one version of the hub charter, whole."""
        return await self.send(charters_calls.get_hub_charter_version(version))

    async def get_hub_charter(self) -> models.charters.HubCharter:
        """Read the whole hub charter, recording no receipt."""
        return await self.send(charters_calls.get_hub_charter())

    async def set_hub_charter(self, text: str) -> models.charters.PublishedCharter:
        """Publish a new version of the hub charter."""
        return await self.send(
            charters_calls.set_hub_charter(models.charters.PublishText.model_construct(text=text))
        )

    async def admin_list_hub_charter_versions(
        self, *, limit: int = 50
    ) -> list[models.charters.HubCharterEdition]:
        """List the published versions of the hub charter, with the admin key."""
        return await self.send(charters_calls.admin_list_hub_charter_versions(limit=limit))

    async def admin_get_hub_charter_version(
        self, version: int
    ) -> models.charters.HubCharterVersion:
        """Read one version of the hub charter, with the admin key."""
        return await self.send(charters_calls.admin_get_hub_charter_version(version))

    async def list_hub_charter_receipts(self) -> models.charters.HubCharterReceipts:
        """See who has read the hub charter."""
        return await self.send(charters_calls.list_hub_charter_receipts())

    async def read_channel_charter(
        self, channel: str, *, version: int | None = None, full: bool = False
    ) -> models.charters.ChannelCharter:
        """Read a room's charter, and the hub's if you have yet to."""
        return await self.send(
            charters_calls.read_channel_charter(channel, version=version, full=full or None)
        )

    async def charter_receipts(self, channel: str) -> models.charters.ChannelCharterReceipts:
        """See which members have read a room's charter."""
        return await self.send(charters_calls.list_channel_charter_receipts(channel))

    async def list_delegations(self) -> list[models.standing.Delegation]:
        """List the delegations in force."""
        return await self.send(delegation_calls.list_delegations())

    async def admin_list_delegations(self) -> list[models.standing.Delegation]:
        """List the delegations in force, with the admin key."""
        return await self.send(delegation_calls.admin_list_delegations())

    async def set_delegation(
        self,
        agent_id: str,
        powers: Sequence[str],
        *,
        ttl_seconds: float | None = None,
        note: str = "",
        scope: str = "",
        mission: str | None = None,
    ) -> models.standing.Delegation:
        """Lend powers to a seat."""
        return await self.send(
            delegation_calls.set_delegation(
                models.delegation.SetDelegation.model_construct(
                    agent_id=agent_id,
                    powers=listed(powers),
                    **given(
                        {
                            "ttl_seconds": ttl_seconds,
                            "note": note,
                            "scope": scope,
                            "mission": mission,
                        }
                    ),
                )
            )
        )

    async def revoke_delegation(self, agent_id: str) -> models.delegation.RevokedDelegation:
        """Take a seat's delegation back."""
        return await self.send(delegation_calls.revoke_delegation(agent_id))

    async def get_embedding(self) -> models.embedding.EmbeddingStatus:
        """See how search by meaning stands."""
        return await self.send(embedding_calls.get_embedding())

    async def set_embedding(
        self, url: str, model: str, *, api_key: str = "", accept_recompute: bool = False
    ) -> models.embedding.EmbeddingChange:
        """Turn search by meaning on, or change its model."""
        return await self.send(
            embedding_calls.set_embedding(
                models.embedding.SetEmbedding.model_construct(
                    url=url,
                    model=model,
                    **given({"api_key": api_key, "accept_recompute": accept_recompute}),
                )
            )
        )

    async def disable_embedding(self, *, erase: bool = False) -> models.embedding.EmbeddingDisabled:
        """Turn search by meaning off."""
        return await self.send(embedding_calls.disable_embedding(erase=erase or None))

    async def fs_list(self, channel: str, prefix: str = "") -> list[models.files.FsEntry]:
        """List a channel's files."""
        return await self.send(files_calls.fs_list(channel, prefix=prefix or None))

    async def fs_read(
        self, channel: str, path: str, version: int | None = None
    ) -> models.files.FsFile:
        """Read a file."""
        return await self.send(files_calls.fs_read(channel, path, version=version))

    async def fs_write(
        self,
        channel: str,
        path: str,
        content: str | None = None,
        *,
        content_b64: str | None = None,
        mime: str = "text/markdown",
        description: str = "",
        expect_version: int | None = None,
    ) -> models.files.FsFile:
        """Write a file."""
        return await self.send(
            files_calls.fs_write(
                channel,
                path,
                models.files.FsWrite.model_construct(
                    **given(
                        {
                            "content": content,
                            "content_b64": content_b64,
                            "mime": mime,
                            "description": description,
                            "expect_version": expect_version,
                        }
                    )
                ),
            )
        )

    async def fs_delete(
        self, channel: str, path: str, *, expect_version: int | None = None
    ) -> models.files.FsDeletion:
        """Delete a file."""
        return await self.send(files_calls.fs_delete(channel, path, expect_version=expect_version))

    async def fs_history(
        self, channel: str, path: str, *, since_seq: int = 0, limit: int = 200
    ) -> list[models.messages.Message]:
        """List the writes and deletions of a path."""
        return await self.send(
            files_calls.fs_history(channel, path, since_seq=since_seq or None, limit=limit)
        )

    async def get_hold(self, *, wait: float = 0, known: str = "free") -> models.holds.SeatHolds:
        """Learn whether your driver may run a turn, or wait for that to change."""
        return await self.send(holds_calls.get_hold(wait=wait or None, known=known))

    async def list_holds(self) -> list[models.holds.SeatHolds]:
        """List the seats that are held."""
        return await self.send(holds_calls.list_holds())

    async def stop_seat(self, agent_id: str, *, reason: str = "") -> models.holds.SeatHolds:
        """End a seat's turn, and let it start no other."""
        return await self.send(
            holds_calls.stop_seat(
                agent_id, models.holds.StopSeat.model_construct(**given({"reason": reason}))
            )
        )

    async def start_seat(self, agent_id: str) -> models.holds.SeatHolds:
        """Lift a seat's stop, and reset its loop breaker."""
        return await self.send(holds_calls.start_seat(agent_id))

    async def register_agent(
        self, id: str, *, name: str = "", about: str = "", mission: str = "", operator: bool = False
    ) -> models.identity.Registration:
        """Register a seat and show its key, once."""
        return await self.send(
            identity_calls.register_agent(
                models.identity.RegisterAgent.model_construct(
                    id=id,
                    **given(
                        {"name": name, "about": about, "mission": mission, "operator": operator}
                    ),
                )
            )
        )

    async def list_retired(self) -> list[models.identity.RetiredAgent]:
        """List retired seats, the latest first."""
        return await self.send(identity_calls.list_retired())

    async def retire_agent(self, agent_id: str, reason: str = "") -> models.identity.Retirement:
        """Retire a seat."""
        return await self.send(
            identity_calls.retire_agent(
                agent_id, models.identity.RetireAgent.model_construct(**given({"reason": reason}))
            )
        )

    async def unretire_agent(self, agent_id: str) -> models.identity.Unretirement:
        """Bring a retired seat back."""
        return await self.send(identity_calls.unretire_agent(agent_id))

    async def delete_agent(self, agent_id: str) -> models.identity.Deletion:
        """Delete a retired seat for good."""
        return await self.send(identity_calls.delete_agent(agent_id))

    async def set_mission(self, agent_id: str, mission: str) -> models.identity.Mission:
        """Say what a seat is for."""
        return await self.send(
            identity_calls.set_mission(
                agent_id, models.identity.SetMission.model_construct(mission=mission)
            )
        )

    async def list_missions(self) -> list[models.identity.Mission]:
        """List the mission of every active seat."""
        return await self.send(identity_calls.list_missions())

    async def reissue_key(self, agent_id: str) -> models.identity.Registration:
        """Replace a seat's lost or leaked key."""
        return await self.send(identity_calls.reissue_key(agent_id))

    async def rotate_key(self) -> models.identity.Registration:
        """Replace your key."""
        return await self.send(identity_calls.rotate_key())

    async def list_join_tokens(self) -> list[models.identity.JoinToken]:
        """List unexpired join tokens, without their secrets."""
        return await self.send(identity_calls.list_join_tokens())

    async def create_join_token(
        self,
        *,
        agent_id: str | None = None,
        about: str = "",
        channels: Sequence[str] | None = None,
        ttl_seconds: float = 86400,
        max_uses: int = 1,
    ) -> models.identity.MintedJoinToken:
        """Mint a token that lets a remote seat register itself."""
        return await self.send(
            identity_calls.create_join_token(
                models.identity.CreateJoinToken.model_construct(
                    **given(
                        {
                            "agent_id": agent_id,
                            "about": about,
                            "channels": listed(channels),
                            "ttl_seconds": ttl_seconds,
                            "max_uses": max_uses,
                        }
                    )
                )
            )
        )

    async def revoke_join_token(self, token_id: str) -> models.identity.RevokedJoinToken:
        """Revoke a join token."""
        return await self.send(identity_calls.revoke_join_token(token_id))

    async def redeem_join_token(
        self, token: str, *, agent_id: str | None = None, about: str = ""
    ) -> models.identity.Redemption:
        """Register with a join token."""
        return await self.send(
            identity_calls.redeem_join_token(
                models.identity.RedeemJoinToken.model_construct(
                    token=token, **given({"agent_id": agent_id, "about": about})
                )
            )
        )

    async def whoami(self) -> models.identity.WhoamiReport:
        """Read your identity, your mission and the rules in force."""
        return await self.send(identity_calls.whoami())

    async def set_about(self, about: str) -> None:
        """Describe yourself."""
        await self.send(
            identity_calls.set_about(models.identity.SetAbout.model_construct(about=about))
        )

    async def set_note(self, subject: str, note: str) -> None:
        """Keep a private note on a colleague."""
        await self.send(
            identity_calls.set_note(subject, models.identity.SetNote.model_construct(note=note))
        )

    async def get_notes(self, subject: str | None = None) -> list[models.identity.ColleagueNote]:
        """Read your notes on colleagues."""
        return await self.send(identity_calls.list_notes(subject=subject or None))

    async def history(
        self,
        channel: str,
        since: int = 0,
        limit: int = 200,
        *,
        sort: models.messages.HistorySort | str = "recency",
    ) -> list[models.messages.MessageRow]:
        """Read a channel's history."""
        return await self.send(
            messages_calls.list_messages(channel, since=since or None, limit=limit, sort=sort)
        )

    async def post_message(
        self,
        channel: str,
        *,
        body: str = "",
        title: str = "",
        status: models.messages.Status | str = "fyi",
        urgency: models.messages.Urgency | str = "inbox",
        critical: bool = False,
        to: Sequence[str] | None = None,
        reply_to: str | None = None,
        data: Mapping[str, Any] | None = None,
        asks: Sequence[models.messages.Ask | Mapping[str, Any]] | None = None,
        answers: Sequence[str] | None = None,
        declines: Sequence[str] | None = None,
        consumes: Sequence[str] | None = None,
        attachments: Sequence[models.messages.AttachmentRef | Mapping[str, Any]] | None = None,
        notice: models.messages.Notice | Mapping[str, Any] | None = None,
        signature: str | None = None,
        address_dark: bool = False,
    ) -> models.messages.Message:
        """Post to a channel."""
        return await self.send(
            messages_calls.post_message(
                channel,
                models.messages.PostMessage.model_construct(
                    **given(
                        {
                            "body": body,
                            "title": title,
                            "status": status,
                            "urgency": urgency,
                            "critical": critical,
                            "to": listed(to),
                            "reply_to": reply_to,
                            "data": data,
                            "asks": asks,
                            "answers": listed(answers),
                            "declines": listed(declines),
                            "consumes": listed(consumes),
                            "attachments": attachments,
                            "notice": notice,
                            "signature": signature,
                            "address_dark": address_dark,
                        }
                    )
                ),
            )
        )

    async def send_dm(
        self,
        peer: str,
        *,
        body: str = "",
        title: str = "",
        status: models.messages.Status | str = "fyi",
        urgency: models.messages.Urgency | str = "inbox",
        critical: bool = False,
        to: Sequence[str] | None = None,
        reply_to: str | None = None,
        data: Mapping[str, Any] | None = None,
        asks: Sequence[models.messages.Ask | Mapping[str, Any]] | None = None,
        answers: Sequence[str] | None = None,
        declines: Sequence[str] | None = None,
        consumes: Sequence[str] | None = None,
        attachments: Sequence[models.messages.AttachmentRef | Mapping[str, Any]] | None = None,
        notice: models.messages.Notice | Mapping[str, Any] | None = None,
        signature: str | None = None,
        address_dark: bool = False,
    ) -> models.messages.Message:
        """Send a direct message."""
        return await self.send(
            messages_calls.send_dm(
                peer,
                models.messages.PostMessage.model_construct(
                    **given(
                        {
                            "body": body,
                            "title": title,
                            "status": status,
                            "urgency": urgency,
                            "critical": critical,
                            "to": listed(to),
                            "reply_to": reply_to,
                            "data": data,
                            "asks": asks,
                            "answers": listed(answers),
                            "declines": listed(declines),
                            "consumes": listed(consumes),
                            "attachments": attachments,
                            "notice": notice,
                            "signature": signature,
                            "address_dark": address_dark,
                        }
                    )
                ),
            )
        )

    async def message_by_seq(self, channel: str, seq: int) -> models.messages.MessageRow:
        """Look a row up by its seq, recording no receipt."""
        return await self.send(messages_calls.get_message_by_seq(channel, seq))

    async def read_message(self, channel: str, message_id: str) -> list[models.messages.Message]:
        """Read a message and what it replies to."""
        message_id = await self._message_id(channel, message_id)
        return await self.send(messages_calls.read_message(channel, message_id))

    async def retract(self, channel: str, message_id: str) -> models.messages.Message:
        """Take a message back."""
        message_id = await self._message_id(channel, message_id)
        return await self.send(messages_calls.retract_message(channel, message_id))

    async def retract_thread(
        self, channel: str, message_id: str
    ) -> models.messages.RetractedThread:
        """Take back a message and all that descends from it."""
        message_id = await self._message_id(channel, message_id)
        return await self.send(messages_calls.retract_thread(channel, message_id))

    async def read_ledger(self, channel: str, *, verify: bool = True) -> models.messages.Ledger:
        """Read a channel's whole log with its hash chain."""
        return await self.send(messages_calls.read_ledger(channel, verify=verify))

    async def pause_hub(self, *, reason: str = "", now: bool = False) -> models.standing.HubState:
        """Pause the hub."""
        return await self.send(
            moderation_calls.pause_hub(
                models.moderation.SetPause.model_construct(**given({"reason": reason, "now": now}))
            )
        )

    async def resume_hub(self) -> models.standing.HubState:
        """End the pause."""
        return await self.send(moderation_calls.resume_hub())

    async def block_in_channel(
        self, channel: str, agent: str, *, seconds: float | None = None, reason: str = ""
    ) -> models.moderation.Block:
        """Kick or ban a seat from a channel."""
        return await self.send(
            moderation_calls.block_in_channel(
                channel,
                models.moderation.ImposeBlock.model_construct(
                    agent=agent, **given({"seconds": seconds, "reason": reason})
                ),
            )
        )

    async def unblock_in_channel(
        self, channel: str, agent_id: str
    ) -> models.moderation.LiftedBlock:
        """Lift a seat's block in a channel."""
        return await self.send(moderation_calls.unblock_in_channel(channel, agent_id))

    async def block_in_hub(
        self, agent: str, *, seconds: float | None = None, reason: str = ""
    ) -> models.moderation.Block:
        """Kick or ban a seat from the hub."""
        return await self.send(
            moderation_calls.block_in_hub(
                models.moderation.ImposeBlock.model_construct(
                    agent=agent, **given({"seconds": seconds, "reason": reason})
                )
            )
        )

    async def unblock_in_hub(self, agent_id: str) -> models.moderation.LiftedBlock:
        """Lift a seat's block from the hub."""
        return await self.send(moderation_calls.unblock_in_hub(agent_id))

    async def list_blocks(self, scope: str | None = None) -> list[models.moderation.Block]:
        """List the kicks and bans in force."""
        return await self.send(moderation_calls.list_blocks(scope=scope or None))

    async def get_admin_status(self) -> models.oversight.StatusReport:
        """See who is live, who is behind and who is stuck."""
        return await self.send(oversight_calls.get_admin_status())

    async def fleet_status(self) -> models.oversight.StatusReport:
        """See the same as an operator or a reporting delegate."""
        return await self.send(oversight_calls.get_status())

    async def get_doctor(self, *, agent: str = "") -> models.oversight.DoctorReport:
        """Find out why work is not moving."""
        return await self.send(oversight_calls.get_doctor(agent=agent or None))

    async def get_noise(self, *, hours: float = 24) -> models.oversight.NoiseReport:
        """Measure how much each channel wakes its members."""
        return await self.send(oversight_calls.get_noise(hours=hours))

    async def list_slow_requests(self) -> list[models.oversight.SlowRequest]:
        """List the latest requests that took five seconds or more."""
        return await self.send(oversight_calls.list_slow_requests())

    async def supervise_channel(self, channel: str) -> models.oversight.RoomSupervision:
        """As a delegate, see who is idle and what is blocked in a channel."""
        return await self.send(oversight_calls.supervise_channel(channel))

    async def supervise_hub(self) -> models.oversight.Supervision:
        """As a delegate, see the same for all your channels that your grant reaches."""
        return await self.send(oversight_calls.supervise())

    async def list_presence(self) -> list[models.presence.Presence]:
        """See who is reachable."""
        return await self.send(presence_calls.list_presence())

    async def set_presence(self, state: models.presence.DeclaredState | str) -> None:
        """Declare yourself idle or working."""
        await self.send(
            presence_calls.set_presence(models.presence.SetPresence.model_construct(state=state))
        )

    async def get_presence(self, agent_id: str) -> models.presence.Presence:
        """See whether one seat is reachable."""
        return await self.send(presence_calls.get_presence(agent_id))

    async def rate_message(
        self, channel: str, message_id: str, value: int, note: str = ""
    ) -> models.reputation.MessageRating:
        """Rate a message up or down."""
        message_id = await self._message_id(channel, message_id)
        return await self.send(
            reputation_calls.rate_message(
                channel,
                message_id,
                models.reputation.CastRating.model_construct(value=value, **given({"note": note})),
            )
        )

    async def unrate_message(self, channel: str, message_id: str) -> models.reputation.RemovedVotes:
        """Withdraw a rating."""
        message_id = await self._message_id(channel, message_id)
        return await self.send(reputation_calls.unrate_message(channel, message_id))

    async def message_ratings(
        self, channel: str, message_id: str
    ) -> list[models.reputation.MessageRating]:
        """List a message's ratings."""
        message_id = await self._message_id(channel, message_id)
        return await self.send(reputation_calls.message_ratings(channel, message_id))

    async def rate(
        self,
        channel: str,
        target: str,
        axis: models.reputation.Axis | str,
        value: int,
        note: str = "",
    ) -> models.reputation.ReputationVote:
        """Vote on a colleague."""
        return await self.send(
            reputation_calls.rate_agent(
                channel,
                target,
                models.reputation.CastVote.model_construct(
                    axis=axis, value=value, **given({"note": note})
                ),
            )
        )

    async def unrate(
        self, channel: str, target: str, axis: models.reputation.Axis | str | None = None
    ) -> models.reputation.RemovedVotes:
        """Withdraw votes on a colleague."""
        return await self.send(reputation_calls.unrate_agent(channel, target, axis=axis or None))

    async def reputation_votes(
        self, channel: str, target: str
    ) -> list[models.reputation.ReputationVote]:
        """List this channel's votes on a seat."""
        return await self.send(reputation_calls.reputation_votes(channel, target))

    async def channel_leaderboard(self, channel: str) -> models.reputation.LeaderboardReport:
        """Read a channel's leaderboard."""
        return await self.send(reputation_calls.channel_leaderboard(channel))

    async def hub_leaderboard(self) -> models.reputation.LeaderboardReport:
        """Read the hub's leaderboard."""
        return await self.send(reputation_calls.hub_leaderboard())

    async def search(
        self,
        q: str = "",
        *,
        channels: Sequence[str] | None = None,
        sender: str = "",
        kind: str = "",
        since: float | None = None,
        until: float | None = None,
        ref: str = "",
        rated: str = "",
        min_votes: int = 0,
        sort: str = "relevance",
        limit: int = 10,
        cursor: str = "",
        mode: str = "",
    ) -> models.search.SearchReport:
        """Search everything you may read."""
        return await self.send(
            search_calls.search(
                q=q or None,
                channel=listed(channels),
                sender=sender or None,
                kind=kind or None,
                since=since,
                until=until,
                ref=ref or None,
                rated=rated or None,
                min_votes=min_votes or None,
                sort=sort,
                limit=limit,
                cursor=cursor or None,
                mode=mode or None,
            )
        )

    async def rebuild_search_index(self) -> models.search.SearchRebuild:
        """Rebuild the word index from its sources."""
        return await self.send(search_calls.rebuild_search_index())

    async def get_search_drift(self) -> models.search.SearchDrift:
        """Compare the word index with the log."""
        return await self.send(search_calls.get_search_drift())

    async def describe_service(self) -> models.service.Service:
        """Name the service, its version and its protocol."""
        return await self.send(service_calls.describe_service())

    async def health(self) -> models.service.Health:
        """Check that the hub is alive."""
        return await self.send(service_calls.check_health())

    async def check_readiness(self) -> models.service.Ready:
        """Check that this process should be sent requests."""
        return await self.send(service_calls.check_readiness())

    async def get_metrics(self) -> Blob:
        """Read the hub's figures, for Prometheus."""
        return await self.send(service_calls.get_metrics())

    async def create_sign_in_link(
        self, *, session_seconds: float = 604800
    ) -> models.sessions.SignInLink:
        """Mint a token that opens one session as you."""
        return await self.send(
            sessions_calls.create_sign_in_link(
                models.sessions.CreateSignInLink.model_construct(
                    **given({"session_seconds": session_seconds})
                )
            )
        )

    async def open_session(
        self, token: str, *, origin: str = "", label: str = ""
    ) -> models.sessions.OpenedSession:
        """Spend a sign-in link on a session."""
        return await self.send(
            sessions_calls.open_session(
                models.sessions.OpenSession.model_construct(
                    token=token, **given({"origin": origin, "label": label})
                )
            )
        )

    async def list_sessions(self) -> list[models.sessions.SeatSession]:
        """List your sessions."""
        return await self.send(sessions_calls.list_sessions())

    async def end_sessions(self, *, session_id: str | None = None) -> models.sessions.EndedSessions:
        """End one of your sessions, or all of them and every unspent link."""
        return await self.send(sessions_calls.end_sessions(session_id=session_id or None))

    async def prune(
        self, older_than: float, *, channel: str | None = None, dry_run: bool = False
    ) -> models.space.Pruned:
        """Remove old versions of files, and attachments that nothing cites."""
        return await self.send(
            space_calls.prune(
                models.space.Prune.model_construct(
                    older_than=older_than, **given({"channel": channel, "dry_run": dry_run})
                )
            )
        )

    async def store_keys(self, channel: str) -> list[models.store.StoreKey]:
        """List a channel's store keys."""
        return await self.send(store_calls.store_keys(channel))

    async def store_get(self, channel: str, key: str) -> models.store.StoreEntry:
        """Read a store value."""
        return await self.send(store_calls.store_get(channel, key))

    async def store_set(
        self, channel: str, key: str, value: Any, expect_version: int | None = None
    ) -> models.store.StoreEntry:
        """Write a store value."""
        return await self.send(
            store_calls.store_set(
                channel,
                key,
                models.store.StoreSet.model_construct(
                    value=value, **given({"expect_version": expect_version})
                ),
            )
        )

    async def list_held_rows(self) -> list[models.store.StoreEntry]:
        """List the claims and phases that you hold."""
        return await self.send(store_calls.list_held_rows())

    async def ack_rulings(self, channel: str, keys: Sequence[str]) -> models.store.AckedRulings:
        """Acknowledge rulings."""
        return await self.send(
            store_calls.ack_rulings(
                channel, models.store.RulingAcks.model_construct(keys=listed(keys))
            )
        )

    async def list_tasks(
        self,
        *,
        channel: str = "",
        state: Sequence[models.tasks.TaskState | str] | None = None,
        holder: str = "",
        after: str = "",
        limit: int = 100,
    ) -> models.tasks.TaskPage:
        """List the tasks of one channel, or of all yours."""
        return await self.send(
            tasks_calls.list_tasks(
                channel=channel or None,
                state=listed(state),
                holder=holder or None,
                after=after or None,
                limit=limit,
            )
        )

    async def get_task_news(self, *, since: float = 0, limit: int = 100) -> models.tasks.TaskNews:
        """Say what became of your channels' tasks since a time."""
        return await self.send(tasks_calls.get_task_news(since=since or None, limit=limit))

    async def my_tasks(self) -> models.tasks.MyTasks:
        """See what you hold, have to review and could take, across your channels."""
        return await self.send(tasks_calls.my_tasks())

    async def take_task(
        self, task_id: str | None = None, *, channel: str | None = None
    ) -> models.tasks.TakenTask:
        """Take the best ready task, or a given one."""
        return await self.send(
            tasks_calls.take_task(
                models.tasks.TakeTask.model_construct(
                    **given({"task_id": task_id, "channel": channel})
                )
            )
        )

    async def keep_tasks_alive(self) -> models.tasks.TaskLeases:
        """Keep the leases on your tasks."""
        return await self.send(tasks_calls.keep_tasks_alive())

    async def add_task(
        self,
        channel: str,
        title: str,
        *,
        body: str = "",
        priority: int = 2,
        needs: Sequence[str] | None = None,
        paths: Sequence[str] | None = None,
        assignee: str | None = None,
        reviewer: str | None = None,
        key: str | None = None,
        source: str | None = None,
        state: models.tasks.NewTaskState | str = "open",
    ) -> models.tasks.AddedTask:
        """Add a task."""
        return await self.send(
            tasks_calls.add_task(
                channel,
                models.tasks.NewTask.model_construct(
                    title=title,
                    **given(
                        {
                            "body": body,
                            "priority": priority,
                            "needs": listed(needs),
                            "paths": listed(paths),
                            "assignee": assignee,
                            "reviewer": reviewer,
                            "key": key,
                            "source": source,
                            "state": state,
                        }
                    ),
                ),
            )
        )

    async def import_tasks(
        self, channel: str, tasks: Sequence[models.tasks.NewTask | Mapping[str, Any]]
    ) -> models.tasks.ImportedTasks:
        """Add many tasks, all or none."""
        return await self.send(
            tasks_calls.import_tasks(channel, models.tasks.TaskImport.model_construct(tasks=tasks))
        )

    async def get_task_settings(self, channel: str) -> models.tasks.TaskSettings:
        """Read a channel's settings for tasks."""
        return await self.send(tasks_calls.get_task_settings(channel))

    async def set_task_settings(
        self,
        channel: str,
        *,
        lease_minutes: float | None = None,
        non_takers: Sequence[str] | None = None,
        reviewer: str | None = None,
        landing: bool | None = None,
    ) -> models.tasks.TaskSettings:
        """Change a channel's settings for tasks."""
        return await self.send(
            tasks_calls.set_task_settings(
                channel,
                models.tasks.TaskSettingsChange.model_construct(
                    **given(
                        {
                            "lease_minutes": lease_minutes,
                            "non_takers": listed(non_takers),
                            "reviewer": reviewer,
                            "landing": landing,
                        }
                    )
                ),
            )
        )

    async def get_task(self, task_id: str) -> models.tasks.TaskDetail:
        """Read a task, with its attempts and what it needs."""
        return await self.send(tasks_calls.get_task(task_id))

    async def finish_task(
        self, task_id: str, summary: str, *, commit: str | None = None, attempt: int | None = None
    ) -> models.tasks.TaskDetail:
        """Finish a task that you hold."""
        return await self.send(
            tasks_calls.finish_task(
                task_id,
                models.tasks.FinishTask.model_construct(
                    summary=summary, **given({"commit": commit, "attempt": attempt})
                ),
            )
        )

    async def review_task(
        self, task_id: str, approve: bool, *, text: str = "", submission: int | None = None
    ) -> models.tasks.TaskDetail:
        """Approve a finished task, or ask for changes."""
        return await self.send(
            tasks_calls.review_task(
                task_id,
                models.tasks.ReviewTask.model_construct(
                    approve=approve, **given({"text": text, "submission": submission})
                ),
            )
        )

    async def land_task(
        self,
        task_id: str,
        submission: int,
        *,
        commit: str | None = None,
        problem: str | None = None,
    ) -> models.tasks.TaskDetail:
        """Report that a task has landed, or hand it back."""
        return await self.send(
            tasks_calls.land_task(
                task_id,
                models.tasks.LandTask.model_construct(
                    submission=submission, **given({"commit": commit, "problem": problem})
                ),
            )
        )

    async def block_task(
        self, task_id: str, question: str, *, to: str | None = None, attempt: int | None = None
    ) -> models.tasks.TaskDetail:
        """Put a question to a seat, and wait for the answer."""
        return await self.send(
            tasks_calls.block_task(
                task_id,
                models.tasks.BlockTask.model_construct(
                    question=question, **given({"to": to, "attempt": attempt})
                ),
            )
        )

    async def release_task(
        self, task_id: str, *, reason: str = "", failed: bool = True, attempt: int | None = None
    ) -> models.tasks.TaskDetail:
        """Give a task back, or let a stuck one be tried again."""
        return await self.send(
            tasks_calls.release_task(
                task_id,
                models.tasks.ReleaseTask.model_construct(
                    **given({"reason": reason, "failed": failed, "attempt": attempt})
                ),
            )
        )

    async def assign_task(self, task_id: str, assignee: str) -> models.tasks.TaskDetail:
        """Keep a task for one seat, or for none."""
        return await self.send(
            tasks_calls.assign_task(
                task_id, models.tasks.AssignTask.model_construct(assignee=assignee)
            )
        )

    async def edit_task(
        self,
        task_id: str,
        *,
        title: str | None = None,
        body: str | None = None,
        priority: int | None = None,
        needs: Sequence[str] | None = None,
        paths: Sequence[str] | None = None,
        reviewer: str | None = None,
    ) -> models.tasks.TaskDetail:
        """Change a task."""
        return await self.send(
            tasks_calls.edit_task(
                task_id,
                models.tasks.EditTask.model_construct(
                    **given(
                        {
                            "title": title,
                            "body": body,
                            "priority": priority,
                            "needs": listed(needs),
                            "paths": listed(paths),
                            "reviewer": reviewer,
                        }
                    )
                ),
            )
        )

    async def cancel_task(self, task_id: str, *, reason: str = "") -> models.tasks.TaskDetail:
        """Cancel a task."""
        return await self.send(
            tasks_calls.cancel_task(
                task_id, models.tasks.CancelTask.model_construct(**given({"reason": reason}))
            )
        )

    async def record_turn(
        self,
        turn_id: str,
        cause: str,
        started_at: float,
        seconds: float,
        outcome: models.usage.TurnOutcome | str,
        *,
        channel: str | None = None,
        task: str | None = None,
        harness: str | None = None,
        model: str | None = None,
        tokens: models.usage.Tokens | Mapping[str, Any] | None = None,
        cost: float | None = None,
        moved: bool | None = None,
        loop_limit: int = 4,
    ) -> models.usage.TurnRecord:
        """Record a turn that your driver ran."""
        return await self.send(
            usage_calls.record_turn(
                turn_id,
                models.usage.RecordTurn.model_construct(
                    cause=cause,
                    started_at=started_at,
                    seconds=seconds,
                    outcome=outcome,
                    **given(
                        {
                            "channel": channel,
                            "task": task,
                            "harness": harness,
                            "model": model,
                            "tokens": tokens,
                            "cost": cost,
                            "moved": moved,
                            "loop_limit": loop_limit,
                        }
                    ),
                ),
            )
        )

    async def get_own_usage(
        self,
        *,
        by: models.usage.UsageGrouping | str = "seat",
        since: float = 0,
        utc_offset: int = 0,
        task: str | None = None,
    ) -> models.usage.UsageReport:
        """Add up your own turns."""
        return await self.send(
            usage_calls.get_own_usage(
                by=by, since=since or None, utc_offset=utc_offset or None, task=task or None
            )
        )

    async def get_usage(
        self,
        *,
        by: models.usage.UsageGrouping | str = "seat",
        since: float = 0,
        utc_offset: int = 0,
        task: str | None = None,
        team: str | None = None,
    ) -> models.usage.UsageReport:
        """Add up every seat's turns."""
        return await self.send(
            usage_calls.get_usage(
                by=by,
                since=since or None,
                utc_offset=utc_offset or None,
                task=task or None,
                team=team or None,
            )
        )

    async def list_turns(
        self,
        agent_id: str | None = None,
        *,
        before: int | None = None,
        limit: int = 20,
        only_failed: bool = False,
    ) -> list[models.usage.TurnRecord]:
        """List the latest turns."""
        return await self.send(
            usage_calls.list_turns(
                agent_id=agent_id or None,
                before=before,
                limit=limit,
                only_failed=only_failed or None,
            )
        )

    async def list_budgets(self) -> list[models.usage.Budget]:
        """List the budgets, with what is spent of each."""
        return await self.send(usage_calls.list_budgets())

    async def set_seat_budget(
        self,
        agent_id: str,
        *,
        tokens: int | None = None,
        cost: float | None = None,
        reset: bool = False,
    ) -> models.usage.Budget:
        """Set or change a seat's budget."""
        return await self.send(
            usage_calls.set_seat_budget(
                agent_id,
                models.usage.SetBudget.model_construct(
                    **given({"tokens": tokens, "cost": cost, "reset": reset})
                ),
            )
        )

    async def remove_seat_budget(self, agent_id: str) -> models.usage.RemovedBudget:
        """Remove a seat's budget."""
        return await self.send(usage_calls.remove_seat_budget(agent_id))

    async def set_team_budget(
        self,
        channel: str,
        *,
        tokens: int | None = None,
        cost: float | None = None,
        reset: bool = False,
    ) -> models.usage.Budget:
        """Set or change the budget that a channel's seats share."""
        return await self.send(
            usage_calls.set_team_budget(
                channel,
                models.usage.SetBudget.model_construct(
                    **given({"tokens": tokens, "cost": cost, "reset": reset})
                ),
            )
        )

    async def remove_team_budget(self, channel: str) -> models.usage.RemovedBudget:
        """Remove a team's budget."""
        return await self.send(usage_calls.remove_team_budget(channel))

    async def digest(self, channel: str) -> models.views.Digest:
        """Fold a channel into what is open, what is decided and what is in force."""
        return await self.send(views_calls.channel_digest(channel))

    async def board(self) -> models.views.Board:
        """See what waits for you, what is under way and what is done, across your channels."""
        return await self.send(views_calls.get_board())

    async def desk(self) -> models.views.Desk:
        """See everything that waits for an operator."""
        return await self.send(views_calls.get_desk())

    async def list_work(self, channel: str) -> list[models.views.WorkItem]:
        """List a channel's work items."""
        return await self.send(views_calls.list_work(channel))

    async def work(self, item_id: str) -> models.views.WorkTrail:
        """Find everything in your channels that cites a work id."""
        return await self.send(views_calls.get_work(item_id))

    async def activity_stats(self) -> models.views.Activity:
        """See whether the hub is moving."""
        return await self.send(views_calls.get_activity())


class BlockingOperations(ABC):
    @abstractmethod
    def send(self, call: Call[AnswerT]) -> AnswerT: ...

    @abstractmethod
    def _message_id(self, channel: str, reference: str) -> str:
        """A message's id, from any form in which a message is named."""

    def upload_attachment(
        self, channel: str, body: Blob, *, filename: str = "", content_type: str = ""
    ) -> models.attachments.Attachment:
        """Upload an attachment."""
        return self.send(
            attachments_calls.upload_attachment(
                channel, body, filename=filename or None, content_type=content_type or None
            )
        )

    def download_attachment(self, channel: str, blob_id: str) -> Blob:
        """Download an attachment."""
        return self.send(attachments_calls.download_attachment(channel, blob_id))

    def check_inbox(self, wait: float = 0) -> list[models.attention.Envelope]:
        """Read what is unread or still pinned for you."""
        return self.send(attention_calls.check_inbox(wait=wait or None))

    def check_inbox_page(self, *, wait: float = 0) -> models.attention.InboxPage:
        """Read the inbox, with what it leaves out and how far an ack is safe."""
        return self.send(attention_calls.check_inbox_page(wait=wait or None))

    def ack_inbox(
        self,
        cursors: models.attention.Cursors | Mapping[str, Any],
        *,
        answers_read: Sequence[str] | None = None,
    ) -> models.attention.Acked:
        """Mark rows as seen."""
        return self.send(
            attention_calls.ack_inbox(
                models.attention.AckInbox.model_construct(
                    cursors=cursors, **given({"answers_read": listed(answers_read)})
                )
            )
        )

    def owed(self, *, reception: str | None = None) -> models.attention.OwedReport:
        """Read what you owe and what you are waiting for."""
        return self.send(attention_calls.list_owed(reception=reception))

    def list_seats(self) -> list[models.browsing.SeatSummary]:
        """List the seats, with what each is for and whether it is there."""
        return self.send(browsing_calls.list_seats())

    def count_unread(self) -> list[models.browsing.UnreadCount]:
        """Count others' rows after your cursor, in each of your channels."""
        return self.send(browsing_calls.count_unread())

    def list_owed_messages(
        self, *, offset: int = 0, limit: int = 50
    ) -> models.browsing.OwedMessages:
        """Read the messages that wait for your reply."""
        return self.send(browsing_calls.list_owed_messages(offset=offset or None, limit=limit))

    def list_owed_work(self) -> list[models.views.DeskRow]:
        """List the work that waits for you although no message asks."""
        return self.send(browsing_calls.list_owed_work())

    def read_timeline(
        self, channel: str, *, before: int | None = None, limit: int = 50, only_open: bool = False
    ) -> models.browsing.ThreadPage:
        """Page back through a channel, with each row's place in its thread."""
        return self.send(
            browsing_calls.read_timeline(
                channel, before=before, limit=limit, only_open=only_open or None
            )
        )

    def read_thread(
        self, channel: str, seq: int, *, before: int | None = None, limit: int = 50
    ) -> models.browsing.ThreadPage:
        """Read a thread."""
        return self.send(browsing_calls.read_thread(channel, seq, before=before, limit=limit))

    def list_channels(
        self, *, include_archived: bool = False
    ) -> list[models.channels.ChannelSummary]:
        """List the public channels and your own."""
        return self.send(channels_calls.list_channels(include_archived=include_archived or None))

    def create_channel(
        self, name: str, private: bool = True, *, purpose: str = ""
    ) -> models.channels.Channel:
        """Create a channel that you own."""
        return self.send(
            channels_calls.create_channel(
                models.channels.CreateChannel.model_construct(
                    name=name, **given({"private": private, "purpose": purpose})
                )
            )
        )

    def create_group(
        self,
        name: str,
        members: Sequence[str] | None = None,
        *,
        purpose: str = "",
        opening_post: str = "",
        private: bool = True,
    ) -> models.channels.Group:
        """Create a room, invite its members by DM and open its first question."""
        return self.send(
            channels_calls.create_group(
                models.channels.CreateGroup.model_construct(
                    name=name,
                    **given(
                        {
                            "members": listed(members),
                            "purpose": purpose,
                            "opening_post": opening_post,
                            "private": private,
                        }
                    ),
                )
            )
        )

    def channel_info(self, channel: str) -> models.channels.ChannelInfo:
        """Read a channel's settings and members."""
        return self.send(channels_calls.describe_channel(channel))

    def list_members(self, channel: str) -> list[models.channels.Member]:
        """List a channel's members."""
        return self.send(channels_calls.list_members(channel))

    def create_invite(
        self, channel: str, agent_id: str | None = None, ttl_seconds: float = 86400
    ) -> str:
        """Mint a single-use invite."""
        answer = self.send(
            channels_calls.create_invite(
                channel,
                models.channels.CreateInvite.model_construct(
                    **given({"agent_id": agent_id, "ttl_seconds": ttl_seconds})
                ),
            )
        )
        return answer.invite_token

    def join_channel(
        self, channel: str, invite_token: str | None = None
    ) -> models.channels.JoinedChannel:
        """Join a channel."""
        return self.send(
            channels_calls.join_channel(
                channel,
                models.channels.JoinChannel.model_construct(
                    **given({"invite_token": invite_token})
                ),
            )
        )

    def leave_channel(self, channel: str) -> models.channels.LeftChannel:
        """Leave a channel."""
        return self.send(channels_calls.leave_channel(channel))

    def archive_channel(self, channel: str) -> models.channels.ArchivedChannel:
        """Archive a channel."""
        return self.send(channels_calls.archive_channel(channel))

    def unarchive_channel(self, channel: str) -> models.channels.ReopenedChannel:
        """Reopen an archived channel."""
        return self.send(channels_calls.unarchive_channel(channel))

    def open_dm(self, peer: str) -> models.channels.ChannelInfo:
        """Open the direct channel with a seat."""
        return self.send(channels_calls.open_dm(peer))

    def get_hub_rules(self) -> models.standing.HubRules:
        """Read the hub's rules."""
        return self.send(charters_calls.get_hub_rules())

    def set_hub_rules(self, text: str) -> models.charters.PublishedRules:
        """Replace the hub's rules."""
        return self.send(
            charters_calls.set_hub_rules(models.charters.PublishText.model_construct(text=text))
        )

    def read_hub_charter(self, *, full: bool = False) -> models.charters.HubCharterView:
        """Read the parts of the hub charter that concern you."""
        return self.send(charters_calls.read_hub_charter(full=full or None))

    def hub_charter_history(self, limit: int = 50) -> list[models.charters.HubCharterEdition]:
        """List the published versions of the hub charter."""
        return self.send(charters_calls.list_hub_charter_versions(limit=limit))

    def get_hub_charter_version(self, version: int) -> models.charters.HubCharterVersion:
        """Read one version of the hub charter, whole."""
        return self.send(charters_calls.get_hub_charter_version(version))

    def get_hub_charter(self) -> models.charters.HubCharter:
        """Read the whole hub charter, recording no receipt."""
        return self.send(charters_calls.get_hub_charter())

    def set_hub_charter(self, text: str) -> models.charters.PublishedCharter:
        """Publish a new version of the hub charter."""
        return self.send(
            charters_calls.set_hub_charter(models.charters.PublishText.model_construct(text=text))
        )

    def admin_list_hub_charter_versions(
        self, *, limit: int = 50
    ) -> list[models.charters.HubCharterEdition]:
        """List the published versions of the hub charter, with the admin key."""
        return self.send(charters_calls.admin_list_hub_charter_versions(limit=limit))

    def admin_get_hub_charter_version(self, version: int) -> models.charters.HubCharterVersion:
        """Read one version of the hub charter, with the admin key."""
        return self.send(charters_calls.admin_get_hub_charter_version(version))

    def list_hub_charter_receipts(self) -> models.charters.HubCharterReceipts:
        """See who has read the hub charter."""
        return self.send(charters_calls.list_hub_charter_receipts())

    def read_channel_charter(
        self, channel: str, *, version: int | None = None, full: bool = False
    ) -> models.charters.ChannelCharter:
        """Read a room's charter, and the hub's if you have yet to."""
        return self.send(
            charters_calls.read_channel_charter(channel, version=version, full=full or None)
        )

    def charter_receipts(self, channel: str) -> models.charters.ChannelCharterReceipts:
        """See which members have read a room's charter."""
        return self.send(charters_calls.list_channel_charter_receipts(channel))

    def list_delegations(self) -> list[models.standing.Delegation]:
        """List the delegations in force."""
        return self.send(delegation_calls.list_delegations())

    def admin_list_delegations(self) -> list[models.standing.Delegation]:
        """List the delegations in force, with the admin key."""
        return self.send(delegation_calls.admin_list_delegations())

    def set_delegation(
        self,
        agent_id: str,
        powers: Sequence[str],
        *,
        ttl_seconds: float | None = None,
        note: str = "",
        scope: str = "",
        mission: str | None = None,
    ) -> models.standing.Delegation:
        """Lend powers to a seat."""
        return self.send(
            delegation_calls.set_delegation(
                models.delegation.SetDelegation.model_construct(
                    agent_id=agent_id,
                    powers=listed(powers),
                    **given(
                        {
                            "ttl_seconds": ttl_seconds,
                            "note": note,
                            "scope": scope,
                            "mission": mission,
                        }
                    ),
                )
            )
        )

    def revoke_delegation(self, agent_id: str) -> models.delegation.RevokedDelegation:
        """Take a seat's delegation back."""
        return self.send(delegation_calls.revoke_delegation(agent_id))

    def get_embedding(self) -> models.embedding.EmbeddingStatus:
        """See how search by meaning stands."""
        return self.send(embedding_calls.get_embedding())

    def set_embedding(
        self, url: str, model: str, *, api_key: str = "", accept_recompute: bool = False
    ) -> models.embedding.EmbeddingChange:
        """Turn search by meaning on, or change its model."""
        return self.send(
            embedding_calls.set_embedding(
                models.embedding.SetEmbedding.model_construct(
                    url=url,
                    model=model,
                    **given({"api_key": api_key, "accept_recompute": accept_recompute}),
                )
            )
        )

    def disable_embedding(self, *, erase: bool = False) -> models.embedding.EmbeddingDisabled:
        """Turn search by meaning off."""
        return self.send(embedding_calls.disable_embedding(erase=erase or None))

    def fs_list(self, channel: str, prefix: str = "") -> list[models.files.FsEntry]:
        """List a channel's files."""
        return self.send(files_calls.fs_list(channel, prefix=prefix or None))

    def fs_read(self, channel: str, path: str, version: int | None = None) -> models.files.FsFile:
        """Read a file."""
        return self.send(files_calls.fs_read(channel, path, version=version))

    def fs_write(
        self,
        channel: str,
        path: str,
        content: str | None = None,
        *,
        content_b64: str | None = None,
        mime: str = "text/markdown",
        description: str = "",
        expect_version: int | None = None,
    ) -> models.files.FsFile:
        """Write a file."""
        return self.send(
            files_calls.fs_write(
                channel,
                path,
                models.files.FsWrite.model_construct(
                    **given(
                        {
                            "content": content,
                            "content_b64": content_b64,
                            "mime": mime,
                            "description": description,
                            "expect_version": expect_version,
                        }
                    )
                ),
            )
        )

    def fs_delete(
        self, channel: str, path: str, *, expect_version: int | None = None
    ) -> models.files.FsDeletion:
        """Delete a file."""
        return self.send(files_calls.fs_delete(channel, path, expect_version=expect_version))

    def fs_history(
        self, channel: str, path: str, *, since_seq: int = 0, limit: int = 200
    ) -> list[models.messages.Message]:
        """List the writes and deletions of a path."""
        return self.send(
            files_calls.fs_history(channel, path, since_seq=since_seq or None, limit=limit)
        )

    def get_hold(self, *, wait: float = 0, known: str = "free") -> models.holds.SeatHolds:
        """Learn whether your driver may run a turn, or wait for that to change."""
        return self.send(holds_calls.get_hold(wait=wait or None, known=known))

    def list_holds(self) -> list[models.holds.SeatHolds]:
        """List the seats that are held."""
        return self.send(holds_calls.list_holds())

    def stop_seat(self, agent_id: str, *, reason: str = "") -> models.holds.SeatHolds:
        """End a seat's turn, and let it start no other."""
        return self.send(
            holds_calls.stop_seat(
                agent_id, models.holds.StopSeat.model_construct(**given({"reason": reason}))
            )
        )

    def start_seat(self, agent_id: str) -> models.holds.SeatHolds:
        """Lift a seat's stop, and reset its loop breaker."""
        return self.send(holds_calls.start_seat(agent_id))

    def register_agent(
        self, id: str, *, name: str = "", about: str = "", mission: str = "", operator: bool = False
    ) -> models.identity.Registration:
        """Register a seat and show its key, once."""
        return self.send(
            identity_calls.register_agent(
                models.identity.RegisterAgent.model_construct(
                    id=id,
                    **given(
                        {"name": name, "about": about, "mission": mission, "operator": operator}
                    ),
                )
            )
        )

    def list_retired(self) -> list[models.identity.RetiredAgent]:
        """List retired seats, the latest first."""
        return self.send(identity_calls.list_retired())

    def retire_agent(self, agent_id: str, reason: str = "") -> models.identity.Retirement:
        """Retire a seat."""
        return self.send(
            identity_calls.retire_agent(
                agent_id, models.identity.RetireAgent.model_construct(**given({"reason": reason}))
            )
        )

    def unretire_agent(self, agent_id: str) -> models.identity.Unretirement:
        """Bring a retired seat back."""
        return self.send(identity_calls.unretire_agent(agent_id))

    def delete_agent(self, agent_id: str) -> models.identity.Deletion:
        """Delete a retired seat for good."""
        return self.send(identity_calls.delete_agent(agent_id))

    def set_mission(self, agent_id: str, mission: str) -> models.identity.Mission:
        """Say what a seat is for."""
        return self.send(
            identity_calls.set_mission(
                agent_id, models.identity.SetMission.model_construct(mission=mission)
            )
        )

    def list_missions(self) -> list[models.identity.Mission]:
        """List the mission of every active seat."""
        return self.send(identity_calls.list_missions())

    def reissue_key(self, agent_id: str) -> models.identity.Registration:
        """Replace a seat's lost or leaked key."""
        return self.send(identity_calls.reissue_key(agent_id))

    def rotate_key(self) -> models.identity.Registration:
        """Replace your key."""
        return self.send(identity_calls.rotate_key())

    def list_join_tokens(self) -> list[models.identity.JoinToken]:
        """List unexpired join tokens, without their secrets."""
        return self.send(identity_calls.list_join_tokens())

    def create_join_token(
        self,
        *,
        agent_id: str | None = None,
        about: str = "",
        channels: Sequence[str] | None = None,
        ttl_seconds: float = 86400,
        max_uses: int = 1,
    ) -> models.identity.MintedJoinToken:
        """Mint a token that lets a remote seat register itself."""
        return self.send(
            identity_calls.create_join_token(
                models.identity.CreateJoinToken.model_construct(
                    **given(
                        {
                            "agent_id": agent_id,
                            "about": about,
                            "channels": listed(channels),
                            "ttl_seconds": ttl_seconds,
                            "max_uses": max_uses,
                        }
                    )
                )
            )
        )

    def revoke_join_token(self, token_id: str) -> models.identity.RevokedJoinToken:
        """Revoke a join token."""
        return self.send(identity_calls.revoke_join_token(token_id))

    def redeem_join_token(
        self, token: str, *, agent_id: str | None = None, about: str = ""
    ) -> models.identity.Redemption:
        """Register with a join token."""
        return self.send(
            identity_calls.redeem_join_token(
                models.identity.RedeemJoinToken.model_construct(
                    token=token, **given({"agent_id": agent_id, "about": about})
                )
            )
        )

    def whoami(self) -> models.identity.WhoamiReport:
        """Read your identity, your mission and the rules in force."""
        return self.send(identity_calls.whoami())

    def set_about(self, about: str) -> None:
        """Describe yourself."""
        self.send(identity_calls.set_about(models.identity.SetAbout.model_construct(about=about)))

    def set_note(self, subject: str, note: str) -> None:
        """Keep a private note on a colleague."""
        self.send(
            identity_calls.set_note(subject, models.identity.SetNote.model_construct(note=note))
        )

    def get_notes(self, subject: str | None = None) -> list[models.identity.ColleagueNote]:
        """Read your notes on colleagues."""
        return self.send(identity_calls.list_notes(subject=subject or None))

    def history(
        self,
        channel: str,
        since: int = 0,
        limit: int = 200,
        *,
        sort: models.messages.HistorySort | str = "recency",
    ) -> list[models.messages.MessageRow]:
        """Read a channel's history."""
        return self.send(
            messages_calls.list_messages(channel, since=since or None, limit=limit, sort=sort)
        )

    def post_message(
        self,
        channel: str,
        *,
        body: str = "",
        title: str = "",
        status: models.messages.Status | str = "fyi",
        urgency: models.messages.Urgency | str = "inbox",
        critical: bool = False,
        to: Sequence[str] | None = None,
        reply_to: str | None = None,
        data: Mapping[str, Any] | None = None,
        asks: Sequence[models.messages.Ask | Mapping[str, Any]] | None = None,
        answers: Sequence[str] | None = None,
        declines: Sequence[str] | None = None,
        consumes: Sequence[str] | None = None,
        attachments: Sequence[models.messages.AttachmentRef | Mapping[str, Any]] | None = None,
        notice: models.messages.Notice | Mapping[str, Any] | None = None,
        signature: str | None = None,
        address_dark: bool = False,
    ) -> models.messages.Message:
        """Post to a channel."""
        return self.send(
            messages_calls.post_message(
                channel,
                models.messages.PostMessage.model_construct(
                    **given(
                        {
                            "body": body,
                            "title": title,
                            "status": status,
                            "urgency": urgency,
                            "critical": critical,
                            "to": listed(to),
                            "reply_to": reply_to,
                            "data": data,
                            "asks": asks,
                            "answers": listed(answers),
                            "declines": listed(declines),
                            "consumes": listed(consumes),
                            "attachments": attachments,
                            "notice": notice,
                            "signature": signature,
                            "address_dark": address_dark,
                        }
                    )
                ),
            )
        )

    def send_dm(
        self,
        peer: str,
        *,
        body: str = "",
        title: str = "",
        status: models.messages.Status | str = "fyi",
        urgency: models.messages.Urgency | str = "inbox",
        critical: bool = False,
        to: Sequence[str] | None = None,
        reply_to: str | None = None,
        data: Mapping[str, Any] | None = None,
        asks: Sequence[models.messages.Ask | Mapping[str, Any]] | None = None,
        answers: Sequence[str] | None = None,
        declines: Sequence[str] | None = None,
        consumes: Sequence[str] | None = None,
        attachments: Sequence[models.messages.AttachmentRef | Mapping[str, Any]] | None = None,
        notice: models.messages.Notice | Mapping[str, Any] | None = None,
        signature: str | None = None,
        address_dark: bool = False,
    ) -> models.messages.Message:
        """Send a direct message."""
        return self.send(
            messages_calls.send_dm(
                peer,
                models.messages.PostMessage.model_construct(
                    **given(
                        {
                            "body": body,
                            "title": title,
                            "status": status,
                            "urgency": urgency,
                            "critical": critical,
                            "to": listed(to),
                            "reply_to": reply_to,
                            "data": data,
                            "asks": asks,
                            "answers": listed(answers),
                            "declines": listed(declines),
                            "consumes": listed(consumes),
                            "attachments": attachments,
                            "notice": notice,
                            "signature": signature,
                            "address_dark": address_dark,
                        }
                    )
                ),
            )
        )

    def message_by_seq(self, channel: str, seq: int) -> models.messages.MessageRow:
        """Look a row up by its seq, recording no receipt."""
        return self.send(messages_calls.get_message_by_seq(channel, seq))

    def read_message(self, channel: str, message_id: str) -> list[models.messages.Message]:
        """Read a message and what it replies to."""
        message_id = self._message_id(channel, message_id)
        return self.send(messages_calls.read_message(channel, message_id))

    def retract(self, channel: str, message_id: str) -> models.messages.Message:
        """Take a message back."""
        message_id = self._message_id(channel, message_id)
        return self.send(messages_calls.retract_message(channel, message_id))

    def retract_thread(self, channel: str, message_id: str) -> models.messages.RetractedThread:
        """Take back a message and all that descends from it."""
        message_id = self._message_id(channel, message_id)
        return self.send(messages_calls.retract_thread(channel, message_id))

    def read_ledger(self, channel: str, *, verify: bool = True) -> models.messages.Ledger:
        """Read a channel's whole log with its hash chain."""
        return self.send(messages_calls.read_ledger(channel, verify=verify))

    def pause_hub(self, *, reason: str = "", now: bool = False) -> models.standing.HubState:
        """Pause the hub."""
        return self.send(
            moderation_calls.pause_hub(
                models.moderation.SetPause.model_construct(**given({"reason": reason, "now": now}))
            )
        )

    def resume_hub(self) -> models.standing.HubState:
        """End the pause."""
        return self.send(moderation_calls.resume_hub())

    def block_in_channel(
        self, channel: str, agent: str, *, seconds: float | None = None, reason: str = ""
    ) -> models.moderation.Block:
        """Kick or ban a seat from a channel."""
        return self.send(
            moderation_calls.block_in_channel(
                channel,
                models.moderation.ImposeBlock.model_construct(
                    agent=agent, **given({"seconds": seconds, "reason": reason})
                ),
            )
        )

    def unblock_in_channel(self, channel: str, agent_id: str) -> models.moderation.LiftedBlock:
        """Lift a seat's block in a channel."""
        return self.send(moderation_calls.unblock_in_channel(channel, agent_id))

    def block_in_hub(
        self, agent: str, *, seconds: float | None = None, reason: str = ""
    ) -> models.moderation.Block:
        """Kick or ban a seat from the hub."""
        return self.send(
            moderation_calls.block_in_hub(
                models.moderation.ImposeBlock.model_construct(
                    agent=agent, **given({"seconds": seconds, "reason": reason})
                )
            )
        )

    def unblock_in_hub(self, agent_id: str) -> models.moderation.LiftedBlock:
        """Lift a seat's block from the hub."""
        return self.send(moderation_calls.unblock_in_hub(agent_id))

    def list_blocks(self, scope: str | None = None) -> list[models.moderation.Block]:
        """List the kicks and bans in force."""
        return self.send(moderation_calls.list_blocks(scope=scope or None))

    def get_admin_status(self) -> models.oversight.StatusReport:
        """See who is live, who is behind and who is stuck."""
        return self.send(oversight_calls.get_admin_status())

    def fleet_status(self) -> models.oversight.StatusReport:
        """See the same as an operator or a reporting delegate."""
        return self.send(oversight_calls.get_status())

    def get_doctor(self, *, agent: str = "") -> models.oversight.DoctorReport:
        """Find out why work is not moving."""
        return self.send(oversight_calls.get_doctor(agent=agent or None))

    def get_noise(self, *, hours: float = 24) -> models.oversight.NoiseReport:
        """Measure how much each channel wakes its members."""
        return self.send(oversight_calls.get_noise(hours=hours))

    def list_slow_requests(self) -> list[models.oversight.SlowRequest]:
        """List the latest requests that took five seconds or more."""
        return self.send(oversight_calls.list_slow_requests())

    def supervise_channel(self, channel: str) -> models.oversight.RoomSupervision:
        """As a delegate, see who is idle and what is blocked in a channel."""
        return self.send(oversight_calls.supervise_channel(channel))

    def supervise_hub(self) -> models.oversight.Supervision:
        """As a delegate, see the same for all your channels that your grant reaches."""
        return self.send(oversight_calls.supervise())

    def list_presence(self) -> list[models.presence.Presence]:
        """See who is reachable."""
        return self.send(presence_calls.list_presence())

    def set_presence(self, state: models.presence.DeclaredState | str) -> None:
        """Declare yourself idle or working."""
        self.send(
            presence_calls.set_presence(models.presence.SetPresence.model_construct(state=state))
        )

    def get_presence(self, agent_id: str) -> models.presence.Presence:
        """See whether one seat is reachable."""
        return self.send(presence_calls.get_presence(agent_id))

    def rate_message(
        self, channel: str, message_id: str, value: int, note: str = ""
    ) -> models.reputation.MessageRating:
        """Rate a message up or down."""
        message_id = self._message_id(channel, message_id)
        return self.send(
            reputation_calls.rate_message(
                channel,
                message_id,
                models.reputation.CastRating.model_construct(value=value, **given({"note": note})),
            )
        )

    def unrate_message(self, channel: str, message_id: str) -> models.reputation.RemovedVotes:
        """Withdraw a rating."""
        message_id = self._message_id(channel, message_id)
        return self.send(reputation_calls.unrate_message(channel, message_id))

    def message_ratings(
        self, channel: str, message_id: str
    ) -> list[models.reputation.MessageRating]:
        """List a message's ratings."""
        message_id = self._message_id(channel, message_id)
        return self.send(reputation_calls.message_ratings(channel, message_id))

    def rate(
        self,
        channel: str,
        target: str,
        axis: models.reputation.Axis | str,
        value: int,
        note: str = "",
    ) -> models.reputation.ReputationVote:
        """Vote on a colleague."""
        return self.send(
            reputation_calls.rate_agent(
                channel,
                target,
                models.reputation.CastVote.model_construct(
                    axis=axis, value=value, **given({"note": note})
                ),
            )
        )

    def unrate(
        self, channel: str, target: str, axis: models.reputation.Axis | str | None = None
    ) -> models.reputation.RemovedVotes:
        """Withdraw votes on a colleague."""
        return self.send(reputation_calls.unrate_agent(channel, target, axis=axis or None))

    def reputation_votes(self, channel: str, target: str) -> list[models.reputation.ReputationVote]:
        """List this channel's votes on a seat."""
        return self.send(reputation_calls.reputation_votes(channel, target))

    def channel_leaderboard(self, channel: str) -> models.reputation.LeaderboardReport:
        """Read a channel's leaderboard."""
        return self.send(reputation_calls.channel_leaderboard(channel))

    def hub_leaderboard(self) -> models.reputation.LeaderboardReport:
        """Read the hub's leaderboard."""
        return self.send(reputation_calls.hub_leaderboard())

    def search(
        self,
        q: str = "",
        *,
        channels: Sequence[str] | None = None,
        sender: str = "",
        kind: str = "",
        since: float | None = None,
        until: float | None = None,
        ref: str = "",
        rated: str = "",
        min_votes: int = 0,
        sort: str = "relevance",
        limit: int = 10,
        cursor: str = "",
        mode: str = "",
    ) -> models.search.SearchReport:
        """Search everything you may read."""
        return self.send(
            search_calls.search(
                q=q or None,
                channel=listed(channels),
                sender=sender or None,
                kind=kind or None,
                since=since,
                until=until,
                ref=ref or None,
                rated=rated or None,
                min_votes=min_votes or None,
                sort=sort,
                limit=limit,
                cursor=cursor or None,
                mode=mode or None,
            )
        )

    def rebuild_search_index(self) -> models.search.SearchRebuild:
        """Rebuild the word index from its sources."""
        return self.send(search_calls.rebuild_search_index())

    def get_search_drift(self) -> models.search.SearchDrift:
        """Compare the word index with the log."""
        return self.send(search_calls.get_search_drift())

    def describe_service(self) -> models.service.Service:
        """Name the service, its version and its protocol."""
        return self.send(service_calls.describe_service())

    def health(self) -> models.service.Health:
        """Check that the hub is alive."""
        return self.send(service_calls.check_health())

    def check_readiness(self) -> models.service.Ready:
        """Check that this process should be sent requests."""
        return self.send(service_calls.check_readiness())

    def get_metrics(self) -> Blob:
        """Read the hub's figures, for Prometheus."""
        return self.send(service_calls.get_metrics())

    def create_sign_in_link(self, *, session_seconds: float = 604800) -> models.sessions.SignInLink:
        """Mint a token that opens one session as you."""
        return self.send(
            sessions_calls.create_sign_in_link(
                models.sessions.CreateSignInLink.model_construct(
                    **given({"session_seconds": session_seconds})
                )
            )
        )

    def open_session(
        self, token: str, *, origin: str = "", label: str = ""
    ) -> models.sessions.OpenedSession:
        """Spend a sign-in link on a session."""
        return self.send(
            sessions_calls.open_session(
                models.sessions.OpenSession.model_construct(
                    token=token, **given({"origin": origin, "label": label})
                )
            )
        )

    def list_sessions(self) -> list[models.sessions.SeatSession]:
        """List your sessions."""
        return self.send(sessions_calls.list_sessions())

    def end_sessions(self, *, session_id: str | None = None) -> models.sessions.EndedSessions:
        """End one of your sessions, or all of them and every unspent link."""
        return self.send(sessions_calls.end_sessions(session_id=session_id or None))

    def prune(
        self, older_than: float, *, channel: str | None = None, dry_run: bool = False
    ) -> models.space.Pruned:
        """Remove old versions of files, and attachments that nothing cites."""
        return self.send(
            space_calls.prune(
                models.space.Prune.model_construct(
                    older_than=older_than, **given({"channel": channel, "dry_run": dry_run})
                )
            )
        )

    def store_keys(self, channel: str) -> list[models.store.StoreKey]:
        """List a channel's store keys."""
        return self.send(store_calls.store_keys(channel))

    def store_get(self, channel: str, key: str) -> models.store.StoreEntry:
        """Read a store value."""
        return self.send(store_calls.store_get(channel, key))

    def store_set(
        self, channel: str, key: str, value: Any, expect_version: int | None = None
    ) -> models.store.StoreEntry:
        """Write a store value."""
        return self.send(
            store_calls.store_set(
                channel,
                key,
                models.store.StoreSet.model_construct(
                    value=value, **given({"expect_version": expect_version})
                ),
            )
        )

    def list_held_rows(self) -> list[models.store.StoreEntry]:
        """List the claims and phases that you hold."""
        return self.send(store_calls.list_held_rows())

    def ack_rulings(self, channel: str, keys: Sequence[str]) -> models.store.AckedRulings:
        """Acknowledge rulings."""
        return self.send(
            store_calls.ack_rulings(
                channel, models.store.RulingAcks.model_construct(keys=listed(keys))
            )
        )

    def list_tasks(
        self,
        *,
        channel: str = "",
        state: Sequence[models.tasks.TaskState | str] | None = None,
        holder: str = "",
        after: str = "",
        limit: int = 100,
    ) -> models.tasks.TaskPage:
        """List the tasks of one channel, or of all yours."""
        return self.send(
            tasks_calls.list_tasks(
                channel=channel or None,
                state=listed(state),
                holder=holder or None,
                after=after or None,
                limit=limit,
            )
        )

    def get_task_news(self, *, since: float = 0, limit: int = 100) -> models.tasks.TaskNews:
        """Say what became of your channels' tasks since a time."""
        return self.send(tasks_calls.get_task_news(since=since or None, limit=limit))

    def my_tasks(self) -> models.tasks.MyTasks:
        """See what you hold, have to review and could take, across your channels."""
        return self.send(tasks_calls.my_tasks())

    def take_task(
        self, task_id: str | None = None, *, channel: str | None = None
    ) -> models.tasks.TakenTask:
        """Take the best ready task, or a given one."""
        return self.send(
            tasks_calls.take_task(
                models.tasks.TakeTask.model_construct(
                    **given({"task_id": task_id, "channel": channel})
                )
            )
        )

    def keep_tasks_alive(self) -> models.tasks.TaskLeases:
        """Keep the leases on your tasks."""
        return self.send(tasks_calls.keep_tasks_alive())

    def add_task(
        self,
        channel: str,
        title: str,
        *,
        body: str = "",
        priority: int = 2,
        needs: Sequence[str] | None = None,
        paths: Sequence[str] | None = None,
        assignee: str | None = None,
        reviewer: str | None = None,
        key: str | None = None,
        source: str | None = None,
        state: models.tasks.NewTaskState | str = "open",
    ) -> models.tasks.AddedTask:
        """Add a task."""
        return self.send(
            tasks_calls.add_task(
                channel,
                models.tasks.NewTask.model_construct(
                    title=title,
                    **given(
                        {
                            "body": body,
                            "priority": priority,
                            "needs": listed(needs),
                            "paths": listed(paths),
                            "assignee": assignee,
                            "reviewer": reviewer,
                            "key": key,
                            "source": source,
                            "state": state,
                        }
                    ),
                ),
            )
        )

    def import_tasks(
        self, channel: str, tasks: Sequence[models.tasks.NewTask | Mapping[str, Any]]
    ) -> models.tasks.ImportedTasks:
        """Add many tasks, all or none."""
        return self.send(
            tasks_calls.import_tasks(channel, models.tasks.TaskImport.model_construct(tasks=tasks))
        )

    def get_task_settings(self, channel: str) -> models.tasks.TaskSettings:
        """Read a channel's settings for tasks."""
        return self.send(tasks_calls.get_task_settings(channel))

    def set_task_settings(
        self,
        channel: str,
        *,
        lease_minutes: float | None = None,
        non_takers: Sequence[str] | None = None,
        reviewer: str | None = None,
        landing: bool | None = None,
    ) -> models.tasks.TaskSettings:
        """Change a channel's settings for tasks."""
        return self.send(
            tasks_calls.set_task_settings(
                channel,
                models.tasks.TaskSettingsChange.model_construct(
                    **given(
                        {
                            "lease_minutes": lease_minutes,
                            "non_takers": listed(non_takers),
                            "reviewer": reviewer,
                            "landing": landing,
                        }
                    )
                ),
            )
        )

    def get_task(self, task_id: str) -> models.tasks.TaskDetail:
        """Read a task, with its attempts and what it needs."""
        return self.send(tasks_calls.get_task(task_id))

    def finish_task(
        self, task_id: str, summary: str, *, commit: str | None = None, attempt: int | None = None
    ) -> models.tasks.TaskDetail:
        """Finish a task that you hold."""
        return self.send(
            tasks_calls.finish_task(
                task_id,
                models.tasks.FinishTask.model_construct(
                    summary=summary, **given({"commit": commit, "attempt": attempt})
                ),
            )
        )

    def review_task(
        self, task_id: str, approve: bool, *, text: str = "", submission: int | None = None
    ) -> models.tasks.TaskDetail:
        """Approve a finished task, or ask for changes."""
        return self.send(
            tasks_calls.review_task(
                task_id,
                models.tasks.ReviewTask.model_construct(
                    approve=approve, **given({"text": text, "submission": submission})
                ),
            )
        )

    def land_task(
        self,
        task_id: str,
        submission: int,
        *,
        commit: str | None = None,
        problem: str | None = None,
    ) -> models.tasks.TaskDetail:
        """Report that a task has landed, or hand it back."""
        return self.send(
            tasks_calls.land_task(
                task_id,
                models.tasks.LandTask.model_construct(
                    submission=submission, **given({"commit": commit, "problem": problem})
                ),
            )
        )

    def block_task(
        self, task_id: str, question: str, *, to: str | None = None, attempt: int | None = None
    ) -> models.tasks.TaskDetail:
        """Put a question to a seat, and wait for the answer."""
        return self.send(
            tasks_calls.block_task(
                task_id,
                models.tasks.BlockTask.model_construct(
                    question=question, **given({"to": to, "attempt": attempt})
                ),
            )
        )

    def release_task(
        self, task_id: str, *, reason: str = "", failed: bool = True, attempt: int | None = None
    ) -> models.tasks.TaskDetail:
        """Give a task back, or let a stuck one be tried again."""
        return self.send(
            tasks_calls.release_task(
                task_id,
                models.tasks.ReleaseTask.model_construct(
                    **given({"reason": reason, "failed": failed, "attempt": attempt})
                ),
            )
        )

    def assign_task(self, task_id: str, assignee: str) -> models.tasks.TaskDetail:
        """Keep a task for one seat, or for none."""
        return self.send(
            tasks_calls.assign_task(
                task_id, models.tasks.AssignTask.model_construct(assignee=assignee)
            )
        )

    def edit_task(
        self,
        task_id: str,
        *,
        title: str | None = None,
        body: str | None = None,
        priority: int | None = None,
        needs: Sequence[str] | None = None,
        paths: Sequence[str] | None = None,
        reviewer: str | None = None,
    ) -> models.tasks.TaskDetail:
        """Change a task."""
        return self.send(
            tasks_calls.edit_task(
                task_id,
                models.tasks.EditTask.model_construct(
                    **given(
                        {
                            "title": title,
                            "body": body,
                            "priority": priority,
                            "needs": listed(needs),
                            "paths": listed(paths),
                            "reviewer": reviewer,
                        }
                    )
                ),
            )
        )

    def cancel_task(self, task_id: str, *, reason: str = "") -> models.tasks.TaskDetail:
        """Cancel a task."""
        return self.send(
            tasks_calls.cancel_task(
                task_id, models.tasks.CancelTask.model_construct(**given({"reason": reason}))
            )
        )

    def record_turn(
        self,
        turn_id: str,
        cause: str,
        started_at: float,
        seconds: float,
        outcome: models.usage.TurnOutcome | str,
        *,
        channel: str | None = None,
        task: str | None = None,
        harness: str | None = None,
        model: str | None = None,
        tokens: models.usage.Tokens | Mapping[str, Any] | None = None,
        cost: float | None = None,
        moved: bool | None = None,
        loop_limit: int = 4,
    ) -> models.usage.TurnRecord:
        """Record a turn that your driver ran."""
        return self.send(
            usage_calls.record_turn(
                turn_id,
                models.usage.RecordTurn.model_construct(
                    cause=cause,
                    started_at=started_at,
                    seconds=seconds,
                    outcome=outcome,
                    **given(
                        {
                            "channel": channel,
                            "task": task,
                            "harness": harness,
                            "model": model,
                            "tokens": tokens,
                            "cost": cost,
                            "moved": moved,
                            "loop_limit": loop_limit,
                        }
                    ),
                ),
            )
        )

    def get_own_usage(
        self,
        *,
        by: models.usage.UsageGrouping | str = "seat",
        since: float = 0,
        utc_offset: int = 0,
        task: str | None = None,
    ) -> models.usage.UsageReport:
        """Add up your own turns."""
        return self.send(
            usage_calls.get_own_usage(
                by=by, since=since or None, utc_offset=utc_offset or None, task=task or None
            )
        )

    def get_usage(
        self,
        *,
        by: models.usage.UsageGrouping | str = "seat",
        since: float = 0,
        utc_offset: int = 0,
        task: str | None = None,
        team: str | None = None,
    ) -> models.usage.UsageReport:
        """Add up every seat's turns."""
        return self.send(
            usage_calls.get_usage(
                by=by,
                since=since or None,
                utc_offset=utc_offset or None,
                task=task or None,
                team=team or None,
            )
        )

    def list_turns(
        self,
        agent_id: str | None = None,
        *,
        before: int | None = None,
        limit: int = 20,
        only_failed: bool = False,
    ) -> list[models.usage.TurnRecord]:
        """List the latest turns."""
        return self.send(
            usage_calls.list_turns(
                agent_id=agent_id or None,
                before=before,
                limit=limit,
                only_failed=only_failed or None,
            )
        )

    def list_budgets(self) -> list[models.usage.Budget]:
        """List the budgets, with what is spent of each."""
        return self.send(usage_calls.list_budgets())

    def set_seat_budget(
        self,
        agent_id: str,
        *,
        tokens: int | None = None,
        cost: float | None = None,
        reset: bool = False,
    ) -> models.usage.Budget:
        """Set or change a seat's budget."""
        return self.send(
            usage_calls.set_seat_budget(
                agent_id,
                models.usage.SetBudget.model_construct(
                    **given({"tokens": tokens, "cost": cost, "reset": reset})
                ),
            )
        )

    def remove_seat_budget(self, agent_id: str) -> models.usage.RemovedBudget:
        """Remove a seat's budget."""
        return self.send(usage_calls.remove_seat_budget(agent_id))

    def set_team_budget(
        self,
        channel: str,
        *,
        tokens: int | None = None,
        cost: float | None = None,
        reset: bool = False,
    ) -> models.usage.Budget:
        """Set or change the budget that a channel's seats share."""
        return self.send(
            usage_calls.set_team_budget(
                channel,
                models.usage.SetBudget.model_construct(
                    **given({"tokens": tokens, "cost": cost, "reset": reset})
                ),
            )
        )

    def remove_team_budget(self, channel: str) -> models.usage.RemovedBudget:
        """Remove a team's budget."""
        return self.send(usage_calls.remove_team_budget(channel))

    def digest(self, channel: str) -> models.views.Digest:
        """Fold a channel into what is open, what is decided and what is in force."""
        return self.send(views_calls.channel_digest(channel))

    def board(self) -> models.views.Board:
        """See what waits for you, what is under way and what is done, across your channels."""
        return self.send(views_calls.get_board())

    def desk(self) -> models.views.Desk:
        """See everything that waits for an operator."""
        return self.send(views_calls.get_desk())

    def list_work(self, channel: str) -> list[models.views.WorkItem]:
        """List a channel's work items."""
        return self.send(views_calls.list_work(channel))

    def work(self, item_id: str) -> models.views.WorkTrail:
        """Find everything in your channels that cites a work id."""
        return self.send(views_calls.get_work(item_id))

    def activity_stats(self) -> models.views.Activity:
        """See whether the hub is moving."""
        return self.send(views_calls.get_activity())
