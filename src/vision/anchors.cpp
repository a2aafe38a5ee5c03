#include "anchors.hpp"

#include "sandtable/model/messages/photographs.hpp"

namespace sandtable::vision {
namespace {

/// A card that is further than this from its place, after the others have given way, was not laid there.
constexpr double most_slip = 2;
constexpr double most_strain = 3;
/// In one photograph, a fold of the cloth seldom makes a card seem further than this from its place.
constexpr double most_by_folds = 18;
constexpr double most_slip_degrees = 5;
constexpr double most_scale_error = 0.12;
/// More doubt than this makes the photographs useless.
constexpr double most_doubt = 25;
constexpr std::size_t most_suspects = 6;

struct Slip {
    double distance = 0;
    double degrees = 0;
    double sigma = 0; ///< Of the distance.
};

std::optional<Slip> slip_of(const Network& network, const Card& card) {
    const auto found = card.marker.at ? network.locate(card) : std::nullopt;
    if (!found) {
        return std::nullopt;
    }
    return Slip{norm(found->card.centre - network.place_of(card.marker).centre),
                std::abs(turn_between(card.marker.at->facing, found->pose().facing)), found->shift};
}

/// The anchored cards that show, the one that is furthest from its place first.
std::vector<std::size_t> anchors_seen(const Network& network) {
    std::vector<std::size_t> seen;
    for (std::size_t i = 0; i < network.cards.size(); ++i) {
        if (network.cards[i].anchored && slip_of(network, network.cards[i])) {
            seen.push_back(i);
        }
    }
    std::ranges::sort(seen, std::greater(),
                      [&](std::size_t i) { return slip_of(network, network.cards[i])->distance; });
    return seen;
}

bool anchors_in_place(const Network& network, double allowed) {
    const std::vector<std::size_t> seen = anchors_seen(network);
    return seen.size() >= 2 && std::abs(network.print_scale() - 1) < most_scale_error &&
           std::ranges::all_of(
               seen,
               [&](std::size_t i) {
                   const Slip slip = *slip_of(network, network.cards[i]);
                   const Card& card = network.cards[i];
                   // From one side, a card that is far from its place looks like one that is far off its level.
                   const bool floats = card.views.size() == 1 && network.ground().is_too_far_off(card.footing);
                   return slip.distance + (floats ? std::abs(card.footing.rise) : 0) <= allowed &&
                          slip.degrees <= most_slip_degrees;
               });
}

/// The cameras give way to a nudged card, so that it seems in place while everything else fits worse. This is the
/// furthest that a card springs from its place when it is let go, if that clearly improves the fit.
struct Strain {
    double any = 0;
    double sure = 0; ///< Leaving out what uneven ground could explain, if there is only one photograph.
};

Strain strain_in(const Network& network) {
    std::vector<std::size_t> seen = anchors_seen(network);
    seen.resize(seen.size() > 2 ? std::min(seen.size(), most_suspects) : 0);
    Strain strain;
    for (const std::size_t card : seen) {
        Network released = network;
        released.cards[card].anchored = false;
        released.refit();
        const Slip slip = *slip_of(released, released.cards[card]);
        if (released.fits_clearly_better_than(network)) {
            strain.any = std::max(strain.any, slip.distance);
            if (network.is_stereo() || slip.distance > std::min(3 * slip.sigma, most_by_folds)) {
                strain.sure = std::max(strain.sure, slip.distance);
            }
        }
    }
    return strain;
}

bool anchors_agree(const Network& network) {
    return anchors_in_place(network, most_slip) && strain_in(network).sure <= most_strain;
}

/// Whether the cards mark out a table of another shape than the battle's.
bool is_other_shape(const Network& resized, const Network& whole, Size table) {
    const Vec scale = resized.scale_by_cards();
    const double skew = std::abs(scale.y / scale.x - 1);
    return skew * std::min(table.width, table.depth) > 2 * most_slip && skew > 3 * resized.scale_sigma() &&
           resized.fits_clearly_better_than(whole);
}

/// Each way to choose one of the likeliest suspects, or two.
std::vector<std::vector<std::size_t>> choices_of(std::vector<std::size_t> suspects, std::size_t count) {
    suspects.resize(std::min(suspects.size(), most_suspects));
    std::vector<std::vector<std::size_t>> choices;
    for (std::size_t first = 0; first < suspects.size(); ++first) {
        if (count == 1) {
            choices.push_back({suspects[first]});
        }
        if (count == 2) {
            for (std::size_t second = 0; second < first; ++second) {
                choices.push_back({suspects[first], suspects[second]});
            }
        }
    }
    return choices;
}

Anomaly misplacement(const Network& network, const Card& card, Slip slip) {
    const int tag = card.marker.tag;
    const Vec middle = network.locate(card)->card.centre;
    const auto other = std::ranges::find_if(network.cards, [&](const Card& each) {
        return &each != &card && each.marker.at &&
               norm(network.place_of(each.marker).centre - middle) < each.marker.card();
    });
    // Seen from one side only, the two look alike.
    const bool may_be_raised = card.views.size() == 1 && slip.distance < 2 * most_by_folds;
    Message message =
        (may_be_raised ? messages::card_nudged_or_raised : messages::card_nudged)(tag, Measured{slip.distance});
    if (other != network.cards.end()) {
        message = messages::card_in_wrong_corner(tag, other->marker.tag);
    } else if (slip.degrees > most_slip_degrees && slip.distance < card.marker.size / 4) {
        message = messages::card_turned(tag, std::lround(slip.degrees));
    }
    return {Anomaly::Kind::Misplaced, message, tag};
}

/// How far the cards move if the other network is the true one.
double disagreement(const Network& one, const Network& other) {
    double furthest = 0;
    for (std::size_t i = 0; i < one.cards.size(); ++i) {
        const auto here = one.locate(one.cards[i]);
        const auto there = other.locate(other.cards[i]);
        furthest = std::max(furthest, here && there ? norm(here->card.centre - there->card.centre) : 0);
    }
    return furthest;
}

Anchoring best_of(std::vector<Network> agreeing) {
    std::ranges::sort(agreeing, {}, &Network::cost);
    Anchoring result{agreeing.front()};
    const Network& best = *result.network;
    double least_slip = unbounded;
    for (const Card& card : best.cards) {
        if (const auto slip = card.anchored ? std::nullopt : slip_of(best, card)) {
            result.anomalies.push_back(misplacement(best, card, *slip));
            least_slip = std::min(least_slip, slip->distance);
        }
    }
    for (const Network& other : agreeing) {
        if (!best.fits_clearly_better_than(other)) {
            result.doubt = std::max(result.doubt, disagreement(best, other));
        }
    }
    if (result.doubt > 0) {
        result.anomalies.push_back({Anomaly::Kind::Unsure, messages::cards_in_doubt(Measured{result.doubt})});
    }
    // If a fold was the cause, there may be others, which one photograph cannot measure.
    if (!best.is_stereo() && least_slip < 2 * most_by_folds) {
        result.doubt = std::max(result.doubt, least_slip / 3);
    }
    return result;
}

} // namespace

Anchoring anchor(const Network& unsolved, Size table, const std::function<void()>& check_in) {
    const auto solved_without = [&](const std::vector<std::size_t>& left_out) {
        Network network = unsolved;
        for (const std::size_t card : left_out) {
            network.cards[card].anchored = false;
        }
        network.solve(check_in);
        return network;
    };
    const Network whole = solved_without({});
    const std::vector<std::size_t> suspects = anchors_seen(whole);
    if (suspects.size() < 2) {
        return {.anomalies = {{Anomaly::Kind::Unplaced, messages::too_few_corners()}}};
    }
    Network resized = unsolved;
    resized.sized_by_cards = true;
    resized.solve(check_in);
    const bool other_size =
        suspects.size() > 2 &&
        (is_other_shape(resized, whole, table) || std::abs(whole.print_scale() - 1) >= most_scale_error) &&
        anchors_agree(resized);
    const Strain strain = strain_in(whole);
    if (!other_size && anchors_in_place(whole, most_slip) && strain.sure <= most_strain) {
        // A piece is out by about half as much as the corner that may be nudged.
        return {whole, strain.any / 2};
    }
    for (std::size_t count = 1; count <= 2 && count + 2 <= suspects.size(); ++count) {
        std::vector<Network> agreeing(other_size ? 1 : 0, resized);
        for (const std::vector<std::size_t>& left_out : choices_of(suspects, count)) {
            if (Network network = solved_without(left_out); anchors_agree(network)) {
                agreeing.push_back(std::move(network));
            }
        }
        if (!agreeing.empty()) {
            if (Anchoring result = best_of(std::move(agreeing)); result.doubt <= most_doubt) {
                return result;
            }
            break;
        }
    }
    Anchoring result{
        .anomalies = {{Anomaly::Kind::Misplaced, messages::cards_disagree(Stated{table.width}, Stated{table.depth})}}};
    result.doubt = std::max(whole.is_stereo() ? strain.any : strain.any / 2,
                            2 * slip_of(whole, whole.cards[suspects.front()])->distance);
    if (anchors_in_place(whole, most_doubt) && result.doubt <= most_doubt) {
        result.network = whole;
    }
    return result;
}

} // namespace sandtable::vision
