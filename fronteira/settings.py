"""Settings, read from the environment. docs/settings.md lists them."""

import hashlib
import os
import re
import sys
from datetime import timedelta
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import django_stubs_ext
import environ
import platformdirs
import tzlocal
from django.http.request import split_domain_port

from campaign.management.language import stop
from engine.core import language
from engine.core.language import gettext_noop as _
from fronteira import __version__
from fronteira.config import proxy
from fronteira.config.secret_key import secret_key_in
from fronteira.disk import SQLITE_FULL_FSYNC

# Lets ModelAdmin[Campaign] and its like be written as mypy needs them.
django_stubs_ext.monkeypatch()

env = environ.Env()


def _text(name: str) -> str:
    """Return a variable's text. env.str would take a value that starts with $ for another variable's name."""
    return os.environ.get(name, "").strip()


def _count(name: str, default: int) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", given := _text(name) or str(default)):
        stop(_("{name} must be a whole number above 0, such as {default}."), name=name, default=default)
    return int(given)


BASE_DIR = Path(__file__).resolve().parent.parent
# A wheel carries the templates, the static files and the rules inside this package. A checkout has them at its top.
FILES_DIR = BASE_DIR / "fronteira" if (BASE_DIR / "fronteira" / "templates").is_dir() else BASE_DIR
DATA_DIR = Path(_text("FRONTEIRA_DATA") or platformdirs.user_data_dir("fronteira", False)).expanduser()

try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Resolve only now: Python from the Microsoft Store redirects the folder, which shows only once it exists.
    DATA_DIR = DATA_DIR.resolve()
    SECRET_KEY = os.environ.get("FRONTEIRA_SECRET_KEY") or secret_key_in(DATA_DIR)
except OSError as error:
    stop(
        _("Cannot keep data in {folder}: {reason}. Set FRONTEIRA_DATA to another folder."),
        folder=DATA_DIR,
        reason=error.strerror,
    )

DEBUG = env.bool("FRONTEIRA_DEBUG", False)

LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [*LOOPBACK_HOSTS, *env.list("FRONTEIRA_HOSTS", cast=str.strip, default=[])]
LAN_ADDRESS = _text("FRONTEIRA_LAN_ADDRESS")
LAN_URL = ""  # `serve --lan` fills it in, once it has a port.

_proxies = env.list("FRONTEIRA_PROXIES", cast=str.strip, default=[])
TRUSTED_PROXIES = proxy.networks(_proxies or ["127.0.0.1", "::1"])
PUBLIC_HOST = ""
if PUBLIC_URL := _text("FRONTEIRA_URL"):
    PUBLIC_HOST = proxy.host_of(PUBLIC_URL)
    PUBLIC_URL = f"https://{PUBLIC_HOST}"
    ALLOWED_HOSTS.append(split_domain_port(PUBLIC_HOST)[0])
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]  # Health checks call the server directly, over plain HTTP.
    # A month is too short for browsers' preload lists, which need a year, so the host can later go back to plain HTTP.
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# A proxy can make anyone look like this machine, so any sign that there is one ends the trust in loopback.
MAY_BE_PROXIED = bool(_proxies) or ALLOWED_HOSTS != LOOPBACK_HOSTS

TIME_ZONE = _text("FRONTEIRA_TIME_ZONE") or tzlocal.get_localzone_name() or "UTC"
try:
    ZoneInfo(TIME_ZONE)
except (ZoneInfoNotFoundError, ValueError, OSError):
    stop(_("There is no time zone “{zone}”. Set FRONTEIRA_TIME_ZONE to one like Europe/Rome."), zone=TIME_ZONE)

LANGUAGE_CODE = language.ENGLISH
LANGUAGES = list(language.languages().items())
LOCALE_PATHS = language.FOLDERS
LANGUAGE_COOKIE_NAME = "fronteira_language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"  # English: HTTP

INSTALLED_APPS = [
    "fronteira",
    "campaign",
    "characters",
    "sessions",
    "story",
    "api",
    "django_htmx",
    "corsheaders",
    "knox",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "axes",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

FRONTEIRA_VERSION = __version__

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "csp.middleware.CSPMiddleware",
    "fronteira.site.static_files.StaticFilesMiddleware",
    "api.http.language.LocaleMiddleware",
    "fronteira.resent_forms.middleware.ResentFormMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "campaign.accounts.guests.GuestMiddleware",
    "fronteira.site.large_forms.LargeFormMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

# Room for a long session's log in a form. LargeFormMiddleware keeps Django's usual limit for everything else.
DATA_UPLOAD_MAX_MEMORY_SIZE = 200 * 1024 * 1024

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

ROOT_URLCONF = "fronteira.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [FILES_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.i18n", "sessions.drawing.say_tags"],
        },
    },
]

