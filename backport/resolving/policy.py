"""The project's own answer for a path, from `conflict_paths`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from backport.formats import patterns
from backport.formats.lines import Lines, diff, indent, matches, split
from backport.model.picks import (
    Clash,
    Decline,
    PathPolicy,
    Resolution,
    ResolverName,
    SettledClash,
    UnmergedFile,
)
from backport.resolving.proposal import Proposal, within_limits
from backport.resolving.rules.whitespace import usual_ending, with_ending
from backport.resolving.syntax.reading import is_wordy

_SECTION = re.compile(rb"\s*\[.*\]\s*")


def by_policy(
    policies: Sequence[PathPolicy], files: Sequence[UnmergedFile]
) -> Iterator[tuple[str, Proposal | Decline]]:
    for file in files:
        if policy := policy_for(policies, file.path):
            yield file.path, _apply(policy, file)


def policy_for(policies: Sequence[PathPolicy], path: str) -> PathPolicy | None:
    """The last line that matches a path decides, as in `.gitattributes`."""
    return next((each for each in reversed(policies) if patterns.matches([each.glob], path)), None)


def _apply(policy: PathPolicy, file: UnmergedFile) -> Proposal | Decline:
    if policy.action != "union":
        content = file.ours if policy.action == "keep-target" else file.theirs
        return Proposal(Resolution(file, ResolverName.POLICY, content, policy=policy))
    if not file.parts:
        return Decline(ResolverName.POLICY, "a union needs a text file on both branches")
    if not within_limits([file]):
        return Decline(ResolverName.POLICY, "the file is too large to check")
    pieces, clashes = [], []
    for part in file.parts:
        if isinstance(part, Clash):
            clashes.append(SettledClash(part, _union(part, usual_ending(file.ours or b""))))
        pieces.append(clashes[-1].result if isinstance(part, Clash) else part)
    content = b"".join(pieces)
    return Proposal(Resolution(file, ResolverName.POLICY, content, tuple(clashes), policy))


def _union(clash: Clash, ending: bytes) -> bytes:
    """The target's lines and the change's. Git's own union brings the source's neighbours too."""
    base, ours, theirs = (
        with_ending(split(side), ending) for side in (clash.base, clash.ours, clash.theirs)
    )
    kept = matches(base, ours)
    received = set(filter(is_wordy, Counter(ours) - Counter(base)))
    removed: set[int] = set()
    added: dict[int, list[bytes]] = {}
    for edit in diff(base, theirs):
        removed.update(kept[at] for at in range(edit.start, edit.end) if at in kept)
        below = next((kept[at] for at in range(edit.start, len(base)) if at in kept), len(ours))
        added.setdefault(below, []).extend(_not_yet_there(edit.lines, received, ours))
    return b"".join(
        b"".join(added.get(at, [])) + (b"" if at in removed else line)
        for at, line in enumerate((*ours, b""))
    )


def _not_yet_there(added: Lines, received: set[bytes], ours: Lines) -> list[bytes]:
    """An item of a list is not added twice. A block needs even the lines that another has too."""
    is_list = all(
        is_wordy(line) and indent(line) == indent(added[0]) and not _SECTION.fullmatch(line)
        for line in added
    )
    if not is_list and any(is_wordy(line) and line not in received for line in added):
        last_heading = [line for line in ours if line.startswith(b"#")][-1:]
        received = received.intersection(last_heading)
    return [line for line in added if line not in received]
