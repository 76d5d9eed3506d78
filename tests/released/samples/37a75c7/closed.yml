time: '2026-01-01T00:04:35Z'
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
    - '2026-01-01T00:04:16Z'
  - - labeled
    - pending
    - github-actions[bot]
    - '2026-01-01T00:04:29Z'
  - - unlabeled
    - pending
    - github-actions[bot]
    - '2026-01-01T00:04:33Z'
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
  closed_at: '2026-01-01T00:04:18Z'
  created_at: '2026-01-01T00:04:14Z'
  updated_at: '2026-01-01T00:04:34Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ⏹️ #42 was closed without merging. To ask again, comment `/backport 1.x`, or remove the label `backport 1.x` and add it again. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"closed","by_label":true,"branch":"backport-41-to-1.x","pull":42,"status":"closed","labels":["backport 1.x"]} -->

      <!-- backport:end v1 -->
    id: 1025
    created_at: '2026-01-01T00:04:27Z'
    updated_at: '2026-01-01T00:04:32Z'
    reactions: !!set {}
- number: 42
  head: backport-41-to-1.x
  base: 1.x
  title: '[Backport 1.x] Fix the pool'
  body: |-
    Backport of #41 to `1.x`.

    <!-- backport:pull v1 {"source":"acme/app#41","author":"contributor","repo":"acme/app","target":"1.x","kind":"clean","onto":"6cb3e129e993e0cbeab19cb15d6d653f96663409","head":"2d730c12e37302300e41981d24107618b8c0391e","finished":["labels","auto-merge"]} -->
  author: github-actions[bot]
  state: closed
  labels:
  - ported
  events:
  - - labeled
    - ported
    - github-actions[bot]
    - '2026-01-01T00:04:22Z'
  - - auto_merge_enabled
    - null
    - github-actions[bot]
    - '2026-01-01T00:04:24Z'
  auto_merge: merge
  auto_merge_by: github-actions[bot]
  mergeable:
  - true
  head_sha: 2d730c12e37302300e41981d24107618b8c0391e
  base_sha: 6cb3e129e993e0cbeab19cb15d6d653f96663409
  commits:
  - 2d730c12e37302300e41981d24107618b8c0391e
  closed_at: '2026-01-01T00:04:31Z'
  created_at: '2026-01-01T00:04:19Z'
  updated_at: '2026-01-01T00:04:31Z'
issues: []
git:
  refs: |
    update refs/heads/1.x 6cb3e129e993e0cbeab19cb15d6d653f96663409
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/backport-41-to-1.x 2d730c12e37302300e41981d24107618b8c0391e
    update refs/heads/main ffad36f17c1fbc6de51be08990844228750bb56b
    update refs/pull/41/head 6ac7c25b0a6fe7f75c6718ef183e854b593f5516
    update refs/pull/42/head 2d730c12e37302300e41981d24107618b8c0391e
  pack: |
    UEFDSwAAAAIAAAATlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJbcDeJyLLsjPz4nlKs6sSlWwVbDg4oouSi0pqozlysnMzSwBChkDhXLy04EC
    qWWpOUCBzLy0fC4A60MRK5oUeJxtjsFqwzAQRO/6ioVeEkqD1rIkL4SSU3+i9KCVVrWpHRlFgeTv
    a5r21rk8eAzDtCoCASOF4IIxHaXM3KEhjTF5742NbAbrvNiB1BqqnBu4zQl2JERGdGQJjBQZbXLJ
    WZPJOWd6TSpc21gq/OL44EluYVlnOcSyvAJ6/ROD8KxRa7XZZWpNKnxObbzyS4htKufLO5f2Acd/
    5Ol6kXo5nEuVdb4fHo2/ddrOd9oN2/oWpd6mG7RRYC1lht1Tj3uldnGUWu+wTvFLEuRaFnjcgJxD
    Mi6jj5g5uiQWWfRApIe+77rBW81sHe/VNxbSZg+WDnichYxBCsIwEEX3OcXsBZlJkzSCiDfwDNPJ
    lBZsWmKUHt+iokv/5n0e/F+LKih2HJC6BtVb6g/ixSXLEhIix55DL0LUOrNw0VwBWWKMmw7JOfJt
    5CYpq21EMG1PyM6jC2T4Xoe5wAfHN8+68rRcdS/zdAJq8RWLsENCNJudxlq1wK8dv/XP2FwWzVAH
    haxrhYeW2zhn8wSU9kb2NHicM9Kr4AIAAlAA4zV4nMtLrSjhAgAGGQHKkw54nIWLQQrCMBBF9znF
    gBtFkEzSNAkUceU9MtMpLbSmhAg9vqKiS//mPR78WkSAhVNIIURDJrI0GlMkbQTDkFyL5FwkCUxq
    TUVuFYw403gvTGRQi6HUs8d+YGz71ttAtrVRO1TpXsdc4IPuzYtsaVlnOXFezoBev2YRjhq1Vs+6
    TLVKgZ91X/1zVtdpgzoKrDnPsN81eFAP3QBEhPkC/6028XwfvG3lG+CJkIRCKHULtWt4nHvM+Ihx
    QieTkenEbmsZI1MFbQNDAwMuruCS1AIFQ4X8NIWS/ILMZF0DLgAHBwvM/wQuUkd+y7IQ4rrccd/B
    bWc4s2OQUXice8Z4k1G3pCg1VSE12SLZMiXZ1NI4MdnEwszY2MDIIMnSwNDA3DTJyMIgKdHQPMky
    1dBwom4ME5DsthY2NFTQBsobcHH5F6TmKRjqVXABAJc9FT+3A3iciy7Iz8+J5SrOrEpVsFUw4eKK
    LkotKaqM5crJzM0sAQoZA4Vy8tOBAqllqTlAgcy8tHwuAOqfESepBHicMzQwMDMxUcjLL0kt1iup
    KGFYM8P8bMSeiRuaK5X2OduW9t02UzExhCgqyM/P0cvMy2QoyGeu+yE354tpVcZ7lmW88WJ/VksC
    AN0TG9usBnicMzQwMDMxUQhzDQr29PdjODaXW/bfp3PJvAlhfQdubZ5xhV+32RCiJC+/JLVYr6Si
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
    o9nEbhshMwVtA0MDAy4u/4LUPAUjvQouAFHjFGtrj/Pdy+EMAkfbgNuyz6p4ocBYIg==
