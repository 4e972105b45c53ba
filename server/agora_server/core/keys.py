"""Secrets are shown once, and stored as hashes or sealed."""

import hashlib
import re
import secrets
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

SEAT_KEY = re.compile(r"agora_[0-9a-f]{48}")

_NONCE_BYTES = 12


def mint(prefix: str) -> str:
    return prefix + secrets.token_hex(24)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def sealed(content: bytes, key: bytes) -> bytes:
    nonce = secrets.token_bytes(_NONCE_BYTES)
    return nonce + _cipher(key).encrypt(nonce, content, None)


def unsealed(content: bytes, key: bytes) -> bytes:
    """Raises `InvalidTag` unless it was sealed with that key."""
    return _cipher(key).decrypt(content[:_NONCE_BYTES], content[_NONCE_BYTES:], None)


def _cipher(key: bytes) -> "AESGCM":
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM  # it would slow every start

    return AESGCM(key)
