#pragma once

#include "sandtable/io/ruleset_review.hpp"
#include "sandtable/rules/difference.hpp"

#include <QCoreApplication>
#include <QLabel>
#include <QListWidget>
#include <QTableWidget>
#include <QWidget>

// What the ruleset editor shows beside the text, apart from the gallery.
namespace sandtable::gui {

/// Sentences that wrap, each with a sign and perhaps a place in a file.
class SentenceList : public QListWidget {
    Q_DECLARE_TR_FUNCTIONS(SentenceList)
public:
    explicit SentenceList(QWidget* parent = nullptr);

    /// `own_file` is as problems name it; those in other files say which.
    void show_problems(const io::RulesetReview& review, const std::string& own_file);
    void show_examples(const std::vector<io::ExampleResult>& examples);
    /// What other rules would do to a battle, rule by rule, after the inherited examples that they overturn. Answers
    /// how many there are of both.
    std::size_t show_effects(const Game& game, const std::shared_ptr<const Ruleset>& rules,
                             std::optional<LengthUnit> unit, const std::vector<io::ExampleResult>& overturned = {});

    /// Called when a row that has a place is chosen.
    std::function<void(const io::Problem&)> chosen;

private:
    enum class Sign { None, Good, Bad, Doubt, Added, Removed, Changed };
    void add(Sign sign, const QString& text, const io::Problem& place = {});
    void add_heading(const QString& text);
    void add_overturned(const std::vector<io::ExampleResult>& examples);
    void add_differences(const std::vector<rules::Difference>& all, const Setting& setting, LengthUnit unit);
    void restart();

    std::vector<io::Problem> places_;
};

/// Troops in rows, and in columns the characters whom they follow.
class LeadershipGrid : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(LeadershipGrid)
public:
    explicit LeadershipGrid(QWidget* parent = nullptr);
    void show_ruleset(const Ruleset& ruleset);

private:
    QLabel* caption_;
    QTableWidget* table_;
};

} // namespace sandtable::gui
