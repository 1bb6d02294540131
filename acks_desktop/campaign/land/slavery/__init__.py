"""Slaves, if the judge has turned those rules on."""
