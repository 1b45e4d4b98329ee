"""The inspector's bundle: whole gaming days in one archive, which can be checked anywhere."""
