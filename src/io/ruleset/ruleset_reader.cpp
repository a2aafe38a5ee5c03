#include "ruleset_source.hpp"
#include "ruleset_terms.hpp"

#include "io/ruleset/older/former_built_ins.hpp"
#include "io/ruleset/older/ruleset_migration.hpp"
#include "io/ruleset/values/value_sources.hpp"
#include "misplaced_keys.hpp"
#include "ruleset_uses.hpp"
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sandtable::io {
namespace {

/// Things that lead on to each other, which must come to an end, and soon.
class Chains {
public:
    void add(const Field& where, const std::string& id) { nodes_.push_back({where, id}); }
    void link(std::size_t from, std::size_t to) { nodes_[from].next.push_back(to); }

    void require_finite(std::string_view verb) {
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            Ids trail;
            if (depth_of(node, trail) > longest) {
                nodes_[node].where.fail(fmt::format("goes round in a circle or more than {} deep: {}", longest,
                                                    fmt::join(trail, fmt::format(" {} ", verb))));
                return;
            }
        }
    }

private:
    static constexpr std::size_t longest = 32;
    struct Node {
        Field where;
        std::string id;
        std::vector<std::size_t> next;
        std::size_t depth = 0; ///< 0 until it is known.
        bool on_trail = false;
    };

    std::size_t depth_of(std::size_t index, Ids& trail) {
        Node& node = nodes_[index];
        if (node.depth > 0) {
            return node.depth;
        }
        trail.push_back(node.id);
        if (node.on_trail || trail.size() > longest) {
            return longest + 1;
        }
        node.on_trail = true;
        std::size_t deepest = 0;
        for (const std::size_t next : node.next) {
            deepest = std::max(deepest, depth_of(next, trail));
            if (deepest >= longest) {
                return longest + 1;
            }
        }
        node.on_trail = false;
        trail.pop_back();
        return node.depth = deepest + 1;
    }

    std::vector<Node> nodes_;
};

/// Adds a node for each entry of a collection, in the order in which they were read.
void add_entries(Chains& chains, const Field& collection) {
    for (const auto& [id, field] : Terms::in_order(collection)) {
        chains.add(field, id);
    }
}

void refuse_circular_names(const Ruleset& ruleset, Fields& keys) {
    Chains chains;
    for (const char* collection : {"facts", "values", "tables", "stats", "states"}) {
        add_entries(chains, keys[collection]);
    }
    chains.add(keys["shooting"], std::string(spelling(Variable::InRange)));
    chains.add(keys["contact"], std::string(spelling(Variable::FoughtBy)));
    const OwnNames names(ruleset);
    for (std::size_t name = 0; name < names.size(); ++name) {
        for (const expr::Expression* definition : names.definitions(name)) {
            for (const expr::Symbol symbol : definition->symbols()) {
                if (const auto used = names.number_of(ruleset.meanings[symbol])) {
                    chains.link(name, *used);
                }
            }
        }
    }
    chains.require_finite("uses");
}

/// An event that is raised only sometimes, or for someone else, may come round again.
void refuse_circular_events(const Ruleset& ruleset, Fields& keys) {
    Chains chains;
    add_entries(chains, keys["events"]);
    for (std::size_t i = 0; i < ruleset.events.size(); ++i) {
        for (const Effect& effect : ruleset.events[i].effects) {
            const auto* raise = std::get_if<effect::Raise>(&effect.does);
            const Event* next = raise ? ruleset.events.find(raise->event) : nullptr;
            if (next && effect.when.constant() == 1 && effect.on == decltype(effect.on)(Relation::Self)) {
                chains.link(i, next - ruleset.events.data());
            }
        }
    }
    chains.require_finite("raises");
}

void read_heading(Fields& keys, Ruleset& ruleset) {
    static_cast<void>(keys["$schema"]);
    static_cast<void>(keys["format"]);
    static_cast<void>(keys["extends"]);
    static_cast<void>(keys["copy_of"]);
    static_cast<void>(keys["sequence"]);
    static_cast<void>(keys["costing"]);
    static_cast<void>(keys["stand_ins"]);
    static_cast<void>(keys["house_values"]);
    static_cast<void>(keys["examples"]); // Only a review reads them, so that none can stop a battle from opening.
    static_cast<void>(keys["note"].text());
    static_cast<void>(keys["version"].whole(1));
    ruleset.id = ruleset.name = keys.need("id").id();
    keys.set("name", ruleset.name, &Field::text);
    ruleset.credit = keys["credit"].text();
    ruleset.description = keys["description"].text();
    if (const Field unit = keys["unit"]) {
        const Ids symbols{"mm", "cm", "m", "in", "ft"};
        const auto spelled_out = unit.json().as<std::string>() ? parse_length_unit(unit.text()) : std::nullopt;
        ruleset.unit =
            spelled_out ? *spelled_out : *parse_length_unit(symbols[unit.one_of("unit", symbols).value_or(0)]);
    }
    keys.set("base_word", ruleset.base_word, &Field::text);
    keys.set("men_per_base", ruleset.men_per_base, &Field::whole, 1, limits::whole_number);
    ruleset.tolerance = keys["tolerance"].tolerance({});
    keys["characters"].object(
        [&](Fields& own) { own.set("base", ruleset.characters.base, &Field::size, limits::length); });
}

} // namespace

