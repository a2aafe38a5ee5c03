#include "gui/panels/fix_panel.hpp"

#include "gui/shell/commands.hpp"
#include "sandtable/rules/check.hpp"

#include <QHBoxLayout>
#include <QVBoxLayout>

namespace sandtable::gui {

FixPanel::FixPanel(MainWindow& window, QListWidget& findings)
    : window_(window), editor_(window.editor()), findings_(findings) {
    fix_->setObjectName("fix_button");
    fix_->setToolTip(tr("Show the smallest repair for the chosen finding, or for the first that has one"));
    cancel_->setObjectName("fix_cancel");
    proposal_->setObjectName("fix_proposal");
    proposal_->setMargin(6);
    proposal_->setAlignment(Qt::AlignTop);
    auto* buttons = new QVBoxLayout;
    buttons->setContentsMargins(0, 2, 4, 2);
    buttons->addWidget(fix_);
    buttons->addWidget(cancel_);
    buttons->addStretch();
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(&findings, 3);
    row->addWidget(proposal_, 4);
    row->addLayout(buttons);
    fix_->setAutoDefault(true); // So that Enter presses it.
    escape_->setContext(Qt::WidgetWithChildrenShortcut);
    connect(fix_, &QPushButton::clicked, this, &FixPanel::offer_or_apply);
    connect(cancel_, &QPushButton::clicked, &editor_, &Editor::end_preview);
    connect(escape_, &QShortcut::activated, &editor_, &Editor::end_preview);
    window.table().add_overlay([this](QPainter& painter, const render::Map& map) {
        painter.setPen(QPen(render::colours::ink, 1.2, Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        for (const Box& ghost : ghosts_) {
            painter.drawPolygon(map.view.to_screen(ghost));
        }
    });
    // Whatever else changes the table ends the offer.
    connect(&editor_, &Editor::changed, this, [this] { show_offer({}); });
    connect(&editor_, &Editor::selection_changed, this, [this] {
        if (offered_) {
            editor_.end_preview();
        }
    });
    connect(&findings_, &QListWidget::currentRowChanged, this, [this] { proposal_->setVisible(offered_.has_value()); });
    show_offer({});
}

void FixPanel::offer_or_apply() {
    if (offered_) {
        const planning::Fix fix = *offered_;
        if (editor_.perform(tr("Fix: %1").arg(editor_.text(fix.what)), fix.actions)) {
            findings_.setCurrentRow(-1);
        }
    } else {
        offer();
    }
}

void FixPanel::offer() {
    constexpr std::size_t most_tried = 10;
    if (editor_.read_only()) {
        return;
    }
    editor_.end_preview();
    const Report& report = editor_.report();
    const auto row = static_cast<std::size_t>(findings_.currentRow());
    const bool one = row < report.findings.size() && !findings_.selectedItems().isEmpty();
    const std::span all(report.findings);
    for (const Finding& finding : one ? all.subspan(row, 1) : all.first(std::min(all.size(), most_tried))) {
        if (finding.code == code::close_call) {
            window_.commands().close_calls.trigger();
            return;
        }
        if (auto fix = finding.accepted && !one ? std::nullopt : planning::fix_for(editor_.game(), report, finding)) {
            const Ids subjects = finding.subjects;
            const QString fault = editor_.text(finding.message);
            std::vector<Box> before;
            for (const std::string& id : subjects) {
                if (const Footprint* place = rules::footprint_of(editor_.battle(), report, id);
                    place && !place->empty()) {
                    before.push_back(place->hull());
                }
            }
            editor_.select(subjects);
            editor_.preview(fix->actions);
            if (const Footprint* place = rules::footprint_of(editor_.battle(), editor_.report(), subjects.front());
                place && !place->empty()) {
                window_.table().reveal(place->bounds());
            }
            show_offer(std::move(fix), fault);
            ghosts_ = std::move(before);
            fix_->setFocus();
            return;
        }
    }
    proposal_->setText(all.empty() ? tr("There is nothing to repair.")
                                   : tr("No repair was found that the rules allow and that breaks nothing else."));
    proposal_->show();
}

void FixPanel::show_offer(std::optional<planning::Fix> fix, const QString& fault) {
    ghosts_.clear();
    offered_ = std::move(fix);
    proposal_->setText(offered_ ? tr("Previewing: %1.\n%2").arg(editor_.text(offered_->what), fault) : QString());
    proposal_->setVisible(offered_.has_value());
    findings_.setVisible(!offered_);
    cancel_->setVisible(offered_.has_value());
    escape_->setEnabled(offered_.has_value());
    fix_->setText(offered_ ? tr("Apply") : tr("Fix…"));
    fix_->setEnabled(offered_ || (editor_.is_open() && !editor_.read_only() && !editor_.report().findings.empty()));
}

} // namespace sandtable::gui
