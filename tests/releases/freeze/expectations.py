"""What the release itself says of the house, for later releases to be held to."""

import json

from tests.releases.freeze import internals

PERIOD_REPORTS = ("pit", "exceptions", "dealers")


def write(house, folder):
    expected = folder / "expected"
    (expected / "csv").mkdir(parents=True)
    after_scenario = _stream_ends()
    versions = internals.report_versions()
    shifts = {
        shift: _get(house, f"shifts/{shift}/report/").json()
        for shift in sorted({version["shift"] for version in versions})
    }

    # Each download adds an event to the house's stream, so they come before the last seal.
    downloads = _download_reports(house, shifts, expected)
    bundles = _download_bundles(house, folder)
    house.run_jobs("audit.sweep", "audit.seal")
    assert internals.report_versions() == versions

    events = internals.table_events()
    rounds = [event["subject"] for event in events if event["kind"] == "round"]
    files = {
        "credentials": {"staff": house.staff, "devices": house.devices},
        "streams": {"after_scenario": after_scenario, "in_backup": _stream_ends()},
        "report-versions": versions,
        "shift-reports": shifts,
        "downloads": downloads,
        "bundles": bundles,
        "tables": {code: _get(house, f"tables/{code}/").json() for code in house.tables},
        "rounds": {round: internals.round_result(round) for round in rounds},
        "sentences": _sentences(events),
        "repeatable-requests": house.repeatable,
        "open-rounds": house.open_rounds,
    }
    for name, content in files.items():
        text = json.dumps(content, indent=1, ensure_ascii=False)
        (expected / f"{name}.json").write_text(text + "\n", encoding="utf-8")


def _get(house, path):
    answer = house.caller("auditor").get(path)
    assert answer.status_code == 200, answer.text
    return answer


def _stream_ends():
    return {event["stream"]: event["seq"] for event in internals.events()}


def _download_reports(house, shifts, expected):
    """Save each CSV, and give the path that it came from by the name of its file."""
    days = [report["gaming_day"] for report in shifts.values()]
    period = f"first={min(days)}&last={max(days)}"
    paths = {f"csv/shift-{shift}.csv": f"shifts/{shift}/report/?format=csv" for shift in shifts}
    paths |= {f"csv/{name}.csv": f"reports/{name}/?{period}&format=csv" for name in PERIOD_REPORTS}
    for name, path in paths.items():
        (expected / name).write_bytes(_get(house, path).content)
    return {name: f"/api/v1/{path}" for name, path in paths.items()}


def _download_bundles(house, folder):
    """Save each bundle, and give what `pitbook verify` prints for it by the name of its file."""
    keys = [f"--key={key}" for key in house.command("seals", "keys").split()]
    printed = {}
    for kind, id in house.bundled.items():
        file = folder / f"{kind}.bundle.json"
        url = f"/admin/audit/{kind}/{id}/change/?format=bundle"
        file.write_bytes(house.page("auditor", url).content)
        printed[file.name] = house.command("verify", file, *keys).splitlines()
    return printed


def _sentences(events):
    sentences = {}
    for event in events:
        if event["kind"] not in ("card", "action"):
            sentences.setdefault(event["stream"], {})[event["seq"]] = internals.sentence(event)
    return sentences
