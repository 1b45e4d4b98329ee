"""Gaps in the record: suspending it, resuming it, and declaring one afterwards."""

from typing import Any

from rest_framework import serializers

from tables.api import requests
from tables.api.base import Serving
from tables.api.fields import AmountField, IdField, MomentField, ShortListField, Strict
from tables.api.posting import ApprovableView, documented
from tables.floor.kinds import TablePayload
from tables.floor.shifts.gaps import GapDeclared, RecordingSuspended, ResumeRecording, UnplayedTap
from tables.records.envelope import Data, timestamp
from tables.wording.money import stored

MAX_TAPS = 10_000


class Tap(Strict):
    # Narrow, since the trail can never erase what it is given.
    play = serializers.RegexField(r"^[ -~]{1,250}\Z")
    time = MomentField()


class Gap(requests.Approvable):
    began = MomentField()
    ended = MomentField()
    shift = IdField(required=False, help_text="Default: the open one.")
    abandons = serializers.RegexField(
        r"^[A-Z0-9-]{1,40}\Z", required=False, help_text="A round to void if it is still open."
    )
    tray_before = AmountField(required=False, help_text="The tray's total, if it was counted.")
    tray_after = AmountField(required=False)
    taps = ShortListField(
        child=Tap(), required=False, max_length=MAX_TAPS, help_text="What could not be played."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["ended"] < attrs["began"]:
            raise serializers.ValidationError({"ended": "A gap cannot end before it began."})
        return attrs


@documented("declare_gap", "Declare that play went unrecorded")
class GapView(ApprovableView):
    serializer_class = Gap
    serving = Serving.PAPERWORK
    max_body = 1024 * 1024

    def payload(self, data: Data) -> TablePayload:
        before, after = data.get("tray_before"), data.get("tray_after")
        return GapDeclared(
            timestamp(data["began"]),
            timestamp(data["ended"]),
            shift=data.get("shift"),
            abandons=data.get("abandons"),
            tray_before=None if before is None else stored(before),
            tray_after=None if after is None else stored(after),
            taps=[UnplayedTap(tap["play"], timestamp(tap["time"])) for tap in data.get("taps", ())],
        )


@documented("suspend_recording", "Stop recording, while play goes on")
class SuspendView(ApprovableView):
    def payload(self, data: Data) -> TablePayload:
        return RecordingSuspended()


@documented("resume_recording", "Record again, which closes the gap")
class ResumeView(ApprovableView):
    def payload(self, data: Data) -> TablePayload:
        return ResumeRecording()
