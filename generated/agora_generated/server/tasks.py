# Generated from spec/ by `nox -s generate`. Do not edit.
"""What a hub implements for the tasks domain, and the routes that lead there."""

from typing import Protocol, TypeVar

from agora_generated.models.parameters import (
    CreateInviteParams,
    GetTaskNewsParams,
    GetTaskParams,
    ListTasksParams,
)
from agora_generated.models.tasks import (
    AddedTask,
    AssignTask,
    BlockTask,
    CancelTask,
    EditTask,
    FinishTask,
    ImportedTasks,
    LandTask,
    MyTasks,
    NewTask,
    ReleaseTask,
    ReviewTask,
    TakenTask,
    TakeTask,
    TaskDetail,
    TaskImport,
    TaskLeases,
    TaskNews,
    TaskPage,
    TaskSettings,
    TaskSettingsChange,
    TaskState,
)
from agora_generated.runtime import Route

SeatT = TypeVar("SeatT", contravariant=True)
TxT = TypeVar("TxT", contravariant=True)


class TasksApi(Protocol[SeatT, TxT]):
    def list_tasks(
        self,
        tx: TxT,
        seat: SeatT,
        /,
        *,
        channel: str,
        state: list[TaskState],
        holder: str,
        after: str,
        limit: int,
    ) -> TaskPage:
        """List the tasks of one channel, or of all yours."""

    def get_task_news(self, tx: TxT, seat: SeatT, /, *, since: float, limit: int) -> TaskNews:
        """Say what became of your channels' tasks since a time."""

    def my_tasks(self, tx: TxT, seat: SeatT, /) -> MyTasks:
        """See what you hold, have to review and could take, across your channels."""

    def take_task(self, tx: TxT, seat: SeatT, /, *, body: TakeTask) -> TakenTask:
        """Take the best ready task, or a given one."""

    def keep_tasks_alive(self, tx: TxT, seat: SeatT, /) -> TaskLeases:
        """Keep the leases on your tasks."""

    def add_task(self, tx: TxT, seat: SeatT, /, *, channel: str, body: NewTask) -> AddedTask:
        """Add a task."""

    def import_tasks(
        self, tx: TxT, seat: SeatT, /, *, channel: str, body: TaskImport
    ) -> ImportedTasks:
        """Add many tasks, all or none."""

    def get_task_settings(self, tx: TxT, seat: SeatT, /, *, channel: str) -> TaskSettings:
        """Read a channel's settings for tasks."""

    def set_task_settings(
        self, tx: TxT, seat: SeatT, /, *, channel: str, body: TaskSettingsChange
    ) -> TaskSettings:
        """Change a channel's settings for tasks."""

    def get_task(self, tx: TxT, seat: SeatT, /, *, task_id: str) -> TaskDetail:
        """Read a task, with its attempts and what it needs."""

    def finish_task(self, tx: TxT, seat: SeatT, /, *, task_id: str, body: FinishTask) -> TaskDetail:
        """Finish a task that you hold."""

    def review_task(self, tx: TxT, seat: SeatT, /, *, task_id: str, body: ReviewTask) -> TaskDetail:
        """Approve a finished task, or ask for changes."""

    def land_task(self, tx: TxT, seat: SeatT, /, *, task_id: str, body: LandTask) -> TaskDetail:
        """Report that a task has landed, or hand it back."""

    def block_task(self, tx: TxT, seat: SeatT, /, *, task_id: str, body: BlockTask) -> TaskDetail:
        """Put a question to a seat, and wait for the answer."""

    def release_task(
        self, tx: TxT, seat: SeatT, /, *, task_id: str, body: ReleaseTask
    ) -> TaskDetail:
        """Give a task back, or let a stuck one be tried again."""

    def assign_task(self, tx: TxT, seat: SeatT, /, *, task_id: str, body: AssignTask) -> TaskDetail:
        """Keep a task for one seat, or for none."""

    def edit_task(self, tx: TxT, seat: SeatT, /, *, task_id: str, body: EditTask) -> TaskDetail:
        """Change a task."""

    def cancel_task(self, tx: TxT, seat: SeatT, /, *, task_id: str, body: CancelTask) -> TaskDetail:
        """Cancel a task."""


