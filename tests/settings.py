import os

os.environ["CELERY_BROKER_URL"] = "memory://"  # tests of Celery itself run a real `serve`
os.environ["DATABASE_URL"] = "postgresql://set-by-the-database-fixture.invalid/"

from casino.settings import *  # noqa: F403

SECRET_KEY = "for tests only"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # Argon2 is slow on purpose
