# Needs no Actions policy, and works for pull requests from forks. Label before you merge;
# for a label added later, rerun the push's job.
name: Backport
on:
  push:
    branches: [main]
permissions: {}
jobs:
  backport:
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: OWNER/backport@v1
