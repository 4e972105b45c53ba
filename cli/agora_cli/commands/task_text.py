"""Tasks, as a person reads them."""

from agora.backlog import hold_up
from agora.protocol.text import elide
from agora_cli.core import output
from agora_generated.models import tasks as wire

_ORDER = ("blocked", "review", "active", "ready", "waiting", "done", "cancelled")
_TITLE_CHARS = 70


def headline(task: wire.Task) -> str:
    holder = f" ({task.holder})" if task.holder else ""
    state = "in review" if task.state == "review" else task.state
    return output.flat(": ".join(filter(None, [f"{task.id} is {state}{holder}", hold_up(task)])))


def tally(counts: wire.TaskCounts) -> str:
    return ", ".join(f"{counts[state]:,} {state}" for state in _ORDER if counts[state])


def show_page(page: wire.TaskPage) -> None:
    if page.tasks:
        rows = [
            (
                *(it.id, it.channel, it.state, it.priority, it.holder or it.assignee),
                *(elide(it.title, _TITLE_CHARS), hold_up(it)),
            )
            for it in sorted(page.tasks, key=lambda it: _ORDER.index(it.state))
        ]
        output.table(("task", "channel", "state", "priority", "seat", "title", ""), rows)
    if counts := tally(page.counts):
        output.say("" if page.tasks else "No task matches. ", f"In all: {counts}.")
    else:
        output.say("No tasks. Add one with `agora task add TITLE`.")


def show_detail(task: wire.TaskDetail) -> None:
    output.say(output.bold(output.flat(task.title)))
    output.say(headline(task))
    facts = {
        "channel": task.channel,
        "priority": str(task.priority),
        "added": f"{output.date(task.created_at)} by {task.created_by}",
        "assignee": task.assignee,
        "reviewer": task.reviewer,
        "paths": ", ".join(task.paths),
        "overlaps": ", ".join(task.overlaps),
        "needed by": ", ".join(task.needed_by),
        "commit": task.commit,
        "landed as": task.landed_commit,
    }
    output.table((), [("", name, value) for name, value in facts.items() if value])
    _text("description", task.body)
    _text("to deal with", task.feedback)
    _text("summary", task.summary)
    if task.needed:
        output.say("\n", output.bold("needs"))
        output.table((), [("", it.id, it.state, it.title, it.summary) for it in task.needed])
    if task.history:
        output.say("\n", output.bold("history"))
        rows = [
            (
                *("", output.date(it.at), f"attempt {it.attempt}" if it.attempt else ""),
                *(it.kind.replace("_", " "), it.seat, elide(it.text, 200)),
            )
            for it in task.history
        ]
        output.table((), rows)


def show_settings(settings: wire.TaskSettings) -> None:
    rows = [
        ("lease", f"{settings.lease_minutes:g} minutes"),
        ("reviewer", settings.reviewer or "none"),
        ("non-takers", ", ".join(settings.non_takers) or "none"),
        ("done", "once landed" if settings.landing else "once finished and approved"),
    ]
    output.table((), rows)


def _text(heading: str, text: str) -> None:
    if text:
        output.say("\n", output.bold(heading))
        for line in text.splitlines():
            output.say(f"  {line}".rstrip())
