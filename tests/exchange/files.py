"""Small files in other tools' formats, written from the notes on each format."""

import base64
import gzip
import io
import json
import struct
import zipfile
import zlib

import openpyxl

TEXT_MAPPER = """\
# The Fenmarch
0101 dark-green fir-forest "Owlwood" 30
0102 light-green hill keep "Crowhold"
0103 water
0201 grey swamp hydra
0202 light-soil town "Fenby"
0203 white mountains
0301 green forest-hill
0302 sand
0303 ocean
0101-0302 river "Slow Water"
0102-0202 road
include gnomeyland.txt
"""

HEX_KEY = """\
Hex,Terrain,Feature,Description
0101,Wooded hills,Ruined abbey,"Bells at dusk, see [[0202]]."
0102,Marsh,,Leeches.
0102,,,A sunken boat.
0202,Chalk Downs,The Long Man,
0301,Shimmer,,
"""

DOMAINS = """\
name,liege,classification,hexes,families,land,tax,garrison,stronghold,morale,treasury
Ashby,,borderlands,3,600,7,2,3,70000,1,8250.5
Birch End,Ashby,wilderness,1,90,4.5,3,4,30000,-2,0
"""

ROSTER = """\
name,class,level,str,int,wis,dex,con,cha,hp,employer,proficiencies,equipment,gold
Pip,Thief,1,9,11,8,16,12,13,4,Zoë,,Dagger; Glass eye,3.25
Zoë,Fighter,3,16,9,10,12,14,11,18,,Alertness; Riding,Sword,"1,250"
"""


STAT_LINES = """\
Marcus, 5th level fighter: AC 7, hp 31, Str 16, Int 9, Wis 10, Dex 12, Con 13, Cha 11; AL L; plate, shield, sword +1.

Hilda - L7 Cleric, HP 30/38

Bog Horror: AC 5; HD 6+2**; #AT 2 claws, 1 bite; Dmg 1d6/1d6/2d8; MV 90' (30'), swim 120'; SV F6; ML +1; AL C; XP 980; it regenerates
"""  # noqa: E501

PROSE_KEY = """\
# The Downs

## Hex 0101 - Old Tower
- **Terrain:** hills

Jackdaws nest here.

## Hex 0102
Forest. A hermit keeps bees by the lake.
"""


def foundry_item(name, kind="item", **data):
    return {"name": name, "type": kind, "data": data}


FOUNDRY = [
    {
        "name": "Ysolde",
        "type": "character",
        "data": {
            "details": {"class": "Magic-User", "level": "3", "xp": {"value": 5200}, "alignment": "Neutral"},
            "hp": {"value": 5, "max": 9},
            "scores": {"int": {"value": 16}, "dex": {"value": 13}},
        },
        "items": [
            foundry_item("Staff, 1H", "weapon"),
            foundry_item("Staff, 2H", "weapon"),
            foundry_item("Gold", quantity={"value": 40}),
            foundry_item("Sleep", "spell", lvl=1),
            foundry_item("Alchemy", "ability"),
        ],
    },
    {
        "name": "Marsh Strider",
        "type": "monster",
        "data": {"hp": {"hd": "4d8+1"}, "aac": {"value": 3}, "ac": {"value": 9}, "details": {"morale": "NA"}},
        "items": [foundry_item("Kick", "weapon", damage="1d8", counter={"max": 2})],
    },
]
FOUNDRY_GOODS = [
    foundry_item("Sword, 2H", "weapon", damage="1d8", cost=99),
    foundry_item("Bec, 1H", "weapon", damage="1d6", cost=7, weight=166.6),
    foundry_item("Bec, 2H", "weapon", damage="1d8", cost=7, weight=166.6),
    foundry_item("Brigandine", "armor", aac={"value": 3}, cost=35, weight=3000),
    foundry_item("Anvil", cost="2.5", weight=8000),
]


def hex_kit(*folders):
    """One row of hexes, of which the first has a label and a note."""
    told = [{"label": {"text": "Eelby", "visible": True}, "data": "Traps."}, *({} for _ in folders[1:])]
    tiles = [{"source": f"Set:/HK - {folder}/1.png"} for folder in folders]
    return json.dumps({"width": len(tiles), "height": 1, "infoLayer": told, "layers": [{"tiles": tiles}]})


