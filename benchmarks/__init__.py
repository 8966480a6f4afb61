"""Times the real server against its budgets. Run `python3 scripts/benchmark.py --help`."""
