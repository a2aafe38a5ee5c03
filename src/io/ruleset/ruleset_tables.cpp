// The `tables` and `blanks` of a ruleset file. Each row's key becomes a condition.
#include "ruleset_terms.hpp"

#include <fmt/format.h>

#include <sstream>

#include <span>

namespace sandtable::io {
namespace {

constexpr std::size_t most_table_keys = 6;
constexpr std::size_t most_rows = 10'000;

struct TableKey {
    std::string text;
    bool worded = false;
};

/// A row's condition, and its place in the order in which rows are tried.
struct Band {
    enum class Kind { Exact, UpTo, From, Rest };
    std::string condition;
    Kind kind = Kind::Exact;
    double bound = 0;
};

std::optional<double> bound_in(std::string_view text) {
    const bool negative = text.starts_with('-');
    const auto size = parse_length(text.substr(negative ? 1 : 0), LengthUnit::Millimetre);
    return size && negative ? -*size : size;
}

std::optional<Band> band_of(const TableKey& by, std::string_view key) {
    constexpr std::string_view up_to = "up to ";
    constexpr std::string_view to = " to ";
    if (key == Table::any_key) {
        return Band{"true", Band::Kind::Rest};
    }
    if (key == Table::other_key) {
        return Band{"false"}; // The look-up tells whether it is a piece's row.
    }
    if (by.worded) {
        return Band{fmt::format("{}('{}')", by.text, key)};
    }
    if (key == "true" || key == "false") {
        return Band{fmt::format("{}({})", key == "true" ? "" : "!", by.text)};
    }
    if (const auto most = key.starts_with(up_to) ? bound_in(key.substr(up_to.size())) : std::nullopt) {
        return Band{fmt::format("({}) <= {}", by.text, key.substr(up_to.size())), Band::Kind::UpTo, *most};
    }
    const std::string_view all_but_last = key.substr(0, key.size() - 1);
    if (const auto least = key.ends_with('+') ? bound_in(all_but_last) : std::nullopt) {
        return Band{fmt::format("({}) >= {}", by.text, all_but_last), Band::Kind::From, -*least};
    }
    if (const std::size_t middle = key.find(to); middle != std::string_view::npos) {
        const std::string_view least = key.substr(0, middle);
        const std::string_view most = key.substr(middle + to.size());
        const Band band{fmt::format("({0}) >= {1} && ({0}) <= {2}", by.text, least, most)};
        return bound_in(least) && bound_in(least) <= bound_in(most) ? std::optional(band) : std::nullopt;
    }
    return bound_in(key) ? std::optional(Band{fmt::format("({}) == {}", by.text, key)}) : std::nullopt;
}

std::vector<TableRow> read_rows(Terms& terms, const Field& field, std::span<const TableKey> by, std::size_t& count) {
    std::vector<std::pair<Band, Field>> bands;
    for (const auto& [key, value] : field.members()) {
        if (++count > most_rows) {
            field.fail(fmt::format("a table may have at most {} rows", most_rows));
            return {};
        }
        if (const auto band = band_of(by.front(), key)) {
            bands.emplace_back(*band, value);
        } else {
            value.fail(R"(write this row's key as "3", "3 to 5", "up to 6 in", "10+", "true", "false" or "*")");
        }
    }
    std::ranges::stable_sort(bands, {}, [](const auto& row) { return std::pair(row.first.kind, row.first.bound); });
    std::vector<TableRow> rows;
    for (const auto& [band, value] : bands) {
        TableRow& row =
            rows.emplace_back(value.keys().back(), terms.compile(value, band.condition).value_or(expr::Expression()),
                              expr::Expression(expr::Value::unknown()));
        row.is_branch = by.size() > 1 && value.json().as<Json::Object>();
        row.is_blank = datum_of(value.json()) == Datum("?");
        if (row.is_branch) {
            row.rows = read_rows(terms, value, by.subspan(1), count);
        } else if (!row.is_blank) {
            row.value = terms.expression(value);
        }
    }
    return rows;
}

/// `listed` holds the keys that the ruleset gives for the axis, if it does.
TableAxis read_axis(Terms& terms, const Field& field, const TableKey& by, const std::optional<Field>& listed,
                    const Ruleset& ruleset) {
    const std::string name = by.text.substr(by.worded ? by.text.rfind('.') + 1 : 0);
    TableAxis axis{.name = name,
                   .of_target = by.text.starts_with(fmt::format("{}.", spelling(Relation::Target))),
                   .listed = listed.has_value()};
    if (axis.of_target && !by.worded) {
        axis.name.erase(0, axis.name.find('.') + 1);
    }
    std::ranges::replace(axis.name, '_', ' ');
    if (!by.worded) {
        axis.number = terms.compile(field, by.text);
    } else if (const auto held = terms.attribute_named(name)) {
        axis.attribute = held;
        axis.name = ruleset.attributes[*axis.attribute].name;
    }
    const std::vector<Entry> known = terms.entries_for(name);
    const auto add = [&](const Field& where, const std::string& id) {
        const auto band = band_of(by, id);
        if (!band) {
            where.fail("this is not a key that a row could have");
            return;
        }
        const auto entry = std::ranges::find(known, id, &Entry::id);
        axis.keys.push_back({{id, entry == known.end() ? fmt::format("{} {}", axis.name, id) : entry->name},
                             terms.compile(where, band->condition).value_or(expr::Expression())});
    };
    if (listed) {
        for (const Field& key : listed->items(most_entries)) {
            add(key, key.id());
        }
        return axis;
    }
    for (const Entry& entry : known) {
        if (entry.id.find('\'') == std::string::npos) {
            add(field, entry.id);
        }
    }
    return axis;
}

} // namespace

void read_tables(Terms& terms, Fields& keys, Ruleset& ruleset) {
    ruleset.tables = Terms::catalogue<Table>(keys["tables"], {}, [&](Fields& own, Table& table) {
        std::vector<TableKey> by;
        bool sound = true;
        const Field written = own.need("by");
        auto lists = own["keys"].members();
        for (const Field& key : written.one_or_more(most_table_keys)) {
            const std::string text = key.text();
            by.push_back({text, terms.takes_id(text.substr(text.rfind('.') + 1))});
            std::optional<Field> listed;
            std::erase_if(lists, [&](const auto& list) {
                if (list.first == text) {
                    listed = list.second;
                }
                return list.first == text;
            });
            if (by.back().worded || terms.compile(key, text)) {
                table.by.push_back(read_axis(terms, key, by.back(), listed, ruleset));
            } else {
                sound = false;
            }
        }
        for (const auto& [name, list] : lists) {
            list.fail(R"(the table is not looked up by this; write it as in "by")");
        }
        table.type = own["length"].boolean() ? BlankType::Length : BlankType::Number;
        table.needed_by = terms.expression(own["needed_by"], 1);
        const Field rows = own.need("rows");
        const Field stand_ins = own["stand_ins"];
        if (by.empty()) {
            written.fail("must say what the table is looked up by");
        } else if (std::size_t count = 0; sound) {
            table.rows = read_rows(terms, rows, by, count);
            count = 0;
            table.stand_ins = read_rows(terms, stand_ins, by, count);
        }
    });
}

void read_blanks(Terms& /*terms*/, Fields& keys, Ruleset& ruleset) {
    for (const auto& [path, field] : keys["blanks"].members()) {
        if (field.json().as<std::string>()) {
            continue; // Copies in saved battles may name the cells of a table so, which now need no naming.
        }
        Blank blank{.name = path};
        field.object([&](Fields& own) {
            own.set("name", blank.name, &Field::text);
            blank.type = own["type"].choice<BlankType>();
        });
        std::istringstream parts(path);
        const Json* given = nullptr;
        for (std::string key; std::getline(parts, key, '.');) {
            given = blank.keys.empty() ? keys.peek(key) : given ? given->find(key) : nullptr;
            blank.keys.push_back(key);
        }
        if (!given && !blank.keys.empty()) {
            ruleset.blanks.push_back(blank);
        }
        for (FilledBlank& filled : ruleset.filled_blanks) {
            if (filled.blank.keys == blank.keys) {
                filled.blank = blank;
            }
        }
    }
}

} // namespace sandtable::io
