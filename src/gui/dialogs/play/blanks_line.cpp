#include "gui/dialogs/play/blanks_line.hpp"

#include "gui/dialogs/play/blanks_dialog.hpp"
#include "gui/dialogs/play/typed_values.hpp"
#include "gui/dialogs/problem_dialog.hpp"
#include "gui/widgets/card.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/dice_tests.hpp"

#include <set>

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
const Ruleset* rules_left_blank(const Editor& editor) {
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
    return made.get();
}

QPushButton* stand_in_button(Editor& editor, Look look) {
    QPushButton* made = button("use-stand-ins", BlanksLine::tr("Use Stand-ins"), [] {}, look);
    made->setToolTip(BlanksLine::tr("Fill every blank with a value of Sandtable's own, which is not the book's. "
                                    "Your own values stay, and can replace the others one by one."));
    QObject::connect(made, &QPushButton::clicked, made, [made, &editor] { take_stand_ins(*made->window(), editor); });
    return made;
}

} // namespace

BlanksLine::BlanksLine(Editor& editor)
    : editor_(editor), text_(label({}, Look::Quiet)), stand_ins_(stand_in_button(editor, Look::Plain)) {
    QPushButton* set = button("set-blanks", {}, [this] { ask_blanks(*window(), editor_, Blanks(blanks_)); });
    set->setText(tr("&Set…"));
    set->setToolTip(tr("Give the values from your rulebook, to be kept as house rules"));
    text_->setObjectName("blanks");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(text_, 0, 0, 1, 3);
    grid->addWidget(set, 1, 0);
    grid->addWidget(stand_ins_, 1, 1);
    grid->setColumnStretch(2, 1);
}

bool BlanksLine::offer(const Blanks& blanks) {
    blanks_ = distinct_blanks(blanks);
    if (blanks_.empty()) {
        return false;
    }
    const Blank& first = blanks_.front();
    const QString name = first.about.empty() ? qs(first.name) : tr("%1 (%2)").arg(qs(first.name), qs(first.about));
    text_->setText(blanks_.size() == 1 ? tr("Not known: %1.").arg(name)
                                       : tr("Not known: %1, and %2 more.").arg(name, QString::number(blanks_.size() - 1)));
    stand_ins_->setVisible(!editor_.read_only() && may_take_stand_ins(editor_.game().ruleset));
    return true;
}

Blanks stand_ins_of_move(const Editor& editor, const std::string& unit) {
    const Ruleset* blank = rules_left_blank(editor);
    const auto subject = editor.battle().subject(unit);
    if (!blank || !subject || subject->holder != Holder::Unit) {
        return {};
    }
    try {
        return rules::reckon(*blank, editor.battle(), editor.report(), *subject, blank->movement.allowance).blanks;
    } catch (const expr::Error&) {
        return {}; // The card says why the rule fails.
    }
}

Blanks stand_ins_of_test(const Editor& editor, const act::Test& test) {
    const Ruleset* blank = rules_left_blank(editor);
    if (!blank) {
        return {};
    }
    Blanks all = rules::test_sheet(*blank, editor.battle(), editor.report(), test).blanks;
    std::ranges::copy_if(editor.ruleset().stand_in_rules, std::back_inserter(all),
                         [&](const Blank& rule) { return rule.keys == Ids{"tests", test.test}; });
    return all;
}

QWidget* stand_in_note(Editor& editor, const Blanks& stand_ins) {
    constexpr std::size_t most_named = 12;
    const Blanks all = distinct_blanks(stand_ins);
    QPushButton* note = button("stand-ins", BlanksLine::tr("* Stand-in values, not the book's"), [] {}, Look::Flat);
    QStringList names;
    std::ranges::transform(std::span(all).first(std::min(all.size(), most_named)), std::back_inserter(names),
                           blank_title);
    note->setToolTip(plain_tip(names.join('\n') + '\n' + BlanksLine::tr("Click to give your book's values.")));
    note->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    note->setFocusPolicy(Qt::TabFocus);
    QObject::connect(note, &QPushButton::clicked, note,
                     [note, &editor, all] { ask_blanks(*note->window(), editor, Blanks(all)); });
    return note;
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
            return !ruleset.blanks.empty() ||
                   (!ruleset.tables.empty() && may_take_stand_ins(editor.game().ruleset) &&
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
