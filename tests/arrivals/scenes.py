"""A fix on main, a release branch, and the question of whether it is there."""

from backport.arrivals.search import find_arrival
from backport.git.repo import Clone
from backport.model.commits import Change, Landed
from tests.world import numbered

BEFORE = {"app.py": numbered(30)}
FIXED = {"app.py": numbered(30, l5="charge(card)")}
ADAPTED = {"app.py": numbered(30, l5="charge(card, legacy=True)")}
EDITED = {"app.py": numbered(30, l5="something else")}


def picked(commit, subject="Adapt it"):
    return f"{subject}\n\n(cherry picked from commit {commit})"


def reverting(commit, subject="Undo it"):
    return f"{subject}\n\nThis reverts commit {commit}."


def start(git):
    git.commit("main", BEFORE, "Start")
    git.branch("1.x")
    git.commit("1.x", {"VERSION": "1\n"}, "Open 1.x")
    return git.commit("main", FIXED, "Fix the charge (#41)")


def merge_pull(git, base, number, title, *commits, head="topic"):
    """Merges by a merge commit, as GitHub does. Gives the commits, and then the merge."""
    git.branch("topic", base)
    ids = [git.commit("topic", files, message) for files, message in commits]
    message = f"Merge pull request #{number} from acme/{head}\n\n{title}"
    return *ids, git.merge(base, "topic", message=message)


def landed_of(repo, *ids, originals=()):
    changes = tuple(Change.of(repo.objects.commit(oid)) for oid in ids)
    whole = Change(changes[0].base, ids[-1], changes[-1].commit)
    return Landed(changes, whole, originals=frozenset(originals))


def ask(git, *ids, branch="1.x", originals=(), vouched=()):
    with Clone(git.path).open() as repo:
        landed = landed_of(repo, *ids, originals=originals)
        return find_arrival(repo, landed, git.tip(branch), pull=41, vouched=vouched)


def told(finding):
    copy = finding.copy
    return copy and (copy.commit, copy.evidence, copy.certain)
