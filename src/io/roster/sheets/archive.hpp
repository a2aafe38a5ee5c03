#pragma once

#include "sandtable/model/limits.hpp"

#include <QByteArray>
#include <QHash>
#include <QString>

#include <memory>
#include <optional>

struct zip;

namespace sandtable::io::roster {

/// A zip file. Its members throw FileError where it is damaged, or once all that is unpacked passes the limit.
class Archive {
public:
    Archive(QByteArray bytes, std::string file);

    /// Names are in any letter case.
    [[nodiscard]] bool has(const QString& name) const { return entries_.contains(name.toLower()); }
    [[nodiscard]] QByteArray unpack(const QString& name);
    /// The roster in a `.rosz`; unset if there is none.
    [[nodiscard]] std::optional<QByteArray> unpack_roster();

private:
    QByteArray bytes_;
    std::string file_;
    std::unique_ptr<zip, void (*)(zip*)> zip_;
    QHash<QString, qint64> entries_;
    long long room_ = limits::file_bytes;
};

} // namespace sandtable::io::roster
