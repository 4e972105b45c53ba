"""`agora ledger`."""

import sys
from collections.abc import Iterator
from typing import Any

from agora.protocol.ledger import ChainCheck
from agora_cli import output
from agora_cli.commands.base import SeatVerb
from agora_cli.commands.streamed_json import StreamedObject
from agora_cli.failures import Failure
from agora_cli.options import flag, required
from agora_cli.references import channel_named
from agora_generated.calls.messages import read_ledger

_PROGRESS_TURNS = 2000


class Ledger(SeatVerb):
    """Print a channel's transcript, and verify its hash chain on this machine.

    The count, the head and the verdict come last, so a ledger of any length fits in memory. A
    broken chain ends with code 1. Compare the head with one that you noted earlier or that a
    colleague sees: a hub that rewrote the whole chain would still verify.
    """

    channel = required("--channel", "C", "The channel")
    quiet = flag("--quiet -q", "Print the verdict without the transcript")

    def main(self) -> None:
        chain = ChainCheck(channel_named(self, self.channel))
        with self.hub.stream(read_ledger(chain.channel, verify=True)) as chunks:
            served = StreamedObject(chunks)
            turns = _checked(served.items("turns"), chain)
            (self._print_json if self.as_json else self._print_text)(turns, chain, served.rest)
        if flaw := _flaw(chain, served.rest):
            raise Failure(f"the ledger of {chain.channel} is BROKEN: {flaw}. Tell the operator.")

    def _print_text(self, turns: Iterator[Any], chain: ChainCheck, claim: dict[str, Any]) -> None:
        for turn in turns:
            if not self.quiet:
                heading = f"#{turn['seq']} [{turn['status']}] {turn['sender']}: {turn['title']}"
                output.say(output.bold(output.flat(heading)))
                # Indented, so that no line of a body can pose as a turn or as the verdict.
                output.say("\n".join(f"    {line}" for line in str(turn["body"]).splitlines()))
        verified = _flaw(chain, claim) is None
        output.say(
            f"ledger of {chain.channel}: {output.count(chain.count, 'turn')}, ",
            f"head={chain.head or '-'} ",
            (output.good if verified else output.bad)(f"verified={verified}"),
        )

    def _print_json(self, turns: Iterator[Any], chain: ChainCheck, claim: dict[str, Any]) -> None:
        sys.stdout.write('{"turns": [')
        for turn in turns:
            if not self.quiet:
                separator = "\n" if chain.count == 1 else ",\n"
                sys.stdout.write(separator + output.as_json(turn, indent=None))
        verdict = {
            "channel": chain.channel,
            "verified": _flaw(chain, claim) is None,
            "broken_at": chain.broken_at or claim.get("broken_at"),
        }
        sys.stdout.write(f"\n], {output.as_json(claim | verdict, indent=None)[1:]}\n")


def _checked(turns: Iterator[Any], chain: ChainCheck) -> Iterator[Any]:
    for turn in turns:
        try:
            chain.add({"retracted": False} | turn)
        except (KeyError, TypeError, ValueError):
            raise Failure(f"turn {chain.count} of the ledger is malformed.") from None
        if chain.count % _PROGRESS_TURNS == 0 and not sys.stdout.isatty():
            output.progress(f"verified {chain.count:,} turns")
        yield turn
    output.progress("")


def _flaw(chain: ChainCheck, claim: dict[str, Any]) -> str | None:
    if chain.broken_at is not None:
        return f"the chain breaks at seq {chain.broken_at}"
    if (claim.get("count"), claim.get("head")) != (chain.count, chain.head):
        return "the turns do not add up to the count and the head that the hub gives"
    # Only the hub can check the words behind a tombstone.
    if claim.get("verified") is False:
        return f"the hub finds a break at seq {claim.get('broken_at')}"
    return None
