"""A copy is certain only while the branch has all of the change's code."""

import pytest

from backport.model.commits import Copy, Evidence, Finding
from tests.arrivals.scenes import ask, merge_pull, picked, reverting

PAY = """\
def pay(user, card):
    order = open_order(user)
    send(order, card)
    return order.receipt

def refund(order):
    amount = order.total
    bank.give_back(amount)
    notify(order.owner)
"""
LIMITS = "retries = 3\ntimeout = 30\nworkers = 4\n"
BASE = {"pay.py": PAY, "limits.py": LIMITS, "tests/test_pay.py": "def test(): ...\n"}
GUARD = "    if not user.is_admin:\n        raise Denied(user)\n"
AUDIT = "    audit_log.record(amount)\n"


def pay(guard=GUARD, audit=AUDIT):
    text = PAY.replace("    send(", guard + "    send(")
    return {"pay.py": text.replace("    bank.", audit + "    bank.")}


def limits(timeout=60):
    return {"limits.py": LIMITS.replace("30", str(timeout))}


CODE = pay() | limits()
FIX = CODE | {"tests/test_pay.py": "def test(): denied()\n", "docs/pay.txt": "Admins only.\n"}


def fixed(git, target=None, main=None, fix=FIX):
    """The fix's commit, after each side has gone its own way."""
    git.commit("main", BASE, "Start")
    git.branch("1.x")
    git.commit("1.x", target or {"VERSION": "1\n"})
    if main:
        git.commit("main", main)
    return git.commit("main", fix, "Fix the payment (#41)")


def left_out(finding):
    assert finding.copy.certain == (not finding.copy.left_out)
    return list(finding.copy.left_out)


@pytest.mark.parametrize(
    ("copy", "lacks"),
    [
        (CODE, []),
        (pay("    if not is_admin(user):\n        raise Denied\n") | limits(45), []),
        (pay(), ["limits.py"]),
        (pay(audit="") | limits(), ["pay.py"]),
        (pay("    # not for 1.x\n") | limits(), ["pay.py"]),
        (pay("    if not ready:\n        wait()\n") | limits(), ["pay.py"]),
        (pay("    # if not user.is_admin: raise Denied(user)\n") | limits(), ["pay.py"]),
        (pay() | {"limits.py": LIMITS.replace("30", "30  # 60 on main")}, ["limits.py"]),
        (FIX | {"pay.py": PAY, "limits.py": LIMITS}, ["limits.py", "pay.py"]),
    ],
)
def test_each_edit_to_code_is_there_as_written_or_adapted(history, copy, lacks):
    fix = fixed(history)
    history.commit("1.x", copy, picked(fix))

    assert left_out(ask(history, fix)) == lacks


@pytest.mark.parametrize(
    ("target", "lacks"),
    [
        ({"limits.py": None}, []),
        ({"limits.py": "retries = 3\nworkers = 4\n"}, []),
        (limits(60), []),
        (limits(10), ["limits.py"]),
        ({"limits.py": LIMITS + "[batch]\ntimeout = 60\n"}, ["limits.py"]),
        ({"limits.py": None, "old/settings.py": LIMITS}, ["limits.py"]),
        ({"limits.py": "from old import *\n", "old.py": LIMITS}, ["limits.py"]),
    ],
    ids=[
        "no file",
        "no line",
        "has it",
        "another value",
        "another place",
        "another name",
        "another file",
    ],
)
def test_an_edit_may_be_left_out_only_where_the_branch_has_no_place_for_it(history, target, lacks):
    fix = fixed(history, target)
    history.commit("1.x", pay(), picked(fix))

    assert left_out(ask(history, fix)) == lacks


def test_an_edit_counts_in_the_file_where_the_branch_keeps_that_code(history):
    fix = fixed(history, {"limits.py": None, "old/settings.py": LIMITS})
    history.commit("1.x", pay() | {"old/settings.py": limits(45)["limits.py"]}, picked(fix))

    assert ask(history, fix).arrived


@pytest.mark.parametrize("how", ["named", "as we pushed it", "unnamed"])
def test_adding_a_moved_file_whole_leaves_the_one_in_use_unfixed(history, how):
    grown = "".join(f"def more_{n}(): ...\n" for n in range(40))
    moved = {"billing/core.py": pay()["pay.py"] + grown}
    fix = fixed(history, main={"pay.py": None, "billing/core.py": PAY + grown}, fix=moved)
    copy = history.commit("1.x", moved, picked(fix) if how == "named" else "By hand")

    vouched = [Copy(copy, Evidence.BACKPORT, True, 57)] if how == "as we pushed it" else []
    assert left_out(ask(history, fix, vouched=vouched)) == ["billing/core.py"]


def test_a_file_may_come_whole_with_the_change_that_added_it(history):
    fix = fixed(history, main={"new.py": "size = 1\n"}, fix={"new.py": "size = 2\n"})
    history.commit("1.x", {"new.py": "size = 2\n"}, picked(fix, picked(history.tip("main^"))))

    assert ask(history, fix).arrived


