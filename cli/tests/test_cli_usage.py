"""`agora stop`, `start`, `pause --now`, `usage` and `budget`, with no driver."""

import re
import time
import uuid

import pytest

from agora.protocol.amounts import money, token_count
from agora_cli.core.inputs import moment
from testkit.cli import agora, agora_here, sign_in


@pytest.fixture(autouse=True)
def signed_in(hub, ana, ben, boss, room):
    """As on an operator's own machine, which has no admin key."""
    sign_in(hub, ana, ben, boss, admin=False)


def turn(hub, seat, ago=0, **facts):
    plain = {"cause": "work", "started_at": hub.now() - 30 - ago, "seconds": 30, "outcome": "ok"}
    seat.put(f"/turns/{uuid.uuid4().hex}", **plain | facts)


def cells(ran):
    return {row[0]: row[1:] for row in (re.split(r"  +", it) for it in ran.out.splitlines())}


def test_an_operator_stops_and_starts_a_seat_and_nobody_else_can(hub, ben):
    assert "operator" in agora_here("stop", "ben", "--as", "ana", code=1).err
    assert "Did you mean" in agora_here("stop", "benn", "--as", "boss", code=1).err
    agora("stop", "@ben", "--as", "boss", "--reason", "Wrong package")
    assert ben.get("/hold")["state"] == "stopped"
    status = agora_here("status", "--admin-key", hub.admin_key).out
    assert "held: An operator stopped ben (Wrong package)" in status

    agora_here("pause", "--now", "--as", "boss")
    started = agora("start", "ben", "--as", "boss").out
    assert "still held" in started and "`agora resume`" in started
    agora_here("resume", "--as", "boss")
    assert ben.get("/hold")["state"] == "free"


def test_usage_tells_unknown_from_zero_and_from_at_least(hub, ana, ben):
    assert "no driven turn" in agora("usage", "--as", "boss").out
    tokens = {"input": 1000, "cache_read": 200, "cache_write": 0, "output": 34}
    turn(hub, ana, tokens=tokens, cost=0.25, moved=True, channel="room", task="api")
    turn(hub, ana, tokens=tokens, cost=0.5, moved=False, ago=7200)
    turn(hub, ben)

    table = cells(agora_here("usage", "--as", "boss"))
    wasted = "1 turn, 1,234 tokens, $0.50"
    assert table["ana"] == ["2", "60s", "2,000", "400", "0", "68", "2,468", "$0.75", wasted]
    assert table["ben"] == ["1", "30s", *["unknown"] * 6, "-"]
    assert table["total"][-3:] == ["2,468+", "$0.75+", wasted]
    by_task = cells(agora_here("usage", "--as", "boss", "--by", "task", "--since", "1h"))
    assert (by_task["room/api"][-2], by_task["(no task)"][0]) == ("$0.25", "1")
    own = agora_here("usage", "--as", "ben", "--json").json
    assert [(row["key"], row["spent"]["cost"]) for row in own["rows"]] == [("ben", None)]


def test_a_day_begins_at_local_midnight(hub, ana):
    turn(hub, ana, started_at=1_700_000_000)  # 22:13 UTC on 14 November 2023
    for zone, day in ("UTC0", "2023-11-14"), ("EAST-3", "2023-11-15"):
        assert day in agora("usage", "--by", "day", "--as", "boss", env={"TZ": zone}).out


def test_a_budget_keeps_the_limit_that_is_not_named(hub, ana):
    def budget(*words, code=0):
        return agora_here("budget", *words, "--as", "boss", code=code)

    agora("budget", "--team", "room", "--tokens", "1.5k", "--as", "boss")
    turn(hub, ana, tokens={"input": 1500})
    shown = cells(budget("--team", "room", "--cost", "$5"))["team room"]
    assert shown[:3] == ["spent", "1,500 of 1,500", "unknown of $5.00"]
    remedy = re.search(r"`agora budget (.*?)`", ana.get("/hold")["holds"][0]["detail"])[1]
    budget(*remedy.split())
    assert ana.get("/hold")["state"] == "free"
    after = budget("--team", "room", "--cost", "none", "--reset", "--json").json
    assert (after["tokens"], after["cost"], after["spent_tokens"]) == (3000, None, 0)
    assert "no limit" in budget("--team", "room", "--tokens", "none", code=1).err
    assert "has no budget" in budget("ana", "--remove", code=1).err
    assert "needs a SEAT" in budget("--tokens", "5", code=2).err
    budget("--team", "room", "--remove")
    assert "no budget is set" in budget().out


def test_amounts_and_times_as_people_type_them():
    assert [*map(token_count, ["20M", "1.5m", "500 k", "1,000,000", "0"])] == [
        *(20_000_000, 1_500_000, 500_000, 1_000_000, 0)
    ]
    assert [*map(money, ["$25", "0.50", ".5", "1,200.10"])] == [25, 0.5, 0.5, 1200.1]
    assert moment("2027-01-31T09:00Z") == 1_801_386_000
    assert time.localtime(moment("Today"))[3:6] == (0, 0, 0)
    doubtful = {token_count: ["1,5M", "500.000", "-1"], money: ["2,50", "nan"], moment: ["3"]}
    for kind, words in doubtful.items():
        for word in words:
            with pytest.raises(ValueError, match="such as"):
                kind(word)
