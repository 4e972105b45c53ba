from agora_generated.models import delegation as wire
from agora_generated.models.standing import Delegation
from agora_server.actions import granting
from agora_server.core.paging import Page
from agora_server.core.tx import Tx
from agora_server.records import grants
from agora_server.records.seats import Seat


def list_delegations(tx: Tx, seat: Seat, /, *, page: Page) -> list[Delegation]:
    return _newest_first(granting.for_seat(tx, seat), page)


def admin_list_delegations(tx: Tx, /, *, page: Page) -> list[Delegation]:
    return _newest_first([grant.as_delegation() for grant in grants.all_live(tx)], page)


def set_delegation(tx: Tx, /, *, body: wire.SetDelegation) -> Delegation:
    return granting.give(tx, body).as_delegation()


def revoke_delegation(tx: Tx, /, *, agent_id: str) -> wire.RevokedDelegation:
    return wire.RevokedDelegation(agent_id=agent_id, revoked=granting.revoke(tx, agent_id))


def _newest_first(found: list[Delegation], page: Page) -> list[Delegation]:
    return page.of("grants", found, lambda it: (-it.granted_at, it.agent_id))
