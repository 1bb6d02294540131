"""Opening a sanctum, and taking on apprentices and students."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, whole
from acks_desktop.campaign.magic.research import queue, sanctums
from acks_desktop.campaign.magic.research.quotes import master_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import count, ordinal
from acks_desktop.store.tables.research import Sanctum, Student
from acks_desktop.store.tables.roster import Character


def open_sanctum(tx: Tx, character_id: int, *, attracts: bool = True, real: Sequence[int] = ()) -> None:
    """The dice are those of the apprentices, then of the students. A sanctum that is long established attracts none."""
    master = tx.get(Character, character_id)
    rules = tx.book.research.sanctums
    link = Link(Subject.SANCTUM, character_id)
    if tx.first(Sanctum, character_id=character_id):
        raise Refusal(f"{master.name} already has a sanctum.")
    if master.class_key != rules.class_key or master.level < rules.from_level:
        tx.warn(f"Only a mage of {ordinal(rules.from_level)} level draws apprentices (Sanctums and Dungeons).")
    tx.add(Sanctum(character_id=character_id, intake_day=tx.today + tx.calendar.days_in_year))
    text = f"{master.name} opened a sanctum"
    if attracts:
        cup = tx.free_cup(real)
        apprentices = rules.apprentices.roll(cup)
        students = rules.students.roll(cup)
        apprentices = max(0, min(apprentices, rules.most_apprentices - len(sanctums.apprentices_of(tx, character_id))))
        for _ in range(apprentices):
            sanctums.make_apprentice(tx, sanctums.newcomer(tx, character_id, cup), rules.apprentice_level.roll(cup))
        students = sanctums.take_students(tx, master, students, cup)
        text += f", and drew {count(apprentices, 'apprentice')} and {count(students, 'student')}"
        tx.log_roll(cup, f"Apprentices and students for {master.name}", link)
    tx.note("research", text, link)


def add_student(tx: Tx, character_id: int, name: str, intelligence: int, months: int) -> int:
    """One who is already studying, and faces the trial in so many months."""
    master = tx.get(Character, character_id)
    scores = tx.book.characters
    if not tx.first(Sanctum, character_id=character_id):
        raise Refusal(f"{master.name} has no sanctum.")
    checks = {
        "name": clean_name,
        "intelligence": whole("Intelligence", scores.lowest_score, scores.highest_score),
        "months": whole("The number of months", 1, 1200),
    }
    given = checked({"name": name, "intelligence": intelligence, "months": months}, checks)
    if len(tx.all(Student, character_id=character_id)) >= (most := tx.book.research.sanctums.most_students):
        tx.warn(f"A sanctum has room for only {most} students (Sanctums and Dungeons).")
    trial_day = tx.calendar.months_later(tx.today, given.pop("months"))
    return tx.add(Student(character_id=character_id, sex="", trial_day=trial_day, **given)).id


def dismiss_student(tx: Tx, student_id: int) -> None:
    tx.delete(tx.get(Student, student_id))


def take_apprentice(tx: Tx, master_id: int, character_id: int | None = None) -> None:
    """A mage who is already on the roster."""
    master = tx.get(Character, master_id)
    rules = tx.book.research.sanctums
    mage = tx.first(Character, id=character_id, class_key=rules.class_key)
    if mage is None or mage is master or master_of(master) == mage.id:
        raise Refusal(f"Choose another mage, whom {master.name} does not serve.", field="character_id")
    mage.leader_id = master_id
    if len(sanctums.apprentices_of(tx, master_id)) > rules.most_apprentices:
        tx.warn(f"A sanctum has room for only {rules.most_apprentices} apprentices (Sanctums and Dungeons).")
    tx.note("research", f"{mage.name} became an apprentice of {master.name}", Link(Subject.SANCTUM, master_id))


def release_apprentice(tx: Tx, character_id: int) -> None:
    """Who stays on the roster. Any work for the master is paused."""
    mage = tx.get(Character, character_id)
    for project in queue.open_projects(tx, character_id):
        if project.owner_id == mage.leader_id:
            queue.stop_work(tx, project, "paused")
    mage.leader_id = None
    tx.note("research", f"{mage.name} is no longer an apprentice", Link(Subject.CASTER, character_id))
    queue.start_work(tx)


def close_sanctum(tx: Tx, character_id: int) -> None:
    """The students leave. Apprentices stay on as followers."""
    tx.delete(*tx.all(Student, character_id=character_id), *tx.all(Sanctum, character_id=character_id))
    tx.note(
        "research", f"{tx.get(Character, character_id).name} closed the sanctum", Link(Subject.SANCTUM, character_id)
    )
