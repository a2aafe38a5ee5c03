#include "sandtable/model/ruleset.hpp"

namespace sandtable {

bool Ruleset::reads(const Meaning& meaning) const {
    return std::ranges::find(meanings, meaning) != meanings.end();
}

bool Ruleset::offers(const Attribute& attribute, Holder holder, const Record& record) const {
    if (attribute.working) {
        return attribute.held_by(holder) && !attribute.counter.empty() && record.is_set(attribute.id);
    }
    const bool in_command = (attribute.id == capacity || attribute.id == precedence) && has_command_rules();
    return attribute.held_by(holder) &&
           (!attribute.spare || in_command || record.find(attribute.id) ||
            reads(AttributeIndex{static_cast<std::size_t>(&attribute - attributes.data())}));
}

const Attribute* Ruleset::state_meaning(StateMeaning meaning, const Record& record) const {
    for (const Attribute& state : attributes) {
        if (state.means == meaning && record.is_set(state.id)) {
            return &state;
        }
    }
    return nullptr;
}

Ids Ruleset::circumstance_ids() const {
    Ids all = circumstances.ids();
    std::ranges::copy(terrain.ids(), std::back_inserter(all));
    return all;
}

std::string Ruleset::circumstance_name(std::string_view circumstance) const {
    return circumstances.find(circumstance) ? circumstances.name_of(circumstance) : terrain.name_of(circumstance);
}

} // namespace sandtable
