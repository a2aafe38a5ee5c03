#include "gui/sheet/turn_sheet.hpp"

#include "gui/dialogs/progress_dialog.hpp"
#include "gui/sheet/pages.hpp"
#include "gui/sheet/to_do_list.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/solo/computer_pages.hpp"
#include "gui/solo/opponent.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/passing.hpp"
#include "sandtable/play/secrets.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QPointer>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace sandtable::gui {

Card& SheetPage::add_card(Look look) {
    auto* card = new Card(look);
    column.addWidget(card);
    current = look == Look::CurrentCard ? card : current;
    return *card;
}

TurnSheet::TurnSheet(MainWindow& window)
    : window_(window), editor_(window.editor()), opponent_(new Opponent(window, this)) {
    setObjectName("sheet");
    setAccessibleName(tr("Turn sheet"));
    title_->setObjectName("sheet-title");
    cards_->setFrameShape(QFrame::NoFrame);
    cards_->setFocusPolicy(Qt::NoFocus);
    cards_->setWidgetResizable(true);
    cards_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QPushButton* piece = command_button(window.commands().show_card, tr("Card ›"), Look::Flat);
    auto* head = new QHBoxLayout;
    head->addWidget(title_, 1);
    head->addWidget(piece, 0, Qt::AlignTop);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(head);
    column->addWidget(cards_, 1);
    column->addWidget(new ToDoList(editor_));

    connect(&editor_, &Editor::settled, this, &TurnSheet::follow_battle);
    connect(opponent_, &Opponent::state_changed, this, &TurnSheet::refresh, Qt::QueuedConnection);
    connect(&editor_, &Editor::selection_changed, this, &TurnSheet::follow_selection);
    connect(&editor_.document(), &workspace::Document::opened, this, [this] {
        results_ = {};
        distances_.clear();
        moment_.first = -1;
        follow_battle();
    });
    window.table().add_overlay([this](QPainter& painter, const render::Map& map) { paint_place(painter, map); });
}

void TurnSheet::follow_battle() {
    const Battle& battle = editor_.document().game().battle;
    if (const std::pair now(battle.turn, battle.stage); moment_ != now) {
        moment_ = now;
        in_hand_ = {};
        entries_.clear();
        request_ = nullptr;
    }
    show_moves(std::nullopt);
    refresh();
}

void TurnSheet::show_moves(std::optional<Forces> from) {
    moves_from_ = std::move(from);
    window_.table().show_moves_from(moves_from_);
}

void TurnSheet::follow_selection() {
    if (editor_.is_open() && editor_.selection().size() == 1 && !busy_) {
        const Subject piece = *editor_.battle().subject(editor_.selection().front());
        const auto owes = [&](const play::Decision& each) { return !each.part_of(piece).owed.empty(); };
        if (std::ranges::any_of(editor_.decisions(), owes)) {
            in_hand_.piece = editor_.selection().front();
        }
    }
    refresh();
}

void TurnSheet::take_in_hand(play::InHand in_hand) {
    in_hand_ = std::move(in_hand);
    entry_name_.clear();
    refresh();
}

void TurnSheet::ask(Request request, bool follows_selection) {
    request_ = std::move(request);
    asked_about_ = follows_selection ? std::nullopt : std::optional(editor_.selection());
    entries_.erase(std::string());
    entry_name_.clear();
    window_.show_panel(*this);
    editor_.set_matching(false);
}

void TurnSheet::drop_request() {
    request_ = nullptr;
    entry_name_.clear();
    window_.show_usual_panel();
    refresh();
}

void TurnSheet::press_enter() {
    window_.table().cancel_gesture();
    if (const std::function<void()> kept = enter_) {
        kept();
    }
}

play::Automation TurnSheet::automation() const {
    return {.rolls = window_.commands().roll_for_me.isChecked(),
            .moves = !window_.commands().ask_before_moves.isChecked(),
            .seed = editor_.document().seed()};
}

