-- What the migrations come to. Never edit it: run `python packaging/draft_migration.py --schema`.

CREATE TABLE absence (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    origin VARCHAR NOT NULL,
    domain_id INTEGER,
    hireling_id INTEGER,
    kind VARCHAR NOT NULL,
    men INTEGER NOT NULL,
    wage INTEGER NOT NULL,
    until_day INTEGER NOT NULL,
    CONSTRAINT ck_absence_men CHECK (men > 0),
    CONSTRAINT fk_absence_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id),
    CONSTRAINT fk_absence_hireling_id FOREIGN KEY(hireling_id) REFERENCES hireling (id)
);
CREATE INDEX ix_absence_domain_id ON absence (domain_id);
CREATE INDEX ix_absence_hireling_id ON absence (hireling_id);

CREATE TABLE alembic_version (
    version_num VARCHAR(32) NOT NULL,
    CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);

CREATE TABLE army (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    domain_id INTEGER,
    commander_id INTEGER,
    lair_id INTEGER,
    map_id INTEGER,
    col INTEGER,
    "row" INTEGER,
    is_abroad BOOLEAN NOT NULL,
    fed_until INTEGER,
    hungry_weeks INTEGER NOT NULL,
    morale INTEGER NOT NULL,
    engines JSON NOT NULL,
    loot INTEGER NOT NULL,
    secret BOOLEAN NOT NULL,
    CONSTRAINT ck_army_kind CHECK (kind IN ('host', 'garrison', 'bandits', 'monsters')),
    CONSTRAINT ck_army_loot CHECK (loot >= 0),
    CONSTRAINT fk_army_commander_id FOREIGN KEY(commander_id) REFERENCES character (id),
    CONSTRAINT fk_army_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id),
    CONSTRAINT fk_army_lair_id FOREIGN KEY(lair_id) REFERENCES locale (id),
    CONSTRAINT fk_army_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id)
);
CREATE UNIQUE INDEX ix_army_commander_id ON army (commander_id);
CREATE INDEX ix_army_domain_id ON army (domain_id);
CREATE INDEX ix_army_lair_id ON army (lair_id);
CREATE INDEX ix_army_map_id ON army (map_id);

CREATE TABLE arrest (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    syndicate_id INTEGER NOT NULL,
    crew_id INTEGER,
    patron_id INTEGER,
    who VARCHAR NOT NULL,
    xp INTEGER NOT NULL,
    charge VARCHAR NOT NULL,
    day INTEGER NOT NULL,
    verdict VARCHAR NOT NULL,
    roll JSON NOT NULL,
    sentence VARCHAR NOT NULL,
    costs INTEGER NOT NULL,
    fine INTEGER NOT NULL,
    damages INTEGER NOT NULL,
    CONSTRAINT fk_arrest_crew_id FOREIGN KEY(crew_id) REFERENCES crew (id),
    CONSTRAINT fk_arrest_patron_id FOREIGN KEY(patron_id) REFERENCES character (id),
    CONSTRAINT fk_arrest_syndicate_id FOREIGN KEY(syndicate_id) REFERENCES syndicate (id)
);
CREATE INDEX ix_arrest_crew_id ON arrest (crew_id);
CREATE INDEX ix_arrest_patron_id ON arrest (patron_id);
CREATE INDEX ix_arrest_syndicate_id ON arrest (syndicate_id);

CREATE TABLE awaited (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    role VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    domain_id INTEGER,
    character_id INTEGER,
    town_id INTEGER,
    CONSTRAINT ck_awaited_role CHECK (role IN ('liege', 'employer', 'hexes', 'site')),
    CONSTRAINT fk_awaited_character_id FOREIGN KEY(character_id) REFERENCES character (id),
    CONSTRAINT fk_awaited_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id),
    CONSTRAINT fk_awaited_town_id FOREIGN KEY(town_id) REFERENCES town (id)
);
CREATE INDEX ix_awaited_character_id ON awaited (character_id);
CREATE INDEX ix_awaited_domain_id ON awaited (domain_id);
CREATE INDEX ix_awaited_town_id ON awaited (town_id);

CREATE TABLE battle (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name VARCHAR NOT NULL,
    day INTEGER NOT NULL,
    sides JSON NOT NULL,
    sighting VARCHAR NOT NULL,
    frontage INTEGER NOT NULL,
    cover INTEGER NOT NULL,
    is_assault BOOLEAN NOT NULL,
    state JSON NOT NULL,
    heartened JSON NOT NULL,
    fight_id INTEGER,
    account VARCHAR NOT NULL,
    is_over BOOLEAN NOT NULL,
    winner INTEGER,
    CONSTRAINT ck_battle_frontage CHECK (frontage > 0),
    CONSTRAINT fk_battle_fight_id FOREIGN KEY(fight_id) REFERENCES fight (id)
);
CREATE INDEX ix_battle_fight_id ON battle (fight_id);
CREATE INDEX ix_battle_is_over ON battle (is_over);

CREATE TABLE battleunit (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    battle_id INTEGER NOT NULL,
    side INTEGER NOT NULL,
    army_id INTEGER,
    unit_id INTEGER,
    name VARCHAR NOT NULL,
    block JSON NOT NULL,
    are_archers BOOLEAN NOT NULL,
    are_mounted BOOLEAN NOT NULL,
    men INTEGER NOT NULL,
    facing_heroes INTEGER NOT NULL,
    slain_by_heroes INTEGER NOT NULL,
    dead INTEGER NOT NULL,
    wounded INTEGER NOT NULL,
    taken INTEGER NOT NULL,
    CONSTRAINT ck_battleunit_losses CHECK (min(dead, wounded, taken) >= 0 AND dead + wounded + taken <= men),
    CONSTRAINT fk_battleunit_army_id FOREIGN KEY(army_id) REFERENCES army (id),
    CONSTRAINT fk_battleunit_battle_id FOREIGN KEY(battle_id) REFERENCES battle (id),
    CONSTRAINT fk_battleunit_unit_id FOREIGN KEY(unit_id) REFERENCES unit (id)
);
CREATE INDEX ix_battleunit_army_id ON battleunit (army_id);
CREATE INDEX ix_battleunit_battle_id ON battleunit (battle_id);
CREATE INDEX ix_battleunit_unit_id ON battleunit (unit_id);

CREATE TABLE bond (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    domain_id INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    month INTEGER NOT NULL,
    last_month INTEGER,
    amount INTEGER NOT NULL,
    why VARCHAR NOT NULL,
    detail VARCHAR NOT NULL,
    CONSTRAINT fk_bond_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id)
);
CREATE INDEX ix_bond_domain_id ON bond (domain_id);

CREATE TABLE booking (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    book VARCHAR NOT NULL,
    owner_id INTEGER NOT NULL,
    period INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    amount INTEGER NOT NULL,
    purse_id INTEGER NOT NULL,
    entry_id INTEGER NOT NULL,
    CONSTRAINT ck_booking_whole CHECK (typeof(amount) = 'integer')
);
CREATE INDEX ix_booking_owner ON booking (book, owner_id, period);

CREATE TABLE captives (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    purse_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    men INTEGER NOT NULL,
    origin VARCHAR NOT NULL,
    domain_id INTEGER,
    employer_id INTEGER,
    kind VARCHAR NOT NULL,
    race VARCHAR NOT NULL,
    wage INTEGER NOT NULL,
    CONSTRAINT ck_captives_men CHECK (men > 0),
    CONSTRAINT fk_captives_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id),
    CONSTRAINT fk_captives_employer_id FOREIGN KEY(employer_id) REFERENCES character (id),
    CONSTRAINT fk_captives_purse_id FOREIGN KEY(purse_id) REFERENCES purse (id)
);
CREATE INDEX ix_captives_domain_id ON captives (domain_id);
CREATE INDEX ix_captives_employer_id ON captives (employer_id);
CREATE INDEX ix_captives_purse_id ON captives (purse_id);

CREATE TABLE cargo (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    venture_id INTEGER NOT NULL,
    ware VARCHAR NOT NULL,
    loads INTEGER NOT NULL,
    cost INTEGER NOT NULL,
    source VARCHAR NOT NULL,
    day INTEGER NOT NULL,
    CONSTRAINT ck_cargo_size CHECK (loads > 0 AND cost >= 0),
    CONSTRAINT fk_cargo_venture_id FOREIGN KEY(venture_id) REFERENCES venture (id)
);
CREATE INDEX ix_cargo_venture_id ON cargo (venture_id);

CREATE TABLE "character" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name VARCHAR NOT NULL,
    name_key VARCHAR NOT NULL,
    class_key VARCHAR NOT NULL,
    level INTEGER NOT NULL,
    xp INTEGER NOT NULL,
    strength INTEGER NOT NULL,
    intelligence INTEGER NOT NULL,
    wisdom INTEGER NOT NULL,
    dexterity INTEGER NOT NULL,
    constitution INTEGER NOT NULL,
    charisma INTEGER NOT NULL,
    hit_dice JSON NOT NULL,
    alignment VARCHAR NOT NULL,
    player VARCHAR NOT NULL,
    party_id INTEGER,
    purse_id INTEGER NOT NULL,
    library INTEGER NOT NULL,
    borrowed_library INTEGER NOT NULL,
    workshop INTEGER NOT NULL,
    borrowed_workshop INTEGER NOT NULL,
    laboratory INTEGER NOT NULL,
    borrowed_laboratory INTEGER NOT NULL,
    mortuary INTEGER NOT NULL,
    borrowed_mortuary INTEGER NOT NULL,
    precious INTEGER NOT NULL,
    away_until INTEGER,
    damage INTEGER NOT NULL,
    nonlethal INTEGER NOT NULL,
    healed_day INTEGER NOT NULL,
    fell_day INTEGER,
    dead BOOLEAN NOT NULL,
    killed_instantly BOOLEAN NOT NULL,
    died_in_bed BOOLEAN NOT NULL,
    further_attempts INTEGER,
    coins JSON NOT NULL,
    starting_wealth INTEGER NOT NULL,
    living_cost INTEGER NOT NULL,
    tier VARCHAR NOT NULL,
    trades JSON NOT NULL,
    born_day INTEGER,
    years_worked INTEGER NOT NULL,
    rose_from_zero BOOLEAN NOT NULL,
    sex VARCHAR NOT NULL,
    height VARCHAR NOT NULL,
    weight VARCHAR NOT NULL,
    languages VARCHAR NOT NULL,
    description VARCHAR NOT NULL,
    notes VARCHAR NOT NULL,
    judge_notes VARCHAR NOT NULL,
    spells_cast JSON NOT NULL,
    cast_day INTEGER NOT NULL,
    fade_day INTEGER,
    leader_id INTEGER,
    drew_followers BOOLEAN NOT NULL,
    employer_id INTEGER,
    former_employer_id INTEGER,
    hostile BOOLEAN NOT NULL,
    wage INTEGER,
    draws_wage BOOLEAN NOT NULL,
    treasure_share INTEGER,
    levels_in_service INTEGER NOT NULL,
    calamities INTEGER NOT NULL,
    morale INTEGER NOT NULL,
    fanatic BOOLEAN NOT NULL,
    grudging BOOLEAN NOT NULL,
    loyalty_due BOOLEAN NOT NULL,
    estate_settled BOOLEAN NOT NULL,
    heir_id INTEGER,
    seared INTEGER NOT NULL,
    body_carried BOOLEAN DEFAULT 0 NOT NULL,
    CONSTRAINT ck_character_employer CHECK (employer_id != id),
    CONSTRAINT ck_character_level CHECK (level >= 0),
    CONSTRAINT ck_character_xp CHECK (xp >= 0),
    CONSTRAINT fk_character_employer_id FOREIGN KEY(employer_id) REFERENCES character (id),
    CONSTRAINT fk_character_former_employer_id FOREIGN KEY(former_employer_id) REFERENCES character (id),
    CONSTRAINT fk_character_heir_id FOREIGN KEY(heir_id) REFERENCES character (id),
    CONSTRAINT fk_character_leader_id FOREIGN KEY(leader_id) REFERENCES character (id),
    CONSTRAINT fk_character_party_id FOREIGN KEY(party_id) REFERENCES party (id),
    CONSTRAINT fk_character_purse_id FOREIGN KEY(purse_id) REFERENCES purse (id),
    CONSTRAINT uq_character_name_key UNIQUE (name_key)
);
CREATE INDEX ix_character_away_until ON character (away_until);
CREATE INDEX ix_character_damage ON character (damage);
CREATE INDEX ix_character_dead ON character (id) WHERE dead;
CREATE INDEX ix_character_employer_id ON character (employer_id);
CREATE INDEX ix_character_fade_day ON character (fade_day);
CREATE INDEX ix_character_former_employer_id ON character (former_employer_id);
CREATE INDEX ix_character_heir_id ON character (heir_id);
CREATE INDEX ix_character_leader_id ON character (leader_id);
CREATE INDEX ix_character_party_id ON character (party_id);
CREATE UNIQUE INDEX ix_character_purse_id ON character (purse_id);

