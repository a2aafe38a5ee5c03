#include "battles.hpp"
#include "sandtable/cli/subcommand.hpp"
#include "sandtable/io/army_file.hpp"
#include "sandtable/io/basing.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/roster.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/rules/prices.hpp"

#include <QFileInfo>
#include <fmt/format.h>

namespace sandtable::cli {
namespace {

std::pair<std::string, QString> split_answer(const QString& option, const QString& answer) {
    const qsizetype equals = answer.lastIndexOf('=');
    if (equals < 0) {
        throw UsageError(
            fmt::format("--{} takes WORD=MEANING, not \"{}\"", option.toStdString(), answer.toStdString()));
    }
    return {answer.left(equals).toStdString(), answer.mid(equals + 1)};
}

std::string chosen_meaning(const Ruleset& ruleset, io::Column column, const std::string& text) {
    Ids ids;
    for (const auto& [id, name] : io::possible_meanings(ruleset, column)) {
        if (normal_id(text) == normal_id(id) || normal_id(text) == normal_id(name)) {
            return id;
        }
        ids.push_back(id);
    }
    throw UsageError(ids.empty() ? fmt::format("{} has no {}s", ruleset.name, spelling(column))
                                 : unknown_name(spelling(column), text, ids));
}

io::RosterChoices roster_choices(const QCommandLineParser& call, const Ruleset& ruleset) {
    io::RosterChoices choices;
    for (const QString& answer : call.values("heading")) {
        const auto [heading, meaning] = split_answer("heading", answer);
        const auto column = io::column_named(meaning, ruleset);
        if (!column) {
            Ids names;
            std::ranges::transform(io::column_names(ruleset), std::back_inserter(names), &io::ColumnName::word);
            throw UsageError(unknown_name("field", meaning.toStdString(), names));
        }
        choices.columns[heading] = *column;
    }
    for (const QString& answer : call.values("type")) {
        const auto [word, meaning] = split_answer("type", answer);
        const TroopType* type = ruleset.types.match(meaning.toStdString());
        if (!type && normal_id(meaning.toStdString()) != io::character_type) {
            throw UsageError(unknown_name("troop type", meaning.toStdString(), ruleset.types.ids()));
        }
        choices.types[word] = type ? type->id : std::string(io::character_type);
    }
    for (const io::Column column : io::columns_of_ids) {
        const QString option = QString::fromStdString(std::string(spelling(column)));
        for (const QString& answer : call.values(option)) {
            const bool is_default_race = column == io::Column::Race && !answer.contains('=');
            const auto [word, meaning] = split_answer(option, is_default_race ? '=' + answer : answer);
            choices.meanings[column][word] = chosen_meaning(ruleset, column, meaning.toStdString());
        }
    }
    if (call.isSet("basing")) {
        const std::string name = call.value("basing").toStdString();
        const io::Basing* basing = io::basings().match(name);
        if (!basing && normal_id(name) != "none") {
            throw UsageError(unknown_name("basing", name, io::basings().ids()));
        }
        choices.basing = basing ? basing->id : "";
    }
    return choices;
}

/// An army's own rules will do where no others are named, or where they are named but are not on this computer. A
/// list of a game that has no ruleset needs none named.
Game new_battle(const QCommandLineParser& call, const QByteArray& bytes) {
    const QString reference = call.value("ruleset");
    const QString list = call.positionalArguments().front();
    const bool is_army = list.endsWith(io::army_ending, Qt::CaseInsensitive);
    const QString own = is_army ? io::army_listing(list).ruleset : QString();
    const bool own_are_missing =
        QFileInfo(reference).fileName() == QFileInfo(own).fileName() && io::find_ruleset(reference).isEmpty();
    if (is_army && (reference.isEmpty() || own_are_missing)) {
        return {io::rules_of_army(list), io::empty_battle(ruleset_reference(own, output_path(call)))};
    }
    if (reference.isEmpty()) {
        const auto plain = io::load_ruleset(QString::fromStdString(io::rules_for_any_game()));
        if (!io::game_named_in(io::read_roster(bytes, list, *plain).header).basing) {
            throw UsageError(fmt::format(
                "name the rules with --ruleset ID ({} for any game), or a battle to join with --into BATTLE",
                plain->id));
        }
        return {plain, io::empty_battle(plain->id)};
    }
    return {io::load_ruleset(reference), io::empty_battle(ruleset_reference(reference, output_path(call)))};
}

Game battle_to_join(const QCommandLineParser& call, const QByteArray& bytes) {
    const QString reference = call.value("ruleset");
    if (call.isSet("into")) {
        Game game = open_battle(call.value("into"));
        if (!reference.isEmpty() && io::load_ruleset(reference)->id != game.ruleset->id) {
            throw UsageError(fmt::format("{} is played by {}, not {}", call.value("into").toStdString(),
                                         game.ruleset->id, reference.toStdString()));
        }
        return game;
    }
    Game game = new_battle(call, bytes);
    if (call.isSet("side") && !io::side_named(game.battle, call.value("side").toStdString())) {
        game.battle.sides.clear();
    }
    return game;
}

io::Roster roster_to_import(const QCommandLineParser& call, const Game& into, const QByteArray& bytes) {
    const QString path = call.positionalArguments().front();
    io::RosterChoices choices = roster_choices(call, *into.ruleset);
    choices.part = call.value("from").toStdString();
    if (call.isSet("mustered") && call.isSet("survivors")) {
        throw UsageError("--mustered and --survivors exclude each other");
    }
    if (call.isSet("mustered") || call.isSet("survivors")) {
        choices.strength = call.isSet("mustered") ? io::Strength::Mustered : io::Strength::Survivors;
    }
    if (call.isSet("keep-places")) {
        choices.keep_places = into.battle.table;
    }
    io::Roster roster = io::read_roster(bytes, path, *into.ruleset, choices);
    // Of a battle with several sides, the one that --side names is meant.
    if (roster.parts.size() > 1 && !call.isSet("from") && call.isSet("side")) {
        choices.part = call.value("side").toStdString();
        roster = io::read_roster(bytes, path, *into.ruleset, choices);
    }
    if (choices.keep_places && !roster.facing && roster.problems.empty()) {
        throw UsageError("--keep-places is for a battle file; a list has no places");
    }
    return roster;
}

void print_roster_problems(const io::Roster& roster) {
    constexpr std::size_t most_problems = 50;
    for (const io::Problem& problem :
         std::span(roster.problems).first(std::min(most_problems, roster.problems.size()))) {
        print_error(problem.text());
    }
    print_error(fmt::format("Nothing was imported: {}.{}", counted(std::ssize(roster.problems), "problem"),
                            roster.headings.empty()
                                ? (roster.parts.size() > 1 ? " --from NAME says which to take." : "")
                                : " --heading, --type, --race, --formation and --gun-state take WORD=MEANING."));
}

void print_imported(const io::Roster& roster, const Ruleset& ruleset) {
    for (const auto& character : roster.pieces.characters) {
        print(isolated(character->label()) + ": character");
    }
    for (const auto& unit : roster.pieces.units) {
        print(fmt::format("{}: {}, {}", isolated(unit->label()), ruleset.types.name_of(unit->type), unit->count));
    }
    if (const rules::Price price = rules::price_of(ruleset, roster.pieces); price.points) {
        print(fmt::format("In all {} points{}.", format_number(*price.points),
                          price.unpriced.empty() ? "" : "; not priced: " + listed(price.unpriced, "and")));
        if (roster.limit && !within(*price.points, *roster.limit)) {
            print(fmt::format("warning: that is over the list's limit of {}", format_number(*roster.limit)));
        }
    }
    for (const io::Problem& note : roster.notes) {
        print("note: " + (note.path.empty() ? "" : note.path + ": ") + note.message);
    }
    if (std::ranges::any_of(roster.questions, [](const auto& question) { return question.answer.empty(); })) {
        print("note: not every piece has a race; --race RACE gives one to those that have none");
    }
}

Status run_import(const QCommandLineParser& call) {
    const QString output = output_path(call);
    const QByteArray bytes = io::read_bytes(call.positionalArguments().front());
    Game game = battle_to_join(call, bytes);
    const io::Roster roster = roster_to_import(call, game, bytes);
    if (!roster.problems.empty()) {
        print_roster_problems(roster);
        return Status::Unusable;
    }
    if (!call.isSet("into")) {
        game.battle.name = roster.title;
        const auto has_side = [](const auto& unit) { return !unit->side.empty(); };
        if (std::ranges::any_of(roster.pieces.units, has_side) && !call.isSet("side")) {
            game.battle.sides.clear(); // The list brings its own.
        }
    }

    const Actions actions = io::enlist(game.battle, roster, call.value("side").toStdString());
    workspace::Session session(game);
    if (const Status status = perform(session, actions); status != Status::Done) {
        return status;
    }
    save_battle(session.game(), output, call.value("into"));
    print_imported(roster, *game.ruleset);
    for (const Side& side : std::span(session.game().battle.sides).subspan(game.battle.sides.size())) {
        print("note: the side " + isolated(side.label()) + " is new");
    }
    print(fmt::format("Wrote {}, with {} and {}{}.", output.toStdString(),
                      counted(std::ssize(roster.pieces.characters), "character"),
                      counted(std::ssize(roster.pieces.units), "unit"), roster.facing ? "" : " in reserve"));
    return Status::Done;
}

} // namespace

Subcommand import_command() {
    return {"import",
            {"ROSTER"},
            "Put the pieces of a spreadsheet, a builder's list, an army or a battle in reserve.",
            {output_option("The battle file to write (required)."),
             {"ruleset", "The rules of a new battle.", "ID"},
             {"into", "A battle to add them to.", "BATTLE"},
             {"side", "Their side; the first empty one unless given.", "ID"},
             {"from", "The side, sheet or list to take, where ROSTER has several.", "NAME"},
             {"mustered", "Take a battle's side as it was before its losses."},
             {"survivors", "Take an army without what it has lost."},
             {"keep-places", "Bring that side's pieces in where they stand, not into reserve."},
             {"basing", "Bases that the list does not give, such as 25-mm; none for the ruleset's own.", "ID"},
             {"heading", "What a column holds, such as Troopers=men.", "HEADING=FIELD"},
             {"type", "What a word means, such as Sowars=cavalry.", "WORD=TYPE"},
             {"race", "What a word for a race means; with no word, the race of pieces that have none.", "[WORD=]RACE"},
             {"formation", "What a word for a formation means.", "WORD=FORMATION"},
             {"gun-state", "What a word for a gun's state means.", "WORD=STATE"}},
            run_import};
}

} // namespace sandtable::cli
