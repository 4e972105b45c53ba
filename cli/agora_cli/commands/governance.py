"""The operator's standing decisions: rules, missions, delegations, the pause and retirement."""

import sys

from agora.protocol import texts
from agora.protocol.names import seat_name
from agora.protocol.text import did_you_mean
from agora_cli.commands.base import AdminVerb, StaffVerb, perform, table_or
from agora_cli.core import inputs, omissions, output
from agora_cli.core.failures import Failure
from agora_cli.core.inputs import duration
from agora_cli.core.options import comma_split, flag, option, repeated
from agora_generated import limits
from agora_generated.calls import charters, delegation, identity, moderation
from agora_generated.models.charters import PublishText
from agora_generated.models.delegation import SetDelegation
from agora_generated.models.identity import RetireAgent, SetMission
from agora_generated.models.moderation import SetPause
from agora_generated.models.standing import Delegation


class Rules(AdminVerb):
    """Show or replace the hub's rules, which every seat gets from `whoami`."""

    source = option("--set", "FILE", "Publish this file, at once; - is stdin")

    def main(self) -> None:
        if self.source is None:
            rules = self.send(charters.get_hub_rules())
            origin = "" if rules.version else " (the packaged text)"
            self.show(rules, f"hub rules v{rules.version}{origin}\n\n{rules.text.rstrip()}")
            return
        text = inputs.read_text(self.source, limits.CHARTER_BYTES)
        published = self.send(charters.set_hub_rules(PublishText(text=text)))
        self.show(published, f"published hub rules v{published.version}")
        for gap in omissions.in_rules(text):
            output.warn(gap)


class Mission(StaffVerb):
    """Show or set what seats are for. A seat cannot write its own. A TEXT of - reads stdin."""

    operands = ("[show [ID]]", "set ID TEXT")

    def main(self, action: str = "show", *operands: str) -> int | None:
        return perform({"show": self._show, "set": self._set}, action, operands)

    def _show(self, id: str | None = None) -> None:
        missions = self.send(identity.list_missions())
        if id is None:
            rows = [(it.agent_id, it.mission or output.caution("(no mission)")) for it in missions]
            self.show(missions, lambda _: table_or("No seats.", ("seat", "mission"), rows))
            return
        by_seat, seat = {it.agent_id: it for it in missions}, seat_name(id)
        if seat not in by_seat:
            hint = did_you_mean(seat, by_seat) or " `agora mission` lists them."
            raise Failure(f"there is no seat `{seat}`.{hint}")
        self.show(by_seat[seat], f"{seat}: {by_seat[seat].mission or '(no mission)'}")

    def _set(self, id: str, text: str) -> None:
        request = SetMission(mission=inputs.text_or_stdin(text))
        mission = self.send(identity.set_mission(seat_name(id), request))
        self.show(mission, f"mission of {mission.agent_id}: {mission.mission}")


class Pause(StaffVerb):
    """Refuse every write but the operators'. Reads and acks go on, and no debt grows older.

    Drivers finish their turns, and then start one only for an operator's direct message.
    """

    reason = option("--reason", "TEXT", "What the seats are told", default="")
    now = flag("--now", "Also end every driven turn within 5 seconds, and let none start")

    def main(self) -> None:
        wanted = (
            SetPause(reason=self.reason, now=True) if self.now else SetPause(reason=self.reason)
        )
        state = self.send(moderation.pause_hub(wanted))
        if self.now and not state.now:
            raise Failure(
                "The hub is paused, but it lacks the `holds` extension, so running turns go on. "
                "Stop their drivers where they run."
            )
        turns = "\nDrivers end their turns and start no other." if state.now else ""
        reason = f": {state.reason}" if state.reason else ""
        since = output.date(state.since)
        self.show(state, f"paused since {since}{reason}{turns}\nLift it with `agora resume`.")


class Resume(StaffVerb):
    """Lift the pause."""

    def main(self) -> None:
        self.show(self.send(moderation.resume_hub()), "resumed: the hub takes writes")


