#pragma once

#include "sandtable/model/ruleset.hpp"

#include <QString>

#include <set>

namespace sandtable::io {

/// The values of a ruleset as they were written, with any stand-ins in their blanks, and which of its names each one
/// reads.
class RuleTexts {
public:
    /// Names as expressions spell them, with `_` for `-`. A trait's is `trait_name`.
    using Names = std::set<std::string>;

    /// A number, a yes or no, or a text that is not just for show.
    struct Text {
        Ids keys; ///< An item of a list has its number, from 1, as its key.
        QString text;
        Names reads;

        [[nodiscard]] bool is_under(const Ids& owner) const {
            return keys.size() > owner.size() && std::equal(owner.begin(), owner.end(), keys.begin());
        }
    };

    explicit RuleTexts(const Ruleset& ruleset);

    [[nodiscard]] const std::vector<Text>& all() const { return texts_; }
    /// Where the last key is that of a short form, as in `"rank_bonus": 0`, it may be missing. Empty if there is none.
    [[nodiscard]] QString at(const Ids& keys) const;
    /// What a test's odds and conditions read, directly or by way of values, tables, facts and defaults.
    [[nodiscard]] Names read_by_test(const std::string& test) const;
    /// These names, and every value, table, fact or default that rests on one of them.
    [[nodiscard]] Names with_dependents(Names names) const;

    /// The name to which the value at these keys gives a meaning; empty if there is none.
    [[nodiscard]] static std::string defined_at(const Ids& keys);
    [[nodiscard]] static std::string name_for(std::string id);
    [[nodiscard]] static std::string trait_name(const std::string& id) { return "trait " + name_for(id); }

private:
    std::vector<Text> texts_;
};

} // namespace sandtable::io
