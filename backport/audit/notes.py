"""What a release holds: a line for each original pull request, or for a commit that has none."""

import logging
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from backport.audit.missing import Comparison
from backport.formats.quoting import code
from backport.git.objects import blob_ids
from backport.git.repo import Repo
from backport.model.lists import Credit, Release

log = logging.getLogger(__name__)
_FILES = (".github/release.yml", ".github/release.yaml")
_OTHERS = "Other Changes"  # GitHub's heading for what fits no category


def release_in(comparison: Comparison, credits: Mapping[int, Sequence[Credit]]) -> Release:
    """The comparison is of the release with the one before it."""

    def lines(positions: Iterable[int]) -> dict[Hashable, Credit]:
        """A pull request of several commits is given once, with its last commit."""
        found: dict[Hashable, Credit] = {}
        for credit in (each for position in positions for each in credits[position]):
            # One squashed commit may hold several changes that have no number.
            key = credit.pull or (credit.commit, credit.subject)
            found[key] = replace(found.get(key, credit), commit=credit.commit)
        return found

    new = lines(comparison.lacking)
    surely_new = lines(at for at, finding in comparison.lacking.items() if not finding.copy)
    doubtful = [credit for key, credit in new.items() if key not in surely_new]
    return Release(list(new.values()), len(lines(comparison.present).keys() - new), doubtful)


@dataclass(frozen=True)
class _Choice:
    """Labels and authors, in lower case."""

    labels: frozenset[str]
    authors: frozenset[str]

    @staticmethod
    def read(fields: Any) -> "_Choice":
        def names(key: str) -> frozenset[str]:
            given = (fields or {}).get(key) or []
            return frozenset(map(_folded, [given] if isinstance(given, str) else given))

        return _Choice(names("labels"), names("authors"))

    def covers(self, credit: Credit) -> bool:
        is_labelled = not self.labels.isdisjoint(map(_folded, ("*", *credit.labels)))
        return is_labelled or _folded(credit.author) in self.authors


def _folded(name: str) -> str:
    return name.strip().casefold().removesuffix("[bot]")


def in_categories(
    changes: Sequence[Credit], repo: Repo, trunk: str
) -> dict[str, list[Credit]] | None:
    """Under the headings of GitHub's own file, without those that it excludes. None without one."""
    import yaml

    tree = repo.objects.tree(trunk)
    entries = {path: entry for path in _FILES if (entry := repo.objects.entry(tree, path))}
    if (path := next(iter(entries), None)) is None:
        return None
    repo.need_blobs(blob_ids([entries[path]]))
    try:
        # This loader leaves every value as text, so that a label such as `1.10` stays itself.
        text = repo.objects.content(entries[path]) or b""
        changelog = yaml.load(text, yaml.BaseLoader)["changelog"]
        excluded = _Choice.read(changelog.get("exclude"))
        categories = [
            (each["title"].strip(), _Choice.read(each), _Choice.read(each.get("exclude")))
            for each in changelog.get("categories") or ()
        ]
    except (yaml.YAMLError, AttributeError, KeyError, TypeError):
        log.warning("%s is not in GitHub's format, so these notes do not follow it.", code(path))
        return None
    others = _OTHERS if categories else ""
    sections: dict[str, list[Credit]] = {title: [] for title, _, _ in categories} | {others: []}
    for credit in (each for each in changes if not excluded.covers(each)):
        fitting = (t for t, its, but in categories if its.covers(credit) and not but.covers(credit))
        sections[next(fitting, others)].append(credit)
    return {title: listed for title, listed in sections.items() if listed}
