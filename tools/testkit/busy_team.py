"""A scripted team in mid-flight, with something for every screen of the console."""

import base64
from types import SimpleNamespace

HOUR, DAY = 3600, 86400
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNUCT/6HwAETQJBbcJ2AQAAAABJRU5ErkJggg=="
)
PATCH = """\
diff --git a/shop/export.py b/shop/export.py
--- a/shop/export.py
+++ b/shop/export.py
@@ -1,4 +1,5 @@
 def export(orders, out):
-    writer = csv.writer(out)
+    writer = csv.writer(out, delimiter=";", quoting=csv.QUOTE_ALL)
+    writer.writerow(COLUMNS)
     writer.writerows(orders)
"""
MISSIONS = {
    "lead": "Turn goals into tasks",
    "api": "Build the API",
    "web": "Build the shop's pages",
    "docs": "Keep the manual true",
    "qa": "Review every change",
    "shop-queue": "Land approved tasks",
}
PAGES = [
    *("", "tasks", "tasks?state=done", "tasks/graph", "tasks/new", "tasks/task-3", "tasks/task-4"),
    *("team", "team/api", "channels", "channels/shop", "channels/shop?open=1"),
    *("channels/shop/about", "channels/shop/files", "channels/shop/file?path=plan.md"),
    *("channels/shop/differences?path=plan.md", "channels/shop/edit?path=plan.md"),
    *("channels/shop/store", "channels/shop/entry?key=decision:currency"),
    *("files", "charter", "search", "search?q=checkout", "usage", "account"),
]


def gather(hub, boss):
    seats = {name: hub.seat(name, mission=mission) for name, mission in MISSIONS.items()}
    team = SimpleNamespace(boss=boss, queue=seats["shop-queue"], **seats)
    hub.room("shop", boss, *seats.values(), private=True)
    _share(team)
    _work(team)
    _spend(hub, team)
    _talk(team)
    team.pages = [*PAGES, f"channels/shop/threads/{team.question['seq']}"]
    return team


def _share(team):
    plan = "# Plan\n\n1. Export orders\n2. Checkout on phones\n"
    team.lead.put("/channels/shop/fs/plan.md", content=plan, description="What comes when")
    team.lead.put("/channels/shop/fs/plan.md", content=plan + "3. Refunds\n")
    team.lead.put("/channels/shop/store/decision:currency", value={"summary": "Prices in cents"})


def _work(team):
    def add(title, **fields):
        return team.lead.post("/channels/shop/tasks", title=title, **fields)["task"]["id"]

    for seat, title in (team.api, "Store prices in cents"), (team.web, "Show the cart's total"):
        seat.post("/me/tasks/take", task_id=(done := add(title)))
        seat.post(f"/tasks/{done}/finish", summary="Done, with tests.", commit="3f2a9c1")
    export = add("Add CSV export", body="Semicolons; quote **every** field.", reviewer="boss")
    team.api.post("/me/tasks/take", task_id=export)
    team.api.post(f"/tasks/{export}/finish", summary="Orders export as CSV, with a header row.")
    change = {"submission": 1, "commit": "9d41e07b2a5d", "patch": PATCH, "is_whole": True}
    team.queue.put(f"/channels/shop/store/change:{export}", value=change)
    payments = add("Take card payments", priority=0)
    team.web.post("/me/tasks/take", task_id=payments)
    question = "Which provider do we have a contract with?"
    team.web.post(f"/tasks/{payments}/block", question=question, to="boss")
    team.api.post("/me/tasks/take", task_id=(stock := add("Reserve stock during checkout")))
    team.api.put("/presence", state="working")
    phones = add("Make checkout work on phones", needs=[payments, stock])
    add("Refund an order", needs=[payments])
    add("Describe checkout in the manual", needs=[phones], priority=3)
    add("Send a receipt by mail")


def _spend(hub, team):
    hub.admin.put("/admin/budgets/teams/shop", tokens=20_000_000, cost=50)
    for number in range(28):
        seat = (team.api, team.web, team.api, team.lead, team.qa)[number % 5]
        tokens = 40_000 + number * 7919 % 90_000
        seat.put(
            f"/turns/turn-{number}",
            cause="work",
            outcome="ok",
            seconds=95,
            moved=number % 6 != 0,
            started_at=hub.now() - (28 - number) * 5 * HOUR,
            channel="shop",
            task=f"task-{number % 5 + 1}",
            tokens={"input": tokens, "output": tokens // 20},
            cost=round(tokens / 250_000, 2),
        )
    hub.admin.put("/admin/holds/docs", reason="Wait for checkout")


def _talk(team):
    team.lead.say("shop", "Checkout is split into four tasks. The order is in `plan.md`.")
    asks = [{"id": "1", "text": "May we drop the old /v1/orders route?", "to": ["boss"]}]
    body = (
        "Nothing has called it for 90 days:\n\n```sql\nSELECT max(at) FROM hits WHERE v = 1;\n```"
    )
    team.question = team.api.say("shop", body, title="The old route", status="open", asks=asks)
    team.qa.say("shop", "No test uses it.", status="reply", reply_to=team.question["id"])
    team.lead.post("/dms/boss/messages", body="Checkout should land by tomorrow.")
