#include "sandtable/io/action_file.hpp"

#include "action_reader.hpp"

namespace sandtable::io {
namespace {

using What = decltype(Action::what);

/// A key that must be written, though it may be null.
Field nullable(Fields& keys, std::string_view key) {
    return keys.mentions(key) ? keys[key] : keys.need(key);
}

std::string subject(Fields& keys) {
    return keys.need("id").id();
}

Ids subjects(Fields& keys) {
    return keys.mentions("id") && !keys.mentions("ids") ? Ids{subject(keys)} : keys.need("ids").ids();
}

std::vector<int> dice_of(Fields& keys) {
    std::vector<int> dice;
    for (const Field& die : keys["dice"].items(limits::findings)) {
        dice.push_back(die.whole(-limits::whole_number));
    }
    return dice;
}

What read_place(Fields& keys) {
    act::Place place{subject(keys)};
    if (const Field at = nullable(keys, "at")) {
        place.at = at.pose();
    }
    return place;
}

What read_form(Fields& keys) {
    constexpr int most = limits::bases_in_unit;
    act::Form form{subject(keys)};
    keys.set("formation", form.formation, &Field::id);
    keys.set("files", form.files, &Field::whole, 1, most);
    keys.set("ranks", form.ranks, &Field::whole, 1, most);
    keys.set("open", form.open, &Field::boolean);
    keys.set("gun", form.gun, &Field::id);
    keys.set("spacing", form.spacing, &Field::number, 0, most);
    keys.set("skirmishers", form.skirmishers, &Field::whole, 0, most);
    keys.set("radius", form.radius, &Field::length, 0, limits::length);
    return form;
}

What read_lose(Fields& keys) {
    act::Lose lose{subject(keys), keys["count"].whole(1), keys["from"].choice<act::LossFrom>(), keys["crew"].boolean()};
    keys.set("stand", lose.stand, &Field::whole, 0, limits::bases_in_unit);
    return lose;
}

What read_reform_order(Fields& keys) {
    act::Reform reform{.id = subject(keys), .with = keys["with"].ids(), .dice = dice_of(keys)};
    keys.set("result", reform.result, &Field::whole, -limits::whole_number, limits::whole_number);
    return reform;
}

What read_accept(Fields& keys) {
    act::Accept accept{keys.need("key").text()};
    keys.set("accept", accept.accept, &Field::boolean);
    return accept;
}

struct Verb {
    std::string_view name;
    What (*read)(Fields&);
};

constexpr auto verbs = std::to_array<Verb>({
    {"start", [](Fields& /*keys*/) -> What { return act::Start{}; }},
    {"end-movement", [](Fields& /*keys*/) -> What { return act::EndMovement{}; }},
    {"end-turn", [](Fields& /*keys*/) -> What { return act::EndTurn{}; }},
    {"place", read_place},
    {"join", [](Fields& keys) -> What { return act::Join{subject(keys), nullable(keys, "unit").id()}; }},
    {"move",
     [](Fields& keys) -> What {
         return act::Move{subjects(keys), {keys["dx"].coordinate(), keys["dy"].coordinate()}, keys["because"].id()};
     }},
    {"wheel", [](Fields& keys) -> What { return act::Wheel{subjects(keys), keys.need("degrees").number(-360, 360)}; }},
    {"pivot", [](Fields& keys) -> What { return act::Pivot{subjects(keys), keys.need("degrees").number(-360, 360)}; }},
    {"form", read_form},
    {"assign", [](Fields& keys) -> What { return act::Assign{subject(keys), nullable(keys, "brigade").id()}; }},
    {"event",
     [](Fields& keys) -> What { return act::RaiseEvent{subject(keys), keys.need("event").id(), keys["with"].ids()}; }},
    {"lose", read_lose},
    {"test",
     [](Fields& keys) -> What {
         return act::Test{subject(keys), keys.need("result").whole(-limits::whole_number), dice_of(keys)};
     }},
    {"reform", read_reform_order},
    {"accept", read_accept},
});

} // namespace

std::vector<ScriptedAction> read_actions(const Field& list) {
    Ids names(verbs.size());
    std::ranges::transform(verbs, names.begin(), &Verb::name);
    std::vector<ScriptedAction> script;
    for (const Field& field : list.items()) {
        field.object([&](Fields& keys) {
            if (const auto verb = keys.need("do").one_of("action", names)) {
                Action action{verbs.at(*verb).read(keys), keys["force"].boolean(), keys["note"].text()};
                script.push_back({std::move(action), field.problem({})});
            } else { // Its other keys cannot be judged.
                for (const Member& member : *field.json().as<Json::Object>()) {
                    static_cast<void>(keys[member.key]);
                }
            }
        });
    }
    return script;
}

Script parse_actions(const std::string& text, const QString& path) {
    Reading reading{.files = {path.toStdString()}};
    const Json root = parse_json(text, path.toStdString());
    std::vector<ScriptedAction> actions = read_actions(Field(reading, root));
    return {std::move(actions), std::move(reading.unknown_keys)};
}

} // namespace sandtable::io
