from collections import Counter

import pytest

from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.rules.guilds import hijinks, syndicates, trials, underworld
from acks_desktop.rules.guilds.hijinks import Order
from acks_desktop.rules.hirelings import result_of
from acks_desktop.rules.roster.build import ABILITIES, Build, Rank
from acks_desktop.rules.roster.influences import Influences


def member(book, class_key="thief", level=1, cha=10, ranks=()):
    scores = dict.fromkeys(ABILITIES, 10) | {"cha": cha}
    return Influences(Build(class_key, level, scores, ranks=tuple(Rank(*each.split(":")) for each in ranks)), book)


def quoted(book, order, class_key="thief", level=1, against=()):
    return hijinks.quote(hijinks.hijink_throw(member(book, class_key, level), order, against), order, level, book)


@pytest.mark.parametrize(("die", "success", "caught"), [(5, False, True), (6, False, False), (19, True, False)])
def test_a_first_level_spy_is_caught_on_failing_by_fourteen(book, die, success, caught):
    assert hijinks.outcome(die, 19, book) == (success, caught)


def test_a_natural_one_fails_and_is_caught_however_easy_the_job(book):
    assert hijinks.outcome(1, 1, book) == (False, True)


def test_the_odds_and_the_take_of_spying(book):
    novice = quoted(book, Order("spying"))
    spy = quoted(book, Order("spying"), level=4)
    assert (novice.throw.value, novice.success, novice.caught) == (19, 0.1, 0.25)
    assert (spy.throw.value, spy.take.value) == (16, 1300_00)  # a quarter of 13 x 100 x 4


def test_level_zero_carouses_as_level_one_and_earns_half_the_take(book):
    assert hijinks.hijink_throw(member(book, "normal_human", 0), Order("carousing")).value == 18
    job = hijinks.perpetrate(18, 18, Order("carousing"), 0, Cup(given=[5, 7, 8]), book)
    assert (job.take, hijinks.member_xp(job.take, book)) == (100_00, 50)


def test_treasure_hunting_finds_a_map_and_no_cash(book):
    job = hijinks.perpetrate(15, 15, Order("treasure_hunting"), 4, Cup(given=[3]), book)
    assert (job.success, job.take, job.hoard) == (True, 0, 12_000_00)
    assert hijinks.hoard_miles(job.hoard, book.guilds.hijinks["treasure_hunting"]) == 72


def test_stealing_chosen_goods_and_extra_loads_is_harder(book):
    order = Order("stealing", extra=2, goods="silk")
    plain = quoted(book, Order("stealing"), level=9)
    greedy = quoted(book, order, level=9)
    assert greedy.throw.value - plain.throw.value == 6
    assert hijinks.perpetrate(20, 12, order, 9, Cup(), book).take == 24_000_00  # 60% of 20 loads at 2,000


def test_smuggling_pays_twelve_percent_of_ten_loads_a_level(book):
    job = hijinks.perpetrate(20, 17, Order("smuggling", extra=1), 2, Cup(given=[74]), book)
    assert (job.take, job.words) == (900_00, "30 × Dye and pigments")


@pytest.mark.parametrize(("face", "die", "take"), [(1, 19, 500_00), (4, 19, 0), (3, 20, 2000_00)])
def test_a_higher_victim_is_harder_and_a_level_zero_one_pays_half(book, face, die, take):
    assert hijinks.perpetrate(die, 19, Order("assassinating"), 1, Cup(given=[face]), book).take == take


def test_a_named_victim_pays_no_bounty(book):
    found = quoted(book, Order("assassinating", victim_level=7, victim="The reeve"), "assassin", 5)
    assert (found.throw.value, found.take.value) == (17, 0)


def test_a_loyal_or_elven_domain_hinders_hijinks(book):
    against = hijinks.against_domain("Sylvane", 3, "elf", book)
    assert quoted(book, Order("spying"), level=4, against=against).throw.value == 21


def test_lip_reading_helps_and_a_missing_skill_is_refused(book):
    assert hijinks.hijink_throw(member(book, ranks=["lip_reading"]), Order("spying")).value == 18
    with pytest.raises(Refusal, match="Pick pockets"):
        hijinks.hijink_throw(member(book, "fighter"), Order("stealing"))


def test_the_market_and_the_hideout_both_limit_a_syndicate(book):
    limits = [syndicates.member_limit(4, gold * 100, book).value for gold in (4999, 10_000, 20_000, 75_000)]
    assert limits == [0, 50, 100, 100]


