"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "booking",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("book", sa.String(), nullable=False),
        sa.Column("owner_id", sa.Integer(), nullable=False),
        sa.Column("period", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.Column("purse_id", sa.Integer(), nullable=False),
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.CheckConstraint("typeof(amount) = 'integer'", name=op.f("ck_booking_whole")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("booking", schema=None) as batch_op:
        batch_op.create_index("ix_booking_owner", ["book", "owner_id", "period"], unique=False)

    op.create_table(
        "closedmonth",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("rules", sa.JSON(), nullable=False),
        sa.Column("house_rules", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("number", name=op.f("uq_closedmonth_number")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "decision",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("question", sa.String(), nullable=False),
        sa.Column("subject_id", sa.Integer(), nullable=False),
        sa.Column("due_day", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "event",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("topic", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("detail", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("subject_id", sa.Integer(), nullable=True),
        sa.Column("known", sa.String(), nullable=False),
        sa.CheckConstraint("known IN ('', 'own', 'all')", name=op.f("ck_event_known")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("event", schema=None) as batch_op:
        batch_op.create_index("ix_event_subject", ["subject", "subject_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_event_topic"), ["topic"], unique=False)

    op.create_table(
        "furtheroptions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("aging", sa.Boolean(), nullable=False),
        sa.Column("slavery", sa.Boolean(), nullable=False),
        sa.CheckConstraint("id = 1", name=op.f("ck_furtheroptions_single")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "hero",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("player", sa.String(), nullable=False),
        sa.Column("class_key", sa.String(), nullable=False),
        sa.Column("former_class", sa.String(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("courage", sa.Integer(), nullable=False),
        sa.Column("intelligence", sa.Integer(), nullable=False),
        sa.Column("charisma", sa.Integer(), nullable=False),
        sa.Column("agility", sa.Integer(), nullable=False),
        sa.Column("strength", sa.Integer(), nullable=False),
        sa.Column("vitality", sa.Integer(), nullable=False),
        sa.Column("max_vitality", sa.Integer(), nullable=False),
        sa.Column("astral", sa.Integer(), nullable=False),
        sa.Column("max_astral", sa.Integer(), nullable=False),
        sa.Column("attack", sa.Integer(), nullable=False),
        sa.Column("defence", sa.Integer(), nullable=False),
        sa.Column("agility_to", sa.String(), nullable=False),
        sa.Column("armour", sa.String(), nullable=False),
        sa.Column("knightly_armour", sa.Boolean(), nullable=False),
        sa.Column("protection", sa.Integer(), nullable=False),
        sa.Column("armour_penalty", sa.Integer(), nullable=False),
        sa.Column("silver", sa.Integer(), nullable=False),
        sa.Column("wand_level", sa.Integer(), nullable=False),
        sa.Column("wand_tried", sa.Boolean(), nullable=False),
        sa.Column("in_party", sa.Boolean(), nullable=False),
        sa.Column("notes", sa.String(), nullable=False),
        sa.CheckConstraint("agility_to IN ('attack', 'defence')", name=op.f("ck_hero_agility_to")),
        sa.CheckConstraint("level > 0 AND points >= 0 AND wand_level > 0", name=op.f("ck_hero_level")),
        sa.CheckConstraint("silver >= 0", name=op.f("ck_hero_silver")),
        sa.CheckConstraint(
            "vitality BETWEEN 0 AND max_vitality AND astral BETWEEN 0 AND max_astral", name=op.f("ck_hero_pools")
        ),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("name_key", name=op.f("uq_hero_name_key")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "hexmap",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("first_column", sa.Integer(), nullable=False),
        sa.Column("first_row", sa.Integer(), nullable=False),
        sa.Column("columns", sa.Integer(), nullable=False),
        sa.Column("rows", sa.Integer(), nullable=False),
        sa.Column("pointy", sa.Boolean(), nullable=False),
        sa.Column("shift_even", sa.Boolean(), nullable=False),
        sa.Column("miles", sa.Float(), nullable=False),
        sa.Column("digits", sa.Integer(), nullable=False),
        sa.Column("separator", sa.String(), nullable=False),
        sa.Column("row_first", sa.Boolean(), nullable=False),
        sa.Column("overlay_col", sa.Integer(), nullable=False),
        sa.Column("overlay_row", sa.Integer(), nullable=False),
        sa.CheckConstraint("columns > 0 AND rows > 0 AND miles > 0", name=op.f("ck_hexmap_size")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "hoard",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "housepack",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("about", sa.String(), nullable=False),
        sa.Column("entries", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "invention",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("fields", sa.JSON(), nullable=False),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.CheckConstraint("kind IN ('monster', 'item')", name=op.f("ck_invention_kind")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "override",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("subject_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("subject", "subject_id", "key", name=op.f("uq_override_subject_subject_id_key")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "ownterrain",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("code", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("colour", sa.String(), nullable=False),
        sa.Column("glyph", sa.String(), nullable=False),
        sa.Column("movement", sa.String(), nullable=False),
        sa.Column("navigation", sa.String(), nullable=False),
        sa.Column("distance", sa.String(), nullable=False),
        sa.Column("encounters", sa.String(), nullable=False),
        sa.CheckConstraint("code BETWEEN 1 AND 255", name=op.f("ck_ownterrain_code")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("code", name=op.f("uq_ownterrain_code")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "purse",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("balance", sa.Integer(), nullable=False),
        sa.CheckConstraint("typeof(balance) = 'integer'", name=op.f("ck_purse_whole")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "qualities_filling",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("key", name=op.f("uq_qualities_filling_key")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "qualities_jewel",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("silver", sa.Integer(), nullable=False),
        sa.CheckConstraint("silver >= 0", name=op.f("ck_qualities_jewel_silver")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "qualities_monster",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("courage", sa.Integer(), nullable=True),
        sa.Column("vitality", sa.Integer(), nullable=True),
        sa.Column("attack", sa.Integer(), nullable=True),
        sa.Column("defence", sa.Integer(), nullable=True),
        sa.Column("protection", sa.Integer(), nullable=True),
        sa.Column("damage", sa.String(), nullable=True),
        sa.Column("attacks", sa.Integer(), nullable=True),
        sa.Column("monster_level", sa.Integer(), nullable=True),
        sa.Column("traits", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "qualities_play",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("minute", sa.Integer(), nullable=False),
        sa.Column("adventure", sa.String(), nullable=False),
        sa.CheckConstraint("id = 1", name=op.f("ck_qualities_play_single")),
        sa.CheckConstraint("minute BETWEEN 0 AND 1439", name=op.f("ck_qualities_play_minute")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "reminder",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("notes", sa.String(), nullable=False),
        sa.Column("first_day", sa.Integer(), nullable=False),
        sa.Column("unit", sa.String(), nullable=False),
        sa.Column("every", sa.Integer(), nullable=False),
        sa.Column("times", sa.Integer(), nullable=True),
        sa.Column("known", sa.Boolean(), nullable=False),
        sa.Column("due_day", sa.Integer(), nullable=True),
        sa.CheckConstraint("unit IN ('', 'day', 'week', 'month', 'year')", name=op.f("ck_reminder_unit")),
        sa.CheckConstraint("every > 0", name=op.f("ck_reminder_every")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "reserve",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("player", sa.String(), nullable=False),
        sa.Column("xp", sa.Integer(), nullable=False),
        sa.Column("has_inherited", sa.Boolean(), nullable=False),
        sa.CheckConstraint("xp >= 0", name=op.f("ck_reserve_xp")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("player", name=op.f("uq_reserve_player")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "routesurvey",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "settings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("system", sa.String(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("today", sa.Integer(), nullable=False),
        sa.Column("open_month", sa.Integer(), nullable=False),
        sa.Column("calendar", sa.JSON(), nullable=False),
        sa.Column("free_rolls", sa.Integer(), nullable=False),
        sa.CheckConstraint("id = 1", name=op.f("ck_settings_single")),
        sa.CheckConstraint("today >= 0", name=op.f("ck_settings_today")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "statement",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=False),
        sa.Column("secured", sa.Boolean(), nullable=False),
        sa.Column("investment", sa.Integer(), nullable=False),
        sa.Column("cash", sa.Integer(), nullable=False),
        sa.Column("families_after", sa.Integer(), nullable=False),
        sa.Column("morale_after", sa.Integer(), nullable=False),
        sa.Column("overrides", sa.JSON(), nullable=True),
        sa.Column("details", sa.JSON(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("month", "domain_id", name=op.f("uq_statement_month_domain_id")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "statementcolumn",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("of_towns", sa.Boolean(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("month", "of_towns", "name", name=op.f("uq_statementcolumn_month_of_towns_name")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "debt",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("purse_id", sa.Integer(), nullable=True),
        sa.Column("creditor_purse", sa.Integer(), nullable=True),
        sa.Column("owed", sa.Integer(), nullable=False),
        sa.Column("memo", sa.String(), nullable=False),
        sa.Column("interest", sa.Integer(), nullable=False),
        sa.Column("payment", sa.Integer(), nullable=False),
        sa.CheckConstraint("typeof(owed) = 'integer' AND owed > 0", name=op.f("ck_debt_owed")),
        sa.CheckConstraint("purse_id IS NOT creditor_purse", name=op.f("ck_debt_sides")),
        sa.ForeignKeyConstraint(["creditor_purse"], ["purse.id"], name=op.f("fk_debt_creditor_purse")),
        sa.ForeignKeyConstraint(["purse_id"], ["purse.id"], name=op.f("fk_debt_purse_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("debt", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_debt_creditor_purse"), ["creditor_purse"], unique=False)
        batch_op.create_index(batch_op.f("ix_debt_purse_id"), ["purse_id"], unique=False)

    op.create_table(
        "entry",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("purse_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.Column("memo", sa.String(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=True),
        sa.CheckConstraint("typeof(amount) = 'integer'", name=op.f("ck_entry_whole")),
        sa.ForeignKeyConstraint(["purse_id"], ["purse.id"], name=op.f("fk_entry_purse_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("entry", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_entry_purse_id"), ["purse_id"], unique=False)

    op.create_table(
        "fogblock",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=False),
        sa.Column("across", sa.Integer(), nullable=False),
        sa.Column("down", sa.Integer(), nullable=False),
        sa.Column("codes", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_fogblock_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("map_id", "across", "down", name=op.f("uq_fogblock_map_id_across_down")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("fogblock", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_fogblock_map_id"), ["map_id"], unique=False)

    op.create_table(
        "hexnote",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=False),
        sa.Column("col", sa.Integer(), nullable=False),
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("secret", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_hexnote_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("map_id", "col", "row", name=op.f("uq_hexnote_map_id_col_row")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("hexnote", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_hexnote_map_id"), ["map_id"], unique=False)

    op.create_table(
        "hoardlot",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("hoard_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("quantity", sa.Integer(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=False),
        sa.Column("weight", sa.Integer(), nullable=False),
        sa.Column("find", sa.JSON(), nullable=False),
        sa.Column("identified", sa.Boolean(), nullable=False),
        sa.CheckConstraint("quantity > 0 AND value >= 0 AND weight >= 0", name=op.f("ck_hoardlot_size")),
        sa.ForeignKeyConstraint(["hoard_id"], ["hoard.id"], name=op.f("fk_hoardlot_hoard_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("hoardlot", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_hoardlot_hoard_id"), ["hoard_id"], unique=False)

    op.create_table(
        "houserule",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("value", sa.String(), nullable=False),
        sa.Column("pack_id", sa.Integer(), nullable=True),
        sa.CheckConstraint("json_valid(value)", name=op.f("ck_houserule_value")),
        sa.ForeignKeyConstraint(["pack_id"], ["housepack.id"], name=op.f("fk_houserule_pack_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("key", name=op.f("uq_houserule_key")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("houserule", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_houserule_pack_id"), ["pack_id"], unique=False)

    op.create_table(
        "locale",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("form", sa.String(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=True),
        sa.Column("col", sa.Integer(), nullable=True),
        sa.Column("row", sa.Integer(), nullable=True),
        sa.Column("danger", sa.Integer(), nullable=False),
        sa.Column("monster_key", sa.String(), nullable=False),
        sa.Column("families", sa.Integer(), nullable=False),
        sa.Column("description", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_locale_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("locale", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_locale_map_id"), ["map_id"], unique=False)

    op.create_table(
        "maplabel",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=False),
        sa.Column("col", sa.Integer(), nullable=False),
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("secret", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_maplabel_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("maplabel", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_maplabel_map_id"), ["map_id"], unique=False)

    op.create_table(
        "mappath",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("cells", sa.JSON(), nullable=False),
        sa.Column("secret", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_mappath_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("mappath", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_mappath_map_id"), ["map_id"], unique=False)

    op.create_table(
        "market",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("market_class", sa.Integer(), nullable=False),
        sa.Column("people", sa.String(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=True),
        sa.Column("col", sa.Integer(), nullable=True),
        sa.Column("row", sa.Integer(), nullable=True),
        sa.CheckConstraint("market_class BETWEEN 1 AND 6", name=op.f("ck_market_market_class")),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_market_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("market", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_market_map_id"), ["map_id"], unique=False)

    op.create_table(
        "mention",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("words", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("subject_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name=op.f("fk_mention_event_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("mention", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_mention_event_id"), ["event_id"], unique=False)
        batch_op.create_index("ix_mention_subject", ["subject", "subject_id"], unique=False)

    op.create_table(
        "party",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("purse_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["purse_id"], ["purse.id"], name=op.f("fk_party_purse_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("name_key", name=op.f("uq_party_name_key")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("party", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_party_purse_id"), ["purse_id"], unique=True)

    op.create_table(
        "picture",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_picture_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("picture", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_picture_map_id"), ["map_id"], unique=True)

    op.create_table(
        "pictureplace",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=False),
        sa.Column("across", sa.Float(), nullable=False),
        sa.Column("down", sa.Float(), nullable=False),
        sa.Column("width", sa.Float(), nullable=False),
        sa.Column("height", sa.Float(), nullable=False),
        sa.Column("cover", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_pictureplace_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("pictureplace", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_pictureplace_map_id"), ["map_id"], unique=True)

    op.create_table(
        "qualities_foe",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("monster_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("monster_level", sa.Integer(), nullable=False),
        sa.Column("vitality", sa.Integer(), nullable=True),
        sa.Column("defeated", sa.Boolean(), nullable=False),
        sa.CheckConstraint("monster_level >= 0 AND coalesce(vitality, 0) >= 0", name=op.f("ck_qualities_foe_size")),
        sa.ForeignKeyConstraint(["monster_id"], ["qualities_monster.id"], name=op.f("fk_qualities_foe_monster_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("qualities_foe", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_qualities_foe_monster_id"), ["monster_id"], unique=False)

    op.create_table(
        "qualities_item",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("hero_id", sa.Integer(), nullable=True),
        sa.Column("place", sa.String(), nullable=False),
        sa.Column("quality", sa.String(), nullable=False),
        sa.Column("heals", sa.Integer(), nullable=False),
        sa.Column("uses", sa.Integer(), nullable=True),
        sa.Column("used_at", sa.Integer(), nullable=False),
        sa.Column("ready_at", sa.Integer(), nullable=False),
        sa.CheckConstraint("coalesce(uses, 0) >= 0", name=op.f("ck_qualities_item_uses")),
        sa.ForeignKeyConstraint(["hero_id"], ["hero.id"], name=op.f("fk_qualities_item_hero_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("qualities_item", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_qualities_item_hero_id"), ["hero_id"], unique=False)

    op.create_table(
        "qualities_weapon",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("hero_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("damage", sa.String(), nullable=False),
        sa.Column("ranged", sa.Boolean(), nullable=False),
        sa.Column("warriors_only", sa.Boolean(), nullable=False),
        sa.Column("unfamiliar", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["hero_id"], ["hero.id"], name=op.f("fk_qualities_weapon_hero_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("qualities_weapon", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_qualities_weapon_hero_id"), ["hero_id"], unique=False)

    op.create_table(
        "recurring",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("purse_id", sa.Integer(), nullable=False),
        sa.Column("other_purse", sa.Integer(), nullable=True),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.Column("memo", sa.String(), nullable=False),
        sa.Column("months_left", sa.Integer(), nullable=True),
        sa.Column("in_statement", sa.Boolean(), nullable=False),
        sa.CheckConstraint("typeof(amount) = 'integer' AND amount != 0", name=op.f("ck_recurring_amount")),
        sa.CheckConstraint("months_left > 0", name=op.f("ck_recurring_months")),
        sa.ForeignKeyConstraint(["other_purse"], ["purse.id"], name=op.f("fk_recurring_other_purse")),
        sa.ForeignKeyConstraint(["purse_id"], ["purse.id"], name=op.f("fk_recurring_purse_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("recurring", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_recurring_other_purse"), ["other_purse"], unique=False)
        batch_op.create_index(batch_op.f("ix_recurring_purse_id"), ["purse_id"], unique=False)

    op.create_table(
        "region",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=False),
        sa.Column("col", sa.Integer(), nullable=False),
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("columns", sa.Integer(), nullable=False),
        sa.Column("rows", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_region_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("region", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_region_map_id"), ["map_id"], unique=False)

    op.create_table(
        "sinkhole",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=True),
        sa.Column("col", sa.Integer(), nullable=True),
        sa.Column("row", sa.Integer(), nullable=True),
        sa.Column("altar", sa.Integer(), nullable=False),
        sa.Column("dead", sa.Integer(), nullable=False),
        sa.Column("square_feet", sa.Integer(), nullable=False),
        sa.Column("shrine", sa.Integer(), nullable=False),
        sa.Column("cremated", sa.Boolean(), nullable=False),
        sa.Column("shadowed", sa.Boolean(), nullable=False),
        sa.Column("forsaken", sa.Boolean(), nullable=False),
        sa.Column("check_day", sa.Integer(), nullable=False),
        sa.CheckConstraint("square_feet > 0 AND dead >= 0 AND altar >= 0", name=op.f("ck_sinkhole_size")),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_sinkhole_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("sinkhole", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_sinkhole_map_id"), ["map_id"], unique=False)

    op.create_table(
        "site",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=False),
        sa.Column("col", sa.Integer(), nullable=False),
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("secret", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_site_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("site", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_site_map_id"), ["map_id"], unique=False)

    op.create_table(
        "terrainblock",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=False),
        sa.Column("across", sa.Integer(), nullable=False),
        sa.Column("down", sa.Integer(), nullable=False),
        sa.Column("codes", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_terrainblock_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("map_id", "across", "down", name=op.f("uq_terrainblock_map_id_across_down")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("terrainblock", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_terrainblock_map_id"), ["map_id"], unique=False)

    op.create_table(
        "character",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("class_key", sa.String(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("xp", sa.Integer(), nullable=False),
        sa.Column("strength", sa.Integer(), nullable=False),
        sa.Column("intelligence", sa.Integer(), nullable=False),
        sa.Column("wisdom", sa.Integer(), nullable=False),
        sa.Column("dexterity", sa.Integer(), nullable=False),
        sa.Column("constitution", sa.Integer(), nullable=False),
        sa.Column("charisma", sa.Integer(), nullable=False),
        sa.Column("hit_dice", sa.JSON(), nullable=False),
        sa.Column("alignment", sa.String(), nullable=False),
        sa.Column("player", sa.String(), nullable=False),
        sa.Column("party_id", sa.Integer(), nullable=True),
        sa.Column("purse_id", sa.Integer(), nullable=False),
        sa.Column("library", sa.Integer(), nullable=False),
        sa.Column("borrowed_library", sa.Integer(), nullable=False),
        sa.Column("workshop", sa.Integer(), nullable=False),
        sa.Column("borrowed_workshop", sa.Integer(), nullable=False),
        sa.Column("laboratory", sa.Integer(), nullable=False),
        sa.Column("borrowed_laboratory", sa.Integer(), nullable=False),
        sa.Column("mortuary", sa.Integer(), nullable=False),
        sa.Column("borrowed_mortuary", sa.Integer(), nullable=False),
        sa.Column("precious", sa.Integer(), nullable=False),
        sa.Column("away_until", sa.Integer(), nullable=True),
        sa.Column("damage", sa.Integer(), nullable=False),
        sa.Column("nonlethal", sa.Integer(), nullable=False),
        sa.Column("healed_day", sa.Integer(), nullable=False),
        sa.Column("fell_day", sa.Integer(), nullable=True),
        sa.Column("dead", sa.Boolean(), nullable=False),
        sa.Column("killed_instantly", sa.Boolean(), nullable=False),
        sa.Column("died_in_bed", sa.Boolean(), nullable=False),
        sa.Column("further_attempts", sa.Integer(), nullable=True),
        sa.Column("coins", sa.JSON(), nullable=False),
        sa.Column("starting_wealth", sa.Integer(), nullable=False),
        sa.Column("living_cost", sa.Integer(), nullable=False),
        sa.Column("tier", sa.String(), nullable=False),
        sa.Column("trades", sa.JSON(), nullable=False),
        sa.Column("born_day", sa.Integer(), nullable=True),
        sa.Column("years_worked", sa.Integer(), nullable=False),
        sa.Column("rose_from_zero", sa.Boolean(), nullable=False),
        sa.Column("sex", sa.String(), nullable=False),
        sa.Column("height", sa.String(), nullable=False),
        sa.Column("weight", sa.String(), nullable=False),
        sa.Column("languages", sa.String(), nullable=False),
        sa.Column("description", sa.String(), nullable=False),
        sa.Column("notes", sa.String(), nullable=False),
        sa.Column("judge_notes", sa.String(), nullable=False),
        sa.Column("spells_cast", sa.JSON(), nullable=False),
        sa.Column("cast_day", sa.Integer(), nullable=False),
        sa.Column("fade_day", sa.Integer(), nullable=True),
        sa.Column("leader_id", sa.Integer(), nullable=True),
        sa.Column("drew_followers", sa.Boolean(), nullable=False),
        sa.Column("employer_id", sa.Integer(), nullable=True),
        sa.Column("former_employer_id", sa.Integer(), nullable=True),
        sa.Column("hostile", sa.Boolean(), nullable=False),
        sa.Column("wage", sa.Integer(), nullable=True),
        sa.Column("draws_wage", sa.Boolean(), nullable=False),
        sa.Column("treasure_share", sa.Integer(), nullable=True),
        sa.Column("levels_in_service", sa.Integer(), nullable=False),
        sa.Column("calamities", sa.Integer(), nullable=False),
        sa.Column("morale", sa.Integer(), nullable=False),
        sa.Column("fanatic", sa.Boolean(), nullable=False),
        sa.Column("grudging", sa.Boolean(), nullable=False),
        sa.Column("loyalty_due", sa.Boolean(), nullable=False),
        sa.CheckConstraint("employer_id != id", name=op.f("ck_character_employer")),
        sa.CheckConstraint("level >= 0", name=op.f("ck_character_level")),
        sa.CheckConstraint("xp >= 0", name=op.f("ck_character_xp")),
        sa.ForeignKeyConstraint(["employer_id"], ["character.id"], name=op.f("fk_character_employer_id")),
        sa.ForeignKeyConstraint(["former_employer_id"], ["character.id"], name=op.f("fk_character_former_employer_id")),
        sa.ForeignKeyConstraint(["leader_id"], ["character.id"], name=op.f("fk_character_leader_id")),
        sa.ForeignKeyConstraint(["party_id"], ["party.id"], name=op.f("fk_character_party_id")),
        sa.ForeignKeyConstraint(["purse_id"], ["purse.id"], name=op.f("fk_character_purse_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("name_key", name=op.f("uq_character_name_key")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("character", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_character_damage"), ["damage"], unique=False)
        batch_op.create_index(batch_op.f("ix_character_employer_id"), ["employer_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_character_former_employer_id"), ["former_employer_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_character_leader_id"), ["leader_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_character_party_id"), ["party_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_character_purse_id"), ["purse_id"], unique=True)

    op.create_table(
        "delve",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("party_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("active", sa.Integer(), nullable=False),
        sa.Column("interrupted", sa.Boolean(), nullable=False),
        sa.Column("modifier", sa.Integer(), nullable=False),
        sa.Column("throws", sa.Boolean(), nullable=False),
        sa.Column("spare", sa.JSON(), nullable=False),
        sa.Column("tried", sa.JSON(), nullable=False),
        sa.CheckConstraint("level > 0", name=op.f("ck_delve_level")),
        sa.CheckConstraint("turn >= 0", name=op.f("ck_delve_turn")),
        sa.ForeignKeyConstraint(["party_id"], ["party.id"], name=op.f("fk_delve_party_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("delve", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_delve_party_id"), ["party_id"], unique=True)

    op.create_table(
        "demand",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("market_id", sa.Integer(), nullable=False),
        sa.Column("features", sa.String(), nullable=False),
        sa.Column("land_value", sa.Integer(), nullable=False),
        sa.Column("race", sa.String(), nullable=False),
        sa.Column("chosen", sa.Boolean(), nullable=False),
        sa.Column("draw", sa.Integer(), nullable=False),
        sa.Column("dice", sa.LargeBinary(), nullable=False),
        sa.Column("land", sa.LargeBinary(), nullable=False),
        sa.Column("routes", sa.LargeBinary(), nullable=False),
        sa.Column("edits", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["market_id"], ["market.id"], name=op.f("fk_demand_market_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("demand", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_demand_market_id"), ["market_id"], unique=True)

    op.create_table(
        "encounter",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("party_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("place", sa.String(), nullable=False),
        sa.Column("setting", sa.String(), nullable=False),
        sa.Column("terrain", sa.String(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=True),
        sa.Column("col", sa.Integer(), nullable=False),
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("members", sa.JSON(), nullable=False),
        sa.Column("npcs", sa.JSON(), nullable=False),
        sa.Column("in_lair", sa.Boolean(), nullable=False),
        sa.Column("pinned", sa.Boolean(), nullable=False),
        sa.Column("hoard_id", sa.Integer(), nullable=True),
        sa.Column("owns_hoard", sa.Boolean(), nullable=False),
        sa.Column("account", sa.JSON(), nullable=False),
        sa.Column("chased", sa.Boolean(), nullable=False),
        sa.Column("latest", sa.String(), nullable=False),
        sa.Column("outcome", sa.String(), nullable=False),
        sa.Column("distance_dice", sa.String(), nullable=False),
        sa.Column("distance_roll", sa.Integer(), nullable=False),
        sa.Column("height", sa.Integer(), nullable=False),
        sa.Column("elevation", sa.Integer(), nullable=False),
        sa.Column("party_die", sa.Integer(), nullable=False),
        sa.Column("party_modifier", sa.Integer(), nullable=False),
        sa.Column("foe_die", sa.Integer(), nullable=False),
        sa.Column("foe_modifier", sa.Integer(), nullable=False),
        sa.Column("forewarned", sa.String(), nullable=False),
        sa.Column("reaction_roll", sa.Integer(), nullable=False),
        sa.Column("reaction_modifier", sa.Integer(), nullable=False),
        sa.Column("steps", sa.Integer(), nullable=False),
        sa.Column("speaker", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_encounter_map_id")),
        sa.ForeignKeyConstraint(["party_id"], ["party.id"], name=op.f("fk_encounter_party_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("encounter", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_encounter_map_id"), ["map_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_encounter_party_id"), ["party_id"], unique=False)

    op.create_table(
        "fight",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("party_id", sa.Integer(), nullable=True),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("acting_id", sa.Integer(), nullable=True),
        sa.Column("distance", sa.Integer(), nullable=False),
        sa.Column("outdoors", sa.Boolean(), nullable=False),
        sa.Column("dark", sa.Boolean(), nullable=False),
        sa.Column("sinkhole", sa.String(), nullable=False),
        sa.Column("hoard_id", sa.Integer(), nullable=True),
        sa.Column("tested", sa.JSON(), nullable=False),
        sa.Column("prompts", sa.JSON(), nullable=False),
        sa.CheckConstraint("distance >= 0", name=op.f("ck_fight_distance")),
        sa.CheckConstraint("round > 0", name=op.f("ck_fight_round")),
        sa.ForeignKeyConstraint(["party_id"], ["party.id"], name=op.f("fk_fight_party_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("fight", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_fight_party_id"), ["party_id"], unique=False)

    op.create_table(
        "journey",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=False),
        sa.Column("col", sa.Integer(), nullable=False),
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("party_id", sa.Integer(), nullable=False),
        sa.Column("believed_col", sa.Integer(), nullable=False),
        sa.Column("believed_row", sa.Integer(), nullable=False),
        sa.Column("route", sa.JSON(), nullable=False),
        sa.Column("progress", sa.Float(), nullable=False),
        sa.Column("unmapped", sa.JSON(), nullable=False),
        sa.Column("away", sa.Boolean(), nullable=False),
        sa.Column("means", sa.String(), nullable=False),
        sa.Column("feet", sa.Integer(), nullable=True),
        sa.Column("flyer_dice", sa.Integer(), nullable=True),
        sa.Column("flyers", sa.Integer(), nullable=False),
        sa.Column("followers", sa.Integer(), nullable=False),
        sa.Column("hirelings", sa.Boolean(), nullable=False),
        sa.Column("forced", sa.Boolean(), nullable=False),
        sa.Column("foraging", sa.Boolean(), nullable=False),
        sa.Column("familiar", sa.Boolean(), nullable=False),
        sa.Column("navigator", sa.Boolean(), nullable=False),
        sa.Column("prevailing", sa.String(), nullable=False),
        sa.Column("throws", sa.String(), nullable=False),
        sa.Column("counts_supplies", sa.Boolean(), nullable=False),
        sa.Column("hull", sa.Integer(), nullable=True),
        sa.Column("hull_damage", sa.Integer(), nullable=False),
        sa.Column("food", sa.Integer(), nullable=False),
        sa.Column("water", sa.Integer(), nullable=False),
        sa.Column("water_carried", sa.Integer(), nullable=False),
        sa.Column("hunger", sa.JSON(), nullable=False),
        sa.Column("parched", sa.JSON(), nullable=False),
        sa.Column("days_out", sa.Integer(), nullable=False),
        sa.Column("salt_days", sa.Integer(), nullable=False),
        sa.Column("scurvy", sa.Integer(), nullable=False),
        sa.Column("fresh_days", sa.Integer(), nullable=False),
        sa.Column("toiled_day", sa.Integer(), nullable=True),
        sa.Column("marched", sa.Integer(), nullable=False),
        sa.Column("forced_days", sa.Integer(), nullable=False),
        sa.Column("weariness", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=True),
        sa.Column("doing", sa.String(), nullable=False),
        sa.Column("watered", sa.Boolean(), nullable=False),
        sa.Column("spent", sa.Float(), nullable=False),
        sa.Column("navigated", sa.Boolean(), nullable=False),
        sa.Column("astray", sa.Integer(), nullable=True),
        sa.Column("thrown", sa.Boolean(), nullable=False),
        sa.Column("unthrown", sa.Float(), nullable=False),
        sa.Column("wind", sa.Integer(), nullable=True),
        sa.Column("wind_from", sa.String(), nullable=False),
        sa.CheckConstraint("food >= 0 AND water >= 0 AND followers >= 0", name=op.f("ck_journey_stores")),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_journey_map_id")),
        sa.ForeignKeyConstraint(["party_id"], ["party.id"], name=op.f("fk_journey_party_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("journey", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_journey_map_id"), ["map_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_journey_party_id"), ["party_id"], unique=True)

    op.create_table(
        "qualities_effect",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("hero_id", sa.Integer(), nullable=True),
        sa.Column("foe_id", sa.Integer(), nullable=True),
        sa.Column("weapon_id", sa.Integer(), nullable=True),
        sa.Column("quality", sa.String(), nullable=False),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.Column("until", sa.String(), nullable=False),
        sa.Column("starts", sa.Integer(), nullable=False),
        sa.Column("ends", sa.Integer(), nullable=True),
        sa.CheckConstraint(
            "until IN ('time', 'combat', 'adventure') AND (until = 'time') = (ends IS NOT NULL)",
            name=op.f("ck_qualities_effect_until"),
        ),
        sa.CheckConstraint("(hero_id IS NULL) != (foe_id IS NULL)", name=op.f("ck_qualities_effect_subject")),
        sa.ForeignKeyConstraint(["foe_id"], ["qualities_foe.id"], name=op.f("fk_qualities_effect_foe_id")),
        sa.ForeignKeyConstraint(["hero_id"], ["hero.id"], name=op.f("fk_qualities_effect_hero_id")),
        sa.ForeignKeyConstraint(["weapon_id"], ["qualities_weapon.id"], name=op.f("fk_qualities_effect_weapon_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("qualities_effect", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_qualities_effect_foe_id"), ["foe_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_qualities_effect_hero_id"), ["hero_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_qualities_effect_weapon_id"), ["weapon_id"], unique=False)

    op.create_table(
        "rising",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("sinkhole_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("due_day", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["sinkhole_id"], ["sinkhole.id"], name=op.f("fk_rising_sinkhole_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("rising", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_rising_sinkhole_id"), ["sinkhole_id"], unique=False)

    op.create_table(
        "room",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("locale_id", sa.Integer(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("contents", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("feature", sa.String(), nullable=False),
        sa.Column("notes", sa.String(), nullable=False),
        sa.Column("meeting", sa.JSON(), nullable=True),
        sa.Column("monsters", sa.String(), nullable=False),
        sa.Column("xp", sa.Integer(), nullable=False),
        sa.Column("riches", sa.String(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=False),
        sa.Column("treasure", sa.JSON(), nullable=True),
        sa.Column("hoard_id", sa.Integer(), nullable=True),
        sa.Column("cleared", sa.Boolean(), nullable=False),
        sa.CheckConstraint("level > 0", name=op.f("ck_room_level")),
        sa.ForeignKeyConstraint(["locale_id"], ["locale.id"], name=op.f("fk_room_locale_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("room", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_room_locale_id"), ["locale_id"], unique=False)

    op.create_table(
        "spoil",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("party_id", sa.Integer(), nullable=True),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("xp", sa.Integer(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=False),
        sa.Column("hoard_id", sa.Integer(), nullable=True),
        sa.Column("monster_key", sa.String(), nullable=False),
        sa.Column("abilities", sa.Integer(), nullable=False),
        sa.Column("carcasses", sa.Integer(), nullable=False),
        sa.CheckConstraint("number > 0", name=op.f("ck_spoil_number")),
        sa.CheckConstraint("xp >= 0 AND value >= 0", name=op.f("ck_spoil_worth")),
        sa.ForeignKeyConstraint(["hoard_id"], ["hoard.id"], name=op.f("fk_spoil_hoard_id")),
        sa.ForeignKeyConstraint(["party_id"], ["party.id"], name=op.f("fk_spoil_party_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("spoil", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_spoil_hoard_id"), ["hoard_id"], unique=True)
        batch_op.create_index(batch_op.f("ix_spoil_party_id"), ["party_id"], unique=False)

    op.create_table(
        "stock",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("market_id", sa.Integer(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("commissioned", sa.Boolean(), nullable=False),
        sa.Column("left", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["market_id"], ["market.id"], name=op.f("fk_stock_market_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint(
            "market_id", "month", "key", "commissioned", name=op.f("uq_stock_market_id_month_key_commissioned")
        ),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("stock", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_stock_market_id"), ["market_id"], unique=False)

    op.create_table(
        "traderoute",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("one_id", sa.Integer(), nullable=False),
        sa.Column("other_id", sa.Integer(), nullable=False),
        sa.Column("miles", sa.Float(), nullable=False),
        sa.Column("way", sa.String(), nullable=False),
        sa.Column("steps", sa.LargeBinary(), nullable=False),
        sa.Column("by_hand", sa.Boolean(), nullable=False),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.CheckConstraint("miles >= 0", name=op.f("ck_traderoute_miles")),
        sa.CheckConstraint("one_id < other_id", name=op.f("ck_traderoute_ends")),
        sa.ForeignKeyConstraint(["one_id"], ["market.id"], name=op.f("fk_traderoute_one_id")),
        sa.ForeignKeyConstraint(["other_id"], ["market.id"], name=op.f("fk_traderoute_other_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("one_id", "other_id", name=op.f("uq_traderoute_one_id_other_id")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("traderoute", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_traderoute_one_id"), ["one_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_traderoute_other_id"), ["other_id"], unique=False)

    op.create_table(
        "wanderingtable",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("locale_id", sa.Integer(), nullable=True),
        sa.Column("level", sa.Integer(), nullable=True),
        sa.Column("entries", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["locale_id"], ["locale.id"], name=op.f("fk_wanderingtable_locale_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("wanderingtable", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_wanderingtable_locale_id"), ["locale_id"], unique=False)

    op.create_table(
        "coating",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("poison", sa.String(), nullable=False),
        sa.Column("weapon", sa.String(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("hits", sa.Integer(), nullable=False),
        sa.Column("missiles", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_coating_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("coating", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_coating_character_id"), ["character_id"], unique=False)

    op.create_table(
        "commission",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("quantity", sa.Integer(), nullable=False),
        sa.Column("due_day", sa.Integer(), nullable=False),
        sa.CheckConstraint("quantity > 0", name=op.f("ck_commission_quantity")),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_commission_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("commission", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_commission_character_id"), ["character_id"], unique=False)

    op.create_table(
        "component",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("monster_key", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("xp_each", sa.Integer(), nullable=False),
        sa.Column("abilities", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.CheckConstraint("number > 0 AND xp_each > 0", name=op.f("ck_component_size")),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_component_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("component", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_component_character_id"), ["character_id"], unique=False)

    op.create_table(
        "condition",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("effects", sa.JSON(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("until_day", sa.Integer(), nullable=True),
        sa.Column("peril_day", sa.Integer(), nullable=True),
        sa.Column("prior_damage", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_condition_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("condition", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_condition_character_id"), ["character_id"], unique=False)

    op.create_table(
        "creature",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("monster", sa.JSON(), nullable=False),
        sa.Column("hp", sa.Integer(), nullable=False),
        sa.Column("attitude", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_creature_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("creature", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_creature_character_id"), ["character_id"], unique=False)

    op.create_table(
        "domain",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("liege_id", sa.Integer(), nullable=True),
        sa.Column("ruler_id", sa.Integer(), nullable=True),
        sa.Column("purse_id", sa.Integer(), nullable=False),
        sa.Column("classification", sa.String(), nullable=False),
        sa.Column("race", sa.String(), nullable=False),
        sa.Column("alignment", sa.String(), nullable=False),
        sa.Column("unplaced_hexes", sa.Float(), nullable=False),
        sa.Column("families", sa.Integer(), nullable=False),
        sa.Column("morale", sa.Integer(), nullable=False),
        sa.Column("stronghold", sa.Integer(), nullable=False),
        sa.Column("land_rate", sa.Integer(), nullable=False),
        sa.Column("tax_rate", sa.Integer(), nullable=False),
        sa.Column("garrison_rate", sa.Integer(), nullable=False),
        sa.Column("liege_rate", sa.Integer(), nullable=False),
        sa.Column("pays_tithe", sa.Boolean(), nullable=False),
        sa.Column("festivals", sa.Integer(), nullable=False),
        sa.Column("investment", sa.Integer(), nullable=False),
        sa.Column("adventuring", sa.Boolean(), nullable=False),
        sa.Column("new_religion", sa.Boolean(), nullable=False),
        sa.Column("rebel_hero", sa.Integer(), nullable=False),
        sa.Column("attacked", sa.Boolean(), nullable=False),
        sa.Column("followed", sa.Boolean(), nullable=False),
        sa.Column("anchor", sa.Integer(), nullable=False),
        sa.Column("unsettled", sa.Boolean(), nullable=False),
        sa.Column("spared", sa.Boolean(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("notes", sa.String(), nullable=False),
        sa.CheckConstraint("typeof(families) = 'integer' AND families >= 0", name=op.f("ck_domain_families")),
        sa.CheckConstraint("liege_id != id", name=op.f("ck_domain_liege")),
        sa.CheckConstraint("unplaced_hexes >= 0 AND stronghold >= 0", name=op.f("ck_domain_land")),
        sa.ForeignKeyConstraint(["liege_id"], ["domain.id"], name=op.f("fk_domain_liege_id")),
        sa.ForeignKeyConstraint(["purse_id"], ["purse.id"], name=op.f("fk_domain_purse_id")),
        sa.ForeignKeyConstraint(["ruler_id"], ["character.id"], name=op.f("fk_domain_ruler_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("name_key", name=op.f("uq_domain_name_key")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("domain", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_domain_liege_id"), ["liege_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_domain_purse_id"), ["purse_id"], unique=True)
        batch_op.create_index(batch_op.f("ix_domain_ruler_id"), ["ruler_id"], unique=False)

    op.create_table(
        "formula",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("design", sa.JSON(), nullable=False),
        sa.Column("is_sample", sa.Boolean(), nullable=False),
        sa.Column("monster", sa.String(), nullable=False),
        sa.CheckConstraint("kind IN ('item', 'construct', 'ritual')", name=op.f("ck_formula_kind")),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_formula_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("formula", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_formula_character_id"), ["character_id"], unique=False)

    op.create_table(
        "item",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("quantity", sa.Integer(), nullable=False),
        sa.Column("place", sa.String(), nullable=False),
        sa.Column("plus", sa.Integer(), nullable=False),
        sa.Column("weight", sa.Integer(), nullable=True),
        sa.Column("magic", sa.Boolean(), nullable=False),
        sa.Column("known_as", sa.String(), nullable=False),
        sa.Column("notes", sa.String(), nullable=False),
        sa.Column("effects", sa.JSON(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=False),
        sa.Column("magic_key", sa.String(), nullable=False),
        sa.Column("category", sa.String(), nullable=False),
        sa.Column("charges", sa.Integer(), nullable=True),
        sa.Column("cursed", sa.Boolean(), nullable=False),
        sa.Column("used", sa.Boolean(), nullable=False),
        sa.Column("made", sa.Boolean(), nullable=False),
        sa.Column("lore", sa.JSON(), nullable=False),
        sa.CheckConstraint("charges >= 0", name=op.f("ck_item_charges")),
        sa.CheckConstraint("quantity > 0", name=op.f("ck_item_quantity")),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_item_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("item", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_item_character_id"), ["character_id"], unique=False)

    op.create_table(
        "knownspell",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("description", sa.String(), nullable=False),
        sa.Column("reversed", sa.Boolean(), nullable=False),
        sa.Column("in_repertoire", sa.Boolean(), nullable=False),
        sa.Column("in_book", sa.Boolean(), nullable=False),
        sa.Column("signature", sa.String(), nullable=False),
        sa.CheckConstraint("level > 0", name=op.f("ck_knownspell_level")),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_knownspell_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("knownspell", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_knownspell_character_id"), ["character_id"], unique=False)

    op.create_table(
        "learned",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("choice", sa.String(), nullable=False),
        sa.Column("slot", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_learned_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("learned", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_learned_character_id"), ["character_id"], unique=False)

    op.create_table(
        "lifespan",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("born_day", sa.Integer(), nullable=False),
        sa.Column("class_key", sa.String(), nullable=False),
        sa.Column("stage", sa.Integer(), nullable=False),
        sa.Column("adjusted", sa.Boolean(), nullable=False),
        sa.Column("saves", sa.Integer(), nullable=False),
        sa.Column("due_day", sa.Integer(), nullable=True),
        sa.Column("save_day", sa.Integer(), nullable=True),
        sa.Column("ended", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_lifespan_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("lifespan", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_lifespan_character_id"), ["character_id"], unique=True)

    op.create_table(
        "magicorder",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("equipment", sa.String(), nullable=False),
        sa.Column("charges", sa.Integer(), nullable=True),
        sa.Column("quantity", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("due_day", sa.Integer(), nullable=False),
        sa.Column("fee", sa.Integer(), nullable=False),
        sa.Column("chance", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_magicorder_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("magicorder", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_magicorder_character_id"), ["character_id"], unique=False)

    op.create_table(
        "moment",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("fight_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("tone", sa.String(), nullable=False),
        sa.Column("dice", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["fight_id"], ["fight.id"], name=op.f("fk_moment_fight_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("moment", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_moment_fight_id"), ["fight_id"], unique=False)

    op.create_table(
        "monopoly",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("good", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_monopoly_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("character_id", "good", name=op.f("uq_monopoly_character_id_good")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("monopoly", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_monopoly_character_id"), ["character_id"], unique=False)

    op.create_table(
        "poisonwork",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("poison", sa.String(), nullable=False),
        sa.Column("task", sa.String(), nullable=False),
        sa.Column("due_day", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_poisonwork_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("poisonwork", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_poisonwork_character_id"), ["character_id"], unique=False)

    op.create_table(
        "portrait",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("jpeg", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_portrait_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("portrait", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_portrait_character_id"), ["character_id"], unique=True)

    op.create_table(
        "project",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("caster_id", sa.Integer(), nullable=False),
        sa.Column("owner_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("design", sa.JSON(), nullable=False),
        sa.Column("spell_id", sa.Integer(), nullable=True),
        sa.Column("replaces_id", sa.Integer(), nullable=True),
        sa.Column("spell_level", sa.Integer(), nullable=False),
        sa.Column("pattern", sa.String(), nullable=False),
        sa.Column("given_pattern", sa.String(), nullable=True),
        sa.Column("cost", sa.Integer(), nullable=False),
        sa.Column("days", sa.Float(), nullable=False),
        sa.Column("given_cost", sa.Integer(), nullable=True),
        sa.Column("given_days", sa.Integer(), nullable=True),
        sa.Column("precious", sa.Integer(), nullable=False),
        sa.Column("modifier", sa.Integer(), nullable=False),
        sa.Column("repeats", sa.Integer(), nullable=False),
        sa.Column("own_dice", sa.Boolean(), nullable=False),
        sa.Column("components", sa.Integer(), nullable=False),
        sa.Column("monster", sa.String(), nullable=False),
        sa.Column("revealed", sa.Boolean(), nullable=False),
        sa.Column("power_use", sa.String(), nullable=False),
        sa.Column("power", sa.Integer(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("paid", sa.Boolean(), nullable=False),
        sa.Column("days_done", sa.Float(), nullable=False),
        sa.Column("since_day", sa.Integer(), nullable=True),
        sa.Column("due_day", sa.Integer(), nullable=True),
        sa.Column("reveal_day", sa.Integer(), nullable=True),
        sa.Column("power_day", sa.Integer(), nullable=True),
        sa.Column("ended_day", sa.Integer(), nullable=True),
        sa.Column("spare", sa.Boolean(), nullable=False),
        sa.Column("outcome", sa.String(), nullable=False),
        sa.CheckConstraint(
            "(state = 'working') = (due_day IS NOT NULL) AND (state = 'working') = (since_day IS NOT NULL)",
            name=op.f("ck_project_due"),
        ),
        sa.CheckConstraint(
            "state IN ('queued', 'working', 'held', 'paused', 'succeeded', 'failed', 'cancelled')",
            name=op.f("ck_project_state"),
        ),
        sa.CheckConstraint(
            "precious >= 0 AND components >= 0 AND power >= 0 AND repeats >= 0", name=op.f("ck_project_means")
        ),
        sa.CheckConstraint(
            "spell_level >= 0 AND cost >= 0 AND days_done BETWEEN 0 AND days", name=op.f("ck_project_size")
        ),
        sa.ForeignKeyConstraint(["caster_id"], ["character.id"], name=op.f("fk_project_caster_id")),
        sa.ForeignKeyConstraint(["owner_id"], ["character.id"], name=op.f("fk_project_owner_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("project", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_project_caster_id"), ["caster_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_project_owner_id"), ["owner_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_project_state"), ["state"], unique=False)

    op.create_table(
        "sanctum",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("intake_day", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_sanctum_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("sanctum", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_sanctum_character_id"), ["character_id"], unique=True)

    op.create_table(
        "search",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("market_id", sa.Integer(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("employer_id", sa.Integer(), nullable=False),
        sa.Column("pool", sa.Integer(), nullable=False),
        sa.Column("weeks", sa.Integer(), nullable=False),
        sa.Column("gone", sa.Integer(), nullable=False),
        sa.Column("next_week", sa.Integer(), nullable=False),
        sa.Column("continuing", sa.Boolean(), nullable=False),
        sa.CheckConstraint("gone BETWEEN 0 AND pool", name=op.f("ck_search_gone")),
        sa.ForeignKeyConstraint(["employer_id"], ["character.id"], name=op.f("fk_search_employer_id")),
        sa.ForeignKeyConstraint(["market_id"], ["market.id"], name=op.f("fk_search_market_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("market_id", "month", "kind", name=op.f("uq_search_market_id_month_kind")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("search", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_search_employer_id"), ["employer_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_search_market_id"), ["market_id"], unique=False)

    op.create_table(
        "share",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=True),
        sa.Column("party_id", sa.Integer(), nullable=True),
        sa.Column("treasure", sa.Integer(), nullable=True),
        sa.Column("xp", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_share_character_id")),
        sa.ForeignKeyConstraint(["party_id"], ["party.id"], name=op.f("fk_share_party_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("share", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_share_character_id"), ["character_id"], unique=True)
        batch_op.create_index(batch_op.f("ix_share_party_id"), ["party_id"], unique=True)

    op.create_table(
        "slander",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("market_id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_slander_character_id")),
        sa.ForeignKeyConstraint(["market_id"], ["market.id"], name=op.f("fk_slander_market_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("slander", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_slander_character_id"), ["character_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_slander_market_id"), ["market_id"], unique=False)

    op.create_table(
        "squad",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("fight_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("profile", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["fight_id"], ["fight.id"], name=op.f("fk_squad_fight_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("squad", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_squad_fight_id"), ["fight_id"], unique=False)

    op.create_table(
        "student",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("sex", sa.String(), nullable=False),
        sa.Column("intelligence", sa.Integer(), nullable=False),
        sa.Column("trial_day", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_student_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("student", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_student_character_id"), ["character_id"], unique=False)

    op.create_table(
        "syndicate",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("market_id", sa.Integer(), nullable=True),
        sa.Column("boss_id", sa.Integer(), nullable=True),
        sa.Column("boss_name", sa.String(), nullable=False),
        sa.Column("boss_level", sa.Integer(), nullable=False),
        sa.Column("boss_charisma", sa.Integer(), nullable=False),
        sa.Column("members", sa.Integer(), nullable=False),
        sa.Column("independent", sa.Boolean(), nullable=False),
        sa.Column("hideout", sa.Integer(), nullable=False),
        sa.Column("building", sa.Integer(), nullable=False),
        sa.Column("built_day", sa.Integer(), nullable=True),
        sa.Column("follower_level", sa.Integer(), nullable=False),
        sa.Column("attorney", sa.Integer(), nullable=False),
        sa.Column("bribe", sa.Integer(), nullable=False),
        sa.Column("payment", sa.String(), nullable=False),
        sa.Column("interpleader_id", sa.Integer(), nullable=True),
        sa.Column("strain", sa.Integer(), nullable=True),
        sa.Column("abandoned", sa.Integer(), nullable=False),
        sa.CheckConstraint("members >= 0 AND hideout >= 0 AND building >= 0", name=op.f("ck_syndicate_size")),
        sa.ForeignKeyConstraint(["boss_id"], ["character.id"], name=op.f("fk_syndicate_boss_id")),
        sa.ForeignKeyConstraint(["interpleader_id"], ["character.id"], name=op.f("fk_syndicate_interpleader_id")),
        sa.ForeignKeyConstraint(["market_id"], ["market.id"], name=op.f("fk_syndicate_market_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("syndicate", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_syndicate_boss_id"), ["boss_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_syndicate_built_day"), ["built_day"], unique=False)
        batch_op.create_index(batch_op.f("ix_syndicate_interpleader_id"), ["interpleader_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_syndicate_market_id"), ["market_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_syndicate_members"), ["members"], unique=False)

    op.create_table(
        "timer",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("delve_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("ends", sa.Integer(), nullable=False),
        sa.Column("light_feet", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("condition_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["delve_id"], ["delve.id"], name=op.f("fk_timer_delve_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("timer", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_timer_delve_id"), ["delve_id"], unique=False)

    op.create_table(
        "transformation",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("monster", sa.JSON(), nullable=False),
        sa.Column("hit_dice", sa.Integer(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("keeps_spells", sa.Boolean(), nullable=False),
        sa.Column("old_alignment", sa.String(), nullable=False),
        sa.Column("old_overrides", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_transformation_character_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("transformation", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_transformation_character_id"), ["character_id"], unique=True)

    op.create_table(
        "venture",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("purse_id", sa.Integer(), nullable=False),
        sa.Column("leader_id", sa.Integer(), nullable=True),
        sa.Column("partners", sa.JSON(), nullable=False),
        sa.Column("quick", sa.String(), nullable=False),
        sa.Column("rig", sa.JSON(), nullable=False),
        sa.Column("crew", sa.JSON(), nullable=False),
        sa.Column("meets_monsters", sa.Boolean(), nullable=False),
        sa.Column("takes_chances", sa.Boolean(), nullable=False),
        sa.Column("market_id", sa.Integer(), nullable=True),
        sa.Column("bound_id", sa.Integer(), nullable=True),
        sa.Column("miles", sa.Float(), nullable=True),
        sa.Column("left_day", sa.Integer(), nullable=True),
        sa.Column("arrive_day", sa.Integer(), nullable=True),
        sa.Column("travelled_day", sa.Integer(), nullable=True),
        sa.Column("lag", sa.Float(), nullable=False),
        sa.Column("route", sa.JSON(), nullable=False),
        sa.Column("navigation", sa.JSON(), nullable=False),
        sa.Column("paid_day", sa.Integer(), nullable=True),
        sa.CheckConstraint("arrive_day IS NULL OR arrive_day >= left_day", name=op.f("ck_venture_moving")),
        sa.ForeignKeyConstraint(["bound_id"], ["market.id"], name=op.f("fk_venture_bound_id")),
        sa.ForeignKeyConstraint(["leader_id"], ["character.id"], name=op.f("fk_venture_leader_id")),
        sa.ForeignKeyConstraint(["market_id"], ["market.id"], name=op.f("fk_venture_market_id")),
        sa.ForeignKeyConstraint(["purse_id"], ["purse.id"], name=op.f("fk_venture_purse_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("venture", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_venture_bound_id"), ["bound_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_venture_leader_id"), ["leader_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_venture_market_id"), ["market_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_venture_purse_id"), ["purse_id"], unique=True)

    op.create_table(
        "bond",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("last_month", sa.Integer(), nullable=True),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.Column("why", sa.String(), nullable=False),
        sa.Column("detail", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_bond_domain_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("bond", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_bond_domain_id"), ["domain_id"], unique=False)

    op.create_table(
        "cargo",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("venture_id", sa.Integer(), nullable=False),
        sa.Column("ware", sa.String(), nullable=False),
        sa.Column("loads", sa.Integer(), nullable=False),
        sa.Column("cost", sa.Integer(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.CheckConstraint("loads > 0 AND cost >= 0", name=op.f("ck_cargo_size")),
        sa.ForeignKeyConstraint(["venture_id"], ["venture.id"], name=op.f("fk_cargo_venture_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("cargo", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_cargo_venture_id"), ["venture_id"], unique=False)

    op.create_table(
        "claim",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=False),
        sa.Column("col", sa.Integer(), nullable=False),
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_claim_domain_id")),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_claim_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("map_id", "col", "row", name=op.f("uq_claim_map_id_col_row")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("claim", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_claim_domain_id"), ["domain_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_claim_map_id"), ["map_id"], unique=False)

    op.create_table(
        "combatant",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("fight_id", sa.Integer(), nullable=False),
        sa.Column("squad_id", sa.Integer(), nullable=True),
        sa.Column("character_id", sa.Integer(), nullable=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("side", sa.String(), nullable=False),
        sa.Column("is_foe", sa.Boolean(), nullable=False),
        sa.Column("hp", sa.Integer(), nullable=False),
        sa.Column("damage", sa.Integer(), nullable=False),
        sa.Column("nonlethal", sa.Integer(), nullable=False),
        sa.Column("mended", sa.Integer(), nullable=False),
        sa.Column("absent", sa.Integer(), nullable=False),
        sa.Column("morale", sa.Integer(), nullable=True),
        sa.Column("out", sa.String(), nullable=False),
        sa.Column("fell_round", sa.Integer(), nullable=False),
        sa.Column("marks", sa.JSON(), nullable=False),
        sa.Column("used", sa.JSON(), nullable=False),
        sa.Column("routine", sa.Integer(), nullable=False),
        sa.Column("target_id", sa.Integer(), nullable=True),
        sa.Column("mount_id", sa.Integer(), nullable=True),
        sa.Column("declared", sa.String(), nullable=False),
        sa.Column("spell", sa.String(), nullable=False),
        sa.Column("die", sa.Integer(), nullable=True),
        sa.Column("initiative", sa.Integer(), nullable=True),
        sa.Column("acted", sa.Boolean(), nullable=False),
        sa.Column("last_blow", sa.Boolean(), nullable=False),
        sa.Column("strikes", sa.Integer(), nullable=False),
        sa.Column("cleaves", sa.Integer(), nullable=False),
        sa.Column("cleaving", sa.Boolean(), nullable=False),
        sa.CheckConstraint("(squad_id IS NULL) != (character_id IS NULL)", name=op.f("ck_combatant_one_source")),
        sa.CheckConstraint("damage >= 0", name=op.f("ck_combatant_damage")),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_combatant_character_id")),
        sa.ForeignKeyConstraint(["fight_id"], ["fight.id"], name=op.f("fk_combatant_fight_id")),
        sa.ForeignKeyConstraint(["squad_id"], ["squad.id"], name=op.f("fk_combatant_squad_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("combatant", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_combatant_character_id"), ["character_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_combatant_fight_id"), ["fight_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_combatant_squad_id"), ["squad_id"], unique=False)

    op.create_table(
        "congregation",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("congregants", sa.Integer(), nullable=False),
        sa.Column("realm_id", sa.Integer(), nullable=True),
        sa.Column("domain_id", sa.Integer(), nullable=True),
        sa.Column("pays_upkeep", sa.Boolean(), nullable=False),
        sa.Column("charity_days", sa.Integer(), nullable=False),
        sa.Column("missionaries", sa.Integer(), nullable=False),
        sa.Column("works", sa.Integer(), nullable=False),
        sa.Column("sacrifices", sa.Integer(), nullable=False),
        sa.Column("sacrifice_day", sa.Integer(), nullable=False),
        sa.CheckConstraint("congregants >= 0 AND missionaries >= 0 AND works >= 0", name=op.f("ck_congregation_size")),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_congregation_character_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_congregation_domain_id")),
        sa.ForeignKeyConstraint(["realm_id"], ["domain.id"], name=op.f("fk_congregation_realm_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("congregation", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_congregation_character_id"), ["character_id"], unique=True)
        batch_op.create_index(batch_op.f("ix_congregation_domain_id"), ["domain_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_congregation_realm_id"), ["realm_id"], unique=False)

    op.create_table(
        "crew",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("syndicate_id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("class_key", sa.String(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("xp", sa.JSON(), nullable=False),
        sa.Column("wage", sa.Integer(), nullable=True),
        sa.Column("marks", sa.String(), nullable=False),
        sa.Column("stance", sa.String(), nullable=False),
        sa.Column("by_table", sa.Boolean(), nullable=False),
        sa.Column("hijink", sa.String(), nullable=False),
        sa.Column("extra", sa.Integer(), nullable=False),
        sa.Column("goods", sa.String(), nullable=False),
        sa.Column("victim_level", sa.Integer(), nullable=True),
        sa.Column("victim", sa.String(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=True),
        sa.Column("patron_id", sa.Integer(), nullable=True),
        sa.CheckConstraint("level >= 0 AND extra >= 0", name=op.f("ck_crew_size")),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_crew_character_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_crew_domain_id")),
        sa.ForeignKeyConstraint(["patron_id"], ["character.id"], name=op.f("fk_crew_patron_id")),
        sa.ForeignKeyConstraint(["syndicate_id"], ["syndicate.id"], name=op.f("fk_crew_syndicate_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("crew", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_crew_character_id"), ["character_id"], unique=True)
        batch_op.create_index(batch_op.f("ix_crew_domain_id"), ["domain_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_crew_patron_id"), ["patron_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_crew_syndicate_id"), ["syndicate_id"], unique=False)

    op.create_table(
        "domaineffect",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("label", sa.String(), nullable=False),
        sa.Column("land", sa.Integer(), nullable=False),
        sa.Column("morale", sa.Integer(), nullable=False),
        sa.Column("shifted", sa.Integer(), nullable=False),
        sa.Column("garrison", sa.Integer(), nullable=False),
        sa.Column("laborers", sa.Integer(), nullable=False),
        sa.Column("last_month", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_domaineffect_domain_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("domain_id", "key", name=op.f("uq_domaineffect_domain_id_key")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("domaineffect", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_domaineffect_domain_id"), ["domain_id"], unique=False)

    op.create_table(
        "expedition",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("venture_id", sa.Integer(), nullable=False),
        sa.Column("began", sa.Integer(), nullable=False),
        sa.Column("ended", sa.Integer(), nullable=True),
        sa.Column("goods_given", sa.Integer(), nullable=False),
        sa.Column("goods_sold", sa.Integer(), nullable=False),
        sa.Column("goods_lost", sa.Integer(), nullable=False),
        sa.Column("profit", sa.Integer(), nullable=True),
        sa.Column("shares", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["venture_id"], ["venture.id"], name=op.f("fk_expedition_venture_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("expedition", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_expedition_venture_id"), ["venture_id"], unique=False)

    op.create_table(
        "haul",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("syndicate_id", sa.Integer(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("who", sa.String(), nullable=False),
        sa.Column("hijink", sa.String(), nullable=False),
        sa.Column("by_table", sa.Boolean(), nullable=False),
        sa.Column("members", sa.Integer(), nullable=False),
        sa.Column("target", sa.Integer(), nullable=False),
        sa.Column("throws", sa.LargeBinary(), nullable=False),
        sa.Column("successes", sa.Integer(), nullable=False),
        sa.Column("caught", sa.Integer(), nullable=False),
        sa.Column("take", sa.Integer(), nullable=False),
        sa.Column("wages", sa.Integer(), nullable=False),
        sa.Column("jobs", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["syndicate_id"], ["syndicate.id"], name=op.f("fk_haul_syndicate_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("haul", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_haul_syndicate_id"), ["syndicate_id"], unique=False)

    op.create_table(
        "hireling",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("employer_id", sa.Integer(), nullable=True),
        sa.Column("domain_id", sa.Integer(), nullable=True),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("race", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("quantity", sa.Integer(), nullable=False),
        sa.Column("wage", sa.Integer(), nullable=False),
        sa.Column("paid", sa.Boolean(), nullable=False),
        sa.Column("morale", sa.Integer(), nullable=False),
        sa.Column("dismissed", sa.Boolean(), nullable=False),
        sa.Column("away", sa.Boolean(), nullable=False),
        sa.CheckConstraint("employer_id IS NOT NULL OR domain_id IS NOT NULL", name=op.f("ck_hireling_kept")),
        sa.CheckConstraint("quantity > 0 AND wage >= 0", name=op.f("ck_hireling_size")),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_hireling_domain_id")),
        sa.ForeignKeyConstraint(["employer_id"], ["character.id"], name=op.f("fk_hireling_employer_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("hireling", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_hireling_domain_id"), ["domain_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_hireling_employer_id"), ["employer_id"], unique=False)

    op.create_table(
        "monthorder",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=True),
        sa.Column("reason", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_monthorder_domain_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("domain_id", "key", name=op.f("uq_monthorder_domain_id_key")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("monthorder", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_monthorder_domain_id"), ["domain_id"], unique=False)

    op.create_table(
        "notable",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=True),
        sa.Column("locale_id", sa.Integer(), nullable=True),
        sa.Column("character_id", sa.Integer(), nullable=True),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("sex", sa.String(), nullable=False),
        sa.Column("class_key", sa.String(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_notable_character_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_notable_domain_id")),
        sa.ForeignKeyConstraint(["locale_id"], ["locale.id"], name=op.f("fk_notable_locale_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("notable", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_notable_character_id"), ["character_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_notable_domain_id"), ["domain_id"], unique=True)
        batch_op.create_index(batch_op.f("ix_notable_locale_id"), ["locale_id"], unique=False)

    op.create_table(
        "sanctumdungeon",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=True),
        sa.Column("domain_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("terrain", sa.String(), nullable=False),
        sa.Column("rooms", sa.Integer(), nullable=False),
        sa.Column("cost", sa.Integer(), nullable=False),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.Column("due_day", sa.Integer(), nullable=False),
        sa.Column("bait", sa.Integer(), nullable=False),
        sa.Column("hired", sa.Boolean(), nullable=False),
        sa.CheckConstraint("rooms > 0 AND cost >= 0 AND bait >= 0", name=op.f("ck_sanctumdungeon_size")),
        sa.ForeignKeyConstraint(["character_id"], ["character.id"], name=op.f("fk_sanctumdungeon_character_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_sanctumdungeon_domain_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("sanctumdungeon", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_sanctumdungeon_character_id"), ["character_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_sanctumdungeon_domain_id"), ["domain_id"], unique=False)

    op.create_table(
        "seat",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("map_id", sa.Integer(), nullable=False),
        sa.Column("col", sa.Integer(), nullable=False),
        sa.Column("row", sa.Integer(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_seat_domain_id")),
        sa.ForeignKeyConstraint(["map_id"], ["hexmap.id"], name=op.f("fk_seat_map_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("seat", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_seat_domain_id"), ["domain_id"], unique=True)
        batch_op.create_index(batch_op.f("ix_seat_map_id"), ["map_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_seat_map_id_col_row"), ["map_id", "col", "row"], unique=False)

    op.create_table(
        "slaves",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("owner_id", sa.Integer(), nullable=True),
        sa.Column("domain_id", sa.Integer(), nullable=True),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("trade", sa.String(), nullable=False),
        sa.Column("race", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("price", sa.Integer(), nullable=False),
        sa.Column("morale", sa.Integer(), nullable=False),
        sa.CheckConstraint("number > 0", name=op.f("ck_slaves_number")),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_slaves_domain_id")),
        sa.ForeignKeyConstraint(["owner_id"], ["character.id"], name=op.f("fk_slaves_owner_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("slaves", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_slaves_domain_id"), ["domain_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_slaves_owner_id"), ["owner_id"], unique=False)

    op.create_table(
        "town",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=False),
        sa.Column("market_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("families", sa.Integer(), nullable=False),
        sa.Column("anchor", sa.Integer(), nullable=False),
        sa.Column("morale", sa.Integer(), nullable=False),
        sa.Column("invested", sa.Integer(), nullable=False),
        sa.Column("investment", sa.Integer(), nullable=False),
        sa.Column("garrison_rate", sa.Integer(), nullable=False),
        sa.CheckConstraint(
            "typeof(families) = 'integer' AND families >= 0 AND invested >= 0", name=op.f("ck_town_size")
        ),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_town_domain_id")),
        sa.ForeignKeyConstraint(["market_id"], ["market.id"], name=op.f("fk_town_market_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("town", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_town_domain_id"), ["domain_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_town_market_id"), ["market_id"], unique=True)

    op.create_table(
        "treasurelead",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("syndicate_id", sa.Integer(), nullable=False),
        sa.Column("patron_id", sa.Integer(), nullable=True),
        sa.Column("finder", sa.String(), nullable=False),
        sa.Column("crew_id", sa.Integer(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=False),
        sa.Column("miles", sa.Integer(), nullable=False),
        sa.Column("site_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["patron_id"], ["character.id"], name=op.f("fk_treasurelead_patron_id")),
        sa.ForeignKeyConstraint(["syndicate_id"], ["syndicate.id"], name=op.f("fk_treasurelead_syndicate_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("treasurelead", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_treasurelead_patron_id"), ["patron_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_treasurelead_syndicate_id"), ["syndicate_id"], unique=False)

    op.create_table(
        "visit",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("venture_id", sa.Integer(), nullable=False),
        sa.Column("market_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("left_day", sa.Integer(), nullable=True),
        sa.Column("review_day", sa.Integer(), nullable=False),
        sa.Column("is_home", sa.Boolean(), nullable=False),
        sa.Column("sneaked", sa.Boolean(), nullable=False),
        sa.Column("toll_to_sell", sa.Integer(), nullable=False),
        sa.Column("customs", sa.Integer(), nullable=False),
        sa.Column("prices", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["market_id"], ["market.id"], name=op.f("fk_visit_market_id")),
        sa.ForeignKeyConstraint(["venture_id"], ["venture.id"], name=op.f("fk_visit_venture_id")),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("venture_id", "market_id", name=op.f("uq_visit_venture_id_market_id")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("visit", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_visit_market_id"), ["market_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_visit_venture_id"), ["venture_id"], unique=False)

    op.create_table(
        "works",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=False),
        sa.Column("builder_id", sa.Integer(), nullable=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("parts", sa.JSON(), nullable=False),
        sa.Column("buried", sa.JSON(), nullable=False),
        sa.Column("other", sa.Integer(), nullable=False),
        sa.Column("hurry", sa.Integer(), nullable=False),
        sa.Column("favored", sa.Boolean(), nullable=False),
        sa.Column("builder_pays", sa.Boolean(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=False),
        sa.Column("cost", sa.Integer(), nullable=False),
        sa.Column("days", sa.Integer(), nullable=False),
        sa.Column("days_done", sa.Integer(), nullable=False),
        sa.Column("paid_days", sa.Integer(), nullable=False),
        sa.Column("since_day", sa.Integer(), nullable=True),
        sa.Column("xp", sa.Integer(), nullable=False),
        sa.Column("lost_with", sa.Integer(), nullable=False),
        sa.CheckConstraint("(state = 'building') = (since_day IS NOT NULL)", name=op.f("ck_works_building")),
        sa.CheckConstraint("state IN ('plan', 'building', 'paused', 'finished', 'lost')", name=op.f("ck_works_state")),
        sa.CheckConstraint("days_done BETWEEN 0 AND paid_days AND paid_days <= days", name=op.f("ck_works_progress")),
        sa.ForeignKeyConstraint(["builder_id"], ["character.id"], name=op.f("fk_works_builder_id")),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_works_domain_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("works", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_works_builder_id"), ["builder_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_works_domain_id"), ["domain_id"], unique=False)

    op.create_table(
        "arrest",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("syndicate_id", sa.Integer(), nullable=False),
        sa.Column("crew_id", sa.Integer(), nullable=True),
        sa.Column("patron_id", sa.Integer(), nullable=True),
        sa.Column("who", sa.String(), nullable=False),
        sa.Column("xp", sa.Integer(), nullable=False),
        sa.Column("charge", sa.String(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("verdict", sa.String(), nullable=False),
        sa.Column("roll", sa.JSON(), nullable=False),
        sa.Column("sentence", sa.String(), nullable=False),
        sa.Column("costs", sa.Integer(), nullable=False),
        sa.Column("fine", sa.Integer(), nullable=False),
        sa.Column("damages", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["crew_id"], ["crew.id"], name=op.f("fk_arrest_crew_id")),
        sa.ForeignKeyConstraint(["patron_id"], ["character.id"], name=op.f("fk_arrest_patron_id")),
        sa.ForeignKeyConstraint(["syndicate_id"], ["syndicate.id"], name=op.f("fk_arrest_syndicate_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("arrest", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_arrest_crew_id"), ["crew_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_arrest_patron_id"), ["patron_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_arrest_syndicate_id"), ["syndicate_id"], unique=False)

    op.create_table(
        "denizen",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("dungeon_id", sa.Integer(), nullable=False),
        sa.Column("monster_key", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("xp_each", sa.Integer(), nullable=False),
        sa.Column("abilities", sa.Integer(), nullable=False),
        sa.Column("alignment", sa.String(), nullable=False),
        sa.Column("treasure", sa.Integer(), nullable=False),
        sa.Column("standing", sa.String(), nullable=False),
        sa.CheckConstraint("number > 0 AND treasure >= 0", name=op.f("ck_denizen_size")),
        sa.ForeignKeyConstraint(["dungeon_id"], ["sanctumdungeon.id"], name=op.f("fk_denizen_dungeon_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("denizen", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_denizen_dungeon_id"), ["dungeon_id"], unique=False)

    op.create_table(
        "merchant",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("visit_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("ware", sa.String(), nullable=False),
        sa.Column("loads", sa.Integer(), nullable=False),
        sa.Column("dealt", sa.Integer(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.CheckConstraint("loads >= 0 AND dealt >= 0", name=op.f("ck_merchant_size")),
        sa.ForeignKeyConstraint(["visit_id"], ["visit.id"], name=op.f("fk_merchant_visit_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("merchant", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_merchant_visit_id"), ["visit_id"], unique=False)

    op.create_table(
        "shipment",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("venture_id", sa.Integer(), nullable=False),
        sa.Column("visit_id", sa.Integer(), nullable=True),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("loads", sa.Integer(), nullable=False),
        sa.Column("far_miles", sa.Integer(), nullable=False),
        sa.Column("refused", sa.Boolean(), nullable=False),
        sa.Column("destination_id", sa.Integer(), nullable=True),
        sa.Column("stone", sa.Integer(), nullable=False),
        sa.Column("fee", sa.Integer(), nullable=False),
        sa.Column("paid", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["destination_id"], ["market.id"], name=op.f("fk_shipment_destination_id")),
        sa.ForeignKeyConstraint(["venture_id"], ["venture.id"], name=op.f("fk_shipment_venture_id")),
        sa.ForeignKeyConstraint(["visit_id"], ["visit.id"], name=op.f("fk_shipment_visit_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("shipment", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_shipment_destination_id"), ["destination_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_shipment_venture_id"), ["venture_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_shipment_visit_id"), ["visit_id"], unique=False)

    op.create_table(
        "wave",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("domain_id", sa.Integer(), nullable=False),
        sa.Column("leader_id", sa.Integer(), nullable=True),
        sa.Column("works_id", sa.Integer(), nullable=True),
        sa.Column("work_day", sa.Integer(), nullable=False),
        sa.Column("due_day", sa.Integer(), nullable=True),
        sa.Column("families", sa.Integer(), nullable=False),
        sa.Column("troops", sa.JSON(), nullable=False),
        sa.Column("leaders", sa.JSON(), nullable=False),
        sa.CheckConstraint("(works_id IS NULL) != (due_day IS NULL)", name=op.f("ck_wave_waiting")),
        sa.ForeignKeyConstraint(["domain_id"], ["domain.id"], name=op.f("fk_wave_domain_id")),
        sa.ForeignKeyConstraint(["leader_id"], ["character.id"], name=op.f("fk_wave_leader_id")),
        sa.ForeignKeyConstraint(["works_id"], ["works.id"], name=op.f("fk_wave_works_id")),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("wave", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_wave_domain_id"), ["domain_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_wave_leader_id"), ["leader_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_wave_works_id"), ["works_id"], unique=False)
