"""The stored format, which can be read and replayed with no database and no Django."""
