"""James Hutchings's Qualities rules, as pure functions. This package imports only `core`."""
