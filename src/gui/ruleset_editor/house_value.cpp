#include "house_value.hpp"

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

bool is_own_ruleset(const QString& file) {
    return QFileInfo(file).dir() == QDir(io::user_ruleset_folder());
}

/// Empty if the battle is played by its own copy: its ruleset's file is on another computer, or says something else.
QString file_in_force(Editor& editor) {
    try {
        const QString file = ruleset_file_of(editor);
        return !file.isEmpty() && io::same_rules(*io::load_ruleset(file), editor.ruleset()) ? file : QString();
    } catch (const io::FileError&) {
        return {};
    }
}

/// Writes the values into a file of the user's, unless the file would not then say them all. Answers the rules if it
/// did.
std::shared_ptr<const Ruleset> write_into(const QString& file, const std::vector<HouseValue>& values) {
    const io::FileVersion basis = io::version_on_disk(file);
    const QString before = own_rulesets::read(file);
    QString after = before;
    for (const HouseValue& value : values) {
        QStringList keys;
        std::ranges::transform(value.keys, std::back_inserter(keys), qs);
        const QString with_value = JsonOutline(after).with_member(keys, value.json);
        if (with_value == after) {
            return nullptr;
        }
        after = with_value;
    }
    auto rules = io::parse_ruleset(after.toStdString(), file);
    const auto is_still_blank = [&](const HouseValue& each) {
        return std::ranges::count(rules->blanks, each.keys, &Blank::keys) > 0;
    };
    if (std::ranges::any_of(values, is_still_blank) ||
        rules->warnings.size() > io::parse_ruleset(before.toStdString(), file)->warnings.size()) {
        return nullptr;
    }
    io::write_bytes(file, after.toUtf8(), basis);
    return rules;
}

} // namespace

QString house_values_home(Editor& editor) {
    return (is_own_ruleset(file_in_force(editor))
                ? Editor::tr("They are added to your ruleset “%1”.")
                : Editor::tr("They are kept in new house rules for %1, which other battles can use too."))
        .arg(qs(editor.ruleset().name));
}

void set_house_values(Editor& editor, const std::vector<HouseValue>& values) {
    QString file = file_in_force(editor);
    const bool is_carried = file.isEmpty();
    if (is_carried) {
        // The values go into house rules on top of it, which marks them as such.
        const Ruleset& carried = editor.ruleset();
        file = own_rulesets::create_copy(Editor::tr("%1, from a battle").arg(qs(carried.name)), qs(carried.source));
    }
    auto rules = is_own_ruleset(file) && !is_carried ? write_into(file, values) : nullptr;
    if (!rules) {
        file = own_rulesets::create_house_rules(Editor::tr("%1 house rules").arg(qs(editor.ruleset().name)),
                                                own_rulesets::reference_to(file));
        rules = write_into(file, values);
    }
    if (!rules) {
        throw io::FileError(file.toStdString(), Editor::tr("a ruleset has no place for these values").toStdString());
    }
    apply_ruleset(editor, rules, file);
}

} // namespace sandtable::gui
