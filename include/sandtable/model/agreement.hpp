#pragma once

#include "sandtable/model/message.hpp"

#include <string>
#include <string_view>

// The English of messages and rulesets speaks of a unit in the plural: "{unit} have lost their leader". These put it
// in the singular for a name such as Cinder Wyrm, so that nobody has to write each sentence twice.
namespace sandtable {

/// Whether a name is plainly that of one thing: "Fell Giant" and "First Battery", but not "Knights of the Ford",
/// "Town Militia" or "32nd Foot". Where it cannot be told, as of an id or a name in another script, it is not.
[[nodiscard]] bool is_singular_name(std::string_view name);

/// The pattern with the verbs of which `gap` is the subject in the singular. With `pronouns`, so is each "they",
/// "them" and "their" that follows it. A verb that is not a common one is left as it is.
[[nodiscard]] std::string in_the_singular(std::string_view pattern, std::string_view gap, bool pronouns);

/// `Message::text` with nothing put in the singular, as it stands in the logs that earlier releases saved.
[[nodiscard]] std::string text_in_the_plural(const Message& message, LengthUnit unit);

} // namespace sandtable
