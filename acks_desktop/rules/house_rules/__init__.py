"""House rules: what can be changed, in what words, and what would break play."""
