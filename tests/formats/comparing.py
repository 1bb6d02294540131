"""A later release may add to what an earlier one printed, and may change nothing else."""

import re

from tests.formats.recording import printed, recorded

CORRECTED = {
    "0001-mid-fight": (
        "/character/4/movement_ft",  # a centipede's sickness was only a word, and did not halve her speed
        "/roster sheet/12/equipment",  # 8 magic arrows were written as 8 quivers
    ),
}


def without_house_rules(value):
    """The first release guessed which house rules bore on a figure, and sometimes wrongly."""
    return value.split(". House rule. ")[0] if isinstance(value, str) else value


def without_details(cell):
    """The first release's sheets named a thing as the price list does, and said nothing of it in brackets."""
    listed = re.sub(r"“[^”]*?( [+-]\d)?” \[as ([^]]*)\]", r"\2\1", cell)
    return re.sub(r" \[[^]]*\]|[“”]", "", listed)


def differences(then, now, path=""):
    if path.endswith(("/equipment", "/proficiencies")) and isinstance(now, str):
        now = without_details(now)
    if path.endswith("/ruler") and then == "":  # its sheets left out a ruler who was only a name
        return
    if path.endswith("/attacks") and isinstance(now, list):  # the first release left out those of a monstrous form
        now = [each for each in now if not (isinstance(each, dict) and each.get("use", "").endswith("a round"))]
    if isinstance(then, dict) and isinstance(now, dict):
        if "proficiency_ranks" in now:  # the first release printed these as `proficiencies`, outside its manual
            now = now | {"proficiencies": now["proficiency_ranks"]}
        if "encumbrance_stone" in then and then["purse_gp"] < 0:  # the first release let a debtor carry coins
            then = then | {"encumbrance_stone": min(then["encumbrance_stone"], now["encumbrance_stone"])}
        for key, each in then.items():
            yield from differences(each, now.get(key, "(missing)"), f"{path}/{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for place, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{path}/{place}")
    elif without_house_rules(then) != without_house_rules(now):
        yield f"{path}: was {then!r}, is {now!r}"


def assert_it_prints_what_its_release_did(name, path):
    corrected = CORRECTED.get(name, ())
    found = differences(recorded(name), printed(path, path.parent))
    found = [each for each in found if each.partition(":")[0] not in corrected]
    assert not found, "\n".join([f"{len(found)} differences:", *found[:10]])
