#include "sandtable/model/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace sandtable {
namespace {

/// Insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> before(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        before.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], before[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

std::string normal_id(std::string_view text) {
    std::string id;
    bool gap = false;
    for (const char c : text) {
        if (c == ' ' || c == '_' || c == '-' || c == '\t') {
            gap = !id.empty() && id.back() != ':';
            continue;
        }
        if (gap && c != ':') {
            id += '-';
        }
        gap = false;
        id += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return id;
}

std::string only_match(std::string_view text, const std::vector<std::string>& ids) {
    const std::string wanted = normal_id(text);
    if (std::ranges::count(ids, wanted, normal_id) != 1) {
        return std::string(text);
    }
    return *std::ranges::find(ids, wanted, normal_id);
}

std::optional<std::string> closest_name(std::string_view text, const std::vector<std::string>& candidates) {
    constexpr std::size_t longest = 64;
    const std::string wanted = normal_id(text.substr(0, longest));
    const std::size_t allowed = std::max<std::size_t>(1, wanted.size() / 3);
    std::optional<std::string> best;
    std::size_t least = allowed + 2;
    for (const std::string& candidate : candidates) {
        const std::string id = normal_id(std::string_view(candidate).substr(0, longest));
        std::size_t distance = edit_distance(wanted, id);
        if (distance > allowed) {
            const bool part = std::min(wanted.size(), id.size()) >= 3 &&
                              (id.find(wanted) != std::string::npos || wanted.find(id) != std::string::npos);
            distance = part ? allowed + 1 : least;
        }
        if (distance < least) {
            least = distance;
            best = candidate;
        }
    }
    return best;
}

std::string unknown_name(std::string_view what, std::string_view text, const std::vector<std::string>& candidates) {
    constexpr std::size_t most_choices = 20;
    const std::string start = fmt::format("unknown {} \"{:.80}\"", what, text);
    if (const auto guess = closest_name(text, candidates)) {
        return fmt::format("{}; did you mean \"{}\"?", start, *guess);
    }
    if (candidates.empty()) {
        return start + "; there are none";
    }
    return candidates.size() <= most_choices ? fmt::format("{}; use {}", start, listed(candidates, "or")) : start;
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction) {
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (i > 0) {
            text += i + 1 < items.size() ? ", " : fmt::format(" {} ", conjunction);
        }
        text += items[i];
    }
    return text;
}

std::string letters_for(std::size_t index) {
    constexpr std::size_t letters = 26;
    return (index < letters ? "" : letters_for(index / letters - 1)) + static_cast<char>('A' + index % letters);
}

std::string capitalised(std::string text) {
    if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') {
        text.front() = static_cast<char>(text.front() - 'a' + 'A');
    }
    return text;
}

} // namespace sandtable
