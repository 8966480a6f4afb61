"""Makes .venv, keeps it in step with the pinned requirements, and hands over to it.

The standard library only, and nothing that an old Python cannot parse: it has to say so.
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)


def install(*requirement_files: str) -> None:
    if sys.version_info < OLDEST:
        sys.exit("This needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")
    made = VENV / "made.stamp"
    if not (made.exists() and _finds_its_packages()):
        _say("Making a virtual environment in .venv")
        try:
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError):
            sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv first.")
        made.touch()
    for name in requirement_files:
        wanted = hashlib.sha256((ROOT / name).read_bytes()).hexdigest()
        stamp = VENV / f"{name}.stamp"
        if not stamp.exists() or stamp.read_text() != wanted:
            _say(f"Installing {name}")
            pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
            if subprocess.call([*pip, "-r", str(ROOT / name)], stdout=sys.stderr):
                sys.exit(f"Could not install {name}. Check the network, and run this again.")
            stamp.write_text(wanted)


def _finds_its_packages() -> bool:
    """After an upgrade of Python, the one in .venv is gone, or looks in another folder."""
    probe = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('pip'))"
    try:
        return not subprocess.call([str(PYTHON), "-I", "-c", probe], stderr=subprocess.DEVNULL)
    except OSError:
        return False


def hand_over(module: str) -> NoReturn:
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.getenv("PYTHONPATH")]))
    # -P: a folder called `rules` where the user happens to stand must not hide ours.
    command = [str(PYTHON), "-P", "-m", module, *sys.argv[1:]]
    if os.name != "nt":
        os.execv(command[0], command)
    try:  # Windows has no true exec
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)


def _say(text: str) -> None:
    """Not on standard output, which `token` keeps for the token."""
    print(text, file=sys.stderr, flush=True)
