#pragma once

#include <QString>
#include <vector>

// The pages of the manual, which a program that shows them has under :/docs.
namespace sandtable::documents {

struct GuideLink {
    QString title;
    QString link; ///< "umpires.md" or "umpires.md#run-a-turn".
};

/// The sections that have all of these words in any letter case, first those that have them in their heading. With no
/// words it lists the guides, starting with those for players.
[[nodiscard]] std::vector<GuideLink> find_in_guides(const QString& words);

/// The name by which a link reaches a heading.
[[nodiscard]] QString anchor_of(const QString& heading);

} // namespace sandtable::documents
