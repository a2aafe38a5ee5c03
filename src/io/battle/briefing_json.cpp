// The decisions that a battle waits for, for programs.
#include "sandtable/io/report_json.hpp"
#include "sandtable/play/headings.hpp"
#include "tidy_json.hpp"

namespace sandtable::io {
namespace {

class BriefingWriter {
public:
    explicit BriefingWriter(LengthUnit unit) : unit_(unit) {}

    [[nodiscard]] Json text(const Message& message) const {
        return message.empty() ? Json() : Json(message.text(unit_));
    }

    Json operator()(const play::Briefing& briefing) const {
        using Kind = play::Decision::Kind;
        const play::Decision& decision = briefing.decision;
        Json json = Json::Object{{"kind", spelling(decision.kind)},
                                 {"title", text(decision.title)},
                                 {"sides", json_list(decision.sides)},
                                 {"waits", decision.waits()},
                                 {"more", briefing.unlisted}};
        if (decision.kind == Kind::Orders) {
            json.add("units", json_list(briefing.units, *this)).add("to_spend", json_list(briefing.budgets, *this));
        } else if (decision.kind == Kind::Tests) {
            json.add("tests", json_list(briefing.tests, *this));
        } else if (decision.kind == Kind::Moves) {
            json.add("moves", json_list(briefing.moves, *this));
        } else if (decision.kind == Kind::Choice || decision.kind == Kind::Draw) {
            json.add("picks", json_list(briefing.picks, *this));
        } else if (decision.kind == Kind::GoOn) {
            json.add("warnings", json_list(briefing.warnings, *this)).add("why_not", text(briefing.refusal));
        }
        return json;
    }

    Json operator()(const play::UnitOrders& unit) const {
        Json::Array legal;
        Json::Array others;
        for (const play::OrderChoice& choice : unit.orders) {
            Json json = Json::Object{{"order", choice.order->id}, {"name", choice.order->name}};
            if (!choice.legal()) {
                others.push_back(json.add("why", text(choice.why_not)));
                continue;
            }
            const play::OrderDetail detail = play::detail_of(*choice.order);
            json.add("takes", id_or_null(std::string(spelling(detail))));
            if (!choice.choices.empty()) {
                add_choices(json, detail == play::OrderDetail::Target ? "targets" : "formations", choice.choices,
                            choice.order->does == OrderKind::Charge ? unit.forecasts : Forecasts());
            }
            legal.push_back(std::move(json));
        }
        return Json::Object{{"id", unit.unit}, {"orders", std::move(legal)}, {"not_orders", std::move(others)}};
    }

    Json operator()(const play::NamedBudget& budget) const {
        return Json::Object{{"id", budget.holder}, {"name", budget.name}, {"left", tidy(budget.left)}};
    }

    Json operator()(const play::AimedCard& card) const {
        const rules::TestSheet& sheet = card.sheet;
        Json::Array modifiers;
        for (const rules::ModifierLine& line : sheet.modifiers) {
            if (line.applies) {
                modifiers.emplace_back(
                    Json::Object{{"id", line.modifier->id}, {"name", line.modifier->name}, {"value", line.value}});
            }
        }
        const auto figure = [](const rules::FigureLine& line) {
            return Json::Object{{"name", line.figure->name}, {"value", tidy_or_null(line.value)}};
        };
        const auto result = [](const rules::ResultChance& each) {
            return Json::Object{{"id", each.result->id},
                                {"name", each.result->name},
                                {"chance", tidy(each.chance.ways / each.chance.outcomes)}};
        };
        const auto total = [&](const std::pair<int, double>& each) {
            return Json::Object{{"total", each.first}, {"chance", tidy(each.second / sheet.outcomes)}};
        };
        Json json = Json::Object{{"id", card.test.id},
                                 {"test", card.test.test},
                                 {"target", id_or_null(card.test.target)},
                                 {"why", text(card.why)},
                                 {"dice", sheet.dice && sheet.needs_dice ? Json(sheet.dice->text()) : Json()},
                                 {"score", sheet.score},
                                 {"added", sheet.added},
                                 {"modifiers", std::move(modifiers)},
                                 {"figures", json_list(sheet.figures, figure)},
                                 {"results", json_list(sheet.chances, result)},
                                 {"totals", json_list(sheet.totals, total)},
                                 {"stuck", text(card.why_not_rolled)},
                                 {"missing", json_list(sheet.blanks, *this)}};
        json.add("stage", sheet.stages.empty() ? Json() : Json(sheet.stages[sheet.place].stage->id));
        json.add("stages", json_list(sheet.stages, [](const rules::StageLine& line) {
                     return Json::Object{{"id", line.stage->id},
                                         {"name", line.stage->name},
                                         {"by_target", line.stage->by_target},
                                         {"total", line.total}};
                 }));
        json.add("reroll", json_list(sheet.dice ? sheet.dice->faces_rolled_again() : std::vector<int>(),
                                     [](int face) { return Json(face); }));
        json.add("keep", sheet.dice ? sheet.dice->kept() : std::nullopt);
        add_choices(json, "targets", card.targets, {});
        return json;
    }

