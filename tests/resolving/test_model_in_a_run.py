"""The user's model in a whole run: when it is asked, and what people then read."""

import pytest

from tests.audit.test_in_the_action import audit
from tests.resolving.model_scenes import KEY
from tests.standin.chat import answer, raw, says
from tests.standin.server import TOKEN
from tests.terminal import backport, on_github
from tests.world import DRIFT, FIX, POOL, report

SETTLED = POOL.replace("size = 4", "size = 6")


@pytest.fixture
def inputs(world, chat):
    world.git.commit("1.x", DRIFT)
    chat.replies = [says(answer("size = 6"))]
    return {"resolver_url": chat.url, "resolver_model": "small", "resolver_key": KEY}


def test_a_sure_answer_is_a_draft_that_names_the_model(world, chat, inputs):
    source = world.merged()

    job = world.on(source, auto_merge_enabled=True, **inputs)

    draft = world.backport()
    assert world.git.read(draft.head, "pool.ini") == SETTLED
    assert draft.draft and not draft.auto_merge
    for text in (draft.body, report(source)):
        assert "The model `small` wrote" in text and "- 2  size = 2\n+ 2  size = 6\n" in text
    (call,) = chat.calls
    assert TOKEN not in repr(call) and "1.x" in call.prompt
    assert KEY not in job.log + job.summary + draft.body + report(source)

    world.on(source, **inputs)
    assert len(chat.calls) == 1 and world.backport() is draft


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (says(answer("size = 6", verdict="unsure")), "the model was not sure"),
        (raw(KEY.encode(), 401), "did not accept the key"),
    ],
)
def test_any_other_answer_leaves_an_ordinary_conflict(world, chat, inputs, reply, reason):
    chat.replies = [reply]
    source = world.merged()

    job = world.on(source, expect=1, **inputs)

    assert reason in report(source) and not world.backports()
    assert KEY not in job.log + job.summary + report(source)


def test_a_sure_answer_must_pass_the_shared_checks(world, chat, inputs):
    world.everywhere({"a.py": "size = 4\n"})
    world.git.commit("1.x", {"a.py": "size = 2\n"})
    chat.replies = [says(answer("size = (6"))]
    source = world.merged({"a.py": "size = 8\n"})

    world.on(source, expect=1, **inputs)

    assert "syntax error" in report(source) and not world.backports()


def test_a_preview_a_dry_run_and_resolving_off_send_nothing(world, chat, inputs):
    source = world.repo.propose(FIX, labels=["backport 1.x"])

    world.on(source, "opened", **inputs)
    assert "size = 2" in report(source)
    source.merge("squash")
    world.on(source, expect=1, dry_run=True, **inputs)
    world.on(source, expect=1, resolve_conflicts=False, **inputs)

    assert not chat.calls


def test_a_label_from_someone_who_cannot_write_sends_nothing(world, chat, inputs):
    source = world.merged(labels=())

    world.label(source, "backport 1.x", by="triager", expect=1, **inputs)
    assert not chat.calls

    world.say(source, "/backport 1.x", **inputs)
    assert len(chat.calls) == 1 and world.backport().draft


def test_the_run_command_takes_the_same_as_flags(world, chat, inputs):
    source = world.merged()
    words = ("run", f"acme/app#{source.number}", "--to", "1.x")
    words += ("--resolver-url", chat.url, "--resolver-model", "small")

    status, out, _ = backport(world.git, *words, **on_github(world.hub), BACKPORT_RESOLVER_KEY=KEY)

    assert status == 0 and "The model small wrote" in out
    assert world.git.read(world.backport().head, "pool.ini") == SETTLED
    assert chat.calls[0].headers["Authorization"] == f"Bearer {KEY}"


def test_a_catch_up_sends_nothing(world, chat, inputs):
    source = world.merged()

    audit(world, catch_up=True, **inputs)

    assert "Conflicted" in report(source) and not chat.calls


def test_a_retry_after_the_branch_moves_sends_nothing(world, chat, inputs):
    source = world.merged()
    world.on(source, expect=1)

    world.pushed("1.x", {"pool.ini": POOL.replace("size = 4", "size = 3")}, **inputs)

    assert "size = 3" in report(source) and not chat.calls


def test_a_refresh_sends_nothing(world, chat, inputs):
    source = world.merged(labels=["backport 2.x"])
    world.on(source)

    world.pushed("2.x", DRIFT, **inputs)
    world.say(source, "/backport 2.x", expect=None, **inputs)

    assert "size = 2" in report(source) and not chat.calls
