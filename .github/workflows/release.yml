# CONTRIBUTING.md describes the process.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions: {}

concurrency: release-${{ github.ref }}

jobs:
  plan:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      contents: read
    outputs:
      pending: ${{ steps.plan.outputs.pending }}
      image: ${{ steps.plan.outputs.image }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          # By commit: checkout refuses a tag that has moved, as ours has on a rerun.
          ref: ${{ github.sha }}
          persist-credentials: true # The script reads the remote's tags.
      - id: plan
        run: python3 scripts/release.py plan "$GITHUB_REF_NAME" "$GITHUB_REPOSITORY" >> "$GITHUB_OUTPUT"

  checks:
    needs: plan
    if: needs.plan.outputs.pending == 'true'
    permissions:
      contents: read
    # actionlint rejects the `$/` form that zizmor prefers.
    uses: ./.github/workflows/ci.yml # zizmor: ignore[self-repository]

  image:
    needs: [plan, checks]
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
      packages: write # Push the image.
      id-token: write # Sign its provenance.
      attestations: write # Store that signature.
    env:
      NAME: ${{ needs.plan.outputs.image }}
    outputs:
      image: ${{ needs.plan.outputs.image }}@${{ steps.build.outputs.digest }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: docker/setup-qemu-action@96fe6ef7f33517b61c61be40b68a1882f3264fb8 # v4.2.0
        with:
          platforms: arm64
          cache-image: false
      - uses: docker/setup-buildx-action@37fe631027851001ddb9b187196cc803df7f5f0e # v4.3.0
        with:
          cache-binary: false
      - name: Log in
        env:
          TOKEN: ${{ github.token }}
        run: docker login "${NAME%%/*}" --username "$GITHUB_ACTOR" --password-stdin <<< "$TOKEN"
      - name: Build and push
        id: build
        run: |
          docker buildx build --push --platform linux/amd64,linux/arm64 --provenance mode=max \
            --tag "$NAME:$GITHUB_REF_NAME" \
            --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
            --label "org.opencontainers.image.revision=$GITHUB_SHA" \
            --metadata-file "$RUNNER_TEMP/build.json" .
          digest=$(jq --exit-status --raw-output '."containerimage.digest"' "$RUNNER_TEMP/build.json")
          echo "digest=$digest" >> "$GITHUB_OUTPUT"
      - uses: actions/attest@1e69f48acb82d1966a394da916b4c1698aa569d6 # v4.2.2
        with:
          subject-name: ${{ needs.plan.outputs.image }}
          subject-digest: ${{ steps.build.outputs.digest }}

  # With no login, as on users' runners: a private package must stop the release.
  pull:
    needs: image
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 10
    env:
      IMAGE: ${{ needs.image.outputs.image }}
    steps:
      - name: Pull and start the image
        run: |
          if ! docker pull "$IMAGE"; then
            echo "::error::Cannot pull $IMAGE. If the package is private, make it public and rerun the failed jobs."
            exit 1
          fi
          docker run --rm --workdir /app --entrypoint /opt/venv/bin/python "$IMAGE" \
            -c 'import backport, git, pydantic_settings, requests, ssl'

  publish:
    needs: [image, pull]
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      contents: write # Move the tags and the release branch.
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.sha }}
          persist-credentials: true # The script pushes.
      - run: python3 scripts/release.py publish "$GITHUB_REF_NAME" "$IMAGE"
        env:
          IMAGE: ${{ needs.image.outputs.image }}
