#include "gui/ruleset_editor/forms/rule_labels.hpp"

#include <QCoreApplication>
#include <QHash>

namespace sandtable::gui {
namespace {

using LabelTable = QHash<QString, const char*>;

QString label_from(const LabelTable& table, const QString& key) {
    return table.contains(key) ? QCoreApplication::translate("RuleLabels", table.value(key)) : id_label(key);
}

} // namespace

QString id_label(QString id) {
    id.replace('_', ' ').replace('-', ' ');
    return id.left(1).toUpper() + id.mid(1);
}

QString section_label(const QString& key) {
    static const LabelTable labels{{"types", QT_TRANSLATE_NOOP("RuleLabels", "Troop types")},
                                   {"values", QT_TRANSLATE_NOOP("RuleLabels", "Named values")},
                                   {"facts", QT_TRANSLATE_NOOP("RuleLabels", "Facts about a unit")},
                                   {"findings", QT_TRANSLATE_NOOP("RuleLabels", "Warnings and errors")},
                                   {"minimum_gap", QT_TRANSLATE_NOOP("RuleLabels", "Gap between units")},
                                   {"command", QT_TRANSLATE_NOOP("RuleLabels", "Command and brigades")},
                                   {"phases", QT_TRANSLATE_NOOP("RuleLabels", "Phases of the turn")},
                                   {"prices", QT_TRANSLATE_NOOP("RuleLabels", "Points")},
                                   {"actions", QT_TRANSLATE_NOOP("RuleLabels", "Conditions on moves and orders")},
                                   {"contact", QT_TRANSLATE_NOOP("RuleLabels", "Ranks that fight")},
                                   {"characters", QT_TRANSLATE_NOOP("RuleLabels", "Characters' bases")},
                                   {"reform", QT_TRANSLATE_NOOP("RuleLabels", "Reforming")},
                                   {"tolerance", QT_TRANSLATE_NOOP("RuleLabels", "Tolerance in measuring")}};
    return label_from(labels, key);
}

QString part_label(const QString& key) {
    static const LabelTable labels{{"modifiers", QT_TRANSLATE_NOOP("RuleLabels", "Modifier")},
                                   {"results", QT_TRANSLATE_NOOP("RuleLabels", "Result")},
                                   {"allow", QT_TRANSLATE_NOOP("RuleLabels", "Condition")},
                                   {"require", QT_TRANSLATE_NOOP("RuleLabels", "Condition")},
                                   {"warn", QT_TRANSLATE_NOOP("RuleLabels", "Warning")},
                                   {"effects", QT_TRANSLATE_NOOP("RuleLabels", "Effect")},
                                   {"afterwards", QT_TRANSLATE_NOOP("RuleLabels", "Afterwards")},
                                   {"shows", QT_TRANSLATE_NOOP("RuleLabels", "Shown")},
                                   {"facts", QT_TRANSLATE_NOOP("RuleLabels", "Fact")},
                                   {"ways", QT_TRANSLATE_NOOP("RuleLabels", "Way")},
                                   {"mixes", QT_TRANSLATE_NOOP("RuleLabels", "Mix")},
                                   {"owes", QT_TRANSLATE_NOOP("RuleLabels", "Test owed")},
                                   {"carries_out", QT_TRANSLATE_NOOP("RuleLabels", "Carries out")},
                                   {"notes", QT_TRANSLATE_NOOP("RuleLabels", "Note")},
                                   {"choices", QT_TRANSLATE_NOOP("RuleLabels", "Choice")},
                                   {"stages", QT_TRANSLATE_NOOP("RuleLabels", "Stage")},
                                   {"options", QT_TRANSLATE_NOOP("RuleLabels", "Option")},
                                   {"cards", QT_TRANSLATE_NOOP("RuleLabels", "Card")},
                                   {"contact", QT_TRANSLATE_NOOP("RuleLabels", "On contact")}};
    return label_from(labels, key);
}

QString value_label(const QString& key) {
    static const LabelTable labels{{"is", QT_TRANSLATE_NOOP("RuleLabels", "Value")},
                                   {"that", QT_TRANSLATE_NOOP("RuleLabels", "Must hold")},
                                   {"value", QT_TRANSLATE_NOOP("RuleLabels", "Adds")},
                                   {"when", QT_TRANSLATE_NOOP("RuleLabels", "Applies when")},
                                   {"only", QT_TRANSLATE_NOOP("RuleLabels", "Only for those")},
                                   {"count", QT_TRANSLATE_NOOP("RuleLabels", "How many")},
                                   {"left", QT_TRANSLATE_NOOP("RuleLabels", "How many are left")},
                                   {"reroll", QT_TRANSLATE_NOOP("RuleLabels", "Roll a die again if")},
                                   {"optional", QT_TRANSLATE_NOOP("RuleLabels", "The player may pass")},
                                   {"times", QT_TRANSLATE_NOOP("RuleLabels", "Number of dice")},
                                   {"score", QT_TRANSLATE_NOOP("RuleLabels", "Score")},
                                   {"at_least", QT_TRANSLATE_NOOP("RuleLabels", "Total of at least")},
                                   {"at_most", QT_TRANSLATE_NOOP("RuleLabels", "Total of at most")},
                                   {"again", QT_TRANSLATE_NOOP("RuleLabels", "Rolled again")},
                                   {"least", QT_TRANSLATE_NOOP("RuleLabels", "At least")},
                                   {"most", QT_TRANSLATE_NOOP("RuleLabels", "At most")},
                                   {"default", QT_TRANSLATE_NOOP("RuleLabels", "Unless given")},
                                   {"usual_count", QT_TRANSLATE_NOOP("RuleLabels", "Usual size of a unit")},
                                   {"usual_files", QT_TRANSLATE_NOOP("RuleLabels", "Usual width in files")},
                                   {"least_bases", QT_TRANSLATE_NOOP("RuleLabels", "Fewest bases")},
                                   {"least_units", QT_TRANSLATE_NOOP("RuleLabels", "Fewest units")},
                                   {"unit_distance", QT_TRANSLATE_NOOP("RuleLabels", "Distance between units")},
                                   {"leader_distance", QT_TRANSLATE_NOOP("RuleLabels", "Distance to the commander")},
                                   {"limited", QT_TRANSLATE_NOOP("RuleLabels", "Limited by his capacity")},
                                   {"allowance", QT_TRANSLATE_NOOP("RuleLabels", "Move allowance")},
                                   {"cost", QT_TRANSLATE_NOOP("RuleLabels", "Cost of a move, times")},
                                   {"wheel", QT_TRANSLATE_NOOP("RuleLabels", "May wheel, in degrees")},
                                   {"slant", QT_TRANSLATE_NOOP("RuleLabels", "May slant, in degrees")},
                                   {"takes", QT_TRANSLATE_NOOP("RuleLabels", "Share of the move")},
                                   {"move_left", QT_TRANSLATE_NOOP("RuleLabels", "Share of the move left")},
                                   {"pass", QT_TRANSLATE_NOOP("RuleLabels", "Total that passes")},
                                   {"ends", QT_TRANSLATE_NOOP("RuleLabels", "Ends when")},
                                   {"lose", QT_TRANSLATE_NOOP("RuleLabels", "Bases lost")},
                                   {"needed_by", QT_TRANSLATE_NOOP("RuleLabels", "Needed by those with")},
                                   {"all_round", QT_TRANSLATE_NOOP("RuleLabels", "Shoots all round")},
                                   {"least_base", QT_TRANSLATE_NOOP("RuleLabels", "Smallest base")},
                                   {"is_crossing", QT_TRANSLATE_NOOP("RuleLabels", "Is a crossing")},
                                   {"needs_crossing", QT_TRANSLATE_NOOP("RuleLabels", "Needs a crossing")},
                                   {"for_march", QT_TRANSLATE_NOOP("RuleLabels", "Used on the march")},
                                   {"units_block", QT_TRANSLATE_NOOP("RuleLabels", "Units block sight")},
                                   {"through_friends", QT_TRANSLATE_NOOP("RuleLabels", "May pass through friends")},
                                   {"from", QT_TRANSLATE_NOOP("RuleLabels", "Measured from")},
                                   {"identity", QT_TRANSLATE_NOOP("RuleLabels", "Units are told apart by")}};
    return label_from(labels, key);
}

} // namespace sandtable::gui
