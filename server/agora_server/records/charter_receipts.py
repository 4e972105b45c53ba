"""Which version of which charter each seat has been served."""

from typing import NamedTuple

from agora.protocol.charters import KINDS
from agora.protocol.names import CHARTER_PATH, HUB
from agora_generated.models import charters as wire
from agora_generated.models.standing import CharterDebt, HubCharterPointer
from agora_server.core.paging import ALL, Page
from agora_server.core.tx import Tx
from agora_server.records import grants, hub_charters, members
from agora_server.records.meta import META_KEY, parse_meta
from agora_server.records.seats import Seat, SeatDeleted

FULL_VIEW = "full"


class Roles(NamedTuple):
    """What a seat is, which decides the parts of the hub charter that it is served."""

    kinds: list[str]
    powers: list[str]

    def as_view(self) -> str:
        kinds = "+".join(sorted(self.kinds))
        return f"{kinds}:{','.join(self.powers)}" if self.powers else kinds

    def covered_by(self, view: str) -> bool:
        kinds, _, powers = view.partition(":")
        return view == FULL_VIEW or (
            set(self.kinds) <= set(kinds.split("+")) and set(self.powers) <= set(powers.split(","))
        )


def roles_of(tx: Tx, seat: Seat) -> Roles:
    if seat.operator:
        return Roles(list(KINDS), [])
    owns = members.owns_a_channel(tx, seat.id)
    grant = grants.find(tx, seat.id)
    kinds = [kind for kind, is_one in zip(KINDS, (True, owns, grant, False), strict=True) if is_one]
    return Roles(kinds, grant.powers if grant else [])


def record(tx: Tx, seat_id: str, scope: str, version: int, view: str | None = None) -> None:
    tx.record(
        """INSERT INTO charter_receipts AS r (seat, scope, version, read_at, view)
        VALUES (?, ?, ?, ?, ?) ON CONFLICT (seat, scope) DO UPDATE
        SET version =
            CASE WHEN excluded.version > r.version THEN excluded.version ELSE r.version END,
            read_at = excluded.read_at, view = excluded.view""",
        *(seat_id, scope, version, tx.now, view),
    )


def forget_seat(tx: Tx, deleted: SeatDeleted) -> None:
    tx.run("DELETE FROM charter_receipts WHERE seat = ?", deleted.seat)


def add_imported(tx: Tx, **columns: object) -> None:
    tx.add_row("charter_receipts", columns)


def of_hub(tx: Tx, page: Page) -> wire.HubCharterReceipts:
    head = hub_charters.head_number(tx)
    sql = """SELECT version, read_at, seat, view FROM charter_receipts
        WHERE scope = ? AND (version, read_at, seat) < (?, ?, ?)
        ORDER BY version DESC, read_at DESC, seat DESC LIMIT ?"""
    rows = page.take(
        "readers", (ALL, 0, ""), lambda at: tx.all(sql, HUB, *at, page.enough), lambda it: it[:3]
    )
    return wire.HubCharterReceipts(
        scope=HUB,
        version=head,
        readers=[
            wire.HubCharterReader(
                agent_id=seat, version=version, read_at=at, view=view or "", current=version >= head
            )
            for version, at, seat, view in rows
        ],
    )


def of_members(
    tx: Tx, channel: str, head: int, after: str, limit: int
) -> list[wire.ChannelCharterReader]:
    """One for each member, whether or not it has read the channel's charter."""
    rows = tx.all(
        """SELECT m.seat, m.role, r.version, r.read_at FROM members m
        LEFT JOIN charter_receipts r ON r.seat = m.seat AND r.scope = m.channel
        WHERE m.channel = ? AND m.seat > ? ORDER BY m.seat LIMIT ?""",
        *(channel, after, limit),
    )
    return [
        wire.ChannelCharterReader(
            agent_id=seat,
            role=role,
            version=read,
            read_at=at,
            current=read is not None and read >= head,
        )
        for seat, role, read, at in rows
    ]


def read_with(scope: str) -> str:
    """The MCP call that reads a charter. Clients show it to the model as it is."""
    return "read_charter()" if scope == HUB else f"read_charter(channel={scope!r})"


def hub_pointer(tx: Tx, seat: Seat) -> HubCharterPointer:
    version = hub_charters.head_number(tx)
    sql = "SELECT version, view FROM charter_receipts WHERE seat = ? AND scope = ?"
    receipt, view = tx.one(sql, seat.id, HUB) or (None, None)
    roles = roles_of(tx, seat)
    pointer = HubCharterPointer(
        version=version,
        your_receipt=receipt,
        current=receipt is not None and receipt >= version,
        view=roles.kinds,
        view_current=view is not None and roles.covered_by(view),
        read_with=read_with(HUB),
    )
    if pointer.current and not pointer.view_current:
        pointer.note = "You have gained a role since you read the charter. Read it again."
    return pointer


def unread(tx: Tx, seat: Seat) -> list[CharterDebt]:
    """The hub's charter first, then those of the seat's channels."""
    hub = hub_pointer(tx, seat)
    debts = unread_in_channels(tx, seat.id)
    if not (hub.current and hub.view_current):
        reason = "view" if hub.current else "version"
        debts.insert(0, _debt(HUB, hub.version, hub.your_receipt, gated=False, reason=reason))
    return debts


def unread_in_channels(tx: Tx, seat_id: str, only: str | None = None) -> list[CharterDebt]:
    rows = tx.all(
        """SELECT m.channel, f.version, r.version, s.value FROM members m
        JOIN files f ON f.channel = m.channel AND f.path = ?
        LEFT JOIN charter_receipts r ON r.seat = m.seat AND r.scope = m.channel
        LEFT JOIN store s ON s.channel = m.channel AND s.key = ?
        WHERE m.seat = ? AND m.channel = coalesce(?, m.channel)
        AND coalesce(r.version, 0) < f.version ORDER BY m.joined_at, m.channel""",
        *(CHARTER_PATH, META_KEY, seat_id, only),
    )
    return [
        _debt(channel, version, receipt, gated=parse_meta(meta).norms_required, reason="version")
        for channel, version, receipt, meta in rows
    ]


def _debt(
    scope: str, version: int, receipt: int | None, *, gated: bool, reason: str
) -> CharterDebt:
    return CharterDebt(
        scope=scope,
        version=version,
        your_receipt=receipt,
        read_with=read_with(scope),
        gated=gated,
        reason=reason,
    )
