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

} // namespace

TestFields::TestFields(const Ruleset& ruleset, const Unit& unit, std::optional<int> pass)
    : QGroupBox(plain_caption(title_of(ruleset.test->name))), ruleset_(ruleset), unit_(unit), pass_(pass),
      level_(new QSpinBox), other_(new QSpinBox), dice_(new QLineEdit), faces_(new QLineEdit),
      roll_(new QPushButton(tr("&Roll"))), total_(new QLineEdit), odds_(plain_label()) {
    auto* form = new QFormLayout(this);
    const auto add_pair = [&](const QString& label, QWidget* first, QWidget* between, QWidget* second) {
        auto* row = new QHBoxLayout;
        row->addWidget(first, 1);
        row->addWidget(between);
        row->addWidget(second, 1);
        form->addRow(plain_label(label), row);
    };
    level_->setObjectName("level");
    level_->setRange(std::min(0, unit.resolve.value_or(0)), std::max(999, unit.resolve.value_or(0)));
    level_->setValue(unit.resolve.value_or(0));
    other_->setRange(-99, 99);
    add_pair(ruleset.test->level_name.empty() ? tr("Level") : title_of(ruleset.test->level_name), level_,
             new QLabel(tr("Other modifiers")), other_);
    for (const TestModifier& modifier : ruleset.test->modifiers) {
        modifiers_.push_back(
            new QCheckBox(plain_caption(title_of(modifier.name)) + QString::asprintf(" (%+d)", modifier.value)));
        form->addRow(QString(), modifiers_.back());
    }
    const QString key = "dice/" + qs(ruleset.id);
    dice_->setObjectName("dice");
    dice_->setPlaceholderText(tr("such as 2d6"));
    dice_->setText(ruleset.test->dice.empty() ? QSettings().value(key).toString() : qs(ruleset.test->dice));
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
    follow_fields(*this, [this] { show_sum(); });

    // The total may be typed outright, so it is not among the fields that it is added up from.
    total_->setObjectName("total");
    form->addRow(tr("&Total"), total_);
    setFocusProxy(total_);
    show_sum();
}

act::Roll TestFields::entered() const {
    act::Roll roll;
    roll.bonus = other_->value();
    if (level_->value() != unit_.resolve.value_or(0)) {
        roll.level = level_->value();
    }
    for (std::size_t i = 0; i < modifiers_.size(); ++i) {
        if (modifiers_[i]->isChecked()) {
            roll.modifiers.push_back(ruleset_.test->modifiers[i].id);
        }
    }
    roll.thrown = dice_->text().toStdString();
    if (const auto dice = rules::dice_of(ruleset_, roll)) {
        roll.dice = dice->read_faces(faces_->text().toStdString()).value_or(std::vector<int>());
    }
    return roll;
}

QString TestFields::odds(const act::Roll& roll) const {
    if (!rules::dice_of(ruleset_, roll)) {
        return dice_->text().isEmpty() ? tr("Give the dice once to roll them and see the odds.")
                                       : tr("Write dice as 2d6, 1d6-1d6 or d10+2.");
    }
    if (!faces_->text().trimmed().isEmpty() && roll.dice.empty()) {
        return tr("Type what each die shows, with spaces between.");
    }
    if (pass_) {
        return tr("%1 or more: %2").arg(*pass_).arg(odds_text(*rules::chance_of(ruleset_, unit_, roll, *pass_)));
    }
    QStringList parts;
    for (const auto& [result, chance] : rules::result_chances(ruleset_, unit_, roll)) {
        parts << qs(result->name) + ' ' + odds_text(chance);
    }
    return parts.join(", ");
}

void TestFields::show_sum() {
    const act::Roll roll = entered();
    const bool dice_known = rules::dice_of(ruleset_, roll).has_value();
    roll_->setEnabled(dice_known);
    faces_->setEnabled(dice_known);
    odds_->setText(odds(roll));
    total_->setPlaceholderText(tr("%1 before the dice").arg(rules::total_before_dice(ruleset_, unit_, roll)));
    if (const std::optional<int> sum = rules::total_of(ruleset_, unit_, roll)) {
        total_->setText(QString::number(*sum));
    } else if (!total_->isModified()) {
        total_->clear();
    }
}

void TestFields::throw_dice() {
    QStringList shown;
    for (const int face : rules::dice_of(ruleset_, entered())->roll([](int sides) {
             return QRandomGenerator::global()->bounded(sides) + 1;
         })) {
        shown << QString::number(face);
    }
    faces_->setText(shown.join(' '));
}

std::optional<act::Roll> TestFields::roll() const {
    bool read = false;
    const int total = total_->text().trimmed().toInt(&read);
    if (!read || total < -limits::whole_number || total > limits::whole_number) {
        return std::nullopt;
    }
    act::Roll roll = entered();
    if (rules::total_of(ruleset_, unit_, roll) != total) {
        return act::Roll{.result = total, .level = roll.level};
    }
    return roll;
}

} // namespace sandtable::gui
