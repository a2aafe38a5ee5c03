#pragma once

#include "gui/widgets/sentence_list.hpp"
#include "sandtable/io/ruleset_review.hpp"
#include "sandtable/rules/difference.hpp"

#include <QCoreApplication>
#include <QLabel>
#include <QTableWidget>

// What the ruleset editor shows beside the text, apart from the sample pages.
namespace sandtable::gui {

/// What a review found, or what other rules would do.
class ReviewList : public SentenceList {
    Q_DECLARE_TR_FUNCTIONS(ReviewList)
public:
    /// `go_to` is called when a row that has a place in a file is chosen.
    ReviewList(const QString& name, const QString& title, std::function<void(const io::Problem&)> go_to = {});

    /// `own_file` is as problems name it; those in other files say which.
    void show_problems(const io::RulesetReview& review, const std::string& own_file);
    void show_examples(const std::vector<io::ExampleResult>& examples);
    /// What other rules would do to a battle, rule by rule, after the inherited examples that they overturn. Answers
    /// how many there are of both.
    std::size_t show_effects(const Game& game, const std::shared_ptr<const Ruleset>& rules,
                             std::optional<LengthUnit> unit, const std::vector<io::ExampleResult>& overturned = {});

private:
    void add_at(const QString& sign, const QString& text, const io::Problem& place);
    void add_overturned(const std::vector<io::ExampleResult>& examples);
    void add_differences(const std::vector<rules::Difference>& all, const Setting& setting, LengthUnit unit);

    std::function<void(const io::Problem&)> go_to_;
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
