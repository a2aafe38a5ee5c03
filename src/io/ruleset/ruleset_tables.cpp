// The `tables` of a ruleset file. Each row's key becomes a condition.
#include "ruleset_terms.hpp"

#include <fmt/format.h>

namespace sandtable::io {
namespace {

constexpr std::size_t most_table_keys = 4;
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
    if (key == "*") {
        return Band{"true", Band::Kind::Rest};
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
        TableRow& row = rows.emplace_back(terms.compile(value, band.condition).value_or(expr::Expression()),
                                          expr::Expression(expr::Value::unknown()));
        if (by.size() > 1 && value.json().as<Json::Object>()) {
            row.rows = read_rows(terms, value, by.subspan(1), count);
        } else if (datum_of(value.json()) != Datum("?")) {
            row.value = terms.expression(value);
        }
    }
    return rows;
}

} // namespace

void read_tables(Terms& terms, Fields& keys, Ruleset& ruleset) {
    ruleset.tables = Terms::catalogue<Table>(keys["tables"], {}, [&](Fields& own, Table& table) {
        std::vector<TableKey> by;
        bool sound = true;
        const Field written = own.need("by");
        for (const Field& key : written.one_or_more(most_table_keys)) {
            const std::string text = key.text();
            by.push_back({text, terms.takes_id(text.substr(text.rfind('.') + 1))});
            sound = (by.back().worded || terms.compile(key, text)) && sound;
        }
        const Field rows = own.need("rows");
        if (by.empty()) {
            written.fail("must say what the table is looked up by");
        } else if (std::size_t count = 0; sound) {
            table.rows = read_rows(terms, rows, by, count);
        }
    });
}

} // namespace sandtable::io
