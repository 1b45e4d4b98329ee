"""Seals: one Merkle tree over every stream, signed with a key that the database never sees."""
