import os
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ["CELERY_BROKER_URL"] = "memory://"  # tests of Celery itself run a real `serve`
os.environ["DATABASE_URL"] = "postgresql://set-by-the-database-fixture.invalid/"
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop in this thread
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the `pitbook` command: more would only spin
os.environ["PITBOOK_ALLOWED_HOSTS"] = "pit.test,testserver"

from casino.settings import *  # noqa: F403

_home = TemporaryDirectory()
HOME = Path(_home.name)
SECRET_KEY = "for tests only"
# Argon2 is slow on purpose, so it only reads the frozen houses' passwords.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", *PASSWORD_HASHERS]  # noqa: F405
WHITENOISE_AUTOREFRESH = True  # or each test's client would begin by listing every static file
