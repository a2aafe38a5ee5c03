#include "gui/shell/main_window.hpp"

#include "gui/commands/file_commands.hpp"
#include "gui/commands/photograph_commands.hpp"
#include "gui/dialogs/play/blanks_line.hpp"
#include "gui/panels/inspector.hpp"
#include "gui/panels/order_of_battle.hpp"
#include "gui/panels/plans_panel.hpp"
#include "gui/panels/review_panel.hpp"
#include "gui/scenario/arrivals_page.hpp"
#include "gui/scenario/scenario_panel.hpp"
#include "gui/sheet/turn_sheet.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/shell/menus.hpp"
#include "gui/shell/top_bar.hpp"
#include "gui/start/start_page.hpp"
#include "gui/tools/order_gesture.hpp"
#include "gui/tools/select_tool.hpp"
#include "gui/widgets/dialog_places.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/vision/picture.hpp"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QDir>
#include <QFileInfo>
#include <QFileOpenEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>
#include <QStatusBar>

namespace sandtable::gui {
namespace {

bool is_picture_file(const QString& path) {
    return QDir::match(vision::picture_patterns(), QFileInfo(path).fileName());
}

/// Any number of pictures, or one other file.
QStringList dropped_files(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        paths << url.toLocalFile();
    }
    return !paths.contains(QString()) && (paths.size() == 1 || std::ranges::all_of(paths, is_picture_file))
               ? paths
               : QStringList();
}

} // namespace

MainWindow::MainWindow() : editor_(std::make_unique<Editor>(this)) {
    apply_theme(QSettings().value("dark").toBool());
    setAcceptDrops(true);
    setWindowIcon(icon("sandtable"));
    table_ = new TableView(*editor_);
    commands_ = std::make_unique<MenuActions>(*this);
    files_ = new FileCommands(*this);
    add_order_arrows(*this);
    add_arrival_ghosts(*this);
    panels_ = {new OrderOfBattle(*this), new Inspector(*this),      new PlansPanel(*this),
               new TurnSheet(*this),     new ReviewPanel(*editor_), new ScenarioPanel(*this)};
    lay_out();
    table_->set_default_tool(std::make_shared<SelectTool>(*this));
    for (const auto connect_commands :
         {connect_import_export_commands, connect_edit_commands, connect_view_commands, connect_army_commands,
          connect_arrange_commands, connect_terrain_commands, connect_map_picture_commands, connect_turn_commands,
          connect_measure_commands, connect_loose_stand_commands, connect_photograph_commands, connect_share_commands,
          connect_ruleset_commands, connect_playtest_commands, connect_help_commands}) {
        connect_commands(*this);
    }

    connect(table_, &TableView::status_text_changed, this, &MainWindow::show_status);
    connect(table_, &TableView::menu_requested, this, &MainWindow::show_context_menu);
    connect(editor_.get(), &Editor::settled, this, &MainWindow::follow_battle);
    connect(&editor_->document(), &workspace::Document::saved, this, &MainWindow::show_title);
    connect(&editor_->document(), &workspace::Document::opened, this, &MainWindow::show_battle_or_start_page);
    qApp->installEventFilter(this);
    keep_places_of_dialogs(*this);
    restore_place();
    show_battle_or_start_page();
    show_title();
}

MainWindow::~MainWindow() {
    emit closing();
    // The panels use the editor, so they must go before it does, and hear nothing more from it meanwhile.
    qApp->removeEventFilter(this);
    editor_->blockSignals(true);
    editor_->document().blockSignals(true);
    if (QWidget* focused = focusWidget()) {
        focused->blockSignals(true);
    }
    delete takeCentralWidget();
    editor_.release()->setParent(this);
}

