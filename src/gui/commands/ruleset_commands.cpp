#include "gui/quick_check/quick_check.hpp"
#include "gui/ruleset_editor/ruleset_draft.hpp"
#include "gui/ruleset_editor/ruleset_editor.hpp"
#include "gui/ruleset_editor/update_offer.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"

#include <QFileInfo>

namespace sandtable::gui {
namespace {

/// Makes the ruleset editor when it is first wanted, and runs the commands that open it.
class RulesetCommands : public QObject {
    Q_DECLARE_TR_FUNCTIONS(RulesetCommands)
public:
    explicit RulesetCommands(MainWindow& window) : QObject(&window), window_(window) {
        MenuActions& commands = window.commands();
        commands.quick_check.on_run([this] { show_quick_check(window_); });
        commands.edit_ruleset.on_run([this] {
            editor().open_battle_rules();
            bring_forward();
        });
        for (const QString& path : RulesetDraft::abandoned()) {
            if (QFileInfo::exists(path)) {
                offer_draft(path);
            }
        }
    }

private:
    void offer_draft(const QString& path) {
        const auto resume = [this, path] {
            if (editor().open(path)) {
                bring_forward();
            }
        };
        window_.show_notice(
            "draft-" + path,
            tr("Sandtable was stopped with unsaved changes to the ruleset “%1”.").arg(QFileInfo(path).fileName()),
            {{tr("Open in the Editor"), resume}});
    }
    RulesetEditor& editor() {
        if (!editor_) {
            editor_ = new RulesetEditor(window_.editor(), &window_);
        }
        return *editor_;
    }
    void bring_forward() {
        editor_->setWindowState(editor_->windowState() & ~Qt::WindowMinimized);
        editor_->show();
        editor_->raise();
        editor_->activateWindow();
    }

    MainWindow& window_;
    RulesetEditor* editor_ = nullptr;
};

} // namespace

void connect_ruleset_commands(MainWindow& window) {
    new RulesetCommands(window);
    new UpdateOffer(window);
}

} // namespace sandtable::gui
