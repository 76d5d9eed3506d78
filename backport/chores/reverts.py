"""When a revert merges, warns the backports of what it reverted."""

from functools import partial

from backport.config.labels import asks_in, label_for
from backport.github.marked_comments import say_once
from backport.model.errors import BackportError
from backport.model.outcomes import Ask
from backport.model.pulls import PullRequest
from backport.pipeline.containment import attempt
from backport.pipeline.report import read_report
from backport.pipeline.sides import Context
from backport.pipeline.sources import branch_for
from backport.pipeline.survey import find_backport
from backport.pipeline.targets import resolve
from backport.text.blocks import bullets
from backport.text.quoting import code
from backport.text.revert_claims import reverted_commits, reverted_pulls
from backport.triggers import asking

_MAX_REVERTED = 20


def on_revert(ctx: Context, revert: PullRequest) -> None:
    rows, failures = [], []
    for source in _reverted(ctx, revert):
        for branch, backport in _destinations(ctx, source):
            rows.append(_row(ctx, revert, source, branch, backport))
            if backport and backport.state == "open":
                steps = (_stop_auto_merge, partial(_warn, revert=revert, source=source))
                failures += [attempt(partial(step, ctx, backport)) for step in steps]
    if rows:
        text = f"What this reverts was backported:\n\n{bullets(rows)}"
        say_once(ctx.github.issues, revert.number, "reverts", text)
    for failure in failures:
        if isinstance(failure, BackportError):
            raise failure


def _reverted(ctx: Context, revert: PullRequest) -> list[PullRequest]:
    pulls = ctx.github.pulls
    numbers = reverted_pulls(revert.title, revert.body, revert.repo.name)
    found = [pulls.find(number) for number in numbers[:_MAX_REVERTED]]
    messages = "\n".join([revert.body, *pulls.commits(revert.number).values()])
    known = {pull.merge_commit for pull in found if pull}
    commits = [oid for oid in dict.fromkeys(reverted_commits(messages)) if oid not in known]
    found += [pulls.merged_by(commit, revert.base) for commit in commits[:_MAX_REVERTED]]
    merged = {p.number: p for p in found if p and p.state == "merged" and p.base == revert.base}
    return [pull for number, pull in merged.items() if number != revert.number]


def _destinations(ctx: Context, source: PullRequest) -> list[tuple[str, PullRequest | None]]:
    """The branches that have the change or are about to, each with its backport if it has one."""
    sections = {s.target: s for s in (read_report(ctx.github.issues, source.number) or {}).values()}
    asks = [*asks_in(source.labels, ctx.options.targets), *asking.on_merge(ctx, source)]
    asks += map(Ask, sections)
    targets = resolve(asks, source, ctx.target_name, ctx.heads()).targets if asks else ()
    found = []
    for branch in (target.branch for target in targets):
        section = sections.get(branch)
        former = [section.branch] if section and section.branch else []
        name = branch_for(ctx, source, branch)
        backport = find_backport(ctx.target_github.pulls, source, branch, name, former)
        if backport.state != "closed" if backport else section and section.state == "present":
            found.append((branch, backport))
    return found


def _row(
    ctx: Context,
    revert: PullRequest,
    source: PullRequest,
    branch: str,
    backport: PullRequest | None,
) -> str:
    options = ctx.options.targets
    link = f"{ctx.target_name if ctx.is_cross_repo else ''}#{backport.number}" if backport else ""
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


def _stop_auto_merge(ctx: Context, backport: PullRequest) -> None:
    if backport.auto_merge:
        ctx.target_github.pulls.disable_auto_merge(backport)


def _warn(ctx: Context, backport: PullRequest, revert: PullRequest, source: PullRequest) -> None:
    repo = revert.repo.name if ctx.is_cross_repo else ""
    text = (
        f"⚠️ {repo}#{source.number}, which this backports, was reverted by {repo}#{revert.number}. "
        "Close this pull request unless the change is still wanted here."
    )
    say_once(ctx.target_github.issues, backport.number, f"reverted-by-{revert.number}", text)
