# For a backport workflow that has no audit of its own, such as push-only.yml. Keeps a dashboard of
# what each release branch lacks, and opens the backports that no event did.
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
      # It takes the label settings and the templates from your backport workflow.
      - uses: OWNER/backport@v1
        with:
          audit: true
          audit_branches: "*.x"
          audit_issue: Backport dashboard
          catch_up: true
