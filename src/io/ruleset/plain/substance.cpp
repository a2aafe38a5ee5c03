#include "io/ruleset/plain/substance.hpp"

#include "sandtable/model/entry.hpp"

namespace sandtable::io {

bool is_presentation(const Member& member, const std::string& owner) {
    static const Ids of_file{"$schema",     "format", "version",   "id",       "credit",
                             "description", "unit",   "base_word", "examples", "house_values"};
    static const Ids of_rule{"name",     "short",  "note",    "origin",  "where", "else", "says",
                             "says_not", "colour", "pattern", "counter", "spare", "order"};
    // In these, any word may be the id of an entry that is a bare value.
    static const Ids keyed_by_id{"values", "traits", "rows", "owes", "facts", "modifiers", "choices"};
    if (member.key == "origins" || (owner.empty() && has(of_file, member.key))) {
        return true;
    }
    return has(of_rule, member.key) && !member.value.as<Json::Object>() && !has(keyed_by_id, owner);
}

} // namespace sandtable::io
