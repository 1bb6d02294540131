"""The Qualities rules, as pure functions. This package imports only `core`."""
