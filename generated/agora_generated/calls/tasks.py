# Generated from spec/ by `nox -s generate`. Do not edit.
"""Client calls of the tasks domain. They do no I/O: hand one to a transport."""

from __future__ import annotations

from agora_generated import models
from agora_generated.runtime import Call


def list_tasks(
    *,
    channel: str | None = None,
    state: list[models.tasks.TaskState] | list[str] | None = None,
    holder: str | None = None,
    after: str | None = None,
    limit: int | None = None,
) -> Call[models.tasks.TaskPage]:
    """List the tasks of one channel, or of all yours."""
    return Call(
        "list_tasks",
        "GET",
        "/tasks",
        returns=lambda: models.tasks.TaskPage,
        retry="safe",
        query={
            "channel": channel,
            "state": state,
            "holder": holder,
            "after": after,
            "limit": limit,
        },
    )


def get_task_news(
    *, since: float | None = None, limit: int | None = None
) -> Call[models.tasks.TaskNews]:
    """Say what became of your channels' tasks since a time."""
    return Call(
        "get_task_news",
        "GET",
        "/task-news",
        returns=lambda: models.tasks.TaskNews,
        retry="safe",
        query={"since": since, "limit": limit},
    )


def my_tasks() -> Call[models.tasks.MyTasks]:
    """See what you hold, have to review and could take, across your channels."""
    return Call(
        "my_tasks",
        "GET",
        "/me/tasks",
        returns=lambda: models.tasks.MyTasks,
        retry="safe",
    )


def take_task(
    body: models.tasks.TakeTask | None = None,
) -> Call[models.tasks.TakenTask]:
    """Take the best ready task, or a given one."""
    return Call(
        "take_task",
        "POST",
        "/me/tasks/take",
        returns=lambda: models.tasks.TakenTask,
        retry="keyed",
        body=body,
    )


def keep_tasks_alive() -> Call[models.tasks.TaskLeases]:
    """Keep the leases on your tasks."""
    return Call(
        "keep_tasks_alive",
        "POST",
        "/me/tasks/keep-alive",
        returns=lambda: models.tasks.TaskLeases,
        retry="safe",
    )


def add_task(
    channel: str,
    body: models.tasks.NewTask,
) -> Call[models.tasks.AddedTask]:
    """Add a task."""
    return Call(
        "add_task",
        "POST",
        "/channels/{channel}/tasks",
        returns=lambda: models.tasks.AddedTask,
        retry="keyed",
        path_values={"channel": channel},
        body=body,
    )


def import_tasks(
    channel: str,
    body: models.tasks.TaskImport,
) -> Call[models.tasks.ImportedTasks]:
    """Add many tasks, all or none."""
    return Call(
        "import_tasks",
        "POST",
        "/channels/{channel}/task-imports",
        returns=lambda: models.tasks.ImportedTasks,
        retry="keyed",
        path_values={"channel": channel},
        body=body,
    )


def get_task_settings(
    channel: str,
) -> Call[models.tasks.TaskSettings]:
    """Read a channel's settings for tasks."""
    return Call(
        "get_task_settings",
        "GET",
        "/channels/{channel}/task-settings",
        returns=lambda: models.tasks.TaskSettings,
        retry="safe",
        path_values={"channel": channel},
    )


def set_task_settings(
    channel: str,
    body: models.tasks.TaskSettingsChange,
) -> Call[models.tasks.TaskSettings]:
    """Change a channel's settings for tasks."""
    return Call(
        "set_task_settings",
        "PUT",
        "/channels/{channel}/task-settings",
        returns=lambda: models.tasks.TaskSettings,
        retry="safe",
        path_values={"channel": channel},
        body=body,
    )


def get_task(
    task_id: str,
) -> Call[models.tasks.TaskDetail]:
    """Read a task, with its attempts and what it needs."""
    return Call(
        "get_task",
        "GET",
        "/tasks/{task_id}",
        returns=lambda: models.tasks.TaskDetail,
        retry="safe",
        path_values={"task_id": task_id},
    )


def finish_task(
    task_id: str,
    body: models.tasks.FinishTask,
) -> Call[models.tasks.TaskDetail]:
    """Finish a task that you hold."""
    return Call(
        "finish_task",
        "POST",
        "/tasks/{task_id}/finish",
        returns=lambda: models.tasks.TaskDetail,
        retry="keyed",
        path_values={"task_id": task_id},
        body=body,
    )


def review_task(
    task_id: str,
    body: models.tasks.ReviewTask,
) -> Call[models.tasks.TaskDetail]:
    """Approve a finished task, or ask for changes."""
    return Call(
        "review_task",
        "POST",
        "/tasks/{task_id}/review",
        returns=lambda: models.tasks.TaskDetail,
        retry="keyed",
        path_values={"task_id": task_id},
        body=body,
    )


def land_task(
    task_id: str,
    body: models.tasks.LandTask,
) -> Call[models.tasks.TaskDetail]:
    """Report that a task has landed, or hand it back."""
    return Call(
        "land_task",
        "POST",
        "/tasks/{task_id}/land",
        returns=lambda: models.tasks.TaskDetail,
        retry="safe",
        path_values={"task_id": task_id},
        body=body,
    )


def block_task(
    task_id: str,
    body: models.tasks.BlockTask,
) -> Call[models.tasks.TaskDetail]:
    """Put a question to a seat, and wait for the answer."""
    return Call(
        "block_task",
        "POST",
        "/tasks/{task_id}/block",
        returns=lambda: models.tasks.TaskDetail,
        retry="keyed",
        path_values={"task_id": task_id},
        body=body,
    )


def release_task(
    task_id: str,
    body: models.tasks.ReleaseTask | None = None,
) -> Call[models.tasks.TaskDetail]:
    """Give a task back, or let a stuck one be tried again."""
    return Call(
        "release_task",
        "POST",
        "/tasks/{task_id}/release",
        returns=lambda: models.tasks.TaskDetail,
        retry="keyed",
        path_values={"task_id": task_id},
        body=body,
    )


def assign_task(
    task_id: str,
    body: models.tasks.AssignTask,
) -> Call[models.tasks.TaskDetail]:
    """Keep a task for one seat, or for none."""
    return Call(
        "assign_task",
        "POST",
        "/tasks/{task_id}/assign",
        returns=lambda: models.tasks.TaskDetail,
        retry="keyed",
        path_values={"task_id": task_id},
        body=body,
    )


def edit_task(
    task_id: str,
    body: models.tasks.EditTask,
) -> Call[models.tasks.TaskDetail]:
    """Change a task."""
    return Call(
        "edit_task",
        "POST",
        "/tasks/{task_id}/edit",
        returns=lambda: models.tasks.TaskDetail,
        retry="keyed",
        path_values={"task_id": task_id},
        body=body,
    )


def cancel_task(
    task_id: str,
    body: models.tasks.CancelTask | None = None,
) -> Call[models.tasks.TaskDetail]:
    """Cancel a task."""
    return Call(
        "cancel_task",
        "POST",
        "/tasks/{task_id}/cancel",
        returns=lambda: models.tasks.TaskDetail,
        retry="keyed",
        path_values={"task_id": task_id},
        body=body,
    )
