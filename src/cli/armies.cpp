#include "sandtable/cli/command.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/roster.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/planning/deploy.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"

#include <QDeadlineTimer>
#include <QDir>
#include <QFileInfo>

#include <fmt/format.h>

// The commands that take an army from a list to the table.
namespace sandtable::cli {
namespace {

/// Applies the actions, or says why not.
Status carry_out(Game& game, const Actions& actions) {
    Outcome outcome = rules::apply_all(*game.ruleset, game.battle, actions);
    if (const auto* refusal = std::get_if<Refusal>(&outcome)) {
        complain((refusal->kind == Refusal::Kind::Invalid ? "sandtable-cli: " : "refused: ") +
                 refusal->message.text(game.ruleset->unit));
        return refusal->kind == Refusal::Kind::Invalid ? Status::Unusable : Status::Illegal;
    }
    game.battle = std::move(std::get<Applied>(outcome).battle);
    return Status::Done;
}

std::pair<std::string, QString> split_answer(const QString& option, const QString& answer) {
    const qsizetype equals = answer.lastIndexOf('=');
    if (equals < 0) {
        throw UsageError(
            fmt::format("--{} takes WORD=MEANING, not \"{}\"", option.toStdString(), answer.toStdString()));
    }
    return {answer.left(equals).toStdString(), answer.mid(equals + 1)};
}

std::string id_meant(const Ruleset& ruleset, io::Column column, const std::string& text) {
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
        const auto column = io::column_named(meaning);
        if (constexpr auto names = spellings(io::Column{}); !column) {
            throw UsageError(unknown_name("field", meaning.toStdString(), {names.begin(), names.end()}));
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
            const bool for_the_rest = column == io::Column::Race && !answer.contains('=');
            const auto [word, meaning] = split_answer(option, for_the_rest ? '=' + answer : answer);
            choices.meanings[column][word] = id_meant(ruleset, column, meaning.toStdString());
        }
    }
    return choices;
}

Game battle_to_join(const QCommandLineParser& call) {
    const QString reference = call.value("ruleset");
    if (call.isSet("into")) {
        Game game = io::load_battle(call.value("into"));
        if (!reference.isEmpty() && io::load_ruleset(reference)->id != game.ruleset->id) {
            throw UsageError(fmt::format("{} is played by {}, not {}", call.value("into").toStdString(),
                                         game.ruleset->id, reference.toStdString()));
        }
        return game;
    }
    if (reference.isEmpty()) {
        throw UsageError("name the rules with --ruleset ID, or a battle to join with --into BATTLE");
    }
    const QString from_output =
        QFileInfo(output_path(call)).absoluteDir().relativeFilePath(QFileInfo(reference).absoluteFilePath());
    Game game{io::load_ruleset(reference),
              io::empty_battle((io::is_ruleset_path(reference) ? from_output : reference).toStdString())};
    if (call.isSet("side") && !io::side_named(game.battle, call.value("side").toStdString())) {
        game.battle.sides.clear();
    }
    return game;
}

io::Roster roster_from(const QCommandLineParser& call, const Game& into) {
    const Ruleset& ruleset = *into.ruleset;
    const QString path = call.positionalArguments().front();
    if (!path.endsWith(".json", Qt::CaseInsensitive)) {
        if (call.isSet("keep-places")) {
            throw UsageError("--keep-places is for a battle file; a list has no places");
        }
        return io::read_roster(io::read_bytes(path), path, ruleset, roster_choices(call, ruleset));
    }
    const Game other = io::load_battle(path);
    Ids manned;
    for (const Side& side : other.battle.sides) {
        const auto theirs = [&](const auto& piece) { return piece->side == side.id; };
        if (std::ranges::any_of(other.battle.units, theirs) || std::ranges::any_of(other.battle.characters, theirs)) {
            manned.push_back(side.id);
        }
    }
    const Side* side = io::side_named(other.battle, call.isSet("from")   ? call.value("from").toStdString()
                                                    : manned.size() == 1 ? manned.front()
                                                                         : call.value("side").toStdString());
    if (!side) {
        throw io::FileError(path.toStdString(), manned.empty()
                                                    ? "it has no pieces"
                                                    : "choose " + listed(manned, "or") + " with --from SIDE");
    }
    return call.isSet("keep-places") ? io::side_as_deployed(other, side->id, into)
                                     : io::side_as_roster(other, side->id, ruleset);
}

Status run_import(const QCommandLineParser& call) {
    constexpr std::size_t most_problems = 50;
    const QString output = output_path(call);
    Game game = battle_to_join(call);
    const io::Roster roster = roster_from(call, game);
    if (!roster.problems.empty()) {
        for (const io::Problem& problem :
             std::span(roster.problems).first(std::min(most_problems, roster.problems.size()))) {
            complain(problem.text());
        }
        complain(fmt::format("Nothing was imported: {}.{}", counted(std::ssize(roster.problems), "problem"),
                             roster.headings.empty()
                                 ? ""
                                 : " --heading, --type, --race, --formation and --gun-state take WORD=MEANING."));
        return Status::Unusable;
    }
    if (!call.isSet("into")) {
        game.battle.name = roster.title;
        const auto has_side = [](const auto& unit) { return !unit->side.empty(); };
        game.battle.sides.resize(
            std::ranges::any_of(roster.pieces.units, has_side) && !call.isSet("side") ? 0 : game.battle.sides.size());
    }
    const std::size_t old_sides = game.battle.sides.size();
    if (const Status status = carry_out(game, io::enlist(game.battle, roster, call.value("side").toStdString()));
        status != Status::Done) {
        return status;
    }
    io::save_battle(game, output, call.value("into"));
    for (const auto& character : roster.pieces.characters) {
        print(character->label() + ": character");
    }
    for (const auto& unit : roster.pieces.units) {
        print(fmt::format("{}: {}, {}", unit->label(), game.ruleset->types.name_of(unit->type), unit->count));
    }
    for (const io::Problem& note : roster.notes) {
        print("note: " + (note.path.empty() ? "" : note.path + ": ") + note.message);
    }
    if (std::ranges::any_of(roster.questions, [](const auto& question) { return question.answer.empty(); })) {
        print("note: not every piece has a race; --race RACE gives one to those that have none");
    }
    for (const Side& side : std::span(game.battle.sides).subspan(old_sides)) {
        print("note: the side " + side.label() + " is new");
    }
    print(fmt::format("Wrote {}, with {} and {}{}.", output.toStdString(),
                      counted(std::ssize(roster.pieces.characters), "character"),
                      counted(std::ssize(roster.pieces.units), "unit"), roster.facing ? "" : " in reserve"));
    return Status::Done;
}

Status run_export(const QCommandLineParser& call) {
    const QString output = output_path(call);
    if (output.endsWith(".json", Qt::CaseInsensitive) ||
        QFileInfo(output) == QFileInfo(call.positionalArguments().front())) {
        throw UsageError("export writes CSV, which must not replace a battle; name a .csv file");
    }
    const Game game = io::load_battle(call.positionalArguments().front());
    const std::string side = chosen_side(call, game.battle);
    if (side.empty()) {
        throw UsageError("name the side to write with --side ID");
    }
    io::write_bytes(output, io::side_as_csv(game, side));
    print("Wrote " + output.toStdString() + ".");
    return Status::Done;
}

Status run_organise(const QCommandLineParser& call) {
    constexpr double usual_seconds = 20;
    const QString output = output_path(call);
    const QString path = call.positionalArguments().front();
    const double seconds = call.isSet("seconds") ? call.value("seconds").toDouble() : usual_seconds;
    if (!(seconds > 0 && seconds < 1e6)) {
        throw UsageError("--seconds must be a number above 0");
    }
    Game game = io::load_battle(path);
    planning::OrganiseOptions options{chosen_side(call, game.battle)};
    for (const QString& id : call.values("pin")) {
        if (!game.battle.character(options.pinned.emplace_back(id.toStdString()))) {
            throw UsageError("--pin takes a character's id, and there is no \"" + id.toStdString() + "\"");
        }
    }
    const QDeadlineTimer deadline(std::llround(seconds * 1000));
    QDeadlineTimer next_word(2000);
    options.progress = [&](int best, int bound) {
        if (next_word.hasExpired()) {
            complain(fmt::format("Searching: {} brigaded, of at most {}.", best, bound));
            next_word.setRemainingTime(2000);
        }
        return !deadline.hasExpired();
    };
    const planning::Organisation result = planning::organise(game, options);
    if (const Status status = carry_out(game, result.actions); status != Status::Done) {
        return status;
    }
    io::save_battle(game, output, path);
    for (const planning::LeftOver& left : result.left_over) {
        print(game.battle.label_of(left.unit) + " have no brigade: " + left.why.text(game.ruleset->unit));
    }
    if (const Report report = rules::check(*game.ruleset, game.battle); !report.legal()) {
        print("note: as the pieces stand, the battle has " + counted(static_cast<long long>(report.errors), "problem") +
              "; check lists them");
    }
    print("Wrote " + output.toStdString() + ". " +
          (!game.ruleset->brigade ? game.ruleset->name + " has no brigade rules, so nothing has changed."
                                  : fmt::format("{} in brigades{}", counted(result.brigaded, "unit is", "units are"),
                                                result.proved ? ", which is the most there can be."
                                                              : "; time ran out before that was proved the most.")));
    return Status::Done;
}

Status run_deploy(const QCommandLineParser& call) {
    const QString output = output_path(call);
    const QString path = call.positionalArguments().front();
    Game game = io::load_battle(path);
    const planning::Deployment result = planning::deploy(game, chosen_side(call, game.battle));
    if (const Status status = carry_out(game, result.actions); status != Status::Done) {
        return status;
    }
    io::save_battle(game, output, path);
    for (const planning::LeftOver& left : result.left_over) {
        complain(fmt::format("Left in reserve: {} ({}). {}", game.battle.label_of(left.unit), left.unit,
                             left.why.text(game.ruleset->unit)));
    }
    const Report report = rules::check(*game.ruleset, game.battle);
    for (const Finding& finding : report.findings) {
        if (finding.severity == Severity::Error) {
            complain(finding.message.text(game.ruleset->unit));
        }
    }
    print(fmt::format("Wrote {}. Placed {}{}. {}.", output.toStdString(), counted(result.placed, "piece"),
                      result.left_over.empty() ? "" : fmt::format("; {} did not fit", result.left_over.size()),
                      report.verdict()));
    return result.left_over.empty() && report.legal() ? Status::Done : Status::Illegal;
}

} // namespace

