"""Says in a sentence how a file was settled, or why it was not."""

from collections.abc import Sequence

from backport.model.conflicts import RULES, Decline, PathPolicy, Resolution, ResolverName, Sibling
from backport.text.quoting import code, codes, count

_MAX_NAMED_FILES = 5


def how_settled(resolution: Resolution, target: str, pull_prefix: str) -> str:
    sentences = [RULES[rule] for rule in resolution.rules]
    if resolution.moved_from:
        sentences.insert(0, moved_here(resolution.moved_from, target))
    if resolution.places:
        sentences.insert(0, lives_elsewhere(resolution.places, target))
    if resolution.policy:
        sentences.insert(0, _by_policy(resolution, resolution.policy, code(target)))
    if resolution.sibling:
        sentences.insert(
            0, f"This is the resolution from {_name(resolution.sibling, pull_prefix)}."
        )
    if resolution.not_taken:
        named = codes(resolution.not_taken[:_MAX_NAMED_FILES])
        if (left := len(resolution.not_taken) - _MAX_NAMED_FILES) > 0:
            named += f" and {count(left, 'more file')}"
        sentences.append(f"That backport has other edits too, which were not taken, in {named}.")
    if resolution.model:
        sentences.append(f"The model {code(resolution.model)} wrote this resolution.")
    return " ".join(sentences)


def moved_here(origins: tuple[str, ...], target: str) -> str:
    return f"The change edits {codes(origins)}, but {code(target)} has those lines in this file."


def lives_elsewhere(places: tuple[str, ...], target: str) -> str:
    return f"On {code(target)}, the lines that the change edits are in {codes(places)}."


def _by_policy(resolution: Resolution, policy: PathPolicy, target: str) -> str:
    if policy.action == "union":
        done = "The lines of both branches were kept"
    elif resolution.leaves_out_the_change and resolution.file.ours is None:
        done = f"The change to this file was **left out**, since {target} does not have it"
    elif policy.action == "keep-target":
        done = "The change to this file was **left out**"
    elif resolution.content is None:
        done = f"The file was deleted from {target}"
    else:
        done = f"The change's whole file was put on {target}"
    note = f" Its note: {code(policy.note)}" if policy.note else ""
    return f"{done}. `conflict_paths` asks for that.{note}"


def _name(sibling: Sibling, pull_prefix: str) -> str:
    where = f"{pull_prefix}#{sibling.pull}" if sibling.pull else sibling.commits[-1][:10]
    return f"{where} on {code(sibling.branch)}" if sibling.branch else where


def why_unsettled(declines: Sequence[Decline], pull_prefix: str) -> str:
    """One reason for each resolver: of several siblings, the nearest speaks for all."""
    first: dict[ResolverName, Decline] = {}
    for decline in declines:
        first.setdefault(decline.resolver, decline)
    reasons = dict.fromkeys(_reason(decline, pull_prefix) for decline in first.values())
    return f"No resolution is proposed: {'; '.join(reasons)}." if reasons else ""


def _reason(decline: Decline, pull_prefix: str) -> str:
    reason = f"{decline.reason} {code(decline.name, 80)}" if decline.name else decline.reason
    if decline.sibling:
        return f"the resolution from {_name(decline.sibling, pull_prefix)} was not used ({reason})"
    if decline.resolver is ResolverName.POLICY:
        return f"`conflict_paths` was not followed ({reason})"
    if decline.resolver is ResolverName.MODEL and "model" not in decline.reason:
        return f"the model's answer was not used ({reason})"
    return reason
