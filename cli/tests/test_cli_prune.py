from testkit.cli import agora, agora_here, on_terminal, sign_in


def test_it_counts_asks_and_removes(hub, ana, room):
    sign_in(hub)
    for letter in "abc":
        ana.put("/channels/room/fs/plan.md", content=letter * 2**18)
    ana.say(room, "See plan.md@1")
    assert agora_here("prune").out == "Nothing older than 30d can go.\n"
    hub.advance(2)
    words, amount = ("prune", "--older-than", "1s"), "1 file version and 0 attachments (0.2 MiB)"
    assert agora_here(*words, "--dry-run").out.startswith(f"This would remove {amount}. Kept")
    code, shown = on_terminal(*words, typed="n\n")
    assert code == 1 and f"Remove {amount}?" in shown
    assert ana.get("/channels/room/fs/plan.md", version=2)
    assert agora("prune", *words[1:], "--channel", room).out.startswith(f"Removed {amount}.")
    assert "pruned" in ana.send("GET", "/channels/room/fs/plan.md?version=2").text
