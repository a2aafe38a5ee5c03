#pragma once

#include <QXmlStreamReader>

namespace sandtable::io::roster {

/// One XML file of a workbook, read from the top down. It starts within the root element, and whoever enters an
/// element reads it to its end. Names are matched without their prefixes, so every version of a format's namespaces
/// reads alike. Every member throws FileError where the XML is damaged or past a limit.
class XmlPart {
public:
    XmlPart(const QByteArray& xml, const QString& part, std::string file);

    /// Enters the next element within the present one or, if there is none, leaves that and returns false.
    bool next_child();
    /// The same, passing over elements with other names.
    bool next_child(QStringView name);
    /// Like `next_child`, and sets `text` to what came before the next tag.
    bool next_child_after(QString& text);
    /// Leaves the present element.
    void skip();
    /// Leaves it, and returns the text that is directly within it.
    [[nodiscard]] QString text();

    /// The name of the element that was just entered.
    [[nodiscard]] QStringView name() const;
    /// Empty where it has none of that name.
    [[nodiscard]] QString attribute(QStringView name) const;
    [[nodiscard]] bool has_attribute(QStringView name, QStringView value) const;
    /// An attribute that must be a whole number from 1, if it is there.
    [[nodiscard]] int count(QStringView name, int usual) const;
    /// The number that a cell stores as `digits`.
    [[nodiscard]] double number(const QString& digits) const;

    [[noreturn]] void fail(const QString& fault) const;

private:
    QXmlStreamReader xml_;
    QString part_;
    std::string file_;
    std::size_t depth_ = 0;
};

} // namespace sandtable::io::roster
