"""A spoilt file is refused by name, or leaves a sound campaign."""

import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from acks_desktop.campaign.base.topics import topics
from acks_desktop.campaign.reference.sheets import printed_sheets
from acks_desktop.core.errors import Refusal
from acks_desktop.exchange.characters import export_characters, import_characters, is_character_file
from acks_desktop.exchange.maps.formats import read_source
from acks_desktop.exchange.maps.importing import import_map
from acks_desktop.exchange.recognising import what_is
from acks_desktop.exchange.sheets.exporting import domain_records, roster_records
from acks_desktop.exchange.sheets.importing import import_source
from acks_desktop.exchange.source import Source
from tests.exchange import files
from tests.exchange.mangling import mangled
from tests.support import character

ROSTER = (
    "name,class,level,hp,equipment,spells,age,employer\n"
    'Ada,Mage,5,9/12,"2x Torch, Wand of Fear (7 charges), 20 gp",Sleep; Moths [level 2],40,Odo\n'
)
DOMAINS = (
    "name,people,size (sq mi),hex,towns,troops,debts\n"
    'Ashby,2500,64,0101,"Brill (200 families, hex 0101)",60 bowmen [wage 9 gp],500 gp at 3%\n'
)
SOUND = {
    "roster": ("roster", ROSTER, str.encode),
    "domains": ("domains", DOMAINS, str.encode),
    "ods": ("domains", files.ods_xml([["name", "families", "land"], ["Ashby", 480, 4.5]]), files.ods),
    "stat lines": ("roster", files.STAT_LINES, str.encode),
    "Foundry actors": ("roster", json.dumps(files.FOUNDRY), str.encode),
    "Foundry equipment": ("roster", json.dumps(files.FOUNDRY_GOODS[1:4]), str.encode),
    "character file": ("roster", None, str.encode),
    "prose key": ("map", files.PROSE_KEY, str.encode),
    "axial key": ("map", "q,r,terrain,settlement\n0,0,hills,Eelby\n1,-1,forest,\n", str.encode),
    "Hex Kit": ("map", files.hex_kit("Mountain", "Ocean"), str.encode),
}


@pytest.fixture(scope="module")
def character_file(empty_campaign, tmp_path_factory):
    path = tmp_path_factory.mktemp("characters") / "Ada.json"
    with empty_campaign.step("Export", rehearsal=True) as tx:
        import_source(tx, "roster", Source.of_text(ROSTER))
        export_characters(tx, [character(tx, "Ada").id], path)
    return json.dumps(json.loads(path.read_text(encoding="utf-8")))


def bring(tx, importer, source):
    if importer == "map":
        import_map(tx, read_source(source))
    elif is_character_file(source):
        import_characters(tx, source)
    else:
        import_source(tx, importer, source)


@pytest.mark.parametrize("kind", SOUND)
@settings(
    max_examples=25,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(data=st.data())
def test_a_mangled_file_is_refused_by_name_or_leaves_a_sound_campaign(empty_campaign, character_file, kind, data):
    importer, text, save = SOUND[kind]
    source = Source("source", data.draw(mangled(text or character_file, save)))
    with suppress(Refusal):
        what_is(source)
    with empty_campaign.step("Import", rehearsal=True) as tx:
        try:
            bring(tx, importer, source)
        except Refusal as refusal:
            assert str(refusal).startswith("source")
            return
        assert not [problem for topic in topics() for invariant in topic.invariants() for problem in invariant(tx)]
        domain_records(tx)
        printed_sheets(tx, list(roster_records(tx)))
