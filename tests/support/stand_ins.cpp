#include "sandtable/io/ruleset_file.hpp"
#include "support/random_battle.hpp"

#include <QJsonDocument>
#include <QJsonObject>

#include <mutex>
#include <span>

namespace sandtable::support {
namespace {

/// The value for a blank: the one for the innermost of its keys that is listed here, or else one for its type.
QJsonValue stand_in_for(const Ids& keys, BlankType type) {
    static const std::map<std::string, double> numbers{
        {"change_costs", 0.5},    {"fire_costs", 0.5},    {"order_numbers", 85},
        {"reaction_numbers", 70}, {"shooting_ranks", 2},  {"shooting_chances", 14},
        {"shooting_cover", -3},   {"combat_chances", 25}, {"basic_morale", 6},
        {"retires_from", 6},      {"steady_from", 8},     {"wild_from", 15},
        {"each_enemy", -1},       {"shock_percent", 15},  {"morale", -1},
        {"outnumbering", 1},      {"shooting", -2},       {"combat", 5},
        {"reaction-test", -10}};
    static const std::map<std::string, QString> lengths{
        {"house_moves", "15 cm"}, {"house_ranges", "40 cm"}, {"house_charges", "6 cm"}, {"retire_moves", "8 cm"},
        {"rout_moves", "18 cm"},  {"rout", "18 cm"},         {"pushback", "25 mm"},     {"forced-back", "75 mm"},
        {"fall-back", "5 cm"},    {"radius", "45 cm"}};
    static const std::map<std::string, QString> dice{
        {"orders-card", "1d4+1"}, {"extra-move", "1d3"}, {"fire", "1d3-1"}, {"confrontation", "1d4-1"}};
    const auto listed = [&](const auto& values, const QJsonValue& usual) {
        const auto key = std::find_if(keys.rbegin(), keys.rend(), [&](const auto& id) { return values.contains(id); });
        return key == keys.rend() ? usual : QJsonValue(values.at(*key));
    };
    if (type == BlankType::Number) {
        return listed(numbers, 1);
    }
    return type == BlankType::Length ? listed(lengths, "12 cm") : listed(dice, "2d6");
}

void put_at(QJsonObject& object, std::span<const std::string> keys, const QJsonValue& value) {
    const QString key = QString::fromStdString(keys.front());
    if (keys.size() == 1) {
        object[key] = value;
        return;
    }
    QJsonObject inner = object[key].toObject();
    put_at(inner, keys.subspan(1), value);
    object[key] = inner;
}

/// Fills the blank rows, and ends each list of rows with one for any key, since play changes the keys of a piece.
void fill_rows(QJsonObject& house_rule, const Table& table, const std::vector<TableRow>& rows, Ids keys) {
    const QJsonValue value = stand_in_for({table.id}, table.type);
    keys.emplace_back();
    for (const TableRow& row : rows) {
        keys.back() = row.key;
        if (row.is_branch) {
            fill_rows(house_rule, table, row.rows, keys);
        } else if (row.is_blank) {
            put_at(house_rule, keys, value);
        }
    }
    if (std::ranges::count(rows, Table::any_key, &TableRow::key) == 0) {
        keys.back() = Table::any_key;
        put_at(house_rule, keys, value);
    }
}

std::shared_ptr<const Ruleset> filled_ruleset(const std::string& id) {
    auto game = io::load_ruleset(QString::fromStdString(id));
    QJsonObject house_rule;
    for (const Blank& blank : game->blanks) {
        put_at(house_rule, blank.keys, stand_in_for(blank.keys, blank.type));
    }
    for (const Table& table : game->tables) {
        fill_rows(house_rule, table, table.rows, {"tables", table.id, "rows"});
    }
    for (const Test& test : game->tests) {
        if (test.dice.empty()) {
            put_at(house_rule, Ids{"tests", test.id, "dice"}, stand_in_for({test.id}, BlankType::Dice));
        }
    }
    if (house_rule.isEmpty()) {
        return game;
    }
    house_rule["format"] = "sandtable-ruleset";
    house_rule["version"] = io::ruleset_version;
    house_rule["id"] = QString::fromStdString(id + "-stand-ins");
    house_rule["extends"] = QString::fromStdString(id);
    return io::parse_ruleset(QJsonDocument(house_rule).toJson().toStdString(), "stand-ins.json",
                             io::UnknownKeys::Refuse);
}

} // namespace

std::shared_ptr<const Ruleset> with_stand_ins(const std::string& ruleset_id) {
    static std::mutex mutex;
    static std::map<std::string, std::shared_ptr<const Ruleset>> made;
    const std::scoped_lock lock(mutex);
    auto& ruleset = made[ruleset_id];
    if (!ruleset) {
        ruleset = filled_ruleset(ruleset_id);
    }
    return ruleset;
}

} // namespace sandtable::support
