"""The rules reference: its articles, and the pages that they make under a campaign's rules."""
