#pragma once

#include "gui/widgets/sentence_list.hpp"
#include "sandtable/io/comparison.hpp"

#include <QCoreApplication>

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
    /// What other rules would do to a battle, rule by rule, after the inherited examples that they overturn; then
    /// what they do to sample troops, and what has not been tried. With no battle they are held against `inherited`,
    /// if that is given. Answers how many changes there are.
    std::size_t show_effects(const Game& game, const std::shared_ptr<const Ruleset>& rules,
                             std::optional<LengthUnit> unit, const std::vector<io::ExampleResult>& overturned = {},
                             const std::shared_ptr<const Ruleset>& inherited = {});

private:
    void add_at(const QString& sign, const QString& text, const io::Problem& place);
    void add_overturned(const std::vector<io::ExampleResult>& examples);
    void add_differences(const std::vector<rules::Difference>& all, const Setting& setting, LengthUnit unit);
    /// Answers how many there are.
    std::size_t add_samples(const Ruleset& before, const Ruleset& after, LengthUnit unit);
    void add_untried(const std::vector<io::Untried>& untried);

    std::function<void(const io::Problem&)> go_to_;
};

} // namespace sandtable::gui
