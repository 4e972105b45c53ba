"""`agora task`, and the files that it imports."""

import json

import pytest

from agora_cli.commands import task_files
from agora_cli.core.failures import Failure
from testkit.chatting import script
from testkit.cli import agora, agora_here, sign_in

CHECKLIST = """\
# API

- [ ] Build the API
  It serves JSON.
    - [x] Pick a framework
    - [ ] Write tests

      Cover the errors too.
    - [-] Try gRPC
- A plain note, and [a link](x)

```
- [ ] An example, not a task
```

## Web
1. [ ] Write tests
"""


@pytest.fixture(autouse=True)
def signed_in(hub, ana, ben, boss, room):
    sign_in(hub, ana, ben, boss)


def task(seat, *words, **options):
    return agora_here("task", *words, "--as", seat, **options)


def bead(name, *links, **fields):
    dependencies = [{"issue_id": name, "depends_on_id": to, "type": kind} for kind, to in links]
    return json.dumps({"id": name, "title": name, "dependencies": dependencies} | fields)


def test_a_task_from_adding_to_approval(ana):
    added = agora("task", "add", "Schema", "--as", "ana", "--reviewer", "ana", "--path", "db/**")
    assert added.out == "task-1 is ready\n"
    assert "waits for task-1" in task("ana", "add", "API", "--needs", "1", "--priority", "0").out
    assert "task-1 is active (ben)" in task("ben", "take").out
    assert "No task is ready (1 waiting, 1 active)" in task("ana", "take", code=1).err
    ask = task("ben", "block", "1", "Which types?", "--json").json["ask"]
    assert f"waits for ana's answer (room#{ask['seq']})" in task("ana", "list").out
    assert "1 to do, 0 in progress, 1 blocked" in agora_here("board", "--as", "ana").out
    assert f"ana's, to room#{ask['seq']}: 2 tasks behind it" in agora_here("doctor").out
    ana.say("room", "Text", status="reply", reply_to=ask["id"], answers=["1"])
    assert "in review" in task("ben", "finish", "1", "-", "--commit", "abc123", stdin="Tables").out
    assert "own work" in task("ben", "review", "1", "--approve", code=1).err
    task("ana", "review", "1", "--changes", "Add an index")
    assert "to deal with\n  Add an index" in task("ben", "show", "task-1").out
    task("ben", "finish", "1", "Indexed")
    assert task("ana", "review", "1", "--approve").out == "task-1 is done (ben)\n"
    assert [it["id"] for it in task("ana", "list", "--state", "ready", "--json").json["tasks"]] == [
        "task-2"
    ]


def test_editing_assigning_releasing_and_settings():
    task("ana", "add", "One")
    task("ana", "add", "Two", "--needs", "1")
    assert (
        "task-1 needs task-2 needs task-1" in task("ana", "edit", "1", "--needs", "2", code=1).err
    )
    assert task("ana", "edit", "2", "--needs", "").out == "task-2 is ready\n"
    assert "kept for ben" in task("ana", "assign", "2", "@ben").out
    assert task("ben", "take", "--json").json["id"] == "task-2"
    assert task("ben", "release", "2", "No time").out == "task-2 is ready\n"
    assert "cancelled" in task("ana", "cancel", "2").out
    assert "45 minutes" in task("ana", "settings", "--lease", "45m", "--non-takers", "ana").out
    assert "does not take --priority" in task("ben", "take", "--priority", "0", code=2).err
    assert "Did you mean" in task("ben", "list", "--state", "redy", code=2).err


def test_chat_shows_tasks_and_the_desk_and_pauses(hub, ana, boss):
    boss.post("/channels/room/join")
    task("ana", "add", "Schema")
    task("ben", "take")
    task("ben", "block", "1", "Which types?", "--to", "operator")
    shown = script(boss, "/tasks", "/tasks 1", "/desk", "/pause lunch").out
    assert shown.count("waits for boss's answer") == 2 and "desk: 1 waiting" in shown
    assert ana.get("/whoami")["hub_state"]["reason"] == "lunch"
    script(boss, "/resume")
    assert ana.get("/whoami")["hub_state"]["state"] != "paused"


def test_a_checklist_is_imported_once_however_it_is_saved(ana, tmp_path):
    file = tmp_path / "todo.md"
    file.write_text(CHECKLIST)
    assert "added 5 tasks to room; 2 of them" in task("ana", "import", file).out
    found = [(it["title"], it["state"], it["needs"]) for it in ana.get("/tasks")["tasks"]]
    assert sorted(found) == [
        ("Build the API It serves JSON.", "waiting", ["task-1", "task-2"]),
        ("Pick a framework", "done", []),
        ("Try gRPC", "cancelled", []),
        ("Write tests", "ready", []),
        ("Write tests", "ready", []),
    ]
    assert ana.get("/tasks/task-2")["body"].startswith("Cover the errors too.\n\nPart of: API > B")
    resaved = "\ufeff" + CHECKLIST.replace("[ ] Write", "[x]  Write").replace("\n", "\r\n")
    assert "added 0 tasks to room; 5 imported" in task("ana", "import", "-", stdin=resaved).out


def test_beads_come_with_their_dependencies(ana):
    lines = [
        bead("epic", ("blocks", "gate"), priority=0),
        bead("child", ("parent-child", "epic"), ("related", "old"), description="Do it"),
        bead("gate", ("blocks", "old"), ("blocks", "external:x:y")),
        bead("old", status="closed"),
        bead("gone", status="tombstone"),
        bead("later", status="deferred"),
        bead("after", ("blocks", "later")),
        '{"_type": "memory", "key": "k"}',
    ]
    ran = task("ana", "import", "-", stdin="\n".join(lines))
    assert "external:x:y" in ran.err and "gone" in ran.err and "later, after" in ran.err
    tasks = ana.get("/tasks")["tasks"]
    keys = {it["id"]: it["key"] for it in tasks}
    assert {it["key"]: (it["state"], {keys[n] for n in it["needs"]}) for it in tasks} == {
        "epic": ("waiting", {"gate", "child"}),
        "child": ("waiting", {"gate"}),
        "gate": ("ready", {"old"}),
        "old": ("done", set()),
    }
    assert "added 0 tasks" in task("ana", "import", "-", stdin="\n".join(lines)).out


def test_a_long_chain_is_imported_in_batches_and_listed_whole():
    lines = [bead(f"b{n}", ("blocks", f"b{n + 1}")) for n in range(1100)]
    task("ana", "import", "-", stdin="\n".join(lines))
    listed = task("ana", "list", "--json").json["tasks"]
    assert len(listed) == 1100 and [it["key"] for it in listed if not it["needs"]] == ["b1099"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Just prose", "has no checklist"),
        (bead("a") + "\n<<<<<<< HEAD", "line 2 of f"),
        (bead("a", priority=9), "`priority`"),
        (bead("a", ("blocks", "b")) + "\n" + bead("b", ("blocks", "a")), "a needs b needs a"),
    ],
)
def test_a_bad_file_is_refused_whole(text, words):
    with pytest.raises(Failure, match=words):
        task_files.read(text, "f")


def test_a_damaged_record_of_a_team_does_not_stop_the_verb(home):
    (home / "teams/old").mkdir(parents=True)
    for text in ("", "{}"):
        (home / "teams/old/site.json").write_text(text)
        assert "is ready" in task("ana", "add", "Schema").out
