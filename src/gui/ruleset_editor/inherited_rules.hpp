#pragma once

#include "gui/ruleset_editor/json_outline.hpp"
#include "sandtable/model/ruleset.hpp"

#include <QCoreApplication>
#include <QWidget>

class QLabel;
class QPushButton;
class QTreeWidget;

namespace sandtable::gui {

class JsonEdit;

/// The rules that a house rule's file extends. It shows the one that the cursor is in, and copies one into the text.
class InheritedRules : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(InheritedRules)
public:
    explicit InheritedRules(JsonEdit& own, QWidget* parent = nullptr);
    /// Null where the text extends nothing.
    void show_ruleset(const std::shared_ptr<const Ruleset>& inherited);

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] QStringList chosen_path() const;
    /// The text with those keys of the chosen rule that it does not have yet.
    [[nodiscard]] QString overriding_text() const;
    void list_rules();
    void follow_cursor();
    void show_rule();
    void override_rule();

    JsonEdit& own_;
    std::shared_ptr<const Ruleset> inherited_;
    JsonOutline outline_{{}};
    QLabel* caption_;
    QTreeWidget* rules_;
    JsonEdit* rule_;
    QPushButton* override_;
};

} // namespace sandtable::gui
