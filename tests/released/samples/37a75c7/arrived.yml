time: '2026-01-01T00:00:41Z'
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
    - '2026-01-01T00:00:20Z'
  - - labeled
    - pending
    - github-actions[bot]
    - '2026-01-01T00:00:33Z'
  - - unlabeled
    - pending
    - github-actions[bot]
    - '2026-01-01T00:00:37Z'
  - - labeled
    - done
    - github-actions[bot]
    - '2026-01-01T00:00:39Z'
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
  closed_at: '2026-01-01T00:00:22Z'
  created_at: '2026-01-01T00:00:18Z'
  updated_at: '2026-01-01T00:00:40Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ✅ Arrived. Merged in #42. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"merged","by_label":true,"branch":"backport-41-to-1.x","pull":42,"status":"arrived","labels":["backport 1.x"]} -->

      <!-- backport:end v1 -->
    id: 1001
    created_at: '2026-01-01T00:00:31Z'
    updated_at: '2026-01-01T00:00:36Z'
    reactions: !!set {}
- number: 42
  head: backport-41-to-1.x
  base: 1.x
  title: '[Backport 1.x] Fix the pool'
  body: |-
    Backport of #41 to `1.x`.

    <!-- backport:pull v1 {"source":"acme/app#41","author":"contributor","repo":"acme/app","target":"1.x","kind":"clean","onto":"6cb3e129e993e0cbeab19cb15d6d653f96663409","head":"08a2e12c158d83caa0dfe9bcfe096f00d2c8feeb","finished":["labels","auto-merge"]} -->
  author: github-actions[bot]
  state: closed
  labels:
  - ported
  events:
  - - labeled
    - ported
    - github-actions[bot]
    - '2026-01-01T00:00:26Z'
  - - auto_merge_enabled
    - null
    - github-actions[bot]
    - '2026-01-01T00:00:28Z'
  auto_merge: merge
  auto_merge_by: github-actions[bot]
  mergeable:
  - true
  head_sha: 08a2e12c158d83caa0dfe9bcfe096f00d2c8feeb
  base_sha: 6cb3e129e993e0cbeab19cb15d6d653f96663409
  commits:
  - 08a2e12c158d83caa0dfe9bcfe096f00d2c8feeb
  merge_commit: 4075d918a7e17036e278b74299705fadfce32720
  landed:
  - 4075d918a7e17036e278b74299705fadfce32720
  before_merge: 6cb3e129e993e0cbeab19cb15d6d653f96663409
  closed_at: '2026-01-01T00:00:35Z'
  created_at: '2026-01-01T00:00:23Z'
  updated_at: '2026-01-01T00:00:35Z'
