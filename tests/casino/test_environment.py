"""A setting means what it says, or is refused by name."""

import re

import pytest
from click import ClickException

from casino.environment import Environment
from tests.served import ROOT, pitbook


@pytest.fixture
def given(monkeypatch):
    def read(**variables):
        with monkeypatch.context() as patch:
            for name, value in variables.items():
                patch.setenv(name, value)
            return Environment()

    return read


def test_a_switch_is_understood_in_each_usual_spelling(given):
    for words, meaning in (("1 true True YES on", True), ("0 false FALSE no Off", False)):
        for word in words.split():
            read = given(
                PITBOOK_EMAIL_USE_TLS=word, PITBOOK_THROTTLE=word, PITBOOK_SYSTEM_POSTGRES=word
            )
            assert (read.email_tls, read.throttle, read.system_postgres) == (meaning,) * 3


@pytest.mark.parametrize(
    "setting",
    [
        "PITBOOK_EMAIL_USE_TLS=starttls",
        "PITBOOK_THROTTLE=none",
        "PITBOOK_TLS=true",
        "PITBOOK_LOG=xml",
        "PITBOOK_BACKUPS_KEPT=0",
        "PITBOOK_HSTS_DAYS=-1",
        "PITBOOK_WEB_WORKERS=two",
        "PITBOOK_EMAIL_PORT=70000",
        "PITBOOK_EMAIL_HOST=mail.example:587",
        "PITBOOK_EMAIL_FROM=Pitbook",
        "PITBOOK_ALLOWED_HOSTS=*",
        "PITBOOK_ALLOWED_HOSTS=pit.example:8000",
        "PITBOOK_ALLOWED_HOSTS=https://pit.example",
        "PITBOOK_BACKUPS=backups",
        "PITBOOK_SEALS=./seals",
        "PITBOOK_SEALS_COPY=../copy",
        "PITBOOK_CACHE=cache",
        "DATABASE_URL=mysql://pitbook:SECRET@db/pitbook",
        "PITBOOK_STANDBY_DATABASE_URL=db2",
        "CELERY_BROKER_URL=:SECRET@redis",
        "PITBOOK_BACKUP=/var/backups/pitbook",
        "PITBOOK_EMAIL_USE_SSL=1",
    ],
)
def test_a_bad_value_or_a_misspelt_name_is_refused(given, setting):
    name, _, value = setting.partition("=")
    with pytest.raises(ClickException, match=name) as refusal:
        given(**{name: value})
    assert "SECRET" not in refusal.value.message


def test_host_names_are_spelt_as_a_browser_sends_them(given):
    names = given(PITBOOK_ALLOWED_HOSTS="Pit.Example., 10.0.0.5 FD00:0::2,[fd00::2]").host_names
    assert names == ("pit.example", "10.0.0.5", "[fd00::2]")


def test_mail_that_leaves_the_machine_is_encrypted_and_its_password_always(given):
    elsewhere = {"PITBOOK_EMAIL_HOST": "mail.example"}
    assert (given().email_tls, given(**elsewhere).email_tls) == (False, True)
    assert not given(**elsewhere, PITBOOK_EMAIL_USE_TLS="0").email_tls
    with pytest.raises(ClickException, match="in the clear"):
        given(**elsewhere, PITBOOK_EMAIL_USE_TLS="0", PITBOOK_EMAIL_HOST_PASSWORD="secret")


def test_a_command_refuses_in_one_line_before_it_makes_anything(tmp_path):
    done = pitbook(tmp_path / "home", "init", PITBOOK_SEALS="seals")
    message = "Error: PITBOOK_SEALS is 'seals', but it must be a whole path, which begins with /.\n"
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (1, message, [])


def test_no_other_module_reads_a_setting():
    reading = re.compile(r"""(environ\.get\(|getenv\()["']PITBOOK_""")
    sources = [
        path for top in ("casino", "audit", "tables") for path in ROOT.glob(f"{top}/**/*.py")
    ]
    assert [path for path in sources if reading.search(path.read_text())] == []
