"""A relay before a hub, which can lose, stall or replace its answers."""

import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

LOSE = "pass the request on, and drop the reply"
STALL = "never answer"


@contextlib.contextmanager
def relaying(hub):
    """`script[path]` lists what to do instead of relaying."""
    over = threading.Event()

    class Relay(BaseHTTPRequestHandler):
        def answer(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            server.seen.append((self.path, self.headers))
            planned = server.script.get(self.path) or server.script.get(self.path.partition("?")[0])
            step = planned.pop(0) if planned else None
            if step is STALL:
                over.wait()
                return
            if step in (None, LOSE):
                headers = dict(self.headers)
                real = hub.http.request(self.command, self.path, headers=headers, content=body)
                if step is LOSE:
                    return
                step = (real.status_code, {}, real.text)
            self.send_response(step[0])
            for name, value in step[1].items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(step[2].encode())

        do_GET = do_POST = answer

    server = ThreadingHTTPServer(("127.0.0.1", 0), Relay)
    server.script, server.seen, server.url = {}, [], f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    try:
        yield server
    finally:
        over.set()
        server.shutdown()
        server.server_close()
