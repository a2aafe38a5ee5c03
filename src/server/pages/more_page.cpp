// The tab of preferences and links, asking to undo, and who plays.
#include "pages.hpp"
#include "sandtable/play/solo.hpp"
#include "sandtable/rules/scenario.hpp"

namespace sandtable::server {
namespace {

/// With no umpire, a step is undone once every side has asked.
Press asking_undo(const Page& page) {
    return [&page](const Pressing& pressing) {
        pressing.table.asking_undo.insert(page.view.side);
        const bool all_agree = std::ranges::all_of(play::peoples_sides(page.battle()), [&](const std::string& side) {
            return pressing.table.asking_undo.contains(side);
        });
        if (all_agree) {
            pressing.table.asking_undo.clear();
        }
        return Wanted{all_agree ? Wanted::Kind::Undo : Wanted::Kind::Nothing};
    };
}

void add_switch(Page& page, const Part& button, const QString& words, const QString& meaning) {
    Card& card = page.add_card("switch-" + words);
    card.add_row({button.with("text", "").with("label", words).as("tick"), text(words, "strong")});
    card.add_text(meaning, "quiet");
}

void add_umpires_switches(Page& page) {
    const auto add = [&](const QString& id, bool is_on, const std::function<void(TableState&, bool)>& set,
                         const QString& words, const QString& meaning) {
        const auto flip = [set, is_on](const Pressing& pressing) {
            set(pressing.table, !is_on);
            return Wanted();
        };
        add_switch(page, page.button(is_on ? "not-" + id : id, {}, flip).with("on", is_on).with("stays"), words,
                   meaning);
    };
    add(
        "ask-before-moves", page.view.table.asks_before_moves,
        [](TableState& table, bool on) { table.asks_before_moves = on; }, Phones::tr("Ask before moves"),
        Phones::tr("You see each move, and may adjust it, before it is made."));
    add(
        "go-on-alone", !page.view.table.has_umpire(), [](TableState& table, bool on) { table.umpire_leads = !on; },
        Phones::tr("Go on without me"), Phones::tr("A phase ends as soon as the sides are ready."));
}

void add_link(Page& page, const std::string& name, const QString& words, const QString& detail = {},
              Entries more = {}) {
    const QString id = qs(name + (more.contains("side") ? '-' + more.at("side") : ""));
    more["page"] = name;
    page.add_card(id).add_row({opening(id, words, more).as("listed").with("detail", detail)});
}

void add_umpires_links(Page& page) {
    page.add_heading(Phones::tr("What happened to"));
    add_link(page, "happenings", Phones::tr("The whole battle"));
    for (const Side& side : page.battle().sides) {
        add_link(page, "happenings", cards::isolated_name(side.label()), {}, {{"side", side.id}});
    }
}

Press giving_side(const Page& page, const std::string& side, const std::string& player) {
    return [&page, side, player](const Pressing& pressing) {
        const bool is_anothers = !page.view.is_umpire() && side != page.view.side;
        if (is_anothers && pressing.table.joined.contains(side) && !play::is_computers(page.battle(), side)) {
            throw Rejection(Status::Conflict,
                            Phones::tr("Somebody has joined as that side, so it is theirs to give up."));
        }
        Setting setting = pressing.real.battle();
        std::ranges::find(setting.sides, side, &Side::id)->player = player;
        return Wanted{Wanted::Kind::Perform, Phones::tr("Choose the Players"), {{act::SetUp{setting}}}};
    };
}

} // namespace

std::optional<Part> undo_button(Page& page) {
    if (page.view.is_umpire()) {
        return page.button("undo", Phones::tr("Undo"),
                           [](const Pressing& /*pressing*/) { return Wanted{Wanted::Kind::Undo}; });
    }
    if (page.view.table.has_umpire() || !page.view.acts_for(page.view.side)) {
        return std::nullopt;
    }
    const bool is_alone = play::peoples_sides(page.battle()).size() == 1;
    return page.button("undo", is_alone ? Phones::tr("Undo") : Phones::tr("Ask to undo the last step"),
                       asking_undo(page));
}

void add_undo_request(Page& page) {
    const View& view = page.view;
    if (view.table.asking_undo.empty() || view.is_umpire()) {
        return;
    }
    const auto refuse = [](const Pressing& pressing) {
        pressing.table.asking_undo.clear();
        return Wanted();
    };
    Card& card = page.add_card("undo-request", "current doubtful");
    if (view.table.asking_undo.contains(view.side)) {
        card.add_text(Phones::tr("You have asked to undo the last step. The other side must agree."));
        card.add_chips({page.button("refuse-undo", Phones::tr("Never mind"), refuse)});
    } else {
        card.add_text(Phones::tr("The other side asks to undo the last step."));
        card.add_text(page.battle().log->empty()
                          ? QString()
                          : Phones::tr("The log ends: %1").arg(view.text(page.battle().log->back().message)),
                      "quiet");
        card.add_chips({page.button("agree-undo", Phones::tr("Agree"), asking_undo(page)),
                        page.button("refuse-undo", Phones::tr("Refuse"), refuse)});
    }
}

void fill_more(Page& page) {
    const View& view = page.view;
    page.title = page.battle().name.empty() ? qs(page.ruleset().name) : cards::isolated_name(page.battle().name);
    if (page.battle().turn > 0) {
        add_score(page);
    }
    if (view.is_umpire()) {
        Parts chips = photograph_buttons();
        chips.push_back(page.button("redo", Phones::tr("Redo"),
                                    [](const Pressing& /*pressing*/) { return Wanted{Wanted::Kind::Redo}; }));
        page.add_card("tools", "bare").add_chips(chips);
    }
    add_switch(page, page.switching("roll-for-me", {}, &TableState::rolled_for), Phones::tr("Roll for me"),
               view.is_umpire() ? Phones::tr("Sandtable rolls everyone's dice, and draws the cards.")
                                : Phones::tr("Sandtable rolls your dice as they come up."));
    page.point.clear();
    if (view.is_umpire()) {
        add_umpires_switches(page);
    }
    add_link(page, "findings", Phones::tr("Findings"), qs(view.report().verdict()));
    add_link(page, "log", Phones::tr("The log"));
    add_link(page, "check", Phones::tr("Quick check"));
    add_link(page, "players", Phones::tr("Play the computer"));
    if (view.is_umpire() && page.battle().turn > 0) {
        add_umpires_links(page);
    }
    QStringList scenario;
    std::ranges::transform(rules::describe_scenario(page.ruleset(), page.battle()), std::back_inserter(scenario),
                           [&](const Message& each) { return view.text(each); });
    if (!scenario.isEmpty()) {
        page.add_heading(Phones::tr("The scenario"));
        page.add_card("scenario").add_text(scenario.join('\n'));
    }
}

void fill_players(Page& page) {
    const View& view = page.view;
    page.title = Phones::tr("Who plays");
    page.point.clear();
    const std::array players{std::pair("", Phones::tr("A person")), std::pair("novice", Phones::tr("The novice")),
                             std::pair("veteran", Phones::tr("The veteran"))};
    for (const Side& side : page.battle().sides) {
        const bool is_own = side.id == view.side;
        Parts chips;
        for (const auto& [player, words] : players) {
            // A side may take itself back, or find itself an opponent. It cannot take over another's.
            const bool may_choose =
                view.is_umpire() || (is_own ? *player == 0 : *player != 0 && !view.table.has_umpire());
            if (side.player == player) {
                chips.push_back(text("✓ " + words, "chip"));
            } else if (may_choose) {
                chips.push_back(page.button(qs(side.id) + '-' + player, words, giving_side(page, side.id, player)));
            }
        }
        Card& card = page.add_card("player-" + qs(side.id));
        card.add_row({page.dot(side.id), text(cards::isolated_name(side.label()), "strong")});
        card.add_chips(chips);
    }
    page.add_card("advice", "bare")
        .add_text(
            !view.is_umpire() && view.table.has_umpire()
                ? Phones::tr("The umpire gives sides to the computer.")
                : Phones::tr("The novice answers at once, and the veteran looks ahead. Either deploys its reserves, "
                             "rolls its own dice and keeps its secrets. You move its miniatures."),
            "quiet");
}

} // namespace sandtable::server
