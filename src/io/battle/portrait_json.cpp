#include "portrait_json.hpp"

#include "picture_size.hpp"

#include <QByteArray>

namespace sandtable::io {
namespace {

constexpr std::string_view portrait_start = "data:image/jpeg;base64,";
constexpr std::string_view portrait_again = "data:same";

Portrait decoded_portrait(const Field& field, const std::string& base64) {
    if (base64.size() / 4 * 3 > limits::portrait_bytes) {
        field.fail("the photograph is past the limit of 1 MB");
    }
    const QByteArray bytes =
        *QByteArray::fromBase64Encoding(QByteArray::fromStdString(base64), QByteArray::AbortOnBase64DecodingErrors);
    const QSize size = bytes.startsWith("\xFF\xD8\xFF") ? stated_picture_size(bytes) : QSize();
    if (size.isEmpty()) {
        field.fail("the photograph is damaged: it is not a JPEG in base64");
    }
    if (std::max(size.width(), size.height()) > limits::portrait_side) {
        field.fail("the photograph is past the limit of 2,000 pixels along a side");
    }
    return bytes.toStdString();
}

} // namespace

void read_portrait(Fields& keys, Piece& piece, Portraits* earlier) {
    // Anything else under this key is a stat of that name, or an unknown key.
    const std::string* text = keys.peek("photo") ? keys.peek("photo")->as<std::string>() : nullptr;
    if (text && text->starts_with(portrait_start)) {
        piece.portrait = decoded_portrait(keys["photo"], text->substr(portrait_start.size()));
        if (earlier) {
            (*earlier)[piece.id] = piece.portrait;
        }
    } else if (text && *text == portrait_again) {
        static_cast<void>(keys["photo"]);
        piece.portrait = earlier ? (*earlier)[piece.id] : Portrait();
    }
}

void write_portrait(Json& into, const Piece& piece, Portraits* earlier) {
    if (!piece.portrait) {
        return;
    }
    into.erase("photo");
    if (earlier && (*earlier)[piece.id] == piece.portrait) {
        into.add("photo", portrait_again);
        return;
    }
    into.add("photo",
             std::string(portrait_start) + QByteArray::fromStdString(**piece.portrait).toBase64().toStdString());
    if (earlier) {
        (*earlier)[piece.id] = piece.portrait;
    }
}

} // namespace sandtable::io
