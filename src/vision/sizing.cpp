#include "sizing.hpp"

#include "sandtable/planning/table_size.hpp"
#include "sandtable/rules/doubt.hpp"

namespace sandtable::vision {

bool Sizing::usable() const {
    return doubt < planning::most_print_error;
}

Sizing sizing_of(const Network& network, Size table) {
    const Vec scale = network.scale_by_cards();
    const auto [least, most] = std::minmax({std::abs(scale.x - 1), std::abs(scale.y - 1)});
    if (!network.sized_by_cards && most <= std::max(rules::unnoticed_scale_error, 3 * network.scale_sigma())) {
        return {};
    }
    // The cards measure from middle to middle.
    const double card = std::ranges::find(network.cards, true, &Card::anchored)->marker.card();
    const auto side = [card](double stated, double by) { return std::round(card + (stated - card) * by); };
    // A side that agrees with the cards bears out their printing.
    return {Size{side(table.width, scale.x), side(table.depth, scale.y)}, least + network.scale_sigma()};
}

} // namespace sandtable::vision
