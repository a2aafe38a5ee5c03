#include "ruleset_terms.hpp"
#include "sandtable/expr/dice.hpp"

#include <fmt/format.h>

// The sections of a ruleset file, in the order of docs/rulesets.md.
namespace sandtable::io {
namespace {

constexpr double widest_gap = 100;

/// Reads an optional section that has an origin of its own.
template <class T, class Read>
void section(const Field& field, std::optional<T>& target, const Read& read) {
    field.object([&](Fields& keys) {
        target.emplace().citation = Terms::citation(keys);
        read(keys, *target);
    });
}

void read_troop_type(Terms& terms, Fields& keys, TroopType& type) {
    type.emblem = keys["emblem"].choice<Emblem>();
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
    formation.usual_files = terms.expression(keys["usual_files"], 5);
    formation.routs_to = terms.reference(keys["routs_to"], "formations");
    formation.traits = Terms::traits(keys["traits"]);
    formation.facts = fact_overrides(terms, keys["facts"], formation.citation);
    if (formation.shape != Shape::Grid && (formation.gaps.most > 0 || formation.has_open_order)) {
        keys.fail(R"(only the shape "grid" can have "gaps" or "open_order")");
    }
}

void read_brigade(Terms& terms, Fields& keys, BrigadeRules& brigade) {
    keys.set("least_units", brigade.least_units, &Field::whole, 1, limits::whole_number);
    keys.set("limited_by_cf", brigade.limited_by_cf, &Field::boolean);
    keys.set("unit_distance", brigade.unit_distance, &Field::length, 0, limits::length);
    keys.set("leader_distance", brigade.leader_distance, &Field::length, 0, limits::length);
    brigade.chain = keys["chain"].choice<Chain>();
    brigade.breaks_for_good = keys["breaks_for_good"].boolean();
    keys["origins"].object([&](Fields& own) {
        for (const char* key : {"least_units", "limited_by_cf", "unit_distance", "leader_distance", "chain",
                                "breaks_for_good", "mixes"}) {
            if (const Field origin = own[key]) {
                brigade.origins[key] = origin.choice<Origin>();
            }
        }
    });
    brigade.mixes =
        Terms::catalogue<BrigadeMix>(keys["mixes"], brigade.citation_of("mixes"), [&](Fields& own, BrigadeMix& mix) {
            mix.types = terms.references(own.need("types"), "types");
            mix.needs = terms.references(own["needs"], "types");
            mix.one_kind = own["one_kind"].boolean();
        });
}

void read_event(Terms& terms, Fields& keys, Event& event) {
    event.circumstances = terms.circumstances(keys["circumstances"]);
    event.allow = terms.conditions(keys["allow"], event.citation);
    event.disorders = terms.expression(keys["disorders"]);
    event.next_turn = keys["next_turn"].boolean();
    keys.set("routing", event.routing, &Field::boolean);
    keys.set("engaged", event.engaged, &Field::boolean);
    event.raises = terms.reference(keys["raises"], "events");
    event.reminder = terms.sentence(keys["reminder"]);
}

void read_test(Terms& terms, Fields& keys, TestRules& test) {
    test.name = keys.need("name").text();
    test.level_name = keys["level_name"].text();
    test.dice = keys["dice"].text();
    if (!test.dice.empty() && !expr::Dice::parse(test.dice)) {
        keys["dice"].fail(fmt::format(
            R"(cannot read "{:.40}" as dice; write such as 2d6, 1d6-1d6 or d10+2, with at most {} dice of 2 to {} sides)",
            test.dice, expr::Dice::most_dice, expr::Dice::most_sides));
    }
    test.modifiers =
        Terms::catalogue<TestModifier>(keys["modifiers"], test.citation, [](Fields& own, TestModifier& modifier) {
            modifier.value = own.need("value").whole(-limits::whole_number);
        });
    test.results = Terms::catalogue<TestResult>(keys["results"], test.citation, [&](Fields& own, TestResult& result) {
        own.set("at_least", result.at_least, &Field::whole, -limits::whole_number, limits::whole_number);
        result.raises = terms.reference(own["raises"], "events");
    });
}

void read_reform(Terms& terms, Fields& keys, ReformRules& reform, bool has_test) {
    if (const Field pass = keys["pass"]) {
        reform.pass = pass.whole(-limits::whole_number);
        if (!has_test) {
            pass.fail("a total to pass needs the ruleset to have a \"test\"");
        }
    }
    reform.circumstances = terms.circumstances(keys["circumstances"]);
    reform.require = terms.conditions(keys["require"], reform.citation);
    reform.ways = Terms::catalogue<ReformWay>(keys["ways"], reform.citation, [&](Fields& own, ReformWay& way) {
        way.when = terms.expression(own["when"], 1);
        way.move_left = own["move_left"].number(0, 1);
        way.completes = own["completes"].choice<Moment>();
    });
}

} // namespace

void read_troops(Terms& terms, Fields& keys, Ruleset& ruleset) {
    ruleset.types = Terms::catalogue<TroopType>(
        keys.need("types"), {}, [&](Fields& own, TroopType& type) { read_troop_type(terms, own, type); });
    ruleset.races = Terms::catalogue<Race>(keys["races"], {}, [&](Fields& own, Race& race) {
        race.follows = terms.references(own["follows"], "races");
        race.traits = Terms::traits(own["traits"]);
    });
    ruleset.weapons = Terms::catalogue<Weapon>(
        keys["weapons"], {}, [](Fields& own, Weapon& weapon) { weapon.traits = Terms::traits(own["traits"]); });
    const auto nothing_more = [](Fields& /*keys*/, Entry& /*entry*/) {};
    ruleset.skills = Terms::catalogue<Entry>(keys["skills"], {}, nothing_more);
    ruleset.items = Terms::catalogue<Entry>(keys["items"], {}, nothing_more);
    ruleset.terrain = Terms::catalogue<TerrainType>(keys["terrain"], {}, [&](Fields& own, TerrainType& type) {
        type.colour = own["colour"].colour();
        type.pattern = own["pattern"].choice<Pattern>();
        own.set("width", type.width, &Field::length, limits::least_size, limits::length);
        type.bad_going = own["bad_going"].boolean();
        type.crossing_raises = terms.reference(own["crossing_raises"], "events");
    });
}

void read_facts(Terms& terms, Fields& keys, Ruleset& ruleset) {
    ruleset.values = Terms::catalogue<NamedValue>(
        keys["values"], {}, [&](Fields& own, NamedValue& value) { value.is = terms.expression(own.need("is")); });
    ruleset.facts = Terms::catalogue<Fact>(keys["facts"], {}, [&](Fields& own, Fact& fact) {
        fact.type = own["type"].choice<FactType>();
        fact.rule = fact_rule(terms, own, fact.citation);
        fact.says = terms.sentence(own["says"]);
        fact.says_not = terms.sentence(own["says_not"]);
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
        state.facts = fact_overrides(terms, own["facts"], state.citation);
    });
    section(keys["open_order"], ruleset.open_order, [&](Fields& own, OpenOrder& order) {
        order.gap = own.need("gap").number(0, widest_gap);
        order.allow = terms.conditions(own["allow"], order.citation);
        order.change_order = own["change_order"].text();
    });
    section(keys["skirmishers"], ruleset.skirmishers, [&](Fields& own, SkirmishScreen& screen) {
        screen.formation = terms.reference(own.need("formation"), "formations");
        own.set("ahead", screen.ahead, &Field::number, 0, widest_gap);
    });
    section(keys["minimum_gap"], ruleset.minimum_gap, [](Fields& own, MinimumGap& gap) {
        gap.distance = own.need("distance").length();
        gap.between = own["between"].choice<GapBetween>();
    });
}

void read_command(Terms& terms, Fields& keys, Ruleset& ruleset) {
    keys["command"].object([&](Fields& command) {
        section(command["brigade"], ruleset.brigade,
                [&](Fields& own, BrigadeRules& brigade) { read_brigade(terms, own, brigade); });
        section(command["direct"], ruleset.direct, [](Fields& own, DirectRules& direct) {
            own.set("limited_by_cf", direct.limited_by_cf, &Field::boolean);
        });
        section(command["radius"], ruleset.radius, [](Fields& own, CommandRadius& radius) {
            radius.distance = own.need("distance").length();
            radius.from = own["from"].choice<RadiusFrom>();
        });
    });
}

void read_play(Terms& terms, Fields& keys, Ruleset& ruleset) {
    ruleset.circumstances =
        Terms::catalogue<Circumstance>(keys["circumstances"], {}, [&](Fields& own, Circumstance& each) {
            each.touching = terms.references(own["touching"], "types");
        });
    ruleset.events =
        Terms::catalogue<Event>(keys["events"], {}, [&](Fields& own, Event& event) { read_event(terms, own, event); });
    ruleset.compulsory_moves =
        Terms::catalogue<CompulsoryMove>(keys["compulsory_moves"], {}, [](Fields& own, CompulsoryMove& move) {
            own.set("disengages", move.disengages, &Field::boolean);
        });
    keys["losses"].object([&](Fields& own) {
        static_cast<void>(Terms::citation(own));
        ruleset.losses = LossRule{terms.expression(own.need("when")), terms.reference(own.need("raises"), "events")};
    });
    section(keys["test"], ruleset.test, [&](Fields& own, TestRules& test) { read_test(terms, own, test); });
    section(keys["reform"], ruleset.reform,
            [&](Fields& own, ReformRules& reform) { read_reform(terms, own, reform, ruleset.test.has_value()); });
    keys["movement"].object([&](Fields& own) {
        MovementRules& movement = ruleset.movement;
        movement.citation = Terms::citation(own);
        movement.allowance = terms.expression(own["allowance"]);
        movement.notes = Terms::catalogue<MoveNote>(own["notes"], movement.citation, [&](Fields& each, MoveNote& note) {
            note.before = terms.expression(each["before"], 1);
            note.after = terms.expression(each["after"], 1);
            note.says = terms.sentence(each.need("says"));
        });
    });
}

} // namespace sandtable::io
