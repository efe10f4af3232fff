"""Set up Oxgang in this folder's own .venv, and run it.

python run.py [ARGUMENTS]           the same as: oxgang ARGUMENTS
python run.py --test [ARGUMENTS]    the tests, with any arguments for pytest
"""

# This file keeps to syntax that any Python can read, so that an old one gets as far as the message in `main`.

import hashlib
import os
import signal
import subprocess
import sys

CHECKOUT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(CHECKOUT, ".venv")
PYTHON = os.path.join(VENV, "Scripts", "python.exe") if os.name == "nt" else os.path.join(VENV, "bin", "python")
STAMP = os.path.join(VENV, "oxgang-stamp")
OLDEST, NEWEST_PINNED = (3, 11), (3, 14)


def fingerprint():
    """Changes when .venv must be set up again: other dependencies, another Python, or a checkout that has moved."""
    digest = hashlib.sha256(repr((sys.version, CHECKOUT)).encode("utf-8"))
    for name in ("pyproject.toml", "constraints.txt"):
        with open(os.path.join(CHECKOUT, name), "rb") as file:
            digest.update(file.read())
    return digest.hexdigest()


def stamped():
    if not (os.path.exists(STAMP) and os.path.exists(PYTHON)):
        return []
    with open(STAMP, encoding="utf-8") as file:
        return file.read().split()


def set_up(extra):
    wanted, has = [fingerprint(), extra] if extra else [fingerprint()], stamped()
    if has[: len(wanted)] == wanted:
        return
    sys.stderr.write("Setting up Oxgang. This happens once, needs the internet, and takes a minute or so.\n")
    sys.stderr.flush()
    if has[:1] != wanted[:1]:
        step(
            [sys.executable, "-m", "venv", "--clear", VENV],
            "Python could not make the folder .venv beside run.py. Check that you can write there.\n"
            "On Debian or Ubuntu, first run: sudo apt install python3-venv",
        )
    # The pinned versions have no wheels for a Python that came out after them.
    pins = ["--constraint", "constraints.txt"] if sys.version_info[:2] <= NEWEST_PINNED else []
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    step(
        install + pins + ["--editable", ".[" + extra + "]" if extra else "."],
        "The packages that Oxgang needs could not be installed. Check your connection, and run this again.",
    )
    with open(STAMP, "w", encoding="utf-8") as file:
        file.write(" ".join(wanted))


def step(command, advice):
    if subprocess.call(command, cwd=CHECKOUT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(advice)


def become(command):
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no true exec. Its console sends Ctrl-C to the child too, which decides what to do about it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments):
    if sys.version_info < OLDEST:
        sys.exit(
            "Oxgang needs Python 3.11 or newer, and this is Python " + sys.version.split()[0] + ".\n"
            "Install a newer one from python.org, then run this again with it."
        )
    if arguments[:1] == ["--test"]:
        set_up("dev")
        os.chdir(CHECKOUT)
        become([PYTHON, "-m", "pytest", "--numprocesses=2"] + arguments[1:])
    set_up("")
    # -P keeps a stray random.py or oxgang.py in the caller's folder from being imported.
    become([PYTHON, "-P", "-m", "oxgang"] + arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run this again to finish setting up.")
