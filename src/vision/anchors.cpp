#include "anchors.hpp"

#include "sandtable/model/messages/photographs.hpp"

namespace sandtable::vision {
namespace {

/// A card that is further than this from its place, after the others have given way, was not laid there.
constexpr double most_slip = 2;
constexpr double most_slip_degrees = 5;
constexpr double most_scale_error = 0.12;
/// More doubt than this makes the photographs useless.
constexpr double most_doubt = 25;
constexpr std::size_t most_suspects = 6;

struct Slip {
    double distance = 0;
    double degrees = 0;
};

Box place_of(const Marker& marker) {
    return Box::at(*marker.at, {marker.card(), marker.card()});
}

std::optional<Slip> slip_of(const Network& network, const Card& card) {
    const auto found = card.marker.at ? network.locate(card) : std::nullopt;
    if (!found) {
        return std::nullopt;
    }
    return Slip{norm(found->card.centre - place_of(card.marker).centre),
                std::abs(turn_between(card.marker.at->facing, found->pose().facing))};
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
                   return slip.distance <= allowed && slip.degrees <= most_slip_degrees;
               });
}

/// The cameras give way to a nudged card, so that it seems in place while everything else fits worse. Answers the
/// furthest that a card springs from its place when it is let go, if that clearly improves the fit.
double strain_in(const Network& network) {
    std::vector<std::size_t> seen = anchors_seen(network);
    seen.resize(seen.size() > 2 ? std::min(seen.size(), most_suspects) : 0);
    double furthest = 0;
    for (const std::size_t card : seen) {
        Network released = network;
        released.cards[card].anchored = false;
        released.refit();
        if (released.fits_clearly_better_than(network)) {
            furthest = std::max(furthest, slip_of(released, released.cards[card])->distance);
        }
    }
    return furthest;
}

bool anchors_agree(const Network& network) {
    return anchors_in_place(network, most_slip) && strain_in(network) <= 2 * most_slip;
}

/// Each way to choose one of the likeliest suspects, or two.
std::vector<std::vector<std::size_t>> choices_of(std::vector<std::size_t> suspects, std::size_t count) {
    suspects.resize(std::min(suspects.size(), most_suspects));
    std::vector<std::vector<std::size_t>> choices;
    for (std::size_t first = 0; first < suspects.size(); ++first) {
        if (count == 1) {
            choices.push_back({suspects[first]});
        }
        for (std::size_t second = 0; count == 2 && second < first; ++second) {
            choices.push_back({suspects[first], suspects[second]});
        }
    }
    return choices;
}

Anomaly misplacement(const Network& network, const Card& card, Slip slip) {
    const int tag = card.marker.tag;
    const Vec middle = network.locate(card)->card.centre;
    const auto other = std::ranges::find_if(network.cards, [&](const Card& each) {
        return &each != &card && each.marker.at && norm(place_of(each.marker).centre - middle) < each.marker.card();
    });
    Message message = messages::card_nudged(tag, Measured{slip.distance});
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
    for (const Card& card : best.cards) {
        if (const auto slip = card.anchored ? std::nullopt : slip_of(best, card)) {
            result.anomalies.push_back(misplacement(best, card, *slip));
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
    if (anchors_agree(whole)) {
        return {whole};
    }
    for (std::size_t count = 1; count <= 2 && count + 2 <= suspects.size(); ++count) {
        std::vector<Network> agreeing;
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
    result.doubt = std::max(strain_in(whole), 2 * slip_of(whole, whole.cards[suspects.front()])->distance);
    if (anchors_in_place(whole, most_doubt) && result.doubt <= most_doubt) {
        result.network = whole;
    }
    return result;
}

} // namespace sandtable::vision
