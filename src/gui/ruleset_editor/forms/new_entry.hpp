#pragma once

#include "gui/ruleset_editor/forms/rule_edits.hpp"
#include "sandtable/model/ruleset.hpp"

class QWidget;

// Adding a race or a troop type to a ruleset.
namespace sandtable::gui {

struct NewEntry {
    enum class Kind { Race, TroopType };

    Kind kind = Kind::Race;
    QString name;
    QString like;             ///< The id of the one that it starts as. Only a race may have none.
    std::optional<Size> base; ///< Of a troop type, where it is not that of the other.
    std::optional<int> usual_count;
    bool shares_rules = true; ///< The conditions that name the other hold for it too.

    /// Where it goes in a ruleset.
    [[nodiscard]] QStringList path() const;
};

/// The entry itself, its place in every list that has the other, and its own copy of the other's rows in every table.
[[nodiscard]] RuleEdits edits_for(const Ruleset& ruleset, const NewEntry& entry);

/// Asks in a dialog, and makes the edits. Answers the new entry's path, or nothing if none was added.
[[nodiscard]] QStringList ask_for_new_entry(QWidget& parent, std::shared_ptr<const Ruleset> ruleset,
                                            NewEntry::Kind kind, const MakeEdits& make_edits);

} // namespace sandtable::gui
