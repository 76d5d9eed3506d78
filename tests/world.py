"""The scene that most tests start from: one repository, two release branches."""

import atexit
import copy
import re
import shutil
import subprocess
import tempfile
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

from tests.standin.history import History
from tests.standin.runner import Job, comment_event, pull_event, push_event
from tests.standin.server import TOKEN
from tests.standin.state import Repo

POOL = "[pool]\nsize = 4\n\n[retry]\nlimit = 3\n\n[log]\nlevel = info\n"
FIX = {"pool.ini": POOL.replace("size = 4", "size = 8")}
DRIFT = {"pool.ini": POOL.replace("size = 4", "size = 2")}
BOTH = ("backport 1.x", "backport 2.x")


def numbered(count, **changed):
    """Lines `line 1` to `line N`; `l3="x"` replaces the third."""
    return "".join(changed.get(f"l{n}", f"line {n}") + "\n" for n in range(1, count + 1))


@cache
def _first_commits():
    """Made once for each process, and copied for each test."""
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    git = History(Path(folder))
    git.commit("main", {"pool.ini": POOL, "notes.txt": numbered(30)}, "Start")
    for branch in ("1.x", "2.x"):
        git.branch(branch)
        git.commit(branch, {"VERSION": f"{branch}\n"}, f"Open {branch}")
    git.commit("main", {"VERSION": "next\n"}, "Open the next version")
    return git


class World:
    def __init__(self, hub, name="acme/app", private=False):
        self.hub = hub
        self.git = _first_commits().copy_to(hub.folder / name)
        self.repo = hub.repos[name] = Repo(name, self.git, private)

    def copy_to(self, hub):
        """The same scene on another hub, which is quicker than playing it again."""
        twin = copy.deepcopy(self, {id(self.hub): hub})
        twin.git.path = shutil.copytree(self.git.path, hub.folder / self.repo.name)
        hub.repos[self.repo.name] = twin.repo
        return twin

    def everywhere(self, files):
        for branch in ("main", "1.x", "2.x"):
            self.git.commit(branch, files, "Add what all branches share")

    def merged(self, *changes, labels=("backport 1.x",), method="squash", **fields):
        return self.repo.propose(*(changes or [FIX]), labels=labels, **fields).merge(method)

    def job(self, event, **inputs):
        return Job(self.hub, event, inputs)

    def run(self, event, expect=0, **inputs):
        return finished(self.job(event, **inputs).fork(pauses=False), expect)

    def event(self, pull, *args, **options):
        return pull_event(self.hub, pull, *args, **options)

    def on(self, pull, action="closed", expect=0, **inputs):
        return self.run(self.event(pull, action), expect, **inputs)

    def label(self, pull, name, by="maintainer", expect=0, **inputs):
        pull.label(name, by=by)
        return self.run(self.event(pull, "labeled", name, by=by), expect, **inputs)

    def unlabel(self, pull, name, expect=0, **inputs):
        pull.unlabel(name)
        return self.run(self.event(pull, "unlabeled", name), expect, **inputs)

    def say(self, pull, body, by="maintainer", expect=0, **inputs):
        return self.run(comment_event(self.hub, pull, body, by), expect, **inputs)

    def backports(self, base=None):
        pulls = self.repo.pulls.values()
        return [p for p in pulls if "<!-- backport:pull" in p.body and base in (None, p.base)]

    def backport(self, base="1.x"):
        (only,) = self.backports(base)
        return only

    def by_hand(self, files, message, base="1.x", head="my-port", **fields):
        """A pull request into a release branch that a person or another tool made."""
        self.git.branch(head, base)
        self.git.commit(head, files, message)
        return self.repo.open(head, base, **({"title": "Port it", "author": "maintainer"} | fields))

    def landed(self, pull, method="squash", **inputs):
        """Merges it, and runs on that event."""
        return self.on(pull.merge(method), **inputs)

    def pushed(self, branch, files, message="Change files", **inputs):
        before = self.git.tip(branch)
        self.git.commit(branch, files, message)
        return self.run(push_event(self.repo, before, branch), **inputs)

    def writes(self):
        return [str(request) for request in self.hub.requests if request.is_write]

    def clone(self, name="clone"):
        return History(self.hub.folder / name, clone_of=self.git.path)

    def paste(self, clone, script):
        """Runs a block as a person would, with their own credentials."""
        config = {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "http.extraHeader"}
        config["GIT_CONFIG_VALUE_0"] = f"Authorization: Bearer {TOKEN}"
        return clone.run("bash", "-c", script, env=config)


def finished(job, expect=0):
    job.wait()
    assert "Traceback" not in job.log and "Unexpected" not in job.log, job.log
    assert TOKEN not in job.log + job.summary
    assert expect is None or job.status == expect, job.log
    return job


def report(pull):
    (only,) = (c.body for c in pull.comments if c.body.startswith("<!-- backport:report"))
    return only


def row(pull, target):
    return re.search(rf"(?m)^\| `{re.escape(target)}` \| (.*) \|$", report(pull))[1]


def notes(pull):
    return [c.body for c in pull.comments if c.body.startswith("<!-- backport:note")]


def mentions(pull):
    return [body for body in notes(pull) if "@" in body]


def picked(source):
    """The message that `git cherry-pick -x` gives."""
    return f"Port it\n\n(cherry picked from commit {source.merge_commit})"


def bash_blocks(markdown):
    return [body for _, body in re.findall(r"(?ms)^(`{3,})bash\n(.*?)\n\1$", markdown)]


def make_signing_key(folder):
    """The private key, and a file for `gpg.ssh.allowedSignersFile`."""
    subprocess.run(
        ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / "key"], check=True
    )
    (folder / "signers").write_text(f"* {(folder / 'key.pub').read_text()}")
    return (folder / "key").read_text(), folder / "signers"


def meet(hub, wanted):
    """Holds the first matching write until another run sends one. The event says that it did."""
    met = threading.Event()
    barrier = threading.Barrier(2, action=met.set)

    def intercept(request):
        if wanted in str(request) and request.is_write and not met.is_set():
            with suppress(threading.BrokenBarrierError):
                barrier.wait(timeout=30)

    hub.intercept = intercept
    return met
