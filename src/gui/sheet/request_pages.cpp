// The pages for what the umpire says has happened.
#include "gui/sheet/pages.hpp"
#include "gui/sheet/test_line.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/cards/headings.hpp"
#include "sandtable/play/moves.hpp"
#include "sandtable/play/to_do.hpp"

#include <QComboBox>
#include <QSpinBox>

namespace sandtable::gui {
namespace {

/// The actions, or what is still missing.
using Proposed = std::variant<Actions, QString>;

QString outcome_of(Editor& editor, const Proposed& proposed) {
    if (const auto* missing = std::get_if<QString>(&proposed)) {
        return *missing;
    }
    const Outcome outcome = editor.try_out(forced(std::get<Actions>(proposed)));
    const auto* applied = std::get_if<Applied>(&outcome);
    if (!applied || !applied->overruled.empty()) {
        return refusals_text(applied ? applied->overruled : std::vector{std::get<Refusal>(outcome)}, editor.unit());
    }
    QStringList lines;
    for (const LogEntry& entry : applied->log) {
        lines << editor.text(entry.message);
    }
    return lines.join('\n');
}

/// Has the card say what it would do as it is filled in, and Enter do it.
void offer(SheetPage& page, Card& card, const QString& verb, const std::function<Proposed()>& propose) {
    QLabel* outcome = label(outcome_of(page.editor, propose()), Look::Quiet);
    outcome->setObjectName("outcome");
    card.add(outcome);
    follow_fields(card, [&editor = page.editor, outcome, propose] { outcome->setText(outcome_of(editor, propose())); });
    page.enter_text = verb;
    page.enter = [&sheet = page.sheet, step = page.title, propose] {
        if (const Proposed proposed = propose(); std::holds_alternative<Actions>(proposed)) {
            sheet.answer(step, std::get<Actions>(proposed));
        }
    };
}

NumberEdit* add_distance(SheetPage& page, Card& card, const QString& if_none) {
    auto* field = new NumberEdit(page.editor.unit());
    field->setObjectName("distance");
    field->setAccessibleName(TurnSheet::tr("How far"));
    field->set_range(0, limits::table_side);
    field->set_optional(if_none);
    card.add_row({short_label(field->accessibleName(), Look::Plain), field}, 1);
    page.entry = field;
    return field;
}

QComboBox* add_options(Card& card, const QString& name, const QString& text, const QStringList& options) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(text);
    box->addItems(options);
    card.add_row({short_label(text, Look::Plain), box}, 1);
    return box;
}

/// The chosen target, or else the first.
std::string add_target(SheetPage& page, Card& card, play::Choices targets) {
    std::ranges::stable_partition(targets, &play::Choice::legal);
    const std::string& chosen = page.sheet.entry({}).target;
    const bool offered = std::ranges::count(targets, chosen, &play::Choice::id) > 0;
    std::string target = offered || targets.empty() ? chosen : targets.front().id;
    card.add_chips({target_button(page, {}, targets, target)});
    return target;
}

/// A test that nothing calls for. `make` turns it into its action.
void add_free_test(SheetPage& page, Card& card, act::Test test, const Ids& with,
                   const std::function<Action(const act::Test&)>& make) {
    test.roll = page.sheet.entry({}).roll;
    const play::Throw thrown(page.editor.position(), test, with);
    QLineEdit* field = add_test_line(page, card, {}, test, thrown);
    add_blanks(page, card, thrown.sheet().blanks, stand_ins_of_test(page.editor, test));
    page.entry = field;
    page.enter_text = TurnSheet::tr("Apply");
    page.enter = [&sheet = page.sheet, &editor = page.editor, step = page.title, test, thrown, field, make] {
        if (const std::optional<act::Roll> roll = roll_typed(editor, thrown, *field)) {
            sheet.answer(step, {make({test.id, *roll, test.test, test.target})});
        }
    };
}

void fill_test_taken(SheetPage& page, Card& card, Subject subject, const Test& test) {
    const std::string target = test.target == TestTarget::None
                                   ? ""
                                   : add_target(page, card, play::test_targets(page.editor.position(), subject, test));
    if (test.target == TestTarget::None || !target.empty()) {
        add_free_test(page, card, {page.editor.battle().id_of(subject), {}, test.id, target}, {},
                      [](const act::Test& taken) { return Action{taken}; });
    }
}

/// An event, a compulsory move, or one that is both.
void fill_event(SheetPage& page, Card& card, Subject subject, const Event* event, const CompulsoryMove* move) {
    const Editor& editor = page.editor;
    const Ids with = add_circumstances(page, card, subject, event ? event->circumstances : Ids());
    std::string target;
    NumberEdit* distance = nullptr;
    QComboBox* way = nullptr;
    if (move) {
        distance = add_distance(page, card, event ? TurnSheet::tr("they stay where they are") : QString());
        way = add_options(card, "way", TurnSheet::tr("Which way"),
                          {TurnSheet::tr("Straight back"), TurnSheet::tr("To its left"),
                           TurnSheet::tr("Straight ahead"), TurnSheet::tr("To its right")});
    } else if (play::may_have_target(editor.ruleset(), *event)) {
        play::Choices targets = play::pieces_around(editor.position(), subject, TestTarget::None);
        targets.insert(targets.begin(), play::Choice());
        target = add_target(page, card, targets);
    }
    const double facing = move ? editor.report().units[subject.index].at->facing : 0;
    offer(page, card, TurnSheet::tr("Apply"), [=, id = editor.battle().id_of(subject)]() -> Proposed {
        if (distance && !distance->problem().isEmpty()) {
            return distance->problem();
        }
        if (distance && distance->value()) {
            return Actions{
                {act::Move{{id}, ahead_of(facing + 180 + 90 * way->currentIndex()) * *distance->value(), move->id}}};
        }
        return event ? Proposed(Actions{{act::RaiseEvent{id, event->id, with, target}}})
                     : TurnSheet::tr("Type how far they go.");
    });
    card.add_text(with_rule({}, event ? event->citation : move->citation).trimmed(), Look::Quiet);
}

/// A button that opens the page for one thing that may happen, which is a test or else an event or move of that id.
QPushButton* happening_button(SheetPage& page, Subject subject, const Entry& entry, bool is_test) {
    const auto fill = [who = page.editor.battle().id_of(subject), holder = subject.holder, id = entry.id,
                       name = title_of(entry.name), is_test](SheetPage& own) {
        const Ruleset& ruleset = own.editor.ruleset();
        const std::optional<Subject> taker = own.editor.battle().subject(who, holder);
        if (!taker) {
            return;
        }
        own.title = TurnSheet::tr("%1: %2").arg(isolated_name(own.editor.battle().name_of(*taker)), name);
        const bool can_move = holder == Holder::Unit && own.editor.report().units[taker->index].at;
        const CompulsoryMove* move = can_move ? ruleset.compulsory_moves.find(id) : nullptr;
        if (is_test && ruleset.tests.find(id)) {
            fill_test_taken(own, own.add_card(Look::CurrentCard), *taker, *ruleset.tests.find(id));
        } else if (!is_test && (move || ruleset.events.find(id))) {
            fill_event(own, own.add_card(Look::CurrentCard), *taker, ruleset.events.find(id), move);
        }
    };
    return toggle((is_test ? "test-" : "event-") + qs(entry.id), title_of(entry.name), false,
                  [&sheet = page.sheet, fill] { sheet.ask(fill); }, Look::Plain);
}

void add_happenings(SheetPage& page, Subject subject) {
    const auto [events, moves, tests, picks] =
        cards::happenings_of(page.editor.ruleset(), page.editor.report(), subject);
    std::array<QList<QWidget*>, 4> groups;
    for (std::size_t group = 0; const auto* entries : {&events, &moves, &tests}) {
        for (const Entry* entry : *entries) {
            groups.at(group) << happening_button(page, subject, *entry, entries == &tests);
        }
        ++group;
    }
    for (const Entry* pick : picks) {
        groups[3] << pick_button(page, subject, *pick);
    }
    if (!page.editor.battle().piece_at(subject) && std::ranges::all_of(groups, &QList<QWidget*>::isEmpty)) {
        return;
    }
    Card& card = page.add_card();
    card.add_text(isolated_name(page.editor.battle().name_of(subject)), Look::Strong);
    const std::array headings{TurnSheet::tr("Events"), TurnSheet::tr("Compulsory moves"), TurnSheet::tr("Tests"),
                              TurnSheet::tr("Choices and cards")};
    for (std::size_t i = 0; i < groups.size(); ++i) {
        card.add_text(groups[i].isEmpty() ? QString() : headings[i], Look::Section);
        card.add_chips(groups[i]);
        page.entry = page.entry ? page.entry : groups[i].value(0);
    }
}

} // namespace

