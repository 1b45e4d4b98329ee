import pytest

from casino.reader.codes import BROKEN, Break, codes_in, with_repeats_marked


@pytest.mark.parametrize(
    ("sent", "codes"),
    [
        (b"]C00101\r\n]d2As\r\n", ["0101", "As"]),
        (b"\x02]E0123\x03\x02C9\x03", ["123", "C9"]),
        (b"C9\nC9\n", ["C9", "C9"]),
        (b"]C0\n]]C0x\nA]C0x\n", ["]C0", "]]C0x", "A]C0x"]),
        (b"C9\n01", ["C9", f"01{BROKEN}"]),
        (b"C9\r\n\x02", ["C9"]),
        (b"7" * 5000 + b"\nC9\n", ["7" * 199 + BROKEN, "C9"]),
        (b"\x00\xff\x02C9\x03xx\x02\xfe\x02C8\x03", ["C9", "C8"]),
        (b"\x02C9\x04\x02C8\x17\x02C7\x00\x02C6\x1a\r\n\x02C5\t", ["C9", "C8", "C7", "C6", "C5"]),
        (b"\x02C9\x03K\r\n\x02C8\x03\x07", ["C9", "C8"]),
        (b"\x0201\x020113\x03", [f"01{BROKEN}", "0113"]),
        (b"\x0201\x0013\x03", [f"01{BROKEN}13"]),
    ],
    ids=[
        *("prefix", "framed", "twice", "no-prefix", "cut", "nothing-cut", "long"),
        *("noise", "other-ends", "checksums", "begun-again", "noise-inside"),
    ],
)
@pytest.mark.parametrize("size", [1, 3, 4096])
def test_bytes_become_the_same_codes_however_they_arrive(sent, codes, size):
    chunks = [sent[start : start + size] for start in range(0, len(sent), size)]
    assert list(codes_in(chunks)) == codes


@pytest.mark.parametrize(
    ("chunks", "codes"),
    [
        ([b"C9\r", Break.SILENCE, b"\nC8\r\n"], "C9 C8"),
        ([b"01", Break.SILENCE, Break.SILENCE, b"13\nC8\n"], "01? 13? C8"),
        ([b"01", Break.PAUSE, b"13\x00", Break.PAUSE, b"C8\n"], "0113 C8"),
        ([b"0113", Break.SILENCE, b"\nC8\n"], "0113? C8"),
        ([b"01", Break.UNPLUGGED, b"C8\n"], "01? C8"),
        ([b"01", Break.UNPLUGGED, Break.JOINED_LATE, b"13\nC8\n"], "01? 13? C8"),
    ],
)
def test_a_code_is_whole_only_if_both_its_ends_were_seen(chunks, codes):
    assert " ".join(codes_in(chunks)).replace(BROKEN, "?") == codes


def test_only_the_first_of_a_run_of_quick_repeats_is_given_and_it_is_marked():
    frames, now = [("A", 0), ("A", 0.1), ("A", 0.3), ("A", 0.6), ("A", 1.4), ("B", 1.5)], [0]

    def arriving():
        for code, now[0] in frames:
            yield code

    marked = list(with_repeats_marked(arriving(), lambda: now[0]))
    assert marked == [("A", False), ("A", True), ("A", False), ("B", False)]
