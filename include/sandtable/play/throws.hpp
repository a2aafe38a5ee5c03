#pragma once

#include "sandtable/play/decisions.hpp"
#include "sandtable/play/dice.hpp"
#include "sandtable/rules/dice_tests.hpp"

// Tests as they are called out at a real table: what to throw, what is needed, and what the players say they got.
namespace sandtable::play {

/// "5 dice, 4+, 1 again" or "3d6, keep the best 2".
[[nodiscard]] Message throw_phrase(const expr::Dice& dice, std::optional<int> score);

/// A test that is about to be taken with real dice.
class Throw {
public:
    /// The roll of `test` holds the umpire's own say in the modifiers. `with` holds the circumstances of a reform.
    Throw(Position position, act::Test test, Ids with = {});

    [[nodiscard]] const Test& rule() const { return *position_.ruleset().tests.find(test_.test); }
    /// That of the test, or of its next stage.
    [[nodiscard]] const ThrowRule& throw_rule() const { return rule().throw_rule(sheet_.place); }
    [[nodiscard]] const rules::TestSheet& sheet() const { return sheet_; }
    [[nodiscard]] bool can_roll() const { return sheet_.problem.empty() && (sheet_.dice || !sheet_.needs_dice); }
    /// Whether players say how many, as of hits, and not what their dice come to.
    [[nodiscard]] bool is_counted() const;
    /// The unit whose front its hits may narrow, so that the owner's choice of end matters; null if there is none.
    [[nodiscard]] const Unit* unit_it_may_narrow() const;

    /// "5 dice, 4+", "2d6, keep the best" or "to wound: 3 dice, 5+, 1s again".
    [[nodiscard]] Message what_to_throw() const;
    /// "Holds on 6+, Wavers on 4+", of the dice alone. Empty where that is not known.
    [[nodiscard]] Message what_is_needed() const;

    /// The roll that some typing stands for, or why it will not do. A number is a count or what the dice come to, to
    /// which the modifiers are added; several are the faces; "=9" is the final total; and a word is the start of a
    /// result's name. All those but the last are for one stage. With nothing, or with other dice such as "3d6", every
    /// stage is rolled from the seed.
    [[nodiscard]] std::variant<act::Roll, Message> read(std::string_view typed, Seed seed) const;

private:
    using Reading = std::variant<act::Roll, Message>;

    [[nodiscard]] Message dice_phrase() const;
    [[nodiscard]] Reading read_faces(const std::vector<int>& faces) const;
    [[nodiscard]] Reading read_count(int count) const;
    [[nodiscard]] Reading read_sum(int sum) const;
    [[nodiscard]] Reading with_total(int total) const;
    [[nodiscard]] Message what_to_type() const;

    Position position_;
    act::Test test_;
    Ids with_;
    rules::TestSheet sheet_;
};

/// A decision's tests as they go on cards: all who strike in one fight together, and any other test by itself.
[[nodiscard]] std::vector<std::vector<rules::Owed>> tests_by_card(const Position& position, const Decision& decision);

} // namespace sandtable::play
