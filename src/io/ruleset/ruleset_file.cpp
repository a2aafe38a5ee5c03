#include "ruleset_merge.hpp"
#include "ruleset_source.hpp"
#include "sandtable/io/files.hpp"

#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>

#include "io/ruleset/older/dependent_rules.hpp"
#include "io/ruleset/older/ruleset_migration.hpp"
#include "io/ruleset/values/value_sources.hpp"
#include <fmt/format.h>
#include <fmt/ranges.h>

// Finding rulesets, and flattening `extends`.
namespace sandtable::io {
namespace {

const char* const shipped_folder = ":/rulesets";

std::string shown_name(const QString& path) {
    return (path.startsWith(":/") ? path.mid(2) : path).toStdString();
}

std::string no_such_ruleset(const QString& reference, const QString& folder) {
    if (is_ruleset_path(reference)) {
        return "there is no ruleset file " + QDir::cleanPath(QDir(folder).filePath(reference)).toStdString();
    }
    return unknown_name("ruleset", reference.toStdString(), ruleset_ids());
}

/// The shipped ruleset that the file says it is a copy of, if any.
Json original_of(Reading& reading, const Json& own) {
    const Json* source = own.find("copy_of");
    if (!source || source->is_null()) {
        return {};
    }
    const std::string* id = source->as<std::string>();
    const QString path = id ? find_ruleset(QString::fromStdString(*id)) : QString();
    if (path.startsWith(shipped_folder)) {
        return parse_json(read_text(path), shown_name(path));
    }
    reading.fail(reading.problem(source->position, "copy_of", "must be the id of a ruleset that comes with Sandtable"));
    return {};
}

/// The way up a chain of `extends`.
struct Ascent {
    QStringList& chain;
    Ids layers = layer_keys;   ///< Those that are still wanted.
    bool has_old_file = false; ///< One that may have been written before its parent had layers.
    bool takes_stand_ins = true;
    Ids prices; ///< Those that the house rules on the way have.
};

/// Whether a layer of prices is left out, as it may be under house rules that have prices of their own or no sequence.
bool gives_way(const Json& layer, const Ascent& ascent) {
    const Json* mark = layer.find("gives_way");
    if (!mark || datum_of(*mark) != Datum(true)) {
        return false;
    }
    const Json* prices = layer.find("prices");
    const auto is_amended = [&](const std::string& id) { return prices && prices->find(id); };
    return !has(ascent.layers, "sequence") ||
           (!ascent.prices.empty() && std::ranges::none_of(ascent.prices, is_amended));
}

void note_prices(const Json& file, Ascent& ascent) {
    const Json whole = with_own_layers(file);
    if (const Json* prices = whole.find("prices"); prices && prices->as<Json::Object>()) {
        std::ranges::transform(*prices->as<Json::Object>(), std::back_inserter(ascent.prices), &Member::key);
    }
}

Json flatten_chain(Reading& reading, const std::string& text, const QString& path, Ascent& ascent);

/// The file that a key names. Throws FileError if there is none.
QString file_named(Reading& reading, const Json& name, const std::string& key, const QString& path) {
    std::string problem = "must be a ruleset's id or path, in quotes";
    if (name.as<std::string>()) {
        const QString reference = QString::fromStdString(*name.as<std::string>());
        if (QString file = find_ruleset(reference, folder_for_ruleset(reference, path)); !file.isEmpty()) {
            return file;
        }
        problem = no_such_ruleset(reference, QFileInfo(path).path());
    }
    reading.fail(reading.problem(name.position, key, std::move(problem)));
    throw FileError(reading.problems);
}

/// The whole of the ruleset that a file of stand-ins extends.
Json game_under(Reading& reading, const Json& stand_ins, const QString& path) {
    const QString file = file_named(reading, *stand_ins.find("extends"), "extends", path);
    Reading apart{.all_problems = true};
    QStringList chain;
    Ascent ascent{.chain = chain, .takes_stand_ins = false};
    return flatten_chain(apart, read_text(file), file, ascent);
}

/// Adds the stand-ins of the file that `name` means.
void take_named_stand_ins(Reading& reading, Json& rules, const Json& name, const QString& from) {
    const QString path = file_named(reading, name, "stand_ins", from);
    reading.files.push_back(shown_name(path));
    const Json file =
        parse_json(read_text(path), shown_name(path), static_cast<int>(reading.files.size()) - 1, &reading.problems);
    if (!is_file_of_stand_ins(file)) {
        reading.fail(reading.problem(name.position, "stand_ins",
                                     R"(must name a ruleset that has "extends" and "stand_ins": true)"));
        return;
    }
    add_fitting_stand_ins(reading, rules, with_own_layers(file), game_under(reading, file, path));
}

/// Takes a file's `stand_ins` out of it, unless they are written out there, as in a battle's copy of its rules.
Json stand_ins_wanted(Reading& reading, Json& own, Ascent& ascent) {
    const Json* given = own.find("stand_ins");
    if (given && given->as<Json::Object>() && !ascent.takes_stand_ins) {
        reading.fail(reading.problem(given->position, "stand_ins",
                                     "these stand-ins are written into the rules, and cannot be left out"));
    }
    if (!given || given->as<Json::Object>()) {
        return {};
    }
    if (datum_of(*given) == Datum(true) && !is_file_of_stand_ins(own)) {
        reading.fail(reading.problem(given->position, "stand_ins", R"(a file of stand-ins needs "extends")"));
    }
    Json wanted = *given;
    own.erase("stand_ins");
    ascent.takes_stand_ins &= !wanted.is_null() && datum_of(wanted) != Datum(false);
    return wanted;
}

Json flatten_chain(Reading& reading, const std::string& text, const QString& path, Ascent& ascent) {
    QStringList& chain = ascent.chain;
    chain << path;
    const auto number = static_cast<int>(reading.files.size());
    reading.files.push_back(shown_name(path));
    Json own = parse_json(text, shown_name(path), number, &reading.problems);
    require_format(reading, own, "sandtable-ruleset", ruleset_version);
    if (!own.find("id")) {
        const QString name = QFileInfo(path).completeBaseName();
        own.add("id", name.isEmpty() ? "ruleset" : name.toStdString());
    }
    const Json original = original_of(reading, own);
    const bool is_old = may_be_version_1(own);
    const bool may_drop_layers = !is_old || !own.find("version");
    Ids wanted = ascent.layers;
    if (own.find("costing") && gives_way(*own.find("costing"), ascent)) {
        std::erase(wanted, "costing");
    }
    const Json stand_ins = stand_ins_wanted(reading, own, ascent);
    const bool takes_stand_ins = ascent.takes_stand_ins;
    const bool is_stand_ins = datum_of(stand_ins) == Datum(true);
    const bool names_stand_ins = takes_stand_ins && !stand_ins.is_null() && !is_stand_ins;
    std::erase_if(ascent.layers, [&](const std::string& key) {
        return own.find(key) && datum_of(*own.find(key)) == Datum(false) && may_drop_layers;
    });
    std::vector<Json> layers;
    const auto with_layers = [&](Json rules) {
        for (const Json& layer : layers) {
            lay_over(rules, layer);
        }
        return rules;
    };
    const auto modernise = [&](const Json* parent) {
        migrate_ruleset(reading, own, {parent ? parent : &original, parent != nullptr});
        if (!original.is_null()) {
            credit_changes(own, original);
        }
        for (const std::string& key : layer_keys) {
            if (const Json* layer = own.find(key); layer && layer->as<Json::Object>() && has(wanted, key)) {
                layers.push_back(*layer);
                layers.back().erase("gives_way");
            } else if (layer && !layer->as<Json::Object>() && !layer->is_null() && !layer->as<bool>()) {
                reading.fail(reading.problem(layer->position, key, "must be an object in { }, or false"));
            }
            own.erase(key);
        }
        own.erase("copy_of");
        own.erase("extends");
    };
    const Json* extends = own.find("extends");
    if (!extends || extends->is_null()) {
        modernise(nullptr);
        Json rules = with_layers(std::move(own));
        if (!original.is_null()) {
            add_house_values(rules, house_values_of_copy(rules, with_own_layers(original)));
        }
        if (names_stand_ins) {
            take_named_stand_ins(reading, rules, stand_ins, path);
        }
        return rules;
    }
    const auto refuse = [&](std::string message) {
        reading.fail(reading.problem(extends->position, "extends", std::move(message)));
        throw FileError(reading.problems);
    };
    const QString parent = file_named(reading, *extends, "extends", path);
    if (std::ranges::any_of(chain, [&](const QString& file) {
            return QFileInfo(file).canonicalFilePath() == QFileInfo(parent).canonicalFilePath();
        })) {
        refuse(fmt::format("these rulesets extend each other in a cycle: {} extends {}",
                           fmt::join(reading.files, " extends "), shown_name(parent)));
    }
    if (static_cast<std::size_t>(chain.size()) > limits::extends_chain) {
        refuse(fmt::format("rulesets extend one another here more than the limit of {} times", limits::extends_chain));
    }
    ascent.has_old_file |= is_old;
    note_prices(own, ascent);
    Json merged = flatten_chain(reading, read_text(parent), parent, ascent);
    if (is_stand_ins && takes_stand_ins) {
        add_fitting_stand_ins(reading, merged, with_own_layers(own), game_under(reading, own, path));
    } else if (names_stand_ins) {
        take_named_stand_ins(reading, merged, stand_ins, path);
    }
    if (is_stand_ins) {
        own = heading_of(std::move(own));
        if (!takes_stand_ins) {
            own.erase("description");
        }
    }
    modernise(&merged);
    merged.erase("name");
    // A house rule exists to overturn what its parent's examples show. Its own keep their nulls, which are
    // expectations.
    merged.erase("examples");
    if (const Json* examples = own.find("examples")) {
        merged.add("examples", *examples);
        own.erase("examples");
    }
    const std::vector<Ids> given = house_values_of_patch(own, merged);
    merge_patch(reading, merged, own, {});
    add_house_values(merged, given);
    return with_layers(std::move(merged));
}

std::size_t count_problems(Reading reading, const Json& flattened) {
    try {
        std::ignore = read_ruleset(reading, flattened, UnknownKeys::Warn);
        return 0;
    } catch (const FileError& error) {
        return error.problems().size();
    }
}

} // namespace

Json flatten_ruleset(Reading& reading, const std::string& text, const QString& path, QStringList& chain) {
    Reading second = reading;
    QStringList second_chain = chain;
    Ascent whole{chain};
    Json flattened = flatten_chain(reading, text, path, whole);
    drop_dependent_rules(reading, flattened);
    const std::size_t problems = whole.has_old_file ? count_problems(reading, flattened) : 0;
    if (problems == 0) {
        return flattened;
    }
    // An old house rule may have deleted something that a layer needs. It is then played as it always was.
    Ascent bare{second_chain, {}};
    Json without = flatten_chain(second, text, path, bare);
    drop_dependent_rules(second, without);
    if (count_problems(second, without) >= problems) {
        return flattened;
    }
    reading = std::move(second);
    return without;
}

bool is_ruleset_path(const QString& id_or_path) {
    return id_or_path.contains('/') || id_or_path.contains('\\') || id_or_path.endsWith(".json", Qt::CaseInsensitive);
}

QString user_ruleset_folder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/sandtable/rulesets";
}

