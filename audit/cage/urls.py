"""The cashier's pages."""

from django.urls import path

from audit.cage.views import drops, slips

urlpatterns = [
    path("cage/", slips.page, name="cage"),
    path("cage/drop/", drops.drop, name="drop"),
    path("cage/slips/<id:number>/", slips.slip, name="slip"),
]
