#include "tables.hpp"

#include "sandtable/model/messages/common.hpp"
#include "sandtable/rules/open_values.hpp"
#include "world.hpp"

namespace sandtable::rules {
namespace {

/// Unknown where it cannot be told whether the row is the piece's.
expr::Value row_matches(const TableRow& row, const TableAxis& axis, const PieceScope& scope) {
    if (row.key == Table::any_key || !(axis.listed || row.key == Table::other_key)) {
        return row.matches.value(scope);
    }
    const auto own = key_on(axis, scope);
    return own ? expr::Value::truth(normal_key(own->id) == normal_key(row.key)) : expr::Value::unknown();
}

} // namespace

std::string normal_key(std::string_view key) {
    return key.starts_with('-') ? '-' + normal_id(key) : normal_id(key);
}

std::optional<Entry> key_on(const TableAxis& axis, const PieceScope& scope) {
    for (const TableAxis::Key& key : axis.keys) {
        if (const expr::Value matches = key.matches.value(scope); !matches.known || matches.is_true()) {
            return matches.known ? std::optional<Entry>(key) : std::nullopt;
        }
    }
    if (axis.attribute && !axis.listed) {
        const Attribute& held = scope.ruleset().attributes[*axis.attribute];
        const PieceScope& whose = axis.of_target ? scope.related(Relation::Target) : scope;
        const std::string word(whose.owner(held.of).choice(held));
        if (!word.empty()) {
            return Entry{normal_id(word), messages::named_choice(axis.name, held.choices.name_of(word)).display()};
        }
    }
    if (axis.number && !axis.listed) {
        const expr::Value number = axis.number->value(scope);
        const std::string text = format_number(number.number, 4);
        return number.known ? std::optional(Entry{text, messages::named_value(axis.name, text).display()})
                            : std::nullopt;
    }
    return Entry{std::string(Table::other_key),
                 (axis.listed ? messages::other_key : messages::no_key)(axis.name).display()};
}

Blank blank_cell(const Table& table, const std::vector<Entry>& keys) {
    Blank cell{{"tables", table.id, "rows"}, table.name, {}, table.type};
    MessageList own{Join::Commas};
    MessageList theirs{Join::Commas};
    for (std::size_t i = 0; i < keys.size(); ++i) {
        cell.keys.push_back(keys[i].id);
        if (keys[i].id != Table::any_key) {
            (table.by[i].of_target ? theirs : own).items.push_back(Message::plain(keys[i].name));
        }
    }
    if (own.items.empty() || theirs.items.empty()) {
        cell.about = message_of(own.items.empty() ? theirs : own).display();
    } else {
        cell.about = messages::keys_against(own, theirs).display();
    }
    return cell;
}

TableSearch::TableSearch(const Table& table, const PieceScope& scope, std::vector<const Entry*> given)
    : table_(table), scope_(scope), given_(std::move(given)) {
    given_.resize(table.by.size());
}

TableSearch::Found TableSearch::among(const std::vector<TableRow>& rows) const {
    Found found;
    search(rows, found);
    return found;
}

void TableSearch::search(const std::vector<TableRow>& rows, Found& found) const {
    const std::size_t level = found.path.size();
    for (const TableRow& row : rows) {
        const expr::Value matches =
            given_[level]
                ? expr::Value::truth(row.key == Table::any_key || normal_key(row.key) == normal_key(given_[level]->id))
                : row_matches(row, table_.by[level], scope_);
        if (!matches.known) {
            found.doubt = matches;
            return;
        }
        if (matches.is_true()) {
            found.path.push_back(&row);
            if (row.is_branch) {
                search(row.rows, found);
            }
            return;
        }
    }
}

std::optional<std::vector<Entry>> TableSearch::own_keys(std::size_t depth) const {
    std::vector<Entry> keys;
    for (std::size_t level = 0; level < depth; ++level) {
        const auto own = given_[level] ? std::optional(*given_[level]) : key_on(table_.by[level], scope_);
        if (!own) {
            return std::nullopt;
        }
        keys.push_back(*own);
    }
    return keys;
}

std::optional<std::vector<Entry>> TableSearch::keys_of(const Found& found) const {
    const bool has_row = !found.path.empty() && !found.path.back()->is_branch;
    auto keys = own_keys(has_row ? found.path.size() : table_.by.size());
    for (std::size_t level = 0; keys && level < found.path.size(); ++level) {
        Entry& key = (*keys)[level];
        const std::string& written = found.path[level]->key;
        key = {written, normal_key(written) == normal_key(key.id) ? key.name : written};
    }
    return keys;
}

expr::Value table_value(const Table& table, const PieceScope& scope) {
    const TableSearch search(table, scope);
    const TableSearch::Found own = search.among(table.rows);
    const TableSearch::Found stand_in = own.doubt || own.row() ? TableSearch::Found() : search.among(table.stand_ins);
    for (const TableSearch::Found* found : {&own, &stand_in}) {
        if (found->doubt) {
            return *found->doubt;
        }
        if (const TableRow* row = found->row()) {
            return row->value.value(scope);
        }
    }
    if (const auto keys = scope.world() ? search.keys_of(own) : std::nullopt) {
        scope.world()->note(blank_cell(table, *keys));
    }
    return expr::Value::unknown();
}

} // namespace sandtable::rules
