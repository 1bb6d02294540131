"""A divine caster's congregation, domain worship and sacrifices."""

from typing import Any

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research import divine_actions
from acks_desktop.campaign.magic.research.congregations import congregation_of, power_of, proselytizing_of
from acks_desktop.campaign.magic.research.queue import taking_power
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gp
from acks_desktop.rules.house_rules.marks import with_marks
from acks_desktop.rules.research.divine import convert_dice, upkeep
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.research.page import CasterPage, ground_choice
from acks_desktop.ui.widgets import choices
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, column, prose, row, show_lines
from acks_desktop.ui.widgets.fields import Choice, Tick, money_field, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import Form, ask


class DivinePage(CasterPage):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        self.cards = why.cards(4)
        self._domains = [
            Choice("realm_id", "They live in", {}, searchable=True, hint="The realm sets a limit on their number."),
            Choice("domain_id", "Domain worship", {}, searchable=True, hint="One that the caster rules or advises."),
        ]
        fields = [
            whole_field("congregants", "Congregants"),
            *self._domains,
            whole_field("charity_days", "Days of charity a month", hint="All of each day's spells go to the poor."),
            money_field("missionaries", "Missionaries a month", hint="Paid as the month closes."),
            Tick("pays_upkeep", "Pays the upkeep"),
        ]
        self.form = Form(fields, 3, self.editor(divine_actions.edit_congregation, lambda: (self.who, self.name)))
        self._use = prose("", "muted")
        buttons = row(
            button(
                "Good works…", self._proselytize, "church", hint="Buildings and deeds, toward this month's converts"
            ),
            button("Blood sacrifice…", self._sacrifice, "knife"),
            STRETCH,
        )
        self.setLayout(column(row(*((card, 1) for card in self.cards)), self._use, GAP, self.form, buttons, STRETCH))

    def fill(self, view: View) -> None:
        caster = self.subject
        flock = congregation_of(view, caster.id)
        rules = view.book.research.divine
        project = taking_power(view, caster.id)
        domains = choices.domains(view, "None")
        for choice in self._domains:
            choice.set_options(domains)
        self.form.show_values(flock.model_dump(), caster.id)
        power, gathered, cost, works = self.cards
        power.show_line(power_of(view, caster.id), "while a project takes it")
        why = "It stands in for components or precious materials, and what is left is lost at the project's end."
        line = Line("Power gathered", project.power if project else 0, Unit.MONEY, why, "Divine Power")
        gathered.show_line(line, f"for {project.name}" if project else "no project takes it")
        cost.show_line(
            with_marks(lambda book: upkeep(flock.congregants, book.research.divine), view.book),
            "from the purse" if flock.pays_upkeep else "unpaid: some will leave",
        )
        dice = convert_dice((value := proselytizing_of(view, flock)).value, rules)
        works.show_line(value, f"{dice}d{rules.die} converts this month" if dice else "too little for converts")
        self._use.setText(
            "To spend power, set “Divine power” when planning an item, ritual, construct or undead, or adjust "
            "one in the queue."
        )
        self._use.setVisible(project is None)

    def _proselytize(self) -> None:
        fields = [
            money_field("buildings", "Buildings", placeholder="None", hint="Paid for now."),
            money_field(
                "deeds", "Other deeds", placeholder="None", hint="Such as followers' spells. They cost nothing."
            ),
        ]
        self.ask_to(
            "Good works",
            "Record",
            fields,
            divine_actions.proselytize,
            self.who,
            intro="They count once, as this month closes.",
        )

    def _sacrifice(self) -> None:
        with self.desk.read() as view:
            monsters = bestiary(view)
            victim = Choice("name", "Victim", {name: name for name in choices.monsters(view).values()}, free=True)
            fields = [victim, whole_field("xp_each", "XP each"), whole_field("number", "Number"), ground_choice(view)]
        fields += [
            Tick("unwilling_chaotic", "Chaotic, and unwilling"),
            real_dice_field(f"a d{self.desk.book.research.die} each"),
        ]
        intro = "Each victim takes a research throw, and on a success yields its XP value in divine power."

        def offer(given: dict[str, Any]) -> None:
            power = self.do("Blood sacrifice", divine_actions.sacrifice, self.who, **given)
            show_lines(self._use, [f"The sacrifice won {gp(power)} of divine power."])

        form = ask(self, "Blood sacrifice", "Sacrifice", fields, offer, {"number": 1}, intro=intro)

        def follow_victim() -> None:
            if key := monsters.find(victim.value()):
                form.reset({"xp_each": monsters[key].xp, "unwilling_chaotic": monsters[key].alignment == "chaotic"})

        victim.typing.connect(follow_victim)
