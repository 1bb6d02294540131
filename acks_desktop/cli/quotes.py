"""What a piece of work would cost and risk, outside any campaign."""

import click


@click.group()
def quote() -> None:
    """Work out the cost, time and odds of a piece of work."""
