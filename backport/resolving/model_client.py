"""Calls a service that has OpenAI's chat completions API."""

import json
import os
import re
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from threading import Thread

import requests

from backport import __version__
from backport.model.access import trusted_certificates
from backport.model.model_service import ModelService
from backport.resolving.model_types import ModelNotUsed

MAX_CALLS = 10
DEADLINE_SECONDS = 180
CONNECT_SECONDS = 10
MAX_REPLY_BYTES = 1_000_000
_TOO_SLOW = "the model did not answer in time"
_BAD_REQUEST = (400, 422)
_CONTEXT_LENGTHS = [2**power for power in range(10, 16)]
# No later call in the same run would fare better after one of these.
_LASTING_REFUSALS = {
    401: "the model's service did not accept the key (401)",
    402: "the model's service asks for payment (402)",
    403: "the model's service did not allow the request (403)",
    404: "the model's service does not know that address or model (404)",
}


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Never follows a redirect. With `allow_redirects=False` it would still read its body."""


class ChatClient:
    """Serves one run, and counts its calls."""

    def __init__(self, service: ModelService) -> None:
        self._service = service
        self._calls = 0
        self._takes_schema = True
        self._given_up_because = ""

    def complete(self, messages: Sequence[Mapping[str, str]], schema: Mapping[str, object]) -> str:
        """The text of the model's reply. Raises `ModelNotUsed` if there is no whole reply."""
        # No temperature or token limit: services disagree on which of those they accept.
        plain = {"model": self._service.name, "messages": messages}
        json_schema = {"name": "resolution", "strict": True, "schema": schema}
        strict = {**plain, "response_format": {"type": "json_schema", "json_schema": json_schema}}
        status, reply = self._call(strict if self._takes_schema else plain)
        if status in _BAD_REQUEST and self._takes_schema:
            # Some services cannot hold a model to a schema. The prompt describes it too.
            status, reply = self._call(plain)
            self._takes_schema = status != 200
        if status in _LASTING_REFUSALS:
            raise self._give_up(_LASTING_REFUSALS[status])
        if 300 <= status < 400:
            raise self._give_up("the model's service sent a redirect, which is never followed")
        if status in _BAD_REQUEST:
            raise ModelNotUsed(
                f"the model's service refused the request ({status}), perhaps as too long"
            )
        if status != 200:
            raise ModelNotUsed(f"the model's service answered with error {status}")
        return _text_of(reply, "".join(message["content"] for message in messages))

    def _call(self, body: Mapping[str, object]) -> tuple[int, bytes]:
        if self._given_up_because:
            raise ModelNotUsed(self._given_up_because)
        if self._calls >= MAX_CALLS:
            raise ModelNotUsed(f"this run has used its {MAX_CALLS} calls to the model")
        self._calls += 1
        result: Future[tuple[int, bytes]] = Future()

        def post() -> None:
            try:
                result.set_result(self._post(body))
            except Exception as error:
                result.set_exception(error)

        # The timeouts of `requests` restart with every byte, so only a thread gives a deadline.
        Thread(target=post, daemon=True).start()
        try:
            return result.result(DEADLINE_SECONDS)
        except TimeoutError:
            raise self._give_up(_TOO_SLOW) from None
        except requests.exceptions.SSLError:
            raise self._give_up("no trusted connection to the model's service was made") from None
        except requests.exceptions.ChunkedEncodingError:
            raise ModelNotUsed("the model's answer was cut off") from None
        except (OSError, ValueError):
            raise self._give_up("the connection to the model's service failed") from None

    def _post(self, body: Mapping[str, object]) -> tuple[int, bytes]:
        deadline = time.monotonic() + DEADLINE_SECONDS
        session = _Session()
        session.verify = trusted_certificates(os.environ) or True
        with (
            session,
            session.post(
                self._service.url,
                json=body,
                headers={"User-Agent": f"backport/{__version__}"},
                auth=self._authorize,  # even without a key, or `.netrc` would supply one
                timeout=(CONNECT_SECONDS, DEADLINE_SECONDS + 1),
                stream=True,
            ) as response,
        ):
            if response.status_code != 200:
                return response.status_code, b""
            reply = b""
            for piece in response.iter_content(16_384):
                reply += piece
                if len(reply) > MAX_REPLY_BYTES:
                    raise ModelNotUsed("the model's answer was too long")
                if time.monotonic() > deadline:
                    raise TimeoutError
            return 200, reply

    def _authorize(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self._service.key:
            request.headers["Authorization"] = f"Bearer {self._service.key}"
        return request

    def _give_up(self, reason: str) -> ModelNotUsed:
        self._given_up_because = reason
        return ModelNotUsed(reason)


def _text_of(reply: bytes, prompt: str) -> str:
    try:
        completion = json.loads(reply)
        choice = completion["choices"][0]
    except (ValueError, LookupError, TypeError, RecursionError):
        completion = choice = None
    match completion:
        case {"usage": {"prompt_tokens": int(tokens)}} if _was_cut(prompt, tokens):
            raise ModelNotUsed("the model read only part of the request: raise its context length")
    match choice:
        case {"finish_reason": "length"}:
            raise ModelNotUsed("the model's answer was cut off")
        case {"finish_reason": "content_filter"}:
            raise ModelNotUsed("the model refused to answer")
        case {"message": {"refusal": str(refusal)}} if refusal:
            raise ModelNotUsed("the model refused to answer")
        case {"message": {"content": str(text)}}:
            return text
        case {"message": {"content": list(parts)}}:
            texts = (
                p.get("text") for p in parts if isinstance(p, dict) and p.get("type") == "text"
            )
            return "".join(text for text in texts if isinstance(text, str))
    raise ModelNotUsed("the service's reply was not a chat completion")


def _was_cut(prompt: str, tokens_read: int) -> bool:
    """Ollama drops the start of a prompt that overflows its context, and answers all the same."""
    at_least = len(re.findall("[A-Za-z]+", prompt))  # each word takes a token or more
    fills_a_context = any(abs(tokens_read - length) <= 4 for length in _CONTEXT_LENGTHS)
    return 0 < tokens_read < at_least or (fills_a_context and len(prompt) > 3 * tokens_read)
