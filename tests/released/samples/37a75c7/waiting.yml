time: '2026-01-01T00:02:06Z'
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
    - '2026-01-01T00:01:40Z'
  - - labeled
    - pending
    - github-actions[bot]
    - '2026-01-01T00:01:53Z'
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
  closed_at: '2026-01-01T00:01:42Z'
  created_at: '2026-01-01T00:01:38Z'
  updated_at: '2026-01-01T00:01:54Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ✅ #42 is open. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"open","by_label":true,"branch":"backport-41-to-1.x","pull":42,"no_checks":true,"status":"open","labels":["backport 1.x"],"head":"4f280e7afd"} -->

      <!-- backport:end v1 -->

      ---

      Checks will not start by themselves on a pull request opened with the default token. Approve them there, or [set up an App token](https://docs.github.com/en/apps/creating-github-apps/authenticating-with-a-github-app/making-authenticated-api-requests-with-a-github-app-in-a-github-actions-workflow).
    id: 1009
    created_at: '2026-01-01T00:01:51Z'
    updated_at: '2026-01-01T00:01:52Z'
    reactions: !!set {}
  - author: github-actions[bot]
    body: |-
      <!-- backport:note v1 needed-by-43-1.x -->
      #43 needs this change on `1.x`. Its backport is tried again when this one arrives there.
    id: 1011
    created_at: '2026-01-01T00:02:04Z'
    updated_at: '2026-01-01T00:02:05Z'
    reactions: !!set {}
- number: 42
  head: backport-41-to-1.x
  base: 1.x
  title: '[Backport 1.x] Fix the pool'
  body: |-
    Backport of #41 to `1.x`.

    <!-- backport:pull v1 {"source":"acme/app#41","author":"contributor","repo":"acme/app","target":"1.x","kind":"clean","onto":"6cb3e129e993e0cbeab19cb15d6d653f96663409","head":"4f280e7afda6c5d6dba6a0c51179f3b8363a7ebc","finished":["labels","auto-merge"]} -->
  author: github-actions[bot]
  state: open
  labels:
  - ported
  events:
  - - labeled
    - ported
    - github-actions[bot]
    - '2026-01-01T00:01:46Z'
  - - auto_merge_enabled
    - null
    - github-actions[bot]
    - '2026-01-01T00:01:48Z'
  auto_merge: merge
  auto_merge_by: github-actions[bot]
  mergeable:
  - true
  head_sha: 4f280e7afda6c5d6dba6a0c51179f3b8363a7ebc
  base_sha: 6cb3e129e993e0cbeab19cb15d6d653f96663409
  commits:
  - 4f280e7afda6c5d6dba6a0c51179f3b8363a7ebc
  created_at: '2026-01-01T00:01:43Z'
  updated_at: '2026-01-01T00:01:50Z'
- number: 43
  head: topic-2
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
    - '2026-01-01T00:01:57Z'
  - - labeled
    - failed
    - github-actions[bot]
    - '2026-01-01T00:02:02Z'
  mergeable:
  - true
  head_sha: e9d174d2954af48a9e893007b9ef8e8006569887
  base_sha: ffad36f17c1fbc6de51be08990844228750bb56b
  commits:
  - e9d174d2954af48a9e893007b9ef8e8006569887
  merge_commit: 29ccf9ebbb298af30a16b61462a810e8a36890a6
  landed:
  - 29ccf9ebbb298af30a16b61462a810e8a36890a6
  before_merge: ffad36f17c1fbc6de51be08990844228750bb56b
  closed_at: '2026-01-01T00:01:59Z'
  created_at: '2026-01-01T00:01:55Z'
  updated_at: '2026-01-01T00:02:03Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ⏳ Waiting for #42, the backport of #41. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"failed","by_label":true,"failed":true,"status":"waiting","labels":["backport 1.x"],"awaits":42,"paths":["pool.ini"],"digest":"b994e8138ef8"} -->

      #### `1.x`

      Nobody needs to do anything here. This backport opens by itself once what it needs has merged.

      Commit 29ccf9ebbb (`Fix the pool (#43)`) conflicts with `1.x`:

      `pool.ini`: No resolution is proposed: both sides changed the same lines.

      ```diff
      @@ The change makes this edit @@
        1  [pool]
      - 2  size = 8
      + 2  size = 16
      #           ^^
        3

      @@ But 1.x has this @@
        1  [pool]
      ! 2  size = 4
      #           ^ the change expected: 8
        3
      ```

      Where the difference comes from:

      - `pool.ini`: these lines were written by #41, which `1.x` lacks.

      Checked: this applies once #41 is backported.

      Merge #42 (the open backport of #41). This backport then opens by itself.

      Or comment `/backport 1.x --with-prerequisites` to get one draft with all of it.

      <details><summary>With git alone</summary>

      To stop at this conflict in your own clone:

      ```bash
      git fetch $SERVER/acme/app.git 29ccf9ebbb298af30a16b61462a810e8a36890a6 &&
      git fetch $SERVER/acme/app.git refs/heads/1.x &&
      if git rev-list --ignore-missing refs/heads/backport-43-to-1.x --not FETCH_HEAD -- | grep -q .; then
        echo 'You have a branch of this name already, with other commits.'; false
      fi &&
      git switch --no-track -C backport-43-to-1.x FETCH_HEAD &&
      git -c merge.directoryRenames=true cherry-pick -x 29ccf9ebbb298af30a16b61462a810e8a36890a6
      ```

      Fix the files, `git add` any new ones, then run this:

      ```bash
      if git diff-index -p HEAD | grep -E '^\+(<{7}|>{7}) '; then
        echo 'Remove these conflict markers first.'; false
      fi &&
      git add --update &&
      git commit --allow-empty --no-edit --cleanup=strip &&
      git push $SERVER/acme/app.git HEAD:refs/heads/backport-43-to-1.x
      ```

      Then [open the pull request]($SERVER/acme/app/compare/1.x...backport-43-to-1.x?expand=1). If you may not push here, run `git push origin backport-43-to-1.x`, where `origin` is your fork, and open a pull request from there to `1.x`.

      </details>

      <!-- backport:end v1 -->
    id: 1010
    created_at: '2026-01-01T00:02:00Z'
    updated_at: '2026-01-01T00:02:01Z'
    reactions: !!set {}
issues: []
git:
  refs: |
    update refs/heads/1.x 6cb3e129e993e0cbeab19cb15d6d653f96663409
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/backport-41-to-1.x 4f280e7afda6c5d6dba6a0c51179f3b8363a7ebc
    update refs/heads/main 29ccf9ebbb298af30a16b61462a810e8a36890a6
    update refs/pull/41/head 6ac7c25b0a6fe7f75c6718ef183e854b593f5516
    update refs/pull/42/head 4f280e7afda6c5d6dba6a0c51179f3b8363a7ebc
    update refs/pull/43/head e9d174d2954af48a9e893007b9ef8e8006569887
  pack: |
    UEFDSwAAAAIAAAAXlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJZMOeJyFi0EKwjAQRfc5xYAbRZCZJk1SKOLKe2TSCS1YU0KEHt+iokv/5j0+
    vFpEwLGLdmDd6JB8MJEIY7TBeXSOWrS+I2YKrJZQ5F4hpTBom8hFSryV0hIL+q5Db0zTeNcic2tZ
    hUcdc4EP+jcvsoZ5uckp5vkM5PA14+GIhKi2d55qlQI/67/6J1bXaYU6Ciw532C/M/qgnpABRDW3
    A3iciy7Iz8+J5SrOrEpVsFWw4OKKLkotKaqM5crJzM0sAQoZA4Vy8tOBAqllqTlAgcy8tHwuAOtD
    ESuWDnichYxBCsIwEEX3OcXsBZlJkzSCiDfwDNPJlBZsWmKUHt+iokv/5n0e/F+LKih2HJC6BtVb
    6g/ixSXLEhIix55DL0LUOrNw0VwBWWKMmw7JOfJt5CYpq21EMG1PyM6jC2T4Xoe5wAfHN8+68rRc
    dS/zdAJq8RWLsENCNJudxlq1wK8dv/XP2FwWzVAHhaxrhYeW2zhn8wSU9kb2NHicM9Kr4AIAAlAA
    47gDeJyLLsjPz4nlKs6sSlWwVTA04+KKLkotKaqM5crJzM0sAYoZA4Vy8tOBAqllqTlAgcy8tHwu
    APewEVqaFHicbY7BasMwEETv+oqFXhJKg9ayJC+EklN/ovSglVa1qR0ZRYHk72ua9ta5PHgMw7Qq
    AgEjheCCMR2lzNyhIY0xee+NjWwG67zYgdQaqpwbuM0JdiRERnRkCYwUGW1yyVmTyTlnek0qXNtY
    Kvzi+OBJbmFZZznEsrwCev0Tg/CsUWu12WVqTSp8Tm288kuIbSrnyzuX9gHHf+TpepF6OZxLlXW+
    Hx6Nv3XaznfaDNv6FqXephu0UWAtZYbdU497pXZxlFrvsE7xSxLkWhZ43ICcQzIuo4+YObokFln0
    QKSHvu+6wVvNbB3v1TcVqWYMNXicy0utKOECAAYZAcqTDnichYtBCsIwEEX3OcWAG0WQTNI0CRRx
    5T0y0ykttKaECD2+oqJL/+Y9HvxaRICFU0ghREMmsjQaUyRtBMOQXIvkXCQJTGpNRW4VjDjTeC9M
    ZFCLodSzx35gbPvW20C2tVE7VOlex1zgg+7Ni2xpWWc5cV7OgF6/ZhGOGrVWz7pMtUqBn3Vf/XNW
    12mDOgqsOc+w3zV4UA/dAESE+QL/rTbxfB+8beUb4ImQhEIodQu1a3ice8z4iHFCJ5OR6cRuaxkj
    UwVtA0MDAy6u4JLUAgVDhfw0hZL8gsxkXQMuAAcHC8z/BC5SR37LshDiutxx38FtZzizY5BReJx7
    xniTUbekKDVVITXZItkyJdnU0jgx2cTCzNjYwMggydLA0MDcNMnIwiAp0dA8yTLV0HCibgwTkOy2
    FjY0VNAGyhtwcfkXpOYpGOpVcAEAlz0VP7cDeJyLLsjPz4nlKs6sSlWwVTDh4oouSi0pqozlysnM
    zSwBChkDhXLy04ECqWWpOUCBzLy0fC4A6p8RJ6wGeJwzNDAwMzFRCHMNCvb092OIzmztcPva8SL5
    2A39Pd8MPj1YuzXAEKIkL78ktVivpKKEYc0M87MReyZuaK5U2udsW9p320zFBKqoID8/Ry8zL5PB
    Z/1GHqHOWV1TAmu+Ljzw/n1PUMoDAC2ELZipBHicMzQwMDMxUcjLL0kt1iupKGFYM8P8bMSeiRua
    K5X2OduW9t02UzExhCgqyM/P0cvMy2QoyGeu+yE354tpVcZ7lmW88WJ/VksCAN0TG9usBnicMzQw
    MDMxUQhzDQr29PdjODaXW/bfp3PJvAlhfQdubZ5xhV+32RCiJC+/JLVYr6SihGHNDPOzEXsmbmiu
    VNrnbFvad9tMxQSqqCA/P0cvMy+TQev+dMWMSvdww8muKfc/XFx6K0bXBACmTipWtw54nDXOsQ2A
    MAADwT5TMELsQICBKJCi7F+iyE/13enHO59NZaw4acmeHElPzuRK7kSV4ghISIISlsCEJjjhGc//
    F57xjGc84xnPeMZrtXzeh0DVrAZ4nDM0MDAzMVEIcw0K9vT3Y7BU/HPsROfioAqOjg+1vQ2xfS3v
    fhtClOTll6QW65VUlDCsmWF+NmLPxA3NlUr7nG1L+26bqZhAFRXk5+foZeZlMhTkM9f9kJvzxbQq
    4z3LMt54sT+rJQHcCyqMNHicM9Sr4AIAAkwA4vkBe3xtsyOvikwRDMangHcVBokbsat4nMvJmRAh
    onV/umJGpXu44WTXlPsfLi69FaNrAgCK9Qte+QF7fG2zI6+KTBEMxqeAdxUGiRuxq3icy8mZECFS
    kM9c90NuzhfTqoz3LMt448X+rJYEAIpnCs33AinM+eu7KYrzCha2FGKoEOijaJCmeJx7zPiIcUIX
    o9HEbhtpIwVtA0MDAy6u4JLUAgVDhfw0hZL8gsxkXSMuAPLDC2T5AaHJqmozKd+7ITkBzXdzXLOF
    Z+WJeJzLyZkQIVKQz1z3Q27OF9OqjPcsy3jjxf6slgQAimcKzf0EbLPhKemT4MvqsZyxXW1lP5Zm
    NAl4nLvJeJNRt6QoNVUhKSXRJNXYxNzSyMTQ2MTUMtnCxCzNxMLEMtnAxNDU0iLZ0sDE2CA1baJu
    LKPZxG4bITMFbQNDAwMuLv+C1DwFI70KLgBR4xRrjLtnEteQWBZ2l7tO8rPekoOcaBM=
