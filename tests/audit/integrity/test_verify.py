"""Attacks by the database's own superuser, and what `verify` says of each."""

import shutil

import pytest

from audit.core import tasks
from audit.integrity.seals import operating, sealer
from audit.integrity.seals.folder import Folder
from audit.integrity.seals.notes import Signer
from audit.integrity.tasks import seal
from audit.integrity.verifying import whole
from audit.models import Job, Segment
from tables.models import Event
from tests.audit import tampering
from tests.audit.inbox.looking import update_inbox
from tests.served import pitbook


@pytest.fixture(autouse=True)
def _two_sealed_rounds(superuser, table):
    table.deal("Th 9d 8s ?? !split stand 7c 5d")
    sealer.seal()
    table.deal("Ah 6d Ks ??")
    sealer.seal()
    tampering.unguard(superuser)


def faults(**options):
    return whole.verify(**options).faults


def sealer_says():
    seal()
    return Job.objects.get(name="seal").error


def test_an_untouched_trail_has_no_fault_and_an_idle_house_adds_nothing():
    note, segments = Folder.ours().latest_note(), Segment.objects.count()
    assert sealer_says() == ""
    assert (Folder.ours().latest_note(), Segment.objects.count()) == (note, segments)
    assert whole.verify(replay=True)[::3] == ([], segments)


@pytest.mark.parametrize(("old", "new"), [('"8s"', '"As"'), ('"net":"150.00"', '"net":"100.00"')])
def test_an_altered_card_or_payout_is_found(superuser, old, new):
    seq = tampering.alter(superuser, old, new)
    assert faults() == [f"BJ1 event {seq}: its body does not match its hash."]
    superuser.execute("UPDATE tables_event SET hash = sha256(body)")
    assert faults()[0].startswith("BJ1 event")


@pytest.mark.parametrize("change", ["kind = 'x'", "shift = 9", "subject = 'x'", "time = now()"])
def test_an_altered_query_column_is_found(superuser, change):
    body = Event.objects.get(stream="BJ1", seq=8).body
    superuser.execute(f"UPDATE tables_event SET {change} WHERE stream = 'BJ1' AND seq = 8")
    assert faults() == ["BJ1 event 8: its body does not match its hash."]
    # In the first stored form, the column is only a copy.
    superuser.execute("UPDATE tables_event SET body = %s WHERE stream = 'BJ1' AND seq = 8", [body])
    assert faults() == [f"BJ1 event 8: its {change.split()[0]} column differs from its body."]


def test_a_deleted_middle_event_is_found(superuser):
    superuser.execute("DELETE FROM tables_event WHERE stream = 'BJ1' AND seq = 8")
    assert faults() == ["BJ1 event 8: it is missing."]


def test_a_cut_tail_is_found_even_with_its_segments_gone_too(superuser):
    last = Segment.objects.latest("index")
    superuser.execute(
        "DELETE FROM tables_event WHERE stream = 'BJ1' AND seq >= %s", [last.first_seq]
    )
    assert faults() == [
        f"BJ1 event {last.first_seq}: it was sealed, but the stream now ends before it."
    ]
    assert "is gone" in sealer_says()
    superuser.execute("DELETE FROM audit_segment WHERE index = %s", [last.index])
    assert faults()[0].startswith(f"Segment {last.index} was signed, but is missing.")
    assert "does not extend" in sealer_says()


def test_a_dropped_table_is_found_however_thoroughly_it_is_dropped(superuser):
    superuser.execute("DELETE FROM tables_event WHERE stream = 'BJ1'")
    assert faults() == ["BJ1 event 1: the whole stream is missing."]
    superuser.execute("DELETE FROM audit_segment WHERE stream = 'BJ1'")
    superuser.execute("DELETE FROM tables_device; DELETE FROM tables_table")
    assert faults()[0].startswith("Segment 0 was signed, but is missing.")
    assert "The table BJ1 is in the house's stream, but not in the database." in faults()


def test_a_chain_rewritten_with_fresh_hashes_is_found_and_dealing_goes_on(superuser, table):
    tampering.alter(superuser, '"Ks"', '"Qs"')
    tampering.rehash(superuser)
    round = Segment.objects.latest("index")
    place = f"BJ1 event {round.first_seq}: it, or one up to {round.last_seq}, was rewritten"
    assert faults()[0].startswith(place)
    assert "Nothing is being sealed" in sealer_says()
    table.deal("Ah 6d Ks ??")


def reseal_under_another_key(superuser, settings, tmp_path):
    superuser.execute(
        "DELETE FROM audit_segment WHERE index = (SELECT max(index) FROM audit_segment)"
    )
    real, settings.SEALS = settings.SEALS, tmp_path / "forged"
    Folder.ours().new_key()
    sealer.seal()
    return real


def test_a_rewrite_with_a_fresh_tree_as_well_is_found(superuser, settings, tmp_path):
    round = Segment.objects.latest("index")
    tampering.alter(superuser, '"Ks"', '"Qs"')
    tampering.rehash(superuser)
    settings.SEALS = reseal_under_another_key(superuser, settings, tmp_path)
    [fault] = faults()
    assert fault.endswith(f"among: BJ1 events {round.first_seq} to {round.last_seq}.")


def test_a_checkpoint_that_someone_else_kept_outlasts_a_forged_folder(
    superuser, settings, tmp_path
):
    kept, keys = Folder.ours().latest_note(), Folder.ours().verifiers()
    assert faults(kept=[kept], keys=keys) == []
    tampering.alter(superuser, '"Ks"', '"Qs"')
    tampering.rehash(superuser)
    reseal_under_another_key(superuser, settings, tmp_path)
    assert faults() == []
    assert "not the one signed" in faults(kept=[kept], keys=keys)[0]


