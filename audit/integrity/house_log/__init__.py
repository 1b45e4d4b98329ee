"""The house's stream as an auditor reads it: who changed, signed in to or exported what."""
