"""The names that a backport's files start to use, and that those files do not account for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from posixpath import dirname

from backport.names.languages import EVERYTHING, GO, JAVA, RUST, C, Import, Language
from backport.names.places import Files, Places
from backport.resolving.syntax.reading import Reading


@dataclass(frozen=True)
class Doubt:
    name: str
    used_in: str
    files: Files  # where it could be defined
    further: Files = frozenset()  # where it could be too, but less likely
    via: Import | None = None  # the import that says so
    is_member: bool = False
    bound_in: str = ""  # the source's version of the file, if that binds it and the result does not

    @property
    def is_module(self) -> bool:
        return self.via is not None and not self.via.name

    @property
    def word(self) -> str:
        """The name without the shape of a call."""
        return self.name.partition(" (")[0]


@dataclass(frozen=True)
class TouchedFile:
    path: str
    source_path: str
    language: Language
    target: Reading
    source: Reading
    result: Reading


def doubts_in(file: TouchedFile, places: Places) -> Iterator[Doubt]:
    path, language, target, result = file.path, file.language, file.target, file.result
    imports = _imports(result, language)
    modules = {each: _files_of(each, path, places) for each in imports}
    old = {(each.name, _files_of(each, path, places)) for each in _imports(target, language)}
    for new in (each for each in imports if (each.name, modules[each]) not in old):
        yield Doubt(
            new.written, path, places.of_module(new.module, path), via=replace(new, name="")
        )
        if new.name not in ("", EVERYTHING):
            yield Doubt(new.name, path, modules[new], via=new)
    own = frozenset((path, file.source_path))
    neighbours = own.union(*(places.in_folder(dirname(each), language) for each in own))
    further = places.differing_headers if language is C else frozenset()

    # In Java, what a class inherits needs no `this`, so any imported class may give a plain name.
    giving = [modules[each] for each in imports if each.name == EVERYTHING or language is JAVA]
    in_sight = (neighbours if language.shares_folder else own).union(*giving)
    # What the source's file imports by name, the target's may get from a library's `*`.
    has_unknown_wildcard = language is not C and any(
        each.name == EVERYTHING and not modules[each]
        for each in imports - _imports(file.source, language)
    )
    for name in result.undefined - target.undefined:
        was_bound = any(name == bound for _, bound in file.source.bindings | target.bindings)
        if was_bound and name not in file.source.undefined and not has_unknown_wildcard:
            yield Doubt(name, path, in_sight, further, bound_in=file.source_path)
        elif name.split()[0] not in language.given and in_sight != own:
            yield Doubt(name, path, in_sight, further)

    aliases = {each.alias: each for each in imports if each.alias}
    imported = (each for files in modules.values() for each in files if not is_vendored(each))
    near = neighbours.union(imported)
    for qualifier, name in result.members - target.members:
        if via := _module_named(qualifier, name, aliases, language):
            files = _files_of(via, path, places)
            if files or not modules.get(aliases.get(qualifier, via)):  # or else it is a class
                yield Doubt(name, path, files, via=via)
                continue
        if name.split()[0] not in language.given and name not in target.names:
            yield Doubt(name, path, near, further, is_member=True)


def is_vendored(path: str) -> bool:
    return bool(re.search(r"(^|/)(vendor|node_modules)/", path))


def _imports(reading: Reading, language: Language) -> set[Import]:
    return {each for statement in reading.imports for each in language.imports(statement)}


def _files_of(used: Import, user: str, places: Places) -> Files:
    """What is taken from a module may be a module itself."""
    files = places.of_module(used.module, user)
    is_one_name = files and used.name not in ("", EVERYTHING) and not user.endswith(GO.suffixes)
    return files | places.of_module(f"{used.module}/{used.name}", user) if is_one_name else files


def _module_named(
    qualifier: str, name: str, aliases: dict[str, Import], language: Language
) -> Import | None:
    """The import that `qualifier.name` amounts to, if the qualifier could be a module."""
    if found := aliases.get(qualifier):
        module = f"{found.module}/{found.name}" if found.name and found.module else found.module
        return Import(found.written, module, name)
    if language is RUST and qualifier.partition("::")[0] in ("crate", "super"):
        return Import(qualifier, qualifier.replace("::", "/"), name)
    return None
