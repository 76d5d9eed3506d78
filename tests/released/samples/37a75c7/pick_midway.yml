time: '2026-01-01T00:06:26Z'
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
    - '2026-01-01T00:06:18Z'
  mergeable:
  - true
  head_sha: 5edb2306bf00b84ecdb6f59188712980f04131ae
  base_sha: 2e52477ecbb210e2badc71dfc16d6738b3639051
  commits:
  - d2f756a6b35ab53471dea184cb484dc8d1cf299c
  - 454023b743d68559de4314dd3e2bb3f380687f91
  - 5edb2306bf00b84ecdb6f59188712980f04131ae
  merge_commit: c05936065a167fbf0b7d16e4ce629dd26c56f5b6
  landed:
  - 81ff871339076301e2902ef550da8f2420d14843
  - 01f9ad65124e889d0e1cfab8f270ca2a94350511
  - c05936065a167fbf0b7d16e4ce629dd26c56f5b6
  before_merge: 2e52477ecbb210e2badc71dfc16d6738b3639051
  closed_at: '2026-01-01T00:06:20Z'
  created_at: '2026-01-01T00:06:16Z'
  updated_at: '2026-01-01T00:06:20Z'
- number: 42
  head: topic-1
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
    - '2026-01-01T00:06:23Z'
  mergeable:
  - true
  head_sha: fe1dd65905e63be3f8dcb321cafb4223809b70de
  base_sha: c05936065a167fbf0b7d16e4ce629dd26c56f5b6
  commits:
  - fe1dd65905e63be3f8dcb321cafb4223809b70de
  merge_commit: 93b7801a0ff775cf0ffea4e16adefe6eade781a2
  landed:
  - 93b7801a0ff775cf0ffea4e16adefe6eade781a2
  before_merge: c05936065a167fbf0b7d16e4ce629dd26c56f5b6
  closed_at: '2026-01-01T00:06:25Z'
  created_at: '2026-01-01T00:06:21Z'
  updated_at: '2026-01-01T00:06:25Z'
