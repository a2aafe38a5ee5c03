#include "gui/sheet/test_line.hpp"

#include "gui/panels/summaries.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/model/messages/real_table.hpp"
#include "sandtable/play/to_do.hpp"
#include "sandtable/rules/measuring.hpp"

namespace sandtable::gui {
namespace {

/// A change to one entry, after which the sheet is drawn again.
std::function<void()> changing(TurnSheet& sheet, const std::string& key, std::function<void(CardEntry&)> change) {
    return [&sheet, key, change = std::move(change)] {
        change(sheet.entry(key));
        sheet.refresh();
    };
}

std::function<void()> switching(TurnSheet& sheet, const std::string& key, const cards::Modifier& modifier) {
    return changing(sheet, key, [id = modifier.id, applied = modifier.applies](CardEntry& entry) {
        std::erase(applied ? entry.roll.modifiers : entry.roll.without, id);
        (applied ? entry.roll.without : entry.roll.modifiers).push_back(id);
    });
}

QList<QWidget*> modifier_chips(SheetPage& page, const std::string& key, const play::Throw& thrown,
                               const cards::TestLine& line) {
    TurnSheet& sheet = page.sheet;
    QList<QWidget*> chips;
    const Attribute* level = page.editor.ruleset().attributes.find(thrown.throw_rule().level);
    const int own_level = thrown.sheet().level;
    for (const QString& amount : line.amounts) {
        chips << short_label(amount, Look::Chip);
    }
    std::vector<std::pair<QString, std::function<void()>>> more;
    for (const cards::Modifier& each : line.modifiers) {
        if (each.applies) {
            chips << toggle("modifier-" + qs(each.id), "✓ " + each.text, true, switching(sheet, key, each));
            chips.back()->setToolTip(plain_tip(with_rule(each.text, each.citation)));
        } else {
            more.emplace_back(each.text, switching(sheet, key, each));
        }
    }
    for (const int by : {1, -1}) {
        const QString amount = by > 0 ? "+1" : "−1";
        more.emplace_back(TurnSheet::tr("other %1").arg(amount),
                          changing(sheet, key, [by](CardEntry& entry) { entry.roll.bonus += by; }));
        if (level) {
            more.emplace_back(TurnSheet::tr("%1 %2, from now on").arg(qs(level->name), amount),
                              changing(sheet, key, [to = own_level + by](CardEntry& entry) { entry.roll.level = to; }));
        }
    }
    return chips << menu_button("modifiers", TurnSheet::tr("modifier"), [more](QMenu& menu) {
               for (const auto& [text, run] : more) {
                   menu.addAction(plain_caption(text), run);
               }
           });
}

QPushButton* loss_end_button(Editor& editor, const Unit& unit) {
    return menu_button(
        "loses-from-" + qs(unit.id), TurnSheet::tr("take the losses %1").arg(cards::loss_end_name(unit.loses_from)),
        [&editor, id = unit.id](QMenu& menu) {
            menu.addSection(plain_caption(editor.name_of({id})));
            for (const std::optional<RankPlace>& end : cards::loss_ends) {
                menu.addAction(cards::loss_end_name(end), [&editor, id, end] { choose_loss_end(editor, id, end); });
            }
        });
}

} // namespace

QLineEdit* add_test_line(SheetPage& page, Card& card, const std::string& key, const act::Test& test,
                         const play::Throw& thrown) {
    Editor& editor = page.editor;
    const Battle& battle = editor.battle();
    const Test& rule = thrown.rule();
    const Subject taker = thrown.sheet().thrower;
    const cards::TestLine line = cards::test_line(editor.game(), test, thrown, editor.unit());

    auto* field = new QLineEdit(page.sheet.entry(key).typed);
    field->setObjectName("throw-" + qs(key.empty() ? test.id : key));
    field->setAccessibleName(line.field_name);
    field->setPlaceholderText(page.sheet.entry(key).entered ? TurnSheet::tr("rolled") : QString());
    field->setFixedWidth(58);
    field->setAlignment(Qt::AlignCenter);
    QObject::connect(field, &QLineEdit::textEdited, field,
                     [&sheet = page.sheet, key](const QString& text) { sheet.entry(key).typed = text; });
    QLabel* dice = label(line.heading, Look::Strong);
    dice->setObjectName("dice-" + qs(test.id));
    dice->setToolTip(plain_tip(with_rule(line.odds, rule.citation)));
    QLabel* unit_word = label(line.word, Look::Quiet);
    unit_word->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    unit_word->setMaximumWidth(90);
    unit_word->setMinimumWidth(std::min(90, unit_word->fontMetrics().horizontalAdvance(line.word)));
    if (taker == whole_battle) {
        card.add_row({dice, unit_word, field});
    } else {
        card.add_row({colour_dot(render::side_colour(battle, battle.side_of(taker))), dice, unit_word, field}, 1);
    }

    QLabel* complaint = label({}, Look::Bad);
    complaint->setObjectName("complaint-" + field->objectName());
    card.add(complaint);
    complaint->hide();
    card.add_text(line.needed);
    card.add_text(line.stages, Look::Quiet);
    card.add_text(line.figures, Look::Quiet);
    card.add_text(line.problem, Look::Doubtful);
    QList<QWidget*> chips = modifier_chips(page, key, thrown, line);
    if (const Unit* hit = thrown.unit_it_may_narrow()) {
        chips << loss_end_button(editor, *hit);
    }
    card.add_chips(chips);

    QList<QWidget*> outcomes;
    for (const TestResult& result : rule.results) {
        if (!thrown.can_roll()) {
            outcomes << button("result-" + qs(result.id), title_of(result.name),
                               [&sheet = page.sheet, field, word = qs(result.name)] {
                                   field->setText(word);
                                   field->setFocus();
                                   sheet.press_enter();
                               });
        }
    }
    card.add_chips(outcomes);
    return field;
}

std::optional<act::Roll> roll_typed(Editor& editor, const play::Throw& thrown, QLineEdit& field) {
    const auto reading = thrown.read(field.text().toStdString(), editor.document().seed());
    if (const auto* roll = std::get_if<act::Roll>(&reading)) {
        return *roll;
    }
    auto* complaint = field.parentWidget()->findChild<QLabel*>("complaint-" + field.objectName());
    complaint->setText(editor.text(std::get<Message>(reading)));
    complaint->show();
    field.setFocus();
    if (std::get<Message>(reading).pattern() == messages::type_rerolls.pattern) {
        field.setText(field.text().trimmed() + ' ');
    } else {
        field.selectAll();
    }
    return std::nullopt;
}

QWidget* target_button(SheetPage& page, const std::string& key, const play::Choices& targets,
                       const std::string& chosen) {
    static constexpr std::size_t most_targets = 20;
    const Editor& editor = page.editor;
    const QString text =
        chosen.empty() ? TurnSheet::tr("at nobody") : TurnSheet::tr("at %1").arg(editor.name_of({chosen}));
    if (targets.size() < 2) {
        return short_label(text, Look::Quiet);
    }
    return menu_button(
        "target", text,
        [&editor, &sheet = page.sheet, key, targets](QMenu& menu) {
            for (const play::Choice& target : std::span(targets).first(std::min(targets.size(), most_targets))) {
                const QString name = target.id.empty() ? TurnSheet::tr("Nobody") : editor.name_of({target.id});
                const QString range =
                    target.distance ? " · " + qs(play::tape_text(*target.distance, editor.unit())) : QString();
                QAction* choice =
                    menu.addAction(plain_caption((target.legal() ? "" : "✗ ") + name + range),
                                   changing(sheet, key, [id = target.id](CardEntry& entry) { entry.target = id; }));
                choice->setToolTip(plain_tip(editor.text(target.why_not)));
            }
        },
        Look::Plain);
}

Ids add_circumstances(SheetPage& page, Card& card, Subject subject, const Ids& that_matter) {
    const Editor& editor = page.editor;
    Ids with = page.sheet.entry({}).with.value_or(
        subject.holder == Holder::Unit
            ? rules::circumstances_shown(editor.ruleset(), editor.battle(), editor.report(), subject.index)
            : Ids());
    std::erase_if(with, [&](const std::string& id) { return !has(that_matter, id); });
    QList<QWidget*> chips;
    for (const std::string& id : that_matter) {
        const bool is_so = has(with, id);
        chips << toggle("with-" + qs(id), (is_so ? "✓ " : "") + qs(editor.ruleset().circumstance_name(id)), is_so,
                        changing(page.sheet, {}, [with, id](CardEntry& entry) {
                            entry.with = with;
                            if (std::erase(*entry.with, id) == 0) {
                                entry.with->push_back(id);
                            }
                        }));
    }
    card.add_chips(chips);
    return with;
}

void add_blanks(SheetPage& page, Card& card, const Blanks& blanks, const Blanks& stand_ins) {
    if (!blanks.empty() || !stand_ins.empty()) {
        auto* line = new BlanksLine(page.editor);
        line->offer(blanks, stand_ins);
        card.add(line);
    }
}

} // namespace sandtable::gui
