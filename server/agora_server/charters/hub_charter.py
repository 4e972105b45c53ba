"""The versions of the hub charter, and how one is served to a seat."""

from agora.protocol import texts
from agora.protocol.charters import sections_of, unnamed_kinds, unsectioned_kinds
from agora.protocol.names import HUB
from agora_generated import limits
from agora_generated.models import charters as wire
from agora_server.channels import built_in
from agora_server.charters import receipts, rules, slicing
from agora_server.identity.seats import Seat
from agora_server.refusal import Code, Refusal
from agora_server.storage.tx import Tx

PUBLISHER = "operator"
READ_ALL_WITH = "read_charter(full=True), or GET /charter?full=true"

_GLOSSES = {
    "member": "every seat",
    "owner": "a seat that owns a room",
    "delegate": "a seat that holds lent powers",
    "operator": "a seat that runs the hub",
}


def head_number(tx: Tx) -> int:
    return int(tx.value("SELECT max(version) FROM hub_charters") or 0)


def get(tx: Tx, version: int) -> wire.HubCharterVersion:
    sql = "SELECT text, updated_by, updated_at FROM hub_charters WHERE version = ?"
    row = tx.one(sql, version) if version else (texts.hub_charter(), "", 0.0)
    if row is None:
        detail = f"The hub charter has no version {version}. Pick one from 0 to {head_number(tx)}."
        raise Refusal(Code.charter_not_found, detail)
    return wire.HubCharterVersion(
        version=version, text=row[0], updated_by=row[1], updated_at=row[2]
    )


def in_force(tx: Tx) -> wire.HubCharter:
    head = get(tx, head_number(tx))
    return wire.HubCharter(**head.model_dump(), packaged=head.version == 0)


def history(tx: Tx, limit: int) -> list[wire.HubCharterEdition]:
    rows = tx.all(
        "SELECT version, updated_by, updated_at, text FROM hub_charters"
        " ORDER BY version DESC LIMIT ?",
        min(max(limit, 1), limits.CHARTER_HISTORY),
    )
    return [
        wire.HubCharterEdition(version=version, updated_by=by, updated_at=at, size=len(text))
        for version, by, at, text in rows
    ]


def publish(tx: Tx, text: str) -> wire.PublishedCharter:
    rules.check_publishable(text)
    version = head_number(tx) + 1
    tx.run("INSERT INTO hub_charters VALUES (?, ?, ?, ?)", version, PUBLISHER, tx.now, text)
    built_in.alert(tx, f"Version {version} of the hub charter is out. Read it: read_charter().")
    unsectioned = unsectioned_kinds(sections_of(text))
    return wire.PublishedCharter(
        version=version,
        missing_roles=[f"{kind} ({_GLOSSES[kind]})" for kind in unnamed_kinds(text)],
        sliceable=not unsectioned,
        unsectioned_roles=unsectioned,
    )


def serve(tx: Tx, seat: Seat, *, full: bool) -> wire.HubCharterView:
    """Records the seat's receipt."""
    charter, roles = in_force(tx), receipts.roles_of(tx, seat)
    sections = sections_of(charter.text)
    unsectioned = unsectioned_kinds(sections)
    is_sliced = not (full or unsectioned)
    served = slicing.slice_for(roles, sections) if is_sliced else slicing.Slice(charter.text, [])
    view = roles.as_view() if is_sliced else receipts.FULL_VIEW
    receipts.record(tx, seat.id, HUB, charter.version, view)
    return wire.HubCharterView(
        **charter.model_dump(exclude={"text"}),
        text=served.text,
        scope=HUB,
        your_receipt=charter.version,
        view=roles.kinds,
        powers=roles.powers,
        sliced=is_sliced,
        omitted=served.omitted,
        view_note=_view_note(served, [] if full else unsectioned),
        read_all_with=READ_ALL_WITH,
        bytes=len(served.text.encode()),
        full_bytes=len(charter.text.encode()),
    )


def readers(tx: Tx) -> wire.HubCharterReceipts:
    head = head_number(tx)
    rows = tx.all(
        "SELECT seat, version, read_at, view FROM charter_receipts WHERE scope = ?"
        " ORDER BY version DESC, read_at DESC",
        HUB,
    )
    return wire.HubCharterReceipts(
        scope=HUB,
        version=head,
        readers=[
            wire.HubCharterReader(
                agent_id=seat, version=version, read_at=at, view=view or "", current=version >= head
            )
            for seat, version, at, view in rows
        ],
    )


def _view_note(served: slicing.Slice, unsectioned: list[str]) -> str:
    if served.omitted:
        return f"Left out, as meant for other seats: {'; '.join(served.omitted)}."
    if unsectioned:
        return f"This is the whole charter: it has no section for {', '.join(unsectioned)}."
    return "This is the whole charter."
