"""Trading a pairing code for a token. It is the one route that needs none."""

from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tables.api.answer_types import PairedAnswer
from tables.api.base import ApiView, Serving
from tables.api.fields import Strict
from tables.api.schema import Shaped, problems
from tables.floor.access import pairing


class Pairing(Strict):
    code = serializers.CharField(max_length=20)


class PairingView(ApiView):
    authentication_classes = []
    serving = Serving.PAPERWORK

    def check_caller(self) -> None:
        """Let anyone in. The code is the credential, and wrong ones lock their sender out."""

    @extend_schema(
        operation_id="pair",
        summary="Pair a device with its table",
        request=Pairing,
        responses={201: Shaped(PairedAnswer)} | problems(400, 411, 413, 415),
    )
    def post(self, request: Request) -> HttpResponse:
        code = self.validated(Pairing)["code"]
        device, token = pairing.redeem(code, request.META.get("REMOTE_ADDR", ""), timezone.now())
        return Response({"table": device.table_id, "token": token}, 201)
