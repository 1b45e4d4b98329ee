"""The baseline, behind Django's usual handler and middleware."""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
settings.ROOT_URLCONF = "benchmarks.baseline"
application = get_wsgi_application()
