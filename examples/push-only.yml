# Needs no Actions policy, and works for pull requests from forks. Label before you merge, and
# comment /backport for a label added later. It does not hear of a backport being closed.
name: Backport
on:
  push:
    # A push runs that branch's own copy of this file, so put it on the release branches too.
    branches: [main, "*.x", "!backport-*"]
  issue_comment:
    types: [created]
permissions: {}
jobs:
  backport:
    if: >-
      !github.event.comment || github.event.issue.pull_request &&
      contains(github.event.comment.body, '/backport') &&
      !startsWith(github.event.comment.body, '<!-- backport:')
    runs-on: ubuntu-latest
    permissions:
      contents: write
      issues: write
      pull-requests: write
    steps:
      - uses: OWNER/backport@v1
