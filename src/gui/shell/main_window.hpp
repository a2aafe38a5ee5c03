#pragma once

#include "gui/shell/editor.hpp"
#include "gui/table/table_view.hpp"

#include <QCloseEvent>
#include <QDockWidget>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QHash>
#include <QMainWindow>
#include <Qt>

class QLabel;

namespace Ui {
class MainWindow;
}

namespace sandtable::gui {

struct MenuActions;
class FileCommands;
class FindingsPanel;
class FixPanel;
class Inspector;
class OrderOfBattle;
class PlansPanel;
class TurnListsPanel;

/// The panels that commands work with.
struct Panels {
    OrderOfBattle* order_of_battle = nullptr;
    TurnListsPanel* turn_lists = nullptr;
    Inspector* inspector = nullptr;
    FindingsPanel* findings = nullptr;
    FixPanel* fix = nullptr;
    PlansPanel* plans = nullptr;
};

/// A button of a notice.
struct Choice {
    QString text;
    std::function<void()> run;
};

/// The main window. It makes the editor, the table, the commands and the panels, and gives them access to each other.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    [[nodiscard]] Editor& editor() { return *editor_; }
    [[nodiscard]] TableView& table() { return *table_; }
    [[nodiscard]] FileCommands& files() { return *files_; }
    [[nodiscard]] MenuActions& commands() { return *commands_; }
    [[nodiscard]] const Panels& panels() const { return panels_; }
    /// The dock that holds one of the panels.
    [[nodiscard]] QDockWidget& dock_of(const QWidget& panel) const;

    enum class Closing { Freely, ByChoice };
    /// Shows a line over the top of the table, which keeps its size, until a choice is made, it is closed, or another
    /// of that name replaces it.
    void show_notice(const QString& name, const QString& text, const std::vector<Choice>& choices = {},
                     Closing closing = Closing::Freely);
    void hide_notice(const QString& name);
    /// Shows a line in the status bar, until the tool's status text replaces it.
    void show_status(const QString& text);
    void show_context_menu(QPoint global);

    /// Is asked before a phase or a turn is ended.
    std::function<bool()> may_go_on = [] { return true; };

signals:
    /// Emitted as the window is destroyed, while all its parts are still there.
    void closing();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void add_panels();
    /// Adds a dock that the View menu can show and hide, as a tab behind the docks already in that area. It shows only
    /// while a battle is open. `name` identifies it in the saved layout.
    void add_panel(const QString& name, const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    void show_battle_or_welcome();
    void show_title();
    void show_verdict();

    void restore_layout();

    std::unique_ptr<Ui::MainWindow> ui_;
    std::unique_ptr<Editor> editor_;
    TableView* table_ = nullptr;
    FileCommands* files_ = nullptr;
    std::unique_ptr<MenuActions> commands_;
    Panels panels_;
    QLabel* status_ = nullptr;
    QLabel* verdict_ = nullptr;
    std::vector<QDockWidget*> docks_;
    QHash<QString, QWidget*> notices_;
    QByteArray battle_layout_; ///< Of the docks and tool bars, kept while the welcome view hides them.
    bool welcoming_ = false;
};

} // namespace sandtable::gui
