"""A character's trade, the troops and animals that it trains, and its familiar."""

from functools import partial

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.proficiencies import familiar_actions, familiars, work_actions
from acks_desktop.campaign.people.proficiencies.pursuits import Pursuit, openings_of, pursuits_of
from acks_desktop.rules.roster.occupations import DRILLING, TAMING
from acks_desktop.store.tables.proficiencies import Familiar, Occupation, TrainedAnimal
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.roster.page import CharacterPage
from acks_desktop.ui.widgets import choices
from acks_desktop.ui.widgets.basics import STRETCH, Entries, column, menu_button, prose, row, set_entries
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed, real_dice_field, whole_field
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table


class PursuitsPage(CharacterPage):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        columns: list[Column[Pursuit]] = [
            Column("What", lambda each: each.name, width=184),
            Column("How it stands", lambda each: each.state, ink=lambda _: "muted"),
            self.day_column("Done on", lambda each: each.until_day),
        ]
        empty = "Nothing is under way. Begin a trade, or some training, and the calendar sees to it."
        self.table = Table("Pursuits", Layout(columns, lambda each: (type(each.row), each.row.id)), empty=empty)
        self._begin = menu_button("Begin", {}, "plus")
        self._chosen = menu_button("Pursuit", {})
        self._about = prose()
        self.setLayout(column(row(self._begin, STRETCH, self._chosen), (self.table, 1), self._about))
        self.table.picked.connect(self._offer)

    def fill(self, view: View) -> None:
        self._openings = openings = openings_of(view, self.sheet.character)
        self._is_near = familiars.is_near(view, self.who)
        possible = (
            ("A trade…", self._ply, openings.trades),
            ("Drilling troops…", self._drill, openings.drills),
            ("A war machine…", self._build, openings.engines),
            ("Training an animal…", self._take_animal, openings.trains_animals),
            ("A familiar…", self._gain_familiar, openings.may_have_a_familiar),
        )
        set_entries(self._begin, {title: ask for title, ask, is_open in possible if is_open})
        self.table.show_rows(pursuits_of(view, self.sheet.character))
        self._offer()

    def _offer(self) -> None:
        current = self.table.current()
        self._about.setText(current.state if current else "")
        entries: Entries = {}
        if current and isinstance(current.row, Occupation):
            entries = {"Stop": partial(self.do, f"Stop: {current.name}", work_actions.stop_work, current.row.id)}
        elif current and isinstance(current.row, TrainedAnimal):
            entries = self._animal_entries(current.row)
        elif current and isinstance(current.row, Familiar) and current.row.slain_at_level is None:
            entries = self._familiar_entries(current.row)
        set_entries(self._chosen, entries)

    def _animal_entries(self, animal: TrainedAnimal) -> Entries:
        train = work_actions.train_animal
        remove = partial(self.do, f"Remove {animal.name}", work_actions.release_animal, animal.id)
        if not animal.is_tame:
            return {"Tame it afresh": partial(self.do, f"Tame {animal.name}", train, animal.id), "Remove": remove}

        def teach() -> None:
            intro = f"The time spent on “{animal.lesson}” will be lost." if animal.lesson else ""
            self.ask_to(f"Teach {animal.name}", "Begin", [Typed("trick", "Trick")], train, animal.id, intro=intro)

        return {"Teach a trick…": teach, "Remove": remove}

    def _familiar_entries(self, familiar: Familiar) -> Entries:
        def slay() -> None:
            fields = [real_dice_field("d20, to save against Death")]
            self.ask_to(f"{familiar.name} is slain", "Roll", fields, familiar_actions.slay_familiar, familiar.id)

        title = "Send it away" if self._is_near else "Call it near"
        place = partial(self.do, title, familiar_actions.place_familiar, familiar.id, not self._is_near)
        return {title: place, "It is slain…": slay}

    def _ply(self) -> None:
        intro = "It is paid for the days worked, as each month closes, until you stop it."
        fields = [Choice("trade", "Trade", self._openings.trades)]
        self.ask_to("Ply a trade", "Begin", fields, work_actions.ply_trade, self.who, intro=intro)

    def _drill(self) -> None:
        fields = [Choice("kind", "As", self._openings.drills), whole_field("number", "Recruits")]
        values = {"number": self.desk.book.proficiencies[DRILLING].most_drilled}
        intro = "When it is done they are listed under Hirelings, at the usual wage."
        drill = work_actions.drill_troops
        self.ask_to("Drill troops", "Begin", fields, drill, self.who, values=values, intro=intro, wide=["kind"])

    def _build(self) -> None:
        fields = [Choice("key", "Machine", self._openings.engines), whole_field("number", "Number")]
        intro = "It is paid for now, and takes as long as a commission."
        build = work_actions.build_engine
        self.ask_to("Build a war machine", "Begin", fields, build, self.who, values={"number": 1}, intro=intro)

    def _take_animal(self) -> None:
        taming = self.desk.book.proficiencies[TAMING].taming
        dice = real_dice_field(f"{taming.most_tricks} tricks" if taming else "")
        fields = [Typed("name", "Name"), dice, Tick("is_tame", "It is already tame")]
        self.ask_to("Train an animal", "Begin", fields, work_actions.take_animal, self.who, wide=["is_tame"])

    def _gain_familiar(self) -> None:
        with self.desk.read() as view:
            kinds = choices.monsters(view, "animal") | choices.monsters(view)
        fields = [Typed("name", "Name"), Choice("monster", "It fights as", kinds, searchable=True)]
        intro = "Its Hit Dice and hit points follow its master's."
        self.ask_to("Gain a familiar", "Gain it", fields, familiar_actions.gain_familiar, self.who, intro=intro)
