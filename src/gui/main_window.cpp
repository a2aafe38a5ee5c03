#include "sandtable/gui/main_window.hpp"

#include "findings_panel.hpp"
#include "sandtable/gui/file_commands.hpp"
#include "sandtable/gui/widgets.hpp"
#include "ui_main_window.h"
#include "welcome_view.hpp"

#include <QAbstractSpinBox>
#include <QCloseEvent>
#include <QDockWidget>
#include <QFileInfo>
#include <QLabel>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSettings>

namespace sandtable::gui {
namespace {

QString dropped_file(const QMimeData& data) {
    return data.urls().size() == 1 ? data.urls().front().toLocalFile() : QString();
}

void give_usual_sizes(QMainWindow& window, const std::vector<QDockWidget*>& panels) {
    for (QDockWidget* panel : panels) {
        const Qt::DockWidgetArea area = window.dockWidgetArea(panel);
        if (area == Qt::BottomDockWidgetArea) {
            window.resizeDocks({panel}, {window.height() / 8}, Qt::Vertical);
        } else {
            window.resizeDocks({panel}, {area == Qt::LeftDockWidgetArea ? 250 : 280}, Qt::Horizontal);
        }
    }
}

} // namespace

MainWindow::MainWindow() : ui_(std::make_unique<Ui::MainWindow>()), editor_(std::make_unique<Editor>(this)) {
    ui_->setupUi(this);
    setWindowIcon(icon("sandtable"));
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    context_menu_ = new QMenu(this);
    table_ = new TableView(*editor_);
    files_ = new FileCommands(*this);
    ui_->pages->addWidget(table_);
    ui_->pages->addWidget(new WelcomeView(*this));

    hint_ = plain_label();
    hint_->setWordWrap(false);
    hint_->setObjectName("hint");
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    verdict_ = new QLabel;
    verdict_->setObjectName("verdict");
    statusBar()->addWidget(hint_, 1);
    statusBar()->addPermanentWidget(verdict_);

    install_editing(*this);
    install_viewing(*this);
    install_army(*this);
    install_arranging(*this);
    install_terrain(*this);
    add_panel("findings_dock", tr("Findings"), new FindingsPanel(*this), Qt::BottomDockWidgetArea);
    add_panel("log_dock", tr("Log"), new LogPanel(*editor_), Qt::BottomDockWidgetArea);
    install_umpire(*this);
    install_designer(*this);
    install_armies(*this);
    install_help(*this);

    connect(table_, &TableView::hint_changed, this, &MainWindow::say);
    connect(table_, &TableView::menu_wanted, this, &MainWindow::show_context_menu);
    connect(editor_.get(), &Editor::changed, this, &MainWindow::show_verdict);
    connect(editor_.get(), &Editor::settled, this, &MainWindow::show_title);
    connect(editor_.get(), &Editor::settled, this, &MainWindow::enable_commands);
    connect(editor_.get(), &Editor::selection_changed, this, &MainWindow::enable_commands);
    connect(&editor_->document(), &workspace::Document::saved, this, &MainWindow::show_title);
    connect(&editor_->document(), &workspace::Document::opened, this, &MainWindow::show_battle_or_welcome);
    qApp->installEventFilter(this);
    restore_layout();
    show_battle_or_welcome();
    show_title();
    enable_commands();
}

MainWindow::~MainWindow() {
    // The panels use the editor, so they must go before it does, and hear nothing more from it meanwhile.
    qApp->removeEventFilter(this);
    editor_->blockSignals(true);
    editor_->document().blockSignals(true);
    if (QWidget* focused = focusWidget()) {
        focused->blockSignals(true);
    }
    editor_.release()->setParent(this);
}

QMenu& MainWindow::menu(Menu which) const {
    return *ui_->menu_bar->actions().at(static_cast<int>(which))->menu();
}

QToolBar& MainWindow::tool_bar() const {
    return *ui_->tool_bar;
}

QAction& MainWindow::command(const QString& name) const {
    return *findChild<QAction*>(name, Qt::FindDirectChildrenOnly);
}

QAction* MainWindow::add_command(QMenu& to, const QString& name, const QString& text, const QKeySequence& keys,
                                 Needs needs, std::function<void()> run) {
    auto* action = new QAction(icon(name), text, this);
    action->setObjectName(name);
    action->setShortcut(keys);
    if (!keys.isEmpty()) {
        action->setToolTip(tr("%1 (%2)").arg(action->toolTip(), keys.toString(QKeySequence::NativeText)));
    }
    connect(action, &QAction::triggered, this, [this, run = std::move(run)] {
        // No command acts on half a drag.
        if (editor_->previewing() && !editor_->read_only()) {
            table_->cancel_gesture();
            editor_->end_preview();
        }
        run();
    });
    to.addAction(action);
    addAction(action);
    if (needs != Needs::Nothing) {
        commands_.emplace_back(action, needs);
    }
    return action;
}

QDockWidget* MainWindow::add_panel(const QString& name, const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    dock->setWidget(panel);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    const auto first = std::ranges::find_if(panels_, [&](QDockWidget* other) { return dockWidgetArea(other) == area; });
    addDockWidget(area, dock);
    if (first != panels_.end()) {
        tabifyDockWidget(*first, dock);
        (*first)->raise();
        // Their tabs name them, and height is scarce on a laptop.
        for (QDockWidget* tabbed : {*first, dock}) {
            tabbed->setTitleBarWidget(new QWidget(tabbed));
        }
    }
    menu(Menu::View).addAction(dock->toggleViewAction());
    commands_.emplace_back(dock->toggleViewAction(), Needs::Battle);
    panels_.push_back(dock);
    return dock;
}

void MainWindow::show_notice(const QString& name, const QString& text, const std::vector<Choice>& choices) {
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
    all.push_back({tr("Close"), [] {}});
    for (const Choice& choice : all) {
        auto* button = new QPushButton(choice.text);
        connect(button, &QPushButton::clicked, this, [this, name, run = choice.run] {
            hide_notice(name);
            run();
        });
        row->addWidget(button);
    }
    ui_->notices->addWidget(bar);
}

void MainWindow::hide_notice(const QString& name) {
    if (auto* bar = findChild<QFrame*>("notice-" + name)) {
        bar->setObjectName({});
        bar->hide();
        bar->deleteLater();
    }
}

void MainWindow::say(const QString& text) {
    hint_->setText(text);
}

void MainWindow::show_context_menu(QPoint global) {
    QMenu shown(this);
    for (QAction* action : context_menu_->actions()) {
        if (action->isEnabled()) {
            shown.addAction(action);
        }
    }
    shown.exec(global);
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
        say({});
    } else if (!welcome && welcoming_) {
        restoreState(battle_layout_);
        if (!QSettings().contains("window/layout")) {
            give_usual_sizes(*this, panels_);
        }
    }
    welcoming_ = welcome;
    ui_->pages->setCurrentIndex(welcome ? 1 : 0);
    ui_->pages->currentWidget()->setFocus();
    hide_notice("disk");
}

