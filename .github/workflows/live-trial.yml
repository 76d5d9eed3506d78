# Tries this commit's Action on real GitHub, on throwaway branches. CONTRIBUTING.md describes it.
name: Live trial

on:
  workflow_dispatch:
    inputs:
      old_branch:
        description: A branch whose workflow files differ from this one's (default, an older commit)

permissions: {}

env:
  TRIAL: trial-${{ github.run_id }}-${{ github.run_attempt }}
  GH_TOKEN: ${{ github.token }}

jobs:
  trial:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write # Push and delete the throwaway branches.
      pull-requests: write # Open, merge and close their pull requests.
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: true # The script pushes.
      - id: prepare
        name: Merge a pull request, beside an old branch and one that clashes
        env:
          OLD_BRANCH: ${{ inputs.old_branch }}
        run: python3 scripts/live_trial.py prepare "$OLD_BRANCH" >> "$GITHUB_OUTPUT"
      - id: first
        name: Backport it
        uses: ./ # zizmor: ignore[self-repository]
        with:
          source_pr_number: ${{ steps.prepare.outputs.source }}
          target_branches: ${{ env.TRIAL }}/old ${{ env.TRIAL }}/clash
          resolve_conflicts: false
          fail_on_error: false
      - name: Check the backport and the conflict, and merge the backport
        env:
          SOURCE: ${{ steps.prepare.outputs.source }}
          CREATED: ${{ steps.first.outputs.created_pull_numbers }}
        run: python3 scripts/live_trial.py opened "$SOURCE" "$CREATED"
      - id: second
        name: Ask again
        uses: ./ # zizmor: ignore[self-repository]
        with:
          source_pr_number: ${{ steps.prepare.outputs.source }}
          target_branches: ${{ env.TRIAL }}/old
          fail_on_error: false # The other branch still conflicts.
      - name: Check that it has arrived, and that nothing was doubled
        env:
          SOURCE: ${{ steps.prepare.outputs.source }}
          CREATED: ${{ steps.second.outputs.created_pull_numbers }}
        run: python3 scripts/live_trial.py arrived "$SOURCE" "$CREATED"
      - name: Close the pull requests and delete the branches
        if: always()
        run: python3 scripts/live_trial.py clean
