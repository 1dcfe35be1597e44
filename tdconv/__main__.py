"""Lets `python -m tdconv` stand for the `tdconv` command."""

from tdconv.cli.main import main

if __name__ == "__main__":
    main()
