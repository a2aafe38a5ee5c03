#pragma once

#include "io/json/fields.hpp"

namespace sandtable::io {

/// Reads the parts that every section of a ruleset is built from: entries, references, expressions and sentences.
/// It knows all the ids from the start, so sections may refer to each other in any order.
class Terms {
public:
    Terms(Ruleset& ruleset, const Json& root);

    /// The ids of a top-level collection such as `formations`, in their order.
    [[nodiscard]] const Ids& ids(std::string_view collection) const;
    [[nodiscard]] std::string reference(const Field& field, std::string_view collection) const;
    [[nodiscard]] Ids references(const Field& field, std::string_view collection) const;
    [[nodiscard]] Ids circumstances(const Field& field) const;

    /// An expression in quotes, or a plain number or truth value; `otherwise` if the field is absent.
    [[nodiscard]] expr::Expression expression(const Field& field, double otherwise = 0);
    [[nodiscard]] Sentence sentence(const Field& field);
    [[nodiscard]] Conditions conditions(const Field& field, const Citation& parent);
    [[nodiscard]] static Traits traits(const Field& field);
    /// The `origin`, `where` and `note` among the keys; what they leave out is as in `parent`.
    [[nodiscard]] static Citation citation(Fields& keys, Citation parent = {});

    /// The entries of a collection, sorted by `order`.
    [[nodiscard]] static std::vector<std::pair<std::string, Field>> in_order(const Field& field);
    /// A collection keyed by id, sorted by `order`; `read` takes the keys that are not common to all entries.
    template <class T, class Read>
    [[nodiscard]] static Catalogue<T> catalogue(const Field& field, const Citation& parent, const Read& read) {
        Catalogue<T> all;
        for (const auto& member : in_order(field)) {
            T& entry = all.emplace_back();
            entry.id = entry.name = member.first;
            member.second.object([&](Fields& keys) {
                keys.set("name", entry.name, &Field::text);
                static_cast<void>(keys["order"].angle());
                entry.citation = citation(keys, parent);
                read(keys, entry);
            });
        }
        return all;
    }

private:
    [[nodiscard]] Meaning meaning_of(const expr::Reference& reference) const;
    [[nodiscard]] expr::Expression compile(const Field& field, std::string_view text);

    Ruleset& ruleset_;
    std::map<std::string, Ids, std::less<>> ids_;
    Ids unreadable_; ///< Collections that are at fault themselves, so that references to them are not blamed too.
};

void read_troops(Terms& terms, Fields& keys, Ruleset& ruleset);
void read_facts(Terms& terms, Fields& keys, Ruleset& ruleset);
void read_formations(Terms& terms, Fields& keys, Ruleset& ruleset);
void read_command(Terms& terms, Fields& keys, Ruleset& ruleset);
void read_play(Terms& terms, Fields& keys, Ruleset& ruleset);

} // namespace sandtable::io
