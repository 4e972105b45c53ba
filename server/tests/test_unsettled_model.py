"""After every act of a seeded random history, the hub's index agrees with the reference model."""

import random
from contextlib import closing, suppress

import pytest

from agora_generated.models.attention import AckInbox
from agora_generated.models.channels import CreateChannel, JoinChannel
from agora_generated.models.delegation import SetDelegation
from agora_generated.models.identity import RegisterAgent
from agora_generated.models.messages import PostMessage, Status
from agora_generated.models.moderation import ImposeBlock, SetPause
from agora_server.actions import registering
from agora_server.api import attention, channels, delegation, messages, moderation, views
from agora_server.attention import duties, inbox, owed
from agora_server.attention.inbox_sizes import Sizes
from agora_server.attention.viewer import Viewer
from agora_server.core.paging import ALL, Page
from agora_server.core.refusal import Refusal
from agora_server.core.settings import DIALECTS, Settings
from agora_server.offline.transactions import Offline
from agora_server.records import entries, log, seats, threads
from agora_server.views import board
from testkit.reference_model import Model, Reporting, data

PEERS = ["ana", "ben", "cleo", "dan"]
SEATS = [*PEERS, "boss"]
ROOMS = ["red", "blue"]
ACTS = {
    "ask": 14,
    "tell": 7,
    "reply": 32,
    "hub_asks": 2,
    "read": 6,
    "consume": 3,
    "retract": 8,
    "ack": 8,
    "wait": 5,
    "move": 4,
    "claim": 4,
    "delegate": 4,
    "kick": 1,
    "pause": 2,
    "sla": 1,
}


