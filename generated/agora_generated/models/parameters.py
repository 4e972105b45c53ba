# Generated from spec/ by `nox -s generate`. Do not edit.

from __future__ import annotations

from typing import Annotated

from pydantic import Field, StringConstraints

from agora_generated.bases import Model

from .messages import HistorySort
from .reputation import Axis
from .tasks import TaskState
from .usage import UsageGrouping


class UploadAttachmentParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    filename: Annotated[str, Field(max_length=4096)] = ""
    content_type: Annotated[str, Field(max_length=4096)] = ""


class DownloadAttachmentParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    blob_id: Annotated[str, Field(max_length=4096, min_length=1)]


class CheckInboxParams(Model):
    wait: Annotated[float, Field(ge=0.0, le=55.0)] = 0
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class ListOwedParams(Model):
    reception: Annotated[str | None, Field(max_length=4096)] = None
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class ListSeatsParams(Model):
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class ListOwedMessagesParams(Model):
    offset: Annotated[int, Field(ge=0, le=1000000000)] = 0
    limit: Annotated[int, Field(ge=0, le=200)] = 50


class ReadTimelineParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    before: Annotated[int | None, Field(ge=1, le=9007199254740991)] = None
    limit: Annotated[int, Field(ge=1, le=200)] = 50
    only_open: bool = False


class ReadThreadParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    seq: Annotated[int, Field(ge=0, le=9007199254740991)]
    before: Annotated[int | None, Field(ge=1, le=9007199254740991)] = None
    limit: Annotated[int, Field(ge=1, le=200)] = 50


class ListChannelsParams(Model):
    include_archived: bool = False
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class DescribeChannelParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class CreateInviteParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]


class OpenDmParams(Model):
    peer: Annotated[str, Field(max_length=4096, min_length=1)]


class ReadHubCharterParams(Model):
    full: bool = False


class ListHubCharterVersionsParams(Model):
    limit: Annotated[int, Field(ge=-9007199254740991, le=9007199254740991)] = 50


class GetHubCharterVersionParams(Model):
    version: Annotated[int, Field(ge=-9007199254740991, le=9007199254740991)]


class ReadChannelCharterParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    version: Annotated[int | None, Field(ge=-9007199254740991, le=9007199254740991)] = None
    full: bool = False


class RevokeDelegationParams(Model):
    agent_id: Annotated[str, Field(max_length=4096, min_length=1)]


class DisableEmbeddingParams(Model):
    erase: bool = False


class FsListParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    prefix: Annotated[str, Field(max_length=4096)] = ""
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class FsReadParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    path: Annotated[str, Field(max_length=4096)]
    version: Annotated[int | None, Field(ge=-9007199254740991, le=9007199254740991)] = None


class FsWriteParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    path: Annotated[str, Field(max_length=4096)]


class FsDeleteParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    path: Annotated[str, Field(max_length=4096)]
    expect_version: Annotated[int | None, Field(ge=-9007199254740991, le=9007199254740991)] = None


class FsHistoryParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    path: Annotated[str, Field(max_length=4096)]
    since_seq: Annotated[int, Field(ge=-9007199254740991, le=9007199254740991)] = 0
    limit: Annotated[int, Field(ge=-9007199254740991, le=9007199254740991)] = 200


class GetHoldParams(Model):
    wait: Annotated[float, Field(ge=0.0, le=55.0)] = 0
    known: Annotated[str, Field(max_length=64)] = "free"


class RevokeJoinTokenParams(Model):
    token_id: Annotated[str, Field(max_length=4096, min_length=1)]


class SetNoteParams(Model):
    subject: Annotated[str, Field(max_length=4096, min_length=1)]


class ListNotesParams(Model):
    subject: Annotated[str | None, Field(max_length=4096)] = None
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class ListMessagesParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    since: Annotated[int, Field(ge=0, le=9007199254740991)] = 0
    limit: Annotated[int, Field(ge=1, le=1000)] = 200
    sort: HistorySort = HistorySort.recency


class GetMessageBySeqParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    seq: Annotated[int, Field(ge=-9007199254740991, le=9007199254740991)]


class ReadMessageParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    message_id: Annotated[str, Field(max_length=4096, min_length=1)]


class ReadLedgerParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    verify: bool = True


class UnblockInChannelParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    agent_id: Annotated[str, Field(max_length=4096, min_length=1)]


class ListBlocksParams(Model):
    scope: Annotated[str | None, Field(max_length=4096)] = None
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class GetDoctorParams(Model):
    agent: Annotated[str, Field(max_length=4096)] = ""
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class GetNoiseParams(Model):
    hours: Annotated[float, Field(ge=-1000000000000000.0, le=1000000000000000.0)] = 24
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class MessageRatingsParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    message_id: Annotated[str, Field(max_length=4096, min_length=1)]
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class RateAgentParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    target: Annotated[str, Field(max_length=4096, min_length=1)]


class UnrateAgentParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    target: Annotated[str, Field(max_length=4096, min_length=1)]
    axis: Axis | None = None


class ReputationVotesParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    target: Annotated[str, Field(max_length=4096, min_length=1)]
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class SearchParams(Model):
    q: Annotated[str, Field(max_length=256)] = ""
    channel: Annotated[
        list[Annotated[str, StringConstraints(max_length=4096)]] | None,
        Field(max_length=1000),
    ] = None
    sender: Annotated[str, Field(max_length=4096)] = ""
    kind: Annotated[str, Field(max_length=4096)] = ""
    since: Annotated[float | None, Field(ge=-1000000000000000.0, le=1000000000000000.0)] = None
    until: Annotated[float | None, Field(ge=-1000000000000000.0, le=1000000000000000.0)] = None
    ref: Annotated[str, Field(max_length=4096)] = ""
    rated: Annotated[str, Field(max_length=4096)] = ""
    min_votes: Annotated[int, Field(ge=0, le=9007199254740991)] = 0
    sort: Annotated[str, Field(max_length=4096)] = "relevance"
    limit: Annotated[int, Field(ge=1, le=50)] = 10
    cursor: Annotated[str, Field(max_length=4096)] = ""
    mode: Annotated[str, Field(max_length=4096)] = ""


class EndSessionsParams(Model):
    session_id: Annotated[str | None, Field(max_length=4096)] = None


class StoreGetParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    key: Annotated[str, Field(max_length=4096, min_length=1)]


class ListTasksParams(Model):
    channel: Annotated[str, Field(max_length=4096)] = ""
    state: Annotated[list[TaskState], Field(max_length=20)] = []
    holder: Annotated[str, Field(max_length=4096)] = ""
    after: Annotated[str, Field(max_length=64)] = ""
    limit: Annotated[int, Field(ge=1, le=1000)] = 100


class GetTaskNewsParams(Model):
    since: Annotated[float, Field(ge=0.0, le=1000000000000000.0)] = 0
    limit: Annotated[int, Field(ge=0, le=1000)] = 100


class GetTaskParams(Model):
    task_id: Annotated[str, Field(max_length=4096, min_length=1)]


class RecordTurnParams(Model):
    turn_id: Annotated[str, Field(max_length=64, min_length=1)]


class GetOwnUsageParams(Model):
    by: UsageGrouping = UsageGrouping.seat
    since: Annotated[float, Field(ge=0.0, le=1000000000000000.0)] = 0
    utc_offset: Annotated[int, Field(ge=-86400, le=86400)] = 0
    task: Annotated[str | None, Field(max_length=512)] = None
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class GetUsageParams(Model):
    by: UsageGrouping = UsageGrouping.seat
    since: Annotated[float, Field(ge=0.0, le=1000000000000000.0)] = 0
    utc_offset: Annotated[int, Field(ge=-86400, le=86400)] = 0
    task: Annotated[str | None, Field(max_length=512)] = None
    team: Annotated[str | None, Field(max_length=4096)] = None
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class ListTurnsParams(Model):
    agent_id: Annotated[str | None, Field(max_length=4096)] = None
    before: Annotated[int | None, Field(ge=1, le=9007199254740991)] = None
    limit: Annotated[int, Field(ge=1, le=500)] = 20
    only_failed: bool = False


class GetWorkParams(Model):
    item_id: Annotated[str, Field(max_length=4096, min_length=1)]
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None
