#include "gui/dialogs/play/blanks_line.hpp"

#include "gui/dialogs/play/blanks_dialog.hpp"
#include "gui/dialogs/play/typed_values.hpp"
#include "gui/dialogs/problem_dialog.hpp"
#include "gui/widgets/card.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/dice_tests.hpp"
#include "sandtable/rules/judge.hpp"

#include <set>
#include <span>

namespace sandtable::gui {
namespace {

Blanks distinct_blanks(const Blanks& blanks) {
    std::set<Ids> seen;
    Blanks distinct;
    std::ranges::copy_if(blanks, std::back_inserter(distinct),
                         [&](const Blank& each) { return seen.insert(each.keys).second; });
    return distinct;
}

/// The battle's rules without their stand-ins; null if they have none.
std::shared_ptr<const Ruleset> rules_left_blank(const Editor& editor) {
    static std::weak_ptr<const Ruleset> made_from;
    static std::shared_ptr<const Ruleset> made;
    if (made_from.lock() != editor.game().ruleset) {
        made_from = editor.game().ruleset;
        try {
            made = rules::has_stand_ins(editor.ruleset()) ? io::without_stand_ins(editor.ruleset()) : nullptr;
        } catch (const io::FileError&) {
            made = nullptr; // The cards then go unmarked, but the window's own sign does not.
        }
    }
    return made;
}

/// The report on the battle under those rules. The editor's own points into its ruleset, and will not serve.
const Report& report_left_blank(const Editor& editor) {
    static rules::Judge judge;
    return judge.check({rules_left_blank(editor), editor.battle()});
}

QPushButton* stand_in_button(Editor& editor, Look look) {
    QPushButton* made = button("use-stand-ins", BlanksLine::tr("Use Stand-ins"), [] {}, look);
    made->setToolTip(BlanksLine::tr("Fill every blank with a value of Sandtable's own, which is not the book's. "
                                    "Your own values stay, and can replace the others one by one."));
    QObject::connect(made, &QPushButton::clicked, made, [made, &editor] { take_stand_ins(*made->window(), editor); });
    return made;
}

/// `lacking` has the blanks, and `needed` is one of its expressions.
Blanks blanks_met(const Ruleset& lacking, const Editor& editor, Subject unit, const expr::Expression& needed) {
    try {
        return rules::reckon(lacking, editor.battle(), report_left_blank(editor), unit, needed).blanks;
    } catch (const expr::Error&) {
        return {}; // The card says why the rule fails.
    }
}

} // namespace

BlanksLine::BlanksLine(Editor& editor)
    : editor_(editor), text_(label({}, Look::Quiet)), set_(button("set-blanks", {}, [] {})),
      take_(stand_in_button(editor, Look::Plain)),
      note_(button("stand-ins", tr("* Stand-in values, not the book's"), [] {}, Look::Flat)) {
    set_->setText(tr("&Set…"));
    set_->setToolTip(tr("Give the values from your rulebook, to be kept as house rules"));
    text_->setObjectName("blanks");
    note_->setFocusPolicy(Qt::TabFocus);
    auto* row = new QHBoxLayout;
    for (QPushButton* each : {set_, take_, note_}) {
        row->addWidget(each);
    }
    row->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(text_);
    column->addLayout(row);
    for (const QPushButton* each : {set_, note_}) {
        connect(each, &QPushButton::clicked, this, [this] { ask_blanks(*window(), editor_, Blanks(wanted_)); });
    }
}

bool BlanksLine::offer(const Blanks& blanks, const Blanks& stand_ins) {
    constexpr std::size_t most_named = 12;
    const bool lacks = !blanks.empty();
    wanted_ = distinct_blanks(lacks ? blanks : stand_ins);
    text_->setVisible(lacks);
    set_->setVisible(lacks);
    take_->setVisible(lacks && !editor_.read_only() && may_take_stand_ins(editor_.game().ruleset));
    note_->setVisible(!lacks);
    if (lacks) {
        const Blank& first = wanted_.front();
        const QString name = first.about.empty() ? qs(first.name) : tr("%1 (%2)").arg(qs(first.name), qs(first.about));
        text_->setText(wanted_.size() == 1
                           ? tr("Not known: %1.").arg(name)
                           : tr("Not known: %1, and %2 more.").arg(name, QString::number(wanted_.size() - 1)));
    }
    QStringList names;
    std::ranges::transform(std::span(wanted_).first(std::min(wanted_.size(), most_named)), std::back_inserter(names),
                           blank_title);
    note_->setToolTip(plain_tip((names << tr("Click to give your book's values.")).join('\n')));
    return !wanted_.empty();
}

Blanks stand_ins_of_move(const Editor& editor, Subject unit, const std::string& compulsory) {
    const auto blank = rules_left_blank(editor);
    const CompulsoryMove* move = blank ? blank->compulsory_moves.find(compulsory) : nullptr;
    if (!blank || (move && !move->distance)) {
        return {};
    }
    return blanks_met(*blank, editor, unit, move ? *move->distance : blank->movement.allowance);
}

Blanks stand_ins_of_range(const Editor& editor, Subject unit) {
    const auto blank = rules_left_blank(editor);
    return blank ? blanks_met(*blank, editor, unit, blank->shooting.range) : Blanks();
}

Blanks stand_ins_of_test(const Editor& editor, const act::Test& test) {
    const auto blank = rules_left_blank(editor);
    if (!blank) {
        return {};
    }
    Blanks all = rules::test_sheet(*blank, editor.battle(), report_left_blank(editor), test).blanks;
    std::ranges::copy_if(editor.ruleset().stand_in_rules, std::back_inserter(all),
                         [&](const Blank& rule) { return rule.keys == Ids{"tests", test.test}; });
    return all;
}

QWidget* stand_in_sign(Editor& editor) {
    auto* sign = new QWidget;
    QPushButton* in_use = button(
        "stand-in-sign", BlanksLine::tr("* Stand-in values, not the book's"),
        [sign, &editor] { ask_blanks(*sign->window(), editor); }, Look::Chip);
    in_use->setToolTip(BlanksLine::tr("Some of this game's numbers are Sandtable's own. Click to give your book's."));
    QLabel* lacking = short_label(BlanksLine::tr("These rules lack some values."), Look::Quiet);
    QPushButton* offer = stand_in_button(editor, Look::Chip);
    offer->setObjectName("offer-stand-ins");
    auto* row = new QHBoxLayout(sign);
    row->setContentsMargins(0, 0, 4, 0);
    for (QWidget* part : std::initializer_list<QWidget*>{in_use, lacking, offer}) {
        row->addWidget(part);
        part->setFocusPolicy(part == lacking ? Qt::NoFocus : Qt::TabFocus);
        part->hide();
    }
    QObject::connect(&editor, &Editor::settled, sign, [=, &editor] {
        const auto lacks_values = [&] {
            const Ruleset& ruleset = editor.ruleset();
            return !ruleset.blanks.empty() || (!ruleset.tables.empty() && may_take_stand_ins(editor.game().ruleset) &&
                                               !rules::blanks_of(ruleset, editor.battle(), editor.report()).empty());
        };
        const bool offered =
            editor.is_open() && !editor.read_only() && lacks_values() && may_take_stand_ins(editor.game().ruleset);
        in_use->setVisible(editor.is_open() && rules::uses_stand_ins(editor.ruleset(), editor.battle()));
        lacking->setVisible(offered);
        offer->setVisible(offered);
    });
    return sign;
}

void take_stand_ins(QWidget& parent, Editor& editor) {
    attempt(parent, BlanksLine::tr("The stand-ins could not be taken"), [&] { use_stand_ins(editor); });
}

} // namespace sandtable::gui
