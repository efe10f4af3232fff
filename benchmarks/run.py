"""Print every measured figure beside its target: python benchmarks/run.py [NAME]..."""

import importlib
import subprocess
import sys
from pathlib import Path


def main() -> int:
    known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from {', '.join(known)}.")
    names = sys.argv[1:] or known
    if len(names) == 1:
        return measure(*names)
    # Each has a process of its own, since a child's peak memory is never less than its parent's was.
    return max(subprocess.call([sys.executable, __file__, name]) != 0 for name in names)


def measure(name: str) -> int:
    print(name, flush=True)
    missed = False
    for figure in importlib.import_module(f"bench_{name}").run():
        bounds = (("at most", figure.at_most), ("at least", figure.at_least))
        target = "".join(f", {word} {bound:g}" for word, bound in bounds if bound is not None)
        detail = f" ({figure.detail})" if figure.detail else ""
        verdict = "ok" if figure.met else "MISSED"
        print(f"  {verdict:<6} {figure.name}: {figure.value:,.2f} {figure.unit}{target}{detail}", flush=True)
        missed |= not figure.met
    return missed


if __name__ == "__main__":
    sys.exit(main())