    Json operator()(const play::Pick& pick) const {
        const bool is_draw = pick.owed.kind == rules::Owed::Kind::Draw;
        const auto alternative = [&](const rules::Alternative& each) {
            return Json::Object{{is_draw ? "card" : "option", each.entry->id},
                                {is_draw ? "for" : "target", id_or_null(each.piece)},
                                {"name", text(each.label)},
                                {"count", each.count}};
        };
        return Json::Object{{"id", pick.id},
                            {is_draw ? "deck" : "choice", pick.owed.id},
                            {"why", text(pick.owed.why)},
                            {"optional", pick.owed.optional},
                            {"alternatives", json_list(pick.alternatives, alternative)}};
    }

    Json operator()(const play::ProposedMove& move) const {
        return Json::Object{{"ids", json_list(move.pieces)},           {"task", text(move.task)},
                            {"compulsory", move.is_compulsory},        {"takes_distance", move.has_distance},
                            {"distance", tidy_or_null(move.distance)}, {"note", text(move.note)},
                            {"missing", json_list(move.blanks, *this)}};
    }

    Json operator()(const play::Warning& warning) const {
        return Json::Object{{"message", text(warning.message)}, {"subjects", json_list(warning.pieces)}};
    }

    Json operator()(const Blank& blank) const {
        return Json::Object{{"name", blank.name}, {"about", id_or_null(blank.about)}, {"keys", json_list(blank.keys)}};
    }

private:
    using Forecasts = std::map<std::string, Message>;

    /// The legal ones go under `key`, and the others under `not_` and that key.
    void add_choices(Json& json, const std::string& key, const play::Choices& choices,
                     const Forecasts& forecasts) const {
        Json::Array legal;
        Json::Array others;
        for (const play::Choice& choice : choices) {
            Json entry = Json::Object{{"id", choice.id}};
            if (choice.distance) {
                entry.add("distance", tidy(*choice.distance));
            }
            if (!choice.legal()) {
                entry.add("why", text(choice.why_not));
            } else if (forecasts.contains(choice.id)) {
                entry.add("forecast", text(forecasts.at(choice.id)));
            }
            (choice.legal() ? legal : others).push_back(std::move(entry));
        }
        json.add(key, std::move(legal)).add("not_" + key, std::move(others));
    }

    LengthUnit unit_;
};

} // namespace

std::string briefings_json(const Game& game, const std::vector<play::Briefing>& briefings) {
    const Battle& battle = game.battle;
    const BriefingWriter writer(game.ruleset->unit);
    return json_text(Json::Object{{"state", spelling(battle.state())},
                                  {"turn", battle.turn},
                                  {"phase", id_or_null(battle.stage.value_or(Stage()).phase)},
                                  {"heading", writer.text(play::heading(game))},
                                  {"over", battle.victory.has_value()},
                                  {"winner", id_or_null(battle.victory.value_or(Victory()).winner)},
                                  {"decisions", json_list(briefings, writer)}});
}

} // namespace sandtable::io
