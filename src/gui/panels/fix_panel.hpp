#pragma once

#include "gui/panels/findings_panel.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/planning/fix.hpp"

#include <QCoreApplication>
#include <QLabel>
#include <QPushButton>
#include <QShortcut>

namespace sandtable::gui {

/// The findings with a Fix button. The first press shows the repair on the table, and the second makes it.
class FixPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(FixPanel)

public:
    FixPanel(MainWindow& window, FindingsPanel& findings);

    /// Does what the Fix button does.
    void offer_or_apply();

private:
    void offer();
    void preview(planning::Fix fix, const Finding& finding);
    void show_offer(std::optional<planning::Fix> fix, const QString& fault = {});

    MainWindow& window_;
    Editor& editor_;
    FindingsPanel& findings_;
    std::optional<planning::Fix> offered_;
    std::vector<Box> ghosts_; ///< Where its pieces stood.
    QLabel* proposal_ = plain_label({}, this);
    QPushButton* fix_ = new QPushButton(this);
    QPushButton* cancel_ = new QPushButton(tr("Cancel"), this);
    QShortcut* escape_ = new QShortcut(QKeySequence::Cancel, this);
};

} // namespace sandtable::gui
