#pragma once

#include "gui/ruleset_editor/ruleset_watch.hpp"
#include "gui/shell/main_window.hpp"

#include <QCoreApplication>

namespace sandtable::gui {

/// Shows a notice while the battle's ruleset on disk differs from the copy that the battle is played by.
class UpdateOffer : public QObject {
    Q_DECLARE_TR_FUNCTIONS(UpdateOffer)
public:
    explicit UpdateOffer(MainWindow& window);

private:
    void battle_changed();
    void compare();
    void list_effects(const std::shared_ptr<const Ruleset>& rules);

    MainWindow& window_;
    std::shared_ptr<const Ruleset> in_force_;
    QString file_;
    RulesetWatch watch_;
};

} // namespace sandtable::gui
