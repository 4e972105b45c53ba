"""Proxies on loopback: one before a hub's processes, and one before its database."""

import contextlib
import itertools
import re
import select
import socket
import socketserver
import threading


class _Proxy(socketserver.ThreadingTCPServer):
    """Use it in a `with`."""

    daemon_threads = True
    request_queue_size = 1024

    def __init__(self):
        super().__init__(("127.0.0.1", 0), None)
        self.port = self.server_address[1]
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def finish_request(self, request, _):
        with contextlib.suppress(OSError):
            self.relay(request)

    def join(self, client, server, is_last=lambda _: False):
        """Until either side closes, or the client has sent bytes that `is_last`."""
        others = {client: server, server: client}
        for side in others:
            side.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := (ready := select.select(others, [], [])[0][0]).recv(2**16):
            with contextlib.suppress(ConnectionError):  # a server may answer early, and hang up
                others[ready].sendall(data)
            if ready is client and is_last(data):
                server.recv(2**16)  # the answer, which is lost
                return


class RoundRobin(_Proxy):
    """Each request goes to the next port that takes a connection."""

    def __init__(self, *ports):
        self.ports, self._turns = list(ports), itertools.count()
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"

    def relay(self, client):
        head = b""
        while b"\r\n\r\n" not in head and (data := client.recv(2**16)):
            head += data
        fields, _, body = head.partition(b"\r\n\r\n")
        if not re.search(rb"(?im)^upgrade:", fields):
            fields = re.sub(rb"(?i)\r\nconnection:[^\r]*", b"", fields) + b"\r\nConnection: close"
        turn = next(self._turns) % len(self.ports)
        for port in self.ports[turn:] + self.ports[:turn]:
            with contextlib.suppress(ConnectionRefusedError):
                with socket.create_connection(("127.0.0.1", port)) as server:
                    server.sendall(fields + b"\r\n\r\n" + body)
                    self.join(client, server)
                client.shutdown(socket.SHUT_WR)
                while client.recv(2**16):  # or the answer would be lost in a reset
                    pass
                return


class Unreliable(_Proxy):
    """Before a PostgreSQL server. It can be down, or lose the answer to some words' commit."""

    def __init__(self, url):
        self._target = int(re.search(r":(\d+)/", url)[1])
        self.lose_commit_of = None
        self._clients, self._is_down = set(), False
        super().__init__()
        self.url = url.replace(f":{self._target}/", f":{self.port}/")

    @contextlib.contextmanager
    def down(self):
        self._is_down = True
        for client in list(self._clients):
            with contextlib.suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)
        yield
        self._is_down = False

    def relay(self, client):
        is_doomed = False

        def is_last(data):
            nonlocal is_doomed
            if self.lose_commit_of and self.lose_commit_of in data:
                self.lose_commit_of, is_doomed = None, True
            return is_doomed and b"COMMIT" in data

        self._clients.add(client)
        if not self._is_down:
            with socket.create_connection(("127.0.0.1", self._target)) as server:
                self.join(client, server, is_last)
