"""Sets up `.venv` if need be, then runs the demo or the tests: `dev.py demo|test [ARG...]`."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / "bin" / "python")
REQUIREMENTS = ("requirements.txt", "requirements-dev.txt")
COMMANDS = {"demo": ["tests.demo"], "test": ["pytest", "-q", "-n", "auto", "--dist", "worksteal"]}


def set_up() -> None:
    wanted = "".join((ROOT / name).read_text() for name in REQUIREMENTS)
    record = VENV / "installed.txt"
    if record.exists() and record.read_text() == wanted:
        return
    print("Installing dependencies into .venv", file=sys.stderr, flush=True)
    venv.create(VENV, with_pip=True, symlinks=True)
    for name in REQUIREMENTS:  # one by one, as only the first is pinned by hash
        install = ("install", "--quiet", "--disable-pip-version-check", "-r", name)
        subprocess.run([PYTHON, "-m", "pip", *install], check=True)
    record.write_text(wanted)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("This needs Python 3.11 or later.")
    if len(sys.argv) < 2 or sys.argv[1] not in COMMANDS:
        sys.exit(__doc__)
    os.chdir(ROOT)
    try:
        set_up()
    except subprocess.CalledProcessError:
        sys.exit("Could not install the dependencies. The reason is above.")
    os.execv(PYTHON, [PYTHON, "-m", *COMMANDS[sys.argv[1]], *sys.argv[2:]])


if __name__ == "__main__":
    main()