def ods_xml(rows):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = (
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("office", "table", "text")
    )
    return (
        f"<office:document-content {' '.join(spaces)}><office:body><office:spreadsheet>"
        f'<table:table table:name="One">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )


def ods(xml):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", xml)
    return saved.getvalue()


def workbook(*sheets, formats=None):
    book = openpyxl.Workbook()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Page {index + 1}") if index else book.active
        for row in rows:
            sheet.append(row)
    for cell, style in (formats or {}).items():
        book.active[cell].number_format = style
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def zipped(xml):
    return gzip.compress(("\ufeff" + xml).encode("utf-16-be"), 1, mtime=0)


def tiles(columns, level="WORLD"):
    """A hex is a terrain's index, or its whole record."""
    records = ([each if isinstance(each, str) else f"{each}\t1\t0\t0\t0\tZ" for each in column] for column in columns)
    rows = "".join("<tilerow>\n" + "\n".join(column) + "\n</tilerow>\n" for column in records)
    return f'<tiles viewLevel="{level}" tilesWide="{len(columns)}" tilesHigh="{len(columns[0])}">\n{rows}</tiles>\n'


def feature(kind, x, y, name="", level="WORLD", secret="false", secret_label="false", more=""):
    at = f'<location viewLevel="{level}" x="{x}" y="{y}"/>'
    label = f'<label isGMOnly="{secret_label}">{at}{name}</label>'
    return f'<features><feature type="{kind}" isGMOnly="{secret}" {more}>{at}{label}</feature></features>\n'


def shape(tags, *points, kind="Path", secret="false"):
    listed = "".join(each if isinstance(each, str) else f'<p x="{each[0]}" y="{each[1]}"/>' for each in points)
    head = f'type="{kind}" tags="{tags}" isGMOnly="{secret}" currentShapeViewLevel="WORLD"'
    return f"<shapes><shape {head}>{listed}</shape></shapes>\n"


def worldographer(body="", columns=None, lie="COLUMNS", year=2025, first=(0, 0), numbers='numberSeparator="."'):
    """Unless `columns` says otherwise, 4 by 3 hexes of farmland, with woods at (0, 0) and sea at (3, 2)."""
    prefix, release = ("Classic/", 'release="2025" schema="1.06"') if year == 2025 else ("", "")
    names = ["Blank\t1", f"{prefix}Flat Forest Deciduous\t0", f"{prefix}Flat Farmland\t2", f"{prefix}Water Sea\t3"]
    listed = "\t".join([*names, f"{prefix}Underdark Open\t4"])
    return (
        f"<?xml version='{'1.1' if year == 2025 else '1.0'}' encoding='utf-16'?>\n"
        f'<map type="WORLD" {release} hexOrientation="{lie}" mapProjection="FLAT">\n'
        f'<gridandnumbering numberFirstCol="{first[0]}" numberFirstRow="{first[1]}" {numbers}/>\n'
        f"<terrainmap>{listed}</terrainmap>\n"
        f"{tiles(columns or [[0, 2, 2], [2, 2, 2], [2, 2, 2], [2, 2, 3]])}{body}</map>\n"
    )


def hexographer(names=("Hills", "Ocean", "Kelp Forest", "Forested Hills", "Moor", "Blank"), size=(3, 2), tail=""):
    records = "".join(name if "\t" in name else f"{name}\televation:1\thasfeatures:0\n" for name in names)
    return (
        f"{size[0]},{size[1]},48x42,id:7,truecolumns Hexographer version 1.80.6\n"
        "show/hide\ttrue\nterrain_template\tCastle\tSettlement\nmap-key\nend-map-key\n"
        f"hexes\tArial\t25\t0\t-1\tCol Row\tBottom\t0\t.\t0\t0\n{records}{tail}"
    )


def hexographer_line(tags, *points):
    return "\t".join(["Line", tags, "creationstyle:BASIC", "style:0", "hashinvert:false", "-1", "9.5", *points]) + "\n"


TILES = """\
<tile id="0" type="Grass"/><tile id="1" class="SnowMountain"/>
<tile id="2"><properties><property name="type" value="moutain"/></properties></tile>
<tile id="3"><image source="art/deep_ocean_02.png"/></tile><tile id="4" type="Castle"/>
"""


def layer(gids, encoding="csv", name="Ground", more=""):
    packed = struct.pack(f"<{len(gids)}I", *gids)
    if encoding == "csv":
        data = f'<data encoding="csv">\n{",".join(map(str, gids))}\n</data>'
    elif encoding == "xml":
        data = "<data>" + "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids) + "</data>"
    else:
        packed = {"zlib": zlib.compress, "gzip": lambda raw: gzip.compress(raw, mtime=0)}.get(encoding, bytes)(packed)
        packing = "" if encoding == "base64" else f'compression="{encoding}"'
        data = f'<data encoding="base64" {packing}>\n {base64.b64encode(packed).decode()}\n</data>'
    return f'<layer name="{name}" {more}>{data}</layer>\n'


def tiled(body=None, size=(3, 2), axis="x", index="odd", tileset=None, lie="hexagonal", more=""):
    """Tiles are 40 pixels square with sides of 20, so the staggered lines are 30 apart."""
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map orientation="{lie}" width="{size[0]}" height="{size[1]}" tilewidth="40" tileheight="40" '
        f'hexsidelength="20" staggeraxis="{axis}" staggerindex="{index}" {more}>\n'
        + (tileset or f'<tileset firstgid="1">{TILES}</tileset>\n')
        + (body or layer([1, 2, 3, 4, 0, 9]))
        + "</map>\n"
    )
