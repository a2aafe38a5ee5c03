#include "mosaic.hpp"
#include "pieces.hpp"
#include "quad.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/vision/observe.hpp"

namespace sandtable::vision {
namespace {

/// So far from the middle of the photograph, one card no longer gives the scale to a millimetre or two.
constexpr double close_up_reach = 300;

/// The reference card first, then each of the battle's that shows exactly once.
std::vector<Card> cards_in_close_up(const Markers& markers, const Photo& photo) {
    std::vector<Card> cards;
    const auto add = [&](const Marker& marker) {
        if (std::ranges::count(photo.sightings, marker.tag, &Sighting::tag) == 1) {
            cards.push_back({marker, false, {{0, *std::ranges::find(photo.sightings, marker.tag, &Sighting::tag)}}});
        }
    };
    add(reference_card);
    if (cards.empty() || std::ranges::count(markers, reference_card.tag, &Marker::tag) > 0) {
        return {};
    }
    std::ranges::for_each(markers, add);
    return cards;
}

/// Lays the reference card at the origin, turned as the photograph has it.
Network solved_about_reference(std::vector<Card> cards, const Photo& photo, const Levels& flat) {
    cards.front().anchored = true;
    cards.front().marker.at = Pose{};
    Network upright({photo.grey.size()}, cards, flat);
    upright.solve([] {});
    const Vec middle = Vec{1.0 * photo.grey.width(), 1.0 * photo.grey.height()} * 0.5;
    const Vec up = upright.camera(0)->to_table(middle - Vec{0, 1}) - upright.camera(0)->to_table(middle);
    cards.front().marker.at->facing = normal_angle(-facing_of(up));
    Network network({photo.grey.size()}, std::move(cards), flat);
    network.solve([] {});
    return network;
}

} // namespace

std::optional<CloseUp> close_up_of(const Game& game, const Photo& photo) {
    const std::vector<Card> cards = cards_in_close_up(*game.battle.markers, photo);
    if (cards.empty() ||
        std::ranges::count_if(cards, [](const Card& card) { return card.marker.at.has_value(); }) >= 2) {
        return std::nullopt;
    }
    const Levels flat;
    const Network network = solved_about_reference(cards, photo, flat);
    const Camera& camera = *network.camera(0);
    const Bounds picture = Bounds::of({}, {1.0 * photo.grey.width(), 1.0 * photo.grey.height()});
    const Vec middle = camera.to_table(picture.centre());
    CloseUp close_up;
    for (const Vec corner : camera.to_table(Box::of(picture).corners())) {
        close_up.area.add(Vec{std::clamp(corner.x, middle.x - close_up_reach, middle.x + close_up_reach),
                              std::clamp(corner.y, middle.y - close_up_reach, middle.y + close_up_reach)});
    }
    if (!(std::min(close_up.area.size().width, close_up.area.size().depth) > 1)) {
        return std::nullopt;
    }
    close_up.above = mosaic(std::array{PlacedPhoto{&photo, camera}}, flat, close_up.area);
    const Report report = rules::check(*game.ruleset, game.battle);
    for (const Card& card : network.cards) {
        const Location place = *network.locate(card);
        if (game.battle.piece(card.marker.on) && close_up.area.meets(place.card.bounds())) {
            close_up.pieces[card.marker.on] = piece_before(place, game, report, card.marker.on).at;
        }
    }
    return close_up;
}

} // namespace sandtable::vision
