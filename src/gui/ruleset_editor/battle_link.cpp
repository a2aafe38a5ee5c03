#include "gui/ruleset_editor/battle_link.hpp"

#include "gui/ruleset_editor/own_rulesets.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/io/ruleset_review.hpp"

#include <QCoreApplication>
#include <QFileInfo>

namespace sandtable::gui {

QString ruleset_file_of(Editor& editor) {
    const workspace::Document& document = editor.document();
    if (!document.is_open()) {
        return {};
    }
    const QString reference = qs(document.game().battle.ruleset);
    const QString file = io::find_ruleset(reference, io::folder_for_ruleset(reference, document.path()));
    return file.isEmpty() ? file : QFileInfo(file).absoluteFilePath();
}

Log apply_ruleset(Editor& editor, std::shared_ptr<const Ruleset> rules, const QString& file) {
    workspace::Document& document = editor.document();
    const bool same_file = file == ruleset_file_of(editor);
    if (!document.is_open() || (same_file && io::same_rules(*rules, *document.game().ruleset))) {
        return {};
    }
    const QString step = QCoreApplication::translate("RulesetEditor", "Change the rules");
    const QString reference = same_file ? QString() : own_rulesets::reference_to(file);
    const Outcome outcome = document.perform(step, {{act::ChangeRuleset{std::move(rules), reference.toStdString()}}});
    const auto* applied = std::get_if<Applied>(&outcome);
    return applied ? applied->log : Log();
}

} // namespace sandtable::gui
