time: '2026-01-01T00:00:27Z'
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
    - '2026-01-01T00:00:14Z'
  - - labeled
    - failed
    - github-actions[bot]
    - '2026-01-01T00:00:19Z'
  mergeable:
  - true
  head_sha: 203ec6369d0417e587d94a81a9549d6ea0ac68ed
  base_sha: 2e52477ecbb210e2badc71dfc16d6738b3639051
  commits:
  - 203ec6369d0417e587d94a81a9549d6ea0ac68ed
  merge_commit: ad018ab5f0dcc8d1f9475cf765002414ffbacf4e
  landed:
  - ad018ab5f0dcc8d1f9475cf765002414ffbacf4e
  before_merge: 2e52477ecbb210e2badc71dfc16d6738b3639051
  closed_at: '2026-01-01T00:00:16Z'
  created_at: '2026-01-01T00:00:12Z'
  updated_at: '2026-01-01T00:00:20Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ✅ #42 is open. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"open","by_label":true,"branch":"backport-41-to-1.x","pull":42,"status":"open","labels":["backport 1.x"],"head":"e0f00688f3"} -->

      <!-- backport:end v1 -->
    id: 1002
    created_at: '2026-01-01T00:00:17Z'
    updated_at: '2026-01-01T00:00:26Z'
    reactions: !!set {}
  - author: github-actions[bot]
    body: |-
      <!-- backport:note v1 unfinished-0-6e2bdcfdbb -->
      @maintainer, the backport to `1.x` needs a person. The report above says why, and what to do.
    id: 1003
    created_at: '2026-01-01T00:00:21Z'
    updated_at: '2026-01-01T00:00:22Z'
    reactions: !!set {}
- number: 42
  head: backport-41-to-1.x
  base: 1.x
  title: '[Backport 1.x] Fix the pool'
  body: |-
    - Conflicts resolved by hand: `pool.ini`.

    Backport of #41 to `1.x`.

    <!-- backport:pull v1 {"source":"acme/app#41","author":"contributor","repo":"acme/app","target":"1.x","kind":"by-hand","onto":"7275f46818aee925676d0f129571ff775065e14e","head":"e0f00688f3f276e7d432beb94a154c426cf7fb3c","finished":[]} -->
  author: maintainer
  state: open
  mergeable:
  - true
  head_sha: e0f00688f3f276e7d432beb94a154c426cf7fb3c
  base_sha: 7275f46818aee925676d0f129571ff775065e14e
  commits:
  - e0f00688f3f276e7d432beb94a154c426cf7fb3c
  created_at: '2026-01-01T00:00:23Z'
  updated_at: '2026-01-01T00:00:25Z'