std::string chosen_side(const QCommandLineParser& call, const Battle& battle) {
    const std::string text = call.value("side").toStdString();
    const Side* side = call.isSet("side") ? io::side_named(battle, text) : nullptr;
    if (call.isSet("side") && !side) {
        Ids ids(battle.sides.size());
        std::ranges::transform(battle.sides, ids.begin(), &Side::id);
        throw UsageError(unknown_name("side", text, ids));
    }
    return side ? side->id : "";
}

Command import_command() {
    return {"import",
            {"ROSTER"},
            "Put the pieces of a CSV, TSV, .ros, .rosz or battle file in reserve.",
            {output_option("The battle file to write (required)."),
             {"ruleset", "The rules of a new battle.", "ID"},
             {"into", "A battle to add them to.", "BATTLE"},
             {"side", "Their side; the first empty one unless given.", "ID"},
             {"from", "The side to take, where ROSTER is a battle.", "ID"},
             {"keep-places", "Bring that side's pieces in where they stand, not into reserve."},
             {"heading", "What a column holds, such as Troopers=men.", "HEADING=FIELD"},
             {"type", "What a word means, such as Sowars=cavalry.", "WORD=TYPE"},
             {"race", "What a word for a race means; with no word, the race of pieces that have none.", "[WORD=]RACE"},
             {"formation", "What a word for a formation means.", "WORD=FORMATION"},
             {"gun-state", "What a word for a gun's state means.", "WORD=STATE"}},
            run_import};
}

Command export_command() {
    return {"export",
            {"BATTLE"},
            "Write one side as CSV.",
            {output_option("The .csv file to write (required)."), {"side", "The side (required).", "ID"}},
            run_export};
}

Command organise_command() {
    return {"organise",
            {"BATTLE"},
            "Put as many units as possible in brigades.",
            {output_option("Where to write the battle afterwards (required)."),
             {"side", "Only this side.", "ID"},
             {"pin", "Leave this character's brigade as it is.", "ID"},
             {"seconds", "The longest to search; 20 unless given.", "N"}},
            run_organise};
}

Command deploy_command() {
    return {"deploy",
            {"BATTLE"},
            "Place the reserves in their zones.",
            {output_option("Where to write the battle afterwards (required)."), {"side", "Only this side.", "ID"}},
            run_deploy};
}

} // namespace sandtable::cli
