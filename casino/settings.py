"""Django's settings, all from the environment. Importing this reads and writes no file."""

from datetime import timedelta
from importlib.resources import files
from pathlib import Path
from typing import Any

import django_stubs_ext

from casino.database import connecting
from casino.environment import LOOPBACK_NAMES, Environment, is_loopback
from casino.home import Home

django_stubs_ext.monkeypatch()

_PACKAGE = Path(__file__).parent
_given = Environment()

# With none set, Django refuses to sign anything. The `pitbook` command makes one for each home.
SECRET_KEY = _given.secret_key or ""
DEBUG = False
ALLOWED_HOSTS = [*_given.host_names, *LOOPBACK_NAMES]
NAME_FOR_DEVICES = next((name for name in ALLOWED_HOSTS if not is_loopback(name)), None)
THROTTLE = _given.throttle

HOME = Home.find().path
SEALS = Home.find().seals
SEALS_COPY = _given.seals_copy
BACKUPS = _given.backups
BACKUPS_KEPT = _given.backups_kept

INSTALLED_APPS = [
    "casino.apps.CasinoConfig",
    "audit",
    "tables",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "csp",
    "django_otp",
    "django_otp.plugins.otp_totp",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "casino.server.middleware.plain_refusals",
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "casino.server.middleware.house_time",
    "casino.server.middleware.own_language",
    "audit.core.resending.each_form_once",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "casino.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # In a checkout they lie beside this package; a wheel has them inside it.
        "DIRS": [] if (_PACKAGE / "templates").is_dir() else [_PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "libraries": {
                "audit": "audit.core.shell.tags",
                "inbox": "audit.inbox.tags",
                "pit": "audit.pit.tags",
            },
        },
    }
]
STATIC_URL = "/static/"
# The PDFs' fonts, for a browser whose own system has no good one.
STATICFILES_DIRS = [
    ("fonts", str(files(f"fontpkg_{name}") / "files")) for name in ("noto_sans", "noto_sans_arabic")
]
WHITENOISE_USE_FINDERS = True  # no collectstatic step

_url = _given.database_url
DATABASES = {
    "default": connecting.for_django(_url) if _url else {"ENGINE": "django.db.backends.dummy"}
}
STANDBY = connecting.for_standby(_given.standby_url) if _given.standby_url else {}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "tables.Staff"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
CSRF_FAILURE_VIEW = "tables.pages.forbidden.expired_form"
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
LOGOUT_REDIRECT_URL = "admin:login"
SESSION_COOKIE_AGE = 12 * 60 * 60
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "tables.floor.access.sign_ins.lock_name"
AXES_SENSITIVE_PARAMETERS = ["username", "code", "ip_address"]
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = AXES_VERBOSE = AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "admin/locked_out.html"
OTP_TOTP_ISSUER = "Pitbook"
# The lockout above is the only one, and no drift is stored that a corrected clock would undo.
OTP_TOTP_THROTTLE_FACTOR = 0
OTP_TOTP_SYNC = False

BEHIND_PROXY = _given.behind_proxy
TLS_PORT = _given.served_tls_port
HTTP_PORT = _given.served_http_port  # where tablets are led from
TLS_AUTHORITY = _given.served_authority  # the house's own certificate, for devices to trust
if BEHIND_PROXY or TLS_PORT:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]  # asked of each server directly
    # HSTS would keep a browser from the page where it learns to trust a new authority, and from
    # the taps that it holds at the plain address.
    _hsts_days = 365 if _given.hsts_days is None else _given.hsts_days
    SECURE_HSTS_SECONDS = 0 if TLS_AUTHORITY or HTTP_PORT else _hsts_days * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if BEHIND_PROXY else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "form-action": ["'self'"],
        **{name: ["'none'"] for name in ("base-uri", "object-src", "frame-ancestors")},
    }
}

EMAIL_HOST = _given.email_host
EMAIL_PORT = _given.email_port
EMAIL_HOST_USER = _given.email_user
EMAIL_HOST_PASSWORD = _given.email_password
EMAIL_USE_TLS = _given.email_tls
EMAIL_TIMEOUT = 30
DEFAULT_FROM_EMAIL = _given.email_from

TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("sv", "Svenska"), ("hu", "Magyar"), ("ar", "العربية")]
LOCALE_PATHS = [_PACKAGE / "locale"]
FORMAT_MODULE_PATH = "casino.formats"

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_SCHEMA_CLASS": "tables.api.schema.RouteSchema",
    "EXCEPTION_HANDLER": "tables.api.problems.handle",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Pitbook",
    "DESCRIPTION": "Post each card as it is dealt, and read what is legal next and what to pay.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

_PLAIN = {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
_JSON = _PLAIN | {"class": "pythonjsonlogger.json.JsonFormatter"}
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"ours": _JSON if _given.logs_json else _PLAIN},
    "filters": {"brief": {"()": "casino.processes.logs.OutageInOneLine"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "ours", "filters": ["brief"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        # Refusals are in the trail already; here they would bury what needs an operator.
        "django.request": {"level": "ERROR"},
        # These may quote a channel's URL, which is a secret.
        **{name: {"level": "CRITICAL", "propagate": False} for name in ("apprise", "urllib3")},
    },
}
