"""Whether someone with write permission asked for a target, and when it was last asked for."""

from collections.abc import Collection, Sequence
from functools import cached_property

from backport.arrivals.verdicts import Said, requests_for
from backport.github.client import GitHub
from backport.model.pulls import LabelEvent, is_bot
from backport.model.requests import Ask, Target


class Askers:
    """Triage users and bots can add labels, so a label alone does not show permission."""

    def __init__(self, number: int, github: GitHub, default_labels: Collection[str]) -> None:
        self._number = number
        self._github = github
        self._defaults = {label.casefold() for label in default_labels}

    def include_a_writer(self, target: Target, said: Sequence[Said], earlier: str) -> bool:
        """`earlier` is who the report says asked, as a dispatch leaves no other trace."""
        if requests_for(target.branch, said) or any(map(self._is_a_writers, target.asks)):
            return True
        return bool(earlier) and self._github.can_write(earlier)

    def last_asked(self, target: Target, said: Sequence[Said]) -> str:
        """The time of the latest command, or of the latest label that is still there."""
        labels = [ask.label for ask in target.asks if ask.label]
        times = [self._added[label].time for label in labels if label in self._added]
        return max([*times, *(one.time for one in requests_for(target.branch, said))], default="")

    @cached_property
    def _added(self) -> dict[str, LabelEvent]:
        return self._github.issues.last_additions(self._number)

    def _is_a_writers(self, ask: Ask) -> bool:
        issues, who = self._github.issues, ask.by
        if not who and ask.label:
            who = self._added[ask.label].actor if ask.label in self._added else None
            if (
                who
                and not is_bot(who)
                and ask.label.casefold() in self._defaults
                and issues.is_us(who)
            ):
                return False
        elif not who and ask.milestone:
            who = issues.milestone_setter(self._number)
        elif not who:
            return not ask.recalled  # `target_branches` on a merge, or the terminal
        return who is not None and self._github.can_write(who)
