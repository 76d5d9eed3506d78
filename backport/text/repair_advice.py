"""What we say of a change that a branch may need, though nobody asked for it."""

from collections.abc import Sequence

from backport.model.errors import BackportError
from backport.model.pairs import Standing
from backport.model.repairs import Reason, Suggestion
from backport.text.blocks import bullets
from backport.text.change_lists import what_it_repairs
from backport.text.quoting import code, shell

_DOES = {Reason.REVERTS: "reverts part of", Reason.PROBABLY_REPAIRS: "probably repairs"}


def lacked(
    repair: Suggestion, own: Standing | None, branch: str, label: str | None, repo: str
) -> str:
    """`own` is how the repair's pull request stands. `repo` is "" for a reader in the same one."""
    if own is None:
        name, title = f"{repo and f'{repo}@'}{repair.commit[:10]}", repair.title
        step = f"To carry it too, run {_pick(repair.commit[:10], branch)} once this has merged."
    else:
        name, title = f"{repo}#{own.source.number}", own.source.title
        step = f"To carry it too, {_ask(branch, label, name)}."
        if own.wish.requests or own.opened:
            step = "Its backport has been asked for: see that both go out together."
    does = _DOES.get(repair.reason, "repairs")
    return f"⚠️ {name} ({code(title, 72)}) {does} this change, and {code(branch)} lacks it. {step}"


def not_checked(error: BackportError) -> str:
    return f"⚠️ Could not check whether a later change repairs this one. {error.cause}"


def unasked(rows: Sequence[tuple[Standing, str | None]], target_repo: str) -> str:
    """Each row is how a repaired change stands on a branch, and the label for that branch."""

    def line(standing: Standing, label: str | None) -> str:
        branch, carrier = standing.facts.target.branch, standing.opened or standing.backport
        has = "is about to get" if standing.opened and standing.is_outstanding else "has"
        through = f" through {target_repo}#{carrier.pull.number}" if carrier else ""
        return (
            f"{code(branch)} {has} #{standing.source.number}{through}. To backport this too, "
            f"{_ask(branch, label, 'this pull request')}. If the branch does not need it, "
            f"comment {code(f'/backport skip {branch}')}."
        )

    lines = bullets(line(*row) for row in rows)
    return (
        f"This repairs a change that was backported, and nobody has asked for it there:\n\n{lines}"
    )


def why_suggested(suggestion: Suggestion) -> str:
    if suggestion.reason is Reason.NOT_MERGED:
        return "is labelled for this branch, and still open"
    older = suggestion.older_branch and f"is on {code(suggestion.older_branch)}, which is older"
    return "; ".join(filter(None, (what_it_repairs(suggestion.repaired), older)))


HOW_TO_ANSWER = (
    "To take one off this list, comment `/backport BRANCH` or `/backport skip BRANCH` on it. "
    "For a commit with no pull request, run `backport pick COMMIT --to BRANCH`."
)


def _ask(branch: str, label: str | None, where: str) -> str:
    command = f"comment {code(f'/backport {branch}')}"
    return (
        f"add the label {code(label)} to {where}, or {command} on it"
        if label
        else f"{command} on {where}"
    )


def _pick(commit: str, branch: str) -> str:
    return code(f"backport pick {commit} --to {shell(branch)}")
