"""Builds the hub's ASGI application from the generated route table."""

from collections import defaultdict
from functools import partial
from types import SimpleNamespace

import falcon
from falcon.asgi import App, Request, Response

from agora_generated.server import ROUTES
from agora_server.hub import Hub
from agora_server.transport import contract
from agora_server.transport.bulk import Bulk
from agora_server.transport.problems import answer_problem
from agora_server.transport.responder import Responder
from agora_server.transport.socket import SocketResource


class _Epoch:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    async def process_request(self, _: Request, response: Response) -> None:
        response.set_header("X-Agora-Epoch", self._hub.epoch)


def create_app(hub: Hub) -> App[Request, Response]:
    app = App(middleware=[_Epoch(hub)])
    if origins := hub.settings.cors_origins:
        allowed = "*" if "*" in origins else origins  # Falcon takes the wildcard only by itself
        app.add_middleware(falcon.CORSMiddleware(allow_origins=allowed, expose_headers="*"))
    for family in (Exception, falcon.HTTPError):
        app.add_error_handler(family, answer_problem)
    resources: dict[str, SimpleNamespace] = defaultdict(SimpleNamespace)
    bulk = Bulk()
    for route in ROUTES:
        setattr(
            resources[route.path], f"on_{route.method.lower()}", Responder(hub, route, bulk).respond
        )
    # Falcon prefers the literal path, which would leave a seat with this id undeletable.
    delete_seat = resources["/agents/{agent_id}"].on_delete
    resources["/agents/retired"].on_delete = partial(delete_seat, agent_id="retired")
    for probe in resources["/healthz"], resources["/readyz"]:
        probe.on_head = probe.on_get  # as uptime monitors ask
    for path, resource in resources.items():
        app.add_route(path, resource)
    contract.add_routes(app)
    app.add_route("/ws", SocketResource(hub))
    return app
