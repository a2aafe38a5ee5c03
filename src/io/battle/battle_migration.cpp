#include "battle_migration.hpp"

#include "log_json.hpp"
#include "sandtable/play/players.hpp"
#include "sandtable/rules/views.hpp"

#include <span>

namespace sandtable::io {
namespace {

constexpr const char* disordered_state = "disordered";
constexpr const char* rallied_state = "rallied";

/// The patterns by which lines were known to be secret before they had audiences.
constexpr auto patterns_for_one_side =
    words("{unit} are given an order.", "{unit} have no order now.", "{unit} are given no new order.");
constexpr std::string_view pattern_for_the_umpire = "The table shows a move against the rules: {reason}";

// The JSON has not been checked yet, so these answer nothing for a value of the wrong type. The reader then reports it.

std::span<Json> items_under(Json& object, std::string_view key) {
    Json* list = object.find(key);
    auto* items = list ? std::get_if<Json::Array>(&list->value) : nullptr;
    return items ? std::span(*items) : std::span<Json>();
}

std::string text_under(const Json& object, std::string_view key) {
    const Json* text = object.find(key);
    return text && text->as<std::string>() ? *text->as<std::string>() : std::string();
}

bool is_true_under(const Json& object, std::string_view key) {
    const Json* flag = object.find(key);
    return flag && flag->as<bool>() && *flag->as<bool>();
}

/// Every text among a saved message's arguments, at any depth.
void collect_texts(const Json& json, std::vector<std::string>& texts) {
    if (const auto* text = json.as<std::string>()) {
        texts.push_back(*text);
    } else if (const auto* items = json.as<Json::Array>()) {
        for (const Json& item : *items) {
            collect_texts(item, texts);
        }
    } else if (const auto* members = json.as<Json::Object>()) {
        for (const Member& member : *members) {
            if (member.key != "pattern" && member.key != "join") {
                collect_texts(member.value, texts);
            }
        }
    }
}

/// Follows a saved battle turn by turn. A file does not say when in a turn a piece was hidden or revealed, so one that
/// was hidden at either end of a turn counts as hidden all through it.
class AudienceFinder {
public:
    explicit AudienceFinder(Json& battle) {
        for (const Json& side : items_under(battle, "sides")) {
            sides_.insert(text_under(side, "id"));
        }
    }

    void add_audiences(Json& turn) {
        const Forces pieces = pieces_during(turn);
        const rules::HiddenPieces hidden(pieces);
        for (Json& line : items_under(turn, "log")) {
            if (line.as<Json::Object>() && !line.find("audience")) {
                line.add("audience", audience_json(hidden.audience_for(entry_of(line, pieces))));
            }
        }
    }

private:
    struct LastSeen {
        std::string name;
        std::string side;
        bool hidden = false;
    };

    /// The pieces that were there at either end of the turn, each as a unit with only a name, a side and `hidden`.
    Forces pieces_during(Json& turn) {
        std::map<std::string, LastSeen> now;
        for (const char* list : {"units", "characters"}) {
            for (const Json& piece : items_under(turn, list)) {
                const auto led = piece.find("at") ? now.end() : now.find(text_under(piece, "leads"));
                const bool hidden = is_true_under(piece, "hidden") || (led != now.end() && led->second.hidden);
                now[text_under(piece, "id")] = {text_under(piece, "name"), text_under(piece, "side"), hidden};
            }
        }
        during_ = now;
        for (const auto& [id, seen] : last_turn_) {
            during_.try_emplace(id, seen).first->second.hidden |= seen.hidden;
        }
        last_turn_ = std::move(now);
        Forces pieces;
        for (const auto& [id, seen] : during_) {
            Unit& piece = pieces.units.emplace_back().edit();
            piece.id = id;
            piece.name = seen.name;
            piece.side = seen.side;
            piece.hidden = seen.hidden;
        }
        return pieces;
    }

    /// The line with the names that it holds, and with the audience that it would have if nothing were hidden.
    [[nodiscard]] LogEntry entry_of(Json& line, const Forces& pieces) const {
        const Json* message = line.find("message");
        const std::string pattern = message ? text_under(*message, "pattern") : "";
        LogEntry entry{.audience = {.umpire = is_true_under(line, "umpire") || pattern == pattern_for_the_umpire}};
        for (const Json& subject : items_under(line, "subjects")) {
            const std::string id = subject.as<std::string>() ? *subject.as<std::string>() : "";
            entry.subjects.push_back(id);
            if (const auto piece = during_.find(id); piece == during_.end()) {
                // It came and went within the turn, and may have been hidden.
                entry.audience.umpire |= !sides_.contains(id);
            } else if (std::ranges::count(patterns_for_one_side, pattern) > 0) {
                entry.audience.side = piece->second.side;
            }
        }
        std::vector<std::string> names;
        if (message) {
            collect_texts(*message, names);
        } else {
            const std::string text = text_under(line, "text");
            for (const auto& piece : pieces.units) {
                if (piece->hidden && text.find(piece->label()) != std::string::npos) {
                    names.push_back(piece->label());
                }
            }
        }
        entry.message = message_of(list_of(names));
        return entry;
    }

