#include "fuzz/zipped.hpp"

#include <QtEndian>

#include <boost/crc.hpp>

namespace sandtable::fuzz {

QByteArray zipped(const ZipParts& parts) {
    const auto field = [](qint64 value, int bytes) {
        QByteArray out(8, 0);
        qToLittleEndian(value, out.data());
        return out.left(bytes);
    };
    QByteArray files;
    QByteArray directory;
    for (const auto& [name, data] : parts) {
        boost::crc_32_type crc;
        crc.process_bytes(data.constData(), data.size());
        const QByteArray entry = field(10, 2) + field(0, 8) + field(crc.checksum(), 4) + field(data.size(), 4) +
                                 field(data.size(), 4) + field(name.size(), 2) + field(0, 2);
        directory += "PK\1\2" + field(10, 2) + entry + QByteArray(10, 0) + field(files.size(), 4) + name;
        files += "PK\3\4" + entry + name + data;
    }
    return files + directory + "PK\5\6" + field(0, 4) + field(std::ssize(parts), 2).repeated(2) +
           field(directory.size(), 4) + field(files.size(), 4) + field(0, 2);
}

} // namespace sandtable::fuzz
