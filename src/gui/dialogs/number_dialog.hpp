#pragma once

#include "sandtable/geometry/length.hpp"

#include <QWidget>
#include <functional>

namespace sandtable::gui {

struct NumberQuestion {
    QString title;
    QString label;
    std::optional<LengthUnit> unit; ///< Unset for a plain number.
    std::optional<double> value;
    double least = 0;
    double most = 0;
    /// Told each value as it is typed; what it answers is shown under the field.
    std::function<QString(double)> preview;
};

/// Asks for one number. Unset if the user cancels.
[[nodiscard]] std::optional<double> ask_number(QWidget& parent, const NumberQuestion& question);

} // namespace sandtable::gui
