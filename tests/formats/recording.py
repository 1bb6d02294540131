"""What a release prints, for later ones to be held to. Nothing that it has written may be changed afterwards.

    python -m tests.formats.recording commands OUT.json          the commands, flags and JSON fields
    python -m tests.formats.recording rules OUT.json.xz          the keys that a house rule can name
    python -m tests.formats.recording CAMPAIGN OUT.json.xz       a campaign's lists, sheets and closed months

Run it with ACKS_DESKTOP_HOME set to a scratch folder.
"""

import csv
import json
import lzma
import shlex
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from click.testing import CliRunner

from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.land.domains.statements import closed_ledger
from acks_desktop.cli import acks
from acks_desktop.core.overlay import dotted, everything_in
from acks_desktop.rules.house_rules.guide import guide
from acks_desktop.rules.rulebook import standard_rulebook

FOLDER = Path(__file__).parent
PROSE = "…"
HEX_KEY = "hex,terrain,feature,name,description,notes,secret\n0101,forest,ruin,Old Hall,Roofless,Haunted,no\n0102,zzz\n"
# In order, in a folder that has the played campaigns of format 1 as a.acks and q.acks.
USES = """
new new.acks --seed 1 --system acks
check a.acks
list domains a.acks
list characters a.acks
list characters q.acks
list projects a.acks
statement a.acks
character a.acks
export domains a.acks -o domains.xlsx
export roster a.acks -o roster.csv
export sheet a.acks Saelith -o sheet.pdf --paper a4 --layout cards --judge --no-portraits
export sheet q.acks -o heroes.pdf
export report a.acks Ashby -o report.pdf --paper letter --player
export map a.acks -o map.txt --player
export packet a.acks Tomasz -o packet.pdf --months 1 --no-map
import roster new.acks roster.csv
import domains new.acks domains.xlsx
import map new.acks key.csv --name Key --miles 6 --grid odd-rows
house-rules list a.acks
house-rules export a.acks -o ours.toml --name Ours
house-rules add new.acks ours.toml
house-rules remove new.acks Ours
advance new.acks --months 1
undo new.acks
redo new.acks
backup new.acks
backups new.acks
restore new.acks -o restored.acks --number 1
generate world world.acks --realm barony --seed 7 --no-region
rules classes
rules proficiencies
rules spells
rules equipment
rules monsters
rules magic-items
rules merchandise
roll 3d6+1 --seed 1
treasure R --count 20 --seed 1 --special
quote spell --caster-level 9 --spell-level 3 --int 16 --engineering 1 --library 10000 --new
quote item --caster-level 9 --spell-level 3 --use charged --charges 10 --workshop 10000 --formula --precious 1000
quote hijink stealing --class thief --level 4 --goods silk --morale 1 --extra 1 --elven
qualities test --quality 12 --difficulty 2 --armour-penalty 1 --die 9
"""


def run(*arguments):
    result = CliRunner().invoke(acks, [*map(str, arguments), "--json"], catch_exceptions=False)
    assert result.exit_code == 0, (arguments, result.output)
    return json.loads(result.stdout)


def unpack(packed, path):
    path.write_bytes(lzma.decompress(packed.read_bytes()))
    return path


def recorded(name):
    return json.loads(lzma.decompress((FOLDER / f"{name}.json.xz").read_bytes()))


def usage(command=acks, name="acks"):
    """What each command accepts: its arguments by place, and its options by each spelling."""
    context = click.Context(command)
    if isinstance(command, click.Group):
        parts = [usage(command.get_command(context, word), f"{name} {word}") for word in command.list_commands(context)]
        return {inner: accepted for part in parts for inner, accepted in part.items()}
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    options = [each for each in command.params if isinstance(each, click.Option)]
    accepted = {f"argument {place}": each for place, each in enumerate(arguments, 1)}
    accepted |= {spelling: each for each in options for spelling in (*each.opts, *each.secondary_opts)}
    return {name: {spelling: _traits(each) for spelling, each in accepted.items()}}


def _traits(parameter):
    traits = ["a flag" if getattr(parameter, "is_flag", False) else f"takes {parameter.nargs}"]
    if not parameter.required:
        traits.append("optional")
    if parameter.multiple:
        traits.append("repeats")
    return "; ".join([*traits, *(f"={choice}" for choice in getattr(parameter.type, "choices", ()))])


def fields_of(value, path=""):
    """Each field with the kind of its value, as in `[].lines[].gp number`."""
    if isinstance(value, dict):
        return {field for key, each in value.items() for field in fields_of(each, f"{path}.{key}")}
    if isinstance(value, list):
        return {f"{path} list"}.union(*(fields_of(each, f"{path}[]") for each in value))
    if value is None:
        return {path}
    return {path, f"{path} " + {str: "text", bool: "flag"}.get(type(value), "number")}


def fields_printed(uses, folder):
    unpack(FOLDER / "0001-played.acks.xz", folder / "a.acks")
    unpack(FOLDER / "0001-heroes.acks.xz", folder / "q.acks")
    (folder / "key.csv").write_text(HEX_KEY)
    with chdir(folder):
        return {use: sorted(fields_of(run(*shlex.split(use)))) for use in uses}


def rules():
    """Every single value in the book, by its key. Prose is free to be reworded, so it is left out."""
    book = standard_rulebook()
    return {
        dotted(key): PROSE if isinstance(value, str) and value.count(" ") > 3 else value
        for table in guide().tables
        for key, value in everything_in(book.table(table), (table,))
        if not isinstance(value, dict | list)
    }


def sheet(kind, path, folder):
    run("export", kind, path, "-o", folder / f"{kind}.csv")
    with (folder / f"{kind}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def _explained(line):
    shown = [line.label, line.text, line.why, line.rule, line.by_the_book, line.reason]
    return {"line": shown, "parts": [_explained(part) for part in line.parts]}


def closed_months(view):
    """Every line of every closed month, with all that the Why panel says of it but its house rules."""
    statements = view.rows(
        "SELECT month, domain_id, name FROM statement JOIN domain ON domain.id = domain_id ORDER BY month, domain_id"
    )
    return {
        f"{month} {name}": [_explained(line) for line in closed_ledger(view, domain_id, month).in_full()]
        for month, domain_id, name in statements
    }


def printed(path, folder):
    with Campaign.open(path) as campaign, campaign.read() as view:
        if campaign.system != "acks":
            return {"list characters": run("list", "characters", path)}
        found = {"closed months": closed_months(view)}
    for command in ("list domains", "list characters", "list projects", "statement", "character"):
        found[command] = run(*command.split(), path)
    found["house rules"] = [[each["value"], each["pack"]] for each in run("house-rules", "list", path)]
    return found | {f"{kind} sheet": sheet(kind, path, folder) for kind in ("domains", "roster")}


def _record(what, folder):
    if what == "commands":
        return {"usage": usage(), "fields": fields_printed(USES.strip().splitlines(), folder)}
    if what == "rules":
        return rules()
    return printed(unpack(Path(what), folder / "played.acks"), folder)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        text = json.dumps(_record(sys.argv[1], Path(scratch)), indent=0).encode()
    Path(sys.argv[2]).write_bytes(lzma.compress(text) if sys.argv[2].endswith(".xz") else text + b"\n")
