"""News of what has changed, for a client that keeps a screen true."""

import json
from collections.abc import AsyncGenerator

from agora.errors import AgoraError
from agora.push import _socket
from agora.transport import AsyncTransport, in_background
from agora_generated.models.push import Change, ChangedFrame, WatchFrame

_NO_CHANGES = "This hub lacks the `changes` extension, so it cannot be watched. Upgrade it."


async def changes(hub: AsyncTransport) -> AsyncGenerator[list[Change], None]:
    """An empty list once the hub is watching, and then what is worth reading again.

    It needs the `changes` extension, and does not make the seat look present. When the connection
    is lost it raises `HubUnreachable`: watch again, and read everything again at the empty list.
    """
    with in_background():
        socket = await _socket.open_socket(hub)
    try:
        await socket.send(WatchFrame(type="watch").model_dump_json())
        while True:
            frame = json.loads(await socket.recv())
            if frame["type"] == "changed":
                yield ChangedFrame.model_validate(frame).changes
            elif frame["type"] == "error":
                raise AgoraError(frame.get("status", 400), _NO_CHANGES)
    except _socket.LOST as error:
        raise hub._unreachable(error) from error
    finally:
        await socket.close()
