"""The count room's file of drops: reading it, and loading it all or not at all."""
