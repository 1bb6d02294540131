"""Every released command, flag, JSON field and sheet column still works. More may be added."""

import csv
import json

import pytest

from tests.formats.comparing import differences
from tests.formats.recording import FOLDER, fields_printed, recorded, run, sheet, usage

RELEASES = {path.stem: json.loads(path.read_text()) for path in FOLDER.glob("commands-*.json")}


@pytest.mark.parametrize("release", RELEASES)
def test_every_released_command_accepts_what_it_did_and_needs_no_more(release):
    now = usage()
    for command, released in RELEASES[release]["usage"].items():
        accepted = {spelling: set(traits.split("; ")) for spelling, traits in now[command].items()}
        for spelling, traits in released.items():
            assert set(traits.split("; ")) <= accepted.pop(spelling), (command, spelling)
        assert all("optional" in traits for traits in accepted.values()), command


@pytest.mark.parametrize("release", RELEASES)
def test_every_released_json_field_is_still_printed(release, tmp_path, qapp):
    released = RELEASES[release]["fields"]
    now = fields_printed(released, tmp_path)
    # The first release printed these as `proficiencies`, outside its manual.
    now["character a.acks"] = [each.replace("proficiency_ranks", "proficiencies") for each in now["character a.acks"]]
    assert {use: lost for use, fields in released.items() if (lost := set(fields) - set(now[use]))} == {}


def by_name(rows):
    return {row["name"]: row for row in rows}


def test_sheets_exported_by_the_first_release_are_imported_column_for_column(empty_file, tmp_path):
    run("house-rules", "add", empty_file, FOLDER / "pack-1.toml")
    for kind in ("roster", "domains"):
        rows = recorded("0001-played")[f"{kind} sheet"]
        with (tmp_path / "released.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
        run("import", kind, empty_file, tmp_path / "released.csv")
        assert list(differences(by_name(rows), by_name(sheet(kind, empty_file, tmp_path)))) == []
