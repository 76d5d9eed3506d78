"""The report comment: a section per target, which a later run can read back and keep."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from backport.model import markers
from backport.model.access import APP_TOKEN_GUIDE
from backport.model.outcomes import Outcome
from backport.model.picks import Applied
from backport.model.pulls import DEFAULT_TOKEN_LOGIN, Comment
from backport.model.requests import Target
from backport.model.states import State
from backport.text.blocks import markdown
from backport.text.headlines import headline
from backport.text.quoting import clip, code
from backport.text.target_rows import details
from backport.text.view import View

MAX_COMMENT = 65_000  # GitHub takes 65,536
# A later state is newer news, when two runs disagree.
STATES = ("preview", "failed", "present", "open", "closed", "merged")
_SECTION = re.compile(r"^<!-- backport:target v1 (\{.*\}) -->$", re.MULTILINE)
_END = "<!-- backport:end v1 -->"
_ROW = re.compile(r"^\| `.*$", re.MULTILINE)
_SHORTENED = "Shortened: the details for {} are in the job summary."
_OVERHEAD = 1000


@dataclass(frozen=True)
class Section:
    repo: str
    target: str
    state: str
    row: str
    details: str = ""
    by_label: bool = False  # a failure is forgotten once no label asks for this target
    failed: bool = False
    branch: str = ""
    pull: int | None = None
    pending: tuple[str, ...] = ()  # finishing steps; we now keep these in the backport's marker
    no_checks: bool = False  # opened with the default token
    # Previews and the first release's reports have none of these.
    status: str = ""  # one of `State`; `state` is coarser, and orders the news
    labels: tuple[str, ...] = ()  # those that asked for it
    asked_by: str = ""
    head: str = ""  # as in our backport's marker, so that a refresh since then shows
    awaits: int | None = None  # the prerequisite's backport, while it is waiting
    paths: tuple[str, ...] = ()  # with `digest`, a `Watch`
    digest: str = ""

    @property
    def was_there(self) -> bool:
        return self.state in ("present", "merged") or self.status == State.REVERTED

    @property
    def key(self) -> tuple[str, str]:
        return Target(self.repo, self.target).key

    @property
    def rank(self) -> int:
        return STATES.index(self.state)


Sections = dict[tuple[str, str], Section]


def sections_in(comments: Sequence[Comment]) -> Sections:
    """Where two reports disagree, the later news wins."""
    every = (section for each in reversed(comments) for section in parse(each.body))
    return {section.key: section for section in sorted(every, key=lambda section: section.rank)}


def sections_of(outcomes: Sequence[Outcome], view: View, room: int = MAX_COMMENT) -> list[Section]:
    bare = [_section(outcome, view) for outcome in outcomes]
    detailed = sum(
        bool(each.pick or each.stale_in) and not isinstance(each.pick, Applied) for each in outcomes
    )
    share = (room - _OVERHEAD - len(_render(bare))) // max(detailed, 1) - 100
    return [
        replace(section, details=markdown(details(outcome, view, share)))
        for section, outcome in zip(bare, outcomes, strict=True)
    ]


def _section(outcome: Outcome, view: View) -> Section:
    target, backport = outcome.target, outcome.backport
    cells = (code(target.branch), headline(outcome, view))
    row = "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
    if view.previewing:
        return Section(target.repo, target.branch, "preview", row, by_label=True)
    state = _coarse_state(outcome)
    by_others = [ask for ask in target.asks if not (ask.label or ask.milestone or ask.recalled)]
    # If the survey failed, we do not know that anyone ever asked.
    is_recalled = outcome.surveyed and all(ask.recalled for ask in target.asks)
    stamp = markers.read_stamp(backport.body) if backport and state == "open" else None
    watch = None if view.status_only else outcome.watch
    return Section(
        target.repo,
        target.branch,
        state,
        row,
        by_label=not (target.exists and outcome.wanted and (by_others or is_recalled)),
        failed=not outcome.succeeded,
        branch=backport.head if backport and not backport.from_fork else "",
        pull=backport.number if backport else None,
        no_checks=bool(backport and state == "open" and backport.author == DEFAULT_TOKEN_LOGIN),
        status=outcome.state.value,
        labels=target.labels,
        asked_by=outcome.asked_by,
        head=stamp.head[:10] if stamp and not view.status_only else "",
        awaits=outcome.awaits,
        paths=watch.paths if watch else (),
        digest=watch.digest if watch else "",
    )


def _coarse_state(outcome: Outcome) -> str:
    if outcome.state in (State.CLOSED, State.REVERTED, State.SKIPPED):
        return "closed"
    if outcome.backport and outcome.backport.state == "open":
        return "open"
    if outcome.state is State.ARRIVED:
        return "merged" if outcome.backport else "present"
    return "preview" if outcome.succeeded else "failed"


def render(sections: Iterable[Section], limit: int = MAX_COMMENT) -> str:
    kept = sorted(sections, key=lambda section: (in_version_order(section.target), section.key))
    for longest in sorted(kept, key=lambda section: -len(section.details)):
        if len(_render(kept)) <= limit or not longest.details:
            break
        notice = _SHORTENED.format(code(longest.target, 60))
        kept[kept.index(longest)] = replace(longest, details=notice)
    if len(_render(kept)) > limit:
        kept = [replace(s, row=f"| {code(s.target, 60)} | {s.state} (shortened) |") for s in kept]
    return clip(_render(kept), limit, "\n\n(Shortened.)")


def in_version_order(name: str) -> str:
    """A key for sorting, by which 1.10 follows 1.9."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name)


def _render(sections: Sequence[Section]) -> str:
    if not sections:
        return f"{markers.REPORT}\nNo backport is planned for this pull request."
    previewing = all(section.state == "preview" and not section.status for section in sections)
    title = "### Backport preview" if previewing else "### Backports"
    table = "\n".join(["| Target | Result |", "|---|---|", *(s.row for s in sections)])
    parts = [f"{markers.REPORT}\n{title}", table]
    for section in sections:
        fields = {k: v for k, v in vars(section).items() if v and k not in ("row", "details")}
        parts += [markers.hidden("target", fields), section.details]
    parts.append(_END)
    if any(section.no_checks for section in sections):
        parts.append(
            "---\n\nChecks will not start by themselves on a pull request opened with the default "
            f"token. Approve them there, or [set up an App token]({APP_TOKEN_GUIDE})."
        )
    return "\n\n".join(filter(None, parts))


def parse(body: str) -> list[Section]:
    """Nothing, if a person's edit has left it unreadable."""
    top, *pieces = _SECTION.split(body.partition(f"\n{_END}")[0])
    try:
        found = zip(_ROW.findall(top), map(json.loads, pieces[::2]), pieces[1::2], strict=True)
        sections = [
            Section(
                *(fields["repo"], fields["target"], fields["state"], row, text.strip()),
                by_label=fields.get("by_label", False),
                failed=fields.get("failed", False),
                branch=fields.get("branch", ""),
                pull=fields.get("pull"),
                pending=tuple(fields.get("pending", ())),
                no_checks=fields.get("no_checks", False),
                status=fields.get("status", ""),
                labels=tuple(fields.get("labels", ())),
                head=fields.get("head", ""),
                asked_by=fields.get("asked_by", ""),
                awaits=fields.get("awaits"),
                paths=tuple(fields.get("paths", ())),
                digest=fields.get("digest", ""),
            )
            for row, fields, text in found
        ]
    except (ValueError, KeyError, TypeError):
        return []
    return [section for section in sections if section.state in STATES]
