"""Creating, editing and removing characters."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypedDict, Unpack

from acks_desktop.campaign.base import hierarchy, naming
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, money, one_of, text, whole
from acks_desktop.campaign.people.roster import awaiting, typed_kit
from acks_desktop.campaign.people.roster.builds import SCORE_FIELDS, influences_on, scores_of
from acks_desktop.campaign.people.roster.typed_items import ItemReader
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.overrides.actions import clear_override, set_override
from acks_desktop.core.errors import ItemRefusal, Refusal
from acks_desktop.core.money import MOST, gp
from acks_desktop.core.names import Fit, clean_name, fold
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.research.work import FACILITIES
from acks_desktop.rules.roster import levels
from acks_desktop.rules.roster.build import ABILITIES, ALIGNMENTS
from acks_desktop.rules.roster.levels import level_for_xp
from acks_desktop.rules.roster.phrases import read_rank
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.tables.overrides import Override
from acks_desktop.store.tables.roster import Character, Item, KnownSpell, Learned, Party

MOST_XP = 100_000_000
_TYPED_IN = "typed in; the Hit Dice cannot give this total"
_COLUMNS = frozenset(Character.model_fields)


class CharacterDetails(TypedDict, total=False):
    strength: int
    intelligence: int
    wisdom: int
    dexterity: int
    constitution: int
    charisma: int
    xp: int
    hp: int
    hit_dice: list[int]
    drew_followers: bool
    alignment: str
    player: str
    damage: int
    starting_wealth: int
    living_cost: int
    age: int | None
    years_worked: int
    sex: str
    height: str
    weight: str
    languages: str
    notes: str
    description: str
    judge_notes: str
    library: int
    workshop: int
    laboratory: int
    mortuary: int
    borrowed_library: int
    borrowed_workshop: int
    borrowed_laboratory: int
    borrowed_mortuary: int
    precious: int


class NewCharacter(CharacterDetails, total=False):
    gold: int
    employer: str
    proficiencies: Sequence[str]
    equipment: Sequence[str]


class CharacterDraft(NewCharacter, total=False):
    level: int
    tier: str


class CharacterChanges(CharacterDetails, total=False):
    name: str
    class_key: str
    level: int
    tier: str
    party_id: int | None
    heir_id: int | None


def _checks(book: Rulebook) -> dict[str, Check]:
    rules = book.characters
    scores = {
        name: whole(ABILITIES[key], rules.lowest_score, rules.highest_score) for key, name in SCORE_FIELDS.items()
    }
    return scores | {
        "name": clean_name,
        "class_key": book.classes.key_of,
        "level": whole("The level", 0, 100),
        "xp": whole("XP", 0, MOST_XP),
        "hp": whole("Hit points", 1, 10_000),
        "hit_dice": list,
        "drew_followers": bool,
        "alignment": one_of("an alignment", ALIGNMENTS),
        "player": line,
        "damage": whole("Damage", 0, 10_000),
        "starting_wealth": money("Starting wealth"),
        "living_cost": money("The cost of living", 0, 10**10),
        "age": lambda age: age if age is None else whole("Age", 0, 10_000)(age),
        "years_worked": whole("Years of work", 0, 1000),
        "tier": one_of("a tier", ("", *rules.tiers)),
        **dict.fromkeys(("sex", "height", "weight", "languages"), line),
        **dict.fromkeys(("notes", "description", "judge_notes"), text),
        **{place: money(f"The {place}'s value") for place in FACILITIES},
        **{f"borrowed_{place}": money(f"The borrowed {place}'s value") for place in FACILITIES},
        "precious": money("The value of precious materials"),
        "gold": money("The purse", -MOST),
        "employer": str,
        "proficiencies": list,
        "equipment": list,
        "spells": list,
    }


def check_level(book: Rulebook, class_key: str, level: int) -> None:
    kind = book.classes[class_key]
    if not kind.first_level <= level <= kind.top_level:
        span = f"levels {kind.first_level} to {kind.top_level}" if kind.top_level else "only level 0"
        raise Refusal(f"The {kind.name} class has {span}, not {level}.", field="level")


def character_checker(book: Rulebook) -> Callable[[Mapping[str, Any]], dict[str, Any]]:
    """It gives a draft as it would be stored. With a class, it has a level too."""
    checks = _checks(book)

    def check(draft: Mapping[str, Any]) -> dict[str, Any]:
        person = checked(draft, checks)
        if "class_key" in person:
            kind = book.classes[person["class_key"]]
            person.setdefault("level", level_for_xp(kind, person.get("xp", 0)) if kind.first_level else 0)
            check_level(book, person["class_key"], person["level"])
        return person

    return check


def add_characters(tx: Tx, drafts: Sequence[Mapping[str, Any]]) -> list[int]:
    """Each draft needs `name` and `class_key`. Scores and hit points that are not given are rolled.

    `employer` is a name; `gold` opens the purse. `proficiencies` and `equipment` are lists of phrases, or of what
    has been read from them, and `spells` is a list of what has been read.
    """
    check = character_checker(tx.book)
    people = []
    dead = dict(tx.rows("SELECT name_key, name FROM character WHERE dead"))
    for index, draft in enumerate(drafts):
        try:
            person = check(draft)
            if late := dead.get(fold(person.get("employer", ""))):
                raise Refusal(f"{late} is dead, and can employ nobody.", field="employer")
        except Refusal as refusal:
            raise ItemRefusal(refusal, index) from None
        people.append(person)
    ids = naming.ids_by_name(tx, "character")
    order = hierarchy.from_the_top(
        [p["name"] for p in people], [p.get("employer", "") for p in people], ids, "employer"
    )
    new_purses = purses.open_purses(tx, [people[index].get("gold", 0) for index in order])
    rows = {}
    for character_id, (index, purse_id) in enumerate(zip(order, new_purses, strict=True), tx.next_id(Character)):
        person = people[index]
        ids[fold(person["name"])] = character_id
        employer_id = ids.get(fold(person.get("employer", "")))
        rows[index] = _rolled_up(tx, person | {"id": character_id, "purse_id": purse_id, "employer_id": employer_id})
    typed_kit.insert(tx, Character, list(rows.values()))
    saved = tx.many(Character, [row["id"] for row in rows.values()])
    made = {index: saved[row["id"]] for index, row in rows.items()}
    _give_kits(tx, [(character, people[index]) for index, character in made.items()])
    overrides = []
    for place, (index, character) in enumerate(made.items()):
        tx.progress(place / len(made))
        if (hp := people[index].get("hp")) is not None and _hit_points_by_dice(tx, character) != hp:
            overrides.append({"subject_id": character.id, "key": "hp", "value": hp, "reason": _TYPED_IN})
        _warn_of_rules(tx, character)
    tx.insert_rows(Override, [{"subject": Subject.CHARACTER} | each for each in overrides])
    awaiting.welcome(tx)
    return [made[index].id for index in range(len(people))]


def _rolled_up(tx: Tx, person: dict[str, Any]) -> dict[str, Any]:
    rules = tx.book.characters
    kind = tx.book.classes[person["class_key"]]
    minimums = levels.minimum_scores(kind, rules)
    cup = tx.cup("abilities", person["id"])
    for ability, name in SCORE_FIELDS.items():
        while name not in person:  # the class is already chosen, so a score too low for it is rolled again
            if (score := rules.ability_roll.roll(cup)) >= minimums.get(ability, 0):
                person[name] = score
    if cup.faces:
        tx.log_roll(cup, f"Ability scores for {person['name']}", Link(Subject.CHARACTER, person["id"]))
    person.setdefault("xp", levels.xp_for_level(kind, person["level"]))
    _date_birth(tx, person)
    if person.get("damage"):
        person["healed_day"] = tx.today
    if "hp" in person:
        bonus = levels.modifier(person["constitution"], rules)
        person["hit_dice"] = list(levels.dice_for_hit_points(kind, person["level"], bonus, person["hp"], rules))
    else:
        person["hit_dice"] = _hit_dice_for(tx, person)
    return {name: person[name] for name in person.keys() & _COLUMNS} | {"name_key": fold(person["name"])}


def _date_birth(tx: Tx, values: dict[str, Any]) -> None:
    """Age is kept as a birthday, so that it follows the clock."""
    if "age" in values:
        age = values.pop("age")
        values["born_day"] = None if age is None else tx.today - age * tx.calendar.days_in_year


def _give_kits(tx: Tx, people: Sequence[tuple[Character, dict[str, Any]]]) -> None:
    book = tx.book
    reader = ItemReader(book)
    learned = []
    items = []
    spells = []
    for who, person in people:
        ranks = [read_rank(each, book) if isinstance(each, str) else each for each in person.get("proficiencies", ())]
        gear = [reader.read(each) if isinstance(each, str) else each for each in person.get("equipment", ())]
        for typed, read in zip(person.get("proficiencies", ()), ranks, strict=True):
            if read.fit is Fit.CUSTOM and isinstance(typed, str):
                tx.warn(
                    f"“{read.rank.key}” is not a proficiency in the book. It is kept by name, and changes no number."
                )
        learned += typed_kit.rank_rows(who, ranks, book)
        items += typed_kit.item_rows(who, gear, book)
        spells += typed_kit.spell_rows(who, person.get("spells", ()), book)
    for table, rows in ((Learned, learned), (Item, items), (KnownSpell, spells)):
        typed_kit.insert(tx, table, rows)


def _hit_dice_for(tx: Tx, who: Mapping[str, Any]) -> list[int]:
    """Keep the dice that the level allows, and roll any that it lacks."""
    wanted = levels.hit_dice_at(who["level"], tx.book.characters)
    die = tx.book.classes[who["class_key"]].hit_die
    first = [die] if tx.book.rulings.full_first_hit_die and who["level"] > 0 else []
    kept = list(who.get("hit_dice", ())[:wanted]) or first
    if not all(type(face) is int and 1 <= face <= die for face in kept):
        raise Refusal(f"Each Hit Die of this class shows from 1 to {die}.", field="hit_dice")
    if missing := wanted - len(kept):
        cup = tx.cup("hit dice", f"{who['id']}/{len(kept)}")
        total = cup.total(missing, die)
        tx.log_roll(
            cup,
            f"Hit Dice for {who['name']}: {missing}d{die} came to {total}",
            Link(Subject.CHARACTER, who["id"]),
        )
        kept += cup.faces
    return kept


def _hit_points_by_dice(tx: Tx, who: Character) -> int:
    rules = tx.book.characters
    bonus = levels.modifier(who.constitution, rules)
    return levels.hit_point_total(tx.book.classes[who.class_key], who.level, who.hit_dice, bonus, rules)


def _fit_hit_points(tx: Tx, character: Character, hp: int) -> None:
    """Find Hit Dice that give this total, so that later levels add to it. Failing that, override the total."""
    rules = tx.book.characters
    kind = tx.book.classes[character.class_key]
    link = Link(Subject.CHARACTER, character.id)
    faces = levels.dice_for_hit_points(kind, character.level, levels.modifier(character.constitution, rules), hp, rules)
    character.hit_dice = list(faces)
    if _hit_points_by_dice(tx, character) != hp:
        set_override(tx, link, "hp", hp, _TYPED_IN)


def _warn_of_rules(tx: Tx, character: Character) -> None:
    kind = tx.book.classes[character.class_key]
    if unmet := levels.unmet_minimums(kind, scores_of(character), tx.book.characters):
        tx.warn(f"{character.name}: the {kind.name} class needs {' and '.join(unmet)} (Classes and Ability Scores).")
    if character.xp < (needed := levels.xp_for_level(kind, character.level) or 0):
        tx.warn(f"{character.name} has less than the {figure(needed)} XP that level {character.level} needs.")


def create_character(tx: Tx, name: str, class_key: str, **given: Unpack[CharacterDraft]) -> int:
    (character_id,) = add_characters(tx, [{"name": name, "class_key": class_key} | given])
    character = tx.get(Character, character_id)
    kind = tx.book.classes[character.class_key]
    tx.note(
        "roster",
        f"{character.name}, {kind.name} {character.level}, joined the roster",
        Link(Subject.CHARACTER, character_id),
    )
    return character_id


def join_party(tx: Tx, character_id: int, party_id: int | None) -> None:
    """Henchmen come too, but for those who are with another party, or have a domain or a guild to run."""
    character = tx.get(Character, character_id)
    query = (
        "SELECT id FROM character WHERE employer_id = ? AND NOT dead AND (party_id IS NULL OR party_id = ?)"
        " AND NOT EXISTS (SELECT 1 FROM domain WHERE ruler_id = character.id)"
        " AND NOT EXISTS (SELECT 1 FROM syndicate WHERE boss_id = character.id)"
    )
    for (henchman_id,) in tx.rows(query, character.id, character.party_id):
        join_party(tx, henchman_id, party_id)
    character.party_id = party_id


def edit_character(tx: Tx, character_id: int, **changes: Unpack[CharacterChanges]) -> None:
    """A new level rolls or drops Hit Dice, and brings the XP within that level. A new class rolls them afresh.

    One of the judge's who is given a player begins to pay the cost of living.
    """
    character = tx.get(Character, character_id)
    if "party_id" in changes:
        party_id = changes.pop("party_id")
        join_party(tx, character_id, party_id and tx.get(Party, party_id).id)
    if "heir_id" in changes:
        heir_id = changes.pop("heir_id")
        if heir_id == character_id:
            raise Refusal("The heir must be someone else.", field="heir_id")
        character.heir_id = heir_id and tx.get(Character, heir_id).id
    values = checked(changes, _checks(tx.book))
    if "name" in values:
        values["name_key"] = naming.free_key(tx, "character", values["name"], character_id)
    kind = tx.book.classes[values.get("class_key", character.class_key)]
    level = values.setdefault("level", min(max(character.level, kind.first_level), kind.top_level))
    check_level(tx.book, values.get("class_key", character.class_key), level)
    if "hit_dice" in values and len(values["hit_dice"]) != (wanted := levels.hit_dice_at(level, tx.book.characters)):
        raise Refusal(f"Level {level} has {count(wanted, 'Hit Die', 'Hit Dice')}.", field="hit_dice")
    if kind.hit_die != tx.book.classes[character.class_key].hit_die:
        values.setdefault("hit_dice", [])
    if (level, kind) != (character.level, tx.book.classes[character.class_key]):
        if levels.level_for_xp(kind, character.xp) < level or level < character.level:
            values.setdefault("xp", levels.xp_for_level(kind, level))
        tx.tell("roster", f"{character.name} is now {kind.name} {level}", Link(Subject.CHARACTER, character_id))
    if values.get("player") and not (character.player or character.living_cost or "living_cost" in values):
        values["living_cost"] = cost = levels.usual_living_cost(level, tx.book.characters)
        if not character.employer_id:
            tx.warn(f"As a player character, {character.name} now pays the usual cost of living: {gp(cost)} a month.")
    hp = values.pop("hp", None)
    _date_birth(tx, values)
    character.sqlmodel_update(values)
    character.hit_dice = _hit_dice_for(tx, character.model_dump())
    if "name" in values:
        awaiting.welcome(tx)
    if hp is not None:
        clear_override(tx, Link(Subject.CHARACTER, character_id), "hp")
        _fit_hit_points(tx, character, hp - influences_on(tx, character).total("hp"))
    if changes.keys() & {"class_key", "level", "xp", *SCORE_FIELDS.values()}:
        _warn_of_rules(tx, character)


def delete_character(tx: Tx, character_id: int) -> None:
    character = tx.get(Character, character_id)
    tx.delete(character)
    tx.note("roster", f"{character.name} was removed from the roster")
