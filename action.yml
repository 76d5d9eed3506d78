name: Backport Merged Pull Requests
description: >-
  Cherry-picks merged pull requests to release branches, opens the backports, and explains any
  conflict.
branding:
  icon: git-pull-request
  color: green

inputs:
  github_token:
    description: Pushes, opens pull requests and comments. Use an App token to have checks run.
    default: ${{ github.token }}

  # Which pull requests, and where to
  label_pattern:
    description: >-
      A regular expression whose first group is the target branch. `auto` is the built-in
      spellings, such as `backport 1.x`; empty turns them off.
    default: auto
  label_map:
    description: >-
      Rules such as `(\d+\.\d+)-backport -> release/v$1`, one a line. A branch may be a glob. A
      rule that starts with `milestone:` reads the milestone's title.
  supported_branches:
    description: The branches that take backports, as names or globs. `!` excludes. Unset, any branch.
  and_newer:
    description: A request for a branch also asks for each newer one in `supported_branches`.
    default: "false"
  skip_label:
    description: Labels that each veto every backport. Empty for none.
    default: backport-skip
  target_branches:
    description: Targets that need no label, as names or globs.
  source_branches:
    description: Globs for the base branches to act on.
  source_pr_number:
    description: The pull request to backport, in place of the event's.
  target_repository:
    description: Another repository to send backports to, as `owner/name`.
  target_token:
    description: The token for `target_repository`, if it is not `github_token`.
  allow_public_target:
    description: Lets a private repository backport to a public one.
    default: "false"

  # The commits
  resolve_conflicts:
    description: Proposes a resolution, as a draft, when every conflict can be settled.
    default: "true"
  resolver_url:
    description: A chat completions API to send the conflicts that nothing else resolves to.
  resolver_model:
    description: The model to ask at `resolver_url`.
  resolver_key:
    description: The key for `resolver_url`, if it needs one. It cannot be GitHub's token.
  conflict_paths:
    description: "Your own answer where a file conflicts, a rule a line: `GLOB -> keep-target`, `take-source` or `union`, then an optional note."
  on_conflict:
    description: "`comment` explains a conflict; `draft` also opens a draft with the markers."
    default: comment
  prerequisites:
    description: "`name` lists the pull requests that a conflict needs; `carry` also backports them."
    default: name
  git_committer_name:
    description: The committer's name. Authors are kept.
    default: github-actions[bot]
  git_committer_email:
    description: The committer's email address.
    default: github-actions[bot]@users.noreply.github.com
  signoff:
    description: Adds the committer's `Signed-off-by`.
    default: "false"
  signing_key:
    description: An SSH private key, with no passphrase, to sign the commits with.
  cherry_picking:
    description: "`auto` carries what landed; `pull_request_head` the pull request's own commits."
    default: auto
  cherry_picking_merge_mode:
    description: "`default`, or `whitespace_tolerant` to ignore differences at the ends of lines."
    default: default
  merge_commits:
    description: For merge commits inside a pull request, `auto`, `fail` or `skip`.
    default: auto

  # The backport
  branch_name:
    description: Template for the backport's branch.
    default: backport-${pull_number}-to-${target_branch}
  pull_title:
    description: Template for the backport's title.
    default: "[Backport ${target_branch}] ${pull_title}"
  pull_description:
    description: Template for the backport's body.
    default: "Backport of #${pull_number} to `${target_branch}`."
  add_labels:
    description: Labels for the backport.
  copy_labels_pattern:
    description: A regular expression for the source's labels to copy.
  copy_milestone:
    description: Copies the source's milestone.
    default: "false"
  copy_assignees:
    description: Copies the source's assignees.
    default: "false"
  add_author_as_assignee:
    description: Assigns the source's author.
    default: "false"
  add_reviewers:
    description: Users to ask for a review.
  add_team_reviewers:
    description: Teams to ask for a review.
  copy_requested_reviewers:
    description: Asks those whose review of the source is still requested.
    default: "false"
  copy_all_reviewers:
    description: Asks them, and those who reviewed the source.
    default: "false"
  add_author_as_reviewer:
    description: Asks the source's author for a review.
    default: "false"
  auto_merge_enabled:
    description: Enables auto-merge on clean backports that someone with write permission asked for.
    default: "false"
  auto_merge_method:
    description: "`merge`, `squash` or `rebase`."
    default: merge

  # The run
  done_label:
    description: A label for the source when a target succeeds. Takes `${target_branch}`.
  failed_label:
    description: A label for the source while a target has failed. Takes `${target_branch}`.
  pending_label:
    description: A label for the source while a backport is open. Takes `${target_branch}`.
  follow_up:
    description: When a release branch moves, retries waiting backports and refreshes stale ones.
    default: "true"
  suggest_repairs:
    description: Comments when a merge repairs a change that was backported, and is not asked for there.
    default: "true"
  fail_on_error:
    description: Fails the job on a conflict or an error.
    default: "true"
  dry_run:
    description: Writes the report to the job summary and changes nothing.
    default: "false"

  # Release day
  audit:
    description: On a schedule, a dispatch, a release or a tag, shows what each release branch still lacks.
    default: "false"
  audit_branches:
    description: The branches to audit, as names or globs. Unset, `supported_branches`, or else those that were asked for lately.
  audit_issue:
    description: The title of an issue to keep the audit's dashboard in.
  catch_up:
    description: After an audit, opens the backports that are missing and refreshes stale ones.
    default: "false"

  # Before the merge
  preview:
    description: Tells an open, labelled pull request whether it would apply.
    default: "true"
  default_labels:
    description: Labels for a new pull request to the default branch that has no backport label.
  nudge_conflicts:
    description: Asks authors to rebase a pull request that conflicts with its base.
    default: "false"
  nudge_failed_checks:
    description: Tells authors which checks failed.
    default: "false"
  docs_preview_url:
    description: Template for a documentation preview's address, with `${pull_number}`.
  docs_paths:
    description: Globs for the files that make a documentation preview worth a link.
    default: docs/**
  welcome_comment:
    description: Template for a comment on each new pull request.

  # For workflows written for korthout/backport-action
  compatibility:
    description: "`korthout` restores that action's defaults, triggers, outputs and exit codes."
    default: none
  experimental:
    description: JSON with `conflict_resolution`, `downstream_repo` and `downstream_owner`.
  comment_style:
    description: Accepted, and changes nothing.
  github_workspace:
    description: Accepted, and changes nothing.

outputs:
  created_pull_numbers:
    description: The numbers of the pull requests that this run opened, between spaces.
  was_successful:
    description: "`true` if every target succeeded, else `false`."
  was_successful_by_target:
    description: A line for each target, such as `1.x=true`.
  outstanding:
    description: After an audit, how many backports have neither arrived nor been skipped, or `unknown`.
  suggested:
    description: After an audit, how many changes nobody asked for but a branch may need, or `unknown`.

runs:
  using: docker
  image: Dockerfile
