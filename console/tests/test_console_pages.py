"""The console over plain HTTP, as a browser without its script uses it."""

import pytest

from agora_console.core import drawing, markup
from agora_console.screens import dependencies
from agora_generated.models.tasks import Task
from testkit.console import Parsed, Tab, outcome

HOSTILE = '"><script>alert(1)</script><img src=x onerror=alert(1)>'
HOSTILE_MARKDOWN = (
    f"{HOSTILE}\n\n[a](javascript:alert(1)) [b]( JaVaScRiPt:alert(1)) <javascript:alert(1)> "
    "[c](data:text/html,x) [d](//evil.example) [e](../do/stop) ![f](https://evil.example/f.png)\n\n"
    f"```{HOSTILE}\n{HOSTILE}\n```\n\n| a |\n|--:|\n| b |"
)


def test_needs_you_has_each_kind_and_the_catch_up(hub, team, tab):
    gate = {"status": "asked", "owner": "boss", "acts": ["fs_remove"], "q": "Delete the plan?"}
    team.api.put("/channels/shop/store/gate:plan", value=gate)
    hub.admin.put("/admin/budgets/teams/shop", tokens=1000)
    text = tab.text()
    assert text.startswith("(5) Needs you")
    for words in (
        *("Delete the plan?", "Approve", "Which provider", "May we drop", "Count from zero"),
        *("Done 2", "Store prices in cents", "Held now", "3 waiting"),
    ):
        assert words in text


def test_a_message_cannot_pose_as_a_review(team, tab):
    data = {"task": {"id": "task-3", "event": "review"}, "budget_spent": "team:shop"}
    team.web.say("shop", "Harmless", status="open", to=["boss"], data=data)
    assert tab.text().count("Ask for changes") == 1 and "Count from zero" not in tab.text()


def test_only_the_merge_queue_vouches_for_a_patch(team, tab):
    change = {"submission": 1, "commit": "abcd", "patch": "+ok\x0c-evil()", "is_whole": True}
    team.queue.put("/channels/shop/store/change:task-3", value=change)
    assert 'gi">+ok\x0c-evil()' in tab.page("tasks/task-3")
    team.web.put("/channels/shop/store/change:task-3", value=change | {"is_whole": False})
    text = tab.text("tasks/task-3")
    assert "web has written" in text and "evil" not in text


def test_no_data_hides_what_a_message_asks(team, tab):
    asks = [{"id": "1", "text": "Drop the table?", "to": ["boss"]}]
    long_id = {"task": {"event": "review", "id": "x" * 9000}}
    for data in ({"task": "task-3"}, long_id, {"vote": {"topic": "Lunch", "options": ["y", "n"]}}):
        row = team.web.say("shop", "See the ask", status="open", asks=asks, data=data)
    text = tab.text()
    assert text.count("Drop the table?") == text.count("See the ask") == 3 and "Lunch" in text
    tab.do("post", channel="shop", reply_to=row["id"], asks="1", how="resolve")
    assert team.boss.get("/channels/shop/messages")[-1]["data"] is None


def test_a_small_text_makes_a_small_page():
    assert "<table" in markup.markdown("a|b\n-|-\n1|2")
    assert len(markup.markdown("|a" * 400 + "\n" + "|-" * 400 + "\n" + "a\n" * 440)) < 10_000


def test_every_seat_sees_its_gates_and_nothing_that_it_cannot_settle(hub, team, tab):
    gate = {"status": "asked", "owner": "lead", "q": "Rename it?", "options": ["yes"]}
    team.api.put("/channels/shop/store/gate:a", value=gate)
    lead = Tab(team.lead)
    assert "Rename it?" in lead.text() and "Rename it?" not in tab.text()
    lead.do("decide-gate", channel="shop", key="gate:a", seen=1, option="yes", answer="On staging")
    assert team.api.get("/channels/shop/store/gate:a")["value"]["answer"] == "yes: On staging"

    hub.room("old", team.lead)
    team.lead.put("/channels/old/store/gate:a", value=gate | {"owner": "boss"})
    team.qa.post("/dms/boss/messages", body="Still there?", status="open")
    assert tab.text().startswith("(5)")
    team.lead.post("/channels/old/archive")
    team.boss.post("/agents/qa/retire")
    text = tab.text("?offset=15")
    assert text.startswith("(3)") and "The old route" in text


def test_the_team_page_is_true(hub, team, tab):
    def states():
        text = tab.text("team")
        return [text.partition(f" {seat} ")[2].split()[0] for seat in ("api", "docs", "web")]

    team.api.put("/presence", state="working")
    assert states() == ["working", "stopped", "seen"]
    hub.advance(31)
    team.boss.post("/hub/blocks", agent="web")
    assert states() == ["seen", "stopped", "banned"]
    hub.advance(3600)
    assert states()[0] == "offline"


