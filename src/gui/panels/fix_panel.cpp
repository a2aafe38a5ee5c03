#include "gui/panels/fix_panel.hpp"

#include "gui/dialogs/progress_dialog.hpp"
#include "gui/shell/menu_actions.hpp"
#include "sandtable/rules/check.hpp"

#include <QHBoxLayout>
#include <QVBoxLayout>

namespace sandtable::gui {

FixPanel::FixPanel(MainWindow& window, FindingsPanel& findings)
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
    // Copies, as a phone may change the battle during the search.
    const Game game = editor_.game();
    const Report report = editor_.report();
    const std::optional<std::size_t> one = findings_.chosen();
    const std::span all(report.findings);
    const std::span tried = one ? all.subspan(*one, 1) : all.first(std::min(all.size(), most_tried));
    std::optional<planning::Fix> fix;
    std::size_t reached = 0;
    const auto search = [&](const Progress& progress) {
        for (; reached < tried.size() && tried[reached].code != code::close_call; ++reached) {
            if (one || !tried[reached].accepted) {
                fix = planning::fix_for(game, report, tried[reached], [&](double share) {
                    progress((static_cast<double>(reached) + share) / static_cast<double>(tried.size()));
                });
            }
            if (fix) {
                return;
            }
        }
    };
    if (!run_with_progress(window_, tr("Looking for a Repair"), search, a_moment)) {
        return;
    }
    if (fix) {
        preview(std::move(*fix), tried[reached]);
    } else if (reached < tried.size()) {
        window_.commands().close_calls.trigger();
    } else {
        proposal_->setText(all.empty() ? tr("There is nothing to repair.")
                                       : tr("No repair was found that the rules allow and that breaks nothing else."));
        proposal_->show();
    }
}

void FixPanel::preview(planning::Fix fix, const Finding& finding) {
    const auto place_of = [this](const std::string& id) {
        const Footprint* place = rules::footprint_of(editor_.battle(), editor_.report(), id);
        return place && !place->empty() ? place : nullptr;
    };
    std::vector<Box> before;
    for (const std::string& id : finding.subjects) {
        if (const Footprint* place = place_of(id)) {
            before.push_back(place->hull());
        }
    }
    editor_.select(finding.subjects);
    editor_.preview(fix.actions);
    if (const Footprint* place = place_of(finding.subjects.front())) {
        window_.table().reveal(place->bounds());
    }
    show_offer(std::move(fix), editor_.text(finding.message));
    ghosts_ = std::move(before);
    fix_->setFocus();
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
