# Refuses to release a branch while a backport is outstanding, or while it may need a change that
# nobody has asked for. A release made with the default token starts no other workflow: if one must
# run on the tag or the release, give the last step an App's token.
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
      latest:
        description: Mark it as the latest release
        type: boolean
        default: false
      despite_suggestions:
        description: Release it although the audit suggests other changes
        type: boolean
        default: false
permissions: {}
jobs:
  tag:
    runs-on: ubuntu-latest
    permissions:
      contents: write
      issues: read
      pull-requests: read
    steps:
      # It takes the label settings from your backport workflow.
      - id: audit
        uses: OWNER/backport@v1
        with:
          audit: true
          audit_branches: ${{ inputs.branch }}
      - name: Refuse while anything is outstanding or suggested
        if: >-
          steps.audit.outputs.outstanding != '0' ||
          steps.audit.outputs.suggested != '0' && !inputs.despite_suggestions
        run: |
          echo "::error::Some changes are outstanding or suggested. The job summary lists them."
          exit 1
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ inputs.branch }}
          fetch-depth: 0
          persist-credentials: false
      # GitHub's own notes would credit each backport to the bot that opened it.
      - name: Write the notes since the branch's last tag, and release
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ inputs.tag }}
          LATEST: ${{ inputs.latest }}
        run: |
          pipx install git+https://github.com/OWNER/backport@v1
          last=$(git describe --tags --abbrev=0)
          backport notes "$last..HEAD" --markdown > "$RUNNER_TEMP/notes.md"
          gh release create "$TAG" --target "$(git rev-parse HEAD)" --latest="$LATEST" \
            --notes-file "$RUNNER_TEMP/notes.md"
