"""Rest, the Guild's training, and the wand."""

from functools import partial

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.qualities.advancement_actions import enchant_wand, rest, train
from acks_desktop.campaign.qualities.game_in_play import play
from acks_desktop.campaign.qualities.queries import HeroSheet
from acks_desktop.core.dice import name_dice
from acks_desktop.qualities.advancement import enchantment
from acks_desktop.qualities.tables import standard_rules
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    holding,
    label,
    prose,
    row,
    scrolled,
    show_lines,
)
from acks_desktop.ui.widgets.fields import real_dice_field, whole_field


class BetweenPage(Acting):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        self._hero_id = 0
        self._notice = prose("", "notice")
        self._health, self._price, self._powers = (prose() for _ in range(3))
        self._cards = why.cards(3, notes=False)
        self._rest = button("Rest", partial(self._take_rest, True), "bed-outline")
        self._in_company = button(
            "Rest in company", partial(self._take_rest, False), hint="With no time alone, only Vitality comes back"
        )
        self._train = button("Buy Astral Energy…", self._buy, "school-outline")
        self._enchant = button("Enchant the wand…", self._try_wand, "auto-fix")
        resting, self._guild, self._wand = (
            holding(column(row(label(title, "heading"), STRETCH, *buttons), *body, margin=12), "panel")
            for title, buttons, body in (
                ("Rest", [self._in_company, self._rest], [self._health]),
                ("The Magicians' Guild", [self._train], [self._price]),
                ("The wand", [self._enchant], [self._powers, row(*((card, 1) for card in self._cards))]),
            )
        )
        self.setLayout(column(scrolled(column(self._notice, resting, self._guild, self._wand, STRETCH))))

    def show_subject(self, view: View, sheet: HeroSheet) -> None:
        self._hero_id = sheet.id
        hero = sheet.hero
        away = play(view).adventure
        kind = sheet.game.rules.classes[hero.class_key]
        guild = sheet.game.rules.guild
        show_lines(self._notice, [f"These wait until “{away}” is ended, on the Table."] if away else [])
        astral = f", and Astral Energy {hero.astral} of {hero.max_astral}" if kind.astral else ""
        self._health.setText(f"Vitality is {hero.vitality} of {hero.max_vitality}{astral}. Rest restores it all.")
        self._price.setText(
            f"A lasting point of Astral Energy costs {guild.silver_a_point} silver. {hero.name} has {hero.silver:,}."
        )
        powers = [
            f"Level {level}{' (not yet)' if level > hero.wand_level else ''}: {power}"
            for level, power in enumerate(guild.wand_powers, 1)
        ]
        if hero.wand_tried:
            powers.append("Already tried since the last adventure.")
        self._powers.setText("\n".join(powers))
        attempt = enchantment(hero.wand_level, hero.intelligence, hero.charisma, sheet.game)
        for card, name in zip(self._cards, ("chance", "highest", "cost"), strict=True):
            card.setVisible(attempt is not None)
            if attempt:
                card.show_line(getattr(attempt, name))
        self._in_company.setVisible(kind.astral)
        self._guild.setVisible(kind.guild)
        self._wand.setVisible(kind.guild)
        for each in (self._rest, self._in_company, self._train):
            each.setEnabled(not away)
        self._enchant.setEnabled(not away and attempt is not None)

    def _take_rest(self, alone: bool) -> None:
        self.desk.act("Rest", lambda tx: rest(tx, self._hero_id, alone=alone))

    def _buy(self) -> None:
        buy = partial(train, hero_id=self._hero_id)
        fields = [whole_field("points", "Points")]
        self.ask_to("Buy Astral Energy", "Buy", fields, buy, values={"points": 1}, intro=self._price.text())

    def _try_wand(self) -> None:
        chance, highest, cost = (card.figure.text() for card in self._cards)
        dice = standard_rules().guild.wand_dice
        intro = f"{len(dice)}d{dice[0]} must come to {highest} or less: {chance}. The try takes {cost} Astral Energy."
        self.ask_to(
            "Enchant the wand",
            "Roll",
            [real_dice_field(name_dice(dice))],
            partial(enchant_wand, hero_id=self._hero_id),
            intro=intro,
        )
