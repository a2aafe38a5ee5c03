#pragma once

#include "gui/shell/editor.hpp"

#include <QCoreApplication>

class QKeyEvent;

namespace sandtable::gui {

/// A distance that is typed on the table. The selected pieces are shown advanced by it, and Enter makes that so.
class TypedAdvance {
    Q_DECLARE_TR_FUNCTIONS(TypedAdvance)

public:
    explicit TypedAdvance(Editor& editor) : editor_(editor) {}

    [[nodiscard]] bool active() const { return !text_.isEmpty(); }
    [[nodiscard]] bool takes(const QKeyEvent& event) const;
    void press(const QKeyEvent& event);
    /// Makes the advance, if one is typed.
    void finish();
    /// False if nothing was typed.
    bool cancel();

    [[nodiscard]] QString label() const;
    [[nodiscard]] QString status_text() const;

private:
    Editor& editor_;
    QString text_;
    Ids ids_;
    double facing_ = 0;
    Actions actions_;
    QString refusal_;
};

} // namespace sandtable::gui
