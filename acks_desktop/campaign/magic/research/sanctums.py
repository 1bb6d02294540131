"""A sanctum's apprentices and students, on the clock (Sanctums and Dungeons)."""

from acks_desktop.campaign.base import naming
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.people.roster.spell_actions import roll_repertoire
from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import count
from acks_desktop.rules.roster.creation import pick, random_name
from acks_desktop.rules.roster.levels import modifier
from acks_desktop.store.tables.research import Sanctum, Student
from acks_desktop.store.tables.roster import Character


def apprentices_of(view: View, master_id: int) -> list[Character]:
    return view.all(Character, leader_id=master_id, class_key=view.book.research.sanctums.class_key, dead=False)


@marks_house_rules
def trial_throw(view: View, student: Student) -> Line:
    """What the die must show."""
    parts = [
        Line("The trial", view.book.research.sanctums.trial_target, Unit.THROW),
        Line(f"Intelligence {student.intelligence}", -modifier(student.intelligence, view.book.characters)),
    ]
    why = "Those who succeed become 1st-level mages. The rest lose heart, and leave."
    return tally(f"The trial of {student.name}", parts, Unit.THROW, why=why, rule="Sanctums and Dungeons")


def newcomer(tx: Tx, master_id: int, cup: Cup) -> Student:
    """Not yet saved."""
    rules = tx.book.research.sanctums
    sex = pick(("Male", "Female"), cup)
    while (intelligence := tx.book.characters.ability_roll.roll(cup)) < rules.least_intelligence:
        continue
    name = random_name(tx.book.names.races["human"], sex, cup)
    day = tx.calendar.months_later(tx.today, rules.trial_months.roll(cup))
    return Student(character_id=master_id, name=name, sex=sex, intelligence=intelligence, trial_day=day)


def make_apprentice(tx: Tx, student: Student, level: int) -> None:
    master = tx.get(Character, student.character_id)
    taken = naming.ids_by_name(tx, "character")
    names = (student.name + (f" {number}" if number > 1 else "") for number in range(1, len(taken) + 2))
    name = next(each for each in names if fold(each) not in taken)
    apprentice_id = create_character(
        tx,
        name,
        tx.book.research.sanctums.class_key,
        proficiencies=["Adventuring"],
        level=level,
        intelligence=student.intelligence,
        sex=student.sex,
        alignment=master.alignment,
    )
    tx.get(Character, apprentice_id).leader_id = master.id
    roll_repertoire(tx, apprentice_id)


def take_students(tx: Tx, master: Character, number: int, cup: Cup) -> int:
    """As many as there is room for."""
    room = tx.book.research.sanctums.most_students - len(tx.all(Student, character_id=master.id))
    return len([tx.add(newcomer(tx, master.id, cup)) for _ in range(min(number, room))])


def _try(tx: Tx, student: Student) -> None:
    master = tx.get(Character, student.character_id)
    cup = tx.cup("trial", student.id)
    throw = trial_throw(tx, student)
    passed = cup.roll(tx.book.research.die) >= throw.value
    link = Link(Subject.CASTER, master.id)
    stays = not master.dead and len(apprentices_of(tx, master.id)) < tx.book.research.sanctums.most_apprentices
    result = (
        "lost heart, and left"
        if not passed
        else "became a mage" + (", and left for want of a place" if not stays else "")
    )
    tx.offer_roll("trial", student.id, cup, f"{student.name}: trial, needs {throw.text}", result)
    tx.log_roll(cup, f"{throw.label}, needing {throw.text}", link)
    tx.tell("research", f"{student.name}, a student of {master.name}, {result}", link)
    if passed and stays:
        make_apprentice(tx, student, 1)
    tx.delete(student)


def _intake(tx: Tx, sanctum: Sanctum) -> None:
    master = tx.get(Character, sanctum.character_id)
    cup = tx.cup("students", sanctum.id)
    sanctum.intake_day = tx.today + tx.calendar.days_in_year
    if not master.dead:
        rolled = tx.book.research.sanctums.yearly_students.roll(cup)
        link = Link(Subject.CASTER, master.id)
        came = count(take_students(tx, master, rolled, tx.cup("students' names", sanctum.id)), "student")
        tx.offer_roll("students", sanctum.id, cup, f"{master.name}: the year's students", came)
        tx.log_roll(cup, f"The year's students for {master.name}", link)
        tx.tell("research", f"{came} came to the sanctum of {master.name}", link)


def _run(tx: Tx) -> None:
    for (student_id,) in tx.rows("SELECT id FROM student WHERE trial_day <= ? ORDER BY id", tx.today):
        _try(tx, tx.get(Student, student_id))
    for (sanctum_id,) in tx.rows("SELECT id FROM sanctum WHERE intake_day <= ? ORDER BY id", tx.today):
        _intake(tx, tx.get(Sanctum, sanctum_id))


_NEXT = "SELECT min(day) FROM (SELECT trial_day AS day FROM student UNION ALL SELECT intake_day FROM sanctum)"
TRIALS = Phase(lambda view: view.value(_NEXT), _run)
