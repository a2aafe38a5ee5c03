#pragma once

#include "sandtable/model/action.hpp"

#include <QWidget>

namespace sandtable::gui {

/// Says why something may not be done. Where the umpire may overrule all of the refusals it offers Allow Anyway, and
/// returns the note for the log if that is chosen.
[[nodiscard]] std::optional<QString> ask_to_overrule(QWidget* parent, const std::vector<Refusal>& refusals,
                                                     LengthUnit unit);

} // namespace sandtable::gui
