#!/usr/bin/env python
"""The same program as `pitbook`."""

from casino.cli import main

if __name__ == "__main__":
    main()
