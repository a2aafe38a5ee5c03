#include "record_json.hpp"

namespace sandtable::io {
namespace {

constexpr int most_total = 100 * limits::whole_number;

OwedPick read_pick(Fields& keys, const Ruleset& ruleset, Holder holder, bool is_past) {
    const Field deck = keys["deck"];
    const Field named = deck ? deck : keys.need("choice");
    OwedPick pick{deck ? entry_id(named, "deck", ruleset.decks, is_past)
                       : entry_id(named, "choice", ruleset.choices, is_past),
                  static_cast<bool>(deck), keys["target"].text(), keys["why"].text(), keys["standing"].boolean()};
    if (const ChoiceRule* choice = deck || is_past ? nullptr : ruleset.choices.find(pick.id);
        choice && choice->of != holder) {
        named.fail("this choice is for a " + std::string(spelling(choice->of)));
    }
    return pick;
}

void read_in_play(Fields& keys, Record& record, const Ruleset& ruleset, Holder holder, PiecesIn place) {
    for (const auto& [id, field] : keys["since"].members()) {
        Since& since = record.since[id];
        field.object([&](Fields& own) { since = {own["turn"].whole(0), own["cause"].text(), own["with"].text()}; });
    }
    for (const auto& [id, field] : keys["next_turn"].members()) {
        Coming& coming = record.next_turn[id];
        field.object([&](Fields& own) {
            const Field value = own.need("value");
            coming = {value ? datum_of(value.json()).value_or(false) : false, own["cause"].text()};
        });
    }
    for (const Field& field : keys["owes"].items(limits::findings)) {
        field.object([&](Fields& own) {
            const Field named = own.need("test");
            record.owes.push_back({entry_id(named, "test", ruleset.tests, place == PiecesIn::PastTurn),
                                   own["target"].text(), own["again"].boolean(), own["why"].text()});
            for (const Field& total : own["stages"].items(limits::findings)) {
                record.owes.back().stages.push_back(total.whole(-most_total, most_total));
            }
            const Test* test = ruleset.tests.find(record.owes.back().test);
            if (test && test->of != holder && place != PiecesIn::PastTurn) {
                named.fail("this test is for a " + std::string(spelling(test->of)));
            }
        });
    }
    for (const Field& field : keys["picks"].items(limits::findings)) {
        field.object(
            [&](Fields& own) { record.picks.push_back(read_pick(own, ruleset, holder, place == PiecesIn::PastTurn)); });
    }
    record.active = keys["active"].boolean();
    record.activated = keys["activated"].whole(0);
    record.units_lost = keys["units_lost"].whole(0);
    record.points_lost = keys["points_lost"].number(0, unbounded);
}

Json in_play_json(const Record& record) {
    Json since;
    for (const auto& [id, each] : record.since) {
        since.add(id, Sparse()("turn", each.turn)("cause", each.cause)("with", each.with).with());
    }
    Json next_turn;
    for (const auto& [id, each] : record.next_turn) {
        next_turn.add(id, Sparse().always("value", datum_json(each.value))("cause", each.cause).with());
    }
    Sparse out;
    out.unless_empty("since", since).unless_empty("next_turn", next_turn);
    out.list("owes", record.owes, [](const OwedTest& owed) {
        Sparse own;
        own("test", owed.test)("target", owed.target)("again", owed.again)("why", owed.why);
        return own.list("stages", owed.stages, [](int total) { return Json(total); }).with();
    });
    out.list("picks", record.picks, [](const OwedPick& pick) {
        return Sparse()(pick.is_card ? "deck" : "choice",
                        pick.id)("target", pick.target)("why", pick.why)("standing", pick.standing)
            .with();
    });
    out("active", record.active)("activated", record.activated);
    return out("units_lost", record.units_lost)("points_lost", record.points_lost).with();
}

} // namespace

bool is_reserved_key(Holder holder, std::string_view key) {
    constexpr auto of_side = words("id", "name", "in_play", "colour", "facing", "zone", "general");
    constexpr auto of_piece =
        words("id", "name", "in_play", "side", "orphaned", "race", "notes", "points", "base", "at", "hidden", "move",
              "left_table", "ways_out", "closing_up", "place_error", "excused_findings");
    constexpr auto of_character = words("skills", "items", "leads", "move_spent", "moved_alone");
    constexpr auto of_unit =
        words("type", "formation", "gun", "kind", "weapons", "brigade", "count", "files", "ranks", "open", "open_base",
              "spacing", "radius", "skirmishers", "per_base", "standards", "musicians", "standard_place", "crew",
              "gun_base", "crew_lost", "stands", "opponents", "emplaced", "orders", "owed_moves", "disorder_cause",
              "disorder_turn", "depleted", "losses", "lost_since_check", "loses_from", "this_turn");
    const auto among = [&](const auto& keys) { return std::ranges::count(keys, key) > 0; };
    if (holder == Holder::Side) {
        return among(of_side);
    }
    if (holder == Holder::Battle) {
        return key == "in_play";
    }
    return among(of_piece) || (holder == Holder::Unit ? among(of_unit) : among(of_character));
}

Datum read_datum(const Field& field, const Attribute& attribute) {
    switch (attribute.type) {
    case ValueType::Flag:
        return field.boolean();
    case ValueType::Text:
        return field.text();
    case ValueType::Choice:
        return entry_id(field, attribute.name, attribute.choices, false);
    case ValueType::Length:
        return field.length(attribute.least, attribute.most);
    case ValueType::Number:
        return field.number(attribute.least, attribute.most);
    default:
        return static_cast<double>(field.whole(static_cast<int>(attribute.least), static_cast<int>(attribute.most)));
    }
}

Json datum_json(const std::optional<Datum>& value) {
    return value ? std::visit([](const auto& each) { return Json(each); }, *value) : Json();
}

Record read_record(Fields& keys, const Ruleset& ruleset, Holder holder, PiecesIn place) {
    Record record;
    for (const Attribute& attribute : ruleset.attributes) {
        const Json* written = place == PiecesIn::PastTurn ? keys.peek(attribute.id) : nullptr;
        const bool misfit = written && !(datum_of(*written) && attribute.fit(*datum_of(*written)));
        if (attribute.held_by(holder) && !misfit) {
            if (const Field field = keys[attribute.id]) {
                record.set(attribute, read_datum(field, attribute));
            }
        }
    }
    keys["in_play"].object([&](Fields& own) { read_in_play(own, record, ruleset, holder, place); });
    return record;
}

void write_record(Sparse& out, const Record& record) {
    for (const auto& [id, value] : record.values) {
        out.always(id, datum_json(value));
    }
    out.unless_empty("in_play", in_play_json(record));
}

} // namespace sandtable::io
