"""Copies the parts of a Debian system that the Action runs into the image's root folder.

The Dockerfile runs this once git, Python and our libraries are installed.
"""

import argparse
import re
import shutil
import subprocess
import sysconfig
from collections.abc import Iterator
from pathlib import Path

VENV = Path("/opt/venv")
STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
GIT_COMMANDS = Path("/usr/lib/git-core")
DPKG = Path("/var/lib/dpkg")

# We start git through `env`. Git starts `ssh-keygen` to sign, and `sh` for some helpers.
PROGRAMS = ("/usr/bin/python3", "/usr/bin/git", "/usr/bin/env", "/usr/bin/ssh-keygen", "/bin/sh")
DATA = (
    "/etc/ssl/certs",
    "/etc/ssl/openssl.cnf",
    "/usr/lib/ssl/cert.pem",
    "/usr/lib/ssl/certs",
    "/usr/lib/ssl/openssl.cnf",
    "/etc/nsswitch.conf",
    "/etc/ld.so.cache",
    "/etc/passwd",  # `ssh-keygen` refuses to run for a user who has no name
    "/etc/group",
    "/etc/os-release",  # scanners read these two to choose their advisories
    "/etc/debian_version",
    "/usr/lib/locale/C.utf8",
    f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/gconv",  # for commits in other encodings
    "/usr/share/common-licenses",
    "/usr/share/git-core/templates",
)
# Each of these is large, or needs a library that nothing else does.
UNUSED_MODULES = re.compile(
    r"(_?curses(_panel)?|_?dbm|_?sqlite3|readline|pydoc_data|_pyrepl|test|_test\w+)(\..*)?"
)


class Root:
    """The new root folder, and the files of this system that it holds."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: set[Path] = set()

    def place(self, path: Path) -> Path:
        """Where a file of this system goes. Its folder is made."""
        placed = self.folder / path.relative_to("/")
        placed.parent.mkdir(parents=True, exist_ok=True)
        return placed

    def add(self, path: Path) -> None:
        """Adds a file or a folder, with each link on the way to it and what links lead to."""
        for parent in path.parents:
            if parent.is_symlink():
                self._copy(parent)
        path = path.parent.resolve(strict=True) / path.name
        self._copy(path)
        if path.is_symlink():
            self.add(path.parent / path.readlink())
        elif path.is_dir():
            for child in path.iterdir():
                self.add(child)

    def _copy(self, path: Path) -> None:
        path = path.parent.resolve() / path.name
        if path not in self.files and (path.is_symlink() or not path.is_dir()):
            self.files.add(path)
            # With its time, or Python would take its bytecode for stale.
            shutil.copy2(path, self.place(path), follow_symlinks=False)


def standard_library() -> Iterator[Path]:
    for path in STANDARD_LIBRARY.rglob("*"):
        names = path.relative_to(STANDARD_LIBRARY).parts
        if path.is_file() and not any(UNUSED_MODULES.fullmatch(name) for name in names):
            yield path


def git_commands() -> Iterator[Path]:
    """The built-in commands and the HTTP transport, without git's servers and scripts."""
    for path in (*GIT_COMMANDS.iterdir(), *Path("/usr/bin").glob("git-*")):
        if path.resolve().name in ("git", "git-remote-http"):
            yield path


def shared_libraries(binaries: list[Path]) -> set[Path]:
    listing = subprocess.run(["ldd", *binaries], check=True, capture_output=True, text=True).stdout
    if missing := re.findall(r"(\S+) => not found", listing):
        raise SystemExit(f"These libraries are not installed: {', '.join(missing)}")
    return {Path(path) for path in re.findall(r"(/\S+) \(0x", listing)}


def is_binary(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def add_package_records(root: Root) -> None:
    """Lists every package that gave the image a file, for scanners, and keeps its licence."""
    shipped = {str(path) for path in root.files}
    packages = {
        listing.stem.partition(":")[0]
        for listing in (DPKG / "info").glob("*.list")
        if shipped.intersection(listing.read_text().splitlines())
    }
    records = (DPKG / "status").read_text().strip().split("\n\n")
    kept = [record for record in records if record.split()[1] in packages]
    root.place(DPKG / "status").write_text("\n\n".join(kept) + "\n\n")
    for package in packages:
        root.add(Path("/usr/share/doc", package, "copyright"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    root = Root(parser.parse_args().folder)
    for path in (*map(Path, PROGRAMS + DATA), *standard_library(), *git_commands()):
        root.add(path)
    # The Dockerfile copies the environment itself, as a layer that is pulled beside this one.
    binaries = [path for path in (*root.files, *VENV.rglob("*.so")) if is_binary(path)]
    for library in shared_libraries(binaries):
        if not library.is_relative_to(VENV):
            root.add(library)
    add_package_records(root)
    for folder, mode in (("tmp", 0o1777), ("root", 0o700)):
        (root.folder / folder).mkdir()
        (root.folder / folder).chmod(mode)


if __name__ == "__main__":
    main()
