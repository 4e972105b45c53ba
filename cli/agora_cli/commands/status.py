"""`agora status`."""

import contextlib
from dataclasses import dataclass, field
from pathlib import Path

import agora
from agora import config
from agora.errors import Error
from agora.transport import NO_RETRIES, Transport
from agora_cli.commands.base import AdminVerb
from agora_cli.core import omissions, output
from agora_cli.core.failures import FAILED, explain
from agora_cli.core.options import flag
from agora_cli.reception import local_status
from agora_generated.calls import charters, holds, oversight, service
from agora_generated.models.holds import SeatHolds
from agora_generated.models.oversight import FleetHealth, SeatStatus, StatusReport
from agora_generated.models.service import Service

_PATIENCE_SECONDS = 5
_COLUMNS = ("agent", "state", "heard", "listener", "driver", "unread", "owes", "oldest", "")
_LEGEND = """
heard: how long ago the hub last heard from it. owes: the answers that it owes.
listener and driver are those of this machine; STALE is one that died or hung.
DARK: owes an answer and is offline. NO-PUSH: owes one, and nothing listens for it.
LURK: acknowledged a question without answering. BLOCKED-SEND: posts were refused this hour."""


@dataclass
class _Findings:
    url: str
    hub: Service | None = None
    paused: bool = False
    status: StatusReport | None = None
    held: list[SeatHolds] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    error: str | None = None


class Status(AdminVerb):
    """Say whether the hub is up. With the admin key, also show how each seat is doing.

    It ends with code 0 even when the hub is down, unless you give --strict.
    """

    strict = flag("--strict", "End with code 1 if the hub is down or refuses the admin key")

    def main(self) -> int:
        found = _Findings(self.url)
        key = self.login.admin_key(self.admin_key_option)
        try:
            self._examine(found, key)
        except Error as error:
            found.error = explain(error)
        self.show(vars(found), lambda _: _show(found))
        return FAILED if self.strict and found.error else 0

    def _examine(self, found: _Findings, key: str | None) -> None:
        # The key is held back until the responder has shown itself to be a hub.
        with Transport(self.url, timeout=_PATIENCE_SECONDS, retries=NO_RETRIES) as probe:
            responder = probe.send(service.describe_service())
            if not agora.is_agora_protocol(responder.protocol):
                found.error = "What answers there is not an Agora hub. Check the URL."
                return
            health = probe.send(service.check_health())
        found.hub, found.paused = responder, health.paused
        found.warnings += filter(None, [agora.protocol_warning(responder.protocol)])
        if key:
            found.status = self.send(oversight.get_admin_status())
            found.warnings += self._gaps_in_texts()
            if "holds" in (health.extensions or ()):
                found.held = self.send(holds.list_holds())

    def _gaps_in_texts(self) -> list[str]:
        rules, charter = self.send(charters.get_hub_rules()), self.send(charters.get_hub_charter())
        return omissions.in_rules(rules.text) + omissions.in_charter(charter.text)


def _show(found: _Findings) -> None:
    if found.hub:
        output.say("hub: ", output.good("UP"), f" at {found.url} ({found.hub.version})")
        if found.paused:
            output.say("  ", output.bad("PAUSED"), ": `agora resume` lets work go on")
    else:
        output.say("hub: ", output.bad("not reachable"), f" at {found.url}")
    if found.error:
        output.say(f"  {'the admin view is not available: ' if found.hub else ''}{found.error}")
    output.say(f"config: {config.home() / 'config.json'}")
    with contextlib.suppress(FileNotFoundError):  # this folder has been removed
        for line in local_status.workspace_lines(Path.cwd()):
            output.say(line)
    for warning in found.warnings:
        output.warn(warning)
    if found.status:
        output.say(fleet_line(found.status.fleet))
    for detail in dict.fromkeys(hold.detail for seat in found.held for hold in seat.holds):
        output.say(output.caution("held: "), output.flat(detail))
    if found.status and found.status.agents:
        output.say("")
        output.table(_COLUMNS, (_row(it, found.url) for it in found.status.agents))
        output.say(output.dim(_LEGEND))


def fleet_line(fleet: FleetHealth) -> str:
    dark = f", DARK EPISODE for {output.span(fleet.dark_seconds)}" if fleet.dark_episode else ""
    if not fleet.eligible:
        return f"fleet: no agent has been heard from lately{dark}"
    heard = output.count(fleet.eligible, "agent")
    return f"fleet: {fleet.live} live of {heard} heard from lately{dark}"


def _row(seat: SeatStatus, url: str) -> tuple[object, ...]:
    refusal = seat.last_refusal
    listener = local_status.listener(url, seat.agent_id)
    driver = local_status.driver(url, seat.agent_id)
    # The hub goes on believing in a listener for a while after it has died.
    is_listened_for = bool({listener, driver} - {"-", "STALE"}) or (
        seat.reception == "armed" and "STALE" not in (listener, driver)
    )
    flags = {
        "DARK": seat.owed_answers and seat.state == "offline" and not is_listened_for,
        "NO-PUSH": seat.owed_answers and seat.state == "active" and not is_listened_for,
        "LURK": seat.acked_unanswered,
        f"BLOCKED-SEND{f' [{refusal.code}] {refusal.detail}' if refusal else ''}": (
            seat.refused_sends_1h
        ),
    }
    return (
        seat.agent_id,
        seat.state,
        _minutes(seat.last_contact_minutes),
        listener,
        driver,
        output.figure(seat, "unread"),
        output.figure(seat, "owed_answers"),
        _minutes(seat.oldest_owed_minutes),
        output.bad(" ".join(name for name, applies in flags.items() if applies)),
    )


def _minutes(minutes: float | None) -> str | None:
    return None if minutes is None else f"{minutes:.0f}m"
