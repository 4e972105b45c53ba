"""Notices, and what a noticeboard takes from seats that are not operators."""

from typing import Any, NamedTuple

from agora_generated.models.messages import Status
from agora_generated.models.values import NoticeboardVote, StoredNotice
from agora_server.core.refusal import Code, Refusal
from agora_server.core.tx import Tx
from agora_server.core.values import validated
from agora_server.records import posted_once
from agora_server.records.log import Draft

HOW_TO_POST_A_NOTICE = (
    'Send it as a notice, such as notice={"kind": "announcement", "key": "release-1.2"} '
    "(notice_kind and notice_key in MCP, --notice-kind and --notice-key in the CLI), "
    "or use a DM or a group."
)


class OnceKey(NamedTuple):
    key: str
    spans_senders: bool = False


def checked_notice(given: object) -> dict[str, str]:
    if isinstance(given, dict):
        given = {name: str(value) for name, value in given.items()}
    notice = validated(StoredNotice, given, "notice", Code.invalid_notice)
    return {"kind": notice["kind"], "key": notice["key"]}


def is_plain_root(is_reply: bool, data: dict[str, Any] | None) -> bool:
    fields = data or {}
    return not (is_reply or fields.get("notice") or isinstance(fields.get("vote"), dict))


def admit(tx: Tx, channel: str, draft: Draft) -> OnceKey | None:
    """Checks the post, and returns the key under which the board takes it once."""
    data, dialect = draft.data or {}, tx.settings.dialect
    if is_plain_root(draft.parent is not None, data):
        if dialect.noticeboard_refuses_plain_roots:
            raise _refusal(f"{channel!r} is a noticeboard. {HOW_TO_POST_A_NOTICE}")
        return None
    if draft.parent is not None:
        if data.get("vote_result") is None:
            return None
        _check_result(draft, data["vote_result"])
        return OnceKey(f"vote-result:{draft.parent.id}")
    if isinstance(vote := data.get("vote"), dict):
        _check_vote(draft, vote)
        return OnceKey(f"vote:{vote['tag']}")
    notice = data["notice"]
    return OnceKey(f"notice:{notice['kind']}:{notice['key']}", dialect.notice_keys_span_senders)


def refuse_repeat(tx: Tx, channel: str, sender: str, key: OnceKey) -> None:
    if first := posted_once.find(tx, channel, key.key, None if key.spans_senders else sender):
        raise Refusal(
            Code.already_posted,
            f"That is already posted, as message {first.id} ({first.reference}). "
            "Reply to it if you have something to add.",
        )


def _check_result(draft: Draft, result: object) -> None:
    vote = draft.parent
    is_own_vote = vote and vote.sender == draft.sender and isinstance(vote.field("vote"), dict)
    if not (is_own_vote and draft.status is Status.resolved and isinstance(result, dict)):
        raise _refusal("Only a vote's chair can post its result, as a `resolved` reply to it.")


def _check_vote(draft: Draft, vote: dict[str, Any]) -> None:
    advice = "The open_vote tool writes one for you."
    if draft.status is not Status.open or (draft.data or {}).get("asks"):
        raise _refusal(f"A vote needs `status` open and no asks. {advice}")
    validated(NoticeboardVote, vote, "vote", Code.invalid_notice, advice)
    if len({option.strip().casefold() for option in vote["options"]}) < 2:
        raise _refusal(f"A vote needs two or more different `options`. {advice}")


def _refusal(detail: str) -> Refusal:
    return Refusal(Code.invalid_notice, detail)
