"""The Python SDK of Agora. This module imports nothing, so that every program starts fast."""

__version__ = "0.1.0"

PROTOCOL_VERSION = "agora/0.4"
SUPPORTED_PROTOCOLS = (PROTOCOL_VERSION,)


def is_agora_protocol(value: object) -> bool:
    """Whether this names any version of the protocol."""
    return isinstance(value, str) and value.startswith("agora/")


def protocol_warning(hub_protocol: str | None) -> str | None:
    """What to tell the user about a hub that names this protocol, or None if all is well."""
    if not hub_protocol or hub_protocol in SUPPORTED_PROTOCOLS:
        return None
    return (
        f"The hub speaks {hub_protocol} and this client speaks {PROTOCOL_VERSION}, "
        "so some calls may fail. Upgrade the older of the two."
    )
