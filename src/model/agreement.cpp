#include "sandtable/model/agreement.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <fmt/format.h>
#include <utility>

namespace sandtable {
namespace {

// Each list has a space on both sides of every word.
constexpr std::string_view common_verbs =
    " accept advance are arrive attack become begin belong break carry catch change charge come count counter-charge"
    " cross deploy do dress drop end enter evade face fail fall fight fire flee follow form gain get give go halt have"
    " hide hold join keep lack leave lie limber lose make meet move need obey owe panic pass pursue push rally reach"
    " recoil recover reform refuse regroup remain retire retreat return ride roll rout run score see send shoot"
    " skirmish spend stand stay stop strike suffer surrender take test throw touch try turn unlimber use want waver"
    " were wheel win withdraw ";
/// Nouns that stand for many troops without ending as a plural does.
constexpr std::string_view collective_nouns =
    " ashigaru chosen elite fallen foot fyrd horse landwehr levy militia people police retinue sworn watch ";
constexpr std::array plural_endings{"s",    "men",   "i",    "ae",   "folk", "kin",
                                    "dead", "guard", "alry", "ntry", "nry",  "lery"};
constexpr std::array singular_endings{"ss", "us", "is", "cyclops"};

bool is_listed(std::string_view list, std::string_view word) {
    return list.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

bool is_word_letter(char c) {
    return std::isalpha(static_cast<unsigned char>(c)) != 0 || c == '-' || c == '\'' || (c & 0x80) != 0;
}

/// "Knights" in "Knights of the Ford" and in "Grail Knights 2 (left)".
std::string_view head_noun(std::string_view name) {
    for (const std::string_view link : {" of ", " the ", " with ", " on ", " in ", " from ", "(", ",", ":", " - "}) {
        name = name.substr(0, name.find(link));
    }
    while (!name.empty()) {
        const std::size_t start = name.rfind(' ') + 1;
        const std::string_view word = name.substr(start);
        const bool is_numeral = word.find_first_not_of("IVX") == std::string_view::npos;
        if (word.size() > 1 && !is_numeral && std::ranges::all_of(word, is_word_letter)) {
            return word;
        }
        name = name.substr(0, start == 0 ? 0 : start - 1);
    }
    return {};
}

std::string third_person(std::string_view verb) {
    if (verb == "are" || verb == "were") {
        return verb == "are" ? "is" : "was";
    }
    if (verb == "have") {
        return "has";
    }
    if (verb.ends_with('y') && !verb.ends_with("ay") && !verb.ends_with("ey") && !verb.ends_with("oy")) {
        return fmt::format("{}ies", verb.substr(0, verb.size() - 1));
    }
    const bool takes_es = verb.ends_with('s') || verb.ends_with('o') || verb.ends_with("ch") || verb.ends_with("sh");
    return fmt::format("{}{}", verb, takes_es ? "es" : "s");
}

/// Whether a name that follows this text begins a clause. In "the stands of {unit} are" it does not.
bool opens_clause(std::string_view before) {
    constexpr std::array links{". ",     "; ",       ": ",  ", ",    "so ",    "but ",
                               "while ", "because ", "if ", "when ", "until ", "that "};
    return before.empty() || std::ranges::any_of(links, [&](const char* link) { return before.ends_with(link); });
}

/// Takes the words that follow a singular name one at a time, and gives each back as it should then be.
class SingularWords {
public:
    SingularWords(bool is_subject, bool pronouns)
        : pronouns_(pronouns), expects_verb_(is_subject), in_clause_(is_subject) {}

    /// `between` is what stands between the last word and this one.
    std::string next(std::string_view between, std::string_view word) {
        if (between.find_first_of(".;:") != std::string_view::npos) {
            expects_verb_ = in_clause_ = may_continue_ = false;
        }
        const bool is_first = std::exchange(is_first_, false);
        const bool is_due = std::exchange(expects_verb_, false) && between == " ";
        const bool is_joined = std::exchange(joined_, false);
        if (is_listed(common_verbs, word)) {
            // "Cannot move or shoot" stays as it is, but "cannot move, and are lost" does not.
            const bool is_finite = word == "are" || word == "were";
            const bool goes_on = in_clause_ && (is_joined || (is_finite && between.ends_with(", ")));
            if (is_due || (goes_on && (may_continue_ || is_finite))) {
                may_continue_ = true;
                return third_person(word);
            }
        } else if (word == "and" || word == "or" || word == "but") {
            joined_ = true;
            may_continue_ = may_continue_ || between.ends_with(", ");
        } else if (word == "who" || word == "which") {
            expects_verb_ = is_first;
            in_clause_ = is_first;
        } else if (is_listed(" to can cannot may must will would ", word)) {
            may_continue_ = false;
        } else if (is_due && is_listed(" also already never next now still only ", word)) {
            expects_verb_ = true;
        } else if (pronouns_) {
            return pronoun(word);
        }
        return std::string(word);
    }

private:
    std::string pronoun(std::string_view word) {
        if (word == "they" || word == "They") {
            expects_verb_ = in_clause_ = true;
            return word == "they" ? "it" : "It";
        }
        if (word == "their" || word == "Their") {
            return word == "their" ? "its" : "Its";
        }
        return word == "them" ? "it" : word == "themselves" ? "itself" : std::string(word);
    }

    bool pronouns_;
    bool expects_verb_;
    bool in_clause_;            ///< Of which the name is the subject.
    bool may_continue_ = false; ///< A verb after "and" would be another of the name's own.
    bool joined_ = false;       ///< The last word was "and" or its like.
    bool is_first_ = true;
};

} // namespace

bool is_singular_name(std::string_view name) {
    std::string noun(head_noun(name));
    const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
    // A numbered regiment is spoken of as its men are: "the 2nd Oude are".
    if (noun.empty() || !is_capital(name.front())) {
        return false;
    }
    std::ranges::transform(noun, noun.begin(),
                           [&](char c) { return is_capital(c) ? static_cast<char>(c - 'A' + 'a') : c; });
    const auto ends = [&](const char* ending) { return noun.ends_with(ending); };
    return std::ranges::any_of(singular_endings, ends) ||
           (std::ranges::none_of(plural_endings, ends) && !is_listed(collective_nouns, noun));
}

std::string in_the_singular(std::string_view pattern, std::string_view gap, bool pronouns) {
    const std::size_t place = pattern.find(gap);
    if (place == std::string_view::npos) {
        return std::string(pattern);
    }
    SingularWords words(opens_clause(pattern.substr(0, place)), pronouns);
    std::size_t done = place + gap.size();
    std::string result(pattern.substr(0, done));
    for (std::size_t at = done; at < pattern.size();) {
        const bool is_gap = pattern[at] == '{';
        const auto letters_end = std::find_if_not(pattern.begin() + at, pattern.end(), is_word_letter);
        const std::size_t end = is_gap ? std::min(pattern.find('}', at), pattern.size() - 1) + 1
                                       : static_cast<std::size_t>(letters_end - pattern.begin());
        if (end == at) {
            ++at;
            continue;
        }
        const std::string_view between = pattern.substr(done, at - done);
        result += between;
        result += words.next(between, pattern.substr(at, end - at));
        at = done = end;
    }
    return result += pattern.substr(done);
}

} // namespace sandtable