CREATE TABLE claim (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    map_id INTEGER NOT NULL,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    domain_id INTEGER NOT NULL,
    CONSTRAINT fk_claim_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id),
    CONSTRAINT fk_claim_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id),
    CONSTRAINT uq_claim_map_id_col_row UNIQUE (map_id, col, "row")
);
CREATE INDEX ix_claim_domain_id ON claim (domain_id);
CREATE INDEX ix_claim_map_id ON claim (map_id);

CREATE TABLE closedmonth (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    number INTEGER NOT NULL,
    rules JSON NOT NULL,
    house_rules JSON NOT NULL,
    CONSTRAINT uq_closedmonth_number UNIQUE (number)
);

CREATE TABLE "combatant" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    fight_id INTEGER NOT NULL,
    squad_id INTEGER,
    character_id INTEGER,
    name VARCHAR NOT NULL,
    side VARCHAR NOT NULL,
    is_foe BOOLEAN NOT NULL,
    hp INTEGER NOT NULL,
    damage INTEGER NOT NULL,
    nonlethal INTEGER NOT NULL,
    mended INTEGER NOT NULL,
    absent INTEGER NOT NULL,
    morale INTEGER,
    out VARCHAR NOT NULL,
    fell_round INTEGER NOT NULL,
    used JSON NOT NULL,
    routine INTEGER NOT NULL,
    target_id INTEGER,
    mount_id INTEGER,
    declared VARCHAR NOT NULL,
    spell VARCHAR NOT NULL,
    die INTEGER,
    initiative INTEGER,
    acted BOOLEAN NOT NULL,
    last_blow BOOLEAN NOT NULL,
    strikes INTEGER NOT NULL,
    cleaves INTEGER NOT NULL,
    cleaving BOOLEAN NOT NULL,
    seared INTEGER NOT NULL,
    landed JSON NOT NULL,
    CONSTRAINT ck_combatant_damage CHECK (damage >= 0),
    CONSTRAINT ck_combatant_one_source CHECK ((squad_id IS NULL) != (character_id IS NULL)),
    CONSTRAINT fk_combatant_character_id FOREIGN KEY(character_id) REFERENCES character (id),
    CONSTRAINT fk_combatant_fight_id FOREIGN KEY(fight_id) REFERENCES fight (id),
    CONSTRAINT fk_combatant_squad_id FOREIGN KEY(squad_id) REFERENCES squad (id)
);
CREATE INDEX ix_combatant_character_id ON combatant (character_id);
CREATE INDEX ix_combatant_fight_id ON combatant (fight_id);
CREATE INDEX ix_combatant_squad_id ON combatant (squad_id);

CREATE TABLE commission (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    "key" VARCHAR NOT NULL,
    quantity INTEGER NOT NULL,
    due_day INTEGER NOT NULL,
    CONSTRAINT ck_commission_quantity CHECK (quantity > 0),
    CONSTRAINT fk_commission_character_id FOREIGN KEY(character_id) REFERENCES character (id)
);
CREATE INDEX ix_commission_character_id ON commission (character_id);

CREATE TABLE component (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    monster_key VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    xp_each INTEGER NOT NULL,
    abilities INTEGER NOT NULL,
    number INTEGER NOT NULL,
    CONSTRAINT ck_component_size CHECK (number > 0 AND xp_each > 0),
    CONSTRAINT fk_component_character_id FOREIGN KEY(character_id) REFERENCES character (id)
);
CREATE INDEX ix_component_character_id ON component (character_id);

CREATE TABLE "condition" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER,
    name VARCHAR NOT NULL,
    effects JSON NOT NULL,
    kind VARCHAR NOT NULL,
    "key" VARCHAR NOT NULL,
    number INTEGER NOT NULL,
    note VARCHAR NOT NULL,
    until_day INTEGER,
    peril_day INTEGER,
    prior_damage INTEGER,
    known_as VARCHAR NOT NULL,
    combatant_id INTEGER,
    party_id INTEGER,
    by_id INTEGER,
    depends_on_id INTEGER,
    rounds_left INTEGER,
    since_round INTEGER NOT NULL,
    source VARCHAR NOT NULL,
    caster_level INTEGER,
    ability JSON NOT NULL,
    item_id INTEGER,
    since_day INTEGER,
    displaced JSON NOT NULL,
    CONSTRAINT ck_condition_one_bearer CHECK ((character_id IS NOT NULL) + (combatant_id IS NOT NULL) + (party_id IS NOT NULL) = 1),
    CONSTRAINT ck_condition_rounds_left CHECK (rounds_left >= 0),
    CONSTRAINT fk_condition_by_id FOREIGN KEY(by_id) REFERENCES combatant (id),
    CONSTRAINT fk_condition_character_id FOREIGN KEY(character_id) REFERENCES character (id),
    CONSTRAINT fk_condition_combatant_id FOREIGN KEY(combatant_id) REFERENCES combatant (id),
    CONSTRAINT fk_condition_depends_on_id FOREIGN KEY(depends_on_id) REFERENCES condition (id),
    CONSTRAINT fk_condition_item_id FOREIGN KEY(item_id) REFERENCES item (id),
    CONSTRAINT fk_condition_party_id FOREIGN KEY(party_id) REFERENCES party (id)
);
CREATE INDEX ix_condition_by_id ON condition (by_id);
CREATE INDEX ix_condition_character_id ON condition (character_id);
CREATE INDEX ix_condition_combatant_id ON condition (combatant_id);
CREATE INDEX ix_condition_depends_on_id ON condition (depends_on_id);
CREATE INDEX ix_condition_item_id ON condition (item_id);
CREATE INDEX ix_condition_party_id ON condition (party_id);

CREATE TABLE congregation (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    congregants INTEGER NOT NULL,
    realm_id INTEGER,
    domain_id INTEGER,
    pays_upkeep BOOLEAN NOT NULL,
    charity_days INTEGER NOT NULL,
    missionaries INTEGER NOT NULL,
    works INTEGER NOT NULL,
    sacrifices INTEGER NOT NULL,
    sacrifice_day INTEGER NOT NULL,
    CONSTRAINT ck_congregation_size CHECK (congregants >= 0 AND missionaries >= 0 AND works >= 0),
    CONSTRAINT fk_congregation_character_id FOREIGN KEY(character_id) REFERENCES character (id),
    CONSTRAINT fk_congregation_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id),
    CONSTRAINT fk_congregation_realm_id FOREIGN KEY(realm_id) REFERENCES domain (id)
);
CREATE UNIQUE INDEX ix_congregation_character_id ON congregation (character_id);
CREATE INDEX ix_congregation_domain_id ON congregation (domain_id);
CREATE INDEX ix_congregation_realm_id ON congregation (realm_id);

CREATE TABLE correction (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    domain_id INTEGER NOT NULL,
    month INTEGER NOT NULL,
    field VARCHAR NOT NULL,
    value INTEGER NOT NULL,
    CONSTRAINT fk_correction_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id)
);
CREATE INDEX ix_correction_domain_id ON correction (domain_id);

CREATE TABLE creature (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    monster JSON NOT NULL,
    hp INTEGER NOT NULL,
    attitude VARCHAR NOT NULL,
    CONSTRAINT fk_creature_character_id FOREIGN KEY(character_id) REFERENCES character (id)
);
CREATE INDEX ix_creature_character_id ON creature (character_id);

CREATE TABLE crew (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    syndicate_id INTEGER NOT NULL,
    character_id INTEGER,
    name VARCHAR NOT NULL,
    class_key VARCHAR NOT NULL,
    level INTEGER NOT NULL,
    xp JSON NOT NULL,
    wage INTEGER,
    marks VARCHAR NOT NULL,
    stance VARCHAR NOT NULL,
    by_table BOOLEAN NOT NULL,
    hijink VARCHAR NOT NULL,
    extra INTEGER NOT NULL,
    goods VARCHAR NOT NULL,
    victim_level INTEGER,
    victim VARCHAR NOT NULL,
    domain_id INTEGER,
    patron_id INTEGER,
    CONSTRAINT ck_crew_size CHECK (level >= 0 AND extra >= 0),
    CONSTRAINT fk_crew_character_id FOREIGN KEY(character_id) REFERENCES character (id),
    CONSTRAINT fk_crew_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id),
    CONSTRAINT fk_crew_patron_id FOREIGN KEY(patron_id) REFERENCES character (id),
    CONSTRAINT fk_crew_syndicate_id FOREIGN KEY(syndicate_id) REFERENCES syndicate (id)
);
CREATE UNIQUE INDEX ix_crew_character_id ON crew (character_id);
CREATE INDEX ix_crew_domain_id ON crew (domain_id);
CREATE INDEX ix_crew_patron_id ON crew (patron_id);
CREATE INDEX ix_crew_syndicate_id ON crew (syndicate_id);

CREATE TABLE debt (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    purse_id INTEGER,
    creditor_purse INTEGER,
    owed INTEGER NOT NULL,
    memo VARCHAR NOT NULL,
    interest INTEGER NOT NULL,
    payment INTEGER NOT NULL,
    CONSTRAINT ck_debt_owed CHECK (typeof(owed) = 'integer' AND owed > 0),
    CONSTRAINT ck_debt_sides CHECK (purse_id IS NOT creditor_purse),
    CONSTRAINT fk_debt_creditor_purse FOREIGN KEY(creditor_purse) REFERENCES purse (id),
    CONSTRAINT fk_debt_purse_id FOREIGN KEY(purse_id) REFERENCES purse (id)
);
CREATE INDEX ix_debt_creditor_purse ON debt (creditor_purse);
CREATE INDEX ix_debt_purse_id ON debt (purse_id);

CREATE TABLE decision (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    kind VARCHAR NOT NULL,
    question VARCHAR NOT NULL,
    subject_id INTEGER NOT NULL,
    due_day INTEGER NOT NULL
);

CREATE TABLE "delve" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    party_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    level INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    active INTEGER NOT NULL,
    interrupted BOOLEAN NOT NULL,
    modifier INTEGER NOT NULL,
    throws BOOLEAN NOT NULL,
    spare JSON NOT NULL,
    tried JSON NOT NULL,
    x INTEGER NOT NULL,
    y INTEGER NOT NULL,
    paced FLOAT NOT NULL,
    food INTEGER NOT NULL,
    hungry_days INTEGER NOT NULL,
    floor_id INTEGER,
    room_id INTEGER,
    CONSTRAINT ck_delve_level CHECK (level > 0),
    CONSTRAINT ck_delve_turn CHECK (turn >= 0),
    CONSTRAINT fk_delve_floor_id FOREIGN KEY(floor_id) REFERENCES floor (id),
    CONSTRAINT fk_delve_party_id FOREIGN KEY(party_id) REFERENCES party (id),
    CONSTRAINT fk_delve_room_id FOREIGN KEY(room_id) REFERENCES room (id)
);
CREATE INDEX ix_delve_floor_id ON delve (floor_id);
CREATE UNIQUE INDEX ix_delve_party_id ON delve (party_id);
CREATE INDEX ix_delve_room_id ON delve (room_id);

CREATE TABLE demand (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    market_id INTEGER NOT NULL,
    features VARCHAR NOT NULL,
    land_value INTEGER NOT NULL,
    race VARCHAR NOT NULL,
    chosen BOOLEAN NOT NULL,
    draw INTEGER NOT NULL,
    dice BLOB NOT NULL,
    land BLOB NOT NULL,
    routes BLOB NOT NULL,
    edits JSON NOT NULL,
    CONSTRAINT fk_demand_market_id FOREIGN KEY(market_id) REFERENCES market (id)
);
CREATE UNIQUE INDEX ix_demand_market_id ON demand (market_id);

CREATE TABLE denizen (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    dungeon_id INTEGER NOT NULL,
    monster_key VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    number INTEGER NOT NULL,
    xp_each INTEGER NOT NULL,
    abilities INTEGER NOT NULL,
    alignment VARCHAR NOT NULL,
    treasure INTEGER NOT NULL,
    standing VARCHAR NOT NULL,
    CONSTRAINT ck_denizen_size CHECK (number > 0 AND treasure >= 0),
    CONSTRAINT fk_denizen_dungeon_id FOREIGN KEY(dungeon_id) REFERENCES sanctumdungeon (id)
);
CREATE INDEX ix_denizen_dungeon_id ON denizen (dungeon_id);

CREATE TABLE dismissedwarning (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    text VARCHAR NOT NULL
);

