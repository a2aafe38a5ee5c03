#include "gui/dialogs/play/what_happened_dialog.hpp"

#include "gui/dialogs/action_dialog.hpp"
#include "gui/dialogs/play/circumstance_boxes.hpp"
#include "gui/dialogs/play/test_fields.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/rules/sighting.hpp"

#include "gui/dialogs/play/target_box.hpp"
#include "gui/widgets/fields.hpp"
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

/// Whether anything that the event leads to could concern another piece.
bool may_have_target(const Ruleset& ruleset, const Event& event) {
    const auto on_target = [](const Effect& effect) { return effect.on == decltype(effect.on)(Relation::Target); };
    const auto aimed = [](const Test& test) { return test.target != TestTarget::None; };
    const auto passes_on = [](const Effect& effect) { return std::holds_alternative<effect::Owe>(effect.does); };
    return ruleset.reads(Relation::Target) || std::ranges::any_of(event.effects, on_target) ||
           (std::ranges::any_of(event.effects, passes_on) && std::ranges::any_of(ruleset.tests, aimed));
}

class WhatHappened {
    Q_DECLARE_TR_FUNCTIONS(WhatHappened)

public:
    WhatHappened(MainWindow& window, const std::vector<Subject>& subjects)
        : report_(window.editor().report()),
          name_(subjects.size() == 1 ? isolated_name(window.editor().battle().name_of(subjects.front()))
                                     : tr("the sides")),
          dialog_(window, "what_happened", tr("What happened to %1?").arg(name_), tr("&Apply")),
          ruleset_(*dialog_.game().ruleset), battle_(dialog_.game().battle),
          boxes_(new CircumstanceBoxes(
              ruleset_, subjects.front().holder == Holder::Unit
                            ? rules::circumstances_shown(ruleset_, battle_, report_, subjects.front().index)
                            : Ids())),
          compulsory_(new CompulsoryFields(window.editor().unit())),
          target_(new TargetBox(battle_, report_, window.editor().unit())) {
        list_->setObjectName("happenings");
        list_->setWordWrap(true);
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        list_->setAlternatingRowColors(true);
        list_->setFixedWidth(270);
        list_->setMinimumHeight(370);
        auto* aim = new QFormLayout(target_row_);
        aim->setContentsMargins({});
        aim->addRow(tr("Tar&get"), target_);
        for (QWidget* fields : std::initializer_list<QWidget*>{rule_, target_row_, boxes_, compulsory_}) {
            details_->addWidget(fields);
        }
        for (const Subject subject : subjects) {
            add_happenings(subject);
        }
        details_->addStretch();
        auto* both = new QHBoxLayout;
        both->addWidget(list_);
        both->addLayout(details_, 1);
        dialog_.form().addRow(both);
        dialog_.setMinimumWidth(std::ranges::any_of(rows_, &Happening::test) ? 780 : 600);
        list_->setCurrentRow(0);
        QObject::connect(list_, &QListWidget::itemClicked, &dialog_, [this] { focus_fields(); });
    }

    void open_at(const TestToTake& wanted) {
        const auto row = std::ranges::find_if(rows_, [&](const Happening& each) {
            return each.subject == wanted.subject && each.test && each.test->id == wanted.test;
        });
        if (row != rows_.end()) {
            list_->setCurrentRow(static_cast<int>(row - rows_.begin()));
            row->fields->show();
            row->fields->setFocus();
        }
    }

    /// True if a compulsory move was made.
    bool run() {
        return dialog_.run(tr("What Happened to %1").arg(name_), [this] { return proposal(); }) && shown_->move;
    }

private:
    /// A row of the list: an event, a compulsory move or a test.
    struct Happening {
        Subject subject;
        const Event* event = nullptr;
        const CompulsoryMove* move = nullptr;
        const Test* test = nullptr;
        TestFields* fields = nullptr;
    };

