#include "gui/dialogs/play/test_fields.hpp"

#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/rules/dice_tests.hpp"

#include <QCheckBox>
#include <QFormLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QRandomGenerator>
#include <QSettings>
#include <QSpinBox>
#include <Qt>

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

TestFields::TestFields(const Game& game, const Report& report, Subject subject, const Test& test,
                       std::optional<int> pass)
    : QGroupBox(plain_caption(title_of(test.name))), game_(game), report_(report), subject_(subject), test_(test),
      pass_(pass), level_(new QSpinBox(this)), other_(new QSpinBox), dice_(new QLineEdit), faces_(new QLineEdit),
      roll_(new QPushButton(tr("&Roll"))), total_(new QLineEdit), odds_(plain_label()) {
    const Ruleset& ruleset = *game.ruleset;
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
    form->addRow(tr("&Total"), total_);
    setFocusProxy(total_);
}

void TestFields::add_modifiers(QFormLayout& form) {
    constexpr std::size_t most_unscrolled = 6;
    QVBoxLayout* column = test_.modifiers.size() > most_unscrolled ? new QVBoxLayout : nullptr;
    for (const TestModifier& modifier : test_.modifiers) {
        auto* box = new QCheckBox(plain_caption(title_of(modifier.name)));
        box->setObjectName("modifier-" + qs(modifier.id));
        modifiers_.push_back({box});
        if (column) {
            column->addWidget(box);
        } else {
            form.addRow(QString(), box);
        }
    }
    if (column) {
        QScrollArea* area = scrolling(column);
        area->setFixedHeight(10 * fontMetrics().lineSpacing());
        form.addRow(QString(), area);
    }
}

act::Roll TestFields::entered() {
    act::Roll roll{.thrown = dice_->text().toStdString(), .bonus = other_->value()};
    if (own_level_ && level_->value() != *own_level_) {
        roll.level = level_->value();
    }
    for (std::size_t i = 0; i < modifiers_.size(); ++i) {
        ModifierBox& each = modifiers_[i];
        if (std::exchange(each.was_ticked, each.box->isChecked()) != each.box->isChecked()) {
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
        if (line.applies || line.modifier->value.constant()) {
            text = (line.shown ? tr("%1 (%2, on the table)") : tr("%1 (%2)"))
                       .arg(text, QString::asprintf("%+d", line.value));
        }
        const QSignalBlocker quiet(each.box);
        each.box->setText(text);
        each.box->setChecked(line.applies);
        each.was_ticked = line.applies;
    }
}

QString TestFields::odds() const {
    if (!sheet_.problem.empty()) {
        return qs(sheet_.problem.display(game_.ruleset->unit));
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
    const bool can_throw = sheet_.dice && sheet_.problem.empty();
    roll_->setEnabled(can_throw);
    faces_->setEnabled(can_throw);
    odds_->setText(odds());
    total_->setPlaceholderText(test_.score ? tr("the dice that count") : tr("%1 before the dice").arg(sheet_.added));
    // A total that was typed outright stays until the sum changes.
    if (std::exchange(shown_sum_, sheet_.total) != sheet_.total && (sheet_.total || !total_->isModified())) {
        const QSignalBlocker quiet(total_);
        total_->setText(sheet_.total ? QString::number(*sheet_.total) : QString());
    }
}

void TestFields::throw_dice() {
    QStringList shown;
    for (const int face : sheet_.dice->roll([](int sides) { return QRandomGenerator::global()->bounded(sides) + 1; })) {
        shown << QString::number(face);
    }
    faces_->clear();
    faces_->setText(shown.join(' '));
}

std::optional<act::Roll> TestFields::add_up(const std::string& target, const Ids& with) {
    act::Test action{game_.battle.id_of(subject_), entered(), test_.id, target};
    const act::Roll& roll = action.roll;
    sheet_ = rules::test_sheet(*game_.ruleset, game_.battle, report_, action, with);
    // Only the sheet says how many dice there are to read.
    if (const auto faces = sheet_.dice ? sheet_.dice->read_faces(faces_->text().toStdString()) : std::nullopt) {
        action.roll.dice = *faces;
        sheet_ = rules::test_sheet(*game_.ruleset, game_.battle, report_, action, with);
    }
    if (!roll.level) {
        const QSignalBlocker quiet(level_);
        own_level_ = sheet_.level;
        level_->setRange(std::min(level_->minimum(), sheet_.level), std::max(level_->maximum(), sheet_.level));
        level_->setValue(sheet_.level);
    }
    show_modifiers();
    show_sum();

    bool read = false;
    const int total = total_->text().trimmed().toInt(&read);
    if (!read || total < -limits::whole_number || total > limits::whole_number) {
        return std::nullopt;
    }
    return sheet_.total == total ? roll : act::Roll{.result = total, .level = roll.level};
}

} // namespace sandtable::gui
