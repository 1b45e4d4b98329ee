"""The one path of every imported sheet: read it, match its columns, preview it and load it.

A capability declares a kind of import by subclassing `Importer` in its own `imports.py`.
"""
