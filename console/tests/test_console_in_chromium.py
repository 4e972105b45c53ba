"""A person at a real browser does everything, and the hub is asked what came of it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from agora_console import routes
from testkit import browser
from testkit.busy_team import PNG
from testkit.console import link_for
from testkit.hub import wait_until

pytest_plugins = ["testkit.tls"]
pytestmark = pytest.mark.named

AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
ROUGH = ["W" * 5000, "مرحبا بالعالم، هذه رسالة. \u202eabc", "word " * 13_000, "```\n" + "x" * 900]
DONE = set()


def does(*actions):
    """The test fails unless the browser really sent each, and the console took it."""
    DONE.update(actions)
    return pytest.mark.parametrize("expected", [pytest.param(set(actions), id="")])


@pytest.fixture(scope="module")
def chromium():
    with browser.chromium() as running:
        yield running


@pytest.fixture
def expected():
    return set()


@pytest.fixture
def open_as(chromium, hub, expected):
    contexts, faults, taken = [], [], set()

    def note_response(response):
        if response.ok:
            taken.add(response.url.rpartition("/do/")[2])

    def open_(seat, **options):
        contexts.append(context := chromium.new_context(**options))
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        context.on("response", note_response)
        return browser.signed_in(context, seat)

    yield open_
    for context in contexts:
        context.close()
    assert not faults and expected <= taken


@pytest.fixture
def page(open_as, team):
    return open_as(team.boss)


def go(page, path):
    page.goto(page.root + path)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def submit(within, name, /, **fields):
    """Fills in the form that has that button, and returns when the console has answered."""
    page = getattr(within, "page", within)
    form = within.locator("form", has=page.get_by_role("button", name=name, exact=True))
    for field, value in fields.items():
        control = form.locator(f"[name={field}]")
        is_choice = control.evaluate("it => it.tagName") == "SELECT"
        control.select_option(value) if is_choice else control.fill(value)
    with page.expect_response(re.compile("/do/(?!mark-read|open-rows)")):
        press(form, name)


def card(page, words):
    return page.get_by_role("article").filter(has_text=words)


def task(team, number):
    return team.boss.get(f"/tasks/task-{number}")


def last(seat, channel="shop"):
    return seat.get(f"/channels/{channel}/timeline", limit=1)["rows"][0]


def test_every_action_has_a_test():
    assert routes.ACTIONS.keys() == DONE


@does("post", "review-task", "decide-gate", "decide-queued", "set-budget", "start", "release-task")
def test_each_need_is_answered_in_place(hub, team, page):
    boss, store = team.boss, "/channels/shop/store/"
    gate = {"status": "asked", "owner": "boss", "acts": ["fs_remove"], "q": "Delete the plan?"}
    team.api.put(store + "gate:plan", value=gate)
    boss.put(store + "queue:boss:ship", value={"q": "Ship on Friday?", "options": ["ship", "wait"]})
    hub.admin.put("/admin/budgets/teams/shop", tokens=1000)
    turn = {"cause": "work", "started_at": hub.now(), "seconds": 1, "outcome": "ok"}
    team.qa.put("/turns/idle", **turn, moved=False, loop_limit=1)
    for _ in range(3):
        team.lead.post("/me/tasks/take", task_id="task-9")
        team.lead.post("/tasks/task-9/release", reason="No mail server")
    expect(page).to_have_title(re.compile(r"^\(8\)"))

    submit(card(page, "Add CSV export"), "Ask for changes")
    expect(card(page, "Add CSV export").get_by_role("alert")).to_contain_text("the changes")
    submit(card(page, "Add CSV export"), "Ask for changes", text="Add a BOM")
    assert task(team, 3)["feedback"] == "Add a BOM"
    expect(card(page, "Add CSV export")).to_have_count(0)
    team.api.post("/tasks/task-3/finish", summary="With a BOM")
    submit(card(page, "With a BOM"), "Approve")
    submit(card(page, "Which provider"), "Answer", body="The bank's own")
    assert [task(team, it)["state"] for it in (3, 4)] == ["done", "active"]
    submit(card(page, "The old route"), "Decline", body="Not yet")
    assert last(boss)["data"]["declines"] == ["1"]
    submit(card(page, "Delete the plan?"), "Grant")
    assert boss.get(store + "gate:plan")["value"]["status"] == "granted"
    submit(card(page, "Ship on Friday?"), "wait")
    assert boss.get(store + "queue:boss:ship")["value"]["decided"] == "wait"
    submit(card(page, "budget spent"), "Set limits", tokens="30M")
    assert boss.get("/admin/budgets")[0]["tokens"] == 30_000_000
    submit(card(page, "looping"), "Let it go on")
    assert team.qa.get("/hold")["state"] == "free"
    submit(card(page, "No mail server"), "Try again")
    assert task(team, 9)["state"] == "ready"
    expect(page.get_by_text("Nothing needs you.")).to_be_visible()


@does("add-task", "edit-task", "assign-task", "cancel-task")
def test_a_task_from_its_start_to_its_end(team, page):
    go(page, "tasks")
    page.get_by_role("link", name="New task").click()
    submit(page, "Add task", title="Gift cards", body="Of any amount", needs="task-99")
    expect(page.get_by_role("alert")).to_contain_text("task-99")
    expect(page.get_by_label("Description")).to_have_value("Of any amount")
    submit(page, "Add task", needs="task-9")
    expect(page.get_by_role("heading", name="Gift cards")).to_be_visible()
    page.get_by_text("Edit", exact=True).click()
    page.get_by_label("Title").fill("Vouchers")
    team.boss.post("/tasks/task-10/edit", priority=1)
    expect(page.locator("#facts")).to_contain_text("Priority1")
    submit(page, "Save")
    submit(page, "Assign", assignee="web")
    kept = [task(team, 10)[it] for it in ("title", "priority", "needs", "assignee")]
    assert kept == ["Vouchers", 1, ["task-9"], "web"]
    go(page, "tasks/graph")
    page.get_by_role("link", name=re.compile("^task-10 ")).click()
    submit(page, "Cancel task")
    assert task(team, 10)["state"] == "cancelled"


@does("stop", "pause", "resume", "set-mission", "block", "unblock", "retire", "unretire", "invite")
def test_the_brake_missions_and_moderation(hub, team, page):
    go(page, "team")
    submit(page, "Stop web")
    assert team.web.get("/hold")["state"] == "stopped"
    submit(page, "Start web")
    submit(page, "Stop all turns")
    assert team.web.get("/hold")["state"] == "paused"
    submit(page, "Resume")
    assert team.web.get("/hold")["state"] == "free"
    page.get_by_role("link", name="qa", exact=True).click()
    submit(page, "Save mission", mission="Test on phones")
    assert team.qa.get("/whoami")["mission"] == "Test on phones"
    submit(page, "Remove", scope="shop", reason="Noise")
    assert team.qa.send("GET", "/channels/shop/messages").status_code == 403
    submit(page, "Lift")
    submit(page, "Invite", channel="shop")
    token = last(team.qa, "dm:boss--qa")["data"]["invite_token"]
    assert team.qa.post("/channels/shop/join", invite_token=token)["joined"]
    submit(page, "Remove", scope="hub", seconds="")
    assert [(it["scope"], it["expires_at"]) for it in team.boss.get("/blocks")] == [("hub", None)]
    submit(page, "Lift")
    submit(page, "Retire this seat")
    page.get_by_text("Retired seats (1)").click()
    assert team.qa.send("GET", "/whoami").status_code == 403
    submit(page, "Bring back qa")
    assert team.qa.get("/whoami")


@does("retract", "mark-read", "open-rows", "verify")
def test_talking_by_keyboard_with_mentions_and_attachments(team, page):
    boss = team.boss
    go(page, "channels/shop")
    wait_until(
        lambda: not any(it["unread"] for it in boss.get("/unread") if it["channel"] == "shop")
    )
    assert not any(row["read"] for row in boss.get("/channels/shop/messages"))
    picture = {"name": "cart.png", "mimeType": "image/png", "buffer": PNG}
    page.get_by_label("Attachments").set_input_files(picture)
    page.get_by_label("Message", exact=True).focus()
    page.keyboard.type("Is this right, @w")
    for key in ("Tab", "Enter", "?", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    mine = card(page, "Is this right")
    expect(mine).to_contain_text("owed by web")
    expect(mine.locator("img")).to_have_js_property("naturalWidth", 1)
    row = last(boss)
    assert (row["body"], row["to"], row["status"]) == ("Is this right, @web ?", ["web"], "open")
    submit(mine, f"Retract #{row['seq']}")
    expect(page.get_by_text("[retracted by boss]")).to_be_visible()
    assert last(boss)["retracted"]

    card(page, "The old route").get_by_role("link", name="1 reply").click()
    wait_until(lambda: sum(bool(it["read"]) for it in boss.get("/channels/shop/messages")) == 2)
    team.qa.say("shop", "Nor does the app", status="reply", reply_to=team.question["id"])
    expect(card(page, "Nor does the app")).to_be_visible()
    assert last(boss)["read"] is False
    go(page, "channels/shop/about")
    submit(page, "Verify the ledger")
    expect(page.get_by_role("alert")).to_contain_text(f"all {last(boss)['seq']} rows")


@does("create-channel", "join", "enter", "leave", "open-dm", "start-vote", "cast", "close-vote")
def test_channels_dms_and_a_vote(hub, team, page, open_as):
    go(page, "channels")
    submit(page, "Create", name="ops", purpose="Keep it up")
    page.get_by_role("link", name="About").click()
    submit(page, "Invite", seat="api")
    other = open_as(team.api)
    go(other, "channels/dm:api--boss")
    submit(other, "Join #ops")
    expect(other.get_by_role("heading", name="#ops")).to_be_visible()
    go(page, "channels/shop")
    page.get_by_text("Start a vote").click()
    submit(page, "Open the vote", topic="Which font?", options="serif\nsans > serif")
    go(other, "channels/shop")
    submit(card(other, "Which font?"), "sans > serif")
    card(page, "Which font?").get_by_role("link", name="Reply").click()
    submit(page, "Close the vote")
    assert last(team.boss)["data"]["vote_result"]["ballots"] == {"api": [1]}
    go(other, "channels/commons")
    submit(other, "Send", body="The shop is up")
    assert last(team.boss, "commons")["data"]["notice"]["kind"] == "announcement"
    go(page, "channels")
    submit(page, "Open", seat="web")
    submit(page, "Ask", body="How far are you?")
    assert "dm:boss--web" in [it["channel"] for it in team.web.get("/owed")["to_answer"]]

    hub.room("vault", team.lead, private=True)
    team.lead.put("/channels/vault/store/gate:a", value={"status": "asked", "owner": "boss"})
    go(page, "")
    submit(page, "Join the channel to answer")
    expect(card(page, "#vault").get_by_role("button", name="Deny")).to_be_visible()
    go(page, "channels/vault/about")
    submit(page, "Leave this channel")
    assert len(team.lead.get("/channels/vault/members")) == 1


@does("save-file", "upload", "delete-file", "save-entry")
def test_files_the_store_and_search(team, page):
    boss, plan = team.boss, "/channels/shop/fs/plan.md"
    go(page, "channels/shop/edit?path=plan.md")
    page.locator("[name=content]").fill("# Plan\n\nZebras first\n")
    team.lead.put(plan, content="Theirs")
    team.lead.post("/dms/boss/messages", body="Now?", status="open")
    expect(page).to_have_title(re.compile(r"^\(4\)"))
    submit(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("version 3")
    assert boss.get(plan)["content"] == "Theirs"
    submit(page, "Save")
    page.get_by_role("link", name="changes in version 4").click()
    expect(page.locator(".gd")).to_have_text("-Theirs")
    go(page, "search?q=zebras")
    page.get_by_role("link", name="plan.md", exact=True).first.click()
    submit(page, "Delete")
    assert boss.send("GET", plan).status_code == 404
    go(page, "channels/shop/files")
    upload = {
        "name": "logo.svg",
        "mimeType": "image/svg+xml",
        "buffer": b"<svg onload='alert(1)'/>",
    }
    page.get_by_label("Upload files").set_input_files(upload)
    submit(page, "Upload")
    page.get_by_role("link", name="logo.svg").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.path().read_bytes() == upload["buffer"]
    go(page, "channels/shop/store")
    page.get_by_text("Add a key").click()
    submit(page, "Save", key="limits", value='{"cart": 50}')
    assert boss.get("/channels/shop/store/limits")["value"] == {"cart": 50}


def test_a_refresh_and_a_restart_keep_the_draft_the_focus_and_the_place(hub, team, page):
    for number in range(45):
        team.qa.say("shop", f"Row {number}.")
    go(page, "channels/shop")
    composer, held = page.get_by_label("Message", exact=True), card(page, "Row 8.")
    composer.fill("Half a thought")
    composer.evaluate("it => it.setSelectionRange(4, 4)")
    held.evaluate("it => it.scrollIntoView()")
    place = held.bounding_box()["y"]

    def is_as_it_was(news):
        expect(card(page, news)).to_be_attached()
        expect(composer).to_be_focused()
        state = composer.evaluate("it => [it.value, it.selectionStart]")
        return (state, held.bounding_box()["y"]) == (
            ["Half a thought", 4],
            pytest.approx(place, abs=1),
        )

    for number in range(10):
        team.qa.say("shop", f"News {number}.")
    assert is_as_it_was("News 9.")
    hub.stop()
    expect(page.get_by_role("status")).to_contain_text("out of date")
    press(page, "Send")
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    composer.focus()
    hub.start()
    team.qa.say("shop", "Missed.")
    assert is_as_it_was("Missed.")
    expect(page.get_by_role("status")).to_be_empty()

    page.reload()
    expect(composer).to_have_value("Half a thought")
    page.get_by_role("button", name="Send").dblclick()
    expect(card(page, "Half a thought")).to_be_in_viewport()
    expect(composer).to_be_empty()
    rows = team.boss.get("/channels/shop/messages")
    assert [it["body"] for it in rows].count("Half a thought") == 1


def test_a_draft_outlives_the_question_that_it_answers(team, page):
    card(page, "The old route").get_by_role("textbox").fill("Only if")
    team.api.say("shop", "Never mind", status="resolved", reply_to=team.question["id"])
    expect(card(page, "The old route").get_by_role("alert")).to_contain_text("changed meanwhile")
    expect(card(page, "The old route").get_by_role("textbox")).to_have_value("Only if")


@does("end-session")
def test_behind_tls_and_a_prefix_a_plain_link_finds_the_session(team, open_as, prefixing_proxy):
    link = link_for(team.boss, prefixing_proxy)
    page = open_as(link, ignore_https_errors=True, timezone_id="Asia/Kolkata", locale="en-GB")
    (cookie,) = (it for it in page.context.cookies() if it["name"] == "agora-session")
    assert (
        cookie["secure"] and cookie["httpOnly"] and cookie["path"].startswith("/agora/console/s-")
    )
    for address in (f"{prefixing_proxy}/console/channels/shop", f"{page.root}channels/shop"):
        page.goto(f"data:text/html,<a href='{address}'>From a chat</a>")
        page.get_by_role("link").click()
        expect(page.get_by_role("heading", name="#shop")).to_be_visible()
    at = team.qa.say("shop", "Through the proxy")["created_at"] + 5.5 * 3600
    clock = f"{at // 3600 % 24:02.0f}:{at // 60 % 60:02.0f}"
    expect(card(page, "Through the proxy").locator("time")).to_contain_text(clock)
    go(page, "account")
    submit(page, "Sign out")
    expect(page.get_by_role("heading", name="You are signed out")).to_be_visible()
    assert team.boss.get("/me/sessions") == []


def test_an_open_tab_shows_that_its_session_has_ended(team, page):
    team.boss.post("/me/rotate-key")
    expect(page.get_by_role("heading", name="You are signed out")).to_be_visible()


@pytest.mark.timeout(600)
def test_every_screen_is_accessible_and_fits_a_phone(hub, team, open_as):
    for text in ROUGH:
        team.qa.say("shop", text, title=text[:100], status="open", to=["boss"])
    team.lead.post("/tasks/task-3/edit", title=ROUGH[0][:500], body="\n\n".join(ROUGH)[:60_000])
    team.lead.put("/channels/shop/fs/plan.md", content="\n\n".join(ROUGH), description="W" * 200)
    hub.admin.put("/admin/agents/api/mission", mission=ROUGH[0][:4000])
    page, faults = open_as(team.boss), []
    for path in [*team.pages, "nowhere", "../sign-in"]:
        go(page, path)
        page.evaluate(AXE.read_text())
        page.evaluate("for (const it of document.querySelectorAll('details')) it.open = true")
        for scheme, width in ("light", 1280), ("dark", 390):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 800})
            for found in page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]:
                if found["impact"] in ("serious", "critical"):
                    faults.append((path, scheme, found["id"], found["nodes"][0]["html"][:200]))
            if page.evaluate("document.documentElement.scrollWidth") > width:
                faults.append((path, width, "it scrolls sideways"))
    assert faults == []
