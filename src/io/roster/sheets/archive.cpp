#include "archive.hpp"

#include "sandtable/io/problem.hpp"

#include <zip.h>

namespace sandtable::io::roster {

Archive::Archive(QByteArray bytes, std::string file)
    : bytes_(std::move(bytes)), file_(std::move(file)), zip_(nullptr, zip_discard) {
    zip_source_t* source = zip_source_buffer_create(bytes_.constData(), bytes_.size(), 0, nullptr);
    zip_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (!zip_) {
        zip_source_free(source);
        throw FileError(file_, "the workbook or archive is damaged or cut off");
    }
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip_.get(), 0); ++i) {
        entries_.insert(QString::fromUtf8(zip_get_name(zip_.get(), i, 0)).replace('\\', '/').toLower(), i);
    }
}

// The size that an archive states is not trusted.
QByteArray Archive::unpack(const QString& name) {
    const std::string shown = name.left(100).toStdString();
    if (!has(name)) {
        throw FileError(file_, "the workbook is damaged: its part " + shown + " is missing");
    }
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(
        zip_fopen_index(zip_.get(), entries_.value(name.toLower()), 0), zip_fclose);
    QByteArray contents;
    QByteArray chunk(1 << 16, 0);
    while (room_ >= 0) {
        const zip_int64_t read = entry ? zip_fread(entry.get(), chunk.data(), chunk.size()) : -1;
        if (read < 0) {
            throw FileError(file_, "its part " + shown + " is damaged, or locked with a password");
        }
        if (read == 0) {
            return contents;
        }
        contents.append(chunk.data(), read);
        room_ -= read;
    }
    throw FileError(file_, "unpacked, it is larger than the limit of 100 MB");
}

std::optional<QByteArray> Archive::unpack_roster() {
    QStringList names = entries_.keys();
    names.removeIf(
        [](const QString& name) { return !name.endsWith(".ros") || name.section('/', -1).startsWith("._"); });
    if (names.size() > 1) {
        throw FileError(file_, "the archive holds more than one .ros file; unpack it and choose one");
    }
    return names.isEmpty() ? std::nullopt : std::optional(unpack(names.front()));
}

} // namespace sandtable::io::roster
