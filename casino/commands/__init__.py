"""The commands of `pitbook`, one to a module. Models are imported once Django is set up."""
