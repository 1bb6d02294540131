"""What makes a class whole, and new classes, spells and equipment that start as copies."""

from itertools import pairwise

from acks_desktop.core.names import slug
from acks_desktop.core.overlay import Changes, wrong
from acks_desktop.rules.house_rules.guide import rule_at
from acks_desktop.rules.roster.build import SAVES
from acks_desktop.rules.rulebook import Rulebook, standard_rulebook

# The lists that make up each kind of entry. The first has its name.
KINDS = {
    "class": (("classes", "classes"), ("class_powers", "classes"), ("strongholds", "classes")),
    "spell": (("spells", "spells"),),
    "equipment": (("equipment", "equipment"),),
    "proficiency": (("proficiencies", "proficiencies"),),
}


def copy_of(book: Rulebook, kind: str, like: str, name: str) -> Changes:
    """The first change is the entry that bears the name."""
    (first, *others) = KINDS[kind]
    word = slug(name)
    while rule_at(book, (*first, word)) is not None:
        word += "_own"
    named = {part: value for part, value in rule_at(book, (*first, like)).items() if part != "aliases"}
    parts = {(*each, word): entry for each in others if (entry := rule_at(book, (*each, like))) is not None}
    return dict([((*first, word), named | {"name": name}), *parts.items()])


def vet_classes(book: Rulebook) -> None:
    highest = max(each.top_level for each in standard_rulebook().classes.values())
    for word in book.powers.classes.keys() - book.classes.keys():
        raise wrong(("class_powers", "classes", word), "there is no such class in classes.classes")
    for word, kind in book.classes.items():
        key = ("classes", "classes", word)
        if word not in book.powers.classes:
            raise wrong(key, f"a class also needs its arms and powers, in class_powers.classes.{word}")
        if kind.top_level > highest:
            raise wrong((*key, "xp"), f"the other tables of the rules stop at level {highest}")
        if kind.xp[0] or any(later <= earlier for earlier, later in pairwise(kind.xp)):
            raise wrong((*key, "xp"), "it must start at 0, and each level must need more than the last")
        if kind.first_level == 0 and word not in standard_rulebook().classes:
            raise wrong((*key, "first_level"), "a new class starts at level 1")
        lengths = {"titles": len(kind.titles), "attack": len(kind.attack)}
        lengths |= {f"saves.{save}": len(kind.saves.get(save, ())) for save in SAVES}
        for column in ("spells_per_day", "caster_level", "research_level") if kind.magic else ():
            lengths[f"magic.{column}"] = len(getattr(kind.magic, column))
        for column, length in lengths.items():
            if length < len(kind.xp):
                raise wrong((*key, column), f"it has {length} entries, and the class has {len(kind.xp)} levels")
