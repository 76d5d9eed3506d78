time: '2026-01-01T00:05:42Z'
pulls:
- number: 41
  head: topic-0
  base: main
  title: Fix the pool
  author: contributor
  state: open
  labels:
  - backport 1.x
  - needs-rebase
  events:
  - - labeled
    - backport 1.x
    - github-actions[bot]
    - '2026-01-01T00:05:32Z'
  - - labeled
    - needs-rebase
    - github-actions[bot]
    - '2026-01-01T00:05:40Z'
  mergeable:
  - false
  head_sha: 6ac7c25b0a6fe7f75c6718ef183e854b593f5516
  base_sha: 2e52477ecbb210e2badc71dfc16d6738b3639051
  commits:
  - 6ac7c25b0a6fe7f75c6718ef183e854b593f5516
  created_at: '2026-01-01T00:05:27Z'
  updated_at: '2026-01-01T00:05:41Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:note v1 welcome -->
      Hello
    id: 1031
    created_at: '2026-01-01T00:05:30Z'
    updated_at: '2026-01-01T00:05:31Z'
    reactions: !!set {}
  - author: github-actions[bot]
    body: |-
      <!-- backport:note v1 default-labels -->
      Added `backport 1.x`, because pull requests to `main` are backported by default. To opt out, add `backport-skip` or remove the label.
    id: 1032
    created_at: '2026-01-01T00:05:34Z'
    updated_at: '2026-01-01T00:05:35Z'
    reactions: !!set {}
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backport preview

      | Target | Result |
      |---|---|
      | `1.x` | ✅ Would apply cleanly. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"preview","by_label":true} -->

      <!-- backport:end v1 -->
    id: 1033
    created_at: '2026-01-01T00:05:36Z'
    updated_at: '2026-01-01T00:05:37Z'
    reactions: !!set {}
  - author: github-actions[bot]
    body: |-
      <!-- backport:note v1 conflict -->
      @contributor, this pull request conflicts with `main`. Please rebase it. If you work in a fork, see [syncing a fork](https://docs.github.com/en/pull-requests/collaborating-with-pull-requests/working-with-forks/syncing-a-fork).
    id: 1034
    created_at: '2026-01-01T00:05:38Z'
    updated_at: '2026-01-01T00:05:39Z'
    reactions: !!set {}
issues: []
git:
  refs: |
    update refs/heads/1.x 6cb3e129e993e0cbeab19cb15d6d653f96663409
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/main 2e52477ecbb210e2badc71dfc16d6738b3639051
    update refs/heads/topic-0 6ac7c25b0a6fe7f75c6718ef183e854b593f5516
    update refs/pull/41/head 6ac7c25b0a6fe7f75c6718ef183e854b593f5516
  pack: |
    UEFDSwAAAAIAAAAQlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJbcDeJyLLsjPz4nlKs6sSlWwVbDg4oouSi0pqozlysnMzSwBChkDhXLy04EC
    qWWpOUCBzLy0fC4A60MRK5YOeJyFjEEKwjAQRfc5xewFmUmTNIKIN/AM08mUFmxaYpQe36KiS//m
    fR78X4sqKHYckLoG1VvqD+LFJcsSEiLHnkMvQtQ6s3DRXAFZYoybDsk58m3kJimrbUQwbU/IzqML
    ZPheh7nAB8c3z7rytFx1L/N0AmrxFYuwQ0I0m53GWrXArx2/9c/YXBbNUAeFrGuFh5bbOGfzBJT2
    RvY0eJwz0qvgAgACUADjNXicy0utKOECAAYZAcqSDnichYtLCgIxEAX3OUXvRenOTH4wiHfwBOme
    HhQcE0IEj6+o6NK3qaLg9aYKopJjjjFZtkl0RMqJ0SrFJTtP7FxijcKm5qbXDladHUNQYbaEajnP
    EmhehPzswxB58ENCRybf+qk0+GB686D3vNaL7qSse6CAr1kHGyRE86zruXdt8LPpq3/O5ti1AkFZ
    oJd6li2aB5i/RK3/BC5SR37LshDiutxx38FtZzizY5BReJx7xniTUbekKDVVITXZItkyJdnU0jgx
    2cTCzNjYwMggydLA0MDcNMnIwiAp0dA8yTLV0HCibgwTkOy2FjY0VNAGyhtwcfkXpOYpGOpVcAEA
    lz0VP7cDeJyLLsjPz4nlKs6sSlWwVTDh4oouSi0pqozlysnMzSwBChkDhXLy04ECqWWpOUCBzLy0
    fC4A6p8RJ6kEeJwzNDAwMzFRyMsvSS3WK6koYVgzw/xsxJ6JG5orlfY525b23TZTMTGEKCrIz8/R
    y8zLZCjIZ677ITfni2lVxnuWZbzxYn9WSwIA3RMb27cOeJw1zrENgDAAA8E+UzBC7ECAgSiQouxf
    oshP9d3pxzufTWWsOGnJnhxJT87kSu5EleIISEiCEpbAhCY44RnP/xee8YxnPOMZz3jGa7V83odA
    1awGeJwzNDAwMzFRCHMNCvb092OwVPxz7ETn4qAKjo4Ptb0NsX0t734bQpTk5ZekFuuVVJQwrJlh
    fjZiz8QNzZVK+5xtS/tum6mYQBUV5Ofn6GXmZTIU5DPX/ZCb88W0KuM9yzLeeLE/qyUB3AsqjDR4
    nDPUq+ACAAJMAOKsBnicMzQwMDMxUQhzDQr29PdjiM5s7XD72vEi+dgN/T3fDD49WLs1wBCiJC+/
    JLVYr6SihGHNDPOzEXsmbmiuVNrnbFvad9tMxQSqqCA/P0cvMy+TQev+dMWMSvdww8muKfc/XFx6
    K0bXBAAjlSvz+QHOyoqIkrKc5AGpsC4Y+lYbVZvoy3icy8mZECFSkM9c90NuzhfTqoz3LMt448X+
    rJYEAIpnCs2sBnicMzQwMDMxUQhzDQr29PdjODaXW/bfp3PJvAlhfQdubZ5xhV+32RCiJC+/JLVY
    r6SihGHNDPOzEXsmbmiuVNrnbFvad9tMxQSqqCA/P0cvMy+ToSCfue6H3JwvplUZ71mW8caL/Vkt
    CQClwCnF/QRss+Ep6ZPgy+qxnLFdbWU/lmY0CXicu8l4k1G3pCg1VSEpJdEk1djE3NLIxNDYxNQy
    2cLELM3EwsQy2cDE0NTSItnSwMTYIDVtom4so9nEbhshMwVtA0MDAy4u/4LUPAUjvQouAFHjFGuW
    i49T32BPeG71y0gTYm3iBs4dXw==
