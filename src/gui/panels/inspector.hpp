#pragma once

#include "gui/shell/editor.hpp"

#include <QAction>
#include <QLineEdit>
#include <QScrollArea>
#include <QWidget>

class QLabel;

namespace sandtable::gui {

class FindingCards;
class MainWindow;
class Form;
class NumberEdit;

/// The card of whatever is selected, with what is wrong first; with nothing selected, all the findings. Each row is
/// made once, and says for itself when it applies and what it shows, so a field keeps the focus while the battle
/// changes under it.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    explicit Inspector(MainWindow& window);

    [[nodiscard]] FindingCards& findings() { return *findings_; }

    /// Moves the keyboard to the name of the selected terrain.
    void focus_terrain_name();

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    struct Row {
        QWidget* field;
        std::function<bool()> show; ///< Fills the field; false if the row does not apply.
    };
    using Options = std::vector<std::pair<std::string, QString>>;

    void add_row(const QString& label, QWidget* field, std::function<bool()> show);
    void add_subheading(const QString& text, const std::function<bool()>& applies);
    /// In each of these `read` answers nothing where the row does not apply.
    void add_text(const std::function<QString()>& read, const QString& heading = {});
    void add_switch(const QString& name, const QString& text, const std::function<std::optional<bool>()>& read,
                    const std::function<void(bool)>& write);
    void add_count(const QString& name, const QString& label,
                   const std::function<std::optional<std::array<int, 3>>()>& read,
                   const std::function<void(int)>& write);
    NumberEdit* add_number(const QString& name, const QString& label, bool is_length,
                           const std::function<std::optional<double>()>& read,
                           const std::function<void(double)>& write);
    void add_options(const QString& name, const QString& label, const std::function<Options(std::string&)>& read,
                     const std::function<void(const std::string&)>& write);
    /// `make` is called only when what `read` answers has changed.
    void add_chips(const std::function<QStringList()>& read, const std::function<QWidget*(const QString&)>& make);
    void add_commands(MainWindow& window);

    void add_heading();
    void add_portrait(MainWindow& window);
    void add_formation_buttons();
    void add_formation_rows();
    void add_command_rows();
    void add_play_rows();
    void add_lack_rows();
    void add_place_rows();
    void add_terrain_rows();
    void refresh();

    /// The one selected unit or character, or null.
    [[nodiscard]] const Unit* unit() const;
    [[nodiscard]] const UnitReport* entry() const;
    [[nodiscard]] const Character* character() const;

    void change_formation(act::Form order);

    Editor& editor_;
    Form* form_;
    FindingCards* findings_;
    QLineEdit* terrain_name_ = nullptr;
    std::vector<Row> rows_;
    bool refreshing_ = false;
};

} // namespace sandtable::gui
