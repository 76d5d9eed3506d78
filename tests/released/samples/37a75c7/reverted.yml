time: '2026-01-01T00:05:04Z'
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
    - '2026-01-01T00:04:38Z'
  - - labeled
    - pending
    - github-actions[bot]
    - '2026-01-01T00:04:51Z'
  - - unlabeled
    - pending
    - github-actions[bot]
    - '2026-01-01T00:04:55Z'
  - - labeled
    - done
    - github-actions[bot]
    - '2026-01-01T00:04:57Z'
  - - unlabeled
    - done
    - github-actions[bot]
    - '2026-01-01T00:05:02Z'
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
  closed_at: '2026-01-01T00:04:40Z'
  created_at: '2026-01-01T00:04:36Z'
  updated_at: '2026-01-01T00:05:03Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ↩️ Reverted in 31fb94c0ad. To ask again, comment `/backport 1.x`, or remove the label `backport 1.x` and add it again. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"closed","by_label":true,"branch":"backport-41-to-1.x","pull":42,"status":"reverted","labels":["backport 1.x"]} -->

      <!-- backport:end v1 -->
    id: 1026
    created_at: '2026-01-01T00:04:49Z'
    updated_at: '2026-01-01T00:05:01Z'
    reactions: !!set {}
- number: 42
  head: backport-41-to-1.x
  base: 1.x
  title: '[Backport 1.x] Fix the pool'
  body: |-
    Backport of #41 to `1.x`.

    <!-- backport:pull v1 {"source":"acme/app#41","author":"contributor","repo":"acme/app","target":"1.x","kind":"clean","onto":"6cb3e129e993e0cbeab19cb15d6d653f96663409","head":"8bd85f84ba4e7fe4c95c6fca4f65dfcd85b14e37","finished":["labels","auto-merge"]} -->
  author: github-actions[bot]
  state: closed
  labels:
  - ported
  events:
  - - labeled
    - ported
    - github-actions[bot]
    - '2026-01-01T00:04:44Z'
  - - auto_merge_enabled
    - null
    - github-actions[bot]
    - '2026-01-01T00:04:46Z'
  auto_merge: merge
  auto_merge_by: github-actions[bot]
  mergeable:
  - true
  head_sha: 8bd85f84ba4e7fe4c95c6fca4f65dfcd85b14e37
  base_sha: 6cb3e129e993e0cbeab19cb15d6d653f96663409
  commits:
  - 8bd85f84ba4e7fe4c95c6fca4f65dfcd85b14e37
  merge_commit: 4075d918a7e17036e278b74299705fadfce32720
  landed:
  - 4075d918a7e17036e278b74299705fadfce32720
  before_merge: 6cb3e129e993e0cbeab19cb15d6d653f96663409
  closed_at: '2026-01-01T00:04:53Z'
  created_at: '2026-01-01T00:04:41Z'
  updated_at: '2026-01-01T00:04:53Z'