issues: []
git:
  refs: |
    update refs/heads/1.x 7275f46818aee925676d0f129571ff775065e14e
    update refs/heads/2.x f320088633ce9a92c587ece3d88b4d7964e526a3
    update refs/heads/main 93b7801a0ff775cf0ffea4e16adefe6eade781a2
    update refs/pull/41/head 5edb2306bf00b84ecdb6f59188712980f04131ae
    update refs/pull/42/head fe1dd65905e63be3f8dcb321cafb4223809b70de
  pack: |
    UEFDSwAAAAIAAAAfkg54nG2LSwrCMBRF51nFm4vyPvkVirgHV5A2L1iwNpQILl/RohPv5BwunLaq
    gqRITJk8xgFJiLOPGNB5j4PX3IVRswvCpqZVbw0ilRIDiXQYvCApd8hanMOcYmHLmMlGKybd22VZ
    YUP/4Ukfaa5XPYzLfAQK+J4I7JAQzeudp9Z0hZ/1X/0fW95ic25agWEp0JY6jXs0T6eqQgiWCnic
    KylKTVWwMLBMMks1SU41N7EwME8zMTBKTAPyElPNLdMsjVPMTExNDIwt05K5EktLMvKLFKCUDYR2
    SK1IzC3ISdVLzs+1UzA0N4AAUwVtA0MDAy6gaG5mSUlqkQKCZQNnEtDMFVySWFTCBQDeZzMltwN4
    nIsuyM/PieUqzqxKVbBVsODiii5KLSmqjOXKyczNLAEKGQOFcvLTgQKpZak5QIHMvLR8LgDrQxEr
    lg54nIWMQQrCMBBF9znF7AWZSZM0gog38AzTyZQWbFpilB7foqJL/+Z9HvxfiyoodhyQugbVW+oP
    4sUlyxISIseeQy9C1DqzcNFcAVlijJsOyTnybeQmKattRDBtT8jOowtk+F6HucAHxzfPuvK0XHUv
    83QCavEVi7BDQjSbncZatcCvHb/1z9hcFs1QB4Wsa4WHlts4Z/MElPZG9jR4nDPSq+ACAAJQAOOv
    CnicMzQwMDMxUQhzDQr29PdjiM5s7XD72vEi+dgN/T3fDD49WLs1wBCiJDGtJLWIIaL62ZbDP+0n
    H+k8ICi9K3SaSJXaaaiCpNS0/KJUfCry8ktSi/VKKkoYgmay1P4K+T7rjc1vjb7Skqn9P46dgioq
    yM/P0cvMy2TQuj9dMaPSPdxwsmvK/Q8Xl96K0TUBAPqWShr+AW6UCaWikQQD+YHWQwoD/PM00IFJ
    eJxbz7iecUK5yJoZ5mcj9kzc0FyptM/ZtrTvtpmKycRuFQDP9g0hedO8baF0CvnihwmOwqPhlgBW
    xszBeJxbz9jHOEFroncKABBFAzr/BAH5rWUSToidDhz6uPJwyiqUNQUReJx7xPiIcYKpRopRmrmp
    WaJZkrFpYpKpsYm5YUpqoqGFSXKSiYVJSrJFimFympGlZfLE2EwZY2MFbQNDAwMuruCS1AIFI4X8
    NIWS/ILMZF0DLgCpoBaMtw54nDXOsQ2AMAADwT5TMELsQICBKJCi7F+iyE/13enHO59NZaw4acme
    HElPzuRK7kSV4ghISIISlsCEJjjhGc//F57xjGc84xnPeMZrtXzeh0DVfqyYN81YvJGwg3kivkM9
    dY7bNiQ0eJx7zviMcYIsS2JJatFEpaMAKjEFpawGeJwzNDAwMzFRCHMNCvb092M4Npdb9t+nc8m8
    CWF9B25tnnGFX7fZEKIkL78ktVivpKKEYc0M87MReyZuaK5U2udsW9p320zFBKqoID8/Ry8zL5Mh
    Sy62IqrYsvzoPqvDyWLdTF8ENZUBmscofjJ4nKvgAgAA/ACDNXicy0utKOECAAYZAcqSDnichYtJ
    CkIxEAX3OUXvRemkM8JHvIMnyNBBwW9CiODxFRVd+jZVFLw5mKFQyrZE6TTGGlh5h8FzVpFYBoto
    bLY5Zyl6HHydoI1GRclpKtYbEwprkroUYpUSVfJovatBinibpzbgg+XNA9/j2i+8y23dg3T4GjnY
    oEQUz7qe5+QBP1u++ucsjpM7ELQKs/Vz3qJ4ANeMQ6S3A3iciy7Iz8+J5SrOrEpVsFUw4uKKLkot
    KaqM5crJzM0sAQoZA4Vy8tOBAqllqTlAgcy8tHwuAOpNESX/BC5SR37LshDiutxx38FtZzizY5BR
    eJx7xniTUbekKDVVITXZItkyJdnU0jgx2cTCzNjYwMggydLA0MDcNMnIwiAp0dA8yTLV0HCibgwT
    kOy2FjY0VNAGyhtwcfkXpOYpGOpVcAEAlz0VP7cDeJyLLsjPz4nlKs6sSlWwVTDh4oouSi0pqozl
    ysnMzSwBChkDhXLy04ECqWWpOUCBzLy0fC4A6p8RJ50NeJyFi0sKAjEQBfc5Re8F6Xw6mYCI4Ek6
    mY4zMD9iBI+vqOjSt6mi4LUqAkQYyHAI7LrUd6SzNToUYkfemSycTZJSktq4ytLA52RFmygxWsGc
    hJOOOWnqfe/Jlui9tw6j4lsb1gofHN48yZ3nbZJ9Xucj6ICvGQc71IjqWeexNanws8NX/5zVeeDl
    IlDGSa7qAfKjQ1ipBHicMzQwMDMxUcjLL0kt1iupKGFYM8P8bMSeiRuaK5X2OduW9t02UzExhCgq
    yM/P0cvMy2QoyGeu+yE354tpVcZ7lmW88WJ/VksCAN0TG9uSDnicbYtLCgIxEAX3OUXvRel0/jCI
    d/AE+XRQcJwQInh8Bx1049tU8aBGZ4bgs6LoYijZ2Wq9rmRrli6j0jUSFozGWG9Fi53vA4gNaec4
    p0QSmVJcQ1nWxBbrlE/KqoBGivgYl6XDhunDEz/j3G58yMt8BOnwPQqwQ4ko1ne+jsEdfjZ99X+s
    aYvFeXADCUuFsbRr3qN4AQ3fQ/qTDnichYvLCsIwEEX3+YoBN4ogk9e0gSKu/I80mdBC25QQoZ9v
    UdGld3MOB24tzEDsDDpvvXISDerkWhnJaPS7h6S1idhK48TqCy8VAlqnCcl6SU3qE/ZNlMQmMCkX
    o6JgKdmehH/UIRf4oHvzxpuf14kvIc9XkA2+Zi2cUSKKvc5jrVzgZ91X/5zFfdygDgxrzhMcD0ad
    xBOl3UMe+wE6gSHRYIsBMS1oBwVmC27ZfO1XMnic62PsY5xQJVKQz1z3Q27OF9OqjPcsy3jjxf6s
    lgQAlbMLNawGeJwzNDAwMzFRCHMNCvb092OwVPxz7ETn4qAKjo4Ptb0NsX0t734bQpTk5ZekFuuV
    VJQwrJlhfjZiz8QNzZVK+5xtS/tum6mYQBUV5Ofn6GXmZTIU5DPX/ZCb88W0KuM9yzLeeLE/qyUB
    3AsqjP4EXtsjBr8AuE7NtvWRiHEpgPBBMa54nHvE+Ihxgqm6gWGaZWKKmamhkUmqhYVlikGqYXJa
    YpJFmpG5QXKiUaKlibGpganhxJgsGRMjBW0DQwMDLq7gktQCBWOF/DSFkvyCzGRdAy4AfTAVujR4
    nDPUq+ACAAJMAOLzAoH/hxM5B2MB4pAu9VDajyQg0UhDeJx7xPiIccIxGSNLBW0DQwMDLq7gktQC
    BUOF/DSFkvyCzGRdAy4AxYMKTHiYwyp6ncdvaE8m/BfANPog0KVWhnic62PMmaA10ccJAA0MAtX5
    AVUHUqd6SL2FHDIX9aRWQs6sK+/7eJzLyZkQIVKQz1z3Q27OF9OqjPcsy3jjxf6slgQAimcKzf0E
    bLPhKemT4MvqsZyxXW1lP5ZmNAl4nLvJeJNRt6QoNVUhKSXRJNXYxNzSyMTQ2MTUMtnCxCzNxMLE
    MtnAxNDU0iLZ0sDE2CA1baJuLKPZxG4bITMFbQNDAwMuLv+C1DwFI70KLgBR4xRr+QKTt4AaD/d1
    zw/+pOFq3v5ureeBonice8z4iHFCJ5OJ5cRuaxkTSwVtA0MDAy6u4JLUAgVDhfw0hZL8gsxkXUMu
    AAh1C9moaF0+J7UVE71buJBNlmfHqsZecg==
