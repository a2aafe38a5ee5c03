#pragma once

#include "sandtable/model/action.hpp"
#include "sandtable/model/observation.hpp"

class QWidget;

namespace sandtable::gui {

struct ReviewAnswer {
    std::optional<Actions> actions; ///< Set if they are to be applied.
    bool wants_more = false;        ///< Further photographs are to be read with these.
};

/// Shows what the photographs found, and what would follow. The observation must have a picture.
[[nodiscard]] ReviewAnswer review_observation(QWidget& parent, const Game& game, const Observation& observation,
                                              LengthUnit unit);

} // namespace sandtable::gui
