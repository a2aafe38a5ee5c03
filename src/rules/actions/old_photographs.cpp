// Keeping a long game's photographs within what its file can hold.
#include "old_photographs.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/model/messages/actions.hpp"

namespace sandtable::rules {
namespace {

/// A file holds pictures in base64.
long long stored_size(const std::vector<Picture>& pictures) {
    long long bytes = 0;
    for (const Picture& picture : pictures) {
        bytes += std::ssize(*picture.data) * 4 / 3;
    }
    return bytes;
}

/// A generous guess at what a turn adds to the file.
long long stored_size(const Forces& forces, const Log& log, const std::vector<Picture>& pictures) {
    constexpr long long line = 1'000;
    return line * (std::ssize(forces.units) + std::ssize(forces.characters) + std::ssize(log)) + stored_size(pictures);
}

/// Which of the photographed turns leaves the smallest gap between its neighbours. The first and last go last.
std::size_t least_missed(const std::vector<std::size_t>& turns) {
    if (turns.size() < 3) {
        return 0;
    }
    std::size_t best = 1;
    for (std::size_t i = 2; i + 1 < turns.size(); ++i) {
        if (turns[i + 1] - turns[i - 1] < turns[best + 1] - turns[best - 1]) {
            best = i;
        }
    }
    return best;
}

} // namespace

void thin_photographs(Step& step) {
    constexpr long long room = limits::file_bytes * 4 / 5;
    Battle& battle = step.battle;
    long long size = stored_size(battle, *battle.log, battle.pictures);
    std::vector<std::size_t> photographed;
    for (std::size_t i = 0; i < battle.past_turns.size(); ++i) {
        const TurnRecord& turn = *battle.past_turns[i];
        size += stored_size(turn, turn.log, turn.pictures);
        if (!turn.pictures.empty()) {
            photographed.push_back(i);
        }
    }
    std::vector<std::string> dropped;
    while (size > room && !photographed.empty()) {
        const auto least = photographed.begin() + static_cast<std::ptrdiff_t>(least_missed(photographed));
        TurnRecord& turn = battle.past_turns[*least].edit();
        size -= stored_size(turn.pictures);
        turn.pictures.clear();
        dropped.push_back(std::to_string(turn.turn));
        photographed.erase(least);
    }
    if (!dropped.empty()) {
        step.log(messages::photographs_thinned(dropped.size(), list_of(dropped)), {}, true);
    }
}

} // namespace sandtable::rules