issues: []
git:
  refs: |
    update refs/heads/1.x 4075d918a7e17036e278b74299705fadfce32720
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/main ffad36f17c1fbc6de51be08990844228750bb56b
    update refs/pull/41/head 6ac7c25b0a6fe7f75c6718ef183e854b593f5516
    update refs/pull/42/head 08a2e12c158d83caa0dfe9bcfe096f00d2c8feeb
  pack: |
    UEFDSwAAAAIAAAAUmhR4nG2OwWrDMBBE7/qKhV4SSo1WsiQLQsmpP1F60Eqr2tS2jKJA8vc1TXvr
    XB48hmFaZYaA0Ydgg9bKp0ykUHuJMTnntImkB2Mdm8GLLVReG9jdMSrP3muWkTgQ+khokk3W6Oyt
    tbqXXoRrG0uFX5wePPMtLNvMXSzLK6CTP9EIzxKlFLtdpta4wufUxiu9hNimsl7eqbQPOP0jz9cL
    10u3lsrbfO8ejb91v59XUtl9fY8Qb9MN2siwlTLD4anHoxCHOHKtd9im+MUJci0LPG5AziFpm9FF
    zBRtYoPEcvBeDn2v1OCMJDKWjuIbFIJmCZYKeJwrKUpNVbAwsEwySzVJTjU3sTAwTzMxMEpMA/IS
    U80t0yyNU8xMTE0MjC3TkrkSS0sy8osUoJQNhHZIrUjMLchJ1UvOz7VTMDQ3gABTBW0DQwMDLqBo
    bmZJSWqRAoJlA2cS0MwVXJJYVMIFAN5nMyW3A3iciy7Iz8+J5SrOrEpVsFWw4OKKLkotKaqM5crJ
    zM0sAQoZA4Vy8tOBAqllqTlAgcy8tHwuAOtDESuWDnichYxBCsIwEEX3OcXsBZlJkzSCiDfwDNPJ
    lBZsWmKUHt+iokv/5n0e/F+LKih2HJC6BtVb6g/ixSXLEhIix55DL0LUOrNw0VwBWWKMmw7JOfJt
    5CYpq21EMG1PyM6jC2T4Xoe5wAfHN8+68rRcdS/zdAJq8RWLsENCNJudxlq1wK8dv/XP2FwWzVAH
    haxrhYeW2zhn8wSU9kb2NHicM9Kr4AIAAlAA45IPeJyFi0EKwjAQRfc5xYAbRZBM0yQdEBEXXkJc
    TNIpFq0pIUKPb1HRpX/zHg9+ySLAGInZsTEVtV0IFRrSGFvvvbExmMY6L7YhNXKWewE3N8GKhMiI
    jkE4IMWAtnWts6Yj55ypNSl+lEvK8MH2zb1MPIw32cQ07AC9fq1GWGvUWs116EuRDD/bfvXPWZ0O
    HK9jygVwM53h2E9QLgJjSjdYLupqpZ6Vv0jpNXicy0utKOECAAYZAcqTDnichYtBCsIwEEX3OcWA
    G0WQTNI0CRRx5T0y0ykttKaECD2+oqJL/+Y9HvxaRICFU0ghREMmsjQaUyRtBMOQXIvkXCQJTGpN
    RW4VjDjTeC9MZFCLodSzx35gbPvW20C2tVE7VOlex1zgg+7Ni2xpWWc5cV7OgF6/ZhGOGrVWz7pM
    tUqBn3Vf/XNW12mDOgqsOc+w3zV4UA/dAESE+QL/rTbxfB+8beUb4ImQhEIodQu1a3ice8z4iHFC
    J5OR6cRuaxkjUwVtA0MDAy6u4JLUAgVDhfw0hZL8gsxkXQMuAAcHC8z/BC5SR37LshDiutxx38Ft
    ZzizY5BReJx7xniTUbekKDVVITXZItkyJdnU0jgx2cTCzNjYwMggydLA0MDcNMnIwiAp0dA8yTLV
    0HCibgwTkOy2FjY0VNAGyhtwcfkXpOYpGOpVcAEAlz0VP7cDeJyLLsjPz4nlKs6sSlWwVTDh4oou
    Si0pqozlysnMzSwBChkDhXLy04ECqWWpOUCBzLy0fC4A6p8RJ6kEeJwzNDAwMzFRyMsvSS3WK6ko
    YVgzw/xsxJ6JG5orlfY525b23TZTMTGEKCrIz8/Ry8zLZCjIZ677ITfni2lVxnuWZbzxYn9WSwIA
    3RMb26wGeJwzNDAwMzFRCHMNCvb092M4Npdb9t+nc8m8CWF9B25tnnGFX7fZEKIkL78ktVivpKKE
    Yc0M87MReyZuaK5U2udsW9p320zFBKqoID8/Ry8zL5NB6/50xYxK93DDya4p9z9cXHorRtcEAKZO
    Kla3DnicNc6xDYAwAAPBPlMwQuxAgIEokKLsX6LIT/Xd6cc7n01lrDhpyZ4cSU/O5EruRJXiCEhI
    ghKWwIQmOOEZz/8XnvGMZzzjGc94xmu1fN6HQNWsBnicMzQwMDMxUQhzDQr29PdjsFT8c+xE5+Kg
    Co6OD7W9DbF9Le9+G0KU5OWXpBbrlVSUMKyZYX42Ys/EDc2VSvucbUv7bpupmEAVFeTn5+hl5mUy
    FOQz1/2Qm/PFtCrjPcsy3nixP6slAdwLKow0eJwz1KvgAgACTADirAZ4nDM0MDAzMVEIcw0K9vT3
    Y4jObO1w+9rxIvnYDf093ww+PVi7NcAQoiQvvyS1WK+kooRhzQzzsxF7Jm5orlTa52xb2nfbTMUE
    qqggPz9HLzMvk0Hr/nTFjEr3cMPJrin3P1xceitG1wQAI5Ur8/kBzsqKiJKynOQBqbAuGPpWG1Wb
    6Mt4nMvJmRAhUpDPXPdDbs4X06qM9yzLeOPF/qyWBACKZwrN+QGhyapqMynfuyE5Ac13c1yzhWfl
    iXicy8mZECFSkM9c90NuzhfTqoz3LMt448X+rJYEAIpnCs39BGyz4Snpk+DL6rGcsV1tZT+WZjQJ
    eJy7yXiTUbekKDVVISkl0STV2MTc0sjE0NjE1DLZwsQszcTCxDLZwMTQ1NIi2dLAxNggNW2ibiyj
    2cRuGyEzBW0DQwMDLi7/gtQ8BSO9Ci4AUeMUa3XEvU73IfhGgvldhoUViMfsZ+4Z
