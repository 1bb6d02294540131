"""Slavery (ruling R34)."""

from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import figure
from acks_desktop.core.schema import step_at
from acks_desktop.rules.tables.slavery import Slavery

RULE = "Slavery"


def price_of(kind: str, rules: Slavery, troop: str = "", race: str = "human", wage: int = 0) -> Line:
    """A soldier goes by `troop` and `race`, and a professional by a free one's `wage`."""
    if (price := rules.kinds[kind].price) is not None:
        return Line("Price", price, Unit.MONEY, "The usual price", RULE)
    if kind == "soldier":
        if race not in rules.troops[troop]:
            raise Refusal(f"The book prices such troops only for: {', '.join(rules.troops[troop])}.", field="race")
        return Line("Price", rules.troops[troop][race], Unit.MONEY, "Slave Troop Type", RULE)
    why = f"{rules.wages_times} × a wage of {gp(wage)}, less {gp(rules.less)}"
    return Line("Price", max(0, rules.wages_times * wage - rules.less), Unit.MONEY, why, RULE)


def labor_morale(laborers: int, free_families: int, rules: Slavery) -> Line:
    families = laborers // rules.laborers_a_family
    share = 100 * families // max(1, families + free_families)
    why = f"{figure(laborers)} laborers count as {figure(families)} families, which is {share}% of the domain"
    return Line("Domain morale", step_at(rules.morale, share), Unit.SIGNED, why, RULE)
