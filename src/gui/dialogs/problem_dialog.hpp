#pragma once

#include <QMessageBox>
#include <QWidget>
#include <functional>

namespace sandtable::gui {

/// A message box whose text stays text.
void show_problem(QWidget* parent, const QString& title, const QString& text);

/// For Escape in a form that has been filled in: `Apply`, `Discard`, or `Cancel` to go on with it.
[[nodiscard]] QMessageBox::StandardButton ask_about_typed_work(QWidget& form);

/// Runs something that reads or writes files. If it fails, shows why under the title `failure` and returns false.
bool attempt(QWidget& parent, const QString& failure, const std::function<void()>& work);

} // namespace sandtable::gui
