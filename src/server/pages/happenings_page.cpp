// The pages for what nothing calls for: losses, events, and tests that are taken unasked.
#include "pages.hpp"
#include "sandtable/cards/headings.hpp"
#include "sandtable/play/free_phases.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/measuring.hpp"

namespace sandtable::server {
namespace {

void require_umpire(const Page& page) {
    if (!page.view.is_umpire()) {
        throw Rejection(Status::Forbidden, Phones::tr("That is for the umpire."));
    }
}

/// The piece that is entered as `id`, or else the `side`, or else the whole battle.
Subject subject_entered(const Page& page) {
    if (!page.entry("id").empty()) {
        return page.piece();
    }
    return page.battle().side(page.entry("side")) ? *page.battle().subject(page.entry("side"), Holder::Side)
                                                  : whole_battle;
}

void begin_page_about(Page& page, Subject subject, const QString& what) {
    page.title = Phones::tr("%1: %2").arg(cards::isolated_name(page.battle().name_of(subject)), what);
    page.on_table = page.battle().piece_at(subject) != nullptr;
    page.scene.chosen = {page.battle().id_of(subject)};
}

/// Has the card say what some actions would do, and a button do them.
void offer_actions(Page& page, Card& card, const QString& verb, const std::function<Actions()>& propose) {
    Actions actions;
    try {
        actions = propose();
    } catch (const Rejection& unreadable) {
        card.add_text(unreadable.text(), "doubtful");
        return;
    }
    const Outcome outcome = rules::apply_all(page.ruleset(), page.battle(), actions);
    if (const auto* refusal = std::get_if<Refusal>(&outcome)) {
        card.add_text(cards::with_rule(page.view.sentence(refusal->message), refusal->citation), "bad");
    } else {
        QStringList lines;
        std::ranges::transform(std::get<Applied>(outcome).log, std::back_inserter(lines),
                               [&](const LogEntry& entry) { return page.view.text(entry.message); });
        card.add_text(lines.join('\n'), "quiet");
    }
    page.footer.push_back(page.answering("apply", verb, actions).as("primary"));
}

/// A chip for each of the circumstances that matter. Answers those that are so.
Ids add_circumstances(Page& page, Card& card, Subject subject, const Ids& that_matter) {
    const Ids shown = subject.holder == Holder::Unit
                          ? rules::circumstances_shown(page.ruleset(), page.battle(), page.view.report(), subject.index)
                          : Ids();
    Ids with;
    Parts chips;
    for (const std::string& id : that_matter) {
        const bool is_switched = !page.entry("with-" + id).empty();
        const bool is_so = has(shown, id) != is_switched;
        if (is_so) {
            with.push_back(id);
        }
        chips.push_back(setting("with-" + qs(id), (is_so ? "✓ " : "") + qs(page.ruleset().circumstance_name(id)),
                                {{"with-" + id, is_switched ? "" : "on"}})
                            .as("chip")
                            .with("on", is_so));
    }
    card.add_chips(chips);
    return with;
}

/// Adds a list to choose from. Answers the place of what is chosen.
int add_list(Page& page, Card& card, const std::string& name, const QString& label, const QStringList& words) {
    std::vector<planning::quick::Option> options;
    for (const QString& each : words) {
        options.push_back({std::to_string(options.size()), each.toStdString()});
    }
    const int chosen = std::clamp(qs(page.entry(name)).toInt(), 0, static_cast<int>(words.size()) - 1);
    card.add_row({text(label, "quiet short"), page.select(name, label, options, std::to_string(chosen))});
    return chosen;
}

void add_free_throw(Page& page, Card& card, const act::Test& test, const Ids& with,
                    const std::function<Action(const act::Roll&)>& make) {
    const ThrowLine line(page, "free", test, with);
    line.add_to(card, true, "roll");
    const auto take = [&page, line, test, with, make](const Pressing& pressing) {
        const act::Roll rolled{.dice = play::throw_for(pressing.seed, pressing.real, test, with)};
        return Wanted{Wanted::Kind::Answer, page.title, {make(line.roll(pressing, test.target).value_or(rolled))}};
    };
    page.footer.push_back(
        page.button("roll", Phones::tr("Roll"), take).as("primary").with("if_typed", Phones::tr("Enter")));
}

void fill_reform(Page& page, Subject subject) {
    const std::string id = page.battle().id_of(subject);
    const std::optional<ReformRules>& reform = page.ruleset().reform;
    begin_page_about(page, subject, Phones::tr("Reform"));
    Card& card = page.add_card("reform", "current");
    const Ids with = add_circumstances(page, card, subject, reform ? reform->circumstances : Ids());
    if (!reform || !reform->pass) {
        offer_actions(page, card, Phones::tr("Reform"), [&] { return Actions{{act::Reform{.id = id, .with = with}}}; });
        return;
    }
    card.add_text(Phones::tr("They reform on a total of %1 or more.").arg(*reform->pass));
    add_free_throw(page, card, {id, {}, reform->test}, with,
                   [id, with](const act::Roll& roll) { return Action{act::Reform{id, roll, with}}; });
}

} // namespace

bool may_take_unasked(const View& view, Subject piece, const Test& test) {
    const Battle& battle = view.game.battle;
    if (piece.holder != Holder::Unit || !is_attack(test) || !view.acts_for(battle.side_of(piece))) {
        return false;
    }
    const Phase* phase = play::present_phase(view.game);
    const bool is_time =
        phase ? has(phase->allows, test.id) && play::is_free_to_act(view.game, *battle.units[piece.index])
              : battle.state() == BattleState::FreePlay;
    return is_time && std::ranges::any_of(play::test_targets(view.position(), piece, test), &play::Choice::legal);
}

bool may_reform(const View& view, Subject piece) {
    const Battle& battle = view.game.battle;
    return piece.holder == Holder::Unit && battle.turn > 0 && !battle.victory && view.acts_for(battle.side_of(piece)) &&
           !rules::why_not_reform(*view.game.ruleset, battle, view.report(), piece.index);
}

void fill_free_test(Page& page) {
    const Subject subject = subject_entered(page);
    const Test* test = page.ruleset().tests.find(page.entry("test"));
    if (page.entry("test").empty() && may_reform(page.view, subject)) {
        fill_reform(page, subject);
        return;
    }
    if (!test || test->of != subject.holder ||
        !(page.view.is_umpire() || may_take_unasked(page.view, subject, *test))) {
        throw Rejection(Status::NotFound, Phones::tr("That test cannot be taken now."));
    }
    begin_page_about(page, subject, cards::title_of(test->name));
    Card& card = page.add_card("test", "current");
    act::Test taken{page.battle().id_of(subject), {}, test->id};
    if (test->target != TestTarget::None) {
        play::Choices targets = play::test_targets(page.view.position(), subject, *test);
        std::erase_if(targets, [&](const play::Choice& each) { return !each.legal() && !page.view.is_umpire(); });
        taken.target = add_target(page, card, "target", targets, {});
        if (taken.target.empty()) {
            card.add_text(Phones::tr("There is nobody to take it against."));
            return;
        }
    }
    add_free_throw(page, card, taken, {}, [taken](const act::Roll& roll) {
        return Action{act::Test{taken.id, roll, taken.test, taken.target}};
    });
}

void fill_happenings(Page& page) {
    require_umpire(page);
    const Subject subject = subject_entered(page);
    begin_page_about(page, subject, Phones::tr("What happened?"));
    const auto [events, moves, tests, picks] = cards::happenings_of(page.ruleset(), page.view.report(), subject);
    Card& card = page.add_card("happenings");
    const auto add = [&](const QString& heading, const std::vector<const Entry*>& entries, const std::string& kind) {
        Parts chips;
        for (const Entry* entry : entries) {
            chips.push_back(
                opening(qs(kind + '-' + entry->id), cards::title_of(entry->name),
                        {{"page", kind}, {kind, entry->id}, {"id", page.entry("id")}, {"side", page.entry("side")}}));
        }
        card.add_text(chips.empty() ? QString() : heading, "section");
        card.add_chips(chips);
    };
    add(Phones::tr("Events"), events, "event");
    add(Phones::tr("Compulsory moves"), moves, "event");
    add(Phones::tr("Tests"), tests, "test");
    add(Phones::tr("Choices and cards"), picks, "pick");
}

void fill_free_pick(Page& page) {
    require_umpire(page);
    const Subject subject = subject_entered(page);
    const ChoiceRule* choice = page.ruleset().choices.find(page.entry("pick"));
    const bool is_choice = choice && choice->of == subject.holder;
    if (!is_choice && !page.ruleset().decks.find(page.entry("pick"))) {
        throw Rejection(Status::NotFound, Phones::tr("There is no such choice or deck."));
    }
    const rules::Owed owed{subject, is_choice ? rules::Owed::Kind::Choice : rules::Owed::Kind::Draw,
                           page.entry("pick")};
    page.title = cards::title_of(rules::name_of_owed(page.ruleset(), owed));
    add_pick(page, owed);
}

void fill_event(Page& page) {
    require_umpire(page);
    const Subject subject = subject_entered(page);
    const std::string& id = page.battle().id_of(subject);
    const std::optional<Pose> at =
        subject.holder == Holder::Unit ? page.view.report().units[subject.index].at : std::nullopt;
    const Event* event = page.ruleset().events.find(page.entry("event"));
    const CompulsoryMove* move = at ? page.ruleset().compulsory_moves.find(page.entry("event")) : nullptr;
    if (!event && !move) {
        throw Rejection(Status::NotFound, Phones::tr("That cannot happen to them."));
    }
    begin_page_about(page, subject, cards::title_of(event ? event->name : move->name));
    Card& card = page.add_card("event", "current");
    const Ids with = add_circumstances(page, card, subject, event ? event->circumstances : Ids());
    std::string target;
    int way = 0;
    if (move) {
        card.add_row({text(Phones::tr("How far"), "quiet"),
                      page.field("distance", Phones::tr("How far"), qs(symbol_of(page.unit()))).with("live")});
        way = add_list(page, card, "way", Phones::tr("Which way"),
                       {Phones::tr("Straight back"), Phones::tr("To its left"), Phones::tr("Straight ahead"),
                        Phones::tr("To its right")});
    } else if (play::may_have_target(page.ruleset(), *event)) {
        play::Choices targets = play::pieces_around(page.view.position(), subject, TestTarget::None);
        targets.insert(targets.begin(), play::Choice());
        target = add_target(page, card, "target", targets, {});
    }
    offer_actions(page, card, Phones::tr("Apply"), [&] {
        if (const std::optional<double> distance = move ? page.length_entered("distance") : std::nullopt) {
            return Actions{{act::Move{{id}, ahead_of(at->facing + 180 + 90 * way) * *distance, move->id}}};
        }
        if (!event) {
            throw Rejection(Status::BadRequest, Phones::tr("Type how far they go."));
        }
        return Actions{{act::RaiseEvent{id, event->id, with, target}}};
    });
}

void fill_losses(Page& page) {
    require_umpire(page);
    const Subject subject = page.piece();
    const std::string& id = page.battle().id_of(subject);
    begin_page_about(page, subject, Phones::tr("Losses"));
    Card& card = page.add_card("losses", "current");
    if (subject.holder != Holder::Unit) {
        offer_actions(page, card, Phones::tr("Kill"), [&] { return Actions{{act::Lose{id}}}; });
        return;
    }
    const UnitReport& laid = page.view.report().units[subject.index];
    const int left = laid.measurements.count;
    const int crew = static_cast<int>(std::ranges::count(laid.stands, Role::Crew, &Stand::role));
    card.add_row({text(Phones::tr("Lost, of the %1 left").arg(left)),
                  page.field("count", Phones::tr("Lost"), "1").with("keys", "numeric").with("live")});
    const QStringList ends{Phones::tr("The rear"), Phones::tr("The left end"), Phones::tr("The right end")};
    const int from =
        add_list(page, card, "from", Phones::tr("From"), crew > 0 ? ends + QStringList{Phones::tr("The crews")} : ends);
    offer_actions(page, card, Phones::tr("Remove"), [&] {
        const bool of_crew = from == ends.size();
        const double count = page.number_entered("count", 1, std::max({1, left, crew})).value_or(1);
        return Actions{
            {act::Lose{id, static_cast<int>(count), static_cast<act::LossFrom>(of_crew ? 0 : from), of_crew}}};
    });
}

} // namespace sandtable::server
