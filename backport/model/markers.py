"""The hidden markers that we store on GitHub. Every later release must read these."""

import json
import re
from dataclasses import dataclass
from typing import Any, Literal

REPORT = "<!-- backport:report v1 -->"
DASHBOARD = "<!-- backport:dashboard v1 "
_PULL = re.compile(r"<!-- backport:pull v1 (\{[^\n]*\}) -->")
_SOURCE = re.compile(r"([\w.-]+/[\w.-]+)#(\d{1,10})")
_COMMIT = re.compile(r"[0-9a-f]{40,64}")
_LOGIN = re.compile(r"[\w.-]+(?:\[bot\])?")

BackportKind = Literal["clean", "held", "resolved", "conflicts", "by-hand", "chain"]
DRAFT_KINDS = ("resolved", "conflicts", "chain")


@dataclass(frozen=True)
class Stamp:
    """What a backport's body ends with."""

    source_repo: str
    source_number: int
    author: str  # the source's
    target_repo: str
    target: str
    kind: BackportKind  # "held" is clean, with a warning that rules out auto-merge
    onto: str  # the target's tip when we picked
    head: str  # what we pushed
    also: tuple[int, ...] = ()  # the pull requests that it carries before the source, oldest first
    # Where the source is itself a backport: the pull requests and commits that it is a copy of.
    originals: tuple[int, ...] = ()
    copies: tuple[str, ...] = ()
    refreshed: bool = False
    finished: tuple[str, ...] | None = None  # finishing steps done; older markers do not say
    # The reasons against auto-merge that it has been off for. If it is on, a person chose that.
    held: tuple[str, ...] = ()
    notices: str | None = None  # tells our warnings from a person's words; older markers cannot

    @property
    def failed_inspection(self) -> bool:
        """It is held for what the pick made, which another tip of the target may mend."""
        return self.kind == "held" and not self.held

    @property
    def source_prefix(self) -> str:
        """What the source's number needs before it on the backport: nothing in one repository."""
        return (
            "" if self.source_repo.casefold() == self.target_repo.casefold() else self.source_repo
        )

    def is_from(self, repo: str, opened_in: str) -> bool:
        """Within one repository we go by the marker's own two names, which survives a rename."""
        if repo.casefold() == opened_in.casefold():
            return not self.source_prefix
        return repo.casefold() == self.source_repo.casefold()


def note(key: str) -> str:
    return f"<!-- backport:note v1 {key} -->"


# Tells a batch, even of one source, from a backport that nothing may be added to.
BATCH = note("batch")


def hidden(name: str, fields: dict[str, Any]) -> str:
    text = json.dumps(fields, separators=(",", ":"))
    # Nothing in a branch's name may end the comment that holds it.
    text = re.sub(r"[<>]|-(?=-)", lambda match: f"\\u{ord(match[0]):04x}", text)
    return f"<!-- backport:{name} v1 {text} -->"


def write_stamp(stamp: Stamp) -> str:
    source = f"{stamp.source_repo}#{stamp.source_number}"
    fields: dict[str, Any] = {
        "source": source,
        "author": stamp.author,
        "repo": stamp.target_repo,
        "target": stamp.target,
    }
    fields |= {"kind": stamp.kind, "onto": stamp.onto, "head": stamp.head}
    lists = {"also": stamp.also, "originals": stamp.originals, "copies": stamp.copies}
    fields |= {name: items for name, items in lists.items() if items}
    if stamp.held or stamp.kind == "held":
        fields["held"] = stamp.held
    if stamp.refreshed:
        fields["refreshed"] = True
    if stamp.finished is not None:
        fields["finished"] = stamp.finished
    if stamp.notices is not None:
        fields["notices"] = stamp.notices
    return hidden("pull", fields)


def with_stamp(body: str, stamp: Stamp) -> str:
    """The body with its last marker replaced."""
    above, below = around_stamp(body)
    return above + write_stamp(stamp) + below


def around_stamp(body: str) -> tuple[str, str]:
    """What is above the last marker, and what people and other bots have added below it."""
    *_, last = _PULL.finditer(body)
    return body[: last.start()], body[last.end() :]


def read_stamp(body: str) -> Stamp | None:
    """The last marker: other bots append to descriptions, and copied text never holds one."""
    if not (found := _PULL.findall(body)):
        return None
    try:
        fields = json.loads(found[-1])
        source = _SOURCE.fullmatch(fields["source"])
        if not (
            source and _COMMIT.fullmatch(fields["onto"]) and _LOGIN.fullmatch(fields["author"])
        ):
            return None
        repo, target = str(fields["repo"]), str(fields["target"])
        # An older marker does not say which warning its backport opened with.
        warned_of = ("probably-there", "reverted") if fields["kind"] == "held" else ()
        held = fields.get("held", [f"{source[2]}:{reason}" for reason in warned_of])
        return Stamp(
            source[1],
            int(source[2]),
            fields["author"],
            repo,
            target,
            fields["kind"],
            fields["onto"],
            fields["head"],
            also=tuple(map(int, fields.get("also", ()))),
            originals=tuple(map(int, fields.get("originals", ()))),
            copies=tuple(map(str, fields.get("copies", ()))),
            refreshed=fields.get("refreshed") is True,
            finished=tuple(map(str, fields["finished"])) if "finished" in fields else None,
            held=tuple(map(str, held)),
            notices=str(fields["notices"]) if "notices" in fields else None,
        )
    except (ValueError, KeyError, TypeError, OverflowError):
        return None