void MainWindow::lay_out() {
    constexpr int list_width = 230;
    fill_menu_bar(*menuBar(), *commands_);
    QPushButton* search = command_button(
        commands_->find_command,
        tr("Find a command  %1 ").arg(commands_->find_command.shortcut().toString(QKeySequence::NativeText)),
        Look::Flat);
    search->setFocusPolicy(Qt::NoFocus);
    menuBar()->setCornerWidget(search);
    status_ = short_label({}, Look::Quiet);
    status_->setObjectName("status");
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    status_->setIndent(10);
    statusBar()->addWidget(status_, 1);
    statusBar()->addPermanentWidget(stand_in_sign(editor()));

    // The window is built from the outside in, since Qt styles a widget and all within it at each change of parent.
    setCentralWidget(new QWidget);
    auto* rows = new QVBoxLayout(centralWidget());
    rows->setContentsMargins({});
    rows->setSpacing(0);
    auto* columns = new QSplitter;
    rows->addWidget(columns, 1);
    columns->setHandleWidth(1);
    columns->setChildrenCollapsible(false);
    columns->addWidget(panels_.order_of_battle);
    auto* middle = new QWidget;
    columns->addWidget(middle);
    lay_out_middle(*middle);
    side_ = new QWidget;
    columns->addWidget(side_);
    lay_out_side();
    columns->setStretchFactor(1, 1);
    columns->setSizes({list_width, list_width});
    top_bar_ = new TopBar(*this);
    rows->insertWidget(0, top_bar_);
}

void MainWindow::lay_out_middle(QWidget& middle) {
    layers_ = new QGridLayout(&middle);
    layers_->setContentsMargins({});
    layers_->setSpacing(0);
    pages_ = new QStackedWidget;
    layers_->addWidget(pages_, 0, 0);
    pages_->addWidget(table_);
    pages_->addWidget(new StartPage(*this));
    auto* notices = new QWidget;
    layers_->addWidget(notices, 0, 0, Qt::AlignTop);
    notice_rows_ = new QVBoxLayout(notices);
    notice_rows_->setContentsMargins({});
    notice_rows_->setSpacing(2);
}

void MainWindow::lay_out_side() {
    side_panels_ = new QStackedWidget;
    side_panels_->setObjectName("side-panels");
    back_ = button("usual-panel", tr("‹ Back"), [this] { show_usual_panel(); }, Look::Flat);
    start_ = command_button(commands_->start_battle, tr("Start battle"), Look::Primary);
    auto* column = new QVBoxLayout(side_);
    column->setContentsMargins(12, 10, 12, 12);
    column->addWidget(back_, 0, Qt::AlignLeft);
    column->addWidget(side_panels_, 1);
    for (QWidget* panel : std::initializer_list<QWidget*>{panels_.inspector, panels_.plans, panels_.sheet,
                                                          panels_.review, panels_.scenario}) {
        side_panels_->addWidget(panel);
    }
    column->addWidget(start_, 0, Qt::AlignRight);
}

void MainWindow::set_mode(Mode mode) {
    constexpr int card_width = 300;
    constexpr int sheet_width = 370;
    mode_ = mode;
    if ((editor_->read_only() && mode != Mode::Review) || (editor_->matching() && mode != Mode::Play)) {
        editor_->set_matching(false);
    }
    table_->set_tool(nullptr);
    side_->setFixedWidth((mode == Mode::Prepare ? card_width : sheet_width) * std::max(16, fontMetrics().height()) /
                         16);
    panels_.order_of_battle->setVisible(editor_->is_open() && mode == Mode::Prepare);
    show_usual_panel();
    if (mode == Mode::Review) {
        panels_.review->setFocus();
    }
}

QWidget& MainWindow::usual_panel() const {
    return *std::array<QWidget*, 3>{panels_.inspector, panels_.sheet, panels_.review}.at(
        static_cast<std::size_t>(mode_));
}

void MainWindow::show_usual_panel() {
    show_panel(usual_panel());
}

void MainWindow::show_panel(QWidget& panel) {
    if (&panel == panels_.sheet && editor_->read_only()) {
        editor_->show_present();
    }
    if (side_panels_->currentWidget() != &panel) {
        table_->setFocus();
    }
    side_panels_->setCurrentWidget(&panel);
    back_->setVisible(&panel != &usual_panel() && &panel != panels_.sheet);
    start_->setVisible(mode_ == Mode::Prepare && &panel == panels_.inspector && !started_);
    table_->show_tool_state();
    emit mode_changed();
}

void MainWindow::show_notice(const QString& name, const QString& text, const std::vector<Choice>& choices,
                             Closing closing) {
    hide_notice(name);
    QList<QWidget*> parts{plain_label(text)};
    std::vector<Choice> all = choices;
    if (closing == Closing::Freely) {
        all.push_back({tr("Close"), [] {}});
    }
    for (const Choice& choice : all) {
        parts << button({}, choice.text, [this, name, run = choice.run] {
            hide_notice(name);
            run();
        });
    }
    auto* bar = new Card(Look::DoubtfulCard);
    bar->setObjectName("notice-" + name);
    bar->add_row(parts);
    notice_rows_->addWidget(bar);
    bar->show();
    notices_.insert(name, bar);
}