void TurnSheet::answer(const QString& step, const Actions& actions, bool the_rest) {
    window_.table().cancel_gesture();
    play::Automation wanted = automation();
    wanted.one_phase = !wanted.rolls;
    wanted.rolls = wanted.rolls || the_rest;
    wanted.chooses = the_rest;
    wanted.in_hand = in_hand_;
    const play::Position position = editor_.real_position(); // A copy, as a phone may change the battle meanwhile.
    const Forces shown = editor_.battle();
    Actions all;
    const auto work = [&](const Progress& progress) {
        all = play::with_what_follows(position, actions, wanted, progress);
    };
    {
        const QScopedValueRollback guard(busy_, true);
        const QObject while_performing;
        connect(&editor_.document(), &workspace::Document::performed, &while_performing,
                [&](const Log& log) { results_.note(editor_, log); });
        if (run_with_progress(window_, step, work, a_moment) && editor_.perform(step, all)) {
            if (!request_ && editor_.battle().stage) {
                editor_.select({}); // What it shades belongs to a question that has been answered.
            }
            request_ = nullptr;
            entries_.clear();
            entry_name_.clear();
            if (std::ranges::any_of(all, is_handling)) {
                show_moves(shown);
            }
        }
    }
    if (!request_) {
        window_.show_usual_panel();
    }
    refresh();
}

void TurnSheet::take_computers_go(const Actions& actions) {
    const Game before = editor_.document().game();
    const std::optional<Forces> moved_from = moves_from_;
    const Forces shown = editor_.battle();
    {
        const QScopedValueRollback guard(busy_, true);
        const Outcome outcome = editor_.document().perform_sequel(tr("The Computer's Move"), actions);
        if (const auto* applied = std::get_if<Applied>(&outcome); applied && !actions.empty() && !editor_.read_only()) {
            results_.note(editor_, applied->log, true);
            const bool has_moved = before.battle.turn > 0 && std::ranges::any_of(actions, is_handling);
            show_moves(has_moved ? std::optional(shown) : moved_from);
        }
    }
    refresh();
}

QStringList TurnSheet::warnings_before(const Actions& actions) const {
    QStringList lines;
    for (const play::Warning& warning : play::warnings_for_people(editor_.document().game(), actions)) {
        lines << editor_.text(warning.message);
    }
    if (const QStringList sides = awaited ? awaited() : QStringList(); !sides.isEmpty()) {
        lines << tr("Not ready on their phones: %1.").arg(sides.join(", "));
    }
    return lines;
}

void TurnSheet::go_on(const QString& step, const std::function<Actions(const Game&)>& actions) {
    if (opponent_->has_yet_to_play()) {
        opponent_->play_on();
        window_.show_status(tr("The computer has yet to finish. Go on when it has."));
    } else if (const Actions now = actions(editor_.document().game()); warnings_before(now).isEmpty()) {
        answer(step, now);
    } else {
        ask([step, actions](SheetPage& page) { fill_warnings(page, step, actions(page.editor.document().game())); });
    }
}

void TurnSheet::give_orders(const QString& step, const Actions& actions) {
    // In a phase for orders they may still be changed, until the umpire goes on.
    if (request_ || play::takes_orders(editor_.game())) {
        editor_.perform(step, actions);
    } else {
        answer(step, actions);
    }
}

void TurnSheet::fill(SheetPage& page) {
    if (request_ && asked_about_ && *asked_about_ != editor_.selection()) {
        request_ = nullptr;
    }
    if (editor_.matching()) {
        fill_matching(page);
    } else if (request_) {
        page.hint = tr("Answer on the sheet, or press Escape to close the page.");
        request_(page);
        page.footer.addWidget(button("back", tr("Close"), [this] { drop_request(); }));
    } else {
        const play::Decision next = play::next_decision(editor_.battle(), editor_.decisions(), in_hand_);
        const bool results_first = results_.are_few() && !play::takes_orders(editor_.game());
        if (results_first) {
            results_.show(page);
        }
        fill_decision(page, next);
        const bool computer_has_just_moved = editor_.document().history().is_sequel();
        if (computer_has_just_moved) {
            add_computers_orders(page);
        }
        if (!results_first) {
            results_.show(page);
        }
        if (!computer_has_just_moved) {
            add_computers_orders(page);
        }
        if (page.has_turn_lists) {
            add_turn_lists(page);
        }
    }
}

