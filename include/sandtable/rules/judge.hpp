#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/model/report.hpp"

namespace sandtable::rules {

struct Survey;

/// Answers as `check` and `apply_all` do, but works out again only what has changed since the battle that it last saw.
/// It is for one thread at a time.
class Judge {
public:
    Judge();
    Judge(const Judge&) = delete;
    Judge& operator=(const Judge&) = delete;
    ~Judge();

    /// The report lasts until the next call of either function.
    [[nodiscard]] const Report& check(const Game& game);
    [[nodiscard]] Outcome apply_all(const Game& game, const Actions& actions);

private:
    Survey& survey_for(const Game& game);

    std::shared_ptr<const Ruleset> ruleset_;
    std::unique_ptr<Survey> survey_;
};

} // namespace sandtable::rules
