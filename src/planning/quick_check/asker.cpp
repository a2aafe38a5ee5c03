#include "planning/quick_check/asker.hpp"

#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"

namespace sandtable::planning::quick {
namespace {

constexpr const char* scene_side = "side";
constexpr const char* stat_on = "yes";

Asker::Stat field_for(const Attribute& stat, const Piece& piece) {
    Asker::Stat asked{{.id = piece.id + "-" + stat.id,
                       .label = says::stat_of_piece(capitalised(stat.name), piece),
                       .blank = says::usual()}};
    if (stat.type != ValueType::Flag && stat.type != ValueType::Choice) {
        const std::string unit = stat.type == ValueType::Length ? " mm" : "";
        for (const double extreme : {0.0, 1000.0}) {
            asked.trials.push_back(format_number(std::clamp(extreme, stat.least, stat.most)) + unit);
        }
        return asked;
    }
    Field& field = asked.field;
    field.kind = Field::Kind::Choice;
    if (stat.type == ValueType::Choice) {
        field.options = options_of(stat.choices);
    } else {
        field.options.push_back({stat_on, says::flag_on().display()});
        field.options.push_back({"no", says::flag_off().display()});
    }
    std::ranges::transform(field.options, std::back_inserter(asked.trials), &Option::id);
    field.options.insert(field.options.begin(), {"", capitalised(says::usual().display())});
    return asked;
}

std::optional<Datum> read_stat(const Attribute& stat, const std::string& text, LengthUnit unit) {
    if (stat.type == ValueType::Flag) {
        return text == stat_on;
    }
    if (stat.type == ValueType::Choice) {
        return stat.fit(text);
    }
    const auto number = parse_length(text, stat.type == ValueType::Length ? unit : LengthUnit::Millimetre);
    return number ? stat.fit(*number) : std::nullopt;
}

} // namespace

Asker::Asker(const Game& game, const Entries& entries, LengthUnit unit)
    : ruleset(*game.ruleset), open_battle(game.battle), entries_(entries), unit_(unit) {
    sheet.scene.ruleset = game.ruleset;
    sheet.scene.battle.table = {limits::table_side, limits::table_side};
    sheet.scene.battle.sides = {{.id = scene_side}};
}

Field& Asker::add(const std::string& id, const Message& label, Field::Kind kind, const std::string& usual) {
    const auto entry = entries_.find(id);
    sheet.fields.push_back({.id = id,
                            .label = label,
                            .kind = kind,
                            .value = entry == entries_.end() ? usual : entry->second,
                            .starts_row = starts_row_});
    starts_row_ = false;
    return sheet.fields.back();
}

std::string Asker::choice(const std::string& id, const Message& label, std::vector<Option> options,
                          const std::string& usual, Field::Kind kind) {
    constexpr std::size_t most_buttons = 12;
    if (options.empty()) {
        return {};
    }
    Field& field = add(id, label, options.size() > most_buttons ? Field::Kind::Choice : kind, usual);
    if (std::ranges::count(options, field.value, &Option::id) == 0) {
        field.value = options.front().id;
    }
    field.options = std::move(options);
    return field.value;
}

int Asker::number(const std::string& id, const Message& label, int usual, int least, int most, const Message& blank) {
    Field& field = add(id, label, Field::Kind::Number, std::to_string(std::clamp(usual, least, most)));
    field.least = least;
    field.most = most;
    field.blank = blank;
    const auto read = parse_decimal(field.value);
    if (!read || *read < least || *read > most || *read != std::floor(*read)) {
        complain(says::bad_number(label, least, most));
        return std::clamp(usual, least, most);
    }
    return static_cast<int>(*read);
}

bool Asker::flag(const std::string& id, const Message& label) {
    return !add(id, label, Field::Kind::Flag, {}).value.empty();
}

std::string Asker::text(const std::string& id, const Message& label, const std::string& usual, const Message& blank) {
    Field& field = add(id, label, Field::Kind::Text, usual);
    field.blank = blank;
    return field.value;
}

double Asker::gap(const std::string& id, const Message& label) {
    constexpr double longest = 5080; // A round number in inches too.
    const double usual = 2 * millimetres_in(ruleset.unit);
    const auto read = parse_length(text(id, label, format_exact_length(usual, unit_)), unit_);
    if (!read || *read < 0 || *read > longest) {
        complain(says::bad_length(label, Stated{longest}));
        return usual;
    }
    return *read;
}

Ids Asker::one_or_none(const std::string& id, const Message& label, std::vector<Option> options) {
    if (options.empty()) {
        return {};
    }
    options.insert(options.begin(), {"", says::none().display()});
    const std::string chosen = choice(id, label, std::move(options));
    return chosen.empty() ? Ids() : Ids{chosen};
}

Unit Asker::troops(const std::string& type, const std::string& suffix, const Unit& like) {
    const TroopType& sort = *ruleset.types.find(type);
    Unit unit;
    unit.id = "unit" + suffix;
    unit.side = scene_side;
    unit.name = says::these_troops().display();
    unit.type = type;
    unit.count = sort.usual_count;
    unit.at = Pose{scene_origin};
    if (sort.identity == Identity::Race) {
        unit.race = choice("race" + suffix, says::their_race(), options_of(ruleset.races), like.race);
    } else if (sort.identity == Identity::Kind) {
        unit.kind = text("kind" + suffix, says::their_kind(), like.kind);
    }
    unit.base = base_of(ruleset, unit); // A taped gap does not rest on it, so no finding need say that it is assumed.
    unit.gun_base = sort.guns ? std::optional(sort.guns->gun_base) : std::nullopt;
    return unit;
}

Character Asker::leader() {
    Character character;
    character.id = "leader";
    character.side = scene_side;
    character.name = says::the_leader().display();
    character.race = choice("leader-race", says::leader_race(), options_of(ruleset.races));
    character.base = base_of(ruleset, character);
    return character;
}

void Asker::give_stats(Piece& piece, Holder holder) {
    for (const Attribute& stat : ruleset.attributes) {
        if (stat.is_state || !stat.held_by(holder) || stat.type == ValueType::Text || piece.record.find(stat.id)) {
            continue;
        }
        Field& field = stats.emplace_back(field_for(stat, piece)).field;
        const auto entry = entries_.find(field.id);
        if (entry == entries_.end() || entry->second.empty()) {
            continue;
        }
        field.value = entry->second;
        if (const auto value = read_stat(stat, field.value, unit_)) {
            piece.record.set(stat, value);
        } else {
            complain(says::bad_value(field.label, stat.wanted()));
        }
    }
}

void Asker::judge(std::initializer_list<std::string_view> codes) {
    sheet.report = rules::check(*sheet.scene.ruleset, sheet.scene.battle);
    std::erase_if(sheet.report.findings,
                  [&](const Finding& finding) { return std::ranges::count(codes, finding.code) == 0; });
    sheet.report.warnings = std::ranges::count(sheet.report.findings, Severity::Warning, &Finding::severity);
    sheet.report.errors = sheet.report.findings.size() - sheet.report.warnings;
}

Footprint ground_of(const Ruleset& ruleset, const Unit& unit) {
    return rules::arrange(ruleset, unit, ruleset.tolerance).footprint;
}

} // namespace sandtable::planning::quick
