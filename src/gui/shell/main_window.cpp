#include "gui/shell/main_window.hpp"

#include "gui/commands/file_commands.hpp"
#include "gui/commands/photograph_commands.hpp"
#include "gui/panels/findings_panel.hpp"
#include "gui/panels/fix_panel.hpp"
#include "gui/panels/inspector.hpp"
#include "gui/panels/log_panel.hpp"
#include "gui/panels/order_of_battle.hpp"
#include "gui/panels/plans_panel.hpp"
#include "gui/panels/turn_lists_panel.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/shell/menus.hpp"
#include "gui/shell/phase_strip.hpp"
#include "gui/shell/turn_bar.hpp"
#include "gui/shell/welcome_view.hpp"
#include "gui/tools/select_tool.hpp"
#include "gui/widgets/dialog_places.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/theme.hpp"
#include "sandtable/vision/picture.hpp"
#include "ui_main_window.h"

#include <QAbstractSpinBox>
#include <QCloseEvent>
#include <QDir>
#include <QDockWidget>
#include <QFileInfo>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QLabel>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QTabWidget>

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

/// The verdict in the status bar, and its colour.
std::pair<QString, QString> verdict_of(const Editor& editor) {
    const Report& report = editor.report();
    if (editor.preview_refused() || !report.legal()) {
        return {"✗ " + (editor.preview_refused() ? MainWindow::tr("Not allowed") : qs(report.verdict())), "#c41e1e"};
    }
    const auto outside = std::ranges::count_if(
        report.findings, [](const Finding& each) { return each.code == code::outside_zone && !each.accepted; });
    if (outside > 0) {
        return {"! " + MainWindow::tr("%1: %2 outside the zone").arg(qs(report.verdict())).arg(outside), "#a86200"};
    }
    return {"✓ " + qs(report.verdict()), "#2b7a46"};
}

void give_usual_sizes(QMainWindow& window, const std::vector<QDockWidget*>& panels, int bottom_height) {
    for (QDockWidget* panel : panels) {
        const Qt::DockWidgetArea area = window.dockWidgetArea(panel);
        if (area == Qt::BottomDockWidgetArea) {
            window.resizeDocks({panel}, {bottom_height}, Qt::Vertical);
        } else {
            window.resizeDocks({panel}, {area == Qt::LeftDockWidgetArea ? 250 : 280}, Qt::Horizontal);
        }
    }
}

} // namespace

MainWindow::MainWindow() : ui_(std::make_unique<Ui::MainWindow>()), editor_(std::make_unique<Editor>(this)) {
    apply_theme(QSettings().value("dark").toBool());
    ui_->setupUi(this);
    setWindowIcon(icon("sandtable"));
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    table_ = new TableView(*editor_);
    commands_ = std::make_unique<MenuActions>(*this);
    files_ = new FileCommands(*this);
    ui_->pages->addWidget(table_);
    ui_->pages->addWidget(new WelcomeView(*this));

    status_ = plain_label();
    status_->setWordWrap(false);
    status_->setObjectName("status");
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    verdict_ = new QLabel;
    verdict_->setObjectName("verdict");
    statusBar()->addWidget(status_, 1);
    statusBar()->addPermanentWidget(verdict_);

    fill_menu_bar(*ui_, *commands_);
    fill_tool_bar(*ui_->tool_bar, *commands_);
    auto* turn_bar = new TurnBar(*this);
    turn_bar->setIconSize(ui_->tool_bar->iconSize());
    addToolBar(turn_bar);
    addToolBarBreak();
    addToolBar(new PhaseStrip(*this));
    add_panels();
    table_->set_default_tool(
        std::make_shared<SelectTool>(*editor_, *table_, *panels_.order_of_battle, commands_->edit_pieces));
    for (const auto connect_commands :
         {connect_import_export_commands, connect_edit_commands, connect_view_commands, connect_army_commands,
          connect_arrange_commands, connect_terrain_commands, connect_map_picture_commands, connect_turn_commands,
          connect_play_commands, connect_measure_commands, connect_loose_stand_commands, connect_photograph_commands,
          connect_share_commands, connect_ruleset_commands, connect_help_commands}) {
        connect_commands(*this);
    }

    connect(table_, &TableView::status_text_changed, this, &MainWindow::show_status);
    connect(table_, &TableView::menu_requested, this, &MainWindow::show_context_menu);
    connect(editor_.get(), &Editor::changed, this, &MainWindow::show_verdict);
    connect(editor_.get(), &Editor::settled, this, &MainWindow::show_title);
    connect(&editor_->document(), &workspace::Document::saved, this, &MainWindow::show_title);
    connect(&editor_->document(), &workspace::Document::opened, this, &MainWindow::show_battle_or_welcome);
    qApp->installEventFilter(this);
    keep_places_of_dialogs(*this);
    restore_layout();
    show_battle_or_welcome();
    show_title();
}

MainWindow::~MainWindow() {
    emit closing();
    // The panels use the editor, so they must go before it does, and hear nothing more from it meanwhile.
    qApp->removeEventFilter(this);
    editor_->blockSignals(true);
    dock_of(*panels_.plans).blockSignals(true);
    editor_->document().blockSignals(true);
    if (QWidget* focused = focusWidget()) {
        focused->blockSignals(true);
    }
    editor_.release()->setParent(this);
}

