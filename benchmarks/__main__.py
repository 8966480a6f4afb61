"""Runs the chosen parts. Exits with 1 if a budget is missed, and 2 if it could not measure."""

import signal
import sys
from importlib import import_module

from benchmarks import scratch
from benchmarks.options import Options, read_options
from benchmarks.report import Unmeasurable, machine


def run(options: Options) -> int:
    missed: list[str] = []
    measured = False
    with scratch.site(options) as site:
        print(machine(site.database_version()), flush=True)
        for name in options.parts:
            # Only now, since the models cannot be imported before Django knows the scratch site.
            for table in import_module(f"benchmarks.{name}").measure(site, options):
                if table.rows:
                    print(f"\n{table.markdown()}", flush=True)
                    missed += table.missed()
                    measured = True
    if not measured:
        raise Unmeasurable(f"No row has “{' '.join(options.only)}” in its name.")
    print("\nOver budget:\n" if missed else "\nEvery budget above holds.")
    for miss in missed:
        print(f"- {miss}")
    return 1 if missed else 0


def main() -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    try:
        return run(read_options())
    except Unmeasurable as problem:
        print(problem, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