# The rules page is drawn from this file.
RULES_FILE = FILES_DIR / "docs" / "rules.md"
# `fronteira pocket` keeps a copy of the site here, which is served at /pocket/.
POCKET_DIR = DATA_DIR / "pocket"

STATIC_URL = "static/"
STATICFILES_DIRS = [FILES_DIR / "static"]
WHITENOISE_USE_FINDERS = True  # Serves files from where they lie, so that there is no collectstatic step.
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "fronteira.site.static_files.VersionedStorage"},
}

# Each thread that answers requests holds at most one database connection.
SERVER_THREADS = _count("FRONTEIRA_THREADS", 16)
SPARE_CONNECTIONS = 4  # for the streams and the outbox

# Each open stream is an open file, and a process is often allowed only 1,024 of those.
MAX_STREAMS = _count("FRONTEIRA_MAX_STREAMS", 800)
MAX_CONNECTIONS: int | None = None
if sys.platform == "win32":
    # The event loop there stops with an error at 513 sockets. Streams must leave some for pages.
    MAX_CONNECTIONS, MAX_STREAMS = 500, min(MAX_STREAMS, 300)
MAX_STREAMS_EACH = _count("FRONTEIRA_MAX_STREAMS_EACH", 50)
STREAM_HEARTBEAT_SECONDS = 15
STREAM_POLL_SECONDS = 5
STREAM_POLL_SECONDS_REDIS_DOWN = 0.5

WEBHOOKS_ALLOW_PRIVATE = env.bool("FRONTEIRA_WEBHOOKS_ALLOW_PRIVATE", False)
WEBHOOK_DEADLINE_SECONDS = 10
WEBHOOK_LEASE_SECONDS = 30
WEBHOOK_SWEEP_SECONDS = 2
WEBHOOK_RETRY_SECONDS = (2, 5, 15, 60, 5 * 60, 30 * 60, 2 * 3600, 5 * 3600, 16 * 3600, 24 * 3600, 24 * 3600)

# How this process shows in PostgreSQL's list of connections, where `serve` looks for machines with another key.
# English: a key.
APPLICATION_NAME = f"fronteira {hashlib.sha256(f'application name {SECRET_KEY}'.encode()).hexdigest()[:6]}"

SQLITE = "django.db.backends.sqlite3"
if database_url := _text("DATABASE_URL"):
    try:
        database = env.db_url_config(database_url)
    except ValueError:  # Its message may quote part of the password.
        stop(_("DATABASE_URL has a port that is no number. In a password, write / as %2F."))
else:
    database = {"ENGINE": SQLITE, "NAME": DATA_DIR / "fronteira.sqlite3"}