Ids ruleset_ids() {
    Ids ids;
    for (const QString& folder : {QString(shipped_folder), user_ruleset_folder()}) {
        QFileInfoList files = QDir(folder).entryInfoList({"*.json"}, QDir::Files);
        std::ranges::sort(files, {}, &QFileInfo::completeBaseName); // A game comes before "game-variant".
        for (const QFileInfo& file : files) {
            const std::string id = file.completeBaseName().toStdString();
            if (!id.ends_with(".schema") && !has(ids, id)) {
                ids.push_back(id);
            }
        }
    }
    return ids;
}

QString find_ruleset(const QString& id_or_path, const QString& folder) {
    if (!is_ruleset_path(id_or_path)) {
        const Ids ids = ruleset_ids();
        if (const auto id = std::ranges::find(ids, normal_id(id_or_path.toStdString()), normal_id); id != ids.end()) {
            const QString file = "/" + QString::fromStdString(*id) + ".json";
            return QFileInfo::exists(shipped_folder + file) ? shipped_folder + file : user_ruleset_folder() + file;
        }
    }
    const QString path = QDir::cleanPath(QDir(folder).filePath(QString(id_or_path).replace('\\', '/')));
    return QFileInfo(path).isFile() ? path : QString();
}

QString folder_for_ruleset(const QString& id_or_path, const QString& file) {
    const QString named = QFileInfo(file).path();
    const auto finds_it = [&](const QString& folder) { return !find_ruleset(id_or_path, folder).isEmpty(); };
    return !finds_it(named) && finds_it(real_folder_of(file)) ? real_folder_of(file) : named;
}

std::shared_ptr<const Ruleset> parse_ruleset(const std::string& text, const QString& path, UnknownKeys unknown) {
    Reading reading{.all_problems = true};
    QStringList chain;
    const Json flattened = flatten_ruleset(reading, text, path, chain);
    return read_ruleset(reading, flattened, unknown);
}

QString require_ruleset(const QString& id_or_path, const QString& folder) {
    QString path = find_ruleset(id_or_path, folder);
    if (path.isEmpty()) {
        throw FileError("", no_such_ruleset(id_or_path, folder));
    }
    return path;
}

std::shared_ptr<const Ruleset> load_ruleset(const QString& id_or_path, const QString& folder, UnknownKeys unknown) {
    const QString path = require_ruleset(id_or_path, folder);
    return parse_ruleset(read_text(path), path, unknown);
}

std::shared_ptr<const Ruleset> load_named_ruleset(const Field& name, const QString& folder) {
    const QString reference = QString::fromStdString(name.id());
    if (find_ruleset(reference, folder).isEmpty()) {
        throw FileError({name.problem(no_such_ruleset(reference, folder))});
    }
    return load_ruleset(reference, folder);
}

} // namespace sandtable::io
