#include "sandtable/rules/difference.hpp"

#include "sandtable/model/messages/checks.hpp"
#include "sandtable/model/messages/comparison.hpp"
#include "sandtable/rules/check.hpp"
#include "statements.hpp"

#include <unordered_map>

namespace sandtable::rules {
namespace {

class Comparer {
public:
    Comparer(const World& before, const World& after) : before_(before), after_(after) {}

    std::vector<Difference> compare(std::size_t most_tried) {
        compare_findings();
        constexpr std::array holders{Holder::Unit, Holder::Character, Holder::Side};
        for (const Holder holder : holders) {
            for (const Subject subject : after_.battle.subjects(holder)) {
                compare_statements(subject, statements_on(before_, subject), statements_on(after_, subject));
            }
        }
        const std::vector<Event> events = events_of_both();
        for (const Holder holder : holders) {
            std::vector<Subject> tried = after_.battle.subjects(holder);
            tried.resize(std::min(tried.size(), most_tried));
            for (const Subject subject : tried) {
                compare_statements(subject, test_statements(before_, subject), test_statements(after_, subject));
                for (const Event& event : events) {
                    compare_event(subject, event);
                }
            }
        }
        return std::move(all_);
    }

private:
    using Kind = Difference::Kind;

    void add(Kind kind, const Finding& finding, Message message) {
        const auto subject = finding.subjects.empty() ? std::nullopt : after_.battle.subject(finding.subjects.front());
        all_.push_back({kind, Difference::Topic::Finding, std::string(finding.code),
                        messages::finding_topic(finding.code), finding.subjects,
                        subject ? after_.battle.side_of(*subject) : "", std::move(message)});
    }

    void add(Kind kind, Subject subject, const Statement& statement, Message message, double gain = 0) {
        all_.push_back({kind,
                        statement.topic,
                        statement.id,
                        statement.name,
                        {after_.battle.id_of(subject)},
                        after_.battle.side_of(subject),
                        std::move(message),
                        gain});
    }

    void compare_findings() {
        std::unordered_map<std::string, const Finding*> unmatched;
        for (const Finding& finding : before_.layout().findings) {
            unmatched.emplace(finding.key(), &finding);
        }
        for (const Finding& finding : after_.layout().findings) {
            const auto old = unmatched.extract(finding.key());
            if (!old) {
                add(Kind::Appears, finding, finding.message);
            } else if (old.mapped()->severity != finding.severity) {
                add(Kind::Changes, finding,
                    finding.message.then(finding.severity == Severity::Error ? messages::now_an_error()
                                                                             : messages::now_a_warning()));
            } else if (old.mapped()->message != finding.message) {
                add(Kind::Changes, finding, messages::finding_changes(finding.message, old.mapped()->message));
            }
        }
        for (const Finding& finding : before_.layout().findings) {
            if (unmatched.contains(finding.key())) {
                add(Kind::Vanishes, finding, finding.message);
            }
        }
    }

    void compare_statements(Subject subject, std::vector<Statement> before, const std::vector<Statement>& after) {
        const std::string& name = after_.battle.name_of(subject);
        for (const Statement& now : after) {
            const auto old = std::ranges::find_if(
                before, [&](const Statement& each) { return each.topic == now.topic && each.id == now.id; });
            if (old == before.end()) {
                add(Kind::Appears, subject, now, messages::value_appears(name, now.name, now.value), now.number);
                continue;
            }
            if (old->substance != now.substance) {
                add(Kind::Changes, subject, now,
                    now.topic == Difference::Topic::Test
                        ? messages::outcome_changes(name, now.name, now.value, old->value)
                        : messages::value_changes(name, now.name, old->value, now.value),
                    now.number - old->number);
            }
            before.erase(old);
        }
        for (const Statement& old : before) {
            add(Kind::Vanishes, subject, old, messages::value_vanishes(name, old.name, old.value), -old.number);
        }
    }

