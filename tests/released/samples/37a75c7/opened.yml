time: '2026-01-01T00:00:17Z'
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
    - '2026-01-01T00:00:02Z'
  - - labeled
    - pending
    - github-actions[bot]
    - '2026-01-01T00:00:15Z'
  mergeable:
  - true
  head_sha: 6ac7c25b0a6fe7f75c6718ef183e854b593f5516
  base_sha: 2e52477ecbb210e2badc71dfc16d6738b3639051
  commits:
  - 6ac7c25b0a6fe7f75c6718ef183e854b593f5516
  merge_commit: ffad36f17c1fbc6de51be08990844228750bb56b
  landed:
  - ffad36f17c1fbc6de51be08990844228750bb56b
  before_merge: 2e52477ecbb210e2badc71dfc16d6738b3639051
  closed_at: '2026-01-01T00:00:04Z'
  created_at: '2026-01-01T00:00:00Z'
  updated_at: '2026-01-01T00:00:16Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ✅ #42 is open. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"open","by_label":true,"branch":"backport-41-to-1.x","pull":42,"no_checks":true,"status":"open","labels":["backport 1.x"],"head":"89dbce8252"} -->

      <!-- backport:end v1 -->

      ---

      Checks will not start by themselves on a pull request opened with the default token. Approve them there, or [set up an App token](https://docs.github.com/en/apps/creating-github-apps/authenticating-with-a-github-app/making-authenticated-api-requests-with-a-github-app-in-a-github-actions-workflow).
    id: 1000
    created_at: '2026-01-01T00:00:13Z'
    updated_at: '2026-01-01T00:00:14Z'
    reactions: !!set {}
- number: 42
  head: backport-41-to-1.x
  base: 1.x
  title: '[Backport 1.x] Fix the pool'
  body: |-
    Backport of #41 to `1.x`.

    <!-- backport:pull v1 {"source":"acme/app#41","author":"contributor","repo":"acme/app","target":"1.x","kind":"clean","onto":"6cb3e129e993e0cbeab19cb15d6d653f96663409","head":"89dbce82524ca75aaa6e55bcf6b925b64bc7bded","finished":["labels","auto-merge"]} -->
  author: github-actions[bot]
  state: open
  labels:
  - ported
  events:
  - - labeled
    - ported
    - github-actions[bot]
    - '2026-01-01T00:00:08Z'
  - - auto_merge_enabled
    - null
    - github-actions[bot]
    - '2026-01-01T00:00:10Z'
  auto_merge: merge
  auto_merge_by: github-actions[bot]
  mergeable:
  - true
  head_sha: 89dbce82524ca75aaa6e55bcf6b925b64bc7bded
  base_sha: 6cb3e129e993e0cbeab19cb15d6d653f96663409
  commits:
  - 89dbce82524ca75aaa6e55bcf6b925b64bc7bded
  created_at: '2026-01-01T00:00:05Z'
  updated_at: '2026-01-01T00:00:12Z'
issues: []
git:
  refs: |
    update refs/heads/1.x 6cb3e129e993e0cbeab19cb15d6d653f96663409
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/backport-41-to-1.x 89dbce82524ca75aaa6e55bcf6b925b64bc7bded
    update refs/heads/main ffad36f17c1fbc6de51be08990844228750bb56b
    update refs/pull/41/head 6ac7c25b0a6fe7f75c6718ef183e854b593f5516
    update refs/pull/42/head 89dbce82524ca75aaa6e55bcf6b925b64bc7bded
  pack: |
    UEFDSwAAAAIAAAATlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJbcDeJyLLsjPz4nlKs6sSlWwVbDg4oouSi0pqozlysnMzSwBChkDhXLy04EC
    qWWpOUCBzLy0fC4A60MRK5YOeJyFjEEKwjAQRfc5xewFmUmTNIKIN/AM08mUFmxaYpQe36KiS//m
    fR78X4sqKHYckLoG1VvqD+LFJcsSEiLHnkMvQtQ6s3DRXAFZYoybDsk58m3kJimrbUQwbU/IzqML
    ZPheh7nAB8c3z7rytFx1L/N0AmrxFYuwQ0I0m53GWrXArx2/9c/YXBbNUAeFrGuFh5bbOGfzBJT2
    RvY0eJwz0qvgAgACUADjNXicy0utKOECAAYZAcqTDnichYtBCsIwEEX3OcWAG0WQTNI0CRRx5T0y
    0ykttKaECD2+oqJL/+Y9HvxaRICFU0ghREMmsjQaUyRtBMOQXIvkXCQJTGpNRW4VjDjTeC9MZFCL
    odSzx35gbPvW20C2tVE7VOlex1zgg+7Ni2xpWWc5cV7OgF6/ZhGOGrVWz7pMtUqBn3Vf/XNW12mD
    OgqsOc+w3zV4UA/dAESE+QL/rTbxfB+8beUb4ImQhEIodQu1a3ice8z4iHFCJ5OR6cRuaxkjUwVt
    A0MDAy6u4JLUAgVDhfw0hZL8gsxkXQMuAAcHC8z/BC5SR37LshDiutxx38FtZzizY5BReJx7xniT
    UbekKDVVITXZItkyJdnU0jgx2cTCzNjYwMggydLA0MDcNMnIwiAp0dA8yTLV0HCibgwTkOy2FjY0
    VNAGyhtwcfkXpOYpGOpVcAEAlz0VP7cDeJyLLsjPz4nlKs6sSlWwVTDh4oouSi0pqozlysnMzSwB
    ChkDhXLy04ECqWWpOUCBzLy0fC4A6p8RJ6kEeJwzNDAwMzFRyMsvSS3WK6koYVgzw/xsxJ6JG5or
    lfY525b23TZTMTGEKCrIz8/Ry8zLZCjIZ677ITfni2lVxnuWZbzxYn9WSwIA3RMb25oUeJxtjs1q
    wzAQhO96ioVeEkqNfizJC6Hk1JcoPWilVW1qW0ZRIHn7mqa9dS4ffAzDtMoMQUUMwQVjNKZMpJVB
    qWLy3hsbyQzWebYDii1UXhu43bHSyIiGZSQOpDCSssklZ01G55zpJYpwbWOp8IvTg2e+hWWbuYtl
    eQXl5U+MgmeppBS7XabWuMLn1MYrvYTYprJe3qm0Dzj9I8/XC9dLt5bK23zvHo2/ddzPa6n7fX2P
    EG/TDdrIsJUyw+GpV0chDnHkWu+wTfGLE+RaFnjcgJxDMi4rH1Wm6BJbRSwHRDn0vdaDt5LIOjqK
    bxO+ZgesBnicMzQwMDMxUQhzDQr29PdjODaXW/bfp3PJvAlhfQdubZ5xhV+32RCiJC+/JLVYr6Si
    hGHNDPOzEXsmbmiuVNrnbFvad9tMxQSqqCA/P0cvMy+TQev+dMWMSvdww8muKfc/XFx6K0bXBACm
    TipWtw54nDXOsQ2AMAADwT5TMELsQICBKJCi7F+iyE/13enHO59NZaw4acmeHElPzuRK7kSV4ghI
    SIISlsCEJjjhGc//F57xjGc84xnPeMZrtXzeh0DVrAZ4nDM0MDAzMVEIcw0K9vT3Y7BU/HPsROfi
    oAqOjg+1vQ2xfS3vfhtClOTll6QW65VUlDCsmWF+NmLPxA3NlUr7nG1L+26bqZhAFRXk5+foZeZl
    MhTkM9f9kJvzxbQq4z3LMt54sT+rJQHcCyqMNHicM9Sr4AIAAkwA4qwGeJwzNDAwMzFRCHMNCvb0
    92OIzmztcPva8SL52A39Pd8MPj1YuzXAEKIkL78ktVivpKKEYc0M87MReyZuaK5U2udsW9p320zF
    BKqoID8/Ry8zL5NB6/50xYxK93DDya4p9z9cXHorRtcEACOVK/P5Ac7KioiSspzkAamwLhj6VhtV
    m+jLeJzLyZkQIVKQz1z3Q27OF9OqjPcsy3jjxf6slgQAimcKzfkBocmqajMp37shOQHNd3Ncs4Vn
    5Yl4nMvJmRAhUpDPXPdDbs4X06qM9yzLeOPF/qyWBACKZwrN/QRss+Ep6ZPgy+qxnLFdbWU/lmY0
    CXicu8l4k1G3pCg1VSEpJdEk1djE3NLIxNDYxNQy2cLELM3EwsQy2cDE0NTSItnSwMTYIDVtom4s
    o9nEbhshMwVtA0MDAy4u/4LUPAUjvQouAFHjFGsVHYzo4X88UfkQ2B5X1YQyiEOatw==
