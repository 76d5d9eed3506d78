name: Backport
on:
  pull_request_target:
    types: [opened, reopened, synchronize, labeled, unlabeled, closed]
  issue_comment:
    types: [created]
permissions: {}
jobs:
  backport:
    if: >-
      contains(github.event.comment.body, '/backport') ||
      (github.event_name == 'pull_request_target' &&
      (github.event.action == 'closed' || github.event.action == 'unlabeled' ||
      github.event.pull_request.base.ref != github.event.repository.default_branch ||
      contains(toJSON(github.event.pull_request.labels.*.name), 'backport')))
    runs-on: ubuntu-latest
    permissions:
      contents: write
      issues: write
      pull-requests: write
    steps:
      - uses: OWNER/backport@v1
