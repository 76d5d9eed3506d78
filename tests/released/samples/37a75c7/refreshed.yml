time: '2026-01-01T00:03:26Z'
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
    - '2026-01-01T00:03:04Z'
  - - labeled
    - pending
    - github-actions[bot]
    - '2026-01-01T00:03:17Z'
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
  closed_at: '2026-01-01T00:03:06Z'
  created_at: '2026-01-01T00:03:02Z'
  updated_at: '2026-01-01T00:03:18Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ☑️ #42 is open with a proposed conflict resolution: review it. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"open","by_label":true,"branch":"backport-41-to-1.x","pull":42,"no_checks":true,"status":"open","labels":["backport 1.x"],"head":"b676972c17"} -->

      #### `1.x`

      Commit ffad36f17c (`Fix the pool (#41)`) conflicts with `1.x`. Proposed, not tested:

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

      <!-- backport:end v1 -->

      ---

      Checks will not start by themselves on a pull request opened with the default token. Approve them there, or [set up an App token](https://docs.github.com/en/apps/creating-github-apps/authenticating-with-a-github-app/making-authenticated-api-requests-with-a-github-app-in-a-github-actions-workflow).
    id: 1019
    created_at: '2026-01-01T00:03:15Z'
    updated_at: '2026-01-01T00:03:25Z'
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

    <!-- backport:pull v1 {"source":"acme/app#41","author":"contributor","repo":"acme/app","target":"1.x","kind":"resolved","onto":"265ca4897d0bab200959dbc395cab0bf8ab69d2c","head":"b676972c1725b8de37176fd3addbffc110606a07","refreshed":true,"finished":["labels","auto-merge"]} -->
  author: github-actions[bot]
  draft: true
  state: open
  labels:
  - ported
  events:
  - - labeled
    - ported
    - github-actions[bot]
    - '2026-01-01T00:03:10Z'
  - - auto_merge_enabled
    - null
    - github-actions[bot]
    - '2026-01-01T00:03:12Z'
  - - auto_merge_disabled
    - null
    - github-actions[bot]
    - '2026-01-01T00:03:20Z'
  mergeable:
  - true
  head_sha: b676972c1725b8de37176fd3addbffc110606a07
  base_sha: 265ca4897d0bab200959dbc395cab0bf8ab69d2c
  commits:
  - b676972c1725b8de37176fd3addbffc110606a07
  created_at: '2026-01-01T00:03:07Z'
  updated_at: '2026-01-01T00:03:24Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:note v1 refreshed-265ca4897d0bab200959dbc395cab0bf8ab69d2c-resolved -->
      This backport was picked again onto the latest `1.x`. That took a conflict resolution, so this is a draft and auto-merge is off. The description shows what changed: please review it.
    id: 1020
    created_at: '2026-01-01T00:03:22Z'
    updated_at: '2026-01-01T00:03:23Z'
    reactions: !!set {}
issues: []
git:
  refs: |
    update refs/heads/1.x 265ca4897d0bab200959dbc395cab0bf8ab69d2c
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/backport-41-to-1.x b676972c1725b8de37176fd3addbffc110606a07
    update refs/heads/main ffad36f17c1fbc6de51be08990844228750bb56b
    update refs/pull/41/head 6ac7c25b0a6fe7f75c6718ef183e854b593f5516
    update refs/pull/42/head b676972c1725b8de37176fd3addbffc110606a07
  pack: |
    UEFDSwAAAAIAAAAZlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJbQEeJyLLsjPz4nlKs6sSlWwVbDgyklNT0yuBDIrU4u5uKKLUkuKKmO5cjJz
    M0uAgsZAoZz8dKBAallqDlAgMy8tnwsA9DsVeJ0NeJyFi0sKAjEQBfc5RfaCdOfTmYCI4Ek6SY8z
    MD9iBI+vqOjSt6mi4LUqomPwhoHEhUQEzLYzglSMwyyBDPjiO1N6VBtXWZqmnKygiRKjFchJOGHM
    CX2hQt72kYisg6j41oa16g8Ob57kzvM2yT6v81FjgNcc6h0ggHrWeWxNqv7Z4at/zuo88HIR3Y+T
    XNUDbopClrcDeJyLLsjPz4nlKs6sSlWwVbDg4oouSi0pqozlysnMzSwBChkDhXLy04ECqWWpOUCB
    zLy0fC4A60MRK5YOeJyFjEEKwjAQRfc5xewFmUmTNIKIN/AM08mUFmxaYpQe36KiS//mfR78X4sq
    KHYckLoG1VvqD+LFJcsSEiLHnkMvQtQ6s3DRXAFZYoybDsk58m3kJimrbUQwbU/IzqMLZPheh7nA
    B8c3z7rytFx1L/N0AmrxFYuwQ0I0m53GWrXArx2/9c/YXBbNUAeFrGuFh5bbOGfzBJT2RvY0eJwz
    0qvgAgACUADjrAZ4nDM0MDAzMVEIcw0K9vT3Yzg2l1v236dzybwJYX0Hbm2ecYVft9kQoiQvvyS1
    WK+kooRhzQzzsxF7Jm5orlTa52xb2nfbTMUEqqggPz9HLzMvk4GnO/ddQ9cxjzffGDOcFCblZwjW
    egIArH4pxDV4nMtLrSjhAgAGGQHKkw54nIWLQQrCMBBF9znFgBtFkEzSNAkUceU9MtMpLbSmhAg9
    vqKiS//mPR78WkSAhVNIIURDJrI0GlMkbQTDkFyL5FwkCUxqTUVuFYw403gvTGRQi6HUs8d+YGz7
    1ttAtrVRO1TpXsdc4IPuzYtsaVlnOXFezoBev2YRjhq1Vs+6TLVKgZ91X/1zVtdpgzoKrDnPsN81
    eFAP3QBEhPkC/6028XwfvG3lG+CJkIRCKHULtWt4nHvM+IhxQieTkenEbmsZI1MFbQNDAwMuruCS
    1AIFQ4X8NIWS/ILMZF0DLgAHBwvM/wQuUkd+y7IQ4rrccd/BbWc4s2OQUXice8Z4k1G3pCg1VSE1
    2SLZMiXZ1NI4MdnEwszY2MDIIMnSwNDA3DTJyMIgKdHQPMky1dBwom4ME5DsthY2NFTQBsobcHH5
    F6TmKRjqVXABAJc9FT+3A3iciy7Iz8+J5SrOrEpVsFUw4eKKLkotKaqM5crJzM0sAQoZA4Vy8tOB
    AqllqTlAgcy8tHwuAOqfESeaFHicbY7BasMwEETv+oqFXhJKg9ayJC+EklN/ovSglVa1SRwZRYHk
    7+s27a1zefAYhmlVBAJGCsEFYzpKmblDQxpj8t4bG9kM1nmxA6klVDk3cKsT7EiIjOjIEhgpMtrk
    krMmk3PO9JpUuLaxVPjF/sGD3MK8nGQXy/wK6PVPDMKzRq3VauepNanwObXxyi8htqmcL+9c2gfs
    /5GH60XqZXcuVZbTffdo/K3Ter7T9nt9jVJv0w3aKLCUcoLNU49bpTZxlFrvsEzxKAlyLTM8bkDO
    IRmX0UfMHF0Siyx6INJD33fd4K1mto636gsTwWYHqQR4nDM0MDAzMVHIyy9JLdYrqShhWDPD/GzE
    nokbmiuV9jnblvbdNlMxMYQoKsjPz9HLzMtkKMhnrvshN+eLaVXGe5ZlvPFif1ZLAgDdExvb+QFZ
    f5JnchKiZ1jYfNxun1EXOkLL+3icy8mZECEyS8lg1eEi2+nKGdvr1ZtE2+4KXv0JAIXlCzW0BHic
    iy7Iz8+J5SrOrEpVsFUw4cpJTU9MrgQyK1OLubiii1JLiipjuXIyczNLgILGQKGc/HSgQGpZag5Q
    IDMvLZ8LAPNjFXT5AVl/kmdyEqJnWNh83G6fURc6Qsv7eJzLyZkQIaJ1f7piRqV7uOFk15T7Hy4u
    vRWjawIAivULXrcOeJw1zrENgDAAA8E+UzBC7ECAgSiQouxfoshP9d3pxzufTWWsOGnJnhxJT87k
    Su5EleIISEiCEpbAhCY44RnP/xee8YxnPOMZz3jGa7V83odA1foGeuwypXMuuK+oHjy0MYxvRVoV
    CJN4nA3Iyw2AIAwA0MjRKRwBKqV0GA/9wNEY4haeXMtN3EJPL3lPeMJ2jtYWZOoMhQgSyC9Wr2Ru
    pXHHlGiVDKZd50NG288FCprkyuRRRSFGRna1lf/WqL2KFnawe7umfL/yAX1pICWsBnicMzQwMDMx
    UQhzDQr29PdjsFT8c+xE5+KgCo6OD7W9DbF9Le9+G0KU5OWXpBbrlVSUMKyZYX42Ys/EDc2VSvuc
    bUv7bpupmEAVFeTn5+hl5mUyFOQz1/2Qm/PFtCrjPcsy3nixP6slAdwLKow0eJwz1KvgAgACTADi
    rAZ4nDM0MDAzMVEIcw0K9vT3Y4jObO1w+9rxIvnYDf093ww+PVi7NcAQoiQvvyS1WK+kooRhzQzz
    sxF7Jm5orlTa52xb2nfbTMUEqqggPz9HLzMvk0Hr/nTFjEr3cMPJrin3P1xceitG1wQAI5Ur8/kB
    zsqKiJKynOQBqbAuGPpWG1Wb6Mt4nMvJmRAhUpDPXPdDbs4X06qM9yzLeOPF/qyWBACKZwrN+QFZ
    f5JnchKiZ1jYfNxun1EXOkLL+3icy8mZECFSkM9c90NuzhfTqoz3LMt448X+rJYEAIpnCs39BGyz
    4Snpk+DL6rGcsV1tZT+WZjQJeJy7yXiTUbekKDVVISkl0STV2MTc0sjE0NjE1DLZwsQszcTCxDLZ
    wMTQ1NIi2dLAxNggNW2ibiyj2cRuGyEzBW0DQwMDLi7/gtQ8BSO9Ci4AUeMUa3a56ThIy9IPIfdI
    b5tWSmfuy3Py
