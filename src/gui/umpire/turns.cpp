#include "sandtable/gui/wrapping.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/umpiring.hpp"
#include "sandtable/rules/views.hpp"
#include "umpire.hpp"

#include <QDockWidget>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QScrollBar>
#include <QSlider>
#include <QToolBar>
#include <QTreeWidget>

// The turn bar, the replay slider and the turn's lists.
namespace sandtable::gui {
namespace {

/// Names those about to leave a brigade for good, if any are. False if the umpire goes back.
bool confirm_leavers(MainWindow& window, const QString& step) {
    Editor& editor = window.editor();
    const Ids leaving = editor.read_only() ? Ids{} : rules::leaving_brigades(editor.ruleset(), editor.battle());
    if (leaving.empty()) {
        return true;
    }
    constexpr std::size_t most_named = 12;
    QStringList lines;
    for (const std::string& id : std::span(leaving).first(std::min(leaving.size(), most_named))) {
        const Unit& unit = *editor.battle().unit(id);
        lines << Umpire::tr("• %1, from the brigade of %2").arg(qs(unit.label()), editor.name_of({unit.brigade}));
    }
    if (leaving.size() > most_named) {
        lines << Umpire::tr("and %1 more").arg(leaving.size() - most_named);
    }
    QMessageBox box(QMessageBox::Warning, step,
                    Umpire::tr("If movement ends now, these units leave their brigade for good:") + "\n\n" +
                        lines.join('\n'),
                    QMessageBox::NoButton, &window);
    box.setObjectName("leavers");
    box.setTextFormat(Qt::PlainText);
    QPushButton* go_on = box.addButton("&" + step, QMessageBox::AcceptRole);
    go_on->setObjectName("confirm");
    QPushButton* back = box.addButton(Umpire::tr("Go &Back"), QMessageBox::RejectRole);
    back->setObjectName("back");
    box.setDefaultButton(back);
    box.exec();
    if (box.clickedButton() != go_on) {
        editor.select(leaving);
    }
    return box.clickedButton() == go_on;
}

void end_phase(MainWindow& window, const QString& step, const Action& action) {
    if (confirm_leavers(window, step) && window.editor().perform(step, {action})) {
        window.hide_notice("compulsory");
    }
}

void fill_turn_lists(QTreeWidget& tree, const Editor& editor) {
    const int scrolled = tree.verticalScrollBar()->value();
    tree.clear();
    if (!editor.is_open()) {
        return;
    }
    const Battle& battle = editor.battle();
    const rules::TurnLists lists = rules::turn_lists(editor.ruleset(), battle, editor.report());
    std::vector<rules::Listed> thinned;
    for (std::size_t i = 0; i < battle.units.size(); ++i) {
        if (const Unit& unit = *battle.units[i]; unit.losses > 0) {
            const int left = editor.report().units[i].measurements.count;
            const QString text = Umpire::tr("%1: %2 left of %3")
                                     .arg(qs(unit.label()), QString::number(left), QString::number(left + unit.losses));
            thinned.push_back({i, Message::plain(text.toStdString())});
        }
    }
    const auto add_list = [&](const QString& title, const std::vector<rules::Listed>& units) {
        auto* heading = new QTreeWidgetItem(&tree, {Umpire::tr("%1 (%2)").arg(title).arg(units.size())});
        QFont font = tree.font();
        font.setBold(!units.empty());
        heading->setFont(0, font);
        heading->setFlags(Qt::ItemIsEnabled);
        for (const rules::Listed& listed : units) {
            auto* item = new QTreeWidgetItem(heading, {editor.text(listed.text)});
            item->setData(0, Qt::UserRole, qs(battle.units[listed.unit]->id));
            item->setToolTip(0, plain_tip(item->text(0)));
        }
    };
    add_list(Umpire::tr("Disordered"), lists.disordered);
    add_list(Umpire::tr("May reform"), lists.may_reform);
    if (lists.has_order_tests) {
        add_list(Umpire::tr("Must take an order test"), lists.order_tests);
    }
    add_list(Umpire::tr("Moved this turn"), lists.moved);
    add_list(Umpire::tr("Losses"), thinned);
    tree.expandAll();
    tree.verticalScrollBar()->setValue(scrolled);
}

void add_turn_lists(MainWindow& window) {
    Editor& editor = window.editor();
    auto* tree = new QTreeWidget;
    tree->setObjectName("turn_lists");
    tree->setAccessibleName(Umpire::tr("This turn"));
    tree->setHeaderHidden(true);
    tree->setIndentation(12);
    wrap_rows(*tree);
    const QDockWidget* dock = window.add_panel("turn_dock", Umpire::tr("This Turn"), tree, Qt::LeftDockWidgetArea);
    // Wrapping thousands of rows is slow, so the lists are kept only while they can be seen.
    const auto refill = [tree, &editor] {
        if (!tree->visibleRegion().isEmpty()) {
            fill_turn_lists(*tree, editor);
        }
    };
    QObject::connect(&editor, &Editor::settled, tree, refill);
    QObject::connect(dock, &QDockWidget::visibilityChanged, tree, refill, Qt::QueuedConnection);
    const auto show = [&window, &editor](const QTreeWidgetItem* item) {
        const std::string id = item->data(0, Qt::UserRole).toString().toStdString();
        if (const auto unit = editor.battle().unit_index(id)) {
            window.table().reveal(editor.report().units[*unit].footprint.bounds());
            editor.select({id});
        }
    };
    QObject::connect(tree, &QTreeWidget::itemClicked, tree, show);
    QObject::connect(tree, &QTreeWidget::itemActivated, tree, show);
}

/// Its last position is the present; the others are the ends of the turns that are over.
QSlider* replay_slider(MainWindow& window) {
    Editor& editor = window.editor();
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("replay");
    slider->setAccessibleName(Umpire::tr("Replay"));
    slider->setToolTip(Umpire::tr("Replay the battle turn by turn"));
    slider->setFixedWidth(100);
    slider->setPageStep(1);
    slider->setTickPosition(QSlider::TicksBelow);
    QObject::connect(slider, &QSlider::valueChanged, slider, [&window, &editor, slider](int turn) {
        if (turn == slider->maximum()) {
            editor.end_preview();
            return;
        }
        window.table().set_tool(nullptr);
        const bool was_replaying = editor.read_only();
        editor.show_only(rules::replayed(editor.document().game().battle, turn));
        if (!was_replaying) {
            window.show_notice("replay", Umpire::tr("This is a past turn, as it ended. Nothing can be changed here."),
                               {{Umpire::tr("Back to the Present"), [&editor] { editor.end_preview(); }}});
        }
    });
    QObject::connect(&editor, &Editor::settled, slider, [&window, &editor, slider] {
        if (!editor.read_only()) {
            const QSignalBlocker quiet(slider);
            slider->setMaximum(static_cast<int>(editor.battle().past_turns.size()));
            slider->setValue(slider->maximum());
            window.hide_notice("replay");
        }
    });
    return slider;
}

} // namespace

void install_turns(MainWindow& window, QToolBar& bar) {
    Editor& editor = window.editor();
    QMenu& menu = window.menu(Menu::Umpire);
    QAction* start =
        window.add_command(menu, "start-battle", Umpire::tr("&Start Battle"), {}, Needs::Nothing, [&window, &editor] {
            if (editor.perform(Umpire::tr("Start Battle"), {{act::Start{}}})) {
                window.findChild<QDockWidget*>("turn_dock")->raise();
            }
        });
    QAction* end_movement =
        window.add_command(menu, "end-movement", Umpire::tr("End &Movement"), Qt::Key_F8, Needs::Nothing,
                           [&window] { end_phase(window, Umpire::tr("End Movement"), {act::EndMovement{}}); });
    QAction* end_turn = window.add_command(menu, "end-turn", Umpire::tr("End &Turn"), Qt::Key_F9, Needs::Nothing,
                                           [&window] { end_phase(window, Umpire::tr("End Turn"), {act::EndTurn{}}); });
    auto* turn = new QLabel;
    turn->setObjectName("turn");
    turn->setStyleSheet("font-weight: bold; padding: 0 6px");
    turn->setMinimumWidth(turn->fontMetrics().horizontalAdvance(Umpire::tr("Deployment")) + 26);
    bar.addSeparator();
    bar.addWidget(turn);
    QAction* replay = bar.addWidget(replay_slider(window));
    bar.addActions({start, end_movement, end_turn});
    const auto refresh = [=, &window, &editor] {
        const int number = editor.battle().turn;
        const bool begun = editor.document().game().battle.turn > 0;
        turn->setText(number == 0 ? Umpire::tr("Deployment") : Umpire::tr("Turn %1").arg(number));
        start->setVisible(!begun);
        start->setEnabled(editor.is_open() && !begun);
        replay->setVisible(begun);
        for (QAction* end : {end_movement, end_turn}) {
            end->setVisible(begun);
            end->setEnabled(begun && !editor.read_only());
        }
        if (!begun) {
            window.hide_notice("compulsory");
        }
    };
    QObject::connect(&editor, &Editor::settled, turn, refresh);
    refresh();
    add_turn_lists(window);
}

} // namespace sandtable::gui
