"""What other domains may react to."""

from dataclasses import dataclass

from agora_server.delegation.grants import Grant


@dataclass(frozen=True)
class GrantEnded:
    """It was revoked or replaced, it expired, or its seat was retired.

    After a replacement, `grants.find` already gives the new grant.
    """

    seat: str
    grant: Grant
