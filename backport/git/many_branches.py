"""Questions about many branches, each answered by one walk over what a commit lacks."""

from collections.abc import Collection, Iterable

from backport.git.process import Git


def mentioning(
    git: Git, tips: Iterable[str], beyond: str, since: int, phrases: Iterable[str]
) -> set[str]:
    """The commits whose messages hold any of the phrases, whatever their case."""
    patterns = (f"--grep={phrase}" for phrase in phrases if phrase)
    options = ("--fixed-strings", "--regexp-ignore-case", f"--max-age={since}", *patterns)
    return set(_walk(git, tips, beyond, *options).split())


def held_by(
    git: Git, tips: Collection[str], beyond: str, commits: Collection[str]
) -> dict[str, frozenset[str]]:
    """For each tip, which of the commits it has. `beyond` itself may be one of them."""
    none: frozenset[str] = frozenset()
    held = {beyond: none.union([beyond] if beyond in commits else [])}
    for row in _walk(git, tips, beyond, "--topo-order", "--reverse", "--parents").splitlines():
        oid, *parents = row.split()
        inherited = [held.get(parent, none) for parent in parents]
        if len(inherited) == 1 and oid not in commits:
            held[oid] = inherited[0]
        else:
            held[oid] = none.union(*inherited, [oid] if oid in commits else [])
    return {tip: held.get(tip, none) for tip in tips}


def _walk(git: Git, tips: Iterable[str], beyond: str, *options: str) -> str:
    selection = "".join(f"{word}\n" for word in (*tips, f"^{beyond}"))
    return git.run("rev-list", *options, "--stdin", stdin=selection.encode()).text
