#!/usr/bin/env python3
"""The `fronteira` command, for a checkout that is not installed."""

from fronteira.__main__ import main

if __name__ == "__main__":
    main("manage.py")
