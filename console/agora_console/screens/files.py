"""A channel's files with their versions, and the hub's own texts."""

import base64
import difflib
import re
from pathlib import PurePosixPath

from agora.errors import AgoraError
from agora.transport import page_of
from agora_console.core.answers import Download, GoTo, Outcome, Page, invalid, path_of
from agora_console.core.visit import Visit, if_allowed
from agora_generated import limits
from agora_generated.calls.files import fs_list
from agora_generated.models.files import FsFile
from agora_generated.models.messages import Message

PAGE, VERSIONS_SHOWN = 100, 100
_COMPARED_LINES = 5000  # difflib's time grows with their square


def overview(visit: Visit) -> Page:
    return Page("library", "Files")


def charter(visit: Visit) -> Page:
    version = visit.given.number("version")
    text = visit.hub.hub_charter_version(
        visit.me.hub_charter.version if version is None else version
    )
    return Page(
        "charter", "The hub's charter", charter=text, editions=visit.hub.hub_charter_history()
    )


def listing(visit: Visit, channel: str) -> Page:
    prefix, after = visit.given.text("prefix"), visit.given.word("after")
    page = visit.hub.send(page_of(fs_list(channel, prefix=prefix), PAGE, after))
    return Page("files", f"Files of {channel}", channel=channel, prefix=prefix, page=page)


def one(visit: Visit, channel: str) -> Page:
    path, versions = _path(visit), _history(visit, channel)
    file = None
    if not versions or (versions[0].data or {})["op"] == "put" or visit.given.word("version"):
        file = visit.hub.fs_read(channel, path, visit.given.number("version"))
    shown = versions[:VERSIONS_SHOWN]
    return Page("file", path, channel=channel, path=path, file=file, versions=shown)


def differences(visit: Visit, channel: str) -> Page:
    """Between a version and the one before it."""
    path, old = _path(visit), None
    new = visit.hub.fs_read(channel, path, visit.given.number("version"))
    with if_allowed():
        old = visit.hub.fs_read(channel, path, new.version - 1) if new.version > 1 else None
    before, after = (
        re.split(r"\r?\n", it.content.rstrip("\r\n")) if it else [] for it in (old, new)
    )
    patch = None
    if not (new.encoding or (old and old.encoding)) and len(before + after) <= 2 * _COMPARED_LINES:
        patch = "\n".join(list(difflib.unified_diff(before, after, lineterm=""))[2:])
    return Page("differences", f"Changes to {path}", channel=channel, old=old, new=new, patch=patch)


def editor(visit: Visit, channel: str) -> Page:
    path = visit.given.text("path")
    file = visit.hub.fs_read(channel, path) if path else None
    if file and file.encoding:
        raise invalid("This file is not text. Upload a new version from the list of files.")
    return Page("file_edit", f"Edit {path}" if path else "New file", channel=channel, file=file)


def download(visit: Visit, channel: str) -> Download:
    file = visit.hub.fs_read(channel, _path(visit), visit.given.number("version"))
    content = base64.b64decode(file.content_b64) if file.content_b64 else file.content.encode()
    return Download(content, PurePosixPath(file.path).name, file.mime)


def save(visit: Visit) -> GoTo | Outcome:
    given, channel, path = visit.given, visit.given.text("channel"), _path(visit)
    content, old = given.text("content"), _present(visit, channel, path)
    if not content.strip():
        raise invalid("The file would be empty. Write something, or delete it.")
    if old and "\r\n" in old.content:  # a browser cannot keep them
        content = content.replace("\n", "\r\n")
    description = given.word("description")
    if not (old and (old.content, old.description) == (content, description)):
        mime = old.mime if old and not old.encoding else "text/markdown"
        try:
            visit.hub.fs_write(
                channel,
                path,
                content,
                mime=mime,
                description=description,
                expect_version=given.number("version") or 0,
            )
        except AgoraError as refusal:
            return overtaken(refusal)
    return GoTo(path_of("channels", channel, "file", path=path))


def upload(visit: Visit) -> None:
    """Each becomes the next version of the file with its name."""
    if not visit.given.uploads:
        raise invalid("Choose a file.")
    for name, mime, content in visit.given.uploads:
        channel, text = visit.given.text("channel"), _as_text(content)
        old = _present(visit, channel, name)
        visit.hub.fs_write(
            channel,
            name,
            text,
            content_b64=base64.b64encode(content).decode() if text is None else None,
            mime=mime,
            description=old.description if old else "",
        )


def delete(visit: Visit) -> None:
    channel, version = visit.given.text("channel"), visit.given.number("seen")
    visit.hub.fs_delete(channel, _path(visit), expect_version=version)


def overtaken(refusal: AgoraError) -> Outcome:
    """Raises any other refusal again."""
    if refusal.current_version is None:
        raise refusal
    text = (
        f"This has changed since you began, and is now at version {refusal.current_version}. "
        "Nothing was saved. Look at it in another tab, or save again to replace it."
    )
    return Outcome(text, 409, {"version": str(refusal.current_version)})


def _path(visit: Visit) -> str:
    return visit.given.needed("path", "a path")


def _present(visit: Visit, channel: str, path: str) -> FsFile | None:
    with if_allowed():
        return visit.hub.fs_read(channel, path)
    return None


def _history(visit: Visit, channel: str) -> list[Message]:
    """The newest first."""
    rows: list[Message] = []
    while True:
        since, size = rows[-1].seq if rows else 0, limits.HISTORY_ROWS
        rows += (page := visit.hub.fs_history(channel, _path(visit), since_seq=since, limit=size))
        if len(page) < size:
            return rows[::-1]


def _as_text(content: bytes) -> str | None:
    try:
        return content.decode() if len(content) <= limits.TEXT_FILE_BYTES else None
    except UnicodeDecodeError:
        return None
