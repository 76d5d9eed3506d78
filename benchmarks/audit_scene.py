"""A project on release day: many labelled pull requests, in every state, on three long branches."""

from backport.model import markers
from backport.model.pairs import Row, State, Target
from backport.text import report
from benchmarks.scenes import Stream, path_of, text_of
from tests.standin.state import BOT, Pull

BRANCHES = ("1.x", "2.x", "3.x")
_LINES = 20
_COMMITS_PER_PULL = 5
# What became of every twenty requests. A backport by hand is known only by its commit.
_FATES = (*["merged"] * 14, *["by hand"] * 2, "open", "closed", "skipped", "missing")
_STATES = {"merged": "arrived", "by hand": "arrived"}


def release_day(hub, pulls):
    """Each is labelled for all three. Gives the repository, and the state that each should have."""
    repo = hub.add_repo("acme/app")
    git, spare = repo.git, range(pulls, 2 * pulls)

    def drift(stream, branch, index):
        for step in range(_COMMITS_PER_PULL - 1):
            file = spare[(index * 7 + step) % pulls]
            text = text_of(file, _LINES, last=f"{branch} {index} {step}")
            stream.commit(branch, f"Tend {index}.{step} on {branch}", [(path_of(file), text)])

    def fix(index):
        return [(path_of(index), text_of(index, _LINES, first="fixed"))]

    with Stream(git) as stream:
        stream.commit("main", "Start", ((path_of(i), text_of(i, _LINES)) for i in range(2 * pulls)))
        for branch in BRANCHES:
            stream.commit(branch, f"Open {branch}", [("VERSION", branch)], "main")
        for index in range(pulls):
            drift(stream, "main", index)
            stream.commit("main", f"Fix {index} (#{index + 1})", fix(index))
    commits = _by_subject(git, "main")
    labels = [f"backport {branch}" for branch in BRANCHES]
    sources = [
        _add(repo, index + 1, f"topic-{index}", "main", f"Fix {index}", labels=list(labels))
        for index in range(pulls)
    ]
    for source in sources:
        _merge(source, commits[f"{source.title} (#{source.number})"])

    expected = {}
    for shift, branch in enumerate(BRANCHES):
        fates = {s: _FATES[(s.number + shift) % len(_FATES)] for s in sources}
        backports = {
            source: _backport(repo, source, branch)
            for source, fate in fates.items()
            if fate in ("merged", "open", "closed")
        }
        with Stream(git) as stream:
            stream.commit(branch, "Go on", [("VERSION", f"{branch}.1")], f"{branch}^0")
            for index, (source, fate) in enumerate(fates.items()):
                drift(stream, branch, index)
                picked = f"{source.title}\n\n(cherry picked from commit {source.merge_commit})"
                if fate == "merged":
                    squashed = f"{backports[source].title} (#{backports[source].number})"
                    stream.commit(branch, squashed, fix(index))
                elif fate == "by hand":
                    stream.commit(branch, picked, fix(index))
                else:
                    stream.commit(branch, f"Note {index}", [("NOTES", str(index))])
                if fate == "open":
                    stream.commit(backports[source].head, picked, fix(index), branch)
        commits, heads = _by_subject(git, branch), git.branches()
        for source, fate in fates.items():
            backport = backports.get(source)
            if fate == "merged":
                _merge(backport, commits[f"{backport.title} (#{backport.number})"])
            elif fate == "open":
                backport.head_sha = heads[backport.head]
            elif fate == "closed":
                backport.close()
            elif fate == "skipped":
                source.comment(f"/backport skip {branch}")
            expected[branch, source.number] = _STATES.get(fate, fate)
    for source in sources:
        rows = (
            Row(Target(repo.name, name), State.OPEN, f"| `{name}` | … |", by_label=True)
            for name in BRANCHES
        )
        source.comment(report.render(rows), by=BOT)
    git.git("update-ref", "--no-deref", "HEAD", "main")
    return repo, expected


def _by_subject(git, branch):
    rows = git.git("log", "--format=%s%x00%H", branch).split("\n")
    return dict(row.split("\0") for row in rows)


def _add(repo, number, head, base, title, **fields):
    repo.pulls[number] = Pull(repo, number, head, base, title, **fields)
    return repo.pulls[number]


def _merge(pull, commit):
    pull.close()
    pull.merge_commit = pull.head_sha = commit


def _backport(repo, source, branch):
    commit = source.merge_commit
    stamp = markers.Stamp(
        repo.name, source.number, source.author, repo.name, branch, "clean", commit, commit
    )
    head, title = f"backport-{source.number}-to-{branch}", f"[Backport {branch}] {source.title}"
    body = f"Backport of #{source.number} to `{branch}`.\n\n{markers.write_stamp(stamp)}"
    return _add(repo, len(repo.pulls) + 1, head, branch, title, body=body, author=BOT)
