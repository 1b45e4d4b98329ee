"""Filling in the admin's pages as a person would: from what the page itself holds."""

import json
from functools import lru_cache

import httpx
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile


def soup(response):
    return _parsed(response.text)


@lru_cache(
    maxsize=2
)  # a test looks at a page several times, and parsing it is as slow as making it
def _parsed(text):
    return BeautifulSoup(text, "html.parser")


def filled_in(page, form):
    values = {}
    for field in soup(page).select_one(form).select("input[name], select[name], textarea[name]"):
        if field.name == "select":
            chosen = field.select("option[selected]") or field.select("option")[:1]
            values[field["name"]] = [option["value"] for option in chosen]
        elif field.get("type") in ("checkbox", "radio"):
            if field.has_attr("checked"):
                values.setdefault(field["name"], []).append(field.get("value", "on"))
        elif field.get("type") not in ("submit", "file"):
            values[field["name"]] = field.get("value", field.text.strip())
    return values


def option(page, name, label):
    options = soup(page).select(f"select[name={name}] option")
    return next(each["value"] for each in options if each.text == label)


def errors(response):
    return " ".join(each.text for each in soup(response).select(".errorlist"))


def submit(browser, url, *form_and_files, **changes):
    """Open a page, and send its form as `send` does."""
    return send(browser, url, browser.get(url), *form_and_files, **changes)


def send(browser, url, page, /, form="#content form[method=post]", files=None, **changes):
    """Change some fields of a page that is open, and send it. A change of None clears a tick."""
    assert page.status_code == 200
    values = filled_in(page, form) | changes
    data = {name: value for name, value in values.items() if value is not None}
    if isinstance(browser, httpx.Client):
        return browser.post(url, data=data, files=files)
    uploads = {name: SimpleUploadedFile(*file) for name, file in (files or {}).items()}
    return browser.post(url, data | uploads)


def warnings(response):
    return " ".join(each.text for each in soup(response).select(".to-confirm > span"))


def send_later(browser, url):
    """Open a page now. What this gives sends its form, whatever has been saved in between."""
    values = filled_in(browser.get(url), "#content form[method=post]")
    return lambda **changes: browser.post(url, values | changes)


def confirmed(browser, asked, **typed_again):
    """Tick the box under a page's warnings, and send its form again."""
    box = soup(asked).select_one("[name=confirmed]")
    values = filled_in(asked, "form:has([name=confirmed])") | typed_again
    values["confirmed"] = box["value"]
    url = asked.url if isinstance(browser, httpx.Client) else asked.wsgi_request.get_full_path()
    return browser.post(url, data=values)


def previewed(browser, kind, content, name="file.csv"):
    content = content.encode() if isinstance(content, str) else content
    return submit(browser, f"/imports/{kind}/", "#upload", {"file": (name, content)})


def sent_on(browser, preview, **changes):
    """Send a preview's form, which loads the file unless something is still open."""
    url = preview.url if isinstance(browser, httpx.Client) else preview.wsgi_request.path
    return browser.post(url, data=filled_in(preview, "#load") | changes)


def imported(browser, kind, content, name="file.csv"):
    answer = sent_on(browser, previewed(browser, kind, content, name))
    assert answer.status_code == 302, errors(answer)
    return answer


def answering(preview, answers):
    """Return the fields that give these answers. Both questions and answers go by their labels."""
    fields = {}
    for question, answer in answers.items():
        label = next(each for each in soup(preview).select("#load label") if question in each.text)
        name = soup(preview).find(id=label["for"])["name"]
        options = soup(preview).find(id=label["for"]).select("option")
        fields[name] = next(each["value"] for each in options if answer in each.text)
    return fields


def pay_tables(browser, url, *own, bonuses=None, **built_in):
    """Return the rule editor's `pay_tables`, with more side bets, other bonuses or other odds."""
    sheets = json.loads(filled_in(browser.get(url), "#ruleset_form")["pay_tables"])["sheets"]
    for sheet in sheets:
        for line in sheet["lines"]:
            line["pays"] = built_in.get(line["name"], line["pays"])
        if sheet["kind"] == "bonuses" and bonuses is not None:
            sheet["lines"] = bonuses
    return json.dumps({"sheets": sheets + [{"kind": "own", **bet} for bet in own]})
