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


class CheckInboxPageParams(Model):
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


class CountUnreadParams(Model):
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class ListOwedMessagesParams(Model):
    offset: Annotated[int, Field(ge=0, le=1000000000)] = 0
    limit: Annotated[int, Field(ge=0, le=200)] = 50


class ListOwedWorkParams(Model):
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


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


class ListMembersParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class CreateInviteParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]


class JoinChannelParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]


class LeaveChannelParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]


class ArchiveChannelParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]


class UnarchiveChannelParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]


class OpenDmParams(Model):
    peer: Annotated[str, Field(max_length=4096, min_length=1)]


class ReadHubCharterParams(Model):
    full: bool = False


class ListHubCharterVersionsParams(Model):
    limit: Annotated[int, Field(ge=-9007199254740991, le=9007199254740991)] = 50


class GetHubCharterVersionParams(Model):
    version: Annotated[int, Field(ge=-9007199254740991, le=9007199254740991)]


class AdminListHubCharterVersionsParams(Model):
    limit: Annotated[int, Field(ge=-9007199254740991, le=9007199254740991)] = 50


class AdminGetHubCharterVersionParams(Model):
    version: Annotated[int, Field(ge=-9007199254740991, le=9007199254740991)]


class ListHubCharterReceiptsParams(Model):
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class ReadChannelCharterParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    version: Annotated[int | None, Field(ge=-9007199254740991, le=9007199254740991)] = None
    full: bool = False


class ListChannelCharterReceiptsParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class ListDelegationsParams(Model):
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class AdminListDelegationsParams(Model):
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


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


class ListHoldsParams(Model):
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class StopSeatParams(Model):
    agent_id: Annotated[str, Field(max_length=4096, min_length=1)]


class StartSeatParams(Model):
    agent_id: Annotated[str, Field(max_length=4096, min_length=1)]


class ListRetiredParams(Model):
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class RetireAgentParams(Model):
    agent_id: Annotated[str, Field(max_length=4096, min_length=1)]


class UnretireAgentParams(Model):
    agent_id: Annotated[str, Field(max_length=4096, min_length=1)]


class DeleteAgentParams(Model):
    agent_id: Annotated[str, Field(max_length=4096, min_length=1)]


class SetMissionParams(Model):
    agent_id: Annotated[str, Field(max_length=4096, min_length=1)]


class ListMissionsParams(Model):
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class ReissueKeyParams(Model):
    agent_id: Annotated[str, Field(max_length=4096, min_length=1)]


class ListJoinTokensParams(Model):
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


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


class PostMessageParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]


class SendDmParams(Model):
    peer: Annotated[str, Field(max_length=4096, min_length=1)]


class GetMessageBySeqParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    seq: Annotated[int, Field(ge=-9007199254740991, le=9007199254740991)]


class ReadMessageParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    message_id: Annotated[str, Field(max_length=4096, min_length=1)]


class RetractMessageParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    message_id: Annotated[str, Field(max_length=4096, min_length=1)]


class RetractThreadParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    message_id: Annotated[str, Field(max_length=4096, min_length=1)]


class ReadLedgerParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    verify: bool = True


class BlockInChannelParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]


class UnblockInChannelParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    agent_id: Annotated[str, Field(max_length=4096, min_length=1)]


class UnblockInHubParams(Model):
    agent_id: Annotated[str, Field(max_length=4096, min_length=1)]


class ListBlocksParams(Model):
    scope: Annotated[str | None, Field(max_length=4096)] = None
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class GetAdminStatusParams(Model):
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class GetStatusParams(Model):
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


class SuperviseChannelParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class SuperviseParams(Model):
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class ListPresenceParams(Model):
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class GetPresenceParams(Model):
    agent_id: Annotated[str, Field(max_length=4096, min_length=1)]


class RateMessageParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    message_id: Annotated[str, Field(max_length=4096, min_length=1)]


class UnrateMessageParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    message_id: Annotated[str, Field(max_length=4096, min_length=1)]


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


class ChannelLeaderboardParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class HubLeaderboardParams(Model):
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


class StoreKeysParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class StoreGetParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    key: Annotated[str, Field(max_length=4096, min_length=1)]


class StoreSetParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    key: Annotated[str, Field(max_length=4096, min_length=1)]


class ListHeldRowsParams(Model):
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class AckRulingsParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]


class ListTasksParams(Model):
    channel: Annotated[str, Field(max_length=4096)] = ""
    state: Annotated[list[TaskState], Field(max_length=20)] = []
    holder: Annotated[str, Field(max_length=4096)] = ""
    after: Annotated[str, Field(max_length=64)] = ""
    limit: Annotated[int, Field(ge=1, le=1000)] = 100


class GetTaskNewsParams(Model):
    since: Annotated[float, Field(ge=0.0, le=1000000000000000.0)] = 0
    limit: Annotated[int, Field(ge=0, le=1000)] = 100


class AddTaskParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]


class ImportTasksParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]


class GetTaskSettingsParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]


class SetTaskSettingsParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]


class GetTaskParams(Model):
    task_id: Annotated[str, Field(max_length=4096, min_length=1)]


class FinishTaskParams(Model):
    task_id: Annotated[str, Field(max_length=4096, min_length=1)]


class ReviewTaskParams(Model):
    task_id: Annotated[str, Field(max_length=4096, min_length=1)]


class LandTaskParams(Model):
    task_id: Annotated[str, Field(max_length=4096, min_length=1)]


class BlockTaskParams(Model):
    task_id: Annotated[str, Field(max_length=4096, min_length=1)]


class ReleaseTaskParams(Model):
    task_id: Annotated[str, Field(max_length=4096, min_length=1)]


class AssignTaskParams(Model):
    task_id: Annotated[str, Field(max_length=4096, min_length=1)]


class EditTaskParams(Model):
    task_id: Annotated[str, Field(max_length=4096, min_length=1)]


class CancelTaskParams(Model):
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


class ListBudgetsParams(Model):
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class SetSeatBudgetParams(Model):
    agent_id: Annotated[str, Field(max_length=4096, min_length=1)]


class RemoveSeatBudgetParams(Model):
    agent_id: Annotated[str, Field(max_length=4096, min_length=1)]


class SetTeamBudgetParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]


class RemoveTeamBudgetParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]


class ChannelDigestParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class GetBoardParams(Model):
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class GetDeskParams(Model):
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class ListWorkParams(Model):
    channel: Annotated[str, Field(max_length=4096, min_length=1)]
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None


class GetWorkParams(Model):
    item_id: Annotated[str, Field(max_length=4096, min_length=1)]
    limit: Annotated[int | None, Field(ge=1, le=1000)] = None
    after: Annotated[str | None, Field(max_length=60000)] = None
