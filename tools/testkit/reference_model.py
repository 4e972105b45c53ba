"""`spec/rules/attention.md`, restated as plainly as can be: every answer walks the whole history.

It shares no code with the hub, and knows only what a client could: the rows as they are served,
and what it has been told about seats.
"""

from dataclasses import dataclass, field


@dataclass
class Reporting:
    scope: str
    since: float
    until: float


@dataclass
class Model:
    now: float
    operators: set
    rows: list = field(default_factory=list)
    members: set = field(default_factory=set)  # (channel, seat)
    receipts: set = field(default_factory=set)  # (seat, id)
    cursors: dict = field(default_factory=dict)  # (seat, channel) -> seq
    reporting: dict = field(default_factory=dict)
    reported: set = field(default_factory=set)  # ids of rows whose sender was then a reporter
    blocked_until: dict = field(default_factory=dict)
    claims: dict = field(default_factory=dict)  # (channel, key) -> value
    pauses: list = field(default_factory=list)  # [start, end or None]
    sla_minutes: dict = field(default_factory=dict)

    def replies(self, m):
        return [r for r in self.rows if r["reply_to"] == m["id"] and not r["retracted"]]

    def replied(self, m, seat):
        return any(r["sender"] == seat for r in self.replies(m))

    def parent_sender(self, m):
        return next((p["sender"] for p in self.rows if p["id"] == m["reply_to"]), None)

    def is_reporter(self, seat, channel):
        grant = self.reporting.get(seat)
        return bool(grant) and grant.until > self.now and grant.scope in ("", channel)

    def carries(self, m, seat):
        by_operator = m["sender"] in self.operators and is_instruction(m)
        return by_operator and self.is_reporter(seat, m["channel"])

    def pending(self, m):
        def done(ask):
            who = {r["sender"] for r in self.replies(m) if ask["id"] in data(r, "answers")}
            return who >= set(ask["to"]) if ask.get("to") else bool(who)

        return [ask for ask in data(m, "asks") if not done(ask)]

    def declined(self, m):
        answered = {a for r in self.replies(m) for a in really_answered(r)}
        done = [ask["id"] for ask in data(m, "asks") if ask not in self.pending(m)]
        return [ask for ask in done if ask not in answered]

    def sealed(self, m):
        return any(
            r["status"] == "resolved"
            and (r["sender"] in {m["sender"], *self.operators} or data(r, "settled_by"))
            for r in self.replies(m)
        )

    def signed(self, m):
        return any(
            r["sender"] in self.operators
            or (
                r["status"] == "resolved"
                and r["id"] in self.reported
                and any(item["verified"] for item in data(r, "evidence"))
            )
            for r in self.replies(m)
        )

    def discharged(self, m):
        if m["sender"] in self.operators:
            return not self.pending(m) and self.signed(m)
        if data(m, "asks"):
            return not self.pending(m)
        if m["to"]:
            return m["sender"] == "hub" and any(self.replied(m, seat) for seat in m["to"])
        return any(r["sender"] != m["sender"] for r in self.replies(m))

    def is_open(self, m):
        return is_question(m) and not self.discharged(m) and not self.sealed(m)

    def open_asks(self, m):
        return self.pending(m) if self.is_open(m) else []

    def awaited(self, m):
        return {*m["to"], *(seat for ask in self.open_asks(m) for seat in named(ask))}

    def directive(self, m, seat):
        if m["status"] not in ("reply", "fyi") or not is_instruction(m) or m["sender"] == seat:
            return False
        if m["sender"] in self.operators:
            carried = self.carries(m, seat) and self.reporting[seat].since <= m["created_at"]
            return seat in m["to"] or carried
        return m["status"] == "reply" and seat in m["to"] and self.parent_sender(m) != seat

    def live(self, m, seat):
        return self.directive(m, seat) and not self.sealed(m) and not self.replied(m, seat)

    def late(self, m):
        born = m["created_at"]
        paused = sum(max((end or self.now) - max(start, born), 0) for start, end in self.pauses)
        return self.now - born - paused > 60 * self.sla_minutes.get(m["channel"], 60)

    def visible(self, seat):
        return [m for m in self.rows if (m["channel"], seat) in self.members]

    def owes(self, m, seat):
        if not is_question(m):
            return self.live(m, seat)
        first_match = [
            (m["sender"] == seat or not self.is_open(m), False),
            (self.carries(m, seat), True),
            (seat not in self.awaited(m), False),
            (not self.replied(m, seat), True),
            (
                data(m, "asks")
                and all(named(a) - {seat} == named(a) != set() for a in self.pending(m)),
                False,
            ),
            (m["sender"] in self.operators and seat in m["to"], True),
            (self.has_claim(m, seat), False),
            (True, True),
        ]
        return next(owed for applies, owed in first_match if applies)

    def has_claim(self, m, seat):
        return any(
            (channel, seat) in self.members
            and claim["owner"] == seat
            and claim["source_message_id"] in (m["id"], f"{m['channel']}#{m['seq']}")
            and claim["status"] != "done"
            for (channel, _), claim in self.claims.items()
        )

    def owed(self, seat):
        owed = [m for m in self.visible(seat) if self.owes(m, seat)]
        owed.sort(key=lambda m: 0 if is_question(m) else 1 if m["to"] else 2)
        mine = [m for m in self.visible(seat) if m["sender"] == seat and is_question(m)]
        mine = [m for m in mine if not self.sealed(m)]
        return {
            "to_answer": [
                {"id": m["id"], "pending_asks": ids(self.open_asks(m)), "escalated": self.late(m)}
                for m in owed
            ],
            "to_consume": [row for m in mine for row in self.to_consume(m, seat)],
            "to_close": [row for m in mine for row in self.to_close(m, seat)],
            "waiting_on": [row for m in mine for row in self.waiting_on(m, seat)],
        }

    def to_consume(self, m, seat):
        replies = self.replies(m)
        for place, r in enumerate(replies):
            superseded = any(later["sender"] == seat for later in replies[place:])
            is_answer = really_answered(r) or not data(m, "asks")
            if is_answer and not superseded and (seat, r["id"]) not in self.receipts:
                yield {"id": m["id"], "answer_id": r["id"], "your_asks": really_answered(r)}

    def to_close(self, m, seat):
        others = [r for r in self.replies(m) if r["sender"] != seat]
        if self.discharged(m) and others and self.now - others[-1]["created_at"] >= 300:
            yield {
                "id": m["id"],
                "answered_by": others[-1]["sender"],
                "declined_asks": self.declined(m),
                "declined_by": sorted({r["sender"] for r in others if data(r, "declines")}),
            }

    def waiting_on(self, m, seat):
        for ask in self.pending(m):
            for other in ask.get("to") or m["to"]:
                if other != seat and not self.replied(m, other):
                    seen = self.cursors.get((other, m["channel"]), 0) >= m["seq"]
                    state = "acked-past-no-reply" if seen else "not-yet-acked"
                    yield {"seq": m["seq"], "ask": ask["id"], "seat": other, "state": state}

    def pinned(self, m, seat):
        unread = (seat, m["id"]) not in self.receipts
        if (m["critical"] and not m["retracted"] and unread) or self.live(m, seat):
            return True
        if not self.is_open(m):
            return False
        everyone = {*m["to"], *(other for ask in data(m, "asks") for other in named(ask))}
        if seat in everyone:
            return seat in self.awaited(m) and not self.replied(m, seat)
        return unread and not any(
            (m["channel"], other) in self.members and self.blocked_until.get(other, 0) <= self.now
            for other in everyone
        )

    def inbox(self, seat):
        envelopes = [
            self.envelope(m, seat)
            for m in self.visible(seat)
            if m["sender"] != seat
            and (m["seq"] > self.cursors.get((seat, m["channel"]), 0) or self.pinned(m, seat))
        ]
        return sorted(envelopes, key=lambda e: (not e["critical"], not e["escalated"]))

    def envelope(self, m, seat):
        waits = self.is_open(m) or self.live(m, seat)
        loud = m["critical"] or m["urgency"] == "interrupt"
        obliges = is_question(m) or self.directive(m, seat)
        resolved = any(r["status"] == "resolved" for r in self.replies(m))
        return {
            "id": m["id"],
            "critical": m["critical"],
            "escalated": waits and self.late(m) and not loud,
            "to_me": seat in self.awaited(m) or (is_question(m) and self.carries(m, seat)),
            "addressed": bool(self.awaited(m)),
            "reply_to_me": self.parent_sender(m) == seat,
            "redelivery": obliges and (seat, m["id"]) in self.receipts,
            "pending_asks": ids(self.open_asks(m)),
            "declined_asks": self.declined(m),
            "has_resolved_reply": is_question(m) and resolved,
        }

    def decided(self, channel):
        here = [m for m in self.rows if m["channel"] == channel and m["kind"] == "message"]
        return [
            m for m in here if m["status"] == "resolved" or (is_question(m) and not self.is_open(m))
        ]


def data(m, key):
    return (m["data"] or {}).get(key) or []


def ids(asks):
    return [ask["id"] for ask in asks]


def named(ask):
    return {*ask.get("to", []), *filter(None, [ask.get("assignee")])}


def is_question(m):
    return m["status"] in ("open", "blocked")


def is_instruction(m):
    return m["kind"] == "message" and not m["retracted"] and not data(m, "answers")


def really_answered(reply):
    return [ask for ask in data(reply, "answers") if ask not in data(reply, "declines")]
