#include "sandtable/cards/tests.hpp"

#include "sandtable/play/to_do.hpp"

namespace sandtable::cards {
namespace {

/// "58.3% (21 in 36)". A chance is never rounded to a certainty.
QString odds_text(const rules::Chance& chance) {
    const auto [ways, outcomes] = chance;
    const double percent = 100 * ways / outcomes;
    QString share = qs(format_number(percent, 1)) + '%';
    if (ways > 0 && percent < 0.1) {
        share = Cards::tr("under 0.1%");
    } else if (ways < outcomes && percent > 99.9) {
        share = Cards::tr("over 99.9%");
    }
    return outcomes > 1e6 || outcomes == 1
               ? share
               : Cards::tr("%1 (%2 in %3)").arg(share, qs(format_number(ways)), qs(format_number(outcomes)));
}

/// Of each result or, for a test that has none, of each total that is not a fluke.
QString odds_of(const rules::TestSheet& sheet) {
    QStringList lines;
    for (const auto& [result, chance] : sheet.chances) {
        lines << qs(result->name) + ' ' + odds_text(chance);
    }
    for (const auto& [total, ways] : sheet.totals) {
        if (sheet.chances.empty() && ways > sheet.outcomes / 50) {
            lines << Cards::tr("%1: %2").arg(QString::number(total), odds_text({ways, sheet.outcomes}));
        }
    }
    return lines.join('\n');
}

QString figures_of(const rules::TestSheet& sheet, LengthUnit unit) {
    QStringList parts;
    for (const auto& [figure, value] : sheet.figures) {
        if (value) {
            parts << Cards::tr("%1: %2").arg(
                qs(figure->name), qs(figure->is_length ? play::tape_text(*value, unit) : format_number(*value, 2)));
        }
    }
    return title_of(parts.join(" · ").toStdString());
}

/// What the stages so far came to, those that are left, and what to expect of the whole.
QString other_stages(const Battle& battle, const act::Test& test, const play::Throw& thrown) {
    const rules::TestSheet& sheet = thrown.sheet();
    QStringList lines;
    for (const rules::StageLine& line : sheet.stages) {
        const std::optional<Subject> thrower = battle.subject(line.stage->by_target ? test.target : test.id);
        const QString name = line.stage->name == thrown.rule().name && thrower ? isolated_name(battle.name_of(*thrower))
                                                                               : qs(line.stage->name);
        if (line.total) {
            lines << Cards::tr("%1: %2").arg(title_of(name.toStdString()), QString::number(*line.total));
        } else if (&line != &sheet.stages[sheet.place] && (line.likeliest.dice || line.likeliest.needs_dice)) {
            const std::optional<int>& score = line.likeliest.score;
            lines << (score ? Cards::tr("Then %1, %2+").arg(name, QString::number(*score))
                            : Cards::tr("Then %1").arg(name));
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
        lines << Cards::tr("In all, %1 on average").arg(qs(format_number(mean, 1)) + things);
    } else {
        lines << Cards::tr("%1: %2").arg(isolated_name(battle.name_of(*battle.subject(test.id, thrown.rule().of))),
                                         chances.join(" · "));
    }
    return lines.join('\n');
}

QString modifier_text(const rules::ModifierLine& line) {
    const QString amount =
        line.value ? QString::asprintf("%+d", *line.value).replace('-', "−") : Cards::tr("(see the book)");
    return qs(line.modifier->name) + ' ' + amount + (line.modifier->citation.origin == Origin::Assumed ? "*" : "");
}

/// What is to be typed.
QString word_for_field(const play::Throw& thrown) {
    if (thrown.is_counted()) {
        const ThrowRule& rule = thrown.throw_rule();
        if (thrown.sheet().needs_faces && thrown.can_roll()) {
            return Cards::tr("dice");
        }
        return rule.counts.empty() || (rule.score && rule.total) ? Cards::tr("successes") : qs(rule.counts);
    }
    const bool takes_dice = thrown.sheet().needs_dice && thrown.sheet().problem.empty();
    return takes_dice ? Cards::tr("dice") : Cards::tr("result");
}

} // namespace

TestLine test_line(const Game& game, const act::Test& test, const play::Throw& thrown, LengthUnit unit) {
    const rules::TestSheet& sheet = thrown.sheet();
    const QString name = isolated_name(game.battle.name_of(sheet.thrower));
    const QString dice = text_of(thrown.what_to_throw(), unit);
    TestLine line{.heading = sheet.thrower == whole_battle ? dice : Cards::tr("%1: %2").arg(name, dice),
                  .word = word_for_field(thrown),
                  .field_name = Cards::tr("%1: %2").arg(name, word_for_field(thrown)),
                  .needed = text_of(thrown.what_is_needed(), unit),
                  .stages = other_stages(game.battle, test, thrown),
                  .figures = figures_of(sheet, unit),
                  .problem = sheet.blanks.empty() ? title_of(sheet.problem.display(unit)) : QString(),
                  .odds = odds_of(sheet)};
    const Attribute* level = game.ruleset->attributes.find(thrown.throw_rule().level);
    for (const auto& [what, amount] : {std::pair(level ? qs(level->name) : QString(), sheet.level),
                                       std::pair(Cards::tr("other"), test.roll.bonus)}) {
        if (amount != 0) {
            line.amounts << what + QString::asprintf(" %+d", amount).replace('-', "−");
        }
    }
    for (const rules::ModifierLine& each : sheet.modifiers) {
        if (!each.applies || each.value != 0) {
            line.modifiers.push_back({each.modifier->id, modifier_text(each), each.applies, each.modifier->citation});
        }
    }
    return line;
}

Ids pieces_on_card(const Game& game, const std::vector<rules::Owed>& card) {
    Ids ids;
    for (const rules::Owed& owed : card) {
        ids.push_back(game.battle.id_of(owed.subject));
        if (game.ruleset->tests.find(owed.id)->target != TestTarget::None && !owed.target.empty()) {
            ids.push_back(owed.target);
        }
    }
    return ids;
}

QString fight_title(const Battle& battle, const Ids& pieces) {
    std::array<QStringList, 2> names;
    const Piece* first = battle.piece(pieces.front());
    for (const std::string& id : pieces) {
        const Piece* piece = battle.piece(id);
        names.at(piece && first && piece->side != first->side ? 1 : 0) << isolated_name(battle.label_of(id));
    }
    names[0].removeDuplicates();
    names[1].removeDuplicates();
    return Cards::tr("%1 v %2").arg(names[0].join(", "), names[1].join(", "));
}

std::pair<QString, QString> waiting_card(const Game& game, const std::vector<rules::Owed>& card) {
    const Ids pieces = pieces_on_card(game, card);
    if (game.ruleset->tests.find(card.front().id)->each_target) {
        return {fight_title(game.battle, pieces), {}};
    }
    const QString target = isolated_name(game.battle.label_of(pieces.back())).left(24);
    return {isolated_name(game.battle.name_of(card.front().subject)),
            pieces.size() == 1 ? QString() : Cards::tr("at %1").arg(target)};
}

QString loss_end_name(std::optional<RankPlace> end) {
    return end ? std::array{Cards::tr("from both ends"), Cards::tr("from the left"), Cards::tr("from the right")}.at(
                     static_cast<std::size_t>(*end))
               : Cards::tr("as usual");
}

Action choosing_loss_end(Unit unit, std::optional<RankPlace> end) {
    unit.loses_from = end;
    return {act::Put{.units = {std::move(unit)}}};
}

} // namespace sandtable::cards