void fill_happenings(SheetPage& page) {
    const Editor& editor = page.editor;
    page.title = TurnSheet::tr("What happened?");
    for (const Subject subject : editor.selection().empty()
                                     ? editor.battle().subjects(Holder::Side)
                                     : std::vector{*editor.battle().subject(editor.selection().front())}) {
        add_happenings(page, subject);
    }
    if (editor.selection().empty()) {
        add_happenings(page, whole_battle);
    }
}

void fill_charge(SheetPage& page) {
    const Editor& editor = page.editor;
    const play::Position position = editor.position();
    const Subject subject{Holder::Unit, *editor.selected_unit()};
    const std::string id = editor.selection().front();
    const Order* order = play::order_to_charge(editor.game(), *editor.battle().unit(id));
    page.title = TurnSheet::tr("Charge with %1").arg(editor.name_of({id}));
    play::Choices targets = order ? play::order_choice(position, subject.index, *order).choices
                                  : play::pieces_around(position, subject, TestTarget::Enemy);
    std::erase_if(targets, [&](const play::Choice& each) { return !editor.battle().unit(each.id); });
    if (const auto outlook = editor.outlook()) {
        std::ranges::stable_partition(targets, [&](const play::Choice& target) {
            return std::ranges::any_of(outlook->foes, [&](const planning::Foe& foe) {
                return foe.id == target.id && foe.arc == rules::Arc::Front;
            });
        });
    }
    Card& card = page.add_card(Look::CurrentCard);
    if (targets.empty()) {
        card.add_text(TurnSheet::tr("There is no enemy on the table."));
        return;
    }
    const std::string enemy = add_target(page, card, targets);
    page.place = {id, enemy};
    const play::ProposedMove whole =
        order ? play::ProposedMove() : play::propose_charge(editor.game(), id, enemy).moves.front();
    card.add_text(
        title_of((order ? play::charge_forecast(editor.game(), id, enemy) : whole.note).display(editor.unit())));
    add_blanks(page, card, whole.blanks, stand_ins_of_move(editor, *editor.battle().subject(id)));
    const NumberEdit* distance =
        order ? nullptr
              : add_distance(page, card,
                             whole.distance ? qs(play::tape_text(*whole.distance, editor.unit())) : QString());
    offer(page, card, TurnSheet::tr("Charge"), [&editor, id, enemy, order, distance]() -> Proposed {
        if (order) {
            return Actions{{act::GiveOrder{{id}, {order->id, enemy}}}};
        }
        const play::Proposal proposal = play::propose_charge(editor.game(), id, enemy, distance->value());
        if (!distance->problem().isEmpty() || proposal.actions.empty()) {
            return distance->problem().isEmpty() ? editor.text(proposal.moves.front().note) : distance->problem();
        }
        return proposal.actions;
    });
}

