// The one JSON form of each action. `keys_of` lists an action's keys once, for the reader and the writer alike.
#include "action_json.hpp"

#include "io/ruleset/ruleset_source.hpp"
#include "setting_json.hpp"

#include "record_json.hpp"
#include <QDir>

namespace sandtable::io {
namespace {

using What = decltype(Action::what);

/// The `do` of each alternative of an action, in order.
constexpr auto verbs =
    words("start", "end-movement", "end-turn", "place", "join", "move", "wheel", "pivot", "form", "assign", "event",
          "lose", "test", "reform", "accept", "put", "remove", "set-up", "pin", "loosen", "shift", "dress", "ruleset",
          "next-phase", "set", "order", "skip", "plan", "draw", "mark", "call", "free-play", "choose", "card");
static_assert(verbs.size() == std::variant_size_v<What>);

enum class Need {
    Optional,  ///< Left out where its value is zero or empty.
    Defaulted, ///< Optional, but its default is not zero, so it is always written.
    Required,
    Nullable ///< Required, but it may be null.
};

struct ActionReader {
    Fields& keys;
    const Ruleset& ruleset;
    const QString& folder;

    template <class T, class Read, class... Limits>
    void operator()(std::string_view key, Need need, T& value, Read read, Limits... range) const {
        const bool may_be_absent =
            need == Need::Optional || need == Need::Defaulted || (need == Need::Nullable && keys.mentions(key));
        if (const Field field = may_be_absent ? keys[key] : keys.need(key)) {
            value = std::invoke(read, field, range...);
        }
    }
};

struct ActionWriter {
    Sparse out;

