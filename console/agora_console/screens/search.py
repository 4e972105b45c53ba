"""Search."""

from agora.errors import AgoraError
from agora_console.core.answers import Page, path_of
from agora_console.core.visit import Visit
from agora_generated import limits
from agora_generated.models.search import SearchHit

SECTIONS = {
    "open_threads": "Open questions",
    "decisions": "Decisions",
    "work": "Tasks and claims",
    "messages": "Messages",
    "files": "Files",
    "people": "Seats",
}
KINDS = {
    "message": "Messages",
    "work": "Tasks",
    "decision": "Decisions",
    "file": "Files",
    "agent": "Seats",
}


def results(visit: Visit) -> Page:
    words, channel, kind = map(visit.given.word, ("q", "channel", "kind"))
    report, refusal = None, ""
    if words:
        limit = limits.SEARCH_HITS if kind else limits.SEARCH_MIXED_HITS
        try:
            within = [channel] if channel else None
            report = visit.hub.search(words, channels=within, kind=kind, limit=limit)
        except AgoraError as error:
            refusal = str(error.detail)
    return Page(
        "search",
        f"Search for {words}" if words else "Search",
        words=words,
        channel=channel,
        kind=kind,
        report=report,
        refusal=refusal,
        sections=SECTIONS,
        kinds=KINDS,
        path_to=_path_to,
    )


def _path_to(hit: SearchHit) -> str:
    if hit.kind == "message":
        return path_of("channels", hit.channel, "threads", hit.seq)
    if hit.kind == "agent":
        return path_of("team", hit.ref)
    if hit.kind == "file":
        return path_of("channels", hit.channel, "file", path=hit.ref.removeprefix("fs/"))
    name = hit.ref.partition(":")[2]
    if hit.kind == "work" and name.startswith("task-"):
        return path_of("tasks", name)
    return path_of("channels", hit.channel, "entry", key=hit.ref)