void MainWindow::add_panels() {
    panels_.order_of_battle = new OrderOfBattle(*this);
    panels_.turn_lists = new TurnListsPanel(*editor_, *table_);
    panels_.inspector = new Inspector(*editor_, *commands_);
    panels_.findings = new FindingsPanel(*this);
    panels_.fix = new FixPanel(*this, *panels_.findings);
    add_panel("army_dock", tr("Order of Battle"), panels_.order_of_battle, Qt::LeftDockWidgetArea);
    add_panel("inspector_dock", tr("Inspector"), panels_.inspector, Qt::RightDockWidgetArea);
    add_panel("findings_dock", tr("Findings"), panels_.fix, Qt::BottomDockWidgetArea);
    add_panel("log_dock", tr("Log"), new LogPanel(*editor_), Qt::BottomDockWidgetArea);
    add_panel("turn_dock", tr("This Turn"), panels_.turn_lists, Qt::LeftDockWidgetArea);
    panels_.plans = new PlansPanel(*this);
    add_panel("plans_dock", tr("Plans"), panels_.plans, Qt::RightDockWidgetArea);
    connect(docks_.back(), &QDockWidget::visibilityChanged, panels_.plans, &PlansPanel::set_in_front);
}

void MainWindow::add_panel(const QString& name, const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    dock->setWidget(panel);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    const auto first = std::ranges::find_if(docks_, [&](QDockWidget* other) { return dockWidgetArea(other) == area; });
    addDockWidget(area, dock);
    if (first != docks_.end()) {
        tabifyDockWidget(*first, dock);
        (*first)->raise();
        // Their tabs name them, and height is scarce on a laptop.
        for (QDockWidget* tabbed : {*first, dock}) {
            tabbed->setTitleBarWidget(new QWidget(tabbed));
        }
    }
    ui_->view_menu->addAction(dock->toggleViewAction());
    docks_.push_back(dock);
}

QDockWidget& MainWindow::dock_of(const QWidget& panel) const {
    return **std::ranges::find(docks_, &panel, &QDockWidget::widget);
}

void MainWindow::show_notice(const QString& name, const QString& text, const std::vector<Choice>& choices,
                             Closing closing) {
    hide_notice(name);
    auto* bar = new QFrame;
    bar->setObjectName("notice-" + name);
    bar->setAutoFillBackground(true);
    QPalette colours = bar->palette();
    colours.setColor(QPalette::Window,
                     colours.window().color().lightness() < 128 ? QColor(0x54, 0x45, 0x18) : QColor(0xfd, 0xf0, 0xc2));
    bar->setPalette(colours);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(8, 4, 4, 4);
    row->setSpacing(6);
    row->addWidget(plain_label(text), 1);
    std::vector<Choice> all = choices;
    if (closing == Closing::Freely) {
        all.push_back({tr("Close"), [] {}});
    }
    for (const Choice& choice : all) {
        auto* button = new QPushButton(choice.text);
        connect(button, &QPushButton::clicked, this, [this, name, run = choice.run] {
            hide_notice(name);
            run();
        });
        row->addWidget(button);
    }
    ui_->notice_rows->addWidget(bar);
    bar->show();
    ui_->notices->raise();
    notices_.insert(name, bar);
}

void MainWindow::hide_notice(const QString& name) {
    if (QWidget* bar = notices_.take(name)) {
        bar->setObjectName({});
        bar->hide();
        bar->deleteLater();
    }
}

void MainWindow::show_status(const QString& text) {
    status_->setText(text);
}

void MainWindow::show_context_menu(QPoint global) {
    QMenu menu(this);
    fill_context_menu(menu, *commands_);
    menu.exec(global);
}

void MainWindow::show_battle_or_welcome() {
    const bool welcome = !editor_->is_open();
    if (welcome && !welcoming_) {
        battle_layout_ = saveState();
        for (QWidget* part : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            if (qobject_cast<QDockWidget*>(part) || qobject_cast<QToolBar*>(part)) {
                part->hide();
            }
        }
        show_status({});
    } else if (!welcome && welcoming_) {
        restoreState(battle_layout_);
        if (!QSettings().contains("window/layout")) {
            give_usual_sizes(*this, docks_, panels_.findings->height_for(height() < 900 ? 7 : 9)); // The tabs take two.
        }
    }
    welcoming_ = welcome;
    ui_->pages->setCurrentIndex(welcome ? 1 : 0);
    ui_->pages->currentWidget()->setFocus();
    for (QDockWidget* dock : docks_) {
        dock->toggleViewAction()->setEnabled(!welcome);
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

void MainWindow::show_verdict() {
    auto [text, colour] = editor_->is_open() ? verdict_of(*editor_) : std::pair<QString, QString>();
    if (editor_->previewing()) {
        text = tr("%1 (preview)").arg(text);
    }
    const QString style =
        text.isEmpty()
            ? text
            : QString("color: white; background: %1; font-weight: bold; padding: 2px 10px; border-radius: 3px")
                  .arg(colour);
    verdict_->setText(text);
    if (style != verdict_->styleSheet()) {
        verdict_->setStyleSheet(style);
    }
}

void MainWindow::restore_layout() {
    const QSettings settings;
    const QRect room = screen()->availableGeometry();
    constexpr QSize usual(1500, 920);
    resize(usual.boundedTo(room.size() * 0.92));
    if (size() != usual && !settings.contains("window/geometry")) {
        setWindowState(Qt::WindowMaximized);
    }
    restoreGeometry(settings.value("window/geometry").toByteArray());
    restoreState(settings.value("window/layout").toByteArray());
    if (!QGuiApplication::screenAt(geometry().center()) || !QGuiApplication::screenAt(geometry().topLeft())) {
        setGeometry(QRect(room.topLeft(), size().boundedTo(room.size())));
    }
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    // A field in a dock claims the keys of Undo and Redo even when there is no typing in it to take back.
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
        QSettings settings;
        settings.setValue("window/geometry", saveGeometry());
        settings.setValue("window/layout", welcoming_ ? battle_layout_ : saveState());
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
