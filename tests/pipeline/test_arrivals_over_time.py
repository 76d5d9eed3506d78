"""What a branch has can change after we have acted, and a backport by hand can fall short."""

import pytest

from tests.pipeline.test_what_has_arrived import ADAPTED
from tests.world import DRIFT, FIX, numbered, row

CHARGE = {"notes.txt": numbered(30, l5="line 5\ncharge()")}
ELSEWHERE = {"notes.txt": numbered(30, l18="line 18\ncharge()")}


@pytest.mark.parametrize("method", ["squash", "merge", "rebase"])
@pytest.mark.parametrize("is_whole", [False, True])
def test_our_branch_name_does_not_make_part_of_a_source_the_whole(world, method, is_whole):
    world.git.commit("1.x", DRIFT)
    source = world.merged(FIX, CHARGE, method="rebase")
    first, second = (f"Port\n\n(cherry picked from commit {oid})" for oid in source.landed)
    port = world.by_hand(ADAPTED, first, head="backport-41-to-1.x")
    if is_whole:
        world.git.commit(port.head, ELSEWHERE, second)
        port.sync()
    port.merge(method)

    world.on(source, expect=0 if is_whole else 1)

    assert ("✅ Arrived" if is_whole else "Probably arrived") in row(source, "1.x")


def test_a_backport_of_half_a_backport_is_not_the_whole_original(world):
    source = world.merged(FIX, CHARGE, method="rebase", labels=())
    half = world.by_hand(FIX, "Tune", "2.x", "backport-41-to-2.x", labels=["backport 1.x"])
    world.landed(half)
    world.backport().merge()

    world.label(source, "backport 1.x")

    assert "is open" in row(source, "1.x")
