"""The public port's relay under the real granian, before a back office that is a plain socket."""

import socket
import sys
import threading
import time
from tempfile import TemporaryDirectory

import httpx
import psutil
import pytest

from tests.casino.servers import running
from tests.pit import eventually
from tests.served import ROOT, free_port

pytestmark = pytest.mark.slow
MEGABYTE = bytes(range(256)) * 4096


def back_office(listener):
    """Answers /?STATED-SENT with so many megabytes of a body that is said to have STATED."""
    while True:
        try:
            link, _address = listener.accept()
        except OSError:
            return
        with link:
            stated, sent = map(int, link.recv(65536).split()[1].partition(b"?")[2].split(b"-"))
            link.sendall(
                b"HTTP/1.0 200 OK\r\nContent-Length: %d\r\n\r\n" % (stated * len(MEGABYTE))
            )
            for _ in range(sent):
                link.sendall(MEGABYTE)


@pytest.fixture(scope="module")
def front(tmp_path_factory):
    port = free_port()
    with TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"{folder}/office")
        listener.listen()
        threading.Thread(target=back_office, args=[listener], daemon=True).start()
        command = [sys.executable, "-m", "granian", "--interface=asginl", f"--port={port}"]
        environment = {"PITBOOK_OFFICE_SOCKET": f"{folder}/office", "PITBOOK_SECRET_KEY": "none"}
        log = tmp_path_factory.mktemp("front") / "log"
        with running([*command, "casino.server.front:application"], log, env=environment, cwd=ROOT):
            client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=30)
            eventually(lambda: "Started worker" in log.read_text())
            yield client


@pytest.mark.parametrize("sizes", ["1-0", "9-4"])
def test_a_body_that_is_cut_off_is_a_503_in_words_for_a_browser_and_a_problem_for_a_program(
    front, sizes
):
    page = front.get(f"/files/?{sizes}", headers={"Accept-Language": "sv"})
    assert (page.status_code, page.text[:20]) == (503, "Servern är upptagen ")
    assert front.get(f"/api/v1/files/rounds/?{sizes}").json()["code"] == "busy"


def test_a_long_download_arrives_whole_and_does_not_wait_in_memory_for_a_slow_client(front):
    def memory():
        ours = (p for p in psutil.Process().children(recursive=True) if port in p.cmdline())
        return sum(process.memory_info().rss for process in ours)

    port = f"--port={front.base_url.port}"
    assert front.get("/files/?3-3").content == 3 * MEGABYTE
    before = memory()
    with front.stream("GET", "/files/?300-300") as answer:
        time.sleep(0.5)  # in which an unbounded queue would fill
        assert 0 < memory() < before + 50 * len(MEGABYTE)
        assert int(answer.headers["Content-Length"]) == 300 * len(MEGABYTE)
        assert all(each == MEGABYTE for each in answer.iter_raw(len(MEGABYTE)))
        assert answer.num_bytes_downloaded == 300 * len(MEGABYTE)
