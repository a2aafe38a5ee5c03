// What comes in a zip file: a roster, or a workbook.
#include "cells.hpp"
#include "sandtable/model/limits.hpp"

#include <ixion/address.hpp>
#include <orcus/orcus_ods.hpp>
#include <orcus/orcus_xlsx.hpp>
#include <orcus/spreadsheet/document.hpp>
#include <orcus/spreadsheet/factory.hpp>
#include <orcus/spreadsheet/sheet.hpp>
#include <zip.h>

#include <QRegularExpression>

#include <sstream>

namespace sandtable::io::roster {
namespace {

using Archive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

Archive open_archive(const QByteArray& bytes, const std::string& file) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    Archive archive(zip_open_from_source(source, ZIP_RDONLY, nullptr), zip_discard);
    if (!archive) {
        zip_source_free(source);
        throw FileError(file, "the archive is damaged or cut off");
    }
    return archive;
}

/// Takes its size off `room`. The size that an archive states is not trusted.
QByteArray unpacked(const Archive& archive, zip_int64_t index, long long& room, const std::string& file) {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(zip_fopen_index(archive.get(), index, 0), zip_fclose);
    QByteArray text;
    QByteArray chunk(1 << 16, 0);
    while (room >= 0) {
        const zip_int64_t read = entry ? zip_fread(entry.get(), chunk.data(), chunk.size()) : -1;
        if (read < 0) {
            throw FileError(file, "a file in the archive is damaged, or locked with a password");
        }
        if (read == 0) {
            return text;
        }
        text.append(chunk.data(), read);
        room -= read;
    }
    throw FileError(file, "unpacked, it is larger than the limit of 100 MB");
}

/// liborcus 0.17 finds no sheet by an absolute path, and drops text that is written in its cell. Scripts write both.
/// Such text is made the stored result of a formula, which it does read.
QByteArray part_for_orcus(const QByteArray& part) {
    static const QRegularExpression own_text(R"(t="inlineStr"([^>]*)>\s*<is>(.*?)</is>)",
                                             QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression text_markup(R"(</?(?:t|r)(?:\s[^>]*)?>|<rPr>.*?</rPr>)");
    return QString::fromUtf8(part)
        .replace(R"(Target="/xl/)", R"(Target=")")
        .replace(own_text, R"(t="str"\1><f>0</f><v>\2</v>)")
        .remove(text_markup)
        .toUtf8();
}

QByteArray xlsx_for_orcus(const Archive& original, const std::string& file) {
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> buffer(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    zip_source_keep(buffer.get());
    Archive copy(zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr), zip_discard);
    QByteArrayList parts; // They must last until the copy is closed.
    long long room = limits::file_bytes;
    for (zip_int64_t i = 0; i < zip_get_num_entries(original.get(), 0); ++i) {
        const QByteArray name = zip_get_name(original.get(), i, 0);
        const QByteArray part = unpacked(original, i, room, file);
        parts.append(name.startsWith("xl/worksheets/") || name.startsWith("xl/_rels/") ? part_for_orcus(part) : part);
        zip_file_add(copy.get(), name.constData(),
                     zip_source_buffer(copy.get(), parts.back().constData(), parts.back().size(), 0), ZIP_FL_OVERWRITE);
    }
    zip_close(copy.release());
    zip_stat_t written{};
    zip_source_stat(buffer.get(), &written);
    QByteArray bytes(static_cast<qsizetype>(written.size), 0);
    zip_source_open(buffer.get());
    zip_source_read(buffer.get(), bytes.data(), written.size);
    return bytes;
}

std::vector<WorkbookSheet> sheets_of(const orcus::spreadsheet::document& book, const std::string& file) {
    std::vector<WorkbookSheet> sheets;
    long long cells = 0;
    for (int i = 0; i < static_cast<int>(book.get_sheet_count()); ++i) {
        const ixion::abs_range_t used = book.get_sheet(i)->get_data_range();
        if (!used.valid()) {
            continue;
        }
        cells += (used.last.row + 1LL) * (used.last.column + 1LL);
        if (std::cmp_greater(cells, limits::list_values)) {
            throw FileError(file, "there are more cells than the limit of 1,000,000");
        }
        std::ostringstream csv;
        book.get_sheet(i)->dump_csv(csv);
        sheets.push_back({std::string(book.get_sheet_name(i)), QString::fromStdString(csv.str())});
    }
    return sheets;
}

} // namespace

std::optional<QByteArray> unzipped_roster(const QByteArray& bytes, const std::string& file) {
    const Archive archive = open_archive(bytes, file);
    std::optional<QByteArray> roster;
    long long room = limits::file_bytes;
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive.get(), 0); ++i) {
        const QString name = QString::fromUtf8(zip_get_name(archive.get(), i, 0));
        QByteArray contents = unpacked(archive, i, room, file);
        if (name.endsWith(".ros", Qt::CaseInsensitive) && !name.section('/', -1).startsWith("._") &&
            std::exchange(roster, std::move(contents))) {
            throw FileError(file, "the archive holds more than one .ros file; unpack it and choose one");
        }
    }
    return roster;
}

std::optional<std::vector<WorkbookSheet>> read_workbook(const QByteArray& bytes, const std::string& file) {
    constexpr orcus::spreadsheet::range_size_t largest_sheet{1 << 20, 1 << 14};
    const Archive archive = open_archive(bytes, file);
    const bool open_document = zip_name_locate(archive.get(), "content.xml", 0) >= 0;
    if (!open_document && zip_name_locate(archive.get(), "xl/workbook.xml", 0) < 0) {
        return std::nullopt;
    }
    orcus::spreadsheet::document book(largest_sheet);
    orcus::spreadsheet::import_factory factory(book);
    factory.set_formula_error_policy(orcus::spreadsheet::formula_error_policy_t::skip);
    const QByteArray readable = open_document ? bytes : xlsx_for_orcus(archive, file);
    const std::string_view stream(readable.constData(), readable.size());
    try {
        if (open_document) {
            orcus::orcus_ods(&factory).read_stream(stream);
        } else {
            orcus::orcus_xlsx(&factory).read_stream(stream);
        }
    } catch (const std::exception& error) {
        throw FileError(file,
                        std::string("the workbook cannot be read (") + error.what() + "); save it as CSV instead");
    }
    return sheets_of(book, file);
}

} // namespace sandtable::io::roster
