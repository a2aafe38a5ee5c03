#include "gui/ruleset_editor/schema_place.hpp"

#include "sandtable/io/files.hpp"

#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>

namespace sandtable::gui {
namespace {

const QJsonObject& ruleset_schema() {
    static const QJsonObject root = QJsonDocument::fromJson(io::read_bytes(":/rulesets/ruleset.schema.json")).object();
    return root;
}

/// What the part's `$ref` points to; empty if it has none.
QJsonObject schema_definition(const QJsonObject& part) {
    QJsonObject found = part.contains("$ref") ? ruleset_schema() : QJsonObject();
    for (const QString& key : part["$ref"].toString().split('/').mid(1)) {
        found = found.value(key).toObject();
    }
    return found;
}

/// The part for one member, or with an empty key for an item. The keys of version 1 are given as patterns.
QJsonObject schema_part_for(const QJsonObject& owner, const QString& key) {
    if (key.isEmpty()) {
        return owner["items"].toObject();
    }
    for (const QJsonValue& part : {owner["properties"][key], owner["patternProperties"]['^' + key + '$']}) {
        if (part.isObject()) {
            return part.toObject();
        }
    }
    return owner["additionalProperties"].toObject();
}

} // namespace

SchemaPlace::SchemaPlace(const QStringList& path) {
    take(ruleset_schema());
    for (const QString& key : path) {
        enter(key);
    }
}

SchemaPlace SchemaPlace::at(const QString& key) const {
    SchemaPlace inner = *this;
    inner.enter(key);
    return inner;
}

void SchemaPlace::enter(const QString& key) {
    definitions_.clear();
    for (const QJsonObject& part : std::exchange(parts_, {})) {
        take(schema_part_for(part, key));
    }
}

void SchemaPlace::take(const QJsonObject& part) {
    if (part.isEmpty() || parts_.contains(part)) {
        return;
    }
    parts_ << part;
    definitions_ << part["$ref"].toString().section('/', -1);
    take(schema_definition(part));
    for (const char* kind : {"allOf", "anyOf", "oneOf"}) {
        for (const auto& each : part[kind].toArray()) {
            take(each.toObject());
        }
    }
    take(part["then"].toObject());
    take(part["else"].toObject());
}

bool SchemaPlace::takes(const QString& type) const {
    return std::ranges::any_of(
        parts_, [&](const QJsonObject& part) { return part["type"] == type || part["type"].toArray().contains(type); });
}

bool SchemaPlace::is_keyed_by_id() const {
    return std::ranges::any_of(parts_, [](const QJsonObject& part) { return part["additionalProperties"].isObject(); });
}

QString SchemaPlace::description() const {
    const auto found =
        std::ranges::find_if(parts_, [](const QJsonObject& part) { return part.contains("description"); });
    return found == parts_.end() ? QString() : (*found)["description"].toString().remove('`');
}

QStringList SchemaPlace::keys() const {
    QStringList all;
    for (const QJsonObject& part : parts_) {
        all << part["properties"].toObject().keys();
    }
    return all;
}

QStringList SchemaPlace::words() const {
    QStringList all;
    for (const QJsonObject& part : parts_) {
        for (const auto& word : part["enum"].toArray()) {
            if (word.isString()) {
                all << word.toString();
            }
        }
    }
    return all;
}

} // namespace sandtable::gui
