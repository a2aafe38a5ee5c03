#pragma once

#include "captions.hpp"

#include <QFont>
#include <QPainter>

#include <map>

namespace sandtable::render {

/// The size of a name's letters. They are a pixel less on a table that is drawn small.
inline constexpr int usual_name_pixels = 12;

/// One way to set out a caption: a row or two of texts and counters.
struct NameTag {
    enum class Style { Text, Counter, Badge };
    struct Part {
        QString text;
        QColor colour;
        Style style = Style::Text;
        QPointF corner;
    };

    std::vector<Part> parts;
    QFont font;
    QSizeF size;
    mutable QImage picture;

    /// What it reads, with a space between its parts.
    [[nodiscard]] QString text() const;
};

/// The ways to set out one caption. In each list the better come first.
struct TagChoices {
    std::vector<NameTag> in_words;  ///< The whole name, and the states in words.
    std::vector<NameTag> whole;     ///< The whole name, and a counter.
    std::vector<NameTag> shortened; ///< Part of the name, and a counter.
    NameTag least;                  ///< Initials and a counter.
};

/// Sets out and paints labels. Shaping text is slow, so those on a screen are kept from frame to frame as pictures.
class NameTags {
public:
    explicit NameTags(QPainter& painter);

    /// The references are valid for as long as this object. `pixels` is the size of the letters.
    [[nodiscard]] const TagChoices& choices(const Caption& caption, int pixels);
    [[nodiscard]] const NameTag& place_name(const std::string& name);
    void paint(const NameTag& tag, QPointF corner);

private:
    using Tags = std::map<std::pair<int, Caption>, TagChoices>;
    static Tags& screen_tags();

    QPainter& painter_;
    bool is_screen_; ///< The surface is of pixels, and is not enlarged.
    Tags own_;
};

} // namespace sandtable::render
