#include "gui/dialogs/play/test_fields.hpp"

#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/model/limits.hpp"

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
QString odds_text(double ways, double outcomes) {
    const double percent = 100 * ways / outcomes;
    const QString share = ways > 0 && percent < 0.1           ? TestFields::tr("under 0.1%")
                          : ways < outcomes && percent > 99.9 ? TestFields::tr("over 99.9%")
                                                              : qs(format_number(percent, 1)) + '%';
    return outcomes > 1e6
               ? share
               : TestFields::tr("%1 (%2 in %3)").arg(share, qs(format_number(ways)), qs(format_number(outcomes)));
}

} // namespace

TestFields::TestFields(const Ruleset& ruleset, const Unit& unit, std::optional<int> pass)
    : QGroupBox(plain_caption(title_of(ruleset.test->name))), rules_(*ruleset.test), unit_(unit), pass_(pass),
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
    add_pair(rules_.level_name.empty() ? tr("Level") : title_of(rules_.level_name), level_,
             new QLabel(tr("Other modifiers")), other_);
    for (const TestModifier& modifier : rules_.modifiers) {
        modifiers_.push_back(
            new QCheckBox(plain_caption(title_of(modifier.name)) + QString::asprintf(" (%+d)", modifier.value)));
        form->addRow(QString(), modifiers_.back());
    }
    const QString key = "dice/" + qs(ruleset.id);
    dice_->setObjectName("dice");
    dice_->setPlaceholderText(tr("such as 2d6"));
    dice_->setText(rules_.dice.empty() ? QSettings().value(key).toString() : qs(rules_.dice));
    connect(dice_, &QLineEdit::textEdited, this, [key](const QString& text) { QSettings().setValue(key, text); });
    faces_->setObjectName("faces");
    faces_->setPlaceholderText(tr("or type them"));
    roll_->setObjectName("roll");
    roll_->setAutoDefault(false);
    connect(roll_, &QPushButton::clicked, this, &TestFields::roll);
    add_pair(tr("Dice"), dice_, roll_, faces_);
    odds_->setObjectName("odds");
    odds_->setMinimumHeight((pass ? 1 : 3) * fontMetrics().lineSpacing());
    odds_->setAlignment(Qt::AlignTop);
    form->addRow(tr("Odds"), odds_);
    follow_fields(*this, [this] { add_up(); });

    // The total may be typed outright, so it is not among the fields that it is added up from.
    total_->setObjectName("total");
    form->addRow(tr("&Total"), total_);
    setFocusProxy(total_);
    add_up();
}

int TestFields::before_dice() const {
    int sum = level_->value() + other_->value();
    for (std::size_t i = 0; i < modifiers_.size(); ++i) {
        sum += modifiers_[i]->isChecked() ? rules_.modifiers[i].value : 0;
    }
    return sum;
}

std::optional<expr::Dice> TestFields::dice() const {
    return expr::Dice::parse(dice_->text().toStdString());
}

QString TestFields::odds() const {
    const std::optional<expr::Dice> thrown = dice();
    if (!thrown) {
        return dice_->text().isEmpty() ? tr("Give the dice once to roll them and see the odds.")
                                       : tr("Write dice as 2d6, 1d6-1d6 or d10+2.");
    }
    if (!faces_->text().trimmed().isEmpty() && !thrown->read_faces(faces_->text().toStdString())) {
        return tr("Type what each die shows, with spaces between.");
    }
    const auto ways = [&](int least) { return thrown->ways_to_reach(least - before_dice()); };
    if (pass_) {
        return tr("%1 or more: %2").arg(*pass_).arg(odds_text(ways(*pass_), thrown->outcomes()));
    }
    std::vector<TestResult> results = rules_.results;
    std::ranges::sort(results, std::greater(), &TestResult::at_least);
    QStringList parts;
    double better = 0;
    for (const TestResult& result : results) {
        const double reached = result.at_least ? ways(*result.at_least) : thrown->outcomes();
        if (reached > better) {
            parts << qs(result.name) + ' ' + odds_text(reached - better, thrown->outcomes());
        }
        better = reached;
    }
    return parts.join(", ");
}

void TestFields::add_up() {
    const std::optional<expr::Dice> thrown = dice();
    roll_->setEnabled(thrown.has_value());
    faces_->setEnabled(thrown.has_value());
    odds_->setText(odds());
    total_->setPlaceholderText(tr("%1 before the dice").arg(before_dice()));
    if (const auto shown = thrown ? thrown->read_faces(faces_->text().toStdString()) : std::nullopt) {
        total_->setText(QString::number(before_dice() + thrown->total(*shown)));
    } else if (!total_->isModified()) {
        total_->clear();
    }
}

void TestFields::roll() {
    QStringList shown;
    for (const int face : dice()->roll([](int sides) { return QRandomGenerator::global()->bounded(sides) + 1; })) {
        shown << QString::number(face);
    }
    faces_->setText(shown.join(' '));
}

std::optional<int> TestFields::total() const {
    bool read = false;
    const int total = total_->text().trimmed().toInt(&read);
    return read && total >= -limits::whole_number && total <= limits::whole_number ? std::optional(total)
                                                                                   : std::nullopt;
}

std::vector<int> TestFields::faces() const {
    const std::optional<expr::Dice> thrown = dice();
    const auto shown = thrown ? thrown->read_faces(faces_->text().toStdString()) : std::nullopt;
    return shown && total() == before_dice() + thrown->total(*shown) ? *shown : std::vector<int>();
}

Actions TestFields::with_level(Action test) const {
    if (level_->value() == unit_.resolve.value_or(0)) {
        return {std::move(test)};
    }
    Unit unit = unit_;
    unit.resolve = level_->value();
    return {{act::Put{.units = {unit}}}, std::move(test)};
}

} // namespace sandtable::gui
