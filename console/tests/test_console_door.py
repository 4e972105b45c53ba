"""Who gets into the console, and that nobody else sees or changes anything."""

import re

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from agora_console import routes
from testkit.busy_team import PNG
from testkit.console import Parsed, Tab, link_for, outcome

PRIVATE = ("Checkout is split", "Add CSV export", "Export orders", "Prices in cents", "old route")
OPEN_TO_ANY_SEAT = {"create-channel", "open-dm", "end-session"}
"""These act on nothing that is private."""


@pytest.fixture
def every_request(hub, team):
    """Each route, with what would make it succeed for the operator."""
    blob = team.api.send("POST", "/channels/shop/attachments", content=PNG).json()["id"]
    team.api.say("shop", "A picture", attachments=[{"id": blob}])
    gate = {"status": "asked", "owner": "boss", "q": "The old route?"}
    team.api.put("/channels/shop/store/gate:route", value=gate)
    places = {"channel": "shop", "task_id": "task-3", "seat_id": "api", "blob_id": blob}
    places["seq"] = team.question["seq"]
    query = "?path=plan.md&key=decision:currency&q=checkout"
    pages = [re.sub(r":int.*}", "}", path).format(**places) + query for path in routes.PAGES]
    form = {"channel": "shop", "task": "task-3", "seat": "api", "scope": "shop", "seconds": 900}
    form |= {"key": "gate:route", "seen": 1, "version": 1, "value": "1", "answer": "No"}
    form |= {"title": "Mine", "verdict": "approve", "mission": "Mine", "name": "mine"}
    form |= {"body": "Mine", "message": team.question["id"], "seq": places["seq"], "choice": "a"}
    form |= {"topic": "Mine", "options": "a\nb", "path": "plan.md", "content": "Mine"}
    form |= {"budget": "team:shop", "tokens": "1", "assignee": "web"}
    return pages, form | {"files": {"files": ("mine.txt", b"Mine")}}


def state_of(hub):
    """Every row, but for what only records that a request was made."""

    def rows(tx):
        tables = ("messages", "store", "members", "seats", "sessions", "tasks", "blocks", "brakes")
        more = ("channels", "file_versions", "receipts", "budgets", "pauses", "invites", "blobs")
        return {it: sorted(map(repr, tx.all(f"SELECT * FROM {it}"))) for it in (*tables, *more)}

    return hub.transact(rows)


def shows_nothing(response):
    return response.content != PNG and not any(words in response.text for words in PRIVATE)


def test_the_table_would_show_and_change_things(hub, tab, every_request):
    pages, form = every_request
    answers = [tab.get(page) for page in pages]
    assert {it.status_code for it in answers} == {200}
    assert sum(not shows_nothing(it) for it in answers) >= 10
    for action in ("post", "review-task", "save-entry", "stop", "set-budget", "retract", "upload"):
        before = state_of(hub)
        tab.do(action, **form | {"key": "fresh", "version": 0})
        assert state_of(hub) != before, action


WAYS_IN = {
    "no cookie": lambda tab: {"Cookie": "", "Origin": tab.origin},
    "a key as the cookie": lambda tab: {"Cookie": "agora-session=KEY", "Origin": tab.origin},
    "a key as the bearer": lambda tab: {"Cookie": "", "Authorization": "Bearer KEY"},
    "another site": lambda tab: {"Origin": "https://evil.example"},
    "another port": lambda tab: {"Origin": "http://127.0.0.1:1"},
    "a sandboxed page": lambda tab: {"Origin": "null"},
    "a name bound to this address": lambda tab: {"Host": "evil.example"},
    "the same, with its origin": lambda tab: {"Host": "e.example", "Origin": "http://e.example"},
}


def test_a_stranger_sees_and_changes_nothing(hub, boss, tab, every_request):
    (pages, form), before = every_request, state_of(hub)
    for way, headers_for in WAYS_IN.items():
        headers = {name: it.replace("KEY", boss.key) for name, it in headers_for(tab).items()}
        answers = [tab.get(page, headers=headers) for page in pages]
        answers += [tab.send(action, headers=headers, **form) for action in routes.ACTIONS]
        for answer in answers:
            assert answer.status_code in (401, 403) and shows_nothing(answer), (way, answer.url)
        if "Host" not in headers:
            with pytest.raises(InvalidStatus), live(tab, **headers):
                pass
    for action in routes.ACTIONS:
        assert tab.send(action, headers={}, **form).status_code == 403
        assert tab.send(action, **form | {"csrf": "é"}).status_code == 403
        assert tab.get(f"do/{action}").status_code == 405
    assert state_of(hub) == before


