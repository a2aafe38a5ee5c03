#pragma once

#include "sandtable/play/choices.hpp"

#include <QComboBox>
#include <QCoreApplication>

namespace sandtable::gui {

/// A choice of the pieces that an order, a test or an event may be aimed at.
class TargetBox : public QComboBox {
    Q_DECLARE_TR_FUNCTIONS(TargetBox)

public:
    TargetBox(const Battle& battle, LengthUnit unit);

    /// Lists the legal targets, and then the others for the umpire to allow, each with its reason as a tip. It sends no
    /// signal.
    void offer(play::Choices targets, const std::string& first, bool may_be_none = false);

private:
    const Battle& battle_;
    LengthUnit unit_;
};

} // namespace sandtable::gui
