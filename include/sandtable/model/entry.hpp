#pragma once

#include "sandtable/model/catalogue.hpp"
#include "sandtable/model/message.hpp"
#include "sandtable/model/vocabulary.hpp"

#include <map>

// What the parts of a ruleset are built from.
namespace sandtable {

using Ids = std::vector<std::string>;

/// What every entry of a ruleset has.
struct Entry {
    std::string id;
    std::string name;
    Citation citation;
};

using Traits = std::map<std::string, expr::Value, std::less<>>;

/// The origins of single keys, where they differ from that of the section or entry that has them.
struct KeyOrigins : std::map<std::string, Origin, std::less<>> {
    [[nodiscard]] Citation cite(std::string_view key, const Citation& usual) const {
        const auto own = find(key);
        return {own == end() ? usual.origin : own->second, usual.where};
    }
};

/// Something that must hold, and what to say when it does not.
struct Condition : Entry {
    expr::Expression that;
    Sentence otherwise;
};
using Conditions = Catalogue<Condition>;

/// What a rule is about.
enum class Holder { Unit, Character, Side, Battle };
constexpr auto spellings(Holder /*unused*/) {
    return words("unit", "character", "side", "battle");
}

enum class Severity { Error, Warning };
constexpr auto spellings(Severity /*unused*/) {
    return words("error", "warning");
}

} // namespace sandtable
