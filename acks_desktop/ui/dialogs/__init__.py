"""The dialogs that bring things in, send them out or generate them, whichever screen asks."""
