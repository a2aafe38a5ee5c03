#pragma once

#include "name_tags.hpp"
#include "occupancy.hpp"

namespace sandtable::render {

/// A piece's name and counters, and where they go on the surface.
struct Label {
    const Piece* piece = nullptr;
    const NameTag* tag = nullptr;
    QRectF area;
    QLineF leader; ///< To the piece, from a label that had to stand off; otherwise null.
};

struct KeptLabels {
    /// A piece's label, if it had one, and all that it rests on. The battle shares the pieces that have not changed.
    struct Kept {
        const Piece* piece = nullptr;
        Vec centre;
        FactValues facts;
        std::optional<Severity> fault;
        std::optional<NameTag> tag;
        QRectF area;
    };

    Forces forces; ///< Keeps the pieces alive, so that no other takes the address of one.
    std::vector<Kept> labels;
};

/// Finds room for the labels of a map. No label lies on another, or on any piece but its own. Each goes behind its
/// piece if it can, and says as much as there is room for; a piece that is hemmed in and too small to bear its own
/// initials goes without.
class Labeller {
public:
    Labeller(const Map& map, NameTags& tags);

    /// Keeps labels off something else that is drawn.
    void reserve(const QRectF& area);
    void reserve(const QLineF& line);
    /// Whether an area is in view, and clear of the pieces and of all that has been reserved or placed.
    [[nodiscard]] bool is_free(const QRectF& area) const;

    /// The labels of the pieces in view. The `chosen` one is named even in a crowd, if the others leave it room.
    /// Each of the `kept` stays where it is, unless its piece has changed or something has come in its way.
    [[nodiscard]] std::vector<Label> place(std::string_view chosen = {}, const KeptLabels* kept = nullptr);
    /// What `place` has just placed.
    [[nodiscard]] KeptLabels keep() const;

private:
    struct Pending {
        Subject subject;
        Box own;    ///< On the surface, as is `beside`.
        Box beside; ///< What the label goes next to: the piece, or the unit that he stands in.
        const TagChoices* choices = nullptr;
        Label label;
        bool is_whole = false;
        bool is_kept = false;
        std::optional<Severity> fault;

        [[nodiscard]] bool is_joined() const { return own.centre != beside.centre; }
    };
    enum class Scope { RightBehind, Behind, AllRound };
    /// Where to look for room, and at which distances in pixels.
    struct Search {
        Scope scope = Scope::Behind;
        std::span<const double> gaps;
    };

    [[nodiscard]] Box on_surface(Box box, double facing) const;
    [[nodiscard]] static QLineF leader_of(const Pending& entry);
    [[nodiscard]] static bool is_behind(const Pending& entry);
    void take_kept(const KeptLabels& kept);
    void choose_tags(std::string_view chosen, std::array<std::vector<Pending*>, 3>& by_turn);
    void place_all(std::span<Pending* const> entries);
    bool move_to_best(Pending& entry, std::span<const NameTag> tags, Search search);
    void put_on_piece(Pending& entry);
    void put_further_off(Pending& entry);
    [[nodiscard]] std::optional<QRectF> room_for(const Box& beside, QSizeF size, Search search) const;

    const Map& map_;
    NameTags& tags_;
    QRectF surface_;
    Occupancy units_;
    Occupancy others_; ///< Characters, labels and what is reserved.
    std::vector<Pending> entries_;
};

} // namespace sandtable::render
