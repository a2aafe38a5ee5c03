#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace sandtable::io {

/// Something wrong with a file, and where.
struct Problem {
    std::string file;
    int line = 0; ///< From 1, as is `column`; 0 where the whole file is meant.
    int column = 0;
    std::string path; ///< In the JSON: `units[2].base`.
    std::string message;
    bool operator==(const Problem&) const = default;

    /// `ford.battle.json:12:31: units[2].count: must be at least 1, not -4`
    [[nodiscard]] std::string text() const;
};

/// A file could not be read or written. There is at least one problem, and `what()` is the first.
class FileError : public std::runtime_error {
public:
    explicit FileError(std::vector<Problem> problems)
        : std::runtime_error(problems.front().text()), problems_(std::move(problems)) {}
    FileError(std::string file, std::string message)
        : FileError(std::vector{Problem{.file = std::move(file), .message = std::move(message)}}) {}

    [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }

private:
    std::vector<Problem> problems_;
};

} // namespace sandtable::io
