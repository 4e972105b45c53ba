"""What the driver remembers of a harness's conversation."""

import hashlib
import re
from pathlib import Path

from agora_cli.harnesses.harness import Harness
from agora_cli.harnesses.seat import LocalSeat
from agora_cli.harnesses.turns import Spent, Transcript
from agora_cli.reception import state_files

_SESSION_ID = re.compile(r"\w[\w.:-]{0,200}")  # it goes onto a command line


class Session:
    """The harness conversation that a kind of turn resumes. It outlives the driver."""

    def __init__(self, seat: LocalSeat, harness: Harness, lane: str, rotate_after: int) -> None:
        # These are agorahub's names, so a seat that switches keeps its conversations.
        infix = "" if harness.name == "cursor" else f"{harness.name}."
        self.files = seat.file("drive", f"{infix}{lane}")
        self._rotate_after = rotate_after

    @property
    def id(self) -> str | None:
        saved = state_files.read_text(self._file("session"))
        return saved if _SESSION_ID.fullmatch(saved) else None

    def note_turn(self, session_id: str | None) -> None:
        count = state_files.read_text(self._file("turns"))
        turns = 1 + (int(count) if self.id and count.isdecimal() else 0)
        if session_id and not 0 < self._rotate_after <= turns:
            state_files.write_text(self._file("session"), session_id)
            state_files.write_text(self._file("turns"), str(turns))
        else:
            self.drop()

    def was_told(self, instructions: str) -> bool:
        return state_files.read_text(self._file("told")) == _digest(instructions)

    def note_told(self, instructions: str) -> None:
        state_files.write_text(self._file("told"), _digest(instructions))

    def turn_to(self, subject: str) -> None:
        """Another piece of work gets another conversation."""
        if state_files.read_text(self._file("claim")) != subject:
            self.drop()
            state_files.write_text(self._file("claim"), subject)

    def spent_in(self, seen: Transcript, resumed: str | None) -> Spent:
        """This turn's share. Without two totals to compare, it is known by its steps, if at all."""
        file, steps = self._file("spent"), sum(seen.steps.values(), Spent())
        saved = state_files.read_object(file)
        is_known = bool(resumed) and saved.get("session") == resumed
        earlier = Spent.of(saved.get("cost"), **saved.get("tokens", {}))
        with_cut_turns = earlier + Spent.of(**saved.get("cut", {}))
        if seen.total is None:
            if is_known:
                cut = Spent.of(**saved.get("cut", {})) + steps
                state_files.write_object(file, saved | {"cut": cut.tokens})
            return steps
        total = {"session": seen.session, "tokens": seen.total.tokens, "cost": seen.total.cost}
        state_files.write_object(file, total)
        if not is_known:
            return steps if resumed else seen.total
        # Turns that were cut short are billed already. The total has them if they could save it.
        has_them = seen.total.tokens.get("input", 0) >= (with_cut_turns + steps).tokens.get(
            "input", 0
        )
        return seen.total.since(with_cut_turns if has_them else earlier)

    def drop(self) -> None:
        for ending in ("session", "turns", "told"):
            self._file(ending).unlink(missing_ok=True)

    def _file(self, ending: str) -> Path:
        return Path(f"{self.files}-v2.{ending}")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
