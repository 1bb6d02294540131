"""What the clock announces to the topics."""


class ClockStarts:
    """Before an advance, for whatever the judge has changed since the last."""


class DaysWillPass:
    """Before each jump to a later day."""


class ClockStopped:
    """After an advance."""
