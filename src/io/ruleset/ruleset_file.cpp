#include "ruleset_source.hpp"
#include "sandtable/io/files.hpp"

#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>

#include "io/ruleset/older/dependent_rules.hpp"
#include "io/ruleset/older/ruleset_migration.hpp"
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

bool is_substance(const std::string& key) {
    return !has({"name", "order", "colour", "note", "else", "says", "where", "origins"}, key);
}

/// Whether the rule as a whole is still to be credited with a change of substance. One that has `origins` is not:
/// there each altered key becomes a house rule by itself, unless the author has given it or the rule another origin.
bool any_left_to_credit(Json& rule, Ids altered, const std::function<bool(const std::string&)>& has_new_origin) {
    const bool restated = has(altered, "origin");
    std::erase_if(altered, std::not_fn(is_substance));
    Json* origins = rule.find("origins");
    if (!origins || !origins->as<Json::Object>()) {
        return !altered.empty();
    }
    std::erase(altered, "origin");
    std::erase_if(altered, has_new_origin);
    for (const std::string& key : altered) {
        origins->erase(key);
        if (!restated) {
            origins->add(key, std::string(spelling(Origin::House)));
        }
    }
    return false;
}

std::string origin_of_key(const Json& rule, const std::string& key) {
    const Json* origins = rule.find("origins");
    return origins && origins->find(key) ? json_text(*origins->find(key)) : "";
}

/// Makes a house rule of each rule whose substance differs from the original's, unless its origin was changed too.
/// The answer is whether a change is still to be credited to an enclosing rule.
bool credit_changes(Json& copy, const Json& original) {
    auto* members = std::get_if<Json::Object>(&copy.value);
    if (!members || !original.as<Json::Object>()) {
        return json_text(copy) != json_text(original);
    }
    Ids altered;
    for (const Member& member : *original.as<Json::Object>()) {
        if (!copy.find(member.key)) {
            altered.push_back(member.key);
        }
    }
    for (Member& member : *members) {
        if (const Json* was = original.find(member.key); !was || credit_changes(member.value, *was)) {
            altered.push_back(member.key);
        }
    }
    const bool changed = any_left_to_credit(copy, altered, [&](const std::string& key) {
        return origin_of_key(copy, key) != origin_of_key(original, key);
    });
    Json* origin = copy.find("origin");
    if (const Json* was = original.find("origin"); changed && origin && was && json_text(*origin) == json_text(*was)) {
        origin->value = std::string(spelling(Origin::House));
    }
    return changed && !origin;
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

void note_amendment(Reading& reading, const Json* was, const Ids& inherited, const Member& change,
                    const std::string& key, const std::string& path) {
    if ((was && change.value.as<Json::Object>()) || reading.amendments.size() >= limits::findings) {
        return;
    }
    using enum Amendment::Kind;
    const bool deletes = change.value.is_null();
    reading.amendments.push_back({was ? (deletes ? Deletes : Replaces) : (deletes ? DeletesNothing : Adds),
                                  change.value.position, reading.problem(change.value.position, path, {}), key,
                                  closest_name(key, inherited), was ? *was : Json(), change.value});
}

/// JSON Merge Patch. A rule whose substance the patch changes becomes a house rule unless the patch names an origin;
/// the answer is whether such a change is still to be credited to an enclosing rule.
bool merge_patch(Reading& reading, Json& target, const Json& patch, const std::string& path) {
    const auto* members = patch.as<Json::Object>();
    if (!members) {
        const bool changed = json_text(target) != json_text(patch);
        target = patch;
        return changed;
    }
    if (!target.as<Json::Object>()) {
        target = Json::Object();
    }
    target.position = patch.position; // What is wrong with a rule is first of all the business of whoever changed it.
    const bool is_new = target.as<Json::Object>()->empty();
    Ids inherited;
    std::ranges::transform(*target.as<Json::Object>(), std::back_inserter(inherited), &Member::key);
    Ids altered;
    for (const Member& member : *members) {
        const auto meant = has(inherited, member.key) ? inherited.end()
                                                      : std::ranges::find(inherited, normal_id(member.key), normal_id);
        const std::string& key = meant == inherited.end() ? member.key : *meant;
        const std::string inner = fmt::format("{}{}{}", path, path.empty() ? "" : ".", member.key);
        const bool known = target.find(key) != nullptr;
        if (!is_new) {
            note_amendment(reading, target.find(key), inherited, member, key, inner);
        }
        if (member.value.is_null()) {
            if (known) {
                altered.push_back(key);
            }
            target.erase(key);
            continue;
        }
        if (!known) {
            std::get<Json::Object>(target.value).push_back({key, {}, member.position});
        }
        if (merge_patch(reading, *target.find(key), member.value, inner)) {
            altered.push_back(key);
        }
    }
    const bool changed =
        any_left_to_credit(target, altered, [&](const std::string& key) { return !origin_of_key(patch, key).empty(); });
    Json* origin = target.find("origin");
    if (origin && changed && !patch.find("origin")) {
        origin->value = std::string(spelling(Origin::House));
    }
    return changed && (!origin || is_new);
}

/// The keys under which a file has further rules that a house rule may do without.
const Ids layer_keys{"sequence", "costing"};

/// A file's layers are as much its own as the rest, so nothing in them becomes a house rule.
void lay_over(Json& target, const Json& layer) {
    if (!layer.as<Json::Object>() || !target.as<Json::Object>()) {
        target = layer;
        return;
    }
    for (const Member& member : *layer.as<Json::Object>()) {
        if (member.value.is_null()) {
            target.erase(member.key);
        } else if (Json* there = target.find(member.key)) {
            lay_over(*there, member.value);
        } else {
            std::get<Json::Object>(target.value).push_back(member);
        }
    }
}

/// The way up a chain of `extends`.
struct Ascent {
    QStringList& chain;
    Ids layers = layer_keys;   ///< Those that are still wanted.
    bool has_old_file = false; ///< One that may have been written before its parent had layers.
};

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
    const Ids wanted = ascent.layers;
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
        return with_layers(std::move(own));
    }
    const auto refuse = [&](std::string message) {
        reading.fail(reading.problem(extends->position, "extends", std::move(message)));
        throw FileError(reading.problems);
    };
    if (!extends->as<std::string>()) {
        refuse("must be a ruleset's id or path, in quotes");
    }
    const QString reference = QString::fromStdString(*extends->as<std::string>());
    const QString parent = find_ruleset(reference, folder_for_ruleset(reference, path));
    if (parent.isEmpty()) {
        refuse(no_such_ruleset(reference, QFileInfo(path).path()));
    }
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
    Json merged = flatten_chain(reading, read_text(parent), parent, ascent);
    modernise(&merged);
    merged.erase("name");
    // A house rule exists to overturn what its parent's examples show. Its own keep their nulls, which are
    // expectations.
    merged.erase("examples");
    if (const Json* examples = own.find("examples")) {
        merged.add("examples", *examples);
        own.erase("examples");
    }
    merge_patch(reading, merged, own, {});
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
