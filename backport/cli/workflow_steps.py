"""Finds our step in a project's workflows, and the inputs of it that a terminal may use."""

import posixpath
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import yaml

from backport.model.errors import BackportError
from backport.text.quoting import code, codes

# Whoever can edit the workflow must not choose where a person's code, token or name goes.
SHARED_INPUTS = frozenset(
    {
        *("label_pattern", "label_map", "skip_label", "default_labels"),
        *(
            "target_branches",
            "source_branches",
            "audit_branches",
            "supported_branches",
            "and_newer",
        ),
        *("branch_name", "pull_title", "pull_description"),
        *("add_labels", "copy_labels_pattern", "done_label", "failed_label", "pending_label"),
        *("conflict_paths", "compatibility"),
    }
)


@dataclass(frozen=True)
class WorkflowStep:
    path: str
    inputs: Mapping[str, str]  # all of its `with:` block

    @property
    def usable(self) -> dict[str, str]:
        shared = SHARED_INPUTS.intersection(self.inputs) - set(self.expressions)
        return {name: self.inputs[name] for name in shared}

    @property
    def expressions(self) -> list[str]:
        """The shared inputs that only a running workflow could work out."""
        return [
            name for name, text in self.inputs.items() if name in SHARED_INPUTS and "${{" in text
        ]


def steps_in(path: str, content: bytes, known: Collection[str], chosen: bool) -> list[WorkflowStep]:
    """`known` names all our inputs. In a file that was `chosen`, we may go by any name."""
    try:
        # This loader leaves each value the text that was typed: `1.10` is a branch, not 1.1.
        workflow = yaml.load(content, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        problem = code(" ".join(str(error).split()))
        raise BackportError(f"{code(path)} is not valid YAML.", detail=f"{problem}.") from None
    named, fitting = [], []
    for uses, inputs in _actions_used(workflow):
        name = posixpath.basename(uses.partition("@")[0]).partition(":")[0].lower()
        fits = all(key in known for key in inputs)
        if name == "backport" or ("backport" in name and fits):
            named.append(WorkflowStep(path, inputs))
        elif chosen and fits and SHARED_INPUTS.intersection(inputs):
            fitting.append(WorkflowStep(path, inputs))
    return named or fitting


def the_one_step(steps: list[WorkflowStep]) -> WorkflowStep:
    """Steps that agree, or that only add to one another, count as one."""
    at_home = [step for step in steps if not step.inputs.get("target_repository")] or steps
    fullest = max(at_home, key=lambda step: len(step.usable))
    if all(step.usable.items() <= fullest.usable.items() for step in at_home):
        return fullest
    if len(paths := list(dict.fromkeys(step.path for step in at_home))) == 1:
        return at_home[0]
    raise BackportError(
        f"Several workflows backport with different settings: {codes(paths)}.",
        "Choose one with `--workflow FILE`.",
    )


def _actions_used(workflow: Any) -> Iterator[tuple[str, dict[str, str]]]:
    for job in _field(workflow, "jobs", dict).values():
        for step in _field(job, "steps", list):
            given = _field(step, "with", dict).items()
            inputs = {key.lower(): text for key, text in given if isinstance(text, str)}
            yield _field(step, "uses", str), inputs


def _field(node: Any, key: str, kind: type) -> Any:
    """The value, or an empty one where the file has something else."""
    value = node.get(key) if isinstance(node, dict) else None
    return value if isinstance(value, kind) else kind()
