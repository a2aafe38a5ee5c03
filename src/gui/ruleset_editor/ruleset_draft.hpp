#pragma once

#include <QLockFile>
#include <QString>
#include <optional>
#include <vector>

namespace sandtable::gui {

/// One editor's unsaved text, in a file that outlasts the program. No other editor touches it while this one lives.
class RulesetDraft {
public:
    struct Content {
        QString path;     ///< Of the ruleset.
        QByteArray basis; ///< The `digest_of` the file's text that the editing began from.
        QString text;
        bool operator==(const Content&) const = default;
    };

    RulesetDraft();

    /// Throws io::FileError.
    void keep(const Content& content);
    void drop();
    /// Takes over the newest abandoned draft of that ruleset. Throws io::FileError.
    [[nodiscard]] std::optional<Content> adopt(const QString& path);

    /// The rulesets that have an abandoned draft.
    [[nodiscard]] static QStringList abandoned();
    [[nodiscard]] static QByteArray digest_of(const QString& text);

private:
    QString file_;
    QLockFile lock_;
    std::optional<Content> kept_;
};

} // namespace sandtable::gui