void TurnSheet::refresh() {
    if (busy_ || !isVisible() || !editor_.is_open() || editor_.read_only() || editor_.previewing()) {
        return;
    }
    const QScopedValueRollback guard(busy_, true);
    auto* body = new QWidget(cards_->viewport()); // Its cards are then styled only once.
    auto* footer = new QWidget;
    SheetPage page{window_, editor_, *this, *new QVBoxLayout(body), *new QHBoxLayout(footer)};
    body->setMinimumWidth(1); // Nothing widens the sheet.
    page.column.setContentsMargins({});
    page.footer.setContentsMargins({});
    try {
        fill(page);
    } catch (const expr::Error& error) {
        fill_decision(page, play::stuck_on(editor_.ruleset(), error));
    }
    page.column.addStretch();
    page.footer.addStretch();
    if (page.enter) {
        page.footer.addWidget(button("enter", page.enter_text + " ⏎", [this] { press_enter(); }, Look::Primary));
    }
    show_page(page, body, footer);
}

void TurnSheet::show_page(const SheetPage& page, QWidget* body, QWidget* footer) {
    const bool had_focus = isAncestorOf(window_.focusWidget());
    const QString focus_was = had_focus ? window_.focusWidget()->objectName() : QString();
    const int scrolled = page.title == title_->text() ? cards_->verticalScrollBar()->value() : 0;
    if (had_focus) {
        window_.table().setFocus();
    }
    discard(cards_->takeWidget());
    discard(std::exchange(footer_, footer));
    cards_->setWidget(body);
    layout()->addWidget(footer);
    footer->show();
    title_->setText(breakable(page.title));
    enter_ = page.enter;
    hint_ = page.hint;
    takes_orders_ = page.takes_orders;

    // A new question takes the keyboard. Otherwise that stays where it was.
    const QString entry_name = page.entry ? page.entry->objectName() : QString();
    const bool is_new = std::exchange(entry_name_, entry_name) != entry_name;
    if (page.entry && (is_new || had_focus)) {
        page.entry->setFocus();
    } else if (auto* same = focus_was.isEmpty() ? nullptr : body->findChild<QWidget*>(focus_was)) {
        same->setFocus();
    }
    QTimer::singleShot(0, this, [this, shown = QPointer(body), scrolled, current = page.current] {
        if (cards_->widget() == shown) {
            cards_->verticalScrollBar()->setValue(scrolled);
            if (current) {
                cards_->ensureWidgetVisible(current, 0, 30);
            }
        }
    });
    if (std::exchange(place_, page.place) != page.place) {
        window_.table().reveal(editor_.bounds_of(place_));
    }
    window_.table().show_tool_state();
}

void TurnSheet::paint_place(QPainter& painter, const render::Map& map) const {
    if (const Bounds place = isVisible() ? editor_.bounds_of(place_) : Bounds(); !place.empty()) {
        painter.setCompositionMode(QPainter::CompositionMode_Overlay); // It lightens the cloth, and leaves ink dark.
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(255, 255, 255, 100));
        painter.drawRoundedRect(map.view.to_screen(place).adjusted(-26, -32, 26, 32), 30, 30);
    }
}

void TurnSheet::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && !event->isAutoRepeat()) {
        press_enter();
    } else if (event->key() == Qt::Key_Escape) {
        window_.table().cancel_gesture();
        request_ ? drop_request() : window_.table().setFocus();
    } else {
        event->ignore();
    }
}

void TurnSheet::showEvent(QShowEvent* /*event*/) {
    entry_name_.clear();
    refresh();
}

} // namespace sandtable::gui
