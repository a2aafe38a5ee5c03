#include "ruleset_uses.hpp"

#include "sandtable/rules/measuring.hpp"

#include <set>

namespace sandtable::io {
namespace {

void gather_rows(std::vector<const expr::Expression*>& all, const std::vector<TableRow>& rows) {
    for (const TableRow& row : rows) {
        all.insert(all.end(), {&row.matches, &row.value});
        gather_rows(all, row.rows);
    }
}

} // namespace

OwnNames::OwnNames(const Ruleset& ruleset) : ruleset_(ruleset) {
    for (const Fact& fact : ruleset.facts) {
        definitions_.push_back({&fact.rule.is});
    }
    const auto add_overrides = [&](const auto& holders) {
        for (const auto& holder : holders) {
            for (const auto& [fact, rule] : holder.facts) {
                definitions_[fact].push_back(&rule.is);
            }
        }
    };
    add_overrides(ruleset.formations);
    add_overrides(ruleset.gun_states);
    for (const NamedValue& value : ruleset.values) {
        definitions_.push_back({&value.is});
    }
    for (const Table& table : ruleset.tables) {
        gather_rows(definitions_.emplace_back(), table.rows);
        gather_rows(definitions_.back(), table.stand_ins);
        for (const TableAxis& axis : table.by) {
            if (axis.number) {
                definitions_.back().push_back(&*axis.number);
            }
        }
    }
    for (const Attribute& attribute : ruleset.attributes) {
        definitions_.push_back({&attribute.usual});
    }
    // The built-in names that ask the ruleset in turn.
    const Fact* flanks = ruleset.facts.find(rules::has_flanks_fact);
    const auto arcs = flanks ? definitions_[flanks - ruleset.facts.data()] : std::vector<const expr::Expression*>();
    definitions_.push_back(arcs);
    definitions_.back().insert(definitions_.back().end(), {&ruleset.shooting.range, &ruleset.shooting.all_round});
    definitions_.push_back(arcs);
    definitions_.back().push_back(&ruleset.contact.ranks);
}

std::optional<std::size_t> OwnNames::number_of(const Meaning& meaning) const {
    const std::size_t first_table = ruleset_.facts.size() + ruleset_.values.size();
    if (const auto* fact = std::get_if<FactIndex>(&meaning)) {
        return fact->index;
    }
    if (const auto* value = std::get_if<ValueIndex>(&meaning)) {
        return ruleset_.facts.size() + value->index;
    }
    if (const auto* table = std::get_if<TableIndex>(&meaning)) {
        return first_table + table->index;
    }
    if (const auto* held = std::get_if<AttributeIndex>(&meaning)) {
        return first_table + ruleset_.tables.size() + held->index;
    }
    if (meaning == Meaning(Variable::InRange)) {
        return size() - 2;
    }
    if (meaning == Meaning(Variable::TouchedBy) || meaning == Meaning(Variable::FoughtBy)) {
        return size() - 1;
    }
    const auto* question = std::get_if<QueryOf>(&meaning);
    const Fact* flanks = ruleset_.facts.find(rules::has_flanks_fact);
    if (flanks && question && (question->query == Query::Arc || question->query == Query::Contact)) {
        return flanks - ruleset_.facts.data();
    }
    return std::nullopt;
}

bool OwnNames::names_length(expr::Symbol symbol) const {
    if (const auto known = lengths_.find(symbol); known != lengths_.end()) {
        return known->second;
    }
    using enum Variable;
    const Meaning& meaning = ruleset_.meanings[symbol];
    bool length = false;
    if (const auto* variable = std::get_if<Variable>(&meaning)) {
        length = std::ranges::count(std::array{Frontage, Depth, Move, DistanceMoved, NearestEnemy, Height, Distance},
                                    *variable) > 0;
    } else if (const auto* question = std::get_if<QueryOf>(&meaning)) {
        for_each_trait_holder(ruleset_,
                              [&](const char* /*collection*/, const std::string& /*id*/, const Traits& traits) {
                                  length |= question->query == Query::Trait && traits.contains(question->id) &&
                                            traits.at(question->id).slack > 0;
                              });
    } else if (const auto* fact = std::get_if<FactIndex>(&meaning)) {
        length = ruleset_.facts[fact->index].type == FactType::Length;
    } else if (const auto* held = std::get_if<AttributeIndex>(&meaning)) {
        length = ruleset_.attributes[held->index].type == ValueType::Length;
    } else if (const auto* blank = std::get_if<BlankIndex>(&meaning)) {
        length = ruleset_.blanks[blank->index].type == BlankType::Length;
    } else if (const auto* table = std::get_if<TableIndex>(&meaning);
               table && ruleset_.tables[table->index].type == BlankType::Length) {
        length = true;
    } else if (const auto name = number_of(meaning)) {
        length =
            std::ranges::any_of(definitions_[*name], [&](const expr::Expression* each) { return is_length(*each); });
    }
    return lengths_[symbol] = length;
}

bool OwnNames::is_length(const expr::Expression& expression) const {
    return expression.is_length([this](expr::Symbol symbol) { return names_length(symbol); });
}

std::optional<double> OwnNames::bare_length(const expr::Expression& expression) const {
    return expression.bare_length([this](expr::Symbol symbol) { return names_length(symbol); });
}

const Meaning* OwnNames::find_use(const expr::Expression& expression,
                                  const std::function<bool(const Meaning&)>& is_wanted) const {
    std::vector<const expr::Expression*> waiting{&expression};
    std::set<std::size_t> seen;
    for (std::size_t i = 0; i < waiting.size(); ++i) {
        for (const expr::Symbol symbol : waiting[i]->symbols()) {
            const Meaning& meaning = ruleset_.meanings[symbol];
            if (is_wanted(meaning)) {
                return &meaning;
            }
            if (const auto name = number_of(meaning); name && seen.insert(*name).second) {
                waiting.insert(waiting.end(), definitions_[*name].begin(), definitions_[*name].end());
            }
        }
    }
    return nullptr;
}

} // namespace sandtable::io
