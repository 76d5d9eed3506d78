"""Says what a target lacks, and what to do about it."""

from collections.abc import Iterator, Sequence

from backport.formats.quoting import change_name, code, codes, limited, limited_codes
from backport.model.errors import BackportError
from backport.model.hints import Hints, Lack, Origin
from backport.model.outcomes import Outcome
from backport.text.blocks import Block, bullets
from backport.text.rows import View

_ORIGINS_SHOWN = 5
_NAMES_SHOWN = 10


def lacking_names(lacks: Sequence[Lack], unchecked: Sequence[str]) -> Iterator[str]:
    rows = []
    for lack in lacks:
        home = "" if lack.path == lack.used_in else f" in {code(lack.path)}"
        since = f", since {lack.commit[:10]}" if lack.commit else ""
        rows.append(
            f"⚠️ {code(lack.used_in)} uses {code(lack.name)}{lack.shape}, which this branch lacks. "
            f"The source's branch has it{home}{since}."
        )
    yield from limited(rows, _NAMES_SHOWN, "lacking name")
    if unchecked:
        files = limited_codes(unchecked, _NAMES_SHOWN)
        yield (
            f"⚠️ Not every name in {files} was checked, as the code that could define them is past "
            "our limit or is not at hand. Make sure that the backport builds."
        )


def for_description(found: Hints, source: int, branch: str, prefix: str) -> Iterator[str]:
    """`prefix` is the source's repository, if the description is read in another."""
    if pulls := dict.fromkeys(f"{prefix}#{each.pull}" for each in found.bringers if each.pull):
        yield f"What is lacking came with {', '.join(pulls)}."
    if found.can_be_carried:
        command = code(f"/backport {branch} --with-prerequisites")
        yield f"To carry all that it needs here, comment {command} on {prefix}#{source}."


def names_not_checked(error: BackportError) -> str:
    return f"⚠️ The names that this backport uses were not checked. {error.cause}"


def failed_check(path: str, reason: str, name: str) -> str:
    return f"⚠️ Look at {code(path)}: {reason}{f' {code(name)}' if name else ''}."


def while_waiting(view: View) -> str:
    if view.follow_up and not view.previewing:
        return (
            "Nobody needs to do anything here. This backport opens by itself once what it needs "
            "has merged."
        )
    return "This conflicts only because an earlier change has not arrived yet."


def hints(found: Hints, outcome: Outcome, view: View) -> Iterator[Block]:
    branch = code(outcome.target.branch)
    if found.earlier_copy:
        yield (
            f"{branch} may have this change already: its history has "
            f"{found.earlier_copy[:10]}, which is this commit or a copy of it. "
            "If that is all it needs, remove its label."
        )
    rows = []
    for file in found.files:
        if file.missing:
            what = (
                f"{codes(file.names[:_NAMES_SHOWN])} came with"
                if file.names
                else "these lines were written by"
            )
            rows.append(
                f"{code(file.path)}: {what} {_origins(file.missing)}, which {branch} lacks."
            )
        if file.own:
            rows.append(
                f"{code(file.path)}: {branch} made its own change to it in {_origins(file.own)}."
            )
    if rows:
        yield "Where the difference comes from:"
        yield bullets(rows)
    if found.enough:
        verb = "is" if len(found.enough) == 1 else "are"
        order = "" if len(found.enough) == 1 else ", in that order"
        whole = " and lacks no name" if found.are_about_names else ""
        needed = _origins(found.enough)
        yield f"Checked: this applies{whole} once {needed} {verb} backported{order}."
        steps = [_next_step(o, found.label, branch, view.prefix(outcome)) for o in found.enough]
        yield " ".join([_in_order(steps), _afterwards(outcome, view)])
    if found.chain and view.server and not outcome.prerequisites:
        yield _all_in_one(found, outcome)


def _in_order(steps: Sequence[str]) -> str:
    then = "; then " if any(", " in step for step in steps) else ", then "
    text = then.join(steps)
    return f"{text[0].upper()}{text[1:]}."


def _next_step(origin: Origin, label: str | None, branch: str, prefix: str) -> str:
    if origin.backport:
        return f"merge {prefix}#{origin.backport} (the open backport of #{origin.pull})"
    if origin.pull and label:
        step = f"add the label {code(label)} to #{origin.pull}"
        if origin.skipped:
            also = "" if origin.asked else f" and add {code(label)}"
            step = f"remove the skip label from #{origin.pull}{also}"
        elif origin.asked:
            return f"merge the backport of #{origin.pull} (its own report says how that stands)"
        return f"{step} and merge its backport"
    return f"backport {change_name(origin.pull, origin.commit.id)} to {branch}"


def _afterwards(outcome: Outcome, view: View) -> str:
    command = code(f"/backport {outcome.target.branch}")
    if not view.server:
        return "Then try again."
    if view.previewing:
        return "This is checked again on your next push, and when this merges."
    if outcome.backport and outcome.hints and outcome.hints.are_about_names:
        if view.follow_up:
            return f"{view.link(outcome)} is then picked again by itself."
        return f"After that, comment `/backport` on {view.link(outcome)} to pick it again."
    if outcome.backport:
        return (
            f"After that, comment {command} to rebuild {view.link(outcome)}. Or close it, remove "
            "this branch's label here and add it again."
        )
    if view.follow_up:
        return "This backport then opens by itself."
    return f"After that, comment {command}, or remove this branch's label and add it again."


def _all_in_one(found: Hints, outcome: Outcome) -> str:
    if refused := [origin for origin in found.enough if origin.refusal]:
        return f"One backport cannot carry all of it, as #{refused[0].pull} {refused[0].refusal}."
    command = code(f"/backport {outcome.target.branch} --with-prerequisites")
    return f"Or comment {command} to get one draft with all of it."


def _origins(origins: Sequence[Origin]) -> str:
    names = dict.fromkeys(
        f"#{o.pull}" if o.pull else f"{o.commit.id[:10]} ({code(o.commit.subject, 72)})"
        for o in origins
    )
    return ", ".join(limited(list(names), _ORIGINS_SHOWN, "change"))
