#include "sandtable/cards/to_do.hpp"

#include "sandtable/play/solo.hpp"

#include <QCryptographicHash>

#include <ranges>

namespace sandtable::cards {

void ToDo::tick_moves_of(const std::vector<play::Chore>& matched) {
    for (const play::Chore& chore : matched) {
        const auto is_matched = [&](const std::string& id) { return has(chore.pieces, id); };
        for (Line& line : lines) {
            line.done = line.done || (chore.is_move && line.is_move && std::ranges::all_of(line.pieces, is_matched));
        }
    }
}

void ToDo::follow(const Game& now, std::size_t step, bool matched, LengthUnit unit) {
    const bool undone = step < last_step_;
    std::vector<play::Chore> chores;
    if (last_.ruleset && last_.ruleset == now.ruleset && last_.battle.turn > 0 &&
        play::peoples_sides(last_.battle) == play::peoples_sides(now.battle)) {
        chores = play::chores_between(*now.ruleset, last_.battle, now.battle, unit);
    }
    if (matched) {
        tick_moves_of(undone ? std::vector<play::Chore>() : chores);
        chores.clear();
    }
    if (undone) {
        const auto taken_back = [&](const Line& line) { return line.step == last_step_; };
        std::erase_if(chores, [&](const play::Chore& chore) {
            return std::ranges::none_of(lines, [&](const Line& line) {
                return taken_back(line) && line.done &&
                       std::ranges::find_first_of(line.pieces, chore.pieces) != line.pieces.end();
            });
        });
        std::erase_if(lines, taken_back);
    }
    for (play::Chore& chore : chores) {
        lines.push_back({std::move(chore), undone ? 0 : step});
    }
    last_ = now;
    last_step_ = step;
}

QByteArray point_of_game(const Battle& battle) {
    constexpr std::size_t entries_read = 20;
    std::string text = battle.name + '\n' + std::to_string(battle.log->size());
    for (const LogEntry& entry : *battle.log | std::views::reverse | std::views::take(entries_read)) {
        text += '\n' + entry.message.text(LengthUnit::Centimetre);
    }
    const auto add_places = [&](const auto& pieces) {
        for (const auto& piece : pieces) {
            const Pose at = piece->at.value_or(Pose());
            text += ' ' + format_number(at.position.x, 0) + ' ' + format_number(at.position.y, 0) + ' ' +
                    format_number(at.facing, 0);
        }
    };
    if (battle.turn == 0) { // Deploying writes nothing in the log.
        add_places(battle.units);
        add_places(battle.characters);
    }
    return QCryptographicHash::hash(QByteArray::fromStdString(text), QCryptographicHash::Sha1).toHex();
}

} // namespace sandtable::cards
