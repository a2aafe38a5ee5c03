#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

// Questions about the rules that need no battle. `ask` takes what the user has entered so far, sets it out as a small
// battle, has the rules judge that, and returns the answer together with the fields to show next. Which fields there
// are depends on the ruleset and on the other entries, so whoever shows them needs to know nothing of either.
namespace sandtable::planning::quick {

enum class Question { Formation, Leader, Brigade, Radius };

/// Those that the ruleset has rules for.
[[nodiscard]] std::vector<Question> questions_of(const Ruleset& ruleset);

/// What has been typed or chosen, by the field's id. A field that is not here has its usual value.
using Entries = std::map<std::string, std::string>;

struct Option {
    std::string id;
    std::string name;
    bool operator==(const Option&) const = default;
};

struct Field {
    /// Buttons are a choice that is short enough to show whole. A flag's value is empty when it is off.
    enum class Kind { Text, Number, Flag, Choice, Buttons };

    std::string id;
    Message label;
    Kind kind = Kind::Text;
    std::string value;
    std::vector<Option> options;
    int least = 0;
    int most = 0;
    Message blank; ///< What an empty text or the least number means, if it has a meaning of its own.
    bool starts_row = false;
};

/// Unknown is for entries that cannot be read.
enum class Grade { Yes, Partly, No, Unknown };

struct Reason {
    Message text;
    std::optional<Citation> citation;
    bool operator==(const Reason&) const = default;
};

struct Verdict {
    Grade grade = Grade::Unknown;
    Message headline;
    std::vector<Reason> reasons;
    bool operator==(const Verdict&) const = default;
};

/// The verdict for every pair of options of two fields.
struct Chart {
    Field rows;
    Field columns;
    std::vector<std::vector<Verdict>> cells;
};

struct Sheet {
    std::vector<Field> fields;
    std::string first; ///< The field in which to start typing.
    Verdict verdict;
    /// What was judged, to be drawn. Its measures are the gaps that keep their limits.
    Game scene;
    Report report; ///< Of the scene, with only the findings that bear on the question.
    std::optional<Chart> chart;
};

/// The game's battle may be empty; if it has armies, the question of a leader can be asked of their own pieces. A
/// length that is typed with no unit is in `unit`.
[[nodiscard]] Sheet ask(const Game& game, Question question, const Entries& entries, LengthUnit unit);

} // namespace sandtable::planning::quick
