#include "gui/dialogs/turn/tests_dialog.hpp"

#include "gui/dialogs/action_dialog.hpp"
#include "gui/dialogs/play/target_box.hpp"
#include "gui/dialogs/play/test_fields.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/play/answers.hpp"
#include "sandtable/rules/apply.hpp"

#include <QGridLayout>
#include <QHBoxLayout>
#include <QListWidget>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace sandtable::gui {
namespace {

/// Each test is added up on the table that those before it leave.
class TestBatch {
    Q_DECLARE_TR_FUNCTIONS(TestBatch)

public:
    TestBatch(MainWindow& window, std::span<const rules::Owed> owed)
        : editor_(window.editor()), position_(editor_.position()),
          dialog_(window, "tests_dialog", title_of(editor_.ruleset().tests.name_of(owed.front().id)), tr("&Apply")),
          game_(dialog_.game()), test_(*game_.ruleset->tests.find(owed.front().id)) {
        for (const rules::Owed& each : owed) {
            add_row(each);
        }
        list_->setObjectName("takers");
        list_->setAccessibleName(tr("Who tests"));
        list_->setFixedWidth(300);
        list_->setWordWrap(true);
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        list_->setCurrentRow(0);
        auto* left = new QVBoxLayout;
        left->addWidget(list_, 1);
        left->addLayout(answer_buttons());
        auto* both = new QHBoxLayout;
        both->addLayout(left);
        both->addWidget(pages_, 1);
        dialog_.form().addRow(both);
        dialog_.setMinimumWidth(770);
        dialog_.add_button("skip", tr("S&kip This One"), [this] {
            current().skipped = !current().skipped;
            move_on();
        });
        dialog_.guard_answers();
        dialog_.on_enter([this] { return go_on(); });
        QObject::connect(list_, &QListWidget::currentRowChanged, &dialog_, [this] { show_current(); });
    }

    bool run() {
        std::ignore = propose();
        show_current();
        return dialog_.run(title_of(test_.name), [this] { return propose(); }) || dialog_.outdated();
    }

private:
    struct Row {
        rules::Owed owed;
        TestFields* fields = nullptr;
        TargetBox* target = nullptr; ///< Null where there is no choice of one.
        bool skipped = false;
        bool settled = false; ///< It has an answer, or is no longer owed.
    };

    Row& current() { return rows_.at(std::max(0, list_->currentRow())); }

    void add_row(const rules::Owed& owed) {
        const std::string& id = game_.battle.id_of(owed.subject);
        Row& row = rows_.emplace_back(owed, new TestFields(*game_.ruleset, id, test_, editor_.document().seed()));
        row.fields->setObjectName("test-" + qs(id));
        row.fields->setTitle(plain_caption(isolated_name(game_.battle.name_of(owed.subject))));
        auto* page = new QWidget;
        auto* form = new QFormLayout(page);
        form->setContentsMargins({});
        if (test_.target != TestTarget::None && (!test_.each_target || owed.target.empty())) {
            row.target = new TargetBox(game_.battle, editor_.unit());
            row.target->offer(play::test_targets(position_, owed.subject, test_), owed.target);
            form->addRow(tr("Tar&get"), row.target);
        }
        form->addRow(row.fields);
        pages_->addWidget(page);
        list_->addItem(QString());
    }

    /// A result for the chosen test, or for all that have no answer yet.
    QLayout* answer_buttons() {
        auto* grid = new QGridLayout;
        const auto add = [&](const QString& name, const QString& text, int row, int column, std::function<void()> run) {
            auto* button = new QPushButton(text);
            button->setObjectName(name);
            button->setAutoDefault(false);
            button->setFocusPolicy(Qt::NoFocus);
            button->setToolTip(plain_tip(button->text().remove('&')));
            button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            QObject::connect(button, &QPushButton::clicked, &dialog_, std::move(run));
            grid->addWidget(button, row, column);
            return button;
        };
        const bool several = rows_.size() > 1;
        roll_all_ =
            add("roll-all", several ? tr("Roll the Res&t") : tr("Roll for &Them"), 0, 0, [this] { roll_the_rest(); });
        for (int row = 1; const TestResult& result : test_.results) {
            add("result-" + qs(result.id), plain_caption(title_of(result.name)), row, 0, [this, &result] {
                current().skipped = false;
                current().fields->choose_result(result.id);
                move_on();
            });
            if (several) {
                add("rest-" + qs(result.id), tr("… for the rest"), row, 1,
                    [this, &result] { answer_the_rest([&](Row& each) { each.fields->choose_result(result.id); }); });
            }
            ++row;
        }
        if (several) {
            add("skip-all", tr("Skip the Rest"), 0, 1,
                [this] { answer_the_rest([](Row& each) { each.skipped = true; }); });
        }
        return grid;
    }

