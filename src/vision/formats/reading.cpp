#include "heif.hpp"
#include "refusals.hpp"
#include "sandtable/io/files.hpp"

#include <QImageReader>
#include <QtEndian>

namespace sandtable::vision {
namespace {

/// Qt's decoders fill in what a file lacks, or give no reason, so this notes whether one asks for more than there is.
/// It is no QBuffer, whose bytes they would take without asking.
class WatchedBytes final : public QIODevice {
public:
    explicit WatchedBytes(QByteArray bytes) : bytes_(std::move(bytes)) { QIODevice::open(ReadOnly | Unbuffered); }

    [[nodiscard]] qint64 size() const override { return bytes_.size(); }

    bool gave_less = false; ///< Than was asked for, as also happens to a decoder that reads in blocks.
    bool gave_nothing = false;

protected:
    qint64 readData(char* data, qint64 wanted) override {
        const qint64 from = std::min(pos(), size());
        const qint64 given = std::min(wanted, size() - from);
        gave_less = gave_less || given < wanted;
        gave_nothing = gave_nothing || (given == 0 && wanted > 0);
        std::copy_n(bytes_.constData() + from, given, data);
        return given;
    }
    qint64 writeData(const char* /*data*/, qint64 /*length*/) override { return -1; }

private:
    QByteArray bytes_;
};

/// The size at which a picture is kept: a whole number of eighths, which a JPEG can be decoded at directly.
QSize decoded_size(QSize whole) {
    QSize size = whole;
    for (int eighths = 7; eighths > 0 && 1LL * size.width() * size.height() > most_pixels_decoded; --eighths) {
        size = QSize(whole.width() * eighths / 8, whole.height() * eighths / 8).expandedTo({1, 1});
    }
    return size;
}

/// WebP's decoder takes the whole file at once. Its length, less eight, follows the first four bytes.
bool is_short_webp(const QByteArray& bytes) {
    return bytes.startsWith("RIFF") && bytes.mid(8, 4) == "WEBP" &&
           qFromLittleEndian<quint32>(bytes.constData() + 4) > bytes.size() - 8;
}

QImage read_with_qt(const QByteArray& bytes, const std::string& name) {
    constexpr int megabytes_at_the_limit = most_pixels_read * 4 / 1'000'000;
    QImageReader::setAllocationLimit(megabytes_at_the_limit);
    WatchedBytes source(bytes);
    QImageReader reader(&source);
    reader.setAutoTransform(true);
    const QString format = QString::fromLatin1(reader.format());
    // Other formats, such as SVG, could make someone else's picture read files here.
    if (!picture_patterns().contains("*." + format)) {
        throw unreadable_picture(
            name, QCoreApplication::translate("Picture", "it is not JPEG, HEIC, WebP, PNG, TIFF, GIF or BMP"));
    }
    source.gave_less = source.gave_nothing = false;
    const QSize size = reader.size();
    require_readable_size(size, name);
    // To find a GIF's size, its decoder reads on to the end.
    source.gave_nothing = source.gave_nothing && !size.isValid();
    if (decoded_size(size) != size) {
        reader.setScaledSize(decoded_size(size));
    }
    QImage image = reader.read();
    const bool reads_in_blocks = format == "jpeg" || format == "gif";
    if (format != "webp" && (reads_in_blocks ? source.gave_nothing : source.gave_less)) {
        throw picture_cut_short(name);
    }
    if (image.isNull()) {
        throw unreadable_picture(name, reader.errorString());
    }
    return image;
}

} // namespace

QImage read_picture(const QByteArray& bytes, const std::string& name) {
    if (bytes.isEmpty()) {
        throw unreadable_picture(name, QCoreApplication::translate("Picture", "the file is empty"));
    }
    if (is_short_webp(bytes)) {
        throw picture_cut_short(name);
    }
    if (!is_heif(bytes)) {
        return read_with_qt(bytes, name);
    }
    const QImage image = read_heif(bytes, name);
    return image.scaled(decoded_size(image.size()), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

QImage decode_picture(const QByteArray& bytes) {
    try {
        return read_picture(bytes, {});
    } catch (const io::FileError&) {
        return {};
    }
}

QImage load_picture(const QString& path) {
    return read_picture(io::read_bytes(path), path.toStdString());
}

} // namespace sandtable::vision
