#pragma once

#include "sandtable/rules/dice_tests.hpp"

#include <QCoreApplication>
#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QSpinBox;
class QTreeWidget;

namespace sandtable::gui {

class SampleValues;

/// The exact odds of each of a ruleset's tests, for a sample unit with a commander behind it and an enemy ahead.
class TestOdds : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(TestOdds)
public:
    explicit TestOdds(QWidget* parent = nullptr);
    void show_ruleset(std::shared_ptr<const Ruleset> ruleset);

private:
    [[nodiscard]] Battle sample_battle(const Test& test) const;
    [[nodiscard]] act::Test sample_action(const Test& test) const;
    void show_test();
    void show_modifiers(const rules::TestSheet& sheet);
    void show_chances(const rules::TestSheet& sheet);
    void refresh();

    std::shared_ptr<const Ruleset> ruleset_;
    /// The modifiers that the user has ticked or unticked, by test and id.
    std::map<std::pair<std::string, std::string>, bool> ticked_;
    QWidget* body_;
    QComboBox* test_;
    QComboBox* type_;
    QLineEdit* dice_;
    QSpinBox* bonus_;
    SampleValues* values_;
    QListWidget* modifiers_;
    QLabel* summary_;
    QLabel* no_tests_;
    QTreeWidget* results_;
    QTreeWidget* totals_;
};

} // namespace sandtable::gui
