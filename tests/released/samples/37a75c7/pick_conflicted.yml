time: '2026-01-01T00:06:08Z'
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
    - '2026-01-01T00:06:05Z'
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
  closed_at: '2026-01-01T00:06:07Z'
  created_at: '2026-01-01T00:06:03Z'
  updated_at: '2026-01-01T00:06:07Z'
issues: []
git:
  refs: |
    update refs/heads/1.x 7275f46818aee925676d0f129571ff775065e14e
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
    y2QoyGeu+yE354tpVcZ7lmW88WJ/VksCAN0TG9u3DnicNc6xDYAwAAPBPlMwQuxAgIEokKLsX6LI
    T/Xd6cc7n01lrDhpyZ4cSU/O5EruRJXiCEhIghKWwIQmOOEZz/8XnvGMZzzjGc94xmu1fN6HQNWs
    BnicMzQwMDMxUQhzDQr29PdjsFT8c+xE5+KgCo6OD7W9DbF9Le9+G0KU5OWXpBbrlVSUMKyZYX42
    Ys/EDc2VSvucbUv7bpupmEAVFeTn5+hl5mUyFOQz1/2Qm/PFtCrjPcsy3nixP6slAdwLKow0eJwz
    1KvgAgACTADirAZ4nDM0MDAzMVEIcw0K9vT3Y4jObO1w+9rxIvnYDf093ww+PVi7NcAQoiQvvyS1
    WK+kooRhzQzzsxF7Jm5orlTa52xb2nfbTMUEqqggPz9HLzMvk0Hr/nTFjEr3cMPJrin3P1xceitG
    1wQAI5Ur8/kBzsqKiJKynOQBqbAuGPpWG1Wb6Mt4nMvJmRAhUpDPXPdDbs4X06qM9yzLeOPF/qyW
    BACKZwrN+QFVB1Kneki9hRwyF/WkVkLOrCvv+3icy8mZECFSkM9c90NuzhfTqoz3LMt448X+rJYE
    AIpnCs39BGyz4Snpk+DL6rGcsV1tZT+WZjQJeJy7yXiTUbekKDVVISkl0STV2MTc0sjE0NjE1DLZ
    wsQszcTCxDLZwMTQ1NIi2dLAxNggNW2ibiyj2cRuGyEzBW0DQwMDLi7/gtQ8BSO9Ci4AUeMUa8Ei
    071tPYFtty78aeENKAjKdMzk
