"""Django's `changepassword`, but on the record, and lifting that person's lockout."""

import getpass
from typing import Any

from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from tables.floor.access import passwords
from tables.models import Staff

TRIES = 3


class Command(changepassword.Command):
    help = "Set a forgotten password, and lift that person's lockout."

    def handle(self, *args: Any, **options: Any) -> str:
        username = options["username"] or getpass.getuser()
        staff = Staff.objects.filter(username__iexact=username).first()
        if staff is None:
            raise CommandError(f"user '{username}' does not exist")
        self.stdout.write(f"Changing password for user '{staff}'")
        ask = self._get_pass  # type: ignore[attr-defined]
        for _try in range(TRIES):
            typed = {"new_password1": ask(), "new_password2": ask("Password (again): ")}
            form = SetPasswordForm(staff, typed)
            if form.is_valid():
                passwords.change(staff, typed["new_password1"], None)
                return f"Password changed successfully for user '{staff}'"
            self.stderr.write("\n".join(str(e) for each in form.errors.values() for e in each))
        raise CommandError(f"Aborting password change for user '{staff}' after {TRIES} attempts")
