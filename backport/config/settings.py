"""The Action's inputs, validated and turned into option records."""

import os
import re
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, Literal, Self, TypeVar, get_origin

from pydantic import SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from backport.config import inputs, korthout
from backport.config.access import INPUT_NAMES, read_model_service
from backport.config.inputs import unquoted
from backport.config.rules import LabelMap, path_policies, read_label_map
from backport.config.slips import BRANCH_LISTS, doubts_about
from backport.formats.quoting import code, codes
from backport.model.commits import Identity
from backport.model.errors import BackportError, bad_input
from backport.model.options import (
    AuditOptions,
    ChoreOptions,
    Config,
    FinishOptions,
    ModelService,
    PickOptions,
    TargetOptions,
    Templates,
)

T = TypeVar("T")
_MEANINGFUL_WHEN_BLANK = ("label_pattern", "skip_label", "pull_description")
_MAX_TITLE = 256


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="INPUT_", hide_input_in_errors=True)

    _unread: tuple[BackportError, ...] = ()

    github_token: SecretStr = SecretStr("")
    # Which pull requests, and where to
    label_pattern: str = "auto"
    label_map: str = ""
    supported_branches: str = ""
    and_newer: bool = False
    skip_label: str = TargetOptions.skip_labels[0]
    target_branches: str = ""
    source_branches: str = ""
    source_pr_number: str = ""
    target_repository: str = ""
    target_token: SecretStr = SecretStr("")
    allow_public_target: bool = False
    # The commits
    resolve_conflicts: bool = True
    conflict_paths: str = ""
    resolver_url: str = ""
    resolver_model: str = ""
    resolver_key: SecretStr = SecretStr("")
    on_conflict: Literal["comment", "draft"] = "comment"
    prerequisites: Literal["name", "carry"] = "name"
    git_committer_name: str = PickOptions.committer.name
    git_committer_email: str = PickOptions.committer.email
    signoff: bool = False
    signing_key: SecretStr = SecretStr("")
    # The backport
    branch_name: str = Templates.branch
    pull_title: str = Templates.title
    pull_description: str = Templates.body
    add_labels: str = ""
    copy_labels_pattern: str = ""
    copy_milestone: bool = False
    copy_assignees: bool = False
    add_author_as_assignee: bool = False
    add_reviewers: str = ""
    add_team_reviewers: str = ""
    copy_requested_reviewers: bool = False
    copy_all_reviewers: bool = False
    add_author_as_reviewer: bool = False
    auto_merge_enabled: bool = False
    auto_merge_method: Literal["merge", "squash", "rebase"] = "merge"
    # The run
    done_label: str = ""
    failed_label: str = ""
    pending_label: str = ""
    follow_up: bool = True
    suggest_repairs: bool = True
    fail_on_error: bool = True
    dry_run: bool = False
    # Release day
    audit: bool = False
    audit_branches: str = ""
    audit_issue: str = ""
    catch_up: bool = False
    # Before the merge
    preview: bool = True
    default_labels: str = ""
    nudge_conflicts: bool = False
    nudge_failed_checks: bool = False
    docs_preview_url: str = ""
    docs_paths: str = " ".join(ChoreOptions.docs_paths)
    welcome_comment: str = ""
    # From korthout/backport-action
    compatibility: Literal["none", "korthout"] = "none"
    cherry_picking: Literal["auto", "pull_request_head"] = "auto"
    cherry_picking_merge_mode: Literal["default", "whitespace_tolerant"] = "default"
    merge_commits: Literal["auto", "fail", "skip"] = "auto"
    experimental: str = ""
    comment_style: Literal["", "legacy", "summary"] = ""
    github_workspace: str = ""

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: dict[str, Any]) -> dict[str, Any]:
        """The runner passes an unset input as an empty one."""
        texts = {name: str(value).replace("\r\n", "\n").strip() for name, value in given.items()}
        texts |= {
            name: text.replace("\xa0", " ") for name, text in texts.items() if "label" in name
        }
        choices = [n for n, f in cls.model_fields.items() if get_origin(f.annotation) is Literal]
        return {
            name: unquoted(text).lower() if name in choices else text
            for name, text in texts.items()
            if text or name in _MEANINGFUL_WHEN_BLANK
        }

    @model_validator(mode="after")
    def _restore_korthout_defaults(self) -> Self:
        """The runner fills in our defaults, so an input at its default counts as unset."""
        if self.compatibility == "korthout":
            for name, theirs in korthout.DEFAULTS.items():
                if name == "resolve_conflicts" and (self.resolver_url or self.conflict_paths):
                    continue  # to set either is to ask for resolutions
                if str(getattr(self, name)) == str(Settings.model_fields[name].default):
                    setattr(self, name, theirs)
        return self

    @classmethod
    def stated(cls, given: Mapping[str, Any]) -> dict[str, str]:
        """Those of the inputs that are neither blank nor at their default."""
        theirs = korthout.DEFAULTS.items() if given.get("compatibility") == "korthout" else ()
        texts = {name: str(v).strip() for name, v in given.items() if (name, v) not in theirs}
        return {
            name: text
            for name, text in texts.items()
            if (text or name in _MEANINGFUL_WHEN_BLANK)
            and text.lower() != str(cls.model_fields[name].default).lower()
        }

    def with_inputs(
        self, given: Mapping[str, str], unread: tuple[BackportError, ...] = ()
    ) -> "Settings":
        own = {
            name: value.get_secret_value() if isinstance(value, SecretStr) else value
            for name, value in self
        }
        combined = load_settings({**own, **given})
        combined._unread = (*self._unread, *unread)
        return combined

    def options(self, repo: str) -> Config:
        for name in (*BRANCH_LISTS, "docs_paths"):
            self._read(name, inputs.refuse_shell_globs)
        rules = self._read("label_map", read_label_map) or LabelMap()
        targets, picking = self._targets(repo, rules), self._picking()
        return Config(
            targets=targets,
            picking=picking,
            templates=Templates(self.branch_name, self.pull_title, self.pull_description),
            finish=self._finish(),
            chores=self._chores(),
            source_number=self._read("source_pr_number", inputs.pull_number),
            dry_run=self.dry_run,
            fail_on_error=self.fail_on_error,
            model=self._model(picking),
            follow_up=self.follow_up,
            carry_prerequisites=self.prerequisites == "carry",
            audit=self._audit(),
            like_korthout=self.compatibility == "korthout",
            warnings=self._warnings(targets, rules),
            unread=self._unread,
        )

    def _model(self, picking: PickOptions) -> ModelService | None:
        key = self.resolver_key.get_secret_value()
        tokens = [token.get_secret_value() for token in (self.github_token, self.target_token)]
        service = read_model_service(
            self.resolver_url, self.resolver_model, key, tokens, INPUT_NAMES
        )
        return service if picking.resolve else None

    def _warnings(self, targets: TargetOptions, rules: LabelMap) -> tuple[str, ...]:
        doubts = [
            *doubts_about(vars(self), targets),
            *(("label_map", doubt) for doubt in rules.doubts),
            *(("experimental", d) for d in korthout.doubts_about_experiments(self.experimental)),
        ]
        return tuple(str(bad_input(name, doubt)) for name, doubt in doubts)

    def _branches(self, name: str) -> tuple[str, ...]:
        return inputs.branch_globs(getattr(self, name))

    def _read(self, name: str, parse: Callable[[str], T], text: str = "") -> T | None:
        text = text or getattr(self, name)
        try:
            return parse(text) if text else None
        except ValueError as error:
            raise bad_input(name, str(error)) from None

    def _targets(self, repo: str, rules: LabelMap) -> TargetOptions:
        built_in = unquoted(self.label_pattern).lower() == "auto"
        flags = 0 if self.compatibility == "korthout" else re.IGNORECASE
        read_pattern = partial(inputs.label_pattern, flags=flags)
        downstream = korthout.downstream(self.experimental, repo)
        repository = self._read("target_repository", inputs.repository) or (
            downstream and self._read("experimental", inputs.repository, downstream)
        )
        supported = self._branches("supported_branches")
        if self.and_newer and not supported:
            raise bad_input("and_newer", "needs `supported_branches`, to know which are newer.")
        return TargetOptions(
            built_in_labels=built_in,
            label_pattern=None if built_in else self._read("label_pattern", read_pattern),
            label_map=rules.labels,
            milestone_map=rules.milestones,
            supported=supported,
            and_newer=self.and_newer,
            skip_labels=inputs.phrases(self.skip_label),
            branches=self._branches("target_branches"),
            source_branches=self._branches("source_branches"),
            done_label=self.done_label,
            failed_label=self.failed_label,
            pending_label=self.pending_label,
            repository=repository or "",
            allow_public=self.allow_public_target,
        )

    def _picking(self) -> PickOptions:
        for name in ("git_committer_name", "git_committer_email"):
            if re.search(r"[<>\n]", getattr(self, name)):
                raise bad_input(name, "must be one line with no `<` or `>`.")
        key = self.signing_key.get_secret_value()
        if key and (not re.match("-----BEGIN .*PRIVATE KEY-----", key) or "\n" not in key):
            raise bad_input("signing_key", "must be a whole SSH private key, with its line breaks.")
        resolution = korthout.conflict_resolution(self.experimental)
        return PickOptions(
            committer=Identity(self.git_committer_name, self.git_committer_email),
            signoff=self.signoff,
            signing_key=key and f"{key}\n",
            from_head=self.cherry_picking == "pull_request_head",
            merge_commits=self.merge_commits,
            ignore_line_ends=self.cherry_picking_merge_mode == "whitespace_tolerant",
            resolve=self.resolve_conflicts and resolution != "fail",
            conflict_paths=self._read("conflict_paths", path_policies) or (),
            commit_markers=self.on_conflict == "draft" or resolution == "draft_commit_conflicts",
        )

    def _finish(self) -> FinishOptions:
        users, teams = inputs.reviewers(self.add_reviewers, self.add_team_reviewers)
        return FinishOptions(
            labels=inputs.phrases(self.add_labels),
            copy_labels=self._read("copy_labels_pattern", inputs.labels_to_copy),
            copy_milestone=self.copy_milestone,
            copy_assignees=self.copy_assignees,
            assign_author=self.add_author_as_assignee,
            reviewers=users,
            teams=teams,
            copy_requested_reviewers=self.copy_requested_reviewers,
            copy_all_reviewers=self.copy_all_reviewers,
            author_reviews=self.add_author_as_reviewer,
            auto_merge=self.auto_merge_method if self.auto_merge_enabled else None,
        )

    def _audit(self) -> AuditOptions:
        title = " ".join(unquoted(self.audit_issue).split())
        if len(title) > _MAX_TITLE:
            raise bad_input(
                "audit_issue", f"is a title, and takes {_MAX_TITLE} characters at most."
            )
        if title.lower() == "true":
            raise bad_input("audit_issue", "is the issue's title, such as `Backport dashboard`.")
        return AuditOptions(
            enabled=self.audit,
            branches=self._branches("audit_branches") or self._branches("supported_branches"),
            issue_title="" if title.lower() == "false" else title,
            catch_up=self.catch_up,
        )

    def _chores(self) -> ChoreOptions:
        if self.docs_preview_url and not re.fullmatch(r"https?://\S+", self.docs_preview_url):
            raise bad_input("docs_preview_url", "must be an address that starts with `https://`.")
        return ChoreOptions(
            preview=self.preview,
            suggest_repairs=self.suggest_repairs,
            default_labels=inputs.phrases(self.default_labels),
            nudge_conflicts=self.nudge_conflicts,
            nudge_failed_checks=self.nudge_failed_checks,
            docs_preview_url=self.docs_preview_url,
            docs_paths=inputs.path_globs(self.docs_paths),
            welcome=self.welcome_comment,
        )