CREATE TABLE domain (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name VARCHAR NOT NULL,
    name_key VARCHAR NOT NULL,
    liege_id INTEGER,
    ruler_id INTEGER,
    purse_id INTEGER NOT NULL,
    classification VARCHAR NOT NULL,
    race VARCHAR NOT NULL,
    alignment VARCHAR NOT NULL,
    unplaced_hexes FLOAT NOT NULL,
    families INTEGER NOT NULL,
    morale INTEGER NOT NULL,
    stronghold INTEGER NOT NULL,
    land_rate INTEGER NOT NULL,
    tax_rate INTEGER NOT NULL,
    garrison_rate INTEGER NOT NULL,
    liege_rate INTEGER NOT NULL,
    pays_tithe BOOLEAN NOT NULL,
    festivals INTEGER NOT NULL,
    investment INTEGER NOT NULL,
    adventuring BOOLEAN NOT NULL,
    new_religion BOOLEAN NOT NULL,
    rebel_hero INTEGER NOT NULL,
    attacked BOOLEAN NOT NULL,
    followed BOOLEAN NOT NULL,
    anchor INTEGER NOT NULL,
    unsettled BOOLEAN NOT NULL,
    spared BOOLEAN NOT NULL,
    title VARCHAR NOT NULL,
    notes VARCHAR NOT NULL,
    CONSTRAINT ck_domain_families CHECK (typeof(families) = 'integer' AND families >= 0),
    CONSTRAINT ck_domain_land CHECK (unplaced_hexes >= 0 AND stronghold >= 0),
    CONSTRAINT ck_domain_liege CHECK (liege_id != id),
    CONSTRAINT fk_domain_liege_id FOREIGN KEY(liege_id) REFERENCES domain (id),
    CONSTRAINT fk_domain_purse_id FOREIGN KEY(purse_id) REFERENCES purse (id),
    CONSTRAINT fk_domain_ruler_id FOREIGN KEY(ruler_id) REFERENCES character (id),
    CONSTRAINT uq_domain_name_key UNIQUE (name_key)
);
CREATE INDEX ix_domain_liege_id ON domain (liege_id);
CREATE UNIQUE INDEX ix_domain_purse_id ON domain (purse_id);
CREATE INDEX ix_domain_ruler_id ON domain (ruler_id);

CREATE TABLE domaineffect (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    domain_id INTEGER NOT NULL,
    "key" VARCHAR NOT NULL,
    label VARCHAR NOT NULL,
    land INTEGER NOT NULL,
    morale INTEGER NOT NULL,
    shifted INTEGER NOT NULL,
    garrison INTEGER NOT NULL,
    laborers INTEGER NOT NULL,
    last_month INTEGER,
    CONSTRAINT fk_domaineffect_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id),
    CONSTRAINT uq_domaineffect_domain_id_key UNIQUE (domain_id, "key")
);
CREATE INDEX ix_domaineffect_domain_id ON domaineffect (domain_id);

CREATE TABLE doorway (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    floor_id INTEGER NOT NULL,
    x INTEGER NOT NULL,
    y INTEGER NOT NULL,
    is_south BOOLEAN NOT NULL,
    kind VARCHAR NOT NULL,
    state VARCHAR NOT NULL,
    is_secret BOOLEAN NOT NULL,
    is_found BOOLEAN NOT NULL,
    CONSTRAINT fk_doorway_floor_id FOREIGN KEY(floor_id) REFERENCES floor (id)
);
CREATE INDEX ix_doorway_floor_id ON doorway (floor_id);

CREATE TABLE "encounter" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    party_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    title VARCHAR NOT NULL,
    place VARCHAR NOT NULL,
    setting VARCHAR NOT NULL,
    terrain VARCHAR NOT NULL,
    map_id INTEGER,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    members JSON NOT NULL,
    npcs JSON NOT NULL,
    in_lair BOOLEAN NOT NULL,
    pinned BOOLEAN NOT NULL,
    hoard_id INTEGER,
    owns_hoard BOOLEAN NOT NULL,
    account JSON NOT NULL,
    chased BOOLEAN NOT NULL,
    latest VARCHAR NOT NULL,
    outcome VARCHAR NOT NULL,
    distance_dice VARCHAR NOT NULL,
    distance_roll INTEGER NOT NULL,
    height INTEGER NOT NULL,
    elevation INTEGER NOT NULL,
    party_die INTEGER NOT NULL,
    party_modifier INTEGER NOT NULL,
    foe_die INTEGER NOT NULL,
    foe_modifier INTEGER NOT NULL,
    forewarned VARCHAR NOT NULL,
    reaction_roll INTEGER NOT NULL,
    reaction_modifier INTEGER NOT NULL,
    steps INTEGER NOT NULL,
    speaker INTEGER,
    sway INTEGER,
    approaches JSON NOT NULL,
    bribe INTEGER NOT NULL,
    room_id INTEGER,
    lost JSON NOT NULL,
    survivors JSON NOT NULL,
    CONSTRAINT fk_encounter_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id),
    CONSTRAINT fk_encounter_party_id FOREIGN KEY(party_id) REFERENCES party (id),
    CONSTRAINT fk_encounter_room_id FOREIGN KEY(room_id) REFERENCES room (id)
);
CREATE INDEX ix_encounter_map_id ON encounter (map_id);
CREATE INDEX ix_encounter_party_id ON encounter (party_id);
CREATE INDEX ix_encounter_room_id ON encounter (room_id);

CREATE TABLE entry (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    purse_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    amount INTEGER NOT NULL,
    memo VARCHAR NOT NULL,
    month INTEGER,
    CONSTRAINT ck_entry_whole CHECK (typeof(amount) = 'integer'),
    CONSTRAINT fk_entry_purse_id FOREIGN KEY(purse_id) REFERENCES purse (id)
);
CREATE INDEX ix_entry_purse_id ON entry (purse_id);

CREATE TABLE escort (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    venture_id INTEGER NOT NULL,
    party_id INTEGER NOT NULL,
    hands INTEGER NOT NULL,
    feet INTEGER NOT NULL,
    CONSTRAINT fk_escort_party_id FOREIGN KEY(party_id) REFERENCES party (id),
    CONSTRAINT fk_escort_venture_id FOREIGN KEY(venture_id) REFERENCES venture (id)
);
CREATE UNIQUE INDEX ix_escort_party_id ON escort (party_id);
CREATE UNIQUE INDEX ix_escort_venture_id ON escort (venture_id);

CREATE TABLE escorter (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    escort_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    party_id INTEGER,
    CONSTRAINT fk_escorter_character_id FOREIGN KEY(character_id) REFERENCES character (id),
    CONSTRAINT fk_escorter_escort_id FOREIGN KEY(escort_id) REFERENCES escort (id),
    CONSTRAINT fk_escorter_party_id FOREIGN KEY(party_id) REFERENCES party (id)
);
CREATE INDEX ix_escorter_character_id ON escorter (character_id);
CREATE INDEX ix_escorter_escort_id ON escorter (escort_id);
CREATE INDEX ix_escorter_party_id ON escorter (party_id);

CREATE TABLE event (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    day INTEGER NOT NULL,
    topic VARCHAR NOT NULL,
    text VARCHAR NOT NULL,
    detail VARCHAR NOT NULL,
    subject VARCHAR NOT NULL,
    subject_id INTEGER,
    known VARCHAR NOT NULL,
    CONSTRAINT ck_event_known CHECK (known IN ('', 'own', 'all'))
);
CREATE INDEX ix_event_day ON event (day);
CREATE INDEX ix_event_subject ON event (subject, subject_id);
CREATE INDEX ix_event_topic ON event (topic);

CREATE TABLE expedition (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    venture_id INTEGER NOT NULL,
    began INTEGER NOT NULL,
    ended INTEGER,
    goods_given INTEGER NOT NULL,
    goods_sold INTEGER NOT NULL,
    goods_lost INTEGER NOT NULL,
    profit INTEGER,
    shares VARCHAR NOT NULL,
    forecast INTEGER,
    CONSTRAINT fk_expedition_venture_id FOREIGN KEY(venture_id) REFERENCES venture (id)
);
CREATE INDEX ix_expedition_venture_id ON expedition (venture_id);

CREATE TABLE explored (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    floor_id INTEGER NOT NULL,
    runs JSON NOT NULL,
    CONSTRAINT fk_explored_floor_id FOREIGN KEY(floor_id) REFERENCES floor (id)
);
CREATE UNIQUE INDEX ix_explored_floor_id ON explored (floor_id);

CREATE TABLE familiar (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    monster VARCHAR NOT NULL,
    slain_at_level INTEGER,
    CONSTRAINT fk_familiar_character_id FOREIGN KEY(character_id) REFERENCES character (id)
);
CREATE UNIQUE INDEX ix_familiar_character_id ON familiar (character_id);

CREATE TABLE "fight" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    party_id INTEGER,
    title VARCHAR NOT NULL,
    round INTEGER NOT NULL,
    acting_id INTEGER,
    distance INTEGER NOT NULL,
    outdoors BOOLEAN NOT NULL,
    dark BOOLEAN NOT NULL,
    sinkhole VARCHAR NOT NULL,
    hoard_id INTEGER,
    tested JSON NOT NULL,
    prompts JSON NOT NULL,
    sunlit BOOLEAN NOT NULL,
    has_tokens BOOLEAN NOT NULL,
    floor_id INTEGER,
    CONSTRAINT ck_fight_distance CHECK (distance >= 0),
    CONSTRAINT ck_fight_round CHECK (round > 0),
    CONSTRAINT fk_fight_floor_id FOREIGN KEY(floor_id) REFERENCES floor (id),
    CONSTRAINT fk_fight_party_id FOREIGN KEY(party_id) REFERENCES party (id)
);
CREATE INDEX ix_fight_floor_id ON fight (floor_id);
CREATE INDEX ix_fight_party_id ON fight (party_id);

CREATE TABLE floor (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    locale_id INTEGER NOT NULL,
    level INTEGER NOT NULL,
    layout JSON NOT NULL,
    CONSTRAINT ck_floor_level CHECK (level > 0),
    CONSTRAINT fk_floor_locale_id FOREIGN KEY(locale_id) REFERENCES locale (id),
    CONSTRAINT uq_floor_locale_id_level UNIQUE (locale_id, level)
);
CREATE INDEX ix_floor_locale_id ON floor (locale_id);

CREATE TABLE floorpicture (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    floor_id INTEGER NOT NULL,
    digest VARCHAR NOT NULL,
    across FLOAT NOT NULL,
    down FLOAT NOT NULL,
    width FLOAT NOT NULL,
    CONSTRAINT ck_floorpicture_width CHECK (width > 0),
    CONSTRAINT fk_floorpicture_floor_id FOREIGN KEY(floor_id) REFERENCES floor (id)
);
CREATE UNIQUE INDEX ix_floorpicture_floor_id ON floorpicture (floor_id);

CREATE TABLE floorstash (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    hoard_id INTEGER NOT NULL,
    floor_id INTEGER NOT NULL,
    x INTEGER NOT NULL,
    y INTEGER NOT NULL,
    CONSTRAINT fk_floorstash_floor_id FOREIGN KEY(floor_id) REFERENCES floor (id),
    CONSTRAINT fk_floorstash_hoard_id FOREIGN KEY(hoard_id) REFERENCES hoard (id)
);
CREATE INDEX ix_floorstash_floor_id ON floorstash (floor_id);
CREATE UNIQUE INDEX ix_floorstash_hoard_id ON floorstash (hoard_id);

CREATE TABLE fogblock (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    map_id INTEGER NOT NULL,
    across INTEGER NOT NULL,
    down INTEGER NOT NULL,
    codes BLOB NOT NULL,
    CONSTRAINT fk_fogblock_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id),
    CONSTRAINT uq_fogblock_map_id_across_down UNIQUE (map_id, across, down)
);
CREATE INDEX ix_fogblock_map_id ON fogblock (map_id);

CREATE TABLE footstep (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    map_id INTEGER NOT NULL,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    party_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    is_start BOOLEAN NOT NULL,
    CONSTRAINT fk_footstep_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id),
    CONSTRAINT fk_footstep_party_id FOREIGN KEY(party_id) REFERENCES party (id)
);
CREATE INDEX ix_footstep_map_id ON footstep (map_id);
CREATE INDEX ix_footstep_party_id ON footstep (party_id);

CREATE TABLE formula (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    design JSON NOT NULL,
    is_sample BOOLEAN NOT NULL,
    monster VARCHAR NOT NULL,
    CONSTRAINT ck_formula_kind CHECK (kind IN ('item', 'construct', 'ritual')),
    CONSTRAINT fk_formula_character_id FOREIGN KEY(character_id) REFERENCES character (id)
);
CREATE INDEX ix_formula_character_id ON formula (character_id);

CREATE TABLE "furtheroptions" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    aging BOOLEAN NOT NULL,
    slavery BOOLEAN NOT NULL,
    frontier BOOLEAN DEFAULT 0 NOT NULL,
    CONSTRAINT ck_furtheroptions_single CHECK (id = 1)
);

CREATE TABLE givenorder (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    month INTEGER NOT NULL,
    "key" VARCHAR NOT NULL,
    typed VARCHAR NOT NULL
);
CREATE INDEX ix_givenorder_month ON givenorder (month);

