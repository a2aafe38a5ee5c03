#pragma once

#include "sandtable/model/progress.hpp"

#include <QString>

#include <chrono>

class QWidget;

namespace sandtable::gui {

/// A wait that needs no progress bar.
inline constexpr std::chrono::milliseconds a_moment(300);

/// Does some work on another thread, behind a progress bar with Cancel, which is not shown for work that is done within
/// `patience`. False if it was cancelled. Whatever else the work throws is thrown from here.
bool run_with_progress(QWidget& parent, const QString& title, const std::function<void(const Progress&)>& work,
                       std::chrono::milliseconds patience = {});

} // namespace sandtable::gui
