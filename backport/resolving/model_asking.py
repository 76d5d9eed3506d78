"""Puts one commit's conflicts to the model: which files may go, the call, and the answer."""

import logging
from dataclasses import replace

from backport.model.conflicts import MarkedFile
from backport.model.model_service import ModelService
from backport.resolving import model_prompt
from backport.resolving.model_answer import read_answer, schema
from backport.resolving.model_client import ChatClient
from backport.resolving.model_edits import proposals
from backport.resolving.model_types import ModelNotUsed, ModelProposal, ModelQuestion
from backport.resolving.rules.languages import is_generated
from backport.text.quoting import code, count

log = logging.getLogger(__name__)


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
        messages = model_prompt.messages(question, target)
        asked = repr(messages)
        if asked not in self._replies:
            files, model = count(len(question.files), "file"), code(self._service.name)
            log.info("Asking the model %s about %s.", model, files)
            conflicts = len(model_prompt.clashes_of(question.files))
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
    if not model_prompt.fits([*already_sent, file]):
        return "there is too much here to send to the model"
    try:
        b"".join((file.base, file.ours, file.theirs)).decode()
    except UnicodeDecodeError:
        return "a model is only asked about UTF-8 text"
    return None
