time: '2026-01-01T00:06:15Z'
pulls:
- number: 41
  head: topic-0
  base: main
  title: Fix the pool
  author: contributor
  state: closed
  labels:
  - backport 1.x
  - backport 2.x
  events:
  - - labeled
    - backport 1.x
    - maintainer
    - '2026-01-01T00:06:11Z'
  - - labeled
    - backport 2.x
    - maintainer
    - '2026-01-01T00:06:12Z'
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
  closed_at: '2026-01-01T00:06:14Z'
  created_at: '2026-01-01T00:06:09Z'
  updated_at: '2026-01-01T00:06:14Z'
issues: []
git:
  refs: |
    update refs/heads/1.x fa511b8448a5560400e00851bfee46727877556e
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/main ad018ab5f0dcc8d1f9475cf765002414ffbacf4e
    update refs/pull/41/head 203ec6369d0417e587d94a81a9549d6ea0ac68ed
  pack: |
    UEFDSwAAAAIAAAAUlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJZMOeJyFi0EKwjAQRfc5xYAbRZBM0jQJFHHlPTLTKS20poQIPb6iokv/5j0e
    /FpEgIVTSCFEQyayNBpTJG0Ew5Bci+RcJAlMak1FbhWMONN4L0xkUIuh1LPHfmBs+9bbQLa1UTtU
    6V7HXOCD7s2LbGlZZzlxXs6AXr9mHRw1aq2edZlqlQI/677656yu0wZ1FFhznmG/a/CgHt7URIz5
    Aq0BirXw3MjR+Udc92UAJBT/us9OeJx7zPiIcUInk5HlxG5rGSNLBW0DQwMDLq7gktQCBUOF/DSF
    kvyCzGRdAy4AB/cL1LcDeJyLLsjPz4nlKs6sSlWwVbDg4oouSi0pqozlysnMzSwBChkDhXLy04EC
    qWWpOUCBzLy0fC4A60MRK5YOeJyFjEEKwjAQRfc5xewFmUmTNIKIN/AM08mUFmxaYpQe36KiS//m
    fR78X4sqKHYckLoG1VvqD+LFJcsSEiLHnkMvQtQ6s3DRXAFZYoybDsk58m3kJimrbUQwbU/IzqML
    ZPheh7nAB8c3z7rytFx1L/N0AmrxFYuwQ0I0m53GWrXArx2/9c/YXBbNUAeFrGuFh5bbOGfzBJT2
    RvY0eJwz0qvgAgACUADjNXicy0utKOECAAYZAcr/BC5SR37LshDiutxx38FtZzizY5BReJx7xniT
    UbekKDVVITXZItkyJdnU0jgx2cTCzNjYwMggydLA0MDcNMnIwiAp0dA8yTLV0HCibgwTkOy2FjY0
    VNAGyhtwcfkXpOYpGOpVcAEAlz0VP7cDeJyLLsjPz4nlKs6sSlWwVTDh4oouSi0pqozlysnMzSwB
    ChkDhXLy04ECqWWpOUCBzLy0fC4A6p8RJ6kEeJwzNDAwMzFRyMsvSS3WK6koYVgzw/xsxJ6JG5or
    lfY525b23TZTMTGEKCrIz8/Ry8zLZCjIZ677ITfni2lVxnuWZbzxYn9WSwIA3RMb26wGeJwzNDAw
    MzFRCHMNCvb092M4Npdb9t+nc8m8CWF9B25tnnGFX7fZEKIkL78ktVivpKKEYc0M87MReyZuaK5U
    2udsW9p320zFBKqoID8/Ry8zL5NhlpLBqsNFttOVM7bXqzeJtt0VvPoTAKE+Ki20BHiciy7Iz8+J
    5SrOrEpVsFUw4cpJTU9MrgQyK1OLubiii1JLiipjuXIyczNLgILGQKGc/HSgQGpZag5QIDMvLZ8L
    APNjFXS3DnicNc6xDYAwAAPBPlMwQuxAgIEokKLsX6LIT/Xd6cc7n01lrDhpyZ4cSU/O5EruRJXi
    CEhIghKWwIQmOOEZz/8XnvGMZzzjGc94xmu1fN6HQNWsBnicMzQwMDMxUQhzDQr29PdjsFT8c+xE
    5+KgCo6OD7W9DbF9Le9+G0KU5OWXpBbrlVSUMKyZYX42Ys/EDc2VSvucbUv7bpupmEAVFeTn5+hl
    5mUyFOQz1/2Qm/PFtCrjPcsy3nixP6slAdwLKow0eJwz1KvgAgACTADirAZ4nDM0MDAzMVEIcw0K
    9vT3Y4jObO1w+9rxIvnYDf093ww+PVi7NcAQoiQvvyS1WK+kooRhzQzzsxF7Jm5orlTa52xb2nfb
    TMUEqqggPz9HLzMvk0Hr/nTFjEr3cMPJrin3P1xceitG1wQAI5Ur8/kBzsqKiJKynOQBqbAuGPpW
    G1Wb6Mt4nMvJmRAhUpDPXPdDbs4X06qM9yzLeOPF/qyWBACKZwrN+QGXUqBuR7ZgqjguFtJBznYg
    XVgt8Xicy8mZECFSkM9c90NuzhfTqoz3LMt448X+rJYEAIpnCs39BGyz4Snpk+DL6rGcsV1tZT+W
    ZjQJeJy7yXiTUbekKDVVISkl0STV2MTc0sjE0NjE1DLZwsQszcTCxDLZwMTQ1NIi2dLAxNggNW2i
    biyj2cRuGyEzBW0DQwMDLi7/gtQ8BSO9Ci4AUeMUa50NeJyFi0sKAjEQBfc5RfaCdOfTmYCI4Ek6
    SY8zMD9iBI+vqOjSt6mi4LUqomPwhoHEhUQEzLYzglSMwyyBDPjiO1N6VBtXWZqmnKygiRKjFchJ
    OGHMCX2hQt72kYisg6j41oa16g8Ob57kzvM2yT6v81FjgNeM0ztAAPWs89iaVP2zw1f/nNV54OUi
    uh8nuaoHbu9CmCLPRyqG9AC7rLVu3swmjJpL1Oa8