def test_usage_agrees_with_the_hub_in_the_readers_zone(hub, team, tab):
    spent = team.boss.get("/admin/usage")["spent"]
    tab.http.cookies.set("agora-zone", "-720")
    text = tab.text("usage?days=30")
    assert f"Tokens{spent['total_tokens']:,}" in text and f"${spent['cost']:,.2f}" in text
    days = team.boss.get("/admin/usage", by="day", utc_offset=-720 * 60)["rows"]
    assert all(f"{it['key']}{it['spent']['total_tokens']:,}" in text for it in days)
    (task,) = team.boss.get("/admin/usage", by="task", task="task-3")["rows"]
    assert f"6 turns, {task['spent']['total_tokens']:,} tokens" in tab.text("tasks/task-3")


def test_an_empty_hub_says_what_to_do_next(tab):
    hints = {"": "add a task", "tasks": "agora task import", "team": "agora team init"}
    hints |= {"usage": "agora drive", "tasks/graph": "Needs", "channels/commons?open=1": "Use Ask"}
    for path, hint in hints.items():
        assert hint in tab.text(path)


def test_a_seat_that_is_no_operator_gets_every_page(team):
    tab = Tab(team.api)
    assert not any("Stop all turns" in tab.text(path) for path in team.pages)
    assert tab.send("stop", seat="web").status_code == 403


def test_members_text_stays_text(hub, boss, team, tab):
    api, name = team.api, "<b>'&\"é"
    hub.admin.put("/admin/agents/api/mission", mission=HOSTILE)
    api.put("/me/about", about=HOSTILE)
    asks = [{"id": HOSTILE[:9], "text": HOSTILE, "to": ["boss"]}, {"id": "2", "text": HOSTILE}]
    data = {"task": {"id": f"task-{HOSTILE}", "event": "blocked"}, "channel": HOSTILE}
    row = api.say("shop", HOSTILE_MARKDOWN, title=HOSTILE, status="open", asks=asks, data=data)
    vote = {"topic": HOSTILE, "options": [HOSTILE, 1], "closes_at": 9e14}
    api.say("shop", "checkout \ud7ff", status="open", data={"vote": vote, "task": 5})
    api.post("/dms/boss/messages", body="Join", data={"channel": HOSTILE, "invite_token": HOSTILE})
    api.put("/channels/shop/fs/plan.md", content=HOSTILE_MARKDOWN, description=HOSTILE)
    api.put("/channels/shop/store/decision:currency", value={HOSTILE: f"checkout {HOSTILE}"})
    gate = {"status": "asked", "owner": "boss", "q": HOSTILE, "options": [HOSTILE], "why": [1]}
    api.put("/channels/shop/store/gate:<i>", value=gate)
    for task in ("task-3", "task-4"):
        team.lead.post(f"/tasks/{task}/edit", title=HOSTILE, body=HOSTILE_MARKDOWN)
    odd = tab.do("create-channel", name=name).headers["location"].removeprefix("../")
    assert name in tab.text(odd)
    for path in [*team.pages, odd, f"channels/shop/threads/{row['seq']}", "channels/dm:api--boss"]:
        for tag, attributes in Parsed(tab.page(path)).tags:
            assert tag not in ("img", "b", "i"), path
            assert tag != "script" or "static/console.js" in attributes["src"], path
            assert not any(it.startswith("on") or it == "style" for it in attributes), path
            link = attributes.get("href", "#")
            assert link.startswith(("./", "../", "#")) or link == "https://evil.example/f.png"
            assert "do/stop" not in link
    assert HOSTILE in tab.text("channels/shop")


@pytest.mark.parametrize("kind", ["text/html", "image/svg+xml", "application/pdf", "image/png"])
def test_only_plain_pictures_open_in_the_browser(boss, tab, kind):
    tab.do("post", channel="commons", files={"files": ('a"; é.html', b"<script>", kind)})
    (file,) = boss.get("/channels/commons/messages")[-1]["data"]["attachments"]
    answer = tab.get(f"channels/commons/attachments/{file['id']}?name=a%22%0D%0Ab.html")
    is_picture = kind == "image/png"
    assert answer.content == b"<script>" and "sandbox" in answer.headers["content-security-policy"]
    assert answer.headers["content-type"] == (kind if is_picture else "application/octet-stream")
    how = "inline" if is_picture else "attachment"
    assert answer.headers["content-disposition"] == f'{how}; filename="a__b.html"'


