// From version 1 of the ruleset format to version 2. docs/rulesets.md lists what becomes of each old key.
#include "ruleset_migration.hpp"

#include "sandtable/io/ruleset_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QRegularExpression>

#include <span>

namespace sandtable::io {
namespace {

/// Added to a key of version 2 that a file of version 1 has, so that it stays without effect.
constexpr std::string_view set_aside_mark = " (in version 1)";

/// What every game had in version 1.
constexpr std::string_view built_in_attributes = R"({
  "stats": {
    "cf": {"name": "Command Factor", "short": "CF", "of": "character", "least": 0, "default": 0, "means": "capacity",
           "spare": true},
    "mf": {"name": "Morale Factor", "short": "MF", "of": "character", "default": 0, "means": "precedence",
           "spare": true},
    "class": {"type": "text"},
    "resolve": {"default": 0, "spare": true}
  },
  "states": {
    "disordered": {"means": "disorder", "counter": "D"},
    "routing": {"means": "flight", "counter": "R", "quiet": true},
    "engaged": {"name": "in close combat", "means": "combat", "counter": "C", "quiet": true},
    "rallied": {"lapses": "end-turn", "quiet": true, "spare": true}
  }
})";

/// The keys that version 2 added, under the path of their object. In version 1 they were unknown, and had no effect.
const std::vector<std::pair<Ids, Ids>>& new_keys() {
    static const std::vector<std::pair<Ids, Ids>> keys{
        {{},
         {"stats", "states", "tables", "tests", "usual_test", "orders", "phases", "turns", "actions", "findings",
          "sight", "shooting", "contact", "blanks", "sequence", "victory", "choices", "decks"}},
        {{"events", "*"},
         {"of", "effects", "from_table", "mutual", "is_charge", "aligns_by", "contact", "causes", "quiet"}},
        {{"terrain", "*"},
         {"cost", "passable", "needs_crossing", "is_crossing", "blocks_sight", "cover", "height", "origins"}},
        {{"values", "*"}, {"as_move_began"}},
        {{"gun_states", "*"}, {"ahead_only", "stays_within", "origins"}},
        {{"open_order"}, {"ranks_by_width", "ranks_may_close"}},
        {{"circumstances", "*"}, {"at_turn_end"}},
        {{"compulsory_moves", "*"}, {"needs_event", "distance", "way", "faces", "runs", "whole_fight", "blocked"}},
        {{"movement"}, {"paths", "about_face", "characters", "in_combat", "leaving", "halt", "change"}},
        {{"movement", "notes", "*"}, {"on_the_way"}},
        {{"facts", "*"}, {"of", "counter"}},
        {{"formations", "*"}, {"row_width", "within"}},
        {{"command", "*"}, {"limited", "closes_up"}},
        {{"losses"}, {"destroyed", "killed"}},
        {{"reform"}, {"test"}},
        {{"test"},
         {"of", "target", "allow", "times", "score", "level", "effects", "total", "shows", "counts", "each_target"}},
        {{"test", "modifiers", "*"}, {"when"}},
        {{"test", "results", "*"}, {"when", "at_most", "again", "effects"}}};
    return keys;
}

/// An event's effects, in the order in which version 1 applied them.
constexpr auto effect_ids = words("reminder", "disordered", "rallied", "routing", "engaged", "raises");

std::span<Member> members_of(Json* json) {
    auto* members = json ? std::get_if<Json::Object>(&json->value) : nullptr;
    return members ? std::span(*members) : std::span<Member>();
}

void stamp(Json& json, Position position) {
    json.position = position;
    for (Member& member : members_of(&json)) {
        member.position = position;
        stamp(member.value, position);
    }
}

/// The value at a path, whose keys may be spelled as loosely as a house rule's.
const Json* value_at(const Json* json, const Ids& path) {
    for (const std::string& key : path) {
        const auto* members = json ? json->as<Json::Object>() : nullptr;
        if (!members) {
            return nullptr;
        }
        const auto found =
            std::ranges::find(*members, normal_id(key), [](const Member& each) { return normal_id(each.key); });
        json = found == members->end() ? nullptr : &found->value;
    }
    return json;
}

Ids joined(Ids path, const Ids& rest) {
    path.insert(path.end(), rest.begin(), rest.end());
    return path;
}