def test_an_outsider_sees_and_changes_nothing(hub, every_request):
    outsider = Tab(hub.seat("eve"))
    (pages, form), before = every_request, state_of(hub)
    for page in pages:
        answer = outsider.get(page)
        assert answer.status_code < 500 and shows_nothing(answer), page
    for action in routes.ACTIONS.keys() - OPEN_TO_ANY_SEAT:
        answer = outsider.send(action, **form)
        assert answer.status_code < 500 and shows_nothing(answer), action
    assert state_of(hub) == before


def live(tab, **headers):
    cookie = "; ".join(f"{name}={value}" for name, value in tab.http.cookies.items())
    headers = {"Cookie": cookie, "Origin": tab.origin} | headers
    if "Authorization" in headers:
        del headers["Origin"]
    return connect(tab.root.replace("http", "ws") + "live", additional_headers=headers, proxy=None)


def test_a_link_works_once_and_a_preview_does_not_spend_it(hub, boss):
    page, _, token = link_for(boss).partition("#")
    for _ in range(2):
        assert httpx.get(page, params={"link": token}, trust_env=False).status_code == 200
    action = f"{hub.url}/console/s-{'0' * 20}/sign-in"

    def sign_in(origin):
        return hub.http.post(action, data={"link": f"{page}#{token}"}, headers={"Origin": origin})

    assert sign_in("http://127.0.0.1:1").status_code == 403
    assert [sign_in(hub.url).status_code for _ in range(2)] == [303, 403]
    assert "agora console" in outcome(sign_in(hub.url))


def test_the_cookie_is_guarded_and_no_key_reaches_the_browser(boss, tab):
    cookie = tab.entry.headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=Strict" in cookie and "Max-Age=604800" in cookie
    (stored,) = tab.http.cookies.jar
    assert tab.root.endswith(f"{stored.path}/") and re.search(r"/s-[0-9a-f]{20}$", stored.path)
    answer = tab.get()
    assert boss.key not in cookie + answer.text and stored.value[:40] not in answer.text
    policy = answer.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


@pytest.mark.parametrize("end", ["rotation", "ban", "retirement", "sign-out", "time"])
def test_what_ends_a_session_closes_its_pages(hub, boss, ana, end):
    tab = Tab(ana)
    with live(tab) as socket:
        assert socket.recv(60) == "[]"
        {
            "rotation": lambda: ana.post("/me/rotate-key"),
            "ban": lambda: boss.post("/hub/blocks", agent="ana"),
            "retirement": lambda: boss.post("/agents/ana/retire"),
            "sign-out": lambda: tab.do("end-session"),
            "time": lambda: hub.advance(8 * 86400),
        }[end]()
        with pytest.raises(ConnectionClosed):
            while True:
                socket.recv(60)
    assert tab.get().status_code == 401


def test_looking_is_not_being_there_and_records_no_receipt(hub, boss, team, tab):
    hub.advance(3600)
    with live(tab) as socket:
        socket.recv(60)
        for page in team.pages:
            tab.page(page)
        team.qa.say("shop", "News")
        while "messages" not in socket.recv(60):
            pass
        assert team.qa.get("/presence/boss")["state"] == "offline"
    rows = boss.get("/channels/shop/messages")
    assert not any(row["read"] for row in rows)
    assert {it["cursor"] for it in boss.get("/unread") if it["channel"] == "shop"} < {0, 1}


def test_every_link_is_relative_and_leads_somewhere(team, tab):
    seen = set()
    for path in team.pages:
        answer = tab.get(path)
        tags = Parsed(answer.text).tags
        ids = [attributes["id"] for _, attributes in tags if "id" in attributes]
        assert len(ids) == len(set(ids)), path
        for _, attributes in tags:
            for link in filter(None, map(attributes.get, ("href", "src", "action"))):
                assert not link.startswith(("/", "http")), link
                target = answer.url.join(link).copy_with(fragment=None)
                if "action" not in attributes and target not in seen:
                    seen.add(target)
                    assert tab.http.get(target).status_code == 200, target
    assert len(seen) > len(team.pages)
