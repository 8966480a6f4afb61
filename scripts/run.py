"""Sets everything up if need be, then runs `nvs` with the same arguments."""

import os

from bootstrap import hand_over, install

if __name__ == "__main__":
    install("requirements.txt")
    if os.environ.get("DATABASE_URL", "").startswith("postgres"):
        install("requirements-postgres.txt")
    hand_over("nvs_site")
