"""`agora ledger`."""

import sys
from collections.abc import Iterator
from typing import Any

from agora.ledgers import Audit, Verdict
from agora.streamed_json import StreamedObject
from agora_cli.commands.base import SeatVerb
from agora_cli.core import output
from agora_cli.core.failures import Failure
from agora_cli.core.options import flag, required
from agora_cli.core.references import channel_named
from agora_generated.calls.messages import read_ledger

_PROGRESS_TURNS = 2000


class Ledger(SeatVerb):
    """Print a channel's transcript, and verify its hash chain on this machine.

    The count, the head, the root and the verdict come last, so a ledger of any length fits in
    memory. The root covers every turn, and the home remembers it: a ledger is BROKEN, with code 1,
    if its chain fails or if a part that this home has seen has changed or is gone.
    """

    channel = required("--channel", "C", "The channel")
    quiet = flag("--quiet -q", "Print the verdict without the transcript")
    accept = flag("--accept", "Go on from a history that has changed, as after a restore")

    def main(self) -> None:
        channel = channel_named(self, self.channel)
        audit = Audit(self.hub.base_url, channel)
        with self.hub.stream(read_ledger(channel, verify=True)) as chunks:
            served = StreamedObject(chunks)
            turns = _checked(served.items("turns"), audit)
            (self._print_json if self.as_json else self._print_text)(turns)
        verdict = audit.conclude(served.rest, self.hub.epoch, accept=self.accept)
        self._print_verdict(audit, verdict, served.rest)
        if verdict.note:
            output.warn(verdict.note)
        if verdict.flaw:
            raise Failure(f"the ledger of {channel} is BROKEN: {verdict.flaw}")

    def _print_text(self, turns: Iterator[Any]) -> None:
        for turn in turns:
            if not self.quiet:
                heading = f"#{turn['seq']} [{turn['status']}] {turn['sender']}: {turn['title']}"
                output.say(output.bold(output.flat(heading)))
                # Indented, so that no line of a body can pose as a turn or as the verdict.
                output.say("\n".join(f"    {line}" for line in str(turn["body"]).splitlines()))

    def _print_json(self, turns: Iterator[Any]) -> None:
        sys.stdout.write('{"turns": [')
        for number, turn in enumerate(turns):
            if not self.quiet:
                sys.stdout.write((",\n" if number else "\n") + output.as_json(turn, indent=None))

    def _print_verdict(self, audit: Audit, verdict: Verdict, claim: dict[str, Any]) -> None:
        chain = audit.chain
        if self.as_json:
            found = {
                "channel": chain.channel,
                "root": verdict.root,
                "verified": verdict.verified,
                "broken_at": verdict.broken_at,
            }
            sys.stdout.write(f"\n], {output.as_json(claim | found, indent=None)[1:]}\n")
        else:
            output.say(
                f"ledger of {chain.channel}: {output.count(chain.count, 'turn')}, ",
                f"root={verdict.root} head={chain.head or '-'} ",
                (output.good if verdict.verified else output.bad)(f"verified={verdict.verified}"),
            )


def _checked(turns: Iterator[Any], audit: Audit) -> Iterator[Any]:
    for number, turn in enumerate(turns, 1):
        try:
            audit.add(turn)
        except (KeyError, TypeError, ValueError):
            raise Failure(f"turn {number} of the ledger is malformed.") from None
        if number % _PROGRESS_TURNS == 0 and not sys.stdout.isatty():
            output.progress(f"checked {number:,} turns")
        yield turn
    output.progress("")
