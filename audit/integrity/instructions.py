"""How to check a bundle, for the pages that make one."""

from django.utils.translation import gettext as _

from audit.core.documents.document import Section
from audit.integrity.seals.folder import Folder


def how_to_check(file_name: str = "BUNDLE") -> Section:
    keys = [str(key) for key in Folder.ours().verifiers()]
    command = " ".join(["pitbook verify", file_name, *(f"--key '{key}'" for key in keys)])
    rows = [*([_("The house's public key"), key] for key in keys), [_("Command"), command]]
    note = _(
        "Give the inspector the key apart from the bundle, in a way that they trust. The command "
        "runs on any computer that has Pitbook, with no database or network."
    )
    nothing = _("Nothing has been sealed yet, so the house has no key.")
    title = _("How to check a bundle")
    return Section(title, (), rows if keys else [], note=note if keys else nothing, anchor="key")
