"""Who may come in: the session's cookie, and where a request may come from.

Browsers send a cookie to every port of its host, and agents run servers on other ports. So each
session has a secret folder, `/console/s-…/`, and its cookie is for that path alone. The script
keeps the folder's name where only this origin can read it, and leads plain links there.
"""

import hmac
import secrets

from falcon.asgi import Request, Response

from agora.errors import AgoraError
from agora_generated.models.sessions import OpenedSession

COOKIE = "agora-session"
FOLDER_PATTERN = r"s-[0-9a-f]{20}"

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # with `no-referrer`, a form's Origin would be null
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def new_folder() -> str:
    return "s-" + secrets.token_hex(10)


def form_token_of(token: str) -> str:
    return _derived(token, "form")


def signed_out() -> AgoraError:
    return AgoraError(401, "You are signed out. Run `agora console --as SEAT` for a new link.")


def token_for(request: Request, folder: str) -> str:
    """Another port may have set a cookie of the same name, so the folder picks among them."""
    for cookie in request.get_cookie_values(COOKIE) or ():
        token, _, seal = cookie.rpartition(".")
        if _is_same(_derived(token, folder), seal):
            return token
    raise signed_out()


def give_cookie(response: Response, folder: str, opened: OpenedSession) -> None:
    """With no path, it is for the folder that the browser asked, whatever prefix a proxy adds."""
    session = opened.session
    response.set_cookie(
        COOKIE,
        f"{opened.token}.{_derived(opened.token, folder)}",
        max_age=round(session.expires_at - session.created_at),
        secure=session.origin.startswith("https:"),
        http_only=True,
        same_site="Strict",
    )


def own_origin(request: Request) -> str:
    """The request's Origin, which must be the host and port that it was sent to."""
    origin = request.get_header("Origin") or ""
    check_host(request, origin)
    return origin


def check_host(request: Request, origin: str) -> None:
    scheme, _, address = origin.partition("://")
    port = _DEFAULT_PORTS.get(scheme)
    if not port or request.forwarded_host.lower().removesuffix(port) != address:
        raise AgoraError(
            403,
            "This request names another host or port than the page that it is from. "
            "A proxy must pass on the Host header with its port.",
        )


def check_sender(request: Request, origin: str, *, must_say: bool) -> None:
    """`origin` is where the session signed in."""
    check_host(request, origin)
    said = request.get_header("Origin")
    if said != origin and (must_say or said is not None):
        raise AgoraError(403, "This request is not from the console's own pages.")


def check_form_token(token: str, given: str) -> None:
    if not _is_same(form_token_of(token), given):
        raise AgoraError(403, "This form is not from your session. Load its page again.")


def _derived(token: str, purpose: str) -> str:
    return hmac.new(token.encode(), purpose.encode(), "sha256").hexdigest()


def _is_same(ours: str, theirs: str) -> bool:
    return hmac.compare_digest(ours.encode(), theirs.encode())
