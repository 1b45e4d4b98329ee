"""Makes the frozen house of a release.

    python -m tests.releases.freeze tests/data/release-1.0.0

Run it with that release's own code on PYTHONPATH. `scenario` tells the story in order, and
`expectations` writes down what the release then said of the house. When a release adds a kind of
event, or an optional field to one, add a use of it here before freezing that release.
"""
