// A whole game, with its past turns and their logs, as it may be passed round.
#include "rules/actions/step.hpp"
#include "sandtable/model/messages/movement.hpp"
#include "sandtable/model/messages/orders.hpp"
#include "sandtable/rules/views.hpp"

namespace sandtable::rules {
namespace {

template <class Visit>
void for_each_piece(const Forces& forces, const Visit& visit) {
    std::ranges::for_each(forces.units, [&](const auto& unit) { visit(*unit); });
    std::ranges::for_each(forces.characters, [&](const auto& character) { visit(*character); });
}

/// Follows a game turn by turn, and knows which lines of each turn's log a side may read.
class LogCensor {
public:
    LogCensor(const Setting& setting, std::string side) : side_(std::move(side)) {
        for (const Side& each : setting.sides) {
            sides_.insert(each.id);
        }
    }

    /// `real` and `seen` are the pieces as the turn left them. One that is gone counts as it did when last there.
    [[nodiscard]] Log readable(const Log& log, const Forces& real, const Forces& seen) {
        for_each_piece(real, [&](const Piece& piece) { pieces_[piece.id] = {piece.label(), piece.side, false}; });
        for_each_piece(seen, [&](const Piece& piece) { pieces_[piece.id].known = true; });
        secret_names_.clear();
        for (const auto& [id, piece] : pieces_) {
            if (!piece.known) {
                secret_names_.insert(piece.name);
            }
        }
        for (const auto& [id, piece] : pieces_) {
            if (piece.known) {
                secret_names_.erase(piece.name);
            }
        }
        Log lines;
        std::ranges::copy_if(log, std::back_inserter(lines), [this](const LogEntry& each) { return may_read(each); });
        return lines;
    }

private:
    struct LastSeen {
        std::string name;
        std::string side;
        bool known = false;
    };

    [[nodiscard]] bool may_read(const LogEntry& entry) const {
        // What the umpire allows, and what a photograph shows to be broken, may rest on anything.
        const std::string_view pattern = entry.message.pattern();
        if (entry.umpire || pattern == messages::table_shows_breach.pattern || names_a_secret(entry.message)) {
            return false;
        }
        const bool private_to_side = pattern == messages::order_given.pattern ||
                                     pattern == messages::order_taken_back.pattern ||
                                     pattern == messages::order_stands.pattern;
        return std::ranges::all_of(entry.subjects, [&](const std::string& id) {
            const auto piece = pieces_.find(id);
            if (piece == pieces_.end()) {
                return sides_.contains(id);
            }
            return piece->second.known && (!private_to_side || piece->second.side == side_);
        });
    }

    [[nodiscard]] bool names_a_secret(const Message& message) const {
        return std::ranges::any_of(message.arguments(), [this](const Argument& argument) {
            if (const auto* list = std::get_if<MessageList>(&argument.value)) {
                return std::ranges::any_of(list->items, [this](const Message& item) { return names_a_secret(item); });
            }
            if (const auto* phrase = std::get_if<Message>(&argument.value)) {
                return names_a_secret(*phrase);
            }
            const auto* text = std::get_if<std::string>(&argument.value);
            return text && secret_names_.contains(*text);
        });
    }

    std::string side_;
    IdSet sides_;
    std::map<std::string, LastSeen> pieces_;
    IdSet secret_names_;
};

template <class T>
void hide_if_among(std::vector<Shared<T>>& pieces, const IdSet& ids) {
    for (auto& piece : pieces) {
        if (ids.contains(piece->id)) {
            piece.edit().hidden = true;
        }
    }
}

Battle view_with_history(const Ruleset& ruleset, const Battle& battle, const std::string& side) {
    Battle seen = view_for(ruleset, battle, side);
    // A piece that is hidden now is left out of every turn, or it would seem to have been lost.
    IdSet hidden_now;
    for_each_piece(battle, [&](const Piece& piece) { hidden_now.insert(piece.id); });
    for_each_piece(seen, [&](const Piece& piece) { hidden_now.erase(piece.id); });
    LogCensor censor(battle, side);
    Battle one_turn = battle;
    for (const auto& record : battle.past_turns) {
        one_turn.past_turns = {record};
        Battle then = replayed(one_turn, 0);
        hide_if_among(then.units, hidden_now);
        hide_if_among(then.characters, hidden_now);
        then = view_for(ruleset, then, side);
        TurnRecord known{then, record->turn, censor.readable(record->log, *record, then)};
        for (const Side& each : then.sides) {
            if (each.record != Record()) {
                known.sides[each.id].record = each.record;
            }
        }
        seen.past_turns.emplace_back(std::move(known));
    }
    seen.log = censor.readable(*battle.log, battle, seen);
    return seen;
}

} // namespace

Handout::Handout(const Game& real, Audience wanted) : audience(std::move(wanted)), game(real) {
    audience.umpire = audience.umpire || real.battle.victory;
    if (!audience.umpire) {
        game.battle = view_with_history(*real.ruleset, real.battle, audience.side);
    }
}

bool keeps_secrets(const Handout& handout, const Game& real) {
    return handout.game.battle != real.battle ||
           handout.report().findings.size() != check_view(*real.ruleset, real.battle, {.umpire = true}).findings.size();
}

} // namespace sandtable::rules