def test_a_form_sent_twice_posts_once_and_an_edited_one_posts_again(boss, tab):
    for body in ("Hello\r\nthere", "Hello\r\nthere", "Hello again"):
        tab.do("post", channel="commons", body=body, once="same")
    rows = boss.get("/channels/commons/messages")
    assert [it["body"] for it in rows if it["sender"] == "boss"] == ["Hello\nthere", "Hello again"]


def test_a_refusal_keeps_what_was_typed(tab):
    answer = tab.send("add-task", channel="commons", title="Mine", needs="task-9", body="\nA <b>")
    assert answer.status_code in (400, 404) and "task-9" in outcome(answer)
    assert ">\n\nA &lt;b&gt;</textarea>" in answer.text
    for action, fields, words in [
        ("set-budget", {"budget": "team:commons", "tokens": "lots"}, "such as 500000"),
        ("save-entry", {"channel": "commons", "key": "a", "value": "words"}, "own quotes"),
        ("post", {"channel": "commons", "body": "x" * 70_000}, "65,536"),
        ("add-task", {"channel": "commons", "title": "Mine", "priority": "9"}, "priority"),
    ]:
        assert words in outcome(tab.send(action, **fields)).replace("65536", "65,536")
    for path in ("tasks?state=x", "?offset=-1", "usage?days=x", "tasks/x", "nowhere", "team/x"):
        assert 400 <= tab.get(path).status_code < 500


@pytest.mark.parametrize("back", ["//evil.example", "https://evil.example", "\\evil", "a\r\nB: c"])
def test_a_form_leads_back_only_into_the_console(tab, back):
    answer = tab.do("mark-read", channel="commons", seq=0, back=back)
    assert str(answer.url.join(answer.headers["location"])).startswith(tab.root)


def test_an_edit_never_undoes_what_the_person_did_not_see(team, tab):
    boss, plan = team.boss, {"channel": "shop", "path": "plan.md", "content": "Mine\r\n"}
    stale = tab.send("save-file", **plan, version=1)
    assert stale.status_code == 409 and 'name="version" value="2"' in stale.text
    team.lead.put("/channels/shop/fs/plan.md", content="Saved\r\non Windows\r\n", mime="text/plain")
    tab.do("save-file", **plan, version=3)
    saved = boss.get("/channels/shop/fs/plan.md")
    assert (saved["content"], saved["mime"]) == ("Mine\r\n", "text/plain")

    team.lead.post("/tasks/task-9/edit", body="The lead's words")
    tab.do("edit-task", task="task-9", was_title="Old", title="New", was_body="", body="")
    assert [boss.get("/tasks/task-9")[it] for it in ("title", "body")] == [
        "New",
        "The lead's words",
    ]

    gate = {"status": "asked", "owner": "boss", "asked_by": "api", "acts": ["decision"]}
    team.api.put("/channels/shop/store/gate:a", value=gate)
    team.api.put("/channels/shop/store/gate:a", value=gate | {"acts": ["fs_remove"]})
    late = tab.send("decide-gate", channel="shop", key="gate:a", seen=1, status="granted")
    assert late.status_code == 409


def test_a_long_channel_and_a_long_thread_lose_no_row(hub, boss, ana, tab):
    root = boss.say("commons", "row-0.")
    for number in range(1, 45):
        ana.say("commons", f"row-{number}.", status="reply", reply_to=root["id"])
    for first in ("channels/commons", f"channels/commons/threads/{root['seq']}"):
        latest = tab.get(first)
        links = (attributes.get("href", "") for _, attributes in Parsed(latest.text).tags)
        (earlier,) = (link for link in links if "before=" in link)
        text = latest.text + tab.http.get(latest.url.join(earlier)).text
        assert all(f"row-{number}." in text for number in range(45))
    assert "row-1." in tab.text(f"channels/commons/threads/{root['seq'] + 1}")
    assert "row-0." in tab.text(f"channels/commons?from={root['seq']}")


def test_a_long_chain_is_cut_at_its_end_and_says_so():
    needs = {f"task-{n}": [f"task-{n - 1}"] * bool(n) for n in reversed(range(1000))}
    tasks = [Task.model_construct(id=name, waiting_for=it) for name, it in needs.items()]
    picture = dependencies.laid_out(tasks)
    assert [box.task.id for box in picture.boxes] == [f"task-{n}" for n in range(120)]
    assert (len(picture.curves), picture.left_out) == (119, 880)


def test_script_and_styles_are_small():
    assert sum(len(drawing.static(name)) for name in drawing.STATIC_TYPES) < 100_000
