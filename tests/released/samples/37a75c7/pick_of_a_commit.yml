time: '2026-01-01T00:06:46Z'
pulls: []
issues: []
git:
  refs: |
    update refs/heads/1.x 7275f46818aee925676d0f129571ff775065e14e
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/main 630afbfc7fead951fd1279f4340c37b9b2988d9e
  pack: |
    UEFDSwAAAAIAAAATlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJbcDeJyLLsjPz4nlKs6sSlWwVbDg4oouSi0pqozlysnMzSwBChkDhXLy04EC
    qWWpOUCBzLy0fC4A60MRK5YOeJyFjEEKwjAQRfc5xewFmUmTNIKIN/AM08mUFmxaYpQe36KiS//m
    fR78X4sqKHYckLoG1VvqD+LFJcsSEiLHnkMvQtQ6s3DRXAFZYoybDsk58m3kJimrbUQwbU/IzqML
    ZPheh7nAB8c3z7rytFx1L/N0AmrxFYuwQ0I0m53GWrXArx2/9c/YXBbNUAeFrGuFh5bbOGfzBJT2
    RvY0eJwz0qvgAgACUADjrAZ4nDM0MDAzMVEIcw0K9vT3Yzg2l1v236dzybwJYX0Hbm2ecYVft9kQ
    oiQvvyS1WK+kooRhzQzzsxF7Jm5orlTa52xb2nfbTMUEqqggPz9HLzMvkyFLLrYiqtiy/Og+q8PJ
    Yt1MXwQ1lQGaxyh+NXicy0utKOECAAYZAcqdDXichYtLCsJAEAX3c4rZC9LdyfxARPAk3ZOOCeTH
    OILHV1R06dtUUfBqUbVZM0eOMZFQytoCchIgxdiz8yjOJdGYxWxcdKmW1FEbgmYRQlAS7nLArs/o
    Ox+aKI1vEjg0fKvDWuwHhzdPeud5m3Sf1/loMcBrFO0OEMA86zzWqsX+7PDVP2dzHni5qO3HSa/m
    AUb8Q663A3iciy7Iz8+J5SrOrEpVsFUw4uKKLkotKaqM5crJzM0sAQoZA4Vy8tOBAqllqTlAgcy8
    tHwuAOpNESX/BC5SR37LshDiutxx38FtZzizY5BReJx7xniTUbekKDVVITXZItkyJdnU0jgx2cTC
    zNjYwMggydLA0MDcNMnIwiAp0dA8yTLV0HCibgwTkOy2FjY0VNAGyhtwcfkXpOYpGOpVcAEAlz0V
    P7cDeJyLLsjPz4nlKs6sSlWwVTDh4oouSi0pqozlysnMzSwBChkDhXLy04ECqWWpOUCBzLy0fC4A
    6p8RJ50NeJyFi0sKAjEQBfc5Re8F6Xw6mYCI4Ek6mY4zMD9iBI+vqOjSt6mi4LUqAkQYyHAI7LrU
    d6SzNToUYkfemSycTZJSktq4ytLA52RFmygxWsGchJOOOWnqfe/Jlui9tw6j4lsb1gofHN48yZ3n
    bZJ9Xucj6ICvGQc71IjqWeexNanws8NX/5zVeeDlIlDGSa7qAfKjQ1ipBHicMzQwMDMxUcjLL0kt
    1iupKGFYM8P8bMSeiRuaK5X2OduW9t02UzExhCgqyM/P0cvMy2QoyGeu+yE354tpVcZ7lmW88WJ/
    VksCAN0TG9u3DnicNc6xDYAwAAPBPlMwQuxAgIEokKLsX6LIT/Xd6cc7n01lrDhpyZ4cSU/O5Eru
    RJXiCEhIghKWwIQmOOEZz/8XnvGMZzzjGc94xmu1fN6HQNWsBnicMzQwMDMxUQhzDQr29PdjsFT8
    c+xE5+KgCo6OD7W9DbF9Le9+G0KU5OWXpBbrlVSUMKyZYX42Ys/EDc2VSvucbUv7bpupmEAVFeTn
    5+hl5mUyFOQz1/2Qm/PFtCrjPcsy3nixP6slAdwLKow0eJwz1KvgAgACTADirAZ4nDM0MDAzMVEI
    cw0K9vT3Y4jObO1w+9rxIvnYDf093ww+PVi7NcAQoiQvvyS1WK+kooRhzQzzsxF7Jm5orlTa52xb
    2nfbTMUEqqggPz9HLzMvk0Hr/nTFjEr3cMPJrin3P1xceitG1wQAI5Ur8/kBzsqKiJKynOQBqbAu
    GPpWG1Wb6Mt4nMvJmRAhUpDPXPdDbs4X06qM9yzLeOPF/qyWBACKZwrN+QFVB1Kneki9hRwyF/Wk
    VkLOrCvv+3icy8mZECFSkM9c90NuzhfTqoz3LMt448X+rJYEAIpnCs39BGyz4Snpk+DL6rGcsV1t
    ZT+WZjQJeJy7yXiTUbekKDVVISkl0STV2MTc0sjE0NjE1DLZwsQszcTCxDLZwMTQ1NIi2dLAxNgg
    NW2ibiyj2cRuGyEzBW0DQwMDLi7/gtQ8BSO9Ci4AUeMUa/iaOKQDgcnY2Y3YfkAKKb9clo1J