    void answer_the_rest(const std::function<void(Row&)>& answer) {
        for (Row& row : rows_) {
            if (!row.settled) {
                answer(row);
            }
        }
        dialog_.show_outcome();
    }

    void roll_the_rest() {
        answer_the_rest([](Row& row) {
            if (row.fields->can_throw()) {
                row.fields->throw_dice();
            }
        });
    }

    /// Shows the next test that has no answer. False if there is none.
    bool move_on() {
        dialog_.show_outcome();
        const auto next = std::ranges::find(rows_, false, &Row::settled);
        if (next != rows_.end()) {
            list_->setCurrentRow(static_cast<int>(next - rows_.begin()));
        }
        return next != rows_.end();
    }

    /// Enter goes to the next test, or rolls if nothing has been typed. With all answered it applies them.
    bool go_on() {
        if (current().settled) {
            return move_on();
        }
        if (current().fields->is_untouched()) {
            roll_the_rest();
        }
        return true;
    }

    void show_current() {
        pages_->setCurrentIndex(std::max(0, list_->currentRow()));
        current().fields->focus_entry();
        const Subject subject = current().owed.subject;
        editor_.select(subject.holder == Holder::Side ? Ids() : Ids{game_.battle.id_of(subject)});
    }

    /// The row's action, if it has an answer.
    std::optional<Action> action_of(Row& row, const rules::Owed& owed, const play::Position& now) {
        const std::string& id = now.battle().id_of(owed.subject);
        const std::string picked = row.target ? chosen(*row.target) : row.owed.target;
        // An earlier test may have removed the first target, and then the referee names another.
        const std::string target = picked != row.owed.target && now.battle().subject(picked) ? picked : owed.target;
        const auto roll = row.fields->add_up(now.battle(), now.report(), target);
        if (row.skipped) {
            return Action{act::Skip{id, test_.id, test_.each_target ? target : ""}};
        }
        return roll ? std::optional(Action{act::Test{id, *roll, test_.id, target}}) : std::nullopt;
    }

    [[nodiscard]] QString answer_text(const Row& row, const Action& action, const Applied* applied) const {
        if (row.skipped || !applied) {
            return row.skipped ? tr("skipped") : tr("against the rules");
        }
        const act::Roll& roll = std::get<act::Test>(action.what).roll;
        const rules::TestSheet& sheet = row.fields->sheet();
        if (!roll.outcome.empty()) {
            return qs(test_.results.name_of(roll.outcome));
        }
        const QString total = QString::number(sheet.total.value_or(0));
        return sheet.result ? tr("%1, %2").arg(total, qs(sheet.result->name)) : total;
    }

    ActionDialog::Proposal propose() {
        play::Position now = position_;
        Actions actions;
        Blanks blanks;
        for (int i = 0; Row & row : rows_) {
            QString text = isolated_name(game_.battle.name_of(row.owed.subject));
            if (test_.each_target) {
                text = tr("%1 against %2").arg(text, isolated_name(game_.battle.label_of(row.owed.target)));
            }
            const std::optional<rules::Owed> owed = play::still_owed(game_.battle, row.owed, now);
            const std::optional<Action> action = owed ? action_of(row, *owed, now) : std::nullopt;
            row.settled = !owed || action;
            if (action) {
                Outcome outcome = rules::apply(*game_.ruleset, now.battle(), *action, &now.report());
                auto* applied = std::get_if<Applied>(&outcome);
                text = tr("✓ %1: %2").arg(text, answer_text(row, *action, applied));
                actions.push_back(*action);
                if (applied) {
                    now = play::Position({game_.ruleset, std::move(applied->battle)});
                }
            }
            list_->item(i++)->setText(owed ? text : tr("%1: no longer needed").arg(text));
            std::ranges::copy(row.fields->sheet().blanks, std::back_inserter(blanks));
        }
        dialog_.offer_blanks(blanks);
        roll_all_->setEnabled(
            std::ranges::any_of(rows_, [](const Row& row) { return !row.settled && row.fields->can_throw(); }));
        if (actions.empty()) {
            if (current().fields->can_throw() && test_.score) {
                return tr("Type how many of your dice count, or press Enter to roll.");
            }
            return current().fields->can_throw() ? tr("Type what your dice show, or press Enter to roll.")
                                                 : current().fields->prompt();
        }
        return actions;
    }

    Editor& editor_;
    play::Position position_; ///< As it was when the dialog opened.
    ActionDialog dialog_;
    const Game& game_;
    const Test& test_;
    QListWidget* list_ = new QListWidget;
    QStackedWidget* pages_ = new QStackedWidget;
    QPushButton* roll_all_ = nullptr;
    std::vector<Row> rows_;
};

} // namespace

bool ask_tests(MainWindow& window, const std::vector<rules::Owed>& owed) {
    constexpr std::size_t most_at_once = 30;
    return TestBatch(window, std::span(owed).first(std::min(owed.size(), most_at_once))).run();
}

} // namespace sandtable::gui
