#pragma once

#include "sandtable/rules/encounter.hpp"

#include <QCoreApplication>
#include <QWidget>

class QLabel;
class QListWidget;
class QTreeWidget;

namespace sandtable::gui {

/// A table whose first column is the widest, and whose others are set to the right.
[[nodiscard]] QTreeWidget* odds_table(const QString& name, const QStringList& headings);
void add_odds_row(QTreeWidget& table, const QStringList& cells);
/// What can happen is never shown as 0%, nor what may not as 100%.
[[nodiscard]] QString odds_percentage(rules::Chance chance);

/// What a test comes to: the throw or its stages in words, its modifiers to tick, and the chance of each result and
/// total.
class OddsView : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(OddsView)
public:
    /// `ticked` is told of each modifier that the user ticks or unticks.
    explicit OddsView(std::function<void(const std::string& modifier, bool applies)> ticked);

    /// `own_dice` is set where the user has typed other dice to try.
    void show_test(const Ruleset& ruleset, const Test& test, const rules::TriedTest& tried, bool own_dice);

private:
    void show_modifiers(const Test& test, const rules::TestSheet& sheet);
    void show_stages(const Test& test, const rules::TestSheet& sheet, LengthUnit unit);
    void show_chances(const Test& test, const rules::TestSheet& sheet);
    [[nodiscard]] static QString throw_in_words(const Test& test, const rules::TestSheet& sheet, LengthUnit unit);

    QLabel* objection_;
    QLabel* summary_;
    QTreeWidget* stages_;
    QListWidget* modifiers_;
    QTreeWidget* results_;
    QTreeWidget* totals_;
};

} // namespace sandtable::gui
