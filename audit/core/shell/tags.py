"""The template library `audit`: the shell, links, and a document's tables and charts."""

import re
from datetime import datetime
from itertools import chain
from typing import Any

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import gettext as _

from audit.core.documents.charts import Chart
from audit.core.documents.document import (
    Cell,
    Document,
    Instant,
    Section,
    figure_columns,
    shown,
)
from audit.core.documents.drawing import Drawing
from audit.core.shell import first_page, menu, sheets
from audit.core.shell.declarations import Panel
from audit.core.shell.links import may_open
from tables.blackjack.cards import FACE_DOWN, parse_card
from tables.models import House, Staff
from tables.wording.labels import PAYOUT_KINDS, line_name, spot_label
from tables.wording.money import money, text_money
from tables.wording.steps import in_words

_LINK = re.compile(r'<a href="([^"]*)">([^<]*)</a>')
_TICK = re.compile(r'<img src="[^"]*" alt="(True|False)">')
_COLUMN = re.compile(r"<t[dh] [^>]*?(?:field|column)-(\w+)")

register = template.Library()
register.filter("shown", shown)
register.filter("money", money)
register.filter("amount", text_money)
register.filter("spot", spot_label)
register.filter(line_name)
register.filter("payout_kind", lambda kind: PAYOUT_KINDS.get(kind))
register.simple_tag(House.current, name="the_house")
register.simple_tag(menu.menu_for)
register.simple_tag(first_page.panels_for)
register.simple_tag(first_page.tasks_for)


@register.filter
def instant(moment: datetime) -> str:
    return shown(Instant(moment))


@register.filter
def holds(staff: Staff, roles: str) -> bool:
    return staff.holds(*roles.split())


@register.filter
def opens(request: HttpRequest, url: str) -> bool:
    return may_open(request, url)


@register.filter
def open_to(html: str, request: HttpRequest) -> str:
    """Unlink what the reader may not open. Django links a read-only field to its row for anyone."""
    return _LINK.sub(lambda link: link[0] if may_open(request, link[1]) else link[2], html)


@register.filter
def yes_or_no(html: str) -> str:
    """Put words in place of the admin's ticks and crosses."""
    words = {"True": _("Yes"), "False": format_html('<span class="quiet">{}</span>', _("No"))}
    return _TICK.sub(lambda tick: words[tick[1]], html)


@register.filter
def lined_up(html: str, figures: tuple[str, ...]) -> str:
    """Set these columns of an admin's list as figures."""
    return _COLUMN.sub(lambda cell: cell[0] + " number" * (cell[1] in figures), html)


@register.simple_tag(takes_context=True)
def link(context: template.RequestContext, url: str, text: object) -> str:
    """Return the text as a link, or alone if the reader may not open that page."""
    if not may_open(context.request, url):
        return format_html("{}", text)
    return format_html('<a href="{}">{}</a>', url, text)


@register.simple_tag(takes_context=True)
def show_panel(context: template.RequestContext, panel: Panel) -> str:
    return render_to_string(panel.template, dict(panel.context), context.request)


@register.inclusion_tag("admin/core/sheet.html", takes_context=True)
def sheet(context: template.RequestContext, section: Section, id: object = "") -> dict[str, Any]:
    request = context.request
    days = getattr(context.get("view"), "period", None) or context.get("month")
    rows, plain = sheets.rows_of(request, section, days), len(section.rows) - section.technical
    return {
        "section": section,
        "id": section.anchor or id,
        "has_chart": section.chart is not None,
        "columns": list(zip(section.columns, figure_columns(section), strict=False)),
        "rows": rows[:plain],
        "technical": rows[plain:],
        "total": sheets.row(request, section.total),
    }


@register.filter
def explained(document: Document) -> list[tuple[str, Cell, str]]:
    """Return each headline with the address of the first section that has the same figure."""
    anchors: dict[object, str] = {}
    for number, section in enumerate(document.sections, start=1):
        for label in chain(section.columns, (row[0] for row in section.rows if row)):
            anchors.setdefault(label, f"#{section.anchor or f'part-{number}'}")
    return [(label, value, anchors.get(label, "")) for label, value in document.headlines]


@register.inclusion_tag("charts/figure.html", takes_context=True)
def chart(context: template.RequestContext, made: Chart | None) -> dict[str, Any]:
    """Draw a chart. A template calls a LazyChart as it looks it up, so none arrives here."""
    return {"drawing": made and Drawing(made), "request": context.request}


@register.inclusion_tag("admin/core/cards.html")
def cards(written: list[str]) -> dict[str, Any]:
    return {
        "cards": [(card, in_words(card), card is FACE_DOWN) for card in map(parse_card, written)]
    }