issues: []
git:
  refs: |
    update refs/heads/1.x 7275f46818aee925676d0f129571ff775065e14e
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/backport-41-to-1.x e0f00688f3f276e7d432beb94a154c426cf7fb3c
    update refs/heads/main ad018ab5f0dcc8d1f9475cf765002414ffbacf4e
    update refs/pull/41/head 203ec6369d0417e587d94a81a9549d6ea0ac68ed
    update refs/pull/42/head e0f00688f3f276e7d432beb94a154c426cf7fb3c
  pack: |
    UEFDSwAAAAIAAAAWlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJZMOeJyFi0EKwjAQRfc5xYAbRZBM0jQJFHHlPTLTKS20poQIPb6iokv/5j0e
    /FpEgIVTSCFEQyayNBpTJG0Ew5Bci+RcJAlMak1FbhWMONN4L0xkUIuh1LPHfmBs+9bbQLa1UTtU
    6V7HXOCD7s2LbGlZZzlxXs6AXr9mHRw1aq2edZlqlQI/677656yu0wZ1FFhznmG/a/CgHt7URIz5
    Aq0BirXw3MjR+Udc92UAJBT/us9OeJx7zPiIcUInk5HlxG5rGSNLBW0DQwMDLq7gktQCBUOF/DSF
    kvyCzGRdAy4AB/cL1LcDeJyLLsjPz4nlKs6sSlWwVbDg4oouSi0pqozlysnMzSwBChkDhXLy04EC
    qWWpOUCBzLy0fC4A60MRK5YOeJyFjEEKwjAQRfc5xewFmUmTNIKIN/AM08mUFmxaYpQe36KiS//m
    fR78X4sqKHYckLoG1VvqD+LFJcsSEiLHnkMvQtQ6s3DRXAFZYoybDsk58m3kJimrbUQwbU/IzqML
    ZPheh7nAB8c3z7rytFx1L/N0AmrxFYuwQ0I0m53GWrXArx2/9c/YXBbNUAeFrGuFh5bbOGfzBJT2
    RvY0eJwz0qvgAgACUADjrAZ4nDM0MDAzMVEIcw0K9vT3Yzg2l1v236dzybwJYX0Hbm2ecYVft9kQ
    oiQvvyS1WK+kooRhzQzzsxF7Jm5orlTa52xb2nfbTMUEqqggPz9HLzMvkyFLLrYiqtiy/Og+q8PJ
    Yt1MXwQ1lQGaxyh+NXicy0utKOECAAYZAcq3A3iciy7Iz8+J5SrOrEpVsFUw4uKKLkotKaqM5crJ
    zM0sAQoZA4Vy8tOBAqllqTlAgcy8tHwuAOpNESX/BC5SR37LshDiutxx38FtZzizY5BReJx7xniT
    UbekKDVVITXZItkyJdnU0jgx2cTCzNjYwMggydLA0MDcNMnIwiAp0dA8yTLV0HCibgwTkOy2FjY0
    VNAGyhtwcfkXpOYpGOpVcAEAlz0VP7cDeJyLLsjPz4nlKs6sSlWwVTDh4oouSi0pqozlysnMzSwB
    ChkDhXLy04ECqWWpOUCBzLy0fC4A6p8RJ50NeJyFi0sKAjEQBfc5Re8F6Xw6mYCI4Ek6mY4zMD9i
    BI+vqOjSt6mi4LUqAkQYyHAI7LrUd6SzNToUYkfemSycTZJSktq4ytLA52RFmygxWsGchJOOOWnq
    fe/Jlui9tw6j4lsb1gofHN48yZ3nbZJ9Xucj6ICvGQc71IjqWeexNanws8NX/5zVeeDlIlDGSa7q
    AfKjQ1ipBHicMzQwMDMxUcjLL0kt1iupKGFYM8P8bMSeiRuaK5X2OduW9t02UzExhCgqyM/P0cvM
    y2QoyGeu+yE354tpVcZ7lmW88WJ/VksCAN0TG9v5AVUHUqd6SL2FHDIX9aRWQs6sK+/7eJzLyZkQ
    IaJ1f7piRqV7uOFk15T7Hy4uvRWjawIAivULXrcOeJw1zrENgDAAA8E+UzBC7ECAgSiQouxfoshP
    9d3pxzufTWWsOGnJnhxJT87kSu5EleIISEiCEpbAhCY44RnP/xee8YxnPOMZz3jGa7V83odA1awG
    eJwzNDAwMzFRCHMNCvb092OwVPxz7ETn4qAKjo4Ptb0NsX0t734bQpTk5ZekFuuVVJQwrJlhfjZi
    z8QNzZVK+5xtS/tum6mYQBUV5Ofn6GXmZTIU5DPX/ZCb88W0KuM9yzLeeLE/qyUB3AsqjDR4nDPU
    q+ACAAJMAOKsBnicMzQwMDMxUQhzDQr29PdjiM5s7XD72vEi+dgN/T3fDD49WLs1wBCiJC+/JLVY
    r6SihGHNDPOzEXsmbmiuVNrnbFvad9tMxQSqqCA/P0cvMy+TQev+dMWMSvdww8muKfc/XFx6K0bX
    BAAjlSvz+QHOyoqIkrKc5AGpsC4Y+lYbVZvoy3icy8mZECFSkM9c90NuzhfTqoz3LMt448X+rJYE
    AIpnCs2bEnicXY/dasMwDIXv/RSC3bQMhuQ/xVDGrvYeji2RsKYJxoXu7RfWwGCCwzlIfBzUmwhk
    KinnmJ2zqeo4WnIJqVRmdqGMbgiRJQzJbLnJrQNbDurjQEMWSXa/xopKNgUmVeaAMQh5Mfnep7XB
    YZenf8gjL9tV3sq6vAMx/o4L8IqEaPbtMvcuDZY83/quPV7+8j98wIM/cPM5P6BPAtu6XuH04uls
    zKlM0to3bHP5kgra1gWePZAr7m+MQbGWMlTS5DkU5RgQrSevOuaiXs7mBxMWWXj5AVUHUqd6SL2F
    HDIX9aRWQs6sK+/7eJzLyZkQIVKQz1z3Q27OF9OqjPcsy3jjxf6slgQAimcKzf0EbLPhKemT4Mvq
    sZyxXW1lP5ZmNAl4nLvJeJNRt6QoNVUhKSXRJNXYxNzSyMTQ2MTUMtnCxCzNxMLEMtnAxNDU0iLZ
    0sDE2CA1baJuLKPZxG4bITMFbQNDAwMuLv+C1DwFI70KLgBR4xRrkcASX+iuaDo6riSliaYGXFBO
    Mag=
