import pytest

from acks_desktop.campaign.adventure.casting.offer import User, situation_of
from acks_desktop.campaign.adventure.casting.queries import caught_in_area, offers_of, usual_targets
from acks_desktop.campaign.adventure.combat.field import Field
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.setup_actions import join_fight, start_fight
from acks_desktop.campaign.adventure.combat.striking import next_blow
from acks_desktop.campaign.adventure.combat.token_actions import move_token, put_tokens_away, set_out_tokens
from acks_desktop.campaign.adventure.combat.turn_actions import act_now, roll_initiative
from acks_desktop.campaign.adventure.delves.move_actions import put_party
from acks_desktop.campaign.adventure.delves.watching import play_of
from acks_desktop.campaign.adventure.floor_plans.actions import set_feature
from acks_desktop.campaign.adventure.world.room_actions import edit_room
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.combat.areas import area_of
from acks_desktop.rules.combat.battlefield import Ground
from acks_desktop.rules.combat.blows import Tactics
from acks_desktop.rules.floor_plans.plan import Bounds, Feature, FloorPlan
from tests.crypts import HALL, SECRET_DOOR, dig, go_in
from tests.fights import recruit

ADA, ORC = 1, 2


def face(tx, weapon, distance=60):
    """It is Ada's turn, and the orc is so far to her east."""
    recruit(tx, "Ada", equipment=[weapon])
    fight_id = start_fight(tx, 1, [Foe("orc")], distance=distance)
    set_out_tokens(tx, fight_id)
    move_token(tx, fight_id, ADA, (0, 0))
    roll_initiative(tx, fight_id)
    act_now(tx, fight_id, ADA)
    return fight_id


def blow(tx, fight_id):
    field = Field(tx, fight_id)
    return next_blow(field, field[ADA], field[ORC], Tactics())


def test_a_shortbow_is_at_minus_2_past_50_feet_and_minus_5_past_100(tx):
    fight_id = face(tx, "Shortbow")
    needs = []
    for cell in ((6, 8), (11, 0), (21, 0)):
        move_token(tx, fight_id, ORC, cell)
        needs.append(blow(tx, fight_id).needs.value)
    assert [each - needs[0] for each in needs] == [0, 2, 5]


def test_a_sword_reaches_the_next_cell_even_at_a_corner_and_anywhere_without_tokens(tx):
    fight_id = face(tx, "Sword")
    assert "60′ away, and out of reach" in " ".join(blow(tx, fight_id).objections)
    move_token(tx, fight_id, ORC, (1, 1))
    assert not blow(tx, fight_id).objections
    move_token(tx, fight_id, ORC, (9, 9))
    put_tokens_away(tx, fight_id)
    assert not blow(tx, fight_id).objections


def test_moves_in_one_round_add_up_against_40_feet(tx):
    fight_id = face(tx, "Sword", 300)
    tx.outcome.warnings.clear()
    move_token(tx, fight_id, ADA, (8, 0))
    assert tx.outcome.warnings == []
    move_token(tx, fight_id, ADA, (9, 0))
    move_token(tx, fight_id, ADA, (25, 0))
    assert [each.partition(" (")[0] for each in tx.outcome.warnings] == [
        "Ada has gone 45′, more than 40′, so it is a run or a charge",
        "Ada has gone 125′, and can run only 120′",
    ]


def test_on_a_plan_tokens_keep_to_the_floor_and_newcomers_get_their_own(tx):
    recruit(tx, "Ada")
    where = dig(tx)
    go_in(tx)
    put_party(tx, 1, *where, (26, 0))
    fight_id = start_fight(tx, 1, [Foe("orc", 3)], distance=30)
    set_out_tokens(tx, fight_id)
    join_fight(tx, fight_id, Foe("ogre"))
    cells = Field(tx, fight_id).cells
    assert len(set(cells.values())) == 5
    assert set(cells.values()) <= set(Bounds(52, 0, 58, 6).squares())
    with pytest.raises(Refusal, match="solid rock"):
        move_token(tx, fight_id, ADA, (40, 9))


