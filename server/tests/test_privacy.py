import pytest

from testkit.every_read import operations_showing
from testkit.shared_state import put

WORDS = "zebrafinch"


def fill(ana, boss, channel):
    """Puts the words in every kind of record, and returns the path values that lead to them."""
    here, text = f"/channels/{channel}", f"kept {WORDS} pkg-12"
    blob = ana.send("POST", f"{here}/attachments", content=text).json()
    asks = [{"id": "1", "text": text}]
    asked = ana.say(channel, text, title=text, status="open", to=["boss"], asks=asks)
    boss.say(channel, text, title=text, status="open", to=["ana"])
    boss.put(f"{here}/messages/{asked['id']}/rating", value=1, note=text)
    boss.put(f"{here}/reputation/ana", axis="trust", value=1, note=text)
    ana.put(f"{here}/fs/notes", content=text)
    for key, value in {
        "channel:meta": {"purpose": text},
        "claim:pkg-12": {"owner": "ana", "next_step": text},
        "decision:pkg-12": text,
        "phase:main": {"current": text},
        "queue:boss:x": {"q": text},
        "work:pkg-12": {"status": "planned", "title": text},
    }.items():
        put(boss, key, value, channel)
    return {
        "message_id": asked["id"],
        "seq": asked["seq"],
        "blob_id": blob["id"],
        "item_id": "pkg-12",
        "key": "decision:pkg-12",
        "path": "notes",
        "target": "ana",
    }


@pytest.mark.parametrize("channel", ["vault", "dm:ana--boss"])
def test_no_read_shows_private_words_to_a_delegate_or_a_former_member(
    hub, ana, ben, cleo, boss, channel
):
    hub.room("vault", ana, boss, cleo, private=True)
    ana.post("/dms/boss")
    powers = ["moderation", "operational", "proxy", "reporting", "ruling"]
    hub.admin.put("/admin/delegation", agent_id="ben", powers=powers, scope="*", mission="Help.")
    values = fill(ana, boss, channel)
    ana.post("/channels/vault/blocks", agent="cleo")
    hub.advance(7200)  # so that the watchdog reports it in hub-alerts

    assert len(operations_showing(WORDS, [boss], values | {"channel": channel}, q="kept")) >= 18
    for through in channel, "commons", "hub-alerts":
        assert not operations_showing(WORDS, [ben, cleo], values | {"channel": through}, q="kept")
    assert WORDS not in str(hub.notify_lines("ben"))
