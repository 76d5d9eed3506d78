name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          # The oldest we support; the image check covers the image's own.
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
        with:
          init-shell: none
          generate-run-shell: false
      # sudo would reset PATH, hiding this Python, micromamba and the runner's own Node.js.
      - run: sudo env "PATH=$PATH" CI=true bash .ci/run

  # .ci/run builds with buildah on a bootstrapped base; users' runners do it this way.
  docker:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
        buildkit: ["0", "1"]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: docker build .
        env:
          DOCKER_BUILDKIT: ${{ matrix.buildkit }}
