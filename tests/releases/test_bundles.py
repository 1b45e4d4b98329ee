"""Only the first release made bundles with no signed list, and no later one passes for those."""

import json

import pytest

from audit.integrity.evidence import bundling, checking
from audit.integrity.seals.folder import Folder
from audit.integrity.seals.proving import BadBundle
from audit.integrity.tasks import seal
from audit.rounds.stored import StoredRound
from tables.models import Staff
from tests.releases.frozen import RELEASES
from tests.served import pitbook

FIRST, SECOND = RELEASES[:2]


def relabelled(content):
    bundle = json.loads(content)
    del bundle["contents"]
    return json.dumps(bundle | {"format": 1, "notes": {}, "files": {}}).encode()


@pytest.mark.parametrize("name", ["round.bundle.json", "dispute.bundle.json"])
def test_the_second_releases_bundles_are_known_by_their_events(name):
    keys = Folder(SECOND.backup / "seals").verifiers()
    with pytest.raises(BadBundle, match="has been taken out"):
        checking.examine(relabelled((SECOND.folder / name).read_bytes()), keys)


@pytest.mark.parametrize("release", [FIRST], ids=repr, indirect=True)
def test_an_old_round_that_is_exported_today_is_known_by_its_checkpoint(frozen, client):
    client.force_login(Staff.objects.get(username="auditor"))
    seal()
    round = json.loads(
        json.loads((FIRST.folder / "round.bundle.json").read_bytes())["segments"][0]["leaf"]
    )
    bundle, keys = bundling.bundle(StoredRound.find(round["subject"])), Folder.ours().verifiers()
    assert checking.examine(bundle, keys).is_listed
    with pytest.raises(BadBundle, match="has been taken out"):
        checking.examine(relabelled(bundle), keys)


def test_a_real_one_that_was_cut_says_what_it_lacks_and_cannot_prove(tmp_path):
    bundle = json.loads((FIRST.folder / "dispute.bundle.json").read_bytes())
    of_round = [each for each in bundle["segments"] if "dispute" not in each["leaf"]]
    cut = {"segments": bundle["segments"][: len(of_round) + 1], "notes": {}, "files": {}}
    (tmp_path / "cut.json").write_text(json.dumps(bundle | cut))
    keys = FIRST.backup / "seals/keys.txt"
    message = pitbook(tmp_path, "verify", tmp_path / "cut.json", "--key", keys).stdout
    assert "cannot prove that no note, file or later event was taken out" in message
    assert "Absent: the claim" in message
