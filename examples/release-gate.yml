# Refuses to tag a branch until everything that was asked for there has arrived or was skipped.
name: Tag a release
on:
  workflow_dispatch:
    inputs:
      branch:
        description: The release branch
        required: true
      tag:
        description: The tag to make
        required: true
permissions: {}
jobs:
  tag:
    runs-on: ubuntu-latest
    permissions:
      contents: write
      issues: read
      pull-requests: read
    steps:
      - id: audit
        uses: OWNER/backport@v1
        with:
          audit: true
          audit_branches: ${{ inputs.branch }}
      - name: Refuse while anything is outstanding
        if: steps.audit.outputs.outstanding != '0'
        run: |
          echo "::error::Some backports are outstanding. The job summary lists them."
          exit 1
      - name: Tag
        env:
          GH_TOKEN: ${{ github.token }}
          BRANCH: ${{ inputs.branch }}
          TAG: ${{ inputs.tag }}
        run: gh release create "$TAG" --repo "$GITHUB_REPOSITORY" --target "$BRANCH" --generate-notes
