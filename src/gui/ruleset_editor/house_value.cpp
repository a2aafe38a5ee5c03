#include "house_value.hpp"

#include "gui/dialogs/number_dialog.hpp"
#include "gui/dialogs/problem_dialog.hpp"
#include "gui/ruleset_editor/battle_link.hpp"
#include "gui/ruleset_editor/json_outline.hpp"
#include "gui/ruleset_editor/own_rulesets.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/io/ruleset_review.hpp"

#include <QDir>
#include <QFileInfo>

namespace sandtable::gui {
namespace {

/// Writes the value into a file of the user's, unless the file would not then say it. Answers the rules if it did.
std::shared_ptr<const Ruleset> write_into(const QString& file, const QStringList& keys, const QString& value) {
    const QString before = own_rulesets::read(file);
    const QString after = JsonOutline(before).with_member(keys, value);
    auto rules = io::parse_ruleset(after.toStdString(), file);
    if (after == before || rules->warnings.size() > io::parse_ruleset(before.toStdString(), file)->warnings.size()) {
        return nullptr;
    }
    io::write_bytes(file, after.toUtf8());
    return rules;
}

} // namespace

void set_as_house_rule(QWidget& parent, Editor& editor, const rules::Lack& lack) {
    const QString title = Editor::tr("Set a House Rule");
    QString file = ruleset_file_of(editor);
    const QString name = qs(editor.ruleset().name);
    try {
        if (editor.read_only()) {
            show_problem(&parent, title, Editor::tr("This is a past turn. Go back to the present to change anything."));
            return;
        }
        if (file.isEmpty() || !io::same_rules(*io::load_ruleset(file), editor.ruleset())) {
            show_problem(&parent, title,
                         Editor::tr("This battle is played by its own copy of %1. A house rule needs the ruleset's "
                                    "file, and any update to it taken first.")
                             .arg(name));
            return;
        }
        const bool own = QFileInfo(file).dir() == QDir(io::user_ruleset_folder());
        const QString kept = own ? Editor::tr("It is added to your ruleset “%1”.")
                                 : Editor::tr("It is kept in new house rules for %1, which other battles can use too.");
        const auto length = ask_number(
            parent, {.title = title,
                     .label = Editor::tr("%1 What shall it be?\n%2").arg(editor.text(lack.message), kept.arg(name)),
                     .unit = editor.unit(),
                     .least = 1,
                     .most = limits::table_side});
        if (!length) {
            return;
        }
        QStringList keys;
        std::ranges::transform(lack.keys, std::back_inserter(keys), qs);
        const QString value = json_quoted(qs(format_exact_length(*length, editor.unit())));
        auto rules = own ? write_into(file, keys, value) : nullptr;
        if (!rules) {
            file = own_rulesets::create_house_rules(Editor::tr("%1 house rules").arg(name),
                                                    own_rulesets::reference_to(file));
            rules = write_into(file, keys, value);
        }
        if (!rules) {
            throw io::FileError(file.toStdString(),
                                Editor::tr("a ruleset has no key %1").arg(keys.join('.')).toStdString());
        }
        apply_ruleset(editor, rules, file);
    } catch (const io::FileError& error) {
        show_problem(&parent, title, qs(error.what()));
    }
}

} // namespace sandtable::gui
