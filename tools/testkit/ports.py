"""For a program that cannot be handed a socket, or be told to choose its port."""

import socket


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
