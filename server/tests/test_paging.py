"""Every paged operation of the spec, on a hub whose lists are longer than a page."""

import base64
import json
import re
import shutil

import pytest

from agora.client import BlockingClient
from agora.transport import _pages, page_of
from agora_generated.calls import channels, files, identity
from bench.neglected_hub import BIG, DELEGATE, OPERATOR, READER, seed
from testkit.contract import SPEC
from testkit.hub import Caller, RunningHub

LIMIT = 3
PAGED = {
    operation["operationId"]: (path, operation)
    for path, item in SPEC["paths"].items()
    if "x-agora-paged" in (operation := item.get("get", {}))
}
BY_THE_DELEGATE = {"supervise", "supervise_channel", "get_desk", "get_status"}
MOVES_WITH_THE_CLOCK = re.compile("minutes|seconds|last_contact|updated_at")


@pytest.fixture(scope="module")
def neglected(tmp_path_factory):
    home = tmp_path_factory.mktemp("neglected")
    keys = seed(home / "agora.db", 100)
    hub = RunningHub(home)
    hub.seats = {seat: Caller(hub, key, seat) for seat, key in keys.items()}
    hub.path_values = add_the_short_lists(hub)
    yield hub
    hub.http.close()
    hub.stop()
    shutil.rmtree(home)
    assert not hub.faults


def add_the_short_lists(hub):
    ana, boss, admin = hub.seats[READER], hub.seats[OPERATOR], hub.admin
    rated = ana.say(BIG, "On pkg-1")
    for n in range(LIMIT + 1):
        name, seat = f"seat{n:04}", hub.seats[f"seat{n:04}"]
        seat.put(f"/channels/{BIG}/messages/{rated['id']}/rating", value=1)
        seat.put(f"/channels/{BIG}/reputation/{READER}", axis="trust", value=1)
        seat.get("/charter")
        asked = ana.say(BIG, "More on pkg-1?", status="open", asks=[{"id": "1", "text": "?"}])
        seat.say(BIG, "No", status="reply", reply_to=asked["id"], answers=["1"])
        turn = {"cause": "work", "started_at": hub.now() - 86400 * n, "seconds": 1, "outcome": "ok"}
        ana.put(f"/turns/{n}", **turn, channel=BIG if n % 2 else None, task=f"t{n}" if n else None)
        ana.put(f"/colleagues/{name}", note="Quiet")
        rows = {
            f"claim:mine-{n}": {"owner": READER},
            f"claim:done-{n}": {"owner": READER, "done": True, "review": "operator"},
            f"decision:d{n}": "Yes",
        }
        for key, value in rows.items():
            ana.put(f"/channels/{BIG}/store/{key}", value=value, expect_version=0)
        for whose in READER, OPERATOR:
            boss.put(f"/channels/{BIG}/store/queue:{whose}:{n}", value={"q": "Ship?"})
        admin.put(f"/admin/holds/{name}", reason="Wait")
        admin.put(f"/admin/budgets/seats/{name}", tokens=10**9)
        admin.put("/admin/delegation", agent_id=name, powers=["ruling"])
        admin.post("/join-tokens")
        admin.post(f"/agents/{hub.seat(f'gone{n}').id}/retire")
        boss.post("/hub/blocks", agent=hub.seat(f"banned{n}").id)
    hub.advance(301)
    return {"channel": BIG, "message_id": rated["id"], "target": READER, "item_id": "pkg-1"}


def reader_of(hub, name):
    path, operation = PAGED[name]
    seat = hub.seats[DELEGATE if name in BY_THE_DELEGATE else READER]
    caller = seat if operation["x-agora-role"] == "seat" else hub.admin
    fixed = {"get_noise": {"hours": 336}, "get_own_usage": {"by": "task"}}.get(name, {})
    return lambda **query: caller.send("GET", path.format(**hub.path_values), params=fixed | query)


def lists_in(answer, names, at=()):
    """By the keys that lead to each."""
    if isinstance(answer, list):
        return {at: answer} if not at or at[-1] in names else {}
    if not isinstance(answer, dict):
        return {}
    found = (lists_in(value, names, (*at, key)) for key, value in answer.items())
    return {place: rows for each in found for place, rows in each.items()}


def steady(value, uncut):
    """Without what the clock changes, nor the fields that a page says it has cut."""
    if isinstance(value, list):
        return [steady(*pair) for pair in zip(value, uncut, strict=True)]
    if isinstance(value, dict):
        skipped = {"cut", *uncut.get("cut", ())}
        kept = (key for key in value if key not in skipped and not MOVES_WITH_THE_CLOCK.search(key))
        return {key: steady(value[key], uncut[key]) for key in kept}
    return value