clone:
  refs: |
    update refs/heads/backport-41-to-1.x 7275f46818aee925676d0f129571ff775065e14e
    update refs/heads/main ad018ab5f0dcc8d1f9475cf765002414ffbacf4e
  pack: |
    UEFDSwAAAAIAAAAglgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJawGeJwzNDAwMzFRCHMNCvb092M4Npdb9t+nc8m8CWF9B25tnnGFX7fZEKIk
    L78ktVivpKKEYc0M87MReyZuaK5U2udsW9p320zFBKqoID8/Ry8zL5Nhbqvk5+b/Hcdtzu/bK2E2
    xUg3bncqALsRKxGRB3icbcnBDkAwDADQ+76id5eOGRLxL13XhiCTqf/nA7zrsyoCgoki+tSh9K3X
    iXsOuSWOGZFGpajM3g/B0WNrqZCI96tUg3kBhAY/jst5bmbyv+5mUi1Hdi+ciSHksxZ4nJXNTQrC
    MBCG4f2cIkdIJn8TsF6kdJFfCUQjtQiKhzebHiDP8oX5Zn323ja4zGHJEIXgVOE8Jmejy46jR599
    1kUJbZEXq5OEV/1mtjCE3xwmlCSDeA4oWOachwTXOUwpL63zihxpwlC8lKSNdlGKFDEEkXUyIRaA
    dc/H/tmg1Xs9xi85Uuu3EfI7txHqo3T4AzR1Zot/73u6rZGpQy0Djvx4g34lf3TRU9d4nHvMtIhp
    QubEjRoTD7BPvNkFADb+BzmbEnicXY3NagMxDITvfgpBLwmFInn9C6H01PeQZZkszWYX40D69t02
    hUIHhvkYGGZ0VRAVTpxStsVmUYfEuaBVSo19oOJ9LpqkmI27XgdY9dbFqFKKJVRbuEqk2oRCDXFK
    ZQpTRk+Gb+O8dviN0yPf9M7LdtEXWZdXoIg/mjw8IyGavV3mMbTDwvN17N7x9Mf/5zn5YDF9z3cZ
    8z7fYZwVtnW9wOHJ0dGYg5y190/YZvnQCq2vCzx+gCtS4uIbVpFUqWUXvbQYPKJ15ForLM3p0XwB
    m99bHvoDWkuiVzmXMnlz+mz73pSZ3L0oVlN4nFvN9JhxwhyD5Pzc3MySktQiBRs40yG1IjG3ICdV
    Dyhip2BobgAGxqYK2gaGE8+JAwCI/xP7+QKtAYq18NzI0flHXPdlACQU/7rPTnice8z4iHFCJ5OR
    5cRuaxkjSwVtA0MDAy6u4JLUAgVDhfw0hZL8gsxkXQMuAAf3C9S3A3iciy7Iz8+J5SrOrEpVsFWw
    4OKKLkotKaqM5crJzM0sAQoZA4Vy8tOBAqllqTlAgcy8tHwuAOtDESuWDnichYxBCsIwEEX3OcXs
    BZlJkzSCiDfwDNPJlBZsWmKUHt+iokv/5n0e/F+LKih2HJC6BtVb6g/ixSXLEhIix55DL0LUOrNw
    0VwBWWKMmw7JOfJt5CYpq21EMG1PyM6jC2T4Xoe5wAfHN8+68rRcdS/zdAJq8RWLsENCNJudxlq1
    wK8dv/XP2FwWzVAHhaxrhYeW2zhn8wSU9kb2+QEP1PncRkvPFcigBOkjB5pkj43OYXicy8mZECEi
    HjRvt4f7wtP8h3kvvO1w6blR8FkRAI0qC+I0eJwz0qvgAgACUADjkQp4nG3JwQ3CMAwAwH+myJ+P
    kzqNIyF2sV1HICipgrs/DMB9z6dZVFMmJmpZclNDSNwEsiXqXNYkpTQxUgkHT3t7TLjQmjNUA+a6
    AKBYwdTVtoLYOCnlilQCn34fMwrr8xjT4/UWIV7gJ+jY94e7/d/wUe59vLbwBdfPLt75AQ/U+dxG
    S88VyKAE6SMHmmSPjc5heJzLyZkQIZIlF1sRVWxZfnSf1eFksW6mL4KaygB/bgmGNXicy0utKOEC
    AAYZAcq3A3iciy7Iz8+J5SrOrEpVsFUw4uKKLkotKaqM5crJzM0sAQoZA4Vy8tOBAqllqTlAgcy8
    tHwuAOpNESX/BC5SR37LshDiutxx38FtZzizY5BReJx7xniTUbekKDVVISkl0STV2MTc0sjE0NjE
    1DLZwsQszcTCxDLZwMTQ1NIi2dLAxNggNW2ibgyTodnEbmthQzMFbQNDAwMuLv+C1DwFI70KLgB9
    shTa/QTzIAiGM86aksWH7OPYi015ZOUmo3icu8l4k1G3pCg1VSE12SLZMiXZ1NI4MdnEwszY2MDI
    IMnSwNDA3DTJyMIgKdHQPMky1dBwom4so+HEbhshQwVtoKwBF5d/QWqegqFeBRcAapMU0LcDeJyL
    LsjPz4nlKs6sSlWwVTDh4oouSi0pqozlysnMzSwBChkDhXLy04ECqWWpOUCBzLy0fC4A6p8RJ50N
    eJyFi0sKAjEQBfc5Re8F6Xw6mYCI4Ek6mY4zMD9iBI+vqOjSt6mi4LUqAkQYyHAI7LrUd6SzNToU
    YkfemSycTZJSktq4ytLA52RFmygxWsGchJOOOWnqfe/Jlui9tw6j4lsb1gofHN48yZ3nbZJ9Xucj
    6ICvGQc71IjqWeexNanws8NX/5zVeeDlIlDGSa7qAfKjQ1ipBHicMzQwMDMxUcjLL0kt1iupKGFY
    M8P8bMSeiRuaK5X2OduW9t02UzExhCgqyM/P0cvMy2QoyGeu+yE354tpVcZ7lmW88WJ/VksCAN0T
    G9u6B3iciy7Iz8+J5bKBAAUPV0cXruLMqlQFWwUjLlsIgAlYcNlBgEJiioGhRWKSgoZbZoVCSUaq
    AsgUBQ1lE0NNTS6u6KLUkqLKWK6czNzMEqA+Y6BQTn46UCC1LDUHKJCZl5bPBQDxlyH9+QEP1Pnc
    RkvPFcigBOkjB5pkj43OYXicy8mZECFydbJhTG16WPKLzntvN3stbPuTutUDAJ4vDSW3DnicNc6x
    DYAwAAPBPlMwQuxAgIEokKLsX6LIT/Xd6cc7n01lrDhpyZ4cSU/O5EruRJXiCEhIghKWwIQmOOEZ
    z/8XnvGMZzzjGc94xmu1fN6HQNWsBnicMzQwMDMxUQhzDQr29PdjsFT8c+xE5+KgCo6OD7W9DbF9
    Le9+G0KU5OWXpBbrlVSUMKyZYX42Ys/EDc2VSvucbUv7bpupmEAVFeTn5+hl5mUyFOQz1/2Qm/PF
    tCrjPcsy3nixP6slAdwLKow0eJwz1KvgAgACTADi+QEP1PncRkvPFcigBOkjB5pkj43OYXicy8mZ
    ECHyvnrX2okrnXWZ+/5UNNep1pdcDL4OAJ0iDGmsBnicMzQwMDMxUQhzDQr29PdjiM5s7XD72vEi
    +dgN/T3fDD49WLs1wBCiJC+/JLVYr6SihGHNDPOzEXsmbmiuVNrnbFvad9tMxQSqqCA/P0cvMy+T
    Qev+dMWMSvdww8muKfc/XFx6K0bXBAAjlSvzsQl4nE3KQQ5AMBBG4f2cYs6AhQUuIl0gv2pSHamJ
    hDi8RiPxll9ev4l4Q02OdQHrEC2UdneBWy7ozvGIWSLeZVqGYPEtFbW5D2rqcv+Z+giNpyHvVqfp
    KhN5sQlwwCdwYRZ6ABhjLQuRCnicbclBDgIhDADAO6/g7qWUdouJ8S+llGh0ZYP4f32Ac5013SMz
    CKOKKJXaCifLmKSzEm+E5mpYvfcaDp3+WjFRLhsiiIOqZACqzpS6eWOisyYrKFQ46GfdxoxV7XGM
    ueLlGiGe4CfY2Pf7Wv5/w9u09/Fs4QuMwi54+QHOyoqIkrKc5AGpsC4Y+lYbVZvoy3icy8mZECFS
    kM9c90NuzhfTqoz3LMt448X+rJYEAIpnCs35AVUHUqd6SL2FHDIX9aRWQs6sK+/7eJzLyZkQIVKQ
    z1z3Q27OF9OqjPcsy3jjxf6slgQAimcKzaLcOc5fQiEpCYYTwdJJh2ntR8IA
  index: "100644 c69d0b1dfef2ce630d60568ec0dab398d40f2d83 0\tVERSION\n100644 ac9837cd58bc91b0837922be433d758edb362434 0\tnotes.txt\n100644 706f037ef81e9cf4357a68ef04a60d5f16fcab19 1\tpool.ini\n100644 6a1e5d785a733977c5be3ac363168b02f4112923 2\tpool.ini\n100644 2adf97216879475731934564dff0d1a5da5c2d34 3\tpool.ini\n"
  files:
    .git/HEAD: |
      ref: refs/heads/backport-41-to-1.x
    .git/CHERRY_PICK_HEAD: |
      ad018ab5f0dcc8d1f9475cf765002414ffbacf4e
    .git/MERGE_MSG: |
      Fix the pool (#41)

      (cherry picked from commit ad018ab5f0dcc8d1f9475cf765002414ffbacf4e)
    .git/backport-pick.json: '{"format": 1, "errand": {"server": "$SERVER", "choices": {"repo": "acme/app", "remote": null, "target_repository": "", "allow_public_target": false, "push": true, "draft": false, "resolve": true, "signoff": false, "resolver_url": "", "resolver_model": ""}, "settings": {}, "home": "$FOLDER/clone-of-maintainer", "folder": "$FOLDER/clone-of-maintainer", "made_worktree": false, "was_on": "main", "was_at": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "jobs": [{"sources": [{"landed": {"changes": [{"base": "2e52477ecbb210e2badc71dfc16d6738b3639051", "tip": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "commit": {"id": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "tree": "ceca8a8892b29ce401a9b02e18fa561b559be8cb", "parents": ["2e52477ecbb210e2badc71dfc16d6738b3639051"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000035 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000035, "message": "Fix the pool (#41)\n", "encoding": "UTF-8"}}], "whole": {"base": "2e52477ecbb210e2badc71dfc16d6738b3639051", "tip": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "commit": {"id": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "tree": "ceca8a8892b29ce401a9b02e18fa561b559be8cb", "parents": ["2e52477ecbb210e2badc71dfc16d6738b3639051"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000035 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000035, "message": "Fix the pool (#41)\n", "encoding": "UTF-8"}}, "notes": [], "originals": ["203ec6369d0417e587d94a81a9549d6ea0ac68ed"]}, "pull": {"repo": {"name": "acme/app", "private": false, "default_branch": "main"}, "number": 41, "node_id": "acme/app#41", "url": "$SERVER/acme/app/pull/41", "title": "Fix the pool", "body": "", "author": "contributor", "state": "merged", "draft": false, "labels": ["backport 1.x"], "base": "main", "base_sha": "2e52477ecbb210e2badc71dfc16d6738b3639051", "head": "topic-0", "head_sha": "203ec6369d0417e587d94a81a9549d6ea0ac68ed", "from_fork": false, "merge_commit": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "commit_count": 1, "mergeable": null, "auto_merge": false, "assignees": [], "reviewers": [], "teams": [], "milestone": null, "updated_at": "2026-01-01T00:06:07Z", "closed_at": "2026-01-01T00:06:07Z", "created_at": "2026-01-01T00:06:03Z", "merged_by": "maintainer", "milestone_title": "", "stack_base": null}}], "target": "1.x", "onto": "7275f46818aee925676d0f129571ff775065e14e", "branch": "backport-41-to-1.x", "start": "7275f46818aee925676d0f129571ff775065e14e", "status": "conflicted", "started": true, "branch_before": null, "queue": [{"source": 0, "change": {"base": "2e52477ecbb210e2badc71dfc16d6738b3639051", "tip": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "commit": {"id": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "tree": "ceca8a8892b29ce401a9b02e18fa561b559be8cb", "parents": ["2e52477ecbb210e2badc71dfc16d6738b3639051"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000035 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000035, "message": "Fix the pool (#41)\n", "encoding": "UTF-8"}}}], "unfinished": {"base": "7275f46818aee925676d0f129571ff775065e14e", "like": "5a4ba2573997327973fa6cfbde9499dcbd285653", "tree": "0fd4f9dc464bcf15c8a004e923079a648f8dce61", "conflicts": ["pool.ini"], "proposed": [], "untracked": [], "notes": ["Conflicts resolved by hand: `pool.ini`."]}, "head": null, "pushed_to": "", "backport": null, "created": false, "prerequisites": [], "notes": []}], "current": 0}}'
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
      <<<<<<< HEAD
      size = 2
      =======
      size = 8
      >>>>>>> ad018ab (Fix the pool (#41))

      [retry]
      limit = 3

      [log]
      level = info
