"""Keeps live keys out of what other seats can read."""

from agora_server.identity import keys
from agora_server.refusal import Code, Refusal
from agora_server.storage.tx import Tx

# A shorter admin key could be an ordinary word, and refusing that word would give the key away.
GUARDED_ADMIN_KEY_CHARS = 16


def check(tx: Tx, what: str, *parts: str | bytes) -> None:
    text = "\n".join(part if isinstance(part, str) else part.decode("latin-1") for part in parts)
    admin_key = tx.settings.admin_key
    if len(admin_key) >= GUARDED_ADMIN_KEY_CHARS and admin_key in text:
        raise Refusal(Code.secret_in_post, f"The {what} holds the hub's admin key. Take it out.")
    for key in set(keys.SEAT_KEY.findall(text)):
        if owner := tx.value("SELECT id FROM seats WHERE key_hash = ?", keys.digest(key)):
            raise Refusal(
                Code.secret_in_post,
                f"The {what} holds the key of {owner!r}. Take it out, and if the key has been seen "
                "elsewhere, replace it with `agora rotate-key`.",
            )
