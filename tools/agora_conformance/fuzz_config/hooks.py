"""Schemathesis repeats its values, and a hub refuses an Idempotency-Key that is used twice."""

import re
import uuid
from typing import Any

import schemathesis


@schemathesis.hook
def map_case(_: object, case: Any) -> Any:
    key = (case.headers or {}).get("Idempotency-Key")
    if isinstance(key, str) and re.fullmatch(r"[!-~]{1,255}", key):  # a malformed one stays
        case.headers["Idempotency-Key"] = uuid.uuid4().hex
    return case
