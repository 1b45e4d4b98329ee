"""Reading a file as an importer does, with no page or route in between."""

from pathlib import Path

from audit.core.imports.importer import Importer
from tables.models import Role, Staff


def reading(kind, **answers):
    def read(content):
        content = content.encode() if isinstance(content, str) else content
        return Importer.kinds()[kind](content, "file.csv", Staff(roles=Role.values), answers)

    return read


def sample(name):
    return (Path(__file__).parent / "samples" / name).read_bytes()


def refusal(answer):
    assert answer.status_code == 400, answer.text
    return answer.json()["detail"]


def counts(answer):
    assert answer.status_code == 201, answer.text
    return answer.json()["added"], answer.json()["changed"]
