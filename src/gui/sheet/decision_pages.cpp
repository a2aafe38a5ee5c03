// Which page a decision gets, and the pages for going on and for the end.
#include "gui/scenario/arrivals_page.hpp"
#include "gui/sheet/pages.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/solo/computer_pages.hpp"
#include "gui/solo/opponent.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/cards/headings.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/headings.hpp"
#include "sandtable/play/passing.hpp"
#include "sandtable/play/solo.hpp"
#include "sandtable/rules/scenario.hpp"
#include "sandtable/rules/score.hpp"

#include <set>

namespace sandtable::gui {
namespace {

constexpr qsizetype most_sheet_lines = 10;

QString first_lines(QStringList lines) {
    if (const qsizetype more = lines.size() - most_sheet_lines; more > 0) {
        lines.resize(most_sheet_lines);
        lines << TurnSheet::tr("and %1 more").arg(more);
    }
    return lines.join('\n');
}

/// The states of the whole battle, such as the weather, and of a side that is asked to choose.
void add_states(SheetPage& page, const play::Decision& decision) {
    const Battle& battle = page.editor.battle();
    std::vector<Subject> subjects{whole_battle};
    if (decision.kind == play::Decision::Kind::Choice) {
        subjects.push_back(*battle.subject(decision.sides.front(), Holder::Side));
    }
    for (const Subject subject : subjects) {
        if (const QString states = cards::states_line(page.editor.game(), subject); !states.isEmpty()) {
            QLabel* line = label(states, Look::Quiet);
            line->setObjectName("states-" + qs(battle.id_of(subject)));
            page.column.addWidget(line);
        }
    }
}

void fill_going_on(SheetPage& page, const play::Decision& decision) {
    const Editor& editor = page.editor;
    MenuActions& commands = page.window.commands();
    const BattleState state = editor.battle().state();
    if (const Actions actions =
            state == BattleState::Sequence ? play::going_on(page.editor.document().game()) : Actions();
        !actions.empty() && !page.sheet.awaited && !page.sheet.warnings_before(actions).isEmpty()) {
        fill_warnings(page, editor.text(decision.title), actions);
        return;
    }
    const Message phase = play::phase_heading(editor.game());
    page.title = editor.text(phase.empty() ? play::turn_heading(editor.battle().turn) : phase);
    page.enter_text = editor.text(decision.title);
    page.enter = [&sheet = page.sheet, step = page.enter_text] {
        sheet.go_on(step, [](const Game& game) { return play::going_on(game); });
    };
    Card& card = page.add_card(Look::CurrentCard);
    if (state == BattleState::Deployment) {
        card.add_text(TurnSheet::tr("Start when both armies stand where they should. In free play there are no phases, "
                                    "and you say what happens."));
        card.add_chips({command_button(commands.start_free_play, TurnSheet::tr("Start in free play"))});
        return;
    }
    const bool open = state == BattleState::FreePlay || play::waits_for_players(editor.position());
    card.add_text(open ? TurnSheet::tr("Nothing is owed. Drag anything else that may move, or go on.")
                       : TurnSheet::tr("Nothing more is owed."));
    QList<QWidget*> offered;
    for (MenuAction* command :
         {&commands.what_happened, &commands.charge, &commands.losses, &commands.reform, &commands.give_order}) {
        if (command->isVisible() && (state == BattleState::FreePlay || !editor.selection().empty())) {
            offered << command_button(*command);
        }
    }
    card.add_chips(offered);
    page.footer.addWidget(state == BattleState::FreePlay
                              ? command_button(commands.end_movement, TurnSheet::tr("End movement"))
                              : command_button(commands.roll_for_me, TurnSheet::tr("Roll for me")));
    page.has_turn_lists = true;
}

void fill_result(SheetPage& page, const play::Decision& decision) {
    const Battle& battle = page.editor.battle();
    page.title = TurnSheet::tr("The battle is over");
    Card& card = page.add_card(Look::CurrentCard);
    card.add_text(page.editor.text(decision.title), Look::Title);
    const rules::Score whole = rules::score_of(page.editor.position());
    for (const rules::SideScore& score : whole.sides) {
        const Side& side = battle.sides[score.side];
        card.add_row(
            {colour_dot(render::side_colour(battle, side.id)), label(isolated_name(side.label()), Look::Strong),
             short_label(TurnSheet::tr("%1 of %2 units stand").arg(score.standing).arg(score.units), Look::Plain)},
            1);
        if (whole.by_scenario) {
            card.add_text(page.editor.text(rules::describe_points(score)), Look::Quiet);
        }
    }
    page.footer.addWidget(command_button(page.window.commands().free_play, TurnSheet::tr("Play on")));
    page.enter_text = TurnSheet::tr("Review the battle");
    page.enter = [&window = page.window] { window.set_mode(Mode::Review); };
}

/// The other tests that are owed, the others who are to choose, and the units that may be the next to act.
void add_what_waits(SheetPage& page, const play::Decision& now) {
    using Kind = play::Decision::Kind;
    constexpr std::size_t most_listed = 40;
    const Battle& battle = page.editor.battle();
    std::set<Subject> listed{now.owed.front().subject};
    for (const play::Decision& later : page.editor.decisions()) {
        const QString title = page.editor.text(later.title);
        if (!later.waits() && later.kind == Kind::Tests && later.title != now.title) {
            add_waiting(page, title, TurnSheet::tr("%1 to come").arg(later.owed.size()),
                        {.test = later.owed.front().id});
        }
        const bool may_be_next =
            now.waits() == later.waits() && (now.waits() || (now.kind == Kind::Choice && later.kind == Kind::Choice));
        for (const rules::Owed& owed : later.owed) {
            if (may_be_next && listed.size() < most_listed && listed.insert(owed.subject).second) {
                if (now.kind == Kind::Choice && listed.size() == 2) {
                    page.column.addWidget(label(TurnSheet::tr("Still to choose"), Look::Section));
                }
                add_waiting(page, isolated_name(battle.name_of(owed.subject)), title, {battle.id_of(owed.subject)});
            }
        }
    }
}

} // namespace

void add_turn_lists(SheetPage& page) {
    const Editor& editor = page.editor;
    rules::TurnLists lists = rules::turn_lists(editor.ruleset(), editor.battle(), editor.report());
    std::erase_if(lists.may_reform, [&battle = editor.battle()](const rules::Listed& listed) {
        return play::is_computers(battle, battle.units[listed.unit]->side);
    });
    const auto add = [&](const QString& name, const QString& heading, const std::vector<rules::Listed>& units) {
        QStringList lines;
        for (const rules::Listed& listed : units) {
            lines << editor.text(listed.text);
        }
        if (!lines.isEmpty()) {
            page.column.addWidget(label(heading, Look::Section));
            QLabel* list = label(first_lines(lines), Look::Plain);
            list->setObjectName(name);
            page.column.addWidget(list);
        }
    };
    const auto& attributes = editor.ruleset().attributes;
    add("problems", TurnSheet::tr("Rules that cannot be worked out"), lists.problems);
    if (const auto disorder = std::ranges::find(attributes, StateMeaning::Disorder, &Attribute::means);
        disorder != attributes.end()) {
        add("out-of-order", title_of(disorder->name), lists.disordered);
    }
    add("may-reform", TurnSheet::tr("May reform"), lists.may_reform);
    if (!editor.battle().stage) { // Otherwise the phases ask for the tests, and make the moves.
        add("order-tests", TurnSheet::tr("Must take an order test"), lists.order_tests);
        add("have-moved", TurnSheet::tr("Moved this turn"), lists.moved);
    }
}

Card& add_waiting(SheetPage& page, const QString& name, const QString& what, play::InHand in_hand) {
    Card& card = page.add_card();
    card.setObjectName("waiting-" + qs(in_hand.piece.empty() ? in_hand.test : in_hand.piece));
    card.add_row({label(name, Look::Plain), short_label(what, Look::Quiet)});
    card.on_click(name, [&sheet = page.sheet, name, in_hand = std::move(in_hand)] {
        sheet.take_in_hand(in_hand);
        if (in_hand.test.empty()) { // It is this unit's turn to act, so it does all that it can unasked.
            sheet.answer(name, {});
        }
    });
    return card;
}

void fill_decision(SheetPage& page, const play::Decision& decision) {
    using Kind = play::Decision::Kind;
    const Editor& editor = page.editor;
    add_states(page, decision);
    const bool all_ordered = decision.kind == Kind::GoOn && editor.battle().stage &&
                             play::takes_orders(editor.game()) && !units_for_people_to_order(editor).empty();
    // A person may give his orders while the computer thinks of its own.
    if (decision.kind == Kind::Wait || (decision.kind != Kind::Orders && page.sheet.opponent().has_yet_to_play())) {
        fill_computers_go(page);
    } else if (decision.kind == Kind::Orders || all_ordered) {
        fill_orders(page, false);
    } else if (decision.kind == Kind::Moves && decision.owed.front().kind == rules::Owed::Kind::Arrival) {
        fill_arrivals(page, decision);
    } else if (decision.kind == Kind::Tests || decision.kind == Kind::Moves) {
        (decision.kind == Kind::Tests ? fill_tests : fill_moves)(page, decision);
        add_what_waits(page, decision);
    } else if (decision.kind == Kind::Choice || decision.kind == Kind::Draw) {
        fill_pick(page, decision);
        add_what_waits(page, decision);
    } else if (decision.kind == Kind::GoOn) {
        fill_going_on(page, decision);
    } else if (decision.kind == Kind::Over) {
        fill_result(page, decision);
    } else {
        page.title = TurnSheet::tr("The rules are stuck");
        page.add_card(Look::BadCard).add_text(editor.text(decision.title));
        page.footer.addWidget(command_button(page.window.commands().edit_ruleset));
    }
}

void fill_matching(SheetPage& page) {
    page.title = TurnSheet::tr("Match the table");
    page.hint = TurnSheet::tr("Drag, wheel or nudge any piece to where it really stands.");
    page.add_card(Look::CurrentCard)
        .add_text(
            TurnSheet::tr("Put any piece where its miniatures really stand. It costs no movement, nothing is asked, "
                          "and the log notes it."));
    page.enter_text = TurnSheet::tr("Done");
    page.enter = [&editor = page.editor] { editor.set_matching(false); };
}

void fill_warnings(SheetPage& page, const QString& step, const Actions& going_on) {
    page.title = TurnSheet::tr("Before you go on");
    page.hint = TurnSheet::tr("Put this right on the table, or press Space to go on all the same.");
    Card& card = page.add_card(Look::DoubtfulCard);
    card.setObjectName("warnings");
    card.add_text(first_lines(page.sheet.warnings_before(going_on)).replace('\n', "\n\n"));
    page.current = &card;
    page.entry = button("anyway", TurnSheet::tr("%1 anyway").arg(step),
                        [&sheet = page.sheet, step, going_on] { sheet.answer(step, going_on); });
    card.add_chips({page.entry});
}

} // namespace sandtable::gui
