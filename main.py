"""With no arguments, opens the window. Arguments go to the command line."""

import sys

if __name__ == "__main__":
    if len(sys.argv) > 1:
        from acks_desktop.cli import main
    else:
        from acks_desktop.launch import main
    main()
