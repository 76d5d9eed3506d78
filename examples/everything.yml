# No step here checks out or runs a pull request's code. Keep it that way.
name: Backport and chores
on:
  pull_request_target:
    types: [opened, reopened, synchronize, labeled, unlabeled, milestoned, demilestoned, closed]
  push:
    branches: [main, "*.x", "!backport-*"]
  issue_comment:
    types: [created]
  workflow_run:
    workflows: [CI]
    types: [completed]
  check_run:
    types: [completed]
  status:
  schedule:
    - cron: "17 */6 * * *"
  workflow_dispatch:
    inputs:
      source_pr_number:
        description: The pull request to backport, or nothing for only an audit
      target_branches:
        description: Where to, besides the branches that its labels name
permissions: {}
jobs:
  backport:
    # The runner fetches the image for every job, so sort out what we can before one starts.
    if: >-
      (!github.event.comment || github.event.issue.pull_request &&
      contains(github.event.comment.body, '/backport') &&
      !startsWith(github.event.comment.body, '<!-- backport:')) &&
      (!github.event.label || github.event.pull_request.merged ||
      contains(github.event.label.name, 'backport')) &&
      !(github.event.pull_request.state == 'open' && github.event.sender.type == 'Bot' &&
      github.event.sender.login == github.event.pull_request.user.login &&
      contains(github.event.pull_request.body, '<!-- backport:pull')) &&
      github.event.workflow_run.conclusion != 'success' &&
      github.event.check_run.conclusion != 'success' &&
      github.event.state != 'success' && github.event.state != 'pending'
    runs-on: ubuntu-latest
    permissions:
      contents: write
      issues: write
      pull-requests: write
    steps:
      - uses: OWNER/backport@v1
        with:
          source_pr_number: ${{ inputs.source_pr_number }}
          target_branches: ${{ inputs.target_branches }}
          supported_branches: "*.x"
          label_map: |
            backport-all -> 1.x 2.x
            milestone: v(\d+)\..* -> $1.x
          on_conflict: draft
          add_author_as_reviewer: true
          auto_merge_enabled: true
          done_label: backported ${target_branch}
          pending_label: backport-pending ${target_branch}
          failed_label: backport-failed ${target_branch}
          audit: true
          audit_issue: Backport dashboard
          catch_up: true
          default_labels: backport 2.x
          nudge_conflicts: true
          nudge_failed_checks: true
          docs_preview_url: https://pr-${pull_number}.docs.example.com
          docs_paths: docs/**
          welcome_comment: Thanks, @${pull_author}! A maintainer will take a look soon.
