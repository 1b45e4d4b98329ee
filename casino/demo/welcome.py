"""What the demo prints once it is ready."""

from casino.demo.keys import DemoKeys
from casino.home import Home

_TABLES_SHOWN = 5
_OTHERS = {
    "RD1": "Reader's table",
    "PUB": "Working alone",
    "SCHOOL": "Training table",
    "AR1": "Roulette table",
    "FREE": "Free stakes",
    "SPANISH": "Spanish deck",
}


def text(demo: DemoKeys, home: Home, simulated: list[str]) -> str:
    url, first = demo["url"], demo["tables"][0]
    lines = [
        "",
        "The demo house is ready.",
        "",
        f"  Dealer's screen  {url}/table/#table={first['table']}&token={first['token']}",
        *(
            f"  {_OTHERS[t['table']]:<17}{url}/table/#table={t['table']}&token={t['token']}"
            for t in demo.get("other_tables", ())
        ),
        f"  Pit screen       {url}/pit/",
        f"  Section screen   {url}/section/",
        f"  Back office      {url}/admin/",
        f"  API reference    {url}/api/docs/",
        "",
        f"  {'Sign in as':<14}{'Password':<15}{'Staff number':<14}PIN",
        *(
            f"  {s['username']:<14}{s['password']:<15}{s['number']:<14}{s['pin']}"
            for s in demo["staff"]
        ),
        "",
        f"  {'Table':<7}{'Rules':<20}Token",
        *(f"  {t['table']:<7}{t['rules']:<20}{t['token']}" for t in demo["tables"][:_TABLES_SHOWN]),
        "",
        "Begin a round:",
        "",
        f"  curl {url}/api/v1/tables/{first['table']}/rounds/ \\",
        f"    -H 'Authorization: Bearer {first['token']}' \\",
        """    -H 'Content-Type: application/json' -d '{"bets": [{"seat": 1, "amount": "100"}]}'""",
        "",
    ]
    for table in demo.get("other_tables", ()):
        if "reader" in table:
            lines += [
                f"Be the reader at {table['table']}, by typing a card such as 8h on each line:",
                "",
                f"  pitbook reader --url {url} --table {table['table']} --token {table['reader']}",
                "",
            ]
    if simulated:
        lines.append(f"Dealing by themselves: {', '.join(simulated)}.")
    lines.append(f"Every token, the staff's too, is in {home.demo_file}. Ctrl-C stops the demo.")
    return "\n".join(lines)
