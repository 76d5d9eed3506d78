"""The settings are stated once, and whoever cannot read them says so."""

import pytest

from backport.config.settings import config_from, exact_branches, load_settings
from backport.config.workflows import audit_settings, read_settings
from backport.model.errors import BackportError
from tests.cli.people import BRANCH, WORKFLOW, Person, workflow
from tests.standin.runner import ROOT

OTHER = ".github/workflows/other.yml"
COMPOSITE = ".github/actions/port/action.yml"
SHIP = {"label_map": "'ship -> 1.x'"}
MAP = {"label_map": "ship -> 1.x"}
GATE = (ROOT / "examples/release-gate.yml").read_text()
UNREAD = {
    "a reusable workflow elsewhere": {
        WORKFLOW: "on: push\njobs:\n  go:\n    uses: acme/kit/.github/workflows/backport.yml@v1\n"
    },
    "one with another name": {
        WORKFLOW: "on: push\njobs:\n  go:\n    uses: acme/kit/.github/workflows/port.yml@v1\n"
    },
    "a renamed fork": {OTHER: workflow("acme/porter@v1", **SHIP)},
    "an unknown input": {WORKFLOW: workflow("acme/backport-action@v1", version="v0.0.4", **SHIP)},
    "a misspelt input": {WORKFLOW: workflow(labelmap="'ship -> 1.x'")},
    "a composite action": {
        COMPOSITE: "runs:\n  using: composite\n  steps:\n    - uses: acme/backport@v1\n",
        OTHER: workflow("./.github/actions/port"),
    },
    "a composite action elsewhere": {WORKFLOW: workflow("acme/kit/backport@v1")},
    "an expression": {WORKFLOW: workflow(label_map="${{ vars.MAP }}")},
    "a matrix": {WORKFLOW: workflow(target_branches="${{ matrix.branch }}")},
    "a caller's input": {
        WORKFLOW: workflow(label_map="${{ inputs.map }}").replace("push", "workflow_call")
    },
    "broken YAML": {WORKFLOW: workflow(label_map="a: b: c")},
    "two maps": {WORKFLOW: workflow(**SHIP), OTHER: workflow(label_map="'lts -> 2.x'")},
    "a pattern beside the built-in labels": {
        WORKFLOW: workflow(),
        OTHER: workflow(label_pattern="^port (.+)"),
    },
}


def encoded(files):
    return {path: text.encode() for path, text in files.items()}


def read(files, **how):
    return read_settings(encoded(files), **how)


def audit_only(**inputs):
    return workflow(audit="true", **inputs).replace("push", "schedule")


def audited(files, environment=(), **own):
    settings = load_settings({"audit": "true", **own})
    return audit_settings(settings, lambda: encoded(files), dict(environment)).options("acme/app")


@pytest.mark.parametrize("name", UNREAD)
def test_what_cannot_be_read_is_named_with_the_way_out(name):
    files = UNREAD[name] | {".github/workflows/gate.yml": GATE}

    (unread,) = audited(files).unread

    assert next(iter(files)) in unread.cause and "--workflow FILE" in unread.fix
    assert audited(files, label_map="ship -> 1.x").unread == ()


@pytest.mark.parametrize("name", UNREAD)
def test_an_audit_step_that_states_its_pattern_settles_it(name):
    found = read(
        UNREAD[name] | {".github/workflows/a.yml": audit_only(label_pattern="auto", **SHIP)}
    )

    assert (found.inputs, found.unread, found.rivals) == (MAP | {"label_pattern": "auto"}, (), [])