void rename_leader_mf(Json& json) {
    static const QRegularExpression name(R"(\bleader_mf\b)");
    if (auto* text = std::get_if<std::string>(&json.value); text && text->find("leader_mf") != std::string::npos) {
        *text = QString::fromStdString(*text).replace(name, "leader.mf").toStdString();
    }
    for (Member& member : members_of(&json)) {
        if (member.key != "examples") {
            rename_leader_mf(member.value);
        }
    }
}

/// The expression as it would be if nothing were taken away.
std::string without_penalties(std::string_view expression) {
    std::string text;
    bool quoted = false;
    for (const char c : expression) {
        quoted = quoted != (c == '\'');
        text += c == '-' && !quoted ? std::string("+0*") : std::string(1, c);
    }
    return text;
}

/// A file that states no version may have used a new section's key for notes of its own.
bool is_remark(const Member& member) {
    const bool is_text = member.value.as<std::string>() != nullptr;
    if (member.key == "turns") {
        return !is_text || !spelled<Turns>(normal_id(*member.value.as<std::string>()));
    }
    if (member.key == "sequence" && member.value.as<bool>()) {
        return false;
    }
    return has(new_keys().front().second, member.key) && member.key != "usual_test" && !member.value.is_null() &&
           !member.value.as<Json::Object>();
}

class Migration {
public:
    Migration(Reading& reading, Json& own, Forerunner forerunner)
        : reading_(reading), own_(own), forerunner_(forerunner) {}

    void run() {
        const Json* stated = own_.find("version");
        const double version = stated && stated->as<double>() ? *stated->as<double>() : 0;
        // Asked now, as adding a key may move `stated`.
        const bool needs_version = !stated || stated->is_null() || version == 1;
        bool is_new = version >= 2;
        if (version < 2) {
            for (const auto& [path, keys] : new_keys()) {
                is_new |= set_aside(own_, path, keys, version == 1);
            }
        }
        if (version < 2 && !forerunner_.inherited) {
            declare_built_ins();
        }
        if (!is_new) {
            keep_unknown_allowance();
        }
        if (!value_at(&own_, {"values", "leader_mf"}) && !value_at(&own_, {"facts", "leader_mf"})) {
            rename_leader_mf(own_);
        }
        move_command();
        for (const std::string& event : keys_at({"events"})) {
            move_event({"events", event});
        }
        move_test();
        if (needs_version) {
            put({"version"}, ruleset_version, own_.position);
        }
    }

private:
    /// Answers whether any of the keys is left to take effect.
    static bool set_aside(Json& json, std::span<const std::string> path, const Ids& keys, bool all) {
        bool left = false;
        for (Member& member : members_of(&json)) {
            if (!path.empty()) {
                left |=
                    (path[0] == "*" || path[0] == member.key) && set_aside(member.value, path.subspan(1), keys, all);
            } else if (has(keys, member.key) && (all || is_remark(member))) {
                member.key += set_aside_mark;
            } else {
                left |= has(keys, member.key);
            }
        }
        return left;
    }

    [[nodiscard]] const Json* inherited(const Ids& path) const {
        return forerunner_.inherited ? value_at(forerunner_.rules, path) : nullptr;
    }

    [[nodiscard]] Json* written(const Ids& path) const { return const_cast<Json*>(value_at(&own_, path)); }

    [[nodiscard]] Ids keys_at(const Ids& path) const {
        Ids keys;
        std::ranges::transform(members_of(written(path)), std::back_inserter(keys), &Member::key);
        return keys;
    }

    std::optional<Json> take(const Ids& holder, const std::string& key) {
        Json* parent = written(holder);
        const Json* found = parent && !forerunner_.inherited ? parent->find(key) : value_at(parent, {key});
        if (!found) {
            return std::nullopt;
        }
        Json value = *found;
        parent->erase(std::string(
            std::ranges::find(members_of(parent), found, [](const Member& each) { return &each.value; })->key));
        return value;
    }

    /// Null deletes what is inherited. An object that is malformed is left for the reader to refuse.
    void put(const Ids& path, Json value, Position position) {
        if (value.is_null() && !inherited(path)) {
            if (Json* holder = written({path.begin(), path.end() - 1})) {
                holder->erase(path.back());
            }
            return;
        }
        Json* json = &own_;
        for (const std::string& key : path) {
            if (!json->is_null() && !json->as<Json::Object>()) {
                return;
            }
            if (!value_at(json, {key})) {
                Json blank;
                blank.position = position;
                json->add(key, blank);
            }
            json = const_cast<Json*>(value_at(json, {key}));
        }
        if (value.position == Position()) {
            stamp(value, position);
        }
        *json = std::move(value);
    }

