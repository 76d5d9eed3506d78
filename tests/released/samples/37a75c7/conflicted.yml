time: '2026-01-01T00:02:18Z'
pulls:
- number: 41
  head: topic-0
  base: main
  title: Fix the pool
  author: contributor
  state: closed
  labels:
  - backport 1.x
  - failed
  events:
  - - labeled
    - backport 1.x
    - maintainer
    - '2026-01-01T00:02:09Z'
  - - labeled
    - failed
    - github-actions[bot]
    - '2026-01-01T00:02:14Z'
  mergeable:
  - true
  head_sha: 203ec6369d0417e587d94a81a9549d6ea0ac68ed
  base_sha: 2e52477ecbb210e2badc71dfc16d6738b3639051
  commits:
  - 203ec6369d0417e587d94a81a9549d6ea0ac68ed
  merge_commit: ad018ab5f0dcc8d1f9475cf765002414ffbacf4e
  landed:
  - ad018ab5f0dcc8d1f9475cf765002414ffbacf4e
  before_merge: 2e52477ecbb210e2badc71dfc16d6738b3639051
  closed_at: '2026-01-01T00:02:11Z'
  created_at: '2026-01-01T00:02:07Z'
  updated_at: '2026-01-01T00:02:15Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ❌ Conflicted in 1 file. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"failed","by_label":true,"failed":true,"status":"conflicted","labels":["backport 1.x"],"paths":["pool.ini"],"digest":"0524fa2eca59"} -->

      #### `1.x`

      Finish it in your clone with this, which stops at the conflict:

      ```shell
      backport pick 41 --to 1.x
      ```

      Then fix the files and run `backport continue`. To get the command, run `pipx install .` in a clone of this action's repository.

      Commit ad018ab5f0 (`Fix the pool (#41)`) conflicts with `1.x`:

      `pool.ini`: No resolution is proposed: both sides changed the same lines.

      ```diff
      @@ The change makes this edit @@
        1  [pool]
      - 2  size = 4
      + 2  size = 8
      #           ^
        3

      @@ But 1.x has this @@
        1  [pool]
      ! 2  size = 2
      #           ^ the change expected: 4
        3
      ```

      Where the difference comes from:

      - `pool.ini`: `1.x` made its own change to it in 7275f46818 (`Change files`).

      <details><summary>With git alone</summary>

      To stop at this conflict in your own clone:

      ```bash
      git fetch $SERVER/acme/app.git ad018ab5f0dcc8d1f9475cf765002414ffbacf4e &&
      git fetch $SERVER/acme/app.git refs/heads/1.x &&
      if git rev-list --ignore-missing refs/heads/backport-41-to-1.x --not FETCH_HEAD -- | grep -q .; then
        echo 'You have a branch of this name already, with other commits.'; false
      fi &&
      git switch --no-track -C backport-41-to-1.x FETCH_HEAD &&
      git -c merge.directoryRenames=true cherry-pick -x ad018ab5f0dcc8d1f9475cf765002414ffbacf4e
      ```

      Fix the files, `git add` any new ones, then run this:

      ```bash
      if git diff-index -p HEAD | grep -E '^\+(<{7}|>{7}) '; then
        echo 'Remove these conflict markers first.'; false
      fi &&
      git add --update &&
      git commit --allow-empty --no-edit --cleanup=strip &&
      git push $SERVER/acme/app.git HEAD:refs/heads/backport-41-to-1.x
      ```

      Then [open the pull request]($SERVER/acme/app/compare/1.x...backport-41-to-1.x?expand=1). If you may not push here, run `git push origin backport-41-to-1.x`, where `origin` is your fork, and open a pull request from there to `1.x`.

      </details>

      <!-- backport:end v1 -->
    id: 1012
    created_at: '2026-01-01T00:02:12Z'
    updated_at: '2026-01-01T00:02:13Z'
    reactions: !!set {}
  - author: github-actions[bot]
    body: |-
      <!-- backport:note v1 unfinished-0-6e2bdcfdbb -->
      @maintainer, the backport to `1.x` needs a person. The report above says why, and what to do.
    id: 1013
    created_at: '2026-01-01T00:02:16Z'
    updated_at: '2026-01-01T00:02:17Z'
    reactions: !!set {}
