import http.client
import json
import socket

import pytest
from websockets.exceptions import InvalidStatus

from agora_generated import limits
from testkit.hub import Socket


@pytest.mark.parametrize("excess", [1, 5_000_000])
def test_a_url_over_the_limit_is_refused_and_the_connection_goes_on(hub, excess):
    connection = http.client.HTTPConnection("127.0.0.1", hub.port)

    def answer(url_bytes):
        connection.request("GET", "/healthz?".ljust(url_bytes, "a"), body=b"unread")
        response = connection.getresponse()
        return response.status, json.load(response).get("code")

    assert answer(limits.URL_BYTES + excess) == (414, "url_too_long")
    assert answer(limits.URL_BYTES) == (200, None)
    connection.close()


def exchange(hub, request):
    with socket.create_connection(("127.0.0.1", hub.port)) as raw:
        raw.sendall(request)
        response = http.client.HTTPResponse(raw)
        response.begin()
        return response.status, json.load(response)


def test_headers_are_taken_up_to_their_limit(hub):
    def answer(header_bytes):
        return exchange(hub, b"GET / HTTP/1.1\r\nX: %s\r\n\r\n" % (b"a" * (header_bytes - 1)))

    assert answer(limits.HEADER_BYTES)[0] == 200
    assert answer(limits.HEADER_BYTES + 1)[1]["code"] == "request_too_large"


def test_what_is_not_http_gets_an_ordinary_refusal(hub):
    status, problem = exchange(hub, "GET /search?q=café HTTP/1.1\r\n\r\n".encode())
    assert (status, problem["code"]) == (422, "invalid_request")
    assert "Percent-encode" in problem["detail"]


def test_a_body_that_an_upgrade_swallows_is_not_taken_for_an_empty_one(hub, ana):
    headers = {"Connection": "Upgrade", "Upgrade": "h2c"}
    answer = hub.admin.send("POST", "/agents/ana/retire", headers, json={"reason": "done"})
    assert "HTTP/1.1" in answer.json()["detail"]
    assert hub.admin.get("/agents/retired") == []


def test_an_unknown_upgrade_is_answered_and_ends_the_connection(hub):
    with socket.create_connection(("127.0.0.1", hub.port), timeout=30) as raw:
        raw.sendall(b"GET /healthz HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n\r\n")
        response = http.client.HTTPResponse(raw)
        response.begin()
        assert (response.status, response.will_close) == (200, True)


def test_a_chunked_body_is_read_whole(hub, ana):
    head = f"POST /channels/commons/attachments HTTP/1.1\r\nAuthorization: Bearer {ana.key}\r\n"
    chunks = "Transfer-Encoding: chunked\r\n\r\n3\r\nabc\r\n2\r\nde\r\n0\r\n\r\n"
    status, attachment = exchange(hub, f"{head}{chunks}".encode())
    assert (status, attachment["size"]) == (200, 5)


@pytest.mark.parametrize(
    "rest", ["Content-Length: 100\r\n\r\nabc", "Transfer-Encoding: chunked\r\n\r\n3\r\nabc\r\n"]
)
def test_an_upload_that_breaks_off_stores_nothing(hub, ana, rest):
    head = f"POST /channels/commons/attachments HTTP/1.1\r\nAuthorization: Bearer {ana.key}\r\n"
    with socket.create_connection(("127.0.0.1", hub.port)) as raw:
        raw.sendall(f"{head}Expect: 100-continue\r\n{rest}".encode())
        assert b" 100 " in raw.recv(100)
        ana.get("/whoami")  # by now the hub has read the three bytes
    hub.restart()
    assert hub.transact(lambda tx: tx.value("SELECT count(*) FROM blobs")) == 0


@pytest.mark.parametrize("path", ["/whoami", "/nowhere"])
def test_a_websocket_to_another_path_is_refused(hub, ana, path):
    url = f"ws://127.0.0.1:{hub.port}{path}"
    with pytest.raises(InvalidStatus, match="403"), Socket(url, ana.key):
        pass
