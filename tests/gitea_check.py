"""A real forge makes the histories. Needs `$GITEA`, the path of its program.

Its API differs from GitHub's, so this drives selection, picking, fetch and push directly.
"""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
import requests

from backport.git.remote import Push
from backport.git.repo import Workspace
from backport.github.payloads import pull_request
from backport.landed.select import PullLookups, select
from backport.model.github import Repository, Server, Token
from backport.model.options import PickOptions
from backport.picking.replay import pick
from backport.pipeline import publish
from tests.standin.history import History
from tests.world import numbered

CONFIG = """[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
"""


def patiently(call):
    """Gitea starts, and checks a new pull request, in the background."""
    for _ in range(120):
        try:
            return call()
        except requests.RequestException as error:
            last = error
            time.sleep(0.5)
    raise last


class Gitea:
    def __init__(self, url, token):
        self.url, self.token = url, token

    def api(self, method, path, **body):
        headers = {"Authorization": f"token {self.token}"}
        url = f"{self.url}/api/v1{path}"
        reply = requests.request(method, url, json=body or None, headers=headers, timeout=60)
        reply.raise_for_status()
        return reply.json() if reply.content else None


@pytest.fixture(scope="module")
def gitea():
    with tempfile.TemporaryDirectory() as home:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        Path(home, "app.ini").write_text(CONFIG.format(port=port))
        program = Path(os.environ["GITEA"])
        options = {"env": {"HOME": home, "PATH": f"{program.parent}:/usr/bin:/bin"}, "cwd": home}
        if os.geteuid() == 0:  # it refuses to run as root
            for path in (home, f"{home}/app.ini"):
                shutil.chown(path, "nobody")
            options["user"] = options["env"]["USER"] = "nobody"
        command = [program, "-w", home, "-c", f"{home}/app.ini"]
        server = subprocess.Popen([*command, "web"], stdout=subprocess.DEVNULL, **options)
        try:
            url = f"http://127.0.0.1:{port}"
            patiently(lambda: requests.get(f"{url}/api/v1/version", timeout=5).raise_for_status())
            user = [*command, "admin", "user"]
            account = "--username dev --password test-password-1 --email dev@example.com --admin"
            subprocess.run(
                [*user, "create", *account.split(), "--must-change-password=false"],
                check=True,
                **options,
            )
            ask = ["generate-access-token", "--username", "dev", "--scopes", "all", "--raw"]
            token = subprocess.check_output([*user, *ask], text=True, **options).split()[-1]
            yield Gitea(url, token)
        finally:
            server.kill()
            server.wait()


@pytest.mark.parametrize("synced", [False, True])
@pytest.mark.parametrize(
    "method", ["squash", "rebase", "merge", "rebase-merge", "fast-forward-only"]
)
def test_what_the_forge_merged_is_what_we_carry(gitea, tmp_path, method, synced):
    name = f"dev/{method}-{synced}".lower()
    gitea.api("POST", "/user/repos", name=name.split("/")[1], private=True, default_branch="main")
    git = History(tmp_path / "clone")
    git.git("remote", "add", "origin", f"{gitea.url}/{name}.git")
    git.git("config", "http.extraHeader", f"Authorization: token {gitea.token}")
    git.commit("main", {"shared": numbered(30), "unread": "never needed\n"})
    git.branch("1.x")
    git.commit("1.x", {"shared": numbered(30, l30="target")})
    git.branch("topic")
    own = [git.commit("topic", {"shared": numbered(30, l1="fix")}, "First")]
    if synced:
        git.commit("main", {"before": "x\n"}, "A neighbour")
        git.merge("topic", "main")
    own.append(git.commit("topic", {"new": "x\n"}, "Second"))
    if method != "fast-forward-only":
        git.commit("main", {"shared": numbered(30, l15="neighbour")}, "Another neighbour")
    git.git("push", "origin", "main", "1.x", "topic")
    pulls = f"/repos/{name}/pulls"
    opened = patiently(lambda: gitea.api("POST", pulls, head="topic", base="main", title="Fix"))
    patiently(lambda: gitea.api("POST", f"{pulls}/1/merge", Do=method))
    data = gitea.api("GET", f"{pulls}/1")
    data["base"]["sha"] = opened["base"]["sha"]  # Gitea's follows the branch; GitHub's does not
    pull = pull_request(data, Repository(name))
    lookups = PullLookups(commits=list, merged_by=lambda commit: None)

    with Workspace(Server(gitea.url, "", ""), name, (Token(gitea.token),) * 2) as workspace:
        repo, onto = workspace.repo, workspace.heads(pull.repo)["1.x"]
        landed = select(repo, pull, lookups, PickOptions(), [onto])
        head = pick(repo, landed, onto, PickOptions()).head
        assert publish.push(repo, workspace.source, [(Push("backport", head, None), onto)]) == {}
        assert repo.objects.missing([git.tip("main:unread")])

    git.git("fetch", "origin")
    subjects = [change.commit.subject for change in landed.changes]
    assert subjects == (["Fix (#1)"] if method == "squash" else ["First", "Second"])
    for change in landed.changes:
        git.git("merge-base", "--is-ancestor", change.commit.id, "origin/main")
    assert git.tree("origin/backport") == git.cherry_picked("1.x", *own)
