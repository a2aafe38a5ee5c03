#pragma once

#include "gui/ruleset_editor/forms/rule_edits.hpp"
#include "sandtable/model/ruleset.hpp"

#include <QCoreApplication>
#include <QWidget>

class QLabel;
class QPushButton;
class QTreeWidget;

namespace sandtable::gui {

class JsonEdit;

/// The rules that a house rule's file extends. It shows the one that the cursor is in, and lets it be changed there:
/// only what is changed goes into the file.
class InheritedRules : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(InheritedRules)
public:
    InheritedRules(JsonEdit& own, MakeEdits make_edits);
    /// Null where the text extends nothing.
    void show_ruleset(const std::shared_ptr<const Ruleset>& inherited);
    /// Shows the rule that holds a path.
    void choose(const QStringList& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] QStringList chosen_path() const;
    /// The chosen rule as it is inherited.
    [[nodiscard]] QString inherited_text() const;
    [[nodiscard]] bool is_changed() const;
    void list_rules();
    void follow_cursor();
    void show_rule();
    void show_caption();
    void override_rule();

    JsonEdit& own_;
    MakeEdits make_edits_;
    std::shared_ptr<const Ruleset> inherited_;
    JsonOutline outline_{{}};
    QLabel* caption_;
    QLabel* complaint_;
    QTreeWidget* rules_;
    JsonEdit* rule_;
    QPushButton* override_;
};

} // namespace sandtable::gui
