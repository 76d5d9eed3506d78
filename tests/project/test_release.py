"""The release script, run as the workflow runs it, against a local bare remote."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import backport

ROOT = Path(__file__).parents[2]
IMAGE = "ghcr.io/acme/backport@sha256:" + "a" * 64
REBUILT_IMAGE = "ghcr.io/acme/backport@sha256:" + "b" * 64
ACTION = "name: Backport\ndescription: Not a Dockerfile\nruns:\n  using: docker\n  image: {}\n"


class Project:
    """A maintainer's clone and its remote."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.remote = folder / "remote.git"
        self.clone = folder / "clone"
        self.env = {"PATH": os.environ["PATH"], "HOME": str(folder), "GIT_CONFIG_NOSYSTEM": "1"}
        self.git(folder, "init", "--bare", "-b", "main", str(self.remote))
        self.git(folder, "init", "-b", "main", str(self.clone))
        self.git(self.clone, "config", "user.name", "Maintainer")
        self.git(self.clone, "config", "user.email", "maintainer@example.com")
        self.git(self.clone, "remote", "add", "origin", str(self.remote))
        (self.clone / "backport").mkdir()

    def git(self, folder: Path, *args: str) -> str:
        return subprocess.check_output(["git", *args], cwd=folder, env=self.env, text=True).strip()

    def tag(
        self, tag: str, *, version: str = "", action: str = "", annotated: bool = False
    ) -> Path:
        """Push a tagged commit, and return a shallow checkout of it like the runner's."""
        (self.clone / "backport/__init__.py").write_text(f'__version__ = "{version or tag[1:]}"\n')
        (self.clone / "action.yml").write_text(action or ACTION.format("Dockerfile"))
        self.git(self.clone, "add", ".")
        self.git(self.clone, "commit", "--allow-empty", "-m", f"Prepare {tag}")
        self.git(self.clone, "tag", "--force", tag, *(["-m", tag] if annotated else []))
        self.git(self.clone, "push", "--force", "origin", "main", tag)
        return self.checkout(self.at("main"))

    def checkout(self, commit: str) -> Path:
        folder = self.folder / f"run-{len(list(self.folder.iterdir()))}"
        self.git(self.folder, "init", str(folder))
        self.git(folder, "remote", "add", "origin", self.remote.as_uri())
        self.git(folder, "fetch", "--no-tags", "--depth=1", "origin", commit)
        self.git(folder, "checkout", "--detach", commit)
        return folder

    def script(self, checkout: Path, *args: str) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, str(ROOT / "scripts/release.py"), *args]
        return subprocess.run(command, cwd=checkout, env=self.env, text=True, capture_output=True)

    def release(self, tag: str, *, action: str = "", annotated: bool = False) -> None:
        checkout = self.tag(tag, action=action, annotated=annotated)
        result = self.script(checkout, "publish", tag, IMAGE)
        assert result.returncode == 0, result.stderr

    def at(self, revision: str) -> str:
        return self.git(self.remote, "rev-parse", f"{revision}^{{commit}}")

    def action_at(self, revision: str) -> str:
        return self.git(self.remote, "show", f"{revision}:action.yml") + "\n"

    def refs(self) -> str:
        return self.git(self.remote, "show-ref")

    def assert_refused(self, checkout: Path, *args: str, saying: str) -> None:
        before = self.refs()
        result = self.script(checkout, *args)
        assert (result.returncode, result.stdout) == (1, "")
        assert saying in result.stderr
        assert "Traceback" not in result.stderr
        assert self.refs() == before


@pytest.fixture
def project(tmp_path: Path) -> Project:
    return Project(tmp_path)


def install_hook(path: Path, body: str) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def test_the_plan_names_the_image_in_lower_case(project: Project) -> None:
    result = project.script(project.tag("v1.0.0"), "plan", "v1.0.0", "Acme/Backport")

    assert result.stdout == "pending=true\nimage=ghcr.io/acme/backport\n"


@pytest.mark.parametrize("annotated", [False, True])
def test_both_tags_name_a_commit_that_only_pins_the_image(
    project: Project, annotated: bool
) -> None:
    project.release("v1.0.0", annotated=annotated)

    assert project.at("v1") == project.at("v1.0.0")
    assert project.at("v1^") == project.at("main")
    assert project.git(project.remote, "diff", "--name-only", "main", "v1") == "action.yml"
    assert project.action_at("v1") == ACTION.format(f"docker://{IMAGE}")
    assert project.action_at("main") == ACTION.format("Dockerfile")


@pytest.mark.parametrize("image", ["'Dockerfile'", '"Dockerfile"', "Dockerfile  # forks build it"])
def test_quotes_and_comments_do_not_hide_the_image(project: Project, image: str) -> None:
    project.release("v1.0.0", action=ACTION.format(image))

    assert f"  image: docker://{IMAGE}" in project.action_at("v1")


def test_this_repository_can_be_released(project: Project) -> None:
    tag = f"v{backport.__version__}"

    project.release(tag, action=(ROOT / "action.yml").read_text())

    assert f"image: docker://{IMAGE}" in project.action_at(tag)


@pytest.mark.parametrize(
    ("first", "second", "latest"),
    [
        ("v1.9.0", "v1.10.0", "v1.10.0"),
        ("v1.10.0", "v1.9.1", "v1.10.0"),
        ("v1.0.0", "v1.1.0-rc.1", "v1.0.0"),
        ("v1.1.0-rc.1", "v1.0.1", "v1.0.1"),
        ("v1.0.0", "v2.0.0", "v1.0.0"),
        ("v2.0.0", "v1.0.1", "v1.0.1"),
    ],
)
def test_the_major_tag_names_its_highest_stable_release(
    project: Project, first: str, second: str, latest: str
) -> None:
    project.release(first)
    project.release(second)

    assert project.at("v1") == project.at(latest)
    assert IMAGE in project.action_at(second)