class World:
    """Each act is tried on the hub's domain code and, unless refused, told to the model."""

    def __init__(self, tx, seed):
        self.tx, self.random = tx, random.Random(seed)
        self.model = Model(tx.now, operators={"boss"})
        for seat in SEATS:
            registering.register(tx, RegisterAgent(id=seat, mission="m", operator=seat == "boss"))
        self.seat = {seat: seats.get(tx, seat) for seat in SEATS}
        for room in ROOMS:
            channels.create_channel(
                tx, self.seat["ana"], body=CreateChannel(name=room, private=False)
            )
            for key, author in ("plan:x", "ana"), ("review:x", "boss"):
                entries.put(tx, room, key, {}, author)
            for seat in SEATS:
                self.join(seat, room)
        self.model.cursors |= {("ana", room): 0 for room in ROOMS}

    def step(self):
        self.tx.now = self.model.now = self.tx.now + 1
        (act,) = self.random.choices(list(ACTS), ACTS.values())
        with suppress(Refusal), self.tx.attempt():
            getattr(self, act)(self.pick(SEATS), self.pick(ROOMS))
        written = (row for room in ROOMS for row in log.after(self.tx, room, 0))
        served = sorted(written, key=lambda row: row.pos)
        self.model.rows = [row.message_fields() for row in served]

    def pick(self, choices):
        return self.random.choice(list(choices))

    def some(self, choices, but=None):
        pool = [choice for choice in choices if choice != but]
        return self.random.sample(pool, min(self.pick([0, 0, 1, 1, 2]), len(pool)))

    def recent(self, room):
        here = [m for m in self.model.rows if m["channel"] == room] or [{"id": "none", "seq": 0}]
        questions = [m for m in here if m.get("status") == "open"]
        return self.pick(self.pick([here[-4:], here, questions[-3:] or here]))

    def post(self, seat, room, **fields):
        fields |= {"critical": seat == "boss" and self.random.random() < 0.25}
        body = PostMessage(urgency=self.pick(["inbox"] * 7 + ["interrupt"]), **fields)
        posted = messages.post_message(self.tx, self.seat[seat], channel=room, body=body)
        if self.model.is_reporter(seat, room):
            self.model.reported.add(posted.id)

    def ask(self, seat, room):
        asks = [
            {"id": n, "text": "?", "to": self.some(SEATS, seat), "assignee": assignee}
            for n in self.some("123")
            for assignee in [self.pick([None, None, None, self.pick(PEERS)])]
        ]
        self.post(seat, room, status="open", to=self.some(SEATS), asks=asks)

    def tell(self, seat, room):
        self.post(self.pick([seat, "boss"]), room, to=self.some(SEATS))

    def hub_asks(self, seat, room):
        log.announce(self.tx, room, "?", status=Status.open, to=[seat])

    def reply(self, seat, room):
        parent, status = self.recent(room), self.pick(["reply"] * 5 + ["fyi", "open", "resolved"])
        asks = data(parent, "asks") if "data" in parent else []
        mine = [ask["id"] for ask in asks if seat in ask.get("to", [seat])]
        extras = [{}, {"settled_by": self.recent(room)["id"]}]
        extras += [
            {"evidence": [{"kind": "store", "ref": ref} for ref in ("plan:x", "review:x")]}
        ] * 2
        self.post(
            seat,
            room,
            status=status,
            reply_to=parent["id"],
            to=self.some(SEATS),
            answers=self.pick([mine, self.some(mine)]) or None,
            declines=self.pick([[], self.some(mine)]) or None,
            data=self.pick(extras) if status == "resolved" else None,
        )
        if not parent["critical"]:
            self.model.receipts.add((seat, parent["id"]))

    def read(self, seat, room):
        wanted = self.recent(room)["id"]
        served = messages.read_message(self.tx, self.seat[seat], channel=room, message_id=wanted)
        self.model.receipts |= {(seat, message.id) for message in served}

    def consume(self, seat, room):
        if unread := self.model.owed(seat)["to_consume"]:
            reference = self.pick(unread)[self.pick(["id", "answer_id"])]
            self.post(seat, room, consumes=[reference])
            meant = [row for row in unread if reference in (row["id"], row["answer_id"])]
            self.model.receipts |= {(seat, row["answer_id"]) for row in meant}

    def retract(self, _, room):
        act = self.pick([messages.retract_message] * 4 + [messages.retract_thread])
        act(self.tx, self.seat["boss"], channel=room, message_id=self.recent(room)["id"])

    def ack(self, seat, room):
        seq = self.recent(room)["seq"]
        attention.ack_inbox(self.tx, self.seat[seat], body=AckInbox(cursors={room: seq}))
        self.model.cursors[seat, room] = max(seq, self.model.cursors[seat, room])

    def wait(self, *_):
        self.tx.now = self.model.now = self.tx.now + self.pick([200, 400, 4000])

    def join(self, seat, room):
        channels.join_channel(self.tx, self.seat[seat], channel=room, body=JoinChannel())
        self.model.members.add((room, seat))
        self.model.cursors[seat, room] = log.head_seq(self.tx, room)

    def move(self, _, room):
        if absent := [seat for seat in PEERS if (room, seat) not in self.model.members]:
            self.join(absent[0], room)
        else:
            channels.leave_channel(self.tx, self.seat[seat := self.pick(PEERS)], channel=room)
            self.model.members.remove((room, seat))

    def claim(self, seat, room):
        owed = [row["id"] for row in self.model.owed(seat)["to_answer"]]
        source = self.pick([*owed, f"{room}#{self.recent(room)['seq']}"])
        claim = {
            "owner": seat,
            "source_message_id": source,
            "status": self.pick(["on", "on", "done"]),
        }
        key = f"claim:{self.pick('abc')}"
        entries.put(self.tx, room, key, claim, seat)
        self.model.claims[room, key] = claim

    def delegate(self, _, room):
        seat, scope, now = self.pick(PEERS[:2]), self.pick(["", "", room]), self.tx.now
        if self.random.random() < 0.2:
            delegation.revoke_delegation(self.tx, agent_id=seat)
            self.model.reporting.pop(seat, None)
            return
        grant = SetDelegation(agent_id=seat, powers=["reporting"], scope=scope, ttl_seconds=6000)
        delegation.set_delegation(self.tx, body=grant)
        before = self.model.reporting.get(seat)
        renews = before and before.until > now and before.scope == scope
        self.model.reporting[seat] = Reporting(scope, before.since if renews else now, now + 6000)

    def kick(self, seat, _):
        block = ImposeBlock(agent=seat, seconds=3000)
        moderation.block_in_hub(self.tx, self.seat["boss"], body=block)
        self.model.blocked_until[seat] = self.tx.now + 3000

    def pause(self, *_):
        moderation.pause_hub(self.tx, body=SetPause())
        began = self.tx.now
        self.wait()
        moderation.resume_hub(self.tx)
        self.model.pauses.append([began, self.tx.now])

    def sla(self, _, room):
        self.model.sla_minutes[room] = minutes = self.pick([0.5, 10, 60])
        entries.put(self.tx, room, "channel:meta", {"response_sla_minutes": minutes}, "ana")


