#include "house_value.hpp"

#include "gui/ruleset_editor/battle_link.hpp"
#include "gui/ruleset_editor/json_outline.hpp"
#include "gui/ruleset_editor/own_rulesets.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/io/ruleset_review.hpp"
#include "sandtable/rules/open_values.hpp"

#include <QDir>
#include <QFileInfo>
#include <QScopeGuard>

#include <span>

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

/// Whether the file is the user's, and so made that what it adds is known to be a house rule's.
bool takes_house_values(const QString& file) {
    if (file.isEmpty() || !is_own_ruleset(file)) {
        return false;
    }
    const JsonOutline outline(own_rulesets::read(file));
    const JsonOutline::Node* stand_ins = outline.find({"stand_ins"});
    return (outline.find({"extends"}) || outline.find({"copy_of"})) &&
           !(stand_ins && outline.formatted(*stand_ins) == "true");
}

QStringList path_of(const HouseValue& value) {
    QStringList path;
    std::ranges::transform(value.keys, std::back_inserter(path), qs);
    return path;
}

/// Objects that this leaves empty go too, since an empty row of a table would hide the row for everything else.
QString without_value(const QString& text, QStringList path) {
    const JsonOutline outline(text);
    while (outline.find(path) && path.size() > 1 && outline.keys(path.first(path.size() - 1)).size() == 1) {
        path.removeLast();
    }
    return outline.without_member(path);
}

bool is_house_row(const std::vector<TableRow>& rows, std::span<const std::string> keys) {
    const auto row = keys.empty() ? rows.end() : std::ranges::find(rows, keys.front(), &TableRow::key);
    return row != rows.end() && (row->is_branch ? is_house_row(row->rows, keys.subspan(1)) : row->is_house);
}

bool is_house_value(const Ruleset& rules, const Ids& keys) {
    if (const Table* table = keys.size() > 3 && keys.front() == "tables" ? rules.tables.find(keys[1]) : nullptr) {
        return is_house_row(table->rows, std::span(keys).subspan(3));
    }
    return std::ranges::any_of(rules.filled_blanks,
                               [&](const FilledBlank& each) { return each.blank.keys == keys && !each.house.empty(); });
}

/// Writes the values into a file of the user's, unless the file would not then say them all. Answers the rules if it
/// did.
std::shared_ptr<const Ruleset> write_into(const QString& file, const std::vector<HouseValue>& values) {
    const io::FileVersion basis = io::version_on_disk(file);
    const QString before = own_rulesets::read(file);
    QString after = before;
    for (const HouseValue& value : values) {
        after = value.json.isEmpty() ? without_value(after, path_of(value))
                                     : JsonOutline(after).with_value(path_of(value), value.json);
    }
    auto rules = io::parse_ruleset(after.toStdString(), file);
    const QString cleared = after;
    for (const HouseValue& value : values) {
        if (value.json.isEmpty() && is_house_value(*rules, value.keys)) {
            after = JsonOutline(after).with_value(path_of(value),
                                                  json_quoted("?")); // It comes from a file that this one extends.
        }
    }
    rules = after == cleared ? rules : io::parse_ruleset(after.toStdString(), file);
    const auto is_kept = [&](const HouseValue& each) {
        return each.keys == Ids{"stand_ins"} || is_house_value(*rules, each.keys) != each.json.isEmpty();
    };
    if (!std::ranges::all_of(values, is_kept) ||
        rules->warnings.size() > io::parse_ruleset(before.toStdString(), file)->warnings.size()) {
        return nullptr;
    }
    io::write_bytes(file, after.toUtf8(), basis);
    return rules;
}

/// The name of the battle's rules, but for a file of stand-ins that of its game.
QString plain_rules_name(Editor& editor) {
    const auto offer = stand_in_offer(editor.game().ruleset);
    return qs(offer && offer->id == qs(editor.ruleset().id) ? offer->game_name : editor.ruleset().name);
}

} // namespace

QString house_values_home(Editor& editor) {
    return (takes_house_values(file_in_force(editor))
                ? Editor::tr("They are added to your ruleset “%1”.")
                : Editor::tr("They are kept in new house rules for %1, which other battles can use too."))
        .arg(plain_rules_name(editor));
}

void set_house_values(Editor& editor, const std::vector<HouseValue>& values) {
    QString file = file_in_force(editor);
    QStringList made;
    auto undo = qScopeGuard([&] { std::ranges::for_each(made, [](const QString& each) { QFile::remove(each); }); });
    if (file.isEmpty()) {
        // The values go into house rules on top of it, which marks them as such.
        const Ruleset& carried = editor.ruleset();
        file = own_rulesets::create_copy(Editor::tr("%1, from a battle").arg(qs(carried.name)), qs(carried.source));
        made << file;
    }
    auto rules = takes_house_values(file) ? write_into(file, values) : nullptr;
    if (!rules) {
        file = own_rulesets::create_house_rules(Editor::tr("%1 house rules").arg(plain_rules_name(editor)),
                                                own_rulesets::reference_to(file));
        made << file;
        rules = write_into(file, values);
    }
    if (!rules) {
        throw io::FileError(file.toStdString(), Editor::tr("a ruleset has no place for these values").toStdString());
    }
    undo.dismiss();
    apply_ruleset(editor, rules, file);
}

std::optional<io::StandInOffer> stand_in_offer(const std::shared_ptr<const Ruleset>& ruleset) {
    static std::weak_ptr<const Ruleset> asked_of;
    static std::optional<io::StandInOffer> offer;
    if (asked_of.lock() != ruleset) {
        asked_of = ruleset;
        offer = io::stand_ins_for(*ruleset);
    }
    return offer;
}

bool may_take_stand_ins(const std::shared_ptr<const Ruleset>& ruleset) {
    return !rules::has_stand_ins(*ruleset) && stand_in_offer(ruleset);
}

void use_stand_ins(Editor& editor, bool wanted) {
    const auto offer = stand_in_offer(editor.game().ruleset);
    if (!offer) {
        throw io::FileError({}, Editor::tr("there are no stand-ins for these rules").toStdString());
    }
    const QString stand_ins = io::require_ruleset(offer->id);
    const QString present = file_in_force(editor);
    // With no house rules to keep, the battle needs no file of the user's.
    if (!present.isEmpty() && QFileInfo(present) == QFileInfo(wanted ? offer->game : stand_ins)) {
        const QString file = wanted ? stand_ins : offer->game;
        apply_ruleset(editor, io::load_ruleset(file), file);
    } else {
        set_house_values(editor, {{{"stand_ins"}, wanted ? json_quoted(offer->id) : "false"}});
    }
}

} // namespace sandtable::gui