clone:
  refs: |
    update refs/heads/backport-630afbfc7f-to-1.x 7275f46818aee925676d0f129571ff775065e14e
    update refs/heads/main 630afbfc7fead951fd1279f4340c37b9b2988d9e
  pack: |
    UEFDSwAAAAIAAAAflgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJZEHeJxtycEOQDAMAND7vqJ3l44ZEvEvXdeGIJOp/+cDvOuzKgKCiSL61KH0
    rdeJew65JY4ZkUalqMzeD8HRY2upkIj3q1SDeQGEBj+Oy3luZvK/7mZSLUd2L5yJIeSzFniclc1N
    CsIwEIbh/ZwiR0gmfxOwXqR0kV8JRCO1CIqHN5seIM/yhflmffbeNrjMYckQheBU4TwmZ6PLjqNH
    n33WRQltkRerk4RX/Wa2MITfHCaUJIN4DihY5pyHBNc5TCkvrfOKHGnCULyUpI12UYoUMQSRdTIh
    FoB1z8f+2aDVez3GLzlS67cR8ju3EeqjdPgDNHVmi3/ve7qtkalDLQOO/HiDfiV/dNFT13ice8y0
    iGlC5sSNGhMPsE+82QUANv4HObcDeJyLLsjPz4nlKs6sSlWwVbDg4oouSi0pqozlysnMzSwBChkD
    hXLy04ECqWWpOUCBzLy0fC4A60MRK5YOeJyFjEEKwjAQRfc5xewFmUmTNIKIN/AM08mUFmxaYpQe
    36KiS//mfR78X4sqKHYckLoG1VvqD+LFJcsSEiLHnkMvQtQ6s3DRXAFZYoybDsk58m3kJimrbUQw
    bU/IzqMLZPheh7nAB8c3z7rytFx1L/N0AmrxFYuwQ0I0m53GWrXArx2/9c/YXBbNUAeFrGuFh5bb
    OGfzBJT2RvasBnicMzQwMDMxUQhzDQr29PdjODaXW/bfp3PJvAlhfQdubZ5xhV+32RCiJC+/JLVY
    r6SihGHNDPOzEXsmbmiuVNrnbFvad9tMxQSqqCA/P0cvMy+TYf7ygFncTXmpi19ddT/HssO2+YOR
    OgCwVyqZ+QEvRAjvIIM55gTYl9+gwspIkZiTu3icy8mZECEiHjRvt4f7wtP8h3kvvO1w6blR8FkR
    AI0qC+I0eJwz0qvgAgACUADjkQp4nG3JwQ3CMAwAwH+myJ+PkzqNIyF2sV1HICipgrs/DMB9z6dZ
    VFMmJmpZclNDSNwEsiXqXNYkpTQxUgkHT3t7TLjQmjNUA+a6AKBYwdTVtoLYOCnlilQCn34fMwrr
    8xjT4/UWIV7gJ+jY94e7/d/wUe59vLbwBdfPLt75AS9ECO8ggznmBNiX36DCykiRmJO7eJzLyZkQ
    IZIlF1sRVWxZfnSf1eFksW6mL4KaygB/bgmGNXicy0utKOECAAYZAcqVEnicXVDbSgUxEHvvV8yj
    Ikgv28vAQQS/ZDqduounu0utoH9v8QiCgZAQCIGMLgIsTIlSQpstsizaEGZtxaRKPpjsPWZJnNVJ
    XfYBVrxdYhTO2RotNlPhaEplE0qILmUXHGpvFH2M9ejwK5ebPssntfMqj3y0JzBR/8AmeNBGazXT
    to0hHRpt+5ic9vLn/9cx+WA14qxPKPWy0v4qULervCt1x6v0/gXnxm9SoPajwW0BgtNUc+VYhQp6
    U4uxEeviFs0uZpxfpFRQ7tU3xZtaAPgEhoDLo2eheg0YXd5fzzPi7xp+dTV4nFvKdJdxwhzH5Pzc
    3MySktQiBRs40yG1IjG3ICdVDyhip2BobgAGRhYK2gaGBgZcXM4ZiXnpqQppmTmpxVwAsh4Xg7cD
    eJyLLsjPz4nlKs6sSlWwVTDi4oouSi0pqozlysnMzSwBChkDhXLy04ECqWWpOUCBzLy0fC4A6k0R
    Jf8ELlJHfsuyEOK63HHfwW1nOLNjkFF4nHvGeJNRt6QoNVUhKSXRJNXYxNzSyMTQ2MTUMtnCxCzN
    xMLEMtnAxNDU0iLZ0sDE2CA1baJuDJOh2cRua2FDMwVtA0MDAy4u/4LUPAUjvQouAH2yFNr9BPMg
    CIYzzpqSxYfs49iLTXlk5SajeJy7yXiTUbekKDVVITXZItkyJdnU0jgx2cTCzNjYwMggydLA0MDc
    NMnIwiAp0dA8yTLV0HCibiyj4cRuGyFDBW2grAEXl39Bap6CoV4FFwBqkxTQtwN4nIsuyM/PieUq
    zqxKVbBVMOHiii5KLSmqjOXKyczNLAEKGQOFcvLTgQKpZak5QIHMvLR8LgDqnxEnnQ14nIWLSwoC
    MRAF9zlF7wXpfDqZgIjgSTqZjjMwP2IEj6+o6NK3qaLgtSoCRBjIcAjsutR3pLM1OhRiR96ZLJxN
    klKS2rjK0sDnZEWbKDFawZyEk445aep978mW6L23DqPiWxvWCh8c3jzJnedtkn1e5yPogK8ZBzvU
    iOpZ57E1qfCzw1f/nNV54OUiUMZJruoB8qNDWKkEeJwzNDAwMzFRyMsvSS3WK6koYVgzw/xsxJ6J
    G5orlfY525b23TZTMTGEKCrIz8/Ry8zLZCjIZ677ITfni2lVxnuWZbzxYn9WSwIA3RMb27QHeJyL
    LsjPz4nlsoEABQ9XRxeu4syqVAVbBSMuWwiACVhw2UGAgpmxQWJaUpqChnNGYl56qkJaZk5qsSYX
    V3RRaklRZSxXTmZuZglQhzFQKCc/HSiQWpaaAxTIzEvL5wIAT7QhIvkBL0QI7yCDOeYE2JffoMLK
    SJGYk7t4nMvJmRAhcnWyYUxteljyi857bzd7LWz7k7rVAwCeLw0ltw54nDXOsQ2AMAADwT5TMELs
    QICBKJCi7F+iyE/13enHO59NZaw4acmeHElPzuRK7kSV4ghISIISlsCEJjjhGc//F57xjGc84xnP
    eMZrtXzeh0DVrAZ4nDM0MDAzMVEIcw0K9vT3Y7BU/HPsROfioAqOjg+1vQ2xfS3vfhtClOTll6QW
    65VUlDCsmWF+NmLPxA3NlUr7nG1L+26bqZhAFRXk5+foZeZlMhTkM9f9kJvzxbQq4z3LMt54sT+r
    JQHcCyqMNHicM9Sr4AIAAkwA4vkBL0QI7yCDOeYE2JffoMLKSJGYk7t4nMvJmRAh8r5619qJK511
    mfv+VDTXqdaXXAy+DgCdIgxprAZ4nDM0MDAzMVEIcw0K9vT3Y4jObO1w+9rxIvnYDf093ww+PVi7
    NcAQoiQvvyS1WK+kooRhzQzzsxF7Jm5orlTa52xb2nfbTMUEqqggPz9HLzMvk0Hr/nTFjEr3cMPJ
    rin3P1xceitG1wQAI5Ur87EJeJxNykEOQDAQRuH9nGLOgIUFLiJdIL9qUh2piYQ4vEYj8ZZfXr+J
    eENNjnUB6xAtlHZ3gVsu6M7xiFki3mVahmDxLRW1uQ9q6nL/mfoIjach71an6SoTebEJcMAncGEW
    egAYYy0LkQp4nG3JQQ4CIQwAwDuv4O6llHaLifEvpZRodGWD+H99gHOdNd0jMwijiiiV2gony5ik
    sxJvhOZqWL33Gg6d/loxUS4bIoiDqmQAqs6UunljorMmKyhUOOhn3caMVe1xjLni5RohnuAn2Nj3
    +1r+f8PbtPfxbOELjMIuePkBzsqKiJKynOQBqbAuGPpWG1Wb6Mt4nMvJmRAhUpDPXPdDbs4X06qM
    9yzLeOPF/qyWBACKZwrN+QFVB1Kneki9hRwyF/WkVkLOrCvv+3icy8mZECFSkM9c90NuzhfTqoz3
    LMt448X+rJYEAIpnCs1YTlodkN4os2BhPBDdCOoyHD006g==
  index: "100644 c69d0b1dfef2ce630d60568ec0dab398d40f2d83 0\tVERSION\n100644 ac9837cd58bc91b0837922be433d758edb362434 0\tnotes.txt\n100644 706f037ef81e9cf4357a68ef04a60d5f16fcab19 1\tpool.ini\n100644 6a1e5d785a733977c5be3ac363168b02f4112923 2\tpool.ini\n100644 2adf97216879475731934564dff0d1a5da5c2d34 3\tpool.ini\n"
  files:
    .git/HEAD: |
      ref: refs/heads/backport-630afbfc7f-to-1.x
    .git/CHERRY_PICK_HEAD: |
      630afbfc7fead951fd1279f4340c37b9b2988d9e
    .git/MERGE_MSG: |
      Change files

      (cherry picked from commit 630afbfc7fead951fd1279f4340c37b9b2988d9e)
    .git/backport-pick.json: '{"format": 1, "errand": {"server": "$SERVER", "choices": {"repo": "acme/app", "remote": null, "target_repository": "", "allow_public_target": false, "push": false, "draft": false, "resolve": true, "signoff": false, "resolver_url": "", "resolver_model": ""}, "settings": {}, "home": "$FOLDER/clone-of-maintainer", "folder": "$FOLDER/clone-of-maintainer", "made_worktree": false, "was_on": "main", "was_at": "630afbfc7fead951fd1279f4340c37b9b2988d9e", "jobs": [{"sources": [{"landed": {"changes": [{"base": "2e52477ecbb210e2badc71dfc16d6738b3639051", "tip": "630afbfc7fead951fd1279f4340c37b9b2988d9e", "commit": {"id": "630afbfc7fead951fd1279f4340c37b9b2988d9e", "tree": "ceca8a8892b29ce401a9b02e18fa561b559be8cb", "parents": ["2e52477ecbb210e2badc71dfc16d6738b3639051"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000028 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000028, "message": "Change files\n", "encoding": "UTF-8"}}], "whole": {"base": "2e52477ecbb210e2badc71dfc16d6738b3639051", "tip": "630afbfc7fead951fd1279f4340c37b9b2988d9e", "commit": {"id": "630afbfc7fead951fd1279f4340c37b9b2988d9e", "tree": "ceca8a8892b29ce401a9b02e18fa561b559be8cb", "parents": ["2e52477ecbb210e2badc71dfc16d6738b3639051"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000028 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000028, "message": "Change files\n", "encoding": "UTF-8"}}, "notes": [], "originals": []}, "pull": null}], "target": "1.x", "onto": "7275f46818aee925676d0f129571ff775065e14e", "branch": "backport-630afbfc7f-to-1.x", "start": "7275f46818aee925676d0f129571ff775065e14e", "status": "conflicted", "started": true, "branch_before": null, "queue": [{"source": 0, "change": {"base": "2e52477ecbb210e2badc71dfc16d6738b3639051", "tip": "630afbfc7fead951fd1279f4340c37b9b2988d9e", "commit": {"id": "630afbfc7fead951fd1279f4340c37b9b2988d9e", "tree": "ceca8a8892b29ce401a9b02e18fa561b559be8cb", "parents": ["2e52477ecbb210e2badc71dfc16d6738b3639051"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000028 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000028, "message": "Change files\n", "encoding": "UTF-8"}}}], "unfinished": {"base": "7275f46818aee925676d0f129571ff775065e14e", "like": "8680cba367a17a0d185dde5fcf33e2ef1a7e7535", "tree": "2f4408ef208339e604d897dfa0c2ca48919893bb", "conflicts": ["pool.ini"], "proposed": [], "untracked": [], "notes": ["Conflicts resolved by hand: `pool.ini`."]}, "head": null, "pushed_to": "", "backport": null, "created": false, "prerequisites": [], "notes": []}], "current": 0}}'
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
      >>>>>>> 630afbf (Change files)

      [retry]
      limit = 3

      [log]
      level = info
