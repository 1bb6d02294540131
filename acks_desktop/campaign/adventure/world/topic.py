"""What generated worlds add to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.searches import Search, Standing, name_in
from acks_desktop.campaign.base.topic import (
    Invariant,
    Reaction,
    Topic,
    before_removing,
    on,
)


class World(Topic):
    def invariants(self) -> Sequence[Invariant]:
        from acks_desktop.campaign.adventure.world.invariants import INVARIANTS

        return INVARIANTS

    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.adventure.world.memory import follow_hoard, forget_hoard
        from acks_desktop.campaign.adventure.world.reactions import keep_on_map
        from acks_desktop.campaign.magic.treasure.actions import HoardChanged
        from acks_desktop.campaign.records.maps.happenings import MapCropped
        from acks_desktop.store.tables.treasure import Hoard

        return [on(MapCropped, keep_on_map), on(HoardChanged, follow_hoard), before_removing(Hoard, forget_hoard)]

    def searches(self) -> Sequence[Search]:
        dungeon = Search(
            "Dungeon",
            Subject.DUNGEON,
            "locale",
            "form",
            only="kind IN ('dungeon', 'great')",
            standing=Standing.FOREMOST,
        )
        lair = dungeon._replace(kind="Lair", only="kind = 'lair'")
        room = Search(
            "Room",
            Subject.ROOM,
            "room",
            f"'level ' || level || ' of ' || {name_in('locale', 'locale_id')}",
            name="iif(name = '', 'Room ' || number, name)",
            standing=Standing.MINOR,
        )
        ruler = Search(
            "Ruler",
            Subject.DOMAIN,
            "notable",
            name_in("domain", "domain_id", "of "),
            target="domain_id",
            only="+domain_id AND +character_id IS NULL",
            standing=Standing.MINOR,
        )
        notable = ruler._replace(
            kind="Notable",
            subject=Subject.REGION,
            about=f"role || {name_in('locale', 'locale_id', ' in ')}",
            target="locale_id",
            only="locale_id > 0 AND +character_id IS NULL",
        )
        texts = [dungeon.in_text("description"), lair.in_text("description"), room.in_text("notes")]
        return [dungeon, lair, ruler, notable, room, *texts]


TOPIC = World()