def test_each_release_is_the_parent_of_the_next_on_one_branch(project: Project) -> None:
    tags = ["v1.1.0", "v2.0.0", "v1.0.1", "v1.2.0-rc.1", "v1.2.0"]
    for tag in tags:
        project.release(tag)

    line = project.git(project.remote, "rev-list", "--first-parent", "-5", "releases").split()
    assert line[::-1] == [project.at(tag) for tag in tags]
    assert project.at("v1") == project.at("releases") and project.at("v1^2") == project.at("main")
    assert project.git(project.remote, "diff", "--name-only", "main", "v1") == "action.yml"


@pytest.mark.parametrize("between", [[], ["v1.1.0-rc.1"]])
def test_a_release_from_before_the_branch_stays_reachable(
    project: Project, between: list[str]
) -> None:
    project.release("v1.0.0")
    project.git(project.remote, "branch", "--delete", "--force", "releases")

    for tag in (*between, "v1.1.0"):
        project.release(tag)

    assert project.at("v1.0.0") in project.git(project.remote, "rev-list", "v1")


def test_a_higher_tag_that_was_never_released_holds_nothing_back(project: Project) -> None:
    project.release("v1.0.0")
    project.tag("v1.1.0")

    project.release("v1.0.1")

    assert project.at("v1") == project.at("v1.0.1")


@pytest.mark.parametrize("start", ["main", "v1.0.0"])
def test_a_rerun_changes_nothing(project: Project, start: str) -> None:
    project.release("v1.0.0")
    before = project.refs()
    checkout = project.checkout(project.at(start))

    plan = project.script(checkout, "plan", "v1.0.0", "acme/backport")
    publish = project.script(checkout, "publish", "v1.0.0", REBUILT_IMAGE)

    assert "pending=false" in plan.stdout
    assert publish.returncode == 0
    assert project.refs() == before


def test_a_refused_tag_moves_neither_and_a_rerun_finishes(project: Project) -> None:
    checkout = project.tag("v1.0.0")
    hook = project.remote / "hooks/update"
    install_hook(hook, '[ "$1" != refs/tags/v1 ] || { echo v1 is protected; exit 1; }')

    project.assert_refused(checkout, "publish", "v1.0.0", IMAGE, saying="v1 is protected")

    hook.unlink()
    assert project.script(checkout, "publish", "v1.0.0", IMAGE).returncode == 0
    assert project.at("v1") == project.at("v1.0.0") != project.at("main")


def test_a_release_that_overtakes_this_one_keeps_the_major_tag(project: Project) -> None:
    project.release("v1.0.0")
    project.release("v1.1.0")
    project.git(project.remote, "tag", "--force", "v1", "v1.0.0")
    checkout = project.tag("v1.0.1")
    # Moves the tag after the script has read it, just as its push connects.
    overtake = project.folder / "overtake"
    install_hook(overtake, 'git -C "$1" update-ref refs/tags/v1 v1.1.0; exec git receive-pack "$1"')
    project.git(checkout, "config", "remote.origin.receivepack", str(overtake))

    result = project.script(checkout, "publish", "v1.0.1", IMAGE)

    assert "stale info" in result.stderr
    assert project.at("v1") == project.at("v1.1.0")
    assert project.at("v1.0.1") == project.at("main")


@pytest.mark.parametrize("tag", ["v1", "v1.0", "1.0.0", "v01.0.0", "v1.0.0-final", "v1.0.0+1"])
def test_other_tags_are_refused(project: Project, tag: str) -> None:
    project.assert_refused(project.tag(tag), "plan", tag, "a/b", saying="not a version tag")


@pytest.mark.parametrize(("command", "argument"), [("plan", "a/b"), ("publish", IMAGE)])
class TestEitherCommandRefuses:
    def test_a_tag_unlike_the_version(self, project: Project, command: str, argument: str) -> None:
        checkout = project.tag("v1.0.1", version="1.0.0")

        project.assert_refused(checkout, command, "v1.0.1", argument, saying="__version__ is 1.0.0")

    def test_a_deleted_tag(self, project: Project, command: str, argument: str) -> None:
        checkout = project.tag("v1.0.0")
        project.git(project.remote, "tag", "--delete", "v1.0.0")

        project.assert_refused(checkout, command, "v1.0.0", argument, saying="no tag v1.0.0")

    @pytest.mark.parametrize("released", [False, True])
    def test_a_tag_moved_elsewhere(
        self, project: Project, command: str, argument: str, released: bool
    ) -> None:
        checkout = project.tag("v1.0.0")
        (project.release if released else project.tag)("v1.0.0")

        project.assert_refused(checkout, command, "v1.0.0", argument, saying="now names")

    def test_an_action_built_otherwise(self, project: Project, command: str, argument: str) -> None:
        checkout = project.tag("v1.0.0", action=ACTION.format("Dockerfile.old"))

        project.assert_refused(checkout, command, "v1.0.0", argument, saying="image: Dockerfile")


@pytest.mark.parametrize("image", ["ghcr.io/a/b:v1.0.0", "ghcr.io/a/b@", "ghcr.io/a/b@null"])
def test_an_image_without_a_digest_is_refused(project: Project, image: str) -> None:
    project.assert_refused(project.tag("v1.0.0"), "publish", "v1.0.0", image, saying="by digest")
