"""Long things are shortened and say so; things past a limit are refused at once."""

from backport.model.markers import read_stamp
from tests.world import bash_blocks, notes, numbered, report, row


def conflict_everywhere(world, files):
    paths = [f"some/rather/long/path/to/module{number}.txt" for number in range(files)]
    world.everywhere(dict.fromkeys(paths, "start\n"))
    world.git.commit("1.x", dict.fromkeys(paths, f"{'target ' * 50}\n" * 40))
    return paths, dict.fromkeys(paths, f"{'change ' * 50}\n" * 40)


def test_a_long_title_and_description_are_shortened(world):
    source = world.merged(title="t" * 256, body="```\n" + "é" * 65_000)

    world.on(source, pull_description="${pull_description}\n${pull_description}")

    backport = world.backport()
    assert len(backport.title) == 256 and backport.title.endswith("…")
    assert "Shortened" in backport.body and read_stamp(backport.body)


def test_a_conflict_in_150_files_keeps_its_names_and_commands(world):
    paths, change = conflict_everywhere(world, 150)
    source = world.merged(change)

    job = world.on(source, expect=1)

    assert all(path in report(source) for path in paths)
    assert "Shortened" in report(source) and len(job.summary.encode()) < 1024 * 1024
    clone = world.clone()
    world.paste(clone, bash_blocks(report(source))[0])
    assert len(clone.git("diff", "--name-only", "--diff-filter=U").split()) == 150


def test_fifty_conflicting_targets_fit_one_comment(world):
    world.git.commit("1.x", {"notes.txt": numbered(30, l1="target")})
    names = [f"{number}.y" for number in range(50)]
    for name in names:
        world.git.branch(name, "1.x")
    source = world.merged({"notes.txt": numbered(30, l1="fixed")}, labels=())

    world.on(source, expect=1, target_branches=" ".join(names))

    assert report(source).count("\nbackport pick 41 --to ") == 50


def test_too_many_targets_are_refused_before_any_fetch(world):
    source = world.merged(labels=())

    job = world.on(source, expect=1, target_branches=" ".join(f"{n}.y" for n in range(51)))

    assert "the limit is 50" in job.log and "the limit is 50" in notes(source)[0]
    assert not any(b"command=fetch" in request.body for request in world.hub.requests)


def test_too_many_commits_are_refused_before_any_fetch(world):
    source = world.merged()
    source.commits *= 1001

    world.on(source, expect=1)

    assert "1,001 commits, and the limit is 1,000" in row(source, "1.x")
    assert not any(b"command=fetch" in request.body for request in world.hub.requests)
