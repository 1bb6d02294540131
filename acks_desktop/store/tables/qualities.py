"""A campaign of the Qualities rules. A moment is a number of minutes since the calendar's first midnight."""

from sqlmodel import Field

from acks_desktop.store.tables.row import Row, needs, owned_by, refers_to, table_args


class Play(Row, table=True):
    """The one row that holds the time of day and the adventure."""

    __tablename__ = "qualities_play"
    __table_args__ = table_args(single="id = 1", minute="minute BETWEEN 0 AND 1439")

    minute: int
    adventure: str = ""  # the name of the one under way
    round: int = 1  # of the combat


class Hero(Row, table=True):
    """A character. Attack and Defence are stored without Agility's part, which goes to `agility_to`."""

    __table_args__ = table_args(
        level="level > 0 AND points >= 0 AND wand_level > 0",
        pools="vitality BETWEEN 0 AND max_vitality AND astral BETWEEN 0 AND max_astral",
        silver="silver >= 0",
        agility_to="agility_to IN ('attack', 'defence')",
    )

    name: str
    name_key: str = Field(unique=True)
    player: str = ""
    class_key: str
    former_class: str = ""
    level: int
    points: int
    courage: int
    intelligence: int
    charisma: int
    agility: int
    strength: int
    vitality: int
    max_vitality: int
    astral: int
    max_astral: int
    attack: int
    defence: int
    agility_to: str = "attack"
    armour: str = ""
    knightly_armour: bool = False
    protection: int = 0
    armour_penalty: int = 0
    silver: int = 0
    wand_level: int = 1
    wand_tried: bool = False  # since the last adventure ended
    in_party: bool = True
    notes: str = ""


class Weapon(Row, table=True):
    __tablename__ = "qualities_weapon"
    __table_args__ = table_args()

    hero_id: int = owned_by("hero")
    name: str
    damage: str
    ranged: bool = False
    warriors_only: bool = False
    unfamiliar: bool = False


class Monster(Row, table=True):
    """A kind of monster. A statistic that is lost, and that nobody has filled in, is null."""

    __tablename__ = "qualities_monster"
    __table_args__ = table_args()

    key: str = ""  # empty for the game master's own
    name: str
    courage: int | None = None
    vitality: int | None = None
    attack: int | None = None
    defence: int | None = None
    protection: int | None = None
    damage: str | None = None
    later_damage: str | None = None  # of its attacks after the first of a round, if that differs
    attacks: int | None = None
    monster_level: int | None = None
    traits: str = ""


class Foe(Row, table=True):
    """One monster in the present combat."""

    __tablename__ = "qualities_foe"
    __table_args__ = table_args(size="monster_level >= 0 AND coalesce(vitality, 0) >= 0")
    __unsearched__ = "It lasts only for a combat."

    monster_id: int = needs("qualities_monster")
    name: str
    monster_level: int
    vitality: int | None = None
    defeated: bool = False


class Turn(Row, table=True):
    """A character's or a foe's part in the present combat."""

    __tablename__ = "qualities_turn"
    __table_args__ = table_args(subject="(hero_id IS NULL) != (foe_id IS NULL)")

    hero_id: int | None = owned_by("hero", optional=True, unique=True)
    foe_id: int | None = owned_by("qualities_foe", optional=True, unique=True)
    tie_die: int = 0
    unready: bool = False
    weapon_id: int | None = refers_to("qualities_weapon")
    target_id: int | None = refers_to("qualities_turn")
    blows: int = 0  # these two in this round
    parries: int = 0


class Item(Row, table=True):
    """A magic item. With no holder it lies at `place`."""

    __tablename__ = "qualities_item"
    __table_args__ = table_args(uses="coalesce(uses, 0) >= 0")

    key: str
    hero_id: int | None = refers_to("hero")
    place: str = ""
    quality: str = ""
    heals: int = 0
    uses: int | None = None  # null for no limit
    used_at: int = 0
    ready_at: int = 0


class Effect(Row, table=True):
    """It is in force from `starts` to `ends`, so the day clock expires it without touching it."""

    __tablename__ = "qualities_effect"
    __table_args__ = table_args(
        subject="(hero_id IS NULL) != (foe_id IS NULL)",
        until="until IN ('time', 'combat', 'adventure') AND (until = 'time') = (ends IS NOT NULL)",
    )

    key: str
    hero_id: int | None = owned_by("hero", optional=True)
    foe_id: int | None = owned_by("qualities_foe", optional=True)
    weapon_id: int | None = owned_by("qualities_weapon", optional=True)
    quality: str = ""
    amount: int = 0
    until: str
    starts: int
    ends: int | None = None


class Jewel(Row, table=True):
    """A row of the table of jewels. Its id is the total of the dice."""

    __tablename__ = "qualities_jewel"
    __table_args__ = table_args(silver="silver >= 0")
    __unsearched__ = "It is a line of a rule table."

    name: str
    silver: int  # a carat


class Filling(Row, table=True):
    """The game master's own number for a gap in the rules."""

    __tablename__ = "qualities_filling"
    __table_args__ = table_args()

    key: str = Field(unique=True)
    value: int
