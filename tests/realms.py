"""Realms built to the book's Revenue by Realm Type table."""

from acks_desktop.campaign.land.domains.actions import add_domains, appoint_rulers
from acks_desktop.campaign.land.domains.realm_actions import add_bond
from acks_desktop.campaign.land.domains.stronghold_actions import begin_works, draw_plan, raise_troops
from acks_desktop.campaign.land.domains.town_actions import add_towns
from acks_desktop.campaign.people.roster.actions import add_characters

# Families and stronghold value, from a barony up to an empire.
TIERS = (
    (160, 22_500),
    (320, 45_000),
    (780, 70_000),
    (1500, 115_000),
    (7500, 360_000),
    (12_500, 480_000),
    (12_500, 720_000),
)


def realm(tiers, vassals):
    """Drafts for `add_domains`, the sovereign first. Seven tiers of six make 55,987."""
    drafts = []
    lieges = [""]
    for families, stronghold in TIERS[:tiers][::-1]:
        first = len(drafts)
        for liege in lieges:
            for _ in range(vassals if liege else 1):
                drafts.append(
                    {
                        "name": f"Domain {len(drafts)}",
                        "liege": liege,
                        "families": families,
                        "stronghold": stronghold * 100,
                    }
                )
        lieges = [draft["name"] for draft in drafts[first:]]
    return drafts


def lived_in(tx, drafts):
    """With every rule at work: unlike land and orders, a town for each count or better, and 43 named rulers.

    Half of the domains are in the background. Six rulers are players, who build, keep troops and owe duties.
    """
    unlike = [
        {"land_rate": 300 + number * 100 % 700, "tax_rate": 200 + 100 * (number % 11 == 0), "followed": number % 2 == 0}
        | {"adventuring": number % 13 == 0, "investment": 1000_00 * (number % 97 == 0)}
        for number in range(len(drafts))
    ]
    ids = add_domains(tx, [draft | more for draft, more in zip(drafts, unlike, strict=True)])
    great = [(row, draft) for row, draft in zip(ids, drafts, strict=True) if draft["families"] >= TIERS[2][0]]
    add_towns(
        tx, [{"domain_id": row, "name": f"Town {row}", "families": draft["families"] // 3} for row, draft in great]
    )
    people = [
        {
            "name": f"Ruler {number}",
            "class_key": "fighter",
            "level": 9,
            "player": "Player" * (number in range(2, 14, 2)),
        }
        for number in range(43)
    ]
    appoint_rulers(tx, dict(zip(ids, add_characters(tx, people), strict=False)))
    for row in ids[2:14:2]:
        begin_works(tx, draw_plan(tx, row, "A new keep", parts={"keep": 2}))
        raise_troops(tx, row, "heavy_infantry", 200)
        add_bond(tx, row, "tax")
    return ids
