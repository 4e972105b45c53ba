"""Who may see across channels that are not their own."""

from agora_server.delegation import grants
from agora_server.identity.seats import Seat
from agora_server.refusal import Code, Refusal
from agora_server.storage.tx import Tx


def require_overseer(tx: Tx, seat: Seat) -> None:
    if not seat.operator and not any(grant.seat == seat.id for grant in grants.reporters(tx)):
        raise Refusal(
            Code.overseer_required,
            "This view is for operators and `reporting` delegates. Your own is the board.",
        )
