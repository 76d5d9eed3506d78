"""Whatever the order of picks, reverts and back-outs, the answer agrees with the file."""

import random

import pytest

from tests.arrivals.scenes import ask, merge_pull, picked, reverting, start
from tests.world import numbered


@pytest.mark.parametrize("seed", range(5))
def test_a_change_has_arrived_exactly_while_its_line_is_there(history, seed):
    dice, fix = random.Random(seed), start(history)
    is_there, last, last_title = False, None, ""
    for number in range(50, 57):
        is_there = not is_there
        # Each turn also edits another line, so that no patch is the exact opposite of another.
        line = {"l5": "charge(card, legacy=True)"} if is_there else {}
        files = {"app.py": numbered(30, l20=f"turn {number}", **line)}
        title = f'Revert "{last_title}"' if last else "Adapt the fix"
        ways = [picked(fix, f"Adapt the fix, try {number}")] if is_there else ["Calm things down"]
        if last:
            ways += [reverting(dice.choice(last), title), title]
        message = dice.choice(ways)
        last_title = message.partition("\n")[0]
        if dice.random() < 0.5:
            last = merge_pull(history, "1.x", number, last_title, (files, message))
        else:
            last = (history.commit("1.x", files, message),)

        finding = ask(history, fix)

        assert (finding.arrived, bool(finding.reverted_by)) == (is_there, not is_there), message
