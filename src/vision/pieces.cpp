#include "pieces.hpp"

#include "sandtable/model/messages/photographs.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/markers.hpp"

namespace sandtable::vision {
namespace {

/// How far from its true place, and how far askew, a hand leaves a card 19 times in 20. Both are assumed.
constexpr double hand_shift = 1.5;
constexpr double hand_degrees = 1;

/// A card shows from behind its piece, where no figure hides it.
Message where_to_stand(Pose piece, Size table) {
    const Vec at{std::clamp(piece.position.x, 0.0, table.width), std::clamp(piece.position.y, 0.0, table.depth)};
    const std::array views{messages::view_from_bottom, messages::view_from_left, messages::view_from_top,
                           messages::view_from_right};
    const auto edge = static_cast<std::size_t>(std::lround(normal_angle(piece.facing) / 90)) % views.size();
    return views.at(edge)(Stated{std::round((edge % 2 == 0 ? at.x : at.y) / 50) * 50});
}

} // namespace

SeenPiece piece_before(const Location& card, const Game& game, const Report& report, const std::string& id) {
    const auto unit = game.battle.unit_index(id);
    const Size body = unit ? report.units[*unit].measurements.size : base_of(*game.ruleset, *game.battle.character(id));
    const double reach = std::hypot(body.width / 2, body.depth + card.card.half_depth);
    const double by_camera = 2 * std::hypot(card.shift, card.turn * reach);
    const double by_hand = std::hypot(hand_shift, to_radians(hand_degrees) * reach);
    return {id, Frame(card.pose()).to_table(Pose{{0, -body.depth}, 0}), std::hypot(by_camera, by_hand)};
}

std::vector<UnseenPiece> unseen_pieces(const Game& game, const Report& report, const std::vector<SeenPiece>& seen) {
    const Battle& battle = game.battle;
    std::set<std::string_view> found;
    for (const SeenPiece& piece : seen) {
        found.insert(piece.id);
    }
    std::vector<UnseenPiece> unseen;
    const auto note = [&](const Piece& piece, const std::optional<Pose>& at) {
        if (at && !found.contains(piece.id)) {
            unseen.push_back({piece.id, rules::marker_on(*battle.markers, piece.id) ? where_to_stand(*at, battle.table)
                                                                                    : messages::has_no_marker()});
        }
    };
    for (std::size_t i = 0; i < battle.units.size(); ++i) {
        note(*battle.units[i], report.units[i].at);
    }
    for (const auto& character : battle.characters) {
        note(*character, character->at);
    }
    return unseen;
}

bool seem_reversed(const Game& game, const Report& report, const std::vector<SeenPiece>& seen) {
    constexpr int too_few_to_tell = 3;
    const Motion half_turn{{}, game.battle.table_bounds().centre(), 180};
    int known = 0;
    int reversed = 0;
    for (const SeenPiece& piece : seen) {
        if (const auto was = rules::pose_of(game.battle, report, piece.id)) {
            ++known;
            const bool faces_back = std::abs(turn_between(was->facing, piece.at.facing)) > 90;
            reversed += faces_back && 2 * norm(half_turn(piece.at.position) - was->position) <
                                          norm(piece.at.position - was->position)
                            ? 1
                            : 0;
        }
    }
    return reversed > too_few_to_tell && 2 * reversed > known;
}

} // namespace sandtable::vision
