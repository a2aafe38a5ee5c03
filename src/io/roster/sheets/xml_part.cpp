#include "xml_part.hpp"

#include "sandtable/io/problem.hpp"
#include "sandtable/model/limits.hpp"

#include <cmath>

namespace sandtable::io::roster {
namespace {

QStringView without_prefix(QStringView name) {
    return name.sliced(name.indexOf(':') + 1);
}

/// Qt compares each attribute of an element with all the others, so a crowd must be found before it starts.
bool has_crowded_tag(const QByteArray& xml) {
    constexpr int most_attributes = 200;
    int attributes = 0;
    bool in_tag = false;
    char quote = 0;
    for (const char c : xml) {
        if (c == '<') {
            in_tag = true;
            attributes = 0;
            quote = 0;
        } else if (quote != 0) {
            quote = c == quote ? '\0' : quote;
        } else if (c == '>') {
            in_tag = false;
        } else if (in_tag && (c == '"' || c == '\'')) {
            quote = c;
            if (++attributes > most_attributes) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

XmlPart::XmlPart(const QByteArray& xml, const QString& part, std::string file)
    : xml_(xml), part_(part.left(100)), file_(std::move(file)) {
    xml_.setNamespaceProcessing(false);
    if (has_crowded_tag(xml)) {
        throw FileError(file_, "an element has more attributes than the limit of 200");
    }
    next_child();
}

bool XmlPart::next_child_after(QString& text) {
    text.clear();
    while (true) {
        switch (xml_.readNext()) {
        case QXmlStreamReader::StartElement:
            if (++depth_ > limits::nesting) {
                throw FileError(file_, "elements are nested deeper than the limit of 64");
            }
            return true;
        case QXmlStreamReader::EndElement:
            --depth_;
            return false;
        case QXmlStreamReader::Characters:
            text += xml_.text();
            break;
        case QXmlStreamReader::DTD:
            fail("it may not have a DOCTYPE");
        case QXmlStreamReader::Invalid:
            fail(xml_.errorString().left(200));
        default:
            break;
        }
    }
}

bool XmlPart::next_child() {
    QString between;
    return next_child_after(between);
}

bool XmlPart::next_child(QStringView name) {
    while (next_child()) {
        if (this->name() == name) {
            return true;
        }
        skip();
    }
    return false;
}

void XmlPart::skip() {
    while (next_child()) {
        skip();
    }
}

QString XmlPart::text() {
    QString all;
    QString piece;
    while (next_child_after(piece)) {
        all += piece;
        skip();
    }
    return all + piece;
}

QStringView XmlPart::name() const {
    return without_prefix(xml_.qualifiedName());
}

QString XmlPart::attribute(QStringView name) const {
    const QXmlStreamAttributes all = xml_.attributes();
    const auto found =
        std::ranges::find(all, name, [](const auto& each) { return without_prefix(each.qualifiedName()); });
    return found == all.end() ? QString() : found->value().toString();
}

bool XmlPart::has_attribute(QStringView name, QStringView value) const {
    const QXmlStreamAttributes all = xml_.attributes();
    return std::ranges::any_of(
        all, [&](const auto& each) { return without_prefix(each.qualifiedName()) == name && each.value() == value; });
}

int XmlPart::count(QStringView name, int usual) const {
    const QString digits = attribute(name);
    if (!digits.isEmpty() && digits.toInt() < 1) {
        fail(QString("%1 is \"%2\", and not a whole number from 1").arg(name, digits.left(40)));
    }
    return digits.isEmpty() ? usual : digits.toInt();
}

double XmlPart::number(const QString& digits) const {
    bool ok = false;
    const double value = digits.toDouble(&ok);
    if (!ok || !std::isfinite(value)) {
        fail(QString("a cell stores \"%1\" as a number").arg(digits.left(40)));
    }
    return value;
}

void XmlPart::fail(const QString& fault) const {
    const QString place = (part_.isEmpty() ? "line " : part_ + ", line ") + QString::number(xml_.lineNumber());
    throw FileError(file_, QString("the workbook is damaged (%1): %2").arg(place, fault).toStdString());
}

} // namespace sandtable::io::roster
