#pragma once

#include "io/json/fields.hpp"

namespace sandtable::io {

/// A value of the flattened document, with the path to it.
struct Site {
    const Json* json = nullptr;
    std::string path;
};

/// The value that the keys lead to or, if they give out, the last on the way.
[[nodiscard]] Site site_at(const Json& root, const Ids& keys);

/// The warnings about one ruleset, each once.
class Doubts {
public:
    Doubts(const Reading& reading, const Json& root) : reading_(reading), root_(root) {}

    void add(Problem place, std::string message);
    void add(const Ids& keys, std::string message) { add(place_of(keys), std::move(message)); }
    [[nodiscard]] Problem place_of(const Ids& keys) const;
    [[nodiscard]] const std::vector<Problem>& all() const { return all_; }

private:
    const Reading& reading_;
    const Json& root_;
    std::vector<Problem> all_;
};

/// What is allowed but is hardly ever meant.
[[nodiscard]] std::vector<Problem> doubts_about(const Reading& reading, const Json& root, const Ruleset& ruleset);

/// Adds those of them that concern dice and effects which could do nothing.
void add_doubts_about_play(Doubts& doubts, const Reading& reading, const Json& root, const Ruleset& ruleset);

} // namespace sandtable::io
