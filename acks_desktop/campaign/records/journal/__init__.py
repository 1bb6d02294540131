"""The Journal, and free rolls."""
