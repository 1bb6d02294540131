"""The built app's two programs share this start, and differ by name."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if Path(sys.executable).stem == "acks":
        from acks_desktop.cli import main
    else:
        from acks_desktop.launch import main
    main()
