time: '2026-01-01T00:05:14Z'
pulls:
- number: 41
  head: topic-0
  base: main
  title: Fix the pool
  author: contributor
  state: closed
  labels:
  - backport 1.x
  events:
  - - labeled
    - backport 1.x
    - maintainer
    - '2026-01-01T00:05:07Z'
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
  closed_at: '2026-01-01T00:05:09Z'
  created_at: '2026-01-01T00:05:05Z'
  updated_at: '2026-01-01T00:05:09Z'
  comments:
  - author: maintainer
    body: /backport skip 1.x too risky
    id: 1027
    created_at: '2026-01-01T00:05:10Z'
    updated_at: '2026-01-01T00:05:11Z'
    reactions: !!set
      '+1': null
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ⏭️ Skipped by `maintainer`: `too risky`. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"closed","by_label":true,"status":"skipped","labels":["backport 1.x"]} -->

      <!-- backport:end v1 -->
    id: 1028
    created_at: '2026-01-01T00:05:12Z'
    updated_at: '2026-01-01T00:05:13Z'
    reactions: !!set {}
issues: []
git:
  refs: |
    update refs/heads/1.x 6cb3e129e993e0cbeab19cb15d6d653f96663409
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/main ffad36f17c1fbc6de51be08990844228750bb56b
    update refs/pull/41/head 6ac7c25b0a6fe7f75c6718ef183e854b593f5516
  pack: |
    UEFDSwAAAAIAAAARlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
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
    lfY525b23TZTMTGEKCrIz8/Ry8zLZCjIZ677ITfni2lVxnuWZbzxYn9WSwIA3RMb27cOeJw1zrEN
    gDAAA8E+UzBC7ECAgSiQouxfoshP9d3pxzufTWWsOGnJnhxJT87kSu5EleIISEiCEpbAhCY44RnP
    /xee8YxnPOMZz3jGa7V83odA1awGeJwzNDAwMzFRCHMNCvb092OwVPxz7ETn4qAKjo4Ptb0NsX0t
    734bQpTk5ZekFuuVVJQwrJlhfjZiz8QNzZVK+5xtS/tum6mYQBUV5Ofn6GXmZTIU5DPX/ZCb88W0
    KuM9yzLeeLE/qyUB3AsqjDR4nDPUq+ACAAJMAOKsBnicMzQwMDMxUQhzDQr29PdjiM5s7XD72vEi
    +dgN/T3fDD49WLs1wBCiJC+/JLVYr6SihGHNDPOzEXsmbmiuVNrnbFvad9tMxQSqqCA/P0cvMy+T
    Qev+dMWMSvdww8muKfc/XFx6K0bXBAAjlSvz+QHOyoqIkrKc5AGpsC4Y+lYbVZvoy3icy8mZECFS
    kM9c90NuzhfTqoz3LMt448X+rJYEAIpnCs2sBnicMzQwMDMxUQhzDQr29PdjODaXW/bfp3PJvAlh
    fQdubZ5xhV+32RCiJC+/JLVYr6SihGHNDPOzEXsmbmiuVNrnbFvad9tMxQSqqCA/P0cvMy+ToSCf
    ue6H3JwvplUZ71mW8caL/VktCQClwCnF/QRss+Ep6ZPgy+qxnLFdbWU/lmY0CXicu8l4k1G3pCg1
    VSEpJdEk1djE3NLIxNDYxNQy2cLELM3EwsQy2cDE0NTSItnSwMTYIDVtom4so9nEbhshMwVtA0MD
    Ay4u/4LUPAUjvQouAFHjFGslQkr5kV69yleMTBJpOeTAv4KtTQ==
