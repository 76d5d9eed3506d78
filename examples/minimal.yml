name: Backport
on:
  pull_request_target:
    types: [opened, synchronize, labeled, unlabeled, closed]
permissions: {}
jobs:
  backport:
    if: >-
      github.event.pull_request.merged || github.event.action == 'unlabeled' ||
      contains(toJSON(github.event.pull_request.labels.*.name), 'backport')
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: OWNER/backport@v1
