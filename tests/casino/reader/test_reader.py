"""The bridge, over a pseudo-terminal."""

import os
import pty
import socket
import subprocess
import time
import tty
from contextlib import contextmanager
from unittest import mock

import pytest
from click.testing import CliRunner

from casino.commands import reader as command
from casino.reader.bridge import Spool
from tests.pit import eventually, nets
from tests.served import PITBOOK, pitbook

pytestmark = pytest.mark.slow


@pytest.fixture
def shoe(demo):
    """A reader's table, with a bet placed, and the flags that name it."""
    table = demo.unused_table("hungarian")
    codes = "code,card\n" + "".join(f"C{rank},{rank}\n" for rank in "A23456789TJQK")
    codes += "C10,T\nC1,A\n0,5\n"  # so that each half of C10 is a card too
    demo.equip(table, cards_from="reader", code_map=demo.load_code_map(table.code, codes))
    table.bet({1: 100, 2: 10})
    time.sleep(1)  # a card's wait is in whole seconds, so it could seem older than the bet
    return table, [f"--table={table.code}", f"--token={demo.add_reader(table).token}"]


@contextmanager
def bridge(*flags):
    with subprocess.Popen([*PITBOOK, "reader", *flags], stderr=subprocess.PIPE) as process:
        try:
            assert b"Listening" in process.stderr.readline()
            yield process
        finally:
            process.kill()


def test_a_bridge_killed_in_the_middle_of_a_round_loses_and_doubles_nothing(demo, shoe, tmp_path):
    (table, flags), (reader, port) = shoe, pty.openpty()
    tty.setraw(port)
    flags += [f"--port={os.ttyname(port)}", f"--spool={tmp_path}"]

    def spooled():
        return sorted(tmp_path.glob("*.json"))

    mute = socket.create_server(("127.0.0.1", 0))
    with mute, bridge(f"--url=http://127.0.0.1:{mute.getsockname()[1]}", *flags):
        os.write(reader, b"CT\r\nC")
        os.write(reader, b"K\r\x02C9\x03\n")
        eventually(lambda: len(spooled()) == 3)
    copies = {path: path.read_bytes() for path in spooled()}
    with bridge(f"--url={demo.url}", *flags):
        eventually(lambda: not spooled())
    for path, content in copies.items():  # as if it had died just before crossing them off
        path.write_bytes(content)
    with bridge(f"--url={demo.url}", *flags):
        os.write(reader, b"CA\nC8\nc8\n")
        eventually(lambda: table.state()["next"]["expects"] == "decision")
    assert nets(table.play("stand")) == {1: "150.00", 2: "10.00"}
    os.close(reader)
    os.close(port)


def test_standard_input_works_and_noise_or_a_line_with_no_end_holds_the_table(demo, shoe, tmp_path):
    table, flags = shoe
    flags += [f"--url={demo.url}", f"--spool={tmp_path}"]
    done = pitbook(tmp_path / "no-home", "reader", *flags, input="\ufeffCT\n\n\x00\x01\nC9\nC9")
    assert done.returncode == 0
    assert [stray["readable"] for stray in table.state()["strays"]] == [False, True, False]
    assert "C9" not in done.stderr


class Cable:
    """A serial port that can be pulled out, and comes back under the same name."""

    def __init__(self, name):
        self.name = name

    def plug_in(self):
        self.reader, self.port = pty.openpty()
        tty.setraw(self.port)
        self.name.symlink_to(os.ttyname(self.port))

    def send(self, sent):
        os.write(self.reader, sent)

    def pull_out(self):
        self.name.unlink()
        os.close(self.reader)
        os.close(self.port)


@pytest.fixture
def wired(demo, shoe, tmp_path):
    """A table, its reader's cable, and what the bridge between them says."""
    (table, flags), cable = shoe, Cable(tmp_path / "ttyUSB0")
    cable.plug_in()
    flags += [f"--url={demo.url}", f"--port={cable.name}", f"--spool={tmp_path / 'spool'}"]
    with bridge(*flags) as process:
        yield table, cable, iter(process.stderr.readline, b"")
    cable.pull_out()


def readable(table):
    return [stray["readable"] for stray in table.state()["strays"]]


def first_cards(table):
    return [seat["hands"][0]["cards"] for seat in table.state()["round"]["seats"]]


def test_half_a_code_is_no_card_when_the_cable_is_pulled_out_twice(wired):
    table, cable, message = wired
    for step in (1, 3):
        cable.send(b"]C0C9\r\nC1")  # one write, so the bridge has it all once the 9 is dealt
        eventually(lambda step=step: table.state()["round"]["step"] == step)
        cable.pull_out()
        assert eventually(lambda: readable(table)) == [False]
        table.accept("strays", {"fate": "deal", "card": "T"})
        cable.plug_in()
        assert any(b"The reader is back" in line for line in message)
    cable.send(b"C8\r\n")
    eventually(lambda: first_cards(table) == [["9", "T"], ["T", "8"]])


def test_neither_half_of_a_code_that_stalls_is_a_card(wired):
    table, cable, _ = wired
    cable.send(b"C1")
    assert eventually(lambda: readable(table)) == [False]
    cable.send(b"0\r\nC9\r\n")
    eventually(lambda: len(readable(table)) == 3)
    assert readable(table) == [False, False, True]
    assert first_cards(table) == [[], []]


def test_a_bridge_that_cannot_keep_a_card_fails(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "_from_stdin", lambda greeting: iter([b"CT\n"]))
    monkeypatch.setattr(Spool, "add", mock.Mock(side_effect=OSError("No space left on device")))
    flags = ["--url=https://pit.test", "--table=BJ1", "--token=secret", f"--spool={tmp_path}"]
    done = CliRunner().invoke(command.reader, flags)
    assert (done.exit_code, "could not be kept" in done.output) == (1, True)


def test_a_card_that_lies_on_the_reader_is_dealt_once_and_holds_the_table(wired):
    table, cable, _ = wired
    cable.send(b"\xff\x00\x02C9\x04" * 5 + b"\x02C8\x1a")
    eventually(lambda: len(readable(table)) == 2)
    assert [stray["cause"] for stray in table.state()["strays"]] == ["repeat", "table-held"]
    assert first_cards(table) == [["9"], []]