CREATE TABLE haul (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    syndicate_id INTEGER NOT NULL,
    month INTEGER NOT NULL,
    who VARCHAR NOT NULL,
    hijink VARCHAR NOT NULL,
    by_table BOOLEAN NOT NULL,
    members INTEGER NOT NULL,
    target INTEGER NOT NULL,
    throws BLOB NOT NULL,
    successes INTEGER NOT NULL,
    caught INTEGER NOT NULL,
    take INTEGER NOT NULL,
    wages INTEGER NOT NULL,
    jobs JSON NOT NULL,
    CONSTRAINT fk_haul_syndicate_id FOREIGN KEY(syndicate_id) REFERENCES syndicate (id)
);
CREATE INDEX ix_haul_syndicate_id ON haul (syndicate_id);

CREATE TABLE heraldry (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    domain_id INTEGER NOT NULL,
    colour VARCHAR NOT NULL,
    arms JSON NOT NULL,
    CONSTRAINT fk_heraldry_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id)
);
CREATE UNIQUE INDEX ix_heraldry_domain_id ON heraldry (domain_id);

CREATE TABLE hero (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name VARCHAR NOT NULL,
    name_key VARCHAR NOT NULL,
    player VARCHAR NOT NULL,
    class_key VARCHAR NOT NULL,
    former_class VARCHAR NOT NULL,
    level INTEGER NOT NULL,
    points INTEGER NOT NULL,
    courage INTEGER NOT NULL,
    intelligence INTEGER NOT NULL,
    charisma INTEGER NOT NULL,
    agility INTEGER NOT NULL,
    strength INTEGER NOT NULL,
    vitality INTEGER NOT NULL,
    max_vitality INTEGER NOT NULL,
    astral INTEGER NOT NULL,
    max_astral INTEGER NOT NULL,
    attack INTEGER NOT NULL,
    defence INTEGER NOT NULL,
    agility_to VARCHAR NOT NULL,
    armour VARCHAR NOT NULL,
    knightly_armour BOOLEAN NOT NULL,
    protection INTEGER NOT NULL,
    armour_penalty INTEGER NOT NULL,
    silver INTEGER NOT NULL,
    wand_level INTEGER NOT NULL,
    wand_tried BOOLEAN NOT NULL,
    in_party BOOLEAN NOT NULL,
    notes VARCHAR NOT NULL,
    CONSTRAINT ck_hero_agility_to CHECK (agility_to IN ('attack', 'defence')),
    CONSTRAINT ck_hero_level CHECK (level > 0 AND points >= 0 AND wand_level > 0),
    CONSTRAINT ck_hero_pools CHECK (vitality BETWEEN 0 AND max_vitality AND astral BETWEEN 0 AND max_astral),
    CONSTRAINT ck_hero_silver CHECK (silver >= 0),
    CONSTRAINT uq_hero_name_key UNIQUE (name_key)
);

CREATE TABLE hexdetail (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    map_id INTEGER NOT NULL,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    classification VARCHAR NOT NULL,
    inlets INTEGER NOT NULL,
    CONSTRAINT fk_hexdetail_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id),
    CONSTRAINT uq_hexdetail_map_id_col_row UNIQUE (map_id, col, "row")
);
CREATE INDEX ix_hexdetail_map_id ON hexdetail (map_id);

CREATE TABLE hexmap (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name VARCHAR NOT NULL,
    first_column INTEGER NOT NULL,
    first_row INTEGER NOT NULL,
    columns INTEGER NOT NULL,
    rows INTEGER NOT NULL,
    pointy BOOLEAN NOT NULL,
    shift_even BOOLEAN NOT NULL,
    miles FLOAT NOT NULL,
    digits INTEGER NOT NULL,
    separator VARCHAR NOT NULL,
    row_first BOOLEAN NOT NULL,
    overlay_col INTEGER NOT NULL,
    overlay_row INTEGER NOT NULL,
    CONSTRAINT ck_hexmap_size CHECK (columns > 0 AND rows > 0 AND miles > 0)
);

CREATE TABLE hexnote (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    map_id INTEGER NOT NULL,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    text VARCHAR NOT NULL,
    secret BOOLEAN NOT NULL,
    CONSTRAINT fk_hexnote_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id),
    CONSTRAINT uq_hexnote_map_id_col_row UNIQUE (map_id, col, "row")
);
CREATE INDEX ix_hexnote_map_id ON hexnote (map_id);

CREATE TABLE hireling (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    employer_id INTEGER,
    domain_id INTEGER,
    kind VARCHAR NOT NULL,
    race VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    quantity INTEGER NOT NULL,
    wage INTEGER NOT NULL,
    paid BOOLEAN NOT NULL,
    morale INTEGER NOT NULL,
    dismissed BOOLEAN NOT NULL,
    away BOOLEAN NOT NULL,
    CONSTRAINT ck_hireling_kept CHECK (employer_id IS NOT NULL OR domain_id IS NOT NULL),
    CONSTRAINT ck_hireling_size CHECK (quantity > 0 AND wage >= 0),
    CONSTRAINT fk_hireling_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id),
    CONSTRAINT fk_hireling_employer_id FOREIGN KEY(employer_id) REFERENCES character (id)
);
CREATE INDEX ix_hireling_domain_id ON hireling (domain_id);
CREATE INDEX ix_hireling_employer_id ON hireling (employer_id);

CREATE TABLE hoard (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name VARCHAR NOT NULL,
    day INTEGER NOT NULL,
    source VARCHAR NOT NULL
);

CREATE TABLE "hoardlot" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    hoard_id INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    quantity INTEGER NOT NULL,
    value INTEGER NOT NULL,
    weight INTEGER NOT NULL,
    find JSON NOT NULL,
    identified BOOLEAN NOT NULL,
    is_packed BOOLEAN NOT NULL,
    bearer_id INTEGER,
    CONSTRAINT ck_hoardlot_size CHECK (quantity > 0 AND value >= 0 AND weight >= 0),
    CONSTRAINT fk_hoardlot_bearer_id FOREIGN KEY(bearer_id) REFERENCES character (id),
    CONSTRAINT fk_hoardlot_hoard_id FOREIGN KEY(hoard_id) REFERENCES hoard (id)
);
CREATE INDEX ix_hoardlot_bearer_id ON hoardlot (bearer_id);
CREATE INDEX ix_hoardlot_hoard_id ON hoardlot (hoard_id);

CREATE TABLE housepack (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name VARCHAR NOT NULL,
    about VARCHAR NOT NULL,
    entries JSON NOT NULL
);

CREATE TABLE houserule (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "key" VARCHAR NOT NULL,
    value VARCHAR NOT NULL,
    pack_id INTEGER,
    CONSTRAINT ck_houserule_value CHECK (json_valid(value)),
    CONSTRAINT fk_houserule_pack_id FOREIGN KEY(pack_id) REFERENCES housepack (id),
    CONSTRAINT uq_houserule_key UNIQUE ("key")
);
CREATE INDEX ix_houserule_pack_id ON houserule (pack_id);

CREATE TABLE incident (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    domain_id INTEGER NOT NULL,
    army_id INTEGER,
    event VARCHAR NOT NULL,
    will_settle BOOLEAN NOT NULL,
    CONSTRAINT fk_incident_army_id FOREIGN KEY(army_id) REFERENCES army (id),
    CONSTRAINT fk_incident_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id)
);
CREATE INDEX ix_incident_army_id ON incident (army_id);
CREATE INDEX ix_incident_domain_id ON incident (domain_id);

CREATE TABLE inset (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    map_id INTEGER NOT NULL,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    columns INTEGER NOT NULL,
    rows INTEGER NOT NULL,
    detail_id INTEGER NOT NULL,
    detail_col INTEGER NOT NULL,
    detail_row INTEGER NOT NULL,
    times FLOAT NOT NULL,
    CONSTRAINT ck_inset_finer CHECK (times > 1),
    CONSTRAINT ck_inset_other CHECK (detail_id != map_id),
    CONSTRAINT fk_inset_detail_id FOREIGN KEY(detail_id) REFERENCES hexmap (id),
    CONSTRAINT fk_inset_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id)
);
CREATE UNIQUE INDEX ix_inset_detail_id ON inset (detail_id);
CREATE INDEX ix_inset_map_id ON inset (map_id);

CREATE TABLE invention (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    kind VARCHAR NOT NULL,
    fields JSON NOT NULL,
    retired BOOLEAN NOT NULL,
    CONSTRAINT ck_invention_kind CHECK (kind IN ('monster', 'item'))
);

CREATE TABLE item (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    "key" VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    quantity INTEGER NOT NULL,
    place VARCHAR NOT NULL,
    plus INTEGER NOT NULL,
    weight INTEGER,
    magic BOOLEAN NOT NULL,
    known_as VARCHAR NOT NULL,
    notes VARCHAR NOT NULL,
    effects JSON NOT NULL,
    value INTEGER NOT NULL,
    magic_key VARCHAR NOT NULL,
    category VARCHAR NOT NULL,
    charges INTEGER,
    cursed BOOLEAN NOT NULL,
    used BOOLEAN NOT NULL,
    made BOOLEAN NOT NULL,
    lore JSON NOT NULL,
    shots INTEGER,
    CONSTRAINT ck_item_charges CHECK (charges >= 0),
    CONSTRAINT ck_item_quantity CHECK (quantity > 0),
    CONSTRAINT fk_item_character_id FOREIGN KEY(character_id) REFERENCES character (id)
);
CREATE INDEX ix_item_character_id ON item (character_id);

CREATE TABLE "journey" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    map_id INTEGER NOT NULL,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    party_id INTEGER NOT NULL,
    believed_col INTEGER NOT NULL,
    believed_row INTEGER NOT NULL,
    route JSON NOT NULL,
    progress FLOAT NOT NULL,
    unmapped JSON NOT NULL,
    away BOOLEAN NOT NULL,
    means VARCHAR NOT NULL,
    feet INTEGER,
    flyer_dice INTEGER,
    flyers INTEGER NOT NULL,
    followers INTEGER NOT NULL,
    hirelings BOOLEAN NOT NULL,
    forced BOOLEAN NOT NULL,
    foraging BOOLEAN NOT NULL,
    familiar BOOLEAN NOT NULL,
    navigator BOOLEAN NOT NULL,
    prevailing VARCHAR NOT NULL,
    throws VARCHAR NOT NULL,
    counts_supplies BOOLEAN NOT NULL,
    hull INTEGER,
    hull_damage INTEGER NOT NULL,
    food INTEGER NOT NULL,
    water INTEGER NOT NULL,
    water_carried INTEGER NOT NULL,
    days_out INTEGER NOT NULL,
    salt_days INTEGER NOT NULL,
    scurvy INTEGER NOT NULL,
    fresh_days INTEGER NOT NULL,
    toiled_day INTEGER,
    marched INTEGER NOT NULL,
    forced_days INTEGER NOT NULL,
    weariness INTEGER NOT NULL,
    day INTEGER,
    doing VARCHAR NOT NULL,
    watered BOOLEAN NOT NULL,
    spent FLOAT NOT NULL,
    navigated BOOLEAN NOT NULL,
    astray INTEGER,
    thrown BOOLEAN NOT NULL,
    unthrown FLOAT NOT NULL,
    wind INTEGER,
    wind_from VARCHAR NOT NULL,
    CONSTRAINT ck_journey_stores CHECK (food >= 0 AND water >= 0 AND followers >= 0),
    CONSTRAINT fk_journey_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id),
    CONSTRAINT fk_journey_party_id FOREIGN KEY(party_id) REFERENCES party (id)
);
CREATE INDEX ix_journey_map_id ON journey (map_id);
CREATE UNIQUE INDEX ix_journey_party_id ON journey (party_id);

CREATE TABLE "knownspell" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    "key" VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    level INTEGER NOT NULL,
    description VARCHAR NOT NULL,
    reversed BOOLEAN NOT NULL,
    in_repertoire BOOLEAN NOT NULL,
    in_book BOOLEAN NOT NULL,
    signature VARCHAR NOT NULL,
    does JSON NOT NULL,
    CONSTRAINT ck_knownspell_level CHECK (level > 0),
    CONSTRAINT fk_knownspell_character_id FOREIGN KEY(character_id) REFERENCES character (id)
);
CREATE INDEX ix_knownspell_character_id ON knownspell (character_id);

CREATE TABLE laterorder (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    venture_id INTEGER NOT NULL,
    market_id INTEGER NOT NULL,
    ware VARCHAR NOT NULL,
    loads INTEGER,
    price INTEGER,
    selling BOOLEAN NOT NULL,
    goal_id INTEGER,
    CONSTRAINT ck_laterorder_size CHECK (loads > 0),
    CONSTRAINT fk_laterorder_goal_id FOREIGN KEY(goal_id) REFERENCES market (id),
    CONSTRAINT fk_laterorder_market_id FOREIGN KEY(market_id) REFERENCES market (id),
    CONSTRAINT fk_laterorder_venture_id FOREIGN KEY(venture_id) REFERENCES venture (id)
);
CREATE INDEX ix_laterorder_goal_id ON laterorder (goal_id);
CREATE INDEX ix_laterorder_market_id ON laterorder (market_id);
CREATE INDEX ix_laterorder_venture_id ON laterorder (venture_id);