issues: []
git:
  refs: |
    update refs/heads/1.x 31fb94c0ad0efcda0ae0292a0bca8378890a2234
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/main ffad36f17c1fbc6de51be08990844228750bb56b
    update refs/pull/41/head 6ac7c25b0a6fe7f75c6718ef183e854b593f5516
    update refs/pull/42/head 8bd85f84ba4e7fe4c95c6fca4f65dfcd85b14e37
  pack: |
    UEFDSwAAAAIAAAAVlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJbcDeJyLLsjPz4nlKs6sSlWwVbDg4oouSi0pqozlysnMzSwBChkDhXLy04EC
    qWWpOUCBzLy0fC4A60MRK5YOeJyFjEEKwjAQRfc5xewFmUmTNIKIN/AM08mUFmxaYpQe36KiS//m
    fR78X4sqKHYckLoG1VvqD+LFJcsSEiLHnkMvQtQ6s3DRXAFZYoybDsk58m3kJimrbUQwbU/IzqML
    ZPheh7nAB8c3z7rytFx1L/N0AmrxFYuwQ0I0m53GWrXArx2/9c/YXBbNUAeFrGuFh5bbOGfzBJT2
    RvaUEXicjU7LCsIwELznK3IXymbTdLMg4kfoByTplhbsgzSKn2/Bokc9zTDDPEoW0ZJ84jY5tiHV
    vrEWECKDAXIRPcRgKLIYo5aQZSq63oyWjQ8khsA2guQj1chM4LrQdkksEoIK99LPWe9wfONZnmFc
    blKleTxpQw0hOgbUh20R1KaOQymS9ZcdP/RHWF2ndlbq0g+rzvKQXNa95u/TlXoBI0RRXzR4nDPS
    q+ACAAJQAOOSD3ichYtBCsIwEEX3OcWAG0WQTNMkHRARF15CXEzSKRatKSFCj29R0aV/8x4Pfski
    wBiJ2bExFbVdCBUa0hhb772xMZjGOi+2ITVylnsBNzfBioTIiI5BOCDFgLZ1rbOmI+ecqTUpfpRL
    yvDB9s29TDyMN9nENOwAvX6tRlhr1FrNdehLkQw/2371z1mdDhyvY8oFcDOd4dhPUC4CY0o3WC7q
    aqWelb9I6TV4nMtLrSjhAgAGGQHKkw54nIWLQQrCMBBF9znFgBtFkEzSNAkUceU9MtMpLbSmhAg9
    vqKiS//mPR78WkSAhVNIIURDJrI0GlMkbQTDkFyL5FwkCUxqTUVuFYw403gvTGRQi6HUs8d+YGz7
    1ttAtrVRO1TpXsdc4IPuzYtsaVlnOXFezoBev2YRjhq1Vs+6TLVKgZ91X/1zVtdpgzoKrDnPsN81
    eFAP3QBEhPkC/6028XwfvG3lG+CJkIRCKHULtWt4nHvM+IhxQieTkenEbmsZI1MFbQNDAwMuruCS
    1AIFQ4X8NIWS/ILMZF0DLgAHBwvM/wQuUkd+y7IQ4rrccd/BbWc4s2OQUXice8Z4k1G3pCg1VSE1
    2SLZMiXZ1NI4MdnEwszY2MDIIMnSwNDA3DTJyMIgKdHQPMky1dBwom4ME5DsthY2NFTQBsobcHH5
    F6TmKRjqVXABAJc9FT+3A3iciy7Iz8+J5SrOrEpVsFUw4eKKLkotKaqM5crJzM0sAQoZA4Vy8tOB
    AqllqTlAgcy8tHwuAOqfESepBHicMzQwMDMxUcjLL0kt1iupKGFYM8P8bMSeiRuaK5X2OduW9t02
    UzExhCgqyM/P0cvMy2QoyGeu+yE354tpVcZ7lmW88WJ/VksCAN0TG9uaFHicbY7BasMwEETv+oqF
    XhJKg9ayJC+EklN/ovSglVa1SRwZRYHk7+s27a1zefAYhmlVBAJGCsEFYzpKmblDQxpj8t4bG9kM
    1nmxA6klVDk3cKsT7EiIjOjIEhgpMtrkkrMmk3PO9JpUuLaxVPjF/sGD3MK8nGQXy/wK6PVPDMKz
    Rq3VauepNanwObXxyi8htqmcL+9c2gfs/5GH60XqZXcuVZbTffdo/K3Ter7T/nt9jVJv0w3aKLCU
    coLNU49bpTZxlFrvsEzxKAlyLTM8bkDOIRmX0UfMHF0Siyx6INJD33fd4K1mto636gsUh2YJrAZ4
    nDM0MDAzMVEIcw0K9vT3Yzg2l1v236dzybwJYX0Hbm2ecYVft9kQoiQvvyS1WK+kooRhzQzzsxF7
    Jm5orlTa52xb2nfbTMUEqqggPz9HLzMvk0Hr/nTFjEr3cMPJrin3P1xceitG1wQApk4qVrcOeJw1
    zrENgDAAA8E+UzBC7ECAgSiQouxfoshP9d3pxzufTWWsOGnJnhxJT87kSu5EleIISEiCEpbAhCY4
    4RnP/xee8YxnPOMZz3jGa7V83odA1awGeJwzNDAwMzFRCHMNCvb092OwVPxz7ETn4qAKjo4Ptb0N
    sX0t734bQpTk5ZekFuuVVJQwrJlhfjZiz8QNzZVK+5xtS/tum6mYQBUV5Ofn6GXmZTIU5DPX/ZCb
    88W0KuM9yzLeeLE/qyUB3AsqjDR4nDPUq+ACAAJMAOKsBnicMzQwMDMxUQhzDQr29PdjiM5s7XD7
    2vEi+dgN/T3fDD49WLs1wBCiJC+/JLVYr6SihGHNDPOzEXsmbmiuVNrnbFvad9tMxQSqqCA/P0cv
    My+TQev+dMWMSvdww8muKfc/XFx6K0bXBAAjlSvz+QHOyoqIkrKc5AGpsC4Y+lYbVZvoy3icy8mZ
    ECFSkM9c90NuzhfTqoz3LMt448X+rJYEAIpnCs35AaHJqmozKd+7ITkBzXdzXLOFZ+WJeJzLyZkQ
    IVKQz1z3Q27OF9OqjPcsy3jjxf6slgQAimcKzf0EbLPhKemT4MvqsZyxXW1lP5ZmNAl4nLvJeJNR
    t6QoNVUhKSXRJNXYxNzSyMTQ2MTUMtnCxCzNxMLEMtnAxNDU0iLZ0sDE2CA1baJuLKPZxG4bITMF
    bQNDAwMuLv+C1DwFI70KLgBR4xRrLseX/m1FxHuGd6gdN79TDqyK18A=
