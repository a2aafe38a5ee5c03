#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/model/report.hpp"
#include "sandtable/play/referee.hpp"

#include <QJsonObject>

namespace sandtable::support {

/// JSON from a shorthand in which single words need no quotes, and other text goes in single quotes.
[[nodiscard]] std::string from_shorthand(std::string_view text);

/// A battle for a test, written with the keys of a battle file in shorthand: `count: 20, formation: column`.
/// `at` may be `[x, y, facing]`, and a size `[width, depth]`. The table is 1800 x 1200, the sides are red and blue,
/// and a piece is red and stands at 900, 600 unless it says otherwise.
class Scene {
public:
    Scene(const std::string& ruleset, const std::string& usual_unit, const std::string& usual_character);
    /// A unit is 10 human infantry in a line of 100 x 40; a character is human, with CF 3 and MF 2, on 20 x 20.
    [[nodiscard]] static Scene fantasy_warlord();
    /// A unit is a line of 8 regular infantry stands, each 30 x 20.
    [[nodiscard]] static Scene john_company();
    /// A unit is a block of 20 infantry, 100 x 80.
    [[nodiscard]] static Scene rank_and_file();

    Scene& unit(const std::string& id, const std::string& keys = {});
    Scene& character(const std::string& id, const std::string& keys = {});
    Scene& terrain(const std::string& type, Vec corner, Size size);
    /// Sets keys of the battle itself.
    Scene& with(const std::string& keys);
    /// Plays by a ruleset that extends the game with these keys.
    Scene& house_rule(const std::string& keys);

    /// Applies actions, written `{do: start}, {do: end-turn}`. Throws if one is refused.
    Scene& play(const std::string& actions);
    Scene& play(const Action& action);
    /// Why the actions would be refused, or "allowed". Changes nothing.
    [[nodiscard]] std::string answer_to(const std::string& actions);
    [[nodiscard]] std::string answer_to(const Action& action);

    /// The battle file as it was set up.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] const Game& game();
    [[nodiscard]] const Battle& battle() { return game().battle; }
    [[nodiscard]] const Report& report();

    /// "brigade-gap archers, overlap a b", in alphabetical order, or "none".
    [[nodiscard]] std::string findings();
    /// Every finding's sentence, one a line.
    [[nodiscard]] std::string messages();
    /// The present turn's log, one entry a line.
    [[nodiscard]] std::string log();

    [[nodiscard]] const UnitReport& laid(std::string_view id);
    [[nodiscard]] const Unit& state(std::string_view id);
    [[nodiscard]] bool is(std::string_view id, std::string_view flag) { return state(id).record.is_set(flag); }
    [[nodiscard]] double fact(std::string_view id, std::string_view name);
    /// "brigade maud", "direct maud", "none", or "no rules".
    [[nodiscard]] std::string control(std::string_view id);
    /// The formations that the unit's stands make: "road-column, field-column".
    [[nodiscard]] std::string matches(std::string_view id);
    /// Each stand as "x y facing", to a tenth and in the order laid out, with commas between.
    [[nodiscard]] std::string stands(std::string_view id);
    /// A piece as "x y facing", or "reserve".
    [[nodiscard]] std::string place(std::string_view id);

private:
    void add(const char* list, const QJsonObject& item);
    [[nodiscard]] Outcome outcome_of(const std::vector<sandtable::play::ScriptStep>& steps);
    Scene& take(Outcome outcome);
    [[nodiscard]] std::string wording(const Outcome& outcome);

    QJsonObject file_;
    QJsonObject usual_unit_;
    QJsonObject usual_character_;
    std::string house_rule_;
    std::optional<Game> game_;
    std::optional<Report> report_;
};

} // namespace sandtable::support