@pytest.mark.parametrize("name", sorted(PAGED.keys() - {"check_inbox", "check_inbox_page"}))
def test_the_pages_add_up_to_the_whole(neglected, name):
    read, names = reader_of(neglected, name), PAGED[name][1]["x-agora-paged"]
    whole = read()
    assert whole.status_code == 200 and "X-Agora-Next" not in whole.headers
    expected = lists_in(whole.json(), names)
    limit = max(LIMIT, max(map(len, expected.values())) // 4)
    joined, pages, after = {place: [] for place in expected}, 0, ""
    while after is not None:
        page = read(limit=limit, after=after)
        for place, rows in lists_in(page.json(), names).items():
            assert len(rows) <= limit
            joined[place] += rows
        pages, after = pages + 1, page.headers.get("X-Agora-Next")
    assert pages > 1
    for place, rows in joined.items():
        assert steady(rows, rows) == steady(expected[place], rows), place


@pytest.mark.parametrize("by", ["seat", "task", "day"])
@pytest.mark.parametrize("since", [0, 1])
def test_usage_is_the_same_from_its_running_totals_and_by_any_page(neglected, by, since):
    whole, rows, after = neglected.admin.get("/admin/usage", by=by, since=1), [], ""
    while after is not None:
        query = {"by": by, "since": since, "limit": 1 + len(whole["rows"]) // 4, "after": after}
        page = neglected.admin.send("GET", "/admin/usage", params=query)
        assert page.json()["spent"] == whole["spent"]
        rows, after = rows + page.json()["rows"], page.headers.get("X-Agora-Next")
    assert rows == whole["rows"]
    assert sum(row["spent"]["turns"] for row in rows) == whole["spent"]["turns"] == 104


def test_a_page_counts_the_whole_list_or_says_where_it_stopped(neglected):
    ana = neglected.seats[READER]
    whole = ana.get("/owed")["counts"]
    assert whole["to_answer"] > 20 and "cut" not in whole
    assert ana.get("/owed", limit=10)["counts"] == whole
    counts = ana.get("/owed", limit=2)["counts"]
    assert (counts["to_answer"], counts["cut"]) == (20, ["to_answer"])


def test_the_inbox_pages_its_pinned_rows_and_shares_the_unread_among_channels(neglected):
    ana, pages, after = neglected.seats[READER], [], ""
    while after is not None:
        page = ana.send("GET", "/inbox/page", params={"limit": 10, "after": after})
        pages.append(page.json())
        after = page.headers.get("X-Agora-Next")
    whole = ana.get("/inbox")
    ids = [it["id"] for page in pages for it in page["envelopes"]]
    assert len(ids) == len(set(ids)) and set(ids) <= {it["id"] for it in whole}
    assert {it["id"] for it in whole if it["your_pending_asks"]} <= set(ids)
    first = pages[0]
    assert len(first["envelopes"]) <= 20
    for place in first["channels"]:
        log = ana.get(f"/channels/{place['channel']}/messages", since=place["cursor"], limit=30)
        offered = {it["seq"] for it in first["envelopes"] if it["channel"] == place["channel"]}
        unread = [it["seq"] for it in log if it["sender"] != READER]
        assert unread[0] in offered and place["left_out"]
        assert place["safe_cursor"] + 1 == next(seq for seq in unread if seq not in offered)


def cursor(*parts):
    return base64.urlsafe_b64encode(json.dumps(parts).encode()).decode().rstrip("=")


@pytest.mark.parametrize(
    "after",
    [
        "nonsense",
        "é",
        cursor("store_keys", {"keys": ["a"]}),
        cursor("fs_list", {"files": [5]}),
        cursor("fs_list", {"files": ["a", "b"]}),
        cursor("fs_list", {"files": ["\ud800"]}),
        cursor("fs_list", {"files": [None]}),
    ],
)
def test_a_cursor_from_elsewhere_is_refused(neglected, refused, after):
    with refused("invalid_cursor", "X-Agora-Next"):
        neglected.seats[READER].get(f"/channels/{BIG}/fs", limit=5, after=after)


def test_a_row_that_goes_between_pages_moves_no_other(hub, ana, room):
    for name in "abcd":
        ana.put(f"/channels/room/fs/n/{name}", content=name)
    first = ana.send("GET", "/channels/room/fs", params={"prefix": "n/", "limit": 2})
    ana.delete("/channels/room/fs/n/a")
    rest = ana.get("/channels/room/fs", prefix="n/", limit=2, after=first.headers["X-Agora-Next"])
    assert [row["path"] for row in first.json() + rest] == ["n/a", "n/b", "n/c", "n/d"]


def test_the_sdk_joins_the_pages_unless_it_is_asked_for_one(neglected, monkeypatch):
    ana = neglected.seats[READER]
    monkeypatch.setattr(_pages, "ROWS_AT_A_TIME", 2)
    paths = [row["path"] for row in ana.get(f"/channels/{BIG}/fs")]
    with BlockingClient(neglected.url, ana.key) as client:
        assert [it.path for it in client.fs_list(BIG)] == paths
        info = client.transport.send_json(channels.describe_channel(BIG))
        assert info == ana.get(f"/channels/{BIG}/info")
        owed = client.owed()
        assert (len(owed.to_answer), owed.counts.cut) == (owed.counts.to_answer, None)
        assert owed.counts.to_answer == ana.get("/owed")["counts"]["to_answer"]
        first = client.send(page_of(files.fs_list(BIG), 2))
        second = client.send(page_of(files.fs_list(BIG), 2, first.next))
    assert [it.path for it in first.answer + second.answer] == paths[:4]
    with pytest.raises(TypeError, match="whoami has no pages"):
        page_of(identity.whoami())
