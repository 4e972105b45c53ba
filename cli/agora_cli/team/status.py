"""`agora team status`. What the hub knows is left out while it is down."""

import time
from dataclasses import asdict, dataclass

from agora.backlog import HELD_STATES
from agora.errors import Error
from agora.protocol.amounts import dollars
from agora_cli.core import output
from agora_cli.team import log
from agora_cli.team.site import Site
from agora_generated.calls import holds, tasks, usage
from agora_generated.models.tasks import Task, TaskCounts
from agora_generated.models.usage import Budget

_COLOURS = {log.FAILING: output.bad, log.WORKING: output.good, "held": output.caution}


@dataclass(frozen=True)
class SeatStatus:
    id: str
    role: str
    harness: str | None
    state: str
    detail: str
    since: float | None


@dataclass
class Status:
    channel: str
    pid: int | None
    branch: str
    base: str
    unmerged_commits: int
    kept_branches: list[str]
    seats: list[SeatStatus]
    base_conflicts: bool = False
    hub_error: str | None = None
    counts: TaskCounts | None = None
    tasks: list[Task] | None = None
    budgets: list[Budget] | None = None

    def as_json(self) -> object:
        return vars(self) | {"seats": [asdict(it) for it in self.seats]}


def gather(site: Site) -> Status:
    team, branches, pid = site.team, site.branches, site.folder.supervisor.holder()
    landed, base = branches.tip(branches.trunk), branches.tip(site.base)
    is_ahead = landed and base and branches.changed(branches.fork(base), landed)
    ahead = branches.count(landed, base) if landed and base and is_ahead else 0
    kept = [f"{branches.trunk}.kept/{name}" for name in branches.listed("kept")]
    status = Status(team.channel, pid, branches.trunk, site.base, ahead, kept, [])
    status.base_conflicts = bool(landed and base and branches.merge(landed, base).conflicts)
    states = log.states(site.folder) if pid else {}
    hub = site.hub(team.operator)
    try:
        status.counts = hub.send(tasks.list_tasks(channel=team.channel, limit=1)).counts
        status.tasks = site.tasks(hub, *HELD_STATES)
        ours = {("team", team.channel), *(("seat", name) for name in team.seats)}
        budgets = hub.send(usage.list_budgets())
        status.budgets = [it for it in budgets if (it.scope, it.name) in ours]
        for held in hub.send(holds.list_holds()):
            is_heeded = held.seat in team.seats or (held.seat, held.state) == (
                team.queue,
                "stopped",
            )
            if is_heeded and held.seat in states and states[held.seat].word != log.WORKING:
                states[held.seat] = log.State("held", held.holds[0].detail, held.holds[0].since)
    except Error as error:
        status.hub_error = str(error)
    rows = [(name, str(seat.role), seat.harness) for name, seat in team.seats.items()]
    for name, role, harness in [*rows, (team.queue, "merge queue", None)]:
        word, detail, since = states.get(name) or (log.STARTING if pid else "down", "", None)
        status.seats.append(SeatStatus(name, role, harness, word, detail, since))
    return status


def show(status: Status) -> None:
    if status.pid:
        output.say(
            f"The team {status.channel} is ", output.good("up"), f", as process {status.pid}."
        )
    else:
        output.say(f"The team {status.channel} is down. `agora team up` starts it.")
    output.say()
    output.table(("seat", "role", "harness", "state", "for", ""), map(_seat_row, status.seats))
    if status.tasks:
        output.say()
        rows = [(it.id, _task_state(it), it.holder, it.title) for it in status.tasks]
        output.table(("task", "state", "holder", "title"), rows)
    output.say()
    output.table((), _facts(status))


def _seat_row(seat: SeatStatus) -> tuple[object, ...]:
    state = _COLOURS.get(seat.state, output.dim)(seat.state)
    lasted = output.span(time.time() - seat.since) if seat.since else ""
    return seat.id, seat.role, seat.harness, state, lasted, seat.detail


def _task_state(task: Task) -> str:
    if task.to_land:
        return "to land"
    return f"{task.state.value}, asks {task.asked}" if task.asked else task.state.value


def _facts(status: Status) -> list[tuple[str, str]]:
    facts = []
    if status.counts:
        counts = [f"{number} {state}" for state, number in status.counts if number]
        facts.append(("tasks", ", ".join(counts) or "none yet"))
    facts += [("budget", _budget(it)) for it in status.budgets or ()]
    work = f"{status.branch} has nothing that {status.base} lacks"
    if status.unmerged_commits:
        ahead = output.count(status.unmerged_commits, "merge")
        work = f"{ahead} ahead of {status.base}. To take the work: git merge {status.branch}"
    facts.append(("branch", work))
    if status.base_conflicts:
        facts.append(("conflict", f"{status.base} has commits that conflict with {status.branch}"))
    facts += [("kept", f"{name} has edits that belong to no task") for name in status.kept_branches]
    if status.hub_error:
        facts.append(("hub", status.hub_error if status.pid else "does not answer"))
    return facts


def _budget(budget: Budget) -> str:
    parts = []
    if budget.tokens is not None:
        spent = "unknown" if budget.spent_tokens is None else f"{budget.spent_tokens:,}"
        least = "at least " if budget.turns_without_tokens and budget.spent_tokens else ""
        parts.append(f"{least}{spent} of {budget.tokens:,} tokens")
    if budget.cost is not None:
        spent = "unknown" if budget.spent_cost is None else dollars(budget.spent_cost)
        least = "at least " if budget.turns_without_cost and budget.spent_cost else ""
        parts.append(f"{least}{spent} of {dollars(budget.cost)}")
    state = "" if budget.state == "ok" else f" ({budget.state})"
    return f"{budget.name}: {' and '.join(parts)}{state}"
