#include "gui/dialogs/play/what_happened_dialog.hpp"

#include "gui/dialogs/action_dialog.hpp"
#include "gui/dialogs/play/circumstance_boxes.hpp"
#include "gui/dialogs/play/target_box.hpp"
#include "gui/dialogs/play/test_fields.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/rules/measuring.hpp"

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
    [[nodiscard]] bool is_given() const { return !distance_->text().trimmed().isEmpty(); }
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
    const auto names_target = [&](const expr::Expression& expression) {
        return std::ranges::any_of(expression.symbols(), [&](expr::Symbol symbol) {
            const Meaning& meaning = ruleset.meanings[symbol];
            const bool own = std::holds_alternative<ValueIndex>(meaning) || std::holds_alternative<TableIndex>(meaning);
            return meaning == Meaning(Relation::Target) || (own && ruleset.reads(Relation::Target));
        });
    };
    const auto concerns_target = [&](const Effect& effect) {
        const auto* set = std::get_if<effect::Set>(&effect.does);
        const bool plain = set && (!set->number || !names_target(*set->number));
        return effect.on == decltype(effect.on)(Relation::Target) || names_target(effect.when) ||
               (!plain && ruleset.reads(Relation::Target)) || std::holds_alternative<effect::Owe>(effect.does);
    };
    return event.is_charge || std::ranges::any_of(event.effects, concerns_target) ||
           std::ranges::any_of(event.allow, names_target, &Condition::that);
}

class WhatHappened {
    Q_DECLARE_TR_FUNCTIONS(WhatHappened)

public:
    WhatHappened(MainWindow& window, const std::vector<Subject>& subjects)
        : position_(window.editor().position()), seed_(window.editor().document().seed()),
          name_(subjects.size() == 1 ? isolated_name(window.editor().battle().name_of(subjects.front()))
                                     : tr("the sides")),
          dialog_(window, "what_happened", tr("What happened to %1?").arg(name_), tr("&Apply")),
          ruleset_(*dialog_.game().ruleset), battle_(dialog_.game().battle),
          boxes_(new CircumstanceBoxes(
              ruleset_, subjects.front().holder == Holder::Unit
                            ? rules::circumstances_shown(ruleset_, battle_, report_, subjects.front().index)
                            : Ids())),
          compulsory_(new CompulsoryFields(window.editor().unit())),
          target_(new TargetBox(battle_, window.editor().unit())) {
        list_->setObjectName("happenings");
        list_->setWordWrap(true);
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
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
        list_->setCurrentRow(1);
        QObject::connect(list_, &QListWidget::itemClicked, &dialog_, [this] { focus_fields(); });
    }

    /// True if a compulsory move was made.
    bool run() {
        return dialog_.run(tr("What Happened to %1").arg(name_), [this] { return proposal(); }) && moves(*shown_);
    }
    [[nodiscard]] bool outdated() const { return dialog_.outdated(); }

private:
    /// A row of the list: a heading, an event, a compulsory move with any event of its name, or a test.
    struct Happening {
        Subject subject;
        const Event* event = nullptr;
        const CompulsoryMove* move = nullptr;
        const Test* test = nullptr;
        TestFields* fields = nullptr;
    };

    void add_row(const Happening& row, const QString& heading, const QString& text, const std::string& key) {
        //: A side, and a heading such as "Tests".
        const QString title = row.subject.holder == Holder::Side
                                  ? tr("%1: %2").arg(isolated_name(battle_.name_of(row.subject)), heading)
                                  : heading;
        if (heading_ != title) {
            heading_ = title;
            auto* item = new QListWidgetItem(title, list_);
            QFont bold = list_->font();
            bold.setBold(true);
            item->setFont(bold);
            item->setFlags(Qt::NoItemFlags);
            rows_.emplace_back();
        }
        (new QListWidgetItem(text, list_))->setData(Qt::UserRole, qs(key));
        rows_.push_back(row);
    }