    void add_happenings(Subject subject) {
        const auto add = [&](const Happening& row, const QString& text, const std::string& key) {
            //: A side, and one of its events or tests.
            const QString shown =
                subject.holder == Holder::Side ? tr("%1: %2").arg(isolated_name(battle_.name_of(subject)), text) : text;
            (new QListWidgetItem(shown, list_))->setData(Qt::UserRole, qs(key));
            rows_.push_back(row);
        };
        const bool unit = subject.holder == Holder::Unit;
        for (const Event& event : ruleset_.events) {
            if (event.of == subject.holder) {
                add({.subject = subject, .event = &event},
                    unit ? tr("They %1").arg(qs(event.name)) : title_of(event.name), event.id);
            }
        }
        for (const CompulsoryMove& move : ruleset_.compulsory_moves) {
            if (unit && report_.units[subject.index].at) {
                add({.subject = subject, .move = &move}, tr("Compulsory move: %1").arg(qs(move.name)),
                    "move:" + move.id);
            }
        }
        for (const Test& test : ruleset_.tests) {
            if (test.of == subject.holder) {
                auto* fields = new TestFields(dialog_.game(), report_, subject, test);
                fields->setObjectName("test-" + qs(battle_.id_of(subject) + '-' + test.id));
                fields->hide();
                details_->addWidget(fields);
                add({.subject = subject, .test = &test, .fields = fields}, title_of(test.name), "test:" + test.id);
            }
        }
    }

    void focus_fields() {
        if (shown_ && shown_->fields) {
            shown_->fields->setFocus();
        } else if (shown_ && shown_->move) {
            compulsory_->setFocus();
        }
    }

    void show_fields(const Happening& row) {
        for (const Happening& each : rows_) {
            if (each.fields) {
                each.fields->setVisible(&each == &row);
            }
        }
        rule_->setText(row.event ? with_rule({}, row.event->citation)
                                 : tr("This moves them too; the event alone leaves them where they are."));
        rule_->setVisible(row.event || row.move);
        compulsory_->setVisible(row.move != nullptr);
        const TestTarget kind = row.test ? row.test->target : TestTarget::None;
        target_row_->setVisible(kind != TestTarget::None || (row.event && may_have_target(ruleset_, *row.event)));
        if (!target_row_->isHidden()) {
            const std::vector<OwedTest>& owes = battle_.record_of(row.subject).owes;
            const auto owed = row.test ? std::ranges::find(owes, row.test->id, &OwedTest::test) : owes.end();
            target_->offer(row.subject, kind, owed == owes.end() ? "" : owed->target);
        }
    }

    ActionDialog::Proposal proposal() {
        const Happening& row = rows_.empty() ? nothing_ : rows_[std::max(0, list_->currentRow())];
        if (std::exchange(shown_, &row) != &row) {
            show_fields(row);
        }
        const Ids with = boxes_->offer(row.event ? row.event->circumstances : Ids{});
        if (rows_.empty()) {
            return tr("These rules have no events.");
        }
        const std::string& id = battle_.id_of(row.subject);
        const std::string target = target_row_->isHidden() ? "" : chosen(*target_);
        if (row.event) {
            return Actions{{act::RaiseEvent{id, row.event->id, with, target}}};
        }
        if (row.move) {
            return compulsory_->proposal(id, report_.units[row.subject.index].at->facing, row.move->id);
        }
        const std::optional<act::Roll> roll = row.fields->add_up(target);
        if (!roll) {
            return TestFields::prompt();
        }
        return Actions{{act::Test{id, *roll, row.test->id, target}}};
    }

    Report report_; ///< As it was when the dialog opened.
    QString name_;
    ActionDialog dialog_;
    const Ruleset& ruleset_;
    const Battle& battle_;
    QListWidget* list_ = new QListWidget;
    QVBoxLayout* details_ = new QVBoxLayout;
    QLabel* rule_ = plain_label();
    QWidget* target_row_ = new QWidget;
    CircumstanceBoxes* boxes_;
    CompulsoryFields* compulsory_;
    TargetBox* target_;
    std::vector<Happening> rows_;
    Happening nothing_;
    const Happening* shown_ = nullptr;
};

/// The selected piece, or else the sides with the one that is acting first.
std::vector<Subject> those_concerned(const Editor& editor) {
    const Battle& battle = editor.battle();
    if (!editor.selection().empty()) {
        return {*battle.subject(editor.selection().front())};
    }
    std::vector<Subject> sides = battle.subjects(Holder::Side);
    std::ranges::stable_partition(
        sides, [&](Subject side) { return battle.stage && battle.stage->acting == battle.id_of(side); });
    return sides;
}

} // namespace

bool ask_what_happened(MainWindow& window, const std::optional<TestToTake>& first) {
    WhatHappened dialog(window, first ? std::vector{first->subject} : those_concerned(window.editor()));
    if (first) {
        dialog.open_at(*first);
    }
    return dialog.run();
}

} // namespace sandtable::gui
