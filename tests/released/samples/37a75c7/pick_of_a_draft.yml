time: '2026-01-01T00:06:45Z'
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
  - pending
  events:
  - - labeled
    - backport 1.x
    - maintainer
    - '2026-01-01T00:06:29Z'
  - - labeled
    - failed
    - github-actions[bot]
    - '2026-01-01T00:06:40Z'
  - - labeled
    - pending
    - github-actions[bot]
    - '2026-01-01T00:06:41Z'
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
  closed_at: '2026-01-01T00:06:31Z'
  created_at: '2026-01-01T00:06:27Z'
  updated_at: '2026-01-01T00:06:42Z'
  comments:
  - author: github-actions[bot]
    body: |-
      <!-- backport:report v1 -->
      ### Backports

      | Target | Result |
      |---|---|
      | `1.x` | ❌ Conflicted. #42 is open with conflicts for a person to resolve. |

      <!-- backport:target v1 {"repo":"acme/app","target":"1.x","state":"open","by_label":true,"failed":true,"branch":"backport-41-to-1.x","pull":42,"no_checks":true,"status":"conflicted","labels":["backport 1.x"],"head":"49ee10ed41","paths":["pool.ini"],"digest":"0524fa2eca59"} -->

      #### `1.x`

      Finish it in your clone with this, which stops at the conflict:

      ```shell
      backport pick 41 --to 1.x
      ```

      Then fix the files and run `backport continue`. To get the command, run `pipx install .` in a clone of this action's repository.

      Commit ad018ab5f0 (`Fix the pool (#41)`) conflicts with `1.x`:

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

      - `pool.ini`: `1.x` made its own change to it in 7275f46818 (`Change files`).

      <details><summary>With git alone</summary>

      Check out the branch in any clone:

      ```bash
      git fetch $SERVER/acme/app.git refs/heads/backport-41-to-1.x &&
      if git rev-list --ignore-missing refs/heads/backport-41-to-1.x --not FETCH_HEAD -- | grep -q .; then
        echo 'You have a branch of this name already, with other commits.'; false
      fi &&
      git switch --no-track -C backport-41-to-1.x FETCH_HEAD
      ```

      Fix the files listed, `git add` any new ones, and run this:

      ```bash
      if git --no-pager grep -nE '^(<{7} the target|>{7} the change)' -- :/; then
        echo 'Remove these conflict markers first.'; false
      fi &&
      git commit --all --allow-empty -m 'Resolve the conflicts' &&
      git push $SERVER/acme/app.git HEAD:refs/heads/backport-41-to-1.x
      ```

      Then mark the draft as ready. If you may not push here, run `git push origin backport-41-to-1.x`, where `origin` is your fork, and open a pull request from there to `1.x`.

      </details>

      <!-- backport:end v1 -->

      ---

      Checks will not start by themselves on a pull request opened with the default token. Approve them there, or [set up an App token](https://docs.github.com/en/apps/creating-github-apps/authenticating-with-a-github-app/making-authenticated-api-requests-with-a-github-app-in-a-github-actions-workflow).
    id: 1036
    created_at: '2026-01-01T00:06:38Z'
    updated_at: '2026-01-01T00:06:39Z'
    reactions: !!set {}
  - author: github-actions[bot]
    body: |-
      <!-- backport:note v1 unfinished-0-6e2bdcfdbb -->
      @maintainer, the backport to `1.x` needs a person. The report above says why, and what to do.
    id: 1037
    created_at: '2026-01-01T00:06:43Z'
    updated_at: '2026-01-01T00:06:44Z'
    reactions: !!set {}
- number: 42
  head: backport-41-to-1.x
  base: 1.x
  title: '[Backport 1.x] Fix the pool'
  body: |-
    **Do not merge yet.** These conflicts are committed unresolved:

    - `pool.ini`: No resolution is proposed: both sides changed the same lines.

    Finish it in your clone with this, which stops at the conflict:

    ```shell
    backport pick 41 --to 1.x
    ```

    Then fix the files and run `backport continue`. To get the command, run `pipx install .` in a clone of this action's repository.

    <details><summary>With git alone</summary>

    Check out the branch in any clone:

    ```bash
    git fetch $SERVER/acme/app.git refs/heads/backport-41-to-1.x &&
    if git rev-list --ignore-missing refs/heads/backport-41-to-1.x --not FETCH_HEAD -- | grep -q .; then
      echo 'You have a branch of this name already, with other commits.'; false
    fi &&
    git switch --no-track -C backport-41-to-1.x FETCH_HEAD
    ```

    Fix the files listed, `git add` any new ones, and run this:

    ```bash
    if git --no-pager grep -nE '^(<{7} the target|>{7} the change)' -- :/; then
      echo 'Remove these conflict markers first.'; false
    fi &&
    git commit --all --allow-empty -m 'Resolve the conflicts' &&
    git push $SERVER/acme/app.git HEAD:refs/heads/backport-41-to-1.x
    ```

    Then mark the draft as ready. If you may not push here, run `git push origin backport-41-to-1.x`, where `origin` is your fork, and open a pull request from there to `1.x`.

    </details>

    Backport of #41 to `1.x`.

    <!-- backport:pull v1 {"source":"acme/app#41","author":"contributor","repo":"acme/app","target":"1.x","kind":"conflicts","onto":"7275f46818aee925676d0f129571ff775065e14e","head":"49ee10ed419c7d2826f4623bceb8e72a4d7b5071","finished":["labels"]} -->
  author: github-actions[bot]
  draft: true
  state: open
  labels:
  - backport-conflict
  events:
  - - labeled
    - backport-conflict
    - github-actions[bot]
    - '2026-01-01T00:06:35Z'
  mergeable:
  - true
  head_sha: 49ee10ed419c7d2826f4623bceb8e72a4d7b5071
  base_sha: 7275f46818aee925676d0f129571ff775065e14e
  commits:
  - 49ee10ed419c7d2826f4623bceb8e72a4d7b5071
  created_at: '2026-01-01T00:06:32Z'
  updated_at: '2026-01-01T00:06:37Z'
issues: []
git:
  refs: |
    update refs/heads/1.x 7275f46818aee925676d0f129571ff775065e14e
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/backport-41-to-1.x 49ee10ed419c7d2826f4623bceb8e72a4d7b5071
    update refs/heads/main ad018ab5f0dcc8d1f9475cf765002414ffbacf4e
    update refs/pull/41/head 203ec6369d0417e587d94a81a9549d6ea0ac68ed
    update refs/pull/42/head 49ee10ed419c7d2826f4623bceb8e72a4d7b5071
  pack: |
    UEFDSwAAAAIAAAAXlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJZMOeJyFi0EKwjAQRfc5xYAbRZBM0jQJFHHlPTLTKS20poQIPb6iokv/5j0e
    /FpEgIVTSCFEQyayNBpTJG0Ew5Bci+RcJAlMak1FbhWMONN4L0xkUIuh1LPHfmBs+9bbQLa1UTtU
    6V7HXOCD7s2LbGlZZzlxXs6AXr9mHRw1aq2edZlqlQI/677656yu0wZ1FFhznmG/a/CgHt7URIz5
    Aq0BirXw3MjR+Udc92UAJBT/us9OeJx7zPiIcUInk5HlxG5rGSNLBW0DQwMDLq7gktQCBUOF/DSF
    kvyCzGRdAy4AB/cL1LcDeJyLLsjPz4nlKs6sSlWwVbDg4oouSi0pqozlysnMzSwBChkDhXLy04EC
    qWWpOUCBzLy0fC4A60MRK5YOeJyFjEEKwjAQRfc5xewFmUmTNIKIN/AM08mUFmxaYpQe36KiS//m
    fR78X4sqKHYckLoG1VvqD+LFJcsSEiLHnkMvQtQ6s3DRXAFZYoybDsk58m3kJimrbUQwbU/IzqML
    ZPheh7nAB8c3z7rytFx1L/N0AmrxFYuwQ0I0m53GWrXArx2/9c/YXBbNUAeFrGuFh5bbOGfzBJT2
    RvY0eJwz0qvgAgACUADjmhR4nG1Py2rDMBC86ysWekkoNVpZDwtCyak/UXpYSava1LaMokDy9zVN
    e+scZmAYhplWmYFI+5DsoLQlNhGJM7IN6HZWKZDvkaKSvdio8trAKWeytgMOxOyVsc4mmVF54zBn
    54y0hlGzoGsbS4VfOT30zDdatpm7WJZXQCd/0Bt4liil2N1lao0rfE5tvIYXim0q6+U9lPYBp3/M
    8/XC9dKtpfI237tH4q/dD8Yq6fu9fYcQb9MN2siwlTLD4UnjUYhDHLnWO2xT/OIEuZYFHjOAktxf
    BpNlinFImL12JmZnjZRKo845UMyaj+Ib6ltmW6wGeJwzNDAwMzFRCHMNCvb092M4Npdb9t+nc8m8
    CWF9B25tnnGFX7fZEKIkL78ktVivpKKEYc0M87MReyZuaK5U2udsW9p320zFBKqoID8/Ry8zL5Mh
    Sy62IqrYsvzoPqvDyWLdTF8ENZUBmscofjV4nMtLrSjhAgAGGQHKtwN4nIsuyM/PieUqzqxKVbBV
    MOLiii5KLSmqjOXKyczNLAEKGQOFcvLTgQKpZak5QIHMvLR8LgDqTREl/wQuUkd+y7IQ4rrccd/B
    bWc4s2OQUXice8Z4k1G3pCg1VSE12SLZMiXZ1NI4MdnEwszY2MDIIMnSwNDA3DTJyMIgKdHQPMky
    1dBwom4ME5DsthY2NFTQBsobcHH5F6TmKRjqVXABAJc9FT+3A3iciy7Iz8+J5SrOrEpVsFUw4eKK
    LkotKaqM5crJzM0sAQoZA4Vy8tOBAqllqTlAgcy8tHwuAOqfESedDXichYtLCgIxEAX3OUXvBel8
    OpmAiOBJOpmOMzA/YgSPr6jo0repouC1KgJEGMhwCOy61HekszU6FGJH3pksnE2SUpLauMrSwOdk
    RZsoMVrBnISTjjlp6n3vyZbovbcOo+JbG9YKHxzePMmd522SfV7nI+iArxkHO9SI6lnnsTWp8LPD
    V/+c1Xng5SJQxkmu6gHyo0NYqQR4nDM0MDAzMVHIyy9JLdYrqShhWDPD/GzEnokbmiuV9jnblvbd
    NlMxMYQoKsjPz9HLzMtkKMhnrvshN+eLaVXGe5ZlvPFif1ZLAgDdExvb+QFVB1Kneki9hRwyF/Wk
    VkLOrCvv+3icy8mZECFydbJhTG16WPKLzntvN3stbPuTutUDAJ4vDSW3DnicNc6xDYAwAAPBPlMw
    QuxAgIEokKLsX6LIT/Xd6cc7n01lrDhpyZ4cSU/O5EruRJXiCEhIghKWwIQmOOEZz/8XnvGMZzzj
    Gc94xmu1fN6HQNWsBnicMzQwMDMxUQhzDQr29PdjsFT8c+xE5+KgCo6OD7W9DbF9Le9+G0KU5OWX
    pBbrlVSUMKyZYX42Ys/EDc2VSvucbUv7bpupmEAVFeTn5+hl5mUyFOQz1/2Qm/PFtCrjPcsy3nix
    P6slAdwLKow0eJwz1KvgAgACTADirAZ4nDM0MDAzMVEIcw0K9vT3Y4jObO1w+9rxIvnYDf093ww+
    PVi7NcAQoiQvvyS1WK+kooRhzQzzsxF7Jm5orlTa52xb2nfbTMUEqqggPz9HLzMvk0Hr/nTFjEr3
    cMPJrin3P1xceitG1wQAI5Ur87EJeJxNykEOQDAQRuH9nGLOgIUFLiJdIL9qUh2piYQ4vEYj8ZZf
    Xr+JeENNjnUB6xAtlHZ3gVsu6M7xiFki3mVahmDxLRW1uQ9q6nL/mfoIjach71an6SoTebEJcMAn
    cGEWegAYYy0L+QHOyoqIkrKc5AGpsC4Y+lYbVZvoy3icy8mZECFSkM9c90NuzhfTqoz3LMt448X+
    rJYEAIpnCs35AVUHUqd6SL2FHDIX9aRWQs6sK+/7eJzLyZkQIVKQz1z3Q27OF9OqjPcsy3jjxf6s
    lgQAimcKzf0EbLPhKemT4MvqsZyxXW1lP5ZmNAl4nLvJeJNRt6QoNVUhKSXRJNXYxNzSyMTQ2MTU
    MtnCxCzNxMLEMtnAxNDU0iLZ0sDE2CA1baJuLKPZxG4bITMFbQNDAwMuLv+C1DwFI70KLgBR4xRr
    1MccIGYbsL1e3bfQaAYQGAcDbts=
clone:
  refs: |
    update refs/heads/backport-41-to-1.x 7275f46818aee925676d0f129571ff775065e14e
    update refs/heads/main ad018ab5f0dcc8d1f9475cf765002414ffbacf4e
  pack: |
    UEFDSwAAAAIAAAAhlgp4nCspSk1VsDCwTDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyM
    LdOSuRJLSzLyixSglA2EdkitSMwtyEnVS87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQ
    zBVcklhUwgUA3mczJawGeJwzNDAwMzFRCHMNCvb092M4Npdb9t+nc8m8CWF9B25tnnGFX7fZEKIk
    L78ktVivpKKEYc0M87MReyZuaK5U2udsW9p320zFBKqoID8/Ry8zL5Nhbqvk5+b/Hcdtzu/bK2E2
    xUg3bncqALsRKxGRB3icbcnBDkAwDADQ+76id5eOGRLxL13XhiCTqf/nA7zrsyoCgoki+tSh9K3X
    iXsOuSWOGZFGpajM3g/B0WNrqZCI96tUg3kBhAY/jst5bmbyv+5mUi1Hdi+ciSHksxZ4nJXNTQrC
    MBCG4f2cIkdIJn8TsF6kdJFfCUQjtQiKhzebHiDP8oX5Zn323ja4zGHJEIXgVOE8Jmejy46jR599
    1kUJbZEXq5OEV/1mtjCE3xwmlCSDeA4oWOachwTXOUwpL63zihxpwlC8lKSNdlGKFDEEkXUyIRaA
    dc/H/tmg1Xs9xi85Uuu3EfI7txHqo3T4AzR1Zot/73u6rZGpQy0Djvx4g34lf3TRU9d4nHvMtIhp
    QubEjRoTD7BPvNkFADb+BzmbEnicXY3NasMwEITveoqFXhIKZVfWL4TSU99jtVph0zg2QoX07Wua
    QqEDw3wMDDO6KogKJ04p22KzqEPiXNAqpcY+UPE+F01SzM5dbwOseutiVCnFEqotXCVSbUKhhjil
    MoUpoyfDn2PeOvzG5ZFveud1v+qLbOsrUMQfTR6ekRDN0a7LGNph5eU2Dh94+eP/85x8sJjDMT9k
    zPtyhzEr7Nt2hdOTo7MxJ5m19y/YF/nQCq1vKzx+gCtS4uIbVpFUqWUXvbQYPKJ15ForLM3p2XwD
    nKRbIPoDoDshrVBMXd9rCxUCxwicpp6fKJl4nFvN9JhxwhyD5Pzc3MySktQiBRs40yG1IjG3ICdV
    Dyhip2BobgAGxqYK2gaGE8+JAwCI/xP7+QKtAYq18NzI0flHXPdlACQU/7rPTnice8z4iHFCJ5OR
    5cRuaxkjSwVtA0MDAy6u4JLUAgVDhfw0hZL8gsxkXQMuAAf3C9S3A3iciy7Iz8+J5SrOrEpVsFWw
    4OKKLkotKaqM5crJzM0sAQoZA4Vy8tOBAqllqTlAgcy8tHwuAOtDESuWDnichYxBCsIwEEX3OcXs
    BZlJkzSCiDfwDNPJlBZsWmKUHt+iokv/5n0e/F+LKih2HJC6BtVb6g/ixSXLEhIix55DL0LUOrNw
    0VwBWWKMmw7JOfJt5CYpq21EMG1PyM6jC2T4Xoe5wAfHN8+68rRcdS/zdAJq8RWLsENCNJudxlq1
    wK8dv/XP2FwWzVAHhaxrhYeW2zhn8wSU9kb2+QEP1PncRkvPFcigBOkjB5pkj43OYXicy8mZECEi
    HjRvt4f7wtP8h3kvvO1w6blR8FkRAI0qC+I0eJwz0qvgAgACUADjkQp4nG3JwQ3CMAwAwH+myJ+P
    kzqNIyF2sV1HICipgrs/DMB9z6dZVFMmJmpZclNDSNwEsiXqXNYkpTQxUgkHT3t7TLjQmjNUA+a6
    AKBYwdTVtoLYOCnlilQCn34fMwrr8xjT4/UWIV7gJ+jY94e7/d/wUe59vLbwBdfPLt6aFHicbU/L
    asMwELzrKxZ6SSg1WlkPC0LJqT9RelhJq9rUtoyiQPL3NU176xxmYBiGmVaZgUj7kOygtCU2EYkz
    sg3odlYpkO+RopK92Kjy2sApZ7K2Aw7E7JWxziaZUXnjMGfnjLSGUbOgaxtLhV85PfTMN1q2mbtY
    lldAJ3/QG3iWKKXY3WVqjSt8Tm28hheKbSrr5T2U9gGnf8zz9cL10q2l8jbfu0fir90Pxirp+719
    hxBv0w3ayLCVMsPhSeNRiEMcudY7bFP84gS5lgUeM4CS3F8Gk2WKcUiYvXYmZmeNlEqjzjlQzJqP
    4hvqW2Zb+QEP1PncRkvPFcigBOkjB5pkj43OYXicy8mZECFydbJhTG16WPKLzntvN3stbPuTutUD
    AJ4vDSX5AapJvWgkauXBrvHmsXHmLbqTGsIDeJzLyZkQIZIlF1sRVWxZfnSf1eFksW6mL4KaygB/
    bgmGNXicy0utKOECAAYZAcq3A3iciy7Iz8+J5SrOrEpVsFUw4uKKLkotKaqM5crJzM0sAQoZA4Vy
    8tOBAqllqTlAgcy8tHwuAOpNESX/BC5SR37LshDiutxx38FtZzizY5BReJx7xniTUbekKDVVISkl
    0STV2MTc0sjE0NjE1DLZwsQszcTCxDLZwMTQ1NIi2dLAxNggNW2ibgyTodnEbmthQzMFbQNDAwMu
    Lv+C1DwFI70KLgB9shTa/QTzIAiGM86aksWH7OPYi015ZOUmo3icu8l4k1G3pCg1VSE12SLZMiXZ
    1NI4MdnEwszY2MDIIMnSwNDA3DTJyMIgKdHQPMky1dBwom4so+HEbhshQwVtoKwBF5d/QWqegqFe
    BRcAapMU0LcDeJyLLsjPz4nlKs6sSlWwVTDh4oouSi0pqozlysnMzSwBChkDhXLy04ECqWWpOUCB
    zLy0fC4A6p8RJ50NeJyFi0sKAjEQBfc5Re8F6Xw6mYCI4Ek6mY4zMD9iBI+vqOjSt6mi4LUqAkQY
    yHAI7LrUd6SzNToUYkfemSycTZJSktq4ytLA52RFmygxWsGchJOOOWnqfe/Jlui9tw6j4lsb1gof
    HN48yZ3nbZJ9Xucj6ICvGQc71IjqWeexNanws8NX/5zVeeDlIlDGSa7qAfKjQ1ipBHicMzQwMDMx
    UcjLL0kt1iupKGFYM8P8bMSeiRuaK5X2OduW9t02UzExhCgqyM/P0cvMy2QoyGeu+yE354tpVcZ7
    lmW88WJ/VksCAN0TG9u6B3iciy7Iz8+J5bKBAAUPV0cXruLMqlQFWwUjLlsIgAlYcNlBgEJiioGh
    RWKSgoZbZoVCSUaqAsgUBQ1lE0NNTS6u6KLUkqLKWK6czNzMEqA+Y6BQTn46UCC1LDUHKJCZl5bP
    BQDxlyH9tw54nDXOsQ2AMAADwT5TMELsQICBKJCi7F+iyE/13enHO59NZaw4acmeHElPzuRK7kSV
    4ghISIISlsCEJjjhGc//F57xjGc84xnPeMZrtXzeh0DVrAZ4nDM0MDAzMVEIcw0K9vT3Y7BU/HPs
    ROfioAqOjg+1vQ2xfS3vfhtClOTll6QW65VUlDCsmWF+NmLPxA3NlUr7nG1L+26bqZhAFRXk5+fo
    ZeZlMhTkM9f9kJvzxbQq4z3LMt54sT+rJQHcCyqMNHicM9Sr4AIAAkwA4vkBD9T53EZLzxXIoATp
    IweaZI+NzmF4nMvJmRAh8r5619qJK511mfv+VDTXqdaXXAy+DgCdIgxprAZ4nDM0MDAzMVEIcw0K
    9vT3Y4jObO1w+9rxIvnYDf093ww+PVi7NcAQoiQvvyS1WK+kooRhzQzzsxF7Jm5orlTa52xb2nfb
    TMUEqqggPz9HLzMvk0Hr/nTFjEr3cMPJrin3P1xceitG1wQAI5Ur87EJeJxNykEOQDAQRuH9nGLO
    gIUFLiJdIL9qUh2piYQ4vEYj8ZZfXr+JeENNjnUB6xAtlHZ3gVsu6M7xiFki3mVahmDxLRW1uQ9q
    6nL/mfoIjach71an6SoTebEJcMAncGEWegAYYy0LkQp4nG3JQQ4CIQwAwDuv4O6llHaLifEvpZRo
    dGWD+H99gHOdNd0jMwijiiiV2gony5iksxJvhOZqWL33Gg6d/loxUS4bIoiDqmQAqs6UunljorMm
    KyhUOOhn3caMVe1xjLni5RohnuAn2Nj3+1r+f8PbtPfxbOELjMIuePkBzsqKiJKynOQBqbAuGPpW
    G1Wb6Mt4nMvJmRAhUpDPXPdDbs4X06qM9yzLeOPF/qyWBACKZwrN+QGqSb1oJGrlwa7x5rFx5i26
    kxrCA3icy8mZECFSkM9c90NuzhfTqoz3LMt448X+rJYEAIpnCs1OYDZPgALKnXt1AGF8Oq5qzQTp
    fA==
  index: "100644 c69d0b1dfef2ce630d60568ec0dab398d40f2d83 0\tVERSION\n100644 ac9837cd58bc91b0837922be433d758edb362434 0\tnotes.txt\n100644 706f037ef81e9cf4357a68ef04a60d5f16fcab19 1\tpool.ini\n100644 6a1e5d785a733977c5be3ac363168b02f4112923 2\tpool.ini\n100644 2adf97216879475731934564dff0d1a5da5c2d34 3\tpool.ini\n"
  files:
    .git/HEAD: |
      ref: refs/heads/backport-41-to-1.x
    .git/CHERRY_PICK_HEAD: |
      ad018ab5f0dcc8d1f9475cf765002414ffbacf4e
    .git/MERGE_MSG: |
      Fix the pool (#41)

      (cherry picked from commit ad018ab5f0dcc8d1f9475cf765002414ffbacf4e)
    .git/backport-pick.json: '{"format": 1, "errand": {"server": "$SERVER", "choices": {"repo": "acme/app", "remote": null, "target_repository": "", "allow_public_target": false, "push": true, "draft": false, "resolve": true, "signoff": false, "resolver_url": "", "resolver_model": ""}, "settings": {}, "home": "$FOLDER/clone-of-maintainer", "folder": "$FOLDER/clone-of-maintainer", "made_worktree": false, "was_on": "main", "was_at": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "jobs": [{"sources": [{"landed": {"changes": [{"base": "2e52477ecbb210e2badc71dfc16d6738b3639051", "tip": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "commit": {"id": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "tree": "ceca8a8892b29ce401a9b02e18fa561b559be8cb", "parents": ["2e52477ecbb210e2badc71dfc16d6738b3639051"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000035 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000035, "message": "Fix the pool (#41)\n", "encoding": "UTF-8"}}], "whole": {"base": "2e52477ecbb210e2badc71dfc16d6738b3639051", "tip": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "commit": {"id": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "tree": "ceca8a8892b29ce401a9b02e18fa561b559be8cb", "parents": ["2e52477ecbb210e2badc71dfc16d6738b3639051"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000035 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000035, "message": "Fix the pool (#41)\n", "encoding": "UTF-8"}}, "notes": [], "originals": ["203ec6369d0417e587d94a81a9549d6ea0ac68ed"]}, "pull": {"repo": {"name": "acme/app", "private": false, "default_branch": "main"}, "number": 41, "node_id": "acme/app#41", "url": "$SERVER/acme/app/pull/41", "title": "Fix the pool", "body": "", "author": "contributor", "state": "merged", "draft": false, "labels": ["backport 1.x", "failed", "pending"], "base": "main", "base_sha": "2e52477ecbb210e2badc71dfc16d6738b3639051", "head": "topic-0", "head_sha": "203ec6369d0417e587d94a81a9549d6ea0ac68ed", "from_fork": false, "merge_commit": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "commit_count": 1, "mergeable": null, "auto_merge": false, "assignees": [], "reviewers": [], "teams": [], "milestone": null, "updated_at": "2026-01-01T00:06:42Z", "closed_at": "2026-01-01T00:06:31Z", "created_at": "2026-01-01T00:06:27Z", "merged_by": "maintainer", "milestone_title": "", "stack_base": null}}], "target": "1.x", "onto": "7275f46818aee925676d0f129571ff775065e14e", "branch": "backport-41-to-1.x", "start": "7275f46818aee925676d0f129571ff775065e14e", "status": "conflicted", "started": true, "branch_before": null, "queue": [{"source": 0, "change": {"base": "2e52477ecbb210e2badc71dfc16d6738b3639051", "tip": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "commit": {"id": "ad018ab5f0dcc8d1f9475cf765002414ffbacf4e", "tree": "ceca8a8892b29ce401a9b02e18fa561b559be8cb", "parents": ["2e52477ecbb210e2badc71dfc16d6738b3639051"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000035 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000035, "message": "Fix the pool (#41)\n", "encoding": "UTF-8"}}}], "unfinished": {"base": "7275f46818aee925676d0f129571ff775065e14e", "like": "a03b21ad504c5ddf6b0b1502c7089ca69e9f2899", "tree": "0fd4f9dc464bcf15c8a004e923079a648f8dce61", "conflicts": ["pool.ini"], "proposed": [], "untracked": [], "notes": ["Conflicts resolved by hand: `pool.ini`."]}, "head": null, "pushed_to": "", "backport": {"repo": {"name": "acme/app", "private": false, "default_branch": "main"}, "number": 42, "node_id": "acme/app#42", "url": "$SERVER/acme/app/pull/42", "title": "[Backport 1.x] Fix the pool", "body": "**Do not merge yet.** These conflicts are committed unresolved:\n\n- `pool.ini`: No resolution is proposed: both sides changed the same lines.\n\nFinish it in your clone with this, which stops at the conflict:\n\n```shell\nbackport pick 41 --to 1.x\n```\n\nThen fix the files and run `backport continue`. To get the command, run `pipx install .` in a clone of this action''s repository.\n\n<details><summary>With git alone</summary>\n\nCheck out the branch in any clone:\n\n```bash\ngit fetch $SERVER/acme/app.git refs/heads/backport-41-to-1.x &&\nif git rev-list --ignore-missing refs/heads/backport-41-to-1.x --not FETCH_HEAD -- | grep -q .; then\n  echo ''You have a branch of this name already, with other commits.''; false\nfi &&\ngit switch --no-track -C backport-41-to-1.x FETCH_HEAD\n```\n\nFix the files listed, `git add` any new ones, and run this:\n\n```bash\nif git --no-pager grep -nE ''^(<{7} the target|>{7} the change)'' -- :/; then\n  echo ''Remove these conflict markers first.''; false\nfi &&\ngit commit --all --allow-empty -m ''Resolve the conflicts'' &&\ngit push $SERVER/acme/app.git HEAD:refs/heads/backport-41-to-1.x\n```\n\nThen mark the draft as ready. If you may not push here, run `git push origin backport-41-to-1.x`, where `origin` is your fork, and open a pull request from there to `1.x`.\n\n</details>\n\nBackport of #41 to `1.x`.\n\n<!-- backport:pull v1 {\"source\":\"acme/app#41\",\"author\":\"contributor\",\"repo\":\"acme/app\",\"target\":\"1.x\",\"kind\":\"conflicts\",\"onto\":\"7275f46818aee925676d0f129571ff775065e14e\",\"head\":\"49ee10ed419c7d2826f4623bceb8e72a4d7b5071\",\"finished\":[\"labels\"]} -->", "author": "github-actions[bot]", "state": "open", "draft": true, "labels": ["backport-conflict"], "base": "1.x", "base_sha": "7275f46818aee925676d0f129571ff775065e14e", "head": "backport-41-to-1.x", "head_sha": "49ee10ed419c7d2826f4623bceb8e72a4d7b5071", "from_fork": false, "merge_commit": null, "commit_count": null, "mergeable": null, "auto_merge": false, "assignees": [], "reviewers": [], "teams": [], "milestone": null, "updated_at": "2026-01-01T00:06:37Z", "closed_at": "", "created_at": "2026-01-01T00:06:32Z", "merged_by": null, "milestone_title": "", "stack_base": null}, "created": false, "prerequisites": [], "notes": []}], "current": 0}}'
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