void fill_losses(SheetPage& page) {
    const Editor& editor = page.editor;
    const std::string id = editor.selection().front();
    page.title = TurnSheet::tr("Losses of %1").arg(editor.name_of({id}));
    Card& card = page.add_card(Look::CurrentCard);
    if (!editor.selected_unit()) {
        offer(page, card, TurnSheet::tr("Kill"), [id] { return Actions{{act::Lose{id}}}; });
        return;
    }
    const UnitReport& laid = editor.report().units[*editor.selected_unit()];
    const int left = laid.measurements.count;
    const int crew = static_cast<int>(std::ranges::count(laid.stands, Role::Crew, &Stand::role));
    card.add_text(TurnSheet::tr("%1 left of %2").arg(left).arg(left + editor.battle().unit(id)->losses));
    auto* count = new QSpinBox;
    count->setObjectName("count");
    count->setAccessibleName(TurnSheet::tr("Lost"));
    count->setRange(1, std::max(left, crew));
    count->selectAll();
    card.add_row({short_label(count->accessibleName(), Look::Plain), count}, 1);
    const QStringList ends{TurnSheet::tr("The rear"), TurnSheet::tr("The left end"), TurnSheet::tr("The right end")};
    const QComboBox* from = add_options(card, "from", TurnSheet::tr("From"),
                                        crew > 0 ? ends + QStringList{TurnSheet::tr("The crews")} : ends);
    page.entry = count;
    page.hint = TurnSheet::tr("To remove one chosen stand, use Loose Stands (T) and press Delete.");
    offer(page, card, TurnSheet::tr("Remove"), [id, count, from, crews_row = ends.size()] {
        const bool of_crew = from->currentIndex() == crews_row;
        return Actions{
            {act::Lose{id, count->value(), static_cast<act::LossFrom>(of_crew ? 0 : from->currentIndex()), of_crew}}};
    });
}

void fill_reform(SheetPage& page) {
    const Editor& editor = page.editor;
    const Subject subject{Holder::Unit, *editor.selected_unit()};
    const std::string id = editor.selection().front();
    const std::optional<ReformRules>& reform = editor.ruleset().reform;
    page.title = TurnSheet::tr("Reform %1").arg(editor.name_of({id}));
    Card& card = page.add_card(Look::CurrentCard);
    const Ids with = add_circumstances(page, card, subject, reform ? reform->circumstances : Ids());
    if (!reform || !reform->pass) {
        offer(page, card, TurnSheet::tr("Reform"),
              [id, with] { return Actions{{act::Reform{.id = id, .with = with}}}; });
        return;
    }
    if (const auto objection =
            rules::why_not_reform(editor.ruleset(), editor.battle(), editor.report(), subject.index)) {
        card.add_text(refusals_text({*objection}, editor.unit()), Look::Bad);
    }
    card.add_text(TurnSheet::tr("They reform on a total of %1 or more.").arg(*reform->pass));
    add_free_test(page, card, {id, {}, reform->test}, with,
                  [with](const act::Test& taken) { return Action{act::Reform{taken.id, taken.roll, with}}; });
}

} // namespace sandtable::gui
