"""Whether this server can take a card now."""

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse

from tables.api.problems import Problem


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return Problem(503, "database-away", "The database is away.", 1).response()
    return JsonResponse({"status": "ok"})