void MainWindow::show_title() {
    const workspace::Document& document = editor_->document();
    QString name = qs(document.game().battle.name);
    if (!document.path().isEmpty()) {
        const QString file = QFileInfo(document.path()).fileName();
        name = name.isEmpty() ? file : tr("%1 (%2)").arg(name, file);
    }
    name = (name.isEmpty() ? tr("New battle") : name).replace("[*]", "[*][*]");
    setWindowTitle(document.is_open() ? tr("%1[*] – Sandtable").arg(name) : tr("Sandtable[*]"));
    setWindowModified(document.modified());
}

void MainWindow::show_verdict() {
    const Report& report = editor_->report();
    const QString text = editor_->is_open()
                             ? (report.legal() ? "✓ " : "✗ ") + qs(report.verdict()) +
                                   (editor_->previewing() && !editor_->read_only() ? tr(" (preview)") : "")
                             : QString();
    const QString style =
        text.isEmpty()
            ? text
            : QString("color: white; background: %1; font-weight: bold; padding: 2px 10px; border-radius: 3px")
                  .arg(report.legal() ? "#2b7a46" : "#c41e1e");
    verdict_->setText(text);
    if (style != verdict_->styleSheet()) {
        verdict_->setStyleSheet(style);
    }
}

void MainWindow::enable_commands() {
    const bool open = editor_->is_open();
    const std::array met{true, open, open && (!editor_->selection().empty() || editor_->selected_terrain()),
                         open && !editor_->selected_on_table().empty(), open && editor_->selected_unit()};
    for (const auto& [action, needs] : commands_) {
        action->setEnabled(met.at(static_cast<std::size_t>(needs)));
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
    if (!dropped_file(*event->mimeData()).isEmpty()) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Opening may ask a question, which must not keep the other program's drag waiting.
    QTimer::singleShot(0, this, [this, path = dropped_file(*event->mimeData())] { files_->open(path); });
    event->acceptProposedAction();
}

} // namespace sandtable::gui
