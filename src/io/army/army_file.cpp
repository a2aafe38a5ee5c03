#include "sandtable/io/army_file.hpp"

#include "io/battle/pieces_json.hpp"
#include "io/battle/setting_json.hpp"
#include "io/ruleset/ruleset_source.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>
#include <QStandardPaths>

namespace sandtable::io {

Army parse_army(const std::string& text, const QString& path, const Ruleset& ruleset) {
    Reading reading{.files = {path.toStdString()}};
    const Json root = parse_json(text, path.toStdString());
    require_format(reading, root, army_format, army_version);
    Army army;
    Field(reading, root).keeping(army.extras).object([&](Fields& keys) {
        static_cast<void>(keys.need("format"));
        static_cast<void>(keys["version"].whole(1));
        army.name = keys["name"].text();
        army.ruleset = keys.need("ruleset").id();
        static_cast<void>(keys["ruleset_copy"]);
        keys.set("points_limit", army.limit, &Field::number, 0, limits::whole_number);
        static_cast<Forces&>(army) = read_forces(keys, ruleset, {}, PiecesIn::Army);
        const Ids characters = Forces{{}, army.characters}.piece_ids();
        if (const auto general = keys["general"].one_of("character", characters)) {
            army.general = characters[*general];
        }
        army.markers = read_markers(keys["markers"], army);
        for (const auto& [id, lost] : keys["losses"].members()) {
            if (!army.piece(army.id_meant(id))) {
                lost.fail(unknown_name("piece", id, army.piece_ids()));
            }
            army.losses[army.id_meant(id)] = lost.whole(0);
        }
    });
    for (auto& unit : army.units) {
        unit.edit().at.reset();
        unit.edit().stands.clear();
    }
    for (auto& character : army.characters) {
        character.edit().at.reset();
    }
    return army;
}

void save_army(const Army& army, const Ruleset& ruleset, const QString& path, const FileVersion& basis) {
    Sparse out;
    out.always("format", army_format).always("version", army_version);
    out("name", army.name)("ruleset", army.ruleset)("points_limit", army.limit)("general", army.general);
    write_forces(out.json(), army);
    out.list("markers", army.markers, marker_json);
    out("losses", army.losses);
    if (!find_ruleset(QString::fromStdString(army.ruleset)).startsWith(":/")) {
        out.always("ruleset_copy", carried_rules_json(army.ruleset, ruleset));
    }
    const std::string text = json_text(out.with(army.extras));
    static_cast<void>(parse_army(text, path, ruleset));
    write_bytes(path, QByteArray::fromStdString(text), basis);
}

void update_army(const Army& army, const Ruleset& ruleset, const QString& path) {
    const QByteArray bytes = QFileInfo(path).isFile() ? read_bytes(path) : QByteArray();
    if (bytes.isEmpty()) {
        save_army(army, ruleset, path, {path, bytes});
        return;
    }
    Army earlier;
    try {
        earlier = parse_army(decode_text(bytes, path), path, ruleset);
    } catch (const FileError& error) {
        std::vector<Problem> problems = error.problems();
        problems.front().message += "; it is not replaced, as its muster and losses would be lost";
        throw FileError(problems);
    }
    const std::optional<Army> next = with_earlier_losses(army, earlier);
    if (!next) {
        throw FileError(path.toStdString(), "not replaced: it holds another army, whose muster and losses would be "
                                            "lost; choose another name, or delete that army first");
    }
    OverwriteGuard::allow(path);
    save_army(*next, ruleset, path, {path, bytes});
}

std::shared_ptr<const Ruleset> rules_of_army(const QString& path) {
    const std::string text = read_text(path);
    Reading reading{.files = {path.toStdString()}};
    const Json root = parse_json(text, path.toStdString());
    require_format(reading, root, army_format, army_version);
    std::shared_ptr<const Ruleset> rules;
    Field(reading, root).object([&](Fields& keys) {
        const Field name = keys.need("ruleset");
        try {
            rules = load_named_ruleset(name, folder_for_ruleset(QString::fromStdString(name.id()), path));
            static_cast<void>(parse_army(text, path, *rules));
        } catch (const FileError&) {
            rules = read_carried_rules(keys["ruleset_copy"], name.id());
            if (!rules) {
                throw;
            }
        }
    });
    return rules;
}

ArmyListing army_listing(const QString& path) {
    const QFileInfo file(path);
    ArmyListing listing{
        path,
        file.fileName().chopped(file.fileName().endsWith(army_ending) ? std::ssize(std::string_view(army_ending)) : 0)};
    try {
        const Json root = parse_json(read_text(path), path.toStdString());
        const auto text = [&](std::string_view key) {
            const auto* value = root.find(key) ? root.find(key)->as<std::string>() : nullptr;
            return value ? QString::fromStdString(*value) : QString();
        };
        listing.name = text("name").isEmpty() ? listing.name : text("name");
        if (const Json* limit = root.find("points_limit"); limit && limit->as<double>()) {
            listing.limit = *limit->as<double>();
        }
        listing.ruleset =
            is_ruleset_path(text("ruleset")) ? file.dir().absoluteFilePath(text("ruleset")) : text("ruleset");
    } catch (const FileError&) {
        return listing; // Opening it says what is wrong.
    }
    return listing;
}

QString army_folder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/sandtable/armies";
}

std::vector<ArmyListing> library_armies() {
    std::vector<ArmyListing> armies;
    for (const QFileInfo& file : QDir(army_folder()).entryInfoList({QString("*") + army_ending}, QDir::Files)) {
        armies.push_back(army_listing(file.filePath()));
    }
    std::ranges::stable_sort(armies, {}, [](const ArmyListing& army) { return army.name.toCaseFolded(); });
    return armies;
}

QString new_army_path(const QString& name) {
    static const QRegularExpression unfit(R"([^\pL\pN]+)");
    const QDir folder(army_folder());
    folder.mkpath(".");
    const QString words = name.left(50).toLower().replace(unfit, " ").trimmed().replace(' ', '-');
    const QString stem = words.isEmpty() ? "army" : words;
    QString path = folder.filePath(stem + army_ending);
    for (int number = 2; QFileInfo::exists(path); ++number) {
        path = folder.filePath(stem + '-' + QString::number(number) + army_ending);
    }
    return path;
}

} // namespace sandtable::io
