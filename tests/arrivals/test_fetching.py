"""Asking over the network: how much is fetched, and what a failure comes to."""

from contextlib import contextmanager

import pytest

from backport.arrivals import search as finding_module
from backport.arrivals.branch import Branch
from backport.arrivals.judge import judge
from backport.arrivals.leads import Question
from backport.arrivals.search import (
    fetch_recent,
    find_arrival,
    find_in_heads,
    find_source_reverts,
)
from backport.git.repo import temporary_repo
from backport.model.commits import Finding
from backport.model.github import Server, Token
from backport.picking.merge import prefetch
from tests.arrivals.scenes import ADAPTED, BEFORE, EDITED, landed_of, picked, reverting, start, told
from tests.standin.server import TOKEN


@contextmanager
def connected(hub, fix, *tips, target=None):
    """As the main job has it before it asks: the change, and the targets' tips alone."""
    server, token = Server(hub.url, hub.url, hub.url), Token(TOKEN, "token")
    with temporary_repo() as repo:
        repo.source = repo.target = repo.connect("source", server, "acme/app", token)
        if target:
            repo.target = repo.connect("target", server, target, token)
        repo.source.fetch_commits([fix], 2)
        repo.target.fetch_commits(tips, 1)
        landed = landed_of(repo, fix)
        prefetch(repo, landed.changes, tips)
        yield repo, landed


def pad(git, branch, count):
    tip = git.tip(branch)
    for _ in range(count):
        tip = git.git("commit-tree", "-p", tip, "-m", "Pad", f"{tip}^{{tree}}")
    git.branch(branch, tip)
    return tip


def fetches(hub):
    return sum("git-upload-pack" in str(r) and "POST" in str(r) for r in hub.requests)


def test_a_branch_that_has_not_moved_costs_no_request(hub):
    git = hub.add_repo("acme/app").git
    fix, tip = start(git), git.tip("1.x")
    with connected(hub, fix, tip) as (repo, landed):
        before = len(hub.requests)
        assert find_arrival(repo, landed, tip, pull=41) == Finding()
        assert len(hub.requests) == before


def test_branches_that_moved_share_one_fetch_that_leaves_old_history_alone(hub):
    git = hub.add_repo("acme/app").git
    start(git)
    oldest = git.tip("1.x")
    pad(git, "1.x", 80)
    git.branch("2.x", "1.x")
    fix = git.commit("main", {"app.py": ADAPTED["app.py"] + "end\n"})
    tips = [pad(git, branch, 5) for branch in ("1.x", "2.x")]
    with connected(hub, fix, *tips) as (repo, landed):
        fetch_recent(repo, landed, tips)
        before = len(hub.requests)
        assert [find_arrival(repo, landed, tip, pull=41) for tip in tips] == [Finding()] * 2
        assert len(hub.requests) == before
        assert repo.objects.missing([oldest])


def test_a_copy_far_back_is_found_and_a_limit_is_told(hub, monkeypatch):
    git = hub.add_repo("acme/app").git
    fix = start(git)
    copy = git.commit("1.x", ADAPTED, picked(fix))
    tip = pad(git, "1.x", 70)
    with connected(hub, fix, tip) as (repo, landed):
        assert told(find_arrival(repo, landed, tip, pull=41)) == (copy, "named", True)
    monkeypatch.setattr(finding_module, "MAX_DEPTH", 64)
    with connected(hub, fix, tip) as (repo, landed):
        doubt = "Only the branch's last 64 commits were searched for this change."
        assert find_arrival(repo, landed, tip, pull=41) == Finding(doubt=doubt)


def test_a_failed_fetch_is_a_doubt(hub):
    git = hub.add_repo("acme/app").git
    fix = start(git)
    tip = pad(git, "1.x", 3)
    with connected(hub, fix, tip) as (repo, landed):
        del hub.repos["acme/app"]
        finding = find_arrival(repo, landed, tip, pull=41)
    assert finding.copy is None and finding.doubt.startswith("Could not check")


def test_in_another_repository_a_bare_number_is_another_pull_request(hub):
    git, other = hub.add_repo("acme/app").git, hub.add_repo("acme/fork").git
    fix = start(git)
    other.clock = git.clock
    other.commit("main", BEFORE)
    bare = other.commit("main", ADAPTED, "Backport of #41 (#41)")
    full = other.commit("main", {"x": "x\n"}, "Backport of acme/app#41")
    with connected(hub, fix, bare, full, target="acme/fork") as (repo, landed):
        assert find_arrival(repo, landed, bare, pull=41) == Finding()
        assert told(find_arrival(repo, landed, full, pull=41)) == (full, "claimed", False)


def test_only_a_heads_own_commits_carry_the_change(hub):
    git = hub.add_repo("acme/app").git
    fix = start(git)
    old = git.commit("1.x", ADAPTED, picked(fix))
    git.branch("stale", "1.x")
    tip = git.commit("1.x", BEFORE, reverting(old))
    git.branch("named", "1.x")
    git.branch("claimed", "1.x")
    stale = git.commit("stale", {"x": "x\n"})
    named = git.commit("named", ADAPTED, picked(fix))
    claimed = git.commit("claimed", ADAPTED, "Backport of #41")
    with connected(hub, fix, tip) as (repo, landed):
        found = find_in_heads(
            repo, dict.fromkeys([stale, named, claimed], (Question(landed, 41),)), tip
        )
    assert [own and own.certain for (own,) in found.values()] == [None, True, False]


