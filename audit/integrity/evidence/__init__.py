"""Evidence for outsiders: bundles that prove themselves, and documents to read."""