ROUTES = (
    Route(
        "tasks",
        "list_tasks",
        "GET",
        "/tasks",
        access="seat",
        returns=TaskPage,
        retry="safe",
        writes=False,
        parameters=ListTasksParams,
        query=("channel", "state", "holder", "after", "limit"),
        repeated=("state",),
    ),
    Route(
        "tasks",
        "get_task_news",
        "GET",
        "/task-news",
        access="seat",
        returns=TaskNews,
        retry="safe",
        writes=False,
        parameters=GetTaskNewsParams,
        query=("since", "limit"),
    ),
    Route(
        "tasks",
        "my_tasks",
        "GET",
        "/me/tasks",
        access="seat",
        returns=MyTasks,
        retry="safe",
        writes=False,
    ),
    Route(
        "tasks",
        "take_task",
        "POST",
        "/me/tasks/take",
        access="seat",
        returns=TakenTask,
        retry="keyed",
        writes=True,
        body=TakeTask,
        body_required=False,
    ),
    Route(
        "tasks",
        "keep_tasks_alive",
        "POST",
        "/me/tasks/keep-alive",
        access="seat",
        returns=TaskLeases,
        retry="safe",
        writes=True,
    ),
    Route(
        "tasks",
        "add_task",
        "POST",
        "/channels/{channel}/tasks",
        access="seat",
        returns=AddedTask,
        retry="keyed",
        writes=True,
        parameters=CreateInviteParams,
        body=NewTask,
        body_required=True,
    ),
    Route(
        "tasks",
        "import_tasks",
        "POST",
        "/channels/{channel}/task-imports",
        access="seat",
        returns=ImportedTasks,
        retry="keyed",
        writes=True,
        parameters=CreateInviteParams,
        body=TaskImport,
        body_required=True,
    ),
    Route(
        "tasks",
        "get_task_settings",
        "GET",
        "/channels/{channel}/task-settings",
        access="seat",
        returns=TaskSettings,
        retry="safe",
        writes=False,
        parameters=CreateInviteParams,
    ),
    Route(
        "tasks",
        "set_task_settings",
        "PUT",
        "/channels/{channel}/task-settings",
        access="seat",
        returns=TaskSettings,
        retry="safe",
        writes=True,
        parameters=CreateInviteParams,
        body=TaskSettingsChange,
        body_required=True,
    ),
    Route(
        "tasks",
        "get_task",
        "GET",
        "/tasks/{task_id}",
        access="seat",
        returns=TaskDetail,
        retry="safe",
        writes=False,
        parameters=GetTaskParams,
    ),
    Route(
        "tasks",
        "finish_task",
        "POST",
        "/tasks/{task_id}/finish",
        access="seat",
        returns=TaskDetail,
        retry="keyed",
        writes=True,
        parameters=GetTaskParams,
        body=FinishTask,
        body_required=True,
    ),
    Route(
        "tasks",
        "review_task",
        "POST",
        "/tasks/{task_id}/review",
        access="seat",
        returns=TaskDetail,
        retry="keyed",
        writes=True,
        parameters=GetTaskParams,
        body=ReviewTask,
        body_required=True,
    ),
    Route(
        "tasks",
        "land_task",
        "POST",
        "/tasks/{task_id}/land",
        access="seat",
        returns=TaskDetail,
        retry="safe",
        writes=True,
        parameters=GetTaskParams,
        body=LandTask,
        body_required=True,
    ),
    Route(
        "tasks",
        "block_task",
        "POST",
        "/tasks/{task_id}/block",
        access="seat",
        returns=TaskDetail,
        retry="keyed",
        writes=True,
        parameters=GetTaskParams,
        body=BlockTask,
        body_required=True,
    ),
    Route(
        "tasks",
        "release_task",
        "POST",
        "/tasks/{task_id}/release",
        access="seat",
        returns=TaskDetail,
        retry="keyed",
        writes=True,
        parameters=GetTaskParams,
        body=ReleaseTask,
        body_required=False,
    ),
    Route(
        "tasks",
        "assign_task",
        "POST",
        "/tasks/{task_id}/assign",
        access="seat",
        returns=TaskDetail,
        retry="keyed",
        writes=True,
        parameters=GetTaskParams,
        body=AssignTask,
        body_required=True,
    ),
    Route(
        "tasks",
        "edit_task",
        "POST",
        "/tasks/{task_id}/edit",
        access="seat",
        returns=TaskDetail,
        retry="keyed",
        writes=True,
        parameters=GetTaskParams,
        body=EditTask,
        body_required=True,
    ),
    Route(
        "tasks",
        "cancel_task",
        "POST",
        "/tasks/{task_id}/cancel",
        access="seat",
        returns=TaskDetail,
        retry="keyed",
        writes=True,
        parameters=GetTaskParams,
        body=CancelTask,
        body_required=False,
    ),
)
