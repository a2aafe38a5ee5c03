#pragma once

#include "gui/dialogs/play/blanks_line.hpp"
#include "gui/sheet/turn_sheet.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/throws.hpp"

#include <QLineEdit>

// The parts of a card that tests, events and reforming share.
namespace sandtable::gui {

/// Adds to a card what one piece throws and needs, the facts, the modifiers and a field, which it answers. All that is
/// typed and chosen there is kept in the sheet's entry for `key`.
QLineEdit* add_test_line(SheetPage& page, Card& card, const std::string& key, const act::Test& test,
                         const play::Throw& thrown);

/// The roll that is typed in such a field. If it will not do, the card says why and the field gets the keyboard.
[[nodiscard]] std::optional<act::Roll> roll_typed(Editor& editor, const play::Throw& thrown, QLineEdit& field);

/// A button that says whom an entry is aimed at, and offers the others. With no others it is a label.
[[nodiscard]] QWidget* target_button(SheetPage& page, const std::string& key, const play::Choices& targets,
                                     const std::string& chosen);
/// A chip for each of the circumstances that matter. Answers those that are so.
Ids add_circumstances(SheetPage& page, Card& card, Subject subject, const Ids& that_matter);
/// Offers to fill in the values that the ruleset lacks, or else says that the card rests on stand-ins.
void add_blanks(SheetPage& page, Card& card, const Blanks& blanks, const Blanks& stand_ins);

} // namespace sandtable::gui
