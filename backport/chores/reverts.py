"""When a revert merges, warns the backports of what it reverted."""

from collections.abc import Iterable, Sequence
from functools import partial

from backport.config.labels import label_for
from backport.failures import attempt
from backport.formats.quoting import code
from backport.formats.reverts import reverted_commits, reverted_pulls
from backport.github.client import Sides
from backport.github.comments import say_once
from backport.github.pulls import Pulls
from backport.model.errors import BackportError
from backport.model.github import PullRequest
from backport.model.options import TargetOptions
from backport.model.pairs import Standing, State
from backport.text.blocks import bullets

_MAX_REVERTED = 20


def reverted_by(
    base: str, revert: PullRequest | None, messages: Sequence[str], pulls: Pulls
) -> list[PullRequest]:
    """What a pull request takes back, or else the commits that were pushed with these messages."""
    numbers = reverted_pulls(revert.title, revert.body, revert.repo.name) if revert else []
    found = [pulls.find(number) for number in numbers[:_MAX_REVERTED]]
    said = [revert.body, *pulls.commits(revert.number).values()] if revert else messages
    known = {pull.merge_commit for pull in found if pull}
    commits = [oid for oid in dict.fromkeys(reverted_commits("\n".join(said))) if oid not in known]
    found += [pulls.merged_by(commit, base) for commit in commits[:_MAX_REVERTED]]
    merged = {p.number: p for p in found if p and p.state == "merged" and p.lands_on == base}
    return [pull for number, pull in merged.items() if not (revert and number == revert.number)]


def tell_of_revert(
    revert: PullRequest, standings: Iterable[Standing], github: Sides, options: TargetOptions
) -> None:
    rows, failures = [], []
    for each in standings:
        if each.opened or each.state in (State.ARRIVED, State.PROBABLY_ARRIVED):
            backport = carrier.pull if (carrier := each.opened or each.backport) else None
            rows.append(_row(revert, each.source, each.facts.target.branch, backport, options))
        if each.opened:
            failures.append(attempt(partial(_warn, each.opened.pull, github, revert, each.source)))
    if rows:
        text = f"What this reverts was backported:\n\n{bullets(rows)}"
        say_once(github.source.issues, revert.number, "reverts", text)
    for failure in failures:
        if isinstance(failure, BackportError):
            raise failure


def _row(
    revert: PullRequest,
    source: PullRequest,
    branch: str,
    backport: PullRequest | None,
    options: TargetOptions,
) -> str:
    link = f"{options.repository}#{backport.number}" if backport else ""
    if backport and backport.state == "open":
        news = f"{code(branch)} is about to get #{source.number}, in {link}. "
        news += "Close that; or, once it merges,"
    else:
        news = f"{code(branch)} has #{source.number}{link and f', from {link}'}. "
        news += "To revert it there too,"
    label = label_for(branch, options, (*revert.labels, *source.labels))
    if label is None:
        return f"{news} backport this pull request to {code(branch)}."
    if revert.has_label(label) and backport and backport.state == "open":
        return f"{news} remove the label {code(label)} from this pull request and add it again."
    if revert.has_label(label):
        return f"{news} use this pull request's backport, from its label {code(label)}."
    return f"{news} add the label {code(label)} to this pull request."


def _warn(backport: PullRequest, github: Sides, revert: PullRequest, source: PullRequest) -> None:
    repo = revert.repo.name if github.is_cross_repo else ""
    text = (
        f"⚠️ {repo}#{source.number}, which this backports, was reverted by {repo}#{revert.number}. "
        "Close this pull request unless the change is still wanted here."
    )
    say_once(github.target.issues, backport.number, f"reverted-by-{revert.number}", text)
