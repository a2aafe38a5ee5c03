#include "gui/ruleset_editor/update_offer.hpp"

#include "gui/ruleset_editor/battle_link.hpp"
#include "gui/ruleset_editor/own_rulesets.hpp"
#include "gui/ruleset_editor/ruleset_views.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "sandtable/io/files.hpp"

#include <QFileInfo>

namespace sandtable::gui {

UpdateOffer::UpdateOffer(MainWindow& window) : QObject(&window), window_(window), watch_([this] { compare(); }) {
    // Queued, so that the notice comes after whatever the window clears away for a new battle.
    const workspace::Document& document = window.editor().document();
    connect(&document, &workspace::Document::opened, this, &UpdateOffer::battle_changed, Qt::QueuedConnection);
    connect(&document, &workspace::Document::changed, this, &UpdateOffer::battle_changed, Qt::QueuedConnection);
}

void UpdateOffer::battle_changed() {
    if (const auto& rules = window_.editor().document().game().ruleset; rules != in_force_) {
        in_force_ = rules;
        compare();
    }
}

void UpdateOffer::compare() {
    const QString notice = "ruleset-update";
    file_ = ruleset_file_of(window_.editor());
    if (!in_force_ || file_.isEmpty()) {
        window_.hide_notice(notice); // The watch stays, as the file may come back.
        return;
    }
    io::RulesetReview review{.files = {file_}};
    bool same = false;
    try {
        const std::string text = io::read_text(file_);
        if (own_rulesets::is_shipped(file_) && io::same_rules(*io::parse_ruleset(text, file_), *in_force_)) {
            watch_.watch({});
            window_.hide_notice(notice); // The usual case, which need not wait for a review.
            return;
        }
        review = io::review_ruleset(text, file_);
        // A battle may be playing by a file that loads although the review finds fault with it.
        same = io::same_rules(review.ruleset ? *review.ruleset : *io::parse_ruleset(text, file_), *in_force_);
    } catch (const io::FileError& error) {
        review.errors = review.errors.empty() ? error.problems() : review.errors;
    }
    watch_.watch(review.files);
    if (same) {
        window_.hide_notice(notice);
    } else if (const auto rules = review.ruleset) {
        window_.show_notice(
            notice, tr("The ruleset %1 has changed. This battle is still played by its own copy.").arg(qs(rules->name)),
            {{tr("Review the update…"), [this, rules] { list_effects(rules); }}});
    } else {
        io::Problem first = review.errors.front();
        first.file = QFileInfo(qs(first.file)).fileName().toStdString();
        window_.show_notice(notice,
                            tr("The battle keeps its rules, as their file has an error: %1").arg(qs(first.text())),
                            {{tr("Edit Ruleset"), [this] { window_.commands().edit_ruleset.trigger(); }}});
    }
}

void UpdateOffer::list_effects(const std::shared_ptr<const Ruleset>& rules) {
    FormDialog dialog(window_, "changes_dialog", tr("Update the battle's rules"), tr("Update"));
    dialog.resize(640, 400);
    dialog.cancel_button().setText(tr("Keep the battle's copy"));
    dialog.add({}, {},
               plain_label(tr("What the update would do to this battle. No unit is removed, and Undo takes it back.")));
    dialog.add("effects", {}, new ReviewList({}, tr("Effects")))
        ->show_effects(window_.editor().document().game(), rules, window_.editor().preferred_unit());
    if (dialog.exec() == QDialog::Accepted) {
        apply_ruleset(window_.editor(), rules, file_);
    }
}

} // namespace sandtable::gui