CREATE TABLE learned (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    "key" VARCHAR NOT NULL,
    choice VARCHAR NOT NULL,
    slot VARCHAR NOT NULL,
    CONSTRAINT fk_learned_character_id FOREIGN KEY(character_id) REFERENCES character (id)
);
CREATE INDEX ix_learned_character_id ON learned (character_id);

CREATE TABLE letter (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    month INTEGER NOT NULL,
    player VARCHAR NOT NULL,
    last_entry INTEGER NOT NULL,
    last_event INTEGER NOT NULL
);
CREATE INDEX ix_letter_month ON letter (month);

CREATE TABLE lifespan (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    born_day INTEGER NOT NULL,
    class_key VARCHAR NOT NULL,
    stage INTEGER NOT NULL,
    adjusted BOOLEAN NOT NULL,
    saves INTEGER NOT NULL,
    due_day INTEGER,
    save_day INTEGER,
    ended BOOLEAN NOT NULL,
    CONSTRAINT fk_lifespan_character_id FOREIGN KEY(character_id) REFERENCES character (id)
);
CREATE UNIQUE INDEX ix_lifespan_character_id ON lifespan (character_id);

CREATE TABLE locale (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    kind VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    form VARCHAR NOT NULL,
    map_id INTEGER,
    col INTEGER,
    "row" INTEGER,
    danger INTEGER NOT NULL,
    monster_key VARCHAR NOT NULL,
    families INTEGER NOT NULL,
    description VARCHAR NOT NULL,
    CONSTRAINT fk_locale_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id)
);
CREATE INDEX ix_locale_map_id ON locale (map_id);

CREATE TABLE magicorder (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    "key" VARCHAR NOT NULL,
    equipment VARCHAR NOT NULL,
    charges INTEGER,
    quantity INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    due_day INTEGER NOT NULL,
    fee INTEGER NOT NULL,
    chance INTEGER NOT NULL,
    CONSTRAINT fk_magicorder_character_id FOREIGN KEY(character_id) REFERENCES character (id)
);
CREATE INDEX ix_magicorder_character_id ON magicorder (character_id);

CREATE TABLE mapicon (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name VARCHAR NOT NULL,
    picture BLOB NOT NULL
);

CREATE TABLE maplabel (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    map_id INTEGER NOT NULL,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    text VARCHAR NOT NULL,
    secret BOOLEAN NOT NULL,
    look JSON,
    CONSTRAINT fk_maplabel_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id)
);
CREATE INDEX ix_maplabel_map_id ON maplabel (map_id);

CREATE TABLE mappath (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    map_id INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    cells JSON NOT NULL,
    secret BOOLEAN NOT NULL,
    CONSTRAINT fk_mappath_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id)
);
CREATE INDEX ix_mappath_map_id ON mappath (map_id);

CREATE TABLE marchingplace (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    place INTEGER NOT NULL,
    CONSTRAINT fk_marchingplace_character_id FOREIGN KEY(character_id) REFERENCES character (id)
);
CREATE UNIQUE INDEX ix_marchingplace_character_id ON marchingplace (character_id);

CREATE TABLE marchstep (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    map_id INTEGER NOT NULL,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    army_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    CONSTRAINT fk_marchstep_army_id FOREIGN KEY(army_id) REFERENCES army (id),
    CONSTRAINT fk_marchstep_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id)
);
CREATE INDEX ix_marchstep_army_id ON marchstep (army_id);
CREATE INDEX ix_marchstep_day ON marchstep (day);
CREATE INDEX ix_marchstep_map_id ON marchstep (map_id);

CREATE TABLE market (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name VARCHAR NOT NULL,
    market_class INTEGER NOT NULL,
    people VARCHAR NOT NULL,
    map_id INTEGER,
    col INTEGER,
    "row" INTEGER,
    CONSTRAINT ck_market_market_class CHECK (market_class BETWEEN 1 AND 6),
    CONSTRAINT fk_market_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id)
);
CREATE INDEX ix_market_map_id ON market (map_id);

CREATE TABLE mention (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    event_id INTEGER NOT NULL,
    words VARCHAR NOT NULL,
    subject VARCHAR NOT NULL,
    subject_id INTEGER NOT NULL,
    CONSTRAINT fk_mention_event_id FOREIGN KEY(event_id) REFERENCES event (id)
);
CREATE INDEX ix_mention_event_id ON mention (event_id);
CREATE INDEX ix_mention_subject ON mention (subject, subject_id);

CREATE TABLE merchant (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    visit_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    ware VARCHAR NOT NULL,
    loads INTEGER NOT NULL,
    dealt INTEGER NOT NULL,
    state VARCHAR NOT NULL,
    CONSTRAINT ck_merchant_size CHECK (loads >= 0 AND dealt >= 0),
    CONSTRAINT fk_merchant_visit_id FOREIGN KEY(visit_id) REFERENCES visit (id)
);
CREATE INDEX ix_merchant_visit_id ON merchant (visit_id);

CREATE TABLE moment (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    fight_id INTEGER NOT NULL,
    text VARCHAR NOT NULL,
    tone VARCHAR NOT NULL,
    dice VARCHAR NOT NULL,
    CONSTRAINT fk_moment_fight_id FOREIGN KEY(fight_id) REFERENCES fight (id)
);
CREATE INDEX ix_moment_fight_id ON moment (fight_id);

CREATE TABLE monopoly (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    good VARCHAR NOT NULL,
    CONSTRAINT fk_monopoly_character_id FOREIGN KEY(character_id) REFERENCES character (id),
    CONSTRAINT uq_monopoly_character_id_good UNIQUE (character_id, good)
);
CREATE INDEX ix_monopoly_character_id ON monopoly (character_id);

CREATE TABLE monthorder (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    domain_id INTEGER NOT NULL,
    "key" VARCHAR NOT NULL,
    value INTEGER,
    reason VARCHAR NOT NULL,
    CONSTRAINT fk_monthorder_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id),
    CONSTRAINT uq_monthorder_domain_id_key UNIQUE (domain_id, "key")
);
CREATE INDEX ix_monthorder_domain_id ON monthorder (domain_id);

CREATE TABLE notable (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    domain_id INTEGER,
    locale_id INTEGER,
    character_id INTEGER,
    role VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    sex VARCHAR NOT NULL,
    class_key VARCHAR NOT NULL,
    level INTEGER NOT NULL,
    CONSTRAINT fk_notable_character_id FOREIGN KEY(character_id) REFERENCES character (id),
    CONSTRAINT fk_notable_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id),
    CONSTRAINT fk_notable_locale_id FOREIGN KEY(locale_id) REFERENCES locale (id)
);
CREATE INDEX ix_notable_character_id ON notable (character_id);
CREATE UNIQUE INDEX ix_notable_domain_id ON notable (domain_id);
CREATE INDEX ix_notable_locale_id ON notable (locale_id);

CREATE TABLE occupation (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    "key" VARCHAR NOT NULL,
    choice VARCHAR NOT NULL,
    number INTEGER NOT NULL,
    since_day INTEGER NOT NULL,
    until_day INTEGER,
    CONSTRAINT ck_occupation_number CHECK (number > 0),
    CONSTRAINT fk_occupation_character_id FOREIGN KEY(character_id) REFERENCES character (id)
);
CREATE INDEX ix_occupation_character_id ON occupation (character_id);

CREATE TABLE override (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    subject VARCHAR NOT NULL,
    subject_id INTEGER NOT NULL,
    "key" VARCHAR NOT NULL,
    value INTEGER NOT NULL,
    reason VARCHAR NOT NULL,
    CONSTRAINT uq_override_subject_subject_id_key UNIQUE (subject, subject_id, "key")
);

CREATE TABLE owntable (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name VARCHAR NOT NULL,
    name_key VARCHAR NOT NULL,
    dice VARCHAR NOT NULL,
    entries JSON NOT NULL,
    replaces VARCHAR NOT NULL,
    locale_id INTEGER,
    level INTEGER,
    terrain VARCHAR NOT NULL,
    map_id INTEGER,
    col INTEGER,
    "row" INTEGER,
    columns INTEGER NOT NULL,
    rows INTEGER NOT NULL,
    CONSTRAINT ck_owntable_replaces CHECK (replaces IN ('', 'dungeon', 'terrain', 'area')),
    CONSTRAINT fk_owntable_locale_id FOREIGN KEY(locale_id) REFERENCES locale (id),
    CONSTRAINT fk_owntable_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id),
    CONSTRAINT uq_owntable_name_key UNIQUE (name_key)
);
CREATE INDEX ix_owntable_locale_id ON owntable (locale_id);
CREATE INDEX ix_owntable_map_id ON owntable (map_id);

CREATE TABLE ownterrain (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    code INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    colour VARCHAR NOT NULL,
    glyph VARCHAR NOT NULL,
    movement VARCHAR NOT NULL,
    navigation VARCHAR NOT NULL,
    distance VARCHAR NOT NULL,
    encounters VARCHAR NOT NULL,
    picture BLOB,
    CONSTRAINT ck_ownterrain_code CHECK (code BETWEEN 1 AND 255),
    CONSTRAINT uq_ownterrain_code UNIQUE (code)
);

CREATE TABLE party (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name VARCHAR NOT NULL,
    name_key VARCHAR NOT NULL,
    purse_id INTEGER NOT NULL,
    CONSTRAINT fk_party_purse_id FOREIGN KEY(purse_id) REFERENCES purse (id),
    CONSTRAINT uq_party_name_key UNIQUE (name_key)
);
CREATE UNIQUE INDEX ix_party_purse_id ON party (purse_id);

CREATE TABLE pastborders (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    map_id INTEGER NOT NULL,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    columns INTEGER NOT NULL,
    rows INTEGER NOT NULL,
    month INTEGER NOT NULL,
    holders BLOB NOT NULL,
    CONSTRAINT fk_pastborders_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id),
    CONSTRAINT uq_pastborders_map_id_month UNIQUE (map_id, month)
);
CREATE INDEX ix_pastborders_map_id ON pastborders (map_id);

CREATE TABLE "pastpeople" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    month INTEGER NOT NULL,
    domain_id INTEGER NOT NULL,
    families INTEGER NOT NULL,
    morale INTEGER NOT NULL,
    ruler_id INTEGER,
    CONSTRAINT fk_pastpeople_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id),
    CONSTRAINT fk_pastpeople_ruler_id FOREIGN KEY(ruler_id) REFERENCES character (id)
);
CREATE INDEX ix_pastpeople_domain_id ON pastpeople (domain_id);
CREATE INDEX ix_pastpeople_month ON pastpeople (month);
CREATE INDEX ix_pastpeople_ruler_id ON pastpeople (ruler_id);

CREATE TABLE pastrealms (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    month INTEGER NOT NULL,
    domains BLOB NOT NULL,
    CONSTRAINT uq_pastrealms_month UNIQUE (month)
);

CREATE TABLE pastxp (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    month INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    xp INTEGER NOT NULL
);
CREATE INDEX ix_pastxp_month ON pastxp (month);

CREATE TABLE "picture" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    map_id INTEGER NOT NULL,
    digest VARCHAR NOT NULL,
    CONSTRAINT fk_picture_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id)
);
CREATE UNIQUE INDEX ix_picture_map_id ON picture (map_id);

CREATE TABLE picturefile (
    digest VARCHAR NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (digest)
);

CREATE TABLE pictureplace (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    map_id INTEGER NOT NULL,
    across FLOAT NOT NULL,
    down FLOAT NOT NULL,
    width FLOAT NOT NULL,
    height FLOAT NOT NULL,
    cover INTEGER NOT NULL,
    CONSTRAINT fk_pictureplace_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id)
);
CREATE UNIQUE INDEX ix_pictureplace_map_id ON pictureplace (map_id);

CREATE TABLE pin (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    shelf VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    part VARCHAR NOT NULL,
    table_id INTEGER,
    CONSTRAINT fk_pin_table_id FOREIGN KEY(table_id) REFERENCES owntable (id)
);
CREATE INDEX ix_pin_table_id ON pin (table_id);

CREATE TABLE poisonwork (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    poison VARCHAR NOT NULL,
    task VARCHAR NOT NULL,
    due_day INTEGER NOT NULL,
    CONSTRAINT fk_poisonwork_character_id FOREIGN KEY(character_id) REFERENCES character (id)
);
CREATE INDEX ix_poisonwork_character_id ON poisonwork (character_id);

CREATE TABLE "portrait" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    digest VARCHAR NOT NULL,
    CONSTRAINT fk_portrait_character_id FOREIGN KEY(character_id) REFERENCES character (id)
);
CREATE UNIQUE INDEX ix_portrait_character_id ON portrait (character_id);

CREATE TABLE privation (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    journey_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    hungry_days INTEGER NOT NULL,
    parched BOOLEAN NOT NULL,
    CONSTRAINT ck_privation_lacks CHECK (hungry_days > 0 OR parched),
    CONSTRAINT fk_privation_character_id FOREIGN KEY(character_id) REFERENCES character (id),
    CONSTRAINT fk_privation_journey_id FOREIGN KEY(journey_id) REFERENCES journey (id),
    CONSTRAINT uq_privation_journey_id_character_id UNIQUE (journey_id, character_id)
);
CREATE INDEX ix_privation_character_id ON privation (character_id);
CREATE INDEX ix_privation_journey_id ON privation (journey_id);

