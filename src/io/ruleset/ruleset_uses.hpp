#pragma once

#include "sandtable/model/ruleset.hpp"

namespace sandtable::io {

/// The names that a ruleset defines, numbered through its facts, values, tables, stats and states.
class OwnNames {
public:
    explicit OwnNames(const Ruleset& ruleset);

    [[nodiscard]] std::size_t size() const { return definitions_.size(); }
    /// The name that a meaning stands for or rests on; unset for most built-in ones.
    [[nodiscard]] std::optional<std::size_t> number_of(const Meaning& meaning) const;
    /// Every expression that goes into a name's value.
    [[nodiscard]] const std::vector<const expr::Expression*>& definitions(std::size_t name) const {
        return definitions_[name];
    }

    // These two need a ruleset whose names do not go round in a circle.
    [[nodiscard]] bool is_length(const expr::Expression& expression) const;
    [[nodiscard]] std::optional<double> bare_length(const expr::Expression& expression) const;
    /// The first meaning that is wanted among those that an expression uses, by itself or through other names.
    [[nodiscard]] const Meaning* find_use(const expr::Expression& expression,
                                          const std::function<bool(const Meaning&)>& is_wanted) const;

private:
    [[nodiscard]] bool names_length(expr::Symbol symbol) const;

    const Ruleset& ruleset_;
    std::vector<std::vector<const expr::Expression*>> definitions_;
    mutable std::map<expr::Symbol, bool> lengths_;
};

/// Calls `visit` with the key of each collection that has traits, and each of its entries.
template <class Visit>
void for_each_trait_holder(const Ruleset& ruleset, const Visit& visit) {
    const auto each_of = [&](const char* collection, const auto& holders) {
        for (const auto& holder : holders) {
            visit(collection, holder.id, holder.traits);
        }
    };
    each_of("types", ruleset.types);
    each_of("races", ruleset.races);
    each_of("weapons", ruleset.weapons);
    each_of("formations", ruleset.formations);
}

} // namespace sandtable::io
