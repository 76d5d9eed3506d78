"""The last resolver: asks the user's own model, and says why whenever its answer is not used."""

from functools import cached_property
from typing import TYPE_CHECKING

from backport.model.model_service import ModelService
from backport.resolving.model_types import AskModel

if TYPE_CHECKING:
    from backport.resolving.llm.asking import Asker


class ModelResolver:
    """Make one for each run, because it holds the count of calls. It loads nothing until asked."""

    def __init__(self, service: ModelService) -> None:
        self._service = service

    def for_target(self, target: str) -> AskModel:
        return lambda question: self._asker.ask(question, target)

    @cached_property
    def _asker(self) -> "Asker":
        from backport.resolving.llm.asking import Asker

        return Asker(self._service)