CREATE TABLE "project" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    caster_id INTEGER NOT NULL,
    owner_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    design JSON NOT NULL,
    spell_id INTEGER,
    replaces_id INTEGER,
    spell_level INTEGER NOT NULL,
    pattern VARCHAR NOT NULL,
    given_pattern VARCHAR,
    cost INTEGER NOT NULL,
    days FLOAT NOT NULL,
    given_cost INTEGER,
    given_days INTEGER,
    precious INTEGER NOT NULL,
    modifier INTEGER NOT NULL,
    repeats INTEGER NOT NULL,
    own_dice BOOLEAN NOT NULL,
    components INTEGER NOT NULL,
    monster VARCHAR NOT NULL,
    revealed BOOLEAN NOT NULL,
    power_use VARCHAR NOT NULL,
    power INTEGER NOT NULL,
    state VARCHAR NOT NULL,
    paid BOOLEAN NOT NULL,
    days_done FLOAT NOT NULL,
    since_day INTEGER,
    due_day INTEGER,
    reveal_day INTEGER,
    power_day INTEGER,
    ended_day INTEGER,
    spare BOOLEAN NOT NULL,
    outcome VARCHAR NOT NULL,
    awaits VARCHAR NOT NULL,
    CONSTRAINT ck_project_due CHECK ((state = 'working') = (due_day IS NOT NULL) AND (state = 'working') = (since_day IS NOT NULL)),
    CONSTRAINT ck_project_means CHECK (precious >= 0 AND components >= 0 AND power >= 0 AND repeats >= 0),
    CONSTRAINT ck_project_size CHECK (spell_level >= 0 AND cost >= 0 AND days_done BETWEEN 0 AND days),
    CONSTRAINT ck_project_state CHECK (state IN ('queued', 'working', 'held', 'paused', 'succeeded', 'failed', 'cancelled')),
    CONSTRAINT fk_project_caster_id FOREIGN KEY(caster_id) REFERENCES character (id),
    CONSTRAINT fk_project_owner_id FOREIGN KEY(owner_id) REFERENCES character (id)
);
CREATE INDEX ix_project_caster_id ON project (caster_id);
CREATE INDEX ix_project_due_day ON project (due_day);
CREATE INDEX ix_project_owner_id ON project (owner_id);
CREATE INDEX ix_project_power_day ON project (power_day);
CREATE INDEX ix_project_reveal_day ON project (reveal_day);
CREATE INDEX ix_project_state ON project (state);

CREATE TABLE purse (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    balance INTEGER NOT NULL,
    CONSTRAINT ck_purse_whole CHECK (typeof(balance) = 'integer')
);

CREATE TABLE qualities_effect (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "key" VARCHAR NOT NULL,
    hero_id INTEGER,
    foe_id INTEGER,
    weapon_id INTEGER,
    quality VARCHAR NOT NULL,
    amount INTEGER NOT NULL,
    until VARCHAR NOT NULL,
    starts INTEGER NOT NULL,
    ends INTEGER,
    CONSTRAINT ck_qualities_effect_subject CHECK ((hero_id IS NULL) != (foe_id IS NULL)),
    CONSTRAINT ck_qualities_effect_until CHECK (until IN ('time', 'combat', 'adventure') AND (until = 'time') = (ends IS NOT NULL)),
    CONSTRAINT fk_qualities_effect_foe_id FOREIGN KEY(foe_id) REFERENCES qualities_foe (id),
    CONSTRAINT fk_qualities_effect_hero_id FOREIGN KEY(hero_id) REFERENCES hero (id),
    CONSTRAINT fk_qualities_effect_weapon_id FOREIGN KEY(weapon_id) REFERENCES qualities_weapon (id)
);
CREATE INDEX ix_qualities_effect_foe_id ON qualities_effect (foe_id);
CREATE INDEX ix_qualities_effect_hero_id ON qualities_effect (hero_id);
CREATE INDEX ix_qualities_effect_weapon_id ON qualities_effect (weapon_id);

CREATE TABLE qualities_filling (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "key" VARCHAR NOT NULL,
    value INTEGER NOT NULL,
    CONSTRAINT uq_qualities_filling_key UNIQUE ("key")
);

CREATE TABLE qualities_foe (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    monster_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    monster_level INTEGER NOT NULL,
    vitality INTEGER,
    defeated BOOLEAN NOT NULL,
    CONSTRAINT ck_qualities_foe_size CHECK (monster_level >= 0 AND coalesce(vitality, 0) >= 0),
    CONSTRAINT fk_qualities_foe_monster_id FOREIGN KEY(monster_id) REFERENCES qualities_monster (id)
);
CREATE INDEX ix_qualities_foe_monster_id ON qualities_foe (monster_id);

CREATE TABLE qualities_item (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "key" VARCHAR NOT NULL,
    hero_id INTEGER,
    place VARCHAR NOT NULL,
    quality VARCHAR NOT NULL,
    heals INTEGER NOT NULL,
    uses INTEGER,
    used_at INTEGER NOT NULL,
    ready_at INTEGER NOT NULL,
    CONSTRAINT ck_qualities_item_uses CHECK (coalesce(uses, 0) >= 0),
    CONSTRAINT fk_qualities_item_hero_id FOREIGN KEY(hero_id) REFERENCES hero (id)
);
CREATE INDEX ix_qualities_item_hero_id ON qualities_item (hero_id);

CREATE TABLE qualities_jewel (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name VARCHAR NOT NULL,
    silver INTEGER NOT NULL,
    CONSTRAINT ck_qualities_jewel_silver CHECK (silver >= 0)
);

CREATE TABLE qualities_monster (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "key" VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    courage INTEGER,
    vitality INTEGER,
    attack INTEGER,
    defence INTEGER,
    protection INTEGER,
    damage VARCHAR,
    attacks INTEGER,
    monster_level INTEGER,
    traits VARCHAR NOT NULL,
    later_damage VARCHAR
);

CREATE TABLE qualities_play (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    minute INTEGER NOT NULL,
    adventure VARCHAR NOT NULL,
    round INTEGER DEFAULT '1' NOT NULL,
    CONSTRAINT ck_qualities_play_minute CHECK (minute BETWEEN 0 AND 1439),
    CONSTRAINT ck_qualities_play_single CHECK (id = 1)
);

CREATE TABLE qualities_turn (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    hero_id INTEGER,
    foe_id INTEGER,
    tie_die INTEGER NOT NULL,
    unready BOOLEAN NOT NULL,
    weapon_id INTEGER,
    target_id INTEGER,
    blows INTEGER NOT NULL,
    parries INTEGER NOT NULL,
    CONSTRAINT ck_qualities_turn_subject CHECK ((hero_id IS NULL) != (foe_id IS NULL)),
    CONSTRAINT fk_qualities_turn_foe_id FOREIGN KEY(foe_id) REFERENCES qualities_foe (id),
    CONSTRAINT fk_qualities_turn_hero_id FOREIGN KEY(hero_id) REFERENCES hero (id),
    CONSTRAINT fk_qualities_turn_target_id FOREIGN KEY(target_id) REFERENCES qualities_turn (id),
    CONSTRAINT fk_qualities_turn_weapon_id FOREIGN KEY(weapon_id) REFERENCES qualities_weapon (id)
);
CREATE UNIQUE INDEX ix_qualities_turn_foe_id ON qualities_turn (foe_id);
CREATE UNIQUE INDEX ix_qualities_turn_hero_id ON qualities_turn (hero_id);
CREATE INDEX ix_qualities_turn_target_id ON qualities_turn (target_id);
CREATE INDEX ix_qualities_turn_weapon_id ON qualities_turn (weapon_id);

CREATE TABLE qualities_weapon (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    hero_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    damage VARCHAR NOT NULL,
    ranged BOOLEAN NOT NULL,
    warriors_only BOOLEAN NOT NULL,
    unfamiliar BOOLEAN NOT NULL,
    CONSTRAINT fk_qualities_weapon_hero_id FOREIGN KEY(hero_id) REFERENCES hero (id)
);
CREATE INDEX ix_qualities_weapon_hero_id ON qualities_weapon (hero_id);

CREATE TABLE reckoning (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    month INTEGER NOT NULL,
    last_entry INTEGER NOT NULL,
    last_event INTEGER NOT NULL,
    CONSTRAINT uq_reckoning_month UNIQUE (month)
);

CREATE TABLE recurring (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    purse_id INTEGER NOT NULL,
    other_purse INTEGER,
    amount INTEGER NOT NULL,
    memo VARCHAR NOT NULL,
    months_left INTEGER,
    in_statement BOOLEAN NOT NULL,
    CONSTRAINT ck_recurring_amount CHECK (typeof(amount) = 'integer' AND amount != 0),
    CONSTRAINT ck_recurring_months CHECK (months_left > 0),
    CONSTRAINT fk_recurring_other_purse FOREIGN KEY(other_purse) REFERENCES purse (id),
    CONSTRAINT fk_recurring_purse_id FOREIGN KEY(purse_id) REFERENCES purse (id)
);
CREATE INDEX ix_recurring_other_purse ON recurring (other_purse);
CREATE INDEX ix_recurring_purse_id ON recurring (purse_id);

CREATE TABLE region (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    map_id INTEGER NOT NULL,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    columns INTEGER NOT NULL,
    rows INTEGER NOT NULL,
    CONSTRAINT fk_region_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id)
);
CREATE INDEX ix_region_map_id ON region (map_id);

CREATE TABLE reminder (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    text VARCHAR NOT NULL,
    notes VARCHAR NOT NULL,
    first_day INTEGER NOT NULL,
    unit VARCHAR NOT NULL,
    every INTEGER NOT NULL,
    times INTEGER,
    known BOOLEAN NOT NULL,
    due_day INTEGER,
    CONSTRAINT ck_reminder_every CHECK (every > 0),
    CONSTRAINT ck_reminder_unit CHECK (unit IN ('', 'day', 'week', 'month', 'year'))
);

CREATE TABLE reserve (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    player VARCHAR NOT NULL,
    xp INTEGER NOT NULL,
    has_inherited BOOLEAN NOT NULL,
    CONSTRAINT ck_reserve_xp CHECK (xp >= 0),
    CONSTRAINT uq_reserve_player UNIQUE (player)
);

CREATE TABLE rising (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    sinkhole_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    due_day INTEGER NOT NULL,
    CONSTRAINT fk_rising_sinkhole_id FOREIGN KEY(sinkhole_id) REFERENCES sinkhole (id)
);
CREATE INDEX ix_rising_sinkhole_id ON rising (sinkhole_id);

CREATE TABLE "room" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    locale_id INTEGER NOT NULL,
    level INTEGER NOT NULL,
    number INTEGER NOT NULL,
    contents VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    feature VARCHAR NOT NULL,
    notes VARCHAR NOT NULL,
    meeting JSON,
    monsters VARCHAR NOT NULL,
    xp INTEGER NOT NULL,
    riches VARCHAR NOT NULL,
    value INTEGER NOT NULL,
    treasure JSON,
    hoard_id INTEGER,
    cleared BOOLEAN NOT NULL,
    area INTEGER NOT NULL,
    trap_state VARCHAR NOT NULL,
    history JSON NOT NULL,
    survivors JSON NOT NULL,
    CONSTRAINT ck_room_level CHECK (level > 0),
    CONSTRAINT fk_room_locale_id FOREIGN KEY(locale_id) REFERENCES locale (id)
);
CREATE INDEX ix_room_locale_id ON room (locale_id);

CREATE TABLE routesurvey (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    fingerprint INTEGER NOT NULL
);

CREATE TABLE sanctum (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    intake_day INTEGER NOT NULL,
    CONSTRAINT fk_sanctum_character_id FOREIGN KEY(character_id) REFERENCES character (id)
);
CREATE UNIQUE INDEX ix_sanctum_character_id ON sanctum (character_id);

CREATE TABLE sanctumdungeon (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER,
    domain_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    terrain VARCHAR NOT NULL,
    rooms INTEGER NOT NULL,
    cost INTEGER NOT NULL,
    finished BOOLEAN NOT NULL,
    due_day INTEGER NOT NULL,
    bait INTEGER NOT NULL,
    hired BOOLEAN NOT NULL,
    CONSTRAINT ck_sanctumdungeon_size CHECK (rooms > 0 AND cost >= 0 AND bait >= 0),
    CONSTRAINT fk_sanctumdungeon_character_id FOREIGN KEY(character_id) REFERENCES character (id),
    CONSTRAINT fk_sanctumdungeon_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id)
);
CREATE INDEX ix_sanctumdungeon_character_id ON sanctumdungeon (character_id);
CREATE INDEX ix_sanctumdungeon_domain_id ON sanctumdungeon (domain_id);

