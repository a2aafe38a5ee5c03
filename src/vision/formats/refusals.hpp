#pragma once

#include "sandtable/io/problem.hpp"
#include "sandtable/vision/picture.hpp"

#include <QCoreApplication>

// Why a picture is not read. `name` is the file's.
namespace sandtable::vision {

/// `reason` is the library's own.
[[nodiscard]] inline io::FileError unreadable_picture(const std::string& name, const QString& reason) {
    return {
        name,
        QCoreApplication::translate("Picture", "this is not a picture that can be read: %1").arg(reason).toStdString()};
}

[[nodiscard]] inline io::FileError picture_cut_short(const std::string& name) {
    return {name,
            QCoreApplication::translate("Picture", "this picture is cut short; copy or send it again").toStdString()};
}

inline void require_readable_size(QSize size, const std::string& name) {
    if (static_cast<long long>(size.width()) * size.height() > most_pixels_read) {
        throw io::FileError(name,
                            QCoreApplication::translate(
                                "Picture", "this picture has %1 by %2 pixels, which is past the limit of %3 megapixels")
                                .arg(size.width())
                                .arg(size.height())
                                .arg(most_pixels_read / 1'000'000)
                                .toStdString());
    }
}

} // namespace sandtable::vision