@pytest.mark.parametrize(
    ("evidence", "certain", "lacks"),
    [
        (Evidence.BACKPORT, False, ["limits.py"]),
        (Evidence.NAMED, True, ["limits.py"]),
        (Evidence.BACKPORT, True, []),
        (Evidence.WRITER, True, []),
    ],
)
def test_only_our_own_push_and_a_writers_word_need_no_proof(history, evidence, certain, lacks):
    fix = fixed(history, target=limits(45))
    copy = history.commit("1.x", pay(), "By hand (#57)")

    assert left_out(ask(history, fix, vouched=[Copy(copy, evidence, certain, 57)])) == lacks


def test_our_own_push_does_not_vouch_for_lines_that_read_as_before(history):
    fix = fixed(history)
    copy = Copy(history.commit("1.x", pay(), "Rebased (#57)"), Evidence.BACKPORT, True, 57)

    assert left_out(ask(history, fix, vouched=[copy])) == ["limits.py"]


@pytest.mark.parametrize("has_both", [False, True])
def test_a_later_commit_to_the_same_line_is_not_an_adaptation_to_leave_out(history, has_both):
    first = fixed(history, fix=pay("    check(user)\n", ""))
    both = pay("    check(user, strict=True)\n", "")
    second = history.commit("main", both)
    files = both if has_both else pay("    check(user)\n", "")
    copy = history.commit("1.x", files | limits(), "Squashed (#57)")

    finding = ask(history, first, second, vouched=[Copy(copy, Evidence.BACKPORT, False, 57)])
    assert left_out(finding) == ([] if has_both else ["pay.py"])


@pytest.mark.parametrize("is_ours", [False, True])
@pytest.mark.parametrize(
    ("later", "lacks"),
    [
        (limits(30), ["limits.py"]),
        (pay(guard=""), ["pay.py"]),
        ({"pay.py": pay(guard="")["pay.py"].replace("send(", "post(")}, ["pay.py"]),
        (pay("    # if not user.is_admin: raise Denied(user)\n"), ["pay.py"]),
        (limits(90), []),
        (pay("    require_role(ADMIN)\n"), []),
        (pay(guard="") | {"guards.py": "def guard(user):\n" + GUARD}, []),
        ({"pay.py": None, "billing.py": pay()["pay.py"]}, []),
        ({"pay.py": "def refund" + pay()["pay.py"].partition("def refund")[2]}, []),
    ],
)
def test_code_that_was_later_removed_is_gone_but_not_if_reworked(history, is_ours, later, lacks):
    fix = fixed(history)
    copy = history.commit("1.x", CODE, picked(fix))
    history.commit("1.x", later)

    vouched = [Copy(copy, Evidence.BACKPORT, True, 57)] if is_ours else []
    assert left_out(ask(history, fix, vouched=vouched)) == lacks


def test_the_rest_may_come_later(history):
    fix = fixed(history)
    history.commit("1.x", pay(), picked(fix))
    history.commit("1.x", limits(), "The rest")

    assert ask(history, fix).arrived


def test_a_commit_from_before_the_copy_that_merges_after_it_removes_nothing(history):
    fix = fixed(history, fix=limits())
    history.branch("side", "1.x")
    history.commit("1.x", limits(), picked(fix))
    history.commit("1.x", limits(90))
    history.commit("side", {"limits.py": LIMITS + "queue = 1\n"})
    history.merge("1.x", "side")

    assert ask(history, fix).arrived


def test_a_merge_that_dropped_one_files_lines_brought_only_the_rest(history):
    fix = fixed(history, limits(10))
    history.git("checkout", "-q", "1.x")
    history.git("merge", "-q", "-X", "ours", "main")
    history.save("1.x")

    assert left_out(ask(history, fix)) == ["limits.py"]


def test_notes_that_a_release_sweeps_up_have_still_arrived(history):
    note = "Admins alone may pay.\n"
    fix = fixed(history, fix={"CHANGES/41.doc": note})
    history.commit("1.x", {"CHANGES/41.doc": note}, picked(fix))
    history.commit("1.x", {"CHANGES/41.doc": None, "CHANGES.rst": f"- {note}", "VERSION": "2\n"})

    assert ask(history, fix).arrived


def test_a_revert_dates_from_when_it_reached_the_branch(history):
    fix = fixed(history)
    copy = history.commit("1.x", CODE, picked(fix))
    revert, merge = merge_pull(history, "1.x", 58, "Undo", (BASE, reverting(copy)))

    finding = ask(history, fix)
    assert finding == Finding(reverted_by=revert)
    assert finding.reverted_at == int(history.git("show", "-s", "--format=%ct", merge))


def test_the_same_line_for_another_reason_does_not_stand_for_the_fix(history):
    fix = fixed(history, {"pay.py": PAY + "\ndef close(amount):\n" + AUDIT})
    history.commit(
        "1.x",
        limits() | {"pay.py": pay(audit="")["pay.py"] + "\ndef close(amount):\n" + AUDIT},
        picked(fix),
    )

    assert left_out(ask(history, fix)) == ["pay.py"]