# With too few slashes in its URL, SQLite would keep everything in memory.
if database.get("ENGINE") == SQLITE and database["NAME"] != ":memory:":
    database["CONN_MAX_AGE"] = None
    database["OPTIONS"] = {
        # FULL keeps an acknowledged move through a power cut.
        "init_command": f"{SQLITE_FULL_FSYNC}; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        # A transaction that reads before it writes would otherwise fail at once if another writer came first.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
elif database.get("ENGINE") == "django.db.backends.postgresql":
    try:
        import psycopg  # noqa: F401
    except ImportError:  # On Windows on ARM, psycopg is installed without its client library.
        stop(_('PostgreSQL needs its client library. Run `pip install "psycopg[binary]"`, or put libpq on the PATH.'))
    database["CONN_HEALTH_CHECKS"] = True  # The pool drops connections that a restart of PostgreSQL has cut.
    database["OPTIONS"] = {
        "application_name": APPLICATION_NAME,
        "connect_timeout": 5,
        "tcp_user_timeout": 20_000,
        # lock_timeout keeps a stuck lock from tying up every thread, as on SQLite. random_page_cost makes PostgreSQL
        # use an index even for a table of a few hundred rows.
        "options": "-c lock_timeout=20s -c random_page_cost=1.1",
        "pool": {
            "min_size": 2,
            "max_size": SERVER_THREADS + SPARE_CONNECTIONS,
            "timeout": 5,
            # The pool doubles its pause between attempts, and could stay away for minutes after PostgreSQL is back.
            "reconnect_timeout": 2,
        },
        **database.get("OPTIONS", {}),
    }
else:
    stop(_("DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME or sqlite:////PATH/TO/FILE."))

DATABASES = {"default": database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

if REDIS_URL := _text("REDIS_URL"):
    from redis.connection import parse_url

    try:
        parse_url(REDIS_URL)  # type: ignore[no-untyped-call]
    except ValueError:
        stop(_("REDIS_URL must look like redis://HOST:PORT/0, rediss://HOST/0 or unix:///PATH."))

AUTH_USER_MODEL = "campaign.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "campaign.accounts.usernames.AnySpelling"]
# A guest counts as signed in only for the views in these packages and modules.
GUEST_VIEWS = ("sessions.table.", "sessions.pages.fix", "sessions.pages.phones", "story.poster.views")
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"
OPEN_SIGN_UP = env.bool("FRONTEIRA_OPEN_SIGN_UP", False)
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60  # Game nights can be weeks apart.

# Lock out by both together: a household may share one address, and nobody should be able to lock a friend out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "campaign.accounts.usernames.throttled_username"
AXES_FAILURE_LIMIT = 6
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_CALLABLE = "fronteira.site.errors.locked_out"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["api.http.authentication.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["api.http.scope.WithinScope"],
    "DEFAULT_THROTTLE_CLASSES": ["api.http.authentication.OpenRoutes"],
    "DEFAULT_PARSER_CLASSES": ["api.http.parsing.StrictJSON"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "EXCEPTION_HANDLER": "api.http.problems.handle_exception",
    "DEFAULT_SCHEMA_CLASS": "api.schema.operations.DeclaredSchema",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Fronteira",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "POSTPROCESSING_HOOKS": ["api.schema.document.complete"],
    "GET_MOCK_REQUEST": "api.schema.operations.bare_request",
    "SORT_OPERATIONS": False,
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "tryItOutEnabled": True, "validatorUrl": None},
}
REST_KNOX = {"AUTH_HEADER_PREFIX": "Bearer", "TOKEN_TTL": None}  # English: HTTP
KNOX_TOKEN_MODEL = "api.Token"
MIGRATION_MODULES = {"knox": None}  # knox's migrations would make a table for the model that api.Token replaces.
TICKET_SECONDS = 60

# Any page may call the API, since it takes only tokens. Credentials stay off, so no answer to a cookie can be read.
CORS_URLS_REGEX = r"^/api/v1/"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_HEADERS = ["authorization", "content-type", "idempotency-key", "if-none-match", "last-event-id"]
CORS_EXPOSE_HEADERS = ["Content-Disposition", "ETag", "Retry-After"]


def _rate(name: str, default: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([0-9]{1,9})/([1-9][0-9]{0,8})", _text(name) or default)):
        message = _("{name} must look like {default}, which is requests/seconds. 0/1 lifts the limit.")
        stop(message, name=name, default=default)
    return int(match[1]), int(match[2])


RATE_LIMITS = {
    "token": _rate("FRONTEIRA_RATE_TOKEN", "3000/10"),
    "anonymous": _rate("FRONTEIRA_RATE_ANONYMOUS", "1000/10"),
    "sign_in": _rate("FRONTEIRA_RATE_SIGN_IN", "120/60"),
    "pairing": _rate("FRONTEIRA_RATE_PAIRING", "20/60"),
    "poster": _rate("FRONTEIRA_RATE_POSTER", "120/60"),
}

# Cookies are shared between the ports of a host, and another Django project may be running on this one.
SESSION_COOKIE_NAME = "fronteira_session"

LOG_REQUESTS = env.bool("FRONTEIRA_LOG_REQUESTS", True)

# With DEBUG off, Django would only mail its errors, and a home server has no mail.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "fronteira.logs.Formatter",
            # English: the log.
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "filters": {"no_repeats": {"()": "fronteira.logs.NoRepeats"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.request": {"filters": ["no_repeats"]},
        "fronteira": {"level": "INFO"},
        "axes": {"level": "ERROR"},  # It would quote the path of a failed sign-in.
        "psycopg.pool": {"level": "ERROR"},  # It warns at every attempt while PostgreSQL is away.
    },
}
