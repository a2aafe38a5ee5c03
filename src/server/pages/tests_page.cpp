// The page for tests: a card for each shot, fight or test, of which one is open.
#include "pages.hpp"
#include "sandtable/cards/tests.hpp"
#include "sandtable/play/answers.hpp"
#include "sandtable/play/asking.hpp"
#include "sandtable/play/free_phases.hpp"
#include "sandtable/play/to_do.hpp"

namespace sandtable::server {
namespace {

using OwedTests = std::vector<rules::Owed>;

bool is_holders_throw(const View& view, const rules::Owed& owed) {
    return view.is_umpire() || is_same_owed(owed, view.asked.owed.front()) ||
           (owed.subject != whole_battle && play::side_to_throw(view.position(), owed) == view.side);
}

/// A test on the open card that the holder throws for.
struct OwnTest {
    std::string taker;
    rules::Owed owed;
    std::string other_target; ///< Empty for the one that it is owed against.
    ThrowLine line;
};

Wanted taking_tests(const Page& page, const std::vector<OwnTest>& tests, const std::string& outcome,
                    const Pressing& pressing) {
    play::Decision real{play::Decision::Kind::Tests};
    play::Answer answer;
    Wanted wanted{Wanted::Kind::Answer, page.title};
    for (const OwnTest& test : tests) {
        const std::optional<rules::Owed> owed = play::still_owed(test.taker, test.owed, pressing.real);
        if (!owed) {
            throw Rejection(Status::Conflict, Phones::tr("That test is no longer owed."));
        }
        const std::string& target = test.other_target.empty() ? owed->target : test.other_target;
        const std::optional<act::Roll> roll =
            outcome.empty() ? test.line.roll(pressing, target) : act::Roll{.outcome = outcome};
        answer.tests[real.owed.size()] = {roll, target};
        real.owed.push_back(*owed);
        act::Test taken{test.taker, {}, owed->id, target};
        taken.roll = roll ? *roll : act::Roll{.dice = play::throw_for(pressing.seed, pressing.real, taken)};
        wanted.actions.push_back({taken});
    }
    // Each is taken on the table that the last leaves. If the rules refuse, they are tried as they stand, to learn why.
    if (play::Reply reply = play::actions_for(pressing.real, real, answer, pressing.seed);
        std::holds_alternative<Actions>(reply)) {
        wanted.actions = std::get<Actions>(std::move(reply));
    }
    pressing.table.in_hand = {tests.front().taker, tests.front().owed.id};
    return wanted;
}

std::vector<OwnTest> add_test_lines(Page& page, Card& card, const OwedTests& owed_here) {
    const View& view = page.view;
    const Test& rule = *page.ruleset().tests.find(owed_here.front().id);
    std::vector<OwnTest> own;
    for (const rules::Owed& owed : owed_here) {
        const std::string& id = page.battle().id_of(owed.subject);
        const std::string key = id + '-' + owed.target;
        // A side throws one at a time, in its turn. The umpire takes a whole fight at once.
        const bool is_open = is_holders_throw(view, owed) && (view.is_umpire() || own.empty());
        std::string target = owed.target;
        if (rule.target != TestTarget::None && (!rule.each_target || owed_here.size() > 2)) {
            const bool is_fixed =
                !is_open || rule.each_target || play::test_card(view.position(), owed).sheet.place > 0;
            play::Choices targets =
                is_fixed ? play::Choices() : play::test_targets(view.position(), owed.subject, rule);
            std::erase_if(targets, [](const play::Choice& each) { return !each.legal(); });
            target = add_target(page, card, "target-" + key, targets, owed.target);
        }
        const ThrowLine line(page, key, {id, {}, owed.id, target});
        line.add_to(card, is_open, "roll");
        if (const Unit* hit = line.thrown().unit_it_may_narrow(); hit && view.acts_for(hit->side)) {
            add_loss_end(page, card, *hit);
        }
        if (is_open) {
            own.push_back({id, owed, target == owed.target ? "" : target, line});
        }
        page.scene.chosen.insert(page.scene.chosen.end(), {id, rule.target == TestTarget::None ? id : target});
    }
    return own;
}

void add_open_card(Page& page, const OwedTests& owed_here) {
    const View& view = page.view;
    const Test& rule = *page.ruleset().tests.find(owed_here.front().id);
    Card& card = page.add_card("test", "current");
    card.add_text(rule.each_target ? cards::fight_title(page.battle(), cards::pieces_on_card(view.game, owed_here))
                                   : QString(),
                  "strong");
    card.add_text(view.text(owed_here.front().why), "quiet");
    const std::vector<OwnTest> own = add_test_lines(page, card, owed_here);
    const play::Throw& first = own.front().line.thrown();
    const auto taking = [&page](const std::vector<OwnTest>& tests, const std::string& outcome) {
        return
            [&page, tests, outcome](const Pressing& pressing) { return taking_tests(page, tests, outcome, pressing); };
    };
    Parts outcomes;
    for (const TestResult& result : rule.results) {
        if (!first.can_roll()) {
            outcomes.push_back(
                page.button("result-" + qs(result.id), cards::title_of(result.name), taking({own.front()}, result.id)));
        }
    }
    card.add_chips(outcomes);
    // A side may hold its fire, but only the umpire lets anyone off a test.
    const bool is_own_shot = is_attack(rule) && !rule.each_target && view.owns(own.front().taker);
    if (view.is_umpire() || is_own_shot || own.front().owed.optional) {
        page.footer.push_back(
            page.answering("skip", Phones::tr("Skip"),
                           play::skipping(page.battle(), view.is_umpire() ? owed_here : OwedTests{own.front().owed})));
    }
    if (first.can_roll()) {
        add_rolling(page);
    }
    const bool rolls = first.can_roll() && first.sheet().needs_dice;
    page.footer.push_back(page.button("roll", rolls ? Phones::tr("Roll") : Phones::tr("Next"), taking(own, {}))
                              .as("primary")
                              .with("if_typed", Phones::tr("Enter")));
}

} // namespace

void add_loss_end(Page& page, Card& card, const Unit& unit) {
    if (page.entry("ends").empty()) {
        card.add_chips({setting(
            "ends",
            Phones::tr("%1: take the losses %2").arg(page.name_of(unit.id), cards::loss_end_name(unit.loses_from)),
            {{"ends", "on"}})});
        return;
    }
    Parts chips;
    for (const std::optional<RankPlace>& end : cards::loss_ends) {
        const auto choose = [id = unit.id, end](const Pressing& pressing) {
            return Wanted{Wanted::Kind::Perform,
                          Phones::tr("Choose the End for Losses"),
                          {cards::choosing_loss_end(*pressing.real.battle().unit(id), end)}};
        };
        chips.push_back(
            page.button(QString("end-%1-%2").arg(qs(unit.id)).arg(chips.size()), cards::loss_end_name(end), choose)
                .with("on", end == unit.loses_from)
                .with("stays"));
    }
    card.add_chips(chips);
}

std::string add_target(Page& page, Card& card, const std::string& name, play::Choices targets,
                       const std::string& usual) {
    constexpr std::size_t most_targets = 20;
    std::ranges::stable_partition(targets, &play::Choice::legal);
    targets.resize(std::min(targets.size(), most_targets));
    const bool is_offered = std::ranges::count(targets, page.entry(name), &play::Choice::id) > 0;
    std::string target = is_offered ? page.entry(name) : usual.empty() && !targets.empty() ? targets.front().id : usual;
    std::vector<planning::quick::Option> options;
    for (const play::Choice& each : targets) {
        const QString who = each.id.empty() ? Phones::tr("Nobody") : page.name_of(each.id);
        const QString range = each.distance ? " · " + qs(play::tape_text(*each.distance, page.unit())) : QString();
        options.push_back({each.id, QString((each.legal() ? "" : "✗ ") + who + range).toStdString()});
    }
    if (options.size() > 1) {
        card.add_row({text(Phones::tr("At"), "quiet short"), page.select(name, Phones::tr("Target"), options, target)});
    } else {
        card.add_text(target.empty() ? QString() : Phones::tr("at %1").arg(page.name_of(target)), "quiet");
    }
    return target;
}

void fill_tests(Page& page) {
    constexpr std::size_t most_tests = 100;
    const View& view = page.view;
    play::Decision listed = view.asked;
    listed.owed.resize(std::min(listed.owed.size(), most_tests));
    const std::vector<OwedTests> all = play::tests_by_card(view.position(), listed);
    const auto is_holders = [&](const OwedTests& card) {
        return std::ranges::any_of(card, [&](const rules::Owed& each) { return is_holders_throw(view, each); });
    };
    std::size_t open = qs(page.entry("card")).toUInt();
    open = open < all.size() && is_holders(all[open]) ? open : 0;
    add_open_card(page, all[open]);
    for (std::size_t i = 0; i < all.size(); ++i) {
        const auto [who, at_whom] = cards::waiting_card(view.game, all[i]);
        const QString id = "card-" + QString::number(i);
        if (i != open && is_holders(all[i])) {
            page.add_card(id).add_row(
                {setting(id, who, {{"card", std::to_string(i)}}).as("listed").with("detail", at_whom)});
        }
    }
}

} // namespace sandtable::server
