"""Ways in which a hub can be wrong. Each changes an `Answer` of the proxy in place."""

DROPPED = object()


def at(source, path, change):
    """Changes what lies at a dotted path of a success. `*` is each item or value."""

    def walk(value, keys):
        if not keys:
            return change(value)
        if isinstance(value, list) and keys[0] == "*":
            changed = [walk(item, keys[1:]) for item in value]
            return [item for item in changed if item is not DROPPED]
        if isinstance(value, dict):
            changed = {k: walk(v, keys[1:]) if keys[0] in (k, "*") else v for k, v in value.items()}
            return {key: item for key, item in changed.items() if item is not DROPPED}
        return value

    def alter(answer):
        if answer.source in source.split() and answer.status == 200:
            answer.body = walk(answer.body, path.split(".") if path else [])

    return alter


def put(source, path, value):
    return at(source, path, lambda _: value)


def drop(source, path):
    return put(source, path, DROPPED)


def reverse(source, path):
    return at(source, path, lambda items: items and items[::-1])


def refusal(code, status=None, body=None, source=None):
    """Gives another status or body wherever the hub refuses with this code."""

    def alter(answer):
        refuses = answer.status != 200 and isinstance(answer.body, dict)
        if refuses and answer.body["code"] == code and source in (None, answer.source):
            answer.status = status or answer.status
            answer.body = answer.body if body is None else body

    return alter


def swap(code, other):
    return refusal(code, body={"detail": "Refused.", "code": other})


def without_header(name):
    return lambda answer: answer.headers.pop(name, None)


def socket_status(source, status):
    def alter(answer):
        if answer.source == source and answer.status != 1000:
            answer.status = status

    return alter


def frames(change, **fields):
    """Passes on `change(frame)`, a list, for each frame that has these fields, or whose row has."""

    def changed(sent):
        [frame] = sent
        has_them = fields.items() <= (frame | frame.get("envelope", {})).items()
        return change(frame) if has_them else sent

    return at("frame", "", changed)


def skip(**fields):
    return frames(lambda _: [], **fields)


def elsewhere(frame):
    """Before a row of a DM, the same row as from a DM of two other seats."""
    channel = frame["envelope"]["channel"].replace("dm:ben", "dm:ana")
    return [frame | {"envelope": frame["envelope"] | {"channel": channel}}, frame]


MUTATIONS = {
    # Swapped codes and statuses
    "an outsider is told that no channel exists": refusal("not_a_member", 404),
    "a wrong key is a 403": refusal("unknown_key", 403),
    "a pause is a 503": refusal("hub_paused", 503),
    "a conflict is a 412": refusal("version_conflict", 412),
    "a misfit is a 400": refusal("invalid_request", 400),
    "a long note is a long text": swap("note_too_long", "text_too_long"),
    "an outsider is a self": swap("target_not_a_colleague", "self_target"),
    "an owner is an operator": swap("target_is_protected", "target_is_operator"),
    "a retired seat is blocked": swap("seat_retired", "seat_blocked"),
    "a built-in channel is direct": swap("built_in_channel", "direct_channel"),
    "a task not held is in a wrong state": swap("task_not_held", "task_state"),
    "a refusal has no words": refusal("channel_exists", body={"code": "channel_exists"}),
    "a refused handshake is a 401": socket_status("handshake", 401),
    "a cut-off closes as if to retry": socket_status("close", 1013),
    # Orders that only the rules state. Those of the schemas are found by `stated_orderings`.
    "debts are reversed": reverse("list_owed", "to_answer"),
    "answers to use are reversed": reverse("list_owed", "to_consume"),
    "awaited seats are reversed": reverse("list_owed", "waiting_on"),
    "hits are reversed": reverse("search", "messages.hits"),
    "powers are not sorted": reverse("set_delegation", "powers"),
    "the ledger runs backwards": reverse("read_ledger", "turns"),
    # Dropped fields and headers
    "a post has no time": drop("post_message", "created_at"),
    "an envelope has no sender": drop("check_inbox", "*.sender"),
    "a member has no role": drop("list_members", "*.role"),
    "a rating has no time": drop("rate_message", "updated_at"),
    "a task has no title": drop("list_tasks", "tasks.*.title"),
    "a board has no queue": drop("get_board", "queue"),
    "a pushed row has no status": drop("frame", "*.envelope.status"),
    "no epoch": without_header("x-agora-epoch"),
    "no time to wait": without_header("retry-after"),
    "no next page": without_header("x-agora-next"),
    # Wrong values
    "a seq is text": at("post_message", "seq", str),
    "a version is one too high": at("store_set", "version", lambda number: number + 1),
    "a size is in bits": at("fs_list", "*.size", lambda size: size * 8),
    "nothing is owed": put("list_owed", "to_answer", []),
    "a redelivery is not marked": put("check_inbox", "*.redelivery", False),
    "everyone is offline": put("get_presence", "state", "offline"),
    "scores are doubled": at("channel_leaderboard", "leaderboard.*.score", lambda n: n * 2),
    "unknown tokens count as none": at("record_turn", "total_tokens", lambda n: n or 0),
    "the ledger is reworded": at("read_ledger", "turns.*.body", lambda body: f"{body} "),
    "a download is cut": at("download_attachment", "", lambda content: content[:-1]),
    "a stale write wins": refusal("version_conflict", 200),
    "a spent budget stops nothing": refusal("rate_limited", 200),
    # Frames
    "a tombstone is skipped": skip(retracted=True),
    "a row of the backlog is skipped": skip(body="One"),
    "a subscription is not confirmed": skip(type="subscribed"),
    "a bad frame gets no error": skip(type="error", status=422),
    "rows are pushed twice": frames(lambda frame: [frame, frame], type="envelope"),
    "a change names no channel": put("frame", "*.changes.*.channel", None),
    # Leaks
    "an outsider reads a history": refusal("not_a_member", 200, [], "list_messages"),
    "an outsider lists the members": refusal("not_a_member", 200, [], "list_members"),
    "an outsider lists the files": refusal("not_a_member", 200, [], "fs_list"),
    "an outsider lists the store": refusal("not_a_member", 200, [], "store_keys"),
    "an outsider downloads": refusal("not_a_member", 200, b"bytes", "download_attachment"),
    "an outsider's search counts hits": at("search", "messages.total", lambda total: total or 1),
    "a socket gets others' DMs": frames(elsewhere, body="A new channel"),
    "retraction keeps the words": put("retract_message", "body", "Wrong room"),
    "a listing of the store holds values": at("store_keys", "*", lambda row: row | {"value": 1}),
}
