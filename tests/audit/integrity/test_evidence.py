import io
import json

import pytest
from pypdf import PdfReader

from audit.disputes import steps
from audit.integrity.evidence import checking
from audit.integrity.seals import sealer
from audit.integrity.seals.folder import Folder
from audit.integrity.seals.proving import BadBundle
from tables.models import Event, Note
from tests.house import OWN_GAME
from tests.served import pitbook


def page(round):
    return f"/admin/audit/round/{round}/change/"


@pytest.fixture
def round(house, table):
    """A corrected round, sealed in two parts, between two others."""
    table.deal("2h 3h 4h ?? stand 5h Th")
    id = table.deal("Th Ad 9s ??")["round"]["id"]
    sealer.seal()
    table.play("insure:1 close-insurance Kc")
    correction = {"correction": "replace", "position": 3, "entry": "8s"}
    table.accept("corrections", correction | house.approval("#set text(red) <b>x</b> الموزع"))
    table.deal("Jd 6d Ac ??")
    sealer.seal()
    return id


@pytest.fixture
def bundle(office, round):
    return office("auditor").get(page(round), {"format": "bundle"}).content


def holds(content):
    try:
        return checking.examine(content, Folder.ours().verifiers())
    except BadBundle:
        return None


def test_a_bundle_is_verified_with_no_home_and_its_payouts_are_worked_out(bundle, tmp_path):
    path, key = tmp_path / "round.json", str(Folder.ours().verifiers()[0])
    path.write_bytes(bundle)
    done = pitbook(tmp_path / "nowhere", "verify", path, "--key", key)
    assert done.returncode == 0
    assert "Seat 1, insurance 50.00: dealer-blackjack, net 100.00 EUR" in done.stdout
    assert not (tmp_path / "nowhere").exists()
    stranger = Folder(tmp_path / "other").new_key().verifier
    assert pitbook(tmp_path / "nowhere", "verify", path, "--key", stranger).returncode == 1


def test_a_pdf_given_by_mistake_is_not_called_a_bad_bundle(tmp_path):
    path = tmp_path / "round.pdf"
    path.write_bytes(b"%PDF-1.7\n%\x80\x80")
    done = pitbook(tmp_path, "verify", path, "--key", Folder(tmp_path).new_key().verifier)
    assert (done.returncode, done.stdout) == (2, "")
    assert "That is a PDF" in done.stderr


def test_a_bundle_holds_under_a_houses_own_pay_tables_and_only_as_they_were(house, office):
    table = house.ready_table("BJ1", "free-stakes", OWN_GAME, seats=12)
    id = table.deal("6 7 6 5 7 ?? double 9 7 T 2", {1: 100, 12: 50, "12/twenty": 15})["round"]["id"]
    sealer.seal()
    document = json.loads(office("auditor").get(page(id), {"format": "bundle"}).content)
    assert holds(json.dumps(document).encode()).dealt.round.nets() == {1: 20000, 12: 8500}
    for pays in "2:1", 1.5, None:
        document["rules"]["bonuses"][0]["pays"] = pays
        assert not holds(json.dumps(document).encode())


def test_a_bundle_discloses_no_other_round(bundle, round):
    events = [json.loads(e) for part in json.loads(bundle)["segments"] for e in part["events"]]
    assert {event["subject"] for event in events} == {round}
    assert not any(word in bundle for word in (b"2h\\", b"Jd\\", b"seen"))


def test_changing_any_byte_of_a_bundle_fails_it(bundle):
    tight = json.dumps(json.loads(bundle), separators=(",", ":"), ensure_ascii=False).encode()
    keys = Folder.ours().verifiers()
    checking.examine(tight, keys)
    for place, byte in enumerate(tight):
        with pytest.raises(BadBundle):
            checking.examine(tight[:place] + bytes([byte ^ 1]) + tight[place + 1 :], keys)


