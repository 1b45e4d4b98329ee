"""Makes the frozen house of a release.

    python -m tests.releases.freeze tests/data/release-1.1.0

Run it in a checkout of that release. `scenario` tells the story in order, and
`expectations` writes down what the release then said of the house. When a release adds a kind of
event, or an optional field to one, add a use of it here before freezing that release.
"""
