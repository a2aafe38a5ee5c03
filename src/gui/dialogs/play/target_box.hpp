#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

#include <QComboBox>
#include <QCoreApplication>

namespace sandtable::gui {

/// A choice of the pieces on the table that a test or an event may be aimed at, the nearest first.
class TargetBox : public QComboBox {
    Q_DECLARE_TR_FUNCTIONS(TargetBox)

public:
    TargetBox(const Battle& battle, const Report& report, LengthUnit unit);

    /// Lists the subject's enemies or friends, or with TestTarget::None anyone and no one. It sends no signal.
    void offer(Subject subject, TestTarget kind, const std::string& first);

private:
    const Battle& battle_;
    const Report& report_;
    LengthUnit unit_;
};

} // namespace sandtable::gui
