"""What a project is to make. A design is saved with its project, and with the formula that comes of it."""

from acks_desktop.core.schema import Data

MOST_CHARGES = 1000


class Design(Data):
    name: str
    description: str = ""


class SpellDesign(Design):
    key: str = ""  # empty for a spell that the lists lack
    level: int
    is_new: bool = False


class Identification(Design):
    item_id: int


class RitualDesign(Design):
    key: str = ""
    level: int
    store: str = ""  # the form of item that is to hold a casting; empty if it takes effect at once
    domain_id: int | None = None
    subject_id: int | None = None  # the character on whom it is cast


class Enchantment(Data):
    spell: str
    level: int
    use: str


class ItemDesign(Design):
    form: str
    effects: tuple[Enchantment, ...] = ()
    charges: int = 0  # shared by the charged effects
    base: str = ""  # the key of a weapon, armor or ammunition
    plus: int = 0
    versus: str = ""
    versus_plus: int = 0  # the whole bonus against those foes
    from_plus: int = 0  # of the item that is being improved
    item_id: int | None = None

    @property
    def recipe(self) -> tuple[object, ...]:
        """What a formula fixes. The same one serves for any number of charges, under any name."""
        effects = tuple(sorted((each.spell.casefold(), each.level, each.use) for each in self.effects))
        return self.form, effects, self.base, self.plus, self.versus.casefold(), self.versus_plus


class CreatureDesign(Design):
    hit_dice: int
    abilities: tuple[str, ...] = ()
    model: str = ""  # the key of a monster whose statistics it has, or of the first progenitor
    ac: int | None = None
    attacks: int = 1
    damage: str = "1d6"
    speed: int | None = None
    willing: bool = False

    mate: str = ""  # the second progenitor
    moves_as: str = "first"  # or "second", or "both"
    fights_as: str = "first"
    scales_damage: bool = False

    ground: str = ""  # where an undead is made
    subject_id: int | None = None  # the character who becomes it

    @property
    def ability_count(self) -> int:
        """Having both progenitors' movement is one, and so is having both's attacks."""
        return len(self.abilities) + [self.moves_as, self.fights_as].count("both")
