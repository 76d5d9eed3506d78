"""Someone with a token, a clone and git settings of their own."""

import json

from tests.standin.history import History
from tests.standin.state import Account
from tests.terminal import COMMAND, backport
from tests.world import POOL

BRANCH = "backport-41-to-1.x"
ADAPTED = {"pool.ini": POOL.replace("size = 4", "size = 5")}
WORKFLOW = ".github/workflows/backport.yml"


def workflow(uses="acme/backport@v1", **inputs):
    block = "".join(f"          {name}: {text}\n" for name, text in inputs.items())
    return f"on: push\njobs:\n  go:\n    steps:\n      - uses: {uses}\n        with:\n{block}"


class Person:
    """A maintainer clones the project, and anyone else a fork of it."""

    def __init__(self, world, login="maintainer", upstream=True, clone_options=(), command=COMMAND):
        hub, self.command = world.hub, command
        self.token = f"token-of-{login}"
        hub.tokens[self.token] = Account(login, personal=True)
        self.env = {"GH_TOKEN": self.token, "GITHUB_SERVER_URL": hub.url}
        self.env |= {"GIT_COMMITTER_NAME": login, "GIT_COMMITTER_EMAIL": f"{login}@example.com"}
        self.fork = None if login == "maintainer" else hub.add_fork(world.repo, login)
        world.git.git("symbolic-ref", "HEAD", "refs/heads/main")
        self.helper = f"!f() {{ echo username={login}; echo password={self.token}; }}; f"
        origin = f"{hub.url}/{(self.fork or world.repo).name}.git"
        self.clone = History.__new__(History)
        self.clone.path, self.clone.clock = hub.folder, 1_800_000_000
        options = ("-q", "--config", f"credential.helper={self.helper}", *clone_options)
        self.clone.git("clone", *options, origin, f"clone-of-{login}")
        self.clone.path /= f"clone-of-{login}"
        self.git, self.write = self.clone.git, self.clone.write
        world.git.switch("main")
        if self.fork and upstream:
            self.git("remote", "add", "upstream", f"{hub.url}/{world.repo.name}.git")

    def run(self, *args, expect=0, **env):
        """Standard output, then standard error."""
        code, out, err = backport(self.clone, *args, command=self.command, **(self.env | env))
        assert code == expect and "Unexpected" not in err, out + err
        assert self.token not in out + err and "rerun the job" not in (out + err).lower()
        return out if "--json" in args else out + err

    def targets(self, *args, expect=0, **env):
        return json.loads(self.run(*args, "--json", expect=expect, **env))["targets"]

    def read(self, name):
        return (self.clone.path / name).read_text()

    def state(self):
        """All that a person could see change."""
        listings = (
            ("for-each-ref",),
            ("status", "--long"),
            ("worktree", "list"),
            ("stash", "list"),
        )
        ours = [file.name for file in (self.clone.path / ".git").glob("backport*")]
        return [self.git(*args) for args in listings], self.read(".git/config"), ours
