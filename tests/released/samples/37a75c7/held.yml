time: '2026-01-01T00:03:42Z'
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
    - '2026-01-01T00:03:29Z'
  - - labeled
    - pending
    - github-actions[bot]
    - '2026-01-01T00:03:40Z'
  mergeable:
  - true
  head_sha: b3fd7ff68805d991df3b9251674bf1c8aea0f744
  base_sha: 2e52477ecbb210e2badc71dfc16d6738b3639051
  commits:
  - b3fd7ff68805d991df3b9251674bf1c8aea0f744
  merge_commit: 0dab15440e2d824ab79a09a05f59c23364dc391b
  landed:
  - 0dab15440e2d824ab79a09a05f59c23364dc391b
  before_merge: 2e52477ecbb210e2badc71dfc16d6738b3639051
  closed_at: '2026-01-01T00:03:31Z'
  created_at: '2026-01-01T00:03:27Z'
  updated_at: '2026-01-01T00:03:41Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ✅ #42 is open. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"open","by_label":true,"branch":"backport-41-to-1.x","pull":42,"no_checks":true,"status":"open","labels":["backport 1.x"],"head":"3e158ae444"} -->

      #### `1.x`

      - ⚠️ Hidden Unicode: `greeting` line 1 adds U+202E.
      - ⚠️ Auto-merge stays off: the backport carries a warning.

      <!-- backport:end v1 -->

      ---

      Checks will not start by themselves on a pull request opened with the default token. Approve them there, or [set up an App token](https://docs.github.com/en/apps/creating-github-apps/authenticating-with-a-github-app/making-authenticated-api-requests-with-a-github-app-in-a-github-actions-workflow).
    id: 1021
    created_at: '2026-01-01T00:03:38Z'
    updated_at: '2026-01-01T00:03:39Z'
    reactions: !!set {}
- number: 42
  head: backport-41-to-1.x
  base: 1.x
  title: '[Backport 1.x] Fix the pool'
  body: |-
    - ⚠️ Hidden Unicode: `greeting` line 1 adds U+202E.

    Backport of #41 to `1.x`.

    <!-- backport:pull v1 {"source":"acme/app#41","author":"contributor","repo":"acme/app","target":"1.x","kind":"held","onto":"6cb3e129e993e0cbeab19cb15d6d653f96663409","head":"3e158ae44423b584bb10297b3603df1994995d4d","finished":["labels"]} -->
  author: github-actions[bot]
  state: open
  labels:
  - ported
  events:
  - - labeled
    - ported
    - github-actions[bot]
    - '2026-01-01T00:03:35Z'
  mergeable:
  - true
  head_sha: 3e158ae44423b584bb10297b3603df1994995d4d
  base_sha: 6cb3e129e993e0cbeab19cb15d6d653f96663409
  commits:
  - 3e158ae44423b584bb10297b3603df1994995d4d
  created_at: '2026-01-01T00:03:32Z'
  updated_at: '2026-01-01T00:03:37Z'
issues: []
git:
  refs: |
    update refs/heads/1.x 6cb3e129e993e0cbeab19cb15d6d653f96663409
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/backport-41-to-1.x 3e158ae44423b584bb10297b3603df1994995d4d
    update refs/heads/main 0dab15440e2d824ab79a09a05f59c23364dc391b
    update refs/pull/41/head b3fd7ff68805d991df3b9251674bf1c8aea0f744
    update refs/pull/42/head 3e158ae44423b584bb10297b3603df1994995d4d
  pack: |
    UEFDSwAAAAIAAAATlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJZMOeJyFi8sKwjAQRff5igE3iiAzSZtJoYgr/yOPKS20poQI/XxFRZfezTkc
    uLWIgG0GZzrhweLgObnYMGkjurNC0VuP7BI7h2r1RW4VtLS6YZYYgiYUHXyKTGmIZJNl44KxpsOW
    lL/XMRf4oH/zIptf1llOMS9nIMbXDMERCVE96zLVKgV+1n/1z1ldpw3qKLDmPMN+19BBPQA0MEOt
    lg54nIWMQQrCMBBF9znF7AWZSZM0gog38AzTyZQWbFpilB7foqJL/+Z9HvxfiyoodhyQugbVW+oP
    4sUlyxISIseeQy9C1DqzcNFcAVlijJsOyTnybeQmKattRDBtT8jOowtk+F6HucAHxzfPuvK0XHUv
    83QCavEVi7BDQjSbncZatcCvHb/1z9hcFs1QB4Wsa4WHlts4Z/MElPZG9jR4nDPSq+ACAAJQAOOa
    FHicbVDLasQwDLz7KwS97FIa/E4MS9lTf6L0IDlKE5rEwXFg9+9ruu2tw8DAMBoklcwMbdsj+ajt
    QB1y680QHDkjGV3nPHl0GKXtWGyYeS3gIxlWOnAIhmUkRlIhknK9772r0957Y2UQeJQxZfiVy0Ov
    fMNlm7mJaXkF1cofGAXPUkkpqrtMpXCGz6mMB71gLFNa93dK5QMu/5jXY+e8N2vKvM335pH4aw/1
    Ai2dr+0VQrxNNygjw5bSDKcnq85CnOLIOd9hm+IX9zDktMBjDZD1M8pZK1n3nbZIbUBZ6QYXojbG
    2z6aoOgsvgGnJmYoNXicy0utKOECAAYZAcqgCXicMzQwMDMxUQhzDQr29PdjiM5s7XD72vEi+dgN
    /T3fDD49WLs1wBCiJL0oNbUkMy+d4by8ZkDm6aQZYRd0jsi0ZqnVblfbAFWTl1+SWqxXUlHCsGaG
    +dmIPRM3NFcq7XO2Le27baZiAlVUkJ+fo5eZl8lQkM9c90NuzhfTqoz3LMt448X+rJYEAAvOOOz/
    BC5SR37LshDiutxx38FtZzizY5BReJx7xniTUbekKDVVITXZItkyJdnU0jgx2cTCzNjYwMggydLA
    0MDcNMnIwiAp0dA8yTLV0HCibgwTkOy2FjY0VNAGyhtwcfkXpOYpGOpVcAEAlz0VP7cDeJyLLsjP
    z4nlKs6sSlWwVTDh4oouSi0pqozlysnMzSwBChkDhXLy04ECqWWpOUCBzLy0fC4A6p8RJ6AJeJwz
    NDAwMzFRCHMNCvb092M4Npdb9t+nc8m8CWF9B25tnnGFX7fZEKIkvSg1tSQzL53hvLxmQObppBlh
    F3SOyLRmqdVuV9sAVZOXX5JarFdSUcKwZob52Yg9Ezc0Vyrtc7Yt7bttpmICVVSQn5+jl5mXyVCQ
    z1z3Q27OF9OqjPcsy3jjxf6slgQAVHM3T6kEeJwzNDAwMzFRyMsvSS3WK6koYVgzw/xsxJ6JG5or
    lfY525b23TZTMTGEKCrIz8/Ry8zLZCjIZ677ITfni2lVxnuWZbzxYn9WSwIA3RMb27cOeJw1zrEN
    gDAAA8E+UzBC7ECAgSiQouxfoshP9d3pxzufTWWsOGnJnhxJT87kSu5EleIISEiCEpbAhCY44RnP
    /xee8YxnPOMZz3jGa7V83odA1fkCDasVRA4tgkq3mgmgX1nCM2TcORt4nHvM+IhxQieTkenEbmsZ
    I1MFbQNDAwMuruCS1AIFQ4X8NIWS/ILMZF0DLgAHBwvMrAZ4nDM0MDAzMVEIcw0K9vT3Y7BU/HPs
    ROfioAqOjg+1vQ2xfS3vfhtClOTll6QW65VUlDCsmWF+NmLPxA3NlUr7nG1L+26bqZhAFRXk5+fo
    ZeZlMhTkM9f9kJvzxbQq4z3LMt54sT+rJQHcCyqMNHicM9Sr4AIAAkwA4rABeJzLSM3JyVd41LBO
    oTy/KCeFCwA66gaXeGT4Oef2D6fYxHEj4pbhymoHjXiAeJybwJgzQWuinxMADSAC2Xh32rbCT7iu
    dj+VtTDqWFa2pawEjnicm8CYM0Frop8TAA0gAtn9BGyz4Snpk+DL6rGcsV1tZT+WZjQJeJy7yXiT
    UbekKDVVISkl0STV2MTc0sjE0NjE1DLZwsQszcTCxDLZwMTQ1NIi2dLAxNggNW2ibiyj2cRuGyEz
    BW0DQwMDLi7/gtQ8BSO9Ci4AUeMUaxB3FeJ9HViUKwxn1pKzzspl1C5M
