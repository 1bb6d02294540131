"""Adding a generated realm to a campaign."""

from pathlib import Path

from acks_desktop.campaign.adventure.world import saving
from acks_desktop.campaign.adventure.world.notable_actions import open_notable
from acks_desktop.campaign.adventure.world.plans import WorldPlan
from acks_desktop.campaign.adventure.world.regions import save_region
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.settings_actions import set_options
from acks_desktop.campaign.base.tx import Progress, Tx
from acks_desktop.campaign.land.markets.route_actions import trace_routes
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.core.bulk import without_collection
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.world import Notable


def build_plan(tx: Tx, plan: WorldPlan) -> int:
    """Gives the id of the domain at the top. Only its ruler is a full character."""
    map_id = plan.base.hexmap.id if plan.base else None
    with without_collection():
        if plan.base and not map_id:
            new = plan.base.hexmap
            map_id = create_map(tx, new.name, new.columns, new.rows, digits=new.digits)
            saving.reveal_realm(tx, plan, map_id)
        with saving.stage(tx, 0, 0.3):
            ids = saving.save_domains(tx, plan)
        with saving.stage(tx, 0.3, 0.45):
            if map_id:
                saving.save_drawing(tx, plan, map_id)
                saving.save_lands(tx, plan, map_id, ids)
            tx.progress(0.7)
            saving.save_towns(tx, plan, map_id, ids)
        with saving.stage(tx, 0.45, 0.5):
            if not plan.lord_id:
                open_notable(tx, tx.all(Notable, domain_id=ids[0])[0].id)
        if plan.region and map_id:
            with saving.stage(tx, 0.5, 0.55):
                save_region(tx, plan.region, map_id)
        if map_id:
            with saving.stage(tx, 0.55, 1):
                trace_routes(tx)
    name = tx.get(Domain, ids[0]).name
    made = count(len(ids) - bool(plan.lord_id), "domain")
    told = f"{name} was given vassals: {made}" if plan.lord_id else f"{name} was generated, with {made}"
    tx.note("domains", told, Link(Subject.DOMAIN, ids[0]), f"Seed {plan.wish.seed}")
    return ids[0]


def create_world(path: Path, plan: WorldPlan, progress: Progress | None = None, *, frontier: bool = False) -> Campaign:
    """A new campaign, whose one step is the world."""

    def fill(campaign: Campaign) -> None:
        with campaign.step("Generate the world", progress=progress) as tx:
            tx.change_settings(title=plan.name)
            build_plan(tx, plan)
            if frontier:
                set_options(tx, frontier=True)

    return Campaign.create(path, plan.wish.seed, fill, undoable=True)
