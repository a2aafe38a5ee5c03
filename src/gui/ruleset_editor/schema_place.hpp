#pragma once

#include <QJsonObject>
#include <QStringList>

namespace sandtable::gui {

/// All that the schema says of one place in a ruleset, whichever of its alternatives is meant.
class SchemaPlace {
public:
    /// A list's item has an empty key.
    explicit SchemaPlace(const QStringList& path = {});

    [[nodiscard]] SchemaPlace at(const QString& key) const;
    /// Whether it is, or may be, of a definition with this word in its name.
    [[nodiscard]] bool is(const QString& word) const { return !definitions_.filter(word).isEmpty(); }
    /// Whether it may be of this JSON type, such as `boolean`.
    [[nodiscard]] bool takes(const QString& type) const;
    /// Whether its keys are ids of the ruleset's own.
    [[nodiscard]] bool is_keyed_by_id() const;
    [[nodiscard]] QString description() const;
    /// The keys that the format defines for it.
    [[nodiscard]] QStringList keys() const;
    /// The words that it may be, if they are a fixed few.
    [[nodiscard]] QStringList words() const;

private:
    void enter(const QString& key);
    void take(const QJsonObject& part);

    QList<QJsonObject> parts_;
    QStringList definitions_;
};

} // namespace sandtable::gui
