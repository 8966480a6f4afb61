"""Django's settings. A host changes them through the environment: see docs/hosting.md."""

import gc
import socket
from urllib.parse import urlsplit

from nvs_site.config import environment as env
from nvs_site.config import network
from sheets import limits

# Each request leaves a few cycles. Collected in thousands, they stop nothing for long. It is set
# this early because a full pass, while the app loads, would slow every start and command.
gc.set_threshold(3_000, 20, 100)

DATA_DIR = env.data_folder()
DEBUG = env.switch("NVS_DEBUG")
SECRET_KEY = env.secret_key(DATA_DIR)
DATABASES = {"default": env.database(DATA_DIR)}
OPEN_SIGNUP = env.switch("NVS_OPEN_SIGNUP")

HOST = env.host()
PORT = env.whole("NVS_PORT", 8000, 65535)
WORKERS = env.whole("NVS_WORKERS", 1, 64)
TRUSTED_PROXIES = env.trusted_proxies()
PUBLIC_URL = env.public_url()
WEBHOOK_PREFIXES = env.webhook_prefixes()

_every_interface = HOST in ("0.0.0.0", "::")
_host = f"[{HOST}]" if ":" in HOST else HOST
ADAPTERS = network.adapters() if _every_interface else []
_lan = [adapter.address for adapter in ADAPTERS]
LOCAL_URL = f"http://{'127.0.0.1' if _every_interface else _host}:{PORT}"
# The address to hand to other people, where it is not simply the one in the GM's browser.
SHARED_URL = PUBLIC_URL or (f"http://{_lan[0]}:{PORT}" if _lan else "")

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", _host, *_lan]
if _every_interface:
    ALLOWED_HOSTS += [socket.gethostname(), f"{socket.gethostname()}.local"]
if PUBLIC_URL:
    _name = urlsplit(PUBLIC_URL).hostname or ""
    ALLOWED_HOSTS.append(f"[{_name}]" if ":" in _name else _name)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

HTTPS = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
# Browsers ignore this header on plain HTTP, and say so in red.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
# Games can be months apart.
SESSION_COOKIE_AGE = 180 * 24 * 3600
CSRF_FAILURE_VIEW = "nvs_site.web.views.stale_form"

INSTALLED_APPS = [
    "nvs_site",
    "nvs_site.accounts",
    "sheets",
    "crispy_forms",
    "django_htmx",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "nvs_site.web.headers.page_headers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "nvs_site.failures.FailureMiddleware",
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
ROOT_URLCONF = "nvs_site.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Django's own engine draws the forms, for crispy-forms. Jinja draws the pages, for speed.
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [env.ROOT / "templates" / "forms"],
        "APP_DIRS": True,
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [env.ROOT / "templates"],
        "OPTIONS": {"environment": "sheets.pages.presenting.environment.environment"},
    },
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
CRISPY_TEMPLATE_PACK = "ink"
CRISPY_ALLOWED_TEMPLATE_PACKS = ["ink"]
CRISPY_FAIL_SILENTLY = False
RULES_PAGE = env.ROOT / "docs" / "rules.md"

STATIC_URL = "/static/"
STATICFILES_DIRS = [env.ROOT / "static"]
# `nvs` collects, hashes and compresses them as it starts. `manage.py` serves them where they lie.
_collected = env.switch("NVS_STATIC_COLLECTED")
STATIC_ROOT = DATA_DIR / "static" if _collected else None
WHITENOISE_USE_FINDERS = not _collected
STORAGES = {
    "staticfiles": {
        "BACKEND": "nvs_site.static_files.Storage"
        if _collected
        else "django.contrib.staticfiles.storage.StaticFilesStorage"
    }
}

AUTH_USER_MODEL = "sheets.Player"
AUTHENTICATION_BACKENDS = ["nvs_site.accounts.sessions.PlayerBackend"]
SESSION_ENGINE = "nvs_site.accounts.sessions"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]

DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = limits.UPLOAD_BYTES
DATA_UPLOAD_MAX_NUMBER_FILES = 2
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "nvs_site.config.logs.SecretlessFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused tap is ordinary play, and a stranger's wrong host is not the host's problem.
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        # Below this they tell of each address that they call, and a webhook's is a secret.
        "httpx": {"level": "WARNING"},
        "httpcore": {"level": "WARNING"},
    },
}
