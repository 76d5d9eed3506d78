"""What will not work in a project's workflows, labels and settings, and how to mend it."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from backport.cli.project import Project
from backport.config.labels import asks_of, is_state, label_for, readings
from backport.config.settings import config_from, exact_branches
from backport.config.workflows import ProjectSettings, Step, listed, part
from backport.formats.patterns import matches
from backport.formats.quoting import code, codes
from backport.model.errors import BackportError
from backport.model.options import Config

# By input, the events of which it needs one. `:opened` is that type of a pull request's event.
_TRIGGERS = {
    "audit": ("schedule", "workflow_dispatch", "release", "push:tags"),
    "default_labels": (":opened",),
    "welcome_comment": (":opened",),
    "docs_preview_url": (":opened",),
    "nudge_conflicts": ("push", "schedule"),
    "nudge_failed_checks": ("workflow_run", "check_run", "status"),
}
_OPTIONAL_TRIGGERS = {
    ":labeled": "a label that is added after the merge does nothing",
    ":synchronize": "previews go stale, and a push to a backport does not stop its auto-merge",
    "issue_comment": "`/backport` does nothing",
}
_OPEN_PULLS = "“Allow GitHub Actions to create and approve pull requests”"
_NEED_EVERY_EVENT = ("label_map", "label_pattern", "default_labels", "welcome_comment")


@dataclass
class Findings:
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what may be meant, or could not be seen
    labels: list[str] = field(default_factory=list)  # those to create


def check_setup(found: ProjectSettings, project: Project, branches: Collection[str]) -> Findings:
    findings = Findings([str(error) for error in found.unread])
    if not (found.steps or found.unread):
        findings.problems.append("No workflow uses this action. Run `backport init`.")
    labels, switches = None, {}
    if project.is_online:
        github = project.github().source
        labels, switches = github.label_names(), github.switches()
    else:
        findings.notes.append("GitHub was not asked for its labels and settings. Set `GH_TOKEN`.")
    heard = set().union(*(_events(step) for step in found.steps if not step.only_audits))
    for step in found.steps:
        try:
            given = step.literal | exact_branches(step.literal, lambda: branches)
            config = config_from(given, project.repo.name)
        except BackportError as error:
            findings.problems.append(f"In {code(step.path)}: {error}")
            continue
        problems = [*config.warnings, *_lacks(step, config, heard, labels)]
        if not config.targets.repository:
            problems += _names_of_no_branch(step, config, labels or (), branches)
            findings.labels += _labels_to_create(step, config, labels or (), branches)
        findings.problems += (f"In {code(step.path)}: {problem}" for problem in problems)
        _check_switches(step, config, switches, findings)
    if "pull_request_target" in heard and not project.repo.private:
        findings.notes.append(
            "A public repository must allow `pull_request_target` under Settings → Actions → "
            "Policies. Make a policy for this one workflow file, with all of its events."
        )
    if heard and "workflow_call" not in heard:
        lost = (each for each in _OPTIONAL_TRIGGERS.items() if each[0] not in heard)
        findings.notes += (f"Without {_worded([event])}, {loss}." for event, loss in lost)
    return Findings(*(list(dict.fromkeys(each)) for each in vars(findings).values()))


def _events(step: Step) -> set[str]:
    events = set(step.triggers)
    for name in events & {"pull_request", "pull_request_target"}:
        types = listed(part(step.triggers, name, dict).get("types"))
        events |= {f":{kind}" for kind in types or ("opened", "reopened", "synchronize")}
    if "tags" in (push := part(step.triggers, "push", dict)):
        events = (events | {"push:tags"}) - (set() if "branches" in push else {"push"})
    return events


def _worded(events: Sequence[str]) -> str:
    words = (f"the pull request type `{e[1:]}`" if e[0] == ":" else f"`{e}`" for e in events)
    return " or ".join(words).replace("`push:tags`", "a `push` of tags")


def _lacks(
    step: Step, config: Config, heard: Collection[str], labels: Collection[str] | None
) -> Iterator[str]:
    """`heard` holds the events of all the workflows that backport."""
    if step.uses.startswith("OWNER/"):
        yield f"{code(step.uses)} is a placeholder. Write this action's owner there."
    used = {name for name, text in step.inputs.items() if text not in ("", "false", "auto")}
    needs = {f"`{name}`": events for name, events in _TRIGGERS.items() if name in used}
    if config.targets.milestone_map and not step.only_audits:
        needs["A milestone that is set after the merge"] = (":milestoned",)
    if "workflow_call" not in step.triggers and step.triggers:
        for what, events in needs.items():
            if not _events(step).intersection(events):
                yield f"{what} needs {_worded(events)}. Add it under `on:`."
        if not (step.only_audits or {":closed", "push", "workflow_call"}.intersection(heard)):
            yield f"A merge starts nothing. Add {_worded([':closed'])} under `on:`."
    condition = " ".join(part(step.job, "if", str).split())
    tests_labels = re.search(r"labels?\.(\*\.)?name", condition) and "merged ||" not in condition
    if tests_labels and (names := sorted(used.intersection(_NEED_EVERY_EVENT))):
        yield (
            f"The job's `if:` tests how labels are spelled, so it can drop what {codes(names)} "
            "should hear. Take the `if:` from this action's README."
        )
    if _has_default_token(step) and "workflow_call" not in step.triggers:
        yield from _lacking_permissions(step, config, labels)


def _has_default_token(step: Step) -> bool:
    token = step.inputs.get("github_token", "")
    return bool(re.search(r"(?i)^$|github\.token|\.GITHUB_TOKEN", token))


def _opens_backports(step: Step, config: Config) -> bool:
    return not config.dry_run and (config.audit.catch_up or not step.only_audits)


def _lacking_permissions(
    step: Step, config: Config, labels: Collection[str] | None
) -> Iterator[str]:
    granted = step.job.get("permissions", step.workflow.get("permissions", {}))
    writes = _opens_backports(step, config)
    level, why = ("write", "A backport") if writes else ("read", "Reading the project")
    needs = [(scope, level, why) for scope in ("contents", "pull-requests")]
    targets, known = config.targets, {label.casefold() for label in labels or ()}
    added = (targets.done_label, targets.failed_label, targets.pending_label, *config.finish.labels)
    new = [n for n in (*added, *config.chores.default_labels) if n and n.casefold() not in known]
    if config.audit.issue_title and not config.dry_run:
        needs.append(("issues", "write", "`audit_issue`"))
    elif writes and new and labels is not None:
        needs.append(("issues", "write", f"Creating the label {code(new[0])}"))
    for scope, level, why in needs:
        has = granted.get(scope) if isinstance(granted, dict) else str(granted).removesuffix("-all")
        if has not in (level, "write"):
            yield f"{why} needs `{scope}: {level}`. Add it under the job's `permissions:`."


def _names_of_no_branch(
    step: Step, config: Config, labels: Collection[str], branches: Collection[str]
) -> Iterator[str]:
    targets, folded = config.targets, [branch.casefold() for branch in branches]
    rules = (*targets.label_map, *targets.milestone_map)
    named = [
        *(("`supported_branches`", name) for name in targets.supported),
        *(("`target_branches`", name) for name in targets.branches),
        *(("`source_branches`", name) for name in targets.source_branches),
        *(("`audit_branches`", n) for n in config.audit.branches if n not in targets.supported),
        *(("`label_map`", name) for rule in rules for name in rule.branches if "\\" not in name),
    ]
    for label in () if step.only_audits else (*labels, *config.chores.default_labels):
        for ask in asks_of(label, targets):
            names = [name.casefold() for name in readings(ask)]
            is_near = get_close_matches(names[0], folded, cutoff=0.8)
            is_meant = ask.spelling != "guessed" or re.search(r"\d", ask.branch) or is_near
            if is_meant and not is_state(ask) and set(names).isdisjoint(folded):
                named.append((f"The label {code(label)}", readings(ask)[0]))
    for what, name in named:
        if name[0] != "!" and not any(matches([name.casefold()], branch) for branch in folded):
            yield f"{what} names {code(name)}, but no branch fits. Correct it, or remove it."


def _labels_to_create(
    step: Step, config: Config, labels: Collection[str], branches: Collection[str]
) -> Iterator[str]:
    targets = config.targets
    for branch in () if step.only_audits else branches:
        is_supported = matches(targets.supported, branch) and not branch.startswith("backport-")
        if is_supported and (label := label_for(branch, targets, labels)) and label not in labels:
            yield label


def _check_switches(
    step: Step, config: Config, switches: dict[str, bool], findings: Findings
) -> None:
    """`switches` holds those of the repository's settings that the token may see."""
    general, needed = "Settings → General", {}
    if (
        _opens_backports(step, config)
        and _has_default_token(step)
        and not config.targets.repository
    ):
        needed["can_approve_pull_request_reviews"] = f"{_OPEN_PULLS} under Settings → Actions"
    if (method := config.finish.auto_merge) and not config.targets.repository:
        needed["allow_auto_merge"] = f"“Allow auto-merge” under {general}"
        key = "allow_merge_commit" if method == "merge" else f"allow_{method}_merge"
        needed[key] = f"the method `{method}` under {general}, for `auto_merge_method`"
    if config.audit.issue_title and switches:
        needed["has_issues"] = f"Issues under {general}, for `audit_issue`"
    for key, switch in needed.items():
        if key not in switches:
            findings.notes.append(f"Make sure that you have turned on {switch}.")
        elif not switches[key]:
            findings.problems.append(f"A setting of the repository is off. Turn on {switch}.")
