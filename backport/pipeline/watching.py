"""Lets a later run tell, with no pick, whether a conflict could have changed."""

import hashlib
from collections.abc import Iterable

from backport.git.repository import Repo
from backport.model.outcomes import Watch

# While any one of its files stays as it is, the conflict stays too.
_MAX_PATHS = 3


def watch(paths: Iterable[str], tip: str, repo: Repo) -> Watch:
    chosen, tree = (
        sorted(paths, key=lambda path: (len(path), path))[:_MAX_PATHS],
        repo.objects.tree(tip),
    )
    entries = (repo.objects.entry(tree, path) for path in chosen)
    text = " ".join(entry.id if entry else "-" for entry in entries)
    return Watch(tuple(chosen), hashlib.sha256(text.encode()).hexdigest()[:12])