def test_more_questions_take_no_more_requests(hub):
    git = hub.add_repo("acme/app").git
    first = start(git)
    fixes = [git.commit("main", {f"f{n}": f"fix {n}\n"}, f"Fix {n}") for n in range(8)]
    copies = [git.commit("1.x", {f"f{n}": f"fix {n}!\n"}, picked(fixes[n])) for n in range(8)]
    costs = []
    for count in (2, 8):
        with connected(hub, first, copies[-1]) as (repo, _):
            repo.fetch_since(repo.source, [fixes[-1], copies[-1]], 0)
            before = fetches(hub)
            questions = [Question(landed_of(repo, fix)) for fix in fixes[:count]]
            findings = judge(Branch(repo, copies[-1], [first]), questions)
            costs.append(fetches(hub) - before)
        assert [finding.copy.commit for finding in findings if finding.arrived] == copies[:count]
    assert 0 < costs[0] == costs[1]


def test_a_shallow_fetch_between_two_deep_ones_cuts_nothing(hub):
    git = hub.add_repo("acme/app").git
    fix = start(git)
    middle, tip = pad(git, "1.x", 10), pad(git, "1.x", 10)
    with connected(hub, fix, tip) as (repo, _):
        repo.target.fetch_commits([tip], 64)
        repo.target.fetch_commits([middle], 1)
        repo.target.fetch_commits([tip], 64)
        assert len(repo.history.read(tip)) == 22


def test_a_source_at_its_bases_tip_is_not_reverted_and_costs_no_request(hub):
    fix = start(hub.add_repo("acme/app").git)
    with connected(hub, fix, fix) as (repo, landed):
        before = len(hub.requests)
        assert find_source_reverts(repo, [Question(landed, 41)], fix) == [Finding()]
        assert len(hub.requests) == before


@pytest.mark.parametrize("target", [None, "acme/fork"])
@pytest.mark.parametrize(
    ("files", "message", "is_revert"),
    [
        (BEFORE, "Calm", True),
        (BEFORE | {"other": "x\n"}, "Calm", True),
        (EDITED, "Undo\n\nReverts acme/app#41", True),
        (ADAPTED, "Build on it", False),
    ],
)
def test_the_base_takes_a_source_back_in_words_or_by_hand(hub, target, files, message, is_revert):
    git = hub.add_repo("acme/app").git
    hub.add_repo("acme/fork")
    fix = start(git)
    later = git.commit("main", files, message)
    tip = pad(git, "main", 3)
    with connected(hub, fix, target=target) as (repo, landed):
        (finding,) = find_source_reverts(repo, [Question(landed, 41)], tip)
    assert finding == Finding(reverted_by=later if is_revert else None)


def test_code_that_moved_is_looked_for_across_repositories(hub):
    git, other = hub.add_repo("acme/app").git, hub.add_repo("acme/fork").git
    git.commit("main", BEFORE | {"old.py": "only = 'here'\n"})
    fix = git.commit("main", ADAPTED | {"b.py": "b = 1\n"})
    other.clock = git.clock
    other.commit("main", {"old.py": BEFORE["app.py"]})
    tip = other.commit("main", {"b.py": "b = 1\n"}, picked(fix))
    with connected(hub, fix, tip, target="acme/fork") as (repo, landed):
        assert find_arrival(repo, landed, tip, pull=41).copy.left_out == ("app.py",)


def test_more_heads_take_no_more_requests(hub):
    git = hub.add_repo("acme/app").git
    fix, tip, heads, costs = start(git), git.tip("1.x"), [], []
    for n in range(5):
        git.branch(f"head{n}", "1.x")
        heads.append(git.commit(f"head{n}", {"app.py": ADAPTED["app.py"] + f"{n}\n"}, picked(fix)))
    for count in (2, 5):
        with connected(hub, fix, tip) as (repo, landed):
            before = fetches(hub)
            found = find_in_heads(repo, {h: [Question(landed)] for h in heads[:count]}, tip)
            costs.append(fetches(hub) - before)
        assert [own.commit for (own,) in found.values() if own.certain] == heads[:count]
    assert costs[0] == costs[1]


def test_a_commit_to_the_same_file_is_not_downloaded_where_the_fix_is_plainly_absent(hub):
    git = hub.add_repo("acme/app").git
    fix = start(git)
    git.commit("1.x", {"app.py": BEFORE["app.py"] + "more\n"})
    tip = git.commit("1.x", {"app.py": BEFORE["app.py"] + "more still\n"})
    with connected(hub, fix, tip) as (repo, landed):
        repo.target.fetch_commits([tip], 64)
        before = len(hub.requests)
        assert find_arrival(repo, landed, tip, pull=41) == Finding()
        assert len(hub.requests) == before


def test_a_pull_request_that_undoes_one_of_its_own_commits_is_not_reverted(hub):
    git = hub.add_repo("acme/app").git
    start(git)
    ids = [git.commit("main", files) for files in ({"b": "b\n"}, {"b": None}, ADAPTED)]
    tip = pad(git, "main", 1)
    with connected(hub, ids[-1]) as (repo, _):
        repo.source.fetch_commits(ids[-1:], 8)
        assert find_source_reverts(repo, [Question(landed_of(repo, *ids))], tip) == [Finding()]
