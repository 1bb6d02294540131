"""A made creature's first day."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.unholy_ground import grounds
from acks_desktop.campaign.people.bestiary.queries import OWN, bestiary
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.people.transformations.actions import transform
from acks_desktop.core.numbers import signed
from acks_desktop.rules.bestiary.statistics import roll_hit_points, stat_line
from acks_desktop.rules.encounters.opening import reaction_at
from acks_desktop.rules.research.creatures import built, crossbred
from acks_desktop.rules.research.designs import CreatureDesign
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.store.tables.bestiary import Invention
from acks_desktop.store.tables.research import Creature, Project
from acks_desktop.store.tables.roster import Character


def monster_for(view: View, kind: str, design: CreatureDesign) -> Monster:
    """If a monster that it was to be drawn from has left the bestiary, it is built as designed."""
    monsters = bestiary(view)
    rules = view.book.research
    model = monsters.get(design.model)
    mate = monsters.get(design.mate)
    if kind == "crossbreed" and (parent := model or mate):
        return crossbred(design, model or parent, mate or parent, view.book)
    ground = grounds(view).get(design.ground)
    is_forsaken = ground is not None and ground.bonus >= max(rules.sinkholes.values())
    monster_type = {"undead": "undead", "crossbreed": "fantastic"}.get(kind, "construct")
    return built(monster_type, design, model, view.book, rules.creatures.forsaken_hit_points if is_forsaken else 0)


def _attitude(tx: Tx, project: Project, design: CreatureDesign) -> str:
    if project.kind == "construct" or design.willing:
        return "Obedient" if project.kind == "construct" else "As before"
    who = influences_on(tx, tx.get(Character, project.caster_id))
    cup = tx.cup("creature's reaction", project.id)
    modifier = who.modifier("cha") + who.total("reaction")
    rules = tx.book.encounters
    attitude = reaction_at(rules.reaction_roll.roll(cup) + modifier, rules).name
    tx.offer_roll("creature's reaction", project.id, cup, f"{design.name}: reaction, {signed(modifier)}", attitude)
    tx.log_roll(
        cup,
        f"The reaction of {design.name}, at {signed(modifier)}: {attitude}",
        Link(Subject.CASTER, project.caster_id),
    )
    return attitude


def _in_the_bestiary(tx: Tx, monster: Monster) -> Monster:
    """A new kind is added to it, so that it can be fought like any other."""
    if key := bestiary(tx).find(monster.name):
        return monster.but(key=key)
    row = tx.add(Invention(kind="monster"))
    monster = monster.but(key=f"{OWN}{row.id}", entry=monster.name, block=monster.name)
    row.fields = monster.model_dump(mode="json", exclude_defaults=True)
    return monster


def bring_to_life(tx: Tx, project: Project, design: CreatureDesign) -> str:
    """It joins its maker's roster, unless it was a character, who is transformed. Gives its description."""
    monster = _in_the_bestiary(tx, monster_for(tx, project.kind, design))
    attitude = _attitude(tx, project, design)
    if subject := tx.first(Character, id=design.subject_id):
        set_dead(tx, subject.id, False)
        transform(tx, subject.id, monster.key, keeps_spells=tx.book.classes[subject.class_key].magic is not None)
    else:
        cup = tx.cup("creature's hit points", project.id)
        saved = monster.model_dump(mode="json")
        hp = roll_hit_points(monster, cup)
        tx.add(
            Creature(
                character_id=project.owner_id,
                kind=project.kind,
                name=design.name,
                monster=saved,
                hp=hp,
                attitude=attitude,
            )
        )
        tx.log_roll(cup, f"Hit points for {design.name}: {hp}", Link(Subject.CASTER, project.caster_id))
    return f"{stat_line(monster, tx.book)}. Toward its maker: {attitude.lower()}."
