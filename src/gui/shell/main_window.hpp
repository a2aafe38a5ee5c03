#pragma once

#include "gui/shell/editor.hpp"
#include "gui/table/table_view.hpp"

#include <QCloseEvent>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QHash>
#include <QMainWindow>
#include <Qt>

class QGridLayout;
class QLabel;
class QPushButton;
class QStackedWidget;
class QVBoxLayout;

namespace sandtable::gui {

struct MenuActions;
class FileCommands;
class Inspector;
class OrderOfBattle;
class PlansPanel;
class ReviewPanel;
class ScenarioPanel;
class TurnSheet;

/// The order of battle is on the left of the table. One of the others at a time is on its right.
struct Panels {
    OrderOfBattle* order_of_battle = nullptr;
    Inspector* inspector = nullptr;
    PlansPanel* plans = nullptr;
    TurnSheet* sheet = nullptr;
    ReviewPanel* review = nullptr;
    ScenarioPanel* scenario = nullptr;
};

enum class Mode { Prepare, Play, Review };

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

    /// It changes by itself when a battle is opened or started.
    [[nodiscard]] Mode mode() const { return mode_; }
    void set_mode(Mode mode);
    /// Shows one of the panels on the right in place of the mode's own, with a way back.
    void show_panel(QWidget& panel);
    void show_usual_panel();

    enum class Closing { Freely, ByChoice };
    /// Shows a line over the top of the table, which keeps its size, until a choice is made, it is closed, or another
    /// of that name replaces it.
    void show_notice(const QString& name, const QString& text, const std::vector<Choice>& choices = {},
                     Closing closing = Closing::Freely);
    void hide_notice(const QString& name);
    /// Shows a line in the status bar, until the tool's status text replaces it.
    void show_status(const QString& text);
    void show_context_menu(QPoint global);

signals:
    void mode_changed();
    /// Emitted as the window is destroyed, while all its parts are still there.
    void closing();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void lay_out();
    void lay_out_middle(QWidget& middle);
    void lay_out_side();
    [[nodiscard]] QWidget& usual_panel() const;
    void show_battle_or_start_page();
    void follow_battle();
    void show_title();
    void restore_place();

    std::unique_ptr<Editor> editor_;
    TableView* table_ = nullptr;
    FileCommands* files_ = nullptr;
    std::unique_ptr<MenuActions> commands_;
    Panels panels_;
    Mode mode_ = Mode::Prepare;
    bool started_ = false;
    QWidget* top_bar_ = nullptr;
    QGridLayout* layers_ = nullptr;
    QStackedWidget* pages_ = nullptr; ///< The table and the start page.
    QVBoxLayout* notice_rows_ = nullptr;
    QWidget* side_ = nullptr;
    QStackedWidget* side_panels_ = nullptr;
    QPushButton* back_ = nullptr;
    QPushButton* start_ = nullptr;
    QLabel* status_ = nullptr;
    QHash<QString, QWidget*> notices_;
};

} // namespace sandtable::gui
