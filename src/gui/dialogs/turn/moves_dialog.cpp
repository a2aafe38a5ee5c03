#include "gui/dialogs/turn/moves_dialog.hpp"

#include "gui/dialogs/action_dialog.hpp"
#include "gui/dialogs/play/target_box.hpp"
#include "gui/dialogs/progress_dialog.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/number_edit.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/play/answers.hpp"

#include <QGridLayout>

namespace sandtable::gui {
namespace {

NumberEdit* distance_field(const Editor& editor) {
    auto* field = new NumberEdit(editor.unit());
    field->set_range(0, limits::table_side);
    field->set_optional({});
    return field;
}

/// Says in grey how far they go if nothing is typed.
void show_distance(NumberEdit& field, const Editor& editor, const play::ProposedMove& proposed) {
    field.setPlaceholderText(proposed.distance ? editor.length_text(std::round(*proposed.distance * 10) / 10) : "?");
}

std::optional<play::Proposal> propose_with_progress(QWidget& parent, const Game& game,
                                                    const std::vector<rules::Owed>& owed,
                                                    const play::Adjustments& adjustments = {}) {
    play::Proposal proposal;
    const auto work = [&](const Progress& progress) {
        proposal = play::propose_moves(game, owed, adjustments, progress);
    };
    return run_with_progress(parent, MainWindow::tr("Working Out the Moves"), work, a_moment) ? std::optional(proposal)
                                                                                              : std::nullopt;
}

class MoveList {
    Q_DECLARE_TR_FUNCTIONS(MoveList)

public:
    MoveList(MainWindow& window, const std::vector<rules::Owed>& owed, play::Proposal proposal)
        : editor_(window.editor()), owed_(owed),
          title_(owed.front().kind == rules::Owed::Kind::Move ? tr("Compulsory Moves") : tr("Carry Out Orders")),
          dialog_(window, "moves_dialog", title_, tr("&Move")), proposal_(std::move(proposal)) {
        constexpr int most_unscrolled = 7;
        auto* grid = new QGridLayout;
        grid->setVerticalSpacing(3);
        grid->setColumnStretch(0, 1);
        for (const play::ProposedMove& proposed : proposal_.moves) {
            add_row(*grid, proposed);
        }
        grid->setRowStretch(grid->rowCount(), 1);
        QScrollArea* area = scrolling(grid);
        const int rows = std::min(grid->rowCount() - 1, most_unscrolled);
        area->setMinimumHeight(std::max(2, rows) * (5 * dialog_.fontMetrics().lineSpacing() / 2 + 4));
        dialog_.form().addRow(area);
        dialog_.add_button("skip", tr("S&kip These"), [this] {
            skipping_ = true;
            dialog_.accept();
        });
        const auto unknown = std::ranges::find_if(
            proposal_.moves, [](const play::ProposedMove& each) { return each.has_distance && !each.distance; });
        if (unknown != proposal_.moves.end()) {
            rows_.at(unknown - proposal_.moves.begin()).distance->setFocus();
        }
    }

    bool run() {
        editor_.select(proposal_.moves.size() == 1 && proposal_.moves.front().pieces.size() == 1
                           ? proposal_.moves.front().pieces
                           : Ids());
        return dialog_.run(title_, [this] { return propose(); }) || dialog_.outdated();
    }

private:
    struct Row {
        QLabel* text = nullptr;
        NumberEdit* distance = nullptr;
        NumberEdit* veer = nullptr;
    };

    void add_row(QGridLayout& grid, const play::ProposedMove& proposed) {
        const int line = static_cast<int>(rows_.size());
        const QString id = qs(proposed.pieces.front());
        const Row& row = rows_.emplace_back(plain_label(), distance_field(editor_), new NumberEdit);
        row.text->setObjectName("move-" + id);
        row.distance->setObjectName("distance-" + id);
        row.distance->setAccessibleName(tr("Distance"));
        row.distance->setFixedWidth(80);
        row.veer->setObjectName("veer-" + id);
        row.veer->setAccessibleName(tr("Degrees to veer"));
        row.veer->setToolTip(tr("Degrees to veer to the right or, with a minus, to the left"));
        row.veer->set_range(-180, 180);
        row.veer->set_optional(tr("veer 0°"));
        row.veer->setFixedWidth(64);
        grid.addWidget(row.text, line, 0);
        grid.addWidget(row.distance, line, 1, Qt::AlignTop);
        grid.addWidget(row.veer, line, 2, Qt::AlignTop);
        if (!proposed.has_distance) {
            row.distance->hide();
        }
        if (!proposed.has_distance || !proposed.is_compulsory) {
            row.veer->hide();
        }
    }

