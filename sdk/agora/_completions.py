"""One question to an OpenAI-style chat endpoint. No key of the hub comes near it."""

import asyncio
from dataclasses import dataclass, field

import httpx

from agora.errors import Error
from agora.protocol.text import elide, one_line

PATIENCE_SECONDS = 60

_QUOTED_CHARS = 300
_REMEDIES = {
    401: "Set its key with `agora llm --api-key KEY`.",
    403: "Set its key with `agora llm --api-key KEY`.",
    404: "Check the model's name and the URL, which usually ends in /v1, with `agora llm`.",
    429: "Try again later.",
}
_CHECK = "Check the endpoint, and the setting with `agora llm`."


class CompletionError(Error):
    """The endpoint gave no text."""


@dataclass(frozen=True)
class Endpoint:
    base_url: str
    model: str
    api_key: str = field(default="", repr=False)


async def complete(
    endpoint: Endpoint, system: str, user: str, *, seconds: float = PATIENCE_SECONDS
) -> str:
    url = f"{endpoint.base_url}/chat/completions"
    messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
    request = {"model": endpoint.model, "messages": messages, "stream": False}
    headers = {"Authorization": f"Bearer {endpoint.api_key}"} if endpoint.api_key else {}
    # As with a hub, plain HTTP never hands the key to an ambient proxy.
    secure = url.lower().startswith("https:")
    try:
        async with (
            asyncio.timeout(seconds),
            httpx.AsyncClient(verify=secure, trust_env=secure, timeout=None) as http,
        ):
            response = await http.post(url, json=request, headers=headers)
    except TimeoutError:
        raise CompletionError(f"{url} gave no answer in {seconds:g} s. {_CHECK}") from None
    except (httpx.RequestError, httpx.InvalidURL) as error:
        cause = str(error).rstrip(".") or type(error).__name__
        raise CompletionError(f"cannot reach {url} ({cause}). {_CHECK}") from error
    if response.status_code != 200:
        remedy = _REMEDIES.get(response.status_code, _CHECK)
        said = _quoted(response, endpoint)
        raise CompletionError(f"{url} answered {response.status_code} ({said}). {remedy}")
    if text := _content(response):
        return text
    raise CompletionError(f"{url} sent no completion ({_quoted(response, endpoint)}). {_CHECK}")


def _content(response: httpx.Response) -> str:
    try:
        content = response.json()["choices"][0]["message"]["content"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""
    return content.strip() if isinstance(content, str) else ""


def _quoted(response: httpx.Response, endpoint: Endpoint) -> str:
    """Some endpoints repeat the key that they refuse."""
    text = response.text.replace(endpoint.api_key, "…") if endpoint.api_key else response.text
    return elide(one_line(text), _QUOTED_CHARS) or "an empty body"
