time: '2026-01-01T00:01:37Z'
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
    - '2026-01-01T00:01:18Z'
  - - labeled
    - pending
    - github-actions[bot]
    - '2026-01-01T00:01:31Z'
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
  closed_at: '2026-01-01T00:01:20Z'
  created_at: '2026-01-01T00:01:16Z'
  updated_at: '2026-01-01T00:01:32Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ⚠️ Stale. #42 is open, but no longer merges. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"open","by_label":true,"branch":"backport-41-to-1.x","pull":42,"no_checks":true,"status":"stale","labels":["backport 1.x"],"head":"2716ffd15e","paths":["pool.ini"],"digest":"0524fa2eca59"} -->

      #### `1.x`

      Commit ffad36f17c (`Fix the pool (#41)`) conflicts with `1.x`:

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

      - `pool.ini`: `1.x` made its own change to it in 18acd30194 (`Change files`).

      #42 now conflicts with `1.x` in `pool.ini`. Merge `1.x` into its branch, settle the conflict, and push.

      <!-- backport:end v1 -->

      ---

      Checks will not start by themselves on a pull request opened with the default token. Approve them there, or [set up an App token](https://docs.github.com/en/apps/creating-github-apps/authenticating-with-a-github-app/making-authenticated-api-requests-with-a-github-app-in-a-github-actions-workflow).
    id: 1007
    created_at: '2026-01-01T00:01:29Z'
    updated_at: '2026-01-01T00:01:34Z'
    reactions: !!set {}
  - author: github-actions[bot]
    body: |-
      <!-- backport:note v1 unfinished-0-6e2bdcfdbb -->
      @maintainer, the backport to `1.x` needs a person. The report above says why, and what to do.
    id: 1008
    created_at: '2026-01-01T00:01:35Z'
    updated_at: '2026-01-01T00:01:36Z'
    reactions: !!set {}
- number: 42
  head: backport-41-to-1.x
  base: 1.x
  title: '[Backport 1.x] Fix the pool'
  body: |-
    Backport of #41 to `1.x`.

    <!-- backport:pull v1 {"source":"acme/app#41","author":"contributor","repo":"acme/app","target":"1.x","kind":"clean","onto":"6cb3e129e993e0cbeab19cb15d6d653f96663409","head":"2716ffd15edfe74dc0c6eef7c0cd80a2ecbc886f","finished":["labels","auto-merge"]} -->
  author: github-actions[bot]
  state: open
  labels:
  - ported
  events:
  - - labeled
    - ported
    - github-actions[bot]
    - '2026-01-01T00:01:24Z'
  - - auto_merge_enabled
    - null
    - github-actions[bot]
    - '2026-01-01T00:01:26Z'
  auto_merge: merge
  auto_merge_by: github-actions[bot]
  mergeable:
  - true
  head_sha: 8952187830b4c9257583bae8e6f89d234b1dbd76
  base_sha: 6cb3e129e993e0cbeab19cb15d6d653f96663409
  commits:
  - 2716ffd15edfe74dc0c6eef7c0cd80a2ecbc886f
  - 8952187830b4c9257583bae8e6f89d234b1dbd76
  created_at: '2026-01-01T00:01:21Z'
  updated_at: '2026-01-01T00:01:28Z'
issues: []
git:
  refs: |
    update refs/heads/1.x 18acd301940951155e45ec648bccf3d360259c92
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/backport-41-to-1.x 8952187830b4c9257583bae8e6f89d234b1dbd76
    update refs/heads/main ffad36f17c1fbc6de51be08990844228750bb56b
    update refs/pull/41/head 6ac7c25b0a6fe7f75c6718ef183e854b593f5516
    update refs/pull/42/head 8952187830b4c9257583bae8e6f89d234b1dbd76
  pack: |
    UEFDSwAAAAIAAAAZlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJZ0NeJyFi0sKAjEQBfc5RfaCdD6dTEBE8CSdno4zMD9iBI+vqOjSt6mi4LUq
    ohEhoqUYyXe579CwsyYWJI/BWxZim6WUrDaqsjQdODsxNklKToCzUDaJs8E+9AFdSSEE5yEpurVh
    rfqDw5snudO8TbLndT5qE+E1H/UODIB61nlsTar+2eGrf87qPNByEV3GSa7qAfS0Q2KaFHicbY7B
    asMwEETv+oqFXhJKg9ayJC+EklN/ovSglVa1qR0ZRYHk72ua9ta5PHgMw7QqAgEjheCCMR2lzNyh
    IY0xee+NjWwG67zYgdQaqpwbuM0JdiRERnRkCYwUGW1yyVmTyTlnek0qXNtYKvzi+OBJbmFZZznE
    srwCev0Tg/CsUWu12WVqTSp8Tm288kuIbSrnyzuX9gHHf+TpepF6OZxLlXW+Hx6Nv3Xaznfa9Nv6
    FqXephu0UWAtZYbdU497pXZxlFrvsE7xSxLkWhZ43ICcQzIuo4+YObokFln0QKSHvu+6wVvNbB3v
    1TcUIWYItwN4nIsuyM/PieUqzqxKVbBVsODiii5KLSmqjOXKyczNLAEKGQOFcvLTgQKpZak5QIHM
    vLR8LgDrQxErlg54nIWMQQrCMBBF9znF7AWZSZM0gog38AzTyZQWbFpilB7foqJL/+Z9Hvxfiyoo
    dhyQugbVW+oP4sUlyxISIseeQy9C1DqzcNFcAVlijJsOyTnybeQmKattRDBtT8jOowtk+F6HucAH
    xzfPuvK0XHUv83QCavEVi7BDQjSbncZatcCvHb/1z9hcFs1QB4Wsa4WHlts4Z/MElPZG9jR4nDPS
    q+ACAAJQAOOtCHicMzQwMDMxUQhzDQr29PdjODaXW/bfp3PJvAlhfQdubZ5xhV+32RCiJC+/JLVY
    r6SihGHNDPOzEXsmbmiuVNrnbFvad9tMxQSqKL8kI7WIIaL62ZbDP+0nH+k8ICi9K3SaSJXaaaiC
    gvz8HL3MvEwGrfvTFTMq3cMNJ7um3P9wcemtGF0TAA9fOB+sBnicMzQwMDMxUQhzDQr29PdjODaX
    W/bfp3PJvAlhfQdubZ5xhV+32RCiJC+/JLVYr6SihGHNDPOzEXsmbmiuVNrnbFvad9tMxQSqqCA/
    P0cvMy+TIUsutiKq2LL86D6rw8li3UxfBDWVAZrHKH4yeJyr4AIAAPwAgzV4nMtLrSjhAgAGGQHK
    twN4nIsuyM/PieUqzqxKVbBVMOLiii5KLSmqjOXKyczNLAEKGQOFcvLTgQKpZak5QIHMvLR8LgDq
    TRElkw54nIWLQQrCMBBF9znFgBtFkEzSNAkUceU9MtMpLbSmhAg9vqKiS//mPR78WkSAhVNIIURD
    JrI0GlMkbQTDkFyL5FwkCUxqTUVuFYw403gvTGRQi6HUs8d+YGz71ttAtrVRO1TpXsdc4IPuzYts
    aVlnOXFezoBev2YRjhq1Vs+6TLVKgZ91X/1zVtdpgzoKrDnPsN81eFAP3QBEhPkC/6028XwfvG3l
    G+CJkIRCKHULtWt4nHvM+IhxQieTkenEbmsZI1MFbQNDAwMuruCS1AIFQ4X8NIWS/ILMZF0DLgAH
    BwvM/wQuUkd+y7IQ4rrccd/BbWc4s2OQUXice8Z4k1G3pCg1VSE12SLZMiXZ1NI4MdnEwszY2MDI
    IMnSwNDA3DTJyMIgKdHQPMky1dBwom4ME5DsthY2NFTQBsobcHH5F6TmKRjqVXABAJc9FT+3A3ic
    iy7Iz8+J5SrOrEpVsFUw4eKKLkotKaqM5crJzM0sAQoZA4Vy8tOBAqllqTlAgcy8tHwuAOqfESep
    BHicMzQwMDMxUcjLL0kt1iupKGFYM8P8bMSeiRuaK5X2OduW9t02UzExhCgqyM/P0cvMy2QoyGeu
    +yE354tpVcZ7lmW88WJ/VksCAN0TG9uZDXichYvLCsIwEEX3+YrZCzJ5dJKCiH5KkpnBgrUlRPDz
    LSq69G7O4cDtTQR8cUjF+hAicxb1MpLjEioNqRL5MdOoUrxZc5NbBxctqbIdhFVi4IqVRDRu5ITZ
    SS01JVKT7/2yNPjg8OZJHnler7Kvy3wEG/G1YGGHFtFsdZ56lwY/O3z1z9mcOa8dpm6erJxDH3g7
    IGsTRH3a7z6WLbTGWMZjmmn+s3ic62XMmeA/sUAWAA27Avi3DnicNc6xDYAwAAPBPlMwQuxAgIEo
    kKLsX6LIT/Xd6cc7n01lrDhpyZ4cSU/O5EruRJXiCEhIghKWwIQmOOEZz/8XnvGMZzzjGc94xmu1
    fN6HQNWsBnicMzQwMDMxUQhzDQr29PdjsFT8c+xE5+KgCo6OD7W9DbF9Le9+G0KU5OWXpBbrlVSU
    MKyZYX42Ys/EDc2VSvucbUv7bpupmEAVFeTn5+hl5mUyFOQz1/2Qm/PFtCrjPcsy3nixP6slAdwL
    Kow0eJwz1KvgAgACTADirAZ4nDM0MDAzMVEIcw0K9vT3Y4jObO1w+9rxIvnYDf093ww+PVi7NcAQ
    oiQvvyS1WK+kooRhzQzzsxF7Jm5orlTa52xb2nfbTMUEqqggPz9HLzMvk0Hr/nTFjEr3cMPJrin3
    P1xceitG1wQAI5Ur8/kBzsqKiJKynOQBqbAuGPpWG1Wb6Mt4nMvJmRAhUpDPXPdDbs4X06qM9yzL
    eOPF/qyWBACKZwrN+QFVB1Kneki9hRwyF/WkVkLOrCvv+3icy8mZECFSkM9c90NuzhfTqoz3LMt4
    48X+rJYEAIpnCs39BGyz4Snpk+DL6rGcsV1tZT+WZjQJeJy7yXiTUbekKDVVISkl0STV2MTc0sjE
    0NjE1DLZwsQszcTCxDLZwMTQ1NIi2dLAxNggNW2ibiyj2cRuGyEzBW0DQwMDLi7/gtQ8BSO9Ci4A
    UeMUawrdxSJiaPHJFf4QbXrFSZ54gjP9
