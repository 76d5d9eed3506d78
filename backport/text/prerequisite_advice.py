"""Says what a target lacks, and what to do about it."""

from collections.abc import Iterator, Sequence

from backport.model.hints import Hints, Origin
from backport.text.blocks import Block, bullets
from backport.text.conflict_details import limited
from backport.text.quoting import code

_ORIGINS_SHOWN = 5


def hints(found: Hints, target: str, prefix: str, retry: str) -> Iterator[Block]:
    """`prefix` goes before the number of a pull request in the target's repository."""
    branch = code(target)
    if found.earlier_copy:
        yield (
            f"{branch} may have this change already: its history has "
            f"{found.earlier_copy[:10]}, which is this commit or a copy of it. "
            "If that is all it needs, remove its label."
        )
    rows = []
    for file in found.files:
        if file.missing:
            rows.append(
                f"{code(file.path)}: these lines were written by {_origins(file.missing)}, "
                f"which {branch} lacks."
            )
        if file.own:
            rows.append(f"{code(file.path)}: {branch} changed these lines in {_origins(file.own)}.")
    if rows:
        yield "Where the difference comes from:"
        yield bullets(rows)
    if found.enough:
        verb = "is" if len(found.enough) == 1 else "are"
        order = "" if len(found.enough) == 1 else ", in that order"
        yield f"Checked: this applies once {_origins(found.enough)} {verb} backported{order}."
        steps = [_next_step(origin, found.label, branch, prefix) for origin in found.enough]
        yield bullets([*steps, retry])


def _next_step(origin: Origin, label: str | None, branch: str, prefix: str) -> str:
    if origin.backport:
        return f"Merge {prefix}#{origin.backport} first, the open backport of #{origin.pull}."
    if origin.pull and label:
        step = f"Add the label {code(label)} to #{origin.pull}"
        if origin.skipped:
            also = "" if origin.asked else f" and add {code(label)}"
            step = f"Remove the skip label from #{origin.pull}{also}"
        elif origin.asked:
            step = f"Remove the label {code(label)} from #{origin.pull} and add it again"
        return f"{step}, and merge its backport."
    return f"Backport {f'#{origin.pull}' if origin.pull else origin.commit.id[:10]} to {branch}."


def _origins(origins: Sequence[Origin]) -> str:
    names = dict.fromkeys(
        f"#{o.pull}" if o.pull else f"{o.commit.id[:10]} ({code(o.commit.subject, 72)})"
        for o in origins
    )
    return ", ".join(limited(list(names), _ORIGINS_SHOWN, "change"))
