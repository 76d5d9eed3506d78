"""Validated settings, in small records."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from backport.model.commits import Identity
from backport.model.errors import BackportError
from backport.model.github import DEFAULT_TOKEN_LOGIN
from backport.model.picks import PathPolicy

MAX_COMMITS = 1000
MAX_TARGETS = 50
CONFLICT_LABEL = "backport-conflict"


@dataclass(frozen=True)
class ModelService:
    url: str  # the whole address of the chat completions endpoint
    name: str
    key: str = field(default="", repr=False)  # a local server may need none

    def redact(self, text: str) -> str:
        return text.replace(self.key, "***") if self.key else text


@dataclass(frozen=True)
class LabelRule:
    pattern: re.Pattern[str]
    branches: tuple[str, ...]  # templates for `re.Match.expand`, which give names or globs


@dataclass(frozen=True)
class TargetOptions:
    built_in_labels: bool = True
    label_pattern: re.Pattern[str] | None = None
    label_map: tuple[LabelRule, ...] = ()
    milestone_map: tuple[LabelRule, ...] = ()
    supported: tuple[str, ...] = ()  # names and globs, with `!`; if empty, any branch is
    and_newer: bool = False
    skip_labels: tuple[str, ...] = ("backport-skip",)
    branches: tuple[str, ...] = ()
    source_branches: tuple[str, ...] = ()
    done_label: str = ""
    failed_label: str = ""
    pending_label: str = ""
    repository: str = ""
    allow_public: bool = False

    @property
    def skip_label(self) -> str:
        """The one to suggest, if there is any."""
        return self.skip_labels[0] if self.skip_labels else ""


@dataclass(frozen=True)
class PickOptions:
    committer: Identity = field(
        default=Identity(DEFAULT_TOKEN_LOGIN, f"{DEFAULT_TOKEN_LOGIN}@users.noreply.github.com")
    )
    signoff: bool = False
    signing_key: str = field(default="", repr=False)
    from_head: bool = False
    merge_commits: Literal["auto", "fail", "skip"] = "auto"
    ignore_line_ends: bool = False
    resolve: bool = True
    conflict_paths: tuple[PathPolicy, ...] = ()
    commit_markers: bool = False

    @property
    def for_a_trial(self) -> "PickOptions":
        """Commits that are never pushed need no signature, and no draft holds their markers."""
        return replace(self, commit_markers=False, signing_key="")


@dataclass(frozen=True)
class Templates:
    branch: str = "backport-${pull_number}-to-${target_branch}"
    title: str = "[Backport ${target_branch}] ${pull_title}"
    body: str = "Backport of #${pull_number} to `${target_branch}`."


@dataclass(frozen=True)
class FinishOptions:
    labels: tuple[str, ...] = ()
    copy_labels: re.Pattern[str] | None = None
    copy_milestone: bool = False
    copy_assignees: bool = False
    assign_author: bool = False
    reviewers: tuple[str, ...] = ()
    teams: tuple[str, ...] = ()
    copy_requested_reviewers: bool = False
    copy_all_reviewers: bool = False
    author_reviews: bool = False
    auto_merge: Literal["merge", "squash", "rebase"] | None = None


@dataclass(frozen=True)
class ChoreOptions:
    preview: bool = True
    suggest_repairs: bool = True
    default_labels: tuple[str, ...] = ()
    nudge_conflicts: bool = False
    nudge_failed_checks: bool = False
    docs_preview_url: str = ""
    docs_paths: tuple[str, ...] = ("docs/**",)
    welcome: str = ""


@dataclass(frozen=True)
class AuditOptions:
    enabled: bool = False
    branches: tuple[str, ...] = ()  # names and globs; by default, the supported branches
    issue_title: str = ""
    catch_up: bool = False


@dataclass(frozen=True)
class Config:
    targets: TargetOptions = field(default=TargetOptions())
    picking: PickOptions = field(default=PickOptions())
    templates: Templates = field(default=Templates())
    finish: FinishOptions = field(default=FinishOptions())
    chores: ChoreOptions = field(default=ChoreOptions())
    source_number: int | None = None
    dry_run: bool = False
    fail_on_error: bool = True
    model: ModelService | None = None
    follow_up: bool = True
    carry_prerequisites: bool = False
    audit: AuditOptions = field(default=AuditOptions())
    like_korthout: bool = False  # in which events act, in the outputs and in the exit code
    warnings: tuple[str, ...] = ()  # about the inputs, to show before anything is written
    unread: tuple[BackportError, ...] = ()  # why the project may have settings that these lack
