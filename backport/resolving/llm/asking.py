"""Puts one commit's conflicts to a service that has OpenAI's chat completions API."""

import json
import logging
import os
import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

import requests

from backport import __version__
from backport.failures import within_deadline
from backport.formats.quoting import code, count
from backport.model.github import trusted_certificates
from backport.model.options import ModelService
from backport.model.picks import MarkedFile
from backport.resolving.llm import prompt
from backport.resolving.llm.answer import proposals, read_answer, schema
from backport.resolving.llm.resolver import ModelNotUsed, ModelProposal, ModelQuestion
from backport.resolving.rules.languages import is_generated

log = logging.getLogger(__name__)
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


class Asker:
    def __init__(self, service: ModelService) -> None:
        self._service = service
        self._client = ChatClient(service)
        # A run may pick the same change again, after a lost race for instance.
        self._replies: dict[str, str | ModelNotUsed] = {}

    def ask(self, question: ModelQuestion, target: str) -> dict[str, ModelProposal | str]:
        answers: dict[str, ModelProposal | str] = {}
        sent: list[MarkedFile] = []
        for file in question.files:
            if reason := _why_not_sent(file, sent):
                answers[file.path] = reason
            else:
                sent.append(file)
        if not sent:
            return answers
        try:
            return answers | self._proposals(replace(question, files=sent), target)
        except ModelNotUsed as not_used:
            log.info("Left as a conflict: %s.", not_used)
            return answers | {file.path: str(not_used) for file in sent}

    def _proposals(self, question: ModelQuestion, target: str) -> dict[str, ModelProposal]:
        found = proposals(
            question.files, read_answer(self._reply(question, target)), self._service.name
        )
        # A service that echoes its request must not get the key committed. Keys for local
        # servers are often ordinary words, which a file may hold already.
        key = self._service.key.encode()
        for file in question.files:
            if key in found[file.path].content and key not in file.ours + file.theirs:
                raise ModelNotUsed("the model's answer held the key")
        return found

    def _reply(self, question: ModelQuestion, target: str) -> str:
        messages = prompt.messages(question, target)
        asked = repr(messages)
        if asked not in self._replies:
            files, model = count(len(question.files), "file"), code(self._service.name)
            log.info("Asking the model %s about %s.", model, files)
            conflicts = len(prompt.clashes_of(question.files))
            try:
                self._replies[asked] = self._client.complete(messages, schema(conflicts))
            except ModelNotUsed as not_used:
                self._replies[asked] = not_used
        if isinstance(reply := self._replies[asked], ModelNotUsed):
            raise reply
        return reply


def _why_not_sent(file: MarkedFile, already_sent: list[MarkedFile]) -> str | None:
    if file.path.casefold().startswith(".github/"):
        return "a model may not edit anything under `.github/`"
    if is_generated(file.path, file.ours):
        return "a model is not asked about a generated file"
    if not prompt.fits([*already_sent, file]):
        return "there is too much here to send to the model"
    try:
        b"".join((file.base, file.ours, file.theirs)).decode()
    except UnicodeDecodeError:
        return "a model is only asked about UTF-8 text"
    return None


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
        try:
            return within_deadline(DEADLINE_SECONDS, lambda: self._post(body))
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


def _text_of(reply: bytes, sent: str) -> str:
    try:
        completion = json.loads(reply)
        choice = completion["choices"][0]
    except (ValueError, LookupError, TypeError, RecursionError):
        completion = choice = None
    match completion:
        case {"usage": {"prompt_tokens": int(tokens)}} if _was_cut(sent, tokens):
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


def _was_cut(sent: str, tokens_read: int) -> bool:
    """Ollama drops the start of a prompt that overflows its context, and answers all the same."""
    at_least = len(re.findall("[A-Za-z]+", sent))  # each word takes a token or more
    fills_a_context = any(abs(tokens_read - length) <= 4 for length in _CONTEXT_LENGTHS)
    return 0 < tokens_read < at_least or (fills_a_context and len(sent) > 3 * tokens_read)
