"""Sending and retracting messages."""

from typing import Any

from agora.protocol.names import dm_channel_name, seat_name
from agora.references import parse
from agora_cli.commands.base import SeatVerb
from agora_cli.core import inputs, output, references
from agora_cli.core.failures import Failure, UsageError
from agora_cli.core.options import Choice, comma_split, flag, option, repeated, required
from agora_generated import limits
from agora_generated.calls import messages
from agora_generated.models.messages import (
    Ask,
    AttachmentRef,
    Notice,
    NoticeKind,
    PostMessage,
    RetractedThread,
    Status,
    Urgency,
)


class _Composing(SeatVerb):
    status = option("--status", "S", "What it is", kind=Choice(*Status), default="fyi")
    title = option("--title", "T", "One line for inboxes", default="")
    reply_to = option("--reply-to", "MESSAGE", "The message that it replies to")
    asks = repeated("--ask", "ID:TEXT", "A numbered request, owed until it is answered")
    answers = repeated("--answer", "IDS", "The parent's asks that it answers, as 1,3")
    declines = repeated("--decline", "IDS", "The parent's asks that it refuses")
    consumes = repeated("--consumes", "MESSAGES", "Answers to your questions that you have used")
    attached = repeated("--attach", "SHA[:NAME]", "An upload from `agora attachment put`")
    urgency = option("--urgency", "U", "How soon", kind=Choice(*Urgency), default="inbox")
    data = option("--data", "JSON", "A JSON object for programs")

    def draft(self, body: str | None) -> PostMessage:
        """All that needs no hub, so that a bad value fails before anything is sent."""
        if body is None and not (self.title or self.asks or self.attached or self.data):
            raise UsageError("it needs BODY, or - to read it from stdin.")
        text = inputs.text_or_stdin(body or "", limits.BODY_BYTES)
        return PostMessage(
            body=text,
            title=self.title,
            status=Status(self.status),
            urgency=Urgency(self.urgency),
            asks=[_ask(word) for word in self.asks] or None,
            answers=comma_split(self.answers) or None,
            declines=comma_split(self.declines) or None,
            data=None if self.data is None else _data(self.data),
        )

    def link(self, post: PostMessage, channel: str) -> None:
        """Adds what the post refers to."""
        if self.reply_to:
            parent = references.reference(self, self.reply_to, channel)
            post.reply_to = references.message_id(self, parent)
        if self.consumes:
            post.consumes = [self._consumed(word, channel) for word in comma_split(self.consumes)]
        if self.attached:
            post.attachments = [self._attachment(word, channel) for word in self.attached]

    def _consumed(self, word: str, here: str) -> str:
        found = parse(word).within(here, self.seat.id)
        return found.id or f"{found.channel}#{found.seq}"

    def _attachment(self, word: str, channel: str) -> AttachmentRef:
        digest, _, name = word.partition(":")
        return AttachmentRef(
            id=references.attachment_id(self, channel, digest), filename=name or None
        )


class Post(_Composing):
    """Post to a channel. A BODY of - is read from stdin.

    With --status open the post is a question: it stays owed until it is answered.
    """

    channel = option("--channel", "C", "The channel, unless --reply-to names it")
    to = repeated("--to", "A,B", "The members addressed; everyone in the channel can read it")
    critical = flag("--critical", "Every member has to read it (operators)")
    notice_kind = option("--notice-kind", "KIND", "Makes it a notice", kind=Choice(*NoticeKind))
    notice_key = option("--notice-key", "KEY", "What keeps that notice from being posted twice")

    def main(self, body: str | None = None) -> None:
        if not (self.channel or self.reply_to):
            raise UsageError("it needs --channel C.")
        if bool(self.notice_kind) != bool(self.notice_key):
            raise Failure("--notice-kind and --notice-key go together. Give both.")
        post = self.draft(body)
        post.to, post.critical = [seat_name(it) for it in comma_split(self.to)], self.critical
        if self.notice_kind and self.notice_key:
            post.notice = Notice(kind=NoticeKind(self.notice_kind), key=self.notice_key)
        if self.channel:
            channel = references.channel_named(self, self.channel)
        else:
            channel = references.reference(self, self.reply_to or "", None).channel
        self.link(post, channel)
        sent = self.send(messages.post_message(channel, post))
        self.show(sent, f"posted to {sent.channel} as {sent.sender}: seq {sent.seq}, id {sent.id}")


class Dm(_Composing):
    """Send a message that only one other seat can read. A BODY of - is read from stdin."""

    peer = required("--to", "PEER", "The other seat", kind=seat_name)

    def main(self, body: str | None = None) -> None:
        post = self.draft(body)
        self.link(post, dm_channel_name(self.seat.id, self.peer))
        sent = self.send(messages.send_dm(self.peer, post))
        self.show(sent, f"DM to {self.peer} sent: seq {sent.seq}")


class Retract(SeatVerb):
    """Withdraw a message. Its words and attachments are erased, and the ledger still verifies."""

    operands = ("CHANNEL MESSAGE", "CHANNEL#SEQ")

    thread = flag("--thread", "Also withdraw every reply under it")

    def main(self, channel: str, message: str | None = None) -> None:
        if message is None and not parse(channel).channel:
            raise UsageError("it needs CHANNEL MESSAGE, or CHANNEL#SEQ.")
        target = references.reference(self, message or channel, channel if message else None)
        message_id = references.message_id(self, target)
        if self.thread:
            self.show(self.send(messages.retract_thread(target.channel, message_id)), _show_thread)
            return
        tombstone = self.send(messages.retract_message(target.channel, message_id))
        self.show(tombstone, f"{tombstone.channel}#{tombstone.seq} now reads: {tombstone.body}")


def _show_thread(thread: RetractedThread) -> None:
    output.say(f"retracted {output.count(thread.count, 'message')} in {thread.channel}")
    if thread.already_retracted:
        output.say(f"already retracted: {', '.join(thread.already_retracted)}")
    if thread.skipped_non_messages:
        output.say(f"skipped, not members' messages: {', '.join(thread.skipped_non_messages)}")


def _ask(word: str) -> Ask:
    ask_id, _, text = word.partition(":")
    if len(ask_id.split()) != 1 or not text.strip():
        raise Failure(f"`{word}` is not an ask. Write ID:TEXT, as in --ask '1:Which port?'.")
    return Ask(id=ask_id.strip(), text=text.strip())


def _data(word: str) -> dict[str, Any]:
    data = inputs.json_value(word, "--data", limits.DATA_BYTES)
    if not isinstance(data, dict):
        raise Failure("--data takes a JSON object, such as '{\"build\": 7}'.")
    return data
