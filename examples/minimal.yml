name: Backport
on:
  pull_request_target:
    types: [opened, reopened, synchronize, labeled, unlabeled, milestoned, demilestoned, closed]
  push:
    branches: [main, "*.x", "!backport-*"]
  issue_comment:
    types: [created]
  schedule:
    - cron: "43 5 * * *"
  workflow_dispatch:
permissions: {}
jobs:
  backport:
    # Passes over comments with no command, other labels on open pull requests, and our own doing.
    if: >-
      (!github.event.comment || github.event.issue.pull_request &&
      contains(github.event.comment.body, '/backport') &&
      !startsWith(github.event.comment.body, '<!-- backport:')) &&
      (!github.event.label || github.event.pull_request.merged ||
      contains(github.event.label.name, 'backport')) &&
      !(github.event.pull_request.state == 'open' && github.event.sender.type == 'Bot' &&
      github.event.sender.login == github.event.pull_request.user.login &&
      contains(github.event.pull_request.body, '<!-- backport:pull'))
    runs-on: ubuntu-latest
    permissions:
      contents: write
      issues: write
      pull-requests: write
    steps:
      - uses: OWNER/backport@v1
        with:
          audit: true
          audit_issue: Backport dashboard
          catch_up: true