def test_leaving_a_part_or_an_event_out_fails_it(bundle):
    for cut in (
        lambda s: s.pop(0),
        lambda s: s.pop(),
        lambda s: s[1]["events"].pop(),
        list.reverse,
    ):
        document = json.loads(bundle)
        cut(document["segments"])
        assert not holds(json.dumps(document).encode())


def test_a_disputes_bundle_has_its_steps_and_files_and_survives_an_erased_note(
    house, office, round
):
    case = steps.open_dispute(house.staff["supervisor"], round, 1, 5000, "Short", "Card 77")
    steps.attach(case.number, house.staff["auditor"], "still.png", b"picture")
    Note.objects.filter(text="Card 77").delete()
    sealer.seal()
    content = office("auditor").get("/admin/audit/dispute/1/change/", {"format": "bundle"}).content
    assert [record.kind for record in holds(content).dispute] == ["dispute-opened", "dispute-file"]
    assert not holds(content.replace(b"cGljdHVyZQ==", b"cGljdHVyZR=="))


def test_the_pdf_explains_the_round_and_leaves_peoples_text_as_text(office, round):
    answer = office("auditor").get(page(round), {"format": "pdf"})
    text = " ".join(
        " ".join(p.extract_text() for p in PdfReader(io.BytesIO(answer.content)).pages).split()
    )
    assert "Insurance 50.00 pays 2:1, because the dealer had blackjack: +100.00" in text
    assert "#set text(red) <b>x</b>" in text
    assert b'"what":"' + round.encode() + b'.pdf"' in bytes(Event.objects.get(kind="export").body)


def test_an_open_round_has_no_export_and_no_what_if(office, table):
    round = table.deal("Th 6d 9s Qc")["round"]["id"]
    auditor = office("auditor")
    for format in ("pdf", "bundle"):
        assert (
            "cannot be exported" in auditor.get(page(round), {"format": format}, follow=True).text
        )
    assert "What if" not in auditor.get(page(round), {"seat": 1, "bet": "5"}).text


@pytest.fixture
def paid_dispute(house, office, round):
    """Its bundle, in which the decision and the payment are a segment of their own."""
    steps.open_dispute(house.staff["supervisor"], round, 1, 5000, "Short")
    steps.attach(1, house.staff["auditor"], "still.png", b"picture")
    sealer.seal()
    steps.decide(1, house.staff["auditor"], True, 5000, "The video")
    steps.pay(1, house.staff["cashier"], "cage")
    sealer.seal()
    return office("auditor").get("/admin/audit/dispute/1/change/", {"format": "bundle"}).json()


def verified(bundle, tmp_path):
    path = tmp_path / "dispute.json"
    path.write_text(json.dumps(bundle))
    return pitbook(tmp_path / "nowhere", "verify", path, "--key", Folder.ours().verifiers()[0])


def test_nothing_can_be_taken_out_of_a_bundle_unseen(paid_dispute, tmp_path):
    assert (
        "It is complete, by its signed list of contents." in verified(paid_dispute, tmp_path).stdout
    )
    undecided = {"segments": paid_dispute["segments"][:-1], "notes": {}}
    for cut in ({"notes": {}}, {"files": {}}, undecided, {"contents": None}, {"format": 1}):
        assert not holds(json.dumps(paid_dispute | cut).encode())
    done = verified(paid_dispute | {"files": {}}, tmp_path)
    assert (done.returncode, "names what it does not hold: file" in done.stdout) == (1, True)
    done = verified(paid_dispute | {"segments": undecided["segments"]}, tmp_path)
    assert (done.returncode, "names what it does not hold: segment" in done.stdout) == (1, True)


def test_a_cut_bundle_cannot_pass_for_one_of_format_1(paid_dispute, tmp_path):
    del paid_dispute["contents"]
    cut = {"format": 1, "segments": paid_dispute["segments"][:-1], "notes": {}, "files": {}}
    done = verified(paid_dispute | cut, tmp_path)
    assert (done.returncode, "list of contents has been taken out" in done.stdout) == (1, True)