class _GivenSettings(Settings):
    @classmethod
    def settings_customise_sources(cls, *_: Any, **sources: Any) -> Any:
        return (sources["init_settings"],)  # and not the environment


def load_settings(given: Mapping[str, Any] | None = None) -> Settings:
    """The inputs that are given, or else those in the environment."""
    try:
        return Settings() if given is None else _GivenSettings(**given)
    except ValidationError as error:
        first = error.errors()[0]
        expected = first.get("ctx", {}).get("expected", "'true' or 'false'")
        allowed = expected.removeprefix("'', ").replace("'", "`")
        raise bad_input(
            str(first["loc"][0]), f"must be {allowed}, not {code(first['input'])}."
        ) from None


def step_config(
    repo: str,
    branches: Callable[[], Collection[str]],
    workflows: Callable[[], Mapping[str, bytes]] | None,
    dispatched: Collection[str],
) -> Config:
    """The running step's. Only an audit gives the project's `workflows`.

    What a person `dispatched` was never YAML, so a number there means what it says.
    """
    settings = load_settings()
    if workflows:
        from backport.config.workflows import audit_settings  # few runs need YAML

        settings = audit_settings(settings, workflows, os.environ)
    doubtful = {name: value for name, value in settings if value not in dispatched}
    exact = exact_branches(doubtful, branches)
    return (settings.with_inputs(exact) if exact else settings).options(repo)


def config_from(given: Mapping[str, Any], repo: str) -> Config:
    return load_settings(given).options(repo)


def exact_branches(
    given: Mapping[str, Any], branches: Callable[[], Collection[str]]
) -> dict[str, str]:
    """New values for the inputs that are one number, which may have lost zeros on its way here."""
    exact = {}
    for name in BRANCH_LISTS:
        if not inputs.is_printed_number(number := given.get(name, "")):
            continue
        meant = sorted(each for each in branches() if inputs.as_the_runner_passes(each) == number)
        if len(meant) > 1:
            raise bad_input(
                name,
                f"is the number {number}, which YAML makes of each of {codes(meant)}. Quote it, "
                f'as in `"{meant[-1]}"`. For {code(number)} itself, write `refs/heads/{number}`.',
            )
        if meant:
            exact[name] = f"refs/heads/{meant[0]}"
    return exact
