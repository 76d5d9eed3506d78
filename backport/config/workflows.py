"""Reads the settings that a project states once, in its workflows, for the terminal and audits."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import yaml

from backport.config.inputs import as_the_runner_passes
from backport.config.settings import Settings
from backport.formats.quoting import code, codes
from backport.model.errors import BackportError

_WORKFLOW = ".github/workflows/"
# A step that sets one of these stops hearing requests that a step without it hears.
_NARROWING = ("label_pattern", "skip_label", "source_branches", "compatibility")
_WHO_ASKS = (*_NARROWING, "label_map", "target_branches", "supported_branches", "and_newer")
# Whoever can edit the workflow must not choose where a person's code, token or name goes.
SHARED_INPUTS = (
    *(*_WHO_ASKS, "audit_branches", "default_labels", "conflict_paths"),
    *("branch_name", "pull_title", "pull_description"),
    *("add_labels", "copy_labels_pattern", "done_label", "failed_label", "pending_label"),
)
_SIGN = re.compile(r"back-?port|cherry", re.IGNORECASE)
_SIGN_IN_A_FILE = re.compile(rb"back-?port|cherry|label_[mp]|_branches|audit_issue", re.IGNORECASE)
_DISPATCH_INPUT = re.compile(r"\$\{\{\s*(?:github\.event\.)?inputs\.[\w-]+\s*\}\}")
_WAY_OUT = (
    "State the label settings on a workflow's `audit: true` step, with `label_pattern` (`auto` for "
    "the built-in labels). In a terminal, `--workflow FILE` can name a file that states them."
)


@dataclass(frozen=True)
class Step:
    """A step, or a job that calls a reusable workflow."""

    path: str
    uses: str
    inputs: Mapping[str, str]
    job: Mapping[str, Any]
    workflow: Mapping[str, Any]

    @property
    def triggers(self) -> dict[str, Any]:
        on = self.workflow.get("on", [])
        return on if isinstance(on, dict) else dict.fromkeys(listed(on))

    @property
    def is_audit(self) -> bool:
        return self.inputs.get("audit", "") not in ("", "false")

    @property
    def only_audits(self) -> bool:
        hears = {"pull_request", "pull_request_target", "issue_comment"}.intersection(self.triggers)
        push = set(part(self.triggers, "push", dict))
        hears_pushes = "push" in self.triggers and ("tags" not in push or "branches" in push)
        return self.is_audit and not (hears or hears_pushes)

    @property
    def vouches(self) -> bool:
        """An audit step that states its pattern, even as `auto`, states all that an audit needs."""
        is_literal = not set(self.expressions).intersection(_WHO_ASKS)
        return self.is_audit and "label_pattern" in self.literal and is_literal

    @property
    def literal(self) -> dict[str, str]:
        known = Settings.model_fields
        return {n: text for n, text in self.inputs.items() if n in known and "${{" not in text}

    @property
    def shared(self) -> dict[str, str]:
        stated = Settings.stated(self.literal)
        return {name: stated[name] for name in SHARED_INPUTS if name in stated}

    @property
    def expressions(self) -> list[str]:
        """The shared inputs that only a run can work out. A dispatch's own are blank at a merge."""
        dispatched = "workflow_dispatch" in self.triggers and "workflow_call" not in self.triggers
        texts = {name: self.inputs.get(name, "") for name in SHARED_INPUTS}
        return [
            name
            for name, text in texts.items()
            if "${{" in (_DISPATCH_INPUT.sub("", text) if dispatched else text)
        ]


@dataclass(frozen=True)
class ProjectSettings:
    steps: Sequence[Step]
    inputs: Mapping[str, str]  # those that the steps share, combined
    rivals: Sequence[str]  # the files of steps that give one input different values
    unread: tuple[BackportError, ...]


def read_settings(
    files: Mapping[str, bytes], *, chosen: bool = False, action: str = "", running: str = ""
) -> ProjectSettings:
    """In files that a person has `chosen`, any step that fits is ours.

    An audit step gives this `action`'s repository, and the workflow that it is `running` in.
    """
    steps, doubts = _our_steps(files, chosen, action)
    steps = [step for step in steps if not step.inputs.get("target_repository")] or steps
    steps.sort(key=lambda step: (not step.vouches, step.only_audits))
    others = [step for step in steps if not (step.is_audit and step.path == running)]
    inputs: dict[str, str] = {}
    rivals: list[str] = []
    for name in SHARED_INPUTS:
        if name in _WHO_ASKS:
            unknown = (step.path for step in others if name in step.expressions)
            doubts += [f"{code(path)} has an expression in `{name}`" for path in unknown]
        stating = [step for step in others if name in step.shared]
        if not (values := [step.shared[name] for step in stating]):
            continue
        inputs[name] = "\n".join(dict.fromkeys(values)) if name == "audit_branches" else values[0]
        differ = name != "audit_branches" and len({tuple(text.split()) for text in values}) > 1
        rivals += [step.path for step in stating if differ and not stating[0].vouches]
        wider = [s for s in steps if name in _NARROWING and not (s.only_audits or name in s.shared)]
        if wider or (differ and name in _WHO_ASKS):
            paths = sorted({step.path for step in (*stating, *wider)})
            doubts.append(f"the steps in {codes(paths)} disagree about `{name}`")
    if steps and steps[0].vouches:
        doubts = []
        inputs["label_pattern"] = steps[0].inputs["label_pattern"]
    unread = tuple(map(_unread, dict.fromkeys(doubts)))
    return ProjectSettings(steps, inputs, sorted(set(rivals)), unread)