CREATE TABLE "search" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    market_id INTEGER NOT NULL,
    month INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    employer_id INTEGER NOT NULL,
    pool INTEGER NOT NULL,
    weeks INTEGER NOT NULL,
    gone INTEGER NOT NULL,
    next_week INTEGER NOT NULL,
    continuing BOOLEAN NOT NULL,
    gone_candidates JSON NOT NULL,
    CONSTRAINT ck_search_gone CHECK (gone BETWEEN 0 AND pool),
    CONSTRAINT fk_search_employer_id FOREIGN KEY(employer_id) REFERENCES character (id),
    CONSTRAINT fk_search_market_id FOREIGN KEY(market_id) REFERENCES market (id),
    CONSTRAINT uq_search_market_id_month_kind UNIQUE (market_id, month, kind)
);
CREATE INDEX ix_search_employer_id ON search (employer_id);
CREATE INDEX ix_search_market_id ON search (market_id);

CREATE TABLE seat (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    map_id INTEGER NOT NULL,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    domain_id INTEGER NOT NULL,
    CONSTRAINT fk_seat_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id),
    CONSTRAINT fk_seat_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id)
);
CREATE UNIQUE INDEX ix_seat_domain_id ON seat (domain_id);
CREATE INDEX ix_seat_map_id ON seat (map_id);
CREATE INDEX ix_seat_map_id_col_row ON seat (map_id, col, "row");

CREATE TABLE service (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    purse_id INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    memo VARCHAR NOT NULL,
    monthly INTEGER NOT NULL,
    since_day INTEGER NOT NULL,
    until_day INTEGER,
    CONSTRAINT fk_service_purse_id FOREIGN KEY(purse_id) REFERENCES purse (id)
);
CREATE INDEX ix_service_purse_id ON service (purse_id);

CREATE TABLE "settings" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    title VARCHAR NOT NULL,
    system VARCHAR NOT NULL,
    seed INTEGER NOT NULL,
    today INTEGER NOT NULL,
    open_month INTEGER NOT NULL,
    calendar JSON NOT NULL,
    free_rolls INTEGER NOT NULL,
    counts_service BOOLEAN NOT NULL,
    counts_ammunition BOOLEAN NOT NULL,
    CONSTRAINT ck_settings_single CHECK (id = 1),
    CONSTRAINT ck_settings_today CHECK (today >= 0)
);

CREATE TABLE share (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER,
    party_id INTEGER,
    treasure INTEGER,
    xp INTEGER,
    CONSTRAINT fk_share_character_id FOREIGN KEY(character_id) REFERENCES character (id),
    CONSTRAINT fk_share_party_id FOREIGN KEY(party_id) REFERENCES party (id)
);
CREATE UNIQUE INDEX ix_share_character_id ON share (character_id);
CREATE UNIQUE INDEX ix_share_party_id ON share (party_id);

CREATE TABLE shipment (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    venture_id INTEGER NOT NULL,
    visit_id INTEGER,
    day INTEGER NOT NULL,
    loads INTEGER NOT NULL,
    far_miles INTEGER NOT NULL,
    refused BOOLEAN NOT NULL,
    destination_id INTEGER,
    stone INTEGER NOT NULL,
    fee INTEGER NOT NULL,
    paid INTEGER NOT NULL,
    CONSTRAINT fk_shipment_destination_id FOREIGN KEY(destination_id) REFERENCES market (id),
    CONSTRAINT fk_shipment_venture_id FOREIGN KEY(venture_id) REFERENCES venture (id),
    CONSTRAINT fk_shipment_visit_id FOREIGN KEY(visit_id) REFERENCES visit (id)
);
CREATE INDEX ix_shipment_destination_id ON shipment (destination_id);
CREATE INDEX ix_shipment_venture_id ON shipment (venture_id);
CREATE INDEX ix_shipment_visit_id ON shipment (visit_id);

CREATE TABLE siege (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    army_id INTEGER NOT NULL,
    domain_id INTEGER NOT NULL,
    since_day INTEGER NOT NULL,
    next_day INTEGER,
    walls INTEGER NOT NULL,
    damage INTEGER NOT NULL,
    stores INTEGER NOT NULL,
    starved_weeks INTEGER NOT NULL,
    CONSTRAINT ck_siege_stores CHECK (stores >= 0),
    CONSTRAINT ck_siege_walls CHECK (damage BETWEEN 0 AND walls),
    CONSTRAINT fk_siege_army_id FOREIGN KEY(army_id) REFERENCES army (id),
    CONSTRAINT fk_siege_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id)
);
CREATE UNIQUE INDEX ix_siege_army_id ON siege (army_id);
CREATE UNIQUE INDEX ix_siege_domain_id ON siege (domain_id);

CREATE TABLE sinkhole (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name VARCHAR NOT NULL,
    map_id INTEGER,
    col INTEGER,
    "row" INTEGER,
    altar INTEGER NOT NULL,
    dead INTEGER NOT NULL,
    square_feet INTEGER NOT NULL,
    shrine INTEGER NOT NULL,
    cremated BOOLEAN NOT NULL,
    shadowed BOOLEAN NOT NULL,
    forsaken BOOLEAN NOT NULL,
    check_day INTEGER NOT NULL,
    CONSTRAINT ck_sinkhole_size CHECK (square_feet > 0 AND dead >= 0 AND altar >= 0),
    CONSTRAINT fk_sinkhole_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id)
);
CREATE INDEX ix_sinkhole_map_id ON sinkhole (map_id);

CREATE TABLE "site" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    map_id INTEGER NOT NULL,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    secret BOOLEAN NOT NULL,
    look JSON,
    icon_id INTEGER,
    original_id INTEGER,
    CONSTRAINT fk_site_icon_id FOREIGN KEY(icon_id) REFERENCES mapicon (id),
    CONSTRAINT fk_site_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id),
    CONSTRAINT fk_site_original_id FOREIGN KEY(original_id) REFERENCES site (id)
);
CREATE INDEX ix_site_icon_id ON site (icon_id);
CREATE INDEX ix_site_map_id ON site (map_id);
CREATE INDEX ix_site_original_id ON site (original_id);

CREATE TABLE slander (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    market_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    CONSTRAINT fk_slander_character_id FOREIGN KEY(character_id) REFERENCES character (id),
    CONSTRAINT fk_slander_market_id FOREIGN KEY(market_id) REFERENCES market (id)
);
CREATE INDEX ix_slander_character_id ON slander (character_id);
CREATE INDEX ix_slander_market_id ON slander (market_id);

CREATE TABLE slaves (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    owner_id INTEGER,
    domain_id INTEGER,
    kind VARCHAR NOT NULL,
    trade VARCHAR NOT NULL,
    race VARCHAR NOT NULL,
    number INTEGER NOT NULL,
    price INTEGER NOT NULL,
    morale INTEGER NOT NULL,
    CONSTRAINT ck_slaves_number CHECK (number > 0),
    CONSTRAINT fk_slaves_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id),
    CONSTRAINT fk_slaves_owner_id FOREIGN KEY(owner_id) REFERENCES character (id)
);
CREATE INDEX ix_slaves_domain_id ON slaves (domain_id);
CREATE INDEX ix_slaves_owner_id ON slaves (owner_id);

CREATE TABLE spentchance (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    floor_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    task VARCHAR NOT NULL,
    spot VARCHAR NOT NULL,
    level INTEGER NOT NULL,
    CONSTRAINT fk_spentchance_character_id FOREIGN KEY(character_id) REFERENCES character (id),
    CONSTRAINT fk_spentchance_floor_id FOREIGN KEY(floor_id) REFERENCES floor (id)
);
CREATE INDEX ix_spentchance_character_id ON spentchance (character_id);
CREATE INDEX ix_spentchance_floor_id ON spentchance (floor_id);

CREATE TABLE spoil (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    party_id INTEGER,
    kind VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    number INTEGER NOT NULL,
    xp INTEGER NOT NULL,
    value INTEGER NOT NULL,
    hoard_id INTEGER,
    monster_key VARCHAR NOT NULL,
    abilities INTEGER NOT NULL,
    carcasses INTEGER NOT NULL,
    CONSTRAINT ck_spoil_number CHECK (number > 0),
    CONSTRAINT ck_spoil_worth CHECK (xp >= 0 AND value >= 0),
    CONSTRAINT fk_spoil_hoard_id FOREIGN KEY(hoard_id) REFERENCES hoard (id),
    CONSTRAINT fk_spoil_party_id FOREIGN KEY(party_id) REFERENCES party (id)
);
CREATE UNIQUE INDEX ix_spoil_hoard_id ON spoil (hoard_id);
CREATE INDEX ix_spoil_party_id ON spoil (party_id);

CREATE TABLE "squad" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    fight_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    profile VARCHAR NOT NULL,
    known_there_as VARCHAR NOT NULL,
    room_id INTEGER,
    encounter_id INTEGER,
    CONSTRAINT fk_squad_encounter_id FOREIGN KEY(encounter_id) REFERENCES encounter (id),
    CONSTRAINT fk_squad_fight_id FOREIGN KEY(fight_id) REFERENCES fight (id),
    CONSTRAINT fk_squad_room_id FOREIGN KEY(room_id) REFERENCES room (id)
);
CREATE INDEX ix_squad_encounter_id ON squad (encounter_id);
CREATE INDEX ix_squad_fight_id ON squad (fight_id);
CREATE INDEX ix_squad_room_id ON squad (room_id);

CREATE TABLE stand (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    combatant_id INTEGER NOT NULL,
    x INTEGER NOT NULL,
    y INTEGER NOT NULL,
    moved INTEGER NOT NULL,
    round INTEGER NOT NULL,
    CONSTRAINT fk_stand_combatant_id FOREIGN KEY(combatant_id) REFERENCES combatant (id)
);
CREATE UNIQUE INDEX ix_stand_combatant_id ON stand (combatant_id);

CREATE TABLE stash (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    map_id INTEGER NOT NULL,
    col INTEGER NOT NULL,
    "row" INTEGER NOT NULL,
    hoard_id INTEGER NOT NULL,
    CONSTRAINT fk_stash_hoard_id FOREIGN KEY(hoard_id) REFERENCES hoard (id),
    CONSTRAINT fk_stash_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id)
);
CREATE UNIQUE INDEX ix_stash_hoard_id ON stash (hoard_id);
CREATE INDEX ix_stash_map_id ON stash (map_id);

CREATE TABLE statement (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    month INTEGER NOT NULL,
    domain_id INTEGER NOT NULL,
    secured BOOLEAN NOT NULL,
    investment INTEGER NOT NULL,
    cash INTEGER NOT NULL,
    families_after INTEGER NOT NULL,
    morale_after INTEGER NOT NULL,
    overrides JSON,
    details JSON,
    CONSTRAINT uq_statement_month_domain_id UNIQUE (month, domain_id)
);

CREATE TABLE statementcolumn (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    month INTEGER NOT NULL,
    of_towns BOOLEAN NOT NULL,
    name VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    packed BLOB NOT NULL,
    CONSTRAINT uq_statementcolumn_month_of_towns_name UNIQUE (month, of_towns, name)
);

CREATE TABLE stock (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    market_id INTEGER NOT NULL,
    month INTEGER NOT NULL,
    "key" VARCHAR NOT NULL,
    commissioned BOOLEAN NOT NULL,
    "left" INTEGER NOT NULL,
    CONSTRAINT fk_stock_market_id FOREIGN KEY(market_id) REFERENCES market (id),
    CONSTRAINT uq_stock_market_id_month_key_commissioned UNIQUE (market_id, month, "key", commissioned)
);
CREATE INDEX ix_stock_market_id ON stock (market_id);

CREATE TABLE student (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    sex VARCHAR NOT NULL,
    intelligence INTEGER NOT NULL,
    trial_day INTEGER NOT NULL,
    CONSTRAINT fk_student_character_id FOREIGN KEY(character_id) REFERENCES character (id)
);
CREATE INDEX ix_student_character_id ON student (character_id);

CREATE TABLE syndicate (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name VARCHAR NOT NULL,
    market_id INTEGER,
    boss_id INTEGER,
    boss_name VARCHAR NOT NULL,
    boss_level INTEGER NOT NULL,
    boss_charisma INTEGER NOT NULL,
    members INTEGER NOT NULL,
    independent BOOLEAN NOT NULL,
    hideout INTEGER NOT NULL,
    building INTEGER NOT NULL,
    built_day INTEGER,
    follower_level INTEGER NOT NULL,
    attorney INTEGER NOT NULL,
    bribe INTEGER NOT NULL,
    payment VARCHAR NOT NULL,
    interpleader_id INTEGER,
    strain INTEGER,
    abandoned INTEGER NOT NULL,
    CONSTRAINT ck_syndicate_size CHECK (members >= 0 AND hideout >= 0 AND building >= 0),
    CONSTRAINT fk_syndicate_boss_id FOREIGN KEY(boss_id) REFERENCES character (id),
    CONSTRAINT fk_syndicate_interpleader_id FOREIGN KEY(interpleader_id) REFERENCES character (id),
    CONSTRAINT fk_syndicate_market_id FOREIGN KEY(market_id) REFERENCES market (id)
);
CREATE INDEX ix_syndicate_boss_id ON syndicate (boss_id);
CREATE INDEX ix_syndicate_built_day ON syndicate (built_day);
CREATE INDEX ix_syndicate_interpleader_id ON syndicate (interpleader_id);
CREATE INDEX ix_syndicate_market_id ON syndicate (market_id);
CREATE INDEX ix_syndicate_members ON syndicate (members);