def test_a_wrong_payout_that_was_never_sealed_is_found_by_replaying(superuser, table):
    table.deal("Ah 6d Ks ??", {1: 10})
    seq = tampering.alter(superuser, '"net":"15.00"', '"net":"99.00"')
    tampering.rehash(superuser)
    assert faults() == []
    assert faults(replay=True)[0].startswith(f"BJ1 event {seq}: round")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            "UPDATE tables_staff SET roles = '{manager}' WHERE username = 'dealer'",
            "roles is ['manager']",
        ),
        ("UPDATE tables_table SET min_bet = 100", "min_bet is '1.00', not '5.00'"),
        ("UPDATE tables_ruleset SET data = data || '{\"decks\": 1}'", "decks is 1, not 6"),
    ],
)
def test_set_up_that_was_changed_behind_the_streams_back_is_found(superuser, change, message):
    superuser.execute(change)
    assert message in faults()[0]


def test_old_seals_verify_after_a_change_of_key(table):
    before = Folder.ours().latest_note()
    new = operating.rotate_key()
    assert faults(kept=[before]) == []
    assert faults(kept=[Folder.ours().latest_note()], keys=[new]) == []


def test_after_a_restore_only_a_new_epoch_lets_sealing_go_on(superuser, table):
    last = Segment.objects.latest("index")
    superuser.execute(
        "DELETE FROM tables_event WHERE stream = 'BJ1' AND seq >= %s", [last.first_seq]
    )
    superuser.execute("DELETE FROM audit_segment WHERE index = %s", [last.index])
    lost = Folder.ours().latest_note()
    table.deal("Th 9d Ts ?? stand Tc")
    assert "new-epoch" in sealer_says()
    assert operating.open_epoch("The disk failed")["kept"] == last.index
    assert sealer_says() == ""
    found = whole.verify()
    assert (found.faults, found.breaks[0]["reason"]) == ([], "The disk failed")
    assert Event.objects.filter(kind="epoch").exists()
    assert faults(kept=[lost]) != []


def test_a_lost_folder_is_not_quietly_replaced(settings):
    shutil.rmtree(settings.SEALS)
    assert "signing key is missing" in sealer_says()
    assert "keys are missing" in faults()[0]


def test_checkpoints_reach_a_second_folder_and_the_api_but_the_key_does_not(
    house, settings, tmp_path
):
    settings.SEALS_COPY = tmp_path / "copy"
    sealer.seal()
    copy, auditor = Folder(settings.SEALS_COPY), house.callers["auditor"]
    assert (copy.latest(), copy.signer()) == (Folder.ours().latest(), None)
    assert auditor.get("checkpoint/").text == copy.latest_note()
    assert auditor.get("checkpoint/keys/").text.split() == [str(key) for key in copy.verifiers()]


def test_the_daily_check_runs_once_and_its_finding_is_on_the_first_page(superuser, office):
    seq = tampering.alter(superuser, '"8s"', '"As"')
    tasks.daily()
    tasks.daily()
    assert Job.objects.get(name="verify").failures == 1
    update_inbox()
    assert f"BJ1 event {seq}" in office("auditor").get("/admin/").text


@pytest.mark.parametrize(
    ("old", "new", "part"),
    [
        ('"rounds":2', '"rounds":1', "rounds"),
        ('"hand_win":"-50.00"', '"hand_win":"0.00"', "hand_win"),
        ('"seen":{},', '"seen":{"A":24},', "shoe"),
        ('"max_bet":"5000.00"', '"max_bet":"9000.00"', "setup"),
        ('"3:2"', '"2:1"', "setup and rule_set"),
    ],
)
def test_a_carry_that_its_events_do_not_lead_to_is_found(superuser, table, old, new, part):
    table.accept("shoes")
    table.deal("Th")
    assert faults() == []
    carry = Event.objects.filter(stream="BJ1", kind="carry").latest("seq")
    body = bytes(carry.body).replace(old.encode(), new.encode())
    assert body != bytes(carry.body)
    superuser.execute("UPDATE tables_event SET body = %s WHERE id = %s", [body, carry.id])
    tampering.rehash(superuser)
    assert faults() == [f"BJ1 event {carry.seq}: its {part} is not what the events before it give."]


def test_an_event_that_cannot_be_played_is_named_with_the_cause(superuser, table):
    table.deal("Th 9d 4c")
    seq = tampering.alter(superuser, '"play":"4c"', '"play":4')
    tampering.rehash(superuser)
    assert faults()[0].startswith(
        f"BJ1 event {seq}: it cannot be played (it does not have the form"
    )


def test_a_key_that_is_given_has_to_be_the_one_that_signed_the_trail():
    [ours] = Folder.ours().verifiers()
    assert faults(keys=[ours]) == []
    assert "none of the trusted keys" in faults(keys=[Signer(ours.name, bytes(32)).verifier])[0]


def test_with_no_house_the_command_fails_and_leaves_the_demo_alone(tmp_path):
    (tmp_path / "pitbook-demo").mkdir()
    done = pitbook("", "verify", XDG_DATA_HOME=str(tmp_path))
    assert (done.returncode, "There is no house" in done.stderr) == (1, True)
    assert f"{tmp_path}/pitbook." in done.stderr
    assert "not a public key" in pitbook(tmp_path, "verify", "--key", "").stderr
