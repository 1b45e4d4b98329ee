"""The demo's reader table, through the real bridge, a pseudo-terminal and a link that stalls."""

import os
import pty
import socket
import socketserver
import threading
import tty
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import HOST
from tests.browser.tablet import LANDSCAPE, Tablet
from tests.casino.reader.test_reader import bridge
from tests.pit import Dealing, nets

pytestmark = pytest.mark.slow


class Link(socketserver.ThreadingTCPServer):
    """A relay on loopback. While it is stalled it keeps its connections, and passes nothing on."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self.port, self.flowing, self.holding = port, threading.Event(), threading.Event()
        self.flowing.set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, near, address):
        with socket.create_connection(("127.0.0.1", self.port)) as far:
            threading.Thread(target=self.pump, args=(far, near), daemon=True).start()
            self.pump(near, far)

    def pump(self, source, target):
        with suppress(OSError):
            while sent := source.recv(65536):
                if not self.flowing.is_set():
                    self.holding.set()
                self.flowing.wait(60)
                target.sendall(sent)
            target.shutdown(socket.SHUT_WR)


class Reader:
    def __init__(self, line, link):
        self.line, self.link = line, link

    def reads(self, cards):
        os.write(self.line, "".join(f"{card}\r\n" for card in cards.split()).encode())

    def reads_into_a_stall(self, cards):
        self.link.holding.clear()
        self.link.flowing.clear()
        self.reads(cards)
        assert self.link.holding.wait(15)

    def comes_back(self):
        self.link.flowing.set()


@pytest.fixture
def table(demo, new_page, tmp_path):
    [keys] = (each for each in demo.keys["other_tables"] if each["table"] == "RD1")
    dealing = Dealing(demo.http, keys["token"], "RD1", demo.caller("supervisor"))
    screen = Tablet(new_page(LANDSCAPE), demo, dealing, demo.url.replace("127.0.0.1", HOST)).open()
    line, port = pty.openpty()
    tty.setraw(port)
    with Link(demo.port) as link:
        flags = [f"--url=http://127.0.0.1:{link.server_address[1]}", "--table=RD1"]
        flags += [f"--token={keys['reader']}", f"--port={os.ttyname(port)}", f"--spool={tmp_path}"]
        with bridge(*flags):
            yield screen, Reader(line, link)
        link.shutdown()
    os.close(line)
    os.close(port)


def test_no_card_that_was_typed_during_a_stall_is_dealt_again_or_shown(table):
    screen, reader = table

    def comes_back():
        screen.settled()
        reader.comes_back()
        screen.says("It may be one that you typed")
        expect(screen.page.locator(".ways .go")).to_have_count(0)
        screen.press("I typed these already")
        assert screen.settled()["strays"] == []

    screen.bet({1: "50", 2: "50"})
    screen.settled()
    reader.reads("Tc 4d 7h 8c 6s Jd")
    screen.says("Seat 1 has 18")
    screen.play("stand")
    reader.reads_into_a_stall("9s")
    screen.play("9")
    comes_back()
    screen.says("Seat 2 has 19")
    screen.play("stand")
    assert nets(screen.settled()) == {1: "50.00", 2: "50.00"}

    screen.play("deal")
    screen.settled()
    reader.reads("Th 9h 6h 2h Kh")
    screen.says("Hole card, face down")
    reader.reads_into_a_stall("Qs")
    screen.play("??")
    comes_back()
    screen.says("Seat 1 has 12")
    assert screen.plays()[-1] == "Th 9h 6h 2h Kh ??"
    screen.play("stand stand Q")
    screen.settled()
    reader.reads("3d")
    expect(screen.seat(2)).to_contain_text("Push")
    assert nets(screen.settled()) == {1: "-50.00", 2: "0.00"}

    screen.play("deal")
    screen.settled()
    reader.reads_into_a_stall("smudge")
    screen.play("A")
    comes_back()
    reader.reads("Ts 8d Kd 9c Tc")
    screen.says("Seat 2 has 19")
    screen.play("stand")
    assert nets(screen.settled()) == {1: "75.00", 2: "50.00"}

    # The dealer taps Stand for a hand whose last card is still on its way.
    screen.play("deal")
    screen.settled()
    reader.reads("Tc Td 7h 3c 9s Jd")
    screen.says("Seat 1 has 13")
    reader.reads_into_a_stall("6s")
    screen.play("stand")
    screen.settled()
    reader.comes_back()
    screen.says("It came late")
    expect(screen.page.locator(".ways .go")).to_have_count(0)
    screen.play("undo")
    screen.settled()
    screen.press("Deal the reader's card")
    screen.says("Seat 1 has 19")
    screen.play("stand stand")
    assert nets(screen.settled()) == {1: "50.00", 2: "50.00"}
