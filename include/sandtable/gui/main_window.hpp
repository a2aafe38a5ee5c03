#pragma once

#include "sandtable/gui/editor.hpp"
#include "sandtable/gui/table_view.hpp"

#include <QMainWindow>

class QLabel;

namespace Ui {
class MainWindow;
}

namespace sandtable::gui {

class FileCommands;

enum class Menu { File, Edit, View, Army, Arrange, Terrain, Umpire, Rules, Help };

/// When a command can be used.
enum class Needs { Nothing, Battle, Selection, PiecesOnTable, OneUnit };

struct Choice {
    QString text;
    std::function<void()> run;
};

/// The window: it holds the parts together, and each group of features installs itself into it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    [[nodiscard]] Editor& editor() { return *editor_; }
    [[nodiscard]] TableView& table() { return *table_; }
    [[nodiscard]] FileCommands& files() { return *files_; }
    [[nodiscard]] QMenu& menu(Menu which) const;
    [[nodiscard]] QToolBar& tool_bar() const;
    /// The menu of the right button, on the table and in the order of battle; it shows those commands that are enabled.
    [[nodiscard]] QMenu& context_menu() const { return *context_menu_; }
    /// The command with this name.
    [[nodiscard]] QAction& command(const QString& name) const;

    /// Adds a command to a menu. `name` is its object name, and that of its icon if resources/icons has one.
    QAction* add_command(QMenu& to, const QString& name, const QString& text, const QKeySequence& keys, Needs needs,
                         std::function<void()> run);
    /// Adds a dock that the View menu can show and hide, as a tab behind the docks already in that area. It shows only
    /// while a battle is open.
    QDockWidget* add_panel(const QString& name, const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    /// Shows a line above the table until a choice is made, it is closed, or another of that name replaces it.
    void show_notice(const QString& name, const QString& text, const std::vector<Choice>& choices = {});
    void hide_notice(const QString& name);
    /// A line in the status bar, until the tool's hint next changes.
    void say(const QString& text);
    void show_context_menu(QPoint global);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void show_battle_or_welcome();
    void show_title();
    void show_verdict();
    void enable_commands();
    void restore_layout();

    std::unique_ptr<Ui::MainWindow> ui_;
    std::unique_ptr<Editor> editor_;
    TableView* table_ = nullptr;
    FileCommands* files_ = nullptr;
    QMenu* context_menu_ = nullptr;
    QLabel* hint_ = nullptr;
    QLabel* verdict_ = nullptr;
    std::vector<std::pair<QAction*, Needs>> commands_;
    std::vector<QDockWidget*> panels_;
    QByteArray battle_layout_; ///< Of the docks and tool bars, kept while the welcome view hides them.
    bool welcoming_ = false;
};

void install_editing(MainWindow& window);
void install_viewing(MainWindow& window);
void install_army(MainWindow& window);
void install_arranging(MainWindow& window);
void install_terrain(MainWindow& window);
void install_umpire(MainWindow& window);
void install_designer(MainWindow& window);
void install_armies(MainWindow& window);
void install_help(MainWindow& window);

} // namespace sandtable::gui