    void relocate(const Ids& from, const Ids& to, const Json& value) {
        put(to, value, value.position);
        reading_.relocations.push_back(
            {value.position.file, fmt::format("{}", fmt::join(from, ".")), fmt::format("{}", fmt::join(to, "."))});
    }

    void declare_built_ins() {
        Json all = parse_json(built_in_attributes, {});
        stamp(all, own_.position);
        const auto means = [&](const Json* meaning, const Ids& stat) {
            const Json* own = written(joined(stat, {"means"}));
            return meaning && own && datum_of(*own) == datum_of(*meaning);
        };
        for (Member& collection : members_of(&all)) {
            for (Member& entry : members_of(&collection.value)) {
                const auto rivals = [&](const std::string& id) {
                    return means(entry.value.find("means"), {"stats", id});
                };
                if (std::ranges::any_of(keys_at({"stats"}), rivals)) {
                    entry.value.erase("means");
                }
                if (!written({"stats", entry.key}) && !written({"states", entry.key})) {
                    put({collection.key, entry.key}, entry.value, own_.position);
                }
            }
        }
    }

    /// Version 1 took an allowance of nothing to mean that none is known. That stays so, unless it is a penalty that
    /// has brought the allowance down.
    void keep_unknown_allowance() {
        const Ids path{"movement", "allowance"};
        const Json* found = written(path);
        const Json stated = found ? *found : Json();
        const auto* text = stated.as<std::string>();
        const auto constant = text ? parse_length(*text, LengthUnit::Millimetre) : std::optional<double>();
        if (constant == 0 || datum_of(stated) == Datum(0.0) || datum_of(stated) == Datum(false)) {
            put(path, "unknown", stated.position);
        }
        if (!text || constant || text->find("unknown") != std::string::npos) {
            return;
        }
        const Json* usual = value_at(forerunner_.rules, path);
        if (usual && usual->as<std::string>() && usual->as<std::string>()->ends_with("? " + *text + " : unknown")) {
            put(path, *usual->as<std::string>(), stated.position);
            return;
        }
        Json unpenalised = stated;
        unpenalised.value = without_penalties(*text);
        relocate(path, {"values", "stated_allowance", "is"}, stated);
        relocate(path, {"values", "unpenalised_allowance", "is"}, unpenalised);
        put(path, "stated_allowance > 0 || unpenalised_allowance != 0 ? stated_allowance : unknown", stated.position);
    }

    void move_command() {
        for (const std::string stat : {"cf", "mf"}) {
            const Json* section = written({"characters"});
            if (section && section->is_null() && inherited({"stats", stat})) {
                put({"stats", stat, "default"}, 0, section->position);
            } else if (auto usual = take({"characters"}, stat)) {
                usual->value = usual->is_null() ? 0.0 : usual->value;
                relocate({"characters", stat}, {"stats", stat, "default"}, *usual);
            }
        }
        for (const Ids& holder :
             {Ids{"command", "brigade"}, {"command", "brigade", "origins"}, {"command", "direct"}}) {
            if (const auto limited = take(holder, "limited_by_cf")) {
                relocate(joined(holder, {"limited_by_cf"}), joined(holder, {"limited"}), *limited);
            }
        }
    }

    /// Makes an old key the value of one key of an effect, or with null deletes the effect.
    void move_to_effect(const Ids& holder, const std::string& old_key, const Ids& effect_and_key, const Json& value) {
        const Ids effect = joined(holder, {"effects", effect_and_key[0]});
        if (written(effect)) {
            reading_.fail(
                reading_.problem(value.position, fmt::format("{}.{}", fmt::join(holder, "."), old_key),
                                 fmt::format("this is the old way to write effects.{}, which is here too; keep one",
                                             effect_and_key[0])));
        }
        if (value.is_null()) {
            put(effect, value, value.position);
            return;
        }
        if (effect_and_key[1] == "to" || effect_and_key[1] == "when") {
            put(joined(effect, {"set"}), effect_and_key[0], value.position);
        }
        // Both keys are true unless they say otherwise.
        const bool goes_unsaid = datum_of(value) == Datum(true) && value_at(&own_, joined(effect, {"set"}));
        Json said = goes_unsaid ? Json() : value;
        said.position = value.position;
        relocate(joined(holder, {old_key}), joined(effect, {effect_and_key[1]}), said);
    }

