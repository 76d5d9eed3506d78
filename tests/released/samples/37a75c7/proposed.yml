time: '2026-01-01T00:03:01Z'
pulls:
- number: 41
  head: topic-0
  base: main
  title: Fix the pool
  author: contributor
  state: closed
  labels:
  - backport 1.x
  - pending
  events:
  - - labeled
    - backport 1.x
    - maintainer
    - '2026-01-01T00:02:51Z'
  - - labeled
    - pending
    - github-actions[bot]
    - '2026-01-01T00:02:59Z'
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
  closed_at: '2026-01-01T00:02:53Z'
  created_at: '2026-01-01T00:02:49Z'
  updated_at: '2026-01-01T00:03:00Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ☑️ #42 is open with a proposed conflict resolution: review it. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"open","by_label":true,"branch":"backport-41-to-1.x","pull":42,"no_checks":true,"status":"open","labels":["backport 1.x"],"head":"e60b1d96c5"} -->

      #### `1.x`

      Commit ad018ab5f0 (`Fix the pool (#41)`) conflicts with `1.x`. Proposed, not tested:

      `pool.ini`: The two branches changed neighbouring lines, so both edits were kept.

      ```diff
      @@ The change makes this edit @@
        1  [pool]
      - 2  size = 4
      + 2  size = 8
      #           ^
        3

      @@ Proposed for 1.x @@
        1  [pool]
      - 2  size = 4
      + 2  size = 8
      #           ^
        3  legacy = yes
        4
      ```

      Where the difference comes from:

      - `pool.ini`: `1.x` made its own change to it in fa511b8448 (`Change files`).

      <!-- backport:end v1 -->

      ---

      Checks will not start by themselves on a pull request opened with the default token. Approve them there, or [set up an App token](https://docs.github.com/en/apps/creating-github-apps/authenticating-with-a-github-app/making-authenticated-api-requests-with-a-github-app-in-a-github-actions-workflow).
    id: 1018
    created_at: '2026-01-01T00:02:57Z'
    updated_at: '2026-01-01T00:02:58Z'
    reactions: !!set {}
- number: 42
  head: backport-41-to-1.x
  base: 1.x
  title: '[Backport 1.x] Fix the pool'
  body: |-
    **Review before merging.** This conflicted, and the resolution is not tested:

    `pool.ini`: The two branches changed neighbouring lines, so both edits were kept.

    ```diff
    @@ The change makes this edit @@
      1  [pool]
    - 2  size = 4
    + 2  size = 8
    #           ^
      3

    @@ Proposed for 1.x @@
      1  [pool]
    - 2  size = 4
    + 2  size = 8
    #           ^
      3  legacy = yes
      4
    ```

    Backport of #41 to `1.x`.

    <!-- backport:pull v1 {"source":"acme/app#41","author":"contributor","repo":"acme/app","target":"1.x","kind":"resolved","onto":"fa511b8448a5560400e00851bfee46727877556e","head":"e60b1d96c55b68e3e3108f6c2351f758529233fc","finished":[]} -->
  author: github-actions[bot]
  draft: true
  state: open
  mergeable:
  - true
  head_sha: e60b1d96c55b68e3e3108f6c2351f758529233fc
  base_sha: fa511b8448a5560400e00851bfee46727877556e
  commits:
  - e60b1d96c55b68e3e3108f6c2351f758529233fc
  created_at: '2026-01-01T00:02:54Z'
  updated_at: '2026-01-01T00:02:56Z'
issues: []
git:
  refs: |
    update refs/heads/1.x fa511b8448a5560400e00851bfee46727877556e
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/backport-41-to-1.x e60b1d96c55b68e3e3108f6c2351f758529233fc
    update refs/heads/main ad018ab5f0dcc8d1f9475cf765002414ffbacf4e
    update refs/pull/41/head 203ec6369d0417e587d94a81a9549d6ea0ac68ed
    update refs/pull/42/head e60b1d96c55b68e3e3108f6c2351f758529233fc
  pack: |
    UEFDSwAAAAIAAAAXlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJbQEeJyLLsjPz4nlKs6sSlWwVbDgyklNT0yuBDIrU4u5uKKLUkuKKmO5cjJz
    M0uAgsZAoZz8dKBAallqDlAgMy8tnwsA9DsVeJMOeJyFi0EKwjAQRfc5xYAbRZBM0jQJFHHlPTLT
    KS20poQIPb6iokv/5j0e/FpEgIVTSCFEQyayNBpTJG0Ew5Bci+RcJAlMak1FbhWMONN4L0xkUIuh
    1LPHfmBs+9bbQLa1UTtU6V7HXOCD7s2LbGlZZzlxXs6AXr9mHRw1aq2edZlqlQI/677656yu0wZ1
    FFhznmG/a/CgHt7URIz5Aq0BirXw3MjR+Udc92UAJBT/us9OeJx7zPiIcUInk5HlxG5rGSNLBW0D
    QwMDLq7gktQCBUOF/DSFkvyCzGRdAy4AB/cL1LcDeJyLLsjPz4nlKs6sSlWwVbDg4oouSi0pqozl
    ysnMzSwBChkDhXLy04ECqWWpOUCBzLy0fC4A60MRK5YOeJyFjEEKwjAQRfc5xewFmUmTNIKIN/AM
    08mUFmxaYpQe36KiS//mfR78X4sqKHYckLoG1VvqD+LFJcsSEiLHnkMvQtQ6s3DRXAFZYoybDsk5
    8m3kJimrbUQwbU/IzqMLZPheh7nAB8c3z7rytFx1L/N0AmrxFYuwQ0I0m53GWrXArx2/9c/YXBbN
    UAeFrGuFh5bbOGfzBJT2RvY0eJwz0qvgAgACUADjrAZ4nDM0MDAzMVEIcw0K9vT3Yzg2l1v236dz
    ybwJYX0Hbm2ecYVft9kQoiQvvyS1WK+kooRhzQzzsxF7Jm5orlTa52xb2nfbTMUEqqggPz9HLzMv
    k4GnO/ddQ9cxjzffGDOcFCblZwjWegIArH4pxDV4nMtLrSjhAgAGGQHK/wQuUkd+y7IQ4rrccd/B
    bWc4s2OQUXice8Z4k1G3pCg1VSE12SLZMiXZ1NI4MdnEwszY2MDIIMnSwNDA3DTJyMIgKdHQPMky
    1dBwom4ME5DsthY2NFTQBsobcHH5F6TmKRjqVXABAJc9FT+3A3iciy7Iz8+J5SrOrEpVsFUw4eKK
    LkotKaqM5crJzM0sAQoZA4Vy8tOBAqllqTlAgcy8tHwuAOqfESepBHicMzQwMDMxUcjLL0kt1iup
    KGFYM8P8bMSeiRuaK5X2OduW9t02UzExhCgqyM/P0cvMy2QoyGeu+yE354tpVcZ7lmW88WJ/VksC
    AN0TG9v5AVl/kmdyEqJnWNh83G6fURc6Qsv7eJzLyZkQITJLyWDV4SLb6coZ2+vVm0Tb7gpe/QkA
    heULNbQEeJyLLsjPz4nlKs6sSlWwVTDhyklNT0yuBDIrU4u5uKKLUkuKKmO5cjJzM0uAgsZAoZz8
    dKBAallqDlAgMy8tnwsA82MVdLcOeJw1zrENgDAAA8E+UzBC7ECAgSiQouxfoshP9d3pxzufTWWs
    OGnJnhxJT87kSu5EleIISEiCEpbAhCY44RnP/xee8YxnPOMZz3jGa7V83odA1awGeJwzNDAwMzFR
    CHMNCvb092OwVPxz7ETn4qAKjo4Ptb0NsX0t734bQpTk5ZekFuuVVJQwrJlhfjZiz8QNzZVK+5xt
    S/tum6mYQBUV5Ofn6GXmZTIU5DPX/ZCb88W0KuM9yzLeeLE/qyUB3AsqjDR4nDPUq+ACAAJMAOKs
    BnicMzQwMDMxUQhzDQr29PdjiM5s7XD72vEi+dgN/T3fDD49WLs1wBCiJC+/JLVYr6SihGHNDPOz
    EXsmbmiuVNrnbFvad9tMxQSqqCA/P0cvMy+TQev+dMWMSvdww8muKfc/XFx6K0bXBAAjlSvz+QHO
    yoqIkrKc5AGpsC4Y+lYbVZvoy3icy8mZECFSkM9c90NuzhfTqoz3LMt448X+rJYEAIpnCs2aFHic
    bY7LasMwEEX3+oqBbhJKzUjRyxBKVv2J0oUeo9rUtowsQ/L3FXW7690cOHe4TC1EoHqTeqGNEVy4
    RmWjNSEGTX1SnJuLkyL45NnqCi0VkmvWWymtU0qjRCREq7hPRFIbYawxrSDm9jrkAr+4HrzR3c3r
    RF3I8ytwgz+5KHhGjsiancdaqcDnWIfdv7hQx7xs7z7XD7j+I2/7RmXrllxonR7dcfG33lulBUrb
    1lsYexvvUAeCNecJTk+Snxk7hYFKecA6hi+KkEqe4XgDXERunVcJYwg28tRLo0IyWiEKyWVK3oUk
    6cy+AdnEZX/5AVl/kmdyEqJnWNh83G6fURc6Qsv7eJzLyZkQIVKQz1z3Q27OF9OqjPcsy3jjxf6s
    lgQAimcKzf0EbLPhKemT4MvqsZyxXW1lP5ZmNAl4nLvJeJNRt6QoNVUhKSXRJNXYxNzSyMTQ2MTU
    MtnCxCzNxMLEMtnAxNDU0iLZ0sDE2CA1baJuLKPZxG4bITMFbQNDAwMuLv+C1DwFI70KLgBR4xRr
    nQ14nIWLSwoCMRAF9zlF9oJ059OZgIjgSTpJjzMwP2IEj6+o6NK3qaLgtSqiY/CGgcSFRATMtjOC
    VIzDLIEM+OI7U3pUG1dZmqacrKCJEqMVyEk4YcwJfaFC3vaRiKyDqPjWhrXqDw5vnuTO8zbJPq/z
    UWOA14zTO0AA9azz2JpU/bPDV/+c1Xng5SK6Hye5qgdu70KY9MjntJAIEAsb9dNnaH5cqef4dZA=
