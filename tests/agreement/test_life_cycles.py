"""Random life cycles, with events dropped, doubled and late, keep every promise."""

import pytest

from tests.agreement.promises import Broken
from tests.agreement.stories import (
    Performance,
    improvise,
    opening_scene,
    play,
    read,
    recite,
    shrink,
    written,
)

SEEDS = range(16)
OPENED = "propose 0 - one-commit; label 0 1.x maintainer dropped; merge 0 - squash"
UNHEARD = f"{OPENED} dropped"
# The shortest stories of faults that other seeds have found.
STORIES = {
    "the merge is heard of only after a copy and its revert": "propose 0 - one-commit; "
    "label 0 1.x maintainer dropped; merge 0 - squash late; copy 0 1.x unnamed dropped; "
    "revert 0 1.x named dropped",
    "a copy that names nothing is reverted": f"{UNHEARD}; copy 0 1.x unnamed dropped; "
    "revert 0 1.x named dropped",
    "an adapted copy is called done and then reverted": f"{UNHEARD}; drift 0 1.x - dropped; "
    "copy 0 1.x unnamed dropped; done 0 1.x maintainer dropped; revert 0 1.x named dropped",
    "a rebase drops our commit as its copy was there once": f"{OPENED}; copy 0 1.x named dropped; "
    "revert 0 1.x named dropped; land 0 1.x rebase dropped",
    "our backport merges without the change and the label goes": f"{OPENED}; "
    "edit 0 1.x force-other dropped; land 0 1.x squash dropped; unlabel 0 1.x - dropped",
    "the catch-up writes the first report, and one target is vetoed": f"{UNHEARD}; "
    "veto 0 - on dropped; label 0 2.x maintainer dropped; copy 0 1.x named dropped",
    "a conflict is mended after main has reverted the source": "setting 0 - terminal; "
    "propose 0 - one-commit; drift 0 2.x - dropped; label 0 2.x maintainer dropped; "
    "merge 0 - merge; withdraw 0 1.x named; drift 0 2.x - dropped",
}


@pytest.fixture(scope="module")
def scene():
    with opening_scene() as world:
        yield world


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_life_cycle(scene, seed):
    story, broken = play(scene, improvise(seed))

    assert not broken, f"{broken}\nShrink it: python -m tests.agreement '{written(story)}'"


@pytest.mark.parametrize("name", STORIES)
def test_a_story_that_once_went_wrong(scene, name):
    story = read(STORIES[name])

    assert play(scene, recite(story)) == (story, None)


def test_a_failure_is_shrunk_to_its_shortest_story(scene, monkeypatch):
    def run_badly(performance, _event):
        if (
            performance.project.repo.pulls
            and "backport 2.x" in performance.project.repo.pulls[41].labels
        ):
            raise Broken("A made-up promise", "#41")

    monkeypatch.setattr(Performance, "_run", run_badly)
    monkeypatch.setattr(Performance, "end", lambda performance: None)
    story = read(f"{OPENED}; drift 0 1.x; label 0 2.x maintainer doubled")

    shortest, _ = shrink(scene, *play(scene, recite(story)))

    assert shortest == read("propose 0 - one-commit; label 0 2.x maintainer")
