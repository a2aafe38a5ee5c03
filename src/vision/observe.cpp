#include "sandtable/vision/observe.hpp"

#include "anchors.hpp"
#include "mosaic.hpp"
#include "pieces.hpp"
#include "sandtable/model/messages/photographs.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/markers.hpp"
#include "sandtable/rules/views.hpp"
#include "sandtable/vision/picture.hpp"
#include "second_look.hpp"
#include "sizing.hpp"

namespace sandtable::vision {
namespace {

/// Past these, a card is named and not believed.
constexpr double most_size_error = 0.1;
constexpr double most_shift = 15;
/// Ground that is more uneven than this, as a standard deviation, is worth smoothing.
constexpr double most_unevenness = 3;
/// While the table's size is in doubt, moves are judged with errors that cover one of this length.
constexpr double long_move = 200;

class Observer {
public:
    Observer(const Game& game, std::span<const Photo> photos, const Progress& progress)
        : game_(game), battle_(game.battle), report_(rules::check(*game.ruleset, game.battle)), levels_(game),
          photos_(photos), progress_(progress) {}

    Observation observe() {
        if (std::ranges::count_if(*battle_.markers, [](const Marker& each) { return each.at.has_value(); }) < 2) {
            return {.anomalies = {{Anomaly::Kind::Unplaced, messages::no_table_markers()}}};
        }
        Anchoring anchoring = anchor(first_sight(), battle_.table, [this] { progress_(0); });
        std::ranges::move(anchoring.anomalies, std::back_inserter(result_.anomalies));
        if (!anchoring.network) {
            return result_;
        }
        Network& network = *anchoring.network;
        take_second_look(network);
        set_aside_doubtful(network);
        const Sizing sizing = sizing_of(network, battle_.table);
        if (sizing.by_cards) {
            ask_about_size(sizing);
        }
        if (!sizing.usable()) {
            return result_;
        }
        if (const double unevenness = network.ground().unevenness(); unevenness > most_unevenness) {
            note(Anomaly::Kind::Unsure, messages::ground_uneven(Measured{unevenness}));
        }
        for (const Card& card : network.cards) {
            if (const auto place = card.marker.on.empty() ? std::nullopt : network.locate(card)) {
                add_piece(card.marker, *place, anchoring.doubt, sizing);
            }
        }
        if (seem_reversed(game_, report_, result_.seen)) {
            return {.anomalies = {{Anomaly::Kind::Misplaced, messages::cards_reversed()}}};
        }
        result_.unseen = unseen_pieces(game_, report_, result_.seen);
        for (UnseenPiece& piece : result_.unseen) {
            const Marker* marker = rules::marker_on(*battle_.markers, piece.id);
            if (marker && std::ranges::count(result_.anomalies, marker->tag, &Anomaly::tag) > 0) {
                piece.advice = messages::card_was_ignored();
            }
        }
        progress_(0.8);
        add_picture(network);
        return result_;
    }

private:
    void note(Anomaly::Kind kind, Message message, std::optional<int> tag = {}) {
        const auto is_same = [&](const Anomaly& other) { return tag && other.tag == tag && other.kind == kind; };
        if (std::ranges::none_of(result_.anomalies, is_same)) {
            result_.anomalies.push_back({kind, std::move(message), tag});
        }
    }

    void ask_about_size(const Sizing& sizing) {
        const Size found = *sizing.by_cards;
        result_.table_by_cards = found;
        note(Anomaly::Kind::Scale,
             messages::cards_out_of_scale(Stated{found.width}, Stated{found.depth}, Stated{battle_.table.width},
                                          Stated{battle_.table.depth})
                 .then(sizing.usable() ? messages::wider_until_measured() : Message()));
    }

    [[nodiscard]] Message name_of(const Marker& marker) const {
        return marker.on.empty() ? messages::table_card(marker.tag)
                                 : messages::card_of_piece(battle_.label_of(marker.on));
    }

    void note_stranger(const Photo& photo, int tag) {
        const auto marker = std::ranges::find(*battle_.markers, tag, &Marker::tag);
        if (marker != battle_.markers->end()) {
            note(Anomaly::Kind::Stranger,
                 messages::card_of_lost_piece(photo.name, tag, rules::first_versions(battle_).label_of(marker->on)),
                 tag);
        } else if (tag != reference_card.tag) {
            note(Anomaly::Kind::Stranger, messages::strange_tag(photo.name, tag), tag);
        }
    }

    /// Adds a view of a card. One that a photograph shows twice is believed in none.
    void add_sighting(std::vector<Card>& cards, std::size_t photo, const Sighting& sighting) {
        const auto card = std::ranges::find(cards, sighting.tag, [](const Card& each) { return each.marker.tag; });
        if (doubled_.contains(sighting.tag)) {
            return;
        }
        if (card == cards.end()) {
            note_stranger(photos_[photo], sighting.tag);
        } else if (std::ranges::count(card->views, photo, &Card::View::photo) > 0) {
            note(Anomaly::Kind::Twice, messages::tag_twice(photos_[photo].name, name_of(card->marker)), sighting.tag);
            doubled_.insert(sighting.tag);
            card->views.clear();
        } else {
            card->views.push_back({photo, sighting});
        }
    }

