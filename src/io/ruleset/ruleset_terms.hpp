#pragma once

#include "io/json/fields.hpp"

namespace sandtable::io {

inline constexpr std::size_t most_entries = 1000;

/// What one entry of a collection is called in a message.
[[nodiscard]] std::string entry_word(std::string_view collection);

/// Throws expr::Error for a built-in name that has no value in the rule at `path`.
void require_in_place(const Meaning& meaning, std::string_view path, bool of_another);

/// Reads the parts that every section of a ruleset is built from: entries, references, expressions and sentences.
/// It knows all the ids from the start, so sections may refer to each other in any order.
class Terms {
public:
    Terms(Ruleset& ruleset, const Json& root);

    /// The ids of a top-level collection such as `formations`, in their order.
    [[nodiscard]] const Ids& ids(std::string_view collection) const;
    /// The collection is at fault itself, so that references to it are not to be blamed too.
    [[nodiscard]] bool is_unreadable(std::string_view collection) const { return has(unreadable_, collection); }
    [[nodiscard]] std::string reference(const Field& field, std::string_view collection) const;
    [[nodiscard]] Ids references(const Field& field, std::string_view collection) const;
    [[nodiscard]] Ids circumstances(const Field& field) const;

    /// One of several kinds of thing, as it is spelled in `known`.
    [[nodiscard]] std::string one_of(const Field& field, std::string_view what, const Ids& known,
                                     std::initializer_list<std::string_view> drawn_from) const;
    /// A stat or state; null if there is none such.
    [[nodiscard]] const Attribute* attribute(const Field& field) const;
    /// Whether a compulsory move has a distance of its own.
    [[nodiscard]] bool goes_by_itself(std::string_view move) const;
    /// Whether a name takes an id, as `race` does.
    [[nodiscard]] bool takes_id(std::string_view name) const;

    /// An expression in quotes, or a plain number or truth value; `otherwise` if the field is absent.
    [[nodiscard]] expr::Expression expression(const Field& field, double otherwise = 0);
    [[nodiscard]] std::optional<expr::Expression> if_given(const Field& field) {
        return field ? std::optional(expression(field)) : std::nullopt;
    }
    /// The same, where a length may also be written as anywhere else in a file.
    [[nodiscard]] expr::Expression distance(const Field& field);
    /// If the field is "?", notes a blank of that type, and answers an expression that stands for it. If it is a
    /// blank that has been filled, gives that its name and type.
    std::optional<expr::Expression> blank(const Field& field, BlankType type);
    /// The ids that a built-in name such as `race` takes, with their names.
    [[nodiscard]] std::vector<Entry> entries_for(std::string_view name) const;
    [[nodiscard]] std::optional<std::size_t> attribute_named(std::string_view name) const;
    /// Blames the field for what is wrong with the text.
    [[nodiscard]] std::optional<expr::Expression> compile(const Field& field, std::string_view text);
    [[nodiscard]] Sentence sentence(const Field& field) { return sentence(field, field.text()); }
    /// Blames the field for what is wrong with the text.
    [[nodiscard]] Sentence sentence(const Field& field, const std::string& text);
    /// The `of` of a rule that the whole battle cannot have.
    [[nodiscard]] static Holder piece_or_side(const Field& field);
    [[nodiscard]] Conditions conditions(const Field& field, const Citation& parent);
    [[nodiscard]] static Traits traits(const Field& field);
    /// The `origin`, `where` and `note` among the keys; what they leave out is as in `parent`.
    [[nodiscard]] static Citation citation(Fields& keys, Citation parent = {});

    /// The entries of a collection, sorted by `order`.
    [[nodiscard]] static std::vector<std::pair<std::string, Field>> in_order(const Field& field);
    /// `read` takes the keys that are not common to all entries.
    template <class T, class Read>
    [[nodiscard]] static T entry(const std::string& id, const Field& field, const Citation& parent, const Read& read) {
        T result;
        result.id = result.name = id;
        field.object([&](Fields& keys) {
            keys.set("name", result.name, &Field::text);
            static_cast<void>(keys["order"].angle());
            result.citation = citation(keys, parent);
            read(keys, result);
        });
        return result;
    }

    /// A collection keyed by id, sorted by `order`.
    template <class T, class Read>
    [[nodiscard]] static Catalogue<T> catalogue(const Field& field, const Citation& parent, const Read& read) {
        Catalogue<T> all;
        for (const auto& [id, member] : in_order(field)) {
            all.push_back(entry<T>(id, member, parent, read));
        }
        return all;
    }

private:
    [[nodiscard]] std::optional<Blank> blank_at(const Field& field, BlankType type) const;

    // ruleset_names.cpp
    [[nodiscard]] Meaning meaning_of(const expr::Reference& reference) const;
    [[nodiscard]] Meaning meaning_with_id(const std::string& name, const std::string& id) const;
    [[nodiscard]] std::optional<Meaning> own_meaning(std::string_view name) const;
    [[noreturn]] void refuse_name(const std::string& name) const;

    Ruleset& ruleset_;
    const Json& root_;
    std::map<std::string, Ids, std::less<>> ids_;
    Ids unreadable_;
};

/// Reads an optional section that has an origin of its own.
template <class T, class Read>
void section(const Field& field, std::optional<T>& target, const Read& read) {
    field.object([&](Fields& keys) {
        target.emplace().citation = Terms::citation(keys);
        read(keys, *target);
    });
}

/// Comes first, as all expressions need the stats and states.
void read_attributes(Terms& terms, Fields& keys, Ruleset& ruleset);
void read_tables(Terms& terms, Fields& keys, Ruleset& ruleset);
void read_troops(Terms& terms, Fields& keys, Ruleset& ruleset);
void read_facts(Terms& terms, Fields& keys, Ruleset& ruleset);
void read_formations(Terms& terms, Fields& keys, Ruleset& ruleset);
void read_command(Terms& terms, Fields& keys, Ruleset& ruleset);
/// Comes before any effects, which may name these moves.
void read_compulsory_moves(Terms& terms, Fields& keys, Ruleset& ruleset);
void read_play(Terms& terms, Fields& keys, Ruleset& ruleset);
void read_movement(Terms& terms, Fields& keys, Ruleset& ruleset);
void read_blanks(Terms& terms, Fields& keys, Ruleset& ruleset);
void read_tests(Terms& terms, Fields& keys, Ruleset& ruleset);
void read_choices_and_decks(Terms& terms, Fields& keys, Ruleset& ruleset);
void read_orders(Terms& terms, Fields& keys, Ruleset& ruleset);
void read_sequence(Terms& terms, Fields& keys, Ruleset& ruleset);
/// Comes last, as it may name the warnings of any other section.
void read_findings(Terms& terms, Fields& keys, Ruleset& ruleset);

[[nodiscard]] Effects read_effects(Terms& terms, const Field& field, const Citation& parent);

/// The activities, events and tests that an order or a phase `allows`.
[[nodiscard]] Ids read_allows(Terms& terms, const Field& field);
void allow_too(Ids& allows, Activity activity);
/// Allows all that it takes to carry out an order.
void allow_too(Ids& allows, const Order& order);

} // namespace sandtable::io
