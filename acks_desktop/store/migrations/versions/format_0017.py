"""Wars, armies, battles, sieges and the frontier."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.create_table(
        "army",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=True),
        sa.Column("commander_id", sa.Integer(), nullable=True),
        sa.Column("lair_id", sa.Integer(), nullable=True),
        sa.Column("map_id", sa.Integer(), nullable=True),
        sa.Column("col", sa.Integer(), nullable=True),
        sa.Column("row", sa.Integer(), nullable=True),
        sa.Column("is_abroad", sa.Boolean(), nullable=False),
        sa.Column("fed_until", sa.Integer(), nullable=True),
        sa.Column("hungry_weeks", sa.Integer(), nullable=False),
        sa.Column("morale", sa.Integer(), nullable=False),
        sa.Column("engines", sa.JSON(), nullable=False),
        sa.Column("loot", sa.Integer(), nullable=False),
        sa.Column("secret", sa.Boolean(), nullable=False),
        sa.CheckConstraint("kind IN ('host', 'garrison', 'bandits', 'monsters')", name=op.f("ck_army_kind")),
        sa.CheckConstraint("loot >= 0", name=op.f("ck_army_loot")),
        sa.ForeignKeyConstraint(["commander_id"], ["character.id"], name=op.f("fk_army_commander_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_army_domain_id")),
        sa.ForeignKeyConstraint(["lair_id"], ["locale.id"], name=op.f("fk_army_lair_id")),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_army_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("army", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_army_commander_id"), ["commander_id"], unique=True)
        batch_op.create_index(batch_op.f("ix_army_domain_id"), ["domain_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_army_lair_id"), ["lair_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_army_map_id"), ["map_id"], unique=False)

    op.create_table(
        "battle",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("sides", sa.JSON(), nullable=False),
        sa.Column("sighting", sa.String(), nullable=False),
        sa.Column("frontage", sa.Integer(), nullable=False),
        sa.Column("cover", sa.Integer(), nullable=False),
        sa.Column("is_assault", sa.Boolean(), nullable=False),
        sa.Column("state", sa.JSON(), nullable=False),
        sa.Column("heartened", sa.JSON(), nullable=False),
        sa.Column("fight_id", sa.Integer(), nullable=True),
        sa.Column("account", sa.String(), nullable=False),
        sa.Column("is_over", sa.Boolean(), nullable=False),
        sa.Column("winner", sa.Integer(), nullable=True),
        sa.CheckConstraint("frontage > 0", name=op.f("ck_battle_frontage")),
        sa.ForeignKeyConstraint(["fight_id"], ["fight.id"], name=op.f("fk_battle_fight_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("battle", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_battle_fight_id"), ["fight_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_battle_is_over"), ["is_over"], unique=False)

    op.create_table(
        "captives",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("purse_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("men", sa.Integer(), nullable=False),
        sa.Column("origin", sa.String(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=True),
        sa.Column("employer_id", sa.Integer(), nullable=True),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("race", sa.String(), nullable=False),
        sa.Column("wage", sa.Integer(), nullable=False),
        sa.CheckConstraint("men > 0", name=op.f("ck_captives_men")),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_captives_domain_id")),
        sa.ForeignKeyConstraint(["employer_id"], ["character.id"], name=op.f("fk_captives_employer_id")),
        sa.ForeignKeyConstraint(["purse_id"], ["purse.id"], name=op.f("fk_captives_purse_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("captives", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_captives_domain_id"), ["domain_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_captives_employer_id"), ["employer_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_captives_purse_id"), ["purse_id"], unique=False)

    op.create_table(
        "war",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("attacker_id", sa.Integer(), nullable=False),
        sa.Column("defender_id", sa.Integer(), nullable=False),
        sa.Column("since_day", sa.Integer(), nullable=False),
        sa.CheckConstraint("attacker_id != defender_id", name=op.f("ck_war_sides")),
        sa.ForeignKeyConstraint(["attacker_id"], ["domain.id"], name=op.f("fk_war_attacker_id")),
        sa.ForeignKeyConstraint(["defender_id"], ["domain.id"], name=op.f("fk_war_defender_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("attacker_id", "defender_id", name=op.f("uq_war_attacker_id_defender_id")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("war", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_war_attacker_id"), ["attacker_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_war_defender_id"), ["defender_id"], unique=False)

    op.create_table(
        "absence",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("origin", sa.String(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=True),
        sa.Column("hireling_id", sa.Integer(), nullable=True),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("men", sa.Integer(), nullable=False),
        sa.Column("wage", sa.Integer(), nullable=False),
        sa.Column("until_day", sa.Integer(), nullable=False),
        sa.CheckConstraint("men > 0", name=op.f("ck_absence_men")),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_absence_domain_id")),
        sa.ForeignKeyConstraint(["hireling_id"], ["hireling.id"], name=op.f("fk_absence_hireling_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("absence", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_absence_domain_id"), ["domain_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_absence_hireling_id"), ["hireling_id"], unique=False)

    op.create_table(
        "incident",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=False),
        sa.Column("army_id", sa.Integer(), nullable=True),
        sa.Column("event", sa.String(), nullable=False),
        sa.Column("will_settle", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["army_id"], ["army.id"], name=op.f("fk_incident_army_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_incident_domain_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("incident", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_incident_army_id"), ["army_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_incident_domain_id"), ["domain_id"], unique=False)

    op.create_table(
        "marchstep",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=False),
        sa.Column("col", sa.Integer(), nullable=False),
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("army_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["army_id"], ["army.id"], name=op.f("fk_marchstep_army_id")),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_marchstep_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("marchstep", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_marchstep_army_id"), ["army_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_marchstep_day"), ["day"], unique=False)
        batch_op.create_index(batch_op.f("ix_marchstep_map_id"), ["map_id"], unique=False)

    op.create_table(
        "siege",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("army_id", sa.Integer(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=False),
        sa.Column("since_day", sa.Integer(), nullable=False),
        sa.Column("next_day", sa.Integer(), nullable=True),
        sa.Column("walls", sa.Integer(), nullable=False),
        sa.Column("damage", sa.Integer(), nullable=False),
        sa.Column("stores", sa.Integer(), nullable=False),
        sa.Column("starved_weeks", sa.Integer(), nullable=False),
        sa.CheckConstraint("damage BETWEEN 0 AND walls", name=op.f("ck_siege_walls")),
        sa.CheckConstraint("stores >= 0", name=op.f("ck_siege_stores")),
        sa.ForeignKeyConstraint(["army_id"], ["army.id"], name=op.f("fk_siege_army_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_siege_domain_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("siege", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_siege_army_id"), ["army_id"], unique=True)
        batch_op.create_index(batch_op.f("ix_siege_domain_id"), ["domain_id"], unique=True)

    op.create_table(
        "unit",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("army_id", sa.Integer(), nullable=False),
        sa.Column("origin", sa.String(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=True),
        sa.Column("hireling_id", sa.Integer(), nullable=True),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("race", sa.String(), nullable=False),
        sa.Column("block", sa.JSON(), nullable=False),
        sa.Column("men", sa.Integer(), nullable=False),
        sa.Column("wage", sa.Integer(), nullable=False),
        sa.Column("wounded", sa.Integer(), nullable=False),
        sa.Column("healed_day", sa.Integer(), nullable=False),
        sa.Column("joins_day", sa.Integer(), nullable=False),
        sa.CheckConstraint(
            "origin IN ('hired', 'garrison', 'realm', 'levy', 'bandit', 'wild')", name=op.f("ck_unit_origin")
        ),
        sa.CheckConstraint("(hireling_id IS NULL) = (men > 0) AND wounded >= 0", name=op.f("ck_unit_men")),
        sa.ForeignKeyConstraint(["army_id"], ["army.id"], name=op.f("fk_unit_army_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_unit_domain_id")),
        sa.ForeignKeyConstraint(["hireling_id"], ["hireling.id"], name=op.f("fk_unit_hireling_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("unit", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_unit_army_id"), ["army_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_unit_domain_id"), ["domain_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_unit_hireling_id"), ["hireling_id"], unique=True)

    op.create_table(
        "battleunit",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("battle_id", sa.Integer(), nullable=False),
        sa.Column("side", sa.Integer(), nullable=False),
        sa.Column("army_id", sa.Integer(), nullable=True),
        sa.Column("unit_id", sa.Integer(), nullable=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("block", sa.JSON(), nullable=False),
        sa.Column("are_archers", sa.Boolean(), nullable=False),
        sa.Column("are_mounted", sa.Boolean(), nullable=False),
        sa.Column("men", sa.Integer(), nullable=False),
        sa.Column("facing_heroes", sa.Integer(), nullable=False),
        sa.Column("slain_by_heroes", sa.Integer(), nullable=False),
        sa.Column("dead", sa.Integer(), nullable=False),
        sa.Column("wounded", sa.Integer(), nullable=False),
        sa.Column("taken", sa.Integer(), nullable=False),
        sa.CheckConstraint(
            "min(dead, wounded, taken) >= 0 AND dead + wounded + taken <= men", name=op.f("ck_battleunit_losses")
        ),
        sa.ForeignKeyConstraint(["army_id"], ["army.id"], name=op.f("fk_battleunit_army_id")),
        sa.ForeignKeyConstraint(["battle_id"], ["battle.id"], name=op.f("fk_battleunit_battle_id")),
        sa.ForeignKeyConstraint(["unit_id"], ["unit.id"], name=op.f("fk_battleunit_unit_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("battleunit", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_battleunit_army_id"), ["army_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_battleunit_battle_id"), ["battle_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_battleunit_unit_id"), ["unit_id"], unique=False)

    with op.batch_alter_table("furtheroptions", schema=None) as batch_op:
        batch_op.add_column(sa.Column("frontier", sa.Boolean(), nullable=False, server_default=sa.false()))
