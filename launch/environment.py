"""A virtual environment in the checkout, for the two set-up scripts. It needs nothing but the standard library."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*arguments: str, extras: str = "") -> None:
    """Install playtell unless that is done, run its Python with `arguments`, and exit as that does."""
    stamp = FOLDER / f"playtell[{extras}].toml"
    wanted = (ROOT / "pyproject.toml").read_bytes()
    try:
        if not stamp.exists() or stamp.read_bytes() != wanted:
            print(f"Installing playtell into {FOLDER} ...", file=sys.stderr, flush=True)
            if not PYTHON.exists():
                subprocess.run([sys.executable, "-m", "venv", FOLDER], check=True)
            target = f".[{extras}]" if extras else "."
            subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--editable", target], cwd=ROOT, check=True)
            stamp.write_bytes(wanted)
        subprocess.run([PYTHON, *arguments], cwd=ROOT, check=True)
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    except KeyboardInterrupt:
        sys.exit(130)
