"""Replays a clone's real backports, and compares our picks with git's and the maintainers'.

Each commit with a `(cherry picked from commit …)` line is made again on its parent.
The clone is only read.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from backport.cli.flags import add_model_flags, model_service
from backport.formats.patterns import nearest_first
from backport.git.merge import Merge
from backport.git.repo import Clone, Repo
from backport.model.commits import Change, Landed
from backport.model.errors import BackportError
from backport.model.options import PickOptions
from backport.model.outcomes import Outcome
from backport.model.pairs import Target
from backport.model.picks import (
    AlreadyPresent,
    Applied,
    Resolution,
    Resolved,
    ResolverName,
    Sibling,
)
from backport.picking.merge import edits_of, merge_change, trees_of
from backport.picking.message import picked_from
from backport.picking.replay import pick as pick_onto
from backport.pipeline.in_a_clone import try_commit
from backport.resolving.llm.resolver import ModelResolver


@dataclass(frozen=True)
class Scratch:
    """A checkout that borrows the clone's objects, for plain git to work in."""

    folder: Path

    def run(self, *args: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        sealed = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        config = ("user.name=replay", "user.email=replay", "merge.directoryRenames=true")
        options = [word for setting in (*config, "gc.auto=0") for word in ("-c", setting)]
        return subprocess.run(
            ["git", *options, *args], cwd=self.folder, env=sealed, input=stdin, capture_output=True
        )

    def text(self, *args: str) -> str:
        done = self.run(*args)
        done.check_returncode()
        return os.fsdecode(done.stdout).strip()

    def cherry_picked(self, onto: str, *commits: str) -> str | None:
        """The tree, or None on a conflict."""
        self.run("cherry-pick", "--quit")
        self.text("checkout", "--quiet", "--force", "--detach", onto)
        picked = self.run("cherry-pick", "--keep-redundant-commits", "-m1", *commits)
        return None if picked.returncode else self.text("rev-parse", "HEAD^{tree}")


@dataclass(frozen=True)
class Case:
    source: str
    backport: str
    siblings: tuple[str, ...]  # the source's backports on other branches that came before this one


def find_cases(scratch: Scratch) -> list[Case]:
    options = ("--branches", "--tags", "--no-merges", "--min-parents=1", "-z", "--format=%H %ct %B")
    log = scratch.text("log", *options, "--grep=(cherry picked from commit ", "--fixed-strings")
    backports: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for record in log.split("\0"):
        if len(sources := picked_from(record)) == 1:
            backport, time, _ = record.split(" ", 2)
            backports[sources.pop()].append((backport, int(time)))
    return [
        Case(source, backport, tuple(other for other, made in copies if made < time))
        for source, copies in backports.items()
        for backport, time in copies
    ]


def read_cases(text: str) -> list[Case]:
    """Lines of a source, its backport, and after any other columns the siblings."""
    rows = (re.findall(r"\b[0-9a-f]{7,64}\b", line) for line in text.splitlines())
    return [Case(row[0], row[1], tuple(row[2:])) for row in rows if len(row) > 1]


def release_lines(scratch: Scratch, cases: list[Case]) -> dict[str, str]:
    """For each backport, its branch's version, from the first tag or else a branch that has it."""
    ids = sorted({oid for case in cases for oid in (case.backport, *case.siblings)})
    named = scratch.run("name-rev", "--annotate-stdin", stdin="\n".join(ids).encode()).stdout
    return dict(re.findall(r"(?m)^(\w+) \([^~^\n]*?(\d+(?:[.-]\d+)?)", os.fsdecode(named)))


def siblings_of(repo: Repo, case: Case, onto: str, lines: dict[str, str]) -> list[Sibling]:
    """In the Action's order, which is that of their branches' versions."""
    commits = [oid for oid in case.siblings if not repo.objects.missing([oid])]
    # One from the backport's own branch is no sibling.
    commits = [oid for oid in commits if not repo.history.contains(onto, oid)]
    commits = [oid for oid in commits if not repo.history.contains(oid, case.source)]
    names = {f"{lines.get(oid, '')} {oid}": oid for oid in commits}
    order = nearest_first(names, lines.get(case.backport, ""))
    return [Sibling("", None, (names[name],)) for name in order]


def replay(
    repo: Repo, scratch: Scratch, case: Case, lines: dict[str, str], args: argparse.Namespace
) -> list[str]:
    """The facts that hold of one case."""
    source, backport = case.source, case.backport
    onto = repo.objects.commit(backport).parents[0]
    landed = Landed.of(repo.objects.commit(source))
    if args.moves_only and paths_of(repo, backport) <= paths_of(repo, source):
        return []
    merged = merge_change(repo, trees_of(repo.objects, landed.whole), repo.objects.tree(onto))
    elsewhere = edited_elsewhere(repo, merged, onto, backport)
    if (args.conflicts_only and not merged.conflicts) or (args.moves_only and not elsewhere):
        return []
    siblings = None if args.no_siblings else partial(siblings_of, repo, case, onto, lines)
    service = model_service(args)
    model = ModelResolver(service).for_target("a release branch") if service else None
    if args.quick:
        picked = pick_onto(repo, landed, onto, PickOptions(), siblings=siblings, model=model)
        outcome = Outcome(Target("", "target"), pick=picked)
    else:
        outcome = try_commit(
            repo, source, onto, "target", PickOptions(), siblings=siblings, model=model
        )
    pick = outcome.pick
    by_git = None if args.conflicts_only else scratch.cherry_picked(onto, source)
    if by_git or isinstance(pick, Applied | AlreadyPresent):
        head = pick.head if isinstance(pick, Applied) else onto
        same = isinstance(pick, Applied | AlreadyPresent) and repo.objects.tree(head) == by_git
        return ["clean", "equal" if same else "wrong"]
    facts = ["conflict", *prerequisite_facts(scratch, outcome, onto, source)]
    if elsewhere and pick:
        blocking = () if isinstance(pick, Resolved) else pick.files
        named = {path for file in blocking for path in (file.path, *file.places)}
        named.update(resolution.path for resolution in pick.resolutions)
        facts += ["elsewhere", *["found elsewhere"] * bool(named & elsewhere)]
    if isinstance(pick, Resolved):
        paths = {resolution.path for resolution in pick.resolutions} | elsewhere
        agrees = all(words(repo, pick.head, path) == words(repo, backport, path) for path in paths)
        for name in {"resolved", *(name for each in pick.resolutions for name in means(each))}:
            facts += [name, *[f"{name} agrees"] * agrees]
    return facts


def paths_of(repo: Repo, commit: str) -> set[str]:
    return {edit.path for edit in edits_of(repo.objects, Change.of(repo.objects.commit(commit)))}


def edited_elsewhere(repo: Repo, merged: Merge, onto: str, backport: str) -> set[str]:
    """If the maintainers left a conflicted file alone, the files that only they edited."""
    start, made = repo.objects.tree(onto), repo.objects.tree(backport)
    by_hand = repo.objects.edits(start, made)
    if merged.conflicts.keys() <= {edit.path for edit in by_hand}:
        return set()
    by_git = {edit.path for edit in repo.objects.edits(start, merged.tree)} | set(merged.conflicts)
    return {edit.path for edit in by_hand if edit.old and edit.new} - by_git


def means(resolution: Resolution) -> list[str]:
    if resolution.resolver is ResolverName.RULES:
        return ["by rules", *(f"rule {rule}" for rule in resolution.rules)]
    return [f"by {resolution.resolver}{' and rules' if resolution.rules else ''}"]


def prerequisite_facts(scratch: Scratch, outcome: Outcome, onto: str, source: str) -> list[str]:
    if not (outcome.hints and outcome.hints.enough):
        return []
    first = [origin.commit.id for origin in outcome.hints.enough]
    return ["prerequisites" if scratch.cherry_picked(onto, *first, source) else "wrong"]


def words(repo: Repo, commit: str, path: str) -> bytes:
    entry = repo.objects.entry(repo.objects.tree(commit), path)
    return re.sub(rb"\s+", b"", repo.objects.content(entry) or b"")


def show(total: Counter[str], searched: bool) -> None:
    def line(title: str, part: str, whole: str) -> None:
        share = f" ({total[part] / total[whole]:.1%})" if total[whole] else ""
        print(f"{title}: {total[part]} of {total[whole]}{share}")

    if total["clean"]:
        line("Clean picks equal to plain git's", "equal", "clean")
    line("Conflicts resolved", "resolved", "conflict")
    line("Resolutions that agree with the maintainers'", "resolved agrees", "resolved")
    for name in sorted(total):
        if name.startswith(("by ", "rule ")) and not name.endswith(" agrees"):
            line(f"  {name}", f"{name} agrees", name)
    if total["elsewhere"]:
        line("Edits made in another file, which we name", "found elsewhere", "elsewhere")
    if searched:
        title = "Conflicts with prerequisites found, and confirmed by plain git"
        line(title, "prerequisites", "conflict")
    print(f"Wrong: {total['wrong']}. Skipped, as the clone lacks an object: {total['skipped']}.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument(
        "--cases", type=Path, help="lines of SOURCE BACKPORT [SIBLING…], in place of a search"
    )
    parser.add_argument("--limit", type=int, help="replay a seeded sample of this many")
    parser.add_argument("--quick", action="store_true", help="do not look for prerequisites")
    parser.add_argument(
        "--conflicts-only",
        action="store_true",
        help="pass over clean picks; --limit counts the rest",
    )
    parser.add_argument(
        "--moves-only", action="store_true", help="only conflicts that were mended in another file"
    )
    parser.add_argument("--no-siblings", action="store_true", help="reuse no other backport")
    add_model_flags(parser)
    args = parser.parse_args()
    args.conflicts_only |= args.moves_only
    try:
        model_service(args)
    except BackportError as error:
        parser.error(str(error))
    total: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Scratch(Path(folder))
        if scratch.run(
            "clone", "--shared", "--no-checkout", str(args.clone.resolve()), "."
        ).returncode:
            parser.error(f"{args.clone} is not a git clone")
        scratch.text(
            "fetch",
            "--quiet",
            "origin",
            "+refs/heads/*:refs/heads/own/*",
            "+refs/remotes/*:refs/heads/remote/*",
        )
        cases = read_cases(args.cases.read_text()) if args.cases else find_cases(scratch)
        random.Random(0).shuffle(cases)
        clone, lines = Clone(scratch.folder), release_lines(scratch, cases)
        for case in cases:
            try:
                with clone.open() as repo:
                    facts = replay(repo, scratch, case, lines, args)
            except (BackportError, subprocess.CalledProcessError):
                facts = ["skipped"]
            total.update(facts)
            if "wrong" in facts:
                print(f"Differs from plain git: {case.source} as {case.backport}")
            done = total["clean"] + total["conflict"]
            if done == args.limit:
                break
            if {"clean", "conflict"} & set(facts) and done % 50 == 0:
                print(f"{done} done", file=sys.stderr)
    show(total, searched=not args.quick)
    return 1 if total["wrong"] else 0


if __name__ == "__main__":
    sys.exit(main())
