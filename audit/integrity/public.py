"""What other capabilities may use of this one, besides its events."""

from audit.integrity.evidence.bundling import is_sealed
from audit.integrity.instructions import how_to_check
from audit.integrity.jobs import InspectionFile
from audit.integrity.seals.folder import Folder
from audit.integrity.seals.notes import BadSeal
from audit.integrity.views.exports import exported

__all__ = [
    "BadSeal",
    "Folder",
    "InspectionFile",
    "exported",
    "how_to_check",
    "is_sealed",
]
