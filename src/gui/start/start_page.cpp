#include "gui/start/start_page.hpp"

#include "gui/commands/file_commands.hpp"
#include "gui/library/army_dialog.hpp"
#include "gui/quick_check/quick_check.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/solo/players_dialogs.hpp"
#include "gui/start/shelf.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/theme.hpp"
#include "sandtable/io/army_file.hpp"
#include "sandtable/io/battle_file.hpp"

#include <QDir>
#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QTimer>

namespace sandtable::gui {
namespace {

QPushButton* start_button(MenuAction& command, const QString& text, Look look = Look::Plain) {
    return button("start-" + command.objectName(), text, [&command] { command.trigger(); }, look);
}

QFrame* start_card(const QString& title, const QString& text, const QList<QWidget*>& buttons) {
    auto* card = new QFrame;
    set_look(*card, Look::Card);
    card->setFixedWidth(280);
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(14, 12, 14, 14);
    for (QWidget* part : QList<QWidget*>{label(title, Look::Title), label(text, Look::Quiet)} + buttons) {
        column->addWidget(part);
    }
    return card;
}

} // namespace

StartPage::StartPage(MainWindow& window) {
    setObjectName("start");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    MenuActions& commands = window.commands();
    const auto open = [&window](const QString& path) { window.files().open(path); };
    battles_ =
        new Shelf("my-battles", tr("Battles that you save appear here. Start a new one, or try an example."), open);
    armies_ = new Shelf("my-army-shelf", tr("Type or import an army once, and bring it to any battle with a click."),
                        [&window](const QString& path) { window.files().new_battle(path); });
    examples_ = new Shelf("examples", {}, open);

    auto* shelves = new QVBoxLayout;
    shelves->setSpacing(4);
    const auto add_shelf = [shelves](const QString& title, Shelf* shelf, const QList<QWidget*>& buttons) {
        auto* heading = new QHBoxLayout;
        heading->addWidget(label(title, Look::Title), 1);
        for (QWidget* each : buttons) {
            heading->addWidget(each);
        }
        shelves->addLayout(heading);
        shelves->addWidget(shelf);
        shelves->addSpacing(6);
    };
    add_shelf(tr("My battles"), battles_, {start_button(commands.open, tr("Open…"))});
    add_shelf(tr("My armies"), armies_,
              {button("start-new-army", tr("New army…"), [&window] { edit_army(window, {}); }),
               start_button(commands.add_army, tr("Edit armies…"))});
    add_shelf(tr("Examples"), examples_, {});
    shelves->addStretch();

    QList<QWidget*> questions;
    using planning::quick::Question;
    for (const Question each : {Question::Formation, Question::Leader, Question::Brigade}) {
        questions << button({}, cards::text_of_question(each), [&window, each] { show_quick_check(window, each); });
    }
    auto* side = new QVBoxLayout;
    side->setSpacing(14);
    side->addWidget(
        start_card(tr("Quick check"), tr("Settle a question at the table, with no battle to set up."), questions));
    side->addWidget(
        start_card(tr("A new battle"),
                   tr("Lay out the armies of any game at true scale, see the threats, and print a pack for the club."),
                   {start_button(commands.new_battle, tr("New battle…"), Look::Primary),
                    button("start-import", tr("From an army list…"), [&commands] { commands.add_army.trigger(); })}));
    side->addWidget(
        start_card(tr("Play alone"), tr("On the screen, or with your miniatures."),
                   {button("start-solo", tr("Play the computer…"), [&window] { play_the_computer(window); })}));
    side->addWidget(start_button(commands.guide, tr("Read the guide"), Look::Flat));
    side->addStretch();

    auto* page = new QHBoxLayout;
    page->setSpacing(24);
    page->addLayout(shelves, 1);
    page->addLayout(side);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins(24, 14, 20, 0);
    whole->addWidget(scrolling(page));
}

bool StartPage::event(QEvent* event) {
    if (event->type() == QEvent::Show || event->type() == QEvent::WindowActivate) {
        // A program that is started on a file leaves this page at once, and need not read any other.
        QTimer::singleShot(0, this, [this] {
            if (!isVisible()) {
                return;
            }
            QStringList armies;
            for (const QFileInfo& file :
                 QDir(io::army_folder()).entryInfoList({QString("*") + io::army_ending}, QDir::Files, QDir::Time)) {
                armies << file.filePath();
            }
            QStringList examples;
            for (const io::Example& example : io::examples()) {
                examples << example.path;
            }
            battles_->show_files(FileCommands::recent_files());
            armies_->show_files(armies);
            examples_->show_files(examples);
        });
    }
    return QWidget::event(event);
}

} // namespace sandtable::gui
