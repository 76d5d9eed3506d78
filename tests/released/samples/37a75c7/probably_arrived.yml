time: '2026-01-01T00:00:11Z'
pulls:
- number: 41
  head: topic-0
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
    - '2026-01-01T00:00:02Z'
  - - labeled
    - failed
    - github-actions[bot]
    - '2026-01-01T00:00:07Z'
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
  updated_at: '2026-01-01T00:00:08Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ❔ Probably arrived as 3e7f7ffa71: it presents itself as the backport. Please confirm. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"failed","by_label":true,"failed":true,"status":"probably-arrived","labels":["backport 1.x"],"paths":["pool.ini"],"digest":"0524fa2eca59"} -->

      #### `1.x`

      - If the change is there, comment `/backport done 1.x`, or remove this branch's label. If it is not, it needs a backport by hand.

      Commit ffad36f17c (`Fix the pool (#41)`) conflicts with `1.x`:

      `pool.ini`: The same or neighbouring lines are different on `1.x`.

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

      <details><summary>With git alone</summary>

      To stop at this conflict in your own clone:

      ```bash
      git fetch $SERVER/acme/app.git ffad36f17c1fbc6de51be08990844228750bb56b &&
      git fetch $SERVER/acme/app.git refs/heads/1.x &&
      if git rev-list --ignore-missing refs/heads/backport-41-to-1.x --not FETCH_HEAD -- | grep -q .; then
        echo 'You have a branch of this name already, with other commits.'; false
      fi &&
      git switch --no-track -C backport-41-to-1.x FETCH_HEAD &&
      git -c merge.directoryRenames=true cherry-pick -x ffad36f17c1fbc6de51be08990844228750bb56b
      ```

      Fix the files, `git add` any new ones, then run this:

      ```bash
      if git diff-index -p HEAD | grep -E '^\+(<{7}|>{7}) '; then
        echo 'Remove these conflict markers first.'; false
      fi &&
      git add --update &&
      git commit --allow-empty --no-edit --cleanup=strip &&
      git push $SERVER/acme/app.git HEAD:refs/heads/backport-41-to-1.x
      ```

      Then [open the pull request]($SERVER/acme/app/compare/1.x...backport-41-to-1.x?expand=1). If you may not push here, run `git push origin backport-41-to-1.x`, where `origin` is your fork, and open a pull request from there to `1.x`.

      </details>

      <!-- backport:end v1 -->
    id: 1000
    created_at: '2026-01-01T00:00:05Z'
    updated_at: '2026-01-01T00:00:06Z'
    reactions: !!set {}
  - author: github-actions[bot]
    body: |-
      <!-- backport:note v1 unfinished-0-6e2bdcfdbb -->
      @maintainer, the backport to `1.x` needs a person. The report above says why, and what to do.
    id: 1001
    created_at: '2026-01-01T00:00:09Z'
    updated_at: '2026-01-01T00:00:10Z'
    reactions: !!set {}
issues: []
git:
  refs: |
    update refs/heads/1.x 3e7f7ffa71f5f42ae451587d2228adbb0ced4c45
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/main ffad36f17c1fbc6de51be08990844228750bb56b
    update refs/pull/41/head 6ac7c25b0a6fe7f75c6718ef183e854b593f5516
  pack: |
    UEFDSwAAAAIAAAAUlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJbcDeJyLLsjPz4nlKs6sSlWwVbDg4oouSi0pqozlysnMzSwBChkDhXLy04EC
    qWWpOUCBzLy0fC4A60MRK5YOeJyFjEEKwjAQRfc5xewFmUmTNIKIN/AM08mUFmxaYpQe36KiS//m
    fR78X4sqKHYckLoG1VvqD+LFJcsSEiLHnkMvQtQ6s3DRXAFZYoybDsk58m3kJimrbUQwbU/IzqML
    ZPheh7nAB8c3z7rytFx1L/N0AmrxFYuwQ0I0m53GWrXArx2/9c/YXBbNUAeFrGuFh5bbOGfzBJT2
    RvY0eJwz0qvgAgACUADjkA54nIWLQQoCMQxF9z1FwKUgTdu0FgYRb5JmUhQdZygVPL6iokv/5j0e
    /N5UgcgmcpwSh20Zt4TiHaZKHCgGJ8riitZazMJNrx2iFK/osubs1UpRLpilII1xjORrjjH6YLPh
    Wz/ODT4Y3tzrnaflohuZpx1gsq/5BGuL1ppnnU69a4OfDV/9czYHlvMytw5zhVVA8wDAIEO6rAZ4
    nDM0MDAzMVEIcw0K9vT3Yzg2l1v236dzybwJYX0Hbm2ecYVft9kQoiQvvyS1WK+kooRhzQzzsxF7
    Jm5orlTa52xb2nfbTMUEqqggPz9HLzMvkyFLLrYiqtiy/Og+q8PJYt1MXwQ1lQGaxyh+NXicy0ut
    KOECAAYZAcq3A3iciy7Iz8+J5SrOrEpVsFUw4uKKLkotKaqM5crJzM0sAQoZA4Vy8tOBAqllqTlA
    gcy8tHwuAOpNESWTDnichYtBCsIwEEX3OcWAG0WQTNI0CRRx5T0y0ykttKaECD2+oqJL/+Y9Hvxa
    RICFU0ghREMmsjQaUyRtBMOQXIvkXCQJTGpNRW4VjDjTeC9MZFCLodSzx35gbPvW20C2tVE7VOle
    x1zgg+7Ni2xpWWc5cV7OgF6/ZhGOGrVWz7pMtUqBn3Vf/XNW12mDOgqsOc+w3zV4UA/dAESE+QL/
    rTbxfB+8beUb4ImQhEIodQu1a3ice8z4iHFCJ5OR6cRuaxkjUwVtA0MDAy6u4JLUAgVDhfw0hZL8
    gsxkXQMuAAcHC8z/BC5SR37LshDiutxx38FtZzizY5BReJx7xniTUbekKDVVITXZItkyJdnU0jgx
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
    rJYEAIpnCs35AVUHUqd6SL2FHDIX9aRWQs6sK+/7eJzLyZkQIVKQz1z3Q27OF9OqjPcsy3jjxf6s
    lgQAimcKzf0EbLPhKemT4MvqsZyxXW1lP5ZmNAl4nLvJeJNRt6QoNVUhKSXRJNXYxNzSyMTQ2MTU
    MtnCxCzNxMLEMtnAxNDU0iLZ0sDE2CA1baJuLKPZxG4bITMFbQNDAwMuLv+C1DwFI70KLgBR4xRr
    8koAvAn0XgYpcBOx7ysuMGdkLkQ=
