#pragma once

#include "sandtable/vision/photo.hpp"

class QWidget;

namespace sandtable::gui {

/// Does some work on another thread, behind a progress bar with Cancel. False if it was cancelled. Whatever else the
/// work throws is thrown from here.
bool run_with_progress(QWidget& parent, const QString& title, const std::function<void(const vision::Progress&)>& work);

} // namespace sandtable::gui
