// The pages for moves that wait for a distance or for leave, and for reinforcements.
#include "pages.hpp"
#include "sandtable/cards/headings.hpp"
#include "sandtable/play/answers.hpp"
#include "sandtable/play/arrivals.hpp"
#include "sandtable/play/to_do.hpp"

namespace sandtable::server {
namespace {

/// The same things as the real battle owes them.
std::vector<rules::Owed> really_owed(const Page& page, const std::vector<rules::Owed>& seen,
                                     const play::Position& real) {
    const auto key_of = [](const Battle& battle, const rules::Owed& owed) {
        return std::tuple(battle.id_of(owed.subject), owed.kind, owed.id);
    };
    std::set<std::tuple<std::string, rules::Owed::Kind, std::string>> keys;
    for (const rules::Owed& each : seen) {
        keys.insert(key_of(page.battle(), each));
    }
    std::vector<rules::Owed> owed = rules::owed_now(real);
    std::erase_if(owed, [&](const rules::Owed& each) { return !keys.contains(key_of(real.battle(), each)); });
    return owed;
}

/// Only the umpire alters a distance that the rules know, or the way that a move goes.
play::Adjustments adjustments_entered(const Page& page, const std::vector<play::ProposedMove>& moves) {
    play::Adjustments adjustments;
    for (const play::ProposedMove& move : moves) {
        const std::string& unit = move.pieces.front();
        const bool is_needed = move.has_distance && !move.distance;
        if (is_needed || page.view.is_umpire()) {
            adjustments[unit].distance = page.length_entered("distance-" + unit);
        }
        if (page.view.is_umpire()) {
            adjustments[unit].veer = page.number_entered("veer-" + unit, -180, 180).value_or(0);
        }
        if (is_needed && !adjustments[unit].distance) {
            throw Rejection(Status::BadRequest, Phones::tr("Type how far %1 go.").arg(page.name_of(unit)));
        }
    }
    return adjustments;
}

/// Says so if the rules stop a move short of the distance that was typed for it.
QString note_of_short_moves(const Page& page, const play::Proposal& made, const play::Adjustments& typed) {
    QStringList notes;
    for (const play::ProposedMove& move : made.moves) {
        const auto own = typed.find(move.pieces.front());
        if (own != typed.end() && own->second.distance && move.distance &&
            !within(*own->second.distance, *move.distance)) {
            notes << Phones::tr("The rules let %1 go only %2. To take them further, drag them and overrule.")
                         .arg(page.name_of(own->first), qs(play::tape_text(*move.distance, page.unit())));
        }
    }
    return notes.join('\n');
}

void add_move_card(Page& page, const play::ProposedMove& move, bool is_first) {
    const std::string& unit = move.pieces.front();
    const bool is_needed = move.has_distance && !move.distance;
    const QString far = move.distance ? qs(play::tape_text(*move.distance, page.unit())) : qs(symbol_of(page.unit()));
    Card& card = page.add_card("move-" + qs(unit), is_first ? "current" : "");
    Parts row{text(cards::move_heading(page.battle(), move, page.unit()), "strong")};
    if (move.has_distance) {
        row.push_back(is_needed || page.view.is_umpire() ? page.field("distance-" + unit, Phones::tr("Distance"), far)
                                                         : text(far, "end"));
    }
    card.add_row(row);
    if (move.is_compulsory && move.has_distance && page.view.is_umpire()) {
        card.add_row({text(Phones::tr("Degrees to veer right (minus for left)"), "quiet"),
                      page.field("veer-" + unit, Phones::tr("Degrees to veer"), "0").with("keys", "text")});
    }
    card.add_text(page.view.sentence(move.note), "quiet");
    card.add_text(is_needed ? page.view.text(play::lacking(move.blanks)) : QString(), "doubtful");
    page.scene.chosen.insert(page.scene.chosen.end(), move.pieces.begin(), move.pieces.end());
}

Press bringing_on(Page& page, const std::vector<rules::Owed>& owed, std::optional<Vec> near) {
    return [&page, owed, near](const Pressing& pressing) {
        return Wanted{
            Wanted::Kind::Answer, Phones::tr("Reinforcements"),
            play::propose_arrivals(pressing.real.game(), really_owed(page, owed, pressing.real), near).actions};
    };
}

} // namespace

void fill_moves(Page& page) {
    constexpr std::size_t most_moves = 60;
    const View& view = page.view;
    if (!view.is_umpire() &&
        (view.table.moves.contains(view.side) || (view.table.asks_before_moves && view.table.has_umpire()))) {
        page.add_card("waiting", "current")
            .add_text(view.table.moves.contains(view.side)
                          ? Phones::tr("Your moves are made together with the other side's, once it has answered.")
                          : Phones::tr("The umpire makes the moves."));
        return;
    }
    std::vector<rules::Owed> owed = view.asked.owed;
    owed.resize(std::min(owed.size(), most_moves));
    const play::Proposal proposal = play::propose_moves(view.game, owed);
    std::vector<play::ProposedMove> moves = proposal.moves;
    const auto known = std::ranges::stable_partition(
        moves, [](const play::ProposedMove& each) { return each.has_distance && !each.distance; });
    for (const play::ProposedMove& move : moves) {
        add_move_card(page, move, &move == moves.data());
    }
    if (view.is_umpire() || (proposal.actions.empty() && known.size() == moves.size())) {
        page.footer.push_back(page.answering("skip", Phones::tr("Skip"), play::skipping(page.battle(), owed)));
    }
    const auto make = [&page, owed, moves](const Pressing& pressing) {
        const play::Adjustments adjustments = adjustments_entered(page, moves);
        if (page.view.is_umpire()) {
            pressing.table.in_hand = {page.battle().id_of(owed.front().subject)};
            const play::Proposal made =
                play::propose_moves(pressing.real.game(), really_owed(page, owed, pressing.real), adjustments);
            return Wanted{Wanted::Kind::Answer, page.title, made.actions, note_of_short_moves(page, made, adjustments)};
        }
        std::map<std::string, double>& distances = pressing.table.moves[page.view.side];
        for (const auto& [unit, adjustment] : adjustments) {
            distances[unit] = *adjustment.distance;
        }
        return Wanted();
    };
    page.footer.push_back(page.button("move", Phones::tr("Move"), make).as("primary"));
}

void fill_arrivals(Page& page) {
    const std::vector<rules::Owed>& owed = page.view.asked.owed;
    const play::ArrivalProposal proposal = play::propose_arrivals(page.view.game, owed);
    for (std::size_t i = 0; i < proposal.arrivals.size(); ++i) {
        const play::ProposedArrival& arrival = proposal.arrivals[i];
        const QString id = qs(arrival.piece);
        Card& card = page.add_card("arrival-" + id, i == 0 ? "current" : "");
        card.add_text(page.name_of(arrival.piece) + ", " + page.view.text(arrival.way), "strong");
        card.add_text(page.view.text(arrival.where), arrival.at ? "quiet" : "doubtful");
        Parts chips{page.answering("wait-" + id, Phones::tr("Wait a turn"), {rules::skipping(page.battle(), owed[i])})};
        if (arrival.at) {
            chips.insert(chips.begin(), opening("place-" + id, Phones::tr("Choose the place"),
                                                {{"page", "arrival"}, {"id", arrival.piece}}));
        }
        card.add_chips(chips);
    }
    const bool any = std::ranges::any_of(proposal.arrivals, [](const auto& each) { return each.at.has_value(); });
    page.footer.push_back(
        page.button("bring-on", any ? Phones::tr("Bring them on") : Phones::tr("Go on"), bringing_on(page, owed, {}))
            .as("primary"));
}

void fill_arrival(Page& page) {
    const std::vector<rules::Owed> owed = page.view.asked.part_of(page.piece()).owed;
    if (owed.empty() || owed.front().kind != rules::Owed::Kind::Arrival) {
        throw Rejection(Status::NotFound, Phones::tr("They are not due to come on."));
    }
    const std::optional<double> x = page.number_entered("x", -limits::length, limits::length);
    const std::optional<double> y = page.number_entered("y", -limits::length, limits::length);
    const std::optional<Vec> near = x && y ? std::optional(Vec{*x, *y}) : std::nullopt;
    const play::ArrivalProposal proposal = play::propose_arrivals(page.view.game, owed, near);
    page.title = page.name_of(page.entry("id"));
    page.on_table = page.takes_taps = true;
    page.scene = {.chosen = {page.entry("id")}, .preview = proposal.after};
    Card& card = page.add_card("arrival", "current");
    card.add_text(Phones::tr("Tap where they should come on."), "strong");
    card.add_text(page.view.text(proposal.arrivals.front().where), "quiet");
    page.footer.push_back(
        page.button("bring-on", Phones::tr("Bring them on"), bringing_on(page, owed, near)).as("primary"));
}

} // namespace sandtable::server
