# Generated from spec/ by `nox -s generate`. Do not edit.
"""The extensions that the spec defines under `x-agora-extensions`."""

from typing import Final

NAMES: Final = [
    "ack-answers",
    "admin-charter-history",
    "background",
    "browsing",
    "changes",
    "clock",
    "digest-excerpt",
    "epoch",
    "held-rows",
    "holds",
    "idempotency",
    "inbox-page",
    "key-guard",
    "metrics",
    "oversight-details",
    "paging",
    "prune",
    "readiness",
    "refusal-codes",
    "reply-seq",
    "rotate-key",
    "sessions",
    "tasks",
    "upload-type",
    "usage",
]
