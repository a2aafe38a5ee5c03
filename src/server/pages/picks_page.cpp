// The page for a choice that a rule puts, or for the next card of a deck.
#include "pages.hpp"
#include "sandtable/cards/headings.hpp"
#include "sandtable/play/answers.hpp"

namespace sandtable::server {
namespace {

void add_alternatives(Page& page, const rules::Owed& owed, const rules::Alternatives& all) {
    constexpr std::size_t most_listed = 200;
    const play::Choices around = owed.kind == rules::Owed::Kind::Choice
                                     ? play::pieces_around(page.view.position(), owed.subject, TestTarget::None)
                                     : play::Choices();
    for (const rules::Alternative& each : std::span(all).first(std::min(all.size(), most_listed))) {
        const QString id = "pick-" + qs(each.entry->id + '-' + each.piece);
        const std::optional<Subject> piece = page.battle().subject(each.piece);
        page.add_card(id, owed.kind == rules::Owed::Kind::Choice ? "needed" : "")
            .add_row({page.dot(piece ? page.battle().side_of(*piece) : ""),
                      page.answering(id, page.view.sentence(each.label), {rules::taking(page.battle(), owed, each)})
                          .as("listed")
                          .with("detail", cards::pick_detail(each, around, page.unit()))});
    }
}

/// The deck may hold the card of a piece that the holder cannot see, so the real one is drawn from.
Wanted drawing(const Page& page, rules::Owed owed, const Pressing& pressing) {
    owed.subject = *pressing.real.battle().subject(page.battle().id_of(owed.subject), owed.subject.holder);
    play::Reply reply = play::actions_for(pressing.real, {play::Decision::Kind::Draw, {}, {owed}}, {}, pressing.seed);
    if (!std::holds_alternative<Actions>(reply)) {
        throw Rejection(Status::Conflict, Phones::tr("No card can be drawn."));
    }
    return {Wanted::Kind::Answer, page.title, std::get<Actions>(std::move(reply))};
}

void add_passing(Page& page, const rules::Owed& owed) {
    const View& view = page.view;
    const Action skip = rules::skipping(page.battle(), owed);
    if (!owed.optional) {
        if (view.is_umpire()) {
            page.footer.push_back(page.answering("skip", Phones::tr("Skip"), {skip}));
        }
        return;
    }
    std::vector<rules::Owed> alike;
    for (const play::Decision& each :
         view.is_umpire() ? view.waiting : play::decisions_of(view.position(), view.side)) {
        std::ranges::copy_if(each.owed, std::back_inserter(alike), [&](const rules::Owed& other) {
            return other.optional && other.kind == owed.kind && other.id == owed.id;
        });
    }
    if (alike.size() > 1) {
        page.footer.push_back(page.answering("pass-all", Phones::tr("All %1 pass").arg(alike.size()),
                                             play::skipping(page.battle(), alike)));
    }
    page.footer.push_back(page.answering("pass", Phones::tr("Pass"), {skip}).as("primary"));
}

} // namespace

void fill_pick(Page& page) {
    const rules::Owed& owed = page.view.asked.owed.front();
    owed.kind == rules::Owed::Kind::Choice ? add_passing(page, owed) : add_rolling(page);
    add_pick(page, owed);
}

void add_pick(Page& page, const rules::Owed& owed) {
    const View& view = page.view;
    const rules::Alternatives all = rules::alternatives_of(view.position(), owed);
    page.scene.chosen = cards::pieces_acting(view.game);
    if (!page.scene.chosen.empty()) {
        Card& acting = page.add_card("acting");
        acting.add_text(Phones::tr("Acting now: %1").arg(page.name_of(page.scene.chosen.front())), "strong");
        acting.add_text(Phones::tr("Finish with them on the table before you go on."), "quiet");
    }
    Card& card = page.add_card("pick", "current");
    if (owed.subject != whole_battle) {
        page.scene.chosen.push_back(page.battle().id_of(owed.subject));
        card.add_row(
            {page.dot(page.battle().side_of(owed.subject)), text(cards::pick_heading(page.battle(), owed), "strong")});
    }
    card.add_text(view.text(owed.why), "quiet");
    if (owed.kind == rules::Owed::Kind::Choice) {
        add_alternatives(page, owed, all);
        return;
    }
    int count = 0;
    for (const rules::Alternative& each : all) {
        count += each.count;
    }
    // A deck that is everyone's is not for one side to name the cards of.
    const bool may_name = view.is_umpire() || owed.subject != whole_battle;
    card.add_text((may_name ? Phones::tr("%1 left. Tap the one that you have drawn, or let Sandtable draw.")
                            : Phones::tr("%1 left. Sandtable draws them."))
                      .arg(count));
    page.footer.push_back(page.button("draw", Phones::tr("Draw"),
                                      [&page, owed](const Pressing& pressing) { return drawing(page, owed, pressing); })
                              .as("primary"));
    if (may_name) {
        add_alternatives(page, owed, all);
    }
}

} // namespace sandtable::server
