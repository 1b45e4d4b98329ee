"""The bridge, over a pseudo-terminal."""

import os
import pty
import socket
import subprocess
import tty
from contextlib import contextmanager

import pytest

from tests.pit import eventually, nets
from tests.served import PITBOOK, pitbook


@pytest.fixture
def shoe(demo):
    """A reader's table, with a bet placed, and the flags that name it."""
    table = demo.unused_table("hungarian")
    codes = "code,card\n" + "".join(f"C{rank},{rank}\n" for rank in "A23456789TJQK")
    demo.equip(table, cards_from="reader", code_map=demo.load_code_map(table.code, codes))
    table.bet({1: 100, 2: 10})
    return table, [f"--table={table.code}", f"--token={demo.add_reader(table).token}"]


@contextmanager
def bridge(*flags):
    with subprocess.Popen([*PITBOOK, "reader", *flags], stderr=subprocess.PIPE) as process:
        try:
            assert b"Listening" in process.stderr.readline()
            yield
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
        os.write(reader, b"T\r\x02C9\x03\n")
        eventually(lambda: len(spooled()) == 3)
    copies = {path: path.read_bytes() for path in spooled()}
    with bridge(f"--url={demo.url}", *flags):
        eventually(lambda: not spooled())
    for path, content in copies.items():  # as if it had died just before crossing them off
        path.write_bytes(content)
    with bridge(f"--url={demo.url}", *flags):
        os.write(reader, b"CA\nC8\nC8\n")
        eventually(lambda: table.state()["next"]["expects"] == "decision")
    assert nets(table.play("stand")) == {1: "150.00", 2: "10.00"}
    os.close(reader)
    os.close(port)


def test_standard_input_works_and_noise_holds_the_table(demo, shoe, tmp_path):
    table, flags = shoe
    flags += [f"--url={demo.url}", f"--spool={tmp_path}"]
    done = pitbook(tmp_path / "no-home", "reader", *flags, input="\ufeffCT\n\n\x00\x01\nC9")
    assert done.returncode == 0
    assert [stray["readable"] for stray in table.state()["strays"]] == [False, True]
    assert "C9" not in done.stderr