    Network first_sight() {
        std::vector<Card> cards;
        for (const Marker& marker : *battle_.markers) {
            if (marker.on.empty() || battle_.piece(marker.on)) {
                cards.push_back({marker, marker.at.has_value()});
            }
        }
        std::vector<QSize> sizes;
        for (const Photo& photo : photos_) {
            if (photo.mirrored) {
                note(Anomaly::Kind::Mirrored, messages::photo_mirrored(photo.name));
            } else if (photo.sightings.empty()) {
                note(Anomaly::Kind::Unplaced, messages::photo_without_markers(photo.name));
            }
            for (const Sighting& sighting : photo.sightings) {
                add_sighting(cards, sizes.size(), sighting);
            }
            sizes.push_back(photo.grey.size());
        }
        return {std::move(sizes), std::move(cards), levels_};
    }

    /// Pieces are looked for again on the whole table, and table cards where they lie.
    void take_second_look(Network& network) {
        constexpr std::size_t most_sizes = 4;
        std::map<double, std::vector<int>> tags_by_size;
        for (const Card& card : network.cards) {
            if (!card.marker.on.empty() &&
                (tags_by_size.size() < most_sizes || tags_by_size.contains(card.marker.size))) {
                tags_by_size[card.marker.size].push_back(card.marker.tag);
            }
        }
        for (std::size_t photo = 0; photo < photos_.size(); ++photo) {
            progress_(0.1 + 0.6 * static_cast<double>(photo) / static_cast<double>(photos_.size()));
            const auto look = [&](const Bounds& area, double size, std::span<const int> tags) {
                for (const Sighting& sighting :
                     look_again(photos_[photo], *network.camera(photo), area, size * network.print_scale(), tags)) {
                    add_sighting(network.cards, photo, sighting);
                }
            };
            if (!network.camera(photo)) {
                continue;
            }
            for (const auto& [size, tags] : tags_by_size) {
                look(battle_.table_bounds(), size, tags);
            }
            for (const Card& card : network.cards) {
                const bool unseen_here = std::ranges::count(card.views, photo, &Card::View::photo) == 0;
                if (const auto place = card.marker.on.empty() && unseen_here ? network.locate(card) : std::nullopt) {
                    look(place->card.bounds(), card.marker.size, std::array{card.marker.tag});
                }
            }
        }
        network.refit();
    }

    void set_aside_doubtful(Network& network) {
        const std::size_t before = result_.anomalies.size();
        for (Card& card : network.cards) {
            const Marker& marker = card.marker;
            const auto place = network.locate(card);
            if (!place) {
                continue;
            }
            const bool wrong_size = std::abs(place->size / marker.size - 1) > most_size_error;
            if (!wrong_size && !place->moved) {
                continue;
            }
            // Near the horizon a card can seem to be of any size, and anywhere.
            if (!(std::max(place->size, place->spread) < std::hypot(battle_.table.width, battle_.table.depth))) {
                note(Anomaly::Kind::Unsure, messages::card_unsure(name_of(marker)), marker.tag);
            } else if (wrong_size) {
                note(Anomaly::Kind::Scale,
                     messages::card_wrong_size(name_of(marker), Measured{place->size}, Stated{marker.size}),
                     marker.tag);
            } else {
                note(Anomaly::Kind::Moved, messages::card_moved(name_of(marker), Measured{place->spread}), marker.tag);
            }
            card.views.clear();
        }
        if (result_.anomalies.size() > before) {
            network.refit();
        }
    }

    void add_piece(const Marker& marker, const Location& place, double doubt, const Sizing& sizing) {
        SeenPiece piece = piece_before(place, game_, report_, marker.on);
        piece.error += doubt + sizing.doubt * long_move;
        piece.size_error = sizing.doubt * std::max(norm(piece.at.position), norm(place.card.centre));
        const auto other = std::ranges::find(result_.seen, marker.on, &SeenPiece::id);
        if (!battle_.table_bounds().grown(marker.card()).meets(place.card.bounds())) {
            note(Anomaly::Kind::OffTable, messages::card_off_table(name_of(marker)), marker.tag);
        } else if (!(place.shift <= most_shift)) {
            note(Anomaly::Kind::Unsure, messages::card_unsure(name_of(marker)), marker.tag);
        } else if (other != result_.seen.end()) {
            note(Anomaly::Kind::Twice, messages::two_cards(battle_.label_of(marker.on)), marker.tag);
            result_.seen.erase(other);
        } else {
            result_.seen.push_back(std::move(piece));
        }
    }

    void add_picture(const Network& network) {
        std::vector<PlacedPhoto> placed;
        std::vector<std::string> names;
        for (std::size_t i = 0; i < photos_.size(); ++i) {
            if (const auto& camera = network.camera(i)) {
                placed.push_back({&photos_[i], *camera});
                names.push_back(photos_[i].name);
            } else if (!photos_[i].sightings.empty()) {
                note(Anomaly::Kind::Unplaced, messages::photo_unplaced(photos_[i].name));
            }
        }
        result_.picture =
            turn_photograph(battle_, mosaic(placed, levels_, battle_.table_bounds()), listed(names, "and"));
    }

    const Game& game_;
    const Battle& battle_;
    Report report_;
    Levels levels_;
    std::span<const Photo> photos_;
    const Progress& progress_;
    std::set<int> doubled_;
    Observation result_;
};

} // namespace

Observation observe(const Game& game, std::span<const Photo> photos, const Progress& progress) {
    // The same picture twice would pass for a second point of view.
    std::vector<Photo> distinct;
    for (const Photo& photo : photos) {
        if (std::ranges::count(distinct, photo.grey, &Photo::grey) == 0) {
            distinct.push_back(photo);
        }
    }
    return Observer(game, distinct, progress).observe();
}

} // namespace sandtable::vision
