import pytest

from acks_desktop.campaign.base.agenda import questions
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import decide
from acks_desktop.campaign.land.domains.actions import edit_domain, found_domain
from acks_desktop.campaign.magic.research import arrivals, dungeon_actions
from acks_desktop.campaign.magic.research import sanctum_actions as actions
from acks_desktop.campaign.magic.research.sanctums import apprentices_of
from acks_desktop.campaign.records.calendar.actions import set_start_date
from acks_desktop.rules.encounters.wandering import TableResult
from acks_desktop.store.tables.domains import Domain, DomainEffect
from acks_desktop.store.tables.research import Component, Denizen, Sanctum, SanctumDungeon, Student
from tests.scholars import purse, rows, scholar, today, wait
from tests.support import ask, do


@pytest.fixture
def mage(campaign):
    return scholar(campaign, level=9, alignment="lawful")


@pytest.fixture
def march(campaign, mage):
    land = {"classification": "borderlands", "unplaced_hexes": 5, "stronghold": 120_000_00, "morale": 0}
    return do(campaign, found_domain, name="March", ruler_id=mage, families=1100, **land)


@pytest.fixture
def pit(campaign, mage, march):
    return do(campaign, dungeon_actions.dig_dungeon, mage, "Pit", "hills", 3, 10, march, standing=True)


def send(monkeypatch, monster):
    monkeypatch.setattr(arrivals, "wilderness_entry", lambda *_: TableResult("Visitors", monster))


def lairs(campaign):
    return [(each.name, each.standing) for each in rows(campaign, Denizen)]


def test_a_sanctum_draws_apprentices_and_students_who_face_a_trial(campaign, mage):
    do(campaign, actions.open_sanctum, mage, real=[5, 1, 2])
    students = rows(campaign, Student)
    assert (len(ask(campaign, apprentices_of, mage)), len(students)) == (5, 3)
    assert all(each.intelligence >= 9 and each.trial_day in range(30, 181, 30) for each in students)
    told = wait(
        campaign,
        180,
        trial=[(each.trial_day, each.id, face) for each, face in zip(students, (14, 14, 10), strict=True)],
    )
    results = sorted(each.text.partition("Quill, ")[2] for each in told.events if "a student of" in each.text)
    assert results == ["became a mage", "became a mage, and left for want of a place", "lost heart, and left"]
    assert (len(ask(campaign, apprentices_of, mage)), rows(campaign, Student)) == (6, [])
    wait(campaign, 180, students=[(360, 1, 4)])
    assert len(rows(campaign, Student)) == 4


def test_a_sanctums_days_follow_the_starting_date(campaign, mage, pit):
    do(campaign, actions.open_sanctum, mage, real=[1, 1, 1])
    do(campaign, set_start_date, 2, 0, 1)
    show = ask(campaign, lambda view: view.calendar.show)
    assert show(rows(campaign, Sanctum)[0].intake_day) == "1 Thaw, year 3"
    assert show(rows(campaign, SanctumDungeon)[0].due_day) == "8 Thaw, year 2"
    assert ask(campaign, problems) == []


def test_a_dungeon_is_dug_like_a_stronghold_and_then_checked_weekly(campaign, mage, march):
    do(campaign, dungeon_actions.dig_dungeon, mage, "Pit", "hills", 3, 10, march)
    assert purse(campaign, mage) == 100_000 - 5000 - 250
    rolls = wait(campaign, 29, dungeon=[(17, 1, 1), (24, 1, 1)]).rolls
    assert [each.key.day for each in rolls] == [17, 24]


def test_bait_doubles_the_chance_of_a_lair_and_is_claimed(campaign, mage, pit, monkeypatch):
    send(monkeypatch, "ogre")  # 20% in lair
    wait(campaign, 7, dungeon=[(7, pit, 6, 21)])
    assert lairs(campaign) == []
    do(campaign, dungeon_actions.set_bait, pit, mage, 50_000_00)
    wait(campaign, 7, dungeon=[(14, pit, 6, 40)])
    (ogres,) = rows(campaign, Denizen)
    (dungeon,) = rows(campaign, SanctumDungeon)
    assert (ogres.name, ogres.treasure > 0, ogres.treasure + dungeon.bait, purse(campaign, mage)) == (
        "Ogre",
        True,
        50_000_00,
        50_000,
    )


@pytest.mark.parametrize(
    ("option", "left"),
    [
        ("displace", [("Ogre", "lair")]),
        ("subjugate", [("Kobold", "lair"), ("Ogre", "master")]),
        ("leave", [("Kobold", "lair")]),
    ],
)
def test_the_judge_decides_when_stronger_monsters_find_it_full(campaign, pit, monkeypatch, option, left):
    do(campaign, dungeon_actions.add_denizens, pit, "Kobold", 4)
    send(monkeypatch, "ogre")
    wait(campaign, 7, dungeon=[(7, pit, 6, 1)])
    do(campaign, decide, ask(campaign, questions)[0].decision.id, option)
    assert (lairs(campaign), ask(campaign, problems)) == (left, [])


def test_adventurers_come_to_clear_it(campaign, pit, monkeypatch):
    do(campaign, dungeon_actions.add_denizens, pit, "Kobold", 4)
    send(monkeypatch, "dwarf")
    wait(campaign, 14, dungeon=[(7, pit, 6), (14, pit, 6)])
    (question,) = ask(campaign, questions)
    do(campaign, decide, question.decision.id, "cleared")
    assert lairs(campaign) == []


def test_unguarded_monsters_lower_morale_until_they_are_harvested(campaign, mage, march, pit):
    do(campaign, edit_domain, march, garrison_rate=5_00)
    ogres = do(
        campaign, dungeon_actions.add_denizens, pit, "Ogre", 24
    )  # 3,360 XP, or 3 gp a family, of which 2 are paid
    (effect,) = rows(campaign, DomainEffect)
    assert (effect.garrison, rows(campaign, Domain)[0].morale) == (2_00, -1)
    assert "March needs 1 gp more garrison a family for its dungeons" in today(campaign)
    do(campaign, dungeon_actions.edit_dungeon, pit, hired=True)
    assert rows(campaign, Domain)[0].morale == -2
    do(campaign, dungeon_actions.harvest, ogres, mage, 24, 140_00)
    assert (rows(campaign, Domain)[0].morale, rows(campaign, DomainEffect)) == (0, [])
    assert (rows(campaign, Component)[0].number, purse(campaign, mage)) == (24, 100_000 - 3360)


def test_a_wilderness_dungeon_fills_a_third_of_its_rooms(campaign, mage):
    wilds = do(campaign, found_domain, name="Wilds", ruler_id=mage, families=100, classification="wilderness")
    do(campaign, dungeon_actions.dig_dungeon, mage, "Deeps", "swamp", 12, 50, wilds, standing=True)
    wait(campaign, 120)
    assert ([each[1] for each in lairs(campaign)].count("lair"), ask(campaign, problems)) == (4, [])