issues: []
git:
  refs: |
    update refs/heads/1.x 7275f46818aee925676d0f129571ff775065e14e
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/main ad018ab5f0dcc8d1f9475cf765002414ffbacf4e
    update refs/pull/41/head 203ec6369d0417e587d94a81a9549d6ea0ac68ed
  pack: |
    UEFDSwAAAAIAAAAUlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJZMOeJyFi0EKwjAQRfc5xYAbRZBM0jQJFHHlPTLTKS20poQIPb6iokv/5j0e
    /FpEgIVTSCFEQyayNBpTJG0Ew5Bci+RcJAlMak1FbhWMONN4L0xkUIuh1LPHfmBs+9bbQLa1UTtU
    6V7HXOCD7s2LbGlZZzlxXs6AXr9mHRw1aq2edZlqlQI/677656yu0wZ1FFhznmG/a/CgHt7URIz5
    Aq0BirXw3MjR+Udc92UAJBT/us9OeJx7zPiIcUInk5HlxG5rGSNLBW0DQwMDLq7gktQCBUOF/DSF
    kvyCzGRdAy4AB/cL1LcDeJyLLsjPz4nlKs6sSlWwVbDg4oouSi0pqozlysnMzSwBChkDhXLy04EC
    qWWpOUCBzLy0fC4A60MRK5YOeJyFjEEKwjAQRfc5xewFmUmTNIKIN/AM08mUFmxaYpQe36KiS//m
    fR78X4sqKHYckLoG1VvqD+LFJcsSEiLHnkMvQtQ6s3DRXAFZYoybDsk58m3kJimrbUQwbU/IzqML
    ZPheh7nAB8c3z7rytFx1L/N0AmrxFYuwQ0I0m53GWrXArx2/9c/YXBbNUAeFrGuFh5bbOGfzBJT2
    RvY0eJwz0qvgAgACUADjrAZ4nDM0MDAzMVEIcw0K9vT3Yzg2l1v236dzybwJYX0Hbm2ecYVft9kQ
    oiQvvyS1WK+kooRhzQzzsxF7Jm5orlTa52xb2nfbTMUEqqggPz9HLzMvkyFLLrYiqtiy/Og+q8PJ
    Yt1MXwQ1lQGaxyh+NXicy0utKOECAAYZAcq3A3iciy7Iz8+J5SrOrEpVsFUw4uKKLkotKaqM5crJ
    zM0sAQoZA4Vy8tOBAqllqTlAgcy8tHwuAOpNESX/BC5SR37LshDiutxx38FtZzizY5BReJx7xniT
    UbekKDVVITXZItkyJdnU0jgx2cTCzNjYwMggydLA0MDcNMnIwiAp0dA8yTLV0HCibgwTkOy2FjY0
    VNAGyhtwcfkXpOYpGOpVcAEAlz0VP7cDeJyLLsjPz4nlKs6sSlWwVTDh4oouSi0pqozlysnMzSwB
    ChkDhXLy04ECqWWpOUCBzLy0fC4A6p8RJ50NeJyFi0sKAjEQBfc5Re8F6Xw6mYCI4Ek6mY4zMD9i
    BI+vqOjSt6mi4LUqAkQYyHAI7LrUd6SzNToUYkfemSycTZJSktq4ytLA52RFmygxWsGchJOOOWnq
    fe/Jlui9tw6j4lsb1gofHN48yZ3nbZJ9Xucj6ICvGQc71IjqWeexNanws8NX/5zVeeDlIlDGSa7q
    AfKjQ1ipBHicMzQwMDMxUcjLL0kt1iupKGFYM8P8bMSeiRuaK5X2OduW9t02UzExhCgqyM/P0cvM
    y2QoyGeu+yE354tpVcZ7lmW88WJ/VksCAN0TG9u3DnicNc6xDYAwAAPBPlMwQuxAgIEokKLsX6LI
    T/Xd6cc7n01lrDhpyZ4cSU/O5EruRJXiCEhIghKWwIQmOOEZz/8XnvGMZzzjGc94xmu1fN6HQNWs
    BnicMzQwMDMxUQhzDQr29PdjsFT8c+xE5+KgCo6OD7W9DbF9Le9+G0KU5OWXpBbrlVSUMKyZYX42
    Ys/EDc2VSvucbUv7bpupmEAVFeTn5+hl5mUyFOQz1/2Qm/PFtCrjPcsy3nixP6slAdwLKow0eJwz
    1KvgAgACTADirAZ4nDM0MDAzMVEIcw0K9vT3Y4jObO1w+9rxIvnYDf093ww+PVi7NcAQoiQvvyS1
    WK+kooRhzQzzsxF7Jm5orlTa52xb2nfbTMUEqqggPz9HLzMvk0Hr/nTFjEr3cMPJrin3P1xceitG
    1wQAI5Ur8/kBzsqKiJKynOQBqbAuGPpWG1Wb6Mt4nMvJmRAhUpDPXPdDbs4X06qM9yzLeOPF/qyW
    BACKZwrN+QFVB1Kneki9hRwyF/WkVkLOrCvv+3icy8mZECFSkM9c90NuzhfTqoz3LMt448X+rJYE
    AIpnCs39BGyz4Snpk+DL6rGcsV1tZT+WZjQJeJy7yXiTUbekKDVVISkl0STV2MTc0sjE0NjE1DLZ
    wsQszcTCxDLZwMTQ1NIi2dLAxNggNW2ibiyj2cRuGyEzBW0DQwMDLi7/gtQ8BSO9Ci4AUeMUa8Ei
    071tPYFtty78aeENKAjKdMzk