clone:
  refs: |
    update refs/heads/backport-41-to-1.x fa511b8448a5560400e00851bfee46727877556e
    update refs/heads/main ad018ab5f0dcc8d1f9475cf765002414ffbacf4e
  pack: |
    UEFDSwAAAAIAAAAelgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJbQEeJyLLsjPz4nlKs6sSlWwVbDgyklNT0yuBDIrU4u5uKKLUkuKKmO5cjJz
    M0uAgsZAoZz8dKBAallqDlAgMy8tnwsA9DsVeJEHeJxtycEOQDAMAND7vqJ3l44ZEvEvXdeGIJOp
    /+cDvOuzKgKCiSL61KH0rdeJew65JY4ZkUalqMzeD8HRY2upkIj3q1SDeQGEBj+Oy3luZvK/7mZS
    LUd2L5yJIeSTDnichYtBCsIwEEX3OcWAG0WQTNI0CRRx5T0y0ykttKaECD2+oqJL/+Y9HvxaRICF
    U0ghREMmsjQaUyRtBMOQXIvkXCQJTGpNRW4VjDjTeC9MZFCLodSzx35gbPvW20C2tVE7VOlex1zg
    g+7Ni2xpWWc5cV7OgF6/Zh0cNWqtnnWZapUCP+u++uesrtMGdRRYc55hv2vwoB7e1ESM+QKtAYq1
    8NzI0flHXPdlACQU/7rPTnice8z4iHFCJ5OR5cRuaxkjSwVtA0MDAy6u4JLUAgVDhfw0hZL8gsxk
    XQMuAAf3C9S3A3iciy7Iz8+J5SrOrEpVsFWw4OKKLkotKaqM5crJzM0sAQoZA4Vy8tOBAqllqTlA
    gcy8tHwuAOtDESuWDnichYxBCsIwEEX3OcXsBZlJkzSCiDfwDNPJlBZsWmKUHt+iokv/5n0e/F+L
    Kih2HJC6BtVb6g/ixSXLEhIix55DL0LUOrNw0VwBWWKMmw7JOfJt5CYpq21EMG1PyM6jC2T4Xoe5
    wAfHN8+68rRcdS/zdAJq8RWLsENCNJudxlq1wK8dv/XP2FwWzVAHhaxrhYeW2zhn8wSU9kb2NHic
    M9Kr4AIAAlAA45EKeJxtycENwjAMAMB/psifj5M6jSMhdrFdRyAoqYK7PwzAfc+nWVRTJiZqWXJT
    Q0jcBLIl6lzWJKU0MVIJB097e0y40JozVAPmugCgWMHU1baC2Dgp5YpUAp9+HzMK6/MY0+P1FiFe
    4Cfo2PeHu/3f8FHufby28AXXzy7erAZ4nDM0MDAzMVEIcw0K9vT3Yzg2l1v236dzybwJYX0Hbm2e
    cYVft9kQoiQvvyS1WK+kooRhzQzzsxF7Jm5orlTa52xb2nfbTMUEqqggPz9HLzMvk4GnO/ddQ9cx
    jzffGDOcFCblZwjWegIArH4pxDV4nMtLrSjhAgAGGQHK/wQuUkd+y7IQ4rrccd/BbWc4s2OQUXic
    e8Z4k1G3pCg1VSEpJdEk1djE3NLIxNDYxNQy2cLELM3EwsQy2cDE0NTSItnSwMTYIDVtom4Mk6HZ
    xG5rYUMzBW0DQwMDLi7/gtQ8BSO9Ci4AfbIU2v0E8yAIhjPOmpLFh+zj2ItNeWTlJqN4nLvJeJNR
    t6QoNVUhNdki2TIl2dTSODHZxMLM2NjAyCDJ0sDQwNw0ycjCICnR0DzJMtXQcKJuLKPhxG4bIUMF
    baCsAReXf0FqnoKhXgUXAGqTFND5AVl/kmdyEqJnWNh83G6fURc6Qsv7eJzLyZkQIXLNb82Gn7GV
    Gh6nv238/iz8td626rMArAoOUbcDeJyLLsjPz4nlKs6sSlWwVTDh4oouSi0pqozlysnMzSwBChkD
    hXLy04ECqWWpOUCBzLy0fC4A6p8RJ5sSeJxdjc1qAzEMhO9+CkEvCYUiO7alhVB66nv4R2KXZrOL
    cSF5+5imUOiA+IYRw/QmAmEinVwkctalwcCVqdQSZdJgLZ2SdyVrNntqcu2gaaSZvecUQkSPKIgc
    bFYRH8kRE42HmPTd563BL85PfsgtrftF3sq2voMl/NEpwCtaRDPSdeldGqxpufZxw57//P/6xCE6
    ZB71IWM+lxv0WWDftgscXrw9GnMos7R2h30pX1JB27bCcwdSRcspB8VaClerk6dQlGJAdN561ZyK
    ejmaB9lQWWmpBHicMzQwMDMxUcjLL0kt1iupKGFYM8P8bMSeiRuaK5X2OduW9t02UzExhCgqyM/P
    0cvMy2QoyGeu+yE354tpVcZ7lmW88WJ/VksCAN0TG9uwF3iclY1NCsIwEIX3c4ocwfxMMgHrRUoX
    STopgWjFFqHi4Y0LcZ1v84YP3pvxvq51gnMfgo30gS3mzD45F0jmE1pOyqDzc5JI3/QatvJiMQgD
    lZeQjnYevMG7DyGNJqvUf23o41ckuPQhjAna+WDIE5KKOWhNaNEnLeekYpSMs40pA4wP3h/HBLVc
    y95+6abqujTBT65NlFte4QOlLGqXf9ZOrLD5XXkoSMv2sffmV+sutnvNeJz7wLSeaULZxIOqEy9w
    TXzWBQA5zQeN+QFZf5JnchKiZ1jYfNxun1EXOkLL+3icy8mZECEyS8lg1eEi2+nKGdvr1ZtE2+4K
    Xv0JAIXlCzW0BHiciy7Iz8+J5SrOrEpVsFUw4cpJTU9MrgQyK1OLubiii1JLiipjuXIyczNLgILG
    QKGc/HSgQGpZag5QIDMvLZ8LAPNjFXS3DnicNc6xDYAwAAPBPlMwQuxAgIEokKLsX6LIT/Xd6cc7
    n01lrDhpyZ4cSU/O5EruRJXiCEhIghKWwIQmOOEZz/8XnvGMZzzjGc94xmu1fN6HQNWsBnicMzQw
    MDMxUQhzDQr29PdjsFT8c+xE5+KgCo6OD7W9DbF9Le9+G0KU5OWXpBbrlVSUMKyZYX42Ys/EDc2V
    SvucbUv7bpupmEAVFeTn5+hl5mUyFOQz1/2Qm/PFtCrjPcsy3nixP6slAdwLKow0eJwz1KvgAgAC
    TADirAZ4nDM0MDAzMVEIcw0K9vT3Y4jObO1w+9rxIvnYDf093ww+PVi7NcAQoiQvvyS1WK+kooRh
    zQzzsxF7Jm5orlTa52xb2nfbTMUEqqggPz9HLzMvk0Hr/nTFjEr3cMPJrin3P1xceitG1wQAI5Ur
    8/kBzsqKiJKynOQBqbAuGPpWG1Wb6Mt4nMvJmRAhUpDPXPdDbs4X06qM9yzLeOPF/qyWBACKZwrN
    kQp4nG3KQQ4CIQxA0T2n6N5NKYUyifEuBUo0OjJBvL9zAP/2/TXNYJNIislYSkqoGjKZT43YV5NE
    GFvM1Lp3h057L/AcciJCsXOWgMjFIvterUXmTX3NJJyj0++6jwlF6/MYc8H1BggXPHN17PtjLfuv
    7lO19/Fq7gc2Di24+QFZf5JnchKiZ1jYfNxun1EXOkLL+3icy8mZECHSq/f4/AeOWKnqpk6/6uYF
    T2IUrwQDAJPNC6v5AZdSoG5HtmCqOC4W0kHOdiBdWC3xeJzLyZkQIVKQz1z3Q27OF9OqjPcsy3jj
    xf6slgQAimcKzZ0NeJyFi0sKAjEQBfc5RfaCdOfTmYCI4Ek6SY8zMD9iBI+vqOjSt6mi4LUqomPw
    hoHEhUQEzLYzglSMwyyBDPjiO1N6VBtXWZqmnKygiRKjFchJOGHMCX2hQt72kYisg6j41oa16g8O
    b57kzvM2yT6v81FjgNeM0ztAAPWs89iaVP2zw1f/nNV54OUiuh8nuaoHbu9CmL//iymV5I99BRy3
    vqnKoixnbWrl
  index: "100644 c69d0b1dfef2ce630d60568ec0dab398d40f2d83 0\tVERSION\n100644 ac9837cd58bc91b0837922be433d758edb362434 0\tnotes.txt\n100644 0c8b6dee808ac648ecf601684220926f68117d49 0\tpool.ini\n"
  files:
    .git/HEAD: |
      ref: refs/heads/backport-41-to-1.x
    .git/CHERRY_PICK_HEAD: |
      ad018ab5f0dcc8d1f9475cf765002414ffbacf4e
    .git/MERGE_MSG: |
      Fix the pool (#41)

      (cherry picked from commit ad018ab5f0dcc8d1f9475cf765002414ffbacf4e)
    .git/backport-pick.json: '{"format": 1, "errand": {"server": "$SERVER", "choices": {"repo": "acme/app", "remote": null, "target_repository": "", "allow_public_target": false, "push": true, "draft": false, "resolve": true, "signoff": false, "resolver_url": "", "resolver_model": ""}, "settings": {}, "home": "$FOLDER/clone-of-maintainer", "folder": "$FOLDER/clone-of-maintainer", "made_worktree": false, "was_on": "main", "was_at": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "jobs": [{"sources": [{"landed": {"changes": [{"base": "2e52477ecbb210e2badc71dfc16d6738b3639051", "tip": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "commit": {"id": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "tree": "ceca8a8892b29ce401a9b02e18fa561b559be8cb", "parents": ["2e52477ecbb210e2badc71dfc16d6738b3639051"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000035 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000035, "message": "Fix the pool (#41)\n", "encoding": "UTF-8"}}], "whole": {"base": "2e52477ecbb210e2badc71dfc16d6738b3639051", "tip": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "commit": {"id": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "tree": "ceca8a8892b29ce401a9b02e18fa561b559be8cb", "parents": ["2e52477ecbb210e2badc71dfc16d6738b3639051"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000035 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000035, "message": "Fix the pool (#41)\n", "encoding": "UTF-8"}}, "notes": [], "originals": ["203ec6369d0417e587d94a81a9549d6ea0ac68ed"]}, "pull": {"repo": {"name": "acme/app", "private": false, "default_branch": "main"}, "number": 41, "node_id": "acme/app#41", "url": "$SERVER/acme/app/pull/41", "title": "Fix the pool", "body": "", "author": "contributor", "state": "merged", "draft": false, "labels": ["backport 1.x", "backport 2.x"], "base": "main", "base_sha": "2e52477ecbb210e2badc71dfc16d6738b3639051", "head": "topic-0", "head_sha": "203ec6369d0417e587d94a81a9549d6ea0ac68ed", "from_fork": false, "merge_commit": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "commit_count": 1, "mergeable": null, "auto_merge": false, "assignees": [], "reviewers": [], "teams": [], "milestone": null, "updated_at": "2026-01-01T00:06:14Z", "closed_at": "2026-01-01T00:06:14Z", "created_at": "2026-01-01T00:06:09Z", "merged_by": "maintainer", "milestone_title": "", "stack_base": null}}], "target": "1.x", "onto": "fa511b8448a5560400e00851bfee46727877556e", "branch": "backport-41-to-1.x", "start": "fa511b8448a5560400e00851bfee46727877556e", "status": "resolved", "started": true, "branch_before": null, "queue": [{"source": 0, "change": {"base": "2e52477ecbb210e2badc71dfc16d6738b3639051", "tip": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "commit": {"id": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "tree": "ceca8a8892b29ce401a9b02e18fa561b559be8cb", "parents": ["2e52477ecbb210e2badc71dfc16d6738b3639051"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000035 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000035, "message": "Fix the pool (#41)\n", "encoding": "UTF-8"}}}], "unfinished": {"base": "fa511b8448a5560400e00851bfee46727877556e", "like": "77a2abfa5858da4c2d3d4e4f00522342103da4d5", "tree": "597f92677212a26758d87cdc6e9f51173a42cbfb", "conflicts": [], "proposed": ["pool.ini"], "untracked": [], "notes": ["`pool.ini` conflicted. The two branches changed neighbouring lines, so both edits were kept."]}, "head": null, "pushed_to": "", "backport": null, "created": false, "prerequisites": [], "notes": []}, {"sources": [{"landed": {"changes": [{"base": "2e52477ecbb210e2badc71dfc16d6738b3639051", "tip": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "commit": {"id": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "tree": "ceca8a8892b29ce401a9b02e18fa561b559be8cb", "parents": ["2e52477ecbb210e2badc71dfc16d6738b3639051"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000035 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000035, "message": "Fix the pool (#41)\n", "encoding": "UTF-8"}}], "whole": {"base": "2e52477ecbb210e2badc71dfc16d6738b3639051", "tip": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "commit": {"id": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "tree": "ceca8a8892b29ce401a9b02e18fa561b559be8cb", "parents": ["2e52477ecbb210e2badc71dfc16d6738b3639051"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000035 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000035, "message": "Fix the pool (#41)\n", "encoding": "UTF-8"}}, "notes": [], "originals": ["203ec6369d0417e587d94a81a9549d6ea0ac68ed"]}, "pull": {"repo": {"name": "acme/app", "private": false, "default_branch": "main"}, "number": 41, "node_id": "acme/app#41", "url": "$SERVER/acme/app/pull/41", "title": "Fix the pool", "body": "", "author": "contributor", "state": "merged", "draft": false, "labels": ["backport 1.x", "backport 2.x"], "base": "main", "base_sha": "2e52477ecbb210e2badc71dfc16d6738b3639051", "head": "topic-0", "head_sha": "203ec6369d0417e587d94a81a9549d6ea0ac68ed", "from_fork": false, "merge_commit": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "commit_count": 1, "mergeable": null, "auto_merge": false, "assignees": [], "reviewers": [], "teams": [], "milestone": null, "updated_at": "2026-01-01T00:06:14Z", "closed_at": "2026-01-01T00:06:14Z", "created_at": "2026-01-01T00:06:09Z", "merged_by": "maintainer", "milestone_title": "", "stack_base": null}}], "target": "2.x", "onto": "f320088633ce9a92c587ece3d88b4d7964e526a3", "branch": "backport-41-to-2.x", "start": "f320088633ce9a92c587ece3d88b4d7964e526a3", "status": "planned", "started": false, "branch_before": null, "queue": [{"source": 0, "change": null}], "unfinished": null, "head": null, "pushed_to": "", "backport": null, "created": false, "prerequisites": [], "notes": []}], "current": 0}}'
    VERSION: |
      1.x
    notes.txt: |
      line 1
      line 2
      line 3
      line 4
      line 5
      line 6
      line 7
      line 8
      line 9
      line 10
      line 11
      line 12
      line 13
      line 14
      line 15
      line 16
      line 17
      line 18
      line 19
      line 20
      line 21
      line 22
      line 23
      line 24
      line 25
      line 26
      line 27
      line 28
      line 29
      line 30
    pool.ini: |
      [pool]
      size = 8
      legacy = yes

      [retry]
      limit = 3

      [log]
      level = info
