time: '2026-01-01T00:00:51Z'
pulls:
- number: 41
  head: topic-0
  base: main
  title: Fix the pool
  author: contributor
  state: closed
  labels:
  - backport 1.x
  - done
  events:
  - - labeled
    - backport 1.x
    - maintainer
    - '2026-01-01T00:00:44Z'
  - - labeled
    - done
    - github-actions[bot]
    - '2026-01-01T00:00:49Z'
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
  closed_at: '2026-01-01T00:00:46Z'
  created_at: '2026-01-01T00:00:42Z'
  updated_at: '2026-01-01T00:00:50Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ✅ Arrived. Already present as 7d945aac2a: a cherry-pick line links the two commits. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"present","by_label":true,"status":"arrived","labels":["backport 1.x"]} -->

      <!-- backport:end v1 -->
    id: 1002
    created_at: '2026-01-01T00:00:47Z'
    updated_at: '2026-01-01T00:00:48Z'
    reactions: !!set {}
issues: []
git:
  refs: |
    update refs/heads/1.x 7d945aac2ac7c4a0058fd54cc2b3f6a669882e70
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/main ffad36f17c1fbc6de51be08990844228750bb56b
    update refs/pull/41/head 6ac7c25b0a6fe7f75c6718ef183e854b593f5516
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
    ChkDhXLy04ECqWWpOUCBzLy0fC4A6p8RJ54ReJyFjEFKBDEQRfc5RZaKIKlUp5KCQTyCV0hVKkyj
    Pd2ECHp7Bx106d+8z4P/5zDzFZRrpYoYuXWRCMgBtOWcMalgSZQtFXZHHXaZnq7OILIxowUVqwKs
    AqlRo4SdiQiXwK6+z/M+/A2nHz7bR92ON3vUfXvykMN3MPuHACG4q93WOW34v3b6rf+M3cs+pl+n
    c3d6tjE+/bHqqzXfx77dDn3vtSF1yApdlJolEAuFOZRlibHkFEQSyb37Ao4/VnmpBHicMzQwMDMx
    UcjLL0kt1iupKGFYM8P8bMSeiRuaK5X2OduW9t02UzExhCgqyM/P0cvMy2QoyGeu+yE354tpVcZ7
    lmW88WJ/VksCAN0TG9usBnicMzQwMDMxUQhzDQr29PdjODaXW/bfp3PJvAlhfQdubZ5xhV+32RCi
    JC+/JLVYr6SihGHNDPOzEXsmbmiuVNrnbFvad9tMxQSqqCA/P0cvMy+TQev+dMWMSvdww8muKfc/
    XFx6K0bXBACmTipWtw54nDXOsQ2AMAADwT5TMELsQICBKJCi7F+iyE/13enHO59NZaw4acmeHElP
    zuRK7kSV4ghISIISlsCEJjjhGc//F57xjGc84xnPeMZrtXzeh0DVrAZ4nDM0MDAzMVEIcw0K9vT3
    Y7BU/HPsROfioAqOjg+1vQ2xfS3vfhtClOTll6QW65VUlDCsmWF+NmLPxA3NlUr7nG1L+26bqZhA
    FRXk5+foZeZlMhTkM9f9kJvzxbQq4z3LMt54sT+rJQHcCyqMNHicM9Sr4AIAAkwA4qwGeJwzNDAw
    MzFRCHMNCvb092OIzmztcPva8SL52A39Pd8MPj1YuzXAEKIkL78ktVivpKKEYc0M87MReyZuaK5U
    2udsW9p320zFBKqoID8/Ry8zL5NB6/50xYxK93DDya4p9z9cXHorRtcEACOVK/P5Ac7KioiSspzk
    AamwLhj6VhtVm+jLeJzLyZkQIVKQz1z3Q27OF9OqjPcsy3jjxf6slgQAimcKzfkBocmqajMp37sh
    OQHNd3Ncs4Vn5Yl4nMvJmRAhUpDPXPdDbs4X06qM9yzLeOPF/qyWBACKZwrN/QRss+Ep6ZPgy+qx
    nLFdbWU/lmY0CXicu8l4k1G3pCg1VSEpJdEk1djE3NLIxNDYxNQy2cLELM3EwsQy2cDE0NTSItnS
    wMTYIDVtom4so9nEbhshMwVtA0MDAy4u/4LUPAUjvQouAFHjFGtkEXyIM5cCQ/tTykQoAZQW9ssR
    PA==
