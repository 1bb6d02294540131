"""Shorthand for tests of fights, in which combatants go by their names."""

from acks_desktop.campaign.adventure.casting import items
from acks_desktop.campaign.adventure.casting.actions import use
from acks_desktop.campaign.adventure.casting.offer import User, situation_of
from acks_desktop.campaign.adventure.casting.queries import offers_of
from acks_desktop.campaign.adventure.casting.spells import key_of
from acks_desktop.campaign.adventure.combat import effect_actions as effects
from acks_desktop.campaign.adventure.combat import prompts
from acks_desktop.campaign.adventure.combat import turn_actions as turns
from acks_desktop.campaign.adventure.combat.field import Field
from acks_desktop.campaign.adventure.combat.queries import log_of
from acks_desktop.campaign.adventure.combat.setup_actions import start_fight
from acks_desktop.campaign.adventure.combat.striking import next_blow
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.rules.combat.blows import Tactics
from acks_desktop.store.tables.roster import Item
from tests.support import scores


def recruit(tx, name, class_key="fighter", level=1, hp=30, **given):
    """A member of the party “Us”, with 10 in any ability that is not given."""
    character_id = create_character(tx, name, class_key, level=level, hp=hp, **(scores() | given))
    form_party(tx, "Us", [character_id])
    return character_id


class Fray:
    def __init__(self, tx, *foes, **options):
        self.tx = tx
        self.party_id = form_party(tx, "Us")
        self.id = start_fight(tx, self.party_id, foes, **options)

    @property
    def field(self):
        return Field(self.tx, self.id)

    def __getitem__(self, name):
        return next(who for who in self.field.fighters if who.name == name)

    def do(self, action, *arguments, **keywords):
        return action(self.tx, self.id, *arguments, **keywords)

    def to(self, name, action, *arguments, **keywords):
        return self.do(action, [self[name].id], *arguments, **keywords)

    def begin(self, **dice):
        """Roll initiative, with real dice for those named. An underscore stands for a space."""
        for name, die in dice.items():
            self.do(turns.set_initiative, self[name.replace("_", " ")].id, die)
        self.do(turns.roll_initiative)

    def finish_round(self):
        if not self.actor:
            self.begin()
        while self.actor:
            self.do(turns.next_turn)

    @property
    def actor(self):
        return (who := self.field.actor) and who.name

    def blow(self, name, target, **tactics):
        return next_blow(self.field, self[name], self[target], Tactics(**tactics))

    def attack(self, target, *dice, **tactics):
        self.to(target, turns.attack, Tactics(**tactics), dice)

    def use(self, name, offer, *targets, dice=(), way="", **rulings):
        """With no targets named, on the usual ones."""
        ids = [self[each].id for each in targets] or None
        use(self.tx, User(combatant_id=self[name].id), offer, way, ids, real=dice, **rulings)

    def cast(self, name, spell, *targets, **how):
        self.use(name, key_of(spell), *targets, **how)

    def hurt(self, name, points, nonlethal=False):
        self.to(name, effects.deal_damage, str(points), nonlethal)

    def marks(self, name):
        return [each.name for each in self[name].marks]

    @property
    def due(self):
        return [each["kind"] for each in prompts.due(self.field)]

    def answer(self, *dice):
        self.do(turns.answer_prompt, real=dice)

    @property
    def log(self):
        return "\n".join(text for _, text, _, _ in log_of(self.tx, self.id, -1))

    def turn_of(self, name, weapon=""):
        """It acts now, with the first of its routines whose name has `weapon` in it."""
        who = self[name]
        if not self.actor:
            self.begin()
        if self.actor != name:
            self.do(turns.act_now, who.id)
        if weapon:
            names = [each.name.lower() for each in who.profile.routines]
            self.do(turns.ready_weapon, who.id, next(place for place, each in enumerate(names) if weapon in each))


def use_item(tx, item_id, which="", *, on=None, way="", real=(), **rulings):
    """Its usual use, or the one whose key is `which`, on the usual targets or those `on`. Gives the warnings."""
    user = User(tx.get(Item, item_id).character_id)
    keys = [key for key in offers_of(tx, situation_of(tx, user)) if key.startswith(items.key_of(item_id, which))]
    use(tx, user, min(keys, key=len, default="") if which else next(iter(keys), ""), way, on, real=real, **rulings)
    return " ".join(tx.outcome.warnings)
