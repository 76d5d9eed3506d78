# No step here checks out or runs a pull request's code. Keep it that way.
name: Backport and chores
on:
  pull_request_target:
    types: [opened, reopened, synchronize, labeled, unlabeled, milestoned, demilestoned, closed]
  push:
    branches: [main, "*.x"]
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
        description: The pull request to backport
        required: true
      target_branches:
        description: Where to, besides the branches that its labels name
permissions: {}
jobs:
  backport:
    # The runner fetches the image for every job, so sort out what we can before one starts.
    if: >-
      (github.event_name != 'issue_comment' || contains(github.event.comment.body, '/backport')) &&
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
          label_map: |
            backport-all -> 1.x 2.x
            milestone: v(\d+)\..* -> $1.x
          on_conflict: draft
          add_author_as_reviewer: true
          auto_merge_enabled: true
          done_label: backported ${target_branch}
          pending_label: backport-pending ${target_branch}
          failed_label: backport-failed ${target_branch}
          default_labels: backport 2.x
          nudge_conflicts: true
          nudge_failed_checks: true
          docs_preview_url: https://pr-${pull_number}.docs.example.com
          docs_paths: docs/**
          welcome_comment: Thanks, @${pull_author}! A maintainer will take a look soon.
