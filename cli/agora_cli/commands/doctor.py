"""`agora doctor`."""

from functools import partial

from agora.protocol.names import seat_name
from agora_cli.commands.base import AdminVerb
from agora_cli.commands.status import fleet_line
from agora_cli.core import output
from agora_cli.core.options import flag, option
from agora_cli.reception import local_status
from agora_generated.calls.oversight import get_doctor
from agora_generated.calls.search import rebuild_search_index
from agora_generated.models import oversight as wire


class Doctor(AdminVerb):
    """Find out why work is not moving: the hub's sweeps, each seat, and operators' requests."""

    only = option("--as", "ID", "Only this seat", kind=seat_name)
    rebuild_search = flag("--rebuild-search", "First make the search index anew, which mends it")

    def main(self) -> None:
        if self.rebuild_search:
            indexed = sum(self.send(rebuild_search_index()).docs.values())
            output.note(f"The search index is rebuilt, with {output.count(indexed, 'document')}.")
        self.show(self.send(get_doctor(agent=self.only)), lambda it: _show(it, self.url))


def _show(report: wire.DoctorReport, url: str) -> None:
    _show_hub(report.hub)
    _show_waits(report)
    for seat in report.seats:
        _show_seat(seat, url)
    for request in report.requests:
        _show_request(request)
    output.say("\n", output.bold("what the hub cannot see"))
    _facts(*report.hub_cannot_see)


def _show_hub(hub: wire.DoctorHub) -> None:
    pause, figure = hub.paused, partial(output.figure, hub)
    output.say(output.bold("hub"))
    _facts(
        f"DAMAGED: {hub.damage}" if hub.damage else "",
        f"PAUSED since {output.date(pause.since)}: {pause.reason}" if pause else "not paused",
        f"sweeps: seats {_ago(hub.sweeps.dark.last_run_seconds)}, "
        f"votes {_ago(hub.sweeps.vote.last_run_seconds)}",
        fleet_line(hub.fleet),
        f"{hub.votes_past_deadline} votes overdue, {figure('open_hub_alerts')} alerts open, "
        f"{figure('live_claims')} claims live, {figure('stale_claims')} stale",
    )


def _show_waits(report: wire.DoctorReport) -> None:
    if report.cut:
        _facts("circles of waiting were sought among the latest questions and tasks only")
    for circle in report.circles:
        output.say("\n", output.bad("a circle of waiting"))
        _facts(*map(_wait, circle.waits))
    if best := report.best_answer:
        gains = [f"{output.count(best.frees, 'task')} behind it"] if best.frees else []
        gains += ["it ends a circle"] * best.ends_circle
        output.say("\n", output.bold("the answer that would free the most work"))
        _facts(f"{best.seat}'s, to {best.ask}: {'; '.join(gains)}")


def _wait(wait: wire.DoctorWait) -> str:
    return f"{wait.waiter} waits for {wait.awaited}{f' to answer {wait.ask}' if wait.ask else ''}"


def _show_seat(seat: wire.DoctorSeat, url: str) -> None:
    roles = ["operator"] * seat.operator + seat.delegate_powers
    output.say("\n", output.bold(seat.agent_id), f" ({', '.join(roles)})" if roles else "")
    owes, reach, figure = seat.owes, seat.reachable, partial(output.figure, seat.owes)
    _facts(
        f"{reach.presence}, reception {reach.reception}, "
        f"last heard {_ago(reach.last_contact_seconds)}, "
        f"last work {_ago(seat.did_work.last_work_seconds)}",
        f"owes {figure('to_answer')} answer{'' if owes.to_answer == 1 else 's'} "
        f"({figure('escalated')} escalated), {figure('to_consume')} to use, "
        f"{figure('to_close')} to close; waits on {figure('waiting_on_others')}",
        f"on this machine: listener {local_status.listener(url, seat.agent_id)}, "
        f"driver {local_status.driver(url, seat.agent_id)}",
        *(
            f"working on {it.key} in {it.channel} ({it.status_text or it.status}, "
            f"idle {output.span(it.idle_seconds)}){_next(it.next_step)}"
            for it in seat.working_on
        ),
        *(_hold_up(it) for it in seat.held_up_by),
        "and more claims than are listed here" if seat.cut else "",
        *local_status.drive_lines(url, seat.agent_id),
    )


def _hold_up(hold_up: wire.DoctorHoldUp) -> str:
    left = hold_up.seconds_left
    details = (
        hold_up.ref,
        hold_up.status,
        hold_up.count and output.count(hold_up.count, "time"),
        hold_up.last_code and f"last with {hold_up.last_code}",
        left and f"{output.span(left)} left",
    )
    return ", ".join([f"HELD UP: {hold_up.kind}", *map(str, filter(None, details))])


def _show_request(request: wire.DoctorRequest) -> None:
    heading = f"request {request.channel}#{request.seq} from {request.from_}"
    output.say("\n", output.bold(heading), f", {_ago(request.age_seconds)}")
    _facts(
        request.title,
        f"owned by {', '.join(request.owned_by) or 'nobody'}; "
        f"owed by {', '.join(request.owed_by) or 'nobody'}",
        *(
            f"{it.owner} holds {it.key} ({it.status_text or it.status}){_next(it.next_step)}"
            for it in request.claims
        ),
        *(
            f"{it.asker} waits on {it.waiting_on} for ask {it.ask} of {it.where} ({it.state})"
            for it in request.outstanding_asks
        ),
        "and more asks than are listed here" if request.cut else "",
    )


def _facts(*lines: str) -> None:
    for line in filter(None, lines):
        output.say("  ", output.flat(line))


def _next(step: str) -> str:
    return f"; next: {step}" if step else ""


def _ago(seconds: float | None) -> str:
    return "never" if seconds is None else f"{output.span(seconds)} ago"
