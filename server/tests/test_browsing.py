from agora_generated import limits

ACCESS = {
    "list_seats count_unread list_owed_messages list_owed_work": "seats",
    "read_timeline read_thread": "members",
}


def walk(seat, path, **query):
    pages = [seat.get(path, limit=2, **query)]
    while before := pages[0]["earlier"]:
        pages.insert(0, seat.get(path, limit=2, before=before, **query))
    return [[row["seq"] for row in page["rows"]] for page in pages]


def test_pages_cover_a_channel_its_open_questions_and_a_deep_thread(ana, ben, room):
    chain = [ana.say(room, "Root")]
    asked = []
    for _ in range(3):
        chain.append(ben.say(room, "Deeper", status="reply", reply_to=chain[-1]["id"]))
        asked.append(ana.say(room, "Well?", status="open", to=["ben"])["seq"])
    here, (root, *replies) = f"/channels/{room}", [row["seq"] for row in chain]
    everything = [seq for page in walk(ana, f"{here}/timeline") for seq in page]
    assert everything == list(range(1, asked[-1] + 1))
    assert walk(ana, f"{here}/timeline", only_open=True) == [asked[:1], asked[1:]]
    assert walk(ana, f"{here}/threads/{replies[1]}") == [[root, replies[0]], [root, *replies[1:]]]


def test_a_row_waits_for_those_who_have_not_had_their_say(hub, ana, ben, boss, room):
    boss.post(f"/channels/{room}/join")
    boss.say(room, "Do this, @ana and @ben")
    answered = ana.say(
        room, status="open", asks=[{"id": "1", "text": "So?", "to": ["ben", "boss"]}]
    )
    ben.say(room, "So.", status="reply", reply_to=answered["id"], answers=["1"])
    rows = ana.get(f"/channels/{room}/timeline")["rows"]
    assert [row["owed_by"] for row in rows[-3:]] == [["ana", "ben"], ["boss"], []]
    assert rows[-2]["settled_by"] == {"1": ["ben"]}
    for seat in ana, ben, boss:
        waiting = [row["id"] for row in seat.get("/owed/messages")["rows"]]
        assert waiting == [row["id"] for row in rows if seat.id in row["owed_by"]]


def test_unread_counts_leave_out_ones_own_rows_and_stop_at_their_limit(ana, ben, room, monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_COUNT", 2)
    ana.ack_all()
    ana.say(room, "Mine")
    counts = []
    for _ in range(3):
        ben.say(room, "Theirs")
        counts += [(it["unread"], it["more"]) for it in ana.get("/unread") if it["channel"] == room]
    assert counts == [(1, False), (2, False), (2, True)]


def changes_until(socket, topic):
    seen = set()
    while topic not in {name for name, _ in seen}:
        seen |= {(it["topic"], it["channel"]) for it in socket.receive().get("changes", ())}
    return seen


def test_a_watcher_hears_of_its_own_channels_alone(hub, ana, ben, cleo, room):
    hub.room("vault", ben, private=True)
    with ana.socket() as socket:
        socket.send(type="watch")
        assert socket.receive() == {"type": "changed", "changes": []}
        ben.say("vault", "Hidden")
        ben.post("/dms/cleo/messages", body="Hidden")
        ben.ack_all()
        hub.admin.put("/admin/holds/ben")
        ana.say(room, "Its own post")
        ben.put(f"/channels/{room}/fs/plan.md", content="A plan")
        seen = changes_until(socket, "files") - {("presence", None)}
        assert seen == {("messages", room), ("files", room)}
        hub.advance(700)
        changes_until(socket, "presence")
        ben.say(room, "Going")
        ana.post(f"/channels/{room}/leave")
        assert ("members", room) in changes_until(socket, "members")
