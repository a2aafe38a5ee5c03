#pragma once

#include <QStringList>
#include <QTemporaryDir>

#include <string>

namespace sandtable::support {

struct CliRun {
    int status = -1; ///< -1 if it crashed or never ended.
    std::string out;
    std::string err;
};

/// A folder that lasts as long as the test.
class Scratch {
public:
    [[nodiscard]] QString path(const QString& name) const { return folder_.filePath(name); }
    /// Makes any folders on the way, and answers the file's path.
    QString write(const QString& name, std::string_view bytes) const;
    [[nodiscard]] std::string read(const QString& name) const;
    [[nodiscard]] QStringList files() const;
    /// Runs sandtable-cli here with no display and, on Linux, 1 GB of memory. `environment` holds further `NAME=value`
    /// settings.
    [[nodiscard]] CliRun cli(const QStringList& arguments, const QStringList& environment = {}) const;

private:
    QTemporaryDir folder_;
};

/// A file of the project, by its path from the top folder.
[[nodiscard]] inline QString source_path(const QString& name) {
    return SANDTABLE_SOURCE_DIR "/" + name;
}

/// The text with its first `from` changed into `to`. Throws if there is none.
[[nodiscard]] std::string replaced(std::string text, std::string_view from, std::string_view to);

} // namespace sandtable::support
