#pragma once

#include <QColor>
#include <QImage>
#include <QPainter>

#include <map>

namespace sandtable::render {

inline constexpr double tag_height = 15;

struct NameTag {
    QString text;
    QFont font;
    QColor colour;
    QSizeF size;
    mutable QImage picture;
};

/// The labels of pieces. Shaping text is slow, so those of the window are kept from frame to frame as pictures.
class NameTags {
public:
    /// The `room` that asks for no more than a name's initials.
    static constexpr double initials = 0;

    explicit NameTags(QPainter& painter);

    /// The name, shortened to `room` pixels. The reference is valid for as long as this object.
    [[nodiscard]] const NameTag& tag(const std::string& name, bool bold, double room, const QColor& colour);
    void paint(const NameTag& tag, QPointF corner);

private:
    using Tags = std::map<std::tuple<std::string, bool, double, QRgb>, NameTag>;
    static Tags& window_tags();

    QPainter& painter_;
    bool in_window_;
    Tags own_;
};

} // namespace sandtable::render