void MainWindow::hide_notice(const QString& name) {
    discard(notices_.take(name));
}

void MainWindow::show_status(const QString& text) {
    status_->setText(text);
}

void MainWindow::show_context_menu(QPoint global) {
    QMenu menu(this);
    fill_context_menu(menu, *commands_);
    menu.exec(global);
}

void MainWindow::show_battle_or_start_page() {
    const bool open = editor_->is_open();
    top_bar_->setVisible(open);
    side_->setVisible(open);
    pages_->setCurrentIndex(open ? 0 : 1);
    // Notices lie over the table, which must not shift under the mouse, but stand above the start page.
    layers_->addWidget(pages_, open ? 0 : 1, 0);
    layers_->setRowStretch(1, open ? 0 : 1);
    show_status({});
    set_mode(started_ ? Mode::Play : Mode::Prepare);
    if (!open) {
        pages_->currentWidget()->setFocus();
    }
}

void MainWindow::follow_battle() {
    show_title();
    const workspace::Document& document = editor_->document();
    if (const bool started = document.game().battle.turn > 0; started != started_ && !document.in_trial()) {
        started_ = started;
        set_mode(started ? Mode::Play : Mode::Prepare);
    }
}

void MainWindow::show_title() {
    const workspace::Document& document = editor_->document();
    QString name = isolated_name(document.game().battle.name);
    if (!document.path().isEmpty()) {
        const QString file = QFileInfo(document.path()).fileName();
        name = name.isEmpty() ? file : tr("%1 (%2)").arg(name, file);
    }
    name = (name.isEmpty() ? tr("New battle") : name).replace("[*]", "[*][*]");
    setWindowTitle(document.is_open() ? tr("%1[*] – Sandtable").arg(name) : tr("Sandtable[*]"));
    setWindowModified(document.modified());
}

void MainWindow::restore_place() {
    const QSettings settings;
    const QRect room = screen()->availableGeometry();
    constexpr QSize usual(1500, 920);
    resize(usual.boundedTo(room.size() * 0.92));
    if (size() != usual && !settings.contains("window/geometry")) {
        setWindowState(Qt::WindowMaximized);
    }
    restoreGeometry(settings.value("window/geometry").toByteArray());
    if (!QGuiApplication::screenAt(geometry().center()) || !QGuiApplication::screenAt(geometry().topLeft())) {
        setGeometry(QRect(room.topLeft(), size().boundedTo(room.size())));
    }
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    // macOS names a file that is opened from the Finder in an event, and not on the command line.
    if (event->type() == QEvent::FileOpen && watched == qApp) {
        QTimer::singleShot(0, this, [this, path = static_cast<QFileOpenEvent*>(event)->file()] { files_->open(path); });
        return true;
    }
    // A field in a panel claims the keys of Undo and Redo even when there is no typing in it to take back.
    if (event->type() == QEvent::ShortcutOverride && watched->isWidgetType() &&
        static_cast<QWidget*>(watched)->window() == this) {
        const auto* key = static_cast<QKeyEvent*>(event);
        const auto* edit = qobject_cast<QLineEdit*>(watched);
        const bool idle = edit ? !edit->isModified() : qobject_cast<QAbstractSpinBox*>(watched) != nullptr;
        if (idle && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) {
            event->ignore();
            return true;
        }
    }
    return QMainWindow::eventFilter(watched, event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    const auto closes = [](QMainWindow* other) { return !other->isVisible() || other->close(); };
    event->setAccepted(std::ranges::all_of(findChildren<QMainWindow*>(), closes) && files_->may_discard());
    if (event->isAccepted()) {
        QSettings().setValue("window/geometry", saveGeometry());
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!dropped_files(*event->mimeData()).isEmpty()) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Opening may ask a question, which must not keep the other program's drag waiting.
    QTimer::singleShot(0, this, [this, paths = dropped_files(*event->mimeData())] {
        if (is_picture_file(paths.value(0))) {
            read_photographs(*this, paths);
        } else {
            files_->open(paths.value(0));
        }
    });
    event->acceptProposedAction();
}

} // namespace sandtable::gui
