// The page for tests: a card for each shot, fight or test, of which one is open.
#include "gui/sheet/pages.hpp"
#include "gui/sheet/test_line.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/cards/tests.hpp"
#include "sandtable/play/answers.hpp"

namespace sandtable::gui {
namespace {

using OwedTests = std::vector<rules::Owed>;

struct OpenTest {
    std::string key;
    std::string target;
    play::Throw thrown;
    QLineEdit* field = nullptr;
};

/// Takes the tests in order, each on the table that the last leaves.
void take_tests(TurnSheet& sheet, Editor& editor, const play::Decision& decision, const play::Answer& answer) {
    const play::Reply reply = play::actions_for(editor.position(), decision, answer, editor.document().seed());
    const rules::Owed& first = decision.owed.front();
    Actions actions;
    if (const auto* accepted = std::get_if<Actions>(&reply)) {
        actions = *accepted;
    } else { // The editor explains the refusal, and lets the umpire overrule it.
        for (const auto& [place, given] : answer.tests) {
            const rules::Owed& owed = decision.owed[place];
            actions.push_back({act::Test{editor.battle().id_of(owed.subject), *given.roll, owed.id,
                                         given.target.empty() ? owed.target : given.target}});
        }
    }
    sheet.keep_in_hand({editor.battle().id_of(first.subject), first.id});
    sheet.answer(editor.text(decision.title), actions);
}

/// Enter takes the field that has the keyboard, and goes to the next. After the last it takes the whole card.
void enter_tests(TurnSheet& sheet, Editor& editor, const play::Decision& card, const std::vector<OpenTest>& tests) {
    const auto is_open = [&](const OpenTest& each) { return !sheet.entry(each.key).entered; };
    auto now = std::ranges::find_if(tests, [](const OpenTest& each) { return each.field->hasFocus(); });
    now = now == tests.end() ? std::ranges::find_if(tests, is_open) : now;
    if (now != tests.end()) {
        if (!roll_typed(editor, now->thrown, *now->field)) {
            return;
        }
        sheet.entry(now->key).typed = now->field->text();
        sheet.entry(now->key).entered = true;
        now->field->setPlaceholderText(TurnSheet::tr("rolled"));
    }
    play::Answer answer;
    for (const OpenTest& test : tests) {
        if (is_open(test) && test.field->text().isEmpty()) {
            test.field->setFocus();
            return;
        }
        const std::optional<act::Roll> roll = roll_typed(editor, test.thrown, *test.field);
        if (!roll) {
            return;
        }
        answer.tests.try_emplace(answer.tests.size(), roll, test.target);
    }
    take_tests(sheet, editor, card, answer);
}

/// A button for each result, which gives it to all who owe the decision. Their names begin with `prefix`.
QList<QWidget*> outcome_buttons(SheetPage& page, const play::Decision& decision, const QString& prefix) {
    QList<QWidget*> buttons;
    for (const TestResult& result : page.editor.ruleset().tests.find(decision.owed.front().id)->results) {
        const auto give = [&sheet = page.sheet, &editor = page.editor, decision, id = result.id] {
            play::Answer answer;
            for (std::size_t i = 0; i < decision.owed.size(); ++i) {
                answer.tests[i].roll = act::Roll{.outcome = id};
            }
            take_tests(sheet, editor, decision, answer);
        };
        buttons << button(prefix + qs(result.id), title_of(result.name), give, Look::Chip);
    }
    return buttons;
}

/// Answers whether only the book can tell its outcome.
bool add_open_card(SheetPage& page, const play::Decision& decision, const OwedTests& owed_here) {
    const Editor& editor = page.editor;
    const play::Position position = editor.position();
    const Test& rule = *editor.ruleset().tests.find(owed_here.front().id);
    Card& card = page.add_card(Look::CurrentCard);
    card.add_text(rule.each_target
                      ? cards::fight_title(editor.battle(), cards::pieces_on_card(editor.game(), owed_here))
                      : QString(),
                  Look::Strong);
    card.add_text(editor.text(owed_here.front().why), Look::Quiet);
    std::vector<OpenTest> tests;
    Blanks blanks;
    Blanks stand_ins;
    for (const rules::Owed& owed : owed_here) {
        const std::string& id = editor.battle().id_of(owed.subject);
        const std::string key = id + '-' + owed.id + '-' + owed.target;
        const CardEntry& entry = page.sheet.entry(key);
        const act::Test test{id, entry.roll, owed.id, editor.battle().piece(entry.target) ? entry.target : owed.target};
        const play::Throw thrown(position, test);
        if (rule.target != TestTarget::None && (!rule.each_target || owed_here.size() > 2)) {
            const bool is_fixed = rule.each_target || thrown.sheet().place > 0;
            play::Choices targets = is_fixed ? play::Choices() : play::test_targets(position, owed.subject, rule);
            std::erase_if(targets, [](const play::Choice& each) { return !each.legal(); });
            card.add_chips({target_button(page, key, targets, test.target)});
        }
        OpenTest& open = tests.emplace_back(key, test.target, thrown);
        open.field = add_test_line(page, card, key, test, open.thrown);
        page.entry = page.entry || entry.entered ? page.entry : open.field;
        if (open.thrown.sheet().needs_dice) {
            std::ranges::copy(open.thrown.sheet().blanks, std::back_inserter(blanks));
            std::ranges::copy(stand_ins_of_test(editor, test), std::back_inserter(stand_ins));
        }
        page.place.push_back(id);
        page.place.push_back(rule.target == TestTarget::None ? id : test.target);
    }
    const play::Throw& first = tests.front().thrown;
    if (!first.can_roll() && !rule.results.empty() && decision.owed.size() > 1) {
        card.add_chips(QList<QWidget*>{short_label(TurnSheet::tr("All %1:").arg(decision.owed.size()), Look::Quiet)} +
                       outcome_buttons(page, decision, "rest-"));
    }
    add_blanks(page, card, blanks, stand_ins);

    page.hint =
        !first.sheet().needs_dice
            ? TurnSheet::tr("No dice are needed. Press Enter, or click another in the list if it acts first.")
        : first.can_roll()
            ? TurnSheet::tr("Type what the players say and press Enter. With nothing typed, Sandtable rolls.")
            : TurnSheet::tr("Roll as your book says. Type what it gives, or the start of a result, and press Enter.");
    play::Decision part = decision;
    part.owed = owed_here;
    page.enter_text = TurnSheet::tr("Next");
    page.enter = [&sheet = page.sheet, &editor = page.editor, part, tests] { enter_tests(sheet, editor, part, tests); };
    // Skip comes first, so that it never takes the place of a button that has just been clicked.
    page.footer.addWidget(button("skip", TurnSheet::tr("Skip"),
                                 [&sheet = page.sheet, skips = play::skipping(editor.battle(), owed_here)] {
                                     sheet.answer(TurnSheet::tr("Skip"), skips);
                                 }));
    if (first.can_roll()) {
        page.footer.addWidget(button(
            "roll-rest", first.sheet().needs_dice ? TurnSheet::tr("Roll the rest") : TurnSheet::tr("All the rest"),
            [&sheet = page.sheet, step = page.title] { sheet.answer(step, {}, true); }));
        page.footer.addWidget(command_button(page.window.commands().roll_for_me, TurnSheet::tr("Roll for me")));
    }
    return !first.sheet().problem.empty();
}

} // namespace

void fill_tests(SheetPage& page, const play::Decision& decision) {
    constexpr std::size_t most_tests = 100;
    const Editor& editor = page.editor;
    play::Decision listed = decision;
    listed.owed.resize(std::min(listed.owed.size(), most_tests));
    const std::vector<OwedTests> cards = play::tests_by_card(editor.position(), listed);
    const auto in_hand = std::ranges::find_if(cards, [&](const OwedTests& card) {
        return std::ranges::any_of(card, [&](const rules::Owed& each) {
            return editor.battle().id_of(each.subject) == page.sheet.in_hand().piece;
        });
    });
    const OwedTests& open = in_hand == cards.end() ? cards.front() : *in_hand;
    page.title = editor.text(decision.title);
    const bool by_outcome = add_open_card(page, decision, open);
    for (const OwedTests& card : cards) {
        if (&card == &open) {
            continue;
        }
        const std::string& taker = editor.battle().id_of(card.front().subject);
        const auto [who, at_whom] = cards::waiting_card(editor.game(), card);
        Card& waiting = add_waiting(page, who, at_whom, {taker, card.front().id});
        if (by_outcome && card.size() == 1) {
            listed.owed = card;
            waiting.add_chips(outcome_buttons(page, listed, "result-" + qs(taker) + '-'));
        }
    }
}

} // namespace sandtable::gui
