from acks_desktop.cli import main

main()
