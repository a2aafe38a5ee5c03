#include "fuzz/readers.hpp"

#include "fuzz/zipped.hpp"
#include "sandtable/documents/playtest_report.hpp"
#include "sandtable/expr/dice.hpp"
#include "sandtable/io/action_file.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/playtest_file.hpp"
#include "sandtable/io/report_json.hpp"
#include "sandtable/io/roster.hpp"
#include "sandtable/io/ruleset_review.hpp"
#include "sandtable/io/terrain_lists.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/vision/picture.hpp"
#include "server/pages/page.hpp"

#include <QJsonDocument>

namespace sandtable::fuzz {
namespace {

void must_hold(bool sound, const std::string& fault) {
    if (!sound) {
        throw std::logic_error(fault);
    }
}

std::string text_in(std::string_view bytes) {
    return io::decode_text(QByteArrayView(bytes).toByteArray(), "input");
}

const std::vector<Game>& example_games() {
    static const std::vector<Game> games{io::load_battle(io::examples().at(0).path),
                                         io::load_battle(io::examples().at(1).path)};
    return games;
}

/// Any battle that the program can reach must be judged, saved and opened again.
void judge_and_reopen(const Game& game) {
    must_hold(!io::report_json(game, rules::check(*game.ruleset, game.battle)).empty(), "there is no report");
    try {
        static_cast<void>(io::parse_battle(io::battle_text(game), "saved"));
    } catch (const io::FileError& error) {
        must_hold(false, std::string("it would not open again: ") + error.what());
    }
}

void feed_battle(std::string_view bytes) {
    judge_and_reopen(io::parse_battle(text_in(bytes), "input"));
}

void feed_ruleset(std::string_view bytes) {
    const io::RulesetReview review = io::review_ruleset(text_in(bytes), "input");
    must_hold(review.ruleset || !review.errors.empty(), "it is refused without a reason");
    for (const Game& game : example_games()) {
        if (review.ruleset) {
            judge_and_reopen(rules::under_ruleset(game, review.ruleset));
        }
    }
}

void feed_actions(std::string_view bytes) {
    for (Game game : example_games()) {
        const io::Script script = io::parse_script(text_in(bytes), "input", *game.ruleset);
        bool changed = false;
        for (const play::ScriptStep& step : script.steps) {
            Outcome outcome = play::run_script(game, {step}, 0).outcome;
            if (auto* applied = std::get_if<Applied>(&outcome)) {
                game = {applied->ruleset ? applied->ruleset : game.ruleset, std::move(applied->battle)};
                changed = true;
            }
        }
        if (changed) {
            judge_and_reopen(game);
        }
    }
}

void feed_playtest(std::string_view bytes) {
    play::Tallies tallies = io::parse_playtest(text_in(bytes), "input");
    const std::string saved = io::playtest_json(tallies);
    must_hold(io::playtest_json(io::parse_playtest(saved, "saved")) == saved, "it changes when it is read again");
    must_hold(!documents::report_as_text(documents::playtest_report(tallies)).isEmpty(), "there is no report");
    must_hold(play::merge(tallies, play::Tallies(tallies)) || tallies.front().games() == 0, "it merges with itself");
}

void feed_length(std::string_view bytes) {
    if (const auto length = parse_length(bytes, LengthUnit::Inch)) {
        must_hold(std::isfinite(*length) && !format_length(*length, LengthUnit::Inch).empty(), "it is no length");
    }
}

void feed_dice(std::string_view bytes) {
    if (const auto dice = expr::Dice::parse(bytes.substr(0, bytes.find(':')))) {
        const std::vector<int> faces = dice->roll([](int sides) { return sides; });
        must_hold(dice->could_show(faces), "the dice cannot show what they rolled");
        const int sum = dice->outcome(faces).sum;
        must_hold(sum >= dice->lowest() && sum <= dice->highest(), "a throw that was made is out of range");
        if (const auto typed = expr::Dice::read_faces(bytes.substr(bytes.find(':') + 1))) {
            must_hold(!dice->could_show(*typed) || std::ssize(*typed) == dice->count(),
                      "the faces are not those of the dice");
        }
    }
}

void feed_roster(std::string_view bytes) {
    for (const Game& example : example_games()) {
        const Ruleset& ruleset = *example.ruleset;
        const io::Roster roster = io::read_roster(QByteArrayView(bytes).toByteArray(), "input", ruleset);
        if (roster.problems.empty()) {
            const Battle empty = io::empty_battle(ruleset.id);
            const Outcome outcome = rules::apply_all(ruleset, empty, io::enlist(empty, roster, {}));
            if (const auto* applied = std::get_if<Applied>(&outcome)) {
                judge_and_reopen({example.ruleset, applied->battle});
            }
        }
    }
}

void feed_terrain(std::string_view bytes) {
    Game game = example_games().front();
    game.battle = io::empty_battle(game.battle.ruleset);
    const io::TerrainList list =
        io::read_terrain_list(QString::fromUtf8(QByteArrayView(bytes)), "input", *game.ruleset);
    if (list.problems.empty()) {
        const Outcome outcome =
            rules::apply_all(*game.ruleset, game.battle, planning::make_table(game, list.pieces, 1).actions);
        must_hold(std::holds_alternative<Applied>(outcome), "a table that was made is refused");
        judge_and_reopen({game.ruleset, std::get<Applied>(outcome).battle});
    }
}

/// A changed byte of a zip file only spoils its checksum, so the input is the parts, and they are zipped here. Each is
/// a form feed, a line with its name, and its XML. Input with no form feed is a flat `.fods`.
void feed_workbook(std::string_view bytes) {
    const QByteArray input = QByteArrayView(bytes).toByteArray();
    ZipParts parts;
    for (const QByteArray& part : input.split('\f').mid(1)) {
        const qsizetype end = part.indexOf('\n');
        parts[part.left(end)] = part.mid(end + 1);
    }
    const Ruleset& ruleset = *example_games().front().ruleset;
    const io::Roster roster = io::read_roster(parts.empty() ? input : zipped(parts), "input", ruleset);
    must_hold(io::rows_of(roster, ruleset).size() == roster.pieces.units.size() + roster.pieces.characters.size(),
              "the preview lacks a piece");
}

void feed_picture(std::string_view bytes) {
    const QImage picture = vision::decode_picture(QByteArrayView(bytes).toByteArray());
    must_hold(1LL * picture.width() * picture.height() <= limits::picture_pixels, "the picture is past its limit");
}

void answer_request(const server::View& view, const server::Request& request) {
    try {
        if (request.path == "/api/press") {
            const QJsonObject body = QJsonDocument::fromJson(request.body).object();
            const server::Entries entries = server::entries_in(body["entries"].toObject());
            server::Page page(view, entries);
            server::fill_page(page);
            server::TableState table;
            const server::Wanted wanted =
                page.press(body["button"].toString(), page.point, {view.position(), 1, table});
            must_hold(std::ranges::none_of(wanted.actions, &Action::force), "a side has overruled");
        } else if (request.method == "POST") {
            const Actions orders = server::actions_in(view, QJsonDocument::fromJson(request.body).object(), 1);
            const Outcome outcome = rules::apply_all(*view.game.ruleset, view.game.battle, orders);
            must_hold(std::holds_alternative<Applied>(outcome), "orders that passed are refused");
            must_hold(std::get<Applied>(outcome).battle.of_side("hills") == view.game.battle.of_side("hills"),
                      "the enemy was changed");
        } else if (request.path != "/api/picture") { // Painting needs an application.
            must_hold(!server::look_at(view, request).bytes(true).isEmpty(), "there is no answer");
        }
    } catch (const server::Rejection& rejection) {
        must_hold(!rejection.response.body.isEmpty(), "it is refused without a reason");
    }
}

/// The bytes come in pieces, as they do from a network.
void feed_request(std::string_view bytes) {
    static const server::View view = server::View::of(io::load_battle(io::examples().at(3).path), "crown");
    server::RequestReader reader([](const server::Request& /*head*/) { return server::limits_of::body_bytes; });
    const std::size_t piece = 1 + bytes.size() % 97;
    try {
        for (std::size_t at = 0; at < bytes.size(); at += piece) {
            for (auto request = reader.read(QByteArrayView(bytes.substr(at, piece)).toByteArray()); request;
                 request = reader.read({})) {
                must_hold(std::cmp_less_equal(request->body.size(), server::limits_of::body_bytes),
                          "the body is past its limit");
                answer_request(view, *request);
            }
        }
    } catch (const server::Rejection& rejection) {
        must_hold(rejection.response.status >= server::Status::BadRequest, "a refusal passes for success");
    }
}

} // namespace

void feed(std::string_view reader, std::string_view bytes) {
    static const std::map<std::string_view, void (*)(std::string_view)> readers{
        {"battle", feed_battle},     {"ruleset", feed_ruleset},   {"actions", feed_actions}, {"length", feed_length},
        {"dice", feed_dice},         {"roster", feed_roster},     {"request", feed_request}, {"picture", feed_picture},
        {"workbook", feed_workbook}, {"playtest", feed_playtest}, {"terrain", feed_terrain}};
    try {
        readers.at(reader)(bytes);
    } catch (const io::FileError& error) {
        must_hold(!error.problems().front().message.empty(), "it is refused without a reason");
    }
}

} // namespace sandtable::fuzz
