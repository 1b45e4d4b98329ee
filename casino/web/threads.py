"""How many of a public process's threads each kind of request may hold."""

PAPERWORK = 16
SCREENS = 32
OFFICE = 32
HEALTH = 4
FOR_PLAY_ALONE = 8
ALL = PAPERWORK + SCREENS + OFFICE + HEALTH + FOR_PLAY_ALONE
