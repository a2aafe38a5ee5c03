#pragma once

#include "gui/shell/editor.hpp"
#include "sandtable/io/stand_ins.hpp"

namespace sandtable::gui {

/// A value for a blank, as JSON. With none, the house rule's value is taken back.
struct HouseValue {
    Ids keys;
    QString json;
};

/// Where values will be kept, in a sentence.
[[nodiscard]] QString house_values_home(Editor& editor);
/// Writes the values into the user's house rules, and plays the battle by those. Throws io::FileError.
void set_house_values(Editor& editor, const std::vector<HouseValue>& values);

/// The stand-ins that suit the rules, which may have them already. The last answer is remembered.
[[nodiscard]] std::optional<io::StandInOffer> stand_in_offer(const std::shared_ptr<const Ruleset>& ruleset);
[[nodiscard]] bool may_take_stand_ins(const std::shared_ptr<const Ruleset>& ruleset);
/// Plays the battle with its game's stand-ins, or without, as one step. Its house rules stay. Throws io::FileError.
void use_stand_ins(Editor& editor, bool wanted = true);

} // namespace sandtable::gui
