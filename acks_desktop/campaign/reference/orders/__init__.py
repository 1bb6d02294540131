"""Players' orders: one list of lines, for the Orders screen, the packet's form and its return."""
