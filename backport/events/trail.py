"""A backport opens, merges, closes or is reverted, whoever made it: its sources' reports follow."""

from collections import deque
from collections.abc import Iterable, Sequence

from backport.events.queue import Queue
from backport.formats.claims import Claims, claims_of_message, claims_of_pull
from backport.formats.reverts import reverted_commits, reverted_pulls
from backport.github.client import GitHub
from backport.model.errors import BackportError
from backport.model.github import PullRequest
from backport.model.options import Templates
from backport.model.pairs import Purpose, Visit
from backport.pairs.links import source_of

MAX_LOOKUPS = 20


def on_branch_activity(
    branch: str, pulls: Sequence[PullRequest], messages: Sequence[str], queue: Queue
) -> None:
    """`pulls` are into the branch, and `messages` are those of commits that have reached it."""
    github, config = queue.clients.github.source, queue.clients.config
    own = {source_of(pull, config.templates): pull for pull in pulls}
    trail = _Trail(branch, github, config.templates)
    sources = trail.sources(pulls, messages)
    if trail.is_unfinished:
        cause = f"This event names more than the {MAX_LOOKUPS} changes that one run traces."
        queue.notices.append(BackportError(cause, "The other reports are left for the catch-up."))
    for source in sources:
        if source.number not in own:
            queue.follow(Visit(source, branches=(branch,)))
            continue
        # The merge of a backport that has our marker or branch name is in the run's outputs.
        counts = own[source.number].state == "merged" and not config.like_korthout
        queue.visit(Visit(source, Purpose.LANDED if counts else Purpose.LOOK, (branch,)))


class _Trail:
    """Follows what pull requests and commits say they copy or revert, back to the sources."""

    def __init__(self, branch: str, github: GitHub, templates: Templates) -> None:
        self._branch = branch
        self._github = github
        self._templates = templates
        self._leads: deque[int | str] = deque()  # pull requests and commits
        self._seen: set[int | str] = set()

    @property
    def is_unfinished(self) -> bool:
        return bool(self._leads)

    def sources(self, pulls: Sequence[PullRequest], messages: Sequence[str]) -> list[PullRequest]:
        self._seen.update(pull.number for pull in pulls)
        for pull in pulls:
            self._read_pull(pull)
            if pull.state != "merged":  # the commits of a merged one are among the messages
                self._read_commits(pull)
        for message in messages:
            self._read_message(message)
        found = []
        for _ in range(MAX_LOOKUPS):
            if not self._leads:
                break
            if isinstance(lead := self._leads.popleft(), str):
                self._follow_commit(lead)
            elif (named := self._github.pulls.find(lead)) and named.state == "merged":
                if named.merge_commit and named.merge_commit in self._leads:
                    self._leads.remove(named.merge_commit)
                self._read_pull(named)
                self._read_commits(named)
                found += [named] if named.lands_on != self._branch else []
        return found

    def _follow_commit(self, commit: str) -> None:
        merged = [pull for pull in self._github.pulls.with_commit(commit) if pull.state == "merged"]
        if merged:
            self._add([min(merged, key=lambda pull: pull.closed_at).number])
        elif pushed := self._github.commit(commit):
            self._read_message(pushed.message)

    def _read_pull(self, pull: PullRequest) -> None:
        stamp = None if pull.from_fork else pull.stamp
        if (number := source_of(pull, self._templates)) is not None:
            self._add([*(stamp.also if stamp else ()), number])
        if stamp:
            self._add([*stamp.originals, *stamp.copies] if number else [])
        elif pull.lands_on != pull.repo.default_branch or pull.lands_on == self._branch:
            self._add_claims(claims_of_pull(pull.title, pull.body, pull.head))
        if pull.from_fork and (claimed := pull.stamp):  # only a lead, as any claim is
            self._add([claimed.source_number, *claimed.also])
        if pull.state == "merged":
            self._add(reverted_pulls(pull.title, pull.body, pull.repo.name))
            self._add(reverted_commits(pull.body))

    def _read_commits(self, pull: PullRequest) -> None:
        """A backport that was made by hand may name its source nowhere else."""
        if pull.lands_on == self._branch and source_of(pull, self._templates) is None:
            for message in self._github.pulls.commits(pull.number).values():
                self._add_claims(claims_of_message(message))

    def _read_message(self, message: str) -> None:
        self._add_claims(claims_of_message(message))
        self._add(reverted_pulls(message.partition("\n")[0], message, self._github.repo.name))
        self._add(reverted_commits(message))

    def _add_claims(self, claims: Claims) -> None:
        repo = self._github.repo.name
        self._add(sorted(n for _, n in claims.pulls if claims.names_pull(n, repo)))
        self._add(sorted(claims.commits))

    def _add(self, leads: Iterable[int | str]) -> None:
        for lead in leads:
            if lead not in self._seen:
                self._seen.add(lead)
                self._leads.append(lead)