class Delegate(StaffVerb):
    """Give a seat some of the operator's powers for a time. Every seat can see the grant.

    The powers are ruling, operational, reporting, moderation and proxy, which acts for the
    operator and needs --scope. A grant lasts 7d unless told otherwise and 30d at most; with
    proxy, 1d and 7d. The seat must have a mission.
    """

    powers = repeated("--powers", "P,Q", "The powers to grant")
    ttl = option("--ttl", "DURATION", "How long the grant lasts", kind=duration)
    note = option("--note", "TEXT", "Why it is granted", default="")
    scope = option("--scope", "CHANNEL", "Where proxy holds: a channel, or '*'", default="")
    mission = option("--mission", "TEXT", "Set the seat's mission too; - reads stdin")
    listing = flag("--list", "List the grants in force")
    revoked = option("--revoke", "AGENT", "End a seat's grant", kind=seat_name)
    brief = flag("--charter", "Print the brief that delegates are given")

    def main(self, agent: str | None = None) -> None:
        if [bool(agent), self.listing, bool(self.revoked), self.brief].count(True) != 1:
            raise Failure("give exactly one of AGENT, --list, --revoke AGENT and --charter.")
        if self.brief:
            self.show({"text": texts.delegate_brief()}, texts.delegate_brief().rstrip())
        elif self.listing:
            self.show(self.send(delegation.admin_list_delegations()), _show_grants)
        elif self.revoked:
            result = self.send(delegation.revoke_delegation(self.revoked))
            outcome = "is no longer a delegate" if result.revoked else "had no grant in force"
            self.show(result, f"{result.agent_id} {outcome}")
        elif agent:
            self._grant(seat_name(agent))

    def _grant(self, seat: str) -> None:
        if not (powers := comma_split(self.powers)):
            raise Failure("a grant needs --powers, such as --powers ruling,reporting.")
        request = SetDelegation(
            agent_id=seat,
            powers=powers,
            ttl_seconds=self.ttl,
            note=self.note,
            scope=self.scope.removeprefix("#"),
            mission=self.mission and inputs.text_or_stdin(self.mission),
        )
        grant = self.send(delegation.set_delegation(request))
        scope = f" in {grant.scope}" if grant.scope else ""
        until = output.date(grant.expires_at)
        self.show(grant, f"delegated {'+'.join(grant.powers)}{scope} to {seat} until {until}")


def _show_grants(grants: list[Delegation]) -> None:
    rows = [
        (it.agent_id, "+".join(it.powers), it.scope or None, output.date(it.expires_at), it.note)
        for it in grants
    ]
    table_or("No delegations.", ("seat", "powers", "scope", "expires", "note"), rows)


class Retire(StaffVerb):
    """Take a seat out of service, without blame. Its messages stay and its id stays reserved."""

    reason = option("--reason", "TEXT", "Why", default="")
    undo = flag("--undo", "Bring it back; it has to join its channels again")
    listing = flag("--list", "List the retired seats")
    delete = flag("--delete", "Delete a retired seat for good")
    yes = flag("--yes -y", "Do not ask before deleting")

    def main(self, agent: str | None = None) -> None:
        if bool(agent) == self.listing or self.undo + self.delete + self.listing > 1:
            raise Failure("give AGENT, with at most one of --undo and --delete, or else --list.")
        seat = seat_name(agent or "")
        if self.listing:
            retired = self.send(identity.list_retired())
            rows = [(it.id, output.date(it.retired_at), it.reason) for it in retired]
            header = ("seat", "retired", "reason")
            self.show(retired, lambda _: table_or("No seat is retired.", header, rows))
        elif self.undo:
            back = self.send(identity.unretire_agent(seat))
            self.show(back, f"{seat} is in service; it has to join its channels again")
        elif self.delete:
            if not (self.yes or sys.stdin.isatty()):
                raise Failure(f"there is no terminal to ask on. To delete {seat}, add --yes.")
            if not (self.yes or inputs.confirmed(f"Delete {seat} for good?")):
                raise Failure("nothing was deleted.")
            self.show(self.send(identity.delete_agent(seat)), f"deleted {seat}")
        else:
            gone = self.send(identity.retire_agent(seat, RetireAgent(reason=self.reason)))
            self.show(
                gone, f"retired {seat}; it left {output.count(len(gone.evicted_from), 'channel')}"
            )
