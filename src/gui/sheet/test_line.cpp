#include "gui/sheet/test_line.hpp"

#include "gui/panels/summaries.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/model/messages/real_table.hpp"
#include "sandtable/play/to_do.hpp"
#include "sandtable/rules/measuring.hpp"

namespace sandtable::gui {
namespace {

/// "58.3% (21 in 36)". A chance is never rounded to a certainty.
QString odds_text(const rules::Chance& chance) {
    const auto [ways, outcomes] = chance;
    const double percent = 100 * ways / outcomes;
    QString share = qs(format_number(percent, 1)) + '%';
    if (ways > 0 && percent < 0.1) {
        share = TurnSheet::tr("under 0.1%");
    } else if (ways < outcomes && percent > 99.9) {
        share = TurnSheet::tr("over 99.9%");
    }
    return outcomes > 1e6 || outcomes == 1
               ? share
               : TurnSheet::tr("%1 (%2 in %3)").arg(share, qs(format_number(ways)), qs(format_number(outcomes)));
}

/// Of each result or, for a test that has none, of each total that is not a fluke.
QString odds_of(const rules::TestSheet& sheet) {
    QStringList lines;
    for (const auto& [result, chance] : sheet.chances) {
        lines << qs(result->name) + ' ' + odds_text(chance);
    }
    for (const auto& [total, ways] : sheet.totals) {
        if (sheet.chances.empty() && ways > sheet.outcomes / 50) {
            lines << TurnSheet::tr("%1: %2").arg(QString::number(total), odds_text({ways, sheet.outcomes}));
        }
    }
    return lines.join('\n');
}

QString facts_of(const Editor& editor, const rules::TestSheet& sheet) {
    QStringList parts;
    for (const auto& [figure, value] : sheet.figures) {
        if (value) {
            parts << TurnSheet::tr("%1: %2").arg(
                qs(figure->name),
                qs(figure->is_length ? play::tape_text(*value, editor.unit()) : format_number(*value, 2)));
        }
    }
    return title_of(parts.join(" · ").toStdString());
}

/// What the stages so far came to, those that are left, and what to expect of the whole.
QString other_stages(const Editor& editor, const act::Test& test, const play::Throw& thrown) {
    const rules::TestSheet& sheet = thrown.sheet();
    const Battle& battle = editor.battle();
    QStringList lines;
    for (const rules::StageLine& line : sheet.stages) {
        const std::optional<Subject> thrower = battle.subject(line.stage->by_target ? test.target : test.id);
        const QString name = line.stage->name == thrown.rule().name && thrower ? isolated_name(battle.name_of(*thrower))
                                                                               : qs(line.stage->name);
        if (line.total) {
            lines << TurnSheet::tr("%1: %2").arg(title_of(name.toStdString()), QString::number(*line.total));
        } else if (&line != &sheet.stages[sheet.place] && (line.likeliest.dice || line.likeliest.needs_dice)) {
            const std::optional<int>& score = line.likeliest.score;
            lines << (score ? TurnSheet::tr("Then %1, %2+").arg(name, QString::number(*score))
                            : TurnSheet::tr("Then %1").arg(name));
        }
    }
    if (sheet.stages.empty() || sheet.totals.empty()) {
        return lines.join('\n');
    }
    QStringList chances;
    for (const auto& [result, chance] : sheet.chances) {
        chances << qs(result->name) + ' ' + odds_text({chance.ways / chance.outcomes});
    }
    double mean = 0;
    for (const auto& [total, ways] : sheet.totals) {
        mean += total * ways / sheet.outcomes;
    }
    const QString things = thrown.rule().counts.empty() ? QString() : ' ' + qs(thrown.rule().counts);
    if (chances.isEmpty()) {
        lines << TurnSheet::tr("In all, %1 on average").arg(qs(format_number(mean, 1)) + things);
    } else {
        lines << TurnSheet::tr("%1: %2").arg(isolated_name(battle.name_of(*battle.subject(test.id, thrown.rule().of))),
                                             chances.join(" · "));
    }
    return lines.join('\n');
}

QString modifier_text(const rules::ModifierLine& line) {
    const QString amount =
        line.value ? QString::asprintf("%+d", *line.value).replace('-', "−") : TurnSheet::tr("(see the book)");
    return qs(line.modifier->name) + ' ' + amount + (line.modifier->citation.origin == Origin::Assumed ? "*" : "");
}

/// A change to one entry, after which the sheet is drawn again.
std::function<void()> changing(TurnSheet& sheet, const std::string& key, std::function<void(CardEntry&)> change) {
    return [&sheet, key, change = std::move(change)] {
        change(sheet.entry(key));
        sheet.refresh();
    };
}

std::function<void()> switching(TurnSheet& sheet, const std::string& key, const rules::ModifierLine& line) {
    return changing(sheet, key, [id = line.modifier->id, applied = line.applies](CardEntry& entry) {
        std::erase(applied ? entry.roll.modifiers : entry.roll.without, id);
        (applied ? entry.roll.without : entry.roll.modifiers).push_back(id);
    });
}

QList<QWidget*> modifier_chips(SheetPage& page, const std::string& key, const play::Throw& thrown) {
    TurnSheet& sheet = page.sheet;
    QList<QWidget*> chips;
    const Attribute* level = page.editor.ruleset().attributes.find(thrown.throw_rule().level);
    const int own_level = thrown.sheet().level;
    for (const auto& [name, amount] : {std::pair(level ? qs(level->name) : QString(), own_level),
                                       std::pair(TurnSheet::tr("other"), sheet.entry(key).roll.bonus)}) {
        if (amount != 0) {
            chips << short_label(name + QString::asprintf(" %+d", amount).replace('-', "−"), Look::Chip);
        }
    }
    std::vector<std::pair<QString, std::function<void()>>> more;
    for (const rules::ModifierLine& line : thrown.sheet().modifiers) {
        if (line.applies && line.value != 0) {
            chips << toggle("modifier-" + qs(line.modifier->id), "✓ " + modifier_text(line), true,
                            switching(sheet, key, line));
            chips.back()->setToolTip(plain_tip(with_rule(modifier_text(line), line.modifier->citation)));
        } else if (!line.applies) {
            more.emplace_back(modifier_text(line), switching(sheet, key, line));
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

/// What is to be typed.
QString word_for_field(const play::Throw& thrown) {
    if (thrown.is_counted()) {
        const ThrowRule& rule = thrown.throw_rule();
        if (thrown.sheet().needs_faces && thrown.can_roll()) {
            return TurnSheet::tr("dice");
        }
        return rule.counts.empty() || (rule.score && rule.total) ? TurnSheet::tr("successes") : qs(rule.counts);
    }
    const bool takes_dice = thrown.sheet().needs_dice && thrown.sheet().problem.empty();
    return takes_dice ? TurnSheet::tr("dice") : TurnSheet::tr("result");
}

QPushButton* loss_end_button(Editor& editor, const Unit& unit) {
    return menu_button(
        "loses-from-" + qs(unit.id), TurnSheet::tr("take the losses %1").arg(loss_end_name(unit.loses_from)),
        [&editor, id = unit.id](QMenu& menu) {
            menu.addSection(plain_caption(editor.name_of({id})));
            for (const std::optional<RankPlace>& end : loss_ends) {
                menu.addAction(loss_end_name(end), [&editor, id, end] { choose_loss_end(editor, id, end); });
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
    const QString name = isolated_name(battle.name_of(taker));
    const QString word = word_for_field(thrown);

    auto* field = new QLineEdit(page.sheet.entry(key).typed);
    field->setObjectName("throw-" + qs(key.empty() ? test.id : key));
    field->setAccessibleName(TurnSheet::tr("%1: %2").arg(name, word));
    field->setPlaceholderText(page.sheet.entry(key).entered ? TurnSheet::tr("rolled") : QString());
    field->setFixedWidth(58);
    field->setAlignment(Qt::AlignCenter);
    QObject::connect(field, &QLineEdit::textEdited, field,
                     [&sheet = page.sheet, key](const QString& text) { sheet.entry(key).typed = text; });
    QLabel* dice = label(TurnSheet::tr("%1: %2").arg(name, editor.text(thrown.what_to_throw())), Look::Strong);
    dice->setObjectName("dice-" + qs(test.id));
    dice->setToolTip(plain_tip(with_rule(odds_of(thrown.sheet()), rule.citation)));
    QLabel* unit_word = label(word, Look::Quiet);
    unit_word->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    unit_word->setMaximumWidth(90);
    unit_word->setMinimumWidth(std::min(90, unit_word->fontMetrics().horizontalAdvance(word)));
    if (taker == whole_battle) {
        dice->setText(editor.text(thrown.what_to_throw()));
        card.add_row({dice, unit_word, field});
    } else {
        card.add_row({colour_dot(render::side_colour(battle, battle.side_of(taker))), dice, unit_word, field}, 1);
    }

    QLabel* complaint = label({}, Look::Bad);
    complaint->setObjectName("complaint-" + field->objectName());
    card.add(complaint);
    complaint->hide();
    card.add_text(editor.text(thrown.what_is_needed()));
    card.add_text(other_stages(editor, test, thrown), Look::Quiet);
    card.add_text(facts_of(editor, thrown.sheet()), Look::Quiet);
    if (!thrown.sheet().problem.empty() && thrown.sheet().blanks.empty()) {
        card.add_text(title_of(thrown.sheet().problem.display(editor.unit())), Look::Doubtful);
    }
    QList<QWidget*> chips = modifier_chips(page, key, thrown);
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