@pytest.mark.parametrize(
    ("key", "aim", "inside", "outside"),
    [
        ("fireball", (10.5, 0.5), [(8, 0), (12, 0), (11, 1)], [(13, 0), (12, 2)]),
        ("wand", (5.5, 0.5), [(1, 0), (12, 3), (12, -3)], [(0, 0), (13, 0), (6, 2)]),
        ("lightning_bolt", (4.5, 0.5), [(4, 0), (16, 0)], [(3, 0), (17, 0), (9, 1)]),
    ],
)
def test_an_area_has_the_size_that_its_spell_gives(book, key, aim, inside, outside):
    covered = Ground(None).covered(book.combat.areas[key], (0, 0), aim)
    assert (set(inside) - covered, set(outside) & covered) == (set(), set())


def test_a_wall_stops_a_fireball_and_lengthens_a_walk(book):
    plan = FloorPlan(dict.fromkeys(Bounds(0, 0, 2, 3).squares(), 1), walls={((0, 0), (1, 0)), ((0, 1), (1, 1))})
    ground = Ground(plan)
    assert max(x for x, _ in ground.covered(book.combat.areas["fireball"], (0, 5), (1.5, 0.5))) == 1
    assert ground.walk((1, 0), (2, 0)) == 40  # three cells down, one aslant round the end, and four back


def test_what_the_players_are_shown_holds_no_secret(tx):
    recruit(tx, "Ada")
    set_feature(tx, *dig(tx), [(1, 1)], Feature("trap", "Hidden pit"))
    edit_room(tx, HALL, name="Ambush", notes="Ambush")
    go_in(tx)
    fight_id = start_fight(tx, 1, [Foe("doppelganger", 2, hp=(777,))], distance=10)
    set_out_tokens(tx, fight_id)
    roll_initiative(tx, fight_id)
    play = play_of(tx, 1)
    assert sorted((each.name, each.hp) for each in play.order) == [("Ada", "30 / 30"), ("Foe A1", ""), ("Foe A2", "")]
    assert not any(secret in repr(play) for secret in ("oppel", "777", "Ambush", "trap", str(SECRET_DOOR), "(26, 0)"))


@pytest.mark.parametrize(("wand", "caught"), [("Wand of Fear", [2, 3, 4]), ("Wand of Fire Balls", [2, 4])])
def test_a_wand_takes_those_in_its_own_area(tx, wand, caught):
    recruit(tx, "Ada")
    give_magic_item(tx, ADA, wand)
    fight_id = start_fight(tx, 1, [Foe("orc")] * 4)
    set_out_tokens(tx, fight_id)
    for who, cell in enumerate([(-40, 0), (-32, 0), (-37, 0), (-31, 1), (-32, 6)], 1):
        move_token(tx, fight_id, who, cell)
    situation = situation_of(tx, User(ADA))
    offer = next(each for each in offers_of(tx, situation).values() if "Wand" in each.name)
    assert caught_in_area(tx, situation, offer, next(iter(offer.ways.values())), [ORC]) == caught


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("A cone of fire 50′ long and 10′ wide.", ("cone", 50, 10)),
        ("A line of acid 100' long and 5' wide.", ("line", 100, 5)),
        ("A 40′ square cloud of poison, 20′ high.", ("cube", 40, 5)),
    ],
)
def test_a_breath_covers_what_its_words_measure(tx, text, shape):
    area = area_of(["Breath"], text, tx.book.combat)
    assert (area.shape, area.feet, area.wide) == shape


def test_sleep_takes_the_whole_squad_though_tokens_are_out(tx):
    add_spell(tx, recruit(tx, "Ada", "mage"), "Sleep")
    set_out_tokens(tx, start_fight(tx, 1, [Foe("orc", 3)], distance=30))
    situation = situation_of(tx, User(combatant_id=ADA))
    (sleep,) = offers_of(tx, situation)["spell Sleep"].ways.values()
    assert usual_targets(situation, sleep, [3]) == [3, 2, 4]
