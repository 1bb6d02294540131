"""The dialog for Mortal Wounds, in a fight or after it."""

from collections.abc import Callable
from typing import Any

from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import count, ordinal
from acks_desktop.rules.health import Treatment
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.fields import Choice, Tick, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import Form, ask

_HIGHEST_SPELL = 7


def follow_with(form: Form, modifier: Callable[[dict[str, Any]], Line]) -> None:
    """Keep the arithmetic of a roll's modifier under a form."""
    note = form.add_note()

    def show() -> None:
        try:
            line = modifier(form.values())
        except Refusal:
            return
        parts = ", ".join(f"{part.label.lower()} {part.text}" for part in line.parts if part.value)
        note.setText(f"The d20 is at {line.text}{': ' if parts else ''}{parts}.")

    form.typing.connect(show)
    show()


def ask_treatment(
    page: Acting,
    name: str,
    hp: int,
    modifier: Callable[[Treatment], Line],
    submit: Callable[[dict[str, Any]], object],
    values: dict[str, Any],
) -> None:
    timings = {key: each.name for key, each in page.desk.book.health.mortal.timings.items()}
    spells = {level: f"A {ordinal(level)}-level spell" for level in range(1, _HIGHEST_SPELL + 1)}
    fields = [
        real_dice_field("d20, then d6"),
        Choice("timing", "Treated", timings),
        Choice(
            "magic_level",
            "Healing magic",
            {0: "None", **spells},
            hint="Casting a cure on the fallen does all this, and spends the spell.",
        ),
        whole_field(
            "healing", "Hit points healed", placeholder="None", hint=f"The dying need {count(1 - hp, 'hit point')}."
        ),
        Tick("by_healer", "By someone with Healing"),
        whole_field("modifier", "Other modifier", placeholder="0"),
    ]
    form = ask(page, f"Treat {name}", "Roll for Mortal Wounds", fields, submit, values)
    follow_with(
        form,
        lambda given: modifier(
            Treatment(given["timing"], given["magic_level"], given["by_healer"], given["modifier"] or 0)
        ),
    )
