#include "sandtable/io/stand_ins.hpp"

#include "io/ruleset/ruleset_source.hpp"
#include "sandtable/io/files.hpp"
#include "value_sources.hpp"

namespace sandtable::io {
namespace {

/// How many of a game's troop types and formations the rules have, from 0 to 1.
double kinship(const Ruleset& ruleset, const Json& game) {
    double shared = 0;
    double all = 0;
    for (const auto& [key, own] : {std::pair("types", ruleset.types.ids()), {"formations", ruleset.formations.ids()}}) {
        const Json* entries = game.find(key);
        if (entries && entries->as<Json::Object>()) {
            for (const Member& entry : *entries->as<Json::Object>()) {
                shared += has(own, entry.key) ? 1 : 0;
                ++all;
            }
        }
    }
    return shared / std::max(1.0, all);
}

/// The file of the game that a file has stand-ins for; empty if it is no such file.
QString game_stood_in_for(const QString& path) {
    const std::string text = read_text(path);
    if (text.find("\"stand_ins\"") == std::string::npos) {
        return {};
    }
    const Json file = parse_json(text, path.toStdString());
    const std::string* name = is_file_of_stand_ins(file) ? file.find("extends")->as<std::string>() : nullptr;
    const QString game = name ? QString::fromStdString(*name) : QString();
    return name ? find_ruleset(game, folder_for_ruleset(game, path)) : QString();
}

/// Erases the table, value or innermost rule that holds the key at a path with dots. False if there is none such.
bool erase_rule_at(Json& file, const std::string& path) {
    const QStringList keys = QString::fromStdString(path).split('.');
    const qsizetype depth = keys.front() == "tables" || keys.front() == "values" ? 2 : keys.size() - 1;
    if (depth < 1 || depth > keys.size()) {
        return false;
    }
    Json* holder = &file;
    for (const QString& key : keys.first(depth - 1)) {
        holder = holder ? holder->find(key.toStdString()) : nullptr;
    }
    const std::string last = keys[depth - 1].toStdString();
    if (!holder || !holder->find(last)) {
        return false;
    }
    holder->erase(last);
    return true;
}

std::vector<Problem> problems_with_stand_ins(const Reading& reading, Json rules, const Json& file, const Json& game) {
    Reading trial{.files = reading.files, .all_problems = true};
    try {
        add_stand_ins(trial, rules, file, game);
        std::ignore = read_ruleset(trial, rules, UnknownKeys::Warn);
        return {};
    } catch (const FileError& error) {
        return error.problems();
    }
}

} // namespace

void add_fitting_stand_ins(Reading& reading, Json& rules, Json file, const Json& game) {
    // Under its own game, a fault is the file's and is reported.
    bool may_misfit = json_text(rules) != json_text(game);
    while (may_misfit) {
        may_misfit = false;
        for (const Problem& problem : problems_with_stand_ins(reading, rules, file, game)) {
            may_misfit = erase_rule_at(file, problem.path) || may_misfit;
        }
    }
    add_stand_ins(reading, rules, std::move(file), game);
}

std::optional<StandInOffer> stand_ins_for(const Ruleset& ruleset) {
    std::optional<StandInOffer> best;
    double closest = 2.0 / 3;
    for (const std::string& id : ruleset_ids()) {
        try {
            const QString path = game_stood_in_for(find_ruleset(QString::fromStdString(id)));
            if (path.isEmpty()) {
                continue;
            }
            Reading reading;
            QStringList chain;
            const Json game = flatten_ruleset(reading, read_text(path), path, chain);
            if (const double share = kinship(ruleset, game); share > closest) {
                const Json* name = game.find("name");
                closest = share;
                best = {QString::fromStdString(id), path,
                        name && name->as<std::string>() ? *name->as<std::string>() : ruleset.name};
            }
        } catch (const FileError&) {
            continue; // A file with errors offers nothing. The lists of rulesets say that it has them.
        }
    }
    return best;
}

std::shared_ptr<const Ruleset> without_stand_ins(const Ruleset& ruleset) {
    Reading reading{.files = {ruleset.id}};
    return read_ruleset(reading, with_blanks_open(parse_json(ruleset.source, ruleset.id)), UnknownKeys::Warn);
}

} // namespace sandtable::io
