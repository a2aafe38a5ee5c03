#pragma once

#include "sandtable/gui/main_window.hpp"

class QComboBox;

namespace sandtable::gui::armies {

/// Asks about an army list and adds it to the battle. `name` is its file's, or says where else it came from.
void import_list(MainWindow& window, const std::function<QByteArray()>& source, const QString& name);
/// The same for a side of another battle.
void import_side(MainWindow& window, const Game& other, const QString& name);
void organise_brigades(MainWindow& window);
void deploy_reserves(MainWindow& window);
void preview_printing(MainWindow& window);
/// Puts a Fix button beside the findings.
void install_fixing(MainWindow& window);

/// Runs `work`, and explains a FileError that it throws. False if it threw.
bool attempt(QWidget& parent, const QString& failure, const std::function<void()>& work);
/// Asks where to write a file that ends in `ending`, and writes what `content` makes. False if nothing was written.
bool save_file(MainWindow& window, const QString& title, const QString& suggestion, const QString& ending,
               const std::function<QByteArray()>& content);
/// A choice of the battle's sides, with their ids as data, after an item for all of them if `all` is given.
[[nodiscard]] QComboBox* side_box(const Setting& setting, const QString& all = {});

} // namespace sandtable::gui::armies
