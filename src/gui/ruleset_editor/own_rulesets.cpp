#include "gui/ruleset_editor/own_rulesets.hpp"

#include "gui/ruleset_editor/json_outline.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>
#include <Qt>

namespace sandtable::gui::own_rulesets {
namespace {

QString unused_id(const QString& name) {
    static const QRegularExpression other(R"([^\p{L}\p{N}]+)");
    QString stem = name.toLower().left(48).split(other, Qt::SkipEmptyParts).join('-');
    stem = stem.isEmpty() ? "house-rules" : stem;
    QString id = stem;
    for (int number = 2; !io::find_ruleset(id).isEmpty(); ++number) {
        id = stem + '-' + QString::number(number);
    }
    return id;
}

QString install(const QString& id, const QString& text) {
    const QDir folder(io::user_ruleset_folder());
    folder.mkpath(".");
    QString path = folder.filePath(id + ".json");
    // Beside the file, other editors find the schema by its "$schema".
    io::write_bytes(folder.filePath("ruleset.schema.json"), io::read_bytes(":/rulesets/ruleset.schema.json"));
    io::write_bytes(path, text.toUtf8());
    return path;
}

} // namespace

QString read(const QString& path) {
    return qs(io::read_text(path)).replace("\r\n", "\n").replace('\r', '\n');
}

QString reference_to(const QString& path) {
    const QFileInfo file(path);
    const QString found = io::find_ruleset(file.completeBaseName());
    return !found.isEmpty() && QFileInfo(found) == file ? file.completeBaseName() : file.absoluteFilePath();
}

QString create_house_rules(const QString& name, const QString& parent) {
    const QString id = unused_id(name);
    const QString hint = QCoreApplication::translate(
        "RulesetEditor",
        "Add only what changes, under the same keys as in the ruleset that this extends. null deletes.");
    const QString pattern = R"({
  "$schema": "ruleset.schema.json",
  "version": 2,
  "id": %1,
  "name": %2,
  "note": %3,
  "extends": %4
}
)";
    return install(id, pattern.arg(json_quoted(id), json_quoted(name), json_quoted(hint), json_quoted(parent)));
}

QString shipped_or_itself(const QString& path) {
    const QString twin = io::find_ruleset(QFileInfo(path).completeBaseName());
    return is_shipped(twin) && read(twin) == read(path) ? twin : path;
}

QString create_copy(const QString& name, const QString& text, const QString& shipped) {
    const QString id = unused_id(name);
    return install(id, as_copy(id, name, text, shipped));
}

QString as_copy(const QString& id, const QString& name, QString text, const QString& shipped) {
    for (const auto& [key, value] : {std::pair("id", id), std::pair("name", name)}) {
        const QRegularExpression top_level(QString(R"re(^  "%1": *("(?:[^"\\\n]|\\.)*"))re").arg(key),
                                           QRegularExpression::MultilineOption);
        if (const auto match = top_level.match(text); match.hasMatch()) {
            text.replace(match.capturedStart(1), match.capturedLength(1), json_quoted(value));
        }
    }
    static const QRegularExpression opening(R"(^\s*\{)", QRegularExpression::MultilineOption);
    if (const auto match = opening.match(text); match.hasMatch() && !shipped.isEmpty()) {
        text.insert(match.capturedEnd(), "\n  \"copy_of\": " + json_quoted(shipped) + ',');
    }
    return text;
}

} // namespace sandtable::gui::own_rulesets