    void add_happenings(Subject subject) {
        const bool unit = subject.holder == Holder::Unit;
        const bool can_move = unit && report_.units[subject.index].at;
        for (const Event& event : ruleset_.events) {
            if (event.of == subject.holder && !event.quiet && !(can_move && ruleset_.compulsory_moves.find(event.id))) {
                add_row({.subject = subject, .event = &event}, tr("Events"),
                        unit ? tr("They %1").arg(qs(event.name)) : title_of(event.name), event.id);
            }
        }
        for (const CompulsoryMove& move : ruleset_.compulsory_moves) {
            if (can_move && std::ranges::count(ruleset_.events, move.id, &Event::aligns_by) == 0) {
                add_row({subject, ruleset_.events.find(move.id), &move}, tr("Compulsory moves"), title_of(move.name),
                        move.id);
            }
        }
        for (const Test& test : ruleset_.tests) {
            if (test.of == subject.holder) {
                auto* fields = new TestFields(ruleset_, battle_.id_of(subject), test, seed_);
                fields->setObjectName("test-" + qs(battle_.id_of(subject) + '-' + test.id));
                fields->hide();
                details_->addWidget(fields);
                add_row({.subject = subject, .test = &test, .fields = fields}, tr("Tests"), title_of(test.name),
                        "test:" + test.id);
            }
        }
    }

    [[nodiscard]] bool moves(const Happening& row) const { return row.move && (!row.event || compulsory_->is_given()); }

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
        const QString staying = row.move ? tr("With no distance, they stay where they are.") : QString();
        rule_->setText(row.event ? with_rule(staying, row.event->citation) : QString());
        rule_->setVisible(row.event != nullptr);
        compulsory_->setVisible(row.move != nullptr);
        const TestTarget kind = row.test ? row.test->target : TestTarget::None;
        target_row_->setVisible(kind != TestTarget::None ||
                                (row.event && !row.move && may_have_target(ruleset_, *row.event)));
        if (!target_row_->isHidden()) {
            const std::vector<OwedTest>& owes = battle_.record_of(row.subject).owes;
            const auto owed = row.test ? std::ranges::find(owes, row.test->id, &OwedTest::test) : owes.end();
            target_->offer(row.test ? play::test_targets(position_, row.subject, *row.test)
                                    : play::pieces_around(position_, row.subject, kind),
                           owed == owes.end() ? "" : owed->target, !row.test);
        }
    }

    ActionDialog::Proposal proposal() {
        const Happening& row = rows_.empty() ? nothing_ : rows_[std::max(1, list_->currentRow())];
        if (shown_ != &row) {
            shown_ = &row;
            show_fields(row);
        }
        const Ids with = boxes_->offer(row.event ? row.event->circumstances : Ids{});
        if (rows_.empty()) {
            return tr("These rules have no events.");
        }
        const std::string& id = battle_.id_of(row.subject);
        const std::string target = target_row_->isHidden() ? "" : chosen(*target_);
        dialog_.offer_blanks({});
        if (row.event && !moves(row)) {
            return Actions{{act::RaiseEvent{id, row.event->id, with, target}}};
        }
        if (row.move) {
            return compulsory_->proposal(id, report_.units[row.subject.index].at->facing, row.move->id);
        }
        const std::optional<act::Roll> roll = row.fields->add_up(battle_, report_, target);
        dialog_.offer_blanks(row.fields->sheet().blanks);
        if (!roll) {
            return row.fields->prompt();
        }
        return Actions{{act::Test{id, *roll, row.test->id, target}}};
    }

    play::Position position_; ///< As it was when the dialog opened.
    const Report& report_ = position_.report();
    play::Seed seed_;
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
    QString heading_; ///< The last in the list so far.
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

bool ask_what_happened(MainWindow& window) {
    WhatHappened dialog(window, those_concerned(window.editor()));
    const bool moved = dialog.run();
    return dialog.outdated() ? ask_what_happened(window) : moved;
}

} // namespace sandtable::gui
