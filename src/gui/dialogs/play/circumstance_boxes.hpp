#pragma once

#include "sandtable/model/ruleset.hpp"

#include <QCheckBox>
#include <QCoreApplication>
#include <QWidget>

namespace sandtable::gui {

/// A box to tick for each circumstance, ticked already where the table shows it.
class CircumstanceBoxes : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(CircumstanceBoxes)

public:
    CircumstanceBoxes(const Ruleset& ruleset, const Ids& shown);
    /// Shows only these, and answers those of them that are ticked.
    Ids offer(const Ids& ids);

private:
    std::vector<std::pair<std::string, QCheckBox*>> boxes_;
};

} // namespace sandtable::gui
