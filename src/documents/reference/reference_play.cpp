#include "reference_play.hpp"

#include "documents/page.hpp"
#include "reference_effects.hpp"

namespace sandtable::documents {
namespace {

QString everyone_of(Holder holder) {
    return QStringList{Documents::tr("each unit"), Documents::tr("each character"), Documents::tr("each side"),
                       Documents::tr("once")}
        .at(static_cast<qsizetype>(holder));
}

/// "Test “rally”: each unit, if routing"
template <class T>
QStringList calls_in_words(const QString& pattern, const Catalogue<T>& known, const ConditionalIds& calls,
                           const Ids& keys, ReferenceWords& words) {
    QStringList lines;
    for (const ConditionalId& call : calls) {
        if (const T* entry = known.find(call.id); entry && call.when.constant() != 0) {
            lines << with_condition(pattern.arg(render::one_line(entry->name), everyone_of(entry->of)),
                                    words.condition(call.when, joined(keys, {call.id, "when"})));
        }
    }
    return lines;
}

QString who_acts(const Phase& phase) {
    QStringList parts{QStringList{QString(), Documents::tr("One side after the other."),
                                  Documents::tr("The side whose turn it is."),
                                  Documents::tr("The side whose turn it is not.")}
                          .at(static_cast<qsizetype>(phase.sides))};
    if (phase.one_at_a_time && phase.draws.empty()) {
        parts << Documents::tr("One unit at a time.");
    }
    return parts.join(' ').trimmed();
}

/// Whether players need a phase's effect even though it rests on the program's own states: a card, a choice, a
/// unit's own test or move, or what comes of the phase's tests.
bool is_told(const Effect& effect, bool afterwards) {
    const auto& does = effect.does;
    if (afterwards && !std::holds_alternative<effect::Set>(does) && !std::holds_alternative<effect::Add>(does)) {
        return true;
    }
    return std::holds_alternative<effect::Ask>(does) ||
           (effect.on == decltype(effect.on)(Relation::Self) &&
            (std::holds_alternative<effect::Owe>(does) || std::holds_alternative<effect::Move>(does)));
}

QStringList phase_lines(const Ruleset& ruleset, const Phase& phase, ReferenceWords& words) {
    const Ids keys{"phases", phase.id};
    const auto happenings = [&](const QString& pattern, const Effects& effects, const char* key) {
        const QStringList all =
            effects_in_words(ruleset, effects, joined(keys, {key}), words, [&](const Effect& effect) {
                return !is_told(effect, &effects == &phase.afterwards) &&
                       words.uses_state(joined(keys, {key, effect.id}),
                                        [](const Attribute& state) { return state.working || state.quiet; });
            });
        return all.isEmpty() ? QString() : pattern.arg(all.join("; "));
    };
    QStringList lines{who_acts(phase), happenings(Documents::tr("First: %1"), phase.effects, "effects")};
    if (!phase.draws.empty()) {
        lines << Documents::tr("Draw from “%1” for who goes next")
                     .arg(render::one_line(ruleset.decks.name_of(phase.draws)));
    }
    QStringList orders;
    for (const ConditionalId& order : phase.carries_out) {
        orders << render::one_line(ruleset.orders.name_of(order.id));
    }
    if (!orders.isEmpty()) {
        lines << Documents::tr("Orders carried out: %1").arg(orders.join(", "));
    } else if (ruleset.orders.empty() && has(phase.allows, "move")) {
        lines << Documents::tr("Units may move");
    }
    lines << calls_in_words(Documents::tr("Test “%1”: %2"), ruleset.tests, phase.owes, joined(keys, {"owes"}), words)
          << calls_in_words(Documents::tr("Choice “%1”: %2"), ruleset.choices, phase.asks, joined(keys, {"asks"}),
                            words)
          << happenings(Documents::tr("Afterwards: %1"), phase.afterwards, "afterwards");
    lines.removeAll(QString());
    return lines;
}

/// "yes", "no" or "only if…"
QString permission(const expr::Expression& rule, const Ids& keys, ReferenceWords& words) {
    if (words.never(rule, keys)) {
        return Documents::tr("no");
    }
    const QString condition = words.condition(rule, keys);
    return condition.isEmpty() ? Documents::tr("yes") : Documents::tr("only if %1").arg(condition);
}

void add_pace_rows(std::vector<QStringList>& rows, const PaceRules& pace, ReferenceWords& words) {
    for (const auto& [title, share, key] : {std::tuple(Documents::tr("Obliquely"), &pace.oblique, "oblique"),
                                            std::tuple(Documents::tr("Sideways"), &pace.sideways, "sideways"),
                                            std::tuple(Documents::tr("Backward"), &pace.backward, "backward")}) {
        const Ids keys{"movement", "pace", key};
        // A share may be written as a yes or no.
        if (share->constant() == 0 || words.written(*share, keys).starts_with('!')) {
            rows.push_back({title, permission(*share, keys, words)});
        } else if (share->constant() != 1) {
            rows.push_back({title, Documents::tr("share of the usual pace: %1").arg(words.at(keys))});
        }
    }
}

} // namespace

std::vector<QStringList> turn_rows(const Ruleset& ruleset, ReferenceWords& words) {
    std::vector<QStringList> rows;
    rows.reserve(ruleset.phases.size());
    for (const Phase& phase : ruleset.phases) {
        rows.push_back({QString("%1. %2").arg(QString::number(rows.size() + 1), marked_title(phase)),
                        phase_lines(ruleset, phase, words).join('\n')});
    }
    return rows;
}

std::vector<QStringList> victory_rows(const Ruleset& ruleset, ReferenceWords& words) {
    std::vector<QStringList> rows;
    if (ruleset.victory && !ruleset.victory->ends.constant()) {
        rows.push_back({Documents::tr("The battle ends"),
                        Documents::tr("after a turn, if %1").arg(words.at({"victory", "ends"}))});
    }
    if (ruleset.victory && !ruleset.victory->score.constant()) {
        rows.push_back({Documents::tr("A side's score"), words.at({"victory", "score"})});
    }
    return rows;
}

std::vector<QStringList> movement_rows(const Ruleset& ruleset, ReferenceWords& words) {
    const MovementRules& movement = ruleset.movement;
    std::vector<QStringList> rows;
    if (const QString allowance = words.where_known({"movement", "allowance"});
        !allowance.isEmpty() && !movement.allowance.constant()) {
        rows.push_back({Documents::tr("A whole move"), allowance});
    }
    if (movement.pace) {
        add_pace_rows(rows, *movement.pace, words);
    }
    if (const auto& paths = movement.paths) {
        rows.push_back({Documents::tr("Through friends"),
                        permission(paths->through_friends, {"movement", "paths", "through_friends"}, words)});
        rows.push_back({Documents::tr("Through enemies"),
                        permission(paths->through_enemies, {"movement", "paths", "through_enemies"}, words)});
        if (paths->over_terrain.constant() != 0) {
            rows.push_back({Documents::tr("Over terrain"),
                            permission(paths->over_terrain, {"movement", "paths", "over_terrain"}, words)});
        }
    }
    return rows;
}

QString ground_limits(const Ruleset& ruleset, const TerrainType& ground, ReferenceWords& words) {
    QStringList limits;
    const auto add = [&](const expr::Expression& rule, const char* key, const QString& never, const QString& only) {
        if (words.never(rule, {"terrain", ground.id, key})) {
            limits << never;
        } else if (const QString condition = words.condition(rule, {"terrain", ground.id, key}); !condition.isEmpty()) {
            limits << only.arg(condition);
        }
    };
    add(ground.passable, "passable",
        ground.needs_crossing ? Documents::tr("only at a crossing") : Documents::tr("impassable"),
        Documents::tr("enter only if %1"));
    add(ground.may_halt, "may_halt", Documents::tr("no halting"), Documents::tr("halt only if %1"));
    if (!ground.crossing_raises.empty()) {
        limits << Documents::tr("on crossing, %1").arg(event_in_words(ruleset, ground.crossing_raises, words));
    }
    return limits.join("; ");
}

} // namespace sandtable::documents
