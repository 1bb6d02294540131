"""The order of a day, and of a month's end within it (ruling R02). It is a rule of the game, so it is stated whole."""

from enum import IntEnum, auto


class Stage(IntEnum):
    """Work that ends on the first of a month belongs to the month that is closing.

    New work starts last, so that it can be paid for out of whatever the day brought in.
    """

    HEALING = auto()
    CONDITIONS_END = auto()
    RESEARCH_ENDS = auto()
    STUDENTS_FACE_TRIAL = auto()
    DUNGEONS_LURE = auto()
    SPELLS_FADE = auto()
    POISON_IS_MADE = auto()
    SINKHOLES_FESTER = auto()
    BIRTHDAYS = auto()
    COMMISSIONS_ARRIVE = auto()
    MAGIC_ITEMS_ARRIVE = auto()
    HIDEOUTS_ARE_BUILT = auto()
    VENTURES_GO_ON = auto()
    TRADE_ORDERS_ARE_TRIED = auto()
    TOURS_GO_ON = auto()
    ARMIES_MARCH = auto()
    ARMIES_EAT = auto()
    SIEGES_GO_ON = auto()
    BUILDING_ENDS = auto()
    MONTH_ENDS = auto()
    BUILDERS_ARE_PAID = auto()
    TRAINING_ENDS = auto()
    HIRELINGS_ARE_SOUGHT = auto()
    RESEARCH_STARTS = auto()
    REMINDERS = auto()


class MonthEnd(IntEnum):
    """From `FAVORS_LAPSE` on, the next month is the open one."""

    FAVORS_AND_DUTIES = auto()
    OCCUPIERS_COLLECT = auto()
    DUNGEONS_WEIGH = auto()
    STATEMENTS = auto()
    BORDERS_ARE_RECORDED = auto()
    FAVORS_LAPSE = auto()
    DEBTS = auto()
    HIJINKS = auto()
    VENTURES = auto()
    TRADES = auto()
    WAGES = auto()
    SLAVES = auto()
    CONGREGATIONS = auto()
    ARMIES = auto()
    FRONTIER = auto()