clone:
  refs: |
    update refs/heads/backport-42-to-1.x 68627ce60204b1c06d20b9100306c34ede6ff122
    update refs/heads/main 93b7801a0ff775cf0ffea4e16adefe6eade781a2
  pack: |
    UEFDSwAAAAIAAAA3sxZ4nJXNTQoCMQyG4X1O0SOkTdpJwfEiwyxqf6RQreggKB7e2cwB+ixfyJfl
    0Xtb4TRGTYlZSFhCmVCMj8JRu2CLSArCNllCLy7Cq36zmpWB3xjFKWpPdAwwzGOOQ4HzGCVBZ0qS
    0Rm02gk7tsYzXjBwDFgsEploAsDyzNvzs0Krt7rtv2hPrV/3kN+57aHeS4c/ZV5lLp0VeJyNTltK
    BDEQ/M8p+lORle7OWxbxDnuCbNJxB53JECK4tze4guCXBU1VFxRVo4sAkeVcjCveZIMucfZRzpKj
    00Zz1JVcLjqK2lOXbYBnb6txgUISiWyddwUrcbSeavXeorNCRlT6GJfW4YeON36Rz7Tu7/KY2/oM
    5PEbHOEBCVFNd13GkA5rWrYxb8rjr/4bj8E6xogzPqHUacgOBK3CaPuSD9O6yxfp/QrzfZMCtbcV
    bjUQ5uDgSeuI3mkk4Ygs1VosKVQ2jIVMMPpenZbXTcqh1Xo4X5/+M059AR4napf0CCGETWNDVL2f
    ha+zbkwOA+KzmuAUeJwNwbsNwjAQAFCR0g0ruLSA4j7x2W5YgprCn3OJoihbpLJYjiarIHjvmI6J
    t1XVco5I2FAgFkBGahIhgBeBItpSqNp8YDJLXvU1vpfxvE3MY7+f0V7hz5jHpoul8XEOsKfcxCPN
    GmNqoFh7LrFTgJopp5k9eMS3O/kf3EwlF/oDNSL2pcAxno+76+uyiQrvEhmqALZ4nLvL9IhxwhyD
    5Pzc3MySktQiBRs40yG1IjG3ICdVDyhip2BobgAGJkYK2gaGE8+JAQCUCxQplgp4nCspSk1VsDCw
    TDJLNUlONTexMDBPMzEwSkwD8hJTzS3TLI1TzExMTQyMLdOSuRJLSzLyixSglA2EdkitSMwtyEnV
    S87PtVMwNDeAAFMFbQNDAwMuoGhuZklJapECgmUDZxLQzBVcklhUwgUA3mczJa8KeJwzNDAwMzFR
    CHMNCvb092M4Npdb9t+nc8m8CWF9B25tnnGFX7fZEKIkMa0ktYghovrZlsM/7Scf6TwgKL0rdJpI
    ldppqIKk1LT8olR8KvLyS1KL9UoqShjWzDA/G7Fn4obmSqV9zralfbfNVEygigry83P0MvMyGa5O
    NoypTQ9LftF57+1mr4Vtf1K3egAAy5FH8P4BW38Fi4xgc/RZFOBAWt8UPWwM6yx4nFvP2Mc4QWui
    d4DIM4HDv6ZoLnuV624671XegsZFO7ICAMw8Dk77AQyXCsd+Rj7X+/v5P91G+BUEVbeheJzrY+xj
    nFAlkiUXWxFVbFl+dJ/V4WSxbqYvgprKAIq6Ce6RB3icbcnBDkAwDADQ+76id5eOGRLxL13XhiCT
    qf/nA7zrsyoCgoki+tSh9K3XiXsOuSWOGZFGpajM3g/B0WNrqZCI96tUg3kBhAY/jst5bmbyv+5m
    Ui1Hdi+ciSHkkQp4nG3JSw4CIQwA0D2n6N5NgfJLjHfplBKNjkywc389gG/7bKlCj5vkzr4Q8mga
    asFWVQJH9S0jpixZRLw7eOnbwFOsOQQsiswlItKmifwQ7YmosZcaCtXk+LT7XLCxPI+5DK43QLjg
    j5O57w8z/b/uIzzGfHX3BaMSLne3A3iciy7Iz8+J5SrOrEpVsFWw4OKKLkotKaqM5crJzM0sAQoZ
    A4Vy8tOBAqllqTlAgcy8tHwuAOtDESt7IYRNY0NUvZ+Fr7NuTA4D4rOa4BR4nLvLdJdpwklGw4mn
    JgMAHrwFOJYOeJyFjEEKwjAQRfc5xewFmUmTNIKIN/AM08mUFmxaYpQe36KiS//mfR78X4sqKHYc
    kLoG1VvqD+LFJcsSEiLHnkMvQtQ6s3DRXAFZYoybDsk58m3kJimrbUQwbU/IzqMLZPheh7nAB8c3
    z7rytFx1L/N0AmrxFYuwQ0I0m53GWrXArx2/9c/YXBbNUAeFrGuFh5bbOGfzBJT2Rvb7AQyXCsd+
    Rj7X+/v5P91G+BUEVbeheJzrY+xjnFAlwuhnUXdK16zwe+nOS/vNuZfZ1Cp3AgCNuwrjNHicM9Kr
    4AIAAlAA468KeJwzNDAwMzFRCHMNCvb092OIzmztcPva8SL52A39Pd8MPj1YuzXAEKIkMa0ktYgh
    ovrZlsM/7Scf6TwgKL0rdJpIldppqIKk1LT8olR8KvLyS1KL9UoqShiCZrLU/gr5PuuNzW+NvtKS
    qf0/jp2CKirIz8/Ry8zLZNC6P10xo9I93HCya8r9DxeX3orRNQEA+pZKGv4BbpQJpaKRBAP5gdZD
    CgP88zTQgUl4nFvPuJ5xQrnImhnmZyP2TNzQXKm0z9m2tO+2mYrJxG4VAM/2DSF507xtoXQK+eKH
    CY7Co+GWAFbGzMF4nFvP2Mc4QWuidwoAEEUDOvsBDJcKx35GPtf7+/k/3Ub4FQRVt6F4nOtj7GOc
    UCVydbJhTG16WPKLzntvN3stbPuTutUDAKl7DY3/BAH5rWUSToidDhz6uPJwyiqUNQUReJx7xPiI
    cYKpRopRmrmpWaJZkrFpYpKpsYm5YUpqoqGFSXKSiYVJSrJFimFympGlZfLE2EwZY2MFbQNDAwMu
    ruCS1AIFI4X8NIWS/ILMZF0DLgCpoBaM+wEMlwrHfkY+1/v7+T/dRvgVBFW3oXic62PsY5xQJdKY
    c13na75xheDPgt6T88wCq99bcAMAoIUL3pEHeJxtycEOQDAMAND7vqJ3lxq6ScS/VLeGIJOp/+cD
    vOuzmjOMUTrPgcckgZRir55U2iDY9coeE/IwUCTHj62lwsKyX6UaTDMgNPhxUs5zM8v/625h1XIk
    9wJuaCFOtw54nDXOsQ2AMAADwT5TMELsQICBKJCi7F+iyE/13enHO59NZaw4acmeHElPzuRK7kSV
    4ghISIISlsCEJjjhGc//F57xjGc84xnPeMZrtXzeh0DVfqyYN81YvJGwg3kivkM9dY7bNiQ0eJx7
    zviMcYIsS2JJatFEpaMAKjEFpXgRUs1G10xAaix56+yWNDKT8WzTnnic62PMmaA10ccJAA0MAtUy
    eJyr4AIAAPwAgzV4nMtLrSjhAgAGGQHKkg54nIWLSQpCMRAF9zlF70XppDPCR7yDJ8jQQcFvQojg
    8RUVXfo2VRS8OZihUMq2ROk0xhpYeYfBc1aRWAaLaGy2OWcpehx8naCNRkXJaSrWGxMKa5K6FGKV
    ElXyaL2rQYp4m6c24IPlzQPf49ovvMtt3YN0+Bo52KBEFM+6nufkAT9bvvrnLI6TOxC0CrP1c96i
    eADXjEOk9wEhhE1jQ1S9n4Wvs25MDgPis5rgFHicu8t0l2nCQV4LAwgwUtA2MJx4rh8AW8oHcbcD
    eJyLLsjPz4nlKs6sSlWwVTDi4oouSi0pqozlysnMzSwBChkDhXLy04ECqWWpOUCBzLy0fC4A6k0R
    Jf8ELlJHfsuyEOK63HHfwW1nOLNjkFF4nHvGeJNRt6QoNVUhKSXRJNXYxNzSyMTQ2MTUMtnCxCzN
    xMLEMtnAxNDU0iLZ0sDE2CA1baJuDJOh2cRua2FDMwVtA0MDAy4u/4LUPAUjvQouAH2yFNr9BPMg
    CIYzzpqSxYfs49iLTXlk5SajeJy7yXiTUbekKDVVITXZItkyJdnU0jgx2cTCzNjYwMggydLA0MDc
    NMnIwiAp0dA8yTLV0HCibiyj4cRuGyFDBW2grAEXl39Bap6CoV4FFwBqkxTQtwN4nIsuyM/PieUq
    zqxKVbBVMOHiii5KLSmqjOXKyczNLAEKGQOFcvLTgQKpZak5QIHMvLR8LgDqnxEnnQ14nIWLSwoC
    MRAF9zlF7wXpfDqZgIjgSTqZjjMwP2IEj6+o6NK3qaLgtSoCRBjIcAjsutR3pLM1OhRiR96ZLJxN
    klKS2rjK0sDnZEWbKDFawZyEk445aep978mW6L23DqPiWxvWCh8c3jzJnedtkn1e5yPogK8ZBzvU
    iOpZ57E1qfCzw1f/nNV54OUiUMZJruoB8qNDWJEKeJxtyTkOAjEMAMA+r0hP48Qmh4T4i9eHQLBk
    FcL/4QFMO2uaxZTOWZSKVhKCwllqt82kFyTMHT0VUewWDp72WpFUUke07EDNFNStdYdaEZwLU96g
    ttJ64M+6jRk3lscx5oqXa4R4gp8gY9/va9n/DW9h9/HU8AWzkS7NqQR4nDM0MDAzMVHIyy9JLdYr
    qShhWDPD/GzEnokbmiuV9jnblvbdNlMxMYQoKsjPz9HLzMtkKMhnrvshN+eLaVXGe5ZlvPFif1ZL
    AgDdExvbuQd4nIsuyM/PieWygQAFD1dHF67izKpUBVsFIy5bCIAJWHDZQYCCgWGaZWKKmYJGcElq
    gYKRQn6aQkl+QWayroEmF1d0UWpJUWUsV05mbmYJUJsxUCgnPx0okFqWmgMUyMxLy+cCANaiIfuS
    DnicbYtLCgIxEAX3OUXvRel0/jCId/AE+XRQcJwQInh8Bx1049tU8aBGZ4bgs6LoYijZ2Wq9rmRr
    li6j0jUSFozGWG9Fi53vA4gNaec4p0QSmVJcQ1nWxBbrlE/KqoBGivgYl6XDhunDEz/j3G58yMt8
    BOnwPQqwQ4ko1ne+jsEdfjZ99X+saYvFeXADCUuFsbRr3qN4AQ3fQ/qRCnicbclLDgIhDADQPadg
    76Z8ppTEeJdCSzQ6MsHO/fUAvu2zpeoTU4hBAgI1CClEQYICGyI0VKmlq2wlRXfw0rf5LD3UlDQO
    yKQCMpTqgFISDEbOsUEhpOr4tPtcvnF/HnOZv948+Av8uD73/WGm/9d9Oo8xX+K+QEkt+voGAU44
    fsotNnH3dbnSvzcLpjx9I4l4nA3MURHDMAgA0Ft/ZiWfhBAIq5geCWCgRtabgXmrke0JePd2b28p
    zmPMqZQAy1WWhgIaWlj0pNoFIaV7u47Xs1IbjHh9z4JEyw2hmjJkx87/Q2ZQVEvk5hFmPOizP8oP
    hgkeWpMOeJyFi8sKwjAQRff5igE3iiCT17SBIq78jzSZ0ELblBChn29R0aV3cw4Hbi3MQOwMOm+9
    chIN6uRaGclo9LuHpLWJ2ErjxOoLLxUCWqcJyXpJTeoT9k2UxCYwKRejomAp2Z6Ef9QhF/ige/PG
    m5/XiS8hz1eQDb5mLZxRIoq9zmOtXOBn3Vf/nMV93KAODGvOExwPRp3EE6XdQx77ATqBIdFgiwEx
    LWgHBWYLbtl87VcyeJzrY+xjnFAlUpDPXPdDbs4X06qM9yzLeOPF/qyWBACVsws1rAZ4nDM0MDAz
    MVEIcw0K9vT3Y7BU/HPsROfioAqOjg+1vQ2xfS3vfhtClOTll6QW65VUlDCsmWF+NmLPxA3NlUr7
    nG1L+26bqZhAFRXk5+foZeZlMhTkM9f9kJvzxbQq4z3LMt54sT+rJQHcCyqMf48tKO9HQROBUfmU
    p2UljngNbCIFeJx7zLSIaULmxI0aEw+wT7zZBQA2/gc5/gRe2yMGvwC4Ts229ZGIcSmA8EExrnic
    e8T4iHGCqbqBYZplYoqZqaGRSaqFhWWKQaphclpikkWakblBcqJRoqWJsamBqeHEmCwZEyMFbQND
    AwMuruCS1AIFY4X8NIWS/ILMZF0DLgB9MBW6NHicM9Sr4AIAAkwA4vsBW38Fi4xgc/RZFOBAWt8U
    PWwM6yx4nFvPuJ5xwmyRfl2N9+6Owo2BP6csT1Xtq+DNUWIFAJaFCkTzAoH/hxM5B2MB4pAu9VDa
    jyQg0UhDeJx7xPiIccIxGSNLBW0DQwMDLq7gktQCBUOF/DSFkvyCzGRdAy4AxYMKTLEJeJxNykEO
    QDAQRuH9nGLOgIUFLiJdIL9qUh2piYQ4vEYj8ZZfXr+JeENNjnUB6xAtlHZ3gVsu6M7xiFki3mVa
    hmDxLRW1uQ9q6nL/mfoIjach71an6SoTebEJcMAncGEWegAYYy0LkQp4nG3JQQ4CIQwAwDuv4O6l
    lHaLifEvpZRodGWD+H99gHOdNd0jMwijiiiV2gony5iksxJvhOZqWL33Gg6d/loxUS4bIoiDqmQA
    qs6UunljorMmKyhUOOhn3caMVe1xjLni5RohnuAn2Nj3+1r+f8PbtPfxbOELjMIuePsBW38Fi4xg
    c/RZFOBAWt8UPWwM6yx4nAEbAOT/rwGvAZCbFL9hdGU/Qdz22433NaDQbdiuzdPkufUPZniYwyp6
    ncdvaE8m/BfANPog0KVWhnic62PMmaA10ccJAA0MAtV/AU44fsotNnH3dbnSvzcLpjx9I4l4nHvM
    tIhpQubEjRoTD7BPvNkFADb+Bzn5AVUHUqd6SL2FHDIX9aRWQs6sK+/7eJzLyZkQIVKQz1z3Q27O
    F9OqjPcsy3jjxf6slgQAimcKzfkCk7eAGg/3dc8P/qThat7+bq3ngaJ4nHvM+IhxQieTieXEbmsZ
    E0sFbQNDAwMuruCS1AIFQ4X8NIWS/ILMZF1DLgAIdQvZXl4vU5k8mW1NVcc+IU+MNwgQ0d0=
  index: "100644 c69d0b1dfef2ce630d60568ec0dab398d40f2d83 0\tVERSION\n100644 587be6b4c3f93f93c489c0111bba5596147a26cb 0\tbefore\n100644 ac9837cd58bc91b0837922be433d758edb362434 0\tnotes.txt\n100644 706f037ef81e9cf4357a68ef04a60d5f16fcab19 1\tpool.ini\n100644 6a1e5d785a733977c5be3ac363168b02f4112923 2\tpool.ini\n100644 2adf97216879475731934564dff0d1a5da5c2d34 3\tpool.ini\n"
  files:
    .git/HEAD: |
      ref: refs/heads/backport-42-to-1.x
    .git/CHERRY_PICK_HEAD: |
      01f9ad65124e889d0e1cfab8f270ca2a94350511
    .git/MERGE_MSG: |
      Step 2 of topic-0

      (cherry picked from commit 01f9ad65124e889d0e1cfab8f270ca2a94350511)
      Signed-off-by: maintainer <maintainer@example.com>
    .git/backport-pick.json: '{"format": 1, "errand": {"server": "$SERVER", "choices": {"repo": "acme/app", "remote": null, "target_repository": "", "allow_public_target": false, "push": true, "draft": false, "resolve": true, "signoff": true, "resolver_url": "", "resolver_model": ""}, "settings": {}, "home": "$FOLDER/clone-of-maintainer", "folder": "$FOLDER/clone-of-maintainer", "made_worktree": false, "was_on": "main", "was_at": "93b7801a0ff775cf0ffea4e16adefe6eade781a2", "jobs": [{"sources": [{"landed": {"changes": [{"base": "2e52477ecbb210e2badc71dfc16d6738b3639051", "tip": "81ff871339076301e2902ef550da8f2420d14843", "commit": {"id": "81ff871339076301e2902ef550da8f2420d14843", "tree": "98c32a7a9dc76f684f26fc17c034fa20d0a55686", "parents": ["2e52477ecbb210e2badc71dfc16d6738b3639051"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000029 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000042, "message": "Step 1 of topic-0\n", "encoding": "UTF-8"}}, {"base": "81ff871339076301e2902ef550da8f2420d14843", "tip": "01f9ad65124e889d0e1cfab8f270ca2a94350511", "commit": {"id": "01f9ad65124e889d0e1cfab8f270ca2a94350511", "tree": "3a8121d1608b01312d680705660b6ed97ced5732", "parents": ["81ff871339076301e2902ef550da8f2420d14843"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000033 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000042, "message": "Step 2 of topic-0\n", "encoding": "UTF-8"}}, {"base": "01f9ad65124e889d0e1cfab8f270ca2a94350511", "tip": "c05936065a167fbf0b7d16e4ce629dd26c56f5b6", "commit": {"id": "c05936065a167fbf0b7d16e4ce629dd26c56f5b6", "tree": "d3bc6da1740af9e287098ec2a3e1960056c6ccc1", "parents": ["01f9ad65124e889d0e1cfab8f270ca2a94350511"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000037 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000042, "message": "Step 3 of topic-0\n", "encoding": "UTF-8"}}], "whole": {"base": "2e52477ecbb210e2badc71dfc16d6738b3639051", "tip": "c05936065a167fbf0b7d16e4ce629dd26c56f5b6", "commit": {"id": "c05936065a167fbf0b7d16e4ce629dd26c56f5b6", "tree": "d3bc6da1740af9e287098ec2a3e1960056c6ccc1", "parents": ["01f9ad65124e889d0e1cfab8f270ca2a94350511"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000037 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000042, "message": "Step 3 of topic-0\n", "encoding": "UTF-8"}}, "notes": [], "originals": ["454023b743d68559de4314dd3e2bb3f380687f91", "5edb2306bf00b84ecdb6f59188712980f04131ae", "d2f756a6b35ab53471dea184cb484dc8d1cf299c"]}, "pull": {"repo": {"name": "acme/app", "private": false, "default_branch": "main"}, "number": 41, "node_id": "acme/app#41", "url": "$SERVER/acme/app/pull/41", "title": "Fix the pool", "body": "", "author": "contributor", "state": "merged", "draft": false, "labels": ["backport 1.x"], "base": "main", "base_sha": "2e52477ecbb210e2badc71dfc16d6738b3639051", "head": "topic-0", "head_sha": "5edb2306bf00b84ecdb6f59188712980f04131ae", "from_fork": false, "merge_commit": "c05936065a167fbf0b7d16e4ce629dd26c56f5b6", "commit_count": 3, "mergeable": null, "auto_merge": false, "assignees": [], "reviewers": [], "teams": [], "milestone": null, "updated_at": "2026-01-01T00:06:20Z", "closed_at": "2026-01-01T00:06:20Z", "created_at": "2026-01-01T00:06:16Z", "merged_by": "maintainer", "milestone_title": "", "stack_base": null}}, {"landed": {"changes": [{"base": "c05936065a167fbf0b7d16e4ce629dd26c56f5b6", "tip": "93b7801a0ff775cf0ffea4e16adefe6eade781a2", "commit": {"id": "93b7801a0ff775cf0ffea4e16adefe6eade781a2", "tree": "6e9409a5a2910403f981d6430a03fcf334d08149", "parents": ["c05936065a167fbf0b7d16e4ce629dd26c56f5b6"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000055 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000055, "message": "Fix the pool (#42)\n", "encoding": "UTF-8"}}], "whole": {"base": "c05936065a167fbf0b7d16e4ce629dd26c56f5b6", "tip": "93b7801a0ff775cf0ffea4e16adefe6eade781a2", "commit": {"id": "93b7801a0ff775cf0ffea4e16adefe6eade781a2", "tree": "6e9409a5a2910403f981d6430a03fcf334d08149", "parents": ["c05936065a167fbf0b7d16e4ce629dd26c56f5b6"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000055 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000055, "message": "Fix the pool (#42)\n", "encoding": "UTF-8"}}, "notes": [], "originals": ["fe1dd65905e63be3f8dcb321cafb4223809b70de"]}, "pull": {"repo": {"name": "acme/app", "private": false, "default_branch": "main"}, "number": 42, "node_id": "acme/app#42", "url": "$SERVER/acme/app/pull/42", "title": "Fix the pool", "body": "", "author": "contributor", "state": "merged", "draft": false, "labels": ["backport 1.x"], "base": "main", "base_sha": "c05936065a167fbf0b7d16e4ce629dd26c56f5b6", "head": "topic-1", "head_sha": "fe1dd65905e63be3f8dcb321cafb4223809b70de", "from_fork": false, "merge_commit": "93b7801a0ff775cf0ffea4e16adefe6eade781a2", "commit_count": 1, "mergeable": null, "auto_merge": false, "assignees": [], "reviewers": [], "teams": [], "milestone": null, "updated_at": "2026-01-01T00:06:25Z", "closed_at": "2026-01-01T00:06:25Z", "created_at": "2026-01-01T00:06:21Z", "merged_by": "maintainer", "milestone_title": "", "stack_base": null}}], "target": "1.x", "onto": "7275f46818aee925676d0f129571ff775065e14e", "branch": "backport-42-to-1.x", "start": "7275f46818aee925676d0f129571ff775065e14e", "status": "conflicted", "started": true, "branch_before": null, "queue": [{"source": 0, "change": {"base": "81ff871339076301e2902ef550da8f2420d14843", "tip": "01f9ad65124e889d0e1cfab8f270ca2a94350511", "commit": {"id": "01f9ad65124e889d0e1cfab8f270ca2a94350511", "tree": "3a8121d1608b01312d680705660b6ed97ced5732", "parents": ["81ff871339076301e2902ef550da8f2420d14843"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000033 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000042, "message": "Step 2 of topic-0\n", "encoding": "UTF-8"}}}, {"source": 0, "change": {"base": "01f9ad65124e889d0e1cfab8f270ca2a94350511", "tip": "c05936065a167fbf0b7d16e4ce629dd26c56f5b6", "commit": {"id": "c05936065a167fbf0b7d16e4ce629dd26c56f5b6", "tree": "d3bc6da1740af9e287098ec2a3e1960056c6ccc1", "parents": ["01f9ad65124e889d0e1cfab8f270ca2a94350511"], "author": {"name": "author", "email": "author@example.com"}, "date": "1700000037 +0100", "committer": {"name": "committer", "email": "committer@example.com"}, "time": 1700000042, "message": "Step 3 of topic-0\n", "encoding": "UTF-8"}}}, {"source": 1, "change": null}], "unfinished": {"base": "68627ce60204b1c06d20b9100306c34ede6ff122", "like": "3522f6a5c0319e8fbbebebb2890aef1219aa00b6", "tree": "4547ad15317a14972ee4d83f248f07b96a34a77b", "conflicts": ["pool.ini"], "proposed": [], "untracked": [], "notes": ["Conflicts resolved by hand: `pool.ini`."]}, "head": null, "pushed_to": "", "backport": null, "created": false, "prerequisites": [], "notes": []}], "current": 0}}'
    VERSION: |
      1.x
    before: |
      x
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
      >>>>>>> 01f9ad6 (Step 2 of topic-0)

      [retry]
      limit = 3

      [log]
      level = info
