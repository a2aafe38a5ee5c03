#include "gui/scenario/scenario_panel.hpp"

#include "gui/scenario/scenario_edits.hpp"
#include "gui/scenario/scenario_tool.hpp"
#include "gui/widgets/card.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/ignores_wheel.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/rules/scenario.hpp"

#include <QScrollArea>
#include <QScrollBar>
#include <QSpinBox>

namespace sandtable::gui {

ScenarioPanel::ScenarioPanel(MainWindow& window)
    : window_(window), editor_(window.editor()), turns_(new IgnoresWheel<QSpinBox>), end_(label({}, Look::Quiet)),
      parts_(new QScrollArea) {
    setObjectName("scenario_panel");
    turns_->setObjectName("scenario-turns");
    turns_->setRange(0, limits::whole_number);
    turns_->setKeyboardTracking(false);
    end_->setObjectName("scenario-end");
    parts_->setFrameShape(QFrame::NoFrame);
    parts_->setFocusPolicy(Qt::NoFocus);
    parts_->setWidgetResizable(true);
    parts_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QLabel* caption = short_label(tr("Turns"), Look::Strong);
    caption->setBuddy(turns_);
    turns_->setAccessibleName(caption->text());
    auto* length = new QHBoxLayout;
    length->addWidget(caption);
    length->addWidget(turns_, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(label(tr("Scenario"), Look::Title));
    column->addLayout(length);
    column->addWidget(end_);
    column->addWidget(parts_, 1);

    connect(turns_, &QSpinBox::valueChanged, this, &ScenarioPanel::set_length);
    connect(&editor_, &Editor::settled, this, &ScenarioPanel::refresh);
    connect(&window, &MainWindow::mode_changed, this, &ScenarioPanel::follow_panels);
    connect(&window.table(), &TableView::tool_changed, this, [this] {
        if (tool_ && window_.table().tool() != tool_.get()) {
            tool_.reset();
            window_.show_usual_panel();
        }
    });
}

void ScenarioPanel::follow_panels() {
    const bool shows = !isHidden() && editor_.is_open();
    if (shows == (tool_ != nullptr)) {
        return;
    }
    tool_ = shows ? scenario_tool(editor_, window_.table()) : nullptr;
    window_.table().set_tool(tool_);
    refresh();
}

void ScenarioPanel::set_length(int turns) {
    Scenario scenario = present_scenario(editor_);
    scenario.turns = turns > 0 ? std::optional(turns) : std::nullopt;
    editor_.perform(tr("Set the Length"), setting_scenario(editor_, scenario));
}

template <class Part>
void ScenarioPanel::add_section(QVBoxLayout& column, const Section& section, std::vector<Part> Scenario::* list) {
    const std::vector<Part>& parts = editor_.battle().scenario.*list;
    QPushButton* add = button(
        "add-" + section.name, tr("Add…"), [this, edit = section.edit] { edit(editor_, window_, std::nullopt); },
        Look::Chip);
    add->setAccessibleName(tr("Add to %1").arg(section.heading));
    add->setEnabled(parts.size() < Scenario::most_of_each);
    auto* head = new QHBoxLayout;
    head->addWidget(label(section.heading, Look::Strong), 1);
    head->addWidget(add);
    column.addSpacing(6);
    column.addLayout(head);
    if (parts.empty()) {
        column.addWidget(label(section.when_empty, Look::Quiet));
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const QString sentence = editor_.text(rules::describe(editor_.ruleset(), editor_.battle(), parts[i]));
        const QString name = QString("%1-%2").arg(section.name).arg(i + 1);
        const auto take_out = [this, list, i] {
            Scenario scenario = present_scenario(editor_);
            (scenario.*list).erase((scenario.*list).begin() + static_cast<std::ptrdiff_t>(i));
            editor_.perform(tr("Take Out of the Scenario"), setting_scenario(editor_, scenario));
        };
        QPushButton* remove = button("remove-" + name, {}, take_out, Look::Flat);
        remove->setIcon(icon("delete"));
        remove->setAccessibleName(tr("Take out"));
        remove->setToolTip(remove->accessibleName());
        auto* card = new Card;
        card->setObjectName(name);
        card->setToolTip(tr("Click to change it"));
        card->add_row({label(breakable(sentence), Look::Plain), remove});
        card->on_click(sentence, [this, edit = section.edit, i] { edit(editor_, window_, i); });
        column.addWidget(card);
    }
}

void ScenarioPanel::refresh() {
    if (!tool_ || !editor_.is_open()) {
        return;
    }
    const Ruleset& ruleset = editor_.ruleset();
    setEnabled(!editor_.read_only());
    {
        const QSignalBlocker quiet(turns_);
        turns_->setSpecialValueText(ruleset.victory ? tr("As the rules say") : tr("No set length"));
        turns_->setValue(editor_.battle().scenario.turns.value_or(0));
    }
    end_->setText(editor_.text(rules::describe_end(ruleset, editor_.battle())));
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->setSpacing(5);
    for (const Finding& finding : editor_.report().findings) {
        if (finding.code == code::bad_scenario) {
            auto* card = new Card(Look::BadCard);
            card->add_text(breakable(editor_.text(finding.message)));
            column->addWidget(card);
        }
    }
    const QString no_goals = ruleset.victory ? tr("Any that you add take the place of the rules' own score.")
                                             : tr("These rules have none of their own.");
    add_section(*column, {"goal", tr("Victory conditions"), no_goals, edit_goal}, &Scenario::goals);
    add_section(*column,
                {"objective", tr("Objectives"), tr("Double-click on the table to put one down."), edit_objective},
                &Scenario::objectives);
    add_section(*column, {"zone", tr("Zones"), tr("Drag on the table to mark one out."), edit_zone}, &Scenario::zones);
    add_section(*column, {"arrival", tr("Reinforcements"), tr("Nobody arrives later."), edit_arrival},
                &Scenario::arrivals);
    column->addStretch();
    const int scrolled = parts_->verticalScrollBar()->value();
    discard(parts_->takeWidget());
    parts_->setWidget(page);
    parts_->verticalScrollBar()->setValue(scrolled);
}

} // namespace sandtable::gui
