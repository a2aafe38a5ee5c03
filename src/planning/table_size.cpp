#include "sandtable/planning/table_size.hpp"

#include "sandtable/model/limits.hpp"
#include "sandtable/rules/doubt.hpp"

namespace sandtable::planning {
namespace {

/// The card keeps its edges that are nearest the table's, as it was laid flush by them.
Marker resized_card(Marker marker, double scale, Size table) {
    const double was = marker.card();
    marker.size = std::clamp(std::round(marker.size * scale * 100) / 100, limits::least_marker, limits::most_marker);
    if (marker.at) {
        const Vec middle = Box::at(*marker.at, {was, was}).centre;
        const Vec outward{middle.x < table.width / 2 ? -1.0 : 1.0, middle.y < table.depth / 2 ? -1.0 : 1.0};
        const Vec wanted = middle + outward * ((was - marker.card()) / 2);
        marker.at->position = marker.at->position + wanted - Box::at(*marker.at, {marker.card(), marker.card()}).centre;
    }
    return marker;
}

} // namespace

bool sizes_agree(Size measured, Size by_cards) {
    return std::max(std::abs(by_cards.width / measured.width - 1), std::abs(by_cards.depth / measured.depth - 1)) <=
           rules::unnoticed_scale_error;
}

std::optional<double> misprint_of(Size measured, Size by_cards) {
    const double across = measured.width / by_cards.width;
    const double down = measured.depth / by_cards.depth;
    const double scale = (across + down) / 2;
    const double slip = std::abs(scale - 1);
    const bool explains = std::abs(across - down) < rules::unnoticed_scale_error &&
                          slip > rules::unnoticed_scale_error / 2 && slip < most_print_error;
    return explains ? std::optional(scale) : std::nullopt;
}

Actions table_as_measured(const Battle& battle, Size measured, Size by_cards) {
    Actions actions;
    if (const auto scale = misprint_of(measured, by_cards)) {
        act::Mark mark;
        for (const Marker& marker : *battle.markers) {
            if (marker.on.empty()) {
                mark.markers.push_back(resized_card(marker, *scale, battle.table));
            }
        }
        actions.push_back({std::move(mark)});
    }
    Setting setting = battle;
    setting.table = measured;
    actions.push_back({act::SetUp{std::move(setting)}});
    return actions;
}

} // namespace sandtable::planning
