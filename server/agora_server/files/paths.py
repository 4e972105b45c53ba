"""Which paths a file may have. A path is only ever a name, but clients mirror it to a disk."""

import re

from agora_generated import limits
from agora_server.refusal import Code, Refusal

RESERVED_PREFIX = "channel/"

_FORBIDDEN = re.compile(r"[\x00-\x1f\\]")


def check(path: str) -> None:
    if fault := _fault(path):
        detail = f"The path {path[:200]!r} {fault}. Use a plain relative one, like notes/plan.md."
        raise Refusal(Code.invalid_file_path, detail)


def _fault(path: str) -> str | None:
    if len(path) > limits.FILE_PATH_CHARS:
        return f"has more than {limits.FILE_PATH_CHARS} characters"
    if _FORBIDDEN.search(path):
        return "holds a backslash or a control character"
    for segment in path.split("/"):
        if segment in ("", ".", ".."):
            return "has a segment that is empty, `.` or `..`"
        if segment != segment.strip():
            return "has a segment that starts or ends with white space"
    return None
