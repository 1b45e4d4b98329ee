"""`python -m casino` is the `pitbook` command."""

from casino.cli import main

main()
