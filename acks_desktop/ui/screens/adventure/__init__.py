"""The evening's play. Each tab is a subpackage whose `tab` module has `create(desk)`, imported when first shown."""