std::shared_ptr<const Ruleset> read_ruleset(Reading& reading, const Json& flattened, UnknownKeys unknown) {
    require_format(reading, flattened, "sandtable-ruleset", ruleset_version);
    Json rules = with_former_built_ins(flattened);
    auto ruleset = std::make_shared<Ruleset>();
    const Json filled = with_blanks_filled(rules);
    ruleset->filled_blanks = values_with_sources(rules, filled);
    Terms terms(*ruleset, filled);
    Field(reading, filled).object([&](Fields& keys) {
        read_heading(keys, *ruleset);
        for (const auto read : {read_attributes, read_tables, read_troops, read_facts, read_formations, read_command,
                                read_compulsory_moves, read_play, read_movement, read_blanks, read_orders,
                                read_choices_and_decks, read_sequence, read_findings}) {
            read(terms, keys, *ruleset);
        }
        for (const std::string_view needed : {"types", "formations"}) {
            if (const Field field = keys[needed]; field && field.json().as<Json::Object>() && field.members().empty()) {
                field.fail("needs at least one entry");
            }
        }
        refuse_circular_names(*ruleset, keys);
        refuse_circular_events(*ruleset, keys);
    });
    for (Problem& key : reading.unknown_keys) {
        tell_where_it_belongs(key);
        if (unknown == UnknownKeys::Refuse) {
            reading.problems.push_back(key);
        } else {
            ruleset->warnings.push_back(fmt::format("In the ruleset, {} has no effect: {}", key.path, key.message));
        }
    }
    if (!reading.problems.empty()) {
        std::ranges::stable_sort(reading.problems, {},
                                 [](const Problem& p) { return std::tie(p.file, p.line, p.column); });
        throw FileError(reading.problems);
    }
    settle_sources(*ruleset, filled);
    rules.erase("examples");
    rules.erase("$schema");
    ruleset->source = json_text(rules);
    return ruleset;
}

std::shared_ptr<const Ruleset> read_ruleset_copy(const Field& rules, int version_if_unstated) {
    Reading reading{.files = {rules.problem({}).file}};
    Json own = rules.json();
    require_format(reading, own, "sandtable-ruleset", ruleset_version);
    if (!own.find("version") && version_if_unstated > 0) {
        own.add("version", version_if_unstated);
    }
    migrate_ruleset(reading, own);
    return read_ruleset(reading, own, UnknownKeys::Warn);
}

Json carried_rules_json(const std::string& reference, const Ruleset& ruleset) {
    return Json::Object{{"of", reference}, {"rules", parse_json(ruleset.source, ruleset.id)}};
}

std::shared_ptr<const Ruleset> read_carried_rules(const Field& copy, const std::string& reference) {
    std::shared_ptr<const Ruleset> ruleset;
    copy.object([&](Fields& keys) {
        const Field rules = keys.need("rules");
        if (normal_id(keys.need("of").text()) == normal_id(reference)) {
            ruleset = read_ruleset_copy(rules, 1);
        }
    });
    return ruleset;
}

} // namespace sandtable::io
