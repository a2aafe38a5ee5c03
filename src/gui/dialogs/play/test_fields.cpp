#include "gui/dialogs/play/test_fields.hpp"

#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/rules/dice_tests.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>
#include <QVBoxLayout>

namespace sandtable::gui {
namespace {

/// "58.3% (21 in 36)". A chance is never rounded to a certainty.
QString odds_text(const rules::Chance& chance) {
    const auto [ways, outcomes] = chance;
    const double percent = 100 * ways / outcomes;
    QString share = qs(format_number(percent, 1)) + '%';
    if (ways > 0 && percent < 0.1) {
        share = TestFields::tr("under 0.1%");
    } else if (ways < outcomes && percent > 99.9) {
        share = TestFields::tr("over 99.9%");
    }
    return outcomes > 1e6
               ? share
               : TestFields::tr("%1 (%2 in %3)").arg(share, qs(format_number(ways)), qs(format_number(outcomes)));
}

/// For a test that has no results: the odds of each total or, if there are many, their range.
QString totals_odds(const rules::TestSheet& sheet) {
    constexpr std::size_t most_listed = 7;
    QStringList parts;
    double sum = 0;
    for (const auto& [total, ways] : sheet.totals) {
        sum += total * ways;
        if (ways > 0) {
            //: A total, and its chance.
            parts << TestFields::tr("%1: %2").arg(QString::number(total), odds_text({ways, sheet.dice->outcomes()}));
        }
    }
    return sheet.totals.size() <= most_listed ? parts.join(", ")
                                              : TestFields::tr("From %1 to %2, and %3 on average")
                                                    .arg(sheet.totals.front().first)
                                                    .arg(sheet.totals.back().first)
                                                    .arg(qs(format_number(sum / sheet.dice->outcomes(), 1)));
}

} // namespace

TestFields::TestFields(const Ruleset& ruleset, std::string id, const Test& test, play::Seed seed,
                       std::optional<int> pass)
    : QGroupBox(plain_caption(title_of(test.name))), ruleset_(ruleset), id_(std::move(id)), test_(test), pass_(pass),
      seed_(seed), level_(new QSpinBox(this)), other_(new QSpinBox), result_(new QComboBox(this)),
      figures_(plain_label({}, this)), dice_(new QLineEdit), faces_(new QLineEdit), roll_(new QPushButton(tr("&Roll"))),
      total_(new QLineEdit), odds_(plain_label()) {
    auto* form = new QFormLayout(this);
    const auto add_pair = [&](const QString& label, QWidget* first, QWidget* between, QWidget* second) {
        auto* row = new QHBoxLayout;
        row->addWidget(first, 1);
        row->addWidget(between);
        row->addWidget(second, 1);
        QLabel* caption = plain_label(label);
        caption->setWordWrap(false);
        form->addRow(caption, row);
    };
    figures_->setObjectName("figures");
    figures_->setVisible(!test.shows.empty());
    if (!test.shows.empty()) {
        form->addRow(figures_);
    }
    level_->setObjectName("level");
    other_->setObjectName("other");
    other_->setRange(-99, 99);
    if (const Attribute* level = ruleset.attributes.find(test.level)) {
        level_->setRange(static_cast<int>(std::max(level->least, -999.0)),
                         static_cast<int>(std::min(level->most, 999.0)));
        add_pair(title_of(level->name), level_, new QLabel(tr("Other modifiers")), other_);
    } else {
        level_->hide();
        form->addRow(tr("Other modifiers"), other_);
    }
    add_modifiers(*form);

    const QString key = "dice/" + qs(test.id == ruleset.usual_test ? ruleset.id : ruleset.id + ' ' + test.id);
    dice_->setObjectName("dice");
    dice_->setPlaceholderText(tr("such as 2d6"));
    dice_->setText(test.dice.empty() ? QSettings().value(key).toString() : qs(test.dice));
    connect(dice_, &QLineEdit::textEdited, this, [key](const QString& text) { QSettings().setValue(key, text); });
    faces_->setObjectName("faces");
    faces_->setPlaceholderText(tr("or type them"));
    roll_->setObjectName("roll");
    roll_->setAutoDefault(false);
    connect(roll_, &QPushButton::clicked, this, &TestFields::throw_dice);
    add_pair(tr("Dice"), dice_, roll_, faces_);

    odds_->setObjectName("odds");
    odds_->setMinimumHeight((pass ? 1 : 3) * fontMetrics().lineSpacing());
    odds_->setAlignment(Qt::AlignTop);
    form->addRow(tr("Odds"), odds_);
    total_->setObjectName("total");
    form->addRow(test.counts.empty() ? tr("&Total") : plain_caption(title_of(test.counts)), total_);
    add_results(*form);
    setFocusProxy(total_);
}

void TestFields::add_results(QFormLayout& form) {
    result_->setObjectName("result");
    result_->addItem(tr("As the total says"), QString());
    for (const TestResult& result : test_.results) {
        result_->addItem(title_of(result.name), qs(result.id));
    }
    if (test_.results.empty() || pass_) {
        result_->hide();
        return;
    }
    form.addRow(tr("Res&ult"), result_);
    for (const QLineEdit* thrown : {faces_, total_}) {
        connect(thrown, &QLineEdit::textEdited, result_, [this] { result_->setCurrentIndex(0); });
    }
}

QString TestFields::prompt() const {
    if (!test_.counts.empty() && !can_throw()) {
        return tr("Type the number of %1, and not your dice; or set the values from your rulebook.")
            .arg(qs(test_.counts));
    }
    if (!sheet_.problem.empty()) {
        return test_.results.empty() || pass_ ? tr("Set the values from your rulebook, or type the outcome.")
                                              : tr("Set the values from your rulebook, or choose the result.");
    }
    return tr("Type the test's total, or roll the dice.");
}

bool TestFields::is_untouched() const {
    return faces_->text().trimmed().isEmpty() && total_->text().trimmed().isEmpty();
}

void TestFields::choose_result(const std::string& id) {
    choose(*result_, id);
}

void TestFields::focus_entry() {
    QLineEdit* entry = can_throw() && sheet_.needs_dice && !sheet_.score ? faces_ : total_;
    entry->setFocus();
    entry->selectAll();
}

void TestFields::show_figures() {
    QStringList parts;
    for (const auto& [figure, value] : sheet_.figures) {
        const std::string number = !value              ? tr("not known").toStdString()
                                   : figure->is_length ? format_length(*value, ruleset_.unit)
                                                       : format_number(*value, 2);
        parts << tr("%1: %2").arg(title_of(figure->name), qs(number));
    }
    figures_->setText(parts.join("; "));
}

void TestFields::add_modifiers(QFormLayout& form) {
    constexpr std::size_t most_unscrolled = 6;
    QVBoxLayout* column = test_.modifiers.size() > most_unscrolled ? new QVBoxLayout : nullptr;
    modifier_column_ = column;
    for (const TestModifier& modifier : test_.modifiers) {
        auto* box = new QCheckBox(plain_caption(title_of(modifier.name)));
        box->setObjectName("modifier-" + qs(modifier.id));
        box->setToolTip(plain_tip(with_rule({}, modifier.citation)));
        modifiers_.push_back({box});
        if (column) {
            column->addWidget(box);
        } else {
            form.addRow(box);
        }
    }
    if (column) {
        QScrollArea* area = scrolling(column);
        column->setSpacing(2);
        area->setFixedHeight(12 * fontMetrics().lineSpacing());
        form.addRow(area);
    }
}

act::Roll TestFields::entered() {
    act::Roll roll{.thrown = dice_->text().toStdString(), .bonus = other_->value()};
    if (own_level_ && level_->value() != *own_level_) {
        roll.level = level_->value();
    }
    for (std::size_t i = 0; i < modifiers_.size(); ++i) {
        ModifierBox& each = modifiers_[i];
        if (each.was_ticked != each.box->isChecked()) {
            each.was_ticked = each.box->isChecked();
            each.chosen = each.was_ticked;
        }
        if (each.chosen) {
            (*each.chosen ? roll.modifiers : roll.without).push_back(test_.modifiers[i].id);
        }
    }
    return roll;
}

void TestFields::show_modifiers() {
    for (std::size_t i = 0; i < sheet_.modifiers.size(); ++i) {
        const rules::ModifierLine& line = sheet_.modifiers[i];
        ModifierBox& each = modifiers_[i];
        QString text = plain_caption(title_of(line.modifier->name));
        if (line.applies || line.value) {
            text = (line.shown ? tr("%1 (%2, on the table)") : tr("%1 (%2)"))
                       .arg(text, line.value ? QString::asprintf("%+d", *line.value) : tr("amount not known"));
        }
        if (const Origin origin = line.modifier->citation.origin;
            origin != Origin::House || (line.applies && test_.citation.origin != Origin::House)) {
            text = tr("%1 – %2").arg(text, qs(Citation{origin}.text()));
        }
        const QSignalBlocker quiet(each.box);
        each.box->setText(text);
        each.box->setChecked(line.applies);
        each.was_ticked = line.applies;
    }
    // Those that apply at first go to the top of a long list.
    for (int place = 0; const ModifierBox& each : modifiers_) {
        if (modifier_column_ && each.was_ticked) {
            modifier_column_->removeWidget(each.box);
            modifier_column_->insertWidget(place++, each.box);
        }
    }
    modifier_column_ = nullptr;
}

QString TestFields::odds() const {
    if (!sheet_.problem.empty() && !sheet_.blanks.empty()) {
        return tr("Not known until the values are set.");
    }
    if (!sheet_.problem.empty()) {
        return title_of(sheet_.problem.display(ruleset_.unit));
    }
    if (!sheet_.needs_dice && !sheet_.score) {
        return tr("No dice are needed.");
    }
    if (!sheet_.dice) {
        return dice_->text().isEmpty() ? tr("Give the dice once to roll them and see the odds.")
                                       : tr("Write dice as 2d6, 1d6-1d6 or d10+2.");
    }
    QStringList lines;
    if (sheet_.score) {
        lines << tr("Throw %1, and count each die of %2 or more.")
                     .arg(qs(sheet_.dice->text()), QString::number(*sheet_.score));
    } else if (test_.times.constant() != 1) {
        lines << tr("Throw %1.").arg(qs(sheet_.dice->text()));
    }
    QStringList results;
    for (const auto& [result, chance] : sheet_.chances) {
        results << qs(result->name) + ' ' + odds_text(chance);
    }
    if (!faces_->text().trimmed().isEmpty() && !sheet_.total) {
        lines << tr("Type what each die shows, with spaces between.");
    } else if (pass_) {
        lines << tr("%1 or more: %2").arg(*pass_).arg(odds_text(sheet_.chance_of(*pass_)));
    } else {
        lines << (results.isEmpty() ? totals_odds(sheet_) : results.join(", "));
    }
    return lines.join('\n');
}

void TestFields::show_sum() {
    roll_->setEnabled(can_throw() && sheet_.needs_dice);
    faces_->setEnabled(can_throw() && sheet_.needs_dice);
    odds_->setText(odds());
    if (test_.score) {
        total_->setPlaceholderText(tr("the dice that count"));
    } else if (!test_.counts.empty() && !can_throw()) {
        total_->setPlaceholderText(tr("how many, not the dice"));
    } else {
        total_->setPlaceholderText(
            test_.counts.empty() && sheet_.problem.empty() ? tr("%1 before the dice").arg(sheet_.added) : QString());
    }
    // A total that was typed outright stays until the sum changes.
    const bool sum_changed = shown_sum_ != sheet_.total;
    shown_sum_ = sheet_.total;
    if (sum_changed && (sheet_.total || !total_->isModified())) {
        const QSignalBlocker quiet(total_);
        total_->setText(sheet_.total ? QString::number(*sheet_.total) : QString());
    }
}

void TestFields::throw_dice() {
    QStringList shown;
    for (const int face : rolled_) {
        shown << QString::number(face);
    }
    result_->setCurrentIndex(0);
    faces_->clear();
    faces_->setText(shown.join(' '));
}

std::optional<act::Roll> TestFields::add_up(const Battle& battle, const Report& report, const std::string& target,
                                            const Ids& with) {
    act::Test action{id_, entered(), test_.id, target};
    const act::Roll& roll = action.roll;
    sheet_ = rules::test_sheet(ruleset_, battle, report, action, with);
    rolled_ = can_throw() ? play::throw_for(seed_, battle, action, *sheet_.dice) : std::vector<int>();
    // Only the sheet says how many dice there are to read.
    if (total_->text().trimmed().contains(' ') && sheet_.dice &&
        sheet_.dice->read_faces(total_->text().toStdString())) {
        const QSignalBlocker quiet(faces_); // All the dice were typed where their total belongs.
        faces_->setText(total_->text());
    }
    if (const auto faces = sheet_.dice ? sheet_.dice->read_faces(faces_->text().toStdString()) : std::nullopt) {
        action.roll.dice = *faces;
        sheet_ = rules::test_sheet(ruleset_, battle, report, action, with);
    }
    if (!roll.level) {
        const QSignalBlocker quiet(level_);
        own_level_ = sheet_.level;
        level_->setRange(std::min(level_->minimum(), sheet_.level), std::max(level_->maximum(), sheet_.level));
        level_->setValue(sheet_.level);
    }
    show_modifiers();
    show_figures();
    show_sum();
    if (result_->currentIndex() > 0) {
        return act::Roll{.level = roll.level, .outcome = chosen(*result_)};
    }

    bool read = false;
    const int total = total_->text().trimmed().toInt(&read);
    if (!read || total < -limits::whole_number || total > limits::whole_number) {
        return std::nullopt;
    }
    if (sheet_.total != total) {
        action.roll = {.result = total, .level = roll.level};
        const rules::TestSheet typed = rules::test_sheet(ruleset_, battle, report, action, with);
        if (!typed.problem.empty() && !typed.result && !test_.results.empty() && !pass_) {
            return std::nullopt; // Only the missing values could say what the total means.
        }
        if (const Unit* hit = battle.unit(target); hit && !test_.counts.empty() && total > hit->count) {
            odds_->setText(tr("✗ That is more than the %1 that they have. Did you type your dice?").arg(hit->count));
        }
        sheet_.total = total;
        sheet_.result = typed.result;
    }
    return roll;
}

} // namespace sandtable::gui
