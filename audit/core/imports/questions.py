"""What a file leaves open, and how a person has settled it."""

from collections.abc import Mapping
from typing import NamedTuple

MAX_QUESTIONS = 200  # about cells, besides those about the columns


class Question(NamedTuple):
    label: str
    choices: Mapping[str, str]
    answer: str  # empty until someone has given one
    is_settled: bool  # false while it has no answer, or only one that the page suggests
    is_locked: bool  # for this person, who may not change the answer


class Questions:
    """The questions that one reading of a file has raised, by their keys."""

    def __init__(self, given: Mapping[str, str]) -> None:
        self.given = given
        self.remembered: Mapping[str, str] = {}  # from earlier files with the same headings
        self.columns = 0  # how many the file has
        self.asked: dict[str, Question] = {}
        self.to_remember: dict[str, str] = {}

    def ask(
        self,
        key: str,
        label: str,
        choices: Mapping[str, str],
        *,
        default: str = "",
        suggestion: str = "",
        remember: bool = True,
        is_locked: bool = False,
    ) -> str:
        """Return the answer that was given, or else the remembered one, or else the default.

        A `suggestion` is a default that a person has to see, so the API does not accept it.
        """
        given = None if is_locked else self.given.get(key)
        answers = given, self.remembered.get(key) if remember else None, default
        answer = next((each for each in answers if each and each in choices), "")
        if len(self.asked) >= self.columns + MAX_QUESTIONS and key not in self.asked:
            return answer
        self.asked[key] = Question(label, choices, answer or suggestion, bool(answer), is_locked)
        if remember:  # a default is not kept, so that a later file may still raise the question
            self.to_remember[key] = "" if answer == default and answer else answer or suggestion
        return answer or suggestion
