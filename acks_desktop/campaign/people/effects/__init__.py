"""Whatever lasts on someone, the time that wears it off, and the one resolver of abilities."""