def audit_settings(
    own: Settings, workflows: Callable[[], Mapping[str, bytes]], environment: Mapping[str, str]
) -> Settings:
    """An audit step with no label rules of its own takes what it leaves unset from the project."""
    stated = Settings.stated(vars(own))
    if "label_pattern" in stated or "label_map" in stated:
        return own
    running = re.search(rf"{_WORKFLOW}[^@]*", environment.get("GITHUB_WORKFLOW_REF", ""))
    action = environment.get("GITHUB_ACTION_REPOSITORY", "")
    try:
        found = read_settings(workflows(), action=action, running=running[0] if running else "")
    except BackportError as error:
        return own.with_inputs({}, (error,))
    taken = {name: text for name, text in found.inputs.items() if name not in stated}
    try:
        combined = own.with_inputs(taken, found.unread)
        combined.options(environment.get("GITHUB_REPOSITORY", ""))
    except BackportError as error:
        cause = f"An input in {codes(sorted({step.path for step in found.steps}))} is wrong."
        return own.with_inputs({}, (replace(error, cause=f"{cause} {error.cause}"),))
    return combined


def _unread(doubt: str) -> BackportError:
    return BackportError(f"The project's label settings could not be read: {doubt}.", _WAY_OUT)


def _our_steps(
    files: Mapping[str, bytes], chosen: bool, action: str
) -> tuple[list[Step], list[str]]:
    """And, as clauses, the reasons to think that these are not all or not the whole of it."""
    steps, doubts, hunches = [], [], []
    for path, content in files.items():
        if not (chosen or _SIGN.search(path) or _SIGN_IN_A_FILE.search(content)):
            continue
        try:
            workflow = yaml.load(content, _RunnersLoader)
        except (yaml.YAMLError, RecursionError) as error:
            doubts.append(f"{code(path)} is not valid YAML ({code(' '.join(str(error).split()))})")
            continue
        for step in _steps_in(path, workflow):
            source = step.uses.partition("@")[0].lower()
            name = source.rpartition("/")[2].partition(":")[0]
            is_action = re.fullmatch(r"docker://.*|\w[^/]*/[^/]+", source)
            unknown = [key for key in step.inputs if key not in Settings.model_fields]
            has_rules = {"label_map", "label_pattern", "target_branches"}.intersection(step.inputs)
            is_named = is_action and ("backport" in name or source == action.lower())
            use = f"{code(path)} uses {code(step.uses)}"
            if source.startswith(f"./{_WORKFLOW}") and step.uses[2:] in files:
                continue  # that file speaks for itself
            if is_named or "audit_issue" in step.inputs or (chosen and step.shared and not unknown):
                if chosen or name == "backport" or not unknown:
                    steps.append(step)
                if unknown and not chosen:
                    doubts.append(f"{use} with inputs that are not ours, {codes(unknown)}")
                elif not (chosen or path.startswith(_WORKFLOW)):
                    doubts.append(f"{code(path)} is a composite action")
            elif not chosen and ("backport" in source or (has_rules and not unknown)):
                doubts.append(f"{use}, whose settings we cannot tell")
            elif _SIGN.search(f"{path} {workflow.get('name')} {source}"):
                is_githubs = source.startswith("actions/")
                hunches += [] if is_githubs else [f"{use}, which may be what backports"]
    is_found = chosen or doubts or any(not step.only_audits for step in steps)
    return steps, doubts if is_found else hunches[:1]


def _steps_in(path: str, workflow: Any) -> Iterator[Step]:
    for job in (*part(workflow, "jobs", dict).values(), part(workflow, "runs", dict)):
        for step in (job, *part(job, "steps", list)):
            if uses := part(step, "uses", str):
                given = part(step, "with", dict).items()
                inputs = {key.lower(): text for key, text in given if isinstance(text, str)}
                yield Step(path, uses.strip(), inputs, job, workflow)


class _RunnersLoader(yaml.BaseLoader):
    def construct_scalar(self, node: Any) -> str:
        text = str(super().construct_scalar(node))
        return text if node.style else as_the_runner_passes(text)


def part(node: Any, key: str, kind: type) -> Any:
    """The value, or an empty one where the file has something else."""
    value = node.get(key) if isinstance(node, dict) else None
    return value if isinstance(value, kind) else kind()


def listed(value: Any) -> list[str]:
    """A workflow may give one word in place of a list."""
    return [str(item) for item in (value if isinstance(value, list) else [value]) if item]
