"""Lists the pull requests into a target that could be a source's backport."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from backport.github.pulls_api import Pulls
from backport.model.errors import BackportError
from backport.model.markers import read_stamp
from backport.model.pulls import PullRequest
from backport.text.quoting import code
from backport.text.report_comment import Section

MAX_LISTED = 500


@dataclass(frozen=True)
class Listing:
    pulls: tuple[PullRequest, ...]
    branch_names: tuple[str, ...]  # what our backport's branch is, or may have been, called
    doubts: tuple[str, ...] = ()
    reported: int | None = None  # the backport that our report names


class TargetPulls:
    """Remembers each branch's listing, as prerequisites and siblings ask about the same ones."""

    def __init__(self, pulls: Pulls, heads: Collection[str]) -> None:
        self._pulls = pulls
        self._heads = heads
        self._listed: dict[str, tuple[str, list[PullRequest]]] = {}

    def about(
        self, source: PullRequest, target: str, name: str, section: Section | None
    ) -> Listing:
        """`name` is what we would call the backport's branch."""
        listed = self._since(source.created_at, target)
        cut_short = len(listed) >= MAX_LISTED
        names = [name, *([section.branch] if section and section.branch else [])]
        # A person may have changed our backport's base, which takes it off this listing.
        elsewhere = [*(n for n in names if n in self._heads or cut_short), *names[1:]]
        elsewhere += self._former_names(source, target)
        found = {pull.number: pull for pull in listed}
        for branch in dict.fromkeys(elsewhere):
            if not any(pull.head == branch and pull.state != "closed" for pull in listed):
                for pull in self._pulls.from_branch(branch):
                    stamp = read_stamp(pull.body)
                    if pull.base == target or (stamp and stamp.target == target):
                        found[pull.number] = pull
                    elif stamp and pull.state == "open" and branch == name:
                        raise name_in_use(name)
        doubt = f"Only the branch's last {MAX_LISTED} pull requests were searched for a backport."
        doubts, reported = (doubt,) if cut_short else (), section.pull if section else None
        return Listing(tuple(found.values()), tuple(names), doubts, reported)

    def _since(self, time: str, target: str) -> list[PullRequest]:
        if target not in self._listed or time < self._listed[target][0]:
            self._listed[target] = time, self._pulls.updated_since(time, target, MAX_LISTED)
        return [pull for pull in self._listed[target][1] if pull.updated_at >= time]

    def _former_names(self, source: PullRequest, target: str) -> list[str]:
        """Branches that may be the backport's, under another title or template."""
        number = re.compile(rf"(?<![\d.]){source.number}(?![\d.])")
        names = (name for name in self._heads if target in name and name != target)
        return [name for name in names if number.search(name)][:3]


def name_in_use(branch: str) -> BackportError:
    return BackportError(
        f"{code(branch)} is in use for another backport.",
        "Put `${pull_number}` and `${target_branch}` in `branch_name`, and make it differ "
        "between repositories.",
    )
