time: '2026-01-01T00:02:48Z'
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
  - pending
  events:
  - - labeled
    - backport 1.x
    - maintainer
    - '2026-01-01T00:02:32Z'
  - - labeled
    - failed
    - github-actions[bot]
    - '2026-01-01T00:02:43Z'
  - - labeled
    - pending
    - github-actions[bot]
    - '2026-01-01T00:02:44Z'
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
  closed_at: '2026-01-01T00:02:34Z'
  created_at: '2026-01-01T00:02:30Z'
  updated_at: '2026-01-01T00:02:45Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ❌ Conflicted. #42 is open with conflicts for a person to resolve. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"open","by_label":true,"failed":true,"branch":"backport-41-to-1.x","pull":42,"no_checks":true,"status":"conflicted","labels":["backport 1.x"],"head":"d81d781272","paths":["pool.ini"],"digest":"0524fa2eca59"} -->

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

      Check out the branch in any clone:

      ```bash
      git fetch $SERVER/acme/app.git refs/heads/backport-41-to-1.x &&
      if git rev-list --ignore-missing refs/heads/backport-41-to-1.x --not FETCH_HEAD -- | grep -q .; then
        echo 'You have a branch of this name already, with other commits.'; false
      fi &&
      git switch --no-track -C backport-41-to-1.x FETCH_HEAD
      ```

      Fix the files listed, `git add` any new ones, and run this:

      ```bash
      if git --no-pager grep -nE '^(<{7} the target|>{7} the change)' -- :/; then
        echo 'Remove these conflict markers first.'; false
      fi &&
      git commit --all --allow-empty -m 'Resolve the conflicts' &&
      git push $SERVER/acme/app.git HEAD:refs/heads/backport-41-to-1.x
      ```

      Then mark the draft as ready. If you may not push here, run `git push origin backport-41-to-1.x`, where `origin` is your fork, and open a pull request from there to `1.x`.

      </details>

      <!-- backport:end v1 -->

      ---

      Checks will not start by themselves on a pull request opened with the default token. Approve them there, or [set up an App token](https://docs.github.com/en/apps/creating-github-apps/authenticating-with-a-github-app/making-authenticated-api-requests-with-a-github-app-in-a-github-actions-workflow).
    id: 1016
    created_at: '2026-01-01T00:02:41Z'
    updated_at: '2026-01-01T00:02:42Z'
    reactions: !!set {}
  - author: github-actions[bot]
    body: |-
      <!-- backport:note v1 unfinished-0-6e2bdcfdbb -->
      @maintainer, the backport to `1.x` needs a person. The report above says why, and what to do.
    id: 1017
    created_at: '2026-01-01T00:02:46Z'
    updated_at: '2026-01-01T00:02:47Z'
    reactions: !!set {}
- number: 42
  head: backport-41-to-1.x
  base: 1.x
  title: '[Backport 1.x] Fix the pool'
  body: |-
    **Do not merge yet.** These conflicts are committed unresolved:

    - `pool.ini`: No resolution is proposed: both sides changed the same lines.

    Finish it in your clone with this, which stops at the conflict:

    ```shell
    backport pick 41 --to 1.x
    ```

    Then fix the files and run `backport continue`. To get the command, run `pipx install .` in a clone of this action's repository.

    <details><summary>With git alone</summary>

    Check out the branch in any clone:

    ```bash
    git fetch $SERVER/acme/app.git refs/heads/backport-41-to-1.x &&
    if git rev-list --ignore-missing refs/heads/backport-41-to-1.x --not FETCH_HEAD -- | grep -q .; then
      echo 'You have a branch of this name already, with other commits.'; false
    fi &&
    git switch --no-track -C backport-41-to-1.x FETCH_HEAD
    ```

    Fix the files listed, `git add` any new ones, and run this:

    ```bash
    if git --no-pager grep -nE '^(<{7} the target|>{7} the change)' -- :/; then
      echo 'Remove these conflict markers first.'; false
    fi &&
    git commit --all --allow-empty -m 'Resolve the conflicts' &&
    git push $SERVER/acme/app.git HEAD:refs/heads/backport-41-to-1.x
    ```

    Then mark the draft as ready. If you may not push here, run `git push origin backport-41-to-1.x`, where `origin` is your fork, and open a pull request from there to `1.x`.

    </details>

    Backport of #41 to `1.x`.

    <!-- backport:pull v1 {"source":"acme/app#41","author":"contributor","repo":"acme/app","target":"1.x","kind":"conflicts","onto":"7275f46818aee925676d0f129571ff775065e14e","head":"d81d781272b4a31270cd599976e2b1a5e8a38ac1","finished":["labels"]} -->
  author: github-actions[bot]
  draft: true
  state: open
  labels:
  - backport-conflict
  events:
  - - labeled
    - backport-conflict
    - github-actions[bot]
    - '2026-01-01T00:02:38Z'
  mergeable:
  - true
  head_sha: d81d781272b4a31270cd599976e2b1a5e8a38ac1
  base_sha: 7275f46818aee925676d0f129571ff775065e14e
  commits:
  - d81d781272b4a31270cd599976e2b1a5e8a38ac1
  created_at: '2026-01-01T00:02:35Z'
  updated_at: '2026-01-01T00:02:40Z'
issues: []
git:
  refs: |
    update refs/heads/1.x 7275f46818aee925676d0f129571ff775065e14e
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/backport-41-to-1.x d81d781272b4a31270cd599976e2b1a5e8a38ac1
    update refs/heads/main ad018ab5f0dcc8d1f9475cf765002414ffbacf4e
    update refs/pull/41/head 203ec6369d0417e587d94a81a9549d6ea0ac68ed
    update refs/pull/42/head d81d781272b4a31270cd599976e2b1a5e8a38ac1
  pack: |
    UEFDSwAAAAIAAAAXlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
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
    y2QoyGeu+yE354tpVcZ7lmW88WJ/VksCAN0TG9v5AVUHUqd6SL2FHDIX9aRWQs6sK+/7eJzLyZkQ
    IXJ1smFMbXpY8ovOe283ey1s+5O61QMAni8NJbcOeJw1zrENgDAAA8E+UzBC7ECAgSiQouxfoshP
    9d3pxzufTWWsOGnJnhxJT87kSu5EleIISEiCEpbAhCY44RnP/xee8YxnPOMZz3jGa7V83odA1awG
    eJwzNDAwMzFRCHMNCvb092OwVPxz7ETn4qAKjo4Ptb0NsX0t734bQpTk5ZekFuuVVJQwrJlhfjZi
    z8QNzZVK+5xtS/tum6mYQBUV5Ofn6GXmZTIU5DPX/ZCb88W0KuM9yzLeeLE/qyUB3AsqjDR4nDPU
    q+ACAAJMAOKsBnicMzQwMDMxUQhzDQr29PdjiM5s7XD72vEi+dgN/T3fDD49WLs1wBCiJC+/JLVY
    r6SihGHNDPOzEXsmbmiuVNrnbFvad9tMxQSqqCA/P0cvMy+TQev+dMWMSvdww8muKfc/XFx6K0bX
    BAAjlSvzsQl4nE3KQQ5AMBBG4f2cYs6AhQUuIl0gv2pSHamJhDi8RiPxll9ev4l4Q02OdQHrEC2U
    dneBWy7ozvGIWSLeZVqGYPEtFbW5D2rqcv+Z+giNpyHvVqfpKhN5sQlwwCdwYRZ6ABhjLQuaFHic
    bU/LasMwELzrKxZ6SSgNWkUPC0LJqT9RelhJq9rEjowsQ/L3dZv21jnMwDAMM60yA5H2IdlOaUts
    IhJnZBvQbaxSIH9EikoexUyVrw2cciZr22FHzF4Z62ySGZU3DnN2zkhrGDULWltfKvzK6aFnvtE0
    j3yIZXoFdPIHRwPPEqUUmzsNrXGFz6H1a3ih2IZyXd5DaR9w+sc8rwvX5XAtlefxfngk/tp9Z6yS
    +rt9gxBvww1azzCXMsLuSeNeiF3sudY7zEO8cIJcywSPGUBJbi+DyTLF2CXMXjsTs7NGSqVR5xwo
    Zs178QXpMGZY+QHOyoqIkrKc5AGpsC4Y+lYbVZvoy3icy8mZECFSkM9c90NuzhfTqoz3LMt448X+
    rJYEAIpnCs35AVUHUqd6SL2FHDIX9aRWQs6sK+/7eJzLyZkQIVKQz1z3Q27OF9OqjPcsy3jjxf6s
    lgQAimcKzf0EbLPhKemT4MvqsZyxXW1lP5ZmNAl4nLvJeJNRt6QoNVUhKSXRJNXYxNzSyMTQ2MTU
    MtnCxCzNxMLEMtnAxNDU0iLZ0sDE2CA1baJuLKPZxG4bITMFbQNDAwMuLv+C1DwFI70KLgBR4xRr
    MOUSelSOlyM5U0im9+/D0hsTB0o=
