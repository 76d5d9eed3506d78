"""Turn a version tag into a release whose action.yml names a prebuilt image.

Run in a checkout of the tagged commit, whose remote `origin` holds the tag.
CONTRIBUTING.md describes the process.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

NUMBER = r"(0|[1-9][0-9]*)"
VERSION_TAG = re.compile(rf"v{NUMBER}\.{NUMBER}\.{NUMBER}(-(?:alpha|beta|rc)\.{NUMBER})?")
IMAGE_BY_DIGEST = re.compile(r"[a-z0-9][a-z0-9._/-]*@sha256:[0-9a-f]{64}")
BUILT_IMAGE = re.compile(r"""^( +image: +)(["']?)Dockerfile\2(?= *(#.*)?$)""", re.MULTILINE)
PULLED_IMAGE = re.compile(r"^ +image: +docker://\S+@sha256:", re.MULTILINE)
PACKAGE_VERSION = re.compile(r'^__version__ = "(.+)"$', re.MULTILINE)

RELEASE_BRANCH = "refs/heads/releases"

BOT = {"NAME": "github-actions[bot]", "EMAIL": "github-actions[bot]@users.noreply.github.com"}
IDENTITY = {f"GIT_{role}_{key}": BOT[key] for role in ("AUTHOR", "COMMITTER") for key in BOT}


class ReleaseError(Exception):
    """The release cannot go on; the message says what to do."""


@dataclass(frozen=True)
class Version:
    tag: str
    numbers: tuple[int, int, int]
    prerelease: bool

    @classmethod
    def parse(cls, tag: str) -> "Version":
        match = VERSION_TAG.fullmatch(tag)
        if not match:
            raise ReleaseError(f"{tag} is not a version tag. Use the form v1.2.3 or v1.2.3-rc.1.")
        return cls(tag, (int(match[1]), int(match[2]), int(match[3])), match[4] is not None)

    @property
    def major_tag(self) -> str:
        return f"v{self.numbers[0]}"


@dataclass(frozen=True)
class RemoteRef:
    # Differs from `commit` when the tag is annotated; a push's lease must name this one.
    object_id: str
    commit: str


def git(*args: str, stdin: str = "", env: Mapping[str, str] | None = None) -> str:
    result = subprocess.run(
        ["git", *args], input=stdin.encode(), capture_output=True, env={**os.environ, **(env or {})}
    )
    if result.returncode:
        raise ReleaseError(f"git {args[0]} failed: {result.stderr.decode(errors='replace')}")
    return result.stdout.decode()


def resolve(revision: str) -> str:
    return git("rev-parse", "--verify", revision).strip()


def read(commit: str, path: str) -> str:
    return git("cat-file", "blob", f"{commit}:{path}")


def fetch_tag(name: str) -> RemoteRef | None:
    return fetch_ref(f"refs/tags/{name}")


def fetch_ref(ref: str) -> RemoteRef | None:
    """Ask the remote, since on a rerun the checkout's own tags are stale or absent."""
    if not git("ls-remote", "origin", ref):
        return None
    git("fetch", "--no-tags", "origin", ref)
    return RemoteRef(resolve("FETCH_HEAD"), resolve("FETCH_HEAD^{commit}"))


def version_at(commit: str) -> str:
    match = PACKAGE_VERSION.search(read(commit, "backport/__init__.py"))
    if not match:
        raise ReleaseError(f"backport/__init__.py sets no __version__ in commit {commit}.")
    return match[1]


def pin_image(action: str, image: str) -> str:
    pinned, count = BUILT_IMAGE.subn(rf"\g<1>docker://{image}", action)
    if count != 1:
        raise ReleaseError("action.yml must say `image: Dockerfile` once. Tag a commit that does.")
    return pinned


def pending_tag(version: Version, source: str) -> RemoteRef | None:
    """The tag awaiting release, or None if `source` is released already."""
    declared = version_at(source)
    if version.tag != f"v{declared}":
        raise ReleaseError(
            f"The tag is {version.tag} but backport.__version__ is {declared}. "
            "Delete the tag, make the two agree and tag again."
        )
    tag = fetch_tag(version.tag)
    if tag is None:
        raise ReleaseError(f"origin has no tag {version.tag}. Push it first.")
    if PULLED_IMAGE.search(read(tag.commit, "action.yml")):
        if source == tag.commit or source in git("rev-parse", f"{tag.commit}^@").split():
            return None
    elif tag.commit == source:
        return tag
    raise ReleaseError(
        f"{version.tag} now names {tag.commit}, not {source}. Use the run for that commit."
    )


def write_release_commit(version: Version, source: str, image: str, earlier: Sequence[str]) -> str:
    """The files of `source` with the image pinned. The working tree is not touched."""
    action = pin_image(read(source, "action.yml"), image)
    blob = git("hash-object", "-w", "--stdin", stdin=action).strip()
    with tempfile.TemporaryDirectory() as folder:
        index = {"GIT_INDEX_FILE": str(Path(folder, "index"))}
        git("read-tree", source, env=index)
        git("update-index", "--cacheinfo", f"100644,{blob},action.yml", env=index)
        tree = git("write-tree", env=index).strip()
    message = f"Release {version.tag}\n\nRun the prebuilt image {image}.\n"
    parents = [word for parent in (*earlier, source) for word in ("-p", parent)]
    return git("commit-tree", tree, *parents, stdin=message, env=IDENTITY).strip()


def tags_to_move(version: Version, tag: RemoteRef) -> dict[str, str]:
    """Each tag to move, with the object it names now (empty if it is new)."""
    moves = {version.tag: tag.object_id}
    if version.prerelease:
        return moves
    major = fetch_tag(version.major_tag)
    if major is None:
        moves[version.major_tag] = ""
    elif Version.parse(f"v{version_at(major.commit)}").numbers <= version.numbers:
        moves[version.major_tag] = major.object_id
    return moves


def earlier_releases(branch: RemoteRef | None, major: str) -> list[str]:
    """The new commit's first parents: a lock on `@v1` holds only while `v1` reaches its commit."""
    earlier = [branch.commit] if branch else []
    if major:
        commit = resolve(f"{major}^{{commit}}")
        # A release that was made before the branch existed is not on it.
        if not branch or commit not in git("rev-list", branch.commit).split():
            earlier.append(commit)
    return earlier


def plan(version: Version, repository: str) -> str:
    """Check all that can be checked before building, and give the workflow's step outputs."""
    source = resolve("HEAD")
    image = f"ghcr.io/{repository.lower()}"
    pending = pending_tag(version, source) is not None
    if pending:
        pin_image(read(source, "action.yml"), image)
    return f"pending={str(pending).lower()}\nimage={image}"


def publish(version: Version, image: str) -> str:
    if not IMAGE_BY_DIGEST.fullmatch(image):
        raise ReleaseError(f"{image} is not an image by digest. Use the form NAME@sha256:DIGEST.")
    source = resolve("HEAD")
    tag = pending_tag(version, source)
    if tag is None:
        return f"{version.tag} is released already; no tag was moved."
    moves = tags_to_move(version, tag)
    branch = fetch_ref(RELEASE_BRANCH)
    earlier = earlier_releases(branch, moves.get(version.major_tag, ""))
    commit = write_release_commit(version, source, image, earlier)
    leases = {f"refs/tags/{name}": old for name, old in moves.items()}
    leases[RELEASE_BRANCH] = branch.object_id if branch else ""
    # The leases stop a slower release from undoing a newer one. Being atomic, a refused push
    # leaves nothing half done, so a rerun starts clean.
    git(
        "push",
        "--atomic",
        *(f"--force-with-lease={ref}:{old}" for ref, old in leases.items()),
        "origin",
        *(f"{commit}:{ref}" for ref in leases),
    )
    return f"Moved {' and '.join(moves)} to {commit}, which runs {image}."


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    planning = commands.add_parser("plan", help="check the tag and print the step outputs")
    planning.add_argument("tag")
    planning.add_argument("repository", help="OWNER/NAME")
    publishing = commands.add_parser("publish", help="push the release commit and move the tags")
    publishing.add_argument("tag")
    publishing.add_argument("image", help="NAME@sha256:DIGEST")
    args = parser.parse_args(argv)
    try:
        version = Version.parse(args.tag)
        if args.command == "plan":
            print(plan(version, args.repository))
        else:
            print(publish(version, args.image))
    except ReleaseError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