CREATE TABLE talentuse (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    talent VARCHAR NOT NULL,
    subject VARCHAR NOT NULL,
    day INTEGER NOT NULL,
    CONSTRAINT fk_talentuse_character_id FOREIGN KEY(character_id) REFERENCES character (id)
);
CREATE INDEX ix_talentuse_character_id ON talentuse (character_id);

CREATE TABLE terrainblock (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    map_id INTEGER NOT NULL,
    across INTEGER NOT NULL,
    down INTEGER NOT NULL,
    codes BLOB NOT NULL,
    CONSTRAINT fk_terrainblock_map_id FOREIGN KEY(map_id) REFERENCES hexmap (id),
    CONSTRAINT uq_terrainblock_map_id_across_down UNIQUE (map_id, across, down)
);
CREATE INDEX ix_terrainblock_map_id ON terrainblock (map_id);

CREATE TABLE tourstop (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    venture_id INTEGER NOT NULL,
    market_id INTEGER NOT NULL,
    weeks INTEGER NOT NULL,
    leave_day INTEGER,
    CONSTRAINT ck_tourstop_weeks CHECK (weeks >= 0),
    CONSTRAINT fk_tourstop_market_id FOREIGN KEY(market_id) REFERENCES market (id),
    CONSTRAINT fk_tourstop_venture_id FOREIGN KEY(venture_id) REFERENCES venture (id)
);
CREATE INDEX ix_tourstop_market_id ON tourstop (market_id);
CREATE INDEX ix_tourstop_venture_id ON tourstop (venture_id);

CREATE TABLE town (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    domain_id INTEGER NOT NULL,
    market_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    families INTEGER NOT NULL,
    anchor INTEGER NOT NULL,
    morale INTEGER NOT NULL,
    invested INTEGER NOT NULL,
    investment INTEGER NOT NULL,
    garrison_rate INTEGER NOT NULL,
    CONSTRAINT ck_town_size CHECK (typeof(families) = 'integer' AND families >= 0 AND invested >= 0),
    CONSTRAINT fk_town_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id),
    CONSTRAINT fk_town_market_id FOREIGN KEY(market_id) REFERENCES market (id)
);
CREATE INDEX ix_town_domain_id ON town (domain_id);
CREATE UNIQUE INDEX ix_town_market_id ON town (market_id);

CREATE TABLE tradeorder (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    visit_id INTEGER NOT NULL,
    ware VARCHAR NOT NULL,
    loads INTEGER NOT NULL,
    price INTEGER,
    selling BOOLEAN NOT NULL,
    day INTEGER NOT NULL,
    CONSTRAINT ck_tradeorder_size CHECK (loads > 0),
    CONSTRAINT fk_tradeorder_visit_id FOREIGN KEY(visit_id) REFERENCES visit (id)
);
CREATE INDEX ix_tradeorder_visit_id ON tradeorder (visit_id);

CREATE TABLE traderoute (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    one_id INTEGER NOT NULL,
    other_id INTEGER NOT NULL,
    miles FLOAT NOT NULL,
    way VARCHAR NOT NULL,
    steps BLOB NOT NULL,
    by_hand BOOLEAN NOT NULL,
    closed BOOLEAN NOT NULL,
    CONSTRAINT ck_traderoute_ends CHECK (one_id < other_id),
    CONSTRAINT ck_traderoute_miles CHECK (miles >= 0),
    CONSTRAINT fk_traderoute_one_id FOREIGN KEY(one_id) REFERENCES market (id),
    CONSTRAINT fk_traderoute_other_id FOREIGN KEY(other_id) REFERENCES market (id),
    CONSTRAINT uq_traderoute_one_id_other_id UNIQUE (one_id, other_id)
);
CREATE INDEX ix_traderoute_one_id ON traderoute (one_id);
CREATE INDEX ix_traderoute_other_id ON traderoute (other_id);

CREATE TABLE trainedanimal (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    is_tame BOOLEAN NOT NULL,
    tricks JSON NOT NULL,
    most_tricks INTEGER NOT NULL,
    lesson VARCHAR NOT NULL,
    until_day INTEGER,
    CONSTRAINT fk_trainedanimal_character_id FOREIGN KEY(character_id) REFERENCES character (id)
);
CREATE INDEX ix_trainedanimal_character_id ON trainedanimal (character_id);

CREATE TABLE treasurelead (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    syndicate_id INTEGER NOT NULL,
    patron_id INTEGER,
    finder VARCHAR NOT NULL,
    crew_id INTEGER NOT NULL,
    value INTEGER NOT NULL,
    miles INTEGER NOT NULL,
    site_id INTEGER,
    CONSTRAINT fk_treasurelead_patron_id FOREIGN KEY(patron_id) REFERENCES character (id),
    CONSTRAINT fk_treasurelead_syndicate_id FOREIGN KEY(syndicate_id) REFERENCES syndicate (id)
);
CREATE INDEX ix_treasurelead_patron_id ON treasurelead (patron_id);
CREATE INDEX ix_treasurelead_syndicate_id ON treasurelead (syndicate_id);

CREATE TABLE unit (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    army_id INTEGER NOT NULL,
    origin VARCHAR NOT NULL,
    domain_id INTEGER,
    hireling_id INTEGER,
    kind VARCHAR NOT NULL,
    race VARCHAR NOT NULL,
    block JSON NOT NULL,
    men INTEGER NOT NULL,
    wage INTEGER NOT NULL,
    wounded INTEGER NOT NULL,
    healed_day INTEGER NOT NULL,
    joins_day INTEGER NOT NULL,
    CONSTRAINT ck_unit_men CHECK ((hireling_id IS NULL) = (men > 0) AND wounded >= 0),
    CONSTRAINT ck_unit_origin CHECK (origin IN ('hired', 'garrison', 'realm', 'levy', 'bandit', 'wild')),
    CONSTRAINT fk_unit_army_id FOREIGN KEY(army_id) REFERENCES army (id),
    CONSTRAINT fk_unit_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id),
    CONSTRAINT fk_unit_hireling_id FOREIGN KEY(hireling_id) REFERENCES hireling (id)
);
CREATE INDEX ix_unit_army_id ON unit (army_id);
CREATE INDEX ix_unit_domain_id ON unit (domain_id);
CREATE UNIQUE INDEX ix_unit_hireling_id ON unit (hireling_id);

CREATE TABLE "venture" (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    name VARCHAR NOT NULL,
    purse_id INTEGER NOT NULL,
    leader_id INTEGER,
    quick VARCHAR NOT NULL,
    rig JSON NOT NULL,
    crew JSON NOT NULL,
    meets_monsters BOOLEAN NOT NULL,
    takes_chances BOOLEAN NOT NULL,
    market_id INTEGER,
    bound_id INTEGER,
    miles FLOAT,
    left_day INTEGER,
    arrive_day INTEGER,
    travelled_day INTEGER,
    lag FLOAT NOT NULL,
    route JSON NOT NULL,
    navigation JSON NOT NULL,
    paid_day INTEGER,
    stops_for VARCHAR DEFAULT 'danger' NOT NULL,
    on_orders BOOLEAN DEFAULT 0 NOT NULL,
    takes_customers BOOLEAN DEFAULT 0 NOT NULL,
    CONSTRAINT ck_venture_moving CHECK (arrive_day IS NULL OR arrive_day >= left_day),
    CONSTRAINT fk_venture_bound_id FOREIGN KEY(bound_id) REFERENCES market (id),
    CONSTRAINT fk_venture_leader_id FOREIGN KEY(leader_id) REFERENCES character (id),
    CONSTRAINT fk_venture_market_id FOREIGN KEY(market_id) REFERENCES market (id),
    CONSTRAINT fk_venture_purse_id FOREIGN KEY(purse_id) REFERENCES purse (id)
);
CREATE INDEX ix_venture_bound_id ON venture (bound_id);
CREATE INDEX ix_venture_leader_id ON venture (leader_id);
CREATE INDEX ix_venture_market_id ON venture (market_id);
CREATE UNIQUE INDEX ix_venture_purse_id ON venture (purse_id);

CREATE TABLE venturepartner (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    venture_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    CONSTRAINT fk_venturepartner_character_id FOREIGN KEY(character_id) REFERENCES character (id),
    CONSTRAINT fk_venturepartner_venture_id FOREIGN KEY(venture_id) REFERENCES venture (id),
    CONSTRAINT uq_venturepartner_venture_id_character_id UNIQUE (venture_id, character_id)
);
CREATE INDEX ix_venturepartner_character_id ON venturepartner (character_id);
CREATE INDEX ix_venturepartner_venture_id ON venturepartner (venture_id);

CREATE TABLE visit (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    venture_id INTEGER NOT NULL,
    market_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    left_day INTEGER,
    review_day INTEGER NOT NULL,
    is_home BOOLEAN NOT NULL,
    sneaked BOOLEAN NOT NULL,
    toll_to_sell INTEGER NOT NULL,
    customs INTEGER NOT NULL,
    prices JSON NOT NULL,
    days_away INTEGER DEFAULT '0' NOT NULL,
    CONSTRAINT fk_visit_market_id FOREIGN KEY(market_id) REFERENCES market (id),
    CONSTRAINT fk_visit_venture_id FOREIGN KEY(venture_id) REFERENCES venture (id),
    CONSTRAINT uq_visit_venture_id_market_id UNIQUE (venture_id, market_id)
);
CREATE INDEX ix_visit_market_id ON visit (market_id);
CREATE INDEX ix_visit_venture_id ON visit (venture_id);

CREATE TABLE war (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    attacker_id INTEGER NOT NULL,
    defender_id INTEGER NOT NULL,
    since_day INTEGER NOT NULL,
    CONSTRAINT ck_war_sides CHECK (attacker_id != defender_id),
    CONSTRAINT fk_war_attacker_id FOREIGN KEY(attacker_id) REFERENCES domain (id),
    CONSTRAINT fk_war_defender_id FOREIGN KEY(defender_id) REFERENCES domain (id),
    CONSTRAINT uq_war_attacker_id_defender_id UNIQUE (attacker_id, defender_id)
);
CREATE INDEX ix_war_attacker_id ON war (attacker_id);
CREATE INDEX ix_war_defender_id ON war (defender_id);

CREATE TABLE wave (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    domain_id INTEGER NOT NULL,
    leader_id INTEGER,
    works_id INTEGER,
    work_day INTEGER NOT NULL,
    due_day INTEGER,
    families INTEGER NOT NULL,
    troops JSON NOT NULL,
    leaders JSON NOT NULL,
    CONSTRAINT ck_wave_waiting CHECK ((works_id IS NULL) != (due_day IS NULL)),
    CONSTRAINT fk_wave_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id),
    CONSTRAINT fk_wave_leader_id FOREIGN KEY(leader_id) REFERENCES character (id),
    CONSTRAINT fk_wave_works_id FOREIGN KEY(works_id) REFERENCES works (id)
);
CREATE INDEX ix_wave_domain_id ON wave (domain_id);
CREATE INDEX ix_wave_leader_id ON wave (leader_id);
CREATE INDEX ix_wave_works_id ON wave (works_id);

CREATE TABLE works (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    domain_id INTEGER NOT NULL,
    builder_id INTEGER,
    name VARCHAR NOT NULL,
    parts JSON NOT NULL,
    buried JSON NOT NULL,
    other INTEGER NOT NULL,
    hurry INTEGER NOT NULL,
    favored BOOLEAN NOT NULL,
    builder_pays BOOLEAN NOT NULL,
    state VARCHAR NOT NULL,
    value INTEGER NOT NULL,
    cost INTEGER NOT NULL,
    days INTEGER NOT NULL,
    days_done INTEGER NOT NULL,
    paid_days INTEGER NOT NULL,
    since_day INTEGER,
    xp INTEGER NOT NULL,
    lost_with INTEGER NOT NULL,
    CONSTRAINT ck_works_building CHECK ((state = 'building') = (since_day IS NOT NULL)),
    CONSTRAINT ck_works_progress CHECK (days_done BETWEEN 0 AND paid_days AND paid_days <= days),
    CONSTRAINT ck_works_state CHECK (state IN ('plan', 'building', 'paused', 'finished', 'lost')),
    CONSTRAINT fk_works_builder_id FOREIGN KEY(builder_id) REFERENCES character (id),
    CONSTRAINT fk_works_domain_id FOREIGN KEY(domain_id) REFERENCES domain (id)
);
CREATE INDEX ix_works_builder_id ON works (builder_id);
CREATE INDEX ix_works_domain_id ON works (domain_id);
