"""Realms built to the book's Revenue by Realm Type table."""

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
    drafts, lieges = [], [""]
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
