"""A labelled merge starts its reads while Python is still importing."""

import pytest

from tests.world import BOTH, row


def reads_before_the_first_write(world):
    requests = [each for each in world.hub.requests if not each.is_git]
    first = next(at for at, each in enumerate(requests) if each.is_write)
    return [f"{each.path} {each.query}" for each in requests[:first] if each.method == "GET"]


def test_what_was_read_early_is_not_read_again(world):
    world.on(world.merged(labels=BOTH))

    reads = reads_before_the_first_write(world)

    assert reads and len(reads) == len(set(reads))


@pytest.mark.parametrize("path", ["/pulls/41", "/issues/41/comments", "/pulls"])
def test_an_early_read_that_is_refused_is_made_again(world, path):
    source, refused = world.merged(), []

    def refuse_once(request):
        if request.path.endswith(path) and not refused:
            refused.append(request)
            return 403, {"message": "Forbidden"}, {}
        return None

    world.hub.intercept = refuse_once
    job = world.on(source)

    assert refused and not job.annotations("warning")
    assert f"#{world.backport().number} is open" in row(source, "1.x")


def test_a_bad_input_is_still_refused_before_any_write(world):
    job = world.on(world.merged(), expect=1, on_conflict="guess")

    assert "on_conflict" in job.annotations("error")[0] and world.writes() == []
