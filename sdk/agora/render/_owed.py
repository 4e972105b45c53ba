"""What a seat owes, and the inbox that opens with it. Members choose names, so rows are fenced."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from agora.fence import one_line
from agora.protocol.names import HUB
from agora.render._messages import envelope_blocks, how_to_read
from agora.render._parts import (
    Layout,
    Row,
    age,
    command,
    listed,
    paragraphs,
    pick,
    reference,
    tool_call,
)

_CHARTERS, _PHASES, _PHASE_PATHS, _DEBTS = 4, 8, 4, 10

_ANSWER_BY_FLAGS = "post with --status reply, --reply-to, and --answer or --decline for each ask"
_ANSWER_BY_ARGUMENTS = "post status=reply, reply_to=seq, answers or declines=[ask ids]"
_NOT_FETCHED = "What you owe could not be fetched just now. Check again before you rest."
_WITHOUT_ASKS = "Without asks, reply once. A question then stays until its asker resolves it."


def owed(
    report: Row, *, cli: bool = False, every_row: bool = False, layout: Layout | None = None
) -> str:
    """Unread charters, phases in force and debts. Empty if there are none."""
    layout = layout or Layout()
    text = _Owed(layout, report, cli, every_row).text()
    return paragraphs(text and layout.preamble, text)


def inbox(
    rows: Sequence[Row], report: Row | None, *, cli: bool = False, layout: Layout | None = None
) -> str:
    """What is owed, then the envelopes. A `report` of None says that it could not be fetched.

    A debt whose message is among the envelopes is marked there, and not listed as well.
    """
    layout = layout or Layout()
    lead, report = _NOT_FETCHED if report is None else "", report or {}
    debts = _Owed(layout, report, cli, every_row=False, shown=rows)
    owing, now = debts.text(), report.get("computed_at")
    mail = envelope_blocks(
        layout, rows, cli, lambda row: age(row.get("created_at"), now), debts.marked
    )
    return paragraphs(layout.preamble if owing or rows else "", lead, owing, mail)


@dataclass
class _Owed:
    layout: Layout
    report: Row
    cli: bool
    every_row: bool
    shown: Sequence[Row] = ()

    @property
    def marked(self) -> set[str]:
        """The debts that their envelopes can stand for. One with tasks has more to say."""
        unplanned = {row["id"] for row in self._rows("to_answer") if not row.get("tasks")}
        return unplanned & {row["id"] for row in self.shown}

    def text(self) -> str:
        marked = self.marked
        whole = {row["id"] for row in self.shown if row.get("body") is not None}
        questions = [row for row in self._rows("to_answer") if row["id"] not in marked]
        answers = [row for row in self._rows("to_consume") if row["answer_id"] not in whole]
        debts = self._lines(questions, _DEBTS, self._answer, "to_answer")
        debts += self._lines(answers, _DEBTS, self._consume, "to_consume")
        charters = self._lines(self._rows("charters"), _CHARTERS, self._charter)
        threads = self._lines(self._rows("to_close"), _DEBTS, self._close, "to_close")
        sections = {
            "CHARTERS to read first:": self._block("charters", charters),
            "PHASE ORDER IN FORCE: keep to the current phase.": (
                self._lines(self._rows("phases"), _PHASES, self._phase)
            ),
            _you_owe(len(marked), has_list=bool(debts)): (
                self._block("debts", debts) + self._ways_to_settle(has_answers=bool(answers))
            ),
            "ADVISORY: if these threads of yours are done, reply to each with status `resolved`:": (
                self._block("threads", threads)
            ),
        }
        return paragraphs(*("\n".join([head, *rows]) for head, rows in sections.items() if rows))

    def _rows(self, field: str) -> list[Row]:
        return self.report.get(field) or []

    def _block(self, label: str, lines: list[str]) -> list[str]:
        return [self.layout.block(label, None, "\n".join(lines))] if lines else []

    def _lines(
        self, rows: list[Row], cap: int, line: Callable[[Row], str], field: str = ""
    ) -> list[str]:
        """The report may be a first page, whose count of `field` covers the rows to come."""
        shown = rows if self.every_row else rows[:cap]
        lines = [line(row) for row in shown]
        counts = self.report.get("counts") or {}
        later = max(counts.get(field, 0) - len(self._rows(field)), 0)
        if more := len(rows) - len(shown) + later:
            at_least = "at least " if field in (counts.get("cut") or ()) else ""
            lines.append(f"- and {at_least}{more} more, which appear as these are settled")
        return lines

    def _ways_to_settle(self, *, has_answers: bool) -> list[str]:
        """Said once for each kind of debt that there is."""
        has_asks = {bool(row.get("pending_asks")) for row in self._rows("to_answer")}
        answering = _ANSWER_BY_FLAGS if self.cli else _ANSWER_BY_ARGUMENTS
        ways = {
            f"Do the work, then {answering}.": True in has_asks,
            _WITHOUT_ASKS: False in has_asks,
            f"To consume an answer, read it with {how_to_read(self.cli)}.": has_answers,
        }
        return [way for way, applies in ways.items() if applies]

    def _charter(self, row: Row) -> str:
        scope, receipt = row["scope"], row.get("your_receipt")
        if receipt is None:
            why = "unread"
        elif receipt != row.get("version"):
            why = f"you read v{receipt}"
        else:
            why = "your role has changed since you read it"
        gate = "; you cannot post there until you read it" if row.get("gated") else ""
        if self.cli:
            how = command("charter", "read", *([] if scope == HUB else ["--channel", scope]))
        else:
            how = row.get("read_with") or tool_call("read_charter")
        return one_line(f"- {scope} v{row.get('version')}: {why}{gate}. Read it with {how}")

    def _phase(self, row: Row) -> str:
        paths = row.get("paths") or []
        more = f"and {len(paths) - _PHASE_PATHS} more" if len(paths) > _PHASE_PATHS else ""
        headers = pick(row, "channel", "key", "current", "next", "steward")
        return self.layout.block(
            "phase", headers | {"paths": listed([*paths[:_PHASE_PATHS], more])}
        )

    def _answer(self, row: Row) -> str:
        pending, yours = row.get("pending_asks"), row.get("asks_naming_you")
        return _debt(
            f"ANSWER {reference(row)} from {row['sender']}",
            _asks("pending asks", pending),
            _asks("yours", None if yours == pending else yours),
            self._age(row.get("created_at")),
            "ESCALATED" if row.get("escalated") else "",
            _progress(row.get("tasks"), row.get("open_tasks")),
        )

    def _consume(self, row: Row) -> str:
        return _debt(
            f"CONSUME {reference(row, 'answer_seq')} from {row['answered_by']}",
            _asks("on your asks", row.get("your_asks")),
            self._age(row.get("answer_created_at")),
        )

    def _close(self, row: Row) -> str:
        decliners = listed(row.get("declined_by"))
        return _debt(
            f"CLOSE {reference(row)}",
            f"answered by {row['answered_by']}" if row.get("answered_by") else "",
            f"DECLINED by {decliners}" if decliners else "",
            _asks("declined asks", row.get("declined_asks")),
            self._age(row.get("answered_at")),
        )

    def _age(self, since: float | None) -> str:
        return age(since, self.report.get("computed_at"))


def _you_owe(marked: int, *, has_list: bool) -> str:
    if not marked:
        return "YOU OWE:"
    return f"YOU OWE a reply to {marked} marked ANSWER below{', and:' if has_list else '.'}"


def _debt(*facts: str) -> str:
    return "- " + one_line(listed(facts, "; "))


def _progress(tasks: int | None, unsettled: int | None) -> str:
    if unsettled:
        return f"already planned, with {unsettled} of its {tasks} tasks open: nothing is due yet"
    return "already planned, and its tasks are over: report once" if tasks else ""


def _asks(words: str, ids: list[str] | None) -> str:
    return f"{words}: {listed(ids)}" if ids else ""
