#pragma once

#include "gui/ruleset_editor/forms/rule_edits.hpp"
#include "gui/ruleset_editor/forms/rule_index.hpp"

#include <QCoreApplication>
#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;
class QScrollArea;
class QTreeWidget;

namespace sandtable::gui {

class ValueField;

/// The page on which a rule is searched for, and its values are changed without touching the text.
class RuleFinder : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(RuleFinder)
public:
    /// `show_text` is asked to show how the rule at a path is written.
    RuleFinder(MakeEdits make_edits, std::function<void(const QStringList&)> show_text);

    /// `inherited` is null where the ruleset extends none.
    void show_ruleset(std::shared_ptr<const Ruleset> rules, std::shared_ptr<const Ruleset> inherited);
    /// Clears the search, and shows the whole rule.
    void choose(const QStringList& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] const IndexedRule* chosen_rule() const;
    void read_rules();
    /// With `take_best`, the best match is chosen even if the chosen rule is still listed.
    void list_rules(bool take_best);
    void show_rule();
    void make_fields(const IndexedRule& rule, const std::vector<std::size_t>& places);

    MakeEdits make_edits_;
    std::shared_ptr<const Ruleset> ruleset_;
    std::shared_ptr<const Ruleset> inherited_;
    bool is_read_ = false; ///< The index is only made for a page that is seen.
    std::vector<IndexedRule> index_;
    QStringList chosen_;
    bool shows_all_ = false;

    QLineEdit* search_;
    QTreeWidget* list_;
    QLabel* title_;
    QLabel* about_;
    QScrollArea* form_;
    QPushButton* show_all_;
    QPushButton* show_text_;
    std::vector<ValueField*> fields_;
};

} // namespace sandtable::gui
