"""The screens of the Qualities rules, a package for each, and the few pieces that they share."""