    std::set<std::string> sides_;
    std::map<std::string, LastSeen> last_turn_;
    std::map<std::string, LastSeen> during_;
};

bool lacks_audiences(Json& turn) {
    return std::ranges::any_of(items_under(turn, "log"), [](const Json& line) { return !line.find("audience"); });
}

void set_aside_unless_object_with(Fields& keys, std::string_view key, std::string_view part) {
    if (const Json* value = keys.peek(key); value && !value->find(part)) {
        keys.set_aside(key);
    }
}

/// A list is known by its first item.
void set_aside_unless_list_with(Fields& keys, std::string_view key, std::string_view part) {
    const Json* value = keys.peek(key);
    const auto* list = value ? value->as<Json::Array>() : nullptr;
    if (value && (!list || list->empty() || !list->front().find(part))) {
        keys.set_aside(key);
    }
}

/// A scenario is known by one of its lists or, if it has none, by having nothing but a length and a record.
bool is_scenario(const Json& value) {
    const auto* members = value.as<Json::Object>();
    if (!members) {
        return false;
    }
    const auto is_own_list = [](const Member& member) {
        const std::map<std::string, const char*> parts{
            {"goals", "for"}, {"objectives", "at"}, {"zones", "area"}, {"arrivals", "pieces"}};
        const auto* list = member.value.as<Json::Array>();
        return list && !list->empty() && parts.contains(member.key) && list->front().find(parts.at(member.key));
    };
    const auto is_no_remark = [](const Member& member) {
        const auto* list = member.value.as<Json::Array>();
        return member.value.is_null() || (list && list->empty()) || member.key == "so_far" ||
               (member.key == "turns" && member.value.as<double>());
    };
    return std::ranges::any_of(*members, is_own_list) || std::ranges::all_of(*members, is_no_remark);
}

void set_aside_unless_length(Fields& keys, std::string_view key) {
    const Json* value = keys.peek(key);
    if (!value || value->is_null() || value->as<double>()) {
        return;
    }
    if (const auto* text = value->as<std::string>(); !text || !parse_length(*text, LengthUnit::Millimetre)) {
        keys.set_aside(key);
    }
}

} // namespace

void add_log_audiences(Json& battle) {
    const std::span<Json> past_turns = items_under(battle, "past_turns");
    if (!lacks_audiences(battle) && std::ranges::none_of(past_turns, lacks_audiences)) {
        return;
    }
    AudienceFinder finder(battle);
    for (Json& turn : past_turns) {
        finder.add_audiences(turn);
    }
    finder.add_audiences(battle);
}

void set_aside_battle_remarks(Fields& keys, const Ruleset& ruleset) {
    if (ruleset.phases.empty()) {
        keys.set_aside("sequence");
    }
    set_aside_unless_object_with(keys, "sequence", "phase");
    set_aside_unless_object_with(keys, "victory", "turn");
    for (const char* key : {"whole_battle", "turn_order"}) {
        if (const Json* value = keys.peek(key); value && !value->as<Json::Object>()) {
            keys.set_aside(key);
        }
    }
    set_aside_unless_list_with(keys, "calls", "legal");
    set_aside_unless_list_with(keys, "plans", "units");
    set_aside_unless_list_with(keys, "sketches", "from");
    set_aside_unless_list_with(keys, "markers", "tag");
    if (const Json* scenario = keys.peek("scenario"); scenario && !is_scenario(*scenario)) {
        keys.set_aside("scenario");
    }
}

void set_aside_piece_remarks(Fields& keys, const Ruleset& ruleset, Holder holder, PiecesIn place) {
    if (holder == Holder::Character) {
        set_aside_unless_length(keys, "move");
        if (const Json* flag = keys.peek("moved_alone"); flag && !flag->as<bool>()) {
            keys.set_aside("moved_alone");
        }
        return;
    }
    if (ruleset.orders.empty() && place != PiecesIn::PastTurn) {
        keys.set_aside("orders");
    }
    set_aside_unless_list_with(keys, "orders", "order");
}

void set_aside_terrain_remarks(Fields& keys) {
    set_aside_unless_length(keys, "height");
}

void set_aside_order_remarks(Fields& keys) {
    if (const Json* reason = keys.peek("reason"); reason && !reason->as<std::string>()) {
        set_aside_unless_object_with(keys, "reason", "pattern");
    }
}

bool names_a_computer_player(const Fields& side, const Ruleset& ruleset) {
    const Json* name = side.peek("computer");
    const Attribute* stat = ruleset.attributes.find("computer");
    return name && name->as<std::string>() && has(play::player_names(), *name->as<std::string>()) &&
           !(stat && std::ranges::count(stat->of, Holder::Side) > 0);
}

void read_version_1_states(Fields& unit, Record& record) {
    if (Since since{unit["disorder_turn"].whole(0), unit["disorder_cause"].id()}; since != Since()) {
        since.with = record.since[disordered_state].with;
        record.since[disordered_state] = since;
    }
}

void read_version_1_turn_states(Fields& this_turn, const Ruleset& ruleset, Record& record) {
    if (const Attribute* rallied = ruleset.attributes.find(rallied_state);
        rallied && rallied->fit(true) && this_turn[rallied_state].boolean()) {
        record.set(*rallied, true);
    }
    if (const Field cause = this_turn["disorder_next_turn"]) {
        record.next_turn[disordered_state] = {true, cause.id()};
    }
}

void write_version_1_states(Sparse& unit, Sparse& this_turn, Record& record) {
    if (const auto since = record.since.find(disordered_state);
        since != record.since.end() && since->second != Since()) {
        unit("disorder_cause", since->second.cause)("disorder_turn", since->second.turn);
        if (since->second.with.empty()) {
            record.since.erase(since);
        }
    }
    if (const auto coming = record.next_turn.find(disordered_state);
        coming != record.next_turn.end() && coming->second.value == Datum(true) && !coming->second.cause.empty()) {
        this_turn("disorder_next_turn", coming->second.cause);
        record.next_turn.erase(coming);
    }
    if (const Datum* rallied = record.find(rallied_state); rallied && *rallied == Datum(true)) {
        this_turn(rallied_state, true);
        record.values.erase(rallied_state);
    }
}

} // namespace sandtable::io