def alike(served, expected):
    """The served rows, cut down to the fields that the model predicts."""
    fields = expected[0].keys() if expected else ["channel"]
    return [{name: row[name] for name in fields} for row in served if row.channel in ROOMS]


def check_the_other_lists(tx, viewer, report):
    """Against the rules for one thread at a time, and counts against what they count."""
    every = [it for name in viewer.channels for it in threads.after(tx, name, 0, ALL)]
    every.sort(key=lambda it: it.row.pos)
    owing = [it for it in every if owed.is_owed(viewer, it)]
    assert {it.row.id for it in owing} == {row.id for row in report.to_answer}
    assert owed.has_overdue(viewer) == any(row.escalated for row in report.to_answer)
    unsaid = {it.row.pos for it in owing if duties.has_more_to_say(it, viewer.id)}
    assert {debt.root for debt in owed.with_more_to_say(viewer, 2)} == unsaid
    shown = board.for_viewer(viewer, Page())
    asked = [it for it in every if it.is_open and it.row.sender not in ("hub", viewer.id)]
    assert [it.id for it in shown.proposals] == [it.row.id for it in asked if not it.on_board]
    pending = {it.row.id for it in asked if viewer.id in it.on_board}
    assert {it.id for it in shown.pending_on_me} == pending
    envelopes = inbox.inbox(viewer, Page())
    obliging = (it for it in envelopes if it.status == "open" or it.critical)
    times = [it.created_at for it in obliging if not it.retracted]
    assert Sizes(tx, ALL).of(viewer) == (
        len(envelopes),
        len(times),
        min(times, default=None),
        False,
    )


def check(tx, world):
    model = world.model
    for seat in SEATS:
        report = attention.list_owed(tx, world.seat[seat], reception=None, page=Page())
        for name, expected in model.owed(seat).items():
            assert alike(report[name], expected) == expected, (seat, name)
        expected = model.inbox(seat)
        assert alike(inbox.inbox(Viewer(tx, seat), Page()), expected) == expected, seat
        check_the_other_lists(tx, Viewer(tx, seat), report)
    for room in ROOMS:
        decided = model.decided(room)
        digest = views.channel_digest(tx, world.seat["boss"], channel=room, page=Page())
        still_open = [m for m in model.rows if m["channel"] == room and model.is_open(m)]
        assert [q.id for q in digest.open_questions] == [
            m["id"] for m in still_open if m["kind"] == "message"
        ]
        assert [row.id for row in digest.decided] == [m["id"] for m in reversed(decided)][:50]
        assert digest.counts.decided_total == len(decided)
        assert digest.counts.declined_asks == sum(len(model.declined(m)) for m in decided)


@pytest.mark.parametrize("seed", range(20))
def test_the_unsettled_set_equals_a_recount_of_the_history(tmp_path, seed):
    settings = Settings(tmp_path / "h.db", "key", "0", DIALECTS["agorahub"], posts_per_minute=1e6)
    with closing(Offline(settings, clock=lambda: 1.79e9)) as hub:
        hub.prepare()
        with hub.transaction() as tx:
            world = World(tx, seed)
            for _ in range(90):
                world.step()
                check(tx, world)
    assert sum(row["kind"] == "message" for row in world.model.rows) > 15
