#include "gui/dialogs/play/what_happened_dialog.hpp"

#include "gui/dialogs/action_dialog.hpp"
#include "gui/dialogs/play/circumstance_boxes.hpp"
#include "gui/dialogs/play/test_fields.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/rules/sighting.hpp"

#include <QComboBox>
#include <QHBoxLayout>
#include <QListWidget>
#include <QVBoxLayout>

namespace sandtable::gui {
namespace {

/// How far and which way a compulsory move goes.
class CompulsoryFields : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(CompulsoryFields)

public:
    explicit CompulsoryFields(LengthUnit unit) : distance_(new NumberEdit(unit)), way_(new QComboBox) {
        setFocusProxy(distance_);
        distance_->setObjectName("distance");
        distance_->set_range(0, limits::table_side);
        way_->addItems({tr("Straight back"), tr("To its left"), tr("Straight ahead"), tr("To its right")});
        auto* form = new QFormLayout(this);
        form->setContentsMargins({});
        form->addRow(tr("&Distance"), distance_);
        form->addRow(tr("&Way"), way_);
    }
    [[nodiscard]] ActionDialog::Proposal proposal(const std::string& id, double facing,
                                                  const std::string& because) const {
        if (!distance_->problem().isEmpty()) {
            return distance_->problem();
        }
        return Actions{
            {act::Move{{id}, ahead_of(facing + 180 + 90 * way_->currentIndex()) * *distance_->value(), because}}};
    }

private:
    NumberEdit* distance_;
    QComboBox* way_;
};

} // namespace

bool ask_what_happened(MainWindow& window) {
    Editor& editor = window.editor();
    const std::size_t index = *editor.selected_unit();
    const Unit unit = *editor.battle().units[index];
    const std::optional<Pose> at = editor.report().units[index].at;
    ActionDialog dialog(window, "what_happened",
                        MainWindow::tr("What happened to %1?").arg(isolated_name(unit.label())),
                        MainWindow::tr("&Apply"));
    const Ruleset& ruleset = *dialog.game().ruleset;

    auto* list = new QListWidget;
    list->setObjectName("happenings");
    list->setWordWrap(true);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setAlternatingRowColors(true);
    list->setFixedWidth(270);
    list->setMinimumHeight(370);
    const auto add_row = [&](const QString& text, const QString& key) {
        (new QListWidgetItem(text, list))->setData(Qt::UserRole, key);
    };
    for (const Event& event : ruleset.events) {
        add_row(MainWindow::tr("They %1").arg(qs(event.name)), qs(event.id));
    }
    const std::size_t moves = at ? ruleset.compulsory_moves.size() : 0;
    for (const CompulsoryMove& move : std::span(ruleset.compulsory_moves).first(moves)) {
        add_row(MainWindow::tr("Compulsory move: %1").arg(qs(move.name)), "move:" + qs(move.id));
    }
    auto* boxes =
        new CircumstanceBoxes(ruleset, rules::circumstances_shown(ruleset, editor.battle(), editor.report(), index));
    auto* compulsory = new CompulsoryFields(editor.unit());
    auto* rule = plain_label();
    auto* details = new QVBoxLayout;
    details->addWidget(rule);
    details->addWidget(boxes);
    details->addWidget(compulsory);
    TestFields* test = ruleset.test ? new TestFields(ruleset, unit, std::nullopt) : nullptr;
    if (test) {
        add_row(title_of(ruleset.test->name), "test:");
        details->addWidget(test);
    }
    details->addStretch();
    auto* both = new QHBoxLayout;
    both->addWidget(list);
    both->addLayout(details, 1);
    dialog.form().addRow(both);
    dialog.setMinimumWidth(test ? 780 : 600);
    list->setCurrentRow(0);
    QObject::connect(list, &QListWidget::itemClicked, &dialog, [=] {
        for (QWidget* fields : std::initializer_list<QWidget*>{compulsory, test}) {
            if (fields && fields->isVisible()) {
                fields->setFocus();
            }
        }
    });

    bool moved = false;
    const bool done = dialog.run(
        MainWindow::tr("What Happened to %1").arg(isolated_name(unit.label())), [&]() -> ActionDialog::Proposal {
            const auto row = static_cast<std::size_t>(std::max(0, list->currentRow()));
            const Event* event = row < ruleset.events.size() ? &ruleset.events[row] : nullptr;
            moved = !event && row < ruleset.events.size() + moves;
            const Ids with = boxes->offer(event ? event->circumstances : Ids{});
            rule->setText(event ? with_rule({}, event->citation)
                                : MainWindow::tr("This moves them too; the event alone leaves them where they are."));
            rule->setVisible(event || moved);
            compulsory->setVisible(moved);
            if (test) {
                test->setVisible(!event && !moved);
            }
            if (event) {
                return Actions{{act::RaiseEvent{unit.id, event->id, with}}};
            }
            if (moved) {
                return compulsory->proposal(unit.id, at->facing,
                                            ruleset.compulsory_moves[row - ruleset.events.size()].id);
            }
            if (!test || !test->roll()) {
                return test ? TestFields::prompt() : MainWindow::tr("These rules have no events.");
            }
            return Actions{{act::Test{unit.id, *test->roll()}}};
        });
    return done && moved;
}

} // namespace sandtable::gui
