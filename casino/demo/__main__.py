"""What `pitbook serve --demo` runs beside the server, to keep the demo's fortnight up to date."""

import time

from django.db import connections

from casino import startup
from casino.home import Home

with startup.opened(Home.find(demo=True)):
    from casino.demo import fortnight
    from tables.models import House

    while House.current().demo:
        fortnight.catch_up()
        connections.close_all()
        time.sleep(600)
