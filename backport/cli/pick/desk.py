"""The clients and settings of one command, made from the person's choices."""

from dataclasses import dataclass, replace
from functools import cached_property

from backport.cli.flags import model_service
from backport.cli.pick.journal import Choices
from backport.cli.pick.remotes import Connection, Destinations
from backport.cli.pick.standing import Inquiry
from backport.model.commits import Identity
from backport.model.options import Config, PickOptions
from backport.resolving.llm.resolver import AskModel, ModelResolver


@dataclass(frozen=True)
class Desk:
    connection: Connection
    config: Config
    choices: Choices
    committer: Identity

    @property
    def options(self) -> PickOptions:
        return replace(
            self.config.picking,
            committer=self.committer,
            signoff=self.choices.signoff,
            resolve=self.choices.resolve,
        )

    @cached_property
    def heads(self) -> dict[str, str]:
        """The branches of the repository that gets the backports."""
        return self.connection.branches(self.connection.target)

    @cached_property
    def inquiry(self) -> Inquiry:
        return Inquiry(self.connection, self.config)

    @cached_property
    def destinations(self) -> Destinations:
        return Destinations(self.connection, self.choices)

    def model_for(self, target: str) -> AskModel | None:
        return self._model.for_target(target) if self._model else None

    @cached_property
    def _model(self) -> ModelResolver | None:
        service = model_service(self.choices, self.connection.project.token)
        return ModelResolver(service) if service else None