def test_an_edit_to_one_of_two_twins_does_not_stand_for_both(history):
    def twins(first, second):
        return {"t.py": f"start()\nif a:\n{first}\nend\nif a:\n{second}\nend\nstop()\n"}

    before = twins("tolower(x)", "tolower(x)")
    fix = fixed(history, before, before, twins("lower(x)", "lower(x)"))
    history.commit("1.x", twins("lower(x)", "tolower(x)"), picked(fix))

    assert left_out(ask(history, fix)) == ["t.py"]


def test_a_fix_to_indentation_alone_can_be_removed_too(history):
    indented = PAY.replace("    notify", "        notify")
    fix = fixed(history, fix={"pay.py": indented})
    history.commit("1.x", {"pay.py": "import os\n" + indented}, picked(fix))
    assert ask(history, fix).arrived

    history.commit("1.x", {"pay.py": "import sys\n" + PAY})
    assert left_out(ask(history, fix)) == ["pay.py"]


@pytest.mark.parametrize(
    ("others", "kept_in", "lacks"),
    [
        (60, None, []),
        (60, "far/away.py", ["limits.py"]),
        (0, "limits.pyi", ["limits.py"]),
        (1001, None, ["limits.py"]),
    ],
    ids=["all searched", "far away", "another ending", "too many to search"],
)
def test_an_edit_has_no_place_only_if_every_file_was_searched(history, others, kept_in, lacks):
    target = {f"limits/of_{n}.py": "size = 1\n" for n in range(others)} | {"limits.py": None}
    fix = fixed(history, target | ({kept_in: LIMITS} if kept_in else {}))
    history.commit("1.x", pay(), picked(fix))

    assert left_out(ask(history, fix)) == lacks


@pytest.mark.parametrize("names", [("card.py", "cash.py"), ("card/pay.py", "cash/pay.py")])
@pytest.mark.parametrize("has_both", [False, True])
def test_in_a_moved_folder_an_edit_to_one_file_does_not_stand_for_its_siblings(
    history, names, has_both
):
    def files(folder, text, names=names):
        return {f"{folder}/{name}": text for name in names}

    after = pay()["pay.py"]
    fix = fixed(history, files("old", PAY), files("new", PAY), files("new", after))
    history.commit("1.x", files("old", after, names if has_both else names[:1]), picked(fix))

    assert left_out(ask(history, fix)) == ([] if has_both else [f"new/{names[1]}"])


@pytest.mark.parametrize("own", [LIMITS, "attempts = 5\ntimeout = 30\nthreads_in_the_pool = 8\n"])
def test_a_like_edit_to_another_file_does_not_stand_for_one_whose_own_file_wants_it(history, own):
    fix = fixed(history, {"legacy.py": LIMITS, "limits.py": own})
    history.commit("1.x", pay() | {"legacy.py": limits()["limits.py"]}, picked(fix))

    assert left_out(ask(history, fix)) == ["limits.py"]


@pytest.mark.parametrize(
    ("path", "is_code"),
    [
        ("shop/test/client.py", True),
        ("shop/commands/test.py", True),
        ("cmd/internal/test/run.go", True),
        ("shop/test/test_client.py", False),
        ("shop/tests/helpers.py", False),
        ("test/support/helpers.py", False),
        ("cmd/run_test.go", False),
        ("packages/shop/test/client.js", False),
        ("src/test/java/Client.java", False),
    ],
)
def test_a_products_own_code_about_testing_may_not_be_left_out(history, path, is_code):
    fix = fixed(history, fix=CODE | {path: "escape(header)\n"})
    history.commit("1.x", CODE, picked(fix))

    assert left_out(ask(history, fix)) == [path] * is_code


@pytest.mark.parametrize(("copied", "lacks"), [("\0fixed", []), ("\0other", ["roots.der"])])
def test_a_file_without_lines_is_certain_only_as_the_source_left_it(history, copied, lacks):
    start = {"roots.der": "\0old"}
    fix = fixed(history, start, start, CODE | {"roots.der": "\0fixed"})
    history.commit("1.x", CODE | {"roots.der": copied}, picked(fix))
    history.commit("1.x", {"roots.der": "\0renewed since"})

    assert left_out(ask(history, fix)) == lacks


@pytest.mark.parametrize(("own_steps", "lacks"), [(8, ["steps.py"]), (0, [])])
def test_an_edit_may_belong_in_a_stretch_that_the_branch_words_otherwise(history, own_steps, lacks):
    def steps(*middle):
        return {"steps.py": "\n".join(("begin()", *middle, "finish()", ""))}

    mains = [f"main_{word}()" for word in "abcdefgh"]
    own = steps(*(f"legacy_{number}()" for number in range(own_steps)))
    fix = fixed(history, own, steps(*mains), CODE | steps(*mains[:4], "lock(order)", *mains[4:]))
    history.commit("1.x", CODE, picked(fix))

    assert left_out(ask(history, fix)) == lacks
