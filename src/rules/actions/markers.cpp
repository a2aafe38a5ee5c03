#include "sandtable/rules/markers.hpp"

#include "markers.hpp"
#include "perform.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/model/messages/photographs.hpp"
#include "sandtable/model/observation.hpp"

#include <numeric>

namespace sandtable::rules {
namespace {

/// The numbers below this are kept for table cards.
constexpr int first_piece_tag = 20;

class FreeTags {
public:
    explicit FreeTags(const Markers& markers) {
        for (int tag = 0; tag < reference_card.tag; ++tag) {
            free_.insert(tag);
        }
        for (const Marker& marker : markers) {
            free_.erase(marker.tag);
        }
    }

    /// The first from `wanted` on or, failing that, the first from `least` on.
    std::optional<int> take(int wanted, int least = 0) {
        const auto found = free_.lower_bound(free_.lower_bound(wanted) == free_.end() ? least : wanted);
        return found == free_.end() ? std::nullopt : std::optional(free_.extract(found).value());
    }

private:
    std::set<int> free_;
};

/// Four flush in the corners, clockwise from the top left, and four to lie anywhere.
Markers table_cards(Size table) {
    Marker card{.size = std::max(table.width, table.depth) > 2000 ? 64.0 : 40.0};
    Markers cards(8, card);
    const double left = card.card() / 2;
    const double right = table.width - left;
    const double bottom = table.depth - card.card();
    cards[0].at = Pose{{left, 0}};
    cards[1].at = Pose{{right, 0}};
    cards[2].at = Pose{{right, bottom}};
    cards[3].at = Pose{{left, bottom}};
    return cards;
}

int tag_from(const std::string& text) {
    const unsigned hash = std::accumulate(text.begin(), text.end(), 0U,
                                          [](unsigned sum, unsigned char letter) { return sum * 31 + letter; });
    return first_piece_tag + static_cast<int>(hash % (reference_card.tag - first_piece_tag));
}

/// Armies that are numbered in different battles may meet, so each starts at a number of its own.
int first_tag_for(const Forces& army) {
    std::string names;
    for (const auto& unit : army.units) {
        names += unit->name;
    }
    return tag_from(names);
}

} // namespace

act::Mark missing_markers(const Battle& battle, const Audience& audience, std::optional<double> size) {
    act::Mark mark;
    FreeTags tags(*battle.markers);
    const auto add = [&](Marker marker, std::optional<int> tag) {
        if (tag) {
            marker.tag = *tag;
            mark.markers.push_back(std::move(marker));
        }
    };
    if (std::ranges::none_of(*battle.markers, [](const Marker& each) { return each.at.has_value(); })) {
        for (const Marker& card : table_cards(battle.table)) {
            add(card, tags.take(0));
        }
    }
    const Forces pieces = pieces_for(battle, audience);
    const Forces in_view = pieces_for(battle, {});
    const Ids known = in_view.piece_ids();
    const IdSet public_ids(known.begin(), known.end());
    for (const Side& each : battle.sides) {
        // Hidden pieces come last and are scattered, so that no gap among the numbers ever tells of one.
        Ids army = pieces.of_side(each.id).piece_ids();
        std::ranges::stable_partition(army, [&](const std::string& id) { return public_ids.contains(id); });
        const int first = first_tag_for(in_view.of_side(each.id));
        for (const std::string& id : army) {
            if (const Marker* own = marker_on(*battle.markers, id); !own) {
                const int wanted = public_ids.contains(id) ? first : tag_from(id + pieces.label_of(id));
                add({.size = size.value_or(usual_marker_size), .on = id}, tags.take(wanted, first_piece_tag));
            } else if (size && own->size != *size) {
                mark.markers.emplace_back(*own).size = *size;
            }
        }
    }
    return mark;
}

std::size_t unmarked_pieces(const Battle& battle, const Audience& audience) {
    const Ids ids = pieces_for(battle, audience).piece_ids();
    return std::ranges::count_if(ids, [&](const std::string& id) { return !marker_on(*battle.markers, id); });
}

const Marker* marker_on(const Markers& markers, std::string_view piece) {
    const auto found = std::ranges::find(markers, piece, &Marker::on);
    return found == markers.end() ? nullptr : &*found;
}

Markers markers_of(const Markers& markers, const Forces& pieces) {
    Markers own;
    std::ranges::copy_if(markers, std::back_inserter(own), [&](const Marker& each) { return pieces.piece(each.on); });
    return own;
}

void keep_cards_in_corners(Battle& battle, Size was) {
    for (Marker& marker : battle.markers.edit()) {
        if (marker.at) {
            const Vec far = Box::at(*marker.at, {marker.card(), marker.card()}).bounds().high;
            const Vec shift{std::abs(far.x - was.width) < noise ? battle.table.width - was.width : 0,
                            std::abs(far.y - was.depth) < noise ? battle.table.depth - was.depth : 0};
            marker.at->position = marker.at->position + shift;
        }
    }
}

void perform(Step& step, const act::Mark& action) {
    Markers& markers = step.battle.markers.edit();
    for (Marker marker : action.markers) {
        if (!marker.on.empty()) {
            marker.on = step.battle.id_meant(marker.on);
            step.require_piece(marker.on);
        }
        require_storable(marker.at.value_or(Pose{}).position);
        const auto same = std::ranges::find(markers, marker.tag, &Marker::tag);
        const bool taken = same != markers.end() && same->on != marker.on;
        if (marker.tag < 0 || marker.tag >= limits::tags || marker.size < limits::least_marker ||
            marker.size > limits::most_marker || (marker.on.empty() ? taken : marker.at.has_value())) {
            Step::reject(messages::bad_marker(marker.tag));
        }
        if (taken) {
            step.log(messages::marker_taken(marker.tag, step.battle.label_of(marker.on)), {marker.on});
        } else if (same == markers.end()) {
            markers.push_back(std::move(marker));
        } else {
            *same = std::move(marker);
        }
    }
}

} // namespace sandtable::rules
