#include "ruleset_editor.hpp"
#include "sandtable/gui/main_window.hpp"
#include "update_offer.hpp"

#include <QFileInfo>

namespace sandtable::gui {
namespace {

/// Makes the ruleset editor when it is first wanted, and runs the commands that open it.
class DesignerCommands : public QObject {
    Q_DECLARE_TR_FUNCTIONS(DesignerCommands)
public:
    explicit DesignerCommands(MainWindow& window) : QObject(&window), window_(window) {
        QMenu& menu = window.menu(Menu::Rules);
        window.add_command(menu, "edit-ruleset", tr("&Edit Ruleset…"), {}, Needs::Nothing, [this] {
            editor().open_battle_rules();
            bring_forward();
        });
        window.add_command(menu, "new-house-rules", tr("&New House Rules…"), {}, Needs::Nothing, [this] {
            if (editor().new_house_rules(ruleset_file_of(window_.editor()))) {
                bring_forward();
            }
        });
        window.add_command(menu, "new-game", tr("New &Game…"), {}, Needs::Nothing, [this] {
            if (editor().new_house_rules({}, true)) {
                bring_forward();
            }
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

void install_designer(MainWindow& window) {
    new DesignerCommands(window);
    new UpdateOffer(window);
}

} // namespace sandtable::gui
