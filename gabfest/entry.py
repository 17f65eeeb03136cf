"""Where the program starts. It answers --version before it loads the games and the libraries."""

import sys

from gabfest import __version__
from gabfest.garbage import loading


def main() -> None:
    if sys.argv[1:] == ["--version"]:
        print(f"gabfest {__version__}")
    else:
        with loading():
            from gabfest import cli

        cli.main()
