#pragma once

#include "gui/shell/editor.hpp"
#include "gui/widgets/form_dialog.hpp"

class QCheckBox;
class QListWidget;
class QSpinBox;

// A dialog for each part of a scenario. Each says its part back in a sentence as it is filled in.
namespace sandtable::gui {

class PartDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(PartDialog)

protected:
    PartDialog(QWidget& parent, const Editor& editor, const QString& name, const QString& title, bool is_new);

    /// Calls `show` now, and whenever a field changes.
    void follow(const std::function<void()>& show);
    void say_back(const Message& sentence);

    const Game game_;
    const LengthUnit unit_;
};

class GoalDialog final : public PartDialog {
public:
    GoalDialog(QWidget& parent, const Editor& editor, const Goal& goal, bool is_new);
    [[nodiscard]] Goal part() const;

private:
    bool apply() override;
    [[nodiscard]] Feat feat() const;
    void list_places(const std::string& wanted);
    void show_state();

    QComboBox* feat_;
    QComboBox* side_;
    QComboBox* place_;
    QSpinBox* share_;
    NumberEdit* points_;
    QCheckBox* each_turn_;
    QCheckBox* wins_;
    QSpinBox* wins_at_;
};

class ArrivalDialog final : public PartDialog {
public:
    ArrivalDialog(QWidget& parent, const Editor& editor, const Arrival& arrival, bool is_new);
    [[nodiscard]] Arrival part() const;

private:
    bool apply() override;
    void list_pieces(const Ids& ticked);
    void list_ways(const Arrival& wanted);
    void show_state();

    Arrival original_;
    std::vector<Arrival> ways_; ///< For each item of `by_`.
    QComboBox* side_;
    QListWidget* pieces_;
    QSpinBox* turn_;
    QComboBox* by_;
};

class ObjectiveDialog final : public PartDialog {
public:
    ObjectiveDialog(QWidget& parent, const Editor& editor, const Objective& objective, bool is_new);
    [[nodiscard]] Objective part() const;

private:
    Objective original_;
    QLineEdit* name_;
    NumberEdit* x_;
    NumberEdit* y_;
    NumberEdit* within_;
};

class ZoneDialog final : public PartDialog {
public:
    ZoneDialog(QWidget& parent, const Editor& editor, const Zone& zone, bool is_new);
    [[nodiscard]] Zone part() const;

private:
    Zone original_;
    QLineEdit* name_;
    NumberEdit* x_;
    NumberEdit* y_;
    NumberEdit* width_;
    NumberEdit* depth_;
};

} // namespace sandtable::gui