    /// Each with the circumstances that either ruleset lists for it.
    [[nodiscard]] std::vector<Event> events_of_both() const {
        std::vector<Event> events = after_.ruleset.events;
        for (const Event& old : before_.ruleset.events) {
            auto same = std::ranges::find(events, old.id, &Event::id);
            if (same == events.end()) {
                same = events.insert(same, old);
            }
            for (const std::string& circumstance : old.circumstances) {
                if (!has(same->circumstances, circumstance)) {
                    same->circumstances.push_back(circumstance);
                }
            }
        }
        return events;
    }

    /// Tries the event by itself, and then in each circumstance, which is named only if it differs in another way.
    void compare_event(Subject subject, const Event& event) {
        std::pair<std::string, std::string> plain;
        for (std::size_t i = 0; i <= event.circumstances.size(); ++i) {
            const Ids with = i == 0 ? Ids() : Ids{event.circumstances[i - 1]};
            const Statement old = event_statement(before_, subject, event.id, with);
            Statement now = event_statement(after_, subject, event.id, with);
            const std::pair substances(old.substance, now.substance);
            if (old.substance != now.substance && substances != plain) {
                now.name = messages::event_topic(event.name);
                const Message occasion =
                    i == 0 ? now.name
                           : messages::event_topic_with(event.name, after_.ruleset.circumstance_name(with.front()));
                add(Kind::Changes, subject, now,
                    messages::outcome_changes(after_.battle.name_of(subject), occasion, now.value, old.value));
            }
            if (i == 0) {
                plain = substances;
            }
        }
    }

    const World& before_;
    const World& after_;
    std::vector<Difference> all_;
};

Message total_phrase(const Side& side, const RuleEffects::Total& total) {
    if (total.changes == 0) {
        return messages::side_unchanged(side);
    }
    if (std::abs(total.gain) < noise) {
        return messages::side_changes(side, total.changes);
    }
    return messages::side_gains(side, total.changes, (total.gain > 0 ? "+" : "") + format_number(total.gain, 4));
}

void add_totals(RuleEffects& effects, const Setting& setting) {
    MessageList phrases{Join::Semicolons};
    for (const Side& side : setting.sides) {
        RuleEffects::Total& total = effects.totals.emplace_back(side.id);
        for (const Difference& each : effects.differences) {
            if (each.side == side.id) {
                ++total.changes;
                total.gain += each.gain;
            }
        }
        phrases.items.push_back(total_phrase(side, total));
    }
    const Message& rule = effects.differences.front().rule;
    const bool of_no_side = std::ranges::all_of(effects.totals, [](const auto& total) { return total.changes == 0; });
    effects.summary = of_no_side ? rule : messages::rule_totals(rule, phrases);
}

} // namespace

std::vector<Difference> differences(const Game& before, const Game& after, std::size_t most_tried) {
    const Report was = check(*before.ruleset, before.battle);
    const Report is = check(*after.ruleset, after.battle);
    const World old_world(*before.ruleset, before.battle, was);
    const World new_world(*after.ruleset, after.battle, is);
    return Comparer(old_world, new_world).compare(most_tried);
}

std::vector<RuleEffects> by_rule(const std::vector<Difference>& differences, const Setting& setting) {
    std::vector<RuleEffects> all;
    std::map<std::pair<Difference::Topic, std::string>, std::size_t> places;
    for (const Difference& each : differences) {
        const auto [place, fresh] = places.try_emplace({each.topic, each.code}, all.size());
        (fresh ? all.emplace_back() : all[place->second]).differences.push_back(each);
    }
    for (RuleEffects& effects : all) {
        add_totals(effects, setting);
    }
    std::ranges::stable_sort(all, {}, [](const RuleEffects& effects) { return effects.differences.front().topic; });
    return all;
}

Message untried_note(const Battle& battle, std::size_t most_tried) {
    return std::max(battle.units.size(), battle.characters.size()) > most_tried ? messages::some_untried(most_tried)
                                                                                : Message();
}

} // namespace sandtable::rules
