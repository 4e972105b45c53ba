"""Where a PostgreSQL database is. It prints without its password."""

import importlib.util
import re
from dataclasses import dataclass
from urllib.parse import unquote

from agora.protocol.install import install_hint
from agora_server.core.storage import UnusableDatabase

FORM = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE"

_SCHEMES = ("postgresql://", "postgres://")
# Anything else would have libpq take a part of the password for a host, and name it in an error.
_WELL_FORMED = re.compile(r"\w+://([^@/?#\s]*@)?[^@#\s]*")
_SECRETS = ("password", "sslpassword", "oauth_client_secret")


@dataclass(frozen=True, repr=False)
class Address:
    url: str

    def __str__(self) -> str:
        """Still a URL, which works where the password is in PGPASSWORD or ~/.pgpass."""
        place, _, query = re.sub(r":[^@/]*@", "@", self.url, count=1).partition("?")
        kept = [it for it in query.split("&") if unquote(it.partition("=")[0]) not in _SECRETS]
        return f"{place}?{'&'.join(kept)}".removesuffix("?")

    def __repr__(self) -> str:
        return f"Address({str(self)!r})"


def is_url(text: str) -> bool:
    """Of any database, so that no URL is taken for a path and printed with its password."""
    return "://" in text or text.lower().startswith(("postgres:", "postgresql:"))


def parse(url: str) -> Address:
    """No refusal repeats the URL."""
    if not url.startswith(_SCHEMES):
        raise UnusableDatabase(f"That URL is not PostgreSQL's. Give a file's path, or {FORM}.")
    if importlib.util.find_spec("psycopg") is None:
        raise UnusableDatabase(f"PostgreSQL needs an extra. Run {install_hint('postgres')}.")
    if not _is_well_formed(url):
        raise UnusableDatabase(
            f"The database's URL is malformed. Write it as {FORM}, with any @ / ? # % or space in "
            "the password percent-encoded."
        )
    return Address(url)


def _is_well_formed(url: str) -> bool:
    import psycopg

    try:
        ports = psycopg.conninfo.conninfo_to_dict(url).get("port", "")
    except (psycopg.Error, ValueError):
        return False
    return bool(_WELL_FORMED.fullmatch(url) and re.fullmatch(r"[0-9,]*", str(ports)))
