"""Saves what a release left on GitHub and in a clone, and puts it back for today's code."""

import base64
from dataclasses import asdict, fields
from pathlib import Path

import yaml

from tests.cli.people import Person
from tests.standin.state import Comment, Issue, Pull, now

FOLDER = Path(__file__).parent / "samples"
_NOT_SAVED = ("repo", "head_repo", "stack", "comments")
_GIT_FILES = ("HEAD", "CHERRY_PICK_HEAD", "MERGE_MSG", "backport-pick.json")


class _Dumper(yaml.SafeDumper):
    def represent_str(self, text):
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def save(path, world, person):
    sample = {
        "time": now(),
        "pulls": [_described(pull) for pull in world.repo.pulls.values()],
        "issues": [_described(issue) for issue in world.repo.issues.values()],
        "git": _history(world.git),
    }
    if person:
        names = [f".git/{name}" for name in _GIT_FILES] + person.git("ls-files").split()
        sample["clone"] = _history(person.clone) | {
            "index": person.git("ls-files", "--stage") + "\n",
            "files": {n: person.read(n) for n in names if (person.clone.path / n).exists()},
        }
    text = yaml.dump(sample, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10**6)
    path.write_text(
        text.replace(world.hub.url, "$SERVER").replace(str(world.hub.folder), "$FOLDER")
    )


def _described(thing):
    names = (each.name for each in fields(thing) if each.name not in _NOT_SAVED)
    described = {name: value for name in names if (value := getattr(thing, name))}
    return described | ({"comments": list(map(asdict, thing.comments))} if thing.comments else {})


def _history(git):
    """Every object, as a journal also names some that no ref leads to."""
    ids = git.git("cat-file", "--batch-all-objects", "--batch-check=%(objectname)")
    pack = git.run("git", "pack-objects", "--stdout", stdin=f"{ids}\n".encode()).stdout
    refs = git.git(
        "for-each-ref", "--format=update %(refname) %(objectname)", "refs/heads", "refs/pull"
    )
    return {"refs": f"{refs}\n", "pack": base64.encodebytes(pack).decode()}


def restore(name, world):
    """Returns the person who had a `pick` under way, if the sample has one."""
    text = (FOLDER / f"{name}.yml").read_text()
    text = text.replace("$SERVER", world.hub.url).replace("$FOLDER", str(world.hub.folder))
    sample, repo = yaml.safe_load(text), world.repo
    _restore_history(world.git, sample["git"])
    for pull in sample["pulls"]:
        comments = [Comment(**comment) for comment in pull.pop("comments", ())]
        repo.pulls[pull["number"]] = Pull(repo, **pull, comments=comments)
    repo.issues = {issue["number"]: Issue(repo, **issue) for issue in sample["issues"]}
    # What happens from here on must be later, and have other ids.
    last_id = max((each.id for pull in repo.pulls.values() for each in pull.comments), default=0)
    while Comment("", "").id <= last_id or now() <= sample["time"]:
        pass
    if not (clone := sample.get("clone")):
        return None
    person = Person(world)
    person.git("rm", "-rq", ".")
    _restore_history(person.clone, clone)
    person.git("update-index", "--index-info", stdin=clone["index"].encode())
    person.write(clone["files"])
    person.git("status")  # as the index has no times yet
    return person


def _restore_history(git, history):
    git.git("unpack-objects", stdin=base64.b64decode(history["pack"]))
    git.git("update-ref", "--stdin", stdin=history["refs"].encode())
