#pragma once

#include "sandtable/cards/words.hpp"
#include "sandtable/play/throws.hpp"

// What the card of a shot, a fight or a test says.
namespace sandtable::cards {

/// One of the ruleset's modifiers, which may be switched on or off by hand.
struct Modifier {
    std::string id;
    QString text;
    bool applies = false;
    Citation citation;
};

/// One piece's part of a card. Whatever there is nothing to say of is empty.
struct TestLine {
    QString heading;    ///< "Knights: 4 dice, 3+"
    QString word;       ///< What is to be typed: "hits"
    QString field_name; ///< "Knights: hits"
    QString needed;
    QString stages; ///< What those so far came to, those that are left, and what to expect of the whole.
    QString figures;
    QString problem;
    QString odds;
    QStringList amounts; ///< What is added besides the modifiers.
    std::vector<Modifier> modifiers;
};
[[nodiscard]] TestLine test_line(const Game& game, const act::Test& test, const play::Throw& thrown, LengthUnit unit);

/// The takers of a card's tests, and their targets.
[[nodiscard]] Ids pieces_on_card(const Game& game, const std::vector<rules::Owed>& card);
/// "Knights v Border Riders": the pieces of the first one's side, and then the others.
[[nodiscard]] QString fight_title(const Battle& battle, const Ids& pieces);
/// Who takes the tests of a card that is still to come, and at whom.
[[nodiscard]] std::pair<QString, QString> waiting_card(const Game& game, const std::vector<rules::Owed>& card);

/// Where an owner may have a unit's losses taken from. Unset leaves that to the rules.
inline constexpr std::array<std::optional<RankPlace>, 4> loss_ends{std::nullopt, RankPlace::Left, RankPlace::Right,
                                                                   RankPlace::Middle};
[[nodiscard]] QString loss_end_name(std::optional<RankPlace> end);
[[nodiscard]] Action choosing_loss_end(Unit unit, std::optional<RankPlace> end);

} // namespace sandtable::cards
