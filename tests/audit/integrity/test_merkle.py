import pytest

from audit.integrity.seals import merkle
from audit.integrity.seals.notes import BadSeal, Checkpoint, Signer, Verifier, verified_text

STANDARD = ["", "00", "10", "2021", "3031", "40414243", "5051525354555657"]
STANDARD += ["606162636465666768696a6b6c6d6e6f"]


def test_the_eight_standard_leaves_give_the_known_root():
    tree = merkle.Frontier()
    for leaf in STANDARD:
        tree.push(bytes.fromhex(leaf))
    assert tree.root().hex() == "5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328"


def flipped(digest):
    return bytes([digest[0] ^ 1]) + digest[1:]


def test_every_proof_holds_up_to_size_100_and_fails_with_any_hash_changed():
    tree, nodes = merkle.Frontier(), []

    def node(level, index):
        return nodes[index][level]

    for size in range(1, 101):
        nodes.append(tree.push(b"%d" % (size - 1)))
        root = tree.root()
        assert merkle.Frontier.of(0, size, node).root() == root
        for index in range(size):
            leaf, path = b"%d" % index, merkle.proof(index, size, node)
            assert merkle.proves(leaf, index, size, path, root)
            assert not merkle.proves(leaf + b"!", index, size, path, root)
            assert not merkle.proves(leaf, index + 1, size, path, root)
            assert not merkle.proves(leaf, index, size, path, flipped(root))
            for n in range(len(path)):
                changed = [*path[:n], flipped(path[n]), *path[n + 1 :]]
                assert not merkle.proves(leaf, index, size, changed, root)


def test_the_c2sp_specifications_own_example_verifies():
    key = Verifier.parse("example.com/foo+530d903a+AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k")
    signature = "Uw2QOkn8srV1yJGh2VYRlL1Tnagv1YEq6TfXppzi2ONncAlT"
    signature += "gK7Ztg1ERYNZXsYjOBH3mFXmRKuwHjG1Yu72IneyaQM="
    text = "This is an example message.\n"
    assert verified_text(f"{text}\n\u2014 example.com/foo {signature}\n", [key]) == text


def test_a_witnesss_signature_is_passed_over_and_a_strangers_is_not_enough():
    ours, witness = Signer("house", bytes(32)), Signer("witness", b"w" * 32)
    checkpoint = Checkpoint("house/epoch-1", 7, b"r" * 32)
    theirs = witness.sign(str(checkpoint))
    both = ours.sign(str(checkpoint)) + theirs.rpartition("\n\n")[2]
    assert Checkpoint.open(both, [ours.verifier]) == checkpoint
    with pytest.raises(BadSeal, match="none of the trusted keys"):
        Checkpoint.open(theirs, [ours.verifier])
