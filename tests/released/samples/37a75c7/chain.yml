time: '2026-01-01T00:04:04Z'
pulls:
- number: 41
  head: topic-0
  base: main
  title: Fix the pool
  author: contributor
  state: closed
  labels:
  - pending
  events:
  - - labeled
    - pending
    - github-actions[bot]
    - '2026-01-01T00:04:02Z'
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
  closed_at: '2026-01-01T00:03:46Z'
  created_at: '2026-01-01T00:03:43Z'
  updated_at: '2026-01-01T00:04:03Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ✅ #43 is open. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"open","by_label":true,"branch":"backport-42-to-1.x","pull":43,"no_checks":true,"status":"open","head":"9977247ebc"} -->

      <!-- backport:end v1 -->

      ---

      Checks will not start by themselves on a pull request opened with the default token. Approve them there, or [set up an App token](https://docs.github.com/en/apps/creating-github-apps/authenticating-with-a-github-app/making-authenticated-api-requests-with-a-github-app-in-a-github-actions-workflow).
    id: 1024
    created_at: '2026-01-01T00:04:00Z'
    updated_at: '2026-01-01T00:04:01Z'
    reactions: !!set {}
- number: 42
  head: topic-1
  base: main
  title: Fix the pool
  author: contributor
  state: closed
  labels:
  - pending
  events:
  - - labeled
    - pending
    - github-actions[bot]
    - '2026-01-01T00:03:58Z'
  mergeable:
  - true
  head_sha: e81817ca4fbb41ea65563eb21c6ecd1fa40ea5e3
  base_sha: ffad36f17c1fbc6de51be08990844228750bb56b
  commits:
  - e81817ca4fbb41ea65563eb21c6ecd1fa40ea5e3
  merge_commit: 6c2c37c8f240a008470ad217ce80f2b421ac2614
  landed:
  - 6c2c37c8f240a008470ad217ce80f2b421ac2614
  before_merge: ffad36f17c1fbc6de51be08990844228750bb56b
  closed_at: '2026-01-01T00:03:50Z'
  created_at: '2026-01-01T00:03:47Z'
  updated_at: '2026-01-01T00:03:59Z'
  comments:
  - author: maintainer
    body: /backport 1.x --with-prerequisites
    id: 1022
    created_at: '2026-01-01T00:03:51Z'
    updated_at: '2026-01-01T00:03:52Z'
    reactions: !!set
      '+1': null
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ☑️ #43 is open, and also carries #41: review it. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"open","branch":"backport-42-to-1.x","pull":43,"no_checks":true,"status":"open","asked_by":"maintainer","head":"9977247ebc"} -->

      <!-- backport:end v1 -->

      ---

      Checks will not start by themselves on a pull request opened with the default token. Approve them there, or [set up an App token](https://docs.github.com/en/apps/creating-github-apps/authenticating-with-a-github-app/making-authenticated-api-requests-with-a-github-app-in-a-github-actions-workflow).
    id: 1023
    created_at: '2026-01-01T00:03:56Z'
    updated_at: '2026-01-01T00:03:57Z'
    reactions: !!set {}
- number: 43
  head: backport-42-to-1.x
  base: 1.x
  title: '[Backport 1.x] Fix the pool'
  body: |-
    **This carries more than was asked for.** #42 needs these pull requests first. Check that each belongs on `1.x`:

    - #41, `Fix the pool` (1 file, +1 -1 lines), settles the conflict in `pool.ini`.

    Backport of #42 to `1.x`.

    <!-- backport:pull v1 {"source":"acme/app#42","author":"contributor","repo":"acme/app","target":"1.x","kind":"chain","onto":"6cb3e129e993e0cbeab19cb15d6d653f96663409","head":"9977247ebcbb9d10653c3e853d7d17798c8edeec","also":[41],"finished":[]} -->
  author: github-actions[bot]
  draft: true
  state: open
  mergeable:
  - true
  head_sha: 9977247ebcbb9d10653c3e853d7d17798c8edeec
  base_sha: 6cb3e129e993e0cbeab19cb15d6d653f96663409
  commits:
  - 931ea4bcad5c9c9e055e0f03f05acf7a95da96dd
  - 9977247ebcbb9d10653c3e853d7d17798c8edeec
  created_at: '2026-01-01T00:03:53Z'
  updated_at: '2026-01-01T00:03:55Z'
issues: []
git:
  refs: |
    update refs/heads/1.x 6cb3e129e993e0cbeab19cb15d6d653f96663409
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/backport-42-to-1.x 9977247ebcbb9d10653c3e853d7d17798c8edeec
    update refs/heads/main 6c2c37c8f240a008470ad217ce80f2b421ac2614
    update refs/pull/41/head 6ac7c25b0a6fe7f75c6718ef183e854b593f5516
    update refs/pull/42/head e81817ca4fbb41ea65563eb21c6ecd1fa40ea5e3
    update refs/pull/43/head 9977247ebcbb9d10653c3e853d7d17798c8edeec
  pack: |
    UEFDSwAAAAIAAAAZlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJbcDeJyLLsjPz4nlKs6sSlWwVbDg4oouSi0pqozlysnMzSwBChkDhXLy04EC
    qWWpOUCBzLy0fC4A60MRK5YOeJyFjEEKwjAQRfc5xewFmUmTNIKIN/AM08mUFmxaYpQe36KiS//m
    fR78X4sqKHYckLoG1VvqD+LFJcsSEiLHnkMvQtQ6s3DRXAFZYoybDsk58m3kJimrbUQwbU/IzqML
    ZPheh7nAB8c3z7rytFx1L/N0AmrxFYuwQ0I0m53GWrXArx2/9c/YXBbNUAeFrGuFh5bbOGfzBJT2
    RvY0eJwz0qvgAgACUADjuAN4nIsuyM/PieUqzqxKVbBVMDTj4oouSi0pqozlysnMzSwBihkDhXLy
    04ECqWWpOUCBzLy0fC4A97ARWjV4nMtLrSjhAgAGGQHKrAZ4nDM0MDAzMVEIcw0K9vT3Yzg2l1v2
    36dzybwJYX0Hbm2ecYVft9kQoiQvvyS1WK+kooRhzQzzsxF7Jm5orlTa52xb2nfbTMUEqqggPz9H
    LzMvk8Fn/UYeoc5ZXVMCa74uPPD+fU9QygMAsD0r+5MOeJyFi0EKwjAQRfc5xYAbRZBM0jQJFHHl
    PTLTKS20poQIPb6iokv/5j0e/FpEgIVTSCFEQyayNBpTJG0Ew5Bci+RcJAlMak1FbhWMONN4L0xk
    UIuh1LPHfmBs+9bbQLa1UTtU6V7HXOCD7s2LbGlZZzlxXs6AXr9mEY4atVbPuky1SoGfdV/9c1bX
    aYM6Cqw5z7DfNXhQD90ARIT5Av+tNvF8H7xt5RvgiZCEQih1C7VreJx7zPiIcUInk5HpxG5rGSNT
    BW0DQwMDLq7gktQCBUOF/DSFkvyCzGRdAy4ABwcLzJMOeJyFi0EKwjAQRfc5xYAbRZCZNE1SKOLK
    e2TSCS1YU0KEHt+iokv/5j0+vFpEwLGLduBGNyH5YCIRxmiD8+gctWh9R8wUWC2hyL1CSmFobCIX
    KfFWSkss6LsOvTFae9cic2tZhUcdc4EP+jcvsoZ5uckp5vkM5PA1Y+CIhKi2d55qlQI/67/6J1bX
    aYU6Ciw532C/M/qgno4qRCz/BC5SR37LshDiutxx38FtZzizY5BReJx7xniTUbekKDVVITXZItky
    JdnU0jgx2cTCzNjYwMggydLA0MDcNMnIwiAp0dA8yTLV0HCibgwTkOy2FjY0VNAGyhtwcfkXpOYp
    GOpVcAEAlz0VP7cDeJyLLsjPz4nlKs6sSlWwVTDh4oouSi0pqozlysnMzSwBChkDhXLy04ECqWWp
    OUCBzLy0fC4A6p8RJ6wGeJwzNDAwMzFRCHMNCvb092OIzmztcPva8SL52A39Pd8MPj1YuzXAEKIk
    L78ktVivpKKEYc0M87MReyZuaK5U2udsW9p320zFBKqoID8/Ry8zL5PBZ/1GHqHOWV1TAmu+Ljzw
    /n1PUMoDAC2ELZipBHicMzQwMDMxUcjLL0kt1iupKGFYM8P8bMSeiRuaK5X2OduW9t02UzExhCgq
    yM/P0cvMy2QoyGeu+yE354tpVcZ7lmW88WJ/VksCAN0TG9uaFHicbY7BasMwEETv+oqFXhJKg9ay
    JC+EklN/ovSglVa1qR0ZRYHk72ua9ta5PHgMw7QqAgEjheCCMR2lzNyhIY0xee+NjWwG67zYgdQa
    qpwbuM0JdiRERnRkCYwUGW1yyVmTyTlnek0qXNtYKvzi+OBJbmFZZznEsrwCev0Tg/CsUWu12WVq
    TSp8Tm288kuIbSrnyzuX9gHHf+TpepF6OZxLlXW+Hx6Nv3Xaznfa6W19i1Jv0w3aKLCWMsPuqce9
    Urs4Sq13WKf4JQlyLQs8bkDOIRmX0UfMHF0Siyx6INJD33fd4K1mto736hsTwmYHmhR4nG2OS2oD
    MRBE9zpFQzY2Iab1HQ2Y4FUuEbJotVqZIR5rkGWwbx8TJ7u8TUFRPKo3EQghWh+dLTbolEiTkHYx
    WadHGRJHKcGKpaxWanLqMFot5BJT9jzyKOi9YEFb0BOXgUafaQw5K7r0qTb4jf0jD3KlZT3Kjuvy
    CnrAH5yDZ9SI6t4uc+/S4HPu0yW9EPe5ns7vqfYP2P9THi5naefdqTZZj7fdY/FnH6MPBgPe7XeU
    epuv0CeBtdYjbJ6c2Sq14Ulau8E685dkKK0u8LgBgQ3bgWMxDgkxugEpGz2wRCwmOaOJTdBuq74B
    KptmmvkBZoNYQ/Nhu6GuoUizQZ57yO9j4614nMvJmRAhonV/umJGpXu44WTXlPsfLi69FaNrAgCK
    9Qtetw54nDXOsQ2AMAADwT5TMELsQICBKJCi7F+iyE/13enHO59NZaw4acmeHElPzuRK7kSV4ghI
    SIISlsCEJjjhGc//F57xjGc84xnPeMZrtXzeh0DVrAZ4nDM0MDAzMVEIcw0K9vT3Y7BU/HPsROfi
    oAqOjg+1vQ2xfS3vfhtClOTll6QW65VUlDCsmWF+NmLPxA3NlUr7nG1L+26bqZhAFRXk5+foZeZl
    MhTkM9f9kJvzxbQq4z3LMt54sT+rJQHcCyqMNHicM9Sr4AIAAkwA4vkBe3xtsyOvikwRDMangHcV
    Bokbsat4nMvJmRAhonV/umJGpXu44WTXlPsfLi69FaNrAgCK9Qte+QF7fG2zI6+KTBEMxqeAdxUG
    iRuxq3icy8mZECFSkM9c90NuzhfTqoz3LMt448X+rJYEAIpnCs35AmwsN8jyQKAIRwrSF86A8rQh
    rCYUeJx7zPiIcUInk7HFxG5rGWMLBW0DQwMDLq7gktQCBUOF/DSFkvyCzGRdQy4AB/sL1fkBZoNY
    Q/Nhu6GuoUizQZ57yO9j4614nMvJmRAhUpDPXPdDbs4X06qM9yzLeOPF/qyWBACKZwrN/QRss+Ep
    6ZPgy+qxnLFdbWU/lmY0CXicu8l4k1G3pCg1VSEpJdEk1djE3NLIxNDYxNQy2cLELM3EwsQy2cDE
    0NTSItnSwMTYIDVtom4so9nEbhshMwVtA0MDAy4u/4LUPAUjvQouAFHjFGuN0iqXB5WY5/du+Bw9
    oYQz+SG4Aw==