@pytest.mark.parametrize(
    ("files", "inputs"),
    [
        ({OTHER: "on: push\njobs: [backport]\n"}, {}),
        ({WORKFLOW: workflow(**SHIP), OTHER: GATE}, MAP),
        (
            {WORKFLOW: workflow(add_labels="a"), OTHER: audit_only(audit_branches="'*.x'")},
            {"add_labels": "a", "audit_branches": "*.x"},
        ),
        ({WORKFLOW: workflow(**SHIP, label_pattern="auto"), OTHER: workflow(**SHIP)}, MAP),
        (
            {WORKFLOW: workflow(**SHIP), OTHER: workflow(target_repository="a/b", skip_label="x")},
            MAP,
        ),
        ({WORKFLOW: workflow(**SHIP, pull_title="${{ vars.TITLE }}")}, MAP),
        ({WORKFLOW: workflow(**SHIP), ".github/workflows/backport-x.yml": workflow("a/b@v1")}, MAP),
        ({WORKFLOW: workflow("acme/porter@v1", audit_issue="Backports", **SHIP)}, MAP),
        (
            {
                WORKFLOW: workflow(**SHIP).replace("push", "workflow_call"),
                OTHER: f"on: push\njobs:\n  go:\n    uses: ./{WORKFLOW}\n",
            },
            MAP,
        ),
        (
            {
                WORKFLOW: workflow(target_branches="${{ inputs.to }}").replace(
                    "push", "[workflow_dispatch]"
                )
            },
            {},
        ),
        ({WORKFLOW: workflow(branch_name="~", target_branches="null", and_newer="FALSE")}, {}),
        ({WORKFLOW: workflow(target_branches="3.10")}, {"target_branches": "3.1"}),
        ({WORKFLOW: workflow(target_branches="'3.10'")}, {"target_branches": "3.10"}),
    ],
)
def test_steps_that_contradict_nothing_are_read_as_the_runner_reads_them(files, inputs):
    found = read(files)

    assert (found.inputs, found.unread, found.rivals) == (inputs, (), [])


@pytest.mark.parametrize("name", ["a renamed fork", "an unknown input"])
def test_a_chosen_file_is_taken_at_its_word(name):
    found = read(UNREAD[name], chosen=True)

    assert (found.inputs, found.unread) == (MAP, ())


def test_an_audit_step_takes_only_what_it_leaves_unset():
    files = {WORKFLOW: workflow(**SHIP, skip_label="hold", done_label="in", signoff="true")}

    config = audited(files, skip_label="wip")

    assert config.targets.label_map[0].branches == ("1.x",) and config.targets.done_label == "in"
    assert config.targets.skip_labels == ("wip",) and not config.picking.signoff


def test_an_audit_step_knows_its_own_workflow_and_its_own_name():
    running = {"GITHUB_WORKFLOW_REF": f"acme/app/{WORKFLOW}@refs/heads/main"}
    own = {WORKFLOW: workflow(audit="true", supported_branches="${{ vars.LINES }}")}
    named = {"GITHUB_ACTION_REPOSITORY": "Acme/Porter"}

    assert audited(own).unread and not audited(own, running).unread
    config = audited(UNREAD["a renamed fork"], named)
    assert config.targets.label_map and not config.unread


def test_a_wrong_input_in_the_projects_workflow_leaves_an_audit_incomplete():
    (unread,) = audited({WORKFLOW: workflow(label_pattern="'('")}).unread

    assert WORKFLOW in unread.cause and "`label_pattern`" in unread.cause


@pytest.mark.parametrize(
    ("passed", "branches", "meant"),
    [
        ("3.1", ["3.10", "3.11"], "3.10"),
        ("3.1", ["3.1", "3.11"], "3.1"),
        ("2", ["2.0", "2.1"], "2.0"),
        ("3.10", ["3.1", "3.10"], "3.10"),
        ("refs/heads/3.1", ["3.1", "3.10"], "3.1"),
        ("9.9", ["main"], "9.9"),
    ],
)
def test_a_number_that_fits_one_branch_means_that_one(passed, branches, meant):
    given = {"target_branches": passed}

    config = config_from(given | exact_branches(given, lambda: branches), "acme/app")

    assert config.targets.branches == (meant,)


@pytest.mark.parametrize("name", ["target_branches", "audit_branches", "supported_branches"])
def test_a_number_that_fits_two_branches_is_refused(name):
    with pytest.raises(BackportError, match=r'Quote it, as in `"3.10"`.*`refs/heads/3.1`'):
        exact_branches({name: "3.1"}, lambda: ["3.1", "3.10"])


def test_the_terminal_combines_workflows_and_reads_their_values_as_the_runner_does(world):
    world.git.branch("3.10", "1.x")
    files = {
        WORKFLOW: workflow(branch_name="~", target_branches="3.10"),
        OTHER: audit_only(audit_branches="'*.x'"),
    }
    world.git.commit("main", files)
    world.merged(labels=())

    (target,) = Person(world).targets("pick", "41", "--dry-run")

    assert target["branch"] == BRANCH.replace("1.x", "3.10")


def test_korthouts_defaults_on_an_audit_step_are_not_its_own_settings():
    files = {WORKFLOW: workflow(compatibility="korthout", label_pattern="^to (.+)", skip_label="x")}

    targets = audited(files, compatibility="korthout").targets

    assert targets.label_pattern.search("to 1.x") and targets.skip_labels == ("x",)
