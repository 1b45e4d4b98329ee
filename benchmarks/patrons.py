"""What five seated patrons add to an entry."""

import asyncio
from collections.abc import Iterator

import httpx

from benchmarks import entries, house

SEATS = range(1, 6)


def run() -> Iterator[str]:
    with house.demo(11) as demo:
        empty, full = demo.keys["tables"][5], demo.keys["tables"][10]  # of one preset
        token = next(each["token"] for each in demo.keys["staff"] if each["role"] == "supervisor")
        url, headers = f"http://127.0.0.1:{demo.port}/api/v1/", {"Authorization": f"Bearer {token}"}
        with httpx.Client(base_url=url, headers=headers, trust_env=False) as api:
            for seat in SEATS:
                api.post("patrons/", json={"card": f"P-{seat}"}).raise_for_status()
                seating = {"seat": seat, "patron": f"P-{seat}"}
                api.post(f"tables/{full['table']}/seats/", json=seating).raise_for_status()
        plain, rated = asyncio.run(entries.in_turns([(demo.port, empty), (demo.port, full)]))
    yield f"an entry: {rated:.2f} ms, {rated / plain:.3f} times one with nobody named (target 1.05)"
