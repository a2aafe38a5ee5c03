#pragma once

#include "gui/shell/editor.hpp"
#include "sandtable/workspace/opponent.hpp"

namespace sandtable::gui {

class MainWindow;

/// The computer player of a window, which waits for a drag or a dialog to end and shows its go on the turn sheet.
class Opponent final : public workspace::Opponent {
public:
    Opponent(MainWindow& window, QObject* parent);

private:
    [[nodiscard]] play::Position position() const override;
    [[nodiscard]] play::Automation automation() const override;
    [[nodiscard]] bool is_user_busy() const override;
    void take_go(const Actions& actions) override;
    void take_suggestion(const Actions& actions) override;

    MainWindow& window_;
};

} // namespace sandtable::gui
