import re

from testkit.contract import SPEC

WORDS = "zebrafinch"


def read_everything(hub, seats, values):
    """The answer to every GET of the spec, from each caller, by operation."""
    answers = {}
    for path, item in SPEC["paths"].items():
        if operation := item.get("get"):
            target = re.sub(r"\{(\w+)\}", lambda name: str(values.get(name[1], 1)), path)
            responses = [seat.send("GET", target, params={"q": "kept"}) for seat in seats]
            answers[operation["operationId"]] = "".join(response.text for response in responses)
    with seats[1].socket() as socket:
        socket.send(type="subscribe", channels=["room"], since={"room": values["seq"] - 1})
        answers["backlog"] = str([socket.receive(), socket.receive()])
    answers["notify files"] = "".join(file.read_text() for file in hub.home.glob("*-inbox.log*"))
    return {name for name, text in answers.items() if WORDS in text}


def test_retracted_words_are_in_no_answer_backlog_file_or_log(hub, ana, ben, boss, room, caplog):
    boss.post(f"/channels/{room}/join")
    blob = ana.send("POST", f"/channels/{room}/attachments", content=WORDS).json()
    asked = ana.say(
        room,
        f"kept {WORDS} pkg-12",
        title=WORDS,
        status="open",
        to=["ben", "boss"],
        asks=[{"id": "1", "text": WORDS}],
        data={"note": WORDS},
        attachments=[{"id": blob["id"]}],
    )
    ben.say(room, "kept: on it", status="reply", reply_to=asked["id"])
    ben.put(f"/channels/{room}/messages/{asked['id']}/rating", value=1)
    hub.advance(7200)  # so that the watchdog rings and reports it too
    values = {"channel": room, "message_id": asked["id"], "seq": asked["seq"]}
    values |= {"blob_id": blob["id"], "item_id": "pkg-12"}
    callers = [ana, ben, boss, hub.admin]
    assert len(read_everything(hub, callers, values)) >= 14

    ana.post(f"/channels/{room}/messages/{asked['id']}/retract")
    hub.advance(7200)
    assert read_everything(hub, callers, values) == set()
    assert ben.get("/search", q=WORDS)["open_threads"]["total"] == 0
    assert WORDS not in caplog.text
    assert ben.get(f"/channels/{room}/ledger")["verified"]
