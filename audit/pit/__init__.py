"""The open tables: their trays, their dealers' calls, and a supervisor's section."""
