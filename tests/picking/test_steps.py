"""A pick lists its steps, so that they can be played in a working tree."""

from backport.model.commits import Change, Landed
from backport.model.options import PickOptions
from backport.model.picks import Applied, Conflicted, Marked
from backport.picking.replay import pick_in_turn
from tests.picking.local import forked, opened


def landed(repo, *commits):
    changes = tuple(Change.of(repo.objects.commit(commit)) for commit in commits)
    return Landed(changes, Change(changes[0].base, changes[-1].tip, changes[-1].commit))


def test_steps_run_through_all_sources_to_the_conflict_and_go_on_from_there(history):
    onto = forked(history, {"a": "a\n", "b": "b\n"}, {"b": "old\n"})
    edits = [{"a": "1\n"}, {"c": "2\n"}, {"b": "3\n"}, {"d": "4\n"}]
    commits = [history.commit("main", files) for files in edits]
    mended = history.commit("1.x", {"a": "1\n", "c": "2\n", "b": "mended\n"})

    with opened(history) as repo:
        sources = [landed(repo, commits[0]), landed(repo, *commits[1:])]
        result = pick_in_turn(repo, sources, onto, PickOptions())
        assert isinstance(result, Conflicted)
        made = [repo.objects.commit(step.commit) for step in result.steps]
        assert [step.change.tip for step in result.steps] == commits[:3]
        assert [step.source for step in result.steps] == [0, 1, 1]
        assert [commit.parents[0] for commit in made] == [onto, made[0].id, made[1].id]
        assert [file.path for step in result.steps for file in step.blocking] == ["b"]

        [last] = result.steps[-1].later
        rest = pick_in_turn(repo, sources[1:], mended, PickOptions(), start_at=last)
        assert isinstance(rest, Applied)
        assert [step.change.tip for step in rest.steps] == commits[3:]


def test_the_markers_of_every_source_are_listed(history):
    onto = forked(history, {"a": "a\n", "b": "b\n"}, {"a": "old\n", "b": "old\n"})
    commits = [history.commit("main", {name: "new\n"}) for name in "ab"]

    with opened(history) as repo:
        sources = [landed(repo, commit) for commit in commits]
        result = pick_in_turn(repo, sources, onto, PickOptions(commit_markers=True))

    assert isinstance(result, Marked)
    assert [file.path for file in result.files] == ["a", "b"]
