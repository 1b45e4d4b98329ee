"""The one list of everything that needs a person, and the messages that tell them of it."""