    void move_disorder(const Ids& event) {
        const Ids effect = joined(event, {"effects", "disordered"});
        auto when = take(event, "disorders");
        const auto next_turn = take(event, "next_turn");
        const bool delayed = next_turn ? !next_turn->is_null() : inherited(joined(effect, {"next_turn"})) != nullptr;
        if (delayed && (when ? when->is_null() : !inherited(effect))) {
            when = when ? when : next_turn;
            when->value = false;
        }
        if (when) {
            move_to_effect(event, "disorders", {"disordered", "when"}, *when);
        }
        if (next_turn && !(when && when->is_null())) {
            relocate(joined(event, {"next_turn"}), joined(effect, {"next_turn"}), *next_turn);
        }
    }

    void move_event(const Ids& event) {
        const std::size_t moved = reading_.relocations.size();
        if (const auto reminder = take(event, "reminder")) {
            move_to_effect(event, "reminder", {"reminder", "say"}, *reminder);
        }
        move_disorder(event);
        if (const auto routing = take(event, "routing")) {
            const bool rallies = datum_of(*routing) == Datum(false);
            put(joined(event, {"effects", "rallied"}), rallies ? Json(Json::Object{{"set", "rallied"}}) : Json(),
                routing->position);
            move_to_effect(event, "routing", {"routing", "to"}, *routing);
        }
        if (const auto engaged = take(event, "engaged")) {
            move_to_effect(event, "engaged", {"engaged", "to"}, *engaged);
        }
        if (const auto raises = take(event, "raises")) {
            move_to_effect(event, "raises", {"raises", "raise"}, *raises);
        }
        if (reading_.relocations.size() == moved || !inherited(event)) {
            return;
        }
        for (int order = 0; order < std::ssize(effect_ids); ++order) {
            const Ids effect = joined(event, {"effects", std::string(effect_ids.at(order))});
            if (written(effect) ? !written(effect)->is_null() : inherited(effect) != nullptr) {
                put(joined(effect, {"order"}), order + 1, written(event)->position);
            }
        }
    }

    [[nodiscard]] std::string usual_test() const {
        const Json* named = value_at(forerunner_.rules, {"usual_test"});
        const Json* tests = value_at(forerunner_.rules, {"tests"});
        const auto* all = tests ? tests->as<Json::Object>() : nullptr;
        if (named && named->as<std::string>()) {
            return *named->as<std::string>();
        }
        return !named && all && !all->empty() ? all->front().key : "test";
    }

    void move_test() {
        const auto test = take({}, "test");
        if (!test) {
            return;
        }
        const Ids path{"tests", usual_test()};
        relocate({"test"}, path, *test);
        const Json* usual = inherited({"usual_test"});
        const bool had_none = usual && usual->as<bool>();
        if (test->is_null()) {
            put({"usual_test"}, had_none ? Json(false) : Json(), test->position);
            return;
        }
        if (had_none) {
            put({"usual_test"}, path.back(), test->position);
        }
        if (!inherited(path) && (written({"stats", "resolve"}) || inherited({"stats", "resolve"}))) {
            put(joined(path, {"level"}), "resolve", test->position);
        }
        if (const auto name = take(path, "level_name")) {
            const bool named = !name->is_null() && datum_of(*name) != Datum("");
            relocate({"test", "level_name"}, {"stats", "resolve", "name"}, named ? *name : Json());
            put({"stats", "resolve", "spare"}, named ? Json() : Json(true), name->position);
        }
        for (const std::string& id : keys_at(joined(path, {"results"}))) {
            const Ids result = joined(path, {"results", id});
            if (const auto raises = take(result, "raises")) {
                move_to_effect(result, "raises", {"raises", "raise"}, *raises);
            }
        }
    }

    Reading& reading_;
    Json& own_;
    Forerunner forerunner_;
};

} // namespace

void migrate_ruleset(Reading& reading, Json& own, Forerunner forerunner) {
    Migration(reading, own, forerunner).run();
}

bool may_be_version_1(const Json& own) {
    const Json* version = own.find("version");
    return !version || !version->as<double>() || *version->as<double>() < 2;
}

bool explain_if_set_aside(Problem& unknown_key) {
    if (!unknown_key.path.ends_with(set_aside_mark)) {
        return false;
    }
    unknown_key.path.resize(unknown_key.path.size() - set_aside_mark.size());
    unknown_key.message = R"(this key needs "version": 2 at the top of the file)";
    return true;
}

bool may_share_its_name(const Attribute& attribute) {
    return !attribute.is_state && has({"cf", "mf", "class", "resolve"}, attribute.id);
}

} // namespace sandtable::io