    template <class T, class... Unused>
    void operator()(std::string_view key, Need need, const T& value, Unused... /*how_to_read*/) {
        const bool blank = value == T{};
        if (!blank || need != Need::Optional) {
            out.always(std::string(key), blank && need == Need::Nullable ? Json() : Sparse::json_for(value));
        }
    }
};

std::vector<int> read_faces(const Field& list) {
    std::vector<int> faces;
    for (const Field& die : list.items(limits::faces)) {
        faces.push_back(die.whole(-limits::whole_number));
    }
    return faces;
}

template <class Keys>
void roll_keys(Keys& key, act::Roll& roll) {
    constexpr int most = limits::whole_number;
    key("result", Need::Optional, roll.result, &Field::whole, -most, most);
    key("dice", Need::Optional, roll.dice, read_faces);
    key("successes", Need::Optional, roll.successes, &Field::whole, 0, most);
    key("throw", Need::Optional, roll.thrown, &Field::text);
    key("level", Need::Optional, roll.level, &Field::whole, -most, most);
    key("modifiers", Need::Optional, roll.modifiers, &Field::ids);
    key("bonus", Need::Optional, roll.bonus, &Field::whole, -most, most);
    key("without", Need::Optional, roll.without, &Field::ids);
    key("outcome", Need::Optional, roll.outcome, &Field::id);
}

template <class Keys>
void form_keys(Keys& key, act::Form& form) {
    constexpr int most = limits::bases_in_unit;
    key("formation", Need::Optional, form.formation, &Field::id);
    key("files", Need::Optional, form.files, &Field::whole, 1, most);
    key("ranks", Need::Optional, form.ranks, &Field::whole, 1, most);
    key("open", Need::Optional, form.open, &Field::boolean);
    key("gun", Need::Optional, form.gun, &Field::id);
    key("spacing", Need::Optional, form.spacing, &Field::number, 0, most);
    key("skirmishers", Need::Optional, form.skirmishers, &Field::whole, 0, most);
    key("radius", Need::Optional, form.radius, &Field::length, 0, limits::length);
}

template <class Keys, class T>
void keys_of(Keys& key, T& action) {
    using enum Need;
    if constexpr (requires { action.id; }) {
        key("id", Required, action.id, &Field::id);
    }
    if constexpr (requires { action.degrees; }) {
        key("degrees", Required, action.degrees, &Field::number, -360, 360);
    }
    if constexpr (std::is_same_v<T, act::Start> || std::is_same_v<T, act::EndTurn>) {
        key("sequence", Optional, action.sequence, &Field::boolean);
    } else if constexpr (std::is_same_v<T, act::Test>) {
        key("test", Optional, action.test, &Field::id);
    } else if constexpr (std::is_same_v<T, act::GiveOrder>) {
        key("order", Nullable, action.given.order, &Field::id);
        key("target", Optional, action.given.target, &Field::id);
        key("distance", Optional, action.given.distance, &Field::length, 0, limits::length);
        key("degrees", Optional, action.given.degrees, &Field::number, -360, 360);
        key("formation", Optional, action.given.formation, &Field::id);
        key("reason", Optional, action.given.reason, read_text_or_message);
        key("add", Optional, action.add, &Field::boolean);
    } else if constexpr (std::is_same_v<T, act::Choose>) {
        key("choice", Optional, action.choice, &Field::id);
        key("option", Required, action.option, &Field::id);
    } else if constexpr (std::is_same_v<T, act::TakeCard>) {
        key("deck", Optional, action.deck, &Field::id);
        key("card", Optional, action.card, &Field::id);
        key("for", Optional, action.owner, &Field::id);
        key("by", Optional, action.drawer, &Field::id);
    } else if constexpr (std::is_same_v<T, act::Skip>) {
        key("owed", Optional, action.owed, &Field::id);
    } else if constexpr (std::is_same_v<T, act::UsePlan>) {
        key("side", Required, action.side, &Field::id);
        key("name", Optional, action.name, &Field::text);
        key("use", Defaulted, action.use, &Field::choice<act::PlanUse>);
    } else if constexpr (std::is_same_v<T, act::Place>) {
        key("at", Nullable, action.at, &Field::pose);
        key("traced", Optional, action.traced, &Field::boolean);
        key("error", Optional, action.error, &Field::length, 0, limits::table_side);
    } else if constexpr (std::is_same_v<T, act::Join>) {
        key("unit", Nullable, action.unit, &Field::id);
    } else if constexpr (std::is_same_v<T, act::Move>) {
        key("dx", Optional, action.by.x, &Field::coordinate);
        key("dy", Optional, action.by.y, &Field::coordinate);
        key("because", Optional, action.because, &Field::id);
        key("facing", Optional, action.facing, &Field::angle);
    } else if constexpr (std::is_same_v<T, act::Wheel>) {
        key("about", Optional, action.about, &Field::choice<act::Corner>);
    } else if constexpr (std::is_same_v<T, act::Form>) {
        form_keys(key, action);
    } else if constexpr (std::is_same_v<T, act::Assign>) {
        key("brigade", Nullable, action.brigade, &Field::id);
    } else if constexpr (std::is_same_v<T, act::RaiseEvent>) {
        key("event", Required, action.event, &Field::id);
    } else if constexpr (std::is_same_v<T, act::Lose>) {
        key("count", Defaulted, action.count, &Field::whole, 1, limits::whole_number);
        key("from", Optional, action.from, &Field::choice<act::LossFrom>);
        key("crew", Optional, action.crew, &Field::boolean);
        key("stand", Optional, action.stand, &Field::whole, 0, limits::bases_in_unit);
    } else if constexpr (std::is_same_v<T, act::Shift>) {
        key("stand", Required, action.stand, &Field::whole, 0, limits::bases_in_unit);
        key("at", Required, action.at, &Field::pose);
    } else if constexpr (std::is_same_v<T, act::Accept>) {
        key("key", Required, action.key, &Field::text);
        key("accept", Defaulted, action.accept, &Field::boolean);
    } else if constexpr (std::is_same_v<T, act::MakeCall>) {
        key("key", Required, action.key, &Field::text);
        key("legal", Nullable, action.legal, &Field::boolean);
    } else if constexpr (std::is_same_v<T, act::Remove>) {
        key("pieces", Defaulted, action.pieces, &Field::ids);
        key("terrain", Optional, action.terrain, &Field::ids);
        key("pictures", Optional, action.pictures, &Field::ids);
    }
    if constexpr (requires { action.target; }) {
        key("target", Optional, action.target, &Field::id);
    }
    if constexpr (requires { action.roll; }) {
        roll_keys(key, action.roll);
    }
    if constexpr (requires { action.with; }) {
        key("with", Optional, action.with, &Field::ids);
    }
}

template <class T>
void read_action(const ActionReader& in, T& action) {
    if constexpr (requires { action.ids; }) {
        action.ids = in.keys.mentions("id") && !in.keys.mentions("ids") ? Ids{in.keys.need("id").id()}
                                                                        : in.keys.need("ids").ids();
    }
    keys_of(in, action);
}

template <class T>
void write_action(ActionWriter& writer, T action) {
    if constexpr (requires { action.ids; }) {
        writer("ids", Need::Required, action.ids);
    }
    keys_of(writer, action);
}

void read_action(const ActionReader& in, act::Remove& remove) {
    keys_of(in, remove);
    if (!in.keys.mentions("pieces") && !in.keys.mentions("terrain") && !in.keys.mentions("pictures")) {
        in.keys.fail(R"(nothing is named to remove; give "pieces", "terrain" or "pictures")");
    }
}

void read_action(const ActionReader& in, act::Set& set) {
    keys_of(in, set);
    const Field values = in.keys.need("values");
    for (const auto& [id, value] : values.members()) {
        if (!datum_of(value.json())) {
            value.fail("must be a number, text, true, false or null");
        }
    }
    if (const auto* members = values ? values.json().as<Json::Object>() : nullptr) {
        for (const Member& member : *members) {
            set.values[member.key] = datum_of(member.value);
        }
    }
}

void write_action(ActionWriter& writer, const act::Set& set) {
    Json values = Json::Object();
    for (const auto& [id, value] : set.values) {
        values.add(id, datum_json(value));
    }
    writer.out.always("id", set.id).always("values", values);
}

// The edits hold parts of a battle, which are written as in its file.

void read_action(const ActionReader& in, act::Put& put) {
    const Forces forces = read_forces(in.keys, in.ruleset, {}, PiecesIn::Action);
    const auto value = [](const auto& shared) { return *shared; };
    std::ranges::transform(forces.units, std::back_inserter(put.units), value);
    std::ranges::transform(forces.characters, std::back_inserter(put.characters), value);
    for (const Field& terrain : in.keys["terrain"].items()) {
        if (!terrain.json().find("id")) {
            terrain.fail("\"id\" is missing");
        }
    }
    put.terrain = read_terrain(in.keys["terrain"], in.ruleset);
    put.pictures = read_pictures(in.keys["pictures"]);
}

void write_action(ActionWriter& writer, const act::Put& put) {
    write_forces(writer.out.json(),
                 {{put.units.begin(), put.units.end()}, {put.characters.begin(), put.characters.end()}});
    writer.out.list("terrain", put.terrain, terrain_json).list("pictures", put.pictures, picture_json);
}

void read_action(const ActionReader& in, act::SetUp& set_up) {
    set_up.setting = read_setting(in.keys, in.ruleset);
}

void write_action(ActionWriter& writer, const act::SetUp& set_up) {
    write_setting(writer.out, set_up.setting);
}

void read_action(const ActionReader& in, act::Pin& pin) {
    pin.measures = read_measures(in.keys.need("measures"));
}

void write_action(ActionWriter& writer, const act::Pin& pin) {
    writer.out.always("measures", json_list(pin.measures, pinned_measure_json));
}

void read_action(const ActionReader& in, act::Mark& mark) {
    mark.markers = read_markers(in.keys.need("markers"));
}

void write_action(ActionWriter& writer, const act::Mark& mark) {
    writer.out.always("markers", json_list(mark.markers, marker_json));
}

void read_action(const ActionReader& in, act::Draw& draw) {
    draw = {in.keys.need("side").id(), read_sketches(in.keys.need("sketches"))};
}

void write_action(ActionWriter& writer, const act::Draw& draw) {
    writer.out.always("side", draw.side).always("sketches", json_list(draw.sketches, sketch_json));
}

void read_action(const ActionReader& in, act::ChangeRuleset& change) {
    if (const Field rules = in.keys["rules"]) {
        change = {read_ruleset_copy(rules, 0), in.keys["ruleset"].id()};
    } else if (const Field name = in.keys.need("ruleset")) {
        // The path starts at the file of actions, which the battle knows nothing of.
        const QString reference = QString::fromStdString(name.id());
        change = {
            load_named_ruleset(name, in.folder),
            (is_ruleset_path(reference) ? QDir::cleanPath(QDir(in.folder).absoluteFilePath(reference)) : reference)
                .toStdString()};
    }
}

void write_action(ActionWriter& writer, const act::ChangeRuleset& change) {
    writer.out("ruleset", change.reference).always("rules", parse_json(change.rules->source, change.rules->id));
}

template <std::size_t... Index>
What blank_action(std::size_t verb, std::index_sequence<Index...> /*alternatives*/) {
    return std::array{What(std::in_place_index<Index>)...}.at(verb);
}

play::Proceed read_proceed(Fields& keys) {
    constexpr double largest_seed = 9e15; // A double holds every whole number up to here.
    play::Proceed proceed;
    if (const Field field = keys["seed"]) {
        const double seed = field.number(-largest_seed, largest_seed);
        if (seed != std::round(seed)) {
            field.fail("must be a whole number");
        }
        proceed.seed = static_cast<play::Seed>(std::llround(seed));
    }
    const Ids players = play::player_names();
    if (const Field field = keys["player"]) {
        if (const auto place = field.one_of("player", players)) {
            proceed.player = &play::player_named(players[*place]);
        }
    }
    return proceed;
}

} // namespace

Script read_script(const Field& list, const Ruleset& ruleset, const QString& folder) {
    Ids names(verbs.begin(), verbs.end());
    names.emplace_back("proceed");
    const Ruleset* in_force = &ruleset;
    Script script;
    for (const Field& field : list.items()) {
        field.object([&](Fields& keys) {
            const auto verb = keys.need("do").one_of("action", names);
            if (!verb) { // Its other keys cannot be judged.
                for (const Member& member : *field.json().as<Json::Object>()) {
                    static_cast<void>(keys[member.key]);
                }
                return;
            }
            script.places.push_back(field.problem({}));
            if (*verb == verbs.size()) {
                script.steps.emplace_back(read_proceed(keys));
                return;
            }
            What what = blank_action(*verb, std::make_index_sequence<verbs.size()>());
            std::visit([&](auto& action) { read_action({keys, *in_force, folder}, action); }, what);
            if (const auto* change = std::get_if<act::ChangeRuleset>(&what); change && change->rules) {
                in_force = change->rules.get();
            }
            script.steps.emplace_back(Action{.what = std::move(what),
                                             .force = keys["force"].boolean(),
                                             .note = keys["note"].text(),
                                             .match = keys["match"].boolean()});
        });
    }
    return script;
}

Script parse_script(const std::string& text, const QString& path, const Ruleset& ruleset) {
    Reading reading{.files = {path.toStdString()}};
    const Json root = parse_json(text, path.toStdString());
    Script script = read_script(Field(reading, root), ruleset, QFileInfo(path).path());
    script.unknown_keys = std::move(reading.unknown_keys);
    return script;
}

std::string actions_text(const Actions& actions) {
    return json_text(json_list(actions, [](const Action& action) {
        ActionWriter writer;
        writer.out.always("do", verbs.at(action.what.index()));
        std::visit([&](const auto& what) { write_action(writer, what); }, action.what);
        return writer.out("force", action.force)("note", action.note)("match", action.match).with();
    }));
}

} // namespace sandtable::io
