// The sections of a ruleset file that say what happens in a battle.
#include "ruleset_terms.hpp"

namespace sandtable::io {
namespace {

void read_event(Terms& terms, Fields& keys, Event& event) {
    event.of = keys["of"].choice<Holder>();
    event.circumstances = terms.circumstances(keys["circumstances"]);
    event.from_table = keys["from_table"].boolean();
    event.mutual = keys["mutual"].boolean();
    event.is_charge = keys["is_charge"].boolean();
    if (event.of != Holder::Unit && (event.from_table || event.mutual || event.is_charge)) {
        keys.fail(R"(only an event of units can have "from_table", "mutual" or "is_charge")");
    }
    event.quiet = keys["quiet"].boolean();
    event.aligns_by = terms.reference(keys["aligns_by"], "compulsory_moves");
    event.contact = read_effects(terms, keys["contact"], event.citation);
    event.wheel = terms.expression(keys["wheel"]);
    if (!event.is_charge && (keys["aligns_by"] || keys["contact"] || keys["wheel"])) {
        keys.fail(R"(only an event with "is_charge" can have "wheel", "aligns_by" or "contact")");
    }
    for (const auto& [with, text] : keys["causes"].members()) {
        if (!has(terms.ids("circumstances"), with) && !terms.is_unreadable("circumstances")) {
            text.fail(unknown_name("circumstance", with, terms.ids("circumstances")));
        }
        event.causes[with] = text.text();
    }
    event.allow = terms.conditions(keys["allow"], event.citation);
    event.effects = read_effects(terms, keys["effects"], event.citation);
}

void read_reform(Terms& terms, Fields& keys, ReformRules& reform, const Ruleset& ruleset) {
    const Field named = keys["test"];
    reform.test = named ? terms.reference(named, "tests") : ruleset.usual_test;
    if (const Field pass = named ? keys.need("pass") : keys["pass"]) {
        reform.pass = pass.whole(-limits::whole_number);
        const Test* test = ruleset.tests.find(reform.test);
        if (test ? test->of != Holder::Unit : !named && !terms.is_unreadable("tests")) {
            pass.fail("a total to pass needs the ruleset to have a \"test\" that units take");
        }
    }
    reform.circumstances = terms.circumstances(keys["circumstances"]);
    reform.allow = terms.conditions(keys["allow"], reform.citation);
    std::ranges::copy(terms.conditions(keys["require"], reform.citation), std::back_inserter(reform.allow));
    reform.ways = Terms::catalogue<ReformWay>(keys["ways"], reform.citation, [&](Fields& own, ReformWay& way) {
        way.when = terms.expression(own["when"], 1);
        way.move_left = own["move_left"].number(0, 1);
        way.completes = own["completes"].choice<Moment>();
    });
}

void read_losses(Terms& terms, Fields& keys, LossRules& losses) {
    const Citation citation = Terms::citation(keys);
    if (keys["when"] || keys["raises"]) {
        losses.when = terms.expression(keys.need("when"));
        losses.raises = terms.reference(keys.need("raises"), "events");
    }
    losses.destroyed = read_effects(terms, keys["destroyed"], citation);
    losses.killed = read_effects(terms, keys["killed"], citation);
}

} // namespace

void read_play(Terms& terms, Fields& keys, Ruleset& ruleset) {
    ruleset.circumstances =
        Terms::catalogue<Circumstance>(keys["circumstances"], {}, [&](Fields& own, Circumstance& each) {
            each.touching = terms.references(own["touching"], "types");
            each.at_turn_end = terms.expression(own["at_turn_end"]);
        });
    ruleset.events =
        Terms::catalogue<Event>(keys["events"], {}, [&](Fields& own, Event& event) { read_event(terms, own, event); });
    keys["losses"].object([&](Fields& own) { read_losses(terms, own, ruleset.losses); });
    read_tests(terms, keys, ruleset);
    if (const Field usual = keys["usual_test"]; usual && datum_of(usual.json()) != Datum(false)) {
        ruleset.usual_test = terms.reference(usual, "tests");
    } else if (!usual && !ruleset.tests.empty()) {
        ruleset.usual_test = ruleset.tests.front().id;
    }
    section(keys["reform"], ruleset.reform,
            [&](Fields& own, ReformRules& reform) { read_reform(terms, own, reform, ruleset); });
}

} // namespace sandtable::io
