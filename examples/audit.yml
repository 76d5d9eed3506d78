# Keeps a dashboard of what each release branch lacks, and opens the backports that no event did.
name: Backport audit
on:
  schedule:
    - cron: "43 5 * * *"
  workflow_dispatch:
permissions: {}
jobs:
  audit:
    runs-on: ubuntu-latest
    permissions:
      contents: write
      issues: write
      pull-requests: write
    steps:
      # Give it the same inputs as your backport workflow, so that it reads the same labels.
      - uses: OWNER/backport@v1
        with:
          audit: true
          audit_branches: "*.x"
          audit_issue: Backport dashboard
          catch_up: true
