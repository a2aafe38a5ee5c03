#pragma once

#include "selection.hpp"

// What sort of troops an entry is, from its statistics and its words.
namespace sandtable::io::roster {

/// What an entry says of itself and of what it rides.
class Troops {
public:
    Troops(const Selection& entry, long long count);

    /// The words in which the list states a troop type, the most direct first.
    [[nodiscard]] const QStringList& stated() const { return stated_; }
    /// Unset where nothing tells.
    [[nodiscard]] std::optional<Emblem> emblem() const;
    /// Whether all its models have the pace or the base of a horse.
    [[nodiscard]] bool runs() const;
    [[nodiscard]] const QString& mount() const { return mount_; }
    /// Its name in English.
    [[nodiscard]] const QString& mount_words() const { return mount_words_; }

    struct Base {
        std::optional<Size> size;
        std::string doubt;
    };
    /// For troops with that emblem or, with none, a character.
    [[nodiscard]] Base base(std::optional<Emblem> taken_for) const;
    [[nodiscard]] std::optional<double> move() const;

private:
    struct Line {
        const ListProfile* profile = nullptr;
        const Selection* holder = nullptr;
        /// A profile that only gives a base goes by the name of its selection.
        [[nodiscard]] const QString& name() const;
    };

    void gather(const Selection& part);
    void find_mount();
    [[nodiscard]] bool is_own(const Line& line) const;

    const Selection& entry_;
    long long count_;
    bool crewed_ = false;
    std::vector<Line> lines_; ///< Those with a base or a move, the crew's apart.
    QStringList stated_;
    QStringList names_;
    QStringList gear_;
    QString mount_;
    QString mount_words_;
    std::optional<double> mount_move_;
};

} // namespace sandtable::io::roster