def test_ruffians_have_their_own_rates_and_others_a_henchmans(book):
    kinds = [("normal_human", 0), ("thief", 1), ("thief", 4), ("thief", 2), ("assassin", 4)]
    assert [syndicates.usual_wage(*kind, book) // 100 for kind in kinds] == [6, 25, 125, 50, 200]


def test_an_ugly_thief_with_a_good_attorney_and_a_bribe_is_convicted(book):
    court = book.guilds.court
    who = trials.accused(member(book, cha=5), (), 13)
    found = trials.hold_trial(who, "theft", trials.Defence(3, 2), Cup(given=[1, 5, 4, 4, 12]), court)
    assert (found.total - 8, found.total, found.verdict) == (-3, 5, "standard")
    assert (found.fine, found.costs, found.marks) == (300_00, 450_00, ("whipped",))


def test_triple_the_fine_buys_off_the_rest_but_not_a_sentence_without_one(book):
    court = book.guilds.court
    who = trials.accused(member(book), (), 13)
    defence = trials.Defence(payment="triple")
    robber = trials.hold_trial(who, "robbery", defence, Cup(given=[1, 8, 1, 1]), court)
    murderer = trials.hold_trial(who, "murder", defence, Cup(given=[1, 8, 1, 1]), court)
    assert (robber.fine, robber.marks) == (3600_00, ())
    assert (murderer.fine, murderer.marks) == (0, ("agony",))


def test_an_unpaid_fine_is_worked_off_and_damages_are_the_standard_fine(book):
    court = book.guilds.court
    who = trials.accused(member(book), (), 13)
    defence = trials.Defence(payment="nothing")
    assert "4 months" in trials.hold_trial(who, "eavesdropping", defence, Cup(given=[1, 1, 2, 2]), court).words
    assert trials.hold_trial(who, "theft", defence, Cup(given=[4, 1, 6, 6]), court).damages == 300_00


def test_only_the_worst_prior_counts_and_a_lawyer_hires_none(book):
    court = book.guilds.court
    who = trials.accused(member(book, ranks=["diplomacy", "profession:lawyer"]), ("branded", "hand"), 13)
    defence = trials.Defence(attorney=1, plea=(Line("Plea", 3),))
    assert sum(part.value for part in trials.modifiers(who, "burglary", defence, court)) == -3 + 2 - 2 + 1 + 3
    assert trials.legal_costs(who, defence, court) == 0


def test_every_charge_has_a_sentence_for_each_conviction(book):
    court = book.guilds.court
    assert {each for hijink in book.guilds.hijinks.values() for each in hijink.charges.values()} <= set(court.crimes)
    for crime in court.crimes.values():
        assert set(court.sentences[crime.row]) == {"punitive", "standard", "lesser"}
        assert all(key in court.penalties for each in court.sentences[crime.row].values() for key in each.penalties)
    assert {each.wound for each in court.penalties.values()} - {""} <= set(book.health.wounds)


def test_each_boss_controls_a_fifth_of_what_an_underboss_does(book):
    middle = syndicates.controlled_members(20, [10], book.guilds)
    assert (middle, syndicates.controlled_members(80, [middle], book.guilds)) == (22, 84)


def test_ordering_more_than_a_fifth_calls_for_a_loyalty_roll(book):
    assert [syndicates.loyalty_penalty(n, 100, book.guilds) for n in (20, 21, 29, 30, 100)] == [None, 0, 0, -1, -8]


def test_waverers_follow_the_plurality_after_a_takeover(book):
    bonus = syndicates.takeover_modifier(member(book, level=14, cha=13), 12, 2, 0).value
    results = [result_of(total + bonus, book.guilds.takeover.results) for total in (2, 4, 7, 8)]
    assert (bonus, results) == (1, ["betray", "betray", "hesitate", "accept"])
    assert syndicates.waverers_betray(Counter(results))
    assert not syndicates.waverers_betray(Counter(["betray", "hesitate", "accept"]))


def test_a_split_underworld_goes_by_each_guilds_own_size(book):
    guilds = [underworld.npc_guild(members, False, book.guilds) for members in (42, 42, 16)]
    assert [(each.boss_level, each.revenue) for each in guilds] == [(7, 3350_00), (7, 3350_00), (5, 1500_00)]


def test_an_npc_guild_has_the_books_share_of_each_level(book):
    assert underworld.members_by_level(200, 7, book.guilds) == [90, 70, 25, 8, 4, 2, 1]
    assert all(sum(underworld.members_by_level(n, 5, book.guilds)) == n for n in range(1, 60))
