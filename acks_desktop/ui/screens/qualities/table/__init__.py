"""The Table screen: running an adventure."""
