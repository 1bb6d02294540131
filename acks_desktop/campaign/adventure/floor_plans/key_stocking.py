"""Putting in each room what a pasted key names, and saying whatever was changed, made up or left out."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from acks_desktop.campaign.adventure.floor_plans.keeping import rooms_on
from acks_desktop.campaign.adventure.world.rooms import columns_of, stock_of, stocker_for
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.magic.treasure.queries import magic_items
from acks_desktop.campaign.people.bestiary.actions import MonsterFields, add_own_monster
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.rules.bestiary.leaders import npc_block
from acks_desktop.rules.encounters.meetings import Meeting, so_many, together, with_hit_points, without_company
from acks_desktop.rules.encounters.wandering import TableResult
from acks_desktop.rules.floor_plans.contents import Mention, monsters_named
from acks_desktop.rules.floor_plans.keyed_traps import trap_named
from acks_desktop.rules.floor_plans.keys import KeyedRoom
from acks_desktop.rules.floor_plans.riches import Riches
from acks_desktop.rules.floor_plans.stat_lines import as_printed, with_its_spells
from acks_desktop.rules.treasure.hoards import gathered
from acks_desktop.rules.world.stocking import Stock
from acks_desktop.store.tables.world import Locale

_MOST_TOLD = 8  # of each kind
_CHANGED = "The key's figures were taken in place of the book's: {}."
_FOREIGN = "The key's figures seem to be for another game, so the book's were kept: {}."
_INVENTED = "These were added to your monsters in the Library, with no special abilities: {}."
_VAGUE_TRAP = "A trap may be meant, but what it does was not read, in room {}."
_PROMISED = "Money that is offered or asked for was not taken as treasure, in room {}."
_UNREAD = "This treasure was not understood: {}."
_NO_SPELLS = "These are not among the spells: {}."
_DOUBTFUL = "Add these yourself, if they are monsters: {}."


class _Stocking:
    def __init__(self, tx: Tx, locale_id: int, level: int) -> None:
        self._tx = tx
        self._stocker = stocker_for(tx, tx.get(Locale, locale_id), level)
        self._riches = Riches(magic_items(tx), self._stocker.cup, tx.book)
        self._monsters = bestiary(tx)
        self.remarks = defaultdict[str, list[str]](list)

    def fill(self, stock: Stock, number: int, words: str) -> bool:
        """Gives whether it named anything."""
        trap, is_clear = trap_named(words, self._tx.book)
        if is_clear and not stock.feature:
            stock.feature = trap
            stock.contents = "trap" if stock.contents == "empty" else stock.contents
        elif trap and not stock.feature:
            self.remarks[_VAGUE_TRAP].append(str(number))
        for each in monsters_named(words, self._monsters, self._tx.book):
            if met := self._meet(each):
                met = self._as_keyed(met, each, number)
                stock.meeting = together(stock.meeting, with_hit_points(met, each.figures.hp))
                stock.contents = "monster" if stock.contents == "empty" else stock.contents
            else:
                self.remarks[_DOUBTFUL].append(f"“{each.words[:60]}” in room {number}")
        bearers = Counter[str]()
        for member in stock.meeting.group.members if stock.meeting and stock.meeting.group else ():
            bearers[member.name] += member.number
        lots, promised = self._riches.keyed(words, bearers)
        stock.treasure = gathered(lots)
        while self._riches.doubts:
            self.remarks[_UNREAD].append(f"“{self._riches.doubts.pop(0)}…” in room {number}")
        if promised:
            self.remarks[_PROMISED].append(str(number))
        return bool(stock.meeting or lots or is_clear)

    def _meet(self, mention: Mention) -> Meeting | None:
        book = self._tx.book
        if not mention.is_sure:
            return None
        if mention.level:
            block = npc_block(mention.key, mention.level, book, mention.name)
            return so_many(block, mention.number.roll(self._stocker.cup))
        if not mention.key:
            return self._invent(mention)
        entry = TableResult(self._monsters[mention.key].name, mention.key, mention.number)
        return without_company(self._stocker.meet(entry))

    def _as_keyed(self, met: Meeting, mention: Mention, room: int) -> Meeting:
        assert met.group
        members = []
        changes = unknown = list[str]()
        for member in met.group.members:
            assert member.monster
            block, changes = as_printed(member.monster, mention.figures, self._tx.book)
            block, unknown = with_its_spells(block, mention.figures, self._tx.book)
            note = ", ".join(filter(None, ("asleep", member.note))) if mention.is_asleep else member.note
            members.append(replace(member, monster=block, note=note))
        for words in unknown:
            self.remarks[_NO_SPELLS].append(f"“{words[:60]}” in room {room}")
        if mention.figures.is_of_another_game:
            self.remarks[_FOREIGN].append(f"{met.title.lower()} in room {room}")
        if changes and not mention.level:
            self.remarks[_CHANGED].append(f"{met.title.lower()} in room {room} ({', '.join(changes)})")
        return replace(met, group=replace(met.group, members=tuple(members)))

    def _invent(self, mention: Mention) -> Meeting | None:
        line = mention.figures
        fields = MonsterFields(hit_dice=str(line.hit_dice), ac=line.ac or 0, morale=line.morale or 0)
        usual = self._tx.book.characters.load.speeds
        fields |= {"attacks": line.attacks, "land": line.speed or max(usual.values())}
        try:
            key = add_own_monster(self._tx, mention.name, **fields)
        except Refusal:  # as when a figure is out of range
            return None
        self._monsters = self._stocker.monsters = bestiary(self._tx)
        self.remarks[_INVENTED].append(mention.name)
        return self._stocker.meet(TableResult(mention.name, key, mention.number))


def stock_as_keyed(tx: Tx, locale_id: int, level: int, keyed: Sequence[KeyedRoom]) -> None:
    stocking = _Stocking(tx, locale_id, level)
    rooms = {room.number: room for room in rooms_on(tx, locale_id, level)}
    stocked = 0
    for number, name, words in keyed:
        room = rooms[number]
        if not (room.meeting or room.treasure or room.history):
            stock = stock_of(room)
            stocked += stocking.fill(stock, number, " ".join((words or name).split()))
            room.sqlmodel_update(columns_of(tx, stock))
    if stocked:
        where = "under Key, against what the Journal lists" if stocking.remarks else "under Key"
        tx.warn(f"Its monsters, treasure and traps were put in {count(stocked, 'room')}. Check them {where}.")
    if stocking.remarks:
        _tell(tx, tx.get(Locale, locale_id), stocking.remarks)


def _tell(tx: Tx, locale: Locale, remarks: Mapping[str, Sequence[str]]) -> None:
    """The doubts come first, and the Journal has everything."""
    whole = "\n".join(words.format(", ".join(found)) for words, found in remarks.items())
    tx.note("map", f"To check in the key of {locale.name}", Link(Subject.DUNGEON, locale.id), whole)
    for words, found in sorted(remarks.items(), key=lambda remark: remark[0] in (_CHANGED, _INVENTED)):
        more = f", and {len(found) - _MOST_TOLD} more" if len(found) > _MOST_TOLD else ""
        tx.warn(words.format(", ".join(found[:_MOST_TOLD]) + more))
