#include "ruleset_terms.hpp"
#include "sandtable/model/report.hpp"

#include <fmt/format.h>

// The sections of a ruleset file that judge a table as it stands.
namespace sandtable::io {
namespace {

constexpr double widest_gap = 100;

KeyOrigins read_origins(const Field& field) {
    KeyOrigins origins;
    for (const auto& [key, origin] : field.members()) {
        origins[key] = origin.choice<Origin>();
    }
    return origins;
}

void read_terrain_type(Terms& terms, Fields& keys, TerrainType& type) {
    type.colour = keys["colour"].colour();
    type.pattern = keys["pattern"].choice<Pattern>();
    keys.set("width", type.width, &Field::length, limits::least_size, limits::length);
    type.bad_going = keys["bad_going"].boolean();
    type.crossing_raises = terms.reference(keys["crossing_raises"], "events");
    type.cost = terms.expression(keys["cost"], 1);
    if (type.cost.constant().value_or(1) < 1) {
        keys["cost"].fail("this multiplies the cost of moving, and cannot be less than 1");
    }
    type.passable = terms.expression(keys["passable"], 1);
    type.may_halt = terms.expression(keys["may_halt"], 1);
    type.needs_crossing = keys["needs_crossing"].boolean();
    type.is_crossing = keys["is_crossing"].boolean();
    type.blocks_sight = keys["blocks_sight"].boolean();
    type.cover = keys["cover"].whole(0);
    type.height = keys["height"].length();
    keys.set("rises", type.rises, &Field::length, 0, limits::length);
    type.origins = read_origins(keys["origins"]);
}

/// For a type that states none.
BattleRole usual_role(Emblem emblem) {
    switch (emblem) {
    case Emblem::Foot:
        return BattleRole::Line;
    case Emblem::Gun:
        return BattleRole::Artillery;
    case Emblem::Claw:
        return BattleRole::Shock;
    default:
        return BattleRole::Fast;
    }
}

void read_equipment(Fields& keys, Equipment& equipment) {
    keys.set("points", equipment.points, &Field::number, 0, limits::whole_number);
}

void read_troop_type(Terms& terms, Fields& keys, TroopType& type) {
    type.emblem = keys["emblem"].choice<Emblem>();
    type.role = usual_role(type.emblem);
    keys.set("role", type.role, &Field::choice<BattleRole>);
    type.identity = keys["identity"].choice<Identity>();
    type.base = keys.need("base").size();
    type.usual_count = keys["usual_count"].whole(1, limits::bases_in_unit);
    type.traits = Terms::traits(keys["traits"]);
    keys["guns"].object([&](Fields& guns) {
        type.guns = GunTeam{guns.need("crew").whole(1, limits::bases_in_unit - 1), guns.need("gun_base").size()};
        if (terms.ids("gun_states").empty()) {
            guns.fail("a type with guns needs the ruleset to have \"gun_states\"");
        }
    });
    keys["handling"].object([&](Fields& needs) {
        type.handling = {terms.reference(needs["brigade_item"], "items"),
                         terms.reference(needs["direct_skill"], "skills"), Terms::citation(needs, type.citation)};
    });
}

FactRule fact_rule(Terms& terms, Fields& keys, const Citation& citation) {
    return {terms.expression(keys.need("is")), citation, terms.expression(keys["assumed_when"])};
}

FactOverrides fact_overrides(Terms& terms, const Field& field, const Citation& parent) {
    const Ids& facts = terms.ids("facts");
    FactOverrides overrides;
    if (terms.is_unreadable("facts")) {
        return overrides;
    }
    for (const auto& [id, rule] : field.members()) {
        const auto index = static_cast<std::size_t>(std::ranges::find(facts, id) - facts.begin());
        if (index == facts.size()) {
            rule.fail(unknown_name("fact", id, facts));
        } else if (rule.json().as<Json::Object>()) {
            rule.object(
                [&](Fields& keys) { overrides[index] = fact_rule(terms, keys, Terms::citation(keys, parent)); });
        } else {
            overrides[index] = {terms.expression(rule), parent, expr::Expression()};
        }
    }
    return overrides;
}

void read_formation(Terms& terms, Fields& keys, Formation& formation) {
    formation.shape = keys.need("shape").choice<Shape>();
    if (const Field types = keys["for"]) {
        formation.types = terms.references(types, "types");
    }
    formation.allow = terms.conditions(keys["allow"], formation.citation);
    formation.require = terms.conditions(keys["require"], formation.citation);
    formation.warn = terms.conditions(keys["warn"], formation.citation);
    formation.except = terms.reference(keys["except"], "formations");
    formation.least_bases = keys["least_bases"].whole(1, limits::bases_in_unit);
    keys["gaps"].object([&](Fields& gaps) {
        formation.gaps.least = gaps.need("least").number(0, widest_gap);
        formation.gaps.most = gaps["most"].number(formation.gaps.least, widest_gap);
    });
    formation.has_open_order = keys["open_order"].boolean();
    formation.screen = keys["screen"].boolean();
    formation.for_march = keys["for_march"].boolean();
    formation.usual_files = terms.expression(keys["usual_files"], 5);
    const auto needed_for = [&](Shape shape, std::string_view key) {
        if (formation.shape != shape && keys[key]) {
            keys[key].fail(fmt::format(R"(only the shape "{}" has this)", spelling(shape)));
        }
        return formation.shape == shape ? keys.need(key) : keys[key];
    };
    formation.row_width = terms.expression(needed_for(Shape::Rows, "row_width"));
    formation.within = terms.distance(needed_for(Shape::Cloud, "within"));
    formation.routs_to = terms.reference(keys["routs_to"], "formations");
    formation.traits = Terms::traits(keys["traits"]);
    formation.facts = fact_overrides(terms, keys["facts"], formation.citation);
    if (formation.shape != Shape::Grid && (formation.gaps.most > 0 || formation.has_open_order)) {
        keys.fail(R"(only the shape "grid" can have "gaps" or "open_order")");
    }
}

bool read_limited(const Field& field, const Ruleset& ruleset) {
    if (field.boolean() && ruleset.capacity.empty()) {
        field.fail(R"(this needs a stat of characters that "means": "capacity")");
    }
    return field ? field.boolean() : !ruleset.capacity.empty();
}

void read_finding(Terms& terms, Fields& keys, FindingRule& rule, const Ruleset& ruleset) {
    keys.set("severity", rule.severity, &Field::choice<Severity>);
    rule.off = keys["off"].boolean();
    if (const Field when = keys["when"]) {
        rule.when = terms.expression(when);
        rule.of = Terms::piece_or_side(keys["of"]);
        rule.says = terms.sentence(keys.need("says"));
        if (std::ranges::count(code::all, rule.id) > 0 && rule.id != code::over_points) {
            when.fail("Sandtable raises this finding itself; give only its severity, or choose another id");
        }
        return;
    }
    Ids codes(code::all.begin(), code::all.end());
    std::ranges::copy(ruleset.movement.notes.ids(), std::back_inserter(codes));
    for (const Formation& formation : ruleset.formations) {
        std::ranges::copy(formation.warn.ids(), std::back_inserter(codes));
    }
    if (!has(codes, rule.id)) {
        keys.fail(unknown_name("finding", rule.id, codes) + R"( A finding of your own needs "when" and "says".)");
    }
}

void read_brigade(Terms& terms, Fields& keys, BrigadeRules& brigade) {
    keys.set("least_units", brigade.least_units, &Field::whole, 1, limits::whole_number);
    for (const auto& [key, distance] :
         {std::pair("unit_distance", &brigade.unit_distance), {"leader_distance", &brigade.leader_distance}}) {
        if (const Field field = keys[key]) {
            *distance = terms.distance(field);
        }
    }
    brigade.chain = keys["chain"].choice<Chain>();
    brigade.breaks_for_good = keys["breaks_for_good"].boolean();
    brigade.closes_up = keys["closes_up"].boolean();
    brigade.origins = read_origins(keys["origins"]);
    brigade.mixes =
        Terms::catalogue<BrigadeMix>(keys["mixes"], brigade.citation_of("mixes"), [&](Fields& own, BrigadeMix& mix) {
            mix.types = terms.references(own.need("types"), "types");
            mix.needs = terms.references(own["needs"], "types");
            mix.one_kind = own["one_kind"].boolean();
        });
}

} // namespace

void read_troops(Terms& terms, Fields& keys, Ruleset& ruleset) {
    ruleset.types = Terms::catalogue<TroopType>(
        keys.need("types"), {}, [&](Fields& own, TroopType& type) { read_troop_type(terms, own, type); });
    ruleset.races = Terms::catalogue<Race>(keys["races"], {}, [&](Fields& own, Race& race) {
        race.follows = terms.references(own["follows"], "races");
        own.set("least_base", race.least_base, &Field::size, limits::length);
        race.traits = Terms::traits(own["traits"]);
    });
    ruleset.weapons = Terms::catalogue<Weapon>(keys["weapons"], {}, [](Fields& own, Weapon& weapon) {
        read_equipment(own, weapon);
        own.set("role", weapon.role, &Field::choice<BattleRole>);
        weapon.traits = Terms::traits(own["traits"]);
    });
    const auto nothing_more = [](Fields& /*keys*/, Entry& /*entry*/) {};
    ruleset.skills = Terms::catalogue<Entry>(keys["skills"], {}, nothing_more);
    ruleset.items = Terms::catalogue<Equipment>(keys["items"], {}, read_equipment);
    ruleset.terrain = Terms::catalogue<TerrainType>(
        keys["terrain"], {}, [&](Fields& own, TerrainType& type) { read_terrain_type(terms, own, type); });
}

void read_facts(Terms& terms, Fields& keys, Ruleset& ruleset) {
    ruleset.values = Terms::catalogue<NamedValue>(keys["values"], {}, [&](Fields& own, NamedValue& value) {
        value.is = terms.expression(own.need("is"));
        value.as_move_began = own["as_move_began"].boolean();
    });
    ruleset.facts = Terms::catalogue<Fact>(keys["facts"], {}, [&](Fields& own, Fact& fact) {
        fact.type = own["type"].choice<FactType>();
        fact.of = Terms::piece_or_side(own["of"]);
        fact.counter = own["counter"].text();
        fact.rule = fact_rule(terms, own, fact.citation);
        fact.says = terms.sentence(own["says"]);
        fact.says_not = terms.sentence(own["says_not"]);
    });
    ruleset.prices = Terms::catalogue<PriceRule>(keys["prices"], {}, [&](Fields& own, PriceRule& price) {
        price.of = Terms::piece_or_side(own["of"]);
        price.is = terms.expression(own.need("is"));
    });
    ruleset.reminders = Terms::catalogue<Reminder>(keys["reminders"], {}, [&](Fields& own, Reminder& reminder) {
        reminder.when = terms.expression(own["when"], 1);
        reminder.says = terms.sentence(own.need("says"));
    });
}

void read_formations(Terms& terms, Fields& keys, Ruleset& ruleset) {
    ruleset.formations = Terms::catalogue<Formation>(
        keys.need("formations"), {}, [&](Fields& own, Formation& formation) { read_formation(terms, own, formation); });
    ruleset.gun_states = Terms::catalogue<GunState>(keys["gun_states"], {}, [&](Fields& own, GunState& state) {
        state.crew = own.need("crew").choice<CrewPlace>();
        state.reversed = own["reversed"].boolean();
        own.set("aim_limit", state.aim_limit, &Field::number, 0, 360);
        state.wheels_only = own["wheels_only"].boolean();
        state.ahead_only = own["ahead_only"].boolean();
        own.set("stays_within", state.stays_within, &Field::number, 0, widest_gap);
        state.origins = read_origins(own["origins"]);
        state.facts = fact_overrides(terms, own["facts"], state.origins.cite("facts", state.citation));
    });
    section(keys["open_order"], ruleset.open_order, [&](Fields& own, OpenOrder& order) {
        order.gap = own.need("gap").number(0, widest_gap);
        order.ranks_by_width = own["ranks_by_width"].boolean();
        order.ranks_may_close = own["ranks_may_close"].boolean();
        order.allow = terms.conditions(own["allow"], order.citation);
        order.change_order = own["change_order"].text();
    });
    section(keys["skirmishers"], ruleset.skirmishers, [&](Fields& own, SkirmishScreen& screen) {
        screen.formation = terms.reference(own.need("formation"), "formations");
        own.set("ahead", screen.ahead, &Field::number, 0, widest_gap);
    });
    section(keys["minimum_gap"], ruleset.minimum_gap, [&](Fields& own, MinimumGap& gap) {
        gap.distance = terms.distance(own.need("distance"));
        gap.between = own["between"].choice<GapBetween>();
    });
}

void read_command(Terms& terms, Fields& keys, Ruleset& ruleset) {
    keys["command"].object([&](Fields& command) {
        section(command["brigade"], ruleset.brigade, [&](Fields& own, BrigadeRules& brigade) {
            brigade.limited = read_limited(own["limited"], ruleset);
            read_brigade(terms, own, brigade);
        });
        section(command["direct"], ruleset.direct,
                [&](Fields& own, DirectRules& direct) { direct.limited = read_limited(own["limited"], ruleset); });
        section(command["radius"], ruleset.radius, [&](Fields& own, CommandRadius& radius) {
            radius.distance = terms.distance(own.need("distance"));
            radius.from = own["from"].choice<RadiusFrom>();
        });
    });
}

void read_findings(Terms& terms, Fields& keys, Ruleset& ruleset) {
    ruleset.findings = Terms::catalogue<FindingRule>(
        keys["findings"], {}, [&](Fields& own, FindingRule& rule) { read_finding(terms, own, rule, ruleset); });
}

} // namespace sandtable::io
