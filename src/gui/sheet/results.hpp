#pragma once

#include "gui/shell/editor.hpp"

#include <QCoreApplication>

namespace sandtable::gui {

struct SheetPage;

/// What the last tests came to, and each fight of their phase, in the words of the log.
class Results {
    Q_DECLARE_TR_FUNCTIONS(Results)

public:
    /// Takes note of a step that has just been performed. A sequel's results are added to those of the step before.
    void note(Editor& editor, const Game& before, const Actions& actions, const Log& log, bool is_sequel = false);
    /// Adds their cards to the page, unless that step has been undone.
    void show(SheetPage& page) const;
    /// Whether they leave room below them for the next question.
    [[nodiscard]] bool are_few() const { return results_.size() <= 2; }

private:
    struct Result {
        Ids pieces;
        QString title;
        bool is_fight = false;
        QString verdict; ///< What the ruleset itself says of it.
        QStringList lines;
    };

    void add_test(const Game& game, const act::Test& test);

    std::vector<Result> results_;
    std::pair<int, std::optional<Stage>> moment_; ///< In which the fights began.
    std::size_t serial_ = 0;
};

/// "Knights v Border Riders": the pieces of the first one's side, and then the others.
[[nodiscard]] QString fight_title(const Battle& battle, const Ids& pieces);

} // namespace sandtable::gui
