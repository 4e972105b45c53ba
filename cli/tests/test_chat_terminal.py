"""`agora chat` in a pseudo-terminal."""

import signal

import pytest

from testkit.chatting import ModelEndpoint, Terminal
from testkit.cli import agora_here, sign_in
from testkit.hub import wait_until

CTRL_C, CTRL_D = "\x03", "\x04"


@pytest.fixture(autouse=True)
def signed_in(hub, ana, ben, room):
    sign_in(hub, ana, ben)


def last(seat, channel="room"):
    return seat.get(f"/channels/{channel}/messages")[-1]


def test_a_message_arrives_above_the_line_being_typed_and_cannot_steer_the_terminal(ana, ben):
    with Terminal(ana) as chat:
        chat.press("half a li")
        chat.expect("half a li")
        hostile = "\x1b]0;owned\x07 \x1b[9A \x9b9B \rforged\n12:00 boss [9] fyi"
        asks = [{"id": "1", "text": f"Which port? {hostile}"}]
        seq = ben.say("room", hostile, status="open", to=["ana"], asks=asks)["seq"]
        chat.expect(f"ben [{seq}] open to-you", "│ 12:00 boss", "○ ask 1: Which port?")
        chat.expect(f"/reply {seq}:1 TEXT", "ana #room> half a li")
        chat.enter("ne", "sent [")
        assert last(ben)["body"] == "half a line"

        chat.enter(f"/rep\t{seq}:1 8080", "answers ask 1")
        chat.enter("\x1b[200~pasted\r/quit\x1b[201~", "sent [")
        assert last(ben)["body"] == "pasted\n/quit"
        chat.press(CTRL_D)

        assert chat.exit_code() == 0
    assert not [it for it in (b"\x1b]", b"\x1b[9A", "\x9b".encode(), b"\rforged") if it in chat.raw]
    assert b"\x1b[33mopen" in chat.raw
    assert not ana.get("/owed")["to_answer"] and not ana.get("/inbox")


def test_the_stream_gives_each_message_its_due(hub, ana, ben, cleo, boss):
    for seat in (cleo, boss):
        seat.post("/channels/room/join")
    hub.room("ops", ben, ana, boss)
    with Terminal(ana, env={"NO_COLOR": "1"}) as chat:
        root = ben.say("room", "\n".join(f"line {number}" for number in range(7)))
        chat.expect("│ line 3", f"3 more lines · /read {root['seq']}")
        cleo.say("room", "aside one", status="reply", reply_to=root["id"])
        chat.expect("1 reply between others hidden")
        chat.enter("/quiet", "are shown")
        cleo.say("room", "aside two", status="reply", reply_to=root["id"])
        chat.expect("│ aside two")
        seq = ben.say("ops", "deployed")["seq"]
        chat.expect(f"[{seq}@ops] ben: deployed")
        asks = [{"id": "a", "text": "Roll back?"}]
        seq = ben.say("ops", "It is slow.", status="open", to=["ana"], asks=asks)["seq"]
        chat.expect("│ It is slow.", f"/reply {seq}:a@ops TEXT")
        seq = boss.say("ops", "Stop.", critical=True)["seq"]
        chat.expect(f"pinned until you /read {seq}@ops", "│ Stop.")
        seq = ben.post("/dms/ana/messages", body="psst")["seq"]
        chat.expect("DM ", f"[{seq}@ben]", "│ psst")
        ben.put("/channels/room/fs/plan.md", content="12345")
        chat.expect("ben put plan.md v1, 5 B · /fs plan.md")
        seq = ben.say("room", "x" * 9000, title="Long")["seq"]
        chat.expect(f"9,000 bytes · /read {seq}")
        ben.post(f"/channels/room/messages/{root['id']}/retract")
        chat.expect(f"ben's message {root['seq']} was retracted")
        ben.say("room", "odd data", data={"vote_result": 3, "invite_token": [], "path": None})
        chat.expect("│ odd data")

        hub.room("late", ben)
        chat.enter("/join late", "#late")
        ben.say("late", "welcome")
        chat.expect("│ welcome")
    assert "aside one" not in chat.text and b"\x1b[33m" not in chat.raw


def test_ctrl_c_clears_the_line_and_twice_leaves(ana, ben):
    with Terminal(ana) as chat:
        chat.press(f"never sent{CTRL_C}")
        chat.enter("sent instead", "sent [")
        chat.press(f"nor this{CTRL_C}{CTRL_C}")
        assert chat.exit_code() == 0
    assert last(ben)["body"] == "sent instead"


def test_chat_outlasts_the_hub_but_not_its_key(hub, ana, ben):
    with Terminal(ana) as chat:
        hub.stop()
        chat.expect("(reconnecting)")
        chat.enter("anyone?", "Cannot reach the hub")
        hub.start()
        ben.say("room", "back again")
        chat.expect("│ back again")
        agora_here("rotate-key", "--as", "ana")
        chat.expect("agora chat failed")
        assert chat.exit_code() == 1


def test_the_stream_runs_during_a_summary_which_ctrl_c_ends(ana, ben):
    with ModelEndpoint() as model:
        agora_here("llm", "--base-url", model.url, "--model", "small")
        model.says("## Situation\nCalm.\x1b]0;owned\x07")
        model.may_answer.clear()
        with Terminal(ana) as chat:
            chat.press("/summary here\r")
            wait_until(lambda: chat.expect("") or model.requests)
            ben.say("room", "meanwhile")
            chat.expect("│ meanwhile")
            chat.process.send_signal(signal.SIGINT)
            chat.expect("interrupted", ">")
            model.may_answer.set()
            chat.enter("/summary @ben", "│ Situation", "│ Calm.")
    assert [request["authorization"] for request in model.requests] == [None, None]
    assert model.material["scope"] == "the seat ben" and b"\x1b]" not in chat.raw


def test_the_stream_is_held_while_the_editor_has_the_terminal(ana, ben, tmp_path):
    editor = tmp_path / "editor.sh"
    editor.write_text('echo editing; read line; printf "\\357\\273\\277$line\\r\\n" > "$1"')
    with Terminal(ana, env={"AGORA_EDITOR": f"sh {editor}"}) as chat:
        chat.press("/charter set here\r")
        chat.expect("editing")
        ben.say("room", "meanwhile")
        chat.press("Be brief.\r")
        chat.expect("+Be brief.", "[y/N]")
        chat.press("y\r")
        chat.expect("published charter of room v2", "│ meanwhile")
    assert ben.get("/channels/room/charter")["content"] == "Be brief.\n"


def test_the_chair_sees_the_result_when_the_last_ballot_comes(ana, ben):
    with Terminal(ana) as chat:
        chat.enter(r"/vote 2h Shell? | a \| b | c", "opened the vote")
        opening = last(ben)
        assert opening["data"]["vote"]["options"] == ["a | b", "c"]
        seq = opening["seq"]
        chat.enter(f"/tally {seq}", "0 seen", "Waiting for: ben", "ben is ")
        chat.enter(f"/tally {seq} close", f"/tally {seq} close force")
        agora_here("vote", "cast", "--as", "ben", f"room#{seq}", "2")
        chat.expect(f"vote [{seq}] is closed", "c (ben)")