    [[nodiscard]] QString text_of(const play::ProposedMove& proposed) const {
        const Battle& battle = dialog_.game().battle;
        const Unit& first = *battle.unit(proposed.pieces.front());
        const QString who = proposed.pieces.size() == 1 ? isolated_name(first.label())
                                                        : tr("Brigade of %1 (%2)")
                                                              .arg(isolated_name(battle.label_of(first.brigade)))
                                                              .arg(proposed.pieces.size());
        const QString task = tr("%1 – %2").arg(who, title_of(proposed.task.display(editor_.unit())));
        return proposed.note.empty() ? task : task + '\n' + title_of(proposed.note.display(editor_.unit()));
    }

    ActionDialog::Proposal propose() {
        if (skipping_) {
            return play::skipping(dialog_.game().battle, owed_);
        }
        play::Adjustments adjustments;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            if (QString problem = rows_[i].distance->problem() + rows_[i].veer->problem(); !problem.isEmpty()) {
                return problem;
            }
            adjustments[proposal_.moves[i].pieces.front()] = {rows_[i].distance->value(),
                                                              rows_[i].veer->value().value_or(0)};
        }
        auto proposal = propose_with_progress(dialog_, dialog_.game(), owed_, adjustments);
        if (!proposal) {
            return tr("Cancelled. Change a distance to try again.");
        }
        proposal_ = std::move(*proposal);
        Blanks blanks;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            rows_[i].text->setText(text_of(proposal_.moves[i]));
            show_distance(*rows_[i].distance, editor_, proposal_.moves[i]);
            std::ranges::copy(proposal_.moves[i].blanks, std::back_inserter(blanks));
        }
        dialog_.offer_blanks(blanks);
        if (proposal_.actions.empty()) {
            return tr("Type how far they go, or set the values from your rulebook.");
        }
        return proposal_.actions;
    }

    Editor& editor_;
    const std::vector<rules::Owed>& owed_;
    QString title_;
    ActionDialog dialog_;
    play::Proposal proposal_;
    std::vector<Row> rows_;
    bool skipping_ = false;
};

/// The order to charge, if this is a time for giving it.
const Order* charge_order(const play::Position& position, std::size_t unit) {
    const bool ordering =
        play::takes_orders(position.game()) || std::ranges::count(play::units_to_order(position), unit) > 0;
    return ordering && position.battle().stage ? play::order_to_charge(position.ruleset()) : nullptr;
}

} // namespace

bool ask_moves(MainWindow& window, const std::vector<rules::Owed>& owed) {
    const Game game = window.editor().game(); // A copy, as a phone may change the battle meanwhile.
    auto proposal = propose_with_progress(window, game, owed);
    return proposal && MoveList(window, owed, std::move(*proposal)).run();
}

bool ask_charge(MainWindow& window) {
    Editor& editor = window.editor();
    const play::Position position = editor.position();
    const Subject subject{Holder::Unit, *editor.selected_unit()};
    const QString title = MainWindow::tr("Charge with %1").arg(isolated_name(editor.battle().name_of(subject)));
    const auto outlook = editor.outlook();
    ActionDialog dialog(window, "charge_dialog", title, MainWindow::tr("&Charge"));
    const Game& game = dialog.game();
    const Unit& unit = *game.battle.units[subject.index];
    const Order* order = charge_order(position, subject.index);

    auto* target = dialog.add("target", MainWindow::tr("Target"), new TargetBox(game.battle, editor.unit()));
    if (order) {
        target->offer(play::order_choice(position, subject.index, *order).choices, {});
    } else {
        std::vector<planning::Foe> foes = outlook ? outlook->foes : std::vector<planning::Foe>();
        std::ranges::stable_partition(foes, [](const planning::Foe& foe) { return foe.arc == rules::Arc::Front; });
        target->offer(play::pieces_around(position, subject, TestTarget::Enemy), foes.empty() ? "" : foes.front().id);
    }
    NumberEdit* distance = order ? nullptr : dialog.add("distance", MainWindow::tr("Distance"), distance_field(editor));
    QLabel* note = dialog.add("forecast", {}, plain_label());

    const bool done = dialog.run(title, [&]() -> ActionDialog::Proposal {
        const std::string enemy = chosen(*target);
        if (!game.battle.unit(enemy)) {
            return MainWindow::tr("Choose an enemy unit.");
        }
        if (order) {
            note->setText(title_of(play::charge_forecast(game, unit.id, enemy).display(editor.unit())));
            return Actions{{act::GiveOrder{{unit.id}, {order->id, enemy}}}};
        }
        if (!distance->problem().isEmpty()) {
            return distance->problem();
        }
        const play::Proposal proposal = play::propose_charge(game, unit.id, enemy, distance->value());
        const play::ProposedMove& proposed = proposal.moves.front();
        note->setText(title_of(proposed.note.display(editor.unit())));
        show_distance(*distance, editor, proposed);
        dialog.offer_blanks(proposed.blanks);
        if (proposal.actions.empty()) {
            return editor.text(proposed.note);
        }
        return proposal.actions;
    });
    return dialog.outdated() ? ask_charge(window) : done;
}

} // namespace sandtable::gui
