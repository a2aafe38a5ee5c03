#pragma once

#include "sandtable/documents/playtest_report.hpp"

class QWidget;

namespace sandtable::gui {

/// A card for each of the report's sections, one under another.
[[nodiscard]] QWidget* report_view(const documents::PlaytestReport& report);

} // namespace sandtable::gui
