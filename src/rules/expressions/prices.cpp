#include "sandtable/rules/prices.hpp"

#include "scope.hpp"

namespace sandtable::rules {
namespace {

Price price_by_rules(const PieceScope& scope, Holder holder) {
    Price sum;
    for (const PriceRule& rule : scope.ruleset().prices) {
        try {
            if (const double points = rule.of == holder ? rule.is(scope) : 0; points != 0) {
                sum += {points};
            }
        } catch (const expr::Unknown&) {
            sum += {.unpriced = {rule.name}};
        } catch (const expr::Error& error) {
            sum += {.unpriced = {rule.name + " (" + error.what() + ")"}};
        }
    }
    return sum;
}

template <class T>
Price equipment_price(const Catalogue<T>& known, const Ids& carried, int figures) {
    Price sum;
    for (const std::string& id : carried) {
        const Equipment* entry = known.find(id);
        sum += entry && entry->points ? Price{*entry->points * figures} : Price{.unpriced = {known.name_of(id)}};
    }
    return sum;
}

/// What a piece costs if it is given its points, or if the ruleset has no prices to work them out by.
Price given_price(const Piece& piece) {
    return piece.points ? Price{piece.points} : Price{.unpriced = {piece.label()}, .incomplete = 1};
}

Price as_one_piece(Price price) {
    price.incomplete = price.unpriced.empty() ? 0 : 1;
    return price;
}

} // namespace

Price& Price::operator+=(const Price& other) {
    constexpr std::size_t most_named = 20;
    if (other.points) {
        points = points.value_or(0) + *other.points;
    }
    incomplete += other.incomplete;
    for (const std::string& name : other.unpriced) {
        if (unpriced.size() < most_named && !has(unpriced, name)) {
            unpriced.push_back(name);
        }
    }
    return *this;
}

Price price_of(const Ruleset& ruleset, const Unit& unit) {
    if (unit.points || ruleset.prices.empty()) {
        return given_price(unit);
    }
    const int figures = unit.count + unit.losses;
    Price price = price_by_rules(PieceScope(ruleset, unit, nullptr, {.count = figures}), Holder::Unit);
    return as_one_piece(price += equipment_price(ruleset.weapons, unit.weapons, figures));
}

Price price_of(const Ruleset& ruleset, const Character& character) {
    if (character.points || ruleset.prices.empty()) {
        return given_price(character);
    }
    Price price = price_by_rules(PieceScope(ruleset, character), Holder::Character);
    return as_one_piece(price += equipment_price(ruleset.items, character.items, 1));
}

Price price_of(const Ruleset& ruleset, const Forces& forces) {
    Price sum;
    for (const auto& character : forces.characters) {
        sum += price_of(ruleset, *character);
    }
    for (const auto& unit : forces.units) {
        sum += price_of(ruleset, *unit);
    }
    return sum;
}

} // namespace sandtable::rules
