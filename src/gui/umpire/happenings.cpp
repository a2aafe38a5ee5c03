#include "sandtable/model/limits.hpp"
#include "sandtable/rules/sighting.hpp"
#include "sandtable/rules/umpiring.hpp"
#include "test_fields.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QSpinBox>
#include <QToolBar>

// Telling the program what happened to a piece: events, compulsory moves, tests, losses and reforming.
namespace sandtable::gui {
namespace {

/// A box to tick for each circumstance, ticked already where the table shows it.
class CircumstanceBoxes : public QWidget {
public:
    CircumstanceBoxes(const Ruleset& ruleset, const Ids& shown) {
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        for (const std::string& id : ruleset.circumstance_ids()) {
            const QString name = plain_caption(title_of(ruleset.circumstance_name(id)));
            auto* box = new QCheckBox(has(shown, id) ? Umpire::tr("%1 (on the table)").arg(name) : name);
            box->setObjectName("with-" + qs(id));
            box->setChecked(has(shown, id));
            column->addWidget(box);
            boxes_.emplace_back(id, box);
        }
    }
    /// Shows only these, and answers those of them that are ticked.
    Ids offer(const Ids& ids) {
        Ids ticked;
        for (const auto& [id, box] : boxes_) {
            box->setVisible(has(ids, id));
            if (has(ids, id) && box->isChecked()) {
                ticked.push_back(id);
            }
        }
        return ticked;
    }

private:
    std::vector<std::pair<std::string, QCheckBox*>> boxes_;
};

/// How far and which way a compulsory move goes.
class CompulsoryFields : public QWidget {
public:
    explicit CompulsoryFields(LengthUnit unit) : distance_(new NumberEdit(unit)), way_(new QComboBox) {
        setFocusProxy(distance_);
        distance_->setObjectName("distance");
        distance_->set_range(0, limits::table_side);
        way_->addItems({Umpire::tr("Straight back"), Umpire::tr("To its left"), Umpire::tr("Straight ahead"),
                        Umpire::tr("To its right")});
        auto* form = new QFormLayout(this);
        form->setContentsMargins({});
        form->addRow(Umpire::tr("&Distance"), distance_);
        form->addRow(Umpire::tr("&Way"), way_);
    }
    [[nodiscard]] ActionDialog::Wish wish(const std::string& id, double facing, const std::string& because) const {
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

QString missing_total() {
    return Umpire::tr("Type the test's total, or roll the dice.");
}

void ask_what_happened(MainWindow& window) {
    Editor& editor = window.editor();
    const std::size_t index = *editor.selected_unit();
    const Unit unit = *editor.battle().units[index];
    const std::optional<Pose> at = editor.report().units[index].at;
    ActionDialog dialog(window, "what_happened", Umpire::tr("What happened to %1?").arg(qs(unit.label())),
                        Umpire::tr("&Apply"));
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
        add_row(Umpire::tr("They %1").arg(qs(event.name)), qs(event.id));
    }
    const std::size_t moves = at ? ruleset.compulsory_moves.size() : 0;
    for (const CompulsoryMove& move : std::span(ruleset.compulsory_moves).first(moves)) {
        add_row(Umpire::tr("Compulsory move: %1").arg(qs(move.name)), "move:" + qs(move.id));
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
    const bool done = dialog.run(Umpire::tr("What Happened to %1").arg(qs(unit.label())), [&]() -> ActionDialog::Wish {
        const auto row = static_cast<std::size_t>(std::max(0, list->currentRow()));
        const Event* event = row < ruleset.events.size() ? &ruleset.events[row] : nullptr;
        moved = !event && row < ruleset.events.size() + moves;
        const Ids with = boxes->offer(event ? event->circumstances : Ids{});
        rule->setText(event ? with_rule({}, event->citation).trimmed()
                            : Umpire::tr("This moves them too; the event alone leaves them where they are."));
        rule->setVisible(event || moved);
        compulsory->setVisible(moved);
        if (test) {
            test->setVisible(!event && !moved);
        }
        if (event) {
            return Actions{{act::RaiseEvent{unit.id, event->id, with}}};
        }
        if (moved) {
            return compulsory->wish(unit.id, at->facing, ruleset.compulsory_moves[row - ruleset.events.size()].id);
        }
        if (!test || !test->total()) {
            return test ? missing_total() : Umpire::tr("These rules have no events.");
        }
        return test->with_level({act::Test{unit.id, {test->total(), test->faces()}}});
    });
    if (done && moved && editor.battle().turn > 0) {
        window.show_notice("compulsory", Umpire::tr("When the compulsory moves are done, end movement again."),
                           {{Umpire::tr("End Movement"), [&window] { window.command("end-movement").trigger(); }}});
    }
}

void ask_reform(MainWindow& window) {
    Editor& editor = window.editor();
    const std::size_t index = *editor.selected_unit();
    const Unit unit = *editor.battle().units[index];
    const auto objection = rules::why_not_reform(editor.ruleset(), editor.battle(), editor.report(), index);
    const QString title = Umpire::tr("Reform %1").arg(qs(unit.label()));
    if (!editor.ruleset().reform) {
        show_problem(&window, title, editor.text(objection->message));
        return;
    }
    ActionDialog dialog(window, "reform_dialog", title,
                        objection ? Umpire::tr("Re&form Anyway…") : Umpire::tr("Re&form"));
    const Ruleset& ruleset = *dialog.game().ruleset;
    const ReformRules& reform = *ruleset.reform;
    if (!objection) {
        dialog.add("rule", {}, plain_label(with_rule({}, reform.citation).trimmed()));
    }
    auto* boxes = dialog.add(
        "circumstances", {},
        new CircumstanceBoxes(ruleset, rules::circumstances_shown(ruleset, editor.battle(), editor.report(), index)));
    TestFields* test = reform.pass ? dialog.add("test", {}, new TestFields(ruleset, unit, reform.pass)) : nullptr;
    if (test) {
        test->setFocus();
    }
    dialog.run(title, [&]() -> ActionDialog::Wish {
        const Ids with = boxes->offer(reform.circumstances);
        if (!test) {
            return Actions{{act::Reform{.id = unit.id, .with = with}}};
        }
        if (!test->total()) {
            return objection ? with_rule("✗ " + editor.text(objection->message), objection->citation) : missing_total();
        }
        return test->with_level({act::Reform{unit.id, {test->total(), test->faces()}, with}});
    });
}

void ask_losses(MainWindow& window) {
    Editor& editor = window.editor();
    if (editor.selection().size() != 1) {
        window.say(Umpire::tr("Select one unit or character."));
        return;
    }
    const std::string id = editor.selection().front();
    const QString title = Umpire::tr("Losses of %1").arg(editor.name_of({id}));
    const std::optional<std::size_t> index = editor.selected_unit();
    ActionDialog dialog(window, "losses_dialog", title, index ? Umpire::tr("&Remove") : Umpire::tr("&Kill"));
    if (!index) {
        dialog.run(title, [&] { return Actions{{act::Lose{id}}}; });
        return;
    }
    const Unit& unit = *dialog.game().battle.units[*index];
    const UnitReport entry = editor.report().units[*index];
    const int left = entry.measurements.count;
    const int crew = static_cast<int>(std::ranges::count(entry.stands, Role::Crew, &Stand::role));
    auto* count = dialog.add("count", Umpire::tr("Lost"), new QSpinBox);
    auto* from = dialog.add("from", Umpire::tr("From"), new QComboBox);
    from->addItems({Umpire::tr("The rear"), Umpire::tr("The left end"), Umpire::tr("The right end")});
    if (crew > 0) {
        from->addItem(Umpire::tr("The crews"));
    }
    count->setMinimum(1);
    auto* strength = dialog.add("strength", Umpire::tr("Strength"), plain_label());
    dialog.add("chosen", {}, plain_label(Umpire::tr("To remove one chosen stand, use Loose Stands and press Delete.")));
    dialog.run(title, [&] {
        const bool of_crew = from->currentIndex() == 3;
        count->setMaximum(of_crew ? crew : left);
        strength->setText(Umpire::tr("%1 now and %2 after this, of %3 at the start")
                              .arg(left)
                              .arg(left - (of_crew ? 0 : count->value()))
                              .arg(left + unit.losses));
        return Actions{
            {act::Lose{id, count->value(), static_cast<act::LossFrom>(of_crew ? 0 : from->currentIndex()), of_crew}}};
    });
}

void ask_acceptance(MainWindow& window) {
    Editor& editor = window.editor();
    const std::vector<Finding> findings = editor.report().findings;
    ActionDialog dialog(window, "accept_dialog", Umpire::tr("Accept a Finding"), Umpire::tr("&Apply"));
    auto* list = dialog.add("accept_findings", {}, new QListWidget);
    list->setWordWrap(true);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const Finding& finding : findings) {
        const QString text = editor.text(finding.message);
        list->addItem(finding.accepted ? Umpire::tr("Take back the acceptance of: %1").arg(text) : text);
    }
    const auto* panel = window.findChild<QListWidget*>("findings");
    list->setCurrentRow(panel && panel->currentRow() < list->count() ? std::max(0, panel->currentRow()) : 0);
    auto* note = dialog.add("note", Umpire::tr("Note"), new QLineEdit);
    note->setPlaceholderText(Umpire::tr("The umpire's reason, for the log"));
    note->setFocus();
    dialog.run(Umpire::tr("Accept a Finding"), [&]() -> ActionDialog::Wish {
        if (list->currentRow() < 0) {
            return Umpire::tr("Nothing is wrong.");
        }
        const Finding& finding = findings[list->currentRow()];
        return Actions{{act::Accept{finding.key(), !finding.accepted}, false, note->text().toStdString()}};
    });
}

} // namespace

void install_happenings(MainWindow& window, QToolBar& bar) {
    QMenu& menu = window.menu(Menu::Umpire);
    const QList<QAction*> commands{window.add_command(menu, "what-happened", Umpire::tr("&What Happened?…"), Qt::Key_H,
                                                      Needs::OneUnit, [&window] { ask_what_happened(window); }),
                                   window.add_command(menu, "losses", Umpire::tr("&Losses…"), Qt::Key_K,
                                                      Needs::Selection, [&window] { ask_losses(window); }),
                                   window.add_command(menu, "reform", Umpire::tr("&Reform…"), Qt::SHIFT | Qt::Key_R,
                                                      Needs::OneUnit, [&window] { ask_reform(window); })};
    bar.addSeparator();
    bar.addActions(commands);
    window.context_menu().addSeparator();
    window.context_menu().addActions(commands);
    QAction* accept = window.add_command(menu, "accept-finding", Umpire::tr("Accept a &Finding…"), {}, Needs::Battle,
                                         [&window] { ask_acceptance(window); });
    if (auto* panel = window.findChild<QListWidget*>("findings")) {
        panel->addAction(accept);
        panel->setContextMenuPolicy(Qt::ActionsContextMenu);
    }
}

} // namespace sandtable::gui
