"""The real settings, with a scratch data folder and a quick password hash."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

# A server that a test starts is given its folder. The test run itself never uses the host's.
if not os.environ.get("NVS_TEST_SERVER"):
    for name in [name for name in os.environ if name.startswith("NVS_")]:
        if name != "NVS_CHROMIUM":
            del os.environ[name]
    os.environ["NVS_DATA_DIR"] = tempfile.mkdtemp(prefix="nvs-tests-")
    atexit.register(shutil.rmtree, os.environ["NVS_DATA_DIR"], ignore_errors=True)

# No test may reach Discord. One that sends names its own stand-in.
os.environ.setdefault("NVS_WEBHOOK_PREFIXES", "https://chat.invalid/webhooks/")

from nvs_site.settings import *  # noqa: F403
from nvs_site.settings import DATA_DIR, DATABASES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Or each new test client would list all the static files.
WHITENOISE_AUTOREFRESH = not os.environ.get("NVS_TEST_SERVER")

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A killed process loses nothing by this, and no test cuts the power.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    # A file, so that racing threads meet the same locks as in production.
    DATABASES["default"]["TEST"] = {"NAME": str(Path(DATA_DIR, "test.sqlite3"))}
