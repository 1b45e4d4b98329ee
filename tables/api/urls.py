"""The floor's routes, the busiest first."""

from django.urls import path, register_converter
from django.urls.converters import IntConverter, StringConverter

from tables.api import backlog, gaps, losses, mistakes, pairing, play, reviews, seats, shifts, tray
from tables.models.table import TABLE_CODE


class TableCode(StringConverter):
    regex = TABLE_CODE


class Id(IntConverter):
    regex = "[0-9]{1,15}"  # within what PostgreSQL can compare


register_converter(TableCode, "code")
register_converter(Id, "id")

urlpatterns = [
    path("tables/<code:table>/cards/", play.CardView.as_view()),
    path("tables/<code:table>/actions/", play.ActionView.as_view()),
    path("tables/<code:table>/", play.StateView.as_view()),
    path("tables/<code:table>/rounds/", play.RoundView.as_view()),
    path("tables/<code:table>/shoes/", play.ShoeView.as_view()),
    path("tables/<code:table>/backlog/", backlog.BacklogView.as_view()),
    path("tables/<code:table>/undo/", mistakes.UndoView.as_view()),
    path("tables/<code:table>/corrections/", mistakes.CorrectionView.as_view()),
    path("tables/<code:table>/corrections/preview/", mistakes.PreviewView.as_view()),
    path("tables/<code:table>/reviews/", reviews.ReviewView.as_view()),
    path("shifts/<id:id>/reviews/", reviews.QueueView.as_view()),
    path("tables/<code:table>/rulings/", mistakes.RulingView.as_view()),
    path("tables/<code:table>/disagreements/", mistakes.DisagreementView.as_view()),
    path("tables/<code:table>/strays/", mistakes.FateView.as_view()),
    path("tables/<code:table>/answers/", mistakes.AnswerView.as_view()),
    path("tables/<code:table>/gaps/", gaps.GapView.as_view()),
    path("tables/<code:table>/losses/", losses.LossView.as_view()),
    path("tables/<code:table>/recording/suspend/", gaps.SuspendView.as_view()),
    path("tables/<code:table>/recording/resume/", gaps.ResumeView.as_view()),
    path("tables/<code:table>/buy-ins/", tray.BuyInView.as_view()),
    path("tables/<code:table>/cash-outs/", tray.CashOutView.as_view()),
    path("tables/<code:table>/seats/", seats.SeatView.as_view()),
    path("tables/<code:table>/ratings/", seats.RatingView.as_view()),
    path("tables/<code:table>/markers/", seats.MarkerView.as_view()),
    path("tables/<code:table>/repayments/", tray.RepaymentView.as_view()),
    path("tables/<code:table>/slips/", tray.SlipView.as_view()),
    path("tables/<code:table>/slips/<id:number>/confirm/", tray.ConfirmSlipView.as_view()),
    path("tables/<code:table>/slips/<id:number>/void/", tray.VoidSlipView.as_view()),
    path("tables/<code:table>/drops/", tray.DropView.as_view()),
    path("tables/<code:table>/drops/split/", tray.SplitView.as_view()),
    path("tables/<code:table>/amendments/", tray.AmendmentView.as_view()),
    path("tables/<code:table>/counts/", shifts.CountView.as_view()),
    path("tables/<code:table>/shift/change/", shifts.ChangeShiftView.as_view()),
    path("pairing/", pairing.PairingView.as_view()),
    path("tables/<code:table>/shift/open/", shifts.OpenShiftView.as_view()),
    path("tables/<code:table>/shift/close/", shifts.CloseShiftView.as_view()),
    path("tables/<code:table>/dealer/sign-in/", shifts.SignInView.as_view()),
    path("tables/<code:table>/dealer/sign-out/", shifts.SignOutView.as_view()),
]
