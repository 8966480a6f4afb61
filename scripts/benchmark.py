"""Sets everything up if need be, then runs the benchmark with the same arguments."""

import os

from bootstrap import ROOT, hand_over, install

if __name__ == "__main__":
    install("requirements.txt", "requirements-postgres.txt", "requirements-dev.txt")
    os.chdir(ROOT)
    hand_over("benchmarks")
