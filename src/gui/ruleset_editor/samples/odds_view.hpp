#pragma once

#include "sandtable/rules/encounter.hpp"

#include <QCoreApplication>
#include <QWidget>

class QLabel;
class QListWidget;
class QTreeWidget;

namespace sandtable::gui {

/// What a test comes to: the throw in words, its modifiers to tick, and the chance of each result and total.
class OddsView : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(OddsView)
public:
    /// `ticked` is told of each modifier that the user ticks or unticks.
    explicit OddsView(std::function<void(const std::string& modifier, bool applies)> ticked);

    /// `own_dice` is set where the user has typed other dice to try.
    void show_test(const Ruleset& ruleset, const Test& test, const rules::TriedTest& tried, bool own_dice);

private:
    void show_modifiers(const rules::TestSheet& sheet);
    void show_chances(const Test& test, const rules::TestSheet& sheet);
    [[nodiscard]] static QString throw_in_words(const Test& test, const rules::TestSheet& sheet);

    QLabel* objection_;
    QLabel* summary_;
    QListWidget* modifiers_;
    QTreeWidget* results_;
    QTreeWidget* totals_;
};

} // namespace sandtable::gui
