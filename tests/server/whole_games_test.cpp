// Whole games through the phones' pages: that they can be played out, and that they give nothing away.
#include "sandtable/play/asking.hpp"
#include "sandtable/play/ordering.hpp"
#include "sitting.hpp"
#include "support/designer.hpp"
#include "support/first_difference.hpp"
#include "support/random_battle.hpp"
#include "tables.hpp"

namespace sandtable::support {
namespace {

Game game_named(const QString& name) {
    if (name.startsWith("designer/")) {
        return designer_game(name.section('/', 1).toStdString())
            .unit("a", "at: [700, 700, 0]")
            .unit("b", "at: [1000, 700, 0]")
            .unit("c", "side: blue, at: [700, 450, 180]")
            .unit("d", "side: blue, at: [1000, 450, 180]")
            .game();
    }
    return io::load_battle(name.startsWith("matches/")
                               ? source_path(("tests/data/" + name + ".battle.json").toUtf8().constData())
                               : ":/examples/" + name + ".battle.json");
}

/// Opens, fills in and presses whatever comes to hand. Answers the status of the last request.
int use_at_random(Sitting& table, const std::string& side, std::mt19937& random) {
    const auto any_of = [&](const auto& list) { return list.at(static_cast<qsizetype>(random() % list.size())); };
    const Ids pieces = table.battle().piece_ids();
    const auto any_piece = [&] { return pieces.empty() ? QString() : QString::fromStdString(any_of(pieces)); };
    const auto any_length = [&] { return QString::number(static_cast<int>(random() % 400) - 200); };
    QJsonObject entries = any_of(QList<QJsonObject>{{},
                                                    {},
                                                    {{"page", "more"}},
                                                    {{"page", "to-do"}},
                                                    {{"page", "happenings"}},
                                                    {{"page", "piece"}, {"id", any_piece()}},
                                                    {{"page", "piece"}, {"id", any_piece()}},
                                                    {{"page", "drag"},
                                                     {"id", any_piece()},
                                                     {"dx", any_length()},
                                                     {"dy", any_length()},
                                                     {"onto", random() % 3 == 0 ? any_piece() : ""}}});
    for (int taps = 0; taps < 6; ++taps) {
        const HttpAnswer shown = table.get(side, path_of_page(entries));
        QList<QJsonObject> parts = parts_of(shown.json());
        parts.removeIf(
            [](const QJsonObject& each) { return !each.contains("id") || each["opens"]["page"] == "players"; });
        if (parts.isEmpty()) {
            return shown.status;
        }
        const QJsonObject part = any_of(parts);
        if (part.contains("point")) {
            QJsonObject body = pressing(part, entries);
            body["overrule"] = side.empty() && random() % 4 == 0;
            return table.post(side, body).status;
        }
        const QJsonObject sets = part["sets"].toObject();
        std::ranges::for_each(sets.keys(), [&](const QString& name) { entries[name] = sets[name]; });
        if (part.contains("opens")) {
            entries = part["opens"].toObject();
        } else if (part["is"] == "field") {
            entries[part["id"].toString()] =
                any_of(QStringList{"1", "2", "3 4", "0", "-1", "1e99", "=7", "x", "2d6", "<b>"});
        } else if (part["is"] == "select" && !part["options"].toArray().isEmpty()) {
            entries[part["id"].toString()] = any_of(part["options"].toArray())["id"];
        }
    }
    return 200;
}

/// Changes what only the last side and the umpire may know, in ways that bear on no rule of the other's.
Game with_other_secrets(Game game, std::mt19937& random) {
    Battle& battle = game.battle;
    const std::string enemy = battle.sides.back().id;
    const std::vector<play::Decision> all = play::decisions(play::Position(game));
    const std::string word = "secret-" + std::to_string(random());
    for (auto& unit : battle.units) {
        if (unit->side == enemy) {
            unit.edit().notes = word;
            const bool may_change =
                play::takes_orders(game) && std::ranges::none_of(unit->orders, &HeldOrder::revealed) &&
                std::ranges::any_of(game.ruleset->phases, [](const Phase& each) { return !each.reveals.empty(); });
            if (const Order* hold = play::plain_order(*game.ruleset, OrderKind::Nothing); may_change && hold) {
                unit.edit().orders = random() % 2 == 0 ? HeldOrders() : HeldOrders{{hold->id}};
            }
        }
    }
    const auto model = std::ranges::find_if(
        battle.units, [&](const auto& each) { return each->side == enemy && each->at && each->count > 0; });
    if (model != battle.units.end()) {
        Unit ambush = **model;
        ambush.id = ambush.name = word;
        ambush.hidden = true;
        ambush.at = Pose{{150, 100}, 180};
        ambush.brigade.clear();
        ambush.opponents.clear();
        ambush.owed_moves.clear();
        ambush.orders.clear();
        ambush.record.picks.clear();
        ambush.record.active = false;
        ambush.this_turn = {};
        ambush.this_turn.acted = true;
        std::erase_if(ambush.record.owes, [&](const OwedTest& each) {
            return all.front().kind != play::Decision::Kind::Tests || !each.target.empty();
        });
        battle.units.insert(battle.units.begin(), ambush);
    }
    battle.notes = word;
    battle.sketches = {{enemy, {100, 100}, {}, word}};
    battle.log.edit().insert(battle.log.edit().begin(), {.message = Message::plain(word), .audience = {enemy}});
    battle.log.edit().push_back({Message::plain(word), {}, true, {.umpire = true}});
    return game;
}

/// All that a side can read without changing anything.
QByteArray all_pages(Sitting& table, const std::string& side, const Ids& pieces) {
    QByteArray all = table.get(side, "api/view").body;
    for (const char* page : {"", "more", "to-do", "log", "findings", "players"}) {
        all += '\n' + table.get(side, path_of_page({{"page", page}})).body;
    }
    for (const std::string& id : pieces) {
        for (const char* page : {"piece", "drag"}) {
            all += '\n' + table.get(side, path_of_page({{"page", page}, {"id", id.c_str()}, {"dy", "-20"}})).body;
        }
    }
    return all.replace("},", "},\n");
}

/// Has the first side read everything and answer in several ways, at two tables that differ only in their secrets.
void compare_tables(const Game& game, const server::TableState& state, std::mt19937& random, std::set<int>& statuses) {
    const std::string side = game.battle.sides.front().id;
    const Game other = with_other_secrets(game, random);
    const Ids pieces{game.battle.units.front()->id, game.battle.units.back()->id, other.battle.units.front()->id};
    QList<QJsonObject> answers;
    {
        Sitting one(game, 1, state);
        Sitting two(other, 1, state);
        REQUIRE(first_difference(all_pages(two, side, pieces).toStdString(),
                                 all_pages(one, side, pieces).toStdString()) == "none");
        QJsonObject nonsense;
        QList<QJsonObject> buttons;
        for (const QJsonObject& part : parts_of(one.page(side))) {
            // A deck may hold a hidden piece's card, and then comes out differently.
            if (part.contains("point") && part["id"] != "draw") {
                buttons << part;
            } else if (part["is"] == "field") {
                nonsense[part["id"].toString()] = "99";
            }
        }
        if (!buttons.isEmpty()) {
            answers = {pressing(buttons.back()), pressing(buttons.back(), nonsense),
                       pressing(buttons.at(static_cast<qsizetype>(random() % buttons.size())))};
        }
        answers << QJsonObject{{"button", "roll"}, {"point", "past"}};
    }
    for (const QJsonObject& answer : answers) {
        INFO(QJsonDocument(answer).toJson().toStdString());
        Sitting one(game, 1, state);
        Sitting two(other, 1, state);
        const HttpAnswer expected = one.post(side, answer);
        statuses.insert(expected.status);
        REQUIRE(two.post(side, answer).body.toStdString() == expected.body.toStdString());
        // In a later phase the hidden unit has a part to play, and may rightly be noticed.
        if (server::moment_of(one.battle()) == server::moment_of(game.battle)) {
            REQUIRE(first_difference(all_pages(two, side, {}).toStdString(), all_pages(one, side, {}).toStdString()) ==
                    "none");
        }
    }
}

} // namespace

TEST_CASE("Two players' phones play every kind of game to its end, or for three turns") {
    const QString name = GENERATE("2-amberford", "5-tollgate", "matches/elements", "matches/hosts", "matches/raiders",
                                  "matches/regiments", "matches/volleys", "matches/warbands", "designer/activation",
                                  "designer/bag", "designer/cards", "designer/choices", "designer/medley");
    INFO(name.toStdString());
    Sitting table(game_named(name));
    for (int steps = 0; !table.battle().victory && table.battle().turn <= 3; ++steps) {
        INFO(words_of(table.page("")));
        REQUIRE(table.hurry());
        REQUIRE(steps < 3000);
    }
}

TEST_CASE("No use of the pages fails, leaves everyone waiting, or lets a side change the other's orders") {
    const QString name = GENERATE("4-millers-cross", "5-tollgate", "john-company", "fantasy-warlord", "designer/medley",
                                  "designer/cards");
    const unsigned seed = qEnvironmentVariableIntValue("SANDTABLE_FIRST_GAME");
    INFO(name.toStdString());
    std::mt19937 random(seed);
    Sitting table(name.contains('/') || name.front().isDigit() ? game_named(name)
                                                               : random_battle(name.toStdString(), seed),
                  seed);
    for (int step = 0; step < 500 && !table.battle().victory; ++step) {
        const Battle before = table.battle();
        const std::size_t seat = random() % (before.sides.size() + 1);
        const std::string side = seat < before.sides.size() ? before.sides[seat].id : "";
        INFO("step " << step << " by " << side << ": " << words_of(table.page("")));
        REQUIRE(use_at_random(table, side, random) != 500);
        if (!side.empty() && server::moment_of(before) == server::moment_of(table.battle()) &&
            play::takes_orders(table.document.game()) && !table.document.history().can_redo()) {
            REQUIRE(std::ranges::all_of(before.units, [&](const auto& unit) {
                return unit->side == side || unit->orders == table.battle().unit(unit->id)->orders ||
                       !play::waits_for_sides_to_finish(
                           {table.document.game().ruleset, before},
                           play::decisions(play::Position({table.document.game().ruleset, before})));
            }));
        }
        if (step % 4 == 3 && !table.desk->state().has_umpire() && !table.document.history().can_redo() &&
            !table.battle().victory) {
            REQUIRE(table.hurry());
        }
    }
}

TEST_CASE("At every decision of a game, the enemy's secrets change no page, result or refusal of a side's") {
    std::mt19937 random(1857);
    std::set<std::string> kinds;
    std::set<int> statuses;
    for (const QString name :
         {"4-millers-cross", "5-tollgate", "john-company", "fantasy-warlord", "designer/choices", "designer/cards"}) {
        const bool is_published = !name.contains('/') && !name.front().isDigit();
        Sitting table(is_published ? random_battle(name.toStdString(), 2) : game_named(name), 3);
        const std::string side = table.battle().sides.front().id;
        table.desk->edit_state([&](server::TableState& state) { state.asks_before_moves = name == "5-tollgate"; });
        do {
            INFO(name.toStdString() << ": " << words_of(table.page(side)));
            const play::Decision& asked = table.desk->seat_of(side).view().asked;
            kinds.emplace(asked.owed.empty() ? spelling(asked.kind) : spelling(asked.owed.front().kind));
            server::TableState state = table.desk->state();
            state.ready.erase(table.battle().sides.back().id);
            compare_tables(table.document.game(), state, random, statuses);
        } while ((table.battle().turn <= 3 || name == "4-millers-cross") && table.hurry());
    }
    for (const char* kind :
         {"test", "order", "orders", "carry-out", "arrival", "choice", "draw", "go-on", "wait", "over"}) {
        CHECK(kinds.contains(kind));
    }
    CHECK(statuses == std::set{200, 400, 409});
}

} // namespace sandtable::support
