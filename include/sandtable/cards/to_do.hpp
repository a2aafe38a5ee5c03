#pragma once

#include "sandtable/cards/words.hpp"
#include "sandtable/play/to_do.hpp"

namespace sandtable::cards {

/// The miniatures to move and remove, step by step, until they are ticked off. Undoing a step takes back its lines and,
/// for those that were ticked, adds lines that put the miniatures back.
class ToDo {
public:
    struct Line : play::Chore {
        std::size_t step = 0; ///< The serial of the state that it leads to.
        bool done = false;
    };

    /// Takes note of the game as it stands after a step of its history, or after an undo. Pieces that are `matched` to
    /// the real table stand where their miniatures do.
    void follow(const Game& now, std::size_t step, bool matched, LengthUnit unit);

    std::vector<Line> lines;

private:
    void tick_moves_of(const std::vector<play::Chore>& matched);

    Game last_;
    std::size_t last_step_ = 0;
};

/// Tells one point of a game from any other, by its log and the places of its pieces. It outlasts saving and opening.
[[nodiscard]] QByteArray point_of_game(const Battle& battle);

} // namespace sandtable::cards
