#pragma once

#include "gui/ruleset_editor/json_outline.hpp"

#include <functional>

// What the editor's forms write into the text.
namespace sandtable::gui {

/// A value for a place in the rules as they are once `extends` and the layers are flattened.
struct RuleEdit {
    QStringList path;
    QString json; ///< Empty to take back whatever the text itself says there.
};
using RuleEdits = std::vector<RuleEdit>;

/// Writes edits into the open ruleset as one step. Answers why it did not, or nothing if it did.
using MakeEdits = std::function<QString(const RuleEdits&)>;

/// Where a file's own text gives, or had best give, what is at `path`: there or in one of its layers.
[[nodiscard]] QStringList own_place(const JsonOutline& text, const QStringList& path);

/// The text with the least change that makes the edits. `inherited` is the flattened source of the ruleset that it
/// extends, if any: a value which that already gives is taken out of the text instead of being written.
[[nodiscard]] QString with_edits(QString text, const RuleEdits& edits, const QString& inherited);

/// The edits that turn one JSON value into another, both of which are what stands at `path`.
[[nodiscard]] RuleEdits edits_between(const QString& before, const QString& after, const QStringList& path);

/// Whether a member says where its rule comes from. A copy that kept it would credit the book with what is not its own.
[[nodiscard]] bool is_provenance(const QString& key, const QString& value);

} // namespace sandtable::gui
