import http.client
import json

import pytest

from agora_generated import limits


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
