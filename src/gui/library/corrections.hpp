#pragma once

#include "sandtable/io/roster.hpp"

#include <QVariantMap>

namespace sandtable::gui {

/// What the user has answered and corrected when importing lists for one game.
class Corrections {
public:
    /// Starts from those of earlier imports.
    /// The race of pieces that give none is remembered for the file at `path` alone.
    Corrections(const Ruleset& ruleset, const QString& path);

    [[nodiscard]] io::RosterChoices& choices() { return choices_; }
    /// Corrects each cell that was corrected before, where the same piece is read with the same value. Answers how
    /// many.
    int apply(io::ArmyRows& rows) const;
    /// Notes how `edited` differs from the rows as they were read.
    void learn(const io::ArmyRows& read, const io::ArmyRows& edited);
    void save() const;
    void forget();

private:
    [[nodiscard]] static QString key_of(const io::ArmyRow& read, const io::ColumnName& column);

    QString group_;
    QString file_; ///< Empty for what was pasted.
    std::vector<io::ColumnName> columns_;
    io::RosterChoices choices_;
    QVariantMap cells_;
};

} // namespace sandtable::gui
